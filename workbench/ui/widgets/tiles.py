"""A row of results, each on a card of its own."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message
from workbench.engine.term import Term
from workbench.language import text
from workbench.results.display import terms_in
from workbench.results.parts import Tile
from workbench.ui.core import theme
from workbench.ui.core.protocols import OpensTerms
from workbench.ui.core.rich_text import describe

from .labels import Label
from .layout import GAP, Flow, column


class TileCard(QWidget):
    def __init__(self, host: OpensTerms) -> None:
        super().__init__()
        self._host = host
        self.terms: list[Term] = []
        self.title = Label(tone="muted")
        tight = theme.look().projecting
        self.value = Label("", host, size=19 if tight else 21, bold=True)
        self.value.setWordWrap(not tight)
        self.remark = Label("", host, tone="muted", size=theme.SMALL)
        margins = 9 if tight else 13, 7
        self.setLayout(column(self.title, self.value, self.remark, None, gap=0, margins=margins))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._width = 0

    def show_tile(self, result: Tile) -> None:
        self.terms = list(terms_in(result.value))
        self.title.show_words(result.title)
        self.value.show_words(result.value)
        self.remark.show_words(result.remark)
        self.value.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        describe(self, result.title, Message("Click to see the working") if self.terms else "")
        digits = self.value.fontMetrics().horizontalAdvance(self._host.display.text(result.value))
        # Widths come in coarse steps, so that tiles do not jitter while a slider moves.
        step = theme.px(50)
        width = min(max(-(-(digits + theme.px(30)) // step), 3) * step, theme.px(400))
        if theme.look().projecting and not result.remark:
            # A second row of tiles would take a third of a small screen's plot.
            title = self.title.fontMetrics().horizontalAdvance(text(result.title))
            width = min(width, max(digits, title, theme.px(60)) + theme.px(21))
        if width != self._width:
            self._width = width
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(self._width, self.heightForWidth(self._width))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._open_next()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._open_next()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        opened = any(map(self._host.is_open, self.terms))
        edge = "accent" if self.hasFocus() else "mark_line" if opened else "border"
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.color(edge), 1))
            painter.setBrush(theme.color("mark_pale" if opened else "card"))
            inside = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(inside, theme.px(8), theme.px(8))

    def _open_next(self) -> None:
        if self.terms:
            opened = [i for i, term in enumerate(self.terms) if self._host.is_open(term)]
            self._host.open(self.terms[(opened[0] + 1) % len(self.terms) if opened else 0])


class TileRow(QWidget):
    def __init__(self, host: OpensTerms) -> None:
        super().__init__()
        self._host = host
        self.tiles: list[TileCard] = []
        self._flow = Flow(gap=GAP, fill=True)
        self.setLayout(self._flow)

    @property
    def widgets(self) -> list[QWidget]:
        return [label for tile in self.tiles for label in (tile.value, tile.remark)]

    def show_tiles(self, results: Sequence[Tile]) -> None:
        while len(self.tiles) < len(results):
            self.tiles.append(TileCard(self._host))
            self._flow.addWidget(self.tiles[-1])
        for index, tile in enumerate(self.tiles):
            if index < len(results):
                tile.show_tile(results[index])
            tile.setVisible(index < len(results))
        self.update()
