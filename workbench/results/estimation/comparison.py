"""Two coins compared: both posteriors, and their difference."""

import numpy as np

from workbench.engine.estimation import curves
from workbench.engine.estimation.comparison import Comparison
from workbench.engine.estimation.difference import Difference
from workbench.engine.estimation.intervals import Interval
from workbench.engine.message import Message, Words
from workbench.results.colors import series
from workbench.results.display import Tinted
from workbench.results.figure import Area, Axis, Curve, Figure, Mark, Rule
from workbench.results.parts import Panel, Tile, Tiles
from workbench.results.result import Result
from workbench.results.secrets import secretly
from workbench.results.view import across, stack

from .plots import DENSITY, OTHER, EstimationInputs, density_curve, shading_of, tile

TITLE = Message("Compare two")
LAYOUT = stack((across("estimation.pair", ("plot", 1), ("difference", 1)), 1), ("tiles", 0))
_BOTH, _DIFFERENCE = Message("Both posteriors"), Message("Their difference")


def compared(inputs: EstimationInputs) -> Result:
    pair = inputs.document.coin.compared(inputs.table, inputs.recall)
    interval = pair.equal_tails(inputs.document.level)
    first, second = (Tinted(group.name, series(i)) for i, group in enumerate(pair.groups))
    tiles = [
        Tile(mean.label, mean, Message("{heads} of {tosses}", heads=heads, tosses=tosses))
        for mean, (_, heads, tosses) in zip(pair.means, pair.groups, strict=True)
    ]
    ends = Message("[{low}, {high}]", low=interval.low, high=interval.high)
    tiles += [tile(pair.difference), Tile(interval.name, ends)]
    panels = {
        "plot": Panel([_posteriors(pair)], title=_BOTH),
        "difference": Panel([_difference(pair, interval)], title=_DIFFERENCE),
        "tiles": Panel([Tiles(tiles)], framed=False),
    }
    headline = Message(
        "The chance that {second} is higher than {first} is {p}",
        first=first,
        second=second,
        p=pair.second_higher,
    )
    aside: Words = ""
    if inputs.document.reads_table:
        name, value = inputs.document.coin.chosen(inputs.table)
        aside = Message("in the share with {name} = {value}", name=name, value=value)
    return Result(headline, aside, panels=panels, suggested=pair.second_higher)


def _posteriors(pair: Comparison) -> Figure:
    ends = [end for shape in pair.posteriors for end in curves.bulk(shape)]
    span = min(ends), max(ends)
    top = max(curves.ceiling(shape, [], span) for shape in pair.posteriors)
    marks: list[Mark] = []
    for i, (shape, mean) in enumerate(zip(pair.posteriors, pair.means, strict=True)):
        label = Message("{name}: {meaning}", name=f"θ{'₁₂'[i]}", meaning=pair.groups[i].name)
        style = {"color": series(i), "tells": (mean,)}
        marks.append(shading_of(shape, span, top, **style))
        marks.append(density_curve(shape, span, top, width=2.8, label=label, **style))
    x = Axis(Message("θ, the chance of heads"), *span, name="θ")
    return Figure(_BOTH, x, Axis(DENSITY, 0, top, grid=True), marks, least=(240, 150))


def _difference(pair: Comparison, interval: Interval) -> Figure:
    shape, chance = Difference(*pair.posteriors), pair.second_higher
    low, high = max(shape.mean - 4.5 * shape.sd, -1), min(shape.mean + 4.5 * shape.sd, 1)
    # An even count keeps 0 off the grid of equal coins, whose density may be infinite there.
    x = np.linspace(low, high, 160)
    y = shape.densities(x)
    top = 1.18 * float(y.max()) or 1
    label = Message("{name} = {value}", name="P(θ₂ > θ₁)", value=chance)
    above = np.union1d(x[x > 0], [max(low, 0)])
    ends = [interval.low.value, interval.high.value]
    told = interval.low, interval.high
    marks: list[Mark] = [
        Area(above, np.interp(above, x, y), alpha=0.25, color=series(1), tells=(chance,)),
        Rule(x=0, dash="dashed", color="neutral", tells=(), quiet=True),
        Curve(x, y, 2.8, color=OTHER, label=label, name=DENSITY, function=shape.densities),
        Curve(ends, [top * 0.03] * 2, 4, dots=5, color=OTHER, tells=told, quiet=True),
    ]
    margin = (max(high, 0) - min(low, 0)) * 0.03
    axis = Axis("Δ = θ₂ − θ₁", min(low, -margin), max(high, margin), name="Δ")
    plain = Axis(axis.label, -1, 1, name="Δ")
    figure = Figure(_DIFFERENCE, plain, Axis(DENSITY, 0, top, grid=True), marks, least=(240, 150))
    return secretly(figure, x=axis)
