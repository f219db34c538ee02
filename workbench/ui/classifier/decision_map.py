"""The Decision map view: the regions over two attributes, the rows, and the case to drag."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPen

from ...engine.classifier import pictures
from ...engine.classifier.attributes import is_numeric
from ...engine.classifier.explanation import Explanation
from ...engine.classifier.pictures import DecisionMap, decision_map, map_points
from ...engine.message import Message, Problem, sentences
from ...engine.table import Floats
from .. import theme
from ..computation import Computation
from ..plot import Axis, Custom, Figure, Frame, Handle, Image, Mark, Plot, Points, Tag
from ..widgets.choice_controls import Choice, Options, Switch
from ..widgets.control import Field
from ..widgets.fitted_table import FittedTable
from ..widgets.labels import Label
from ..widgets.layout import Card, Split, column
from ..widgets.pages import PageWidget
from .factor_table import Sheet
from .wording import legend

if TYPE_CHECKING:
    from .tab import ClassifierTab

_MOST_NAMED = 8
"""Of more classes, only those with a region are named."""


def attribute_options(tab: ClassifierTab) -> Options:
    return [(name, name) for name in tab.document.features_in(tab.table)] if tab.table else []


def preferred(tab: ClassifierTab, *wanted: str | None) -> list[str]:
    """The attributes, with the wanted ones first and then the numeric ones, which draw best."""
    if not (table := tab.table):
        return []
    names = sorted(tab.document.features_in(table), key=lambda name: not is_numeric(table[name]))
    return list(dict.fromkeys([*(name for name in wanted if name and name in names), *names]))


def add_controls(tab: ClassifierTab) -> None:
    def axis(own: int) -> Field[Any]:
        def shown() -> list[str | None]:
            return [*preferred(tab, tab.view.across, tab.view.up), None, None][:2]

        def put(name: str, label: object, gesture: object) -> None:
            names = shown()
            # Choosing the other axis's attribute swaps the two.
            names[1 - own] = names[own] if name == names[1 - own] else names[1 - own]
            names[own] = name
            tab.show_view(across=names[0], up=names[1])

        return Field(lambda: shown()[own], put)

    section = tab.controls.section(Message("Map"), when=partial(tab.on, "map"))
    options, tip = partial(attribute_options, tab), Message("The attribute on this axis")
    section.add(Choice(Message("x axis"), axis(0), options, tip=tip))
    section.add(Choice(Message("y axis"), axis(1), options, tip=tip))
    tip = Message("Otherwise they are held at the case's values")
    section.add(
        Switch(Message("Other attributes unknown"), tab.view_field("others_unknown"), tip=tip)
    )


class MapPage(PageWidget):
    def __init__(self, tab: ClassifierTab) -> None:
        super().__init__()
        self.tab = tab
        self._regions = Computation(tab, Message("Drawing the decision map"), decision_map)
        self._points = Computation(tab, Message("Drawing the decision map"), map_points)
        self.plot = Plot(tab, Message("Decision map"), (320, 240))
        self.terms = FittedTable(tab, Message("Product terms"))
        self.notes = Label("", tab.numbers, tone="muted", size=theme.SMALL)
        cards = (Card((self.plot, 1), self.notes), 5), (Card(self.terms), 4)
        self.setLayout(column(Split(tab.store, "classifier.map", *cards, across=True)))

    def draw(self) -> None:
        tab, model = self.tab, self.tab.fitted
        self._show_terms(tab.announce_case())
        names = preferred(tab, tab.view.across, tab.view.up)[:2]
        if len(names) < 2:
            self.plot.show_figure(None)
            raise Problem(
                "A map needs two attributes. Switch another column on, or see Distributions."
            )
        x, y = map(model.fit.design.features.index, names)
        others = tuple(pair for pair in tab.case if pair[0] not in names)
        held = () if tab.view.others_unknown else others
        regions = self._regions(model, x, y, held, tab.losses, subject=(model.fit, x, y))
        points = self._points(model.fit.training, x, y, subject=(model.fit, x, y))
        marks = [*self._shading(regions), *self._rows(regions, points), self._marker(regions)]
        move = partial(self._move, regions, gesture=None)
        self.plot.show_figure(Figure(plot_axis(regions.x), plot_axis(regions.y), marks, move))
        rest = None
        if held:
            rest = Message("The other attributes are held at the case's values.")
        elif others:
            rest = Message("The map leaves out the other attributes, which the headline uses.")
        shade = None if tab.numbers.covered else Message("A deeper shade is a higher posterior.")
        self.notes.say(sentences(shade, rest, points.note, tab.effect_of_losses()))

    def _show_terms(self, why: Explanation) -> None:
        def fill(sheet: Sheet) -> None:
            if why.summands:
                sheet.show_super_parents(self.terms, None)
            else:
                sheet.show_factors(self.terms, why.leading)

        full, view = Sheet(self.tab, why, brief=True), self.tab.view
        forms = [full, *(replace(full, fractions=False, most_classes=n) for n in (4, 3, 2))]
        self.terms.show_fitted((why.fit, view.logarithms, view.all_classes), forms, fill)

    def _shading(self, regions: DecisionMap) -> list[Mark]:
        count = len(self.tab.fitted.classes)
        palette = theme.rgb(*map(theme.series, range(count)), "neutral")
        depth = np.interp(regions.confidence, (1 / count, 1), (30, 100))
        pixels = np.dstack([palette[regions.decisions], depth]).astype(np.uint8)
        return [
            Image(pixels, smooth=regions.is_smooth),
            Custom(partial(_paint_borders, regions.borders)),
        ]

    def _rows(self, regions: DecisionMap, points: pictures.Points) -> list[Mark]:
        """A class is named in its region or, having none, at its points. The rare lie on top."""
        model, rows, marks = self.tab.fitted, len(points.rows), list[Mark]()
        places = {} if self.tab.numbers.covered else regions.clearings(points)
        few = len(model.classes) <= _MOST_NAMED
        for c in np.argsort(-model.fit.training.class_counts, kind="stable").tolist():
            own, color, name = points.classes == c, theme.series(c), legend(model, c)
            marks.append(
                Points(
                    points.x[own],
                    points.y[own],
                    radius=4.5 if rows < 100 else 3.5 if rows < 1000 else 2.5,
                    shape=c,
                    click=partial(self._choose, points.rows[own].tolist()),
                    color=color,
                    label=name if few and c not in places else "",
                    answer=False,
                )
            )
            if c in places:
                marks.append(Tag(*places[c], bold=few, optional=not few, color=color, label=name))
        return marks

    def _marker(self, regions: DecisionMap) -> Handle:
        case, axes = dict(self.tab.case), (regions.x, regions.y)
        found = [axis.position(case.get(axis.attribute.name)) for axis in axes]
        x, y = (
            (a.low + a.high) / 2 if at is None else at for a, at in zip(axes, found, strict=True)
        )
        across, up = ((a.high - a.low) / 50 if a.attribute.is_numeric else 1 for a in axes)
        label = Message("case (not all known)") if None in found else Message("case")
        return Handle(
            x, y, partial(self._move, regions), step=(across, up), color="text", label=label
        )

    def _move(self, regions: DecisionMap, x: float, y: float, gesture: object) -> None:
        places = (regions.x, x), (regions.y, y)
        self.tab.set_values({axis.attribute.name: axis.text_at(at) for axis, at in places}, gesture)

    def _choose(self, rows: list[int], index: int) -> None:
        self.tab.choose_row(rows[index])
        self.tab.grid.show_row(rows[index])


def plot_axis(axis: pictures.Axis) -> Axis:
    attribute = axis.attribute
    ticks = None if attribute.is_numeric else list(enumerate(attribute.labels))
    return Axis(attribute.name, axis.low, axis.high, ticks)


def _paint_borders(borders: Floats, painter: QPainter, frame: Frame) -> None:
    ends = np.dstack([frame.x(borders[..., 0]), frame.y(borders[..., 1])]).reshape(-1, 4)
    painter.setPen(QPen(theme.color("muted"), theme.line(1)))
    painter.drawLines([QLineF(*line) for line in ends.tolist()])
