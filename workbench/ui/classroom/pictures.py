"""Plots, networks and tables of results as pictures: PNG, SVG or PDF, at any size."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from ...engine.message import Message
from ...language import text
from ...report.blocks import MOST_COLUMNS, MOST_ROWS
from .. import theme
from ..plot import Plot
from ..plot.drawing import Drawing
from ..widgets.cells import measure, paint_cell
from ..widgets.term_table import TermTable

DPI = 96
SHARPNESS = 2
"""Pixels of a PNG for each of the picture's own, unless a size is asked for."""
_ROW, _MARGIN = 24, 6


@dataclass(frozen=True)
class Picture:
    """Make it within `paper.on_paper`, which gives it light colours. It outlives its widget."""

    name: str
    size: tuple[int, int]
    draw: Callable[[QPainter, QRectF], None]
    """Works at the interface's text size, as the widget does."""
    look: theme.Look = field(default_factory=theme.look)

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


def has_picture(widget: QWidget) -> bool:
    if isinstance(widget, Plot):
        return widget.figure is not None
    return bool(widget.header) if isinstance(widget, TermTable) else hasattr(widget, "as_picture")


def name_of(widget: QWidget) -> str:
    return widget.accessibleName() or text(Message("Picture"))


def picture_of(widget: QWidget, widest: int = 2000) -> Picture:
    """A plot or a network keeps roughly the shape that it has on screen."""
    if isinstance(widget, TermTable):
        return _of_table(widget)
    width, height = (side / theme.look().scale for side in (widget.width(), widget.height()))
    size = round(min(max(width, 420), widest)), round(min(max(height, 280), 0.8 * widest))
    if not isinstance(widget, Plot):
        return Picture(name_of(widget), size, getattr(widget, "as_picture")())  # noqa: B009
    figure, display = widget.figure, widget.tab.numbers.display

    def draw(painter: QPainter, room: QRectF) -> None:
        assert figure
        margin = theme.px(_MARGIN)
        Drawing(figure, room.adjusted(margin, margin, -margin, -margin), display).paint(painter)

    return Picture(name_of(widget), size, draw)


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


def _of_table(table: TermTable) -> Picture:
    """All its rows and columns up to the limits, not only those in sight."""
    display, header = table.tab.numbers.display, table.header[:MOST_COLUMNS]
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
