"""Asks for a table's new name."""

from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message
from workbench.language import text
from workbench.ui.core.services import Services
from workbench.ui.core.text_entry import take_typing
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.control import Field, TextBox
from workbench.ui.widgets.layout import column, holding, row

from .panel import ToolWindow


class RenameWindow(ToolWindow):
    def __init__(self, services: Services, name: str) -> None:
        super().__init__(services, 340, 110)
        self._name = name

    def build(self) -> QWidget:
        self.setWindowTitle(text(Message("Rename the table")))
        tip = Message("The lesson’s scenes take the new name too")
        self._box = TextBox(
            Message("Table’s name"), Field(lambda: self._name, self._rename), tip=tip
        )
        self._box.box.returnPressed.connect(self._finish)
        done = Button(Message("Done"), tip, self._finish, role="primary")
        return holding(column(self._box, row(None, done), margins=(14, 10)))

    def draw(self) -> None:
        self._box.refresh()
        self._box.box.selectAll()
        self._box.box.setFocus()

    def _rename(self, name: str, *_: object) -> None:
        self.store.rename_table(self._name, name)
        self._name = " ".join(name.split())

    def _finish(self) -> None:
        if take_typing(self) and not self._box.is_refusing:
            self.close()
