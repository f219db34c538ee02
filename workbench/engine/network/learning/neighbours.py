"""The fit of a family with each other node as one more parent, all counted at once."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.engine.tables.table import Categories, Floats
from workbench.engine.work import Work

Bits = NDArray[np.uint64]
Gain = Callable[[NDArray[np.intp], Floats | float], Floats]
"""What each count adds to the fit, given how many counts its table has. The fit is the sum over
N(π, x), less that over N(π)."""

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
    sizes: Floats
    """How many states each of those nodes has."""
    everyone: Bits

    @cached_property
    def nodes(self) -> NDArray[np.intp]:
        return np.array(list(self.states), np.intp)

    @cached_property
    def _owners(self) -> NDArray[np.intp]:
        """The place of each state's node: for the stacked states, and then for the last ones."""
        places = np.arange(len(self.sizes))
        return np.append(places.repeat(self.sizes.astype(np.intp) - 1), places)

    def with_each_parent(
        self, node: int, parents: Sequence[int], gain: Gain
    ) -> Work[Floats | None]:
        """The fit with each of `nodes` as a further parent, or None where this would be slow."""
        if any(member not in self.states for member in (node, *parents)):
            return None
        own, most = self.states[node], _MOST_WORK * len(self.states) / len(self.stacked)
        groups, combinations = self.everyone, 1
        for parent in parents:
            groups = (groups[:, None] & self.states[parent]).reshape(-1, own.shape[1])
            groups, combinations = (
                groups[groups.any(axis=1)],
                combinations * len(self.states[parent]),
            )
            if len(groups) * len(own) > most:
                return None
        cells = (own[:, None] & groups).reshape(-1, own.shape[1])
        sizes = np.bitwise_count(cells).sum(axis=1, dtype=np.intp)
        counts = np.zeros((len(cells), len(self._owners)), np.intp)
        firsts, occupied = counts[:, : len(self.stacked)], sizes > 0
        firsts[occupied] = yield from self._overlaps(cells[occupied])
        counts[:, len(self.stacked) :] = sizes[:, None] - np.add.reduceat(firsts, self.starts, 1)
        margins = counts.reshape(len(own), len(groups), -1).sum(axis=0)
        q = self.sizes[self._owners] * float(combinations)
        fits = gain(counts, q * len(own)).sum(axis=0) - gain(margins, q).sum(axis=0)
        return np.bincount(self._owners, fits).astype(float, copy=False)

    def _overlaps(self, cells: Bits) -> Work[NDArray[np.uint32]]:
        """Rows in each cell and state, a cache's worth at a time."""
        found = np.empty((len(cells), len(self.stacked)), np.uint32)
        step = max(_CACHE_WORDS // cells.shape[1], 1)
        narrow = np.uint16 if 64 * cells.shape[1] < 2**16 else np.uint32
        cell_step = max(step // len(self.stacked), 1)
        for start in range(0, len(self.stacked), step):
            states = self.stacked[start : start + step]
            for at in range(0, len(cells), cell_step):
                # Copying first is quicker than broadcasting along such short rows.
                both = cells[at : at + cell_step, None].repeat(len(states), axis=1)
                ones = np.bitwise_count(np.bitwise_and(both, states, out=both))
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

    def with_parent(self, other: Categories, gain: Gain) -> float | None:
        """The fit with this further parent, or None where its key would pass 16 bits."""
        if (cells := self.cells * other.size) >= 2**16:
            return None
        keys = np.multiply(other.codes, self.cells, dtype=np.uint16)
        keys += self.keys
        counts = np.bincount(keys, minlength=cells).reshape(-1, self.family[-1].size)
        return float(gain(counts, cells).sum() - gain(counts.sum(axis=1), len(counts)).sum())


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
    everyone = np.full((1, -(-rows // 64)), ~np.uint64(0))
    return Bitsets(states, stacked, starts, np.array([*map(len, states.values())], float), everyone)
