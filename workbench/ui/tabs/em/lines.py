"""A box for typed data, with a round, a sequence or a document on each line."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QPlainTextEdit

from workbench.engine.message import Words
from workbench.ui.core import theme
from workbench.ui.widgets.control import Control, Field
from workbench.ui.widgets.labels import Label


class LinesEditor(Control[str]):
    """Each keystroke that leaves valid text takes effect at once. The tip stands below."""

    def __init__(self, label: Words, field: Field[str], *, tip: Words) -> None:
        super().__init__(label, field, tip)
        self.box: _Lines = self.adopt(_Lines(lambda: self.is_refusing))
        self.box.textChanged.connect(lambda: self.commit(self.box.toPlainText, self.box.gesture))
        self.arrange(None, self.box, Label(tip, tone="muted", size=theme.SMALL))

    def show_value(self, value: str) -> None:
        if not self.is_refusing and value != self.box.toPlainText():
            self.box.setPlainText(value)


class _Lines(QPlainTextEdit):
    """All the typing of one visit is one step of the program's undo history."""

    def __init__(self, unfinished: Callable[[], bool]) -> None:
        super().__init__(tabChangesFocus=True)
        self.gesture, self._unfinished = object(), unfinished
        self.setFixedHeight(theme.px(104))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.gesture = object()
        super().focusInEvent(event)

    def event(self, event: Any) -> bool:
        keys = QKeySequence.StandardKey
        undoing = isinstance(event, QKeyEvent) and any(map(event.matches, (keys.Undo, keys.Redo)))
        return (not undoing or self._unfinished()) and super().event(event)
