"""A box for a number, and the same with a slider."""

import math
from typing import Any

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from workbench.engine.message import Problem, Words
from workbench.engine.parse_number import read_number
from workbench.ui.core import theme

from .control import Field, TextBox

_TICKS = 1000


class NumberBox(TextBox):
    """Takes decimals and fractions between `least` and `most`. Up and Down step it.

    With `blank`, an empty box stands for None and shows that hint.
    """

    def __init__(
        self,
        label: Words,
        field: Field[Any],
        least: float = -1e300,
        most: float = 1e300,
        *,
        tip: Words,
        whole: bool = False,
        step: float = 1,
        blank: str = "",
        width: int = 68,
    ) -> None:
        self.least, self.most, self.whole, self.step, self._blank = least, most, whole, step, blank
        super().__init__(label, field, tip=tip, hint=blank, width=width)
        self.box.setAlignment(Qt.AlignmentFlag.AlignRight)

    def read(self, typed: str) -> float | None:
        if self._blank and not typed.strip():
            return None
        number = read_number(typed, self.whole)
        if number < self.least:
            raise Problem("{name} must be at least {least}.", name=self.label, least=self.least)
        if number > self.most:
            raise Problem("{name} can be at most {most}.", name=self.label, most=self.most)
        return int(number) if self.whole else number

    def write(self, value: float | None) -> str:
        return "" if value is None else str(int(value)) if self.whole else f"{value:.6g}"

    def show_value(self, value: float | None) -> None:
        super().show_value(value)
        needed = self.box.fontMetrics().horizontalAdvance(self.box.text()) + theme.px(20)
        self.box.setFixedWidth(min(max(needed, theme.px(self._width)), theme.px(140)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = {Qt.Key.Key_Up.value: 1, Qt.Key.Key_Down.value: -1}.get(event.key())
        if not direction:
            super().keyPressEvent(event)
            return
        stepped = round((self.field.get() or 0) + direction * self.step, 12)
        self.commit(lambda: self.read(repr(min(max(stepped, self.least), self.most))))


class Slider(NumberBox):
    """The slider runs from `low` to `high`. The box takes anything within `limits`."""

    def __init__(
        self,
        label: Words,
        field: Field[Any],
        low: float,
        high: float,
        *,
        tip: Words,
        step: float = 0.01,
        logarithmic: bool = False,
        whole: bool = False,
        limits: tuple[float, float] | None = None,
    ) -> None:
        self.low, self.high, self._logarithmic = low, high, logarithmic
        step = 1 if whole else step
        super().__init__(label, field, *(limits or (low, high)), tip=tip, whole=whole, step=step)

    def build(self) -> None:
        self.slider: Track = self.adopt(Track())
        self.slider.setRange(0, _TICKS)
        self.slider.valueChanged.connect(self._slide)
        self.arrange(self.box, self.slider)

    def show_value(self, value: float | None) -> None:
        super().show_value(value)
        share = 0 if self._logarithmic else self.step / ((self.high - self.low) or 1)
        self.slider.setSingleStep(max(round(share * _TICKS), 10))
        if value is not None and self._value_at(self.slider.value()) != value:
            warp = math.log if self._logarithmic else float
            low, high = warp(self.low), warp(self.high)
            place = warp(min(max(value, self.low), self.high))
            self.slider.setValue(round(_TICKS * (place - low) / ((high - low) or 1)))

    def _value_at(self, tick: int) -> float:
        share = tick / _TICKS
        if self._logarithmic:
            value = float(f"{self.low * (self.high / self.low) ** share:.2g}")
        else:
            steps = round((self.low + share * (self.high - self.low)) / self.step)
            value = min(max(round(steps * self.step, 12), self.low), self.high)
        return round(value) if self.whole else float(value)

    def _slide(self, tick: int) -> None:
        self.commit(lambda: self._value_at(tick), self.slider.gesture)


class Track(QSlider):
    """A slider that jumps to a click, and names each drag so that it is one undo step."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.gesture: object = None
        self._before = 0
        self.setFixedHeight(theme.px(20))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(120), theme.px(20))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.gesture, self._before = object(), self.value()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.gesture:
            share = (event.position().x() - self._inset) / (self.width() - 2 * self._inset)
            self.setValue(round(min(max(share, 0), 1) * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._let_go()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.gesture:
            self.setValue(self._before)
            self._let_go()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the controls, and changes none by accident."""
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        tint = "accent" if self.isEnabled() else "disabled"
        y, left, right = self.height() / 2, self._inset, self.width() - self._inset
        knob = QPointF(left + (right - left) * self.value() / max(self.maximum(), 1), y)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for name, end in (("border", right + left * 0.7), (tint, knob.x())):
                pen = QPen(theme.color(name), theme.line(4))
                pen.setCapStyle(Qt.PenCapStyle.RoundCap)
                painter.setPen(pen)
                painter.drawLine(QPointF(left * 0.3, y), QPointF(end, y))
            painter.setPen(QPen(theme.color(tint), theme.line(2)))
            painter.setBrush(theme.color(tint if self.hasFocus() else "card"))
            painter.drawEllipse(knob, theme.line(7), theme.line(7))

    @property
    def _inset(self) -> float:
        return theme.line(8.5)

    def _let_go(self) -> None:
        self.gesture = None
        self.sliderReleased.emit()


def held_slider(widget: QWidget) -> Track | None:
    """The one that is being dragged in this widget's window."""
    focused = widget.window().focusWidget()
    return focused if isinstance(focused, Track) and focused.gesture else None
