"""A figure's axes: their ticks, and the map between data and pixels."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from workbench.language import text
from workbench.results.figure import Axis, Figure
from workbench.ui.core import theme

_FAR = 20
"""Points further than this many plot sizes outside are drawn at that distance."""
_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class Frame:
    def __init__(self, figure: Figure, bounds: QRectF) -> None:
        self.figure, self.bounds = figure, bounds
        self._metrics = metrics = QFontMetricsF(theme.font(theme.SMALL))
        self._line = line = theme.line(theme.SMALL) * 1.3
        bottom = line * (2 if figure.x.label else 1) + theme.px(7)
        self._y_ticks = _ticks(figure.y, (bounds.height() - bottom) / theme.px(42))
        widest = max((metrics.horizontalAdvance(name) for _, name in self._y_ticks), default=0)
        # A coarse width keeps the axes still while their numbers change.
        self._gutter = min(math.ceil(widest / line) * line, bounds.width() / 4)
        left = self._gutter + theme.px(8) + (line + theme.px(3) if figure.y.label else 0)
        right = theme.px(14 + figure.right_margin)
        self.rect = bounds.adjusted(left, line * 0.6, -right, -bottom)
        self._x_ticks = _ticks(figure.x, self.rect.width() / theme.px(58))
        longest = max((metrics.horizontalAdvance(name) for _, name in self._x_ticks), default=0)
        if figure.x.ticks is None and longest > theme.px(34):
            self._x_ticks = _ticks(figure.x, self.rect.width() / (2 * longest))

    def x(self, values: ArrayLike) -> Any:
        return self.rect.left() + self.rect.width() * _share(self.figure.x, values)

    def y(self, values: ArrayLike) -> Any:
        return self.rect.bottom() - self.rect.height() * _share(self.figure.y, values)

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(float(self.x(x)), float(self.y(y)))

    def data_at(self, point: QPointF) -> tuple[float, float]:
        """The data's coordinates, kept within the axes."""
        across = (point.x() - self.rect.left()) / max(self.rect.width(), 1)
        up = (self.rect.bottom() - point.y()) / max(self.rect.height(), 1)
        return _value(self.figure.x, across), _value(self.figure.y, up)

    def paint(self, painter: QPainter) -> None:
        rect, line, figure = self.rect, self._line, self.figure
        painter.setFont(theme.font(theme.SMALL))
        faint, reach = QPen(theme.color("grid"), theme.line(1)), -math.inf
        slot = max(rect.width() / max(len(self._x_ticks), 1) - theme.px(4), theme.px(44))
        for value, name in self._x_ticks:
            x = float(self.x(value))
            if figure.x.grid:
                painter.setPen(faint)
                painter.drawLine(QLineF(x, rect.top(), x, rect.bottom()))
            name = self._elided(name, slot) if figure.x.ticks else name
            half = self._metrics.horizontalAdvance(name) / 2
            x = min(x, self.bounds.right() - half)
            if x - half > reach:
                painter.setPen(theme.color("muted"))
                painter.drawText(QRectF(x, rect.bottom() + theme.px(4), 0, line), _CENTRE, name)
                reach = x + half + theme.px(3)
        last = math.inf
        for value, name in self._y_ticks:
            y = float(self.y(value))
            if figure.y.grid:
                painter.setPen(faint)
                painter.drawLine(QLineF(rect.left(), y, rect.right(), y))
            if abs(last - y) >= line * 0.9:
                painter.setPen(theme.color("muted"))
                place = QRectF(0, y - line / 2, rect.left() - theme.px(7), line)
                right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(place, right, self._elided(name, self._gutter + 1))
                last = y
        if figure.x.ticks != ():
            painter.setPen(QPen(theme.color("control_border"), theme.line(1)))
            painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        self._paint_titles(painter)

    def _paint_titles(self, painter: QPainter) -> None:
        rect, line, x, y = self.rect, self._line, self.figure.x, self.figure.y
        painter.setPen(theme.color(x.color))
        place = QRectF(rect.left(), self.bounds.bottom() - line, rect.width(), line)
        painter.drawText(place, _CENTRE, self._elided(text(x.label), self.bounds.width()))
        painter.save()
        painter.setPen(theme.color(y.color))
        half = self._metrics.horizontalAdvance(text(y.label)) / 2
        middle = min(max(rect.center().y(), self.bounds.top() + half), self.bounds.center().y())
        painter.translate(self.bounds.left() + line / 2, middle)
        painter.rotate(-90)
        painter.drawText(QRectF(), _CENTRE, self._elided(text(y.label), self.bounds.height()))
        painter.restore()

    def _elided(self, words: str, width: float) -> str:
        return self._metrics.elidedText(words, Qt.TextElideMode.ElideRight, width)


def _share(axis: Axis, values: ArrayLike) -> Any:
    if isinstance(values, float | int) and not axis.logarithmic:
        return min(max((float(values) - axis.low) / ((axis.high - axis.low) or 1), -_FAR), _FAR)
    found, low, high = np.asarray(values, dtype=float), axis.low, axis.high
    if axis.logarithmic:
        found, low, high = np.log(np.maximum(found, 1e-300)), math.log(low), math.log(high)
    with np.errstate(over="ignore"):
        return np.clip((found - low) / ((high - low) or 1), -_FAR, _FAR)


def _value(axis: Axis, share: float) -> float:
    share = min(max(share, 0), 1)
    if axis.logarithmic:
        return float(axis.low * (axis.high / axis.low) ** share)
    return float(axis.low + share * (axis.high - axis.low))


def _ticks(axis: Axis, room: float) -> list[tuple[float, str]]:
    """At most about `room` ticks, at multiples of 1, 2 or 5 times a power of ten."""
    if axis.ticks is not None:
        return [(place, text(name)) for place, name in axis.ticks]
    low, high = sorted((axis.low, axis.high))
    if axis.logarithmic:
        first, last = math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9)
        powers = range(first, last + 1, math.ceil((last - first + 1) / max(room, 2)) or 1)
        return [(10.0**p, f"{10.0**p:,g}" if -5 < p < 6 else f"1e{p}") for p in powers]
    if not 0 < high - low < math.inf:
        return []
    rough = max((high - low) / min(max(room, 2.5), 11), 1 if axis.whole else 0)
    power = math.floor(math.log10(rough))
    step = next(m * 10.0**power for m in (1, 2, 5, 10) if m * 10.0**power >= rough * 0.999)
    places = -math.floor(math.log10(step) + 1e-9)
    values = [
        i * step for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ]
    if len(values) < 2 and room < 5:
        # One tick alone gives no scale.
        return _ticks(axis, 5)
    size = max(abs(low), abs(high))
    plain = 1e-4 <= size < 1e7
    form = f",.{max(places, 0)}f" if plain else f".{max(places + math.floor(math.log10(size)), 0)}e"
    return [(v, format(v, form).replace("-", "−") if v or plain else "0") for v in values]
