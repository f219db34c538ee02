"""Lines as arrays of pixels, a row for each point."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen, QPolygonF
from shiboken6 import VoidPtr

from workbench.engine.tables.table import Floats
from workbench.ui.core import theme

_DASHES = {"solid": [], "dashed": [4.0, 2.2], "dotted": [1.1, 1.5]}


def pen_of(color: QColor, width: float, dash: str = "solid") -> QPen:
    pen = QPen(color, theme.line(width))
    # Rounding the ends of every dash would double the cost of a frame.
    pen.setCapStyle(Qt.PenCapStyle.FlatCap if _DASHES[dash] else Qt.PenCapStyle.RoundCap)
    if _DASHES[dash]:
        pen.setDashPattern(_DASHES[dash])
    return pen


def polygon(points: Floats) -> QPolygonF:
    """Copies into Qt's own memory, which spares a Python object for each point."""
    found = QPolygonF()
    if len(points):
        found.resize(len(points))
        memory: Any = VoidPtr(found.data(), points.size * 8, True)  # type: ignore
        np.frombuffer(memory, np.float64)[:] = points.ravel()
    return found


def evenly(points: Floats, spacing: float) -> Floats:
    """Points along a line, about `spacing` apart."""
    if len(points) < 2:
        return points
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    stops = np.linspace(0, along[-1], min(int(along[-1] / spacing) + 2, 400))
    return np.column_stack([np.interp(stops, along, points[:, axis]) for axis in (0, 1)])
