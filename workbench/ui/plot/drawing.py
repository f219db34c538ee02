"""Paints a Figure on any device."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from workbench.engine.tables.table import Floats
from workbench.engine.term import Term
from workbench.results.display import Display, terms_in
from workbench.results.figure import (
    Area,
    Bars,
    Crowd,
    Curve,
    Figure,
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

from .captions import ABOVE, BELOW, BESIDE, CENTRED, Caption, paint_caption, place_captions
from .frame import Frame
from .graph import paint_graph
from .images import paint_image
from .lines import evenly, pen_of, polygon
from .points import paint_crowd, paint_points

_MOST_DOTS, _MOST_POINTS = 600, 4000


class Drawing:
    """One painting of a figure. Afterwards `frame` and `captions` say where things went."""

    def __init__(self, figure: Figure, bounds: QRectF, display: Display) -> None:
        self.frame, roomy = Frame(figure, bounds), bounds.height() >= theme.px(figure.roomy)
        self.marks = [
            mark for mark in figure.marks if roomy or not (isinstance(mark, Tag) and mark.optional)
        ]
        self.captions: list[Caption] = []
        self._display = display
        self._obstacles: list[Floats] = [np.empty((0, 2))]

    def paint(
        self, painter: QPainter, is_open: Callable[[Term], bool] = lambda term: False
    ) -> None:
        frame = self.frame
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        frame.paint(painter)
        for mark in self.marks:
            painter.save()
            if not isinstance(mark, Handle):
                slack = theme.px(6 if isinstance(mark, Points) or hasattr(mark, "dots") else 1)
                painter.setClipRect(frame.rect.adjusted(-slack, -slack, slack, slack))
            self._paint_mark(painter, mark)
            painter.restore()
        room = QRectF(QPointF(frame.rect.left(), frame.bounds.top()), frame.rect.bottomRight())
        room.setRight(frame.bounds.right())
        place_captions(self.captions, np.vstack(self._obstacles), room)
        for caption in self.captions:
            paint_caption(painter, caption, bool(caption.term and is_open(caption.term)))

    def pixels(self, x: Any, y: Any) -> Floats:
        return np.column_stack(np.broadcast_arrays(self.frame.x(x), self.frame.y(y)))

    def bar_places(self, bars: Bars) -> list[QRectF]:
        x, half = np.asarray(bars.x, dtype=float), np.asarray(bars.width) / 2
        lows, highs = (
            self.pixels(x - half, bars.base),
            self.pixels(x + half, np.add(bars.base, bars.height)),
        )
        return [
            QRectF(QPointF(*a), QPointF(*b)).normalized() for a, b in zip(lows, highs, strict=True)
        ]

    def _paint_mark(self, painter: QPainter, mark: Mark) -> None:
        match mark:
            case Curve():
                self._curve(painter, mark)
            case Area():
                outline = self.pixels(mark.x, mark.y)
                if mark.base is not None:
                    outline = np.vstack([outline, self.pixels(mark.x, mark.base)[::-1]])
                outline = outline[np.isfinite(outline).all(axis=1)]
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.color(mark.color, mark.alpha))
                painter.drawPolygon(polygon(outline))
                if len(outline):
                    self._label(mark, outline.mean(axis=0, keepdims=True), CENTRED)
            case Bars():
                places = self.bar_places(mark)
                for place in places:
                    painter.fillRect(place, theme.color(mark.color, mark.alpha))
                tops = np.array([(p.center().x(), p.top()) for p in places]).reshape(-1, 2)
                self._obstacles.append(tops)
                self._label(mark, tops[np.argsort(tops[:, 1])[:6]], bold=True)
            case Points():
                self._points(painter, mark)
            case Rule():
                self._rule(painter, mark)
            case Image():
                paint_image(painter, mark, self.frame.rect)
            case Tag():
                anchor = self._within(self.pixels([mark.x], [mark.y]))
                directions = CENTRED if mark.centred else ABOVE
                self._label(mark, anchor, directions, bold=mark.bold, optional=mark.optional, gap=5)
            case Handle():
                anchor, radius = self.pixels([mark.x], [mark.y]), theme.line(mark.radius)
                painter.setPen(QPen(theme.color(mark.color), theme.line(2.2)))
                painter.setBrush(theme.color("card"))
                painter.drawEllipse(QPointF(*anchor[0]), radius, radius)
                self._obstacles.append(
                    anchor + radius * np.array([(-1, 0), (1, 0), (0, 1), (0, -1)])
                )
                self._label(mark, anchor, BELOW, gap=mark.radius + 3)
            case Strokes():
                ends = self.pixels(*mark.ends.reshape(-1, 2).T).reshape(-1, 4)
                painter.setPen(QPen(theme.color(mark.color), theme.line(1)))
                painter.drawLines([QLineF(*line) for line in ends.tolist()])
            case Crowd():
                paint_crowd(painter, mark, self.frame.rect)
            case ModelGraph():
                paint_graph(painter, mark, self.frame.rect)

    def _curve(self, painter: QPainter, curve: Curve) -> None:
        points = self.pixels(curve.x, curve.y)
        finite = np.isfinite(points).all(axis=1)
        painter.setPen(pen_of(theme.color(curve.color, curve.alpha), curve.width, curve.dash))
        for index, run in enumerate(np.split(points, np.flatnonzero(~finite))):
            painter.drawPolyline(polygon(run[bool(index) :]))
        points = points[finite]
        if curve.dots and len(points) <= _MOST_DOTS:
            painter.setPen(pen_of(theme.color(curve.color, curve.alpha), 2 * curve.dots))
            painter.drawPoints(polygon(points))
        trace = self._within(evenly(points, theme.line(9)))
        self._obstacles.append(trace)
        if not (curve.label and len(trace)):
            return
        if curve.label_at == "end":
            self._label(curve, trace[::-1][:24:6], BESIDE, bold=True, gap=8)
        else:
            spots = trace[:: max(len(trace) // 40, 1)]
            self._label(curve, spots[np.argsort(spots[:, 1])[:16]], ABOVE[:8], bold=True, gap=6)

    def _points(self, painter: QPainter, mark: Points) -> None:
        stride = -(-np.size(mark.x) // _MOST_POINTS) or 1
        points = self.pixels(mark.x, mark.y)[::stride]
        kept = np.isfinite(points).all(axis=1)
        palette, shares = mark.blend or ([mark.color], np.ones((np.size(mark.x), 1)))
        colors = (shares[::stride] @ theme.rgb(*palette)).round().astype(int)[kept]
        points = points[kept]
        paint_points(painter, mark, points, colors)
        points = self._within(points)
        self._obstacles.append(points[:: max(len(points) // 200, 1)])
        self._label(mark, points[np.argsort(points[:, 1])[:8]], bold=True, gap=mark.radius + 3)

    def _rule(self, painter: QPainter, rule: Rule) -> None:
        frame, rect = self.frame, self.frame.rect
        if rule.x is None:
            y = float(frame.y(rule.y or 0))
            ends = np.array([[rect.left(), y], [rect.right(), y]])
        else:
            top = rect.top() if rule.y is None else float(frame.y(rule.y)) - theme.px(12)
            x = float(frame.x(rule.x))
            ends = np.array([[x, rect.bottom()], [x, max(top, rect.top() + theme.px(10))]])
        painter.setPen(pen_of(theme.color(rule.color), rule.width, rule.dash))
        painter.drawLine(QLineF(*ends.ravel()))
        trace = self._within(evenly(ends, theme.line(10)))
        self._obstacles.append(trace)
        self._label(rule, trace[::-1][:12:3], gap=2)

    def _label(self, mark: Mark, anchors: Floats, directions: Any = ABOVE, **style: Any) -> None:
        if mark.label and len(anchors):
            words, term = self._display.text(mark.label), next(terms_in(mark.label), None)
            color = "muted" if mark.color == "neutral" else mark.color
            self.captions.append(Caption(words, color, anchors, directions, term=term, **style))

    def _within(self, points: Floats) -> Floats:
        rect = self.frame.rect.adjusted(-1, -1, 1, 1)
        x, y = points.T
        inside = (x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom())
        return points[inside]
