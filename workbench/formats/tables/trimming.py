"""What lies in the table's rectangle and is no data: empty rows, totals, a neighbouring table."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.engine.message import Message, Problem
from workbench.engine.tables.figures import is_number
from workbench.engine.tables.labels import without_unused
from workbench.engine.tables.table import Categories, Mask, label_of
from workbench.engine.work import Work

from .body import FOOTER, skipped_below
from .options import Options
from .raw_row import RawRow
from .raw_table import RawColumn, RawTable, Remarks, excerpt
from .totals import total_rows


def trim(draft: RawTable, options: Options, remarks: Remarks) -> Work[RawTable]:
    columns = _first_table(draft, remarks) if len(draft.lines) else []
    if not columns:
        raise Problem("The table has column names, but no rows of data.")
    empty = yield from _rows_equal(columns, [""] * len(columns))
    keep = ~empty
    if len(columns) > 1:
        repeated = keep & (yield from _rows_equal(columns, [c.name.strip() for c in columns]))
        if repeated.any():
            line = int(draft.lines[repeated.argmax()])
            remarks.notes.append(Message("Skipped the header, repeated on line {line}.", line=line))
            keep &= ~repeated
    if not keep.any():
        raise Problem("The table has column names, but no rows of data.")

    def raw_row(row: int) -> RawRow:
        return RawRow(int(draft.lines[row]), [_text(column, row) for column in columns])

    if options.skip_totals and not any(column.declared.kind for column in columns):
        if footer := _footnotes(columns, np.flatnonzero(keep)[-FOOTER:][1:].tolist()):
            remarks.notes.append(skipped_below(len(footer), raw_row(footer[0])))
            keep[footer] = False
        totals = yield from total_rows([column.cells for column in columns], keep)
        if 0 < (count := int(totals.sum())) < keep.sum():
            first = raw_row(int(totals.argmax()))
            remarks.notes.append(
                Message(
                    "Skipped {n:# row|# rows} of totals, from line {line}: “{text}”.",
                    n=count,
                    line=first.line,
                    text=excerpt(first.cells),
                )
            )
            keep &= ~totals
    if keep.all():
        return RawTable(tuple(columns), draft.lines)
    kept = []
    for column in columns:
        cells = column.cells
        cells = without_unused(cells.take(keep)) if isinstance(cells, Categories) else cells[keep]
        kept.append(replace(column, cells=cells))
        yield None
    return RawTable(tuple(kept), draft.lines[keep])


def _equal(column: RawColumn, text: str) -> Mask:
    cells = column.cells
    if not isinstance(cells, Categories):
        return np.isnan(cells) & (not text)
    matches = np.array([label.strip() == text for label in cells.labels], bool)
    return matches[cells.codes] if matches.any() else np.zeros(len(cells.codes), bool)


def _rows_equal(columns: Sequence[RawColumn], texts: Sequence[str]) -> Work[Mask]:
    yield None
    rows = _equal(columns[0], texts[0])
    yield None
    for column, text in zip(columns[1:], texts[1:], strict=True):
        if not rows.any():
            break
        rows &= _equal(column, text)
        yield None
    return rows


def _first_table(draft: RawTable, remarks: Remarks) -> list[RawColumn]:
    """Without the columns that have neither name nor cells, or another table beyond them."""
    blocks: list[list[RawColumn]] = [[]]
    for column in draft.columns:
        if column.name.strip() or not _equal(column, "").all():
            blocks[-1].append(column)
        elif blocks[-1]:
            blocks.append([])
    columns = blocks[0]
    for block in filter(None, blocks[1:]):
        names = {column.name for column in columns} - {""}
        repeats = 2 * sum(column.name in names for column in block) > len(block)
        if repeats or (len(columns) > 1 and abs(_height(block) - _height(columns)) > 1):
            remarks.doubts.append(
                Message(
                    "Another table seems to stand to the right, from “{name}” on. It is left out.",
                    name=block[0].name or _text(block[0], int(_equal(block[0], "").argmin())),
                )
            )
            break
        columns += block
    return columns


def _height(columns: Sequence[RawColumn]) -> int:
    return max(int(np.flatnonzero(~_equal(column, "")).max(initial=0)) for column in columns)


def _text(column: RawColumn, row: int) -> str:
    cells = column.cells
    if isinstance(cells, Categories):
        return cells.labels[cells.codes[row]].strip()
    return "" if np.isnan(cells[row]) else label_of(cells[row])


def _footnotes(columns: Sequence[RawColumn], last_rows: list[int]) -> list[int]:
    """The rows at the end that hold a sentence in the first of several columns, and no more."""
    footer: list[int] = []
    cells = columns[0].cells
    for row in reversed(last_rows if len(columns) > 2 else []):
        text, *others = (_text(column, row) for column in columns)
        if any(others) or not isinstance(cells, Categories) or cells.counts[cells.codes[row]] > 1:
            break
        prose = len(text) > 2 * max(map(len, cells.labels[:2])) or re.search("[:：]", text)
        if not prose or is_number(text):
            break
        footer.insert(0, row)
    return footer
