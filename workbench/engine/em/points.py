"""Points for a mixture: generated, listed or taken from a table."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from workbench.engine.estimation.sample import read_points
from workbench.engine.message import Problem
from workbench.engine.tables.table import Column, Floats, Table

from .origin import SourceRows

Shape = Literal["apart", "overlapping", "stretched", "nested"]

MOST_DIMENSIONS = 50
MOST_CELLS = 20_000_000
"""Rows times columns, in more than two dimensions."""
MOST_SHOWN = 50_000
MOST_GENERATED = 100_000
_LARGEST = 1e30
_CANDIDATES = 2000
_MOST_COLOURED = 200_000
"""Each drawing finds the shares of the points that it shows, from this many coordinates."""

_CLUSTERS: dict[Shape, tuple[tuple[float, float, float, float, float, float], ...]] = {
    # Weight, mean x and y, standard deviation of x and y, correlation.
    "apart": (
        (0.35, -4, -1, 0.9, 0.7, 0.5),
        (0.3, 0, 2.5, 0.7, 0.8, 0),
        (0.35, 4, -1, 0.9, 1, -0.6),
    ),
    "overlapping": ((0.6, -1.3, 0, 1, 1.2, 0.5), (0.4, 1.7, 0.5, 0.8, 0.9, -0.4)),
    "stretched": ((0.5, -1.6, 0.7, 2, 1.5, 0.95), (0.5, 1.6, -0.7, 2, 1.5, 0.95)),
    "nested": ((0.45, 0, 0, 0.5, 0.5, 0), (0.55, 0, 0, 2.5, 2, 0.2)),
}


@dataclass(frozen=True, eq=False)
class PointSet:
    values: Floats
    """(dimensions, points)."""
    names: tuple[str, ...]
    origin: SourceRows
    by_hand: bool = False
    most_shown: int = MOST_SHOWN
    units: tuple[Floats, Floats] | None = None
    """The columns' own means and standard deviations, if the values are standardised."""

    def __len__(self) -> int:
        return self.values.shape[1]

    @property
    def dimensions(self) -> int:
        return len(self.values)

    @property
    def is_wide(self) -> bool:
        return self.dimensions > 2

    @cached_property
    def centre(self) -> Floats:
        return self.values.mean(axis=1)

    @cached_property
    def scale(self) -> Floats:
        """Each coordinate's standard deviation, or 1 where it is constant."""
        varies = np.ptp(self.values, axis=1) > 1 / _LARGEST
        return np.where(varies, self.values.std(axis=1), 1.0)

    @cached_property
    def features(self) -> Floats:
        """1, z and the products zᵢzⱼ (i ≤ j) of the standardised coordinates, a row each.

        In more than two dimensions the products are too many to keep.
        """
        d = self.dimensions
        couples = [] if self.is_wide else [(i, j) for i in range(d) for j in range(i, d)]
        found = np.ones((1 + d + len(couples), len(self)))
        z = np.subtract(self.values, self.centre[:, None], out=found[1 : 1 + d])
        z /= self.scale[:, None]
        for product, (i, j) in zip(found[1 + d :], couples, strict=True):
            np.multiply(z[i], z[j], out=product)
        return found

    @cached_property
    def shown(self) -> NDArray[np.intp]:
        """The points to draw: all, or a seeded sample of a large table."""
        return self._sample(self.most_shown)

    @cached_property
    def candidates(self) -> NDArray[np.intp]:
        """The points among which a seed picks the first means."""
        return self._sample(_CANDIDATES)

    def _sample(self, most: int) -> NDArray[np.intp]:
        if len(self) <= most:
            return np.arange(len(self))
        return np.sort(np.random.default_rng(0).choice(len(self), most, replace=False))

    def along(self, axes: Sequence[int]) -> PointSet:
        """Some of the coordinates, to be drawn."""
        if list(axes) == list(range(self.dimensions)):
            return self
        return replace(
            self, values=self.values[list(axes)], names=tuple(self.names[a] for a in axes)
        )

    def standardised(self) -> PointSet:
        if not len(self):
            return self
        values = (self.values - self.centre[:, None]) / self.scale[:, None]
        return replace(self, values=values, units=(self.centre, self.scale))

    @cached_property
    def extent(self) -> Floats:
        """The low and high end of each axis of a plot, with a margin: (dimensions, 2)."""
        if self.by_hand:
            # A new point inside the axes must leave them still.
            ends = [self.values.min(axis=1, initial=-6), self.values.max(axis=1, initial=6)]
            return np.array([np.floor(ends[0] / 6), np.ceil(ends[1] / 6)]).T * 6
        low, high = self.values.min(axis=1), self.values.max(axis=1)
        margin = np.where(high > low, 0.12 * (high - low), np.maximum(np.abs(low) * 0.1, 1))
        return np.array([low - margin, high + margin]).T

    @cached_property
    def histogram(self) -> tuple[Floats, Floats]:
        """The edges and the densities of the first coordinate's bars."""
        bars = int(np.clip(2 * np.sqrt(len(self)), 12, 60))
        densities, edges = np.histogram(self.values[0], bars, tuple(self.extent[0]), density=True)
        return edges, densities


