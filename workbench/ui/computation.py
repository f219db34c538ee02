"""A result that follows the Document, computed off the interface's thread."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

import numpy as np

from ..engine.message import Message, Words
from ..engine.work import Work
from .jobs import Job

if TYPE_CHECKING:
    from .tab import Tab

T = TypeVar("T")

_GRACE, _LEAST_GRACE = 0.03, 0.004
"""Seconds from its start for which a drawing waits for its jobs, so that quick results show in
the same frame; and what each job gets once those are spent."""


class Pending(Exception):
    """There is no result yet. The tab fades what it shows, and draws again when there is."""


class Computation(Generic[T]):
    """Remembers `function(*arguments)` for the latest arguments. Call it from `draw`.

    During a drag it lets the running job finish, shows that, and then runs only the newest
    request. A new `subject` (the table, the model) cancels the job and discards the old result.
    """

    @overload
    def __init__(
        self, tab: Tab[Any, Any], label: Words, function: Callable[..., Work[T]]
    ) -> None: ...
    @overload
    def __init__(self, tab: Tab[Any, Any], label: Words, function: Callable[..., T]) -> None: ...
    def __init__(self, tab: Tab[Any, Any], label: Words, function: Callable[..., Any]) -> None:
        self._tab, self._label, self._function = tab, label, function
        self._subject: object = None
        self._running: tuple[tuple[object, ...], Job[T]] | None = None
        self._latest: tuple[tuple[object, ...], Job[T]] | None = None
        self._cancelled: tuple[object, ...] | None = None
        self._slow = False
        """Whether the last job outlasted the wait, which is then not worth making again."""
        self.stale = False
        tab.computations.append(self)

    def __call__(self, *arguments: object, subject: object = None) -> T:
        """The newest result there is, which fades the tab if it is stale. Raises its Problem."""
        self._request(arguments, subject)
        self._tab.stale |= self.stale
        if self._latest is None:
            raise Pending
        return self._result(self._latest[1])

    def peek(self, *arguments: object, subject: object = None) -> T | None:
        """For a result that the rest can do without: None until there is one, and no fading."""
        self._request(arguments, subject)
        return self._result(self._latest[1]) if self._latest else None

    def discard(self) -> None:
        if self._running:
            self._running[1].cancel()
        self._running = self._latest = self._cancelled = None

    def _request(self, arguments: tuple[object, ...], subject: object) -> None:
        if not _same(subject, self._subject):
            self.discard()
            self._subject = subject
        if _same(arguments, self._cancelled):
            again = (Message("Run again"), self._resume)
            self._tab.notify(Message("Cancelled: {job}", job=self._label), "warning", again)
        elif not self._running and not self._answers(arguments):
            self._cancelled = None
            job: Job[T] = Job(self._label, lambda: self._function(*arguments), self._ended)
            self._running = arguments, self._tab.jobs.launch(job)
            if job.finished.wait(self._grace()):
                self._latest, self._running = self._running, None
        self.stale = not self._answers(arguments)

    def _grace(self) -> float:
        if self._slow or (self._latest is None and self._tab.is_large):
            return 0
        return max(self._tab.drawing_since + _GRACE - perf_counter(), _LEAST_GRACE)

    def _answers(self, arguments: tuple[object, ...]) -> bool:
        return self._latest is not None and _same(arguments, self._latest[0])

    def _ended(self, job: Job[T]) -> None:
        if not self._running or self._running[1] is not job:
            return
        self._slow = job.seconds > _GRACE
        if job.cancelled:
            self._cancelled = self._running[0]
        else:
            self._latest = self._running
        self._running = None
        self._tab.redraw()

    def _resume(self) -> None:
        self._cancelled = None
        self._tab.redraw()

    @staticmethod
    def _result(job: Job[T]) -> T:
        if job.error:
            raise job.error
        return job.value


def _same(a: object, b: object) -> bool:
    if a is b:
        return True
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(_same, a, b))
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        return np.array_equal(a, b)
    return isinstance(b, np.ndarray) == isinstance(a, np.ndarray) and a == b
