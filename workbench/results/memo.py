"""Slow work that views ask for, remembered from one drawing to the next."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from operator import is_
from typing import Any

import numpy as np

from workbench.engine.message import Problem, Words
from workbench.engine.work import Work


class Pending(Exception):
    """There is no result yet. The view is asked again when there is."""


@dataclass(frozen=True, eq=False)
class Request:
    label: Words
    function: Callable[..., Any]
    arguments: tuple[object, ...]
    subject: object
    """While it stays the same, the answer to earlier arguments may stand in."""
    needed: bool = True
    """Whether the view is stale without the answer."""

    def asks_the_same_as(self, other: "Request") -> bool:
        return self.function == other.function and same(self.arguments, other.arguments)


class Memo:
    """Remembers the latest answer for each slot, and leaves it to `work_off` to find new ones.

    The window's own finds them on threads.
    """

    def __init__(self) -> None:
        self.held: dict[object, Any] = {}
        """What a view keeps for its next drawing."""
        self._recalled: dict[object, tuple[tuple[object, ...], Any]] = {}
        self._answers: dict[object, tuple[Request, Any]] = {}
        self.wanted: dict[object, Request] = {}

    def recall(self, function: Callable[..., Any], *arguments: object) -> Any:
        known = self._recalled.get(function)
        if known is None or not same(known[0], arguments):
            known = arguments, function(*arguments)
        # Equal arguments take the place of the old, so that the next comparison is by identity.
        self._recalled[function] = arguments, known[1]
        return known[1]

    def answer(self, slot: object, request: Request) -> Any:
        """Raises Pending, or the work's Problem."""
        known = self._answers.get(slot)
        if known is None or not known[0].asks_the_same_as(request):
            self.wanted[slot] = request
            raise Pending
        if isinstance(known[1], Problem):
            raise Problem(known[1].message)
        return known[1]

    def work_off(self) -> Work[None]:
        while self.wanted:
            slot, request = self.wanted.popitem()
            try:
                found = request.function(*request.arguments)
                found = (yield from found) if isinstance(found, Generator) else found
            except Problem as problem:
                found = Problem(problem.message)
            self._answers[slot] = request, found


def same(a: object, b: object) -> bool:
    if a is b:
        return True
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and (all(map(is_, a, b)) or all(map(same, a, b)))
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        return np.array_equal(a, b)
    return isinstance(b, np.ndarray) == isinstance(a, np.ndarray) and a == b
