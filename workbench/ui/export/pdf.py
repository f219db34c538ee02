"""A handout as an A4 PDF. It is painted with the window's own pieces, and needs no TeX."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QTextLayout, QTextOption

from workbench.engine.work import Work
from workbench.report.blocks import (
    Block,
    Bullets,
    Equation,
    Grid,
    Heading,
    Illustration,
    Paragraph,
    title,
)
from workbench.results.notation import Row
from workbench.ui.core import theme
from workbench.ui.widgets.math_layout import Box, paragraph

from .image import COLUMN, Picture, pdf

_PAGE = QSize(794, 1123)
_LEFT, _TOP = (_PAGE.width() - COLUMN) / 2, 64
_BOTTOM = _PAGE.height() - _TOP
_HEADINGS = {1: (24, 0), 2: (17, 20), 3: (13, 12), 4: (13, 10)}
"""For each level, the font's size and the space above."""
_PADDING = 7


@dataclass(frozen=True)
class Strip:
    """A piece that no page break may cut. It paints from the origin down."""

    height: float
    paint: Callable[[QPainter], object] = lambda painter: None
    keep: bool = False
    """Whether it stays on one page with the next."""
    head: "Strip | None" = None
    """What a page that starts with it repeats first."""


def printed(blocks: Sequence[Block]) -> Work[bytes]:
    """The window may paint between any two steps, so each borrows the paper's look anew."""
    strips: list[Strip] = []
    for index, block in enumerate(blocks):
        with theme.borrowed(theme.Look()):
            strips += _strips(block)
        yield index / len(blocks) / 2
    pages = _pages(strips)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = pdf(buffer, _PAGE)
    writer.setTitle(title(blocks))
    with QPainter(writer) as painter:
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            with theme.borrowed(theme.Look()):
                _paint_page(painter, page, f"{number} / {len(pages)}")
            yield (1 + number / len(pages)) / 2
    return bytes(buffer.data().data())


def _paint_page(painter: QPainter, strips: Sequence[Strip], foot: str) -> None:
    painter.setFont(theme.font(11))
    painter.setPen(theme.color("muted"))
    painter.drawText(QRectF(_LEFT, _BOTTOM, COLUMN, _TOP), Qt.AlignmentFlag.AlignCenter, foot)
    painter.translate(_LEFT, _TOP)
    for strip in strips:
        strip.paint(painter)
        painter.translate(0, strip.height)
    painter.resetTransform()


def _pages(strips: Sequence[Strip]) -> list[list[Strip]]:
    pages: list[list[Strip]] = [[]]
    group: list[Strip] = []
    for index, strip in enumerate(strips, 1):
        group.append(strip)
        if not strip.keep or index == len(strips):
            if pages[-1] and sum(s.height for s in pages[-1] + group) > _BOTTOM - _TOP:
                pages.append([group[0].head] if group[0].head else [])
            pages[-1] += group
            group = []
    return pages


def _strips(block: Block) -> Iterator[Strip]:
    match block:
        case Heading(words, level):
            size, above = _HEADINGS[level]
            lines = _lines(words, size, True, "accent" if level == 4 else "text")
            yield from (replace(s, keep=True) for s in (Strip(above), *lines, Strip(size / 5)))
        case Paragraph(words, strong):
            yield from (Strip(6 if strong else 1), *_lines(words, 16 if strong else 13, strong))
        case Bullets(items):
            for item in items:
                yield replace(_lines("•", 13, left=3)[0], height=0, keep=True)
                yield from (*_lines(item, 13, left=16), Strip(2))
        case Equation(node):
            nodes = node.items if isinstance(node, Row) else (node,)
            yield from (_formula(line) for _, _, line in paragraph(nodes, 15, COLUMN - 16).children)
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

        return Strip(1.5 * size, paint)

    return [strip(index) for index in range(layout.lineCount())]


def _formula(line: Box) -> Strip:
    return Strip(line.ascent + line.descent + 6, lambda p: line.paint(p, 16, line.ascent + 3))


def _tables(grid: Grid) -> Iterator[Strip]:
    metrics = QFontMetricsF(theme.font(12, bold=True))
    widths = [
        min(max(map(metrics.horizontalAdvance, cells)) + 2 * _PADDING + 3, COLUMN / 2)
        for cells in zip(grid.header, *grid.rows, strict=True)
    ]
    for group in grid.split(widths, COLUMN):
        part, kept = grid.keeping(group), [widths[index] for index in group]
        head = replace(_row(part.header, kept, part.right, heading=True), keep=True)
        rows = (replace(_row(cells, kept, part.right), head=head) for cells in part.rows)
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
