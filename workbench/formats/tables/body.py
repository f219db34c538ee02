"""The fourth step: the rows under the header, gathered into columns until the table ends."""

from array import array
from collections import deque
from collections.abc import Sequence
from itertools import islice, zip_longest

import numpy as np

from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Categories, Floats
from workbench.engine.work import Work

from .header_odds import SURE, header_odds
from .layout import is_rule
from .limits import check_shape
from .options import SPACES, WIDE_SPACES
from .raw_row import RawRow
from .raw_table import (
    Collector,
    Declaration,
    Grid,
    RawColumn,
    RawTable,
    Remarks,
    TableLayout,
    excerpt,
)

BLOCK_CELLS = 50_000
FOOTER = 10
"""The most lines that a note under the table is taken to have."""


def gather(grid: Grid, layout: TableLayout, limit: int | None, remarks: Remarks) -> Work[RawTable]:
    """With a `limit`, only so many of the file's rows."""
    # Where spaces part the cells, none can be empty.
    spaced = grid.assumed.separator in (SPACES, WIDE_SPACES)
    width = len(layout.names)
    collectors = [Collector() for _ in range(width)]
    lines = array("I")
    block: list[list[str]] = []
    recent: deque[RawRow] = deque(maxlen=100)
    odd: list[RawRow] = []
    short: list[RawRow] = []
    gap, gaps = False, 0

    def flush() -> None:
        check_shape(len(lines), width)
        for collector, texts in zip(collectors, zip(*block, strict=True), strict=False):
            collector.add(texts)
        block.clear()

    for count, row in enumerate(islice(grid.rows(), limit), 1):
        if count % max(20, BLOCK_CELLS // width) == 0:
            flush()
            yield min(row.line / grid.line_count, 1)
        text = "".join(row.cells).strip()
        if row.line < layout.first_line or (not lines and is_rule(row) and not grid.layout):
            continue
        if not text:
            gap = True
            continue
        # Only the first few gaps are examined, as some files have one after every row.
        if gap and (gaps := gaps + 1) <= 20 and _starts_another(row, recent, layout):
            remarks.doubts.append(
                Message(
                    "The table seems to end before line {line} (“{text}”), so the rest is unread.",
                    line=row.line,
                    text=excerpt(row.cells),
                )
            )
            break
        gap = False
        if len(row.cells) > width and not "".join(row.cells[width:]).strip():
            del row.cells[width:]
        if len(row.cells) != width and (spaced or len(row.cells) > width or len(row.cells) == 1):
            # A fault, unless it proves to be a footnote or a comment.
            odd.append(row)
            if len(odd) > FOOTER:
                raise _ragged(odd[0], width)
            continue
        if odd:
            if faulty := [r for r in odd if not r.cells[0].startswith("#") and not is_rule(r)]:
                raise _ragged(faulty[0], width)
            odd.clear()
        if len(row.cells) < width:
            short.append(row if not short else short[0])
            row = RawRow(row.line, row.cells + [""] * (width - len(row.cells)))
        block.append(row.cells)
        lines.append(row.line)
        recent.append(row)
    flush()
    _remark_on_end([row for row in odd if not is_rule(row)], recent, width, remarks)
    if short:
        remarks.doubts.append(
            Message(
                "{n:# row has|# rows have} fewer than {width} cells, first on line {line}. "
                "The last cells are taken as missing.",
                n=len(short),
                width=width,
                line=short[0].line,
            )
        )
    return drafted(layout, [c.categories() for c in collectors], np.array(lines, np.uint32))


def drafted(
    layout: TableLayout, columns: Sequence[Categories | Floats], lines: np.ndarray
) -> RawTable:
    parts = zip_longest(layout.names, columns, layout.declared)
    return RawTable(tuple(RawColumn(n, c, d or Declaration()) for n, c, d in parts), lines)


def _starts_another(row: RawRow, above: Sequence[RawRow], layout: TableLayout) -> bool:
    """Whether the row after a gap is the title or the header of something else."""
    if len(above) < 3 or tuple(row.cells) == layout.names or len(row.filled) < 2:
        return False
    return header_odds(row, above) > SURE + (len(row.cells) == len(layout.names)) * 2


def _remark_on_end(
    odd: Sequence[RawRow], above: Sequence[RawRow], width: int, remarks: Remarks
) -> None:
    if not odd:
        return
    if not above or (len(odd[0].cells) > 1 and header_odds(odd[0], above) < SURE):
        raise _ragged(odd[0], width)
    remarks.notes.append(skipped_below(len(odd), odd[0]))


def skipped_below(count: int, first: RawRow) -> Message:
    return Message(
        "Skipped {n:# line|# lines} below the data, from line {line}: “{text}”.",
        n=count,
        line=first.line,
        text=excerpt(first.cells),
    )


def _ragged(row: RawRow, width: int) -> Problem:
    return Problem(
        "Line {line} (“{text}”) has {n:# cell|# cells}, but the table has "
        "{width:# column|# columns}. Mend that line, or choose another separator or header row.",
        line=row.line,
        text=excerpt(row.cells),
        n=len(row.cells),
        width=width,
    )
