"""A box for running text, whose every keystroke takes effect."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from workbench.engine.message import Words
from workbench.language import text
from workbench.ui.core import theme
from workbench.ui.widgets.control import Control, Field
from workbench.ui.widgets.labels import Label


class LiveText(Control[str]):
    """What is typed in one stay in the box is one undo step."""

    def __init__(
        self, label: Words, field: Field[str], *, tip: Words, hint: Words, lines: int = 0
    ) -> None:
        """With no number of lines, it fills the room that it is given and has no label."""
        super().__init__(label, field, tip)
        self.box: _Box = self.adopt(_Box(placeholderText=text(hint), tabChangesFocus=True))
        self.box.setUndoRedoEnabled(False)
        self.box.textChanged.connect(self._type)
        self._shown: tuple[str, str] | None = None
        """The value, and the box's own spelling of it, in which every line ends alike."""
        if lines:
            self.box.setFixedHeight(self.height_of(lines))
            self.arrange(None, Label(label), self.box)
        else:
            self.box.setMinimumHeight(self.height_of(1))
            self.arrange(None, self.box)

    def height_of(self, lines: int) -> int:
        return lines * self.box.fontMetrics().lineSpacing() + theme.px(16)

    def show_value(self, value: str) -> None:
        if self.is_refusing or (value, self.box.toPlainText()) == self._shown:
            return
        if value != self.box.toPlainText():
            self.box.setPlainText(value)
            if self.box.hasFocus():
                self.box.moveCursor(QTextCursor.MoveOperation.End)
        self._shown = value, self.box.toPlainText()

    def _type(self) -> None:
        # An input method reports a change for each letter of a word that is not yet chosen.
        typed = self.box.toPlainText()
        if self.is_refusing or not self._shown or typed != self._shown[1]:
            self.commit(lambda: typed, self.box.gesture)


class _Box(QPlainTextEdit):
    clicked = Signal(int)
    """With the cursor's place, unless text was selected."""
    gesture: object = None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.textCursor().hasSelection():
            self.clicked.emit(self.textCursor().position())

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.gesture = object()
        super().focusInEvent(event)

    def event(self, event: QEvent) -> bool:
        """Undo is the program's."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)
