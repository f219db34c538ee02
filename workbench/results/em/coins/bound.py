"""The log-likelihood along the line from the old θ to the new, with Jensen's bound beneath it."""

from functools import partial

import numpy as np

from workbench.engine.em.bound import CrossSection, bound, gap, section
from workbench.engine.em.jensen import jensen
from workbench.engine.message import Message, Words
from workbench.engine.term import Term
from workbench.results.em.model import EmInputs
from workbench.results.figure import Area, Axis, Curve, Figure, Mark, Points, Rule, Tag
from workbench.results.grid import TermGrid
from workbench.results.parts import Panel, Turns
from workbench.results.result import Result
from workbench.results.secrets import Part, secret
from workbench.results.view import across

from .jensen import TITLE as JENSEN
from .jensen import chord_parts
from .model import coins_of
from .parameter_plane import contours, plane

TITLE = Message("Lower bound")
LAYOUT = across("em/bound", ("section", 66), ("side", 34))
_BOUND = "good"


def lower_bound(inputs: EmInputs) -> Result:
    coins = coins_of(inputs)
    terms, stage, t = coins.terms, coins.stage, coins.stage.t
    line = inputs.work(TITLE, section, terms.run, max(t, 1), subject=terms.run.rounds)
    left, suggested = gap(terms, t) if t else None, None
    old = terms.log_likelihood(max(t - 1, 0))
    rows: list[tuple[Words, Term]] = [(Message("Log-likelihood at the old θ"), old)]
    aside = Message("step on to build the bound")
    if t:
        found = [bound(terms, t, at_new=False), *filter(None, [left])]
        rows += [(term.label, term) for term in found]
        aside, suggested = Message("the bound touches here"), found[0]
        if terms.run.method.hard:
            aside, suggested = Message("a hard E step leaves a gap"), found[-1]
    draw = partial(_figure, line, t > 0, left)
    figure = draw(0)
    if stage.after_m_step:
        suggested, new = bound(terms, t, at_new=True), terms.log_likelihood(t)
        rows += [
            (Message("Bound at the new θ"), suggested),
            (Message("Log-likelihood at the new θ"), new),
        ]
        aside = Message("the M step climbs the bound")
        figure = secret(draw(float(np.clip(stage.m_steps - t + 1, 0, 1))), new, instead=figure)
    name, empty = Message("The climb"), [("", "")] * (5 - len(rows))
    table = TermGrid(name, [name, ""], [*rows, *empty], stretch=[0], least_rows=5, snug=True)
    options = [
        ("climb", name, Message("The step on the log-likelihood surface")),
        ("jensen", JENSEN, Message("Why the bound lies below: drag the chord")),
    ]
    side: list[Part] = [Turns("beside_bound", inputs.view.beside_bound, options)]
    if inputs.view.beside_bound == "jensen":
        chord = inputs.document.coins.chord
        inequality = jensen(chord.first, chord.second, chord.share)
        side, suggested = [*side, *chord_parts(chord, inequality)], inequality.gap
    else:
        cut = Curve(line.theta[0], line.theta[1], 2, color=_BOUND, quiet=True)
        side += [plane(coins, terms, stage.m_steps, [*contours(coins, terms), cut]), table]
    own = Panel([figure], title=Message("From the old θ to the new"), aside=aside)
    return coins.result({"side": Panel(side), "section": own}, suggested)


def _figure(line: CrossSection, bounded: bool, left: Term | None, climbed: float) -> Figure:
    x, here = line.distance, climbed * line.step
    old, top = np.interp([0, line.step], x, line.bound)
    start, now = np.interp([0, here], x, line.log_likelihood)
    on_bound = np.interp(here, x, line.bound)
    marks: list[Mark] = [
        Rule(x=0, dash="dashed", color="neutral", label=Message("old θ"), tells=()),
        Curve(
            x,
            line.log_likelihood,
            3,
            color="ramp_high",
            label=Message("log-likelihood"),
            tells=(),
        ),
    ]
    if bounded:
        marks.insert(0, Area(x, line.log_likelihood, line.bound, 0.07, color=_BOUND))
        marks.append(Curve(x, line.bound, color=_BOUND, label=Message("lower bound")))
    if left and left.value:
        label = Message("gap {value}", value=left)
        marks.append(Curve([0, 0], [old, start], 3.5, color="bad", quiet=True))
        marks.append(Tag(0, (old + start) / 2, bold=True, color="bad", label=label))
    if climbed:
        trail = x[(x >= 0) & (x <= here)]
        marks += [
            Rule(x=line.step, dash="dashed", color="neutral", label=Message("new θ")),
            Curve(
                trail, np.interp(trail, x, line.bound), 6, color="series4", alpha=0.6, quiet=True
            ),
            Curve([here, here], [on_bound, now], 2, "dotted", color="text", quiet=True),
        ]
    marks.append(Points([0, here], [start, now], 5.5, color="ramp_high", tells=()))
    if bounded:
        marks.append(Points([here], [on_bound], 7, color="series4"))
    high = float(line.log_likelihood.max())
    # The bound plunges near the square's edges, so the axis follows the climb.
    depth = max(high - min(old, start, top), float(high - np.median(line.bound)), 1e-6)
    return Figure(
        TITLE,
        Axis(Message("distance from the old θ"), x[0], x[-1]),
        Axis(Message("log-likelihood"), high - 1.6 * depth, high + 0.2 * depth, grid=True),
        marks,
        least=(320, 220),
    )
