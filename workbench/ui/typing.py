"""Typing that has not been entered yet. Saving, exporting and closing take it in first."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from ..engine.message import Problem
from ..workspace.saving.file import Workspace
from .jobs import Jobs
from .store import Store


class Entry(QLineEdit):
    """A text box that leaves Undo to the program unless it holds unfinished typing."""

    keep: Callable[[str], object] | None = None
    """Puts a text into the store, and leaves the box as it is. It may raise a Problem."""
    finish: Callable[[], bool] | None = None
    """Stores the typing as leaving the box would. False if it is refused."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            assert isinstance(event, QKeyEvent)
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)


def take_typing(window: QWidget) -> bool:
    """False if some was refused, which its box then says."""
    taken = [box.finish() for box in _unfinished(window) if box.finish]
    return all(taken)


def after_edits(window: QWidget, jobs: Jobs, then: Callable[[], object]) -> None:
    take_typing(window)
    jobs.after_edits(then)


def work_with_typing(window: QWidget, store: Store) -> Workspace | None:
    """The unsaved work as it would be with the typing entered, while the user goes on typing."""
    with store.tried():
        for box in _unfinished(window):
            with suppress(Problem):
                if box.keep:
                    box.keep(box.text())
        return store.work if store.unsaved else None


def _unfinished(window: QWidget) -> list[Entry]:
    return [box for box in window.findChildren(Entry) if box.isModified() and box.isVisible()]
