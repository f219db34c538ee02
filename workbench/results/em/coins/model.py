"""The two coins' run, which all their views share, and the headline that tells its step."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from workbench.engine.em.coin_terms import COINS, CoinTerms
from workbench.engine.em.coins import Method, notes, run_coins
from workbench.engine.em.rounds import (
    MOST_TYPED_ROUNDS,
    Round,
    Rounds,
    describe,
    guess_columns,
    listed_rounds,
    table_rounds,
)
from workbench.engine.message import Message, Problem, Words
from workbench.engine.term import Term
from workbench.engine.work import Work
from workbench.results.action import setting
from workbench.results.colors import series
from workbench.results.display import Tinted
from workbench.results.em.model import (
    PLAY,
    EmInputs,
    Progress,
    hard_or_soft,
    stage_in,
    stopping_rule,
)
from workbench.results.parts import Panel
from workbench.results.result import Remark, Result
from workbench.workspace.em.coins import RoundColumns


@dataclass(frozen=True)
class CoinRun:
    inputs: EmInputs
    terms: CoinTerms
    stage: Progress
    listed: tuple[Round, ...]
    """The rounds toss by toss, unless they come from a table."""

    @property
    def revealed(self) -> bool:
        return bool(self.terms.run.rounds.coins) and self.inputs.view.coins_revealed

    def result(self, panels: Mapping[str, Panel], suggested: Term | None = None) -> Result:
        words, aside, own = _headline(self.terms, self.stage)
        return Result(
            words,
            aside,
            panels=panels,
            remarks=self._offers,
            suggested=suggested or own,
            steps=self.stage.steps,
        )

    @property
    def _offers(self) -> list[Remark]:
        """A single line may be meant as the three coins' data."""
        coins = self.inputs.document.coins
        if coins.source != "typed" or len(self.listed) > 1 or "/" in coins.typed:
            return []
        faces, label = self.listed[0].tosses, Message("One round for each toss")
        if not 1 < len(faces) <= MOST_TYPED_ROUNDS:
            return []
        if not set(coins.typed) & set("HhTt正反"):
            faces = faces.replace("H", "1").replace("T", "0")
        words = Message(
            "This line is one round, in which one coin makes all {n} tosses.", n=len(faces)
        )
        return [Remark(words, remedies=[(label, setting("coins.typed", "\n".join(faces), label))])]


def coins_of(inputs: EmInputs, both: bool = False) -> CoinRun:
    """With `both`, the playback serves the hard and the soft run together."""
    document = inputs.document
    terms = run_of(inputs, document.hard)
    runs = [run_of(inputs, hard).run for hard in (False, True)] if both else [terms.run]
    longest = max(runs, key=lambda run: run.iterations)
    remarks = dict.fromkeys(note for run in runs for note in notes(run))
    if document.uses_table and not document.coins.columns:
        remarks[_guessed(columns_of(inputs))] = None
    stage = stage_in(inputs, longest.iterations, longest.reason, list(remarks))
    terms = inputs.recall(_settled, terms, max(stage.t - 1, 0))
    return CoinRun(
        inputs, terms, stage, () if document.uses_table else inputs.document.coins.listed
    )


def run_of(inputs: EmInputs, hard: bool) -> CoinTerms:
    """The run of either kind. The one that is not being played has paths of its own."""
    document, rounds = inputs.document, rounds_of(inputs)
    start, method = (document.coins.pa, document.coins.pb), replace(document.method, hard=hard)
    prefix = "coins" if hard == document.hard else "other"
    arguments = rounds, start, method, prefix
    return inputs.work(
        assignment(hard), _run, *arguments, subject=(rounds, prefix), slot=(_run, hard)
    )


def rounds_of(inputs: EmInputs) -> Rounds:
    work = partial(inputs.work, Message("Reading the rounds"), slot=rounds_of)
    if not inputs.document.uses_table:
        return work(listed_rounds, inputs.document.coins.listed)
    columns = columns_of(inputs)
    return work(table_rounds, inputs.table, columns.heads, columns.tosses)


def columns_of(inputs: EmInputs) -> RoundColumns:
    if (table := inputs.table) is None:
        raise Problem("Choose a table under “Rounds”, or type them there.")
    return inputs.document.coins.columns or RoundColumns(*inputs.recall(guess_columns, table))


def given(inputs: EmInputs) -> list[Message]:
    coins = inputs.document.coins
    return [
        describe(rounds_of(inputs)),
        Message("EM starts from PA = {pa} and PB = {pb}.", pa=coins.pa, pb=coins.pb),
        Message(
            "The chance π that a round picks coin A starts at {value}, and is learned too.",
            value=coins.weight,
        )
        if coins.learn_weight
        else Message(
            "Each round picks coin A with probability π = {value}, or else coin B.",
            value=coins.weight,
        ),
        Message("The log-likelihood has no binomial coefficient."),
        hard_or_soft(inputs.document.hard),
        stopping_rule(coins.stopping),
    ]


def tinted(words: Words, coin: int) -> Tinted:
    return Tinted(words, series(coin))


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


def _settled(terms: CoinTerms, iteration: int) -> CoinTerms:
    """What earlier iterations found is given to this one, and is no answer."""
    return replace(terms, settled=iteration)


def _headline(terms: CoinTerms, stage: Progress) -> tuple[Message, Words, Term]:
    """With its aside, and the number that the step is about."""
    t = stage.t

    def both(say: Callable[[int, str], Message]) -> dict[str, Tinted]:
        return {key: tinted(say(coin, COINS[coin]), coin) for coin, key in enumerate("ab")}

    def value(coin: int, name: str) -> Message:
        return Message("{name} {value}", name=f"P{name}", value=terms.chance(0, coin))

    def taken(coin: int, name: str) -> Message:
        return Message("{n} to {coin}", n=terms.expected("rounds", t, coin), coin=name)

    def change(coin: int, name: str) -> Message:
        old, new = terms.chance(t - 1, coin), terms.chance(t, coin)
        return Message("{name}\xa0{old}\xa0→\xa0{new}", name=f"P{name}", old=old, new=new)

    if t == 0:
        return Message("Start: {a}, {b}", **both(value)), PLAY, terms.if_coin(0, 0, 0)
    if stage.after_e_step:
        words = Message("Iteration {t}, E step: the rounds go {a}, {b}", t=t, **both(taken))
        return words, "", terms.share(t, 0, 0)
    return Message("Iteration {t}, M step: {a}, {b}", t=t, **both(change)), "", terms.chance(t, 0)
