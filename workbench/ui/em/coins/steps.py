"""The two coins, step by step: the E table, the M fractions, the iterations and the surface."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from ....engine.em.coin_terms import COINS, CoinTerms
from ....engine.em.stopping import progress
from ....engine.message import Message
from ....engine.term import Term
from ....report.display import COVER, Display
from ....report.notation import Fraction, Node, Operand, Sign, Text, row, typeset
from ... import theme
from ...plot import Axis, Curve, Figure, Mark, Plot, Rule, Tag
from ...widgets.formula import Formula
from ...widgets.labels import Label
from ...widgets.layout import Card, Split, column, holding, scrolling
from ...widgets.pages import PageWidget
from ..pacing import Pacing
from ..wording import climb, heading
from .e_table import ETable
from .square import Square, uncovered

if TYPE_CHECKING:
    from ..tab import EmTab

_MOST_LABELLED = 4


class CoinSteps(PageWidget):
    def __init__(self, tab: EmTab) -> None:
        super().__init__()
        self._tab, store = tab, tab.store
        self.table = ETable(tab)
        self.fractions = MFractions(tab)
        self.chart = Plot(tab, Message("PA and PB by iteration"), (200, 134))
        self.square = Square(tab, Message("Log-likelihood surface"))
        self._pacing = Pacing(self.square, tab.redraw)
        self._e_card = Card((self.table, 1))
        self._chart_card = Card((self.chart, 1), title=Message("PA and PB by iteration"))
        self.known = Label("", tab.numbers, tone="good")
        self._square_card = Card((self.square, 1), self.known)
        self._square_card.title.numbers = tab.numbers
        below = Split(store, "em/m", (self.fractions, 34), (self._chart_card, 66), across=True)
        left = Split(store, "em/e", (self._e_card, 1), (below, 1))
        self.setLayout(
            column(Split(store, "em/steps", (left, 62), (self._square_card, 38), across=True))
        )

    def draw(self) -> None:
        terms, (t, fitted) = self._tab.coins.terms, self._tab.stage
        if not self._pacing.numbers_are_due():
            self._show_square()
            return
        self._e_card.title.say(
            heading(Message("E step"), t > fitted), Message("which coin made each round?")
        )
        self.table.draw()
        self.fractions.draw()
        self._square_card.title.say(Message("Log-likelihood"), climb(terms, t, fitted))
        self.known.say(_known(terms, self._tab.numbers.display) if self._tab.coins.revealed else "")
        self.animate()

    def animate(self) -> None:
        tab, terms = self._tab, self._tab.coins.terms
        until = progress(tab.playback.position)[1]
        self.table.viewport().update()
        self._show_square()
        self.chart.show_figure(_iterations(tab, terms, until, self.chart.height() >= theme.px(140)))

    def _show_square(self) -> None:
        tab, terms = self._tab, self._tab.coins.terms
        until = progress(tab.playback.position)[1]
        self.square.show_path(terms, until, self.square.contours(terms, tab.stage[1]))


def _iterations(tab: EmTab, terms: CoinTerms, until: float, tall: bool) -> Figure:
    """PA and PB, and π if it is learned, as far as an iteration that may be partly made."""
    run = terms.run
    until = min(uncovered(tab, terms, until), run.iterations)
    path, done = run.path(until), int(until)
    x = np.minimum(np.arange(path.shape[1]), until)
    lines = [(f"P{name}", theme.series(coin)) for coin, name in enumerate(COINS)]
    lines += [("π", "muted")] * run.method.learn_weight
    roomy = tall and done <= _MOST_LABELLED and len(lines) == 2
    marks: list[Mark] = []
    for index, (name, color) in enumerate(lines):
        value = partial(terms.parameter, index)
        dots = 3.4 if done < 25 else 0
        label = Message("{name} {value}", name=name, value=value(done))
        marks.append(
            Curve(x, path[index], dots=dots, color=color, label=label, label_at="end", answer=False)
        )
        for t in range(done if roomy else 0):
            label = Message("{value}", value=value(t))
            marks.append(Tag(t, value(t).value, optional=True, color=color, label=label))
    heights: list[float] = (
        [0, 1] if tab.numbers.covered else run.path()[: len(lines)].ravel().tolist()
    )
    for coin in (0, 1) if tab.coins.revealed else ():
        if known := terms.known(coin):
            marks.insert(0, Rule(y=known.value, dash="dashed", color=theme.series(coin)))
            heights.append(known.value)
    low, high = min(heights), max(heights)
    margin = max((high - low) * 0.22, 0.03)
    span = max(until, min(run.iterations, 3))
    return Figure(
        Axis(Message("iteration"), -0.06 * span, span * 1.04, whole=True),
        Axis(Message("chance"), max(low - margin, -0.05), min(high + margin, 1.08), grid=True),
        marks,
        right_margin=56,
    )


class MFractions(Card):
    """Each coin's new estimate as a fraction. Its result waits for the M step."""

    def __init__(self, tab: EmTab) -> None:
        self._tab = tab
        self.formulas = [Formula(theme.LARGE - 1) for _ in range(3)]
        self.remark = Label(tone="muted", size=theme.SMALL)
        super().__init__((scrolling(holding(column(*self.formulas, self.remark, None, gap=1))), 1))
        self.setMinimumWidth(theme.px(206))
        for formula in self.formulas:
            formula.opened.connect(tab.numbers.open)

    def draw(self) -> None:
        tab, terms = self._tab, self._tab.coins.terms
        t, fitted = tab.stage
        self.title.say(heading(Message("M step"), t == fitted > 0), Message("heads ÷ tosses"))
        self.formulas[2].setVisible(terms.run.method.learn_weight)
        self.setMinimumHeight(theme.px(196 if terms.run.method.learn_weight else 146))
        for index, formula in enumerate(self.formulas[: 2 + terms.run.method.learn_weight]):
            result = terms.parameter(index, t)
            sides = terms.sides(t, index) if t else []
            shown = [*sides, result] if t == fitted else sides
            nodes: list[Node] = [typeset(result.symbol), Sign("=")]
            if sides:
                rounded = any(term.is_rounded(tab.numbers.display.decimals) for term in sides)
                nodes[1:] = [Sign("≈" if rounded else "="), Fraction(*map(self._number, sides))]
                nodes.append(Sign("≈" if rounded or result.is_rounded() else "="))
            nodes.append(self._number(result) if t == fitted else Text("…"))
            tab.numbers.offer(formula, shown)
            formula.show_formula(row(*nodes))
        self.remark.say("" if t else Message("These are guesses. Each M step replaces them."))

    def _number(self, term: Term) -> Node:
        return Operand(term, Text(self._tab.numbers.display.number(term)))


def _known(terms: CoinTerms, display: Display) -> Message:
    found = [
        Message(
            "{name}\xa0=\xa0{fraction}\xa0{sign}\xa0{value}",
            name=known.symbol,
            fraction=COVER if display.hides(known) else known.fraction(),
            sign="≈" if known.is_rounded(display.decimals) else "=",
            value=known,
        )
        for known in map(terms.known, (0, 1))
        if known
    ]
    return Message("With the coins known: {estimates}", estimates=found)
