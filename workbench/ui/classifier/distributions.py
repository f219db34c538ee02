"""The Distributions view: one attribute by class, beside what the model makes of it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ...engine.classifier.attributes import Attribute
from ...engine.classifier.factors import Factors
from ...engine.classifier.pictures import Histogram, histogram, shares
from ...engine.message import Message, Words, sentences
from ...engine.table import label_of, number_of
from ...engine.term import Term
from .. import theme
from ..computation import Computation
from ..plot import Area, Axis, Bars, Curve, Figure, Mark, Plot, Rule
from ..widgets.cells import Cell, CellLike
from ..widgets.choice_controls import Choice, Switch
from ..widgets.control import Field
from ..widgets.fitted_table import FittedTable
from ..widgets.labels import Label
from ..widgets.layout import Card, Split, column
from ..widgets.pages import PageWidget
from .decision_map import attribute_options, preferred
from .wording import legend, marked

if TYPE_CHECKING:
    from .tab import ClassifierTab

Shares = dict[int, list[Term]]

_MOST_DRAWN = 5


def add_controls(tab: ClassifierTab) -> None:
    field: Field[Any] = Field(
        lambda: next(iter(preferred(tab, tab.view.attribute)), None),
        tab.view_field("attribute").put,
    )
    section = tab.controls.section(Message("Distribution"), when=partial(tab.on, "distributions"))
    tip = Message("The attribute to draw")
    section.add(Choice(Message("Attribute"), field, partial(attribute_options, tab), tip=tip))
    tip = Message("Otherwise only the leading classes are drawn")
    section.add(
        Switch(Message("All classes"), tab.view_field("all_classes"), tip=tip),
        lambda: tab.model and len(tab.model.classes) > _MOST_DRAWN,
    )


class DistributionsPage(PageWidget):
    def __init__(self, tab: ClassifierTab) -> None:
        super().__init__()
        self.tab = tab
        self._histogram = Computation(tab, Message("Counting the rows"), histogram)
        self._shares = Computation(tab, Message("Counting the rows"), shares)
        self.plot = Plot(tab, Message("Distributions"), (320, 220))
        self.table = FittedTable(tab, Message("Estimates"))
        self.notes = Label(tone="muted", size=theme.SMALL)
        self._drawn: Sequence[int] = ()
        self.card = Card(self.table)
        cards = (Card((self.plot, 1), self.notes), 3), (self.card, 2)
        self.setLayout(column(Split(tab.store, "classifier.distributions", *cards, across=True)))

    def draw(self) -> None:
        tab, model = self.tab, self.tab.fitted
        why, classes = tab.announce_case(), range(len(model.classes))
        # The table's first number says more of this view than the case's posterior does.
        tab.numbers.suggested = None
        leading = classes if tab.numbers.covered else why.ranking
        self._drawn = classes if tab.view.all_classes else sorted(leading[:_MOST_DRAWN])
        index = model.fit.design.features.index(preferred(tab, tab.view.attribute)[0])
        attribute, subject = model.fit.training.attributes[index], (model.fit, index)
        notes: list[Words] = []
        if len(self._drawn) < len(classes):
            notes.append(
                Message("{n} of the {all} classes are drawn.", n=_MOST_DRAWN, all=len(classes))
            )
        if attribute.is_numeric:
            bars = self._histogram(model, index, subject=subject)
            self.plot.show_figure(self._histograms(attribute, bars))
            notes.append(bars.note)
        if attribute.moments:
            self._show_normals(attribute)
            advice = Message(
                "The model knows only the curves. Where they miss the shape of the bars, "
                "bin this column under Columns."
            )
        else:
            found = self._shares(model, index, subject=subject)
            fill = partial(self._show_shares, attribute, found, why.case.codes.get(index))
            self.table.show_fitted((subject, len(self._drawn)), (True, False), fill)
            advice = Message("Click a bar for its working.")
            if attribute.bins:
                advice = attribute.bins.describe(attribute.name)
            else:
                self.plot.show_figure(self._bars(attribute, found))
            if len(found) < attribute.size:
                notes.append(
                    Message(
                        "The {n} commonest of {all} values are shown.",
                        n=len(found),
                        all=attribute.size,
                    )
                )
        self.notes.say(sentences(advice, *notes))

    def _show_normals(self, attribute: Attribute) -> None:
        model = self.tab.fitted
        make = Factors(model.fit.training, model.tuning)
        rows: list[list[CellLike]] = [
            [Cell(marked(c, name), color=theme.series(c)), *make.normal(c, attribute)]
            for c, name in enumerate(model.classes)
        ]
        header = [Message("Class"), Message("Mean μ"), Message("Deviation σ")]
        self.table.show_fitted(attribute, [rows], partial(self.table.show_rows, header))
        self.card.title.say(Message("The normal curves of {name}", name=attribute.name))

    def _show_shares(
        self, attribute: Attribute, found: Shares, own: int | None, fractions: bool
    ) -> None:
        model = self.tab.fitted
        header: list[CellLike] = [attribute.name]
        header += [Cell(marked(c, model.classes[c]), color=theme.series(c)) for c in self._drawn]
        rows: list[list[CellLike]] = [
            [
                Cell(attribute.labels[code], ground="accent_soft" if code == own else ""),
                *(Cell(terms[c], fraction=fractions) for c in self._drawn),
            ]
            for code, terms in found.items()
        ]
        self.table.show_rows(header, rows)
        self.card.title.say(f"P({attribute.name} | {model.fit.design.target})")

    def _histograms(self, attribute: Attribute, found: Histogram) -> Figure:
        marks: list[Mark] = []
        steps = np.repeat(found.edges, 2)[1:-1]
        for c in self._drawn:
            color, label, heights = (
                theme.series(c),
                legend(self.tab.fitted, c),
                np.repeat(found.heights[c], 2),
            )
            marks.append(Area(steps, heights, alpha=0.16, color=color, answer=False))
            if found.curves is None:
                marks.append(
                    Curve(steps, heights, width=1.4, color=color, label=label, answer=False)
                )
            else:
                marks.append(Curve(steps, heights, width=1, alpha=0.6, color=color, answer=False))
                marks.append(Curve(found.grid, found.curves[c], color=color, label=label))
        cuts = attribute.bins.cuts if attribute.bins else ()
        marks += [
            Rule(cut, dash="dashed", color="muted", label=label_of(cut) if len(cuts) < 8 else "")
            for cut in cuts
        ]
        value = number_of(dict(self.tab.case).get(attribute.name, ""))
        if found.edges[0] <= value <= found.edges[-1]:
            marks.append(Rule(value, color="text", label=Message("case"), answer=False))
        # A curve at its floor is a needle, and would flatten everything else.
        top = float(found.heights[list(self._drawn)].max())
        if found.curves is not None:
            top = min(max(top, found.curves[list(self._drawn)].max()), 2 * top)
        x = Axis(attribute.name, found.edges[0], found.edges[-1])
        return Figure(x, Axis(Message("probability density"), 0, top * 1.15 or 1, grid=True), marks)

    def _bars(self, attribute: Attribute, found: Shares) -> Figure:
        classes, marks = self._drawn, list[Mark]()
        width, places = 0.8 / len(classes), np.arange(len(found))
        for slot, c in enumerate(classes):
            terms = [each[c] for each in found.values()]
            marks.append(
                Bars(
                    places - 0.4 + (slot + 0.5) * width,
                    [term.value for term in terms],
                    width * 0.92,
                    click=partial(self._open, terms),
                    color=theme.series(c),
                    label=legend(self.tab.fitted, c),
                )
            )
        top = max((terms[c].value for terms in found.values() for c in classes), default=1)
        ticks = [(place, attribute.labels[code]) for place, code in enumerate(found)]
        x = Axis(attribute.name, -0.5, max(len(found), 1) - 0.5, ticks)
        return Figure(
            x, Axis(Message("probability within the class"), 0, top * 1.15, grid=True), marks
        )

    def _open(self, terms: list[Term], index: int) -> None:
        self.tab.numbers.open(terms[index])
