"""A pyqtgraph item for each kind of shape. Each is made once, and given new shapes."""

from typing import Any

import numpy as np
import pyqtgraph as pg  # type: ignore[import-untyped, unused-ignore]
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from .shapes import Boxes, Line, Painted, Pixels, Shape


class Clipped:
    """Its shape's clip serves as its bounds, which spares pyqtgraph a look at all the data."""

    clip = QRectF()
    slow = False
    """Whether a picture of it is worth keeping, for when only other items change."""

    def boundingRect(self) -> QRectF:
        return self.clip

    def paint(self, painter: QPainter, option: object, widget: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(self.clip, Qt.ClipOperation.IntersectClip)
        self.paint_shape(painter, option, widget)

    def paint_shape(self, painter: QPainter, option: object, widget: object) -> None:
        super().paint(painter, option, widget)  # type: ignore[misc]

    def informViewBoundsChanged(self) -> None:
        """No range follows the data."""


class LineItem(Clipped, pg.PlotCurveItem):  # type: ignore[misc]
    def show_shape(self, line: Line) -> None:
        self.slow = line.in_pairs
        self.setData(
            *line.points.T,
            connect="pairs" if line.in_pairs else "finite",
            pen=line.pen,
            brush=line.fill,
            fillLevel="enclosed" if line.fill else None,
            antialias=not _is_stepped_area(line),
        )


def _is_stepped_area(line: Line) -> bool:
    """Smoothing adds nothing to level and upright edges, and hundreds of them make it slow."""
    return line.pen is None and not np.diff(line.points, axis=0).all(axis=1).any()


class BoxesItem(Clipped, pg.BarGraphItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(x0=[], x1=[], y0=[], y1=[], pen=QPen(Qt.PenStyle.NoPen))

    def show_shape(self, boxes: Boxes) -> None:
        left, top, right, bottom = boxes.corners.T
        self.setOpts(x0=left, y0=top, x1=right, y1=bottom, brush=boxes.fill)


class PixelsItem(pg.ImageItem):  # type: ignore[misc]
    slow = True

    def __init__(self) -> None:
        self.clip, self._smooth = QRectF(), True
        super().__init__(axisOrder="row-major")

    def show_shape(self, pixels: Pixels) -> None:
        self._smooth = pixels.smooth
        self.setImage(pixels.rgba, autoLevels=False, rect=pixels.place)

    def paint(self, painter: QPainter, *rest: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._smooth)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.setClipRect(self.mapRectFromScene(self.clip), Qt.ClipOperation.IntersectClip)
        super().paint(painter, *rest)


class PaintedItem(Clipped, pg.GraphicsObject):  # type: ignore[misc]
    def show_shape(self, shape: Painted) -> None:
        self._paint = shape.paint

    def paint_shape(self, painter: QPainter, option: object, widget: object) -> None:
        self._paint(painter)


def show_in(item: Any, shape: Shape, cached: bool) -> None:
    if shape.clip != item.clip:
        item.prepareGeometryChange()
        item.clip = shape.clip
    item.show_shape(shape)
    modes = item.CacheMode
    mode = modes.DeviceCoordinateCache if cached and item.slow else modes.NoCache
    if mode != item.cacheMode():
        item.setCacheMode(mode)
    item.update()
