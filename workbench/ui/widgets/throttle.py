"""Keeps a drag quick, by drawing no more often than the eye needs."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

_DEEPEST_LAYOUT = 16


class Throttle(QTimer):
    """The plot follows every move of the mouse. The numbers, which cost twice as much to draw
    and cannot be read at that pace, follow ten times a second."""

    def __init__(self, parent: QObject, redraw: Callable[[], object]) -> None:
        super().__init__(parent, interval=100, singleShot=True)
        self._redraw, self._due = redraw, False
        self.timeout.connect(self._catch_up)

    def is_due(self, dragging: bool) -> bool:
        """Ask once in each drawing. After a no, another drawing comes by itself."""
        due, self._due = self._due or not dragging, False
        if due:
            self.stop()
        elif not self.isActive():
            self.start()
        return due

    def _catch_up(self) -> None:
        self._due = True
        self._redraw()


class LayoutFirst(QObject):
    """Brings a window's layouts to rest before it is painted.

    Nested layouts otherwise settle a level in each turn of the event loop, and every label that is
    measured on the way is painted again.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            for _ in range(_DEEPEST_LAYOUT):
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return False
