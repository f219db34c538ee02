"""The numbers behind the decision map and the distributions."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ..message import Message
from ..table import Categories, Floats, label_of, number_of
from ..term import Term
from ..work import Work
from .attributes import LARGEST, Attribute, Cells, log_normal
from .case import read_case
from .decision import Decisions, decide
from .factors import Factors
from .model import Model
from .settings import Losses
from .training import Training

RESOLUTION = 200
MOST_POINTS = 2000
MOST_BARS = 24


@dataclass(frozen=True, eq=False)
class Axis:
    """A numeric attribute lies at its value, and a categorical one at its code."""

    attribute: Attribute
    low: float
    high: float

    @staticmethod
    def of(training: Training, index: int) -> Axis:
        attribute = training.attributes[index]
        if not attribute.is_numeric:
            return Axis(attribute, -0.5, max(attribute.size, 1) - 0.5)
        numbers = training.table[attribute.name].numbers
        low, high = np.clip([np.nanmin(numbers), np.nanmax(numbers)], -LARGEST, LARGEST).tolist()
        margin = (high - low) * 0.08 or max(abs(low) * 0.1, 1)
        return Axis(attribute, low - margin, high + margin)

    @property
    def steps(self) -> int:
        return RESOLUTION if self.attribute.is_numeric else max(self.attribute.size, 1)

    @property
    def centres(self) -> Floats:
        return self.low + (np.arange(self.steps) + 0.5) * (self.high - self.low) / self.steps

    def position(self, text: str | None) -> float | None:
        """Where a value lies, or None if it is unknown."""
        if text is None:
            return None
        if not self.attribute.is_numeric:
            return self.attribute.vocabulary.find(text)
        number = number_of(text)
        return None if np.isnan(number) else min(max(number, self.low), self.high)

    def text_at(self, position: float) -> str | None:
        """The value under a pointer, in no more digits than a pointer can mean."""
        position = min(max(position, self.low), self.high)
        if self.attribute.is_numeric:
            return label_of(
                round(position, 2 - int(np.floor(np.log10((self.high - self.low) / 2)))) + 0.0
            )
        labels = self.attribute.labels
        return labels[min(max(round(position), 0), len(labels) - 1)] if labels else None


@dataclass(frozen=True, eq=False)
class DecisionMap:
    """`decisions` and `confidence`, the posterior of the decision, are (y, x)."""

    x: Axis
    y: Axis
    decisions: Decisions
    confidence: Floats

    @property
    def is_smooth(self) -> bool:
        """Bins and categories make rectangles, and only two densities make curves."""
        return bool(self.x.attribute.moments and self.y.attribute.moments)

    @cached_property
    def borders(self) -> Floats:
        """The lines between regions, as (lines, their two ends, x and y)."""
        upright, level = (np.diff(self.decisions, axis=axis) != 0 for axis in (1, 0))
        if self.is_smooth:
            # Where two borders meet at a corner of the grid, join their midpoints.
            sides = [upright[:-1], upright[1:], level[:, :-1], level[:, 1:]]
            middles = [(1, 0.5), (1, 1.5), (0.5, 1), (1.5, 1)]
            pieces = [
                (sides[a] & sides[b], (middles[a], middles[b]))
                for a, b in combinations(range(4), 2)
            ]
        else:
            pieces = [(upright, ((1, 0), (1, 1))), (level, ((0, 1), (1, 1)))]
        ends = np.concatenate([np.argwhere(at)[:, None, ::-1] + line for at, line in pieces])
        axes = self.x, self.y
        return ends * [(a.high - a.low) / a.steps for a in axes] + [a.low for a in axes]


@dataclass(frozen=True, eq=False)
class Points:
    rows: NDArray[np.intp]
    x: Floats
    y: Floats
    classes: NDArray[np.intp]
    note: Message | None


def decision_map(
    model: Model, x: int, y: int, case: Iterable[tuple[str, object]], losses: Losses | None
) -> Work[DecisionMap]:
    """The decision all over two attributes, with the others held at a case's values."""
    training = model.fit.training
    held = read_case(training, dict(case))
    axes = Axis.of(training, x), Axis.of(training, y)
    (across, columns), (up, lines) = map(_distinct, axes)
    rows = len(across) * len(up)
    values = {x: np.tile(across, len(up)), y: np.repeat(up, len(across))}
    cells: list[Cells] = []
    for index, attribute in enumerate(training.attributes):
        fixed = held.numbers.get(index, np.nan) if attribute.moments else held.codes.get(index, -1)
        found = values[index] if index in values else np.full(rows, fixed)
        cells.append(found if attribute.moments else Categories.of(attribute.labels, found))
    posterior = yield from model.posterior(cells, rows)
    decisions = decide(posterior, losses)
    confidence = posterior[np.minimum(decisions, len(posterior) - 1), np.arange(rows)]
    spread = lines[:, None] * len(across) + columns
    return DecisionMap(*axes, decisions[spread], np.nan_to_num(confidence)[spread])


