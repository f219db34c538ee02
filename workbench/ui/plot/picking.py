"""Finds the mark under the pointer."""

import numpy as np
from PySide6.QtCore import QPointF

from workbench.engine.tables.table import Floats
from workbench.results.figure import Bars, Points
from workbench.ui.core import theme

from .sketch import Sketch


def nearest(places: Floats, point: QPointF, reach: float) -> tuple[float, int] | None:
    """The distance to the nearest of the places, and its index, if it is within reach."""
    reach = theme.line(reach)
    near = np.flatnonzero(np.abs(places[:, 0] - point.x()) <= reach)
    gaps = np.hypot(*(places[near] - point.toTuple()).T)
    near, gaps = near[gaps <= reach], gaps[gaps <= reach]
    return (float(gaps.min()), int(near[gaps.argmin()])) if len(near) else None


def point_at(sketch: Sketch, point: QPointF, clickable: bool) -> tuple[Points, int] | None:
    """The nearest point that takes a click, or else that can be read. The front one wins a tie."""
    found = [
        (*hit, mark)
        for mark, places in reversed(sketch.places.items())
        if (mark.click if clickable else not mark.quiet)
        and (hit := nearest(places, point, mark.radius + 3))
        and sketch.frame.holds(places[hit[1]])
    ]
    best = min(found, key=lambda hit: hit[0], default=None)
    return best and (best[2], best[1])


def bar_at(sketch: Sketch, bars: Bars, point: QPointF, above: float = 6) -> int | None:
    """A bar reaches so far above its top, or a flat one could not be met."""
    left, top, right, bottom = sketch.frame.boxes(bars).T
    x, y = point.x(), point.y()
    met = (left <= x) & (x <= right) & (top - theme.line(above) <= y) & (y <= bottom)
    return int(met.argmax()) if met.any() and sketch.frame.around(1).contains(point) else None
