"""Keeps a drag quick, by letting the tables beside the plot follow at a slower pace."""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from ..plot import Plot


class Pacing(QTimer):
    """The plot follows every move of the mouse. The numbers, which cost twice as much to draw
    and cannot be read at that pace, follow ten times a second."""

    def __init__(self, plot: Plot, redraw: Callable[[], object]) -> None:
        super().__init__(plot, interval=100, singleShot=True)
        self._plot, self._redraw, self._due = plot, redraw, False
        self.timeout.connect(self._catch_up)

    def numbers_are_due(self) -> bool:
        """Ask once in each `draw`. After a no, another `draw` comes by itself."""
        due, self._due = self._due or not self._plot.gesture, False
        if due:
            self.stop()
        elif not self.isActive():
            self.start()
        return due

    def _catch_up(self) -> None:
        self._due = True
        self._redraw()