def _distinct(axis: Axis) -> tuple[NDArray[np.generic], NDArray[np.intp]]:
    """The values that the model tells apart, and which of them each step of the axis has."""
    if axis.attribute.bins:
        return np.unique(axis.attribute.bins.categories(axis.centres).codes, return_inverse=True)
    steps = np.arange(axis.steps)
    return axis.centres if axis.attribute.moments else steps, steps


def map_points(training: Training, x: int, y: int) -> Points:
    """The rows that have both values. Within a category they are scattered, so that all show."""
    random = np.random.default_rng(0)

    def positions(index: int) -> Floats:
        attribute = training.attributes[index]
        if attribute.is_numeric:
            return training.table[attribute.name].numbers
        cells = training.cells[index]
        return np.where(
            cells.known, cells.codes + random.uniform(-0.3, 0.3, len(cells.codes)), np.nan
        )

    across, up, note = positions(x), positions(y), None
    rows = np.flatnonzero(training.classes.known & ~np.isnan(across) & ~np.isnan(up))
    if len(rows) > MOST_POINTS:
        note = Message(
            "A sample of {shown} of the {rows} rows is drawn.", shown=MOST_POINTS, rows=len(rows)
        )
        rows = np.sort(random.choice(rows, MOST_POINTS, replace=False))
    return Points(rows, across[rows], up[rows], training.classes.codes[rows].astype(np.intp), note)


def shares(model: Model, index: int) -> dict[int, list[Term]]:
    """P(xᵢ | c) by class, for each of an attribute's commonest values."""
    training = model.fit.training
    make, place = Factors(training, model.tuning), training.attributes[index].place
    commonest = np.argsort(-training.singles[index].sum(axis=0), kind="stable")[:MOST_BARS]
    return {
        code: [
            make.fraction(f"share/{place}/{code}/{c}", c, index, code, ())
            for c in range(training.classes.size)
        ]
        for code in sorted(commonest.tolist())
    }


@dataclass(frozen=True, eq=False)
class Histogram:
    """Each class's bars, of area 1, and its fitted normal curve. Both are (classes, positions)."""

    edges: Floats
    heights: Floats
    grid: Floats
    curves: Floats | None


def histogram(model: Model, index: int) -> Histogram:
    training = model.fit.training
    axis, attribute = Axis.of(training, index), training.attributes[index]
    numbers = training.table[attribute.name].numbers
    used = training.classes.known & ~np.isnan(numbers)
    bars = int(np.clip(2 * np.sqrt(used.sum()), 8, 40))
    edges = np.linspace(axis.low, axis.high, bars + 1)
    bar = np.clip(np.searchsorted(edges, numbers[used]) - 1, 0, bars - 1)
    keys = training.classes.codes[used].astype(np.intp) * bars + bar
    counts = np.bincount(keys, minlength=training.classes.size * bars).reshape(-1, bars)
    heights = (
        counts / np.maximum(counts.sum(axis=1, keepdims=True), 1) / ((axis.high - axis.low) / bars)
    )
    if not attribute.moments:
        return Histogram(edges, heights, axis.centres, None)
    means, sds = attribute.moments.normals(model.tuning.sample_sd)
    # A narrow curve would slip between evenly spaced points.
    grid = np.unique(
        [*axis.centres, *(means[:, None] + sds[:, None] * np.linspace(-4, 4, 33)).flat]
    )
    grid = grid[(grid >= axis.low) & (grid <= axis.high)]
    return Histogram(edges, heights, grid, np.exp(log_normal(grid, means, sds)))
