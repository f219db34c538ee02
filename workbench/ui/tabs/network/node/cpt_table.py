"""One node's CPT, to read, type into and paste into."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QTableView

from workbench.engine.message import Message, Words
from workbench.engine.network.cpt import off_rows
from workbench.engine.network.model import Variable
from workbench.engine.tables.table import Floats, Mask
from workbench.results.grid import TermGrid
from workbench.ui.core import theme
from workbench.ui.core.keys import DELETING
from workbench.ui.tabs.network.networking import Networking
from workbench.workspace.network.cpts import (
    Span,
    complemented,
    completed,
    covered,
    entered,
    with_cpts,
)
from workbench.workspace.network.document import Node

from .entry_table import EntryTable


class CptTable(EntryTable):
    """A row for each combination of the parents' states. Any edit makes a fitted table typed.

    Once all but one of a row's entries have been typed, that one completes the row.
    """

    def __init__(self, tab: Networking) -> None:
        super().__init__(tab)
        self._node = Node("", ())
        self.values: Floats = np.empty((0, 0))
        self._typed: Mask = np.empty((0, 0), bool)
        """The entries typed so far, in the rows that are not complete yet."""
        self._next: tuple[int, int] | None = None
        self.handle("enter_probability", self._enter)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.selectionModel().selectionChanged.connect(self.viewport().update)

    def show_cpt(self, node: Node, variable: Variable, grid: TermGrid) -> None:
        values = variable.cpt.reshape(-1, len(node.states))
        if node.name != self._node.name:
            self.go_to(-1, -1)
            self.clearSelection()
        if node.name != self._node.name or not np.array_equal(values, self.values):
            self._typed = np.zeros(values.shape, bool)
        self._node, self.values = node, values
        self.show_grid(grid)

    def change(self, label: Words, how: Callable[[Floats], Floats]) -> bool:
        name = self._node.name
        return self._tab.editor.attempt(label, lambda d: with_cpts(d, {name: how(self.values)}))

    def complement(self) -> None:
        """The current entry or, with none, the last of the first row that does not sum to 1."""
        place = self._place() or (int(off_rows(self.values).argmax()), self.values.shape[1] - 1)
        self.change(Message("Complement"), lambda rows: complemented(rows, *place))

    def following(self, row: int, column: int) -> tuple[int, int]:
        first, width = len(self._node.parents), self.values.shape[1]
        place, self._next = self._next or divmod(row * width + column - first + 1, width), None
        return place[0], place[1] + first

    def keyPressEvent(self, event: QKeyEvent) -> None:
        clipboard, keys = QGuiApplication.clipboard(), QKeySequence.StandardKey
        row, column, span = self._range()
        chosen = np.s_[row : row + span[0], column : column + span[1]]
        self._next = None
        if event.matches(keys.Paste):
            self._tab.attempt(self._put, Message("Paste"), row, column, clipboard.text(), span)
        elif event.matches(keys.Copy) and not self._tab.display.hiding:
            clipboard.setText(_text(self.values if span == (1, 1) else self.values[chosen]))
        elif QKeySequence(event.keyCombination()) == QKeySequence("Ctrl+D") and span[0] > 1:
            self._put(Message("Fill down"), row, column, _text(self.values[chosen][:1]), span)
        elif event.key() in DELETING and self._place():
            empty = np.zeros(self.values.shape, bool)
            empty[chosen] = True
            self.change(Message("Complement"), lambda rows: completed(rows, empty)[0])
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons() & Qt.MouseButton.LeftButton:
            QTableView.mouseMoveEvent(self, event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        row, column, span = self._range()
        if span != (1, 1):
            first, index = column + len(self._node.parents), self.model().index
            corners = index(row, first), index(row + span[0] - 1, first + span[1] - 1)
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.color("accent"))
                painter.setBrush(theme.color("accent", 0.12))
                place = self.visualRect(corners[0]).united(self.visualRect(corners[1]))
                painter.drawRect(place.adjusted(0, 0, -1, -1))

    def _enter(self, row: int, column: int, typed: str) -> bool:
        top, left, span = self._range()
        within = top <= row < top + span[0] and left <= column < left + span[1]
        place = (top, left, typed, span) if within else (row, column, typed, (1, 1))
        return self._put(Message("Type a probability"), *place)

    def _put(self, label: Words, row: int, column: int, text: str, span: Span) -> bool:
        new = covered(self.values.shape, row, column, text, span)
        typed = self._typed | new
        last = ~typed & (new.any(axis=1) & ((~typed).sum(axis=1) == 1))[:, None]
        values, mended = completed(entered(self.values, row, column, text, span), last)
        if not self.change(label, lambda rows: values):
            return False
        typed[mended | typed.all(axis=1)] = False
        end = int(np.flatnonzero(new)[-1])
        row, width = end // values.shape[1], values.shape[1]
        self._typed, self._next = typed, (row + 1, 0) if mended[row] else divmod(end + 1, width)
        return True

    def _range(self) -> tuple[int, int, Span]:
        """The first of the selected entries, and how many rows and columns they cover."""
        first, width = len(self._node.parents), self.values.shape[1]
        if not (selection := self.selectionModel().selection()).isEmpty():
            chosen = selection.first()
            left, right = max(chosen.left() - first, 0), min(chosen.right() - first + 1, width)
            if left < right:
                return chosen.top(), left, (chosen.height(), right - left)
        return *(self._place() or (max(self.currentIndex().row(), 0), 0)), (1, 1)

    def _place(self) -> tuple[int, int] | None:
        at = self.currentIndex()
        column = at.column() - len(self._node.parents)
        return (at.row(), column) if 0 <= column < len(self._node.states) else None


def _text(values: Floats) -> str:
    return "\n".join("\t".join(map(repr, row)) for row in values.tolist())
