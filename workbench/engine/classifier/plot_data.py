"""The numbers behind the decision map and the distributions."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from workbench.engine.message import Message, Words, sentences
from workbench.engine.tables.table import Categories, Floats, label_of, number_of
from workbench.engine.term import Term
from workbench.engine.work import Work

from .attributes import Attribute, Binned, Fitted
from .case import read_case
from .decision import Decisions, decide
from .factors import Factors
from .model import Model
from .normal import LARGEST, NormalDensity, log_normal
from .settings import Losses
from .training import Training

RESOLUTION = 200
MOST_POINTS = 50_000
MOST_BARS = 24
MOST_CATEGORIES = 60
_PLACES = 12
"""Along each axis, for the regions' names."""
_PROBES, _MOST_PROBED = 11, 2000
"""Places tried between two cells that a border parts, and the most such pairs."""
_TAIL, _LEAST_FOR_TAILS = 0.005, 200


@dataclass(frozen=True, eq=False)
class MapAxis:
    """A numeric attribute lies at its value, and a categorical one at its place in `codes`."""

    attribute: Attribute
    low: float
    high: float
    codes: tuple[int, ...] = ()
    """The categories that are shown: the commonest, in their own order."""

    @staticmethod
    def of(training: Training, index: int) -> MapAxis:
        attribute = training.attributes[index]
        if not attribute.is_numeric:
            codes = _commonest(training, index, MOST_CATEGORIES)
            return MapAxis(attribute, -0.5, max(len(codes), 1) - 0.5, tuple(codes))
        numbers = training.table[attribute.name].numbers
        low, high = np.clip([np.nanmin(numbers), np.nanmax(numbers)], -LARGEST, LARGEST).tolist()
        sample = numbers[:: max(len(numbers) // 5000, 1)]
        if len(sample := sample[np.abs(sample) <= LARGEST]) >= _LEAST_FOR_TAILS:
            # A few rows far out would squeeze all the others into a corner.
            first, last = np.quantile(sample, [_TAIL, 1 - _TAIL], method="nearest").tolist()
            if reach := last - first:
                low = low if first - low <= reach else first
                high = high if high - last <= reach else last
        margin = (high - low) * 0.08 or max(abs(low) * 0.1, 1)
        return MapAxis(attribute, low - margin, high + margin)

    def between(self, span: tuple[float, float]) -> MapAxis:
        """A stretch of a numeric axis. Categories are sharp at any size, and stay as they are."""
        return replace(self, low=span[0], high=span[1]) if self.attribute.is_numeric else self

    @property
    def labels(self) -> list[str]:
        return [self.attribute.labels[code] for code in self.codes]

    @property
    def note(self) -> Words:
        if len(self.codes) in (0, self.attribute.size):
            return ""
        return Message(
            "The {n} commonest of the {all} values of {name} are shown.",
            n=len(self.codes),
            all=self.attribute.size,
            name=self.attribute.name,
        )

    @property
    def steps(self) -> int:
        return RESOLUTION if self.attribute.is_numeric else max(len(self.codes), 1)

    @property
    def centres(self) -> Floats:
        return self.low + (np.arange(self.steps) + 0.5) * (self.high - self.low) / self.steps

    def holds(self, positions: Floats) -> NDArray[np.bool_]:
        return (positions >= self.low) & (positions <= self.high)

    def position(self, text: str | None) -> float | None:
        """Where a value lies, or None if it is unknown."""
        if text is None:
            return None
        if not self.attribute.is_numeric:
            code = self.attribute.vocabulary.find(text)
            return self.codes.index(code) if code in self.codes else None
        number = number_of(text)
        return None if np.isnan(number) else min(max(number, self.low), self.high)

    def knows(self, text: str | None) -> bool:
        """Even if it is too rare to have a place."""
        if text is None or self.attribute.is_numeric:
            return self.position(text) is not None
        return self.attribute.vocabulary.find(text) is not None

    def text_at(self, position: float) -> str | None:
        """The value under a pointer, in no more digits than a pointer can mean."""
        position = min(max(position, self.low), self.high)
        if self.attribute.is_numeric:
            return label_of(
                round(position, 2 - int(np.floor(np.log10((self.high - self.low) / 2)))) + 0.0
            )
        labels = self.labels
        return labels[min(max(round(position), 0), len(labels) - 1)] if labels else None


@dataclass(frozen=True, eq=False)
class DecisionMap:
    """`decisions` and `confidence`, the posterior of the decision, are (y, x)."""

    x: MapAxis
    y: MapAxis
    decisions: Decisions
    confidence: Floats
    crossings: Floats | None = None
    """Where a border passes from a cell to the next along x and along y, as a share of the way:
    (2, y, x). By default it is halfway."""

    @property
    def is_smooth(self) -> bool:
        """Bins and categories make rectangles, and only two densities make curves."""
        return all(isinstance(axis.attribute, Fitted) for axis in (self.x, self.y))

    @cached_property
    def borders(self) -> Floats:
        """The lines between regions, as (lines, their two ends, x and y)."""
        upright, level = (np.diff(self.decisions, axis=axis) != 0 for axis in (1, 0))
        if self.is_smooth:
            ends = self._contours(upright, level)
        else:
            pieces = [(upright, ((1, 0), (1, 1))), (level, ((0, 1), (1, 1)))]
            ends = np.concatenate([np.argwhere(at)[:, None, ::-1] + line for at, line in pieces])
        axes = self.x, self.y
        return ends * [(a.high - a.low) / a.steps for a in axes] + [a.low for a in axes]

    def _contours(self, upright: NDArray[np.bool_], level: NDArray[np.bool_]) -> Floats:
        """Marching squares: among four centres, join each two sides that a border crosses."""
        crossed = np.array([upright[:-1], upright[1:], level[:, :-1], level[:, 1:]])
        rows, columns = np.nonzero(crossed.any(axis=0))
        crossed, places = crossed[:, rows, columns], []
        for along, up, right in ((0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 0, 1)):
            place = np.column_stack([columns + right, rows + up]) + 0.5
            cell = along, rows + up, columns + right
            place[:, along] += 0.5 if self.crossings is None else self.crossings[cell]
            places.append(place)
        pairs = combinations(range(4), 2)
        return np.concatenate(
            [np.stack([places[a], places[b]], axis=1)[crossed[a] & crossed[b]] for a, b in pairs]
        )

    def clearings(self, points: MapPoints) -> dict[int, tuple[float, float]]:
        """For each decision, a place for its name: deep in its region, and clear of the points."""
        x, y = (np.linspace(a.low, a.high, _PLACES + 1) for a in (self.x, self.y))
        crowd = np.histogram2d(points.y, points.x, (y, x))[0]
        lines, columns = ((np.arange(_PLACES) + 0.5) * n // _PLACES for n in self.decisions.shape)
        grid = self.decisions[np.ix_(lines.astype(int), columns.astype(int))]
        around = sliding_window_view(np.pad(grid + 1, 1), (3, 3))
        depth = (around == grid[..., None, None] + 1).sum(axis=(2, 3))
        near = sliding_window_view(np.pad(crowd, 1), (3, 3)).sum(axis=(2, 3))
        merit, found = depth - 1.5 * np.log1p(near), {}
        for decision in np.unique(grid).tolist():
            line, column = divmod(int(np.where(grid == decision, merit, -np.inf).argmax()), _PLACES)
            found[decision] = x[column : column + 2].mean(), y[line : line + 2].mean()
        return found


@dataclass(frozen=True, eq=False)
class MapPoints:
    rows: NDArray[np.intp]
    x: Floats
    y: Floats
    classes: NDArray[np.intp]
    note: Words


def decision_map(
    model: Model,
    x: int,
    y: int,
    case: Iterable[tuple[str, object]],
    losses: Losses | None,
    axes: tuple[MapAxis, MapAxis] | None = None,
) -> Work[DecisionMap]:
    """The decision all over two attributes, with the others held at a case's values."""
    training, case = model.fit.training, tuple(case)
    axes = axes or (MapAxis.of(training, x), MapAxis.of(training, y))
    (across, columns), (up, lines) = map(_distinct, axes)
    values = {x: np.tile(across, len(up)), y: np.repeat(up, len(across))}
    posterior = yield from posterior_at(model, values, case)
    decisions = decide(posterior, losses)
    confidence = posterior[np.minimum(decisions, len(posterior) - 1), np.arange(len(decisions))]
    spread = lines[:, None] * len(across) + columns
    found = DecisionMap(*axes, decisions[spread], np.nan_to_num(confidence)[spread])
    if not found.is_smooth:
        return found
    return replace(found, crossings=(yield from _crossings(model, x, y, case, losses, found)))


def _crossings(
    model: Model,
    x: int,
    y: int,
    case: Iterable[tuple[str, object]],
    losses: Losses | None,
    found: DecisionMap,
) -> Work[Floats | None]:
    """The share of the places between two cells that are decided as the first one is."""
    grid = found.decisions
    parted = np.zeros((2, *grid.shape), bool)
    parted[0, :, :-1], parted[1, :-1] = grid[:, 1:] != grid[:, :-1], grid[1:] != grid[:-1]
    along, rows, columns = np.nonzero(parted)
    if not 0 < len(along) <= _MOST_PROBED:
        return None
    shares = np.arange(1, _PROBES + 1)[:, None] / (_PROBES + 1)
    values = {
        index: (a.centres[cells] + (along == side) * shares * (a.high - a.low) / a.steps).ravel()
        for side, (index, a, cells) in enumerate(((x, found.x, columns), (y, found.y, rows)))
    }
    decided = decide((yield from posterior_at(model, values, case)), losses).reshape(_PROBES, -1)
    crossings = np.zeros(parted.shape)
    crossings[parted] = ((decided == grid[rows, columns]).sum(axis=0) + 0.5) / (_PROBES + 1)
    return crossings


def posterior_at(
    model: Model, values: dict[int, NDArray[Any]], case: Iterable[tuple[str, object]]
) -> Work[Floats]:
    """(classes, places), for some attributes' numbers or codes, and the case's other values."""
    training = model.fit.training
    held = yield from read_case(training, dict(case))
    fixed, rows = {**held.numbers, **held.codes}, max(map(len, values.values()), default=1)
    cells = [each.throughout(fixed.get(i), rows) for i, each in enumerate(training.attributes)]
    for index, found in values.items():
        labels = training.attributes[index].labels
        cells[index] = found if index in training.fitted else Categories.of(labels, found)
    return (yield from model.cells_work(cells, rows))


def _distinct(axis: MapAxis) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The values that the model tells apart, and which of them each step of the axis has."""
    if isinstance(axis.attribute, Binned):
        return np.unique(axis.attribute.bins.categories(axis.centres).codes, return_inverse=True)
    steps = np.arange(axis.steps)
    return axis.centres if axis.attribute.is_numeric else np.array(axis.codes or [0]), steps


def map_points(training: Training, x: int, y: int) -> MapPoints:
    """The rows that have both values. Within a category they are scattered, so that all show."""
    random = np.random.default_rng(0)

    def positions(index: int, axis: MapAxis) -> Floats:
        if axis.attribute.is_numeric:
            return training.table[axis.attribute.name].numbers
        codes, places = training.cells[index].codes, np.full(axis.attribute.size + 1, np.nan)
        places[list(axis.codes)] = range(len(axis.codes))
        return places[codes] + random.uniform(-0.3, 0.3, len(codes))

    axes = MapAxis.of(training, x), MapAxis.of(training, y)
    across, up = positions(x, axes[0]), positions(y, axes[1])
    known = training.classes.known & ~np.isnan(across) & ~np.isnan(up)
    rows = np.flatnonzero(known & axes[0].holds(across) & axes[1].holds(up))
    note = _far_out(int(known.sum()) - len(rows))
    if len(rows) > MOST_POINTS:
        sample = Message(
            "A sample of {shown} of the {rows} rows is drawn.",
            shown=MOST_POINTS,
            rows=int(known.sum()),
        )
        note = sentences(sample, note)
        rows = np.sort(random.choice(rows, MOST_POINTS, replace=False))
    return MapPoints(
        rows, across[rows], up[rows], training.classes.codes[rows].astype(np.intp), note
    )


def _commonest(training: Training, index: int, most: int) -> list[int]:
    return sorted(np.argsort(-training.singles[index].sum(axis=0), kind="stable")[:most].tolist())


def _far_out(rows: int) -> Words:
    return Message("{n:# row lies|# rows lie} far outside the plot.", n=rows) if rows else ""


def shares(model: Model, index: int) -> dict[int, list[Term]]:
    """P(xᵢ | c) by class, for each of an attribute's commonest values."""
    training = model.fit.training
    make, place = Factors(training, model.tuning), training.attributes[index].place
    return {
        code: [
            make.fraction(f"share/{place}/{code}/{c}", c, index, code, ())
            for c in range(training.classes.size)
        ]
        for code in _commonest(training, index, MOST_BARS)
    }


@dataclass(frozen=True, eq=False)
class Histogram:
    """Each class's bars, of area 1, and its fitted normal curve. Both are (classes, positions)."""

    edges: Floats
    heights: Floats
    grid: Floats
    curves: Floats | None
    note: Words
    counts: NDArray[np.intp]
    normals: tuple[Floats, Floats] | None = None
    """The curves' means and standard deviations."""

    def count(self, c: int, x: float) -> int:
        """The class's rows in the bar that holds x."""
        bar = np.clip(np.searchsorted(self.edges, x) - 1, 0, len(self.edges) - 2)
        return int(self.counts[c, bar])

    def density(self, c: int, x: Floats) -> Floats:
        assert self.normals
        return np.exp(log_normal(x, *self.normals)[c])


def histogram(model: Model, index: int) -> Histogram:
    training = model.fit.training
    axis, attribute = MapAxis.of(training, index), training.attributes[index]
    numbers = training.table[attribute.name].numbers
    known = training.classes.known & ~np.isnan(numbers)
    used = known & axis.holds(numbers)
    edges, note = _bar_edges(axis, numbers[used]), _far_out(int(known.sum() - used.sum()))
    bars, classes = len(edges) - 1, training.classes
    bar = np.clip(np.searchsorted(edges, numbers[used]) - 1, 0, bars - 1)
    keys = classes.codes[used].astype(np.intp) * bars + bar
    counts = np.bincount(keys, minlength=classes.size * bars).reshape(-1, bars)
    sizes = np.bincount(classes.codes[known], minlength=classes.size)
    heights = counts / np.maximum(sizes, 1)[:, None] / ((edges[-1] - edges[0]) / bars)
    if not isinstance(attribute, NormalDensity):
        return Histogram(edges, heights, axis.centres, None, note, counts)
    means, sds = attribute.moments.normals(model.tuning.sample_sd)
    # A narrow curve would slip between evenly spaced points.
    grid = np.unique(
        [*axis.centres, *(means[:, None] + sds[:, None] * np.linspace(-4, 4, 33)).flat]
    )
    grid = grid[(grid >= axis.low) & (grid <= axis.high)]
    curves = np.exp(log_normal(grid, means, sds))
    return Histogram(edges, heights, grid, curves, note, counts, (means, sds))


def _bar_edges(axis: MapAxis, numbers: Floats) -> Floats:
    """Each bar takes equally many of the values that rounded numbers can have, or a comb shows."""
    bars = int(np.clip(2 * np.sqrt(len(numbers)), 8, 40))
    width, values = (axis.high - axis.low) / bars, np.unique(numbers[:5000])
    grain = np.diff(values).min() if len(values) > 1 else 0
    if not width / 8 < grain < 8 * width:
        return np.linspace(axis.low, axis.high, bars + 1)
    width, start = max(round(width / grain), 1) * grain, values[0] - grain / 2
    first, last = ((end - start) / width for end in (axis.low, axis.high))
    return start + width * np.arange(np.floor(first), np.ceil(last) + 1)
