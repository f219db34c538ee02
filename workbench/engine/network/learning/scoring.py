"""AIC = |B| − LL and BIC = (ln m / 2)|B| − LL, where lower is better, and BDeu = ln P(D | graph).

Every search minimises, so it takes −BDeu.
"""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import Counts, count
from workbench.engine.logarithms import n_log_n
from workbench.engine.message import Message, Problem
from workbench.engine.network.graph import parents_of, topological_order
from workbench.engine.network.model import Arc
from workbench.engine.tables.frames import as_table
from workbench.engine.tables.table import Categories, Table
from workbench.engine.validation import listed, refusal
from workbench.engine.work import Work, finish

from .dataset import Dataset, read_columns

if TYPE_CHECKING:
    import pandas as pd

Criterion = Literal["bic", "aic", "bdeu"]
NAMES: dict[Criterion, str] = {"bic": "BIC", "aic": "AIC", "bdeu": "BDeu"}

FEW = 0.5
"""A score on less than this share of the rows deserves a warning."""

_DENSE_CELLS = 100_000


def score(
    table: Table | pd.DataFrame, arcs: Iterable[Sequence[str]], nodes: Sequence[str] | None = None
) -> Score:
    """The log-likelihood, parameters, AIC, BIC and BDeu of these (parent, child) `arcs` on `table`.

    `nodes` are the columns to use; by default, all the usable ones. A numeric column is cut into
    three bins of equal frequency, and a row with a missing cell in any node is left out.

    >>> from workbench.formats import read_table
    >>> melons = read_table("sample_data/watermelon.en.csv")
    >>> nodes = ["color", "root", "sound", "texture", "navel", "touch", "ripe"]
    >>> naive = score(melons, [("ripe", node) for node in nodes[:-1]], nodes)
    >>> naive.parameters, round(naive.bic, 3), round(naive.bdeu, 3)
    (23, 128.194, -134.256)
    """
    dataset = finish(read_columns(as_table(table), nodes))
    pairs, scorer = checked_arcs("arcs", arcs, dataset, nodes), Scorer(dataset)
    topological_order(list(dataset.columns), pairs)
    warn_if_few(scorer)
    return scorer.score(pairs)


@dataclass(frozen=True)
class Score:
    """Of a whole graph, or of one node with its parents. `score_terms` opens these numbers."""

    log_likelihood: float
    parameters: int
    aic: float
    bic: float
    rows: int
    """How many rows were scored: those with no missing cell in any node."""
    bdeu: float
    """With an equivalent sample size of 1. Higher is better."""

    def by(self, criterion: Criterion) -> float:
        """Lower is better."""
        return self.bic if criterion == "bic" else self.aic if criterion == "aic" else -self.bdeu


@dataclass(frozen=True, eq=False)
class Filling:
    """The rows with every gap filled by a draw, several times over: structural EM's E step."""

    columns: dict[str, Categories]
    """Hidden nodes too. Each holds `copies` of the rows, one after the other."""
    copies: int
    arcs: frozenset[Arc]
    """The graph that the draws came from."""


