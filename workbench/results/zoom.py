"""A closer look at a Figure: which part of it is in sight, and the Figure that shows that part."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from workbench.engine.tables.table import Floats

from .figure import Area, Axis, Curve, Figure, Handle, Image, Mark, Span

DEEPEST, DEEPEST_WITHOUT_AXES = 1e6, 16
_SAMPLES, _SUBDIVISIONS = 300, 12
_SMOOTH_POINTS, _SMOOTH_TURN = range(30, 2000), math.radians(60)
"""A line with so many points, which never turns more sharply, stands for a smooth one."""


@dataclass(frozen=True)
class Zoom:
    """The ranges in sight, in the data's coordinates. With None, an axis keeps the figure's."""

    x: Span | None = None
    y: Span | None = None

    def __bool__(self) -> bool:
        return bool(self.x or self.y)

    def magnified(self, figure: Figure, factors: Span, about: Span = (0.5, 0.5)) -> "Zoom":
        """What lies at `about`, in shares of the ranges in sight, stays there.

        >>> square = Figure("", Axis("", 0, 8), Axis("", 0, 8), [])
        >>> Zoom().magnified(square, (2, 1), about=(0, 0))
        Zoom(x=(0.0, 4.0), y=None)
        """
        deepest = DEEPEST_WITHOUT_AXES if figure.x.ticks == figure.y.ticks == () else DEEPEST
        return Zoom(
            _magnified(figure.x, self.x, factors[0], about[0], deepest),
            _magnified(figure.y, self.y, factors[1], about[1], deepest),
        )

    def shifted(self, figure: Figure, by: Span) -> "Zoom":
        """By shares of the ranges in sight. Their middle stays within the figure."""
        return Zoom(_shifted(figure.x, self.x, by[0]), _shifted(figure.y, self.y, by[1]))

    def carried_to(self, figure: Figure) -> "Zoom":
        """It stays where it is, unless the figure's own ranges have moved out of sight."""
        return Zoom(_carried(figure.x, self.x), _carried(figure.y, self.y))


def zoomed(figure: Figure, zoom: Zoom) -> Figure:
    """The same figure on narrower axes, with its curves sampled for them."""
    if not zoom:
        return figure
    x, y = (
        replace(axis, low=span[0], high=span[1]) if span else axis
        for axis, span in ((figure.x, zoom.x), (figure.y, zoom.y))
    )
    return replace(figure, x=x, y=y, marks=[_closer(mark, figure, x, y) for mark in figure.marks])


def share_of(axis: Axis, values: ArrayLike) -> Any:
    """How far along the axis they lie: 0 at its low end, and 1 at its high one."""
    if isinstance(values, float | int) and not axis.logarithmic:
        return (float(values) - float(axis.low)) / (float(axis.high - axis.low) or 1)
    found, low, high = np.asarray(values, dtype=float), axis.low, axis.high
    if axis.logarithmic:
        found, low, high = np.log(np.maximum(found, 1e-300)), math.log(low), math.log(high)
    with np.errstate(over="ignore"):
        return (found - low) / ((high - low) or 1)


def value_at(axis: Axis, share: Any) -> Any:
    if axis.logarithmic:
        return axis.low * (axis.high / axis.low) ** share
    return axis.low + share * (axis.high - axis.low)


def within(axis: Axis, value: float) -> float:
    low, high = sorted((axis.low, axis.high))
    return float(min(max(value, low), high))


def _shares(axis: Axis, span: Span | None) -> Span:
    return (float(share_of(axis, span[0])), float(share_of(axis, span[1]))) if span else (0, 1)


def _span(axis: Axis, start: float, width: float) -> Span | None:
    if axis.low == axis.high or abs(start) + abs(width - 1) < 1e-9:
        return None
    return float(value_at(axis, start)), float(value_at(axis, start + width))


