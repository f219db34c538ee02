"""Two views of the likelihood: the ratio at two values, and the tangent that finds its top."""

from __future__ import annotations

import math
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from ...engine.estimation import curves
from ...engine.estimation.coin import Coin
from ...engine.estimation.distributions import Span
from ...engine.estimation.likelihood import Model, compare, tangent
from ...engine.message import Message
from ...engine.table import Floats
from ...engine.term import Term
from ...report.notation import typeset
from .. import theme
from ..plot import Axis, Curve, Figure, Mark, Rule
from ..widgets.formula import Formula
from ..widgets.labels import Label
from ..widgets.layout import Card, Split, column, holding, scrolling
from ..widgets.tiles import Result
from . import page
from .page import LIKELIHOOD, OTHER, POSTERIOR, UNDEFINED, PlotPage

_LOG_LIKELIHOOD = Message("log-likelihood")
_DEEPEST = 25
"""How far below its top a logarithm is followed."""
_SNAP = 0.007
"""Within this share of the plot's width, the tangent jumps to the estimate."""


class RatioPage(PlotPage):
    title = Message("Likelihood ratio")

    def show_model(self, model: Model) -> None:
        if model.mle is None or model.scaled_likelihood is None:
            self.show_nothing(model)
            return
        probes, in_logs = self.tab.document.setup.probes, self.tab.view.logarithm
        first = model.mle.value if probes.first is None else probes.first
        usual = 0.5 if isinstance(model, Coin) else model.prior.mean
        found = compare(model, first, usual if probes.second is None else probes.second)
        span = self.span(model.scaled_likelihood, (), [value.value for value in found.values])
        x, y = curves.log_objective(model, span)
        shown = found.logs if in_logs else found.likelihoods
        if in_logs:
            axis, heights = _log_axis(_LOG_LIKELIHOOD, y), [term.value for term in shown]
        else:
            # A likelihood that a float cannot hold is drawn as a share of its top.
            unit = y.max() if abs(y.max()) > 200 else 0
            label = Message("likelihood ÷ its top") if unit else Message("likelihood")
            y, heights = np.exp(y - unit), [math.exp(min(term.log - unit, 700)) for term in shown]
            axis = Axis(label, 0, 1.15 * y.max(), grid=True)
        marks: list[Mark] = [
            Curve(x, y, 2.8, color=LIKELIHOOD, answer=False),
            *self.true_theta(model),
        ]
        for index, (name, color) in enumerate((("first", POSTERIOR), ("second", OTHER))):
            at, height = found.values[index], min(max(heights[index], axis.low), axis.high)
            label = Message("{name} = {value}", name=model.symbol + "₁₂"[index], value=at)
            marks.append(
                Curve(
                    [span[0], at.value, at.value],
                    [height, height, axis.low],
                    1.2,
                    "dashed",
                    color=color,
                    answer=False,
                )
            )
            marks.append(
                self.handle((at.value, height), span, self.probe(name), color=color, label=label)
            )
        self.plot.show_figure(Figure(page.axis(model, span), axis, marks))
        ratio = found.log_ratio if in_logs else found.ratio
        impossible = Message("One of the values makes the data impossible")
        last = page.result(ratio) if ratio else Result(self.title, UNDEFINED, impossible)
        self.tiles.show_results(*map(page.result, shown), last)
        self.tab.numbers.suggested = ratio or shown[0]
        self.tab.headline.say(
            Message(
                "The data are {ratio} times as likely under {s} = {first} as under {s} = {second}",
                ratio=found.ratio,
                s=model.symbol,
                first=found.values[0],
                second=found.values[1],
            )
            if found.ratio
            else impossible
        )


class DerivationPage(PlotPage):
    title = Message("Derivation")

    def arrange(self) -> QWidget:
        self.steps = [
            (Label(tone="muted", size=theme.SMALL), Formula(theme.LARGE - 2)) for _ in range(4)
        ]
        lines = column(*(widget for step in self.steps for widget in step), None, gap=2)
        self.steps_card = Card((scrolling(holding(lines)), 1))
        self.steps_card.setMinimumWidth(theme.px(330))
        parts = (self.card, 6), (self.steps_card, 5)
        return Split(self.tab.store, "estimation.derivation", *parts, across=True)

    def show_model(self, model: Model) -> None:
        with_prior = self.tab.view.derived == "map"
        estimate = model.map if with_prior else model.mle
        shape = model.posterior if with_prior else model.scaled_likelihood
        self._show_steps(estimate)
        if estimate is None or shape is None:
            self.show_nothing(model, model.map_sentence if with_prior else None)
            return
        span, at = self.span(shape), self.tab.document.setup.probes.tangent
        if at is None:
            at = curves.snapped(curves.flank(shape), span)
        touch = tangent(model, at, with_prior)
        x, y = curves.log_objective(model, span, with_prior)
        axis = _log_axis(Message("ln(likelihood × prior)") if with_prior else _LOG_LIKELIHOOD, y)
        color, height = POSTERIOR if with_prior else LIKELIHOOD, touch.height.value
        move = partial(self._move, estimate.value, span)
        marks = [
            Curve(x, y, 2.8, color=color, answer=False),
            Rule(estimate.value, y.max(), "dashed", color=color, label=page.named(estimate)),
            Curve(
                *touch.segment((span[1] - span[0]) / 4, (axis.high - axis.low) / 2),
                2,
                color="text",
                answer=False,
            ),
            self.handle(
                (touch.at.value, min(max(height, axis.low), axis.high)),
                span,
                move,
                color="text",
                label=page.named(touch.slope),
            ),
        ]
        self.plot.show_figure(Figure(page.axis(model, span), axis, marks))
        self.tiles.show_results(*map(page.result, (touch.height, touch.slope, estimate)))
        self.tab.numbers.suggested = touch.slope
        words = {"s": model.symbol, "at": touch.at, "slope": touch.slope, "name": estimate.label}
        if touch.slope.value == 0:
            headline = Message("At {s} = {at} the tangent is flat: this is the {name}", **words)
        elif math.isclose(at, estimate.value):
            headline = Message(
                "The curve climbs to the very end, so the {name} is at {s} = {at}", **words
            )
        elif touch.slope.value > 0:
            headline = Message(
                "At {s} = {at} the slope is {slope}, so the {name} lies to the right", **words
            )
        else:
            headline = Message(
                "At {s} = {at} the slope is {slope}, so the {name} lies to the left", **words
            )
        self.tab.headline.say(headline)

    def _move(self, estimate: float, span: Span, x: float, gesture: object) -> None:
        near = abs(x - estimate) < _SNAP * (span[1] - span[0])
        self.probe("tangent")(estimate if near else x, gesture)

    def _show_steps(self, estimate: Term | None) -> None:
        steps = estimate.derivation if estimate else ()
        self.steps_card.title.say(
            Message("The steps to the {name}", name=estimate.label) if estimate else ""
        )
        for index, (remark, formula) in enumerate(self.steps):
            step = steps[index] if index < len(steps) else None
            words = Message("{i}. {step}", i=index + 1, step=step.remark) if step else ""
            remark.say(words)
            if (node := typeset(step.line if step else "")) != formula.node:
                formula.show_formula(node)


def _log_axis(label: Message, y: Floats) -> Axis:
    """Follows the curve down from its top, but not into the plunge at its ends."""
    top = float(y.max())
    depth = min(max(top - float(np.quantile(y, 0.12)), 1), _DEEPEST)
    depth = max(depth, abs(top) * 1e-12)
    return Axis(label, top - depth, top + depth * 0.2, grid=True)
