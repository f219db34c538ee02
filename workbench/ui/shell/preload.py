"""Readies the other tabs while the first is being read, so that turning to one is no wait."""

from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from workbench.engine.work import Work
from workbench.ui.core import memory
from workbench.ui.core.jobs import Job
from workbench.ui.widgets.sidebar import refresh_within
from workbench.workspace.tab import TAB_NAMES

from .window import Window

_MODULES = (
    *(f"workbench.ui.tabs.{name}.tab" for name in TAB_NAMES),
    *(f"workbench.results.{name}.views" for name in TAB_NAMES),
    "pandas",
    "chardet",
    "lark",
)
_PAUSE = 40
"""Milliseconds between two pieces of the work, in which the window answers."""


class Preload(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._pieces = window, self._all_pieces()
        self.timer = QTimer(self, interval=_PAUSE)
        self.timer.timeout.connect(self._go_on)
        self.timer.start()
        window.services.closed.connect(self.timer.stop)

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
            window.built(name).turn()
            yield True
            window.store.table(window.built(name).document.table)
            yield True
            refresh_within(window.built(name).controls)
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
        import_module(name)
        yield None
