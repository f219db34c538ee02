"""The mixture, step by step: the points and ellipses, the parameters, and the log-likelihood."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ....engine.em.mixture_terms import MixtureTerms
from ....engine.em.stopping import progress
from ....engine.message import Message
from ....engine.term import Term
from ....report.display import Tinted
from ... import theme
from ...plot import Axis, Curve, Figure, Mark, Plot, Points
from ...widgets.cells import Cell, CellLike
from ...widgets.layout import Card, Split, column
from ...widgets.pages import PageWidget
from ...widgets.term_table import TermTable
from ..pacing import Pacing
from ..wording import climb, heading
from .cloud import cloud, component_name, mean_handles, model_marks, places, point_marks

if TYPE_CHECKING:
    from ..tab import EmTab


class MixtureSteps(PageWidget):
    def __init__(self, tab: EmTab) -> None:
        super().__init__()
        self._tab, store = tab, tab.store
        self.plot = Plot(tab, Message("Points and components"), (300, 240))
        self.shares = TermTable(tab, Message("E step"), least_rows=3, snug=True)
        self.parameters = TermTable(tab, Message("M step"), least_rows=3, snug=True)
        self.chart = Plot(tab, Message("Log-likelihood by iteration"), (200, 84))
        self._pacing = Pacing(self.plot, tab.redraw)
        self._plot_card = Card((self.plot, 1))
        self._e_card, self._m_card = Card((self.shares, 1)), Card((self.parameters, 1))
        chart = Card((self.chart, 1))
        side = Split(store, "em/mixture/side", (self._e_card, 1), (self._m_card, 1), (chart, 1))
        self.setLayout(
            column(Split(store, "em/mixture", (self._plot_card, 56), (side, 44), across=True))
        )

    def draw(self) -> None:
        tab, lesson = self._tab, self._tab.mixture
        t, fitted = tab.stage
        if lesson.terms:
            self._announce(lesson.terms, t, fitted)
        if not self._pacing.numbers_are_due():
            self._show_cloud()
            return
        self._plot_card.title.say(
            Message("Points and components"),
            Message("click to add a point, or drag a mean")
            if lesson.settings.source == "clicked"
            else Message("drag a mean at any step, or click a point"),
        )
        terms, aside = lesson.terms, None
        self._m_card.title.say(
            heading(Message("M step"), t == fitted > 0), Message("weights, means and spreads")
        )
        if terms:
            aside = Message("who made point {i}?", i=terms.number(lesson.point))
            self._show_shares(terms, t, lesson.point)
            self._show_parameters(terms, fitted)
        else:
            self.shares.show_rows([], [])
            self.parameters.show_rows([], [])
        self._e_card.title.say(heading(Message("E step"), t > fitted), aside or "")
        self.animate()

    def animate(self) -> None:
        terms = self._tab.mixture.terms
        self._show_cloud()
        self.chart.show_figure(_climb_figure(terms, self._uncovered(terms)[1]) if terms else None)

    def _show_cloud(self) -> None:
        tab, lesson = self._tab, self._tab.mixture
        data, terms = lesson.points, lesson.terms
        if data is None:
            return
        e_steps, m_steps = self._uncovered(terms) if terms else (0, 0)
        run = terms.run if terms else None
        marks = point_marks(data, run, e_steps, lambda i: tab.show_view(point=i, selection=()))
        if run:
            marks += model_marks(data, run.model_at(m_steps), answer=False)
        if len(data):
            x, y = places(data, np.array([lesson.point]))
            marks.append(Points(x, y, 9, hollow=True, color="text", answer=False))
        if run and (not tab.numbers.covered or m_steps == tab.stage[1]):
            marks += mean_handles(data, run.model_at(m_steps), lesson.move_mean)
        adding = lesson.settings.source == "clicked"
        self.plot.show_figure(cloud(data, marks, lesson.add_point if adding else None))

    def _uncovered(self, terms: MixtureTerms) -> tuple[float, float]:
        """The E and M steps to draw. One whose numbers are all hidden is not drawn yet."""
        tab = self._tab
        e_steps, m_steps = progress(tab.playback.position)
        (t, fitted), hides = tab.stage, tab.numbers.display.hides
        if tab.numbers.covered and t > fitted and hides(terms.share(t, tab.mixture.point, 0)):
            return min(e_steps, t - 1), m_steps
        if tab.numbers.covered and t == fitted > 0 and hides(terms.mean(t, 0, 0)):
            return e_steps, min(m_steps, t - 1)
        return e_steps, m_steps

    def _show_shares(self, terms: MixtureTerms, t: int, i: int) -> None:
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
        self.shares.show_rows(["", Message("weight"), Message("density"), share], rows)

    def _show_parameters(self, terms: MixtureTerms, t: int) -> None:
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
        self.parameters.show_rows(["", Message("weight"), *header], rows)

    def _announce(self, terms: MixtureTerms, t: int, fitted: int) -> None:
        tab, point = self._tab, self._tab.mixture.point
        suggested: Term
        if t == 0:
            words = Message("Start: log-likelihood {value}", value=terms.log_likelihood(0))
            tab.headline.say(words, Message("press Play, or step forward"))
            suggested = terms.density(0, point, 0)
        elif t > fitted:
            components = range(len(terms.run.end.model))
            sizes = [Tinted(terms.size(t, k), theme.series(k)) for k in components]
            tab.headline.say(
                Message(
                    "Iteration {t}, E step: the components take {sizes} points", t=t, sizes=sizes
                )
            )
            shares = [terms.share(t, point, k) for k in components]
            suggested = shares[0] if tab.numbers.covered else max(shares, key=float)
        else:
            change = climb(terms, t, fitted)
            tab.headline.say(
                Message("Iteration {t}, M step: log-likelihood {change}", t=t, change=change)
            )
            suggested = terms.mean(t, 0, 0)
        tab.numbers.suggested = suggested


def _name(k: int) -> Cell:
    return Cell(component_name(k), color=theme.series(k), bold=True)


def likelihood_axis(heights: list[float]) -> Axis:
    low, high = min(heights), max(heights)
    margin = max((high - low) * 0.1, 0.01)
    return Axis(Message("log-likelihood"), low - margin, high + margin, grid=True)


def _climb_figure(terms: MixtureTerms, until: float) -> Figure:
    heights = [state.log_likelihood for state in terms.run.states]
    steps = np.arange(len(heights))
    made = np.append(steps[steps < until], until)
    reached = np.interp(made, steps, heights)
    marks: list[Mark] = [
        Curve(steps, heights, 1.2, "dashed", color="neutral"),
        Curve(made, reached, color="ramp_high"),
        Points([until], reached[-1:], 5, color="series4"),
    ]
    iteration = Axis(Message("iteration"), 0, steps[-1], whole=True)
    # The start is often far below, and would flatten the rest.
    return Figure(
        iteration, likelihood_axis(heights[int(until >= 1 and len(heights) > 4) :]), marks
    )
