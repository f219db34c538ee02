"""Lets a job paint. The theme and its fonts belong to the interface's thread."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from workbench.engine.work import Work

T = TypeVar("T")


class MainThread(QObject):
    """Make it on the interface's thread, and use it from a job's."""

    _asked = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._asked.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def run_on_main_thread(self, work: Work[T]) -> Work[T]:
        """The same work, each step of which the interface takes between two of its events."""
        share = None
        try:
            while True:
                step: Future[float | None] = Future()
                self._asked.emit(partial(_advance, work, step))
                # A window that closes answers no more, and waits for the job to see its Cancel.
                while not wait([step], 0.05).done:
                    yield share
                if isinstance(end := step.exception(), StopIteration):
                    return end.value
                yield (share := step.result())
        finally:
            self._asked.emit(work.close)

    def _call(self, function: Callable[[], object]) -> None:
        function()


def _advance(work: Work[T], step: Future[float | None]) -> None:
    try:
        step.set_result(next(work))
    except Exception as error:
        step.set_exception(error)
