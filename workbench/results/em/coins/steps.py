"""The two coins, step by step: the E table, the M fractions, the iterations and the surface."""

from functools import partial

import numpy as np

from workbench.engine.em.coin_terms import COINS, CoinTerms
from workbench.engine.message import Message
from workbench.results.colors import series
from workbench.results.display import AsFraction
from workbench.results.em.model import EmInputs, Progress, climb, heading
from workbench.results.figure import Axis, Curve, Figure, Mark, Rule, Tag
from workbench.results.notation import Fraction, Node, Sign, Text, digits, row, typeset
from workbench.results.parts import Group, Maths, Panel, Prose, footnote
from workbench.results.result import Result
from workbench.results.secrets import Part, secretly
from workbench.results.view import across, down

from .e_table import e_table
from .model import CoinRun, coins_of
from .parameter_plane import contours, plane, revealed_in_turn

LAYOUT = across(
    "em/steps",
    (down("em/e", ("e", 1), (across("em/m", ("m", 34), ("chart", 66)), 1), least_width=380), 62),
    ("plane", 38),
)
_CHART = Message("PA and PB by iteration")
_MOST_LABELLED = 4


def steps(inputs: EmInputs) -> Result:
    coins = coins_of(inputs)
    terms, stage = coins.terms, coins.stage
    surface = plane(coins, terms, stage.m_steps, contours(coins, terms))
    known = Prose(_known(terms, inputs.decimals) if coins.revealed else "", "good")
    if terms.run.rounds.are_single and not coins.revealed:
        overall = terms.overall(stage.fitted)
        known = Prose(Message("{name}: P(1) = {value}", name=overall.label, value=overall), "good")
    chart = revealed_in_turn(terms, stage.m_steps, partial(_iterations, coins))
    e_step = heading(Message("E step"), stage.after_e_step)
    return coins.result(
        {
            "e": Panel(
                [e_table(coins)], title=e_step, aside=Message("which coin made each round?")
            ),
            "m": _fractions(terms, stage, inputs.decimals),
            "plane": Panel(
                [surface, known],
                title=Message("Log-likelihood"),
                aside=climb(terms.log_likelihood, stage),
            ),
            "chart": Panel([chart], title=_CHART),
        }
    )


def _iterations(coins: CoinRun, until: float) -> Figure:
    """PA and PB, and π if it is learned, as far as an iteration that may be partly made."""
    terms, run = coins.terms, coins.terms.run
    until = min(until, run.iterations)
    path, done = run.path(until), int(until)
    x = np.minimum(np.arange(path.shape[1]), until)
    lines = [(f"P{name}", series(coin)) for coin, name in enumerate(COINS)]
    lines += [("π", "muted")] * run.method.learn_weight
    roomy = done <= _MOST_LABELLED and len(lines) == 2
    marks: list[Mark] = []
    for index, (name, color) in enumerate(lines):
        value = partial(terms.parameter, index)
        dots = 3.4 if done < 25 else 0
        label = Message("{name} {value}", name=name, value=value(done))
        marks.append(
            Curve(
                x,
                path[index],
                dots=dots,
                color=color,
                label=label,
                label_at="end",
                tells=(),
                name=name,
            )
        )
        for t in range(done if roomy else 0):
            label = Message("{value}", value=value(t))
            marks.append(Tag(t, value(t).value, optional=True, color=color, label=label))
    heights: list[float] = run.path()[: len(lines)].ravel().tolist()
    for coin in (0, 1) if coins.revealed else ():
        if known := terms.known(coin):
            marks.insert(0, Rule(y=known.value, dash="dashed", color=series(coin)))
            heights.append(known.value)
    span = max(until, min(run.iterations, 3))
    iteration = Axis(Message("iteration"), -0.06 * span, span * 1.04, whole=True)
    figure = Figure(
        _CHART, iteration, _chances([0, 1]), marks, right_margin=56, least=(200, 134), roomy=140
    )
    return secretly(figure, y=_chances(heights))


def _chances(heights: list[float]) -> Axis:
    low, high = min(heights), max(heights)
    margin = max((high - low) * 0.22, 0.03)
    return Axis(Message("chance"), max(low - margin, -0.05), min(high + margin, 1.08), grid=True)


def _fractions(terms: CoinTerms, stage: Progress, decimals: int) -> Panel:
    """Each coin's new estimate as a fraction. Its result waits for the M step."""
    t, learns = stage.t, terms.run.method.learn_weight
    lines: list[Part] = []
    for index in range(2 + (learns or terms.run.method.weight != 0.5)):
        result, sides = (
            terms.parameter(index, t),
            terms.sides(t, index) if t and index < 2 + learns else [],
        )
        nodes: list[Node] = [typeset(result.symbol), Sign("=")]
        if sides:
            rounded = any(term.is_rounded(decimals) for term in sides)
            nodes[1:] = [Sign("≈" if rounded else "="), Fraction(*map(digits, sides))]
            nodes.append(Sign("≈" if rounded or result.is_rounded() else "="))
        nodes.append(Text("…") if stage.after_e_step and index < 2 + learns else digits(result))
        lines.append(Maths(row(*nodes), 16))
    lines.append(footnote("" if t else Message("These are guesses. Each M step replaces them.")))
    return Panel(
        [Group(lines, gap=1)],
        title=heading(Message("M step"), stage.after_m_step),
        aside=Message("heads ÷ tosses"),
        least=(206, 196 if learns else 146),
    )


def _known(terms: CoinTerms, decimals: int) -> Message:
    found = [
        Message(
            "{name}\xa0=\xa0{fraction}\xa0{sign}\xa0{value}",
            name=known.symbol,
            fraction=AsFraction(known),
            sign="≈" if known.is_rounded(decimals) else "=",
            value=known,
        )
        for known in map(terms.known, (0, 1))
        if known
    ]
    return Message("With the coins known: {estimates}", estimates=found)
