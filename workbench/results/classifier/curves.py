"""The curves of an evaluation: ROC, precision against recall, and calibration."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.engine.classifier.scorecard import Curves, Rates, Scorecard
from workbench.engine.classifier.settings import Losses
from workbench.engine.classifier.threshold import RATIOS, loss_of_a_miss, regrets, threshold
from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Floats, number_of
from workbench.results.action import Action
from workbench.results.colors import series
from workbench.results.figure import Axis, Curve, Figure, Handle, Mark, Points
from workbench.results.parts import Panel, Turns
from workbench.results.secrets import secret

_PRECISION, _CALIBRATION = Message("Precision–recall"), Message("Calibration")
_FEW = 10
_DIAGONAL = Curve([0, 1], [0, 1], width=1, dash="dashed", color="neutral", quiet=True, tells=())


@dataclass(frozen=True, eq=False)
class Stops:
    """Where a curve's threshold can be dragged to. Each place stands for a round loss."""

    x: Floats
    y: Floats
    now: tuple[float, float]
    losses: Losses | None
    positive: int
    up_lowers: bool
    """Whether the threshold falls along the y axis, as it always does along the x axis."""

    def loss_at(self, x: float, y: float, dragged: bool) -> float:
        """That of a miss. An arrow key goes to the next round loss, however near it lies."""
        found = regrets(self.losses, self.positive)
        assert found
        away = np.log(RATIOS * found[0] / found[1])
        if dragged:
            gaps = np.nan_to_num(np.hypot(self.x - x, self.y - y), nan=np.inf)
            place = np.lexsort((np.abs(np.log(RATIOS)), gaps))[0]
        else:
            dx, dy = x - self.now[0], (y - self.now[1]) * (1 if self.up_lowers else -1)
            onward = away * np.sign(dx + dy) > 1e-9
            place = np.where(onward | ~onward.any(), np.abs(away), np.inf).argmin()
        return loss_of_a_miss(self.losses, self.positive, RATIOS[place])


@dataclass(frozen=True)
class CurvePanels:
    """The chosen model stands out in its class's colour, before the others in grey."""

    cards: Sequence[Scorecard]
    own: Scorecard
    names: dict[str, Words]
    positive: int
    losses: Losses | None
    target: str

    def roc(self) -> Panel:
        rates = Message("false positive rate"), Message("true positive rate")
        figure = _square(Message("ROC curve"), *rates, [_DIAGONAL, *self._marks(roc=True)])
        title, others = Message("ROC of {c}", c=self._class), len(self.cards) > 2
        return Panel([figure], title=title, aside=Message("others in grey") if others else "")

    def second(self, turn: str) -> Panel:
        options = [
            ("precision", _PRECISION, Message("Precision against recall, at every threshold")),
            ("calibration", _CALIBRATION, Message("Whether the probabilities can be believed")),
        ]
        if turn == "precision":
            sides = Message("recall"), Message("precision")
            figure = _square(_PRECISION, *sides, self._marks(roc=False))
        else:
            marks: list[Mark] = [_DIAGONAL]
            if curves := self.own.curves:
                color, name = series(self.positive), self.names[self.own.entrant]
                marks += _calibration(curves, color, name)
            shares = Message("predicted P({c})", c=self._class), Message("observed share")
            figure = _square(_CALIBRATION, *shares, marks)
        return Panel([Turns("curve", turn, options), figure])

    @property
    def _class(self) -> str:
        """A bare number would read as a quantity."""
        name = self.own.confusion.truth.labels[self.positive]
        return name if np.isnan(number_of(name)) else f"{self.target} = {name}"

    def _marks(self, roc: bool) -> list[Mark]:
        def places(rates: Rates) -> tuple[Floats, Floats]:
            hits = rates.true_positives
            return (rates.false_positives, hits) if roc else (hits, rates.precisions)

        def line(rates: Rates) -> tuple[Floats, Floats]:
            """Above every posterior there is no precision, so the first one is drawn back to 0."""
            x, y = places(rates)
            return x, np.where(np.isnan(y), y[np.isnan(y).argmin()], y)

        marks: list[Mark] = [
            Curve(*line(card.curves.rates), width=1, color="neutral", alpha=0.55, quiet=True)
            for card in self.cards
            if card.curves and card is not self.own
        ]
        if not (curves := self.own.curves):
            return marks
        color, name = series(self.positive), self.names[self.own.entrant]
        marks.append(Curve(*line(curves.rates), color=color, name=name))
        confusion, c = self.own.confusion, self.positive
        if term := threshold(self.losses, c, confusion.truth.labels):
            decided, sizes = confusion.counts[:, c], confusion.counts.sum(axis=1)
            false, true = decided[1 - c] / sizes[1 - c], decided[c] / sizes[c]
            now = (false, true) if roc else (true, decided[c] / decided.sum() if true else 0)
            move = Action("move_threshold", Stops(*places(curves.stops), now, self.losses, c, roc))
            label = Message("threshold {t}", t=term)
            marks.append(secret(Handle(*now, move, radius=6, color="text", label=label)))
        return marks


def _calibration(curves: Curves, color: str, name: Words) -> list[Mark]:
    """A tenth of a few rows swings from 0 to 1 by chance, so the line passes it by."""
    x, y, firm = curves.claimed, curves.observed, curves.sizes >= _FEW
    line = Curve(x[firm], y[firm], dots=3.5, color=color, name=name)
    few = Message("under {n} rows", n=_FEW)
    rings = Points(x[~firm], y[~firm], hollow=True, color="neutral", label=few)
    return [mark for mark in (line, rings) if len(np.asarray(mark.x))]


def _square(name: Message, x: Message, y: Message, marks: Sequence[Mark]) -> Figure:
    return Figure(
        name, Axis(x, 0, 1, grid=True), Axis(y, 0, 1.06, grid=True), marks, least=(190, 110)
    )
