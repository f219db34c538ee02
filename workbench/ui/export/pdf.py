"""A handout as an A4 PDF. It is painted with the window's own pieces, and needs no TeX."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QTextLayout, QTextOption

from workbench.engine.work import Work, finish, portion
from workbench.report.blocks import (
    Block,
    Bullets,
    Equation,
    Grid,
    Heading,
    Illustration,
    Item,
    PageBreak,
    Paragraph,
    Room,
    title,
)
from workbench.results.notation import Node, Row
from workbench.ui.core import theme
from workbench.ui.widgets.math_layout import Box, paragraph

from .image import COLUMN, Picture, pdf

PAGE = QSize(794, 1123)
_LEFT, _TOP = (PAGE.width() - COLUMN) / 2, 64
_BOTTOM = PAGE.height() - _TOP
_HEADINGS = {1: (24, 0), 2: (17, 20), 3: (13, 12), 4: (13, 10)}
"""For each level, the font's size and the space above."""
_PADDING, _HANGING = 7, 28
_BODY, _MATHS = 13, 14
_UNBROKEN = 400
"""A table up to this height stays on one page."""
_LEAST_ROOM = 3
"""The lines to answer on that must share a page with their question."""


@dataclass(frozen=True)
class Strip:
    """A piece that no page break may cut. It paints from the origin down."""

    height: float
    paint: Callable[[QPainter], object] = lambda painter: None
    keep: bool = False
    """Whether it stays on one page with the next."""
    head: "Strip | None" = None
    """What a page that starts with it repeats first."""
    blank: bool = False
    """Whether it is left out at the top of a page."""
    width: float = 0
    """Of a line of text."""
    section: bool = False
    """Whether it opens a section, such as a question."""
    opens: str = ""
    """The title of the part that it opens, such as one student's version."""


_NEW_PAGE = Strip(0)


def printed(blocks: Sequence[Block]) -> Work[bytes]:
    laid_out = yield from portion(paginated(blocks), 0, 0.5)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = pdf(buffer, PAGE)
    writer.setTitle(title(blocks))
    with QPainter(writer) as painter:
        for number, (page, foot) in enumerate(zip(laid_out, feet(laid_out), strict=True), 1):
            if number > 1:
                writer.newPage()
            paint_page(painter, page, foot)
            yield (1 + number / len(laid_out)) / 2
    return bytes(buffer.data().data())


def feet(pages: Sequence[Sequence[Strip]]) -> list[str]:
    """Of several parts, each counts its own pages and names itself, since they are handed apart."""
    starts = [index for index, page in enumerate(pages) if page[0].opens or not index]
    return [
        f"{pages[start][0].opens} · " * (len(starts) > 1) + f"{index + 1} / {end - start}"
        for start, end in pairwise([*starts, len(pages)])
        for index in range(end - start)
    ]


def pages(blocks: Sequence[Block]) -> list[list[Strip]]:
    return finish(paginated(blocks))


def paginated(blocks: Sequence[Block]) -> Work[list[list[Strip]]]:
    """The window may paint between any two steps, so each borrows the paper's look anew."""
    strips: list[Strip] = []
    for index, block in enumerate(blocks):
        with theme.borrowed(theme.Look()):
            strips += _strips(block)
        yield index / len(blocks)
    return _pages(strips)


@theme.borrowed(theme.Look())
def paint_page(painter: QPainter, strips: Sequence[Strip], foot: str) -> None:
    painter.save()
    painter.setFont(theme.font(11))
    painter.setPen(theme.color("muted"))
    foot = painter.fontMetrics().elidedText(foot, Qt.TextElideMode.ElideLeft, COLUMN)
    painter.drawText(QRectF(_LEFT, _BOTTOM, COLUMN, _TOP), Qt.AlignmentFlag.AlignCenter, foot)
    painter.translate(_LEFT, _TOP)
    for strip in strips:
        strip.paint(painter)
        painter.translate(0, strip.height)
    painter.restore()


def _pages(strips: Sequence[Strip]) -> list[list[Strip]]:
    pages: list[list[Strip]] = [[]]
    group: list[Strip] = []
    for index, strip in enumerate(strips, 1):
        group.append(strip)
        height = sum(s.height for s in group)
        if strip.keep and index < len(strips) and height < (_BOTTOM - _TOP) / 2:
            continue
        if sum(s.height for s in pages[-1]) + height <= _BOTTOM - _TOP or not pages[-1]:
            pages[-1] += group
        elif not group[0].blank:
            pages.append([group[0].head, *group] if group[0].head else group)
        if strip is _NEW_PAGE:
            pages.append([])
        group = []
    return [page for page in pages if any(strip.height for strip in page)]


