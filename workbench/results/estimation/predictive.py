"""The next tosses and the next value, from the whole posterior and from one estimate."""

from functools import partial

import numpy as np

from workbench.engine.estimation import curves
from workbench.engine.estimation.coin import Coin
from workbench.engine.estimation.likelihood import Model
from workbench.engine.estimation.normal import NormalMean
from workbench.engine.message import Message
from workbench.engine.term import Term
from workbench.results.action import Action
from workbench.results.figure import Axis, Bars, Mark
from workbench.results.result import Result

from .plots import (
    DENSITY,
    LIKELIHOOD,
    POSTERIOR,
    Plotting,
    data_points,
    density_curve,
    interval_tile,
    shading,
    tile,
)

_PREDICTIVE = Message("Predictive")


def next_tosses(plot: Plotting, model: Coin) -> Result:
    setup, estimate = plot.document.coin, _plugged(plot, model)
    m, j = setup.ahead, setup.heads_ahead
    predictive, plug_in = model.predictive(j, m), model.plug_in(j, m, estimate)
    name = Message("Plug-in, at the {name}", name=estimate.label)
    heads, marks, top = np.arange(m + 1), list[Mark](), 0.0
    for term, theta, side, color, label in (
        (predictive, None, -0.2, POSTERIOR, _PREDICTIVE),
        (plug_in, estimate.value, 0.2, LIKELIHOOD, name),
    ):
        chances = curves.next_heads(model, m, theta)
        bars = partial(Bars, width=0.38, color=color, tells=(term,))
        click, top = Action("pick_heads", term.path), max(top, chances.max())
        marks.append(bars(heads + side, chances, alpha=0.45, click=click, label=label))
        marks.append(bars([j + side], [chances[j]], quiet=True))
    x = Axis(Message("heads in the next {m:toss|# tosses}", m=m), -0.6, m + 0.6, whole=True)
    figure = plot.figure(x, Axis(Message("probability"), 0, top * 1.2, grid=True), marks)
    tiles = [
        tile(predictive, Message("It allows for the doubt about θ.")),
        tile(plug_in, Message("It takes θ to be exactly {value}.", value=estimate)),
        tile(model.mean, Message("The chance that the very next toss is heads.")),
    ]
    suggested = predictive
    headline = Message(
        "The chance of {j:# head|# heads} in the next {m:toss|# tosses} is {p}; "
        "the plug-in says {q}",
        j=j,
        m=m,
        p=predictive,
        q=plug_in,
    )
    return Result(headline, panels=plot.panels(tiles, figure), suggested=suggested)


def next_value(plot: Plotting, model: NormalMean) -> Result:
    estimate, interval = _plugged(plot, model), model.prediction(plot.document.level)
    predictive, plug_in = (curves.next_value(model, mu) for mu in (None, estimate.value))
    span = plot.span(predictive, [plug_in])
    top = curves.ceiling(predictive, [plug_in], span)
    name, points = Message("Plug-in, at the {name}", name=estimate.label), model.data.outline
    told = model.mean, model.predictive_sd
    marks = [
        *shading(predictive, interval, span, top),
        density_curve(plug_in, span, top, color=LIKELIHOOD, dash="dotted", label=name, tells=told),
        density_curve(predictive, span, top, width=2.8, label=_PREDICTIVE, tells=told),
        data_points(points, top * 0.04, "x", alpha=0.6),
    ]
    x, y = Axis(Message("x, the next value"), *span, name="x"), Axis(DENSITY, 0, top, grid=True)
    figure = plot.figure(x, y, marks)
    tiles = [
        tile(model.mean),
        tile(model.predictive_sd),
        tile(model.noise, Message("All that the plug-in allows for.")),
        interval_tile(model, interval),
    ]
    suggested = model.predictive_sd
    headline = Message(
        "The next value should be near {mean}, give or take {sd}",
        mean=model.mean,
        sd=model.predictive_sd,
    )
    return Result(headline, panels=plot.panels(tiles, figure), suggested=suggested)


def _plugged(plot: Plotting, model: Model) -> Term:
    """The chosen estimate or, where that does not exist, the mean."""
    return getattr(model, plot.document.plug_in) or model.mean
