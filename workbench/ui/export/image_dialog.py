"""Asks for a picture's size and format, on the way to saving it."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QSpinBox

from workbench.engine.message import Message
from workbench.language import text
from workbench.ui.core import theme
from workbench.ui.core.file_dialogs import ask_to_save
from workbench.ui.core.rich_text import describe
from workbench.ui.core.services import Services
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Combo
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import Item, column, row

from .commands import file_name, save
from .image import DPI, SHARPNESS, Picture

_FORMATS = ("PNG", "SVG", "PDF")
_LEAST, _MOST = 50, 10_000


class PictureDialog(QDialog):
    def __init__(self, services: Services, picture: Picture) -> None:
        super().__init__(services.window)
        self._services, self._picture = services, picture
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(text(Message("Save the picture")))
        self.format = Combo()
        self.format.addItems(_FORMATS)
        self.sides = QSpinBox(), QSpinBox()
        for box, length in zip(self.sides, picture.size, strict=True):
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
        parts: list[Item] = [Label(picture.name, bold=True), *rows, Label(hint, tone="muted")]
        self.setLayout(column(*parts, row(None, cancel, go), gap=8, margins=(16, 14)))
        self.setMinimumWidth(theme.px(340))
        self.adjustSize()
        self.accepted.connect(self._save)

    def _save(self) -> None:
        services, size = self._services, (self.sides[0].value(), self.sides[1].value())
        forms = sorted(_FORMATS, key=lambda form: form != self.format.currentText())
        kinds = [(form, (f".{form.lower()}",)) for form in forms]
        picture = self._picture
        name = file_name(picture.name) + kinds[0][1][0]
        if path := ask_to_save(
            services.window, services.store, Message("Save the picture"), name, *kinds
        ):
            save(services, path, {path: picture.encoded(path.suffix.lower(), size)})
