"""Keeps a drag quick, by drawing no more often than the eye needs."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Slot
from PySide6.QtWidgets import QWidget

from .number_controls import held_slider

_PACE, _DEEPEST_LAYOUT = 0.1, 16


class Throttle(QTimer):
    """The plot follows every move of the mouse. The numbers, which cost twice as much to draw
    and cannot be read at that pace, follow ten times a second, and when the mouse rests."""

    def __init__(self, tab: QWidget, redraw: Callable[[], object]) -> None:
        super().__init__(tab, interval=round(1000 * _PACE), singleShot=True)
        self._tab, self._redraw, self._next = tab, redraw, 0.0
        self.timeout.connect(self.catch_up)

    def is_due(self, dragging: bool) -> bool:
        """Ask once in each drawing. After a no, another drawing comes by itself."""
        if not dragging or monotonic() >= self._next:
            self._next = monotonic() + _PACE
            self.stop()
            return True
        self.start()
        if slider := held_slider(self._tab):
            slider.sliderReleased.connect(self.catch_up, Qt.ConnectionType.UniqueConnection)
        return False

    @Slot()
    def catch_up(self) -> None:
        self._next = 0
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
