"""The rows behind the open number, with only the columns that it counts, for the projector."""

from collections.abc import Sequence

import numpy as np

from workbench.engine.message import Message
from workbench.engine.tables.table import Column, Rows, Table
from workbench.engine.term import Term
from workbench.engine.words import RowsWithWord, excerpt

from .action import Action
from .grid import Cell, CellLike, LazyRows, TermGrid

WHOLE = 20
"""A table of up to so many rows keeps its order. In a longer one the counted rows come first."""
_SEARCHED, _DIGITS, _LETTERS = 150, 6, 20


def queries_under(term: Term) -> list[Rows]:
    """Those of the counts nearest to the Term, however deep they lie."""
    waiting, found = [term], list[Rows]()
    for each in waiting:
        if each.rows:
            found.append(each.rows)
        elif len(waiting) < _SEARCHED:
            waiting += list(each.operands())[:_SEARCHED]
    return found


def columns_in(queries: Sequence[Rows]) -> tuple[str, ...]:
    """In the table's order."""
    table = queries[0].table
    own = [rows for rows in queries if rows.table is table]
    counted = {id(cells) for rows in own for cells, _ in rows.conditions}
    named = {name for rows in own for name in rows.columns}
    return tuple(c.name for c in table.columns if id(c.cells) in counted or c.name in named)


def rows_grid(table: Table, names: Sequence[str], marks: Sequence[Rows]) -> TermGrid:
    """`marks` has the rows that were counted and, perhaps, those that they were counted among."""
    masks = [rows.mask() for rows in marks if rows.table is table]
    ranks = np.full(len(table), 2, np.int8)
    for rank, mask in reversed(list(enumerate(masks))):
        ranks[mask] = rank
    order = np.argsort(ranks, kind="stable") if len(table) > WHOLE else np.arange(len(table))
    columns = [table[name] for name in names]
    word = next((rows.word for rows in marks if isinstance(rows, RowsWithWord)), "")

    def line(place: int) -> list[CellLike]:
        row = int(order[place])
        ground, click = ("mark", "mark_pale", "")[ranks[row]], Action("take_row", row)
        number = Cell(f"{row + 1}", color="muted", ground=ground, click=click, bold=not ranks[row])
        cells = (_cell_text(column, row, word) for column in columns)
        return [number, *(Cell(each, ground=ground, click=click) for each in cells)]

    header: list[CellLike] = [Message("Row"), *names]
    return TermGrid(Message("Data"), header, LazyRows(len(table), line), subject=tuple(names))


def _cell_text(column: Column, row: int, word: str) -> str:
    """Simulated numbers have sixteen digits, and a message may have hundreds of letters."""
    written = column.text(row) or "?"
    if column.kind != "numeric":
        return excerpt(written, _LETTERS, word)
    if len(written.partition(".")[2]) > _DIGITS:
        return f"{column.numbers[row]:.{_DIGITS}g}" if abs(column.numbers[row]) < 1e5 else written
    return written
