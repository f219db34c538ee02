"""A click in the data grid makes its row the case, unless it was the start of an edit."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from workbench.ui.core.store import Store
from workbench.ui.tables.data_grid import DataGrid


class RowChoice(QObject):
    """Nothing tells the two apart at the time, so an edit that follows takes the click back."""

    def __init__(self, store: Store, grid: DataGrid, take: Callable[[int, object], object]) -> None:
        """`take` gets the row, and the token for its edit of the Document."""
        super().__init__(grid)
        self._store, self._view, self._take = store, grid.view, take
        self._click: tuple[object, int] | None = None
        """The token, and the place of the row in the grid."""
        grid.row_chosen.connect(self._choose)
        grid.view.installEventFilter(self)

    def _choose(self, row: int) -> None:
        if self._view.state() == self._view.State.EditingState:
            return
        place = self._view.currentIndex().row()
        # A double click reports its row twice.
        if not self._click or self._click[1] != place:
            self._click = object(), place
        self._take(row, self._click[0])

    def eventFilter(self, view: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            focus = QApplication.focusWidget()
            self._end(editing=focus is not None and self._view.viewport().isAncestorOf(focus))
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            clears = event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
            if clears or event.matches(keys.Paste) or event.matches(keys.Cut):
                self._end(editing=True)
        return False

    def _end(self, editing: bool) -> None:
        click, self._click = self._click, None
        if click and editing and click[1] == self._view.currentIndex().row():
            self._store.cancel(click[0])
