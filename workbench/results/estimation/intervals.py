"""Two Bayesian intervals beside the frequentist one."""

from functools import partial

from workbench.engine.estimation import curves
from workbench.engine.estimation.likelihood import Model
from workbench.engine.message import Message
from workbench.results.display import Tinted
from workbench.results.figure import Axis, Curve, Rule
from workbench.results.parts import Prose
from workbench.results.result import Result

from .plots import (
    DENSITY,
    LIKELIHOOD,
    OTHER,
    POSTERIOR,
    Plotting,
    axis,
    density_curve,
    interval_tile,
    shading,
)

_KINDS = (
    (Message("Equal tails"), POSTERIOR),
    (Message("Highest density"), OTHER),
    (Message("Frequentist"), LIKELIHOOD),
)


def intervals(plot: Plotting, model: Model) -> Result:
    level, posterior = plot.document.level, model.posterior
    credible, confidence = plot.credible(model), model.confidence(level)
    found = [model.equal_tails(level), model.densest(level), *filter(None, [confidence])]
    span = plot.span(posterior, list(filter(None, [model.scaled_likelihood])))
    top = curves.ceiling(posterior, [], span)
    marks = shading(posterior, credible, span, top)
    marks.append(Rule(y=0, color="control_border", tells=()))
    marks.append(
        density_curve(
            posterior,
            span,
            top,
            width=2.8,
            label=Message("Posterior"),
            tells=(
                credible.low,
                credible.high,
            ),
        )
    )
    marks += plot.true_theta(model)
    meanings = []
    for index, interval in enumerate(found):
        (name, color), y = _KINDS[index], [-0.18 * top * (index + 1)] * 2
        meanings.append(
            Message("{name}: {meaning}", name=Tinted(name, color), meaning=interval.meaning)
        )
        bar = partial(
            Curve,
            dots=5,
            color=color,
            tells=(
                interval.low,
                interval.high,
            ),
        )
        for piece in interval.pieces:
            label = name if piece == interval.pieces[0] else ""
            marks.append(bar(piece, y, 4, label=label, label_at="end", quiet=True))
    y_axis = Axis(DENSITY, -0.66 * top, top, ticks=[(0, "0")])
    figure = plot.figure(axis(model, span, grid=True), y_axis, marks)
    tiles = [*(interval_tile(model, each) for each in found)]
    suggested = credible.low
    headline = Message(
        "With probability {level:g}%, {symbol} lies in {interval}",
        level=level * 100,
        symbol=model.symbol,
        interval=interval_tile(model, credible).value,
    )
    return Result(
        headline,
        panels=plot.panels(tiles, figure, *(Prose(each, small=True) for each in meanings)),
        suggested=suggested,
    )
