"""The map between a figure's data and pixels."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QPointF, QRectF

from workbench.engine.tables.table import Floats
from workbench.results.figure import Bars, Figure, Span
from workbench.results.zoom import DEEPEST, share_of, value_at

_FAR = 100 * DEEPEST
"""Points further than this many plot sizes outside are taken to lie at that distance."""


@dataclass(frozen=True)
class Frame:
    figure: Figure
    bounds: QRectF
    rect: QRectF
    """The part within the axes."""

    def x(self, values: ArrayLike) -> Any:
        return self.rect.left() + self.rect.width() * _near(share_of(self.figure.x, values))

    def y(self, values: ArrayLike) -> Any:
        return self.rect.bottom() - self.rect.height() * _near(share_of(self.figure.y, values))

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(float(self.x(x)), float(self.y(y)))

    def pixels(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """A row for each point."""
        across, down = self.x(x), self.y(y)
        found = np.empty((np.broadcast(across, down).size, 2))
        found[:, 0], found[:, 1] = across, down
        return found

    def boxes(self, bars: Bars) -> Floats:
        """The left, top, right and bottom of each bar."""
        x, half = np.asarray(bars.x, dtype=float), np.asarray(bars.width) / 2
        a, b = (
            self.pixels(x - half, bars.base),
            self.pixels(x + half, np.add(bars.base, bars.height)),
        )
        return np.hstack([np.minimum(a, b), np.maximum(a, b)])

    @property
    def unit_square(self) -> QRectF:
        """Where a mark goes that fills a figure with no axes."""
        return QRectF(self.point(0, 1), self.point(1, 0))

    def shares_at(self, point: QPointF) -> Span:
        across = (point.x() - self.rect.left()) / max(self.rect.width(), 1)
        return across, (self.rect.bottom() - point.y()) / max(self.rect.height(), 1)

    def data_at(self, point: QPointF) -> Span:
        """The data's coordinates, kept within the axes."""
        across, up = (min(max(share, 0), 1) for share in self.shares_at(point))
        return float(value_at(self.figure.x, across)), float(value_at(self.figure.y, up))

    def around(self, margin: float) -> QRectF:
        return self.rect.adjusted(-margin, -margin, margin, margin)

    def holds(self, points: Floats, margin: float = 1) -> NDArray[np.bool_]:
        rect, (x, y) = self.around(margin), points.T
        return (x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom())


def _near(shares: Any) -> Any:
    if isinstance(shares, float):
        return min(max(shares, -_FAR), _FAR)
    return np.minimum(np.maximum(shares, -_FAR), _FAR)
