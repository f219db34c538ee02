"""The case's message on the projector, where it is typed and tinted in one box."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from workbench.engine.message import Message
from workbench.results.classifier.words import bags_of
from workbench.results.parts import Panel, Passage, Shaded
from workbench.ui.core import theme
from workbench.ui.tabs.panels import PanelCard
from workbench.ui.tabs.slide.arrangement import Need
from workbench.ui.widgets.layout import column

from .classifying import Classifying
from .text_box import LiveText

_MOST_LINES = 3


class MessageCard(PanelCard):
    """Its panel has a Passage for each of the model's texts."""

    def __init__(self, tab: Classifying) -> None:
        super().__init__(tab)
        self._tab, self._column = tab, column(self.title, gap=2)
        self._boxes: dict[str, _TintedText] = {}
        self.setLayout(self._column)

    @property
    def widgets(self) -> Iterator[QWidget]:
        yield from self._boxes.values()

    def show_panel(self, panel: Panel, figures_only: bool = False) -> None:
        if not self._tab.model:
            return
        self.title.show_words(panel.title, panel.aside)
        names = [bag.name for bag in bags_of(self._tab.model).values()]
        if names != list(self._boxes):
            for box in self._boxes.values():
                box.hide()
                box.deleteLater()
            self._boxes = {name: _TintedText(self._tab, name) for name in names}
            for box in self._boxes.values():
                self._column.addWidget(box)
                box.show()
        for box, passage in zip(self._boxes.values(), panel.parts, strict=False):
            assert isinstance(passage, Passage)
            box.show_pieces(passage.pieces)
        self._share_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _share_height(self) -> None:
        for box in self._boxes.values():
            self._column.setStretchFactor(box, box.height_at(self.width()))

    def need(self, key: str) -> Need:
        def height(width: int) -> int:
            boxes = (box.height_at(width) + theme.px(2) for box in self._boxes.values())
            return self.title.heightForWidth(width) + sum(boxes)

        return Need(key, theme.px(240), height, theme.px(400), height, strip=True)


class _TintedText(LiveText):
    """A click on a word opens its evidence."""

    def __init__(self, tab: Classifying, name: str) -> None:
        tip = Message("The case's {name}. An unknown value drops out of the product.", name=name)
        super().__init__(name, tab.text_field(name), tip=tip, hint=Message("Type a message"))
        self._tab = tab
        self._words: list[tuple[range, Shaded]] = []
        self.box.clicked.connect(self._open)

    def show_pieces(self, pieces: Sequence[Shaded]) -> None:
        self.refresh()
        self._words, start = [], 0
        for piece in pieces:
            # Qt counts in UTF-16, and has one character for the end of a line.
            end = start + len(piece.text.replace("\r\n", "\n").encode("utf-16-le")) // 2
            self._words += [(range(start, end + 1), piece)] * bool(piece.term)
            start = end
        self._tab.offer(self, [piece.term for _, piece in self._words if piece.term])
        self.box.setExtraSelections([self._tint(*word) for word in self._words])

    def _tint(self, places: range, piece: Shaded) -> QTextEdit.ExtraSelection:
        cursor, tint = QTextCursor(self.box.document()), QTextEdit.ExtraSelection()
        last = self.box.document().characterCount() - 1
        cursor.setPosition(min(places[0], last))
        cursor.setPosition(min(places[-1], last), QTextCursor.MoveMode.KeepAnchor)
        look = QTextCharFormat()
        look.setBackground(theme.color(piece.color or "card", 0.55 * piece.strength))
        look.setFontUnderline(bool(piece.term and self._tab.is_open(piece.term)))
        tint.cursor, tint.format = cursor, look
        return tint

    def height_at(self, width: int) -> int:
        metrics, room = self.box.fontMetrics(), QRect(0, 0, width - theme.px(24), 0)
        wrapped = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.box.toPlainText())
        lines = min(max(round(wrapped.height() / metrics.lineSpacing()), 1), _MOST_LINES)
        return self.height_of(lines)

    def _open(self, place: int) -> None:
        found = [piece.term for places, piece in self._words if place in places and piece.term]
        if found and not self._tab.is_stale:
            self._tab.open(found[-1], scroll=False)
