"""A formula or a table by itself, to paste into a word processor or a slide."""

import csv
import io
from html import escape

from workbench.engine.message import Problem
from workbench.engine.work import Work
from workbench.formats.tables import writer
from workbench.results.display import Display
from workbench.results.grid import Cell, TermGrid
from workbench.results.notation import Node

from .html import mathml

MOST_CELLS = 20_000
# Without the last property, Excel would take 3/8 for a date and =A1 for a formula.
_CELL = r"border:1px solid #aab2bf;padding:2px 8px;mso-number-format:'\@'"


def math_element(node: Node) -> str:
    """Word turns this text into an equation as it is pasted."""
    return f'<math xmlns="http://www.w3.org/1998/Math/MathML" display="block">{mathml(node)}</math>'


def formatted_table(table: TermGrid, display: Display) -> Work[tuple[str, str]]:
    """The cells as they read on screen: as HTML, and as lines of text with tabs."""
    count, columns = len(table.rows), range(len(table.header))
    if count * len(columns) > MOST_CELLS:
        raise Problem(
            "Up to {limit} cells copy with their format. Copy this table for a spreadsheet.",
            limit=MOST_CELLS,
        )
    rows, lines = [], io.StringIO()
    plain, header = csv.writer(lines, dialect="excel-tab"), table.headings
    for index in range(-1, count):
        cells = [table.cell(index, column) for column in columns] if index >= 0 else header
        texts = [_as_read(cell, display) for cell in cells]
        plain.writerow(map(writer.escape, texts))
        tag = "td" if index >= 0 else "th"
        each = zip(cells, header, texts, strict=True)
        rows.append("".join(_element(tag, c, c.align or top.align, s) for c, top, s in each))
        yield (index + 1) / (count + 1)
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    markup = f'<meta charset="utf-8"><table style="border-collapse:collapse">{body}</table>'
    return markup, lines.getvalue()


def _as_read(cell: Cell, display: Display) -> str:
    remark, content = cell.texts(display)
    if cell.fraction and cell.term and remark == cell.term.fraction():
        return f"{remark} {'≈' if cell.term.is_rounded(display.decimals) else '='} {content}"
    return f"{remark} {content}" if remark else content


def _element(tag: str, cell: Cell, align: str, words: str) -> str:
    weight = "bold" if cell.bold else "normal"
    return f'<{tag} style="text-align:{align};font-weight:{weight};{_CELL}">{escape(words)}</{tag}>'
