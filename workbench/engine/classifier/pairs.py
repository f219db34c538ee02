"""The counts of every pair of attributes by class, and the information that they share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import Counts, count_with_missing
from workbench.engine.logarithms import n_log_n
from workbench.engine.tables.table import Categories, Floats
from workbench.engine.work import Work

MOST_PAIR_CELLS = 40_000_000
Tallies = NDArray[np.int32]


def mutual_information(counts: Counts) -> Floats:
    """Of the last two axes: N × I = Σ n_ab ln n_ab − Σ n_a ln n_a − Σ n_b ln n_b + N ln N.

    >>> mutual_information(np.array([[5, 0], [0, 5]])).round(3).item()
    0.693
    """
    rows = counts.sum(axis=(-2, -1))
    sides = sum(n_log_n(counts.sum(axis=axis)).sum(axis=-1) for axis in (-1, -2))
    shared = n_log_n(counts).sum(axis=(-2, -1)) - sides + n_log_n(rows)
    found = shared / np.maximum(rows, 1)
    return np.where(found < 1e-13, 0, found)


def count_pairs(classes: Categories, columns: Sequence[Categories]) -> Work[Pairs]:
    starts = np.cumsum([0, *(column.size + 1 for column in columns)])
    counts = np.zeros((classes.size, starts[-1], starts[-1]), dtype=np.int32)
    # A bitset handles 64 rows at once but needs a pass for each pair of values, not of columns.
    few_values = starts[-1] <= 12 * len(columns)
    yield from (_by_bitsets if few_values else _by_keys)(counts, starts, classes, columns)
    for block in counts:
        block[starts[1:] - 1] = np.add.reduceat(block, starts[:-1], axis=0)
        block[:, starts[1:] - 1] = 0
        yield 1
    return Pairs(counts, starts)


@dataclass(frozen=True, eq=False)
class Pairs:
    """`counts[c, starts[i] + a, starts[j] + b]` rows have class c, xᵢ = a and xⱼ = b.

    Each attribute has one more entry after its values. On the first axis that entry stands for
    any value or none, which is what an unknown parent asks for. On the second it is zero.
    """

    counts: Tallies
    starts: NDArray[np.intp]

    def between(self, parent: int, child: int) -> Tallies:
        """(classes, the parent's values and unknown, the child's values)"""
        at = self.starts
        return self.counts[:, at[parent] : at[parent + 1], at[child] : at[child + 1] - 1]

    def keeping(self, kept: Sequence[int]) -> Pairs:
        spans = [np.arange(self.starts[i], self.starts[i + 1]) for i in kept]
        at = np.concatenate(spans)
        return Pairs(self.counts[:, at[:, None], at], np.cumsum([0, *map(len, spans)]))

    @cached_property
    def totals(self) -> Tallies:
        """`counts`, added up over each child's values."""
        return np.add.reduceat(self.counts, self.starts[:-1], axis=2, dtype=np.int32)

    def information(self, within_class: bool) -> Work[Floats]:
        """I(xᵢ; xⱼ | y) for every pair, each from the rows that have both values.

        N × I = Σ n_abc ln n_abc − Σ n_ac ln n_ac − Σ n_bc ln n_bc + Σ n_c ln n_c
        """
        starts = self.starts[:-1]
        found, rows = np.zeros((2, len(starts), len(starts)))
        for code, counts in enumerate(self.counts):
            both = counts.astype(float)
            both[self.starts[1:] - 1] = 0
            one = np.add.reduceat(both, starts, axis=1)
            neither = np.add.reduceat(one, starts, axis=0)
            joint = np.add.reduceat(np.add.reduceat(n_log_n(both), starts, axis=1), starts, axis=0)
            single = np.add.reduceat(n_log_n(one), starts, axis=0)
            shared = joint - single - single.T + n_log_n(neither)
            found += shared / np.maximum(neither, 1) if within_class else shared
            rows += neither
            yield (code + 1) / len(self.counts)
        return np.maximum(found if within_class else found / np.maximum(rows, 1), 0)


def _by_keys(
    counts: Tallies, starts: NDArray[np.intp], classes: Categories, columns: Sequence[Categories]
) -> Work[None]:
    spans = [slice(starts[i], starts[i + 1]) for i in range(len(columns))]
    couples = list(combinations_with_replacement(range(len(columns)), 2))
    for done, (i, j) in enumerate(couples):
        found = count_with_missing([classes, columns[i], columns[j]])[:-1]
        counts[:, spans[i], spans[j]] = found
        counts[:, spans[j], spans[i]] = found.transpose(0, 2, 1)
        yield done / len(couples)


def _by_bitsets(
    counts: Tallies, starts: NDArray[np.intp], classes: Categories, columns: Sequence[Categories]
) -> Work[None]:
    width = int(starts[-1])
    for code, block in enumerate(counts):
        rows = np.flatnonzero(classes.codes == code)
        packed = np.zeros((width, -(-len(rows) // 64) * 8), dtype=np.uint8)
        for start, column in zip(starts, columns, strict=False):
            values = np.arange(column.size + 1, dtype=column.codes.dtype)[:, None]
            flags = np.packbits(column.codes.take(rows) == values, axis=1)
            packed[start : start + len(values), : flags.shape[1]] = flags
            yield code / len(counts)
        bits = packed.view(np.uint64)
        # Short bitsets go several at a time, to spare the cost of the calls.
        step = max(1, 100_000 // max(bits.size, 1))
        for low in range(0, width, step):
            met = np.bitwise_count(bits[low : low + step, None] & bits[low:]).sum(2, dtype=np.int32)
            block[low : low + step, low:] = met
            block[low:, low : low + step] = met.T
            yield (code + low / width) / len(counts)
