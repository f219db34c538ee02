"""How a model reads a column: as labels, as bins, or as numbers under a normal density."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..binning import Bins
from ..message import Problem
from ..table import Categories, Column, Floats, Mask
from ..tables.labels import Vocabulary

LARGEST = 1e100
"""Past this size the square of a value overflows."""
FLOOR = 1e-3
"""The least standard deviation of a class, as a share of the whole column's."""

Cells = Categories | Floats


@dataclass(frozen=True, eq=False)
class Moments:
    """For each class, and last for all of them: the rows with a value, Σx / n and Σ(x − μ)²."""

    rows: Floats
    means: Floats
    squares: Floats

    @staticmethod
    def of(column: Column, classes: Categories) -> Moments:
        used = classes.known & ~np.isnan(column.numbers)
        values, codes = column.numbers[used], classes.codes[used].astype(np.intp)
        if np.abs(values).max() > LARGEST:
            raise Problem(
                "{name} holds values past 10¹⁰⁰, too large for a density. Bin it, or rescale it.",
                name=column.name,
            )
        # Measured from one of the values, numbers with a large common part keep their digits.
        origin = values[0]
        values = values - origin
        if 0 < np.abs(values).max() < 1 / (LARGEST * FLOOR):
            raise Problem(
                "The values of {name} differ by less than 10⁻⁹⁷, too little for a density. "
                "Bin it, or rescale it.",
                name=column.name,
            )
        rows = np.append(np.bincount(codes, minlength=classes.size), len(values)).astype(float)
        sums = np.append(np.bincount(codes, values, classes.size), values.sum())
        means = sums / np.maximum(rows, 1)
        within = np.bincount(codes, (values - means[codes]) ** 2, classes.size)
        return Moments(rows, means + origin, np.append(within, ((values - means[-1]) ** 2).sum()))

    @property
    def floor(self) -> float:
        return max(FLOOR * float(np.sqrt(self.squares[-1] / self.rows[-1])), 1 / LARGEST)

    def normals(self, sample_sd: bool) -> tuple[Floats, Floats]:
        """Each class's μ and σ. A class with no values takes those of the whole column."""
        sds = np.maximum(np.sqrt(self.squares / np.maximum(self.rows - sample_sd, 1)), self.floor)
        own = self.rows[:-1] > 0
        return np.where(own, self.means[:-1], self.means[-1]), np.where(own, sds[:-1], sds[-1])


def log_normal(values: Floats, means: Floats, sds: Floats) -> Floats:
    """ln N(x; μ, σ²), as (classes, rows)."""
    z = np.clip((values - means[:, None]) / sds[:, None], -1e150, 1e150)
    return -0.5 * z * z - np.log(sds * np.sqrt(2 * np.pi))[:, None]


@dataclass(frozen=True, eq=False)
class Attribute:
    name: str
    place: int
    """Its column's place in the table. Paths use it, as the names differ between languages."""
    labels: tuple[str, ...] = ()
    bins: Bins | None = None
    moments: Moments | None = None
    """Present for a density, which has no labels."""

    @property
    def size(self) -> int:
        return len(self.labels)

    @property
    def is_numeric(self) -> bool:
        return self.bins is not None or self.moments is not None

    def read(self, column: Column) -> Cells:
        """Any column, by this attribute's labels. A value never seen is missing."""
        if self.moments:
            return np.where(np.abs(column.numbers) <= LARGEST, column.numbers, np.nan)
        if self.bins:
            return self.bins.categories(column.numbers)
        return self.vocabulary.read(column.categories)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.labels)

    def has(self, code: int) -> str:
        """A value as a condition on rows: `color = green`, `sugar ≤ 0.2`."""
        label = self.labels[code]
        sign = "= " if self.bins is None else "∈ " if label.startswith("(") else ""
        return f"{self.name} {sign}{label}"


def keep_labels(cells: Categories, kept: Mask) -> Categories:
    """Without the other labels, whose rows become missing."""
    labels = [label for label, keep in zip(cells.labels, kept, strict=True) if keep]
    recode = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1)
    return Categories.of(labels, recode[cells.codes])


def is_numeric(column: Column) -> bool:
    """A column that was set aside and switched on again is read as whatever it holds."""
    if column.kind == "identifier":
        return not isinstance(column.cells, Categories)
    return column.kind == "numeric"


def known(cells: Cells) -> Mask:
    return cells.known if isinstance(cells, Categories) else ~np.isnan(cells)
