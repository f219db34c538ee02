"""What leaves the EM tab: each row's hidden label and its posteriors, as columns of a table."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.engine.em.gaussians import all_shares
from workbench.engine.em.hmm.inference import smooth, viterbi
from workbench.engine.em.hmm.model import Observations, Tables
from workbench.engine.em.lda.corpus import Corpus
from workbench.engine.em.lda.variational import LdaRun, e_step, expected_logs
from workbench.engine.em.mixture import MixtureRun
from workbench.engine.em.origin import SourceRows
from workbench.engine.em.stopping import Stopping
from workbench.engine.message import Message, Words
from workbench.engine.tables.kinds import CHOSEN
from workbench.engine.tables.table import Categories, Column, Floats, Table
from workbench.engine.work import Work
from workbench.language import text


class Added(NamedTuple):
    table: Table
    names: list[str]
    """Those of the new columns."""
    title: Words
    """For the table, if it is a new one."""


def with_components(run: MixtureRun) -> Work[Added]:
    """Each point's likeliest component at the end of the run, and the posteriors."""
    shares = yield from all_shares(run.points, run.end.model, hard=False)
    names, kind = [str(k + 1) for k in range(len(shares))], Message("component")
    return (yield from _added(run.points.origin, kind, names, shares.argmax(axis=0), shares))


def with_states(tables: Tables, data: Observations) -> Work[Added]:
    """The best path, and each state's posterior."""
    path, gamma = (yield from viterbi(tables, data)).states, (yield from smooth(tables, data)).gamma
    origin = data.origin
    if origin is None:
        numbers = np.repeat(np.arange(1.0, data.count + 1), np.diff(data.edges))
        columns = (
            Column(text(Message("sequence")), "identifier", numbers, CHOSEN),
            Column(text(Message("symbol")), "categorical", Categories.of(data.symbols, data.codes)),
        )
        origin = SourceRows(Table(columns), np.arange(len(data)))
    return (yield from _added(origin, Message("state"), tables.states, path, gamma))


def with_topics(corpus: Corpus, run: LdaRun) -> Work[Added]:
    """Each document's leading topic at the end of the run, and its shares."""
    # One more round from rest is the γ that the window shows.
    logs, once = expected_logs(run.topic_word(run.iterations - 1)), Stopping(0, 1)
    gamma = (yield from e_step(run.bags, run.priors.alpha, logs, run.states[-1].gamma, once)).T
    names, shares = [str(k + 1) for k in range(len(gamma))], gamma / gamma.sum(axis=0)
    return (
        yield from _added(corpus.origin, Message("topic"), names, shares.argmax(axis=0), shares)
    )


def _added(
    origin: SourceRows, kind: Words, labels: Sequence[str], codes: NDArray[np.intp], shares: Floats
) -> Work[Added]:
    """A row that stayed out gets empty cells. No column is replaced."""
    table, title = origin.table, text(kind)
    wanted = [title, *(f"P({title} = {label})" for label in labels)]
    tries = ([name if n == 1 else f"{name} ({n})" for name in wanted] for n in count(1))
    names = next(each for each in tries if not any(name in table for name in each))
    own = np.full(len(table), -1)
    own[origin.rows] = codes
    columns = [Column(names[0], "categorical", Categories.of(labels, own), CHOSEN)]
    for name, values in zip(names[1:], shares, strict=True):
        cells = np.full(len(table), np.nan)
        cells[origin.rows] = values.round(6)
        columns.append(Column(name, "numeric", cells, CHOSEN))
    # Hashing a large table would hold up the interface's thread.
    for column in (*table.columns, *columns):
        _ = column.digest
        yield None
    return Added(Table((*table.columns, *columns), (), table.declared_class), names, kind)
