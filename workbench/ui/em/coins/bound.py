"""The log-likelihood along the line from the old θ to the new, with Jensen's bound beneath it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ....engine.em.bound import Section, bound, gap, section
from ....engine.em.stopping import progress
from ....engine.message import Message, Words
from ....engine.term import Term
from ...computation import Computation
from ...plot import Area, Axis, Curve, Figure, Mark, Plot, Points, Rule, Tag
from ...widgets.layout import Card, Split, column
from ...widgets.pages import PageWidget
from ...widgets.term_table import TermTable
from .square import Square

if TYPE_CHECKING:
    from ..tab import EmTab

_BOUND = "good"


class BoundPage(PageWidget):
    def __init__(self, tab: EmTab) -> None:
        super().__init__()
        self._tab, store = tab, tab.store
        self._section = Computation(tab, Message("Lower bound"), section)
        self._line: Section | None = None
        self._gap: Term | None = None
        self.plot = Plot(tab, Message("Lower bound"), (320, 220))
        self.table = TermTable(tab, Message("The climb"), least_rows=5, snug=True)
        self.square = Square(tab, Message("Log-likelihood surface"))
        self._card = Card((self.plot, 1))
        side = Card((self.square, 1), self.table)
        self.setLayout(column(Split(store, "em/bound", (self._card, 66), (side, 34), across=True)))

    def draw(self) -> None:
        tab, terms = self._tab, self._tab.coins.terms
        t, fitted = tab.stage
        self._line = self._section(terms.run, max(t, 1), subject=terms.run.rounds)
        self._gap = gap(terms, t) if t else None
        old = terms.log_likelihood(max(t - 1, 0))
        rows: list[tuple[Words, Term]] = [(Message("Log-likelihood at the old θ"), old)]
        aside = Message("step forward to build the bound")
        if t:
            found = [bound(terms, t, at_new=False), *filter(None, [self._gap])]
            rows += [(term.label, term) for term in found]
            aside = (
                Message("a hard E step leaves a gap")
                if terms.run.method.hard
                else Message("the E step makes the bound touch")
            )
            tab.numbers.suggested = found[-1] if terms.run.method.hard else found[0]
        if t == fitted > 0:
            tab.numbers.suggested = top = bound(terms, t, at_new=True)
            rows.append((Message("Bound at the new θ"), top))
            rows.append((Message("Log-likelihood at the new θ"), terms.log_likelihood(t)))
            aside = Message("the M step climbs to the bound's top")
        self._card.title.say(Message("From the old θ to the new"), aside)
        blank = [("", "")] * (5 - len(rows))
        self.table.show_rows([Message("The climb"), ""], [*rows, *blank], stretch=[0])
        self.animate()

    def animate(self) -> None:
        tab, terms, line = self._tab, self._tab.coins.terms, self._line
        if line is None:
            return
        (t, fitted), until = tab.stage, progress(tab.playback.position)[1]
        cut = Curve(line.theta[0], line.theta[1], 2, color=_BOUND)
        self.square.show_path(terms, until, [*self.square.contours(terms, fitted), cut])
        climbs = t == fitted > 0 and not tab.numbers.display.hides(terms.log_likelihood(t))
        climbed = float(np.clip(until - t + 1, 0, 1)) if climbs else 0
        self.plot.show_figure(self._figure(line, t > 0, climbed))

    def _figure(self, line: Section, bounded: bool, climbed: float) -> Figure:
        x, here = line.distance, climbed * line.step
        old, top = np.interp([0, line.step], x, line.bound)
        start, now = np.interp([0, here], x, line.log_likelihood)
        on_bound = np.interp(here, x, line.bound)
        marks: list[Mark] = [
            Rule(x=0, dash="dashed", color="neutral", label=Message("old θ"), answer=False),
            Curve(
                x,
                line.log_likelihood,
                3,
                color="ramp_high",
                label=Message("log-likelihood"),
                answer=False,
            ),
        ]
        if bounded:
            marks.insert(0, Area(x, line.log_likelihood, line.bound, 0.07, color=_BOUND))
            marks.append(Curve(x, line.bound, color=_BOUND, label=Message("lower bound")))
        if self._gap and self._gap.value:
            label = Message("gap {value}", value=self._gap)
            marks.append(Curve([0, 0], [old, start], 3.5, color="bad"))
            marks.append(Tag(0, (old + start) / 2, bold=True, color="bad", label=label))
        if climbed:
            trail = x[(x >= 0) & (x <= here)]
            marks += [
                Rule(x=line.step, dash="dashed", color="neutral", label=Message("new θ")),
                Curve(trail, np.interp(trail, x, line.bound), 6, color="series4", alpha=0.6),
                Curve([here, here], [on_bound, now], 2, "dotted", color="text"),
            ]
        marks.append(Points([0, here], [start, now], 5.5, color="ramp_high", answer=False))
        if bounded:
            marks.append(Points([here], [on_bound], 7, color="series4"))
        high = float(line.log_likelihood.max())
        # The bound plunges near the square's edges, so the axis follows the climb.
        depth = max(high - min(old, start, top), float(high - np.median(line.bound)), 1e-6)
        return Figure(
            Axis(Message("distance from the old θ"), x[0], x[-1]),
            Axis(Message("log-likelihood"), high - 1.6 * depth, high + 0.2 * depth, grid=True),
            marks,
        )
