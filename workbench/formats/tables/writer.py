"""CSV that Excel opens correctly, and in which no text becomes a formula."""

import codecs
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from workbench.engine.tables.figures import PLAIN
from workbench.engine.tables.table import Categories, Column, Table, label_of
from workbench.engine.work import Work
from workbench.formats.atomic import replacing

_FORMULA = re.compile(r"'*(\s*[=+\-@＝＋－＠]|[\t\r])")
_NEEDS_QUOTES = {
    ",": re.compile(r'[",;\t\r\n，；|]|^\s|\s$|\x27$'),
    "\t": re.compile(r'["\t\r\n]'),
}
BLOCK_CELLS = 40_000


def escape(text: str) -> str:
    """An apostrophe goes before what a spreadsheet would compute. A plain number stays."""
    if not _FORMULA.match(text) or PLAIN.fullmatch(text):
        return text
    # Without the space, it could be a label in single quotes, such as '-1'.
    return "'" + text + " " * text.rstrip(" ").endswith("'")


def unescape(text: str) -> str:
    if text[:1] != "'":
        return text
    return next((inner for inner in (text[1:], text[1:-1]) if escape(inner) == text != inner), text)


def write_csv(table: Table, path: str | Path) -> Work[None]:
    """UTF-8 with a byte-order mark. A failure or a cancellation leaves the old file as it was."""
    with replacing(Path(path)) as file:
        file.write(codecs.BOM_UTF8)
        for share, text in as_text(table, ","):
            file.write(text.encode(errors="replace"))
            yield share


def as_text(table: Table, separator: str, header: bool = True) -> Iterator[tuple[float, str]]:
    """Blocks of lines, each with the share done. With tabs, it pastes into a spreadsheet."""

    def field(text: str) -> str:
        text = escape(text)
        return (
            '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES[separator].search(text) else text
        )

    if header:
        yield 0, separator.join(field(column.name) for column in table.columns) + "\r\n"
    step = max(50, BLOCK_CELLS // max(len(table.columns), 1))
    for start in range(0, len(table), step):
        fields = [_fields(column, slice(start, start + step), field) for column in table.columns]
        lines = (separator.join(row) + "\r\n" for row in zip(*fields, strict=True))
        yield start / len(table), "".join(lines)


def _fields(column: Column, rows: slice, field: Callable[[str], str]) -> list[str]:
    cells = column.cells
    if not isinstance(cells, Categories):
        return ["" if value != value else label_of(value) for value in cells[rows].tolist()]
    codes, places = np.unique(cells.codes[rows], return_inverse=True)
    texts = ["" if code == cells.size else field(cells.labels[code]) for code in codes.tolist()]
    return np.array(texts, object)[places].tolist()
