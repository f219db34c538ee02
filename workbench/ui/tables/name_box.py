"""The box over a column's header in which it is renamed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from ...engine.message import Message
from ...language import text
from .. import theme
from ..widgets.control import Entry
from .editing import rename_column

if TYPE_CHECKING:
    from .sheet import Sheet


class NameBox(Entry):
    """Enter stores the name, and Tab goes on to the next column's. A refused name stays."""

    def __init__(self, sheet: Sheet, section: int) -> None:
        header = sheet.header
        super().__init__(header.viewport())
        self._sheet, self._section, self._done = sheet, section, False
        self._table, self._old = sheet.name or "", sheet.table.columns[section].name
        sheet.scrollTo(sheet.grid.index(max(sheet.rowAt(0), 0), section))
        self.setAccessibleName(text(Message("Column name")))
        self.setText(self._old)
        left, width = header.sectionViewportPosition(section), header.sectionSize(section)
        self.setGeometry(left, 0, width, theme.px(24))
        self.selectAll()
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.key() == Qt.Key.Key_Escape or (enter and self._store()):
            self._close()
            self._sheet.setFocus()
        elif not enter:
            super().keyPressEvent(event)
        event.accept()

    def focusNextPrevChild(self, forward: bool) -> bool:
        if self._store():
            self._close()
            self._sheet.setFocus()
            if (
                0
                <= (section := self._section + (1 if forward else -1))
                < self._sheet.header.count()
            ):
                NameBox(self._sheet, section)
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not self._done and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._store()
            self._close()

    def _store(self) -> bool:
        sheet = self._sheet
        if self.text() == self._old or sheet.name != self._table or self._old not in sheet.table:
            return True
        return sheet.attempt(
            lambda: rename_column(sheet.store, self._table, self._old, self.text())
        )

    def _close(self) -> None:
        self._done = True
        self.hide()
        self.deleteLater()
