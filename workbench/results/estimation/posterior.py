"""The first view: the prior, the likelihood and the posterior, with the estimates marked."""

from functools import partial

from workbench.engine.estimation import curves
from workbench.engine.estimation.coin import Coin
from workbench.engine.estimation.distributions import Beta, Distribution, Span
from workbench.engine.estimation.likelihood import Model
from workbench.engine.estimation.normal import NormalMean
from workbench.engine.message import Message
from workbench.engine.term import Term
from workbench.results.action import Action
from workbench.results.colors import series
from workbench.results.figure import Axis, InSight, Mark, Rule
from workbench.results.parts import LatestTosses
from workbench.results.result import Remark, Result

from .plots import (
    DENSITY,
    LIKELIHOOD,
    POSTERIOR,
    PRIOR,
    Plotting,
    axis,
    data_points,
    density_curve,
    estimate_tiles,
    handle,
    interval_tile,
    named,
    shading,
)

MOST_DRAGGED = 60
OWN_SD = Message("Take σ from the points")


def prior_and_posterior(plot: Plotting, model: Model) -> Result:
    document, posterior, interval = plot.document, model.posterior, plot.credible(model)
    likelihood = model.scaled_likelihood if plot.inputs.view.likelihood_shown else None
    others: list[Distribution] = [model.prior, *([likelihood] if likelihood else [])]
    points = model.data.outline if isinstance(model, NormalMean) else ()
    span = plot.span(posterior, others, [min(points), max(points)] if len(points) else ())
    top = plot.steady("top", curves.ceiling(posterior, others, span))
    curve = partial(density_curve, span=span, top=top)

    marks = shading(posterior, interval, span, top)
    if isinstance(model, Coin):
        marks += _rivals(plot, model, span, top)
    prior = Message("Prior {prior}", prior=str(model.prior))
    if model.mle is None:
        marks.append(curve(model.prior, color=POSTERIOR, width=2.8, label=prior, tells=()))
    else:
        marks.append(curve(model.prior, color=PRIOR, dash="dashed", width=2, label=prior, tells=()))
        marks.append(curve(posterior, color=POSTERIOR, width=2.8, label=_posterior_name(model)))
        marks += _estimate(model.map, posterior, top, POSTERIOR)
    if likelihood:
        # Its dots come last, to show where a flat prior lays the posterior over it.
        scaled = Message("Likelihood (scaled)")
        marks.append(
            curve(likelihood, color=LIKELIHOOD, dash="dotted", label=scaled, tells=(model.mle,))
        )
        marks += _estimate(model.mle, likelihood, top, LIKELIHOOD)
    marks += plot.true_theta(model)
    click, remarks, faces = None, [], ""
    if isinstance(model, Coin):
        marks += _coin_inputs(plot, span, top)
        faces = document.coin.faces
    else:
        marks += _points(plot, model, span, top)
        click = None if document.reads_table else Action("add_point", InSight("x"))
        # A σ left over from other data makes the posterior far too sure.
        if model.sigma_is_too_small and document.reads_table:
            words = Message("These points scatter far more than σ, so the posterior is too narrow.")
            remarks.append(Remark(words, "warning", [(OWN_SD, Action("take_sigma"))]))
    figure = plot.figure(axis(model, span), Axis(DENSITY, 0, top, grid=True), marks, click)
    tiles = *estimate_tiles(model), interval_tile(model, interval)
    return Result(
        _headline(model),
        panels=plot.panels(tiles, *[LatestTosses(faces)] * bool(faces), figure),
        remarks=remarks,
        suggested=model.map or model.mean,
    )


def _rivals(plot: Plotting, coin: Coin, span: Span, top: float) -> list[Mark]:
    rivals = [Beta(*pair) for pair in plot.document.coin.pinned]
    return [
        density_curve(
            Coin(coin.data, rival).posterior,
            span,
            top,
            color=series(index + 2),
            width=1.4,
            label=Message("from {prior}", prior=str(rival)),
        )
        for index, rival in enumerate(rivals)
        if rival != coin.prior
    ]


def _coin_inputs(plot: Plotting, span: Span, top: float) -> list[Mark]:
    """Each experiment's share of heads, and the ends of the interval that states the prior."""
    setup, marks = plot.document.coin, list[Mark]()
    if setup.source == "experiments":
        shares, heights = curves.stacked([k / n for k, n in setup.experiments if n], top)
        label = Message("experiments")
        marks.append(data_points(shares, heights, Message("share of heads"), label=label))
    if plot.inputs.view.prior_form == "interval":
        for index, end in enumerate(setup.belief):
            marks.append(handle((end, 0), span, Action("move_end", index), color=PRIOR))
    return marks


def _points(plot: Plotting, model: NormalMean, span: Span, top: float) -> list[Mark]:
    values, height = model.data.outline, top * 0.04
    if plot.document.reads_table or len(values) > MOST_DRAGGED:
        return [data_points(values, height, "x", alpha=0.5)]
    return [
        handle((x, height), span, Action("move_point", index), color=LIKELIHOOD, radius=5.5)
        for index, x in enumerate(values.tolist())
        if span[0] <= x <= span[1]
    ]


def _estimate(term: Term | None, shape: Distribution, top: float, color: str) -> list[Mark]:
    if term is None:
        return []
    height = min(curves.height(shape, term.value), top)
    return [Rule(term.value, height, color=color, label=named(term))]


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
