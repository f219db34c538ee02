"""A table in a window of its own, with room to type it, while the tab behind follows."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from ...engine.message import Message
from ...engine.tables.edits import blank_table
from ...language import text
from .. import theme
from ..widgets.buttons import Button
from ..widgets.labels import Label, Title
from ..widgets.layout import Card, Flow, column, holding
from .loading import add_table, paste_table, save_table
from .panel import Panel
from .sheet import Sheet
from .wording import about_size

if TYPE_CHECKING:
    from ..window import Window

_SPARE_ROWS = 30


class TableWindow(Panel):
    def __init__(self, window: Window, name: str) -> None:
        super().__init__(window, 840, 420)
        # Low on the right, so that the headline and the first results stay in sight.
        corner = window.geometry().bottomRight() - self.rect().bottomRight()
        self.move(corner - QPoint(theme.px(14), theme.px(40)))
        self.name = name
        for keys, run in (("Ctrl+Z", window.undo), ("Ctrl+Shift+Z; Ctrl+Y", window.redo)):
            shortcut = QShortcut(self)
            shortcut.setKeys(QKeySequence.listFromString(keys))
            shortcut.activated.connect(run)
        self.store.changed.connect(self.draw)

    def build(self) -> QWidget:
        self.setWindowTitle(text(Message("Edit “{name}”", name=self.name)))
        self.sheet = sheet = Sheet(self.store, self.main.jobs, _SPARE_ROWS)
        self.heading, complaint = Title(), Label(tone="bad", size=theme.SMALL)
        sheet.setTabKeyNavigation(True)
        sheet.complained.connect(complaint.say)
        sheet.table_pasted.connect(lambda: paste_table(self.main, self.name))
        sheet.activated.connect(sheet.go_down)
        tools: list[tuple[Message, str, Callable[[], object]]] = [
            (Message("Add a column"), "table-column-plus-after", sheet.add_column),
            (Message("Rename the column"), "form-textbox", sheet.rename),
            (Message("Remove the column"), "table-column-remove", sheet.remove_column),
            (Message("Remove rows"), "table-row-remove", sheet.remove_rows),
            (Message("Save as CSV…"), "download", partial(save_table, self.main, self.name)),
            (Message("Done"), "check", self.close),
        ]
        buttons = [Button(label, label, run, icon=icon) for label, icon, run in tools]
        hint = Message(
            "Type or paste cells; Tab goes on to the next. Double-click a name to change it, "
            "and right-click for more."
        )
        return holding(
            column(
                holding(Flow(*buttons)),
                (Card(self.heading, complaint, (sheet, 1)), 1),
                Label(hint, tone="muted", size=theme.SMALL),
                gap=8,
                margins=(12, 10),
            )
        )

    def draw(self) -> None:
        self.sheet.follow(self.name)
        if not self.sheet.table.columns:
            self.close()
            return
        self.heading.say(self.name, about_size(self.sheet.table))
        if not self.sheet.currentIndex().isValid():
            self.sheet.setCurrentIndex(self.sheet.grid.index(0, 0))
            self.sheet.setFocus()


def show_table_window(window: Window, name: str) -> None:
    TableWindow(window, name).appear()


def new_table(window: Window) -> str:
    table = blank_table(["x1", "x2", "x3", text(Message("class"))], 1)
    return add_table(window, text(Message("New table")), table, Message("New table"))
