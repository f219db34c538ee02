"""What sets the components apart: their means in every column."""

from functools import partial

from workbench.engine.em.mixture_terms import MixtureTerms
from workbench.engine.message import Message
from workbench.results.colors import series
from workbench.results.em.model import EmInputs
from workbench.results.figure import Axis, Curve, Figure, Mark, Points, Rule
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid
from workbench.results.parts import Panel
from workbench.results.result import Result
from workbench.results.secrets import secret
from workbench.results.view import across

from .model import chosen_point, points_of, run_of
from .scatter import component_name
from .steps import headed, typable

TITLE = Message("Means by column")
LAYOUT = across("em/profiles", ("profiles", 56), ("means", 44))


def profiles(inputs: EmInputs) -> Result:
    points = points_of(inputs)
    terms, stage = run_of(inputs, points)
    t, each = stage.fitted, range(len(terms.run.end.model))

    def line(row: int) -> list[CellLike]:
        if not row:
            return [Message("weight"), *(typable(terms.weight(t, k), stage, k) for k in each)]
        means = (typable(terms.mean(t, k, row - 1), stage, k, row - 1) for k in each)
        return [points.names[row - 1], *means]

    header: list[CellLike] = ["", *(Cell(component_name(k), color=series(k)) for k in each)]
    before = partial(_figure, terms, max(t - 1, 0))
    figure = secret(_figure(terms, stage.m_steps), terms.mean(t, 0, 0), instead=before)
    panels = {
        "means": Panel([TermGrid(TITLE, header, LazyRows(1 + points.dimensions, line), rules=[1])]),
        "profiles": Panel([figure], title=TITLE),
    }
    return headed(terms, stage, chosen_point(inputs, len(points)), 0, panels)


def _figure(terms: MixtureTerms, until: float) -> Figure:
    points = terms.run.points
    means = (terms.run.model_at(until).means - points.centre) / points.scale
    y = [-axis for axis in range(points.dimensions)]
    marks: list[Mark] = [Rule(x=0, dash="dashed", color="neutral", tells=(), quiet=True)]
    for k, x in enumerate(means):
        marks.append(Curve(x, y, 1.6, color=series(k), tells=(), quiet=True))
        marks.append(Points(x, y, 5, k, color=series(k), name=component_name(k), tells=()))
    reach = max(float(abs(means).max()) * 1.1, 2)
    across = Axis(
        Message("standard deviations from the mean of all points"), -reach, reach, grid=True
    )
    up = Axis("", y[-1] - 0.5, 0.5, list(zip(y, points.names, strict=True)))
    return Figure(TITLE, across, up, marks, least=(280, 200))
