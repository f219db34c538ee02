"""Plots, networks and tables of results as pictures: PNG, SVG or PDF, at any size."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import cast

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message
from workbench.language import text
from workbench.report.blocks import MOST_COLUMNS, MOST_ROWS
from workbench.results.diagram import NetworkDiagram
from workbench.results.display import Display
from workbench.results.figure import Figure
from workbench.results.grid import TermGrid
from workbench.ui.core import theme
from workbench.ui.plot.drawing import paint_figure
from workbench.ui.plot.widget import Plot
from workbench.ui.tabs.network.canvas.surface import Surface, paint_whole, whole_size
from workbench.ui.widgets.cells import measure, paint_cell
from workbench.ui.widgets.term_table import TermTable

COLUMN = 660
"""The width of a handout's text, in pixels."""
DPI = 96
SHARPNESS = 2
"""Pixels of a PNG for each of the picture's own, unless a size is asked for."""
_ROW, _MARGIN = 24, 6
_PAGE, _LARGEST = (COLUMN, 620), (3000, 3000)


@dataclass(frozen=True)
class Picture:
    """It is always in light colours."""

    name: str
    size: tuple[int, int]
    draw: Callable[[QPainter, QRectF], None]
    """Works at the interface's text size, as the widget does."""
    look: theme.Look = field(default_factory=lambda: replace(theme.look(), name="light"))

    def paint(self, painter: QPainter, place: QRectF) -> None:
        """Text and lines grow with the place, and the picture takes up what room is left."""
        zoom = min(place.width() / self.size[0], place.height() / self.size[1]) / self.look.scale
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(place.topLeft())
        painter.scale(zoom, zoom)
        with theme.borrowed(self.look):
            room = QRectF(0, 0, place.width() / zoom, place.height() / zoom)
            painter.fillRect(room, theme.color("card"))
            self.draw(painter, room)
        painter.restore()

    def image(self, size: tuple[int, int] | None = None) -> QImage:
        pixels = QSize(*size) if size else QSize(*self.size) * SHARPNESS
        image = QImage(pixels, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self.paint(painter, QRectF(image.rect()))
        return image

    def encoded(self, suffix: str, size: tuple[int, int] | None = None) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        place = QRect(0, 0, *(size or self.size))
        if suffix == ".png":
            self.image(size).save(buffer, "PNG")  # type: ignore[call-overload]
        else:
            device = _svg(buffer, place) if suffix == ".svg" else pdf(buffer, place.size())
            device.setTitle(self.name)
            with QPainter(device) as painter:
                self.paint(painter, QRectF(place))
        data = bytes(buffer.data().data())
        # A name that starts with a dot is no CSS, and a browser would drop the whole list of fonts.
        return data.replace(b".AppleSystemUIFont", b"system-ui") if suffix == ".svg" else data


Drawable = Figure | NetworkDiagram | TermGrid


def drawable_in(widget: QWidget) -> Drawable | None:
    """What the widget shows, if that can leave as a picture."""
    if isinstance(widget, TermTable):
        return widget.form if widget.header else None
    if isinstance(widget, Surface):
        return widget.shown if widget.shown.nodes else None
    return widget.drawing.frame.figure if isinstance(widget, Plot) and widget.drawing else None


def name_of(part: Drawable) -> str:
    return text(Message("Network canvas") if isinstance(part, NetworkDiagram) else part.name)


def picture_of(part: Drawable, display: Display, on_screen: QSize | None = None) -> Picture:
    """A plot keeps roughly its shape on screen, and a network its own size, or else fits a page."""
    if isinstance(part, TermGrid):
        return _of_table(part, display)
    if isinstance(part, NetworkDiagram):
        most = _LARGEST if on_screen else _PAGE
        size = cast(tuple[int, int], _Measured(lambda: _within(whole_size(part, display), most)))
        return Picture(name_of(part), size, partial(paint_whole, part, display))
    size = _page_size(part)
    if on_screen:
        width, height = (
            side / theme.look().scale for side in (on_screen.width(), on_screen.height())
        )
        size = round(min(max(width, 420), 2000)), round(min(max(height, 280), 1600))

    def draw(painter: QPainter, room: QRectF) -> None:
        margin = theme.px(_MARGIN)
        paint_figure(painter, part, room.adjusted(margin, margin, -margin, -margin), display)

    return Picture(name_of(part), size, draw)


class _Measured:
    """A size that is found when first read, which is while painting.

    A job names its pictures on a thread of its own, but the theme and its fonts belong to the
    interface's thread.
    """

    def __init__(self, measure: Callable[[], tuple[int, int]]) -> None:
        self._measure = cache(measure)

    def __getitem__(self, side: int) -> int:
        return self._measure()[side]


def _within(size: tuple[int, int], most: tuple[int, int]) -> tuple[int, int]:
    share = min(most[0] / size[0], most[1] / size[1], 1)
    return max(round(size[0] * share), 1), max(round(size[1] * share), 1)


def _page_size(part: Figure) -> tuple[int, int]:
    width, height = part.least
    wide = COLUMN if width >= 240 else 420
    return wide, min(max(round(0.85 * wide * height / width), 280), 420)


def pdf(buffer: QBuffer, pixels: QSize) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setResolution(DPI)
    writer.setCreator("Bayes Workbench")
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(pixels) / DPI, QPageSize.Unit.Inch, "", exact))
    writer.setPageMargins(QMarginsF())
    return writer


def _svg(buffer: QBuffer, place: QRect) -> QSvgGenerator:
    # SVG Tiny, the default, has no clipping.
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(DPI)
    generator.setSize(place.size())
    generator.setViewBox(place)
    return generator


def _of_table(table: TermGrid, display: Display) -> Picture:
    """All its rows and columns up to the limits, not only those in sight."""
    header = table.headings[:MOST_COLUMNS]
    count = min(len(table.rows), MOST_ROWS)
    lines = [header, *([table.cell(r, c) for c in range(len(header))] for r in range(count))]
    widths = [max(measure(cell, display) for cell in cells) for cells in zip(*lines, strict=True)]

    def draw(painter: QPainter, room: QRectF) -> None:
        margin = theme.line(_MARGIN)
        room = room.adjusted(margin, margin, -margin, -margin)
        spare, height = (room.width() - sum(widths)) / len(widths), room.height() / len(lines)
        for index, cells in enumerate(lines):
            place = QRectF(room.left(), room.top() + index * height, room.width(), height)
            if index:
                rule = "neutral" if index == 1 or index - 1 in table.rules else "grid"
                painter.fillRect(place.adjusted(0, 0, 0, theme.line(1) - height), theme.color(rule))
            for cell, width in zip(cells, widths, strict=True):
                place.setWidth(width + spare)
                if cell.ground:
                    painter.fillRect(place.adjusted(1, 2, -1, -1), theme.color(cell.ground))
                paint_cell(painter, place, cell, display)
                place.translate(place.width(), 0)

    width = round(sum(widths) / theme.look().scale) + 2 * (_MARGIN + len(widths))
    return Picture(name_of(table), (width, len(lines) * _ROW + 2 * _MARGIN), draw)
