"""The Distributions view: one attribute by class, beside what the model makes of it."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from workbench.engine.classifier.attributes import Attribute, Binned
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.normal import NormalDensity
from workbench.engine.classifier.plot_data import Histogram, histogram, shares
from workbench.engine.message import Message, Words, sentences
from workbench.engine.tables.table import label_of, number_of
from workbench.engine.term import Term
from workbench.results.action import opening
from workbench.results.colors import series
from workbench.results.figure import Area, Axis, Bars, Curve, Figure, Mark, Rule
from workbench.results.grid import Cell, CellLike, TermGrid, fitted
from workbench.results.parts import Panel, footnote
from workbench.results.result import Result
from workbench.results.secrets import secret
from workbench.results.view import across

from .model import ClassifierInputs, about_case, case_of, explanation, preferred
from .wording import legend, marked
from .words import only_text

Shares = dict[int, list[Term]]

TITLE = Message("Distributions")
LAYOUT = across("classifier.distributions", ("plot", 3), ("estimates", 2))
MOST_DRAWN, _MOST_NAMED = 5, 12
_LEAST = 320, 220


def distributions(inputs: ClassifierInputs, model: Model) -> Result:
    why, classes = explanation(inputs, model), range(len(model.classes))
    if not (names := preferred(inputs, inputs.view.attribute)):
        return only_text()
    index = model.fit.design.features.index(names[0])
    attribute, subject = model.fit.training.attributes[index], (model.fit, index)
    work = partial(inputs.work, Message("Counting the rows"), subject=subject)
    bars = work(histogram, model, index) if attribute.is_numeric else None
    found: Shares = {} if isinstance(attribute, NormalDensity) else work(shares, model, index)
    value = number_of(dict(case_of(inputs)).get(attribute.name, ""))

    def showing_classes(order: Sequence[int]) -> Result:
        drawn = classes if inputs.view.all_classes else sorted(order[:MOST_DRAWN])
        notes = [_advice(attribute)]
        if len(drawn) < len(classes):
            notes.append(
                Message("{n} of the {all} classes are drawn.", n=MOST_DRAWN, all=len(classes))
            )
        if bars:
            figure = _histograms(model, drawn, attribute, bars, value)
            notes.append(bars.note)
        else:
            figure = _bars(model, drawn, attribute, found)
        if len(found) < attribute.size:
            notes.append(
                Message(
                    "The {n} commonest of {all} values are shown.", n=len(found), all=attribute.size
                )
            )
        if isinstance(attribute, NormalDensity):
            estimates = _normals(model, attribute)
        else:
            make = partial(_shares, model, drawn, attribute, found, why.case.codes.get(index))
            grid = fitted((subject, len(drawn)), (True, False), make)
            estimates = Panel([grid], title=f"P({attribute.name} | {model.fit.design.target})")
        panels = {"plot": Panel([figure, footnote(sentences(*notes))]), "estimates": estimates}
        # The table's first number says more of this view than the case's posterior does.
        return about_case(why, panels, opened=False)

    return secret(showing_classes(why.ranking), instead=partial(showing_classes, classes))


def _advice(attribute: Attribute) -> Words:
    if isinstance(attribute, NormalDensity):
        return Message(
            "The model knows only the curves. Where they miss the shape of the bars, "
            "bin this column under Columns."
        )
    return attribute.description or Message("Click a bar for its working.")


def _normals(model: Model, attribute: NormalDensity) -> Panel:
    rows: list[list[CellLike]] = [
        [
            Cell(marked(c, name), color=series(c)),
            *attribute.estimates(model.fit.training, model.tuning, c),
        ]
        for c, name in enumerate(model.classes)
    ]
    header = [Message("Class"), Message("Mean μ"), Message("Deviation σ")]
    title = Message("The normal curves of {name}", name=attribute.name)
    return Panel([TermGrid(Message("Estimates"), header, rows)], title=title)


def _shares(
    model: Model,
    drawn: Sequence[int],
    attribute: Attribute,
    found: Shares,
    own: int | None,
    fractions: bool,
) -> TermGrid:
    header: list[CellLike] = [attribute.name]
    header += [Cell(marked(c, model.classes[c]), color=series(c)) for c in drawn]
    rows: list[list[CellLike]] = [
        [
            Cell(attribute.labels[code], ground="accent_soft" if code == own else ""),
            *(Cell(terms[c], fraction=fractions) for c in drawn),
        ]
        for code, terms in found.items()
    ]
    return TermGrid(Message("Estimates"), header, rows)


def _named(model: Model, drawn: Sequence[int], c: int) -> str:
    """More names would bury the plot."""
    return legend(model, c) if len(drawn) <= _MOST_NAMED else ""


def _histograms(
    model: Model, drawn: Sequence[int], attribute: Attribute, found: Histogram, value: float
) -> Figure:
    marks: list[Mark] = []
    steps = np.repeat(found.edges, 2)[1:-1]
    for c in drawn:
        color, label, heights = (
            series(c),
            _named(model, drawn, c),
            np.repeat(found.heights[c], 2),
        )
        marks.append(Area(steps, heights, alpha=0.16, color=color, tells=()))
        if found.curves is None:
            marks.append(Curve(steps, heights, width=1.4, color=color, label=label, tells=()))
        else:
            marks.append(Curve(steps, heights, width=1, alpha=0.6, color=color, tells=()))
            marks.append(Curve(found.grid, found.curves[c], color=color, label=label))
    cuts = attribute.bins.cuts if isinstance(attribute, Binned) else ()
    marks += [
        Rule(cut, dash="dashed", color="muted", label=label_of(cut) if len(cuts) < 8 else "")
        for cut in cuts
    ]
    if found.edges[0] <= value <= found.edges[-1]:
        marks.append(Rule(value, color="text", label=Message("case"), tells=()))
    # A curve at its floor is a needle, and would flatten everything else.
    top = float(found.heights[list(drawn)].max())
    if found.curves is not None:
        top = min(max(top, found.curves[list(drawn)].max()), 2 * top)
    x = Axis(attribute.name, found.edges[0], found.edges[-1])
    y = Axis(Message("probability density"), 0, top * 1.15 or 1, grid=True)
    return Figure(TITLE, x, y, marks, least=_LEAST)


def _bars(model: Model, classes: Sequence[int], attribute: Attribute, found: Shares) -> Figure:
    marks = list[Mark]()
    width, places = 0.8 / len(classes), np.arange(len(found))
    for slot, c in enumerate(classes):
        terms = [each[c] for each in found.values()]
        marks.append(
            Bars(
                places - 0.4 + (slot + 0.5) * width,
                [term.value for term in terms],
                width * 0.92,
                click=opening(*terms),
                color=series(c),
                label=_named(model, classes, c),
            )
        )
    top = max((terms[c].value for terms in found.values() for c in classes), default=1)
    ticks = [(place, attribute.labels[code]) for place, code in enumerate(found)]
    x = Axis(attribute.name, -0.5, max(len(found), 1) - 0.5, ticks)
    y = Axis(Message("probability within the class"), 0, top * 1.15, grid=True)
    return Figure(TITLE, x, y, marks, least=_LEAST)
