"""Which part of the diagram the canvas shows."""

from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

LEAST_ZOOM, MOST_ZOOM = 0.01, 6.0


@dataclass(frozen=True)
class Camera:
    zoom: float = 1
    x: float = 0
    y: float = 0
    """Where the diagram's origin is on the screen."""

    @classmethod
    def fitting(cls, bounds: QRectF, room: QRectF, most: float) -> Self:
        zoom = min(room.width() / (bounds.width() or 1), room.height() / (bounds.height() or 1))
        zoom = min(max(zoom, LEAST_ZOOM), most)
        origin = room.center() - bounds.center() * zoom
        return cls(zoom, round(origin.x()), round(origin.y()))

    @property
    def transform(self) -> QTransform:
        return QTransform(self.zoom, 0, 0, self.zoom, self.x, self.y)

    def to_screen(self, point: QPointF) -> QPointF:
        return self.transform.map(point)

    def to_diagram(self, point: QPointF) -> QPointF:
        return (point - QPointF(self.x, self.y)) / self.zoom

    def seen(self, screen: QRectF) -> QRectF:
        return QRectF(self.to_diagram(screen.topLeft()), self.to_diagram(screen.bottomRight()))

    def panned(self, by: QPointF) -> "Camera":
        return Camera(self.zoom, self.x + by.x(), self.y + by.y())

    def zoomed(self, factor: float, about: QPointF) -> "Camera":
        """What is under `about` stays there."""
        zoom = min(max(self.zoom * factor, LEAST_ZOOM), MOST_ZOOM)
        origin = about - self.to_diagram(about) * zoom
        return Camera(zoom, origin.x(), origin.y())
