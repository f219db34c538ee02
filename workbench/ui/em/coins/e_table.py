"""The E step's table: each round's tosses, its chance under each coin, and who gets it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from ....engine.em.coin_terms import COINS, CoinTerms
from ....engine.em.stopping import progress
from ....engine.message import Message
from ....engine.term import Term
from ... import theme
from ...widgets.cells import Cell, CellLike, LazyRows
from ...widgets.fitted_table import FittedTable

if TYPE_CHECKING:
    from ..tab import EmTab

_MOST_DOTS = 24
_MADE_AT_ONCE, _MOST_ROWS = 12, 1000


class _Form(NamedTuple):
    pitch: int
    """From one toss's dot to the next, in a round of up to 12."""
    coins: int
    """Whether B's heads have a column beside A's."""
    product: bool
    """Whether “0.218 × 5 ≈” stands before each of A's."""
    terse: bool = False
    """Whether the headings and the bars are cut short."""


_FORMS = (
    _Form(13, 2, True),
    _Form(10, 2, True),
    _Form(13, 2, False),
    _Form(10, 2, False),
    _Form(10, 1, False),
    _Form(10, 1, False, terse=True),
    _Form(6, 1, False, terse=True),
)


class ETable(FittedTable):
    def __init__(self, tab: EmTab) -> None:
        super().__init__(tab, Message("E step"), least_rows=6, snug=True)
        self._em = tab

    def draw(self) -> None:
        lesson = self._em.coins
        self.show_fitted((lesson.rounds, lesson.revealed), _FORMS, self._fill)

    def _fill(self, form: _Form) -> None:
        lesson, t = self._em.coins, self._em.stage[0]
        terms, revealed, size = lesson.terms, lesson.revealed, len(lesson.terms.run.rounds)
        count, credited = min(size, _MOST_ROWS), range(form.coins)
        longest = max((len(each.tosses) for each in lesson.listed), default=0)
        pitch = max(form.pitch * 12 / max(longest, 12), 6) if 0 < longest <= _MOST_DOTS else 0

        def row(i: int) -> list[CellLike]:
            if i == count:
                sums = [_sum(terms, t, coin) for coin in credited]
                name = Message("Total") if count == size else Message("All {n}", n=size)
                return [Cell(name, bold=True), *[""] * (3 + revealed), *sums]
            coins = terms.run.rounds.coins or ()
            return [
                self._round(terms, i, pitch),
                *([_coin(coins[i])] if revealed else []),
                *(terms.if_coin(max(t - 1, 0), i, coin) for coin in (0, 1)),
                self._share(terms, t, i, 42 if form.terse else 70),
                *(_heads(terms, t, i, coin, form.product and not coin) for coin in credited),
            ]

        header: list[CellLike] = [
            Message("Round"),
            *(["" if form.terse else Message("Coin")] if revealed else []),
            *(Message("if {coin}", coin=name) for name in COINS),
            Cell(Message("share") if form.terse else Message("share A / B"), align="center"),
            *(_credit_heading(coin, form.terse) for coin in credited),
        ]
        rows = LazyRows(count + 1, row)
        self.show_rows(
            header,
            rows[:] if count <= _MADE_AT_ONCE else rows,
            rules=[count],
            stretch=[3 + revealed],
        )

    def _round(self, terms: CoinTerms, i: int, pitch: float) -> Cell:
        if not pitch:
            heads, tosses = terms.observed("heads", i), terms.observed("tosses", i)
            return Cell(Message("{heads} of {tosses}", heads=heads, tosses=tosses.text()))
        faces = self._em.coins.listed[i].tosses

        def flip(x: float) -> None:
            if 0 <= (toss := int(x // theme.line(pitch))) < len(faces):
                self._em.coins.flip(i, toss)

        return Cell(
            faces,
            paint=partial(_paint_tosses, faces, theme.line(pitch)),
            width=round(pitch * len(faces)),
            click=flip,
            tip=Message("{faces}: a filled dot is heads. Click a toss to flip it.", faces=faces),
        )

    def _share(self, terms: CoinTerms, t: int, i: int, width: int) -> Cell:
        share = terms.share(t, i, 0) if t else None

        def paint(painter: QPainter, place: QRectF) -> None:
            run, arrived = terms.run, progress(self._em.playback.position)[0] - t + 1
            kind = run.rounds.kinds.of_round[i]
            value = share.value if share else 0.5
            if arrived < 1 and t:
                before = run.shares(t - 1)[0, kind] if t > 1 else 0.5
                value = before + max(arrived, 0) * (value - before)
            labels = [terms.share(t, i, coin) for coin in (0, 1)] if t else []
            self._paint_bar(painter, place, value, labels)

        return Cell(share or "", "A:" if share else "", paint=paint, width=width, align="center")

    def _paint_bar(
        self, painter: QPainter, place: QRectF, share: float, labels: list[Term]
    ) -> None:
        inset = max((place.height() - theme.px(18)) / 2, 2)
        bar, outline = place.adjusted(0, inset, 0, -inset), QPainterPath()
        outline.addRoundedRect(bar, theme.px(3), theme.px(3))
        painter.fillPath(outline, theme.color(theme.series(1) if labels else "grid"))
        painter.setFont(theme.font(theme.SMALL, bold=True))
        painter.setPen(theme.color("on_accent"))
        parts = [bar.adjusted(0, 0, -bar.width() * (1 - share), 0)]
        parts.append(bar.adjusted(bar.width() * share, 0, 0, 0))
        for coin, (part, term) in enumerate(zip(parts, labels, strict=False)):
            painter.setClipRect(part)
            painter.fillPath(outline, theme.color(theme.series(coin)))
            whole = self._em.document.hard
            words = COINS[coin] if whole else term.text(self.tab.numbers.display.decimals)
            if painter.fontMetrics().horizontalAdvance(words) + theme.px(4) < part.width():
                painter.drawText(part, Qt.AlignmentFlag.AlignCenter, words)


def _credit_heading(coin: int, terse: bool) -> Cell:
    words = Message("heads to {coin}", coin=COINS[coin])
    heading = f"→ {COINS[coin]}" if terse else words
    return Cell(heading, color=theme.series(coin), align="right", tip=words)


def _coin(coin: int) -> Cell:
    return Cell(COINS[coin], color=theme.series(coin), bold=True, align="center")


def _heads(terms: CoinTerms, t: int, i: int, coin: int, product: bool) -> CellLike:
    if not t:
        return Cell(width=100 * product)
    heads = terms.credited("heads", t, i, coin)
    if not product:
        return heads
    share, count = heads.parts
    sign = "≈" if share.is_rounded() else "="
    return Cell(heads, Message("{w} × {h} {sign}", w=share, h=count, sign=sign), width=100)


def _sum(terms: CoinTerms, t: int, coin: int) -> CellLike:
    return Cell(terms.expected("heads", t, coin), bold=True, color=theme.series(coin)) if t else ""


def _paint_tosses(faces: str, pitch: float, painter: QPainter, place: QRectF) -> None:
    for toss, face in enumerate(faces):
        painter.setPen(QPen(theme.color("text" if face == "H" else "neutral"), pitch / 11))
        painter.setBrush(theme.color("text" if face == "H" else "card"))
        centre = QPointF(place.left() + (toss + 0.5) * pitch, place.center().y())
        painter.drawEllipse(centre, pitch * 0.36, pitch * 0.36)
