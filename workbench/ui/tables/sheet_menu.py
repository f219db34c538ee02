"""The commands on a grid's cells, rows and columns."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...engine.message import Message
from ...engine.table import Kind
from ...engine.tables import edits
from ..command import Command, Entry, Submenu
from .editing import on_column
from .wording import KINDS

if TYPE_CHECKING:
    from .sheet import Sheet

_MOST_LABELS = 20


def cell_entries(sheet: Sheet) -> list[Entry]:
    column = sheet.column
    row = sheet.grid.row_at(max(sheet.currentIndex().row(), 0))

    def labels() -> list[Entry]:
        shown = column.categories.labels[:_MOST_LABELS]
        return [Command(label, partial(sheet.fill, label)) for label in shown]

    def has_rows() -> int:
        return len(sheet.selected_rows())

    return [
        Command(
            Message("Edit the cell"), lambda: sheet.edit(sheet.currentIndex()), "F2", "", has_rows
        ),
        *([Submenu(Message("Set to"), labels)] if column.kind == "categorical" else []),
        Command(Message("Make missing"), partial(sheet.fill, ""), "Del; Backspace", "", has_rows),
        None,
        Command(Message("Cut"), sheet.cut, "Ctrl+X", "content-cut", has_rows),
        Command(Message("Copy"), sheet.copy, "Ctrl+C", "content-copy", has_rows),
        Command(Message("Paste"), sheet.paste, "Ctrl+V", "content-paste"),
        None,
        Command(Message("Insert a row above"), partial(sheet.add_row, row), "Ctrl+Shift+Return"),
        Command(Message("Insert a row below"), partial(sheet.add_row, row + 1), "Ctrl+Return"),
        Command(Message("Remove rows"), sheet.remove_rows, "Ctrl+Del", "", has_rows),
    ]


def column_entries(sheet: Sheet) -> list[Entry]:
    name, at = sheet.column.name, max(sheet.currentIndex().column(), 0)

    def sorting(label: Message, how: tuple[str, bool] | None) -> Command:
        return Command(label, partial(sheet.sort, how), checked=lambda: sheet.grid.sorting == how)

    def of_kind(kind: Kind) -> Command:
        edit = partial(edits.with_kind, kind=kind)
        return Command(
            KINDS[kind],
            partial(sheet.change, on_column(Message("Change a column's kind"), at, edit)),
            checked=lambda: sheet.table[name].kind == kind,
        )

    orders = [
        sorting(Message("Ascending"), (name, False)),
        sorting(Message("Descending"), (name, True)),
        sorting(Message("The table's order"), None),
    ]
    return [
        Submenu(Message("Sort by “{name}”", name=name[:30]), lambda: orders),
        Submenu(Message("Kind"), lambda: [of_kind(kind) for kind in KINDS]),
        Command(Message("Rename the column"), sheet.rename, "Shift+F2"),
        Command(Message("Insert a column to the left"), partial(sheet.add_column, at)),
        Command(Message("Insert a column to the right"), partial(sheet.add_column, at + 1)),
        Command(Message("Remove the column"), sheet.remove_column),
    ]
