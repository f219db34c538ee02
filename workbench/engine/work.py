"""Long work is a generator, so that whoever runs it can show progress and stop between steps."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Work = Generator[float | None, None, T]
"""Yields the share done (None if unknown) every 50 ms or so, and returns the result."""


def finish(work: Work[T]) -> T:
    """Run the work to its end."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            return stop.value


def portion(work: Work[T], start: float, end: float) -> Work[T]:
    """The work as one stretch of a longer one: `result = yield from portion(work, 0, 0.5)`."""
    while True:
        try:
            share = next(work)
        except StopIteration as stop:
            return stop.value
        yield start + (end - start) * (share or 0)
