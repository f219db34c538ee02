"""Typing into the cells of a table."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QStyledItemDelegate, QWidget

from workbench.ui.core.text_entry import TextEntry


class _CommittedText(QObject):
    """Starts typing on text that an input method commits with no pre-edit, such as a full-width
    digit or a word picked in the method's own window. Qt would drop it."""

    def eventFilter(self, view: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QInputMethodEvent) and isinstance(view, QAbstractItemView)):
            return False
        cell = view.currentIndex()
        editable = cell.flags() & Qt.ItemFlag.ItemIsEditable
        if not (editable and event.commitString()) or view.indexWidget(cell):
            return False
        view.edit(cell)
        return QApplication.sendEvent(view.indexWidget(cell), event)


class CellTyping(QStyledItemDelegate):
    """Enter stores the cell at once. Qt would queue that behind the keys that are already
    waiting, and a quick typist's next cell would be added to this one."""

    def __init__(self, view: QAbstractItemView) -> None:
        super().__init__(view)
        view.installEventFilter(_CommittedText(view))

    def createEditor(self, parent: QWidget, option: Any, index: Any) -> TextEntry:
        editor, cell = TextEntry(parent), QPersistentModelIndex(index)

        def finish() -> bool:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, self.EndEditHint.NoHint)
            return True

        model = index.model()
        editor.keep = lambda typed: cell.isValid() and model.setData(cell, typed)
        editor.finish = finish
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: Any, index: Any) -> None:
        editor.setGeometry(option.rect)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress
        key = event.key() if pressed and isinstance(event, QKeyEvent) else None
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(editor, QWidget):
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, self.EndEditHint.SubmitModelCache)
            return True
        return super().eventFilter(editor, event)
