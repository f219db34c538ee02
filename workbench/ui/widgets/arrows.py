"""An arc's line and head, for the network canvas and for a classifier's graph."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF


def paint_arrow(
    painter: QPainter, path: Sequence[tuple[float, float]], pen: QPen, head: float
) -> None:
    """`head` is its length, or 0 for none."""
    points = [QPointF(*point) for point in path]
    if head:
        tip = points[-1]
        while len(points) > 1 and math.dist(path[len(points) - 1], path[-1]) < head:
            points.pop()
        back = points[-1] - tip
        back *= head / (math.hypot(back.x(), back.y()) or 1)
        side = QPointF(-back.y(), back.x()) * 0.45
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(pen.color())
        painter.drawPolygon(QPolygonF([tip, tip + back + side, tip + back - side]))
        points.append(tip + back * 0.9)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolyline(QPolygonF(points))
