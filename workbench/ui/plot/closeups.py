"""Keeps a zoomed figure's images sharp, by having them made again off the interface's thread."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from workbench.engine.message import Problem
from workbench.results.figure import Axis, Figure, Image, Span
from workbench.ui.core.jobs import Job, Jobs

_MARGIN, _COARSEST = 0.12, 1.5
"""A close-up reaches this share past each side, and serves until it is so many views wide."""
_GRACE = 0.025
"""Seconds for which a drawing waits, so that a quick close-up shows in the same frame."""


@dataclass(frozen=True, eq=False)
class _Closeup:
    of: Image
    x: Span
    y: Span
    job: Job[Image]

    def covers(self, figure: Figure, coarsest: float = float("inf")) -> bool:
        return all(
            low <= axis.low
            and axis.high <= high
            and high - low <= coarsest * (axis.high - axis.low)
            for (low, high), axis in ((self.x, figure.x), (self.y, figure.y))
        )


class Closeups:
    """One job runs at a time. Meanwhile the last close-up stands in, if it reaches far enough."""

    def __init__(self, redraw: Callable[[], object]) -> None:
        self._redraw = redraw
        self._running: _Closeup | None = None
        self._latest: _Closeup | None = None

    def sharpened(self, figure: Figure, jobs: Jobs) -> Figure:
        image = next((m for m in figure.marks if isinstance(m, Image) and m.closer), None)
        if image is None:
            self.forget()
            return figure
        old = self._latest
        if not (
            self._running or (old and old.of.codes is image.codes and old.covers(figure, _COARSEST))
        ):
            self._start(image, figure, jobs)
        found = self._latest
        if not (found and found.covers(figure)) or found.job.cancelled or found.job.error:
            return figure
        return replace(figure, marks=[found.job.value if m is image else m for m in figure.marks])

    def forget(self) -> None:
        if self._running:
            self._running.job.cancel()
        self._running = self._latest = None

    def _start(self, image: Image, figure: Figure, jobs: Jobs) -> None:
        assert image.closer
        x, y = _widened(figure.x), _widened(figure.y)
        job: Job[Image] = Job("", partial(image.closer, x, y), self._ended)
        patient = not self._latest or self._latest.job.seconds < _GRACE
        self._running = _Closeup(image, x, y, jobs.launch(job))
        if job.finished.wait(_GRACE if patient else 0) and not job.error:
            self._latest, self._running = self._running, None

    def _ended(self, job: Job[Image]) -> None:
        if self._running and self._running.job is job:
            self._latest, self._running = self._running, None
            if job.error and not isinstance(job.error, Problem):
                raise job.error
            self._redraw()


def _widened(axis: Axis) -> Span:
    margin = (axis.high - axis.low) * _MARGIN
    return axis.low - margin, axis.high + margin
