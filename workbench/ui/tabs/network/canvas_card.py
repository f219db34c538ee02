"""The canvas on its card, with a hint and the view's buttons below."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QSize, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCompleter, QFrame, QListView, QWidget

from workbench.engine.message import Message, Words
from workbench.language import text
from workbench.ui.core import theme
from workbench.ui.core.rich_text import describe, tooltip
from workbench.ui.core.text_entry import TextEntry
from workbench.ui.widgets.buttons import tool
from workbench.ui.widgets.layout import column, holding, row

from .canvas.gestures import Link
from .networking import Networking


class CanvasCard(QFrame):
    def __init__(self, tab: Networking, grid: QWidget) -> None:
        super().__init__()
        self.setObjectName("card")
        self._tab, self._grid, canvas = tab, grid, tab.canvas
        self.hint = _Hint()
        self.finder = TextEntry(placeholderText=text(Message("Find a node")))
        describe(self.finder, Message("Find a node"), Message("Type part of a name (Ctrl+F)"))
        self.finder.setFixedWidth(theme.px(110))
        self._names = QStringListModel(self)
        completer = QCompleter(self._names, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.activated.connect(self._find)
        self._matches = QListView()
        self._matches.setObjectName("matches")
        self._matches.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        completer.setPopup(self._matches)
        self.finder.setCompleter(completer)
        self.finder.textEdited.connect(self._widen_list)
        self.finder.returnPressed.connect(lambda: self._find(self.finder.text()))

        self.rows_button = tool(Message("Show the data table"), "table", self._toggle_rows)
        self.rows_button.setCheckable(True)
        tools = row(
            (self.hint, 1),
            self.finder,
            tool(Message("Zoom out"), "magnify-minus-outline", partial(canvas.zoom, 0.8)),
            tool(Message("Zoom in"), "magnify-plus-outline", partial(canvas.zoom, 1.25)),
            tool(Message("Fit to the window"), "fit-to-page-outline", canvas.fit),
            self.rows_button,
            gap=3,
            margins=(10, 0, 5, 2),
        )
        self.tools = holding(tools)
        tab.gestures["start_finding"] = self.start_finding
        self.setLayout(column((canvas, 1), self.tools, gap=2, margins=(2,)))
        self.tools.setVisible(not theme.look().projecting)

    def draw(self) -> None:
        labels = [face.label for face in self._tab.canvas.diagram.nodes.values()]
        if labels != self._names.stringList():
            self._names.setStringList(labels)
        self.rows_button.setEnabled(self._tab.table is not None)
        self.show_hint()

    def show_hint(self) -> None:
        editor, gesture = self._tab.editor, self._tab.canvas.gesture
        if type(gesture) is Link:
            words = Message("Point at a node, or use the arrow keys and Enter. Esc cancels.")
        elif gesture:
            words = Message("Esc cancels.")
        elif editor.arc:
            words = Message("R reverses the arc, and Delete removes it.")
        else:
            words = Message("Drag from node to node for an arc. Right-click for more.")
        self.hint.show_words(words)

    def start_finding(self) -> None:
        self.tools.show()
        self.finder.setFocus()
        self.finder.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.finder.hasFocus():
            self.finder.clear()
            self._tab.canvas.setFocus()
        else:
            super().keyPressEvent(event)

    def _widen_list(self) -> None:
        names, metrics = self._names.stringList(), self.finder.fontMetrics()
        longest = max(map(metrics.horizontalAdvance, names), default=0)
        self._matches.setMinimumWidth(min(longest + theme.px(36), theme.px(480)))

    def _toggle_rows(self) -> None:
        self._tab.show_view(rows_shown=self._grid.isHidden())

    def _find(self, typed: str) -> None:
        tab, wanted = self._tab, typed.strip().casefold()
        if not wanted:
            return
        names = [(n.name, key.casefold()) for n in tab.document.nodes for key in (n.title, n.name)]
        found = [name for name, key in names if key == wanted]
        found += [name for name, key in names if wanted in key]
        if not found:
            tab.tell(Message("No node's name contains “{text}”.", text=typed.strip()), "warning")
            return
        tab.editor.select(found[0])
        tab.canvas.reveal(found[0], readable=True)
        tab.canvas.setFocus()


class _Hint(QWidget):
    """One line, whatever its length, so that the canvas keeps its size during a gesture."""

    words = ""

    def show_words(self, words: Words) -> None:
        self.words = text(words)
        self.setToolTip(tooltip(words))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(18))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(theme.font(theme.SMALL))
            painter.setPen(theme.color("muted"))
            sentences = self.words.replace("。", "。\n").replace(". ", ".\n").splitlines(True)
            while painter.fontMetrics().horizontalAdvance("".join(sentences)) > self.width():
                sentences.pop()
            line = "".join(sentences).replace("。\n", "。").replace("\n", " ")
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, line)
