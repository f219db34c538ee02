"""A figure's two axes: pyqtgraph's, in the theme's type and with the room that their names need."""

import html
import math
from typing import Any

import pyqtgraph as pg  # type: ignore[import-untyped, unused-ignore]
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from workbench.language import text
from workbench.results.figure import Axis
from workbench.results.zoom import share_of
from workbench.ui.core import theme

Ticks = list[tuple[float, str]]
_MOST_TICKS = 11


class AxisItem(pg.AxisItem):  # type: ignore[misc]
    """Its range is 0 to 1, and its ticks reach across the plot where there is a grid."""

    def __init__(self, side: str) -> None:
        self._bounds, self._specs = QRectF(), None
        self._shown: object = None
        self._titled: object = None
        self._numbered: tuple[object, Ticks] = None, []
        super().__init__(side, maxTickLength=0)
        self.enableAutoSIPrefix(False)
        font, upright = theme.font(theme.SMALL), side == "left"
        self._metrics, self._upright = QFontMetricsF(font), upright
        self.setStyle(tickFont=font, tickAlpha=255, tickTextOffset=theme.px(6 if upright else 5))
        self.setStyle(autoExpandTextSpace=False, maxTickLevel=0)
        self.setTextPen(theme.color("muted"))
        self.label.setFont(font)
        self.label.document().setDocumentMargin(0)

    def ticks_of(self, axis: Axis, length: float) -> Ticks:
        """Shares of the axis with their names, as many as there is room for."""
        if axis.ticks is not None:
            named = ((float(share_of(axis, place)), text(name)) for place, name in axis.ticks)
            return [(share, name) for share, name in named if abs(share - 0.5) <= 0.5 + 1e-9]
        scale = axis.low, axis.high, axis.whole, axis.logarithmic, length
        if scale != self._numbered[0]:
            ticks = self._round_numbers(axis, length / theme.px(42 if self._upright else 58))
            if not self._upright and (widest := self.widest(ticks)) > theme.px(34):
                ticks = self._round_numbers(axis, length / (2 * widest))
            self._numbered = scale, ticks
        return self._numbered[1]

    def widest(self, ticks: Ticks) -> float:
        return max((self._metrics.horizontalAdvance(name) for _, name in ticks), default=0)

    def show_axis(
        self, axis: Axis, ticks: Ticks, place: QRectF, rect: QRectF, bounds: QRectF
    ) -> bool:
        """`place` is its own, beside the plot's `rect`. Gives whether anything has changed."""
        title, has_line = text(axis.label), not self._upright and axis.ticks != ()
        shown = ticks, place, rect, bounds, title, axis.color, axis.grid, has_line
        if shown == self._shown:
            return False
        self.prepareGeometryChange()
        self._shown, self._specs, self._bounds = shown, None, bounds.translated(-place.topLeft())
        if (titled := (place, bounds, title, axis.color, has_line)) != self._titled:
            self._titled = titled
            self.setPen(_pen("control_border", has_line))
            self._show_title(title, axis.color, place, bounds)
        self._tickPen = _pen("grid", axis.grid)
        self.style["tickLength"] = -(rect.width() if self._upright else rect.height())
        self.setTicks([self._fitted(ticks, place, bounds, elide=axis.ticks is not None)])
        return True

    def boundingRect(self) -> QRectF:
        """The whole picture and more, or pyqtgraph would drop the names at the axis's ends."""
        return self._bounds.adjusted(-100, -100, 100, 100)

    def resizeEvent(self, event: object = None) -> None:
        """`_show_title` places the title."""

    def paint(self, painter: QPainter, *rest: object) -> None:
        """Without pyqtgraph's QPicture, which rescales text by the device's resolution."""
        if self._specs is None:
            self._specs = self.generateDrawSpecs(painter)
            for place, *_ in self._specs[2] if self._specs else ():
                place.moveRight(min(place.right(), self._bounds.right()))
        # Without a clip of their own, Qt's SVG gives the lines that of another item.
        painter.setClipRect(self._bounds, Qt.ClipOperation.IntersectClip)
        if self._specs:
            self.drawPicture(painter, *self._specs)

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        places = -math.floor(math.log10(spacing) + 1e-9)
        size = max(spacing, *map(abs, values))
        plain = 1e-4 <= size < 1e7
        digits = max(places + math.floor(math.log10(size)), 0)
        form = f"z,.{max(places, 0)}f" if plain else f".{digits}e"
        return [format(v, form).replace("-", "−") if v or plain else "0" for v in values]

    def _round_numbers(self, axis: Axis, room: float) -> Ticks:
        low, high = sorted((axis.low, axis.high))
        if axis.logarithmic and high > 30 * low:
            powers = self._steps(math.log10(low), math.log10(high), room, whole=True)[1]
            values = [10.0**p for p in powers]
            names = [f"{10.0**p:,g}" if -5 < p < 6 else f"1e{p:.0f}" for p in powers]
        elif 0 < high - low < math.inf:
            spacing, values = self._steps(low, high, room, axis.whole and high - low >= 1)
            names = self.tickStrings(values, 1, spacing) if values else []
        else:
            return []
        shares = (min(max(float(share_of(axis, value)), 0), 1) for value in values)
        return list(zip(shares, names, strict=True))

    def _steps(
        self, low: float, high: float, room: float, whole: bool
    ) -> tuple[float, list[float]]:
        # pyqtgraph leaves at least 2.25 × density × √(size / 300) steps, and up to 2.5 times that.
        self._tickDensity = min(room, _MOST_TICKS) / 2 / 2.25
        spacing = max(self.tickSpacing(low, high, 300)[0][0], whole)
        first, last = math.ceil(low / spacing - 1e-9), math.floor(high / spacing + 1e-9)
        return spacing, [index * spacing for index in range(first, last + 1)]

    def _fitted(self, ticks: Ticks, place: QRectF, bounds: QRectF, elide: bool) -> Ticks:
        """A name that would touch the one before it is left out."""
        length = place.height() if self._upright else place.width()
        slot = max(length / max(len(ticks), 1) - theme.px(4), theme.px(44))
        fitted, reach = [], -math.inf
        for share, name in sorted(ticks):
            at, half = share * length, theme.line(theme.SMALL) * 0.58
            if self._upright:
                name = self._elided(name, place.width() - theme.px(7))
            else:
                name = self._elided(name, slot) if elide else name
                half = self._metrics.horizontalAdvance(name) / 2 + theme.px(2)
                at = min(at, bounds.right() - place.left() - half)
            if name and at - half > reach:
                reach = at + half
            else:
                name = ""
            fitted.append((min(max(share, 0), 1), name))
        return fitted

    def _show_title(self, title: str, color: str, place: QRectF, bounds: QRectF) -> None:
        title = self._elided(title, bounds.height() if self._upright else bounds.width())
        self.setLabel(html.escape(title), color=theme.color(color).name())
        if self._upright:
            self.setWidth(place.width())
        else:
            self.setHeight(place.height())
        self.setGeometry(place)
        half, height = self._metrics.horizontalAdvance(title) / 2, self._metrics.height()
        if self._upright:
            middle = min(max(place.center().y(), bounds.top() + half), bounds.center().y())
            corner = QPointF(bounds.left(), middle + half)
        else:
            middle = min(place.center().x(), bounds.right() - half)
            corner = QPointF(middle - half, bounds.bottom() - height)
        self.label.setPos(corner - place.topLeft())

    def _elided(self, words: str, width: float) -> str:
        return self._metrics.elidedText(words, Qt.TextElideMode.ElideRight, width)


def _pen(color: str, seen: Any) -> QPen:
    return QPen(theme.color(color), theme.line(1)) if seen else QPen(Qt.PenStyle.NoPen)
