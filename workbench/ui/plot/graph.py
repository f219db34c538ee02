"""Draws a classifier's graph: the class, the attributes, and the arcs between them."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from workbench.results.figure import GraphEdge, ModelGraph
from workbench.results.gist import gists
from workbench.ui.core import theme
from workbench.ui.widgets.arrows import paint_arrow

from .frame import Frame

_MOST_IN_A_ROW, _MOST_NAMED = 8, 30


def node_boxes(graph: ModelGraph, frame: Frame) -> tuple[QRectF, dict[int, QRectF]]:
    """A few attributes stand in a row under the class, as in the textbook, and more in a ring."""
    if len(graph.names) <= _MOST_IN_A_ROW:
        return _row(graph, frame.unit_square)
    return _ring(graph, frame.unit_square, _named(graph, frame))


def _named(graph: ModelGraph, frame: Frame) -> bool:
    """Zooming in makes room for more names."""
    return len(graph.names) * (frame.figure.y.high - frame.figure.y.low) <= _MOST_NAMED


def paint_graph(graph: ModelGraph, frame: Frame, painter: QPainter) -> None:
    painter.setFont(theme.font(theme.SMALL))
    in_a_row, named = len(graph.names) <= _MOST_IN_A_ROW, _named(graph, frame)
    rect, (top, boxes) = frame.unit_square, node_boxes(graph, frame)
    for box in boxes.values() if graph.class_arcs else ():
        end = QPointF(box.center().x(), box.top()) if in_a_row else _rim(box, top.center())
        start = _rim(top, end)
        _arrow(
            painter,
            start,
            (start + end) / 2,
            end,
            GraphEdge(0, 0, "neutral" if in_a_row else "control_border"),
            1.1 if in_a_row else 1,
        )
    for edge in graph.edges:
        a, b = boxes[edge.start], boxes[edge.end]
        if in_a_row:
            reach = (b.center().x() - a.center().x()) / rect.width()
            # Longer and backward arcs leave nearer the middle of a node, to pass the others.
            aside = (1 - abs(reach)) * (1 if reach > 0 else -0.3) * min(a.width(), b.width()) / 3
            start = QPointF(a.center().x() + aside, a.bottom())
            end = QPointF(b.center().x() - aside, b.bottom())
            depth = (rect.bottom() - a.bottom()) * (0.4 + 1.3 * abs(reach) + 0.25 * (reach < 0))
            bend = (start + end) / 2 + QPointF(0, depth)
        else:
            bend = (a.center() + b.center()) * 0.3 + top.center() * 0.4
            start, end = _rim(a, bend), _rim(b, bend)
        _arrow(painter, start, bend, end, edge, 2 if named else 1)
    _node(painter, top, graph.target, "accent_soft", "accent")
    briefs = gists(graph.names.values())
    for index, box in boxes.items():
        name = graph.names[index] if named else ""
        if painter.fontMetrics().horizontalAdvance(name) > box.width() - theme.px(6):
            name = briefs[name].strip("…") if name else ""
        _node(painter, box, name, "card", "neutral")


def _row(graph: ModelGraph, rect: QRectF) -> tuple[QRectF, dict[int, QRectF]]:
    slot, y = (
        rect.width() / len(graph.names),
        rect.top() + rect.height() * (0.52 if graph.edges or not graph.class_arcs else 0.7),
    )
    boxes = {
        index: _box(QPointF(rect.left() + (place + 0.5) * slot, y), name, slot - theme.px(5))
        for place, (index, name) in enumerate(graph.names.items())
    }
    return _box(
        QPointF(rect.center().x(), rect.top() + theme.px(20)), graph.target, rect.width() / 3
    ), boxes


def _ring(graph: ModelGraph, rect: QRectF, named: bool) -> tuple[QRectF, dict[int, QRectF]]:
    across, up = rect.width() / 2 - theme.px(42), rect.height() / 2 - theme.px(13)
    turn, boxes = 2 * math.pi / len(graph.names), {}
    for place, (index, name) in enumerate(graph.names.items()):
        at = rect.center() + QPointF(across * math.sin(place * turn), -up * math.cos(place * turn))
        if named:
            boxes[index] = _box(at, name, min(theme.px(84), across * turn * 0.88))
        else:
            boxes[index] = QRectF(at, at).adjusted(*(theme.px(side) for side in (-3, -3, 3, 3)))
    return _box(rect.center(), graph.target, theme.px(110)), boxes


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
    painter: QPainter, start: QPointF, bend: QPointF, end: QPointF, edge: GraphEdge, width: float
) -> None:
    t = np.linspace(0, 1, 2 if bend == (start + end) / 2 else 40 if width > 1 else 14)[:, None]
    a, b, c = (np.array(point.toTuple()) for point in (start, bend, end))
    path = (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c
    style = Qt.PenStyle.DashLine if edge.dashed else Qt.PenStyle.SolidLine
    pen = QPen(theme.color(edge.color), theme.line(width), style)
    paint_arrow(painter, path.tolist(), pen, theme.line(5 + 2 * width) * edge.directed)


def _node(painter: QPainter, box: QRectF, name: str, ground: str, edge: str) -> None:
    painter.setPen(QPen(theme.color(edge), theme.line(1.2)))
    painter.setBrush(theme.color(ground))
    painter.drawRoundedRect(box, theme.px(7), theme.px(7))
    painter.setPen(theme.color("text"))
    name = QFontMetricsF(painter.font()).elidedText(
        name, Qt.TextElideMode.ElideMiddle, box.width() - theme.px(6)
    )
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)
