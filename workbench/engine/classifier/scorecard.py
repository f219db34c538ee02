"""How well a model did in a trial. The figures are Terms that open to the rows behind them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import Counts, count_with_missing, counted
from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Categories, Condition, Floats, Rows, Table
from workbench.engine.term import Notation, Symbols, Term, given, sqrt, total
from workbench.engine.work import Work, portion

from .decision import deciding, loss_matrix
from .settings import Losses
from .threshold import RATIOS
from .validation import BASELINE, Trial

_MOST_POINTS = 400
_MOST_FOLDS_COMPARED = 50


@dataclass(frozen=True, eq=False)
class Confusion:
    """Decisions against the truth. A row with no decision counts as a mistake."""

    path: str
    table: Table
    truth: Categories
    decided: Categories

    @cached_property
    def counts(self) -> Counts:
        """(truth, decision), with a last column for no decision."""
        return count_with_missing([self.truth, self.decided])[:-1]

    def cell(self, truth: int, decided: int) -> Term:
        labels = self.truth.labels
        label = Message("Rows of class {c} with no decision", c=labels[truth])
        if decided < len(labels):
            label = Message("Rows of class {c} decided as {d}", c=labels[truth], d=labels[decided])
        conditions = (self.truth, truth), (self.decided, decided)
        return self._rows(
            f"cell/{truth}/{decided}", self.counts[truth, decided], label, *conditions
        )

    @cached_property
    def tested(self) -> Term:
        return self._rows("tested", self.counts.sum(), Message("Rows tested"), (self.truth, None))

    @cached_property
    def accuracy(self) -> Term:
        rows = Rows(
            self.table, ((self.truth, None),), lambda: self.truth.codes == self.decided.codes
        )
        right = counted(
            f"{self.path}/right", np.trace(self.counts), rows, Message("Rows decided rightly")
        )
        sentence = Message("The share of the tested rows whose decision is their true class.")
        return (right / self.tested).named(
            f"{self.path}/accuracy", Message("accuracy"), "", sentence, style="percent"
        )

    def of_class(self, c: int) -> Term:
        label = Message("Rows of class {c}", c=self.truth.labels[c])
        return self._rows(f"class/{c}", self.counts[c].sum(), label, (self.truth, c))

    def precision(self, c: int) -> Term | None:
        """None for a class that is never decided."""
        name, n = self.truth.labels[c], self.counts[:, c].sum()
        label = Message("Rows decided as {c}", c=name)
        decided = self._rows(f"decided/{c}", n, label, (self.truth, None), (self.decided, c))
        sentence = Message("Of the rows decided as {c}, the share that really are.", c=name)
        return self._share(f"precision/{c}", c, decided, Message("precision"), sentence)

    def recall(self, c: int) -> Term | None:
        name = self.truth.labels[c]
        sentence = Message("Of the rows that really are {c}, the share decided as such.", c=name)
        return self._share(f"recall/{c}", c, self.of_class(c), Message("recall"), sentence)

    def f1(self, c: int) -> Term | None:
        """2PR / (P + R). None where the class is neither present nor ever decided."""
        precision, recall, name = self.precision(c), self.recall(c), self.truth.labels[c]
        sentence = Message("The harmonic mean of the precision and the recall of {c}.", c=name)
        if precision and recall and precision.value:
            found = 2 * precision * recall / (precision + recall)
        elif whole := recall or precision:
            found, sentence = whole, Message("No row of class {c} is decided rightly.", c=name)
        else:
            return None
        return found.named(f"{self.path}/f1/{c}", "F1", "", sentence)

    def _share(self, key: str, c: int, whole: Term, label: Words, sentence: Message) -> Term | None:
        if not whole.value:
            return None
        share = self.cell(c, c) / whole
        return share.named(f"{self.path}/{key}", label, "", sentence, style="percent")

    def _rows(self, key: str, value: float, label: Words, *conditions: Condition) -> Term:
        return counted(f"{self.path}/{key}", value, Rows(self.table, conditions), label)


@dataclass(frozen=True, eq=False)
class Rates:
    """Of one class against the rest, at each of some thresholds on its posterior."""

    false_positives: Floats
    true_positives: Floats
    precisions: Floats
    """NaN where no row passes the threshold."""


@dataclass(frozen=True, eq=False)
class Curves:
    rates: Rates
    """From the highest threshold down."""
    stops: Rates
    """At the threshold of each of `threshold.RATIOS`."""
    auc: Term
    claimed: Floats
    observed: Floats
    """The calibration, in tenths."""
    sizes: NDArray[np.intp]
    """The rows in each of those."""


@dataclass(frozen=True, eq=False)
class Scorecard:
    entrant: str
    confusion: Confusion
    spread: Term
    log_loss: Term
    brier: Term
    mean_loss: Term
    curves: Curves | None
    """None for the baseline, which ranks nothing, and where the class or the rest is absent."""


def scorecards(trial: Trial, losses: Losses | None, positive: int) -> Work[list[Scorecard]]:
    cards: list[Scorecard] = []
    for done, entrant in enumerate(trial.outcomes):
        at = done / len(trial.outcomes)
        cards.append((yield from portion(scorecard(trial, entrant, losses, positive), at, at)))
    return cards


def scorecard(trial: Trial, entrant: str, losses: Losses | None, positive: int) -> Work[Scorecard]:
    """The baseline too takes the decision of least risk, by the shares of the classes alone."""
    outcome, truth = trial.outcomes[entrant], trial.truth
    decided = Categories.of(truth.labels, (yield from deciding(outcome.posterior, losses)))
    confusion = Confusion(f"trial/{entrant}", trial.table, truth, decided)
    chances = outcome.posterior[positive]
    curves = None if entrant == BASELINE else _curves(confusion, chances, positive)
    yield None
    brier = _brier(confusion, outcome.posterior)
    yield None
    spread, log_loss = _spread(confusion, trial), _log_loss(confusion, outcome.surprise)
    return Scorecard(
        entrant, confusion, spread, log_loss, brier, _mean_loss(confusion, losses), curves
    )


def _mean(confusion: Confusion, key: str, values: Floats, symbol: Notation) -> Term:
    label = Message("Sum over the rows")
    rows = Rows(confusion.table, ((confusion.truth, None),), summand=lambda: values)
    summed = counted(
        f"{confusion.path}/{key}", values[confusion.truth.known].sum(), rows, label, symbol
    )
    return summed / confusion.tested


def _log_loss(confusion: Confusion, surprise: Floats) -> Term:
    sentence = Message(
        "The mean of −ln P(true class y), so lower is better. It punishes a confident mistake, "
        "and is infinite if a true class was ruled out."
    )
    mean = _mean(confusion, "surprise", surprise, "Σ −ln P(y | x)")
    return mean.named(f"{confusion.path}/log-loss", Message("log loss"), "", sentence)


def _brier(confusion: Confusion, posterior: Floats) -> Term:
    """With no decision, every class counts as equally likely."""
    truth = confusion.truth
    gaps = (
        np.nan_to_num(p, nan=1 / truth.size) - (truth.codes == c) for c, p in enumerate(posterior)
    )
    each = np.square(next(gaps))
    symbol, sentence = (
        "Σ (1 − P(y | x))^[2]",
        Message("The mean squared distance of P(true class y) from 1, so lower is better."),
    )
    if truth.size > 2:
        each = sum(map(np.square, gaps), each)
        symbol, sentence = (
            "Σ Σ_[c] (P(c | x) − t_[c])^[2]",
            Message(
                "The mean squared distance of the posteriors from t, which is 1 for the true class "
                "and 0 for each other class c. Lower is better."
            ),
        )
    mean = _mean(confusion, "squares", each, symbol)
    return mean.named(f"{confusion.path}/brier", Message("Brier score"), "", sentence)


def _mean_loss(confusion: Confusion, losses: Losses | None) -> Term:
    matrix = loss_matrix(losses, confusion.truth.size)
    matrix = np.pad(np.vstack([matrix, matrix.max(axis=0)]), ((0, 0), (0, 1)))
    each = matrix[confusion.decided.codes, confusion.truth.codes]
    sentence = Message(
        "What a decision costs on average, by the loss matrix. No decision costs the most it could."
    )
    mean = _mean(
        confusion, "losses", each, Symbols("Σ {loss}", loss=Message("loss of the decision"))
    )
    return mean.named(f"{confusion.path}/mean-loss", Message("mean loss"), "", sentence)


def _spread(confusion: Confusion, trial: Trial) -> Term:
    """The standard deviation over the folds or, with one fold or tiny ones, the standard error."""
    accuracy, path, folds = confusion.accuracy, confusion.path, int(trial.folds.max()) + 1
    if not 1 < folds <= _MOST_FOLDS_COMPARED or folds == confusion.tested.value:
        sentence = Message("The standard error of the accuracy, for this many tested rows.")
        spread = sqrt(accuracy * (1 - accuracy) / confusion.tested)
        return spread.named(
            f"{path}/spread", Message("standard error"), "", sentence, style="percent"
        )
    right = confusion.truth.codes == confusion.decided.codes
    sizes, hits = np.bincount(trial.folds + 1), np.bincount(trial.folds + 1, right)

    def in_fold(n: int) -> Term:
        rows = Rows(trial.table, within=lambda: trial.folds == n - 1)
        size = counted(f"{path}/fold/{n}/rows", sizes[n], rows, Message("Rows tested"))
        rows = Rows(trial.table, within=lambda: right & (trial.folds == n - 1))
        hit = counted(f"{path}/fold/{n}/right", hits[n], rows, Message("Rows decided rightly"))
        return (hit / size).named(
            f"{path}/fold/{n}", Message("accuracy in fold {n}", n=n), f"a_[{n}]"
        )

    k = given("trial/folds", folds, Message("Folds"), "k")
    shares = [in_fold(n + 1) for n in range(folds)]
    mean = (total(shares) / k).named(f"{path}/fold/mean", Message("mean over the folds"), "a")
    return sqrt(total((share - mean) ** 2 for share in shares) / (k - 1)).named(
        f"{path}/spread",
        Message("standard deviation"),
        sentence=Message(
            "The standard deviation of the accuracy over the k folds f, around its mean a."
        ),
        formula="sqrt[frac[Σ_[f] (a_[f] − a)^[2]][k − 1]]",
        style="percent",
    )


def _curves(confusion: Confusion, chances: Floats, c: int) -> Curves | None:
    truth = confusion.truth
    chances = np.nan_to_num(chances, nan=1 / truth.size)
    own = truth.codes == c
    positives, negatives = np.sort(chances[own]), np.sort(chances[truth.known & ~own])
    if not len(positives) or not len(negatives):
        return None

    def beaten(scores: Floats) -> Floats:
        """The share of the other classes' rows that score lower, a tie counting half."""
        below = np.searchsorted(negatives, scores) + np.searchsorted(negatives, scores, "right")
        return below / (2 * len(negatives))

    rows = Rows(confusion.table, ((truth, c),), summand=lambda: beaten(chances))
    label = Message("Sum of the shares of other rows ranked lower")
    summed = counted(f"{confusion.path}/ranked/{c}", beaten(positives).sum(), rows, label)
    sentence = Message(
        "The area under the ROC curve: the chance that a row of class {c} gets a higher "
        "probability of it than a row of another class. A tie counts half.",
        c=truth.labels[c],
    )
    auc = (summed / confusion.of_class(c)).named(f"{confusion.path}/auc/{c}", "AUC", "", sentence)
    thinned = [side[:: 1 + len(side) // _MOST_POINTS] for side in (positives, negatives)]
    thresholds = np.append(np.inf, np.unique(np.concatenate(thinned))[::-1])

    def rates(at: Floats, side: Literal["left", "right"]) -> Rates:
        false, true = (len(s) - np.searchsorted(s, at, side) for s in (negatives, positives))
        precisions = true / np.where(true + false, true + false, np.nan)
        return Rates(false / len(negatives), true / len(positives), precisions)

    tenths = np.minimum(chances[truth.known] * 10, 9).astype(np.intp)
    sizes = np.bincount(tenths)
    claimed, observed = (
        np.bincount(tenths, values[truth.known])[sizes > 0] / sizes[sizes > 0]
        for values in (chances, own)
    )
    stops = rates(1 / (1 + RATIOS), "right")
    return Curves(rates(thresholds, "left"), stops, auc, claimed, observed, sizes[sizes > 0])
