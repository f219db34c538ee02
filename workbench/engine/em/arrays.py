"""Arrays that a script passes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Floats
from workbench.engine.validation import refusal


def floats(name: str, values: Any, *shapes: tuple[int | None, ...]) -> Floats:
    """A copy with finite numbers, in one of these shapes. None is any length but 0."""
    try:
        given = np.asarray(list(values) if isinstance(values, Iterator) else values)
        found = None if given.dtype.kind in "USMmc" else given.astype(float)
    except (TypeError, ValueError, OverflowError):
        found = None
    if found is None or not found.size or not np.isfinite(found).all():
        raise refusal(name, Message("an array of finite numbers"), values)
    for shape in shapes:
        sizes = zip(shape, found.shape, strict=True)
        if len(shape) == found.ndim and all(wanted in (None, size) for wanted, size in sizes):
            return found
    raise Problem(
        "{name} must have the shape ({wanted}), not ({found}).",
        name=name,
        wanted=", ".join("n" if size is None else str(size) for size in shapes[0]),
        found=", ".join(map(str, found.shape)),
    )
