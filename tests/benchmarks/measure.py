"""CPU time, memory, and the longest step of a Work."""

import gc
import math
import time
import tracemalloc
from typing import Any, NamedTuple


class Timed(NamedTuple):
    seconds: float
    answer: Any


def timed(work, setup=None, repeats=5, budget=2.0):
    """The least CPU time of `work(setup())`, or of `work()`. The set-up is not timed.

    Repeating stops early once it has taken the budget, in seconds.
    """
    least, spent = math.inf, 0.0
    gc.collect()
    for _ in range(repeats):
        arguments = (setup(),) if setup else ()
        start = time.process_time()
        answer = work(*arguments)
        seconds = time.process_time() - start
        least, spent = min(least, seconds), spent + seconds
        if spent > budget:
            break
    return Timed(least, answer)


def allocated(work, argument):
    """The most bytes that Python and numpy hold at once for `work(argument)`."""
    tracemalloc.start()
    try:
        work(argument)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def longest_step(work):
    """The most CPU time between two yields, and the result."""
    longest = 0.0
    while True:
        before = time.process_time()
        try:
            next(work)
        except StopIteration as stop:
            return Timed(max(longest, time.process_time() - before), stop.value)
        longest = max(longest, time.process_time() - before)
