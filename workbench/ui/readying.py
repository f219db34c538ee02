"""Readies the other tabs while the first is being read, so that turning to one is no wait."""

from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from ..engine.work import Work
from ..workspace.tab import TAB_NAMES
from . import memory
from .jobs import Job
from .window import Window

_MODULES = (*(f".{name}.tab" for name in TAB_NAMES), "pandas", "chardet", "lark")
_PAUSE = 40
"""Milliseconds between two pieces of the work, in which the window answers."""


class Readying(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._pieces = window, self._all_pieces()
        self.timer = QTimer(self, interval=_PAUSE)
        self.timer.timeout.connect(self._go_on)
        self.timer.start()
        window.closed.connect(self.timer.stop)

    def _go_on(self) -> None:
        dragging = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        if dragging or self._window.jobs.running:
            return
        if not next(self._pieces, False):
            self.timer.stop()

    def _all_pieces(self) -> Iterator[bool]:
        window = self._window
        importing: Job[None] = Job("", _importing, lambda _: memory.freeze())
        window.jobs.launch(importing)
        yield True
        for name in TAB_NAMES:
            window.built(name)
            yield True
            window.built(name).complete()
            yield True
            for pages in window.built(name).page_sets:
                pages.turn()
            yield True
            window.built(name).ensurePolished()
            yield True
            # Unseen, this lays the tab out and loads its glyphs.
            if not window.built(name).isVisible():
                window.built(name).resize(window.stack.size())
                window.built(name).grab()
                yield True
        memory.freeze()


def _importing() -> Work[None]:
    for name in _MODULES:
        import_module(name, __package__)
        yield None
