"""The labels of a column: collecting, merging and ordering them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from ..table import Categories

LEADING_ZERO = re.compile(r"0\d+$")
"""A code such as 007, which is not the number 7."""


def categories_of(cells: Iterable[str | None]) -> Categories:
    """Labels in order of first appearance. None is missing."""
    index: dict[str, int] = {}
    codes = [-1 if cell is None else index.setdefault(cell, len(index)) for cell in cells]
    return Categories.of(tuple(index), np.array(codes, np.int64))


def relabel(cells: Categories, labels: Sequence[str | None]) -> Categories:
    """With each label replaced. Equal replacements become one label, and None becomes missing."""
    if tuple(labels) == cells.labels:
        return cells
    mapping = categories_of([*labels, None])
    return Categories(mapping.labels, mapping.codes[cells.codes])


def reorder(cells: Categories, labels: Sequence[str]) -> Categories:
    """With these labels first, whether or not they occur, and the others after them."""
    mapping = categories_of([*labels, *cells.labels, None])
    return Categories(mapping.labels, mapping.codes[len(labels) :][cells.codes])


def without_unused(cells: Categories) -> Categories:
    used = zip(cells.labels, cells.counts.tolist(), strict=True)
    return relabel(cells, [label if count else None for label, count in used])


def in_numeric_order(cells: Categories) -> Categories:
    """Sorted by value if every label is a number, and otherwise as they are."""
    if np.isnan(cells.values).any():
        return cells
    return reorder(cells, [cells.labels[i] for i in np.argsort(cells.values, kind="stable")])


def folded(label: str) -> str:
    """What stays the same across letter case, surrounding spaces and full-width letters."""
    return unicodedata.normalize("NFKC", label).strip().casefold()


def merge_spellings(cells: Categories) -> Categories:
    """One label for each value, in its commonest spelling: red, Red; or 1, 1.0."""
    keys = [
        folded(label) if value != value or len(label) > 15 or LEADING_ZERO.match(label) else value
        for label, value in zip(cells.labels, cells.values.tolist(), strict=True)
    ]
    commonest: dict[str | float, str] = {}
    for code in np.argsort(-cells.counts, kind="stable").tolist():
        commonest.setdefault(keys[code], cells.labels[code])
    return relabel(cells, [commonest[key] for key in keys])
