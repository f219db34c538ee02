"""When Python's garbage collector runs, and when freed memory goes back to the system.

The collector runs on whichever thread happens to allocate, and on a worker it would destroy Qt
objects on the wrong thread. So it is held while a job runs, and the interface's thread collects.
"""

import ctypes
import gc
import sys

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_ARENA_MAX = -8


def hold() -> None:
    gc.disable()


def release() -> None:
    gc.enable()


def collect_young() -> None:
    gc.collect(1)


def collect_all() -> None:
    """After the tabs were replaced: their cycles are old, and hold whole tables."""
    gc.unfreeze()
    gc.collect()
    freeze()


def freeze() -> None:
    """A full collection stops the window for tens of milliseconds, unless it may pass over what
    is meant to stay."""
    gc.freeze()


def trim() -> None:
    """glibc returns only the top of its heap, so one small block that lives on keeps all the freed
    pictures and arrays below it in memory. They pile up over a long session."""
    if _LIBC:
        _LIBC.malloc_trim(0)


def use_one_heap() -> None:
    """glibc would give jobs heaps of their own, and `trim` cannot reach the tops of those."""
    if _LIBC:
        _LIBC.mallopt(_M_ARENA_MAX, 1)
