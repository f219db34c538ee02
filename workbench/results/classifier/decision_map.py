"""The Decision map view: the regions over two attributes, the rows, and the case to drag."""

from dataclasses import replace
from functools import partial

import numpy as np

from workbench.engine.classifier import plot_data
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.plot_data import DecisionMap, map_points
from workbench.engine.message import Message, Problem, sentences
from workbench.results.action import Action
from workbench.results.colors import series
from workbench.results.figure import Axis, Figure, Handle, Image, Mark, Points, Strokes, Tag
from workbench.results.grid import TermGrid, fitted
from workbench.results.parts import Panel, footnote
from workbench.results.result import Result, failure
from workbench.results.secrets import secret, secretly
from workbench.results.view import across
from workbench.workspace.classifier import Named

from .factor_table import FactorTable
from .model import (
    ClassifierInputs,
    about_case,
    case_of,
    effect_of_losses,
    explanation,
    losses_of,
    preferred,
)
from .wording import legend

LAYOUT = across("classifier.map", ("map", 5), ("terms", 4))
_MOST_NAMED = 8
"""Of more classes, only those with a region are named."""


def decision_map(inputs: ClassifierInputs, model: Model) -> Result:
    why, view, case = explanation(inputs, model), inputs.view, case_of(inputs)
    table = FactorTable(inputs, why, brief=True)
    terms = secret(_terms(table), instead=partial(_terms, replace(table, neutral=True)))
    names = preferred(inputs, view.across, view.up)[:2]
    if len(names) < 2:
        problem = Problem(
            "A map needs two attributes. Switch another column on, or see Distributions."
        )
        return replace(failure(problem), panels={"map": Panel([]), "terms": terms})
    x, y = map(model.fit.design.features.index, names)
    others = tuple(pair for pair in case if pair[0] not in names)
    held = () if view.others_unknown else others
    work = partial(inputs.work, Message("Drawing the decision map"), subject=(model.fit, x, y))
    regions = work(plot_data.decision_map, model, x, y, held, losses_of(inputs, model))
    points = work(map_points, model.fit.training, x, y)
    move = Action("move_case", regions.x, regions.y)
    marks = [
        *_shading(model, regions),
        *_rows(model, regions, points),
        _marker(case, regions, move),
    ]
    axes = _axis(regions.x), _axis(regions.y)
    figure = Figure(Message("Decision map"), *axes, marks, click=move, least=(320, 240))
    rest = None
    if held:
        rest = Message("The other attributes are held at the case's values.")
    elif others:
        rest = Message("The map leaves out the other attributes, which the headline uses.")
    notes = sentences(rest, regions.x.note, regions.y.note, points.note)
    shade = Message("A deeper shade is a higher posterior.")
    said = secretly(footnote(notes), words=sentences(shade, notes, effect_of_losses(inputs, model)))
    return about_case(why, {"terms": terms, "map": Panel([figure, said])})


def _terms(full: FactorTable) -> Panel:
    why, view = full.why, full.inputs.view

    def make(table: FactorTable) -> TermGrid:
        if why.summands:
            return table.super_parents(None, Message("Product terms"))
        return table.factors(why.leading)

    forms = [full, *(replace(full, fractions=False, most_classes=n) for n in (4, 3, 2))]
    return Panel([fitted((why.fit, view.logarithms, view.all_classes), forms, make)])


def _shading(model: Model, regions: DecisionMap) -> list[Mark]:
    count = len(model.classes)
    palette = [*map(series, range(count)), "neutral"]
    depth = np.interp(regions.confidence, (1 / count, 1), (30 / 255, 100 / 255))
    return [
        Image(regions.decisions, palette, depth, smooth=regions.is_smooth),
        Strokes(regions.borders, color="muted"),
    ]


def _rows(model: Model, regions: DecisionMap, points: plot_data.MapPoints) -> list[Mark]:
    """A class is named in its region or, having none, at its points. The rare lie on top."""
    rows, places, marks = len(points.rows), regions.clearings(points), list[Mark]()
    few = len(model.classes) <= _MOST_NAMED
    for c in np.argsort(-model.fit.training.class_counts, kind="stable").tolist():
        own, color, name = points.classes == c, series(c), legend(model, c)
        named = Points(
            points.x[own],
            points.y[own],
            radius=4.5 if rows < 100 else 3.5 if rows < 1000 else 2.5,
            shape=c,
            click=Action("choose_point", points.rows[own]),
            color=color,
            label=name if few else "",
            tells=(),
        )
        marks.append(secretly(named, label="") if c in places else named)
        if c in places:
            marks.append(Tag(*places[c], bold=few, optional=not few, color=color, label=name))
    return marks


def _marker(case: Named[str], regions: DecisionMap, move: Action) -> Handle:
    values, axes = dict(case), (regions.x, regions.y)
    found = [axis.position(values.get(axis.attribute.name)) for axis in axes]
    x, y = ((a.low + a.high) / 2 if at is None else at for a, at in zip(axes, found, strict=True))
    wide, tall = ((a.high - a.low) / 50 if a.attribute.is_numeric else 1 for a in axes)
    label = Message("case (not all known)") if None in found else Message("case")
    return Handle(x, y, move, step=(wide, tall), color="text", label=label)


def _axis(axis: plot_data.MapAxis) -> Axis:
    ticks = None if axis.attribute.is_numeric else list(enumerate(axis.labels))
    return Axis(axis.attribute.name, axis.low, axis.high, ticks)
