"""Folds within the training rows, on which columns are chosen and the exponent is fitted."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import MOST_CELLS
from workbench.engine.tables.table import Categories, Table
from workbench.engine.work import Work, portion

from .attributes import Cells
from .case import read_rows
from .settings import Design
from .training import Training, train
from .validation import Protocol, assign_folds, take_rows

FOLDS = 5
MOST_ROWS = 20_000
"""Of a longer table, a sample is used."""


@dataclass(frozen=True, eq=False)
class InnerFold:
    training: Training
    rows: NDArray[np.intp]
    """Those of the table that are held out."""
    cells: list[Cells]


def inner_folds(table: Table, classes: Categories, design: Design) -> Work[list[InnerFold]]:
    """There are none where a single row has a class."""
    sample = np.flatnonzero(classes.known)
    most = min(MOST_ROWS, max(MOST_CELLS // (classes.size * len(design.features)), 100))
    if len(sample) > most:
        sample = np.sort(np.random.default_rng(0).choice(sample, most, replace=False))
    folds = assign_folds(classes.take(sample), Protocol(folds=FOLDS))
    found = []
    for fold in range(min(FOLDS, len(sample)) if len(sample) > 1 else 0):
        learned, held, done = sample[folds != fold], sample[folds == fold], fold / FOLDS
        rest = yield from portion(take_rows(table, design.features, learned), done, done)
        training = yield from portion(train(rest, design, classes.take(learned)), done, done)
        tested = yield from portion(take_rows(table, design.features, held), done, done)
        cells = yield from portion(read_rows(training, tested, len(held)), done, done)
        found.append(InnerFold(training, held, cells))
    return found
