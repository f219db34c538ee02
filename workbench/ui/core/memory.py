"""When Python's garbage collector runs.

It runs on whichever thread happens to allocate, and on a worker it would destroy Qt objects on the
wrong thread. So it is held while a job runs, and the interface's thread collects instead.
"""

import gc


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