def table_points(table: Table, columns: Sequence[str]) -> PointSet:
    """The rows that have a number in each of the columns."""
    if len(set(columns)) < len(columns):
        raise Problem("Choose two different columns, or “One column”.")
    if len(columns) > 2 and len(columns) * len(table) > MOST_CELLS:
        raise Problem(
            "These columns hold {cells} numbers, and the limit is {limit}. Use fewer columns.",
            cells=len(columns) * len(table),
            limit=MOST_CELLS,
        )
    values = np.array([table[name].numbers for name in columns])
    for name, numbers in zip(columns, values, strict=True):
        if len(numbers) and np.isnan(numbers).all():
            raise Problem("“{column}” has no numbers. Choose a numeric column.", column=name)
        if (np.abs(numbers) > _LARGEST).any():
            raise Problem("“{column}” has numbers beyond 10³⁰. Rescale it.", column=name)
        if len(numbers) and 0 < np.nanmax(numbers) - np.nanmin(numbers) <= 1 / _LARGEST:
            raise Problem("“{column}” varies by less than 10⁻³⁰. Rescale it.", column=name)
    rows = np.flatnonzero(~np.isnan(values).any(axis=0))
    shown = min(MOST_SHOWN, _MOST_COLOURED // len(columns))
    origin = SourceRows(table, rows, tuple(columns))
    return PointSet(values.take(rows, axis=1), origin.columns, origin, False, shown)


def listed_points(points: Sequence[Sequence[float]] | Floats, dimensions: int) -> PointSet:
    """From pairs (x, y). One dimension takes x alone."""
    values = np.array(points, dtype=float).reshape(-1, 2).T[:dimensions]
    columns = tuple(Column(n, "numeric", v.copy()) for n, v in zip("xy", values, strict=False))
    found = table_points(Table(columns), [column.name for column in columns])
    return replace(found, origin=found.origin.along())


def placed_points(points: Sequence[tuple[float, float]], dimensions: int) -> PointSet:
    return replace(listed_points(points, dimensions), by_hand=True)


def read_pairs(typed: str, dimensions: int) -> tuple[tuple[float, float], ...]:
    """Points from their coordinates in a row. In one dimension, y is 0.

    >>> read_pairs("(1, 2), (3, 4.5)", 2), read_pairs("7 8", 1)
    (((1.0, 2.0), (3.0, 4.5)), ((7.0, 0.0), (8.0, 0.0)))
    """
    numbers = read_points(re.sub(r"[()（）]", " ", typed))
    if dimensions == 1:
        return tuple((x, 0.0) for x in numbers)
    if len(numbers) % 2:
        raise Problem("The last point has no y. Write each as (x, y).")
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def write_pairs(points: Sequence[tuple[float, float]], dimensions: int) -> str:
    form = "{:.12g}" if dimensions == 1 else "({:.12g}, {:.12g})"
    return ", ".join(form.format(*point) for point in points)


def generate(shape: Shape, size: int, seed: int) -> Floats:
    """Pairs (x, y) drawn from one of the built-in mixtures. A larger size keeps the first ones."""
    clusters = np.array(_CLUSTERS[shape])
    picks, noise = np.random.default_rng(seed).spawn(2)
    own = clusters[picks.choice(len(clusters), size, p=clusters[:, 0])]
    _, mean_x, mean_y, sd_x, sd_y, rho = own.T
    u, v = noise.standard_normal((size, 2)).T
    return np.array([mean_x + sd_x * u, mean_y + sd_y * (rho * u + np.sqrt(1 - rho**2) * v)]).T
