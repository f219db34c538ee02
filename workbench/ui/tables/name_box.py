"""The box over a column's header in which it is renamed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from ...engine.message import Message
from ...language import text
from .. import theme
from ..typing import Entry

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
        self.keep, self.finish = self._rename, self._finish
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
            self._finish()

    def _finish(self) -> bool:
        stored = self._store()
        self._close()
        return stored

    def _store(self) -> bool:
        return self._sheet.attempt(lambda: self._rename(self.text()))

    def _rename(self, typed: str) -> None:
        sheet = self._sheet
        if typed != self._old and sheet.name == self._table and self._old in sheet.table:
            sheet.rename_column(self._old, typed)

    def _close(self) -> None:
        self._done = True
        self.hide()
        self.deleteLater()
