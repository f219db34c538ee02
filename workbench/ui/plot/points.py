"""Paints scattered points, each with its shape and its own colour."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from workbench.engine.tables.table import Floats
from workbench.results.figure import Crowd, Points
from workbench.ui.core import theme

from .lines import pen_of, polygon

_FEW, _MOST_SHAPES = 30, 600
# Outlines of unit size, in the order of `colors.shape`. The circle has none.
_OUTLINES = [
    None,
    [(0, -1.3), (1.25, 0.95), (-1.25, 0.95)],
    [(-0.95, -0.95), (0.95, -0.95), (0.95, 0.95), (-0.95, 0.95)],
    [(0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)],
    [(0, 1.3), (1.25, -0.95), (-1.25, -0.95)],
]


def paint_points(painter: QPainter, mark: Points, points: Floats, colors: NDArray[Any]) -> None:
    """`colors` has the red, green and blue of each point."""
    radius, alpha = theme.line(mark.radius), round(255 * mark.alpha)
    if len(points) > _MOST_SHAPES:
        # A call for each of a few shades is many times quicker than one for each point.
        shades = (colors // 16) @ np.array([256, 16, 1])
        for shade in np.unique(shades):
            red, green, blue = colors[shades == shade][0].tolist()
            painter.setPen(pen_of(QColor(red, green, blue, alpha), 1.3 * mark.radius))
            painter.drawPoints(polygon(points[shades == shade]))
    elif len(points) > _FEW and isinstance(painter.device(), QWidget):
        # On screen, stamping a small picture is several times quicker than filling an outline.
        ratio, corners = painter.device().devicePixelRatioF(), points - _reach(radius)
        for (x, y), rgb in zip(corners.tolist(), (colors | 3).tolist(), strict=True):
            stamp = _stamp((*rgb, alpha), mark.shape, mark.hollow, radius, ratio, theme.look())
            painter.drawPixmap(round(x), round(y), stamp)
    else:
        for point, (red, green, blue) in zip(points, colors.tolist(), strict=True):
            _paint(painter, point, QColor(red, green, blue, alpha), mark.shape, mark.hollow, radius)


def paint_crowd(painter: QPainter, crowd: Crowd, rect: QRectF) -> None:
    dots = sum(group[0] for group in crowd.groups)
    rows = min((10, 20, 25) if dots > 100 else (10,), key=lambda r: abs(r * r * 1.3 - dots))
    columns = math.ceil(dots / rows)
    pitch = min(rect.width() / columns, rect.height() / rows)
    corner = rect.center() - QPointF(columns - 1, rows - 1) * pitch / 2
    start = 0
    for count, color, filled, faded in crowd.groups:
        ink = theme.color(color, 0.2 if faded else 1)
        painter.setPen(QPen(ink, pitch * 0.11))
        painter.setBrush(ink if filled else Qt.BrushStyle.NoBrush)
        for index in range(start, start + count):
            painter.drawEllipse(
                corner + QPointF(*divmod(index, rows)) * pitch, pitch * 0.33, pitch * 0.33
            )
        start += count


def _paint(
    painter: QPainter, point: Floats, ink: QColor, shape: int, hollow: bool, radius: float
) -> None:
    painter.setPen(QPen(ink, theme.line(1.8)) if hollow else QPen(theme.color("card"), 0.8))
    painter.setBrush(Qt.BrushStyle.NoBrush if hollow else ink)
    if outline := _OUTLINES[shape % len(_OUTLINES)]:
        painter.drawPolygon(polygon(point + radius * np.array(outline)))
    else:
        painter.drawEllipse(QPointF(*point), radius, radius)


def _reach(radius: float) -> int:
    return math.ceil(1.3 * radius + theme.line(2))


@lru_cache(maxsize=2048)
def _stamp(
    rgba: tuple[int, ...], shape: int, hollow: bool, radius: float, ratio: float, look: theme.Look
) -> QPixmap:
    reach = _reach(radius)
    stamp = QPixmap(round(2 * reach * ratio), round(2 * reach * ratio))
    stamp.setDevicePixelRatio(ratio)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint(painter, np.full(2, float(reach)), QColor(*rgba), shape, hollow, radius)
    return stamp
