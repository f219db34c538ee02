"""A hidden Markov model's three tables, λ = (A, B, π), and the symbols that it explains."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from workbench.engine.em.origin import SourceRows
from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Floats, Mask

TableName = Literal["start", "transition", "emission"]
TABLE_NAMES: tuple[TableName, ...] = get_args(TableName)
Codes = NDArray[np.intp]

GAP = -1
"""The code of a time at which nothing was seen."""
_SLACK = 1e-6
_ONE_BLOCK = 32


@dataclass(frozen=True, eq=False)
class Tables:
    """π (states,), A (states, states) and B (states, symbols), or counts of those shapes."""

    start: Floats
    transition: Floats
    emission: Floats
    states: tuple[str, ...]
    symbols: tuple[str, ...]

    def rows(self, name: TableName) -> Floats:
        """π is a table of one row."""
        return np.atleast_2d(getattr(self, name))

    def off_rows(self) -> Iterator[tuple[TableName, int]]:
        """Those that are no distributions."""
        for name in TABLE_NAMES:
            rows = self.rows(name)
            sound = (rows >= 0).all(axis=1) & (np.abs(rows.sum(axis=1) - 1) <= _SLACK)
            yield from ((name, row) for row in np.flatnonzero(~sound).tolist())

    def check(self) -> None:
        for name, row in self.off_rows():
            values, state = self.rows(name)[row], self.states[row]
            place = {
                "start": Message("The start table"),
                "transition": Message("Row “{state}” of the transition table", state=state),
                "emission": Message("Row “{state}” of the emission table", state=state),
            }[name]
            if (values < 0).any():
                raise Problem("{place} has a negative probability.", place=place)
            raise Problem(
                "{place} sums to {total:.7g}, and must sum to 1.",
                place=place,
                total=float(values.sum()),
            )


@dataclass(frozen=True, eq=False)
class Observations:
    """Sequences, end to end. A *place* counts through all of them, and a *time* through one."""

    codes: Codes
    edges: Codes
    """The first place of each sequence, and then the number of places."""
    symbols: tuple[str, ...]
    names: tuple[str, ...] = ()
    """Those of the sequences, where they have more than a number."""
    origin: SourceRows | None = None
    truth: tuple[tuple[str, ...], Codes] | None = None
    """The names of the states that made them, and the one at each place."""

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def count(self) -> int:
        return len(self.edges) - 1

    @cached_property
    def first(self) -> Mask:
        """Whether each place begins a sequence."""
        found = np.zeros(len(self), bool)
        found[self.edges[:-1]] = True
        return found

    @cached_property
    def in_blocks(self) -> InBlocks:
        steps = len(self) if len(self) <= _ONE_BLOCK else math.isqrt(len(self) // 2)
        filling = 0, -len(self) % steps
        each: list[Any] = [self.codes - GAP, self.first, ~self.first]
        return InBlocks(*(np.pad(values, filling).reshape(-1, steps).T.copy() for values in each))

    def span(self, sequence: int) -> range:
        return range(*self.edges[sequence : sequence + 2].tolist())

    def sequence_at(self, place: int) -> int:
        return int(self.edges.searchsorted(place, "right")) - 1

    def time_at(self, place: int) -> int:
        """From 1, as the textbook counts."""
        return place - self.span(self.sequence_at(place)).start + 1

    def name_of(self, sequence: int) -> str:
        return self.names[sequence] if self.names else str(sequence + 1)

    def symbol_at(self, place: int) -> str:
        return "–" if self.codes[place] == GAP else self.symbols[self.codes[place]]

    def where(self, place: int) -> Message:
        """Such as “time 3 of sequence 2”."""
        t, name = self.time_at(place), self.name_of(self.sequence_at(place))
        if self.count == 1:
            return Message("time {t}", t=t)
        return Message("time {t} of sequence {name}", t=t, name=name)


class InBlocks(NamedTuple):
    """The places as the recursions take them, (steps, blocks). Gaps fill up the last block."""

    codes: Codes
    """One more than the symbol's, so that a gap is 0."""
    first: Mask
    follows: Mask
    """Whether the place before is of the same sequence."""


def edges_of(lengths: Sequence[int] | Codes) -> Codes:
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.intp)
