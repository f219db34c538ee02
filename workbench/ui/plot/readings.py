"""What a plot says of the place under the pointer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from PySide6.QtCore import QPointF

from workbench.engine.message import Message, Words
from workbench.engine.rounding import write_number
from workbench.engine.term import Term
from workbench.results.display import COVER, Display
from workbench.results.figure import (
    Axis,
    Bars,
    Crowd,
    Curve,
    Handle,
    Image,
    Mark,
    ModelGraph,
    Reading,
    Spot,
)

from .graph import node_boxes
from .picking import bar_at, nearest, point_at
from .sketch import Sketch, crowd_places

_MOST_LINES = 12


@dataclass(frozen=True)
class Readout:
    lines: list[tuple[str, str, str]]
    """A name, a value and a colour each."""
    dots: list[tuple[QPointF, str]] = field(default_factory=list)
    """The places that were read, with their colours."""
    guide: float | None = None
    """The pixel of an upright line through them."""


class Reader:
    """While answers are hidden, only the pointer's own place, the data and revealed Terms show."""

    def __init__(self, sketch: Sketch, display: Display) -> None:
        self._sketch, self._frame, self._display = sketch, sketch.frame, display
        self._x, self._y = sketch.frame.figure.x, sketch.frame.figure.y
        self._marks = [mark for mark in sketch.marks if not mark.quiet]

    def at(self, point: QPointF) -> Readout | None:
        """What is smallest comes first: a handle or a point, then curves and bars, then the map."""
        if not self._frame.around(4).contains(point):
            return None
        found = self._handle(point) or self._point(point) or self._node(point)
        if not any(isinstance(mark, Image) for mark in self._marks):
            found = found or self._column(point)
        found = found or self._vertex(point) or self._place(point)
        return found if found.lines else None

    def _handle(self, point: QPointF) -> Readout | None:
        handles = [mark for mark in self._marks if isinstance(mark, Handle)]
        places = self._frame.pixels([h.x for h in handles], [h.y for h in handles])
        if not (hit := nearest(places, point, 13)):
            return None
        handle = handles[hit[1]]
        spot = Spot(handle.x, handle.y)
        if handle.read:
            return self._said(handle.read(spot))
        x, y = self._coordinate(self._x, spot.x), self._coordinate(self._y, spot.y)
        return self._said([*_title(handle), *x * (handle.along != "y"), *y * (handle.along != "x")])

    def _point(self, point: QPointF) -> Readout | None:
        hit = point_at(self._sketch, point, clickable=False)
        return hit and self._one_of(hit[0], hit[0].x, hit[0].y, hit[1])

    def _vertex(self, point: QPointF) -> Readout | None:
        """One of the dots along a path."""
        for path in (mark for mark in self._marks if isinstance(mark, Curve) and mark.dots):
            if hit := nearest(self._frame.pixels(path.x, path.y), point, path.dots + 5):
                return self._one_of(path, path.x, path.y, hit[1])
        return None

    def _one_of(self, mark: Mark, xs: object, ys: object, index: int) -> Readout:
        x, y = (float(each[index]) for each in np.broadcast_arrays(np.asarray(xs), np.asarray(ys)))
        if mark.read:
            readings = mark.read(Spot(x, y, index))
        else:
            readings = [*_title(mark), *self._coordinate(self._x, x), *self._coordinate(self._y, y)]
        return replace(self._said(readings), dots=[(self._frame.point(x, y), "")])

    def _node(self, point: QPointF) -> Readout | None:
        for mark in self._marks:
            if isinstance(mark, ModelGraph):
                top, boxes = node_boxes(mark, self._frame)
                named = [(top, mark.target), *((b, mark.names[i]) for i, b in boxes.items())]
                for box, name in named:
                    if box.adjusted(-2, -2, 2, 2).contains(point):
                        return self._said([Reading(name)])
            elif isinstance(mark, Crowd):
                places, pitch = crowd_places(mark, self._frame)
                for index, (count, color, *_) in enumerate(mark.groups):
                    if (np.abs(places[index] - point.toTuple()).max(axis=1) <= pitch / 2).any():
                        own = mark.read and mark.read(Spot(*self._frame.data_at(point), index))
                        return self._said(own or [Reading(Message("dots"), count, color, "exact")])
        return None

    def _column(self, point: QPointF) -> Readout | None:
        """The curves and the bars at the pointer's x."""
        graphs = [mark for mark in self._marks if isinstance(mark, Curve) and _is_a_graph(mark)]
        x = self._snapped(graphs, point)
        heights = {curve: y for curve in graphs if not math.isnan(y := _height(curve, x))}
        places = {curve: self._frame.point(x, y) for curve, y in heights.items()}
        # Unnamed curves cannot be told apart in a list, so of those only the nearest is read.
        curves = [c for c in heights if c.name or c.label or c.read or c.function]
        curves = curves or sorted(places, key=lambda c: abs(places[c].y() - point.y()))[:1]
        readings: list[Reading] = []
        for curve in curves:
            own = self._valued(self._name(curve), heights[curve], self._y, curve.color)
            readings += curve.read(Spot(x, heights[curve])) if curve.read else [own]
        for bars, index in self._bars(point):
            readings += self._of_bar(bars, index)
            x = x if curves or self._x.whole else float(np.ravel(bars.x)[index])
        if not readings:
            return None
        heading = self._coordinate(self._x, x, pointed=bool(curves) or self._x.whole)
        dots = [(places[c], c.color) for c in curves if self._frame.around(1).contains(places[c])]
        guide = float(self._frame.x(x)) if curves else None
        return replace(self._said([*heading, *readings]), dots=dots, guide=guide)

    def _snapped(self, curves: Sequence[Curve], point: QPointF) -> float:
        """A curve of dots or of whole steps has values only at its own points."""
        x, y = self._pointed(point)
        stepped = [np.ravel(c.x) for c in curves if not c.function and (c.dots or self._x.whole)]
        if not stepped:
            return x
        places = np.concatenate(stepped)
        closest = float(places[np.abs(self._frame.x(places) - point.x()).argmin()])
        return closest if self._frame.holds(self._frame.pixels(closest, y))[0] else x

    def _bars(self, point: QPointF) -> list[tuple[Bars, int]]:
        """All the bars of a category. Otherwise the one under the pointer, or else one below it."""
        marks, ticks = [mark for mark in self._marks if isinstance(mark, Bars)], self._x.ticks
        if self._x.whole or (ticks and all(place % 1 == 0 for place, _ in ticks)):
            place = round(self._frame.data_at(point)[0])
            return [
                (m, int(i)) for m in marks for i in np.flatnonzero(np.ravel(m.x).round() == place)
            ]
        hits = ((m, bar_at(self._sketch, m, point, above)) for above in (0, 1e4) for m in marks)
        return [(mark, index) for mark, index in hits if index is not None][:1]

    def _of_bar(self, bars: Bars, index: int) -> Sequence[Reading]:
        x, height = (float(each[index]) for each in np.broadcast_arrays(bars.x, bars.height))
        if bars.read:
            return bars.read(Spot(x, height, index))
        if bars.click and bars.click.name == "open_term":
            term: Term = bars.click.arguments[0][index]  # type: ignore[index]
            return [Reading(bars.name or bars.label or term.label, term, bars.color)]
        return [self._valued(self._name(bars), height, self._y, bars.color)]

    def _place(self, point: QPointF) -> Readout:
        x, y = self._pointed(point)
        for mark in reversed(self._marks):
            if isinstance(mark, Image) and mark.read:
                return self._said(mark.read(Spot(*self._frame.data_at(point))))
        axes = (self._x, x), (self._y, y)
        return self._said([r for axis, at in axes for r in self._coordinate(axis, at, True)])

    def _pointed(self, point: QPointF) -> tuple[float, float]:
        """Rounded as it is written, so that the values are those at the place that is named."""
        x, y = self._frame.data_at(point)
        return round(x, self._places(self._x)), round(y, self._places(self._y))

    def _places(self, axis: Axis) -> int:
        span = abs(axis.high - axis.low) or 1
        if axis.whole and span >= 1:
            return 0
        return self._display.decimals - min(math.floor(math.log10(span) + 0.5), 0)

    def _coordinate(self, axis: Axis, value: float, pointed: bool = False) -> list[Reading]:
        name = axis.name or axis.label or ("x" if axis is self._x else "y")
        if axis.ticks is not None and not _are_numbers(axis.ticks, self._display):
            closest = min(axis.ticks, key=lambda tick: abs(tick[0] - value), default=None)
            return [Reading(name, closest[1])] if closest else []
        if pointed and (places := self._places(axis)) <= 12 and abs(value) < 1e15:
            return [Reading(name, f"{value:z,.{places}f}".replace("-", "−"))]
        if axis.whole and value % 1 == 0:
            return [Reading(name, value, style="exact", given=pointed)]
        return [self._valued(name, value, axis, given=pointed)]

    def _valued(
        self, name: Words, value: float, axis: Axis, color: str = "", given: bool = False
    ) -> Reading:
        """With the further digits that a narrow axis needs to tell its pixels apart."""
        if self._display.hiding and not given:
            return Reading(name, COVER, color)
        narrowness = min(abs(value), 1) / (abs(axis.high - axis.low) or 1)
        further = math.floor(math.log10(max(narrowness, 1)) + 0.5)
        return Reading(name, write_number(value, "auto", self._display.decimals + further), color)

    def _name(self, mark: Mark) -> Words:
        return mark.name or mark.label or self._y.name or self._y.label or "y"

    def _said(self, readings: Sequence[Reading]) -> Readout:
        display, lines = self._display, []
        for reading in readings:
            value = reading.value
            if not isinstance(value, float | int):
                shown = display.text(value)
            elif display.hiding and not reading.given:
                shown = COVER
            else:
                shown = display.number(Term(value, style=reading.style))
            lines.append((display.text(reading.name), shown, reading.color))
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [("…", "", "")]
        return Readout(lines)


def _title(mark: Mark) -> list[Reading]:
    return [Reading(name, color=mark.color)] if (name := mark.name or mark.label) else []


def _are_numbers(ticks: Sequence[tuple[float, Words]], display: Display) -> bool:
    """Whether they only pick which numbers to show. Categories lie at 0, 1 and so on."""
    named = bool(ticks) and all(display.text(name) == f"{place:g}" for place, name in ticks)
    return named and (len(ticks) == 1 or [place for place, _ in ticks] != [*range(len(ticks))])


def _is_a_graph(curve: Curve) -> bool:
    """Whether it has one y for each x. An unnamed line of a few points is only a guide."""
    steps = np.diff(np.ravel(curve.x))
    meant = len(steps) > 2 or curve.name or curve.label or curve.read or curve.dots
    return bool(meant and np.size(curve.x) and ((steps >= 0).all() or (steps <= 0).all()))


def _height(curve: Curve, x: float) -> float:
    if curve.function:
        return float(curve.function(np.array([x]))[0])
    xs, ys = (np.asarray(each, dtype=float) for each in np.broadcast_arrays(curve.x, curve.y))
    order = 1 if xs[0] <= xs[-1] else -1
    return float(np.interp(x, xs[::order], ys[::order], math.nan, math.nan))
