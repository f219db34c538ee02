"""The labels of a column: collecting, merging, ordering and matching them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from .table import Categories, Table, label_of, number_of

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
    # The first label spares a million texts from being tried as numbers.
    if np.isnan([*map(number_of, cells.labels[:1])]).any() or np.isnan(cells.values).any():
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


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Finds a name or a label by its text or, failing that, whatever its case and spacing.

    >>> [*map(Vocabulary(("Wet grass", "2", "7")).find, ["wet_grass", "2.0", "007"])]
    [0, 1, None]
    """

    labels: tuple[str, ...]

    def find(self, label: str) -> int | None:
        return self._exact[label] if label in self._exact else self._loose.get(_loosely(label))

    def read(self, cells: Categories) -> Categories:
        if cells.labels == self.labels:
            return cells
        missing = len(self.labels)
        codes = [missing if (code := self.find(label)) is None else code for label in cells.labels]
        recode = np.array([*codes, missing], dtype=np.min_scalar_type(missing))
        return Categories(self.labels, recode.take(cells.codes))

    @cached_property
    def _exact(self) -> dict[str, int]:
        return {label: code for code, label in enumerate(self.labels)}

    @cached_property
    def _loose(self) -> dict[str, int | None]:
        """A spelling that fits two labels matches neither."""
        found: dict[str, int | None] = {}
        for code, key in enumerate(map(_loosely, self.labels)):
            found[key] = None if key in found else code
        return found


@lru_cache(maxsize=16384)
def _loosely(label: str) -> str:
    # 007 is a code and not the number 7, and a float would round a long one.
    is_code = "." not in label and (len(label) > 15 or LEADING_ZERO.match(label))
    if not is_code and not np.isnan(number := number_of(label)):
        return label_of(number)
    return re.sub(r"[\s_]+", " ", label).strip().casefold()


def column_names(table: Table) -> Vocabulary:
    return Vocabulary(tuple(table.kinds))
