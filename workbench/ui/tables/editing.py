"""Edits of an open table as undo steps, and cells to and from the clipboard."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QGuiApplication

from ...engine import table_edits as edits
from ...engine.message import Message, Problem, Words
from ...engine.table import Table
from ...formats.tables.columns import typed
from ...formats.tables.limits import check_shape
from ...formats.tables.writer import as_text
from ...workspace.nesting import changed
from ...workspace.tab import TAB_NAMES
from ..store import Store

MOST_CELLS = 200_000
"""In one copy, paste or clearing, which happen at once and not as jobs."""

Typed = tuple[int, int, str]
"""A row, a column and the text for that cell."""


def replace_table(store: Store, name: str, table: Table, label: Words) -> None:
    old = store.table(name)
    if old is None or table.digest != old.digest:
        store.edit(store.document.replacing_table(name, store.shelf.add(table)), label)


def with_typed(table: Table, cells: Iterable[Typed]) -> Table:
    """The table grows to hold whatever is put beyond its edges."""
    inside = [c for c in cells if c[2].strip() or (c[0] < len(table) and c[1] < len(table.columns))]
    height = max((row + 1 for row, _, _ in inside), default=0)
    width = max((column + 1 for _, column, _ in inside), default=0)
    check_shape(height, width)
    if height > len(table):
        table = edits.with_rows(table, len(table), height - len(table))
    while width > len(table.columns):
        table = edits.with_column(table, len(table.columns))
    changes: dict[int, dict[int, str | None]] = {}
    for row, column, text in inside:
        changes.setdefault(column, {})[row] = typed(text, table.columns[column])
    return edits.with_cells(table, changes)


def copy(table: Table, rows: NDArray[np.intp], columns: Sequence[int]) -> None:
    """Whole columns take their names along."""
    check_amount(len(rows) * len(columns))
    part = Table(tuple(table.columns[i] for i in columns)).take(rows)
    text = "".join(block for _, block in as_text(part, "\t", len(rows) == len(table) > 1))
    lone = len(rows) == len(columns) == 1
    QGuiApplication.clipboard().setText(text.removesuffix("\r\n") if lone else text)


def check_amount(cells: int) -> None:
    if cells > MOST_CELLS:
        raise Problem(
            "That is more than {n} cells at once. Take fewer, or go by way of a CSV file.",
            n=MOST_CELLS,
        )


def rename_column(store: Store, name: str, old: str, new: str) -> None:
    """The tabs that use the table follow, in the same undo step."""
    if not (table := store.table(name)):
        return
    position = list(table.kinds).index(old)
    table = edits.renamed(table, old, new)
    document = store.document.replacing_table(name, store.shelf.add(table))
    for tab in TAB_NAMES:
        if (part := getattr(document, tab)).table == name:
            followed = part.with_column_renamed(old, table.columns[position].name)
            document = changed(document, tab, followed)
    store.edit(document, Message("Rename the column"))
