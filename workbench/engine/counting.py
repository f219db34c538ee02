"""Counting rows, for the classifiers, the CPTs and the scores."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .message import Message, Problem, Words
from .tables.table import Categories, Floats, Mask, Rows
from .term import Notation, Term

MOST_CELLS = 20_000_000
"""The largest table of counts, checked before it is allocated."""

Counts = NDArray[np.int64]


def smoothed(counts: Counts | Floats, smoothing: float) -> Floats:
    """(count + λ) / (total + λN) along the last axis, and uniform where that is 0/0.

    Laplace's correction of three, four and one in eight gives 4/11, 5/11 and 2/11:

    >>> (11 * smoothed(np.array([3, 4, 1]), 1)).round().tolist()
    [4.0, 5.0, 2.0]
    """
    above = counts + float(smoothing)
    below = above.sum(axis=-1, keepdims=True)
    uniform = np.full(above.shape, 1 / max(above.shape[-1], 1))
    return np.divide(above, below, out=uniform, where=below > 0)


def counted(
    path: str,
    value: float,
    rows: Rows,
    label: Words,
    symbol: Notation = "",
    sentence: Message | None = None,
) -> Term:
    """A leaf that was counted, or added up, over these rows."""
    return Term(
        float(value),
        path=path,
        label=label,
        symbol=symbol,
        sentence=sentence,
        style="auto" if rows.summand else "exact",
        rows=rows,
    )


def count(columns: Sequence[Categories], within: Mask | None = None) -> Counts:
    """Rows by combination of values, an axis for each column. A row with a gap stays out."""
    return count_with_missing(columns, within)[(slice(-1),) * len(columns)]


def count_with_missing(columns: Sequence[Categories], within: Mask | None = None) -> Counts:
    """`count`, with one more entry at the end of each axis, for its missing cells."""
    shape = [column.size + 1 for column in columns]
    cells = math.prod(shape)
    if cells > MOST_CELLS:
        raise Problem(
            "Counting these columns together takes {cells} cells, and the limit is {limit}. "
            "Use fewer parents, or columns with fewer values.",
            cells=cells,
            limit=MOST_CELLS,
        )
    keys = columns[0].codes.astype(np.min_scalar_type(cells))
    for column in columns[1:]:
        keys *= column.size + 1
        keys += column.codes
    return _tally(keys if within is None else keys[within], cells).reshape(shape)


def _tally(keys: NDArray[np.unsignedinteger[Any]], cells: int) -> Counts:
    """`bincount`, which pays by the row. With few cells, two rows share one 16-bit key."""
    half = len(keys) // 2
    if cells**2 > min(half, 2**16):
        return np.bincount(keys, minlength=cells)
    pairs = np.multiply(keys[:half], cells, dtype=np.uint16)
    pairs += keys[half : 2 * half]
    both = np.bincount(pairs, minlength=cells**2).reshape(cells, cells)
    return both.sum(axis=0) + both.sum(axis=1) + np.bincount(keys[2 * half :], minlength=cells)
