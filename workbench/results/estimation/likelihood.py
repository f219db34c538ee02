"""Two views of the likelihood: the ratio at two values, and the tangent that finds its top."""

import math
from dataclasses import replace

import numpy as np

from workbench.engine.estimation import curves
from workbench.engine.estimation.coin import Coin
from workbench.engine.estimation.likelihood import Model, compare, tangent
from workbench.engine.message import Message
from workbench.engine.tables.table import Floats
from workbench.engine.term import Term
from workbench.results.action import Action
from workbench.results.figure import Axis, Curve, InSight, Mark, Rule
from workbench.results.notation import typeset
from workbench.results.parts import Group, Maths, Panel, Tile, footnote
from workbench.results.result import Result
from workbench.results.secrets import Part

from .plots import LIKELIHOOD, OTHER, POSTERIOR, UNDEFINED, Plotting, axis, handle, named, tile

_LOG_LIKELIHOOD = Message("log-likelihood")
_DEEPEST = 25
"""How far below its top a logarithm is followed."""
_SNAP = 0.007
"""Within this share of the plot's width, the tangent jumps to the estimate."""


def likelihood_ratio(plot: Plotting, model: Model) -> Result:
    if model.mle is None or model.scaled_likelihood is None:
        return plot.nothing(model)
    probes, in_logs = plot.document.setup.probes, plot.inputs.view.logarithm
    first = model.mle.value if probes.first is None else probes.first
    usual = 0.5 if isinstance(model, Coin) else model.prior.mean
    found = compare(model, first, usual if probes.second is None else probes.second)
    span = plot.span(model.scaled_likelihood, (), [value.value for value in found.values])
    (x, y), logs = curves.log_objective(model, span), curves.log_objective_at(model)
    shown = found.logs if in_logs else found.likelihoods
    if in_logs:
        up, heights = _log_axis(_LOG_LIKELIHOOD, y), [term.value for term in shown]
    else:
        # A likelihood that a float cannot hold is drawn as a share of its top.
        unit = y.max() if abs(y.max()) > 200 else 0
        label = Message("likelihood ÷ its top") if unit else Message("likelihood")
        y, heights = np.exp(y - unit), [math.exp(min(term.log - unit, 700)) for term in shown]
        up = Axis(label, 0, 1.15 * y.max(), grid=True)
    exact = logs if in_logs else lambda x: np.exp(np.minimum(logs(x) - unit, 700))
    marks: list[Mark] = [
        Curve(x, y, 2.8, color=LIKELIHOOD, tells=(), function=exact),
        *plot.true_theta(model),
    ]
    for index, (name, color) in enumerate((("first", POSTERIOR), ("second", OTHER))):
        at, height = found.values[index], min(max(heights[index], up.low), up.high)
        label = Message("{name} = {value}", name=model.symbol + "₁₂"[index], value=at)
        marks.append(
            Curve(
                [span[0], at.value, at.value],
                [height, height, up.low],
                1.2,
                "dashed",
                color=color,
                tells=(),
            )
        )
        marks.append(
            handle((at.value, height), span, Action("move_probe", name), color=color, label=label)
        )
    figure = plot.figure(axis(model, span), up, marks)
    ratio = found.log_ratio if in_logs else found.ratio
    impossible = Message("One of the values makes the data impossible")
    last = tile(ratio) if ratio else Tile(plot.name, UNDEFINED, impossible)
    tiles = [*map(tile, shown), last]
    suggested = ratio or shown[0]
    headline = (
        Message(
            "The data are {ratio} times as likely under {s} = {first} as under {s} = {second}",
            ratio=found.ratio,
            s=model.symbol,
            first=found.values[0],
            second=found.values[1],
        )
        if found.ratio
        else impossible
    )
    return Result(headline, panels=plot.panels(tiles, figure), suggested=suggested)


def derivation(plot: Plotting, model: Model) -> Result:
    with_prior = plot.inputs.view.derived == "map"
    estimate = model.map if with_prior else model.mle
    shape = model.posterior if with_prior else model.scaled_likelihood
    steps = {"steps": _steps(estimate)}
    if estimate is None or shape is None:
        nothing = plot.nothing(model, model.map_sentence if with_prior else None)
        return replace(nothing, panels={**nothing.panels, **steps})
    span, at = plot.span(shape), plot.document.setup.probes.tangent
    if at is None:
        at = curves.snapped(curves.flank(shape), span)
    touch = tangent(model, at, with_prior)
    x, y = curves.log_objective(model, span, with_prior)
    up = _log_axis(Message("ln(likelihood × prior)") if with_prior else _LOG_LIKELIHOOD, y)
    color, height = POSTERIOR if with_prior else LIKELIHOOD, touch.height.value
    move = Action(
        "move_tangent", estimate.value, InSight("x", lambda seen: _SNAP * (seen[1] - seen[0]))
    )
    marks = [
        Curve(
            x, y, 2.8, color=color, tells=(), function=curves.log_objective_at(model, with_prior)
        ),
        Rule(estimate.value, y.max(), "dashed", color=color, label=named(estimate)),
        Curve(
            *touch.segment((span[1] - span[0]) / 4, (up.high - up.low) / 2),
            2,
            color="text",
            tells=(),
        ),
        handle(
            (touch.at.value, min(max(height, up.low), up.high)),
            span,
            move,
            color="text",
            label=named(touch.slope),
        ),
    ]
    figure = plot.figure(axis(model, span), up, marks)
    tiles = [*map(tile, (touch.height, touch.slope, estimate))]
    suggested = touch.slope
    words = {"s": model.symbol, "at": touch.at, "slope": touch.slope, "name": estimate.label}
    if touch.slope.value == 0:
        headline = Message("At {s} = {at} the tangent is flat: this is the {name}", **words)
    elif math.isclose(at, estimate.value):
        headline = Message(
            "The curve climbs to the very end, so the {name} is at {s} = {at}", **words
        )
    elif touch.slope.value > 0:
        headline = Message(
            "At {s} = {at} the slope is {slope}, so the {name} lies to the right", **words
        )
    else:
        headline = Message(
            "At {s} = {at} the slope is {slope}, so the {name} lies to the left", **words
        )
    return Result(headline, panels=plot.panels(tiles, figure) | steps, suggested=suggested)


def _steps(estimate: Term | None) -> Panel:
    lines: list[Part] = []
    for index, step in enumerate(estimate.derivation if estimate else ()):
        lines.append(footnote(Message("{i}. {step}", i=index + 1, step=step.remark)))
        lines.append(Maths(typeset(step.line), 15))
    title = Message("The steps to the {name}", name=estimate.label) if estimate else ""
    return Panel([Group(lines, gap=2)], title=title, least=(330, 0))


def _log_axis(label: Message, y: Floats) -> Axis:
    """Follows the curve down from its top, but not into the plunge at its ends."""
    top = float(y.max())
    depth = min(max(top - float(np.quantile(y, 0.12)), 1), _DEEPEST)
    depth = max(depth, abs(top) * 1e-12)
    return Axis(label, top - depth, top + depth * 0.2, grid=True)
