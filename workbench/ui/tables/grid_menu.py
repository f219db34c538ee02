"""The commands on a grid's cells, rows and columns."""

from __future__ import annotations

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from workbench.engine.message import Message
from workbench.engine.tables import edits
from workbench.engine.tables.table import Kind
from workbench.ui.core.command import Command, MenuEntry, Submenu, pop_up
from workbench.ui.core.jobs import Jobs
from workbench.ui.core.keys import without
from workbench.ui.core.store import Store

from .editable_grid import EditableGrid
from .editing import on_column
from .wording import KINDS

_MOST_LABELS = 20


class CommandedGrid(EditableGrid):
    """With its commands on its own keys, and in a context menu."""

    def __init__(self, store: Store, jobs: Jobs, spare: int = 0) -> None:
        super().__init__(store, jobs, spare)
        for part in (self, self.header, self.verticalHeader()):
            part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            part.customContextMenuRequested.connect(partial(self._pop_menu, part))

    def commands(self) -> list[Command]:
        """Those with keys of their own, which work while the grid has the focus."""
        entries = [*cell_entries(self), *column_entries(self)] if self.table.columns else []
        return [entry for entry in entries if isinstance(entry, Command) and entry.keys]

    def event(self, event: QEvent) -> bool:
        # Delete and Ctrl+C are the grid's while it has the focus, whatever the tab's menu says.
        override = event.type() == QEvent.Type.ShortcutOverride
        if override and isinstance(event, QKeyEvent) and self._claims(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if command := self._command_for(event):
            command.run()
        else:
            super().keyPressEvent(event)

    def _claims(self, event: QKeyEvent) -> bool:
        typing = event.text().isprintable() and bool(event.text().strip())
        plain = not without(event.modifiers(), Qt.KeyboardModifier.ShiftModifier)
        own = event.matches(QKeySequence.StandardKey.SelectAll) or event.key() == Qt.Key.Key_F2
        return (typing and plain) or own or bool(self._command_for(event))

    def _command_for(self, event: QKeyEvent) -> Command | None:
        pressed = QKeySequence(event.keyCombination())
        found = (c for c in self.commands() if pressed in QKeySequence.listFromString(c.keys))
        return next(found, None) if self.state() != self.State.EditingState else None

    def _pop_menu(self, part: Any, point: QPoint) -> None:
        if not self.table.columns:
            return
        if part is self.header and (section := part.logicalIndexAt(point)) >= 0:
            self._go_to(max(self.rowAt(0), 0), section)
        elif part is self.verticalHeader() and (place := part.logicalIndexAt(point)) >= 0:
            self._select_row(place)
        cells = [] if part is self.header else [*cell_entries(self), None]
        pop_up(self, [*cells, *column_entries(self)], part.viewport().mapToGlobal(point))


def cell_entries(grid: EditableGrid) -> list[MenuEntry]:
    column = grid.column
    row = grid.cells.row_at(max(grid.currentIndex().row(), 0))

    def labels() -> list[MenuEntry]:
        shown = column.categories.labels[:_MOST_LABELS]
        return [Command(label, partial(grid.fill, label)) for label in shown]

    def has_rows() -> int:
        return len(grid.selected_rows())

    return [
        Command(
            Message("Edit the cell"), lambda: grid.edit(grid.currentIndex()), "F2", "", has_rows
        ),
        *([Submenu(Message("Set to"), labels)] if column.kind == "categorical" else []),
        Command(Message("Make missing"), partial(grid.fill, ""), "Del; Backspace", "", has_rows),
        None,
        Command(Message("Cut"), grid.cut, "Ctrl+X", "content-cut", has_rows),
        Command(Message("Copy"), grid.copy, "Ctrl+C", "content-copy", has_rows),
        Command(Message("Paste"), grid.paste, "Ctrl+V", "content-paste"),
        None,
        Command(Message("Insert a row above"), partial(grid.add_row, row), "Ctrl+Shift+Return"),
        Command(Message("Insert a row below"), partial(grid.add_row, row + 1), "Ctrl+Return"),
        Command(Message("Remove rows"), grid.remove_rows, "Ctrl+Del; Ctrl+Backspace", "", has_rows),
    ]


def column_entries(grid: EditableGrid) -> list[MenuEntry]:
    name, at = grid.column.name, max(grid.currentIndex().column(), 0)

    def sorting(label: Message, how: tuple[str, bool] | None) -> Command:
        return Command(label, partial(grid.sort, how), checked=lambda: grid.cells.sorting == how)

    def of_kind(kind: Kind) -> Command:
        edit = partial(edits.with_kind, kind=kind)
        return Command(
            KINDS[kind],
            partial(grid.change, on_column(Message("Change a column's kind"), at, edit)),
            checked=lambda: grid.table[name].kind == kind,
        )

    orders = [
        sorting(Message("Ascending"), (name, False)),
        sorting(Message("Descending"), (name, True)),
        sorting(Message("The table's order"), None),
    ]
    return [
        Submenu(Message("Sort by “{name}”", name=name[:30]), lambda: orders),
        Submenu(Message("Kind"), lambda: [of_kind(kind) for kind in KINDS]),
        Command(Message("Rename the column"), grid.rename, "Shift+F2"),
        Command(Message("Insert a column to the left"), partial(grid.add_column, at)),
        Command(Message("Insert a column to the right"), partial(grid.add_column, at + 1)),
        Command(Message("Remove the column"), grid.remove_column),
    ]
