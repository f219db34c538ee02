"""A file's own lines with their numbers, and the one in question marked."""

from collections.abc import Sequence

from PySide6.QtGui import QFont, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from workbench.engine.message import Message
from workbench.language import text
from workbench.ui.core import theme


class FileLines(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        font = theme.font(theme.SMALL)
        font.setFamilies(["Consolas", "Menlo", "DejaVu Sans Mono", *font.families()])
        font.setStyleHint(QFont.StyleHint.Monospace)
        self.setFont(font)
        self.setAccessibleName(text(Message("The file's own lines")))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setStyleSheet("border: none; padding: 0")

    def show_lines(self, lines: Sequence[tuple[int, str]], marked: int) -> None:
        digits = len(str(lines[-1][0])) if lines else 0
        shown = (f"{number:>{digits}} │ " + line.replace("\t", " ⇥ ") for number, line in lines)
        self.setPlainText("\n".join(shown))
        marks = []
        for i, (number, _) in enumerate(lines):
            if number == marked:
                cursor = QTextCursor(self.document().findBlockByNumber(i))
                mark = QTextEdit.ExtraSelection()
                mark.cursor = cursor
                mark.format.setBackground(theme.color("mark"))
                mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
                marks.append(mark)
                self.setTextCursor(cursor)
                self.verticalScrollBar().setValue(max(i - 3, 0))
        self.setExtraSelections(marks)
