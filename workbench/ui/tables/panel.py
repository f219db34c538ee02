"""A window beside the main one, which never blocks it."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from workbench.language import current_language
from workbench.ui.core import theme
from workbench.ui.core.services import Services
from workbench.ui.widgets.layout import column


class ToolWindow(QDialog):
    """One of each kind is open at a time. Like the tabs, it is rebuilt for a new look."""

    def __init__(self, services: Services, width: int, height: int) -> None:
        for other in services.window.findChildren(type(self)):
            other.close()
        super().__init__(services.window)
        self.services, self.store = services, services.store
        self._built_for: object = None
        self._content: QWidget | None = None
        self._column = column()
        self.setLayout(self._column)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = self.screen().availableSize().expandedTo(services.window.size()) * 0.92
        self.resize(min(theme.px(width), room.width()), min(theme.px(height), room.height()))
        QShortcut(QKeySequence("Ctrl+S"), self).activated.connect(services.save_asked)
        QShortcut(QKeySequence("Ctrl+Q"), self).activated.connect(services.window.close)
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
