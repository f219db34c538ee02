"""The cells of CSV, TSV, text in columns and pasted text."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from workbench.engine.message import Message, Problem
from workbench.engine.work import Work
from workbench.formats.networks.foreign import refuse_foreign

from .dialect import Dialect, find_separator, split
from .options import Options
from .quoting import find_quoting
from .raw_table import HEAD, Grid, Remarks
from .source import Text

_MARKUP = re.compile(r'\s*(<(\?xml|!doctype|html|table)|\[?\s*\{\s*"|%PDF|\{\\rtf)', re.I)


def split_text(text: Text, suffix: str, options: Options, remarks: Remarks) -> Work[Grid]:
    refuse_foreign(text.start(), suffix)
    told = re.fullmatch(r'"?sep=([^"\r\n])"?[,;\s]*', next(text.lines(), ""), re.I)
    first, last = _code_block(text, remarks) or (2 if told else 1, None)

    def lines() -> Iterator[str]:
        """Blank lines keep the numbering."""
        yield from ["\n"] * (first - 1)
        yield from islice(text.lines(), first - 1, last)

    head = list(islice(lines(), HEAD))
    if _MARKUP.match("".join(head[:5])):
        raise Problem(
            "This is a document or a web page, or JSON or XML, and no table. "
            "Save the table as CSV or XLSX, or copy its cells and paste them."
        )
    head = head[: max(5, 300_000 // max(map(len, head), default=1))]
    usual = told[1] if told else "\t" if suffix == ".tab" else None
    separator = options.separator or usual or find_separator(head)
    yield 0
    quoted = lines() if text.has_quotes else ()
    dialect = yield from find_quoting(separator, head, quoted, options.quote, remarks)
    encoding = text.stream.encoding
    assumed = replace(options, encoding=encoding, separator=separator, quote=dialect.quote)
    whole = dialect if last is None else None
    return Grid(lambda: split(lines(), dialect), text.line_count, assumed, dialect=whole)


def pasted_cells(text: str) -> list[list[str]]:
    """A block of cells as a spreadsheet copies it, with nothing interpreted."""
    return [row.cells or [""] for row in split(io.StringIO(text, newline=""), Dialect("\t"))]


def _code_block(text: Text, remarks: Remarks) -> tuple[int, int | None] | None:
    """Of notes in Markdown, the first and the last line of the first code block."""
    start = list(islice(text.lines(), 10))
    opening = next((i for i, line in enumerate(start, 1) if line.startswith("```")), 0)
    if not opening or "".join(start[: opening - 1]).count('"') % 2:
        return None
    lines = islice(text.lines(), opening, None)
    last = next((i for i, line in enumerate(lines, opening) if line.startswith("```")), None)
    if last and (any(map(str.strip, start[: opening - 1])) or any(map(str.strip, lines))):
        remarks.notes.append(
            Message(
                "Only the code block, lines {first} to {last}, is read.",
                first=opening + 1,
                last=last,
            )
        )
    return opening + 1, last
