"""One node's CPT, to read, type into and paste into."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from workbench.engine.message import Message, Words
from workbench.engine.network.cpt import off_rows
from workbench.engine.network.model import Variable
from workbench.engine.tables.table import Floats
from workbench.results.grid import TermGrid
from workbench.ui.tabs.network.networking import Networking
from workbench.ui.widgets.term_table import TermTable
from workbench.workspace.network.cpts import complemented, entered, with_cpts
from workbench.workspace.network.document import Node


class CptTable(TermTable):
    """A row for each combination of the parents' states. Any edit makes a fitted table typed."""

    def __init__(self, tab: Networking) -> None:
        super().__init__(tab)
        self._tab, self._node = tab, Node("", ())
        self.values: Floats = np.empty((0, 0))
        tab.gestures["enter_probability"] = self._enter

    def show_cpt(self, node: Node, variable: Variable, grid: TermGrid) -> None:
        if node.name != self._node.name:
            self.setCurrentIndex(self.model().index(-1, -1))
        self._node, self.values = node, variable.cpt.reshape(-1, len(node.states))
        self.show_grid(grid)

    def change(self, label: Words, how: Callable[[Floats], Floats]) -> None:
        self._tab.editor.attempt(label, lambda d: with_cpts(d, {self._node.name: how(self.values)}))

    def complement(self) -> None:
        """The current entry or, with none, the last of the first row that does not sum to 1."""
        place = self._place() or (int(off_rows(self.values).argmax()), self.values.shape[1] - 1)
        self.change(Message("Complement"), lambda rows: complemented(rows, *place))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        clipboard = QGuiApplication.clipboard()
        if event.matches(QKeySequence.StandardKey.Paste):
            row, column = self._place() or (max(self.currentIndex().row(), 0), 0)
            self.change(Message("Paste"), lambda rows: entered(rows, row, column, clipboard.text()))
        elif event.matches(QKeySequence.StandardKey.Copy) and not self._tab.display.hiding:
            clipboard.setText("\n".join("\t".join(map(repr, r)) for r in self.values.tolist()))
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on to the next entry, and leaves a row only once it sums to 1."""
        super().closeEditor(editor, hint)
        place, entering = self._place(), hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache
        if place and entering and not self._tab.store.notice:
            row, column = place[0], (place[1] + 1) % self.values.shape[1]
            if not column and not off_rows(self.values[row]).any():
                row = min(row + 1, len(self.values) - 1)
            self.setCurrentIndex(self.model().index(row, column + len(self._node.parents)))

    def _enter(self, row: int, column: int, typed: str) -> None:
        self.change(Message("Type a probability"), lambda rows: entered(rows, row, column, typed))

    def _place(self) -> tuple[int, int] | None:
        at = self.currentIndex()
        column = at.column() - len(self._node.parents)
        return (at.row(), column) if 0 <= column < len(self._node.states) else None
