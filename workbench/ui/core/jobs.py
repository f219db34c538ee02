"""Runs long work on a thread, with progress and Cancel between its steps."""

import threading
from collections import deque
from collections.abc import Callable, Generator
from time import perf_counter, sleep
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from workbench.engine.message import Problem, Words
from workbench.engine.work import Work

from . import memory

T = TypeVar("T")

_HEARTBEAT = 0.01
_BUSY, _STUCK = 0.035, 1.0
"""Seconds without a heartbeat after which jobs pause, and after which they go on regardless."""


class Job(Generic[T]):
    def __init__(
        self,
        label: Words,
        work: Callable[[], Work[T] | T],
        ended: Callable[["Job[T]"], None],
        edits: bool = False,
    ) -> None:
        """With `edits` it finishes an edit that the user has made, so saving waits for it."""
        self.label, self.ended, self.edits = label, ended, edits
        self.share: float | None = None
        self.seconds = 0.0
        self.cancelled = False
        self.finished = threading.Event()
        self.error: Exception | None = None
        self.value: T
        self._work = work

    def cancel(self) -> None:
        self.cancelled = True

    def run(self, must_wait: Callable[[], bool] = bool) -> None:
        began = perf_counter()
        try:
            work: Any = self._work()
            if not isinstance(work, Generator):
                self.value = work
                return
            while not self.cancelled:
                if must_wait():
                    sleep(_HEARTBEAT / 2)
                else:
                    self.share = next(work)
            work.close()
        except StopIteration as stop:
            self.value = stop.value
        except MemoryError:
            self.error = Problem("There is not enough memory. Use fewer rows or columns.")
        except Exception as error:
            self.error = error
        finally:
            self.seconds = perf_counter() - began
            self.finished.set()


class Jobs(QObject):
    progressed = Signal()
    """Ten times a second while any job runs, and once after the last."""
    _finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: dict[Job[Any], threading.Thread] = {}
        self._after_edits: deque[Callable[[], object]] = deque()
        # Results are handed over one at a time, so that input and painting come between them.
        self._next = QTimer(self, singleShot=True, interval=0)
        self._next.timeout.connect(self._deliver)
        self._finished.connect(self._deliver_soon, Qt.ConnectionType.QueuedConnection)
        self._pulse = QTimer(self, interval=100)
        self._pulse.timeout.connect(self._beat)
        self._heard, self._closed = 0.0, False
        self._heart = QTimer(self, interval=round(1000 * _HEARTBEAT))
        self._heart.timeout.connect(self._hear)

    def launch(self, job: Job[T]) -> Job[T]:
        """Run the job. Its `ended` is called on the interface's thread, even after Cancel."""
        if self._closed:
            # A box that loses the focus as the window goes may still ask, and the thread would
            # outlive this object.
            job.cancel()
            return job
        launched = perf_counter()

        def window_is_busy() -> bool:
            """Python runs one thread at a time, so a job would double the length of a drawing."""
            return _BUSY < perf_counter() - max(self._heard, launched) < _STUCK

        def run() -> None:
            job.run(window_is_busy)
            self._finished.emit()

        memory.hold()
        self.running[job] = threading.Thread(target=run, daemon=True)
        self.running[job].start()
        if not self._pulse.isActive():
            self._pulse.start()
            self._heart.start()
        return job

    def start(
        self,
        label: Words,
        work: Callable[[], Work[T] | T],
        done: Callable[[T], object],
        failed: Callable[[Problem], object],
        edits: bool = False,
    ) -> Job[T]:
        """A command's work. After Cancel, neither `done` nor `failed` is called."""

        def ended(job: Job[T]) -> None:
            if job.cancelled:
                return
            if job.error is None:
                done(job.value)
            elif isinstance(job.error, Problem):
                failed(job.error)
            else:
                raise job.error

        return self.launch(Job(label, work, ended, edits))

    def after_edits(self, then: Callable[[], object]) -> None:
        """Call it once no edit is under way, which may be at once."""
        self._after_edits.append(then)
        self._go_on()

    def cancel(self) -> None:
        self._after_edits.clear()
        for job in self.running:
            job.cancel()

    def shut_down(self) -> None:
        self._closed = True
        self.cancel()
        for thread in self.running.values():
            thread.join()
        self.running.clear()
        self._beat()

    def _deliver_soon(self) -> None:
        self._next.start()

    def _deliver(self) -> None:
        job = next((job for job in self.running if job.finished.is_set()), None)
        if job:
            self.running.pop(job).join()
            if self.running:
                self._deliver_soon()
            else:
                self._beat()
            # The job may be kept for its value, and must not keep its caller in a cycle.
            ended, job.ended = job.ended, lambda job: None
            ended(job)
            self._go_on()

    def _go_on(self) -> None:
        while self._after_edits and not any(job.edits for job in self.running):
            self._after_edits.popleft()()

    def _hear(self) -> None:
        self._heard = perf_counter()

    def _beat(self) -> None:
        if self.running:
            memory.collect_during_jobs()
        else:
            memory.release()
            self._pulse.stop()
            self._heart.stop()
        self.progressed.emit()
