"""Draws a classifier's graph: the class, the attributes, and the arcs between them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from .. import theme
from ..plot import Frame

_MOST_IN_A_ROW, _MOST_NAMED = 8, 30


@dataclass(frozen=True)
class Link:
    start: int
    end: int
    color: str = "accent"
    directed: bool = True
    dashed: bool = False


@dataclass(frozen=True)
class Graph:
    """A few attributes stand in a row under the class, as in the textbook, and more in a ring."""

    target: str
    names: dict[int, str]
    """By attribute, in the order in which they stand."""
    links: Sequence[Link]
    class_arcs: bool = True

    def paint(self, painter: QPainter, frame: Frame) -> None:
        painter.setFont(theme.font(theme.SMALL))
        in_a_row = len(self.names) <= _MOST_IN_A_ROW
        top, boxes = (self._row if in_a_row else self._ring)(frame.rect)
        for box in boxes.values() if self.class_arcs else ():
            end = QPointF(box.center().x(), box.top()) if in_a_row else _rim(box, top.center())
            start = _rim(top, end)
            _arrow(
                painter,
                start,
                (start + end) / 2,
                end,
                Link(0, 0, "neutral" if in_a_row else "control_border"),
                1.1 if in_a_row else 1,
            )
        for link in self.links:
            a, b = boxes[link.start], boxes[link.end]
            if in_a_row:
                reach = (b.center().x() - a.center().x()) / frame.rect.width()
                # Longer and backward arcs leave nearer the middle of a node, to pass the others.
                aside = (
                    (1 - abs(reach)) * (1 if reach > 0 else -0.3) * min(a.width(), b.width()) / 3
                )
                start = QPointF(a.center().x() + aside, a.bottom())
                end = QPointF(b.center().x() - aside, b.bottom())
                depth = (frame.rect.bottom() - a.bottom()) * (
                    0.4 + 1.3 * abs(reach) + 0.25 * (reach < 0)
                )
                bend = (start + end) / 2 + QPointF(0, depth)
            else:
                bend = (a.center() + b.center()) * 0.3 + top.center() * 0.4
                start, end = _rim(a, bend), _rim(b, bend)
            _arrow(painter, start, bend, end, link, 2 if len(boxes) <= _MOST_NAMED else 1)
        _node(painter, top, self.target, "accent_soft", "accent")
        for index, box in boxes.items():
            _node(
                painter,
                box,
                self.names[index] if len(boxes) <= _MOST_NAMED else "",
                "card",
                "neutral",
            )

    def _row(self, rect: QRectF) -> tuple[QRectF, dict[int, QRectF]]:
        slot, y = (
            rect.width() / len(self.names),
            rect.top() + rect.height() * (0.52 if self.links or not self.class_arcs else 0.7),
        )
        boxes = {
            index: _box(QPointF(rect.left() + (place + 0.5) * slot, y), name, slot - theme.px(5))
            for place, (index, name) in enumerate(self.names.items())
        }
        return _box(
            QPointF(rect.center().x(), rect.top() + theme.px(20)), self.target, rect.width() / 3
        ), boxes

    def _ring(self, rect: QRectF) -> tuple[QRectF, dict[int, QRectF]]:
        across, up = rect.width() / 2 - theme.px(42), rect.height() / 2 - theme.px(13)
        turn, boxes = 2 * math.pi / len(self.names), {}
        for place, (index, name) in enumerate(self.names.items()):
            at = rect.center() + QPointF(
                across * math.sin(place * turn), -up * math.cos(place * turn)
            )
            if len(self.names) <= _MOST_NAMED:
                boxes[index] = _box(at, name, min(theme.px(84), across * turn * 0.88))
            else:
                boxes[index] = QRectF(at, at).adjusted(*(theme.px(side) for side in (-3, -3, 3, 3)))
        return _box(rect.center(), self.target, theme.px(110)), boxes


def _box(centre: QPointF, name: str, widest: float) -> QRectF:
    needed = QFontMetricsF(theme.font(theme.SMALL)).horizontalAdvance(name) + theme.px(20)
    box = QRectF(0, 0, min(max(needed, theme.px(44)), widest), theme.px(24))
    box.moveCenter(centre)
    return box


def _rim(box: QRectF, toward: QPointF) -> QPointF:
    """Where the line from a box's centre to a point leaves the box."""
    step = toward - box.center()
    return box.center() + step / max(
        2 * abs(step.x()) / box.width(), 2 * abs(step.y()) / box.height(), 1
    )


def _arrow(
    painter: QPainter, start: QPointF, bend: QPointF, end: QPointF, link: Link, width: float
) -> None:
    color, back = theme.color(link.color), QLineF(end, bend)
    back.setLength(theme.line(5 + 2 * width))
    path = QPainterPath(start)
    path.quadTo(bend, back.p2() if link.directed else end)
    style = Qt.PenStyle.DashLine if link.dashed else Qt.PenStyle.SolidLine
    painter.strokePath(path, QPen(color, theme.line(width), style))
    if link.directed:
        side = QPointF(-back.dy(), back.dx()) * 0.45
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color)
        painter.drawPolygon(QPolygonF([end, back.p2() + side, back.p2() - side]))


def _node(painter: QPainter, box: QRectF, name: str, ground: str, edge: str) -> None:
    painter.setPen(QPen(theme.color(edge), theme.line(1.2)))
    painter.setBrush(theme.color(ground))
    painter.drawRoundedRect(box, theme.px(7), theme.px(7))
    painter.setPen(theme.color("text"))
    name = QFontMetricsF(painter.font()).elidedText(
        name, Qt.TextElideMode.ElideMiddle, box.width() - theme.px(6)
    )
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)
