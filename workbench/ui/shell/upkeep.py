"""Frees the window's memory between two events, when nobody is kept waiting for long."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from workbench.ui.core import memory


class Upkeep(QObject):
    def __init__(self, window: QObject) -> None:
        super().__init__(window)
        self._collector = self._timer(0, memory.collect_all)
        self._trimmer = self._timer(3, memory.trim)
        self.pause = self._timer(30, memory.collect_frozen_results)

    def collect_soon(self) -> None:
        self._collector.start()

    def note_drawing(self) -> None:
        self.pause.start()
        if not self._trimmer.isActive():
            self._trimmer.start()

    def _timer(self, seconds: int, then: Callable[[], None]) -> QTimer:
        timer = QTimer(self, singleShot=True, interval=1000 * seconds)
        timer.timeout.connect(then)
        return timer
