"""The two coins' run, which all their views share, and the headline that tells its step."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ....engine.em.coin_terms import COINS, CoinTerms
from ....engine.em.coins import Method, notes, run_coins
from ....engine.em.rounds import Round, Rounds, describe, guess_columns, listed_rounds, table_rounds
from ....engine.message import Message, Problem, Words
from ....engine.work import Work
from ....report.display import Tinted
from ....workspace.em import RoundColumns
from ... import theme
from ...computation import Computation

if TYPE_CHECKING:
    from ..tab import EmTab


def tinted(words: Words, coin: int) -> Tinted:
    return Tinted(words, theme.series(coin))


def assignment(hard: bool) -> Message:
    return Message("Hard EM") if hard else Message("Soft EM")


def _run(
    rounds: Rounds, start: tuple[float, float], method: Method, prefix: str
) -> Work[CoinTerms]:
    return CoinTerms((yield from run_coins(rounds, start, method)), prefix)


def _guessed(columns: RoundColumns) -> Message:
    tosses = columns.tosses
    if tosses is None:
        return Message("Each round is read from “{heads}”, toss by toss.", heads=columns.heads)
    return Message(
        "“{heads}” is taken as the heads, and {tosses} as the tosses. Check this under “Rounds”.",
        heads=columns.heads,
        tosses=tosses if isinstance(tosses, int) else f"“{tosses}”",
    )


class CoinLesson:
    def __init__(self, tab: EmTab) -> None:
        self._tab = tab
        self._from_table = Computation(tab, Message("Reading the rounds"), table_rounds)
        self._from_list = Computation(tab, Message("Reading the rounds"), listed_rounds)
        self._runs = {h: Computation(tab, assignment(h), _run) for h in (False, True)}
        self.listed: tuple[Round, ...] = ()
        """The rounds toss by toss, unless they come from a table."""
        self.rounds: Rounds | None = None
        self.terms: CoinTerms

    def prepare(self) -> None:
        tab = self._tab
        self.rounds = None
        self.rounds = self._read_rounds()
        self.terms = self.run(tab.document.hard)
        runs = [self.run(hard).run for hard in (False, True)] if tab.compares else [self.terms.run]
        longest = max(runs, key=lambda run: run.iterations)
        remarks = dict.fromkeys(note for run in runs for note in notes(run))
        coins = tab.document.coins
        if coins.source == "table" and not coins.columns:
            remarks[_guessed(self.columns)] = None
        tab.play(longest.iterations, longest.reason, list(remarks))
        if tab.numbers.covered:
            self.terms = replace(self.terms, settled=tab.stage[0] - 1)
        if not tab.compares:
            self._announce()

    def run(self, hard: bool) -> CoinTerms:
        """The run of either kind. The one that is not being played has paths of its own."""
        document = self._tab.document
        start, method = (document.coins.pa, document.coins.pb), replace(document.method, hard=hard)
        prefix = "coins" if hard == document.hard else "other"
        return self._runs[hard](self.rounds, start, method, prefix, subject=(self.rounds, prefix))

    @property
    def columns(self) -> RoundColumns:
        table = self._tab.table
        if table is None:
            raise Problem("Choose a table under “Rounds”, or type them there.")
        return self._tab.document.coins.columns or RoundColumns(*guess_columns(table))

    @property
    def known(self) -> bool:
        return bool(self.rounds and self.rounds.coins)

    @property
    def revealed(self) -> bool:
        return self.known and self._tab.view.coins_revealed

    def move_start(self, pa: float, pb: float, gesture: object) -> None:
        coins = replace(self._tab.document.coins, pa=round(pa, 3), pb=round(pb, 3))
        self._tab.change("coins", coins, Message("Move the start"), gesture)

    def flip(self, index: int, toss: int) -> None:
        coins = self._tab.document.coins.flipping(index, toss)
        self._tab.change("coins", coins, Message("Flip a toss"))

    def conventions(self) -> list[Message]:
        coins = self._tab.document.coins
        return [
            *([describe(self.rounds)] if self.rounds else []),
            Message("EM starts from PA = {pa} and PB = {pb}.", pa=coins.pa, pb=coins.pb),
            Message("The chance π that a round picks coin A starts at ½, and is learned too.")
            if coins.learn_weight
            else Message("Each round picks coin A or coin B with probability ½."),
            Message("The log-likelihood has no binomial coefficient."),
        ]

    def _read_rounds(self) -> Rounds:
        coins, table = self._tab.document.coins, self._tab.table
        if coins.source == "table":
            self.listed, columns = (), self.columns
            return self._from_table(table, columns.heads, columns.tosses, subject=(table, columns))
        self.listed = coins.listed
        return self._from_list(self.listed, subject=self.listed)

    def _announce(self) -> None:
        tab, terms = self._tab, self.terms
        t, fitted = tab.stage

        def both(say: list[Message]) -> dict[str, Tinted]:
            return {"a": tinted(say[0], 0), "b": tinted(say[1], 1)}

        if t == 0:
            values = [
                Message("{name} {value}", name=f"P{name}", value=terms.chance(0, coin))
                for coin, name in enumerate(COINS)
            ]
            tab.headline.say(
                Message("Start: {a}, {b}", **both(values)),
                Message("press Play, or step forward"),
            )
            tab.numbers.suggested = terms.if_coin(0, 0, 0)
        elif t > fitted:
            taken = [
                Message("{n} to {coin}", n=terms.expected("rounds", t, coin), coin=name)
                for coin, name in enumerate(COINS)
            ]
            tab.headline.say(
                Message("Iteration {t}, E step: the rounds go {a}, {b}", t=t, **both(taken))
            )
            tab.numbers.suggested = terms.share(t, 0, 0)
        else:
            changes = [
                Message(
                    "{name}\xa0{old}\xa0→\xa0{new}",
                    name=f"P{name}",
                    old=terms.chance(t - 1, coin),
                    new=terms.chance(t, coin),
                )
                for coin, name in enumerate(COINS)
            ]
            tab.headline.say(Message("Iteration {t}, M step: {a}, {b}", t=t, **both(changes)))
            tab.numbers.suggested = terms.chance(t, 0)
