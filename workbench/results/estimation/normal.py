"""The normal mean's own views: shrinkage as a balance, and the likelihood of μ and σ² together."""

from workbench.engine.estimation import curves
from workbench.engine.estimation.normal import NormalMean
from workbench.engine.message import Message
from workbench.results.action import Action
from workbench.results.display import Tinted
from workbench.results.figure import Area, Axis, Bars, Curve, Mark, Points, Rule, Tag
from workbench.results.result import Result

from .plots import LIKELIHOOD, OTHER, POSTERIOR, PRIOR, Plotting, axis, handle, named, tile

_DROPS = (2, 1, 0.5, 0.125)
"""How far below its top the log-likelihood is on each contour."""


def shrinkage(plot: Plotting, model: NormalMean) -> Result:
    mle, mu0, mean = model.mle, model.prior_mode, model.mean
    if mle is None:
        return plot.nothing(model)
    low, high = sorted((mu0.value, mle.value))
    margin = max(high - low, 2 * model.sd.value, abs(high) * 1e-9) * 0.5
    span = plot.steady("span", (low - margin, high + margin))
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
                tells=(weight,),
                name=weight.label,
            )
        )
        marks.append(Tag(at.value, weight.value, bold=True, color=color, label=named(weight)))
    marks += [
        Curve([low - width, high + width], [0, 0], 4, color="text", tells=()),
        Points([mean.value], [-0.055], 10, shape=1, color=POSTERIOR, tells=(mean,), quiet=True),
        Tag(mean.value, -0.3, bold=True, centred=True, color=POSTERIOR, label=named(mean)),
        Tag(mle.value, -0.17, centred=True, color=LIKELIHOOD, label=named(mle)),
        handle((mu0.value, 0), span, Action("move_prior_mean"), color=PRIOR, label=named(mu0)),
    ]
    y = Axis(
        Message("weight in the average"),
        -0.39,
        1.12,
        ticks=[(0, "0"), (0.5, "0.5"), (1, "1")],
        grid=True,
    )
    figure = plot.figure(axis(model, span), y, marks)
    tiles = [*map(tile, (model.prior_weight, model.weight, mean, model.sd))]
    suggested = mean
    headline = Message(
        "The posterior mean is a weighted average: {w} × {mle} + {rest} × {mu0} ≈ {mean}",
        w=Tinted(model.weight, LIKELIHOOD),
        mle=Tinted(mle, LIKELIHOOD),
        rest=Tinted(model.prior_weight, "muted"),
        mu0=Tinted(mu0, "muted"),
        mean=Tinted(mean, POSTERIOR),
    )
    return Result(headline, panels=plot.panels(tiles, figure), suggested=suggested)


def mean_and_variance(plot: Plotting, model: NormalMean) -> Result:
    mle, variance, unbiased = model.mle, model.variance_mle, model.variance_unbiased
    if not (mle and variance and unbiased):
        return plot.nothing(
            model, Message("A spread takes at least two points that differ. Add more.")
        )
    n = model.data.count.value
    contours = [curves.joint_contour(n, mle.value, variance.value, drop) for drop in _DROPS]
    marks: list[Mark] = []
    told = mle, variance
    for x, y in contours:
        marks.append(Area(x, y, None, 0.13, color=LIKELIHOOD, tells=told))
        marks.append(Curve(x, y, 1, color=LIKELIHOOD, tells=told))
    for drop, (x, y) in zip(_DROPS[:3], contours, strict=False):
        label = Message("ln L is {drop} lower", drop=float(drop))
        marks.append(Tag(x[y.argmax()], y.max(), optional=True, color="muted", label=label))
    top = Message("MLE ({mu}, {variance})", mu=mle, variance=variance)
    marks += [
        Rule(y=unbiased.value, dash="dashed", color=OTHER, label=named(unbiased)),
        Points([mle.value], [variance.value], 5.5, color="text", label=top),
    ]
    (left, right), (low, high) = ((each.min(), each.max()) for each in contours[0])
    wide, tall = (right - left) * 0.3, (high - low) * 0.1
    y_axis = Axis(
        Message("σ², the variance"), max(low - tall, 0), high + tall, grid=True, name="σ²"
    )
    figure = plot.figure(axis(model, (left - wide, right + wide)), y_axis, marks)
    tiles = [*map(tile, (mle, variance, unbiased))]
    suggested = variance
    headline = Message(
        "With σ unknown too, the points are most likely at μ = {mu} and σ² = {variance}",
        mu=mle,
        variance=variance,
    )
    return Result(headline, panels=plot.panels(tiles, figure), suggested=suggested)
