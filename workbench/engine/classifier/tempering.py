"""Tempering: P(c) [∏ P(xᵢ | c)]ʷ, with the w that gives held-out rows the least log loss.

Attributes that say the same thing are each counted in full, which makes a product overconfident.
An exponent below 1 takes some of that back. The prior is counted once, and so is spared.
"""

from __future__ import annotations

import numpy as np

from workbench.engine.logarithms import logs_of
from workbench.engine.tables.table import Categories, Floats, Table
from workbench.engine.work import Work, portion

from .inner_folds import inner_folds
from .scoring import log_scores, prior
from .settings import Design, Tuning
from .structure import connect

LEAST = 0.01


def best_exponent(priors: Floats, evidence: Floats, own: Floats) -> Work[float]:
    """In logarithms, as (classes, rows), with the evidence for each row's `own` class.

    The log loss is convex in w. Its slope is Σ (E[evidence] − own), and halving finds the zero.
    Evidence of 9 to 1 that is right three times in four is worth 3 to 1:

    >>> from workbench.engine.work import finish
    >>> evidence = np.log([[9] * 4, [1] * 4])
    >>> finish(best_exponent(np.zeros((2, 4)), evidence, np.log([9, 9, 9, 1])))
    0.5
    """
    low, high, finite = LEAST, 1.0, np.where(np.isinf(evidence), 0, evidence)
    while high - low > 1e-4:
        w = (low + high) / 2
        logs = priors + w * evidence
        chances = np.exp(logs - logs.max(axis=0))
        slope = ((chances * finite).sum(axis=0) / chances.sum(axis=0) - own).sum()
        low, high = (low, w) if slope > 1e-9 else (w, high)
        yield None
    return round((low + high) / 2, 3)


def fit_exponent(table: Table, classes: Categories, design: Design, tuning: Tuning) -> Work[float]:
    folds = yield from portion(inner_folds(table, classes, design), 0, 0.5)
    if not folds:
        return 1.0
    tuning, scores, priors = tuning.as_counted, [], []
    for done, fold in enumerate(folds):
        at = 0.5 + 0.5 * done / len(folds)
        fit = yield from portion(connect(fold.training, design), at, at)
        logs = yield from portion(log_scores(fit, tuning, fold.cells, len(fold.rows)), at, at)
        scores.append(logs)
        priors.append(np.broadcast_to(logs_of(prior(fit.training, tuning))[:, None], logs.shape))
    logs, before = np.hstack(scores), np.hstack(priors)
    evidence = logs - np.where(np.isinf(before), 0, before)
    truth = classes.codes[np.concatenate([fold.rows for fold in folds])]
    own = evidence[truth, np.arange(len(truth))]
    # No exponent mends a row whose class is ruled out.
    kept = np.isfinite(own) & np.isfinite(before[truth, np.arange(len(truth))])
    return (yield from portion(best_exponent(before[:, kept], evidence[:, kept], own[kept]), 1, 1))
