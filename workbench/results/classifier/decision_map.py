"""The Decision map view: the regions over two attributes, the rows, and the case to drag."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from workbench.engine.classifier import plot_data
from workbench.engine.classifier.decision import decide
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.plot_data import DecisionMap, MapAxis, map_points
from workbench.engine.classifier.settings import Losses
from workbench.engine.message import Message, Problem, sentences
from workbench.engine.tables.table import label_of
from workbench.engine.work import Work, finish
from workbench.results.action import Action
from workbench.results.colors import series
from workbench.results.figure import (
    Axis,
    Figure,
    Handle,
    Image,
    InSight,
    Mark,
    Points,
    Reading,
    Span,
    Spot,
    Tag,
)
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
from .words import only_text

LAYOUT = across("classifier.map", ("map", 5), ("terms", 4))
_MOST_NAMED = 8
"""Of more classes, only those with a region are named."""


def decision_map(inputs: ClassifierInputs, model: Model) -> Result:
    if not preferred(inputs):
        return only_text()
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
    others = inputs.recall(_without, case, names)
    held = () if view.others_unknown else others
    work = partial(inputs.work, Message("Drawing the decision map"), subject=(model.fit, x, y))
    shading = work(_shading, model, x, y, held, losses_of(inputs, model))
    regions = shading.regions
    points = work(map_points, model.fit.training, x, y)
    move = Action("move_case", InSight("x", regions.x.between), InSight("y", regions.y.between))
    marks = [
        shading.image,
        *inputs.recall(_rows, model, regions, points),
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


def _without(case: Named[str], names: list[str]) -> Named[str]:
    return tuple(pair for pair in case if pair[0] not in names)


def _terms(full: FactorTable) -> Panel:
    why, view = full.why, full.inputs.view

    def make(table: FactorTable) -> TermGrid:
        if why.summands:
            return table.super_parents(None, Message("Product terms"))
        return table.factors(why.leading)

    forms = [full, *(replace(full, fractions=False, most_classes=n) for n in (4, 3, 2))]
    forms += [replace(forms[-1], conditions=False)] * full.inputs.projecting
    return Panel([fitted((why.fit, view.logarithms, view.all_classes), forms, make)])


@dataclass(frozen=True, eq=False)
class _Shading:
    regions: DecisionMap
    image: Image


def _shading(
    model: Model,
    x: int,
    y: int,
    held: Named[str],
    losses: Losses | None,
    axes: tuple[MapAxis, MapAxis] | None = None,
) -> Work[_Shading]:
    regions = yield from plot_data.decision_map(model, x, y, held, losses, axes)
    count, both = len(model.classes), (regions.x, regions.y)

    def closer(across: Span, up: Span) -> Work[Image]:
        narrowed = regions.x.between(across), regions.y.between(up)
        return (yield from _shading(model, x, y, held, losses, narrowed)).image

    image = Image(
        regions.decisions,
        [*map(series, range(count)), "neutral"],
        np.interp(regions.confidence, (1 / count, 1), (30 / 255, 100 / 255)),
        smooth=regions.is_smooth,
        extent=((regions.x.low, regions.x.high), (regions.y.low, regions.y.high)),
        closer=closer if any(axis.attribute.is_numeric for axis in both) else None,
        borders=regions.borders,
        color="muted",
        read=partial(_posteriors, model, held, losses, both),
    )
    return _Shading(regions, image)


def _posteriors(
    model: Model, held: Named[str], losses: Losses | None, axes: tuple[MapAxis, MapAxis], spot: Spot
) -> list[Reading]:
    """Those of the case that a click there would make."""
    places = zip(axes, (spot.x, spot.y), strict=True)
    values = [(axis.attribute.name, axis.text_at(at) or "") for axis, at in places]
    posterior = finish(plot_data.posterior_at(model, {}, (*held, *values)))
    decided, chances = int(decide(posterior, losses)[0]), posterior[:, 0].tolist()
    readings = [_value(axis, text) for axis, (_, text) in zip(axes, values, strict=True)]
    if decided == len(chances):
        return [*readings, Reading(Message("no decision"))]
    for c in sorted(np.argsort(chances)[-_MOST_NAMED:].tolist()):
        name = Message("P({c} | x)", c=model.classes[c])
        readings.append(Reading(name, chances[c], series(c), "percent"))
    return readings + [Reading(Message("decision"), model.classes[decided])] * bool(losses)


def _row(
    model: Model, regions: DecisionMap, c: int, rows: NDArray[np.intp], spot: Spot
) -> list[Reading]:
    row, training = int(rows[spot.index]), model.fit.training
    values = (
        _value(axis, label_of(at) if axis.attribute.is_numeric else axis.text_at(at))
        for axis, at in ((regions.x, spot.x), (regions.y, spot.y))
    )
    own = Reading(training.target, model.classes[c], series(c))
    return [Reading(Message("Row {n}", n=row + 1)), own, *values]


def _value(axis: MapAxis, text: str | None) -> Reading:
    shown = text or ""
    return Reading(
        axis.attribute.name, shown.replace("-", "−") if axis.attribute.is_numeric else shown
    )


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
            read=partial(_row, model, regions, c, points.rows[own]),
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
    if None in found and all(axis.knows(values.get(axis.attribute.name)) for axis in axes):
        label = Message("case (off the map)")
    return Handle(x, y, move, step=(wide, tall), color="text", label=label)


def _axis(axis: MapAxis) -> Axis:
    ticks = None if axis.attribute.is_numeric else list(enumerate(axis.labels))
    return Axis(axis.attribute.name, axis.low, axis.high, ticks)
