"""Tempering: P(c) [∏ P(xᵢ | c)]ʷ, with the w that gives held-out rows the least log loss.

Attributes that say the same thing are each counted in full, which makes a product overconfident.
An exponent below 1 takes some of that back. The prior is counted once, and so is spared.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.engine.logarithms import logs_of
from workbench.engine.tables.table import Categories, Floats, Table
from workbench.engine.work import Work, portion

from .inner_folds import inner_folds
from .scoring import log_scores, prior
from .settings import Design, Tuning
from .structure import connect

LEAST = 0.01


def best_exponent(priors: Floats, evidence: Floats, own: Floats, start: float = 1) -> Work[float]:
    """In logarithms, as (classes, rows), with the evidence for each row's `own` class.

    The log loss is convex in w. Its slope is Σ (E[evidence] − own), and its curvature is
    Σ Var[evidence]. Newton's steps find the zero, with halving wherever they would overshoot.
    Evidence of 9 to 1 that is right three times in four is worth 3 to 1:

    >>> from workbench.engine.work import finish
    >>> evidence = np.log([[9] * 4, [1] * 4])
    >>> finish(best_exponent(np.zeros((2, 4)), evidence, np.log([9, 9, 9, 1])))
    0.5
    """
    low, high, finite = LEAST, 1.0, np.where(np.isinf(evidence), 0, evidence)
    w, last = start, np.inf
    while abs(w - last) > 1e-4:
        logs = priors + w * evidence
        chances = np.exp(logs - logs.max(axis=0))
        chances /= chances.sum(axis=0)
        means = (chances * finite).sum(axis=0)
        slope, curvature = (means - own).sum(), (chances * (finite - means) ** 2).sum()
        low, high = (low, w) if slope > 1e-9 else (w, high)
        # Where the slope is flat, as on classes that lie far apart, a larger w is taken.
        stepped = w - slope / curvature if curvature > 1e-6 else np.nan
        last, w = w, stepped if low < stepped < high else (low + high) / 2
        yield None
    return round(float(w), 3)


def exponent_of(logs: Floats, priors: Floats, truth: NDArray[Any], start: float = 1) -> Work[float]:
    """For held-out rows' scores and priors, in logarithms, and their classes."""
    evidence, rows = evidence_in(logs, priors), np.arange(len(truth))
    own = evidence[truth, rows]
    # No exponent mends a row whose class is ruled out.
    kept = np.isfinite(own) & np.isfinite(priors[truth, rows])
    if not kept.all():
        priors, evidence, own = priors[:, kept], evidence[:, kept], own[kept]
    return best_exponent(priors, evidence, own, start)


def evidence_in(logs: Floats, priors: Floats) -> Floats:
    return logs - np.where(np.isinf(priors), 0, priors)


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
    truth = classes.codes[np.concatenate([fold.rows for fold in folds])]
    return (yield from portion(exponent_of(np.hstack(scores), np.hstack(priors), truth), 1, 1))
