"""When Python's garbage collector runs, and when freed memory goes back to the system.

The collector runs on whichever thread happens to allocate, and on a worker it would destroy Qt
objects on the wrong thread. So it is held while a job runs, and the interface's thread collects.
"""

import builtins
import ctypes
import gc
import sys

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_ARENA_MAX = -8
_MANY_BLOCKS = 200_000
"""Of Python's memory. To look through them takes the collector some tens of milliseconds."""
_blocks_before_jobs = 0
_frozen_results = False


def hold() -> None:
    global _blocks_before_jobs
    if gc.isenabled():
        _blocks_before_jobs = sys.getallocatedblocks()
    gc.disable()


def release() -> None:
    gc.enable()


def collect_during_jobs() -> None:
    """The working of a very wide table has millions of objects. They are frozen as they come, or
    each later full collection would stop the window for a second."""
    global _blocks_before_jobs, _frozen_results
    if sys.getallocatedblocks() - _blocks_before_jobs < _MANY_BLOCKS:
        gc.collect(1)
        return
    gc.collect()
    freeze()
    _blocks_before_jobs, _frozen_results = sys.getallocatedblocks(), True


def collect_frozen_results() -> None:
    """For a pause in the user's work."""
    if _frozen_results:
        collect_all()


def collect_all() -> None:
    """After the tabs were replaced: their cycles are old, and hold whole tables."""
    global _frozen_results
    _frozen_results = False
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


def read_no_source() -> None:
    """PySide reads the source of each module that is imported after it, for the sake of
    `from __feature__ import`, which nothing here uses. Python would keep all that text."""
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def use_one_heap() -> None:
    """glibc would give jobs heaps of their own, and `trim` cannot reach the tops of those."""
    if _LIBC:
        _LIBC.mallopt(_M_ARENA_MAX, 1)
