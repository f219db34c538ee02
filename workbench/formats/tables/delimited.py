"""CSV, TSV, text in columns and pasted cells."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import TextIO

from workbench.engine.message import Message, Problem
from workbench.engine.work import Work

from .body import gather
from .bulk import gather_quickly
from .dialect import Dialect, find_separator, split
from .layout import HEAD, find_layout
from .limits import MAX_LINE, check_shape
from .options import Options
from .quoting import find_quoting
from .raw_table import RawTable, Remarks

BULK_LINES = 5000
"""A shorter file is read before pandas could be imported."""


def read_delimited(
    reopen: Callable[[], TextIO],
    line_count: int,
    options: Options,
    orange: bool,
    remarks: Remarks,
    limit: int | None,
) -> Work[tuple[RawTable, Options]]:
    """The table, and the options with the separator and the header filled in."""

    def progress(line: int) -> float:
        return min(line / max(line_count, 1), 1)

    with reopen() as stream:
        lines = _lines(stream)
        start = list(islice(lines, 50))
        separator = options.separator or ("\t" if orange else None)
        if start and (told := re.fullmatch(r'"?sep=([^"\r\n])"?[,;\s]*', start[0], re.I)):
            separator, start[0] = options.separator or told[1], "\n"
        lines = _inside_fence(start, lines, remarks)
        start = list(islice(lines, HEAD))
        _refuse_markup("".join(start[:5]))
        sample = start[: max(5, 300_000 // max(map(len, start), default=1))]
        separator = separator or find_separator(sample)
        with reopen() as whole:
            dialect = find_quoting(separator, sample, _lines(whole), options.quote, remarks)
        yield 0
        rows = split(chain(start, lines), dialect)
        head = list(islice(rows, HEAD + int(options.header or 0)))
        yield 0
        layout = find_layout(head, options, orange, remarks)
        yield 0
        # A quick refusal, with room for blank lines; the exact count comes as rows are read.
        check_shape(int(0.9 * line_count) - layout.first_line, len(layout.names))
        draft = None
        if line_count > BULK_LINES and limit is None:
            draft = yield from gather_quickly(reopen, dialect, layout, head, options, progress)
        if draft is None:
            wanted = islice(chain(head, rows), limit)
            draft = yield from gather(wanted, layout, remarks, progress, dialect.spaced)
    return draft, replace(
        options, separator=separator, quote=dialect.quote, header=layout.header_line
    )


def pasted_cells(text: str) -> list[list[str]]:
    """A block of cells as a spreadsheet copies it, with nothing interpreted."""
    lines = list(io.StringIO(text, newline=""))
    return [row.cells or [""] for row in split(lines, Dialect("\t"))]


def _lines(stream: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE), ""), 1):
        if len(line) == MAX_LINE:
            raise Problem(
                "Line {line} is longer than the limit of {n} characters.", line=number, n=MAX_LINE
            )
        yield line.removeprefix("\ufeff")


def _inside_fence(start: list[str], rest: Iterable[str], remarks: Remarks) -> Iterator[str]:
    """Of notes in Markdown, the first code block. Blank lines keep the numbering."""
    opening = next((i for i, line in enumerate(start[:10]) if line.startswith("```")), None)
    if opening is None or "".join(start[:opening]).count('"') % 2:
        yield from chain(start, rest)
        return
    yield from ["\n"] * (opening + 1)
    lines = chain(start[opening + 1 :], rest)
    for number, line in enumerate(lines, opening + 2):
        if line.startswith("```"):
            if any(map(str.strip, chain(start[:opening], lines))):
                remarks.notes.append(
                    Message(
                        "Only the code block, lines {first} to {last}, is read.",
                        first=opening + 2,
                        last=number - 1,
                    )
                )
            return
        yield line


def _refuse_markup(start: str) -> None:
    if re.match(r'\s*(<(\?xml|!doctype|html|table)|\[?\s*\{\s*"|%PDF|\{\\rtf)', start, re.I):
        raise Problem(
            "This is a document or a web page, or JSON or XML, and no table. "
            "Save the table as CSV or XLSX, or copy its cells and paste them."
        )
