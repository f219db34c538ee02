"""A handout's pages, as they will be printed."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from workbench.ui.core import theme
from workbench.ui.export.pdf import PAGE, Strip, feet, paint_page

_GAP = 14


class Pages(QWidget):
    """One above another, as wide as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[Sequence[Strip]] = ()
        self.faded = False

    def show_pages(self, pages: Sequence[Sequence[Strip]], faded: bool = False) -> None:
        self.pages, self.faded = pages, faded
        self._fit()
        self.update()

    def top_of(self, section: int) -> int:
        """Where this question starts. The first one starts with the page."""
        tops = [
            index * (PAGE.height() * self._scale + _GAP)
            + sum(each.height for each in page[:place]) * self._scale
            for index, page in enumerate(self.pages)
            for place, strip in enumerate(page)
            if strip.section
        ]
        return round(tops[section]) if 0 < section < len(tops) else 0

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        edge, scale = theme.color("border"), self._scale
        with QPainter(self) as painter, theme.borrowed(theme.Look()):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.45 if self.faded else 1)
            for index, (page, foot) in enumerate(zip(self.pages, feet(self.pages), strict=True)):
                top = index * (PAGE.height() * scale + _GAP) + 1
                place = QRectF(1, top, PAGE.width() * scale, PAGE.height() * scale)
                if place.intersects(QRectF(event.rect())):
                    painter.save()
                    painter.setPen(edge)
                    painter.setBrush(Qt.GlobalColor.white)
                    painter.drawRect(place)
                    painter.translate(place.topLeft())
                    painter.scale(scale, scale)
                    paint_page(painter, page, foot)
                    painter.restore()

    @property
    def _scale(self) -> float:
        return max(self.width() - 8, 1) / PAGE.width()

    def _fit(self) -> None:
        self.setMinimumHeight(round(len(self.pages) * (PAGE.height() * self._scale + _GAP)))
