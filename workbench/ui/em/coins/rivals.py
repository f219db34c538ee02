"""Hard and soft EM side by side: their paths from one start, and their ends from every start."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ....engine.em.coin_terms import CoinTerms
from ....engine.em.landscape import MOST_ENDS, Destinations, End, destinations
from ....engine.em.stopping import progress
from ....engine.message import Message, Words
from ... import theme
from ...computation import Computation
from ...plot import Image, Mark, Points, Tag
from ...widgets.cells import Cell, CellLike
from ...widgets.layout import Card, Split, column
from ...widgets.pages import PageWidget
from ...widgets.term_table import TermTable
from .lesson import assignment, tinted
from .square import Square

if TYPE_CHECKING:
    from ..tab import EmTab

_KINDS = (True, False)
_END_COLORS = ("series2", "series3", "series5", "series4", "ramp_high", "series6")
"""Not the two coins' own colours."""


class _Pair(PageWidget):
    """A square for each kind of EM, and a table for each."""

    def __init__(self, tab: EmTab, name: str) -> None:
        super().__init__()
        self._tab = tab
        self.squares = {hard: Square(tab, assignment(hard)) for hard in _KINDS}
        self.tables = {
            hard: TermTable(tab, assignment(hard), least_rows=3, snug=True) for hard in _KINDS
        }
        self._cards = {hard: Card((self.squares[hard], 1)) for hard in _KINDS}
        tables = [(Card((self.tables[h], 1), title=assignment(h)), 1) for h in _KINDS]
        parts = [(card, 1) for card in self._cards.values()]
        squares = Split(tab.store, f"{name}/squares", *parts, across=True)
        side = Split(tab.store, f"{name}/tables", *tables)
        self.setLayout(column(Split(tab.store, name, (squares, 66), (side, 34), across=True)))

    def _announce(self, runs: dict[bool, CoinTerms]) -> None:
        def end(terms: CoinTerms) -> Message:
            a, b = (
                tinted(Message("{value}", value=terms.chance(terms.run.iterations, c)), c)
                for c in (0, 1)
            )
            return Message("({a}, {b})", a=a, b=b)

        self._tab.headline.say(
            Message(
                "From this start, hard EM ends at {hard} and soft EM at {soft}",
                hard=end(runs[True]),
                soft=end(runs[False]),
            )
        )


class ComparePage(_Pair):
    def __init__(self, tab: EmTab) -> None:
        super().__init__(tab, "em/compare")
        self._runs: dict[bool, CoinTerms] = {}

    def draw(self) -> None:
        tab = self._tab
        self._runs = {hard: tab.coins.run(hard) for hard in _KINDS}
        for hard, terms in self._runs.items():
            last = terms.run.iterations
            now = min(tab.stage[1], last)
            aside = Message("{n:# iteration|# iterations}", n=last)
            self._cards[hard].title.say(assignment(hard), "" if tab.numbers.covered else aside)
            rows = [
                [Message("Start"), *_place(terms, 0)],
                [Message("Iteration {t}", t=now), *_place(terms, now)],
                [Message("End"), *_place(terms, last)],
            ]
            self.tables[hard].show_rows(["", *_headings()], rows)
        self._announce(self._runs)
        soft = self._runs[False]
        tab.numbers.suggested = soft.chance(min(tab.stage[1], soft.run.iterations), 0)
        self.animate()

    def animate(self) -> None:
        until = progress(self._tab.playback.position)[1]
        for hard, terms in self._runs.items():
            square = self.squares[hard]
            square.show_path(terms, until, square.contours(terms, self._tab.stage[1]))


class EndsPage(_Pair):
    def __init__(self, tab: EmTab) -> None:
        super().__init__(tab, "em/ends")
        label = Message("Running EM from every start")
        self._maps = {hard: Computation(tab, label, destinations) for hard in _KINDS}

    def draw(self) -> None:
        tab = self._tab
        runs = {hard: tab.coins.run(hard) for hard in _KINDS}
        for hard, terms in runs.items():
            rounds, method = terms.run.rounds, replace(tab.document.method, hard=hard)
            found = self._maps[hard].peek(rounds, method, subject=(rounds, method))
            backdrop = _map(found) if found else []
            self.squares[hard].show_path(terms, terms.run.iterations, backdrop)
            self._cards[hard].title.say(
                assignment(hard), "" if tab.numbers.covered else _summary(found)
            )
            self.tables[hard].show_rows(
                [Message("End"), *_headings(), Message("starts")],
                [_end_row(i, end) for i, end in enumerate(found.ends if found else ())],
            )
        self._announce(runs)
        tab.numbers.suggested = runs[False].log_likelihood(runs[False].run.iterations)


def _headings() -> list[CellLike]:
    coins = [Cell(f"P{name}", color=theme.series(i), align="right") for i, name in enumerate("AB")]
    return [*coins, Cell("LL", tip=Message("Log-likelihood"))]


def _place(terms: CoinTerms, t: int) -> list[CellLike]:
    return [terms.chance(t, 0), terms.chance(t, 1), terms.log_likelihood(t)]


def _summary(found: Destinations | None) -> Words:
    if found is None:
        return Message("running from every start…")
    if found.labels.max() >= MOST_ENDS:
        return Message("rarer ends are grey")
    return Message("a colour for each end")


def _end_row(index: int, end: End) -> list[CellLike]:
    cells = _place(end.terms, end.terms.run.iterations)
    if end.idle is not None:
        tip = Message("This coin gets no round, so it stays wherever it was.")
        cells[end.idle], cells[2] = Cell(Message("unused"), align="right", tip=tip), ""
    return [Cell(f"● {index + 1}", color=_END_COLORS[index], bold=True), *cells, end.starts]


def _map(found: Destinations) -> list[Mark]:
    colors = theme.rgb("card") + 0.45 * (theme.rgb(*_END_COLORS, "neutral") - theme.rgb("card"))
    marks: list[Mark] = [Image(colors.astype(np.uint8)[found.labels])]
    for index, end in enumerate(found.ends):
        # An end with an unused coin is a whole line, so its number stands among its starts.
        start, last, label = end.terms.run.steps[0], end.terms.run.steps[-1], str(index + 1)
        marks.append(
            Points([last.pa], [last.pb], 5.5, 2, color="text", label=label)
            if end.idle is None
            else Tag(start.pa, start.pb, bold=True, centred=True, color="text", label=label)
        )
    return marks
