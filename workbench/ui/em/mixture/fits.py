"""Choosing among finished fits: restarts from other seeds, and the number of components."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ....engine.em.selection import Fit, best, by_components, restarts
from ....engine.message import Message, Problem
from ...computation import Computation
from ...plot import Axis, Curve, Figure, Mark, Plot, Points
from ...widgets.cells import Cell, CellLike
from ...widgets.layout import Card, Split, column
from ...widgets.pages import PageWidget
from ...widgets.term_table import TermTable
from .cloud import cloud, model_marks, point_marks
from .steps import likelihood_axis

if TYPE_CHECKING:
    from ..tab import EmTab


class _Fits(PageWidget):
    """A chart and a table of fits, beside the one that the controls now give."""

    def __init__(self, tab: EmTab, name: str, title: Message, aside: Message) -> None:
        super().__init__()
        self._tab, store = tab, tab.store
        self.chart = Plot(tab, title, (260, 156))
        self.table = TermTable(tab, title, least_rows=4, snug=True)
        self.plot = Plot(tab, Message("Points and components"), (260, 200))
        self._plot_card = Card((self.plot, 1))
        chart = Card((self.chart, 1), title=title, aside=aside)
        left = Split(store, f"{name}/left", (chart, 1), (Card(self.table), 1))
        self.setLayout(column(Split(store, name, (left, 1), (self._plot_card, 1), across=True)))

    def _show_current(self) -> None:
        lesson = self._tab.mixture
        if not lesson.terms:
            raise Problem(lesson.shortage or "")
        run, now = lesson.terms.run, lesson.settings
        marks = point_marks(run.points, run, 0 if self._tab.numbers.covered else run.iterations)
        self.plot.show_figure(cloud(run.points, marks + model_marks(run.points, run.end.model)))
        self._plot_card.title.say(
            Message("Where the run ends"),
            Message(
                "{k:# component|# components}, seed {seed}", k=now.components, seed=str(now.seed)
            )
            if not now.moves
            else Message("with the means that were dragged"),
        )

    def _adopt(self, fit: Fit) -> None:
        lesson = self._tab.mixture
        settings = lesson.settings.afresh(components=fit.components, seed=fit.seed)
        lesson.store(Message("Choose a fit"), settings)

    def _row(self, name: str, fit: Fit, winner: Fit, *cells: CellLike) -> list[CellLike]:
        now, remark = self._tab.mixture.settings, Cell()
        current = (fit.components, fit.seed, ()) == (now.components, now.seed, now.moves)
        if fit.collapsed:
            remark = Cell(Message("collapsed"), color="bad")
        elif fit is winner and not self._tab.numbers.covered:
            remark = Cell(Message("best"), color="good", bold=True)
        elif not fit.terms.run.converged:
            remark = Cell(Message("still moving"), color="muted", tip=fit.terms.run.reason)
        choice = Cell(
            name,
            bold=True,
            color="accent",
            ground="accent_soft" if current else "",
            tip=Message("Click to choose this fit"),
            click=lambda x: self._adopt(fit),
        )
        return [choice, *cells, remark]

    def _dots(self, fits: Sequence[Fit], x: Sequence[float], y: Sequence[float]) -> Points:
        return Points(x, y, 5, color="ramp_high", click=lambda i: self._adopt(fits[i]))


class RestartsPage(_Fits):
    def __init__(self, tab: EmTab) -> None:
        aside = Message("each climbs to its own peak")
        super().__init__(tab, "em/restarts", Message("Restarts"), aside)
        self._fits = Computation(tab, Message("Restarts"), restarts)

    def draw(self) -> None:
        tab, now, points = self._tab, self._tab.mixture.settings, self._tab.mixture.points
        self._show_current()
        arguments = points, now.components, tab.document.hard, now.stopping, now.restarts
        tab.headline.say(Message("Running EM from each start…"))
        fits = self._fits(*arguments, subject=arguments)
        winner = best(fits)
        tab.headline.say(
            Message(
                "The best of {n:# start|# starts} is seed {seed}, with log-likelihood {value}",
                n=len(fits),
                seed=winner.seed,
                value=winner.log_likelihood,
            )
        )
        tab.numbers.suggested = (fits[0] if tab.numbers.covered else winner).log_likelihood
        self.table.show_rows(
            [Message("Seed"), Message("Iterations"), Message("Log-likelihood"), ""],
            [
                self._row(
                    str(fit.seed),
                    fit,
                    winner,
                    Cell(str(fit.terms.run.iterations), align="right"),
                    fit.log_likelihood,
                )
                for fit in fits
            ],
        )
        climbs = [[state.log_likelihood for state in fit.terms.run.states] for fit in fits]
        marks: list[Mark] = [
            Curve(range(len(climb)), climb, 1.4, color="neutral") for climb in climbs
        ]
        for fit, climb in zip(fits, climbs, strict=True):
            if fit.seed == now.seed:
                label = Message("seed {seed}", seed=fit.seed)
                marks.append(
                    Curve(range(len(climb)), climb, color="accent", label=label, label_at="end")
                )
        ends = [len(climb) - 1 for climb in climbs]
        marks.append(self._dots(fits, ends, [climb[-1] for climb in climbs]))
        # The starts are far below, and would flatten the differences between the ends.
        heights = likelihood_axis([height for climb in climbs for height in climb[1:]])
        # One slow run would squeeze the quick ones against the axis.
        slow = max(ends) > 50
        iteration = Axis(
            Message("iteration"), int(slow), max(ends) * 1.05, whole=True, logarithmic=slow
        )
        self.chart.show_figure(Figure(iteration, heights, marks))


class BicPage(_Fits):
    def __init__(self, tab: EmTab) -> None:
        super().__init__(tab, "em/bic", Message("BIC"), Message("lower is better"))
        self._fits = Computation(tab, Message("Fitting each number of components"), by_components)

    def draw(self) -> None:
        tab, now, points = self._tab, self._tab.mixture.settings, self._tab.mixture.points
        self._show_current()
        arguments = points, tab.document.hard, now.stopping, now.restarts
        tab.headline.say(Message("Running EM from each start…"))
        fits = self._fits(*arguments, subject=arguments)
        winner = best(fits)
        tab.headline.say(
            Message(
                "BIC is lowest with {k:# component|# components}: {value}",
                k=winner.components,
                value=winner.bic,
            )
        )
        tab.numbers.suggested = (fits[0] if tab.numbers.covered else winner).bic
        self.table.show_rows(
            [
                Message("Components"),
                Message("Log-likelihood"),
                Cell("|B|", tip=Message("Free parameters")),
                Message("BIC"),
                "",
            ],
            [
                self._row(str(f.components), f, winner, f.log_likelihood, f.parameters, f.bic)
                for f in fits
            ],
        )
        counts, scores = [fit.components for fit in fits], [fit.bic.value for fit in fits]
        misfits = [-fit.log_likelihood.value for fit in fits]
        label = Message("−LL alone")
        marks = [
            Curve(counts, misfits, 1.4, "dashed", color="neutral", label=label, label_at="end"),
            Curve(counts, scores, color="ramp_high", label=Message("BIC"), label_at="end"),
            self._dots(fits, counts, scores),
            Points([winner.components], [winner.bic.value], 9, hollow=True, color="good"),
        ]
        x = Axis(Message("Components"), 0.7, len(fits) + 0.3, [(k, str(k)) for k in counts])
        y = replace(likelihood_axis(scores + misfits), label=Message("BIC"))
        self.chart.show_figure(Figure(x, y, marks, right_margin=50))
