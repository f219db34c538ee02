"""Bayes' rule as areas and as counted cases, each beside the same tables."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from ...engine.estimation.rule import Outcome, Rule, whole_cases, with_edge
from ...engine.message import Message
from ...engine.term import Term
from ...report.display import Tinted
from ...workspace.nesting import with_item
from .. import theme
from ..plot import Axis, Bars, Curve, Custom, Figure, Frame, Handle, Mark, Plot, Tag
from ..widgets.cells import Cell, CellLike
from ..widgets.labels import Label
from ..widgets.layout import GAP, Card, Split, column, holding
from ..widgets.pages import PageWidget
from ..widgets.term_table import TermTable
from .page import UNDEFINED

if TYPE_CHECKING:
    from .tab import EstimationTab

MOST_DOTS = 1000
_ROOM_FOR_BOTH = 4


class RulePage(PageWidget):
    """A view gives the `figure`, and says the result in its own terms."""

    title: Message

    def __init__(self, tab: EstimationTab) -> None:
        super().__init__()
        self.tab, self.plot = tab, Plot(tab, self.title, least=(280, 200))
        chances, cases = Message("Probabilities"), Message("Natural frequencies")
        self.chances, self.cases = TermTable(tab, chances), TermTable(tab, cases)
        self.total = Label("", tab.numbers)
        self.card = Card((self.plot, 1))
        self.chances_card = Card(
            (self.chances, 1),
            self.total,
            title=chances,
            aside=Message("marginal, conditional and joint"),
        )
        self.cases_card = Card((self.cases, 1), title=cases)
        tables = holding(column((self.chances_card, 1), (self.cases_card, 1), gap=GAP))
        tables.setMinimumWidth(theme.px(380))
        self.setLayout(
            column(Split(tab.store, "estimation.rule", (self.card, 1), (tables, 1), across=True))
        )

    def draw(self) -> None:
        setup = self.tab.document.rule
        rule = setup.solved()
        outcome = rule.unseen if setup.observed == "unseen" else rule.seen
        # Two long tables would not fit, nor two on a projector, so each view then keeps its own.
        both = len(rule.names) <= _ROOM_FOR_BOTH and not theme.look().projecting
        self.chances_card.setVisible(both or isinstance(self, AreasPage))
        self.cases_card.setVisible(both or isinstance(self, FrequenciesPage))
        self._show_tables(rule, outcome)
        self.plot.show_figure(self.figure(rule))
        self.tab.numbers.suggested = outcome.probability
        if setup.observed == "nothing":
            headline = Message(
                "Before anyone looks, “{e}” has a total probability of {p}",
                e=outcome.name,
                p=outcome.probability,
            )
        elif not outcome.posteriors:
            headline = Message(
                "No hypothesis allows “{e}”, so there is no posterior", e=outcome.name
            )
        else:
            # Of two, the first is the one in question. Of more, it is the most probable.
            values = [posterior.value for posterior in outcome.posteriors]
            first = len(values) == 2 or self.tab.numbers.covered
            headline = self.conclude(rule, outcome, 0 if first else values.index(max(values)))
        self.tab.headline.say(headline)

    def figure(self, rule: Rule) -> Figure:
        raise NotImplementedError

    def conclude(self, rule: Rule, outcome: Outcome, index: int) -> Message:
        raise NotImplementedError

    def excludes(self, rule: Rule, outcome: Outcome) -> bool:
        return self.tab.document.rule.observed == ("unseen" if outcome is rule.seen else "seen")

    def _show_tables(self, rule: Rule, outcome: Outcome) -> None:
        seen, unseen, e = rule.seen, rule.unseen, "E" if outcome is rule.seen else "¬E"
        known = bool(outcome.posteriors)

        def of(each: Outcome, term: Term) -> Cell:
            return Cell(term, color="neutral" if self.excludes(rule, each) else "")

        def last(terms: Sequence[Term], index: int, fraction: bool = False) -> Cell:
            return Cell(
                terms[index] if known else UNDEFINED, bold=True, fraction=fraction, align="right"
            )

        chances: list[list[CellLike]] = []
        cases: list[list[CellLike]] = []
        for i, name in enumerate(rule.names):
            label = Cell(name, color=theme.series(i), bold=True)
            joints = of(seen, seen.joints[i]), of(unseen, unseen.joints[i])
            chances.append(
                [
                    label,
                    rule.priors[i],
                    outcome.likelihoods[i],
                    *joints,
                    last(outcome.posteriors, i),
                ]
            )
            counts = of(seen, seen.cases[i]), of(unseen, unseen.cases[i])
            cases.append(
                [
                    label,
                    rule.cases[i],
                    *counts,
                    last(outcome.shares, i, not self.tab.numbers.covered),
                ]
            )
        total, one = Message("Total"), Cell("1", align="right")
        chances.append(
            [total, one, "", of(seen, seen.probability), of(unseen, unseen.probability), ""]
        )
        cases.append(
            [total, rule.population, of(seen, seen.all_cases), of(unseen, unseen.all_cases), ""]
        )
        line = [len(rule.names)]
        header = ["H", "P(H)", f"P({e} | H)", "P(H, E)", "P(H, ¬E)", f"P(H | {e})"]
        self.chances.show_rows(header, chances, rules=line)
        share = Message("Share of “{e}”", e=outcome.name)
        self.cases.show_rows(
            ["H", Message("Cases"), seen.name, unseen.name, share], cases, rules=line
        )
        parts: Message | Term = outcome.joints[0]
        for joint in outcome.joints[1:]:
            parts = Message("{a} + {b}", a=parts, b=joint)
        decimals = self.tab.numbers.display.decimals
        rounded = any(term.is_rounded(decimals) for term in (*outcome.joints, outcome.probability))
        self.total.say(
            Message(
                "Total probability: P({e}) = {parts} {equals} {p}",
                equals="≈" if rounded else "=",
                e=e,
                parts=parts,
                p=outcome.probability,
            )
        )


class AreasPage(RulePage):
    title = Message("Areas")

    def figure(self, rule: Rule) -> Figure:
        setup, marks, handles = self.tab.document.rule, list[Mark](), list[Mark]()
        edges = [0.0, *accumulate(setup.priors)]
        for i, (width, height) in enumerate(zip(setup.priors, setup.likelihoods, strict=True)):
            color, middle = theme.series(i), edges[i] + width / 2
            for outcome, base, strength in ((rule.seen, 0.0, 0.55), (rule.unseen, height, 0.22)):
                joint, size = outcome.joints[i], outcome.likelihoods[i].value
                faded = self.excludes(rule, outcome)
                click = partial(self._open, joint)
                alpha = 0.05 if faded else strength if setup.observed == "nothing" else 0.55
                marks.append(
                    Bars([middle], [size], width, base, alpha, click, color=color, answer=False)
                )
                if width > 0.08 and size > 0:
                    marks.append(_area_label(outcome, i, edges[i], base, faded))
            marks.append(Curve(edges[i : i + 2], [height] * 2, color=color, answer=False))
            handles.append(Handle(middle, height, partial(self._lift, i), "y", 6, color=color))
            if i:
                marks.append(Curve([edges[i]] * 2, [0, 1], 1.6, color="text", answer=False))
                handles.append(
                    Handle(edges[i], 1, partial(self._slide, i - 1), "x", 6, color="text")
                )
        names = [(edges[i] + setup.priors[i] / 2, name) for i, name in enumerate(rule.names)]
        x = Axis(Message("width: the prior P(H)"), 0, 1, ticks=names)
        y = Axis(Message("height: P({e} | H)", e=rule.seen.name), 0, 1)
        return Figure(x, y, marks + handles)

    def conclude(self, rule: Rule, outcome: Outcome, index: int) -> Message:
        self.tab.numbers.suggested = outcome.posteriors[index]
        return Message(
            "Observing “{e}” moves “{h}” from {before} to {after}",
            e=outcome.name,
            h=Tinted(rule.names[index], theme.series(index)),
            before=rule.priors[index],
            after=outcome.posteriors[index],
        )

    def _open(self, term: Term, index: int) -> None:
        self.tab.numbers.open(term)

    def _lift(self, index: int, x: float, y: float, gesture: object) -> None:
        likelihoods = with_item(self.tab.document.rule.likelihoods, index, round(y, 2))
        self.tab.change("rule.likelihoods", likelihoods, Message("Likelihood"), gesture)

    def _slide(self, index: int, x: float, y: float, gesture: object) -> None:
        priors = with_edge(self.tab.document.rule.priors, index, round(x, 2))
        self.tab.change("rule.priors", priors, Message("Prior"), gesture)


class FrequenciesPage(RulePage):
    title = Message("Natural frequencies")

    def figure(self, rule: Rule) -> Figure:
        population = rule.population.value
        dots = int(min(population, MOST_DOTS))
        kinds = [
            (i, outcome) for i in range(len(rule.names)) for outcome in (rule.seen, rule.unseen)
        ]
        counts = whole_cases([outcome.joints[i].value * dots for i, outcome in kinds])
        groups = [
            (count, theme.series(i), outcome is rule.seen, self.excludes(rule, outcome))
            for count, (i, outcome) in zip(counts, kinds, strict=True)
        ]
        key = Message("● {seen}   ○ {unseen}", seen=rule.seen.name, unseen=rule.unseen.name)
        self.card.title.say(key)
        x = Axis(Message("a dot for {n:each case|# cases}", n=population / dots), 0, 1, ticks=())
        return Figure(x, Axis("", 0, 1, ticks=()), [Custom(partial(_paint_dots, groups))])

    def conclude(self, rule: Rule, outcome: Outcome, index: int) -> Message:
        self.tab.numbers.suggested = outcome.shares[index]
        return Message(
            "Of {n} cases, {all} have “{e}”, and {some} of those are “{h}”",
            n=rule.population,
            all=outcome.all_cases,
            e=outcome.name,
            some=outcome.cases[index],
            h=Tinted(rule.names[index], theme.series(index)),
        )


def _area_label(outcome: Outcome, index: int, left: float, base: float, faded: bool) -> Tag:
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
        answer=False,
    )


def _paint_dots(
    groups: Sequence[tuple[int, str, bool, bool]], painter: QPainter, frame: Frame
) -> None:
    """Each group is a count, a colour, whether it is filled, and whether it is faded."""
    dots, rect = sum(group[0] for group in groups), frame.rect
    rows = min((10, 20, 25) if dots > 100 else (10,), key=lambda r: abs(r * r * 1.3 - dots))
    columns = math.ceil(dots / rows)
    pitch = min(rect.width() / columns, rect.height() / rows)
    corner = rect.center() - QPointF(columns - 1, rows - 1) * pitch / 2
    start = 0
    for count, color, filled, faded in groups:
        ink = theme.color(color, 0.2 if faded else 1)
        painter.setPen(QPen(ink, pitch * 0.11))
        painter.setBrush(ink if filled else Qt.BrushStyle.NoBrush)
        for index in range(start, start + count):
            painter.drawEllipse(
                corner + QPointF(*divmod(index, rows)) * pitch, pitch * 0.33, pitch * 0.33
            )
        start += count
