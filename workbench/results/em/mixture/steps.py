"""The mixture, step by step: the points and ellipses, the parameters, and the log-likelihood."""

from dataclasses import replace
from functools import partial

import numpy as np

from workbench.engine.em.mixture import MixtureRun
from workbench.engine.em.mixture_terms import MixtureTerms
from workbench.engine.em.points import PointSet
from workbench.engine.message import Message, Problem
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
)
from workbench.results.figure import Figure, Points
from workbench.results.grid import Cell, CellLike, TermGrid
from workbench.results.parts import Panel
from workbench.results.result import Result
from workbench.results.secrets import secret, secretly
from workbench.results.view import across, down

from .model import chosen_point, points_of, run_of
from .scatter import NAME, component_name, mean_handles, model_marks, places, point_marks, scatter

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
    point, t = chosen_point(inputs, len(data)), stage.t

    def drawn(e_steps: float, m_steps: float, handles: bool = True) -> Figure:
        return _points(inputs, data, terms.run, e_steps, m_steps, handles)

    heights = [state.log_likelihood for state in terms.run.states]
    # A step whose numbers are all hidden is not drawn yet.
    figure, chart = drawn(stage.e_steps, stage.m_steps), climb_chart(heights, stage.m_steps)
    if stage.after_e_step:
        before = partial(drawn, min(stage.e_steps, t - 1), stage.m_steps)
        figure = secret(figure, terms.share(t, point, 0), instead=before)
    elif stage.after_m_step:
        mean, m_steps = terms.mean(t, 0, 0), min(stage.m_steps, t - 1)
        figure = secret(figure, mean, instead=partial(drawn, stage.e_steps, m_steps, False))
        chart = secret(chart, mean, instead=partial(climb_chart, heights, m_steps))
    panels = _panels(inputs, stage, figure)
    who = Message("who made point {i}?", i=terms.number(point))
    panels["e"] = replace(panels["e"], parts=[_shares(terms, t, point)], aside=who)
    panels["m"] = replace(panels["m"], parts=[_parameters(terms, stage.fitted)])
    return _headed(terms, stage, point, panels | {"chart": Panel([chart])})


def _panels(inputs: EmInputs, stage: Progress, figure: Figure) -> dict[str, Panel]:
    hint = Message("drag a mean at any step, or click a point")
    if inputs.document.mixture.source == "clicked":
        hint = Message("click to add a point, or drag a mean")
    return {
        "e": Panel([], title=heading(_E, stage.after_e_step)),
        "m": Panel(
            [], title=heading(_M, stage.after_m_step), aside=Message("weights, means and spreads")
        ),
        "points": Panel([figure], title=NAME, aside=hint),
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
    marks, model = (
        point_marks(data, run, e_steps, picking=True),
        run.model_at(m_steps) if run else None,
    )
    if model:
        marks += model_marks(data, model)
    if len(data):
        x, y = places(data, np.array([chosen_point(inputs, len(data))]))
        marks.append(Points(x, y, 9, hollow=True, color="text", tells=()))
    if model and handles:
        marks += mean_handles(data, model)
    adding = inputs.document.mixture.source == "clicked"
    return scatter(data, marks, (300, 240), Action("place_point") if adding else None)


def _headed(terms: MixtureTerms, stage: Progress, point: int, panels: dict[str, Panel]) -> Result:
    t, result = stage.t, partial(Result, panels=panels, steps=stage.steps)
    if t == 0:
        words = Message("Start: log-likelihood {value}", value=terms.log_likelihood(0))
        return result(words, PLAY, suggested=terms.density(0, point, 0))
    if stage.after_m_step:
        change = climb(terms.log_likelihood, stage)
        words = Message("Iteration {t}, M step: log-likelihood {change}", t=t, change=change)
        return result(words, suggested=terms.mean(t, 0, 0))
    components = range(len(terms.run.end.model))
    sizes = [Tinted(terms.size(t, k), series(k)) for k in components]
    shares = [terms.share(t, point, k) for k in components]
    words = Message("Iteration {t}, E step: the components take {sizes} points", t=t, sizes=sizes)
    return secretly(result(words, suggested=shares[0]), suggested=max(shares, key=float))


def _shares(terms: MixtureTerms, t: int, i: int) -> TermGrid:
    used = max(t - 1, 0)
    rows: list[list[CellLike]] = [
        [
            _name(k),
            terms.weight(used, k),
            terms.density(used, i, k),
            terms.share(t, i, k) if t else "",
        ]
        for k in range(len(terms.run.end.model))
    ]
    share = Cell(Message("share"), align="right")
    return TermGrid(_E, ["", Message("weight"), Message("density"), share], rows, snug=True)


def _parameters(terms: MixtureTerms, t: int) -> TermGrid:
    axes = range(terms.run.points.dimensions)
    pairs = [(0, 0)] if len(axes) == 1 else [(0, 0), (1, 1), (0, 1)]
    header: list[CellLike] = (
        [Message("mean"), Message("variance")]
        if len(axes) == 1
        else ["μ x", "μ y", "Σ xx", "Σ yy", "Σ xy"]
    )
    rows: list[list[CellLike]] = [
        [
            _name(k),
            terms.weight(t, k),
            *(terms.mean(t, k, axis) for axis in axes),
            *(terms.covariance(t, k, a, b) for a, b in pairs),
        ]
        for k in range(len(terms.run.end.model))
    ]
    return TermGrid(_M, ["", Message("weight"), *header], rows, snug=True)


def _name(k: int) -> Cell:
    return Cell(component_name(k), color=series(k), bold=True)
