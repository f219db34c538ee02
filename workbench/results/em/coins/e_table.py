"""The E step's table: each round's tosses, its chance under each coin, and who gets it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from workbench.engine.em.coin_terms import COINS, CoinTerms
from workbench.engine.message import Message
from workbench.results.action import Action
from workbench.results.colors import series
from workbench.results.grid import Cell, CellLike, LazyRows, SplitBar, TermGrid, TossDots, fitted

from .model import CoinRun

_MOST_DOTS = 24
_MOST_ROWS, _MOST_UNMERGED = 1000, 6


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


def e_table(coins: CoinRun) -> TermGrid:
    return fitted((coins.terms.run.rounds, coins.revealed), _FORMS, partial(_table, coins))


def _table(coins: CoinRun, form: _Form) -> TermGrid:
    terms, revealed, t, size = (
        coins.terms,
        coins.revealed,
        coins.stage.t,
        len(coins.terms.run.rounds),
    )
    kinds, credited = terms.run.rounds.kinds, range(form.coins)
    # Single tosses are of two kinds at most, and a row for each kind says it all.
    merged = terms.run.rounds.are_single and size > _MOST_UNMERGED and not revealed
    listed: Sequence[int] = range(min(size, _MOST_ROWS))
    if merged:
        listed = sorted(int((kinds.of_round == kind).argmax()) for kind in range(len(kinds.times)))
    count = len(listed)
    longest = max((len(each.tosses) for each in coins.listed), default=0)
    pitch = max(form.pitch * 12 / max(longest, 12), 6) if 0 < longest <= _MOST_DOTS else 0

    def line(row: int) -> list[CellLike]:
        if row == count:
            sums = [_sum(terms, t, coin) for coin in credited]
            name = Message("Total") if count == size else Message("All {n}", n=size)
            return [Cell(name, bold=True), *[""] * (3 + revealed), *sums]
        i, known = listed[row], terms.run.rounds.coins or ()
        return [
            _alike(terms, i) if merged else _round(coins, i, pitch),
            *([_coin(known[i])] if revealed else []),
            *(terms.if_coin(max(t - 1, 0), i, coin) for coin in (0, 1)),
            _share(coins, i, 42 if form.terse else 70),
            *(
                _all_heads(terms, t, i, coin)
                if merged
                else _heads(terms, t, i, coin, form.product and not coin)
                for coin in credited
            ),
        ]

    header: list[CellLike] = [
        Message("Round"),
        *(["" if form.terse else Message("Coin")] if revealed else []),
        *(Message("if {coin}", coin=name) for name in COINS),
        Cell(Message("share") if form.terse else Message("share A / B"), align="center"),
        *(_credit_heading(coin, form.terse) for coin in credited),
    ]
    rows, name = LazyRows(count + 1, line), Message("E step")
    return TermGrid(
        name, header, rows, rules=[count], stretch=[3 + revealed], least_rows=6, snug=True
    )


def _round(coins: CoinRun, i: int, pitch: float) -> Cell:
    if not pitch:
        heads, tosses = coins.terms.observed("heads", i), coins.terms.observed("tosses", i)
        return Cell(Message("{heads} of {tosses}", heads=heads, tosses=tosses.text()))
    faces = coins.listed[i].tosses
    return Cell(
        faces,
        picture=TossDots(pitch),
        width=round(pitch * len(faces)),
        click=Action("flip_toss", i),
        tip=Message("{faces}: a filled dot is heads. Click a toss to flip it.", faces=faces),
    )


def _alike(terms: CoinTerms, i: int) -> Message:
    rounds = terms.run.rounds
    times = int(rounds.kinds.times[rounds.kinds.of_round[i]])
    return Message("{n:# round|# rounds} of {face}", face=int(rounds.heads[i]), n=times)


def _all_heads(terms: CoinTerms, t: int, i: int, coin: int) -> CellLike:
    """Of all the single tosses like this one. Those that show heads have them all."""
    if not t:
        return ""
    if terms.run.rounds.heads[i]:
        return terms.expected("heads", t, coin)
    return terms.credited("heads", t, i, coin)


def _share(coins: CoinRun, i: int, width: int) -> Cell:
    terms, run, t = coins.terms, coins.terms.run, coins.stage.t
    if not t:
        return Cell(picture=SplitBar(), width=width, align="center")
    shares = terms.share(t, i, 0), terms.share(t, i, 1)
    value, arrived = shares[0].value, coins.stage.e_steps - t + 1
    if arrived < 1:
        before = run.shares(t - 1)[0, run.rounds.kinds.of_round[i]] if t > 1 else 0.5
        value = before + max(arrived, 0) * (value - before)
    bar = SplitBar((value, 1 - value), tuple(COINS) if run.method.hard else shares)
    return Cell(shares[0], "A:", picture=bar, width=width, align="center")


def _credit_heading(coin: int, terse: bool) -> Cell:
    words = Message("heads to {coin}", coin=COINS[coin])
    heading = f"→ {COINS[coin]}" if terse else words
    return Cell(heading, color=series(coin), align="right", tip=words)


def _coin(coin: int) -> Cell:
    return Cell(COINS[coin], color=series(coin), bold=True, align="center")


def _heads(terms: CoinTerms, t: int, i: int, coin: int, product: bool) -> CellLike:
    if not t:
        return Cell(width=100 * product)
    heads = terms.credited("heads", t, i, coin)
    if not product:
        return heads
    share, count = heads.parts
    sign = "≈" if share.is_rounded() and count.value else "="
    return Cell(heads, Message("{w} × {h} {sign}", w=share, h=count, sign=sign), width=100)


def _sum(terms: CoinTerms, t: int, coin: int) -> CellLike:
    return Cell(terms.expected("heads", t, coin), bold=True, color=series(coin)) if t else ""
