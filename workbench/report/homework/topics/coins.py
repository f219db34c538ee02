"""One whole iteration of EM on the two coins."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from workbench.engine.em.coin_terms import COINS, CoinTerms
from workbench.engine.em.rounds import Round, Rounds, write_rounds
from workbench.engine.message import Message, Words, some
from workbench.report.blocks import Block, Equation
from workbench.report.homework import easy
from workbench.report.homework.exhibits import compact, cut_short
from workbench.report.homework.pen import Pen
from workbench.report.homework.question import Draft, Setting, Task, Topic
from workbench.results.display import Display
from workbench.results.em.coins.model import rounds_of, run_of
from workbench.results.em.model import EmInputs
from workbench.results.notation import typeset

_MOST_ROUNDS, _MOST_TOSSES, _MOST_KINDS = 12, 12, 40


def setting(inputs: EmInputs) -> Setting:
    document, terms = inputs.document, _terms(inputs)
    rounds, exhibits = terms.run.rounds, list[Block]()
    heads, tosses = (
        each[:_MOST_ROUNDS].astype(int).tolist() for each in (rounds.heads, rounds.tosses)
    )
    if len(rounds) > _MOST_ROUNDS:
        data = Message("There are {n} rounds, which are counted below.", n=len(rounds))
        kinds, said = rounds.kinds, Display().text
        columns = np.array([kinds.heads, kinds.heads + kinds.tails, kinds.times], int).T[
            :_MOST_KINDS
        ]
        header = Message("Heads"), Message("Tosses"), Message("Such rounds")
        exhibits.append(compact([*map(said, header)], columns.astype(str).tolist(), right=True))
        exhibits += cut_short(_MOST_KINDS, len(kinds.times))
    elif len({*tosses}) == 1:
        data = Message(
            "{m:# round|# rounds} of {n:# toss|# tosses} gave these numbers of heads: {heads}.",
            m=len(heads),
            n=tosses[0],
            heads=heads,
        )
    else:
        each = [f"{h}/{n}" for h, n in zip(heads, tosses, strict=True)]
        data = Message("The rounds gave {each}, as heads/tosses.", each=each)
    weight = terms.weight(0)
    return Setting(
        [
            data,
            Message("A round picks coin A with the probability π, which starts at {p}.", p=weight)
            if document.coins.learn_weight
            else Message("A round picks coin A with the probability π = {p}.", p=weight),
            Message(
                "From the chances of heads PA = {pa} and PB = {pb}, use {kind}.",
                pa=terms.chance(0, 0),
                pb=terms.chance(0, 1),
                kind=Message("hard EM") if document.hard else Message("soft EM"),
            ),
        ],
        exhibits,
        covered="(?!jensen/).*" if inputs.view.asked else ".*",
    )


def tasks(inputs: EmInputs) -> list[Task]:
    terms, hard = _terms(inputs), inputs.document.hard
    groups = _alike(terms.run.rounds)
    new = [terms.parameter(index, 1) for index in range(2 + terms.run.method.learn_weight)]
    if hard:
        words = Message("E step: give each round to the coin that is likelier to have made it.")
        owners = [_owner(terms, i) for i in range(len(terms.run.rounds))[:_MOST_ROUNDS]]
        e_step = Task(words, (), verdict="".join(owners))
    else:
        words = Message("E step: for each round, find the probability w that coin A made it.")
        e_step = Task(words, [terms.share(1, rounds[0], 0) for rounds in groups])
    found = [
        replace(e_step, working=partial(_e_step, terms, groups), lines=min(3 + len(groups), 10)),
        Task(
            Message("M step: find the new {names}.", names=[str(term.symbol) for term in new]),
            new,
            partial(_m_step, terms),
            lines=2 * len(new),
        ),
    ]
    if inputs.on("bound"):
        words = Message("Find the log-likelihood before and after, with no binomial coefficient.")
        found.append(Task(words, [terms.log_likelihood(t) for t in (0, 1)], lines=6))
    known = [term for term in map(terms.known, (0, 1)) if term]
    if known and inputs.view.coins_revealed:
        coins = [COINS[coin] for coin in terms.run.rounds.coins or ()]
        words = Message(
            "The coins were in fact {coins}. Estimate PA and PB from that.", coins=coins
        )
        found.append(Task(words, known))
    return found


def _terms(inputs: EmInputs) -> CoinTerms:
    return run_of(inputs, inputs.document.hard)


def _alike(rounds: Rounds) -> list[list[int]]:
    """The rounds with the same heads and tosses, in the order of their first."""
    kinds = rounds.kinds.of_round
    firsts = sorted(np.unique(kinds, return_index=True)[1].tolist())[:_MOST_KINDS]
    return [np.flatnonzero(kinds == kinds[first])[:_MOST_ROUNDS].tolist() for first in firsts]


def _owner(terms: CoinTerms, i: int) -> str:
    return COINS[terms.share(1, i, 0).value < 0.5]


def _e_step(terms: CoinTerms, groups: list[list[int]], pen: Pen) -> Iterator[Block]:
    hard = terms.run.method.hard
    yield Equation(typeset("P(x | A) = PA^[h] × (1 − PA)^[n − h]"))
    yield pen.line(terms.if_coin(0, 0, 0), general=False)
    if not hard:
        yield pen.line(terms.share(1, 0, 0))
    elif terms.weight(0).value != 0.5:
        yield pen.say(Message("Compare π P(x | A) with (1 − π) P(x | B)."))
    last: list[Words] = [Message("Goes to")] if hard else ["w", "w h", "(1 − w) h"]

    def line(rounds: list[int]) -> list[object]:
        i = rounds[0]
        shared = [terms.share(1, i, 0), *(terms.credited("heads", 1, i, c) for c in (0, 1))]
        return [
            ", ".join(some([str(each + 1) for each in rounds])),
            terms.observed("heads", i),
            *(terms.if_coin(0, i, coin) for coin in (0, 1)),
            *([_owner(terms, i)] if hard else shared),
        ]

    header = [Message("Round no."), "h", "P(x | A)", "P(x | B)", *last]
    yield pen.table(header, map(line, groups), fractions=False)


def _m_step(terms: CoinTerms, pen: Pen) -> Iterator[Block]:
    for index in range(2 + terms.run.method.learn_weight):
        if index < 2 and not terms.sides(1, index):
            yield pen.say(terms.chance(1, index).sentence)
        elif index == 2:
            yield pen.line(terms.sides(1, 2)[0])
        yield pen.line(terms.parameter(index, 1), True)


def pattern(inputs: EmInputs) -> object:
    terms = _terms(inputs)
    firsts = [rounds[0] for rounds in _alike(terms.run.rounds)]
    tied = any(math.isclose(*(terms.joint(0, i, c).log for c in (0, 1))) for i in firsts)
    stuck = any(not terms.sides(1, c) or terms.chance(1, c).value in (0, 1) for c in (0, 1))
    return None if tied or stuck or len(firsts) < min(len(terms.run.rounds), 2) else ()


def vary(inputs: EmInputs, random: Random) -> Draft:
    coins, old = inputs.document.coins, rounds_of(inputs)
    low, high = sorted(random.sample(range(1, 10), 2))
    pa, pb = (low / 10, high / 10) if coins.pa < coins.pb else (high / 10, low / 10)

    def tossed(length: int) -> Round:
        coin = random.randrange(2)
        heads = 0.5 + (0.2 if (pa, pb)[coin] == high / 10 else -0.2)
        faces = "".join("HT"[random.random() > heads] for _ in range(min(length, _MOST_TOSSES)))
        return Round(faces, ("A", "B")[coin] if old.coins else None)

    rounds = [*map(tossed, old.tosses[:10].astype(int).tolist())]
    weight = coins.weight if coins.weight == 0.5 else easy.chance(coins.weight, random)
    new = replace(coins, source="typed", typed=write_rounds(rounds), pa=pa, pb=pb, weight=weight)
    return replace(inputs.document, coins=new), None


TOPIC = Topic(setting, tasks, vary, pattern)
