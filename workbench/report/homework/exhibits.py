"""The data of a question, as tables."""

from collections.abc import Sequence

from workbench.engine.message import Message
from workbench.engine.tables.table import Table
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


def data_grid(table: Table, names: Sequence[str]) -> Grid:
    """These columns, with the rows numbered and a ? for a gap."""
    columns = [column for column in table.columns if column.name in names]
    rows = [[str(i + 1), *(c.text(i) or "?" for c in columns)] for i in range(len(table))]
    return compact(["", *(column.name for column in columns)], rows)


def cut_short(shown: int, count: int) -> list[Block]:
    """Where a sheet cannot give all that its question needs, it says so."""
    words = Message(
        "Only {some} of {all} are listed: this is too large to work by hand.", some=shown, all=count
    )
    return [Paragraph(text(words))] if count > shown else []
