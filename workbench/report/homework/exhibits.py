"""The data of a question, as tables."""

from collections.abc import Collection, Sequence

from workbench.engine.message import Message
from workbench.engine.tables.table import Column, Table
from workbench.engine.words import words_of
from workbench.language import text
from workbench.report.blocks import Block, Grid, Paragraph
from workbench.report.line_breaks import breadth

_LINE = 88


def compact(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    right: bool = False,
    on_its_side: bool = False,
) -> Grid:
    """On its side if that fits the page and saves lines, as books print a narrow table."""
    lines = [tuple(" ".join(cell.splitlines()) for cell in cells) for cells in (header, *rows)]
    if (on_its_side or len(header) < len(rows)) and sum(
        max(map(breadth, cells)) + 3 for cells in lines
    ) <= _LINE:
        lines = list(zip(*lines, strict=True))
    return Grid(lines[0], tuple(lines[1:]), (False, *[right] * (len(lines[0]) - 1)))


def data_grid(table: Table, names: Sequence[str], texts: Collection[str] = ()) -> Grid:
    """These columns, with the rows numbered and a ? for a gap. The `texts` are read as words."""

    def cell(column: Column, row: int) -> str:
        words = column.text(row) or "?"
        return spaced(words) if column.name in texts else words

    columns = [column for column in table.columns if column.name in names]
    rows = [[str(i + 1), *(cell(c, i) for c in columns)] for i in range(len(table))]
    return compact(["", *(column.name for column in columns)], rows)


def spaced(words: str) -> str:
    """Chinese has no spaces, so a student could not tell where the model cuts it into words."""
    return words if words.isascii() else " / ".join(words_of(words))


def cut_short(shown: int, count: int) -> list[Block]:
    """Where a sheet cannot give all that its question needs, it says so."""
    words = Message(
        "Only {some} of {all} are listed: this is too large to work by hand.", some=shown, all=count
    )
    return [Paragraph(text(words))] if count > shown else []
