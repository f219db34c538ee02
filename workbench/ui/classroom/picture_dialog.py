"""Asks for a picture's size and format, on the way to saving it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from ...engine.message import Message
from ...language import text
from .. import theme
from ..files import ask_to_save
from ..markup import describe
from ..widgets.buttons import Button
from ..widgets.choice_controls import Combo
from ..widgets.labels import Label
from ..widgets.layout import Item, column, row
from .handing_out import file_name, save, when_ready
from .paper import on_paper
from .pictures import DPI, SHARPNESS, name_of, picture_of

if TYPE_CHECKING:
    from ..window import Window

_FORMATS = ("PNG", "SVG", "PDF")
_LEAST, _MOST = 50, 10_000


class PictureDialog(QDialog):
    def __init__(self, window: Window, widget: QWidget) -> None:
        super().__init__(window)
        self._window, self._widget = window, widget
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(text(Message("Save the picture")))
        self.format = Combo()
        self.format.addItems(_FORMATS)
        self.sides = QSpinBox(), QSpinBox()
        for box, length in zip(self.sides, picture_of(widget).size, strict=True):
            box.setRange(_LEAST, _MOST)
            box.setValue(length * SHARPNESS)
            box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        hint = Message("{dpi} pixels make an inch. Text and lines grow with the picture.", dpi=DPI)
        rows = []
        names = Message("Format"), Message("Width in pixels"), Message("Height in pixels")
        for name, control in zip(names, (self.format, *self.sides), strict=True):
            describe(control, name, name)
            control.setFixedWidth(theme.px(110))
            rows.append(row((Label(name), 1), control))
        go = Button(Message("Save…"), Message("Choose the file"), self.accept, role="primary")
        go.setDefault(True)
        cancel = Button(Message("Cancel"), Message("Cancel"), self.reject)
        parts: list[Item] = [Label(name_of(widget), bold=True), *rows, Label(hint, tone="muted")]
        self.setLayout(column(*parts, row(None, cancel, go), gap=8, margins=(16, 14)))
        self.setMinimumWidth(theme.px(340))
        self.adjustSize()
        self.accepted.connect(self._save)

    def _save(self) -> None:
        window, widget = self._window, self._widget
        size = self.sides[0].value(), self.sides[1].value()
        forms = sorted(_FORMATS, key=lambda form: form != self.format.currentText())
        kinds = [(form, (f".{form.lower()}",)) for form in forms]
        name = file_name(name_of(widget)) + kinds[0][1][0]
        if path := ask_to_save(window, window.store, Message("Save the picture"), name, *kinds):

            def write() -> None:
                with on_paper(window.tab):
                    picture = picture_of(widget)
                save(window, path, {path: picture.encoded(path.suffix.lower(), size)})

            when_ready(window, write)