def _strips(block: Block) -> Iterator[Strip]:
    match block:
        case Heading(words, level):
            size, above = _HEADINGS[level]
            lines = _lines(words, size, True, "accent" if level == 4 else "text")
            gap = Strip(above, section=level == 2, opens=words * (level == 1))
            yield from (replace(s, keep=True) for s in (gap, *lines, Strip(size / 5)))
        case Paragraph(words, strong, keep):
            lines = [Strip(6 if strong else 1), *_lines(words, 16 if strong else _BODY, strong)]
            yield from (replace(s, keep=True) for s in lines) if keep else lines
        case Bullets(items):
            for item in items:
                yield replace(_lines("•", _BODY, left=3)[0], height=0, keep=True)
                yield from (*_lines(item, _BODY, left=16), Strip(2))
        case Equation(node, answer):
            yield from map(_formula, _formula_lines(node, answer))
        case Item():
            yield from (replace(strip, keep=True) for strip in (Strip(4), *_item(block)))
        case Room(count):
            yield Strip(1.5 * _BODY * min(count, _LEAST_ROOM))
            yield from [Strip(1.5 * _BODY, blank=True)] * (count - _LEAST_ROOM)
        case PageBreak():
            yield _NEW_PAGE
        case Grid():
            yield from _tables(block)
        case Illustration(Picture() as picture):
            place = QRectF((COLUMN - picture.size[0]) / 2, 6, *picture.size)
            yield Strip(place.bottom() + 6, lambda painter: picture.paint(painter, place))


def _lines(
    words: str,
    size: int,
    bold: bool = False,
    color: str = "text",
    left: float = 0,
    width: float = 0,
    right: bool = False,
) -> list[Strip]:
    """Wrapped text, a strip for each line."""
    layout = QTextLayout(words.replace("\n", "\u2028"), theme.font(size, bold))
    option = QTextOption(Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width or COLUMN - left)
    layout.endLayout()

    def strip(index: int) -> Strip:
        def paint(painter: QPainter) -> None:
            painter.setPen(theme.color(color))
            line = layout.lineAt(index)
            line.draw(painter, QPointF(left, 1.1 * size - line.ascent()))

        return Strip(1.5 * size, paint, width=layout.lineAt(index).naturalTextWidth())

    return [strip(index) for index in range(layout.lineCount())]


def _formula_lines(node: Node, answer: str = "") -> list[Box]:
    nodes, room = node.items if isinstance(node, Row) else (node,), COLUMN - _HANGING
    font = theme.font(_MATHS, bold=True)
    width = QFontMetricsF(font).horizontalAdvance(answer)
    lines = [line for _, _, line in paragraph(nodes, _MATHS, room - min(width, room / 4)).children]
    if answer:
        if lines[-1].width + width > room:
            lines.append(Box())
        lines[-1].put(Box(width, 0.92 * _MATHS, 0.26 * _MATHS, (answer, font)), lines[-1].width)
    return lines


def _formula(line: Box) -> Strip:
    height = line.ascent + line.descent + 5
    return Strip(height, lambda painter: line.paint(painter, _HANGING, line.ascent + 2))


def _item(item: Item) -> list[Strip]:
    """A formula of one line follows the words, if there is room."""
    words = _lines(item.text, _BODY, left=_HANGING)
    formula = _formula_lines(item.node) if item.node else []
    mark, last = _lines(item.mark, _BODY, bold=True)[0], words[-1]
    left = _HANGING + last.width + 6 * bool(item.text)
    if not formula or (item.text and (formula[1:] or left + formula[0].width > COLUMN)):
        return [replace(mark, height=0), *words, *map(_formula, formula)]
    box, baseline = formula[0], 1.1 * _BODY
    above = Strip(max(box.ascent - baseline, 0))
    inline = Strip(0, lambda painter: box.paint(painter, left, baseline))
    last = replace(last, height=max(last.height, baseline + box.descent + 3))
    lines = [*words[:-1], above, inline, last, *map(_formula, formula[1:])]
    lines.insert(0 if words[1:] else 1, replace(mark, height=0))
    return lines


def _tables(grid: Grid) -> Iterator[Strip]:
    metrics = QFontMetricsF(theme.font(12, bold=True))
    widths = [
        min(max(map(metrics.horizontalAdvance, cells)) + 2 * _PADDING + 3, COLUMN / 2)
        for cells in zip(grid.header, *grid.rows, strict=True)
    ]
    for group in grid.split(widths, COLUMN):
        part, kept = grid.keeping(group), [widths[index] for index in group]
        head = replace(_row(part.header, kept, part.right, heading=True), keep=True)
        rows = [replace(_row(cells, kept, part.right), head=head) for cells in part.rows]
        if sum(each.height for each in rows) <= _UNBROKEN:
            rows[:-1] = [replace(each, keep=True) for each in rows[:-1]]
        yield from (Strip(4, keep=True), head, *rows, Strip(8))


def _row(
    cells: Sequence[str], widths: Sequence[float], right: Sequence[bool], heading: bool = False
) -> Strip:
    columns = [
        _lines(cell, 12, heading, "text", sum(widths[:i]) + _PADDING, widths[i] - 2 * _PADDING, end)
        for i, (cell, end) in enumerate(zip(cells, right, strict=True))
    ]
    height = max(sum(line.height for line in lines) for lines in columns) + 2

    def paint(painter: QPainter) -> None:
        rule = theme.color("neutral" if heading else "grid")
        painter.fillRect(QRectF(0, height - 1, sum(widths), 0.7), rule)
        for lines in columns:
            painter.save()
            for line in lines:
                line.paint(painter)
                painter.translate(0, line.height)
            painter.restore()

    return Strip(height, paint)
