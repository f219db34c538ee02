"""Bayes' rule as areas and as counted cases, each beside the same tables."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from workbench.engine.estimation.rule import BayesRule, RuleOutcome, whole_cases
from workbench.engine.message import Message
from workbench.engine.term import Term
from workbench.results.action import Action, opening
from workbench.results.colors import series
from workbench.results.display import Tinted
from workbench.results.figure import (
    Axis,
    Bars,
    Crowd,
    Curve,
    Figure,
    Handle,
    Mark,
    Reading,
    Spot,
    Tag,
    blank,
)
from workbench.results.grid import Cell, CellLike, TermGrid
from workbench.results.parts import Panel, Prose
from workbench.results.result import Result
from workbench.results.secrets import secret, secretly
from workbench.results.view import across, stack
from workbench.workspace.estimation import RuleSetup

from .plots import UNDEFINED, EstimationInputs

AREAS, FREQUENCIES = Message("Areas"), Message("Natural frequencies")
LAYOUT = across(
    "estimation.rule", ("plot", 1), (stack(("chances", 1), ("cases", 1), least_width=380), 1)
)
MOST_DOTS = 1000
_ROOM_FOR_BOTH = 4
_LEAST = 280, 200

Conclusion = Callable[[BayesRule, RuleOutcome, int], tuple[Message, Term]]


def as_areas(inputs: EstimationInputs) -> Result:
    def conclude(rule: BayesRule, outcome: RuleOutcome, index: int) -> tuple[Message, Term]:
        return Message(
            "Observing “{e}” moves “{h}” from {before} to {after}",
            e=outcome.name,
            h=Tinted(rule.names[index], series(index)),
            before=rule.priors[index],
            after=outcome.posteriors[index],
        ), outcome.posteriors[index]

    rule = inputs.document.rule.solved()
    return _result(inputs, rule, Panel([_areas(inputs.document.rule, rule)]), "chances", conclude)


def as_frequencies(inputs: EstimationInputs) -> Result:
    def conclude(rule: BayesRule, outcome: RuleOutcome, index: int) -> tuple[Message, Term]:
        return Message(
            "Of {n} cases, {all} have “{e}”, and {some} of those are “{h}”",
            n=rule.population,
            all=outcome.all_cases,
            e=outcome.name,
            some=outcome.cases[index],
            h=Tinted(rule.names[index], series(index)),
        ), outcome.shares[index]

    rule = inputs.document.rule.solved()
    key = Message("● {seen}   ○ {unseen}", seen=rule.seen.name, unseen=rule.unseen.name)
    plot = Panel([_dots(inputs.document.rule, rule)], title=key)
    return _result(inputs, rule, plot, "cases", conclude)


def _result(
    inputs: EstimationInputs, rule: BayesRule, plot: Panel, own: str, conclude: Conclusion
) -> Result:
    setup = inputs.document.rule
    outcome = rule.unseen if setup.observed == "unseen" else rule.seen
    tables = {
        "chances": _chances(setup, rule, outcome, inputs.decimals),
        "cases": _cases(setup, rule, outcome),
    }
    # Two long tables would not fit, nor two on a projector, so each view then keeps its own.
    both = len(rule.names) <= _ROOM_FOR_BOTH and not inputs.projecting
    panels = (tables if both else {own: tables[own]}) | {"plot": plot}
    if setup.observed == "nothing":
        headline = Message(
            "Before anyone looks, “{e}” has a total probability of {p}",
            e=outcome.name,
            p=outcome.probability,
        )
    elif not outcome.posteriors:
        headline = Message("No hypothesis allows “{e}”, so there is no posterior", e=outcome.name)
    else:

        def about(index: int) -> Result:
            words, term = conclude(rule, outcome, index)
            return Result(words, panels=panels, suggested=term)

        # Of two, the first is the one in question. Of more, it is the most probable.
        values = [posterior.value for posterior in outcome.posteriors]
        index = 0 if len(values) == 2 else values.index(max(values))
        return secret(about(index), instead=partial(about, 0))
    return Result(headline, panels=panels, suggested=outcome.probability)


def _excludes(setup: RuleSetup, rule: BayesRule, outcome: RuleOutcome) -> bool:
    return setup.observed == ("unseen" if outcome is rule.seen else "seen")


def _pair(setup: RuleSetup, rule: BayesRule, term_of: Callable[[RuleOutcome], Term]) -> list[Cell]:
    """With the sign and without it. What the observation excludes is grey."""
    return [
        Cell(term_of(each), color="neutral" if _excludes(setup, rule, each) else "")
        for each in (rule.seen, rule.unseen)
    ]


def _name(rule: BayesRule, index: int) -> Cell:
    return Cell(rule.names[index], color=series(index), bold=True)


def _last(terms: Sequence[Term], index: int) -> Cell:
    return Cell(terms[index] if terms else UNDEFINED, bold=True, align="right")


def _chances(setup: RuleSetup, rule: BayesRule, outcome: RuleOutcome, decimals: int) -> Panel:
    def line(i: int) -> list[CellLike]:
        joints = _pair(setup, rule, lambda each: each.joints[i])
        given = rule.priors[i], outcome.likelihoods[i]
        return [_name(rule, i), *given, *joints, _last(outcome.posteriors, i)]

    name, e = Message("Probabilities"), "E" if outcome is rule.seen else "¬E"
    sums = _pair(setup, rule, lambda each: each.probability)
    rows = [*map(line, range(len(rule.names)))]
    rows.append([Message("Total"), Cell("1", align="right"), "", *sums, ""])
    header = ["H", "P(H)", f"P({e} | H)", "P(H, E)", "P(H, ¬E)", f"P(H | {e})"]
    parts: Message | Term = outcome.joints[0]
    for joint in outcome.joints[1:]:
        parts = Message("{a} + {b}", a=parts, b=joint)
    rounded = any(term.is_rounded(decimals) for term in (*outcome.joints, outcome.probability))
    total = Message(
        "Total probability: P({e}) = {parts} {equals} {p}",
        equals="≈" if rounded else "=",
        e=e,
        parts=parts,
        p=outcome.probability,
    )
    grid = TermGrid(name, header, rows, rules=[len(rule.names)])
    return Panel([grid, Prose(total)], title=name, aside=Message("marginal, conditional and joint"))


def _cases(setup: RuleSetup, rule: BayesRule, outcome: RuleOutcome) -> Panel:
    def line(i: int) -> list[CellLike]:
        share = secretly(_last(outcome.shares if outcome.posteriors else (), i), fraction=True)
        return [_name(rule, i), rule.cases[i], *_pair(setup, rule, lambda o: o.cases[i]), share]

    rows = [*map(line, range(len(rule.names)))]
    rows.append([Message("Total"), rule.population, *_pair(setup, rule, lambda o: o.all_cases), ""])
    share = Message("Share of “{e}”", e=outcome.name)
    header: list[CellLike] = ["H", Message("Cases"), rule.seen.name, rule.unseen.name, share]
    return Panel([TermGrid(FREQUENCIES, header, rows, rules=[len(rule.names)])], title=FREQUENCIES)


def _areas(setup: RuleSetup, rule: BayesRule) -> Figure:
    marks, handles = list[Mark](), list[Mark]()
    edges = [0.0, *accumulate(setup.priors)]
    for i, (width, height) in enumerate(zip(setup.priors, setup.likelihoods, strict=True)):
        color, middle = series(i), edges[i] + width / 2
        for outcome, base, strength in ((rule.seen, 0.0, 0.55), (rule.unseen, height, 0.22)):
            joint, size = outcome.joints[i], outcome.likelihoods[i].value
            faded = _excludes(setup, rule, outcome)
            click = opening(joint)
            alpha = 0.05 if faded else strength if setup.observed == "nothing" else 0.55
            marks.append(Bars([middle], [size], width, base, alpha, click, color=color, tells=()))
            if width > 0.08 and size > 0:
                marks.append(_area_label(outcome, i, edges[i], base, faded))
        marks.append(Curve(edges[i : i + 2], [height] * 2, color=color, tells=()))
        handles.append(Handle(middle, height, Action("move_likelihood", i), "y", 6, color=color))
        if i:
            marks.append(Curve([edges[i]] * 2, [0, 1], 1.6, color="text", tells=()))
            handles.append(Handle(edges[i], 1, Action("move_edge", i - 1), "x", 6, color="text"))
    names = [(edges[i] + setup.priors[i] / 2, name) for i, name in enumerate(rule.names)]
    x = Axis(Message("width: the prior P(H)"), 0, 1, ticks=names, name="H")
    y = Axis(Message("height: P({e} | H)", e=rule.seen.name), 0, 1)
    return Figure(AREAS, x, y, marks + handles, least=_LEAST)


def _dots(setup: RuleSetup, rule: BayesRule) -> Figure:
    population = rule.population.value
    dots = int(min(population, MOST_DOTS))
    kinds = [(i, outcome) for i in range(len(rule.names)) for outcome in (rule.seen, rule.unseen)]
    counts = whole_cases([outcome.joints[i].value * dots for i, outcome in kinds])
    groups = [
        (count, series(i), outcome is rule.seen, _excludes(setup, rule, outcome))
        for count, (i, outcome) in zip(counts, kinds, strict=True)
    ]
    x = Axis(Message("a dot for {n:each case|# cases}", n=population / dots), 0, 1, ticks=())

    def read(spot: Spot) -> list[Reading]:
        i, outcome = kinds[spot.index]
        return [Reading(rule.names[i], color=series(i)), Reading(outcome.name, outcome.cases[i])]

    return replace(blank(FREQUENCIES, [Crowd(groups, read=read)], _LEAST), x=x)


def _area_label(outcome: RuleOutcome, index: int, left: float, base: float, faded: bool) -> Tag:
    """In the middle of the area or, where that is a thin strip, beside it and off its handle."""
    joint, height = outcome.joints[index], outcome.likelihoods[index].value
    width, roomy = joint.value / height, height > 0.14
    label = Message("{name} {value}", name=outcome.name, value=joint)
    return Tag(
        left + width / (2 if roomy else 5),
        base + height / 2,
        bold=not faded,
        centred=roomy,
        optional=True,
        color="neutral" if faded else "text",
        label=label if width > 0.26 else Message("{value}", value=joint),
        tells=(),
    )
