"""The first view: the prior, the likelihood and the posterior, with the estimates marked."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QWidget

from ...engine.estimation import curves, priors, sample
from ...engine.estimation.coin import Coin
from ...engine.estimation.distributions import Beta, Distribution, Span
from ...engine.estimation.likelihood import Model
from ...engine.estimation.normal import NormalMean
from ...engine.message import Message, Problem
from ...engine.term import Term
from ...workspace.nesting import with_item
from .. import theme
from ..plot import Axis, Figure, Mark, Points, Rule
from ..widgets.layout import Card
from . import normal_controls, page
from .coin_controls import belief
from .faces import Faces
from .page import LIKELIHOOD, POSTERIOR, PRIOR, PlotPage, density_curve

MOST_DRAGGED = 60


class PosteriorPage(PlotPage):
    title = Message("Prior and posterior")

    def arrange(self) -> QWidget:
        self.faces = Faces()
        self.card = Card(self.faces, (self.plot, 1))
        return self.card

    def show_model(self, model: Model) -> None:
        tab, posterior, interval = self.tab, model.posterior, self.credible(model)
        likelihood = model.scaled_likelihood if tab.view.likelihood_shown else None
        others: list[Distribution] = [model.prior, *([likelihood] if likelihood else [])]
        points = model.data.outline if isinstance(model, NormalMean) else ()
        span = self.span(posterior, others, [min(points), max(points)] if len(points) else ())
        top = self.steady("top", curves.ceiling(posterior, others, span))
        curve = partial(density_curve, span=span, top=top)

        marks = self.shading(posterior, interval, span, top)
        if isinstance(model, Coin):
            marks += self._rivals(model, span, top)
        prior = Message("Prior {prior}", prior=str(model.prior))
        if model.mle is None:
            marks.append(curve(model.prior, color=POSTERIOR, width=2.8, label=prior, answer=False))
        else:
            marks.append(
                curve(model.prior, color=PRIOR, dash="dashed", width=2, label=prior, answer=False)
            )
            marks.append(curve(posterior, color=POSTERIOR, width=2.8, label=_posterior_name(model)))
            marks += _estimate(model.map, posterior, top, POSTERIOR)
        if likelihood:
            # Its dots come last, to show where a flat prior lays the posterior over it.
            scaled, hidden = Message("Likelihood (scaled)"), self.hides(model.mle)
            marks.append(
                curve(likelihood, color=LIKELIHOOD, dash="dotted", label=scaled, answer=hidden)
            )
            marks += _estimate(model.mle, likelihood, top, LIKELIHOOD)
        marks += self.true_theta(model)
        click = None
        if isinstance(model, Coin):
            marks += self._coin_inputs(span, top)
        else:
            marks += self._points(model, span, top)
            normal_controls.doubt_sigma(tab, model)
            click = partial(self._add_point, span) if not tab.document.reads_table else None
        y = Axis(page.DENSITY, 0, top, grid=True)
        self.plot.show_figure(Figure(page.axis(model, span), y, marks, click))
        self.faces.show_faces(tab.document.coin.faces if isinstance(model, Coin) else "")
        self.tiles.show_results(*page.estimate_results(model), page.interval_result(interval))
        tab.headline.say(_headline(model))
        tab.numbers.suggested = model.map or model.mean

    def _rivals(self, coin: Coin, span: Span, top: float) -> list[Mark]:
        rivals = [Beta(*pair) for pair in self.tab.document.coin.pinned]
        return [
            density_curve(
                Coin(coin.data, rival).posterior,
                span,
                top,
                color=theme.series(index + 2),
                width=1.4,
                label=Message("from {prior}", prior=str(rival)),
            )
            for index, rival in enumerate(rivals)
            if rival != coin.prior
        ]

    def _coin_inputs(self, span: Span, top: float) -> list[Mark]:
        """Each experiment's share of heads, and the ends of the interval that states the prior."""
        setup, marks = self.tab.document.coin, list[Mark]()
        if setup.source == "experiments":
            shares, heights = curves.stacked([k / n for k, n in setup.experiments if n], top)
            label = Message("experiments")
            marks.append(Points(shares, heights, color=LIKELIHOOD, label=label, answer=False))
        if self.tab.view.prior_form == "interval":
            for index, end in enumerate(belief(setup)):
                marks.append(
                    self.handle((end, 0), span, partial(self._move_end, index), color=PRIOR)
                )
        return marks

    def _move_end(self, index: int, x: float, gesture: object) -> None:
        setup = self.tab.document.coin
        try:
            low, high = with_item(belief(setup), index, x)
            prior = priors.from_interval(low, high, setup.belief_level)
        except Problem:
            # The end waits where a prior last fitted.
            return
        self.tab.change("coin", setup.with_prior(prior), Message("Prior"), gesture)

    def _points(self, model: NormalMean, span: Span, top: float) -> list[Mark]:
        values, height = model.data.outline, top * 0.04
        if self.tab.document.reads_table or len(values) > MOST_DRAGGED:
            return [
                Points(values, [height] * len(values), color=LIKELIHOOD, alpha=0.5, answer=False)
            ]
        return [
            self.handle(
                (x, height), span, partial(self._move_point, index), color=LIKELIHOOD, radius=5.5
            )
            for index, x in enumerate(values.tolist())
            if span[0] <= x <= span[1]
        ]

    def _move_point(self, index: int, x: float, gesture: object) -> None:
        points = with_item(self.tab.document.normal.points, index, x)
        self.tab.change("normal.points", points, Message("Points"), gesture)

    def _add_point(self, span: Span, x: float, y: float) -> None:
        points = (*self.tab.document.normal.points, curves.snapped(x, span))
        self.tab.attempt("normal.points", lambda: sample.checked(points), Message("Points"))


def _estimate(term: Term | None, shape: Distribution, top: float, color: str) -> list[Mark]:
    if term is None:
        return []
    height = min(curves.height(shape, term.value), top)
    return [Rule(term.value, height, color=color, label=page.named(term))]


def _posterior_name(model: Model) -> Message:
    if isinstance(model, Coin):
        return Message("Posterior Beta({a}, {b})", a=model.parameters[0], b=model.parameters[1])
    return Message("Posterior {mean} ± {sd}", mean=model.mean, sd=model.sd)


def _headline(model: Model) -> Message:
    n = int(model.data.count.value)
    if not n:
        return Message(
            "With no data, the prior {prior} is all that is known", prior=str(model.prior)
        )
    if isinstance(model, NormalMean):
        return Message(
            "{n:# point|# points} with mean {mle} {n:moves|move} the most probable μ "
            "from {before} to {after}",
            n=n,
            mle=model.mle,
            before=model.prior_mode,
            after=model.map,
        )
    k = int(model.data.heads.value)
    data = Message("{k:# head|# heads} in {n:# toss|# tosses} {k:moves|move}", k=k, n=n)
    if model.prior_mode and model.map:
        return Message(
            "{data} the most probable θ from {before} to {after}",
            data=data,
            before=model.prior_mode,
            after=model.map,
        )
    return Message(
        "{data} the mean of θ from {before} to {after}",
        data=data,
        before=model.prior_mean,
        after=model.mean,
    )
