"""The views that look ahead: the estimates as data grow, and the next observations."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ...engine.estimation import curves
from ...engine.estimation.coin import Coin
from ...engine.estimation.growth import after, growth
from ...engine.estimation.likelihood import Model
from ...engine.estimation.normal import NormalMean
from ...engine.message import Message
from ...engine.table import Floats
from ...engine.term import Term
from ..plot import Area, Axis, Bars, Curve, Figure, Handle, Mark, Points, Rule, Tag
from . import page
from .page import LIKELIHOOD, OTHER, POSTERIOR, PlotPage, density_curve

_PREDICTIVE = Message("Predictive")


class GrowthPage(PlotPage):
    title = Message("As data grows")

    def show_model(self, model: Model) -> None:
        document, count = self.tab.document, int(model.data.count.value)
        if not count:
            self.show_nothing(model)
            return
        size, coin = document.setup.probes.size or count, isinstance(model, Coin)
        far = self.steady("far", max(1000, 30 * count, size))
        path, there = growth(model, document.level, far), after(model, size)
        low, high = min(path.low.min(), path.mle.min()), max(path.high.max(), path.mle.max())
        margin = (high - low) * 0.05
        y = page.axis(model, (0, 1) if coin else (low - margin, high + margin), grid=True)
        both = Message("MAP and posterior mean")

        hidden = self.hides(there.mle, there.map, there.mean)

        def line(values: Floats, **style: Any) -> Curve:
            """Drawn from the right, so that it is named at the left, where the lines are apart."""
            return Curve(path.n[::-1], values[::-1], label_at="end", answer=hidden, **style)

        interval = page.interval_result(there.equal_tails(document.level))
        edge = float(np.interp(path.n[-1] ** 0.75, path.n, path.high))
        marks: list[Mark] = [
            Area(path.n, path.high, path.low, alpha=0.12),
            Tag(path.n[-1] ** 0.75, edge, optional=True, color="muted", label=interval.title),
            Rule(
                count,
                color="neutral",
                dash="dashed",
                label=Message("the data end here"),
                answer=False,
            ),
            *self.true_theta(model, upright=False),
            line(path.map, color=POSTERIOR, label=Message("MAP") if coin else both),
        ]
        if coin:
            marks.append(
                line(path.mean, width=2, dash="dashed", color=OTHER, label=model.mean.label)
            )
        marks.append(line(path.mle, dash="dotted", color=LIKELIHOOD, label=Message("MLE")))
        marks.append(Rule(size, color="text", answer=False))
        for term, color in ((there.mle, LIKELIHOOD), (there.mean, OTHER), (there.map, POSTERIOR)):
            marks += [Points([size], [term.value], 5, color=color)] if term else []
        label = Message("{name} = {value}", name="n", value=size)
        step = (max(round(size * 0.1), 1), 0)
        marks.append(Handle(size, y.low, self._move, "x", step=step, color="text", label=label))
        x = Axis(
            Message("n; past the data, their average is taken to hold"), 1, far, logarithmic=True
        )
        self.plot.show_figure(Figure(x, y, marks))
        self.tiles.show_results(*page.estimate_results(there), interval)
        self.tab.numbers.suggested = there.map or there.mean
        self.tab.headline.say(
            Message(
                "At n = {n} the MLE is {mle} and the posterior mean {mean}; they meet as n grows",
                n=size,
                mle=there.mle,
                mean=there.mean,
            )
        )

    def _move(self, x: float, y: float, gesture: object) -> None:
        self.probe("size")(round(float(f"{x:.2g}")), gesture)


class NextTossesPage(PlotPage):
    title = Message("Next tosses")

    def show_model(self, model: Coin) -> None:
        setup, estimate = self.tab.document.coin, _plugged(self, model)
        m, j = setup.ahead, setup.heads_ahead
        predictive, plug_in = model.predictive(j, m), model.plug_in(j, m, estimate)
        name = Message("Plug-in, at the {name}", name=estimate.label)
        heads, marks, top = np.arange(m + 1), list[Mark](), 0.0
        for term, theta, side, color, label in (
            (predictive, None, -0.2, POSTERIOR, _PREDICTIVE),
            (plug_in, estimate.value, 0.2, LIKELIHOOD, name),
        ):
            chances = curves.next_heads(model, m, theta)
            bars = partial(Bars, width=0.38, color=color, answer=self.hides(term))
            click, top = partial(self._pick, term.path), max(top, chances.max())
            marks.append(bars(heads + side, chances, alpha=0.45, click=click, label=label))
            marks.append(bars([j + side], [chances[j]]))
        x = Axis(Message("heads in the next {m:toss|# tosses}", m=m), -0.6, m + 0.6, whole=True)
        self.plot.show_figure(
            Figure(x, Axis(Message("probability"), 0, top * 1.2, grid=True), marks)
        )
        self.tiles.show_results(
            page.result(predictive, Message("It allows for the doubt about θ.")),
            page.result(plug_in, Message("It takes θ to be exactly {value}.", value=estimate)),
            page.result(model.mean, Message("The chance that the very next toss is heads.")),
        )
        self.tab.numbers.suggested = predictive
        self.tab.headline.say(
            Message(
                "The chance of {j:# head|# heads} in the next {m:toss|# tosses} is {p}; "
                "the plug-in says {q}",
                j=j,
                m=m,
                p=predictive,
                q=plug_in,
            )
        )

    def _pick(self, path: str, heads: int) -> None:
        self.tab.change("coin.heads_ahead", heads, Message("Heads to come"))
        self.tab.show_view(selection=(path,))


class NextValuePage(PlotPage):
    title = Message("Next value")

    def show_model(self, model: NormalMean) -> None:
        estimate, interval = _plugged(self, model), model.prediction(self.tab.document.level)
        predictive, plug_in = (curves.next_value(model, mu) for mu in (None, estimate.value))
        span = self.span(predictive, [plug_in])
        top = curves.ceiling(predictive, [plug_in], span)
        name, points = Message("Plug-in, at the {name}", name=estimate.label), model.data.outline
        hidden = self.hides(model.mean, model.predictive_sd)
        marks = [
            *self.shading(predictive, interval, span, top),
            density_curve(
                plug_in, span, top, color=LIKELIHOOD, dash="dotted", label=name, answer=hidden
            ),
            density_curve(predictive, span, top, width=2.8, label=_PREDICTIVE, answer=hidden),
            Points(points, [top * 0.04] * len(points), color=LIKELIHOOD, alpha=0.6, answer=False),
        ]
        x, y = Axis(Message("x, the next value"), *span), Axis(page.DENSITY, 0, top, grid=True)
        self.plot.show_figure(Figure(x, y, marks))
        self.tiles.show_results(
            page.result(model.mean),
            page.result(model.predictive_sd),
            page.result(model.noise, Message("All that the plug-in allows for.")),
            page.interval_result(interval),
        )
        self.tab.numbers.suggested = model.predictive_sd
        self.tab.headline.say(
            Message(
                "The next value should be near {mean}, give or take {sd}",
                mean=model.mean,
                sd=model.predictive_sd,
            )
        )


def _plugged(view: PlotPage, model: Model) -> Term:
    """The chosen estimate or, where that does not exist, the mean."""
    return getattr(model, view.tab.document.plug_in) or model.mean
