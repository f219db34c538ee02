"""The window's Memo: the views' slow work runs off the interface's thread."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any

from workbench.engine.message import Message, Problem, Words
from workbench.results.memo import Memo, Pending, Request, same

from .jobs import Job, Jobs
from .store import Notice

_GRACE, _LEAST_GRACE = 0.03, 0.004
"""Seconds from its start for which a drawing waits for its jobs, so that quick results show in
the same frame; and what each job gets once those are spent."""


class _Slot:
    def __init__(self, subject: object, slow: bool = False) -> None:
        self.subject = subject
        self.running: tuple[Request, Job[Any]] | None = None
        self.latest: tuple[Request, Job[Any]] | None = None
        self.cancelled: Request | None = None
        self.slow = slow
        """Whether the last job outlasted the wait, which is then not worth making again."""

    def answers(self, request: Request) -> bool:
        return self.latest is not None and request.asks_the_same_as(self.latest[0])

    def cancel(self) -> None:
        if self.running:
            self.running[1].cancel()
        self.running = None


class Computations(Memo):
    """During a drag it lets the running job finish, shows that, and then runs only the newest
    request. A new subject cancels the job and discards the old answer."""

    def __init__(self, jobs: Jobs, redraw: Callable[[], object]) -> None:
        super().__init__()
        self._jobs, self.redraw = jobs, redraw
        self._slots: dict[object, _Slot] = {}
        self._since, self._large = 0.0, False
        self.stale = False
        """Whether this drawing has had to make do with an earlier answer, or with none."""
        self.notices: dict[object, Notice] = {}
        self.awaited: Words = ""
        """The label of a running job whose first answer this drawing has had to do without."""

    def begin_drawing(self, large: bool) -> None:
        """Where the work in hand is `large`, no first answer is waited for."""
        self._since, self._large, self.stale, self.notices = perf_counter(), large, False, {}
        self.awaited = ""

    def answer(self, slot: object, request: Request) -> Any:
        own = self._slots.get(slot)
        if own is None or not same(request.subject, own.subject):
            if own:
                own.cancel()
            own = self._slots[slot] = _Slot(request.subject, bool(own and own.slow))
        own.subject = request.subject
        if own.cancelled and request.asks_the_same_as(own.cancelled):
            again = Message("Run again"), partial(self._resume, own)
            words = Message("Cancelled: {job}", job=request.label)
            self.notices[words] = Notice(words, "warning", (again,))
        elif not own.running and not own.answers(request):
            self._start(own, request)
        if own.latest and own.answers(request):
            own.latest = request, own.latest[1]
        elif request.needed:
            self.stale = True
        if own.latest is None:
            self.awaited = self.awaited or (request.label if own.running else "")
            raise Pending
        job = own.latest[1]
        if isinstance(job.error, Problem):
            # Raised again and again, the old one would gather every drawing's frames.
            raise Problem(job.error.message)
        if job.error:
            raise job.error
        return job.value

    def forget(self) -> None:
        for own in self._slots.values():
            own.cancel()
        self._slots.clear()
        self._recalled.clear()

    def _start(self, own: _Slot, request: Request) -> None:
        work = partial(request.function, *request.arguments)
        job: Job[Any] = Job(request.label, work, partial(self._ended, own))
        own.cancelled, own.running = None, (request, self._jobs.launch(job))
        patient = not own.slow and not (own.latest is None and self._large)
        grace = max(self._since + _GRACE - perf_counter(), _LEAST_GRACE) if patient else 0
        if job.finished.wait(grace):
            own.latest, own.running = own.running, None

    def _ended(self, own: _Slot, job: Job[Any]) -> None:
        if not own.running or own.running[1] is not job:
            return
        own.slow = job.seconds > _GRACE
        if job.cancelled:
            own.cancelled = own.running[0]
        else:
            own.latest = own.running
        own.running = None
        self.redraw()

    def _resume(self, own: _Slot) -> None:
        own.cancelled = None
        self.redraw()
