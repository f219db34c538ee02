"""The estimates as the data grow."""

from typing import Any

import numpy as np

from workbench.engine.estimation.coin import Coin
from workbench.engine.estimation.growth import after, growth
from workbench.engine.estimation.likelihood import Model
from workbench.engine.message import Message
from workbench.engine.tables.table import Floats
from workbench.results.action import Action
from workbench.results.figure import Area, Axis, Curve, Handle, Mark, Points, Rule, Tag
from workbench.results.result import Result

from .plots import LIKELIHOOD, OTHER, POSTERIOR, Plotting, axis, estimate_tiles, interval_tile


def as_data_grows(plot: Plotting, model: Model) -> Result:
    document, count = plot.document, int(model.data.count.value)
    if not count:
        return plot.nothing(model)
    size, coin = document.setup.probes.size or count, isinstance(model, Coin)
    far = plot.steady("far", max(1000, 30 * count, size))
    path, there = growth(model, document.level, far), after(model, size)
    low, high = min(path.low.min(), path.mle.min()), max(path.high.max(), path.mle.max())
    margin = (high - low) * 0.05
    y = axis(model, (0, 1) if coin else (low - margin, high + margin), grid=True)
    both = Message("MAP and posterior mean")

    told = there.mle, there.map, there.mean

    def line(values: Floats, **style: Any) -> Curve:
        """Drawn from the right, so that it is named at the left, where the lines are apart."""
        return Curve(path.n[::-1], values[::-1], label_at="end", tells=told, **style)

    interval = interval_tile(model, there.equal_tails(document.level))
    edge = float(np.interp(path.n[-1] ** 0.75, path.n, path.high))
    marks: list[Mark] = [
        Area(path.n, path.high, path.low, alpha=0.12),
        Tag(path.n[-1] ** 0.75, edge, optional=True, color="muted", label=interval.title),
        Rule(
            count,
            color="neutral",
            dash="dashed",
            label=Message("the data end here"),
            tells=(),
        ),
        *plot.true_theta(model, upright=False),
        line(path.map, color=POSTERIOR, label=Message("MAP") if coin else both),
    ]
    if coin:
        marks.append(line(path.mean, width=2, dash="dashed", color=OTHER, label=model.mean.label))
    marks.append(line(path.mle, dash="dotted", color=LIKELIHOOD, label=Message("MLE")))
    marks.append(Rule(size, color="text", tells=()))
    for term, color in ((there.mle, LIKELIHOOD), (there.mean, OTHER), (there.map, POSTERIOR)):
        marks += [Points([size], [term.value], 5, color=color, name=term.label)] if term else []
    label = Message("{name} = {value}", name="n", value=size)
    step = (max(round(size * 0.1), 1), 0)
    marks.append(
        Handle(size, y.low, Action("move_size"), "x", step=step, color="text", label=label)
    )
    title = Message("n; past the data, their average is taken to hold")
    x = Axis(title, 1, far, whole=True, logarithmic=True, name="n")
    figure = plot.figure(x, y, marks)
    tiles = [*estimate_tiles(there), interval]
    suggested = there.map or there.mean
    headline = Message(
        "At n = {n} the MLE is {mle} and the posterior mean {mean}; they meet as n grows",
        n=size,
        mle=there.mle,
        mean=there.mean,
    )
    return Result(headline, panels=plot.panels(tiles, figure), suggested=suggested)
