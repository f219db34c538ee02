"""Keeps a drag quick, by letting the tables beside the plot follow at a slower pace."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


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
