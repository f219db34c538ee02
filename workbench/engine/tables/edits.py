"""Editing a table. Each edit gives a new one, which shares the columns that did not change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from workbench.engine.message import Problem

from .figures import decimal_shown, plainly
from .kinds import CHOSEN, CONSTANT, DECLARED, EMPTY, judged, stray_rows
from .labels import folded, in_numeric_order, relabel
from .table import Categories, Column, Floats, Kind, Table, number_of

Changes = Mapping[int, str | None]
"""New text by row. None is missing."""


def blank_table(names: Sequence[str], rows: int) -> Table:
    return Table(tuple(_blank(name, rows) for name in names))


def with_cells(table: Table, changes: Mapping[int, Changes]) -> Table:
    """`changes` is by column position."""
    columns = list(table.columns)
    for i, texts in changes.items():
        old = columns[i]
        columns[i] = _rejudged(old, _written(old, texts), first=i == 0)
    return _with_columns(table, columns)


def with_rows(table: Table, at: int, number: int) -> Table:
    """With empty rows put in before row `at`."""

    def longer(cells: Categories | Floats) -> Categories | Floats:
        if isinstance(cells, Categories):
            return Categories(cells.labels, np.insert(cells.codes, at, [cells.size] * number))
        return np.insert(cells, at, [np.nan] * number)

    return _with_columns(table, [replace(c, cells=longer(c.cells)) for c in table.columns])


def without_rows(table: Table, rows: Sequence[int] | np.ndarray) -> Table:
    keep = np.ones(len(table), bool)
    keep[rows] = False
    if not keep.any():
        raise Problem("A table needs at least one row. Clear its cells instead.")
    columns = []
    for old in table.columns:
        column = old.take(keep)
        if isinstance(old.cells, Categories):
            cells = _without_emptied(column.categories, old.cells.codes[rows])
            column = replace(column, cells=cells)
        columns.append(replace(column, reason=CONSTANT) if old.usable > column.usable else column)
    return _with_columns(table, columns)


def with_column(table: Table, at: int) -> Table:
    """With an empty column put in at this position."""
    name = next(f"x{n}" for n in count(1) if f"x{n}" not in table)
    columns = table.columns
    return _with_columns(table, [*columns[:at], _blank(name, len(table)), *columns[at:]])


def without_columns(table: Table, names: Sequence[str]) -> Table:
    if not (columns := [column for column in table.columns if column.name not in names]):
        raise Problem("A table needs at least one column.")
    return _with_columns(table, columns)


def renamed(table: Table, old: str, new: str) -> Table:
    new = " ".join(new.split())
    if not new:
        raise Problem("A column needs a name.")
    if new != old and new in table:
        raise Problem("There is already a column named “{name}”.", name=new)
    first = table.columns[0].name == old
    column = replace(_rejudged(table[old], table[old].cells, first, new), name=new)
    declared = new if table.declared_class == old else table.declared_class
    return replace(_swapped(table, old, column), declared_class=declared)


def with_kind(table: Table, name: str, kind: Kind) -> Table:
    column = replace(table[name], kind=kind, reason=CHOSEN)
    if kind == "numeric" != table[name].kind and isinstance(cells := column.cells, Categories):
        mark = decimal_shown(cells.labels[:300]) or "."
        column = replace(column, cells=relabel(cells, [plainly(x, mark) for x in cells.labels]))
    if kind == "numeric" and table[name].known.any() and not column.known.any():
        raise Problem("“{name}” holds no numbers, so it cannot be numeric.", name=name)
    return _swapped(table, name, column)


def _blank(name: str, rows: int) -> Column:
    return Column(name, "identifier", Categories((), np.zeros(rows, np.uint8)), EMPTY)


def _with_columns(table: Table, columns: Sequence[Column]) -> Table:
    """The reader's notes are dropped: their rows and counts may no longer hold."""
    return Table(tuple(columns), (), table.declared_class)


def _swapped(table: Table, name: str, column: Column) -> Table:
    return _with_columns(table, [column if c.name == name else c for c in table.columns])


def _written(column: Column, texts: Changes) -> Categories | Floats:
    rows = np.fromiter(texts, np.intp, len(texts))
    distinct = [text for text in dict.fromkeys(texts.values()) if text is not None]
    if not isinstance(column.cells, Categories) and not any(np.isnan([*map(number_of, distinct)])):
        numbers = column.cells.copy()
        numbers[rows] = [number_of(text or "") for text in texts.values()]
        return numbers
    old = column.categories
    index = dict(old.index)
    # "Red" typed into a column that has "red" is that label.
    loose = column.kind == "categorical"
    known = {_key(label): code for label, code in index.items()} if loose else {}
    found: dict[str | None, int] = {None: -1}
    for text in distinct:
        code = index.get(text, known.get(_key(text)))
        if code is not None and text not in index and old.size > code:
            # Retyping all its cells is how a label's spelling is changed.
            code = None if np.count_nonzero(old.codes[rows] == code) == old.counts[code] else code
        found[text] = index.setdefault(text, len(index)) if code is None else code
    codes = np.where(old.known, old.codes.astype(np.int32), -1)
    codes[rows] = [found[text] for text in texts.values()]
    cells = _without_emptied(Categories.of(tuple(index), codes), old.codes[rows][old.known[rows]])
    return cells if cells.labels == old.labels else in_numeric_order(cells)


def _key(label: str) -> str | float:
    value = number_of(label)
    return folded(label) if np.isnan(value) or label.startswith("0") else value


def _without_emptied(cells: Categories, touched: np.ndarray) -> Categories:
    """A label goes with its last cell. One that a file declared and never used stays."""
    labels: list[str | None] = list(cells.labels)
    for code in np.unique(touched[touched < cells.size]).tolist():
        if not cells.counts[code]:
            labels[code] = None
    return relabel(cells, labels)


def _rejudged(old: Column, cells: Categories | Floats, first: bool, name: str = "") -> Column:
    """The kind follows the cells, as in a table being typed, unless something else gave it."""
    kept = replace(old, cells=cells)
    if (
        old.reason in (CHOSEN, DECLARED)
        or judged(old.name, old.cells, first=first).kind != old.kind
    ):
        return kept
    # Words typed among numbers are mistakes to show, while the numbers are the more.
    if old.kind == "numeric" and 0 < len(stray_rows(kept)) < np.count_nonzero(kept.known):
        return kept
    return judged(name or old.name, cells, first=first)
