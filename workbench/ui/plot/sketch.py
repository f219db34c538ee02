"""Turns a figure's marks into shapes in pixels, and into labels that have yet to be placed."""

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt

from workbench.engine.tables.table import Floats
from workbench.results.display import Display, terms_in
from workbench.results.figure import (
    Area,
    Bars,
    Crowd,
    Curve,
    Handle,
    Image,
    Mark,
    ModelGraph,
    Points,
    Rule,
    Strokes,
    Tag,
)
from workbench.ui.core import theme

from .captions import ABOVE, BELOW, BESIDE, CENTRED, Caption
from .frame import Frame
from .graph import paint_graph
from .images import pixels_of
from .lines import confined, evenly, pen_of
from .shapes import Boxes, Dots, DotStyle, Line, Painted, Shape

_MOST_DOTS = 600
_CROWDED, _RARE, _LEAST_RADIUS = 2000, 100, 1.25
"""More points in sight than the first make a cloud, over which a mark of few keeps its size."""
_SHADES = 8
"""The steps from one colour to another among a cloud's small points."""


class Sketch:
    def __init__(self, frame: Frame, display: Display) -> None:
        self.frame, self._display = frame, display
        roomy = frame.bounds.height() >= theme.px(frame.figure.roomy)
        self.marks = [
            mark
            for mark in frame.figure.marks
            if roomy or not (isinstance(mark, Tag) and mark.optional)
        ]
        self.shapes: list[Shape] = []
        """From back to front."""
        self.captions: list[Caption] = []
        self.obstacles: list[Floats] = [np.empty((0, 2))]
        self.places = {
            mark: frame.pixels(mark.x, mark.y) for mark in self.marks if isinstance(mark, Points)
        }
        self._in_sight = {m: np.flatnonzero(frame.holds(at)) for m, at in self.places.items()}
        many = [mark for mark, at in self.places.items() if len(at) > _RARE and not mark.hollow]
        self._cloud = many if sum(len(self._in_sight[mark]) for mark in many) > _CROWDED else []
        self._clip, self._outside = frame.around(theme.px(1)), frame.around(theme.px(12))
        for mark in self.marks:
            self._add(mark)

    def _add(self, mark: Mark) -> None:
        frame = self.frame
        match mark:
            case Curve():
                self._curve(mark)
            case Area():
                self._area(mark)
            case Bars():
                self._bars(mark)
            case Points():
                self._points(mark)
            case Rule():
                self._rule(mark)
            case Image():
                self.shapes += filter(None, [pixels_of(mark, frame)])
                if mark.borders is not None:
                    self._strokes(mark.borders, mark.color)
            case Tag():
                anchor = self._within(frame.pixels(mark.x, mark.y))
                directions = CENTRED if mark.centred else ABOVE
                self._label(mark, anchor, directions, bold=mark.bold, optional=mark.optional, gap=5)
            case Handle():
                anchor, radius = self._within(frame.pixels(mark.x, mark.y)), theme.line(mark.radius)
                style = DotStyle(radius, ring=theme.line(2.2), inside="card")
                self._dots(anchor, _rgb(mark.color), style)
                around = radius * np.array([(-1, 0), (1, 0), (0, 1), (0, -1)])
                self.obstacles += [point + around for point in anchor]
                self._label(mark, anchor, BELOW, gap=mark.radius + 3)
            case Strokes():
                self._strokes(mark.ends, mark.color)
            case Crowd():
                self._crowd(mark)
            case ModelGraph():
                self.shapes.append(Painted(self._clip, partial(paint_graph, mark, frame)))

    def _curve(self, curve: Curve) -> None:
        points = self.frame.pixels(curve.x, curve.y)
        line = confined(points, self._outside)
        pen = pen_of(theme.color(curve.color, curve.alpha), curve.width, curve.dash)
        if (line != line[:1]).any():
            clip = self.frame.around(math.ceil(pen.widthF() / 2))
            if self._cloud:
                # A rim sets the line off from a cloud of its own colour.
                self.shapes.append(Line(clip, line, pen_of(theme.color("card"), curve.width + 2)))
            self.shapes.append(Line(clip, line, pen))
        if curve.dots and len(dots := self._within(points)) <= _MOST_DOTS:
            self._dots(dots, _rgb(curve.color), DotStyle(theme.line(curve.dots), curve.alpha))
        trace = self._within(evenly(line[np.isfinite(line).all(axis=1)], theme.line(9)))
        self.obstacles.append(trace)
        if not (curve.label and len(trace)):
            return
        if curve.label_at == "end":
            self._label(curve, trace[::-1][:24:6], BESIDE, bold=True, gap=8)
        else:
            spots = trace[:: max(len(trace) // 40, 1)]
            self._label(curve, spots[np.argsort(spots[:, 1])[:16]], ABOVE[:8], bold=True, gap=6)

    def _area(self, area: Area) -> None:
        outline = self.frame.pixels(area.x, area.y)
        if area.base is not None:
            outline = np.vstack([outline, self.frame.pixels(area.x, area.base)[::-1]])
        outline = outline[np.isfinite(outline).all(axis=1)]
        if len(closed := confined(np.vstack([outline, outline[:1]]), self._outside)) > 3:
            self.shapes.append(Line(self._clip, closed, fill=theme.color(area.color, area.alpha)))
            if area.label:
                self._label(area, self._within(outline.mean(axis=0, keepdims=True)), CENTRED)

    def _bars(self, bars: Bars) -> None:
        boxes, rect = self.frame.boxes(bars), self._outside
        low, high = (rect.left(), rect.top()) * 2, (rect.right(), rect.bottom()) * 2
        boxes = boxes[np.isfinite(boxes).all(axis=1)].clip(low, high)
        self.shapes.append(Boxes(self._clip, boxes, theme.color(bars.color, bars.alpha)))
        tops = self._within(np.column_stack([(boxes[:, 0] + boxes[:, 2]) / 2, boxes[:, 1]]))
        self.obstacles.append(tops)
        self._label(bars, tops[np.argsort(tops[:, 1])[:6]], bold=True)

    def _points(self, mark: Points) -> None:
        kept = self._in_sight[mark]
        points, radius = self.places[mark].take(kept, axis=0), mark.radius
        if mark not in self._cloud:
            style = DotStyle(theme.line(radius), mark.alpha, rim=0.8)
            if mark.hollow:
                style = style._replace(ring=theme.line(1.8), inside="")
            self._dots(points, _kinds(mark, kept), style)
            self.obstacles.append(points[:: max(len(points) // 200, 1)])
        elif mark is self._cloud[0]:
            # It is no obstacle, since a label that fled from it would lose its mark.
            self._add_cloud()
        if mark.label:
            self._label(mark, points[np.argsort(points[:, 1])[:8]], bold=True, gap=radius + 3)

    def _add_cloud(self) -> None:
        """Crowded points shrink and are shuffled, so that their density and mix still show."""
        marks, kept = self._cloud, [self._in_sight[mark] for mark in self._cloud]
        pairs = list(zip(marks, kept, strict=True))
        points = np.concatenate([self.places[mark].take(own, axis=0) for mark, own in pairs])
        kinds = np.concatenate(
            [np.broadcast_to(_kinds(mark, own, _SHADES), len(own)) for mark, own in pairs]
        )
        # The order goes by each point's index, so that it stays the same during a pan.
        order = np.argsort((np.concatenate(kept) * 157).astype(np.uint8), kind="stable")
        radius = round(4 * marks[0].radius * (_CROWDED / len(points)) ** 0.3) / 4
        style = DotStyle(theme.look().scale * max(radius, _LEAST_RADIUS), marks[0].alpha)
        self._dots(points.take(order, axis=0), kinds.take(order), style)

    def _rule(self, rule: Rule) -> None:
        frame, rect = self.frame, self.frame.rect
        if rule.x is None:
            y = float(frame.y(rule.y or 0))
            ends = np.array([[rect.left(), y], [rect.right(), y]])
        else:
            top = rect.top() if rule.y is None else float(frame.y(rule.y)) - theme.px(12)
            x = float(frame.x(rule.x))
            ends = np.array([[x, rect.bottom()], [x, max(top, rect.top() + theme.px(10))]])
        if frame.holds(ends).all():
            pen = pen_of(theme.color(rule.color), rule.width, rule.dash)
            self.shapes.append(Line(self._clip, ends, pen))
            self.obstacles.append(trace := evenly(ends, theme.line(10)))
            self._label(rule, trace[::-1][:12:3], gap=2)

    def _strokes(self, ends: Floats, color: str) -> None:
        pairs, rect = self.frame.pixels(*ends.reshape(-1, 2).T).reshape(-1, 2, 2), self._outside
        low, high = (rect.left(), rect.top()), (rect.right(), rect.bottom())
        pairs = pairs[((pairs.max(axis=1) > low) & (pairs.min(axis=1) < high)).all(axis=1)]
        for index in np.flatnonzero((np.abs(pairs) > 20_000).any(axis=(1, 2))):
            line = confined(pairs[index], rect)
            pairs[index] = (
                line[np.hypot(*np.diff(line, axis=0).T).argmax() :][:2] if len(line) > 1 else line
            )
        # Qt's short cut for pens of one pixel leaves gaps between strokes this short.
        pen = pen_of(theme.color(color), 1.05)
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        self.shapes.append(Line(self._clip, pairs.reshape(-1, 2), pen, in_pairs=True))

    def _crowd(self, crowd: Crowd) -> None:
        places, pitch = crowd_places(crowd, self.frame)
        for points, (_, color, filled, faded) in zip(places, crowd.groups, strict=True):
            points = points[self.frame.holds(points, pitch / 2)]
            style = DotStyle(pitch * 0.33, 0.2 if faded else 1, ring=pitch * 0.11, inside="")
            style = DotStyle(pitch * 0.385, style.alpha) if filled else style
            self.shapes += [Dots(self._clip, points, _rgb(color), style)] * bool(len(points))

    def _dots(self, points: Floats, kinds: NDArray[np.intp], style: DotStyle) -> None:
        if len(points):
            clip = self.frame.around(math.ceil(1.3 * style.radius + style.ring + 2))
            self.shapes.append(Dots(clip, points, kinds, style))

    def _label(self, mark: Mark, anchors: Floats, directions: Any = ABOVE, **style: Any) -> None:
        if mark.label and len(anchors):
            words, term = self._display.text(mark.label), next(terms_in(mark.label), None)
            color = "muted" if mark.color == "neutral" else mark.color
            self.captions.append(Caption(words, color, anchors, directions, term=term, **style))

    def _within(self, points: Floats) -> Floats:
        return points[self.frame.holds(points)]


def crowd_places(crowd: Crowd, frame: Frame) -> tuple[list[Floats], float]:
    """Each group's dots, and the distance between two."""
    counts, rect = [group[0] for group in crowd.groups], frame.unit_square
    dots = sum(counts)
    rows = min((10, 20, 25) if dots > 100 else (10,), key=lambda r: abs(r * r * 1.3 - dots))
    columns = max(math.ceil(dots / rows), 1)
    pitch = min(rect.width() / columns, rect.height() / rows)
    corner = rect.center() - QPointF(columns - 1, rows - 1) * pitch / 2
    places = np.column_stack(np.divmod(np.arange(dots), rows)) * pitch + corner.toTuple()
    return np.split(places, np.cumsum(counts)[:-1]), pitch


def _kinds(mark: Points, kept: NDArray[np.intp], shades: int = 0) -> NDArray[np.intp]:
    if not mark.blend:
        return _rgb(mark.color) | mark.shape << 24
    palette, shares = mark.blend
    own = shares.take(kept, axis=0)
    if shades:
        own = np.diff((own.cumsum(axis=1) * shades).round(), prepend=0) / shades
    mixed = (own @ theme.rgb(*palette)).round().astype(np.intp)
    # Each shade takes a stamp of its own, so shades too close to tell apart are merged.
    red, green, blue = (mixed & ~7 | 4 if len(shares) > 30 else mixed).T
    return mark.shape << 24 | red << 16 | green << 8 | blue


def _rgb(color: str) -> NDArray[np.intp]:
    return np.array([theme.color(color).rgb() & 0xFFFFFF], np.intp)
