"""CPTs from counts: P(x | π) = (N(π, x) + λ) / (N(π) + λr)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from workbench.engine.counting import Counts, count, counted, smoothed
from workbench.engine.message import Message, Problem
from workbench.engine.network.model import Variable
from workbench.engine.network.notation import (
    count_symbol,
    entry_label,
    entry_path,
    entry_symbol,
    index_path,
    state_count,
)
from workbench.engine.tables.table import Floats, Rows
from workbench.engine.term import Term, given

from .dataset import Dataset

LARGE_TABLE = 10_000
"""A CPT with more entries than this deserves a warning."""

MOST_TABLE_ENTRIES = 1_000_000
MOST_PARENTS = 30


def fit_node(dataset: Dataset, node: str, parents: Sequence[str], smoothing: float = 1) -> NodeFit:
    """A row with a missing cell in this family stays out of its counts, and of no others."""
    family = (*parents, node)
    for name in family:
        if name not in dataset.columns:
            raise Problem("“{node}” has no column to count. EM can fit a hidden node.", node=name)
    columns = [dataset.columns[name] for name in family]
    check_table_size(node, [column.size for column in columns])
    return NodeFit(dataset, family, tuple(c.labels for c in columns), count(columns), smoothing)


def check_table_size(node: str, sizes: Sequence[int]) -> int:
    """The entries of a CPT whose family has these numbers of states, or a Problem if too many."""
    entries = math.prod(sizes)
    if len(sizes) - 1 > MOST_PARENTS:
        raise Problem("“{node}” may have {most} parents at most.", node=node, most=MOST_PARENTS)
    if entries > MOST_TABLE_ENTRIES:
        raise Problem(
            "The table of “{node}” would have {entries} entries, and the limit is {limit}. "
            "Give it fewer parents, or use fewer states.",
            node=node,
            entries=entries,
            limit=MOST_TABLE_ENTRIES,
        )
    if not entries:
        raise Problem("“{node}” or one of its parents has no states.", node=node)
    return entries


@dataclass(frozen=True, eq=False)
class NodeFit:
    """One node's counts, an axis for each parent and last its own, and the table that they give."""

    dataset: Dataset
    family: tuple[str, ...]
    states: tuple[tuple[str, ...], ...]
    counts: Counts | Floats
    smoothing: float
    expected: bool = False
    """Whether EM shared the rows out, so that the counts are fractional and name no rows."""

    @cached_property
    def variable(self) -> Variable:
        cpt = smoothed(self.counts, self.smoothing)
        return Variable(self.family[-1], self.states[-1], self.family[:-1], cpt, self.entry)

    def entry(self, index: tuple[int, ...]) -> Term:
        node, size = self.family[-1], len(self.states[-1])
        above, below = self.count(index), self.count(index[:-1])
        if self.smoothing:
            smoothing = given("cpt/smoothing", self.smoothing, Message("Smoothing"), "λ")
            found = (above + smoothing) / (below + smoothing * state_count(node, size))
        else:
            found = above / below if below.value else 1 / state_count(node, size)
        if not below.value:
            sentence = Message("No row has these states of the parents, so the row is uniform.")
        elif self.smoothing:
            sentence = Message(
                "The share of the rows that have this state. N counts rows, "
                "and λ is added to each of the r states."
            )
        else:
            sentence = Message("The share of the rows that have this state. N counts rows.")
        symbol = entry_symbol(self._assignment(index))
        return found.named(entry_path(node, index), entry_label(node), symbol, sentence)

    def count(self, index: tuple[int, ...]) -> Term:
        """The count at an index of the CPT or, with the last number left off, of that whole row."""
        node, states = self.family[-1], self._assignment(index)
        path, value = f"count/{node}/{index_path(index)}", float(self.counts[index].sum())
        if self.expected:
            return given(
                path,
                value,
                Message("Expected count"),
                count_symbol(states),
                Message("Each row adds its probability of having these states, from the E step."),
                style="auto",
            )
        columns = [self.dataset.columns[name] for name in self.family]
        conditions = tuple(zip(columns, (*index, None), strict=False))
        return counted(
            path,
            value,
            Rows(self.dataset.table, conditions, columns=self.dataset.names_of(self.family)),
            Message("Rows counted"),
            count_symbol(states),
            Message("The rows that have these states, and a value for {node}.", node=node),
        )

    def _assignment(self, index: tuple[int, ...]) -> list[tuple[str, str]]:
        return [(self.family[axis], self.states[axis][code]) for axis, code in enumerate(index)]
