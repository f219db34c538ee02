"""A CPT as an array, whose last axis is the node's own states."""

import numpy as np

from workbench.engine.tables.table import Floats, Mask

TOLERANCE = 2e-3
"""A row this close to 1 was rounded, and is scaled to 1 without remark."""


def off_rows(table: Floats) -> Mask:
    """The rows that do not sum to 1."""
    return np.abs(table.reshape(-1, table.shape[-1]).sum(axis=1) - 1) > TOLERANCE


def uniform(shape: tuple[int, ...]) -> Floats:
    return np.full(shape, 1 / shape[-1])


def normalized(table: Floats) -> Floats:
    """Each row over its sum. A row of zeros becomes uniform."""
    sums = table.sum(axis=-1, keepdims=True)
    return np.divide(table, sums, out=uniform(table.shape), where=sums > 0)
