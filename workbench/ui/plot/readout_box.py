"""Shows a read-out beside the pointer, and marks the places that were read."""

from PySide6.QtCore import QLineF, QPoint, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from workbench.results.colors import shape
from workbench.ui.core import theme

from .readings import Readout

_WIDEST_NAME, _WIDEST_VALUE, _PADDING, _SWATCH = 240, 300, 8, 16
_SHAPED = {f"{shape(index)} " for index in range(8)}
_MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class ReadoutBox(QWidget):
    """It belongs to the window, since a small plot has no room for it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._lines: list[tuple[str, str, str]] = []

    def show_at(self, point: QPoint, readout: Readout) -> None:
        plain, bold = (QFontMetricsF(theme.font(theme.SMALL, bold)) for bold in (False, True))
        middle = Qt.TextElideMode.ElideMiddle
        self._lines = [
            (
                plain.elidedText(name, middle, theme.px(_WIDEST_NAME * (1 if value else 2))),
                bold.elidedText(value, middle, theme.px(_WIDEST_VALUE)),
                color,
            )
            for name, value, color in readout.lines
        ]
        widest = max(
            plain.horizontalAdvance(name)
            + bold.horizontalAdvance(value)
            + theme.px(14 * bool(value) + _SWATCH * bool(color))
            for name, value, color in self._lines
        )
        width = round(widest) + theme.px(2 * _PADDING + 2)
        height = round(len(self._lines) * _line() + theme.px(_PADDING))
        room, gap = self.window().rect(), theme.px(16)
        x = point.x() + gap if point.x() + gap + width <= room.right() else point.x() - gap - width
        self.setGeometry(
            max(x, 0), max(min(point.y() + gap, room.height() - height), 0), width, height
        )
        self.raise_()
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.color("control_border"))
            painter.setBrush(theme.color("card", 0.96))
            box, padding = QRectF(self.rect()), theme.px(_PADDING)
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), theme.px(6), theme.px(6))
            for index, (name, value, color) in enumerate(self._lines):
                top = padding / 2 + index * _line()
                place = QRectF(padding, top, box.width() - 2 * padding, _line())
                painter.setFont(theme.font(theme.SMALL))
                if color:
                    # A class's name starts with its own shape.
                    swatch, name = (name[0], name[2:]) if name[:2] in _SHAPED else (shape(0), name)
                    painter.setPen(theme.color(color))
                    painter.drawText(place, _MIDDLE, swatch)
                    place.setLeft(padding + theme.px(_SWATCH))
                painter.setPen(theme.color("muted" if value else "text"))
                painter.drawText(place, _MIDDLE, name)
                painter.setFont(theme.font(theme.SMALL, bold=True))
                painter.setPen(theme.color("text"))
                painter.drawText(place, _MIDDLE | Qt.AlignmentFlag.AlignRight, value)


def paint_places(painter: QPainter, readout: Readout, rect: QRectF) -> None:
    """A curve's place is a dot in its colour, and a point that was met gets a ring."""
    if readout.guide is not None:
        painter.setPen(QPen(theme.color("neutral", 0.6), theme.line(1)))
        painter.drawLine(QLineF(readout.guide, rect.top(), readout.guide, rect.bottom()))
    for place, color in readout.dots:
        radius = theme.line(4.5 if color else 8)
        painter.setPen(QPen(theme.color("card" if color else "text"), theme.line(1.5)))
        painter.setBrush(theme.color(color) if color else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(place, radius, radius)


def _line() -> float:
    return theme.font(theme.SMALL).pixelSize() * 1.5
