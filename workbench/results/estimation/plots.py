"""What the views of the coin and of the normal mean share: a plot above a row of results."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from workbench.engine.estimation import curves
from workbench.engine.estimation.coin import Coin
from workbench.engine.estimation.distributions import Distribution, Span
from workbench.engine.estimation.intervals import Interval
from workbench.engine.estimation.likelihood import Model
from workbench.engine.estimation.normal import NormalMean
from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Floats
from workbench.engine.term import Term
from workbench.results.action import Action
from workbench.results.figure import (
    Area,
    Axis,
    Curve,
    Figure,
    Handle,
    InSight,
    Mark,
    Points,
    Reading,
    Rule,
)
from workbench.results.inputs import Inputs
from workbench.results.parts import Panel, Tile, Tiles
from workbench.results.result import Result
from workbench.results.secrets import Part, secret
from workbench.results.view import Layout, View, stack
from workbench.workspace.estimation import EstimationDocument, EstimationViewState

EstimationInputs = Inputs[EstimationDocument, EstimationViewState]

PRIOR, POSTERIOR, LIKELIHOOD, OTHER = "neutral", "series0", "series1", "series2"
UNDEFINED = "—"
DENSITY = Message("density")
LAYOUT = stack(("plot", 1), ("tiles", 0))


@dataclass
class Plotting:
    """One drawing of one view."""

    inputs: EstimationInputs
    name: Message
    zoom: bool
    zoomed: bool = False
    """Whether `span` has closed in on a curve."""

    @property
    def document(self) -> EstimationDocument:
        return self.inputs.document

    def steady(self, name: str, value: Any) -> Any:
        return self.inputs.steady((name, self.zoom), value)

    def span(
        self, focus: Distribution, others: Sequence[Distribution] = (), points: Sequence[float] = ()
    ) -> Span:
        """The plot's range."""
        whole = curves.window(focus, others, points, zoom=False)
        span = curves.window(focus, others, points, zoom=self.zoom)
        self.zoomed = self.steady("zoomed", span != whole)
        return self.steady("span", span if self.zoomed else whole)

    def credible(self, model: Model) -> Interval:
        kind = model.equal_tails if self.document.interval == "equal tails" else model.densest
        return kind(self.document.level)

    def true_theta(self, model: Model, upright: bool = True) -> list[Mark]:
        if not (isinstance(model, Coin) and self.inputs.view.coin_revealed):
            return []
        theta = self.document.coin.theta
        x, y = (theta, None) if upright else (None, theta)
        label = Message("true θ = {theta}", theta=float(theta))
        return [Rule(x, y, "dashed", 1.6, color="text", label=label, tells=())]

    def figure(
        self, x: Axis, y: Axis, marks: Sequence[Mark], click: Action | None = None
    ) -> Figure:
        return Figure(self.name, x, y, marks, click=click, least=(240, 150))

    def panel(self, *parts: Part) -> Panel:
        if not self.zoomed:
            return Panel(parts)
        aside = Message("the curve is too sharp to see on the whole range")
        return Panel(parts, title=Message("Zoomed in"), aside=aside)

    def panels(self, tiles: Iterable[Tile], *parts: Part) -> dict[str, Panel]:
        return {"plot": self.panel(*parts), "tiles": Panel([Tiles([*tiles])], framed=False)}

    def nothing(self, model: Model, why: Message | None = None) -> Result:
        """For a view that needs data."""
        wanted = Message("Toss the coin or enter data, and this view fills in")
        if not isinstance(model, Coin):
            wanted = Message("Enter some points, and this view fills in")
        x = axis(model, curves.window(model.prior))
        figure = self.figure(x, Axis(DENSITY, 0, 1, ticks=()), [])
        return Result(why or wanted, panels=self.panels((), figure))


def plotted(
    key: str,
    title: Message,
    tip: Message,
    draw: Callable[[Plotting, Any], Result],
    models: Sequence[str] = ("coin", "normal"),
    layout: Layout = LAYOUT,
) -> View:
    def result(inputs: EstimationInputs) -> Result:
        model = inputs.document.fitted(inputs.table, inputs.recall)
        plotting = Plotting(inputs, title, inputs.view.zoomed)
        found = draw(plotting, model)
        if not plotting.zoomed:
            return found
        return secret(found, instead=lambda: draw(Plotting(inputs, title, False), model))

    return View(key, title, tip, result, layout, lambda document: document.model in models)


def shading(shape: Distribution, interval: Interval, span: Span, top: float) -> list[Mark]:
    pieces = ((max(low, span[0]), min(high, span[1])) for low, high in interval.pieces)
    told = interval.low, interval.high
    return [shading_of(shape, (low, high), top, tells=told) for low, high in pieces if low < high]


def shading_of(shape: Distribution, span: Span, top: float, **style: Any) -> Area:
    exact = partial(curves.densities, shape)
    return Area(*curves.density(shape, span, top), function=exact, **style)


def handle(at: tuple[float, float], span: Span, move: Action, **style: Any) -> Handle:
    """Slides along the span in round steps, and waits at its edge if it lies outside."""
    x = min(max(at[0], span[0]), span[1])
    return Handle(x, at[1], Action("slide", InSight("x"), move), "x", **style)


def axis(model: Model, span: Span, grid: bool = False) -> Axis:
    coin = isinstance(model, Coin)
    label = Message("θ, the chance of heads") if coin else Message("μ, the mean")
    return Axis(label, *span, grid=grid, name=model.symbol)


def density_curve(shape: Distribution, span: Span, top: float, **style: Any) -> Curve:
    x, y = curves.density(shape, span, top)
    # Tails that lie on the axis would only clutter it, and dashes are slow to draw.
    seen = (y > top * 0.002).nonzero()[0]
    kept = (
        slice(max(seen[0] - 1, 0), seen[-1] + 2) if "dash" in style and len(seen) else slice(None)
    )
    return Curve(x[kept], y[kept], function=partial(curves.densities, shape), **style)


def data_points(values: Floats, heights: Floats | float, name: Words, **style: Any) -> Points:
    """Along the axis. Their heights mean nothing, so only their values are read out."""
    return Points(
        values,
        np.broadcast_to(heights, len(values)),
        color=LIKELIHOOD,
        tells=(),
        read=lambda spot: [Reading(name, spot.x, LIKELIHOOD, "exact", given=True)],
        **style,
    )


def named(term: Term) -> Message:
    return Message("{name} {value}", name=term.label, value=term)


def tile(term: Term, remark: Words = "") -> Tile:
    return Tile(term.label, term, remark)


def interval_tile(model: Model, interval: Interval) -> Tile:
    ends = {"low": interval.low, "high": interval.high}
    if interval.outside:
        return Tile(interval.name, Message("0 – {low}, {high} – 1", **ends))
    if isinstance(model, NormalMean):
        # These ends may be negative, and a dash would read as a third minus sign.
        return Tile(interval.name, Message("[{low}, {high}]", **ends))
    return Tile(interval.name, Message("{low} – {high}", **ends))


def estimate_tiles(model: Model) -> list[Tile]:
    no_mle = Tile(Message("MLE"), UNDEFINED, Message("There are no data yet."))
    no_map = Tile(Message("MAP"), UNDEFINED, model.map_sentence)
    return [
        tile(model.mle) if model.mle else no_mle,
        tile(model.map) if model.map else no_map,
        tile(model.mean),
    ]
