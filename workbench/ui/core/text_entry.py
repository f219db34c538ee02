"""Typing that has not been entered yet. Every button and command takes it in first."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from workbench.engine.message import Problem
from workbench.workspace.saving.file import Workspace

from .store import Store


class TextEntry(QLineEdit):
    """A text box that leaves Undo to the program unless it holds unfinished typing."""

    keep: Callable[[str], object] | None = None
    """Puts a text into the store, and leaves the box as it is. It may raise a Problem."""
    finish: Callable[[], bool] | None = None
    """Stores the typing as leaving the box would. False if it is refused."""
    refused = False
    """Whether it shows text that could not be stored, for the user to mend."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            assert isinstance(event, QKeyEvent)
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)


class NameEntry(TextEntry):
    """Renames something in place. Enter or leaving it keeps the name, and Escape drops it. A name
    that is refused stays, to be mended."""

    def __init__(self, parent: QWidget, home: QWidget, rename: Callable[[str], bool]) -> None:
        """The focus goes back to `home`."""
        super().__init__(parent)
        self._home, self._rename = home, rename
        self.keep, self.finish = rename, self.store_and_close

    def store_and_close(self) -> bool:
        typed = self.isModified()
        # The renaming draws the window, which may take the focus away and so ask again.
        self.setModified(False)
        if typed and not self._rename(self.text()):
            self.setModified(True)
            return False
        self.close_box()
        return True

    def close_box(self) -> None:
        self.setModified(False)
        if self.hasFocus():
            self._home.setFocus()
        self.hide()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            if event.type() == QEvent.Type.KeyPress:
                self.close_box()
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        else:
            self.store_and_close()
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        passing = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason
        if event.reason() not in passing and not self.store_and_close():
            self.close_box()


def take_typing(within: QWidget) -> bool:
    """All of that widget's program. False if some was refused, which its box then says."""
    while parent := within.parentWidget():
        within = parent
    taken = [box.finish() for box in _unfinished(within) if box.finish]
    return all(taken)


def end_typing(window: QWidget) -> None:
    """Before the boxes get other values unasked, to which the next keys must not be added."""
    for box in _unfinished(window):
        if box.finish and box.finish():
            box.clearFocus()


def refused_entry(window: QWidget) -> TextEntry | None:
    return next((b for b in window.findChildren(TextEntry) if b.refused and b.isVisible()), None)


def work_with_typing(window: QWidget, store: Store) -> Workspace | None:
    """The unsaved work as it would be with the typing entered, while the user goes on typing."""
    with store.tried():
        for box in _unfinished(window):
            with suppress(Problem):
                if box.keep:
                    box.keep(box.text())
        return store.work if store.unsaved else None


def _unfinished(window: QWidget) -> list[TextEntry]:
    return [box for box in window.findChildren(TextEntry) if box.isModified() and box.isVisible()]
