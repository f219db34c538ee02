"""A window beside the main one, which never blocks it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from ...language import current_language
from .. import theme
from ..widgets.layout import column

if TYPE_CHECKING:
    from ..window import Window


class Panel(QDialog):
    """One of each kind is open at a time. Like the tabs, it is rebuilt for a new look."""

    def __init__(self, window: Window, width: int, height: int) -> None:
        for other in window.findChildren(type(self)):
            other.close()
        super().__init__(window)
        self.main, self.store = window, window.store
        self._built_for: object = None
        self._content: QWidget | None = None
        self._column = column()
        self.setLayout(self._column)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = self.screen().availableSize().expandedTo(window.size()) * 0.92
        self.resize(min(theme.px(width), room.width()), min(theme.px(height), room.height()))
        self.store.started_over.connect(self.close)
        self.store.preferences_changed.connect(
            self._follow_look, Qt.ConnectionType.QueuedConnection
        )

    def build(self) -> QWidget:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def appear(self) -> None:
        self._follow_look()
        self.show()
        self.activateWindow()

    def _follow_look(self) -> None:
        if (look := (current_language(), theme.look())) != self._built_for:
            self._built_for = look
            if self._content:
                self._content.hide()
                self._content.deleteLater()
            self._content = self.build()
            self._column.addWidget(self._content)
            self.draw()