@dataclass(frozen=True, eq=False)
class Scorer:
    """Scores graphs on one dataset. Keep it, and each family is counted only once."""

    dataset: Dataset
    filling: Filling | None = None
    """With one, every row is scored, and a count is its mean over the copies."""
    _families: dict[tuple[str, frozenset[str]], Score] = field(default_factory=dict)

    @property
    def nodes(self) -> Mapping[str, Categories]:
        """Those that have a score."""
        return (self.filling or self.dataset).columns

    @property
    def copies(self) -> int:
        return self.filling.copies if self.filling else 1

    @cached_property
    def rows(self) -> int:
        """The complete rows. Graphs compare only on the same rows, so all families use these."""
        if not len(self.dataset.table):
            raise Problem("The table has no rows, so there is nothing to score.")
        if not self.dataset.columns:
            raise Problem("No node has a column in the table, so there is nothing to score.")
        if self.filling:
            return len(self.dataset.table)
        if found := int(self.dataset.complete.sum()):
            return found
        raise _too_many_gaps(self.dataset)

    @property
    def has_few_rows(self) -> bool:
        return self.rows < FEW * len(self.dataset.table)

    @property
    def note(self) -> Message | None:
        """Which rows the score uses, if not all."""
        rows, total = self.rows, len(self.dataset.table)
        if self.has_few_rows:
            return Message(
                "The score rests on only {rows} of the {total} rows, so do not trust it. "
                "The others have a missing cell.",
                rows=rows,
                total=total,
            )
        if rows == total:
            return None
        return Message(
            "The score uses the {rows} of {total} rows that have a value for every node.",
            rows=rows,
            total=total,
        )

    def price(self, criterion: Criterion) -> float:
        """What one parameter costs. With nothing to score, it is a Problem for any criterion."""
        return {"bic": math.log(self.rows) / 2, "aic": 1, "bdeu": 0}[criterion]

    def column(self, node: str) -> Categories:
        """The node's states in the scored rows."""
        if node not in self.nodes:
            raise Problem("“{node}” has no column in the table, so it has no score.", node=node)
        if self.rows == len(self.dataset.table):
            return self.nodes[node]
        if node not in self._trimmed:
            self._trimmed[node] = self.dataset.columns[node].take(self.dataset.complete)
        return self._trimmed[node]

    @cached_property
    def _trimmed(self) -> dict[str, Categories]:
        return {}

    def family(self, node: str, parents: Iterable[str]) -> Score:
        """LL = Σ N(π, x) ln [N(π, x) / N(π)], with (r − 1) q parameters, and

        BDeu = Σ ln [Γ(1/qr + N(π, x)) / Γ(1/qr)] − Σ ln [Γ(1/q + N(π)) / Γ(1/q)].
        """
        parents = tuple(parents)
        key = node, frozenset(parents)
        if key not in self._families:
            columns, copies = [self.column(name) for name in (*parents, node)], self.copies
            r, q = columns[-1].size, math.prod(column.size for column in columns[:-1])
            if r * q > 1e300:
                raise Problem("A node has too many parents to score. Remove some of its arcs.")
            cells, margins = _counts(columns)
            fit = min(float(n_log_n(cells).sum() - n_log_n(margins).sum()), 0.0) / copies
            bdeu = _log_rising(1 / (q * r), cells, copies) - _log_rising(1 / q, margins, copies)
            self._families[key] = self._score(fit, (r - 1) * q, bdeu)
        return self._families[key]

    def by_node(self, arcs: Sequence[Arc]) -> Work[dict[str, Score]]:
        """The score of each node that has a column. `total` adds them up."""
        found = {}
        for node, parents in self.parents(arcs).items():
            found[node] = self.family(node, parents)
            yield len(found) / len(self.nodes)
        return found

    def total(self, scores: Iterable[Score]) -> Score:
        scores = list(scores)
        log_likelihood = math.fsum(score.log_likelihood for score in scores)
        bdeu = math.fsum(score.bdeu for score in scores)
        return self._score(log_likelihood, sum(score.parameters for score in scores), bdeu)

    def score(self, arcs: Sequence[Arc]) -> Score:
        return self.total(finish(self.by_node(arcs)).values())

    def change(self, before: Sequence[Arc], after: Sequence[Arc], criterion: Criterion) -> float:
        """Score after minus score before. Only the families that differ are counted."""
        old, new = self.parents(before), self.parents(after)
        return math.fsum(
            self.family(node, new[node]).by(criterion) - self.family(node, old[node]).by(criterion)
            for node in old
            if set(old[node]) != set(new[node])
        )

    def parents(self, arcs: Sequence[Arc]) -> dict[str, tuple[str, ...]]:
        for node in (node for arc in arcs for node in arc if node not in self.nodes):
            self.column(node)
        return parents_of(self.nodes, arcs)

    def _score(self, log_likelihood: float, parameters: int, bdeu: float) -> Score:
        aic, bic = (self.price(c) * parameters - log_likelihood for c in ("aic", "bic"))
        return Score(log_likelihood, parameters, aic, bic, self.rows, bdeu)


