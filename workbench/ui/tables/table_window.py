"""A table in a window of its own, with room to type it, while the tab behind follows."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message
from workbench.engine.tables.edits import blank_table
from workbench.language import text
from workbench.ui.core import theme
from workbench.ui.core.services import Services
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.labels import Label, Title
from workbench.ui.widgets.layout import Card, Flow, column, holding

from .grid_menu import CommandedGrid
from .loading import add_table, paste_table, save_table
from .panel import ToolWindow
from .wording import about_size

_SPARE_ROWS = 30


class TableWindow(ToolWindow):
    def __init__(self, services: Services, name: str) -> None:
        super().__init__(services, 840, 420)
        # Low on the right, so that the headline and the first results stay in sight.
        corner = services.window.geometry().bottomRight() - self.rect().bottomRight()
        self.move(corner - QPoint(theme.px(14), theme.px(40)))
        self.name = name
        for keys, run in (("Ctrl+Z", services.undo), ("Ctrl+Shift+Z; Ctrl+Y", services.redo)):
            shortcut = QShortcut(self)
            shortcut.setKeys(QKeySequence.listFromString(keys))
            shortcut.activated.connect(run)
        self.store.changed.connect(self.draw)

    def build(self) -> QWidget:
        self.setWindowTitle(text(Message("Edit “{name}”", name=self.name)))
        self.grid = grid = CommandedGrid(self.store, self.services.jobs, _SPARE_ROWS)
        self.heading, complaint = Title(), Label(tone="bad", size=theme.SMALL)
        grid.setTabKeyNavigation(True)
        grid.complained.connect(complaint.show_words)
        grid.table_pasted.connect(lambda: paste_table(self.services, self.name))
        grid.activated.connect(grid.go_down)
        tools: list[tuple[Message, str, Callable[[], object]]] = [
            (Message("Add a column"), "table-column-plus-after", grid.add_column),
            (Message("Rename the column"), "form-textbox", grid.rename),
            (Message("Remove the column"), "table-column-remove", grid.remove_column),
            (Message("Remove rows"), "table-row-remove", grid.remove_rows),
            (Message("Save as CSV…"), "download", partial(save_table, self.services, self.name)),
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
                (Card(self.heading, complaint, (grid, 1)), 1),
                Label(hint, tone="muted", size=theme.SMALL),
                gap=8,
                margins=(12, 10),
            )
        )

    def draw(self) -> None:
        self.grid.follow(self.name)
        if not self.grid.table.columns:
            self.close()
            return
        self.heading.show_words(self.name, about_size(self.grid.table))
        if not self.grid.currentIndex().isValid():
            self.grid.setCurrentIndex(self.grid.cells.index(0, 0))
            self.grid.setFocus()


def show_table_window(services: Services, name: str) -> None:
    TableWindow(services, name).appear()


def new_table(services: Services) -> str:
    table = blank_table(["x1", "x2", "x3", text(Message("class"))], 1)
    return add_table(services, text(Message("New table")), table, Message("New table"))
