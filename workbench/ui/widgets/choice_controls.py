"""Controls that pick one of several values."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QListView,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
)

from workbench.engine.message import Words
from workbench.language import text
from workbench.ui.core import theme

from .buttons import TabButton
from .control import Control, Field
from .labels import Label
from .layout import Flow, holding, row

Options = Sequence[tuple[Any, Words]]
"""Each value with its label."""


class Combo(QComboBox):
    """A drop-down list that shortens a long choice with an ellipsis and opens wide enough."""

    def __init__(self) -> None:
        super().__init__()
        self._listed = False
        self.setMaxVisibleItems(16)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def showPopup(self) -> None:
        if not self._listed:
            # Making and styling the list costs more than all the rest, and most never open.
            self._listed = True
            self.setView(QListView(uniformItemSizes=True))
        wanted = self.view().sizeHintForColumn(0)
        for index in range(min(self.count(), 200)):
            wanted = max(wanted, self.fontMetrics().horizontalAdvance(self.itemText(index)))
        self.view().setMinimumWidth(min(wanted + theme.px(36), theme.px(480)))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        option: Any = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, self.width() - theme.px(32)
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class Choice(Control[Any]):
    """A drop-down list, beside its label or, with no width, below it."""

    def __init__(
        self,
        label: Words,
        field: Field[Any],
        options: Options | Callable[[], Options],
        *,
        tip: Words,
        width: int = 136,
    ) -> None:
        super().__init__(label, field, tip)
        self._source = options if callable(options) else lambda: options
        self._options: list[tuple[Any, Words]] = []
        self._values: list[Any] = []
        self.combo: Combo = self.adopt(Combo())
        self.combo.currentIndexChanged.connect(self._pick)
        if width:
            self.combo.setFixedWidth(theme.px(width))
            self.arrange(self.combo)
        else:
            self.arrange(None, Label(label), self.combo)

    def show_value(self, value: Any) -> None:
        options = list(self._source())
        if options != self._options:
            self._options, self._values = options, [each for each, _ in options]
            self.combo.clear()
            self.combo.addItems([text(label) for _, label in options])
        self.combo.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def _pick(self, index: int) -> None:
        if index >= 0:
            self.commit(lambda: self._options[index][0])


class _Segment(TabButton):
    def sizeHint(self) -> QSize:
        """Little more than its text, since the row is filled out, and is ugly once it wraps."""
        width = self.fontMetrics().horizontalAdvance(self.text()) + theme.px(4)
        plain = super().sizeHint()
        return QSize(width, plain.height()) if theme.look().projecting else plain


class Segments(Control[Any]):
    """A few choices side by side. The section's title says what they are."""

    def __init__(self, label: Words, field: Field[Any], options: Options, *, tip: Words) -> None:
        super().__init__(label, field, tip)
        self.buttons = {
            value: _Segment(name, tip, partial(self._pick, value), "segment", theme.SMALL)
            for value, name in options
        }
        flow = holding(Flow(*self.buttons.values(), gap=0, fill=True))
        self.arrange(None, holding(row(flow), "segments"))

    def show_value(self, value: Any) -> None:
        for each, button in self.buttons.items():
            button.set_on(each == value)

    def _pick(self, value: Any) -> None:
        self.commit(lambda: value)


class Switch(Control[bool]):
    """A check box whose label wraps."""

    def __init__(self, label: Words, field: Field[bool], *, tip: Words) -> None:
        super().__init__(label, field, tip)
        self.check: QCheckBox = self.adopt(QCheckBox())
        self.check.setFixedWidth(theme.px(17))
        self.check.toggled.connect(lambda on: self.commit(lambda: on))
        self.setToolTip(self.check.toolTip())
        caption = Label(label)
        caption.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.arrange(None, row(self.check, (caption, 1), margins=(0, 1)))

    def show_value(self, value: bool) -> None:
        self.check.setChecked(bool(value))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.check.toggle()
