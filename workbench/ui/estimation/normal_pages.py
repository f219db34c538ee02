"""The normal mean's own views: shrinkage as a balance, and the likelihood of μ and σ² together."""

from __future__ import annotations

from ...engine.estimation import curves
from ...engine.estimation.normal import NormalMean
from ...engine.message import Message
from ...report.display import Tinted
from ..plot import Area, Axis, Bars, Curve, Figure, Mark, Points, Rule, Tag
from . import page
from .page import LIKELIHOOD, OTHER, POSTERIOR, PRIOR, PlotPage

_DROPS = (2, 1, 0.5, 0.125)
"""How far below its top the log-likelihood is on each contour."""


class ShrinkagePage(PlotPage):
    title = Message("Shrinkage")

    def show_model(self, model: NormalMean) -> None:
        mle, mu0, mean = model.mle, model.prior_mode, model.mean
        if mle is None:
            self.show_nothing(model)
            return
        low, high = sorted((mu0.value, mle.value))
        margin = max(high - low, 2 * model.sd.value, abs(high) * 1e-9) * 0.5
        span = self.steady("span", (low - margin, high + margin))
        width, marks = (span[1] - span[0]) * 0.06, list[Mark]()
        for at, weight, color in (
            (mu0, model.prior_weight, PRIOR),
            (mle, model.weight, LIKELIHOOD),
        ):
            marks.append(
                Bars(
                    [at.value],
                    [weight.value],
                    width,
                    alpha=0.75,
                    color=color,
                    answer=self.hides(weight),
                )
            )
            marks.append(
                Tag(at.value, weight.value, bold=True, color=color, label=page.named(weight))
            )
        marks += [
            Curve([low - width, high + width], [0, 0], 4, color="text", answer=False),
            Points([mean.value], [-0.055], 10, shape=1, color=POSTERIOR, answer=self.hides(mean)),
            Tag(
                mean.value, -0.26, bold=True, centred=True, color=POSTERIOR, label=page.named(mean)
            ),
            Tag(mle.value, -0.11, centred=True, color=LIKELIHOOD, label=page.named(mle)),
            self.handle((mu0.value, 0), span, self._move, color=PRIOR, label=page.named(mu0)),
        ]
        y = Axis(
            Message("weight in the average"),
            -0.36,
            1.12,
            ticks=[(0, "0"), (0.5, "0.5"), (1, "1")],
            grid=True,
        )
        self.plot.show_figure(Figure(page.axis(model, span), y, marks))
        self.tiles.show_results(
            *map(page.result, (model.prior_weight, model.weight, mean, model.sd))
        )
        self.tab.numbers.suggested = mean
        self.tab.headline.say(
            Message(
                "The posterior mean is a weighted average: {w} × {mle} + {rest} × {mu0} ≈ {mean}",
                w=Tinted(model.weight, LIKELIHOOD),
                mle=Tinted(mle, LIKELIHOOD),
                rest=Tinted(model.prior_weight, "muted"),
                mu0=Tinted(mu0, "muted"),
                mean=Tinted(mean, POSTERIOR),
            )
        )

    def _move(self, x: float, gesture: object) -> None:
        self.tab.change("normal.prior_mean", x, Message("Prior mean"), gesture)


class VariancePage(PlotPage):
    title = Message("μ and σ²")

    def show_model(self, model: NormalMean) -> None:
        mle, variance, unbiased = model.mle, model.variance_mle, model.variance_unbiased
        if not (mle and variance and unbiased):
            self.show_nothing(
                model, Message("A spread takes at least two points that differ. Add more.")
            )
            return
        n = model.data.count.value
        contours = [curves.joint_contour(n, mle.value, variance.value, drop) for drop in _DROPS]
        marks: list[Mark] = []
        hidden = self.hides(mle, variance)
        for x, y in contours:
            marks.append(Area(x, y, None, 0.13, color=LIKELIHOOD, answer=hidden))
            marks.append(Curve(x, y, 1, color=LIKELIHOOD, answer=hidden))
        for drop, (x, y) in zip(_DROPS[:3], contours, strict=False):
            label = Message("ln L is {drop} lower", drop=float(drop))
            marks.append(Tag(x[y.argmax()], y.max(), optional=True, color="muted", label=label))
        top = Message("MLE ({mu}, {variance})", mu=mle, variance=variance)
        marks += [
            Rule(y=unbiased.value, dash="dashed", color=OTHER, label=page.named(unbiased)),
            Points([mle.value], [variance.value], 5.5, color="text", label=top),
        ]
        (left, right), (low, high) = ((each.min(), each.max()) for each in contours[0])
        across, up = (right - left) * 0.3, (high - low) * 0.1
        y_axis = Axis(Message("σ², the variance"), max(low - up, 0), high + up, grid=True)
        self.plot.show_figure(
            Figure(page.axis(model, (left - across, right + across)), y_axis, marks)
        )
        self.tiles.show_results(*map(page.result, (mle, variance, unbiased)))
        self.tab.numbers.suggested = variance
        self.tab.headline.say(
            Message(
                "With σ unknown too, the points are most likely at μ = {mu} and σ² = {variance}",
                mu=mle,
                variance=variance,
            )
        )
