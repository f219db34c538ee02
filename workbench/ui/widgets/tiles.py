"""A row of results, each on a card of its own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ...engine.message import Message, Words
from ...engine.term import Term
from ...language import text
from ...report.display import terms_in
from .. import theme
from ..markup import describe
from .labels import Label
from .layout import GAP, Flow, column

if TYPE_CHECKING:
    from ..numbers import Numbers


@dataclass(frozen=True)
class Result:
    title: Words
    value: Term | Words
    """A Message may hold several Terms, such as the ends of an interval."""
    remark: Words = ""


class Tile(QWidget):
    def __init__(self, numbers: Numbers) -> None:
        super().__init__()
        self._numbers = numbers
        self.terms: list[Term] = []
        self.title = Label(tone="muted")
        tight = theme.look().projecting
        self.value = Label("", numbers, size=19 if tight else 21, bold=True)
        self.remark = Label("", numbers, tone="muted", size=theme.SMALL)
        margins = 9 if tight else 13, 7
        self.setLayout(column(self.title, self.value, self.remark, None, gap=0, margins=margins))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._width = 0

    def show_result(self, result: Result) -> None:
        self.terms = list(terms_in(result.value))
        self.title.say(result.title)
        self.value.say(result.value)
        self.remark.say(result.remark)
        self.value.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        describe(self, result.title, Message("Click to see the working") if self.terms else "")
        digits = self.value.fontMetrics().horizontalAdvance(
            self._numbers.display.text(result.value)
        )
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
        opened = any(map(self._numbers.is_open, self.terms))
        edge = "accent" if self.hasFocus() else "mark_line" if opened else "border"
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.color(edge), 1))
            painter.setBrush(theme.color("mark_pale" if opened else "card"))
            inside = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(inside, theme.px(8), theme.px(8))

    def _open_next(self) -> None:
        if self.terms:
            opened = [i for i, term in enumerate(self.terms) if self._numbers.is_open(term)]
            self._numbers.open(self.terms[(opened[0] + 1) % len(self.terms) if opened else 0])


class Tiles(QWidget):
    def __init__(self, numbers: Numbers) -> None:
        super().__init__()
        self._numbers = numbers
        self.tiles: list[Tile] = []
        self.results: Sequence[Result] = ()
        self._flow = Flow(gap=GAP, fill=True)
        self.setLayout(self._flow)

    def show_results(self, *results: Result) -> None:
        self.results = results
        while len(self.tiles) < len(results):
            self.tiles.append(Tile(self._numbers))
            self._flow.addWidget(self.tiles[-1])
        for index, tile in enumerate(self.tiles):
            if index < len(results):
                tile.show_result(results[index])
            tile.setVisible(index < len(results))
        self.update()
