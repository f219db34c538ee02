"""Lines as arrays of pixels, a row for each point."""

from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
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


def confined(points: Floats, rect: QRectF) -> Floats:
    """The same line within the rectangle, and along its edge elsewhere, so a fill stays the same.

    Qt misdraws a line that runs far out, and works out each of its dashes.
    """
    low, high = np.array([(rect.left(), rect.top()), (rect.right(), rect.bottom())])
    if len(points) < 2 or not ((points < low) | (points > high)).any():
        return points
    starts, steps = points[:-1], np.diff(points, axis=0)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        crossings = np.hstack([(low - starts) / steps, (high - starts) / steps])
    segment, side = np.nonzero((crossings > 0) & (crossings < 1))
    shares = crossings[segment, side]
    order = np.lexsort((shares, segment))
    added = (starts[segment] + shares[:, None] * steps[segment])[order]
    found = np.clip(np.insert(points, segment[order] + 1, added, axis=0), low, high)
    found = found[np.r_[True, (found[1:] != found[:-1]).any(axis=1)]]
    # Of a run along one edge, its two ends are enough.
    on_edge = (found[1:-1] == low) | (found[1:-1] == high)
    idle = (on_edge & (found[:-2] == found[1:-1]) & (found[2:] == found[1:-1])).any(axis=1)
    return np.delete(found, np.flatnonzero(idle) + 1, axis=0)
