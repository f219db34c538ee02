"""AIC = |B| − LL and BIC = (ln m / 2)|B| − LL, with maximum-likelihood tables. Lower is better."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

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

Criterion = Literal["bic", "aic"]

_DENSE_CELLS = 100_000


def score(
    table: Table | pd.DataFrame, arcs: Iterable[Sequence[str]], nodes: Sequence[str] | None = None
) -> Score:
    """The log-likelihood, parameters, AIC and BIC of the graph with these (parent, child) arcs.

    `nodes` are the columns to use; by default, all the usable ones. A numeric column is cut into
    three bins of equal frequency, and a row with a missing cell in any node is left out.

    >>> from workbench.formats import read_table
    >>> melons = read_table("sample_data/watermelon.en.csv")
    >>> nodes = ["color", "root", "sound", "texture", "navel", "touch", "ripe"]
    >>> naive = score(melons, [("ripe", node) for node in nodes[:-1]], nodes)
    >>> naive.parameters, round(naive.bic, 3)
    (23, 128.194)
    """
    dataset = finish(read_columns(as_table(table), nodes))
    pairs = [_arc(pair) for pair in listed("arcs", arcs)]
    for name in (name for pair in pairs for name in pair if name not in dataset.columns):
        if nodes is None and name in dataset.table:
            raise Problem(
                "The column “{name}” is set aside. List it in nodes to use it.", name=name
            )
    topological_order(list(dataset.columns), pairs)
    return Scorer(dataset).score(pairs)


@dataclass(frozen=True)
class Score:
    """Of a whole graph, or of one node with its parents. `score_terms` opens these numbers."""

    log_likelihood: float
    parameters: int
    aic: float
    bic: float
    rows: int
    """How many rows were scored: those with no missing cell in any node."""

    def by(self, criterion: Criterion) -> float:
        return self.bic if criterion == "bic" else self.aic


@dataclass(frozen=True, eq=False)
class Scorer:
    """Scores graphs on one dataset. Keep it, and each family is counted only once."""

    dataset: Dataset
    _families: dict[tuple[str, frozenset[str]], Score] = field(default_factory=dict)

    @cached_property
    def rows(self) -> int:
        """The complete rows. Graphs compare only on the same rows, so all families use these."""
        columns = self.dataset.columns
        if not len(self.dataset.table):
            raise Problem("The table has no rows, so there is nothing to score.")
        if not columns:
            raise Problem("No node has a column in the table, so there is nothing to score.")
        if found := int(self.dataset.complete.sum()):
            return found
        raise _too_many_gaps(self.dataset)

    @property
    def note(self) -> Message | None:
        """Which rows the score uses, if not all."""
        if self.rows == len(self.dataset.table):
            return None
        return Message(
            "The score uses the {rows} of {total} rows that have a value for every node.",
            rows=self.rows,
            total=len(self.dataset.table),
        )

    def price(self, criterion: Criterion) -> float:
        """What one parameter costs. With nothing to score, it is a Problem for either criterion."""
        return {"bic": math.log(self.rows) / 2, "aic": 1}[criterion]

    def column(self, node: str) -> Categories:
        """The node's states in the scored rows."""
        if node not in self.dataset.columns:
            raise Problem("“{node}” has no column in the table, so it has no score.", node=node)
        if self.rows == len(self.dataset.table):
            return self.dataset.columns[node]
        if node not in self._trimmed:
            self._trimmed[node] = self.dataset.columns[node].take(self.dataset.complete)
        return self._trimmed[node]

    @cached_property
    def _trimmed(self) -> dict[str, Categories]:
        return {}

    def family(self, node: str, parents: Iterable[str]) -> Score:
        """LL = Σ N(π, x) ln [N(π, x) / N(π)], and (r − 1) q parameters."""
        parents = tuple(parents)
        key = node, frozenset(parents)
        if key not in self._families:
            columns = [self.column(name) for name in (*parents, node)]
            parameters = (columns[-1].size - 1) * math.prod(c.size for c in columns[:-1])
            self._families[key] = self._score(_log_likelihood(columns), parameters)
        return self._families[key]

    def by_node(self, arcs: Sequence[Arc]) -> Work[dict[str, Score]]:
        """The score of each node that has a column. `total` adds them up."""
        found = {}
        for node, parents in self.parents(arcs).items():
            found[node] = self.family(node, parents)
            yield len(found) / len(self.dataset.columns)
        return found

    def total(self, scores: Iterable[Score]) -> Score:
        scores = list(scores)
        log_likelihood = math.fsum(score.log_likelihood for score in scores)
        return self._score(log_likelihood, sum(score.parameters for score in scores))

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
        for node in (node for arc in arcs for node in arc if node not in self.dataset.columns):
            self.column(node)
        return parents_of(self.dataset.columns, arcs)

    def _score(self, log_likelihood: float, parameters: int) -> Score:
        if parameters > 1e300:
            raise Problem("A node has too many parents to score. Remove some of its arcs.")
        aic, bic = (self.price(c) * parameters - log_likelihood for c in ("aic", "bic"))
        return Score(log_likelihood, parameters, aic, bic, self.rows)


def _arc(pair: Any) -> Arc:
    if not isinstance(pair, tuple | list | np.ndarray) or len(pair) != 2:
        raise refusal("arcs", Message("a list of (parent, child) pairs"), pair)
    return str(pair[0]), str(pair[1])


def combinations_seen(columns: Sequence[Categories]) -> tuple[NDArray[np.intp], Counts]:
    """For each row a number for its combination of values, and how many rows have each number."""
    keys, size = np.zeros(len(columns[0].codes), np.intp), 1
    for column in columns:
        if size * column.size > 2**62:
            keys, size = np.unique(keys, return_inverse=True)[1], len(keys)
        keys, size = keys * column.size + column.codes, size * column.size
    return np.unique(keys, return_inverse=True, return_counts=True)[1:]


def _log_likelihood(family: Sequence[Categories]) -> float:
    if math.prod(column.size + 1 for column in family) <= _DENSE_CELLS:
        cells = count(family)
        margins = cells.sum(axis=-1)
    else:
        # A large table is nearly all zeros, so only the combinations that occur are counted.
        cells = combinations_seen(family)[1]
        margins = combinations_seen(family[:-1])[1] if family[:-1] else cells.sum()
    return min(float(n_log_n(cells).sum() - n_log_n(margins).sum()), 0.0)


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
