"""Scattered points, each with its own colour, as a pyqtgraph scatter that is quick with 50,000."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg  # type: ignore[import-untyped, unused-ignore]
from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol  # type: ignore[import-untyped, unused-ignore]
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QPaintEngine, QPainter, QPainterPath, QPen

from workbench.ui.core import theme

from .items import Clipped
from .lines import polygon
from .shapes import Dots, DotStyle

_FEW, _MANY, _MOST_STAMPS, _LAYERS = 30, 2000, 2000, 12
# Outlines of unit size, in the order of `colors.shape`. The circle has none.
_OUTLINES: list[Sequence[tuple[float, float]] | None] = [
    None,
    [(0, -1.3), (1.25, 0.95), (-1.25, 0.95)],
    [(-0.95, -0.95), (0.95, -0.95), (0.95, 0.95), (-0.95, 0.95)],
    [(0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)],
    [(0, 1.3), (1.25, -0.95), (-1.25, -0.95)],
]


class DotsItem(Clipped, pg.ScatterPlotItem):  # type: ignore[misc]
    """pyqtgraph looks up a style for each point. This looks one up for each kind of point."""

    data: Any

    def show_shape(self, dots: Dots) -> None:
        count = len(dots.points)
        self._dots, self.slow = dots, count > _FEW
        self._kinds = np.unique(dots.kinds)
        self._which = np.broadcast_to(np.searchsorted(self._kinds, dots.kinds), count)
        self._stamped_for: object = None

    def paint_shape(self, painter: QPainter, option: object, widget: object) -> None:
        """A stamp is many times quicker than an outline, but lies on whole pixels."""
        count = len(self._dots.points)
        if count > _FEW and painter.paintEngine().type() == QPaintEngine.Type.Raster:
            stamped_for = painter.transform().m11(), painter.device().devicePixelRatioF()
            if stamped_for != self._stamped_for:
                self._stamped_for = stamped_for
                self._set_stamps(*stamped_for)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            super().paint_shape(painter, option, None)
        elif count > _MANY:
            self._paint_together(painter)
        else:
            self._paint_each(painter)

    def _inks(self) -> list[tuple[QPainterPath, QPen, QBrush]]:
        return [_ink(kind, self._dots.style, theme.look()) for kind in self._kinds.tolist()]

    def _set_stamps(self, scale: float, ratio: float) -> None:
        dots, atlas, count = self._dots, self.fragmentAtlas, len(self._dots.points)
        if count > len(self.data) or count < len(self.data) // 2:
            self.data = np.empty(count + count // 8, self.data.dtype)
        used, size, inks = self.data[:count], _size(dots.style) * scale, self._inks()
        used["x"], used["y"] = dots.points.T
        self.data["x"][count:] = self.data["y"][count:] = 0
        if len(atlas) > _MOST_STAMPS or atlas.devicePixelRatio() != ratio:
            atlas.clear()
            atlas.setDevicePixelRatio(ratio)
        places = atlas[[(symbol, size, pen, brush) for symbol, pen, brush in inks]]
        used["sourceRect"] = np.array(places, used.dtype["sourceRect"])[self._which]

    def _maskAt(self, place: object) -> Any:
        """The points are all in sight. Past them is spare room, since making it is slow."""
        return np.arange(len(self.data)) < len(self._dots.points)

    def _paint_each(self, painter: QPainter) -> None:
        inks, size, scene = self._inks(), _size(self._dots.style), painter.transform()
        for (x, y), index in zip(self._dots.points.tolist(), self._which.tolist(), strict=True):
            symbol, pen, brush = inks[index]
            painter.translate(x, y)
            drawSymbol(painter, symbol, size, pen, brush)
            painter.setTransform(scene)

    def _paint_together(self, painter: QPainter) -> None:
        """A few paths for each kind. One for each point would make a file ten times the size."""
        style = self._dots.style
        for layer in np.array_split(np.arange(len(self._which)), _LAYERS):
            for index in np.unique(self._which[layer]).tolist():
                kind, centres = (
                    int(self._kinds[index]),
                    self._dots.points[layer[self._which[layer] == index]],
                )
                outline, ink = _outline(kind), _color(kind, style.alpha)
                # A circle is a very short line with round ends.
                corners = style.radius * np.array(outline) if outline else [(0, 0), (0.1, 0)]
                points = (centres[:, None] + corners).reshape(-1, 2).round(1)
                path = pg.arrayToQPath(*points.T, np.arange(1, len(points) + 1) % len(corners) > 0)
                path.setFillRule(Qt.FillRule.WindingFill)
                if outline:
                    painter.fillPath(path, ink)
                else:
                    painter.strokePath(path, QPen(ink, 2 * style.radius, c=Qt.PenCapStyle.RoundCap))


@theme.kept_for_the_look(4096)
def _ink(kind: int, style: DotStyle, look: theme.Look) -> tuple[QPainterPath, QPen, QBrush]:
    """The same objects each time, because pyqtgraph knows its stamps by their identity."""
    own, size, path = _color(kind, style.alpha), _size(style), QPainterPath()
    radius, pen, brush = style.radius / size, QPen(Qt.PenStyle.NoPen), QBrush(own)
    if outline := _outline(kind):
        path.addPolygon(polygon(radius * np.array(outline)))
        path.closeSubpath()
    else:
        path.addEllipse(QPointF(), radius, radius)
    if style.ring or style.rim:
        pen = QPen(own if style.ring else theme.color("card"), (style.ring or style.rim) / size)
    if style.inside is not None:
        brush = QBrush(theme.color(style.inside)) if style.inside else QBrush()
    return path, pen, brush


def _size(style: DotStyle) -> int:
    """Of the unit square in which pyqtgraph draws a symbol. It adds one pixel for the pen."""
    return 2 * math.ceil(1.3 * style.radius + max(style.rim, style.ring) / 2) - 1


def _outline(kind: int) -> Sequence[tuple[float, float]] | None:
    return _OUTLINES[(kind >> 24) % len(_OUTLINES)]


def _color(kind: int, alpha: float) -> QColor:
    color = QColor.fromRgb(kind & 0xFFFFFF)
    color.setAlphaF(alpha)
    return color
