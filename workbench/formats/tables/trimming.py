"""What lies in the table's rectangle and is no data: empty rows, totals, a neighbouring table."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.engine.message import Message
from workbench.engine.tables.labels import without_unused
from workbench.engine.tables.table import Categories, Mask, label_of
from workbench.engine.work import Work

from .body import FOOTER, skipped_below
from .numbers import is_number
from .raw_table import RawColumn, RawRow, RawTable, Remarks

_TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|average|mean|[合总小]\s*计|总和|平均值?)[:：]?", re.I
)


def trim(draft: RawTable, remarks: Remarks) -> Work[RawTable]:
    columns = _first_table(draft, remarks)
    if not columns:
        return RawTable((), draft.lines[:0])
    empty = yield from _rows_equal(columns, [""] * len(columns))
    keep = ~empty
    if len(columns) > 1:
        repeated = keep & (yield from _rows_equal(columns, [c.name.strip() for c in columns]))
        if repeated.any():
            line = int(draft.lines[repeated.argmax()])
            remarks.notes.append(Message("Skipped the header, repeated on line {line}.", line=line))
            keep &= ~repeated
    footer = _footer(columns, np.flatnonzero(keep)[-FOOTER:][1:].tolist())
    if footer:
        first = RawRow(int(draft.lines[footer[0]]), [_text(c, footer[0]) for c in columns])
        remarks.notes.append(skipped_below(len(footer), first))
        keep[footer] = False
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


def _footer(columns: Sequence[RawColumn], last_rows: list[int]) -> list[int]:
    """The rows at the end that are totals or notes."""
    footer: list[int] = []
    for row in reversed(last_rows):
        filled = [(column, text) for column in columns if (text := _text(column, row))]
        (column, text), others = filled[0], [text for _, text in filled[1:]]
        cells = column.cells
        if not isinstance(cells, Categories) or cells.counts[cells.codes[row]] > 1:
            break
        total = _TOTAL.fullmatch(text) and others and all(map(is_number, others))
        if total and len(others) == len(columns) - 1:
            # "average" may be a label, and a full row that starts with it is then data.
            total = text.lower() not in ("average", "mean", "平均")
        prose = len(text) > 2 * max(map(len, cells.labels[:2])) or bool(re.search("[:：]", text))
        note = not others and len(columns) > 2 and column is columns[0] and prose
        if not (total or (note and not is_number(text))):
            break
        footer.insert(0, row)
    return footer
