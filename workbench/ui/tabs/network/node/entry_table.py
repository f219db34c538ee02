"""A table to type down, in which Enter goes on to the next entry."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QLineEdit, QWidget

from workbench.ui.core import theme
from workbench.ui.tabs.network.networking import Networking
from workbench.ui.widgets.term_table import TermTable

_MOST_ROWS = 18
"""The rows that it asks room for."""


class EntryTable(TermTable):
    def __init__(self, tab: Networking) -> None:
        super().__init__(tab)
        self._tab = tab
        self._tried: tuple[int, int, bool] | None = None
        """The cell that the open editor's text went to, and whether it was accepted."""

    def handle(self, name: str, enter: Callable[..., bool]) -> None:
        """The cells' Action of this name. It says whether it took the text."""

        def gesture(*arguments: object) -> None:
            at = self.currentIndex()
            tried = at.row(), at.column(), self._tab.attempt(enter, *arguments)
            self._tried = None if self._tab.store.trying else tried

        self._tab.gestures[name] = gesture

    def go_to(self, row: int, column: int) -> None:
        self.setCurrentIndex(self.model().index(row, column))

    def following(self, row: int, column: int) -> tuple[int, int]:
        return row + 1, column

    def minimumSizeHint(self) -> QSize:
        """On the projector it does not scroll."""
        least = super().minimumSizeHint()
        if theme.look().projecting:
            least.setWidth(super().sizeHint().width() + 2)
        return least

    def sizeHint(self) -> QSize:
        spare = min(len(self.rows), _MOST_ROWS) - min(len(self.rows), self.form.least_rows)
        return self.minimumSizeHint() + QSize(0, spare * theme.px(21) + theme.px(6))

    def keyboardSearch(self, search: str) -> None:
        """Past the last entry, typing goes nowhere."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at, editing = self.currentIndex(), self.state() == TermTable.State.EditingState
        entering = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entering and not editing and self.cell(at.row(), at.column()).edit:
            self.go_to(*self.following(at.row(), at.column()))
        else:
            self._tried = None
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        # An entry that changes the table's shape has closed the editor already.
        if self.state() == TermTable.State.EditingState:
            super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            at = self.currentIndex()
            action = self.cell(at.row(), at.column()).edit
            if action and not self._tried and isinstance(editor, QLineEdit) and editor.isModified():
                # Typing what stands there already still counts as an entry.
                self._tab.act(action, editor.text())
            row, column, accepted = self._tried or (at.row(), at.column(), True)
            self.setFocus()
            self.go_to(*(self.following(row, column) if accepted else (row, column)))
        self._tried = None