def checked_arcs(name: str, arcs: object, dataset: Dataset, nodes: object) -> list[Arc]:
    """A script's arcs. `nodes` is what it passed for the columns to use."""
    pairs = listed(name, arcs)
    for pair in pairs:
        if not isinstance(pair, tuple | list | np.ndarray) or len(pair) != 2:
            raise refusal(name, Message("a list of (parent, child) pairs"), pair)
    found = [(str(parent), str(child)) for parent, child in pairs]
    check_in_use((node for arc in found for node in arc), dataset, nodes)
    parents_of(dataset.columns, found)
    return found


def check_in_use(names: Iterable[str], dataset: Dataset, nodes: object) -> None:
    for name in names:
        if nodes is None and name not in dataset.columns and name in dataset.table:
            raise Problem(
                "The column “{name}” is set aside. List it in nodes to use it.", name=name
            )


def warn_if_few(scorer: Scorer) -> None:
    """For the caller of a public function."""
    if scorer.has_few_rows:
        warnings.warn(str(scorer.note), stacklevel=3)


def combinations_seen(columns: Sequence[Categories]) -> tuple[NDArray[np.intp], Counts]:
    """For each row a number for its combination of values, and how many rows have each number."""
    keys, size = np.zeros(len(columns[0].codes), np.intp), 1
    for column in columns:
        if size * column.size > 2**62:
            keys, size = np.unique(keys, return_inverse=True)[1], len(keys)
        keys, size = keys * column.size + column.codes, size * column.size
    return np.unique(keys, return_inverse=True, return_counts=True)[1:]


def _counts(family: Sequence[Categories]) -> tuple[Counts, Counts]:
    """N(π, x) and N(π), in no order."""
    if math.prod(column.size + 1 for column in family) <= _DENSE_CELLS:
        cells = count(family)
        return cells.ravel(), cells.sum(axis=-1).ravel()
    # A large table is nearly all zeros, so only the combinations that occur are counted.
    cells = combinations_seen(family)[1]
    return cells, combinations_seen(family[:-1])[1] if family[:-1] else cells.sum(keepdims=True)


def _log_rising(prior: float, counts: Counts, copies: int) -> float:
    """Σ ln [Γ(prior + n) / Γ(prior)]. Of many counts, most are equal."""
    values, times = np.unique(counts, return_counts=True) if len(counts) > 200 else (counts, 1)
    logs = np.array([math.lgamma(prior + n / copies) for n in values.tolist()])
    return float(((logs - math.lgamma(prior)) * times).sum())


def _too_many_gaps(dataset: Dataset) -> Problem:
    """Where leaving one node out would not do, say how many the gaps allow."""
    known = {node: column.known for node, column in dataset.columns.items()}
    *others, worst = sorted(known, key=lambda node: -np.count_nonzero(known[node]))
    rows, left = np.ones(len(dataset.table), dtype=bool), []
    for node in others:
        rows &= known[node]
        left.append(int(np.count_nonzero(rows)))
    nodes = sum(10 * n >= len(rows) for n in left)
    if not nodes or left[-1]:
        return Problem(
            "No row has a value for every node, so there is nothing to score. "
            "Leave out “{node}”, which has the most missing cells.",
            node=worst,
        )
    return Problem(
        "No row has a value for every node, so there is nothing to score. Use fewer nodes: "
        "the {n} with the fewest missing cells leave {rows:# complete row|# complete rows}.",
        n=nodes,
        rows=left[nodes - 1],
    )
