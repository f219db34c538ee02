"""The log-likelihood of a family with each other node as one more parent, all counted at once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.engine.logarithms import n_log_n
from workbench.engine.tables.table import Categories, Floats
from workbench.engine.work import Work

Bits = NDArray[np.uint64]

_MOST_STATES = 16
_MOST_WORK = 160
"""Past this many cells times states for a column, `bincount` is quicker than bitsets."""
_CACHE_WORDS = 40_000


@dataclass(frozen=True, eq=False)
class Bitsets:
    """A bit for each row and state, so that one AND and one popcount count 64 rows."""

    states: dict[int, Bits]
    """By node, for those with a few states."""
    stacked: Bits
    """All those states but each node's last, whose count follows from the others."""
    starts: NDArray[np.intp]
    n_log_n: Floats

    def with_each_parent(self, node: int, parents: Sequence[int]) -> Work[Floats | None]:
        """LL for each of `states` as a further parent, or None where bitsets would be slow."""
        if any(member not in self.states for member in (node, *parents)):
            return None
        own, most = self.states[node], _MOST_WORK * len(self.states) / len(self.stacked)
        groups = np.bitwise_or.reduce(own, keepdims=True)
        for parent in parents:
            groups = (groups[:, None] & self.states[parent]).reshape(-1, own.shape[1])
            groups = groups[groups.any(axis=1)]
            if len(groups) * len(own) > most:
                return None
        cells = (groups[:, None] & own).reshape(-1, own.shape[1])
        sizes = np.bitwise_count(cells).sum(axis=1, dtype=np.intp)
        counts = np.zeros((len(cells), len(self.stacked)), np.intp)
        counts[sizes > 0] = yield from self._overlaps(cells[sizes > 0])
        lasts = sizes[:, None] - np.add.reduceat(counts, self.starts, axis=1)

        def fit(counts: NDArray[np.intp]) -> Floats:
            margins = counts.reshape(len(groups), len(own), -1).sum(axis=1)
            return self.n_log_n[counts].sum(axis=0) - self.n_log_n[margins].sum(axis=0)

        return np.add.reduceat(fit(counts), self.starts) + fit(lasts)

    def _overlaps(self, cells: Bits) -> Work[NDArray[np.uint32]]:
        """Rows in each cell and state, a cache's worth at a time."""
        found = np.empty((len(cells), len(self.stacked)), np.uint32)
        step = max(_CACHE_WORDS // cells.shape[1], 1)
        narrow = np.uint16 if len(self.n_log_n) <= 2**16 else np.uint32
        cell_step = max(step // len(self.stacked), 1)
        for start in range(0, len(self.stacked), step):
            states = self.stacked[start : start + step]
            for at in range(0, len(cells), cell_step):
                ones = np.bitwise_count(cells[at : at + cell_step, None] & states)
                found[at : at + cell_step, start : start + step] = ones.sum(axis=2, dtype=narrow)
            yield None
        return found


@dataclass(frozen=True, eq=False)
class Keyed:
    """For a family too large for bitsets: its rows are keyed once, for all further parents."""

    family: Sequence[Categories]
    """The parents, then the node."""

    @cached_property
    def cells(self) -> int:
        return math.prod(column.size for column in self.family)

    @cached_property
    def keys(self) -> NDArray[np.uint16]:
        keys = np.zeros(len(self.family[0].codes), np.uint16)
        for column in self.family:
            keys *= column.size
            keys += column.codes
        return keys

    def with_parent(self, other: Categories) -> float | None:
        """LL with this further parent, or None where its key would pass 16 bits."""
        if (cells := self.cells * other.size) >= 2**16:
            return None
        keys = np.multiply(other.codes, self.cells, dtype=np.uint16)
        keys += self.keys
        counts = np.bincount(keys, minlength=cells).reshape(-1, self.family[-1].size)
        return float(n_log_n(counts).sum() - n_log_n(counts.sum(axis=1)).sum())


def bitsets(columns: Sequence[Categories]) -> Work[Bitsets]:
    rows, states = len(columns[0].codes), {}
    for node, column in enumerate(columns):
        if 1 < column.size <= _MOST_STATES:
            packed = np.zeros((column.size, -(-rows // 64) * 8), np.uint8)
            for code in range(column.size):
                packed[code, : -(-rows // 8)] = np.packbits(column.codes == code)
            states[node] = packed.view(np.uint64)
            yield None
    kept = [bits[:-1] for bits in states.values()]
    stacked = np.concatenate(kept) if kept else np.empty((0, 0), np.uint64)
    starts = np.cumsum([0, *map(len, kept)])[:-1]
    return Bitsets(states, stacked, starts, n_log_n(np.arange(rows + 1)))
