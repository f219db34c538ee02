"""Forward selection: add the column that lowers the held-out log loss most, while one does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import counted
from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Categories, Floats, Mask, Rows, Table
from workbench.engine.term import Term
from workbench.engine.work import Work, portion

from .inner_folds import FOLDS, InnerFold, inner_folds
from .notation import explained
from .scoring import densities, factors, log_scores, prior
from .settings import Design, Tuning
from .structure import NAIVE, Fit, connect
from .tempering import evidence_in, exponent_of
from .validation import surprises

MOST_STEPS = 30
LEAST_GAIN = 1e-4
WORST = 35
"""The most that one row adds to the loss, so that a zero at λ = 0 leaves columns comparable."""
_FEW_PAIR_CELLS = 1_000_000


def select(
    table: Table, classes: Categories, design: Design, tuning: Tuning, temper: bool = False
) -> Work[Selection]:
    """The first column is taken whatever it gains, since a model needs one.

    With `temper`, each set of columns is judged at its own best exponent. A column that overlaps
    the others can then still help, where a plain product would have to refuse it.
    """
    folds = yield from portion(inner_folds(table, classes, design), 0, 0.1)
    if not folds:
        return Selection(table, np.empty(0, np.intp), (), design.features[:1])
    judge = _Judge(folds, classes, design, tuning.as_counted, temper)
    yield from portion(judge.prepare(), 0.1, 0.2)
    chosen: list[int] = []
    steps = [Step(None, judge.loss(judge.so_far))]
    while len(chosen) < min(len(design.features), MOST_STEPS):
        best: tuple[int, Floats] | None = None
        done = 1 - 0.8 * 0.85 ** len(chosen)
        for index in (i for i in range(len(design.features)) if i not in chosen):
            losses = yield from portion(judge.with_one_more(chosen, index), done, done)
            if best is None or losses.mean() < best[1].mean() - 1e-12:
                best = index, losses
        assert best
        steps.append(Step(design.features[best[0]], best[1]))
        if chosen and best[1].mean() > steps[-2].losses.mean() - LEAST_GAIN:
            break
        chosen.append(best[0])
        judge.take(best[0])
    return Selection(
        table, judge.rows, tuple(steps), tuple(design.features[i] for i in chosen), temper
    )


@dataclass(frozen=True, eq=False)
class Step:
    column: str | None
    """None for the start, with the prior alone."""
    losses: Floats
    """−ln P(truth) of each held-out row."""


@dataclass(frozen=True, eq=False)
class Selection:
    table: Table
    rows: NDArray[np.intp]
    steps: tuple[Step, ...]
    """After those of the chosen columns may come the best that was refused."""
    chosen: tuple[str, ...]
    tempered: bool = False

    def log_loss(self, step: int) -> Term:
        size, own, losses = len(self.table), self.rows, self.steps[step].losses

        def within() -> Mask:
            return np.bincount(own, minlength=size) > 0

        rows = Rows(self.table, within=within)
        tested = counted("selection/rows", len(own), rows, Message("Rows tested"))
        rows = replace(rows, summand=lambda: np.bincount(own, losses, size).astype(float))
        label, path = Message("Sum over the rows"), f"selection/{step}"
        summed = counted(f"{path}/sum", losses.sum(), rows, label, "Σ −ln P(y | x)")
        sentence = Message(
            "The mean of −ln P(true class y) over {k} folds, with the columns up to this step. "
            "One row counts for {most} at most.",
            k=FOLDS,
            most=WORST,
        )
        tempered = self.tempered and Message("Each step has its own tempering exponent.")
        return (summed / tested).named(path, Message("log loss"), "", explained(sentence, tempered))


class _Judge:
    """Scores sets of attributes on the held-out rows. Each fold is counted once for them all."""

    def __init__(
        self,
        folds: Sequence[InnerFold],
        classes: Categories,
        design: Design,
        tuning: Tuning,
        temper: bool,
    ) -> None:
        self._folds, self._design, self._tuning = list(folds), design, tuning
        self.rows = np.concatenate([fold.rows for fold in folds])
        self._truth = classes.codes[self.rows]
        priors = np.column_stack([logs_of(prior(fold.training, tuning)) for fold in folds])
        self._priors = np.repeat(priors, [len(fold.rows) for fold in folds], axis=1)
        self._exponent = 1.0 if temper else None
        """The last one found, from which the next search starts."""
        self.so_far = self._priors.copy()
        """Naive Bayes's logarithms, to which each attribute only adds its own."""
        self._own: dict[int, Floats] = {}

    def prepare(self) -> Work[None]:
        start = 0
        for place, fold in enumerate(self._folds):
            training, span = fold.training, slice(start, start := start + len(fold.rows))
            if self._design.family == "naive":
                _, *look_ups = factors(Fit(self._design, training, (NAIVE,)), self._tuning, NAIVE)
                found = [(f.attributes[0], f.at(fold.cells, slice(None))) for f in look_ups]
                found += densities(training, self._tuning, fold.cells, slice(None))
                for index, logs in found:
                    self._own.setdefault(index, np.empty_like(self.so_far))[:, span] = logs
                yield None
            elif self._design.family != "ode" and training.pair_cells <= _FEW_PAIR_CELLS:
                self._folds[place] = replace(fold, training=(yield from training.with_pairs()))

    def loss(self, logs: Floats) -> Floats:
        return np.minimum(surprises(logs, self._truth), WORST)

    def _tempered_loss(self, logs: Floats) -> Work[Floats]:
        if self._exponent is not None:
            self._exponent = yield from exponent_of(logs, self._priors, self._truth, self._exponent)
            logs = self._priors + self._exponent * evidence_in(logs, self._priors)
        return self.loss(logs)

    def take(self, index: int) -> None:
        if self._own:
            self.so_far += self._own[index]

    def with_one_more(self, chosen: list[int], index: int) -> Work[Floats]:
        if self._own:
            yield None
            return (yield from self._tempered_loss(self.so_far + self._own[index]))
        kept, found = sorted([*chosen, index]), []
        design = self._design.keeping([self._design.features[i] for i in kept])
        for fold in self._folds:
            try:
                fit = yield from connect(fold.training.keeping(kept), design)
            except Problem:
                # Its tables would be too large.
                return np.full(len(self.rows), float(WORST))
            cells = [fold.cells[i] for i in kept]
            found.append((yield from log_scores(fit, self._tuning, cells, len(fold.rows))))
        return (yield from self._tempered_loss(np.hstack(found)))
