"""Full screen with large type, and the size of the text in either mode."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from workbench.ui.core import theme
from workbench.ui.core.services import Services

_ZOOMS = (0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)


class Projection(QObject):
    look_changed = Signal()
    controls_toggled = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__(window := services.window)
        self._services, self._window, self._store = services, window, services.store
        services.enlarging.connect(self.enlarge)
        services.store.scene_opened.connect(self._start_scene)
        self.on = False
        self.with_controls = False
        self.enlarged = "", 1.0
        self._zoom = 1.0
        """Not remembered, because the next room has another screen."""
        self._size: tuple[int, int] | None = None
        # Clickers send Shift+F5 as well.
        QShortcut(QKeySequence("Shift+F5"), window).activated.connect(self.toggle)
        self._blanking = [QShortcut(QKeySequence(key), window, enabled=False) for key in "B."]
        for shortcut in self._blanking:
            shortcut.activated.connect(lambda: _Curtain(window))

    @property
    def scale(self) -> float:
        if not self.on:
            return self._store.preferences.text_scale
        height = self._size[1] if self._size else self._window.screen().size().height()
        return theme.projection_scale(height) * self._zoom * self.enlarged[1]

    def start(self, size: tuple[int, int] | None = None) -> None:
        """With a size, the window stands for a screen of that size, and does not fill its own."""
        window = self._window
        self.remember_geometry()
        self._switch(True)
        self._size = size
        if size:
            self.look_changed.emit()
            window.resize(*size)
        else:
            window.setWindowState(window.windowState() | Qt.WindowState.WindowFullScreen)
            self.follow()
            window.winId()
            # The projector may be another screen than the one that the window started on.
            window.windowHandle().screenChanged.connect(
                self.follow, Qt.ConnectionType.UniqueConnection
            )

    def stop(self) -> None:
        window = self._window
        self._switch(False)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
        self.follow()

    def toggle(self) -> None:
        if self.on:
            self.stop()
        else:
            self.start()

    def toggle_controls(self) -> None:
        """A small screen is better spent on the result."""
        self.with_controls = not self.with_controls
        self.controls_toggled.emit()

    def toggle_note(self) -> None:
        self._services.note_shown = not self._services.note_shown
        self.controls_toggled.emit()

    def enlarge(self, key: str = "", factor: float = 1.0) -> None:
        if (key, factor) != self.enlarged:
            self.enlarged = key, factor
            self.follow()

    def zoom(self, direction: int) -> None:
        """One step larger (1) or smaller (−1), or back to normal (0)."""
        store = self._store
        now = self._zoom if self.on else store.preferences.text_scale
        further = [zoom for zoom in _ZOOMS if (zoom - now) * direction > 0]
        new = min(further, key=lambda zoom: abs(zoom - now), default=now if direction else 1.0)
        if self.on:
            self._zoom = new
            self.follow()
        else:
            store.prefer(text_scale=new)

    def remember_geometry(self) -> None:
        """The window's own, which it has while it does not project."""
        if not self.on:
            self._store.prefer(
                geometry=bytes(self._window.saveGeometry().toBase64().data()).decode()
            )

    def follow(self) -> None:
        # Later, so that the button or menu that asked is not destroyed under its own click.
        QTimer.singleShot(0, self, self.look_changed.emit)

    def _start_scene(self) -> None:
        self._services.note_shown = False
        self.enlarge()

    def _switch(self, on: bool) -> None:
        self.on, self.enlarged = on, ("", 1.0)
        for shortcut in self._blanking:
            shortcut.setEnabled(on)


class _Curtain(QWidget):
    """The clicker's blank screen. Any key or click lifts it, and does nothing else."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._focus = window.focusWidget()
        self.setObjectName("curtain")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setGeometry(window.rect())
        self.show()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress):
            if self._focus and isValid(self._focus):
                self._focus.setFocus()
            self.hide()
            self.deleteLater()
        elif event.type() != QEvent.Type.ShortcutOverride:
            return super().event(event)
        event.accept()
        return True
