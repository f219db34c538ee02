"""The box in which a node is renamed, in place."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from ....engine.message import Message
from ... import theme
from ...markup import describe
from ...typing import Entry

if TYPE_CHECKING:
    from .widget import Canvas


class NameBox(Entry):
    """Enter or leaving it keeps the name, and Escape drops it. A refused one stays to be mended."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._node: str | None = None
        describe(self, Message("Name of the node"), "")
        self.setFont(theme.font(bold=True))
        self.keep = lambda typed: self._node and canvas.editor.rename(self._node, typed)
        self.finish = self._keep
        self.hide()

    def open(self, node: str) -> None:
        self._node = node
        self._canvas.reveal(node, readable=True)
        self.setText(self._canvas.diagram.faces[node].label)
        self.follow()
        self.show()
        self.selectAll()
        self.setFocus()

    def follow(self) -> None:
        canvas = self._canvas
        if self._node is not None and self._node in canvas.diagram.faces:
            box = canvas.camera.transform.mapRect(canvas.diagram.rect(self._node)).toRect()
            width = max(box.width() - 8, theme.px(110))
            self.setGeometry(box.left() + 4, box.top() + 3, width, self.sizeHint().height())
        else:
            self._close()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            if event.type() == QEvent.Type.KeyPress:
                self._close()
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not self._keep():
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        passing = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason
        if event.reason() not in passing and not self._keep():
            self._close()

    def _keep(self) -> bool:
        node = self._node
        if node and self.isModified() and not self._canvas.editor.rename(node, self.text()):
            return False
        self._close()
        return True

    def _close(self) -> None:
        self._node = None
        if self.hasFocus():
            self._canvas.setFocus()
        self.hide()
