"""The mixture, step by step: the points and ellipses, the parameters, and the log-likelihood."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from workbench.engine.em.mixture import MixtureRun
from workbench.engine.em.mixture_terms import MixtureTerms
from workbench.engine.em.points import PointSet
from workbench.engine.message import Message, Problem
from workbench.engine.term import Term
from workbench.results.action import Action
from workbench.results.colors import series
from workbench.results.display import Tinted
from workbench.results.em.model import (
    PLAY,
    EmInputs,
    Progress,
    climb,
    climb_chart,
    heading,
    stage_in,
    state_cell,
)
from workbench.results.figure import Figure, Points
from workbench.results.grid import Cell, CellLike, TermGrid
from workbench.results.parts import Panel
from workbench.results.result import Result
from workbench.results.secrets import secret, secretly
from workbench.results.view import across, down

from .model import chosen_point, plotted, points_of, run_of
from .scatter import NAME, drawn_points, mean_handles, model_marks, places, point_marks, scatter

LAYOUT = across(
    "em/mixture", ("points", 56), (down("em/mixture/side", ("e", 1), ("m", 1), ("chart", 1)), 44)
)
_E, _M = Message("E step"), Message("M step")


def steps(inputs: EmInputs) -> Result:
    data = points_of(inputs)
    try:
        terms, stage = run_of(inputs, data)
    except Problem:
        # Too few points must not keep the user from adding more.
        words = Message("Too few points for this many components")
        if inputs.document.mixture.source == "clicked" and not len(data):
            words = Message("Click in the plot to place some points")
        stage = stage_in(inputs, 0)
        figure = _points(inputs, data, None, 0, 0)
        return Result(words, panels=_panels(inputs, stage, figure), steps=stage.steps)
    point, t, axes = chosen_point(inputs, len(data)), stage.t, plotted(inputs, data)

    def drawn(e_steps: float, m_steps: float, handles: bool = True) -> Figure:
        return _points(inputs, data, terms.run, e_steps, m_steps, handles)

    heights = [state.log_likelihood for state in terms.run.states]
    # A step whose numbers are all hidden is not drawn yet.
    figure, chart = drawn(stage.e_steps, stage.m_steps), climb_chart(heights, stage.m_steps)
    if stage.after_e_step:
        before = partial(drawn, min(stage.e_steps, t - 1), stage.m_steps)
        figure = secret(figure, terms.share(t, point, 0), instead=before)
    elif stage.after_m_step:
        mean, m_steps = terms.mean(t, 0, axes[0]), min(stage.m_steps, t - 1)
        figure = secret(figure, mean, instead=partial(drawn, stage.e_steps, m_steps, False))
        chart = secret(chart, mean, instead=partial(climb_chart, heights, m_steps))
    panels = _panels(inputs, stage, figure)
    who = Message("who made point {i}?", i=terms.number(point))
    panels["e"] = replace(panels["e"], parts=[_shares(terms, t, point)], aside=who)
    panels["m"] = replace(panels["m"], parts=[_parameters(terms, stage, axes)])
    return headed(terms, stage, point, axes[0], panels | {"chart": Panel([chart])})


def _panels(inputs: EmInputs, stage: Progress, figure: Figure) -> dict[str, Panel]:
    hint = Message("drag a mean, or click a point")
    if inputs.document.mixture.source == "clicked":
        hint = Message("click to add a point, or drag a mean")
    return {
        "e": Panel([], title=heading(_E, stage.after_e_step)),
        "m": Panel(
            [],
            title=heading(_M, stage.after_m_step),
            aside=Message("weights, means and spreads")
            if stage.t
            else Message("type over any number of the start"),
        ),
        "points": Panel([figure], title=NAME, aside=hint, least=(0, 210)),
        "chart": Panel([]),
    }


def _points(
    inputs: EmInputs,
    data: PointSet,
    run: MixtureRun | None,
    e_steps: float,
    m_steps: float,
    handles: bool = True,
) -> Figure:
    data, axes = drawn_points(inputs, data)
    marks = point_marks(data, run, e_steps, picking=True)
    model = run.model_at(m_steps).along(axes) if run else None
    if model:
        marks += model_marks(data, model)
    if len(data):
        x, y = places(data, np.array([chosen_point(inputs, len(data))]))
        marks.append(Points(x, y, 9, hollow=True, color="text", tells=(), quiet=True))
    if model and handles:
        marks += mean_handles(data, model, axes)
    adding = inputs.document.mixture.source == "clicked"
    return scatter(data, marks, (300, 240), Action("place_point") if adding else None)


def headed(
    terms: MixtureTerms, stage: Progress, point: int, axis: int, panels: dict[str, Panel]
) -> Result:
    t, result = stage.t, partial(Result, panels=panels, steps=stage.steps)
    if t == 0:
        words = Message("Start: log-likelihood {value}", value=terms.log_likelihood(0))
        return result(words, PLAY, suggested=terms.density(0, point, 0))
    if stage.after_m_step:
        change = climb(terms.log_likelihood, stage)
        words = Message("Iteration {t}, M step: log-likelihood {change}", t=t, change=change)
        return result(words, suggested=terms.mean(t, 0, axis))
    components = range(len(terms.run.end.model))
    sizes = [Tinted(terms.size(t, k), series(k)) for k in components]
    shares = [terms.share(t, point, k) for k in components]
    words = Message("Iteration {t}, E step: the components take {sizes} points", t=t, sizes=sizes)
    return secretly(result(words, suggested=shares[0]), suggested=max(shares, key=float))


def _shares(terms: MixtureTerms, t: int, i: int) -> TermGrid:
    used = max(t - 1, 0)
    rows: list[list[CellLike]] = [
        [
            state_cell(k, str(k + 1)),
            terms.weight(used, k),
            terms.density(used, i, k),
            terms.share(t, i, k) if t else "",
        ]
        for k in range(len(terms.run.end.model))
    ]
    share = Cell(Message("share γ"), align="right")
    return TermGrid(_E, ["", Message("weight"), Message("density"), share], rows, snug=True)


def _parameters(terms: MixtureTerms, stage: Progress, axes: Sequence[int]) -> TermGrid:
    """Of the plotted coordinates."""
    t, x, y = stage.fitted, axes[0], axes[-1]
    pairs = [(x, x)] if x == y else [(x, x), (y, y), (min(axes), max(axes))]
    header: list[CellLike] = (
        [Message("mean"), Message("variance")] if x == y else ["μ x", "μ y", "Σ xx", "Σ yy", "Σ xy"]
    )
    rows: list[list[CellLike]] = [
        [
            state_cell(k, str(k + 1)),
            typable(terms.weight(t, k), stage, k),
            *(typable(terms.mean(t, k, axis), stage, k, axis) for axis in axes),
            *(typable(terms.covariance(t, k, a, b), stage, k, a, b) for a, b in pairs),
        ]
        for k in range(len(terms.run.end.model))
    ]
    return TermGrid(_M, ["", Message("weight"), *header], rows, snug=True)


def typable(term: Term, stage: Progress, k: int, *axes: int) -> CellLike:
    """At the start, a parameter can be typed over."""
    return term if stage.t else Cell(term, edit=Action("enter_start", k, axes))
