"""A column at a glance, and the order of its rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .labels import folded
from .table import Categories, Column

BARS = 12


@dataclass(frozen=True)
class Summary:
    missing: int
    counts: tuple[int, ...] = ()
    """Of the commonest labels, in their own order; or of equal stretches of `span`."""
    labels: tuple[str, ...] = ()
    span: tuple[float, float] | None = None


def summarise(column: Column) -> Summary:
    missing = len(column) - int(np.count_nonzero(column.known))
    if column.kind == "identifier" or missing == len(column):
        return Summary(missing)
    if column.kind == "numeric":
        numbers = column.numbers[column.known]
        low, high = float(numbers.min()), float(numbers.max())
        # Halved, so that the widest span of floats does not overflow.
        places = (numbers / 2 - low / 2) / ((high / 2 - low / 2) or 1) * BARS
        counts = np.bincount(np.minimum(places, BARS - 1).astype(np.intp), minlength=BARS)
        return Summary(missing, tuple(counts.tolist()), span=(low, high))
    cells = column.categories
    shown = np.sort(np.argsort(-cells.counts, kind="stable")[:BARS])
    return Summary(
        missing, tuple(cells.counts[shown].tolist()), tuple(cells.labels[i] for i in shown)
    )


def sorted_rows(column: Column, descending: bool) -> NDArray[np.intp]:
    """Numbers by value, then words by the alphabet. Missing cells go last, and ties keep order."""
    cells = column.cells
    if not isinstance(cells, Categories):
        return np.argsort(-cells if descending else cells, kind="stable")
    keys = [
        (1, 0, folded(label)) if value != value else (0, value, "")
        for label, value in zip(cells.labels, cells.values.tolist(), strict=True)
    ]
    order = sorted(range(cells.size), key=keys.__getitem__, reverse=descending)
    ranks = np.argsort([*order, cells.size]).astype(cells.codes.dtype)
    return np.argsort(ranks[cells.codes], kind="stable")
