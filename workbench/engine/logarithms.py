"""Logarithms of arrays, in which zero is as ordinary as any other probability or count."""

from typing import Any

import numpy as np

from .tables.table import Floats

TINY_LOG = -690
"""A product whose logarithm cannot fall below this is safe as a plain float."""


def logs_of(values: Any) -> Floats:
    """ln 0 is −∞, without a warning."""
    with np.errstate(divide="ignore"):
        return np.log(np.asarray(values, dtype=float))


def n_log_n(counts: Any) -> Floats:
    """n ln n for whole numbers, with 0 ln 0 = 0."""
    return counts * np.log(np.maximum(counts, 1))