def _magnified(
    axis: Axis, span: Span | None, factor: float, about: float, deepest: float
) -> Span | None:
    if factor == 1:
        return span
    low, high = _shares(axis, span)
    # A float has to tell neighbouring pixels apart.
    grain = max(abs(axis.low), abs(axis.high)) * 1e-12 / (abs(axis.high - axis.low) or 1)
    width = max((high - low) / factor, min(max(1 / deepest, grain), high - low))
    start = low + about * (high - low - width)
    if factor > 1:
        return _shifted(axis, _span(axis, start, width), 0)
    return (
        _span(axis, min(max(start, min(low, 0)), max(high, 1) - width), width)
        if width < 1
        else None
    )


def _shifted(axis: Axis, span: Span | None, by: float) -> Span | None:
    low, high = _shares(axis, span)
    width = high - low
    start = min(max(low + by * width, -width / 2), 1 - width / 2)
    return span if start == low else _span(axis, start, width)


def _carried(axis: Axis, span: Span | None) -> Span | None:
    low, high = _shares(axis, span)
    if high > 0 and low < 1:
        return span
    width = min(high - low, 1)
    return _span(axis, 0 if high <= 0 else 1 - width, width) if width > 0.5 / DEEPEST else None


def _closer(mark: Mark, figure: Figure, x: Axis, y: Axis) -> Mark:
    match mark:
        case Curve() | Area() if mark.function and np.size(mark.x):
            own = np.asarray(mark.x, dtype=float)
            places = np.union1d(own, value_at(x, np.linspace(0, 1, _SAMPLES)))
            if isinstance(mark, Area):
                places = places[(places >= own.min()) & (places <= own.max())]
            return replace(mark, x=places, y=mark.function(places))
        case Curve(dots=0) | Area():
            return _bent(mark, figure)
        case Image(extent=None):
            whole = (figure.x.low, figure.x.high), (figure.y.low, figure.y.high)
            return replace(mark, extent=whole)
        # A handle that slides along one axis waits at the edge of the other.
        case Handle(along="x"):
            return replace(mark, y=within(y, mark.y))
        case Handle(along="y"):
            return replace(mark, x=within(x, mark.x))
    return mark


def _bent(mark: Curve | Area, figure: Figure) -> Mark:
    """A cubic Hermite spline through the points, by the distance along them."""
    if np.size(mark.x) not in _SMOOTH_POINTS or (figure.x.whole and not figure.x.logarithmic):
        return mark
    base = mark.base if isinstance(mark, Area) else None
    heights = [mark.y, *([base] if base is not None and np.ndim(base) else [])]
    points = np.column_stack(
        [share_of(figure.x, mark.x), *(share_of(figure.y, h) for h in heights)]
    )
    if not (np.abs(points) < DEEPEST).all():
        return mark
    points = points[np.r_[True, np.abs(np.diff(points, axis=0)).max(axis=1) > 1e-12]]
    steps = np.diff(points, axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    headings = steps / lengths[:, None]
    outline = (isinstance(mark, Area) and base is None) or np.allclose(points[0], points[-1])
    turns = (headings[1:] * headings[:-1]).sum(axis=1)
    if len(points) < 3 or turns.min() < (-0.5 if outline else math.cos(_SMOOTH_TURN)):
        return mark
    x, y, *rest = _spline(points, lengths).T
    bent = replace(mark, x=value_at(figure.x, x), y=value_at(figure.y, y))
    return (
        replace(bent, base=value_at(figure.y, rest[0])) if isinstance(bent, Area) and rest else bent
    )


def _spline(points: Floats, lengths: Floats) -> Floats:
    slopes = np.gradient(points, np.r_[0, np.cumsum(lengths)], axis=0, edge_order=2)
    t, scale = np.arange(_SUBDIVISIONS)[:, None] / _SUBDIVISIONS, lengths[:, None, None]
    between = (
        points[:-1, None]
        + t**2 * (3 - 2 * t) * np.diff(points, axis=0)[:, None]
        + scale * t * (1 - t) * ((1 - t) * slopes[:-1, None] - t * slopes[1:, None])
    )
    return np.vstack([between.reshape(-1, points.shape[1]), points[-1:]])
