"""Questions on a hidden Markov model: a trellis, or one whole iteration of Baum–Welch."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from workbench.engine.em.hmm.inference import smooth
from workbench.engine.em.hmm.model import TABLE_NAMES, TableName, Tables
from workbench.engine.em.hmm.terms import HmmTerms, terms_of_run
from workbench.engine.message import Message, Words
from workbench.engine.term import Term
from workbench.report.blocks import Block, Grid
from workbench.report.homework import easy
from workbench.report.homework.pen import Pen
from workbench.report.homework.question import Draft, Setting, Task, Topic
from workbench.results.display import Display
from workbench.results.em.hmm.model import Chain, chain_of
from workbench.results.em.model import EmInputs

_LONGEST, _PART = 6, 3
"""Of a longer sequence, so many times are asked for."""
_MOST_WRITTEN = 400

Cell = Callable[[int, int], Term]
"""Of a place in the sequence and a state."""


def setting(inputs: EmInputs) -> Setting:
    chain, pen = chain_of(inputs), Pen(Display())
    places = chain.span[:_MOST_WRITTEN] if inputs.view.asked else _places(inputs, chain)
    symbols = [*map(chain.data.symbol_at, places)]
    sentences: list[Words] = [
        Message("The start probabilities π, the transitions a and the emissions b are below."),
        Message("The observations are O = ({symbols}).", symbols=symbols)
        if places == chain.span
        else Message(
            "Of {n} observations, those from time {first} on are {symbols}.",
            n=len(chain.span),
            first=places[0] - chain.span[0] + 1,
            symbols=symbols,
        ),
    ]
    exhibits = [_tables(pen, chain.tables.arrays, partial(chain.terms().entry, 0))]
    if inputs.on("baum-welch") and not _is_short(chain) and not inputs.view.asked:
        sentences.append(Message("The second table has the counts that the first E step expects."))
        exhibits.append(_tables(pen, chain.tables.arrays, partial(_learning(chain).count, 1), "N"))
        return Setting(sentences, exhibits, settled="hmm/1/count/")
    return Setting(sentences, exhibits)


def tasks(inputs: EmInputs) -> list[Task]:
    chain = chain_of(inputs)
    places, learning = _places(inputs, chain), inputs.on("baum-welch")
    terms = _learning(chain) if learning else chain.terms(decoded=inputs.on("viterbi"))
    whole, last = places == chain.span, places[-1]

    def trellis(words: Message, cell: Cell, letter: str, backward: bool = False) -> Task:
        answers = [cell(places[0] if backward or letter == "γ" else last, i) for i in terms.states]
        working = partial(_trellis, chain, places, cell, letter, backward)
        return Task(words, answers, working, lines=3 + len(terms.states))

    forward = trellis(Message("Find the forward probabilities α."), partial(terms.alpha, 0), "α")
    back = trellis(Message("Find the backward probabilities β."), partial(terms.beta, 0), "β", True)
    words = Message("Find the probability of the observations, P(O).")
    if inputs.on("backward"):
        return [back, *[Task(words, [terms.likelihood_backward(chain.sequence)])] * whole]
    if inputs.on("viterbi"):
        first = trellis(Message("Find Viterbi’s probabilities δ."), terms.delta, "δ")
        return [first, _best_path(chain, terms)] if whole else [first]
    found = [forward, *[Task(words, [terms.likelihood(0, chain.sequence)], lines=2)] * whole]
    if whole and inputs.on("hmm-states", "baum-welch"):
        words = Message("Find the posterior γ of each state at each time.")
        found += [back, trellis(words, partial(terms.gamma, 0), "γ")]
    if learning and _is_short(chain):
        words = Message("E step: find the expected counts N of the starts, moves and emissions.")
        found.append(Task(words, (), partial(_all_tables, chain, terms.count, "N"), lines=10))
    if learning:
        words = Message("M step: find the new π, a and b.")
        moves = [terms.entry(1, "transition", i, i) for i in terms.states]
        found.append(Task(words, moves, partial(_all_tables, chain, terms.entry, ""), lines=8))
    return found


def _is_short(chain: Chain) -> bool:
    return chain.data.count == 1 and len(chain.span) <= _LONGEST


def _places(inputs: EmInputs, chain: Chain) -> range:
    span = chain.span
    return (
        span if len(span) <= _LONGEST else span[-_PART:] if inputs.on("backward") else span[:_PART]
    )


def _learning(chain: Chain) -> HmmTerms:
    run, label = chain.run(), Message("Baum–Welch")
    found = chain.inputs.work(label, smooth, run.states[0].tables, run.data, slot=_learning)
    return terms_of_run(run, {0: found})


def _trellis(
    chain: Chain, places: range, cell: Cell, letter: str, backward: bool, pen: Pen
) -> Iterator[Block]:
    """The first step and one of the recursion are worked."""
    examples = places[:1] if letter == "γ" else places[::-1][1:2] if backward else places[:2]
    yield from (pen.line(cell(place, 0), fresh=True) for place in examples)
    header = [Message("State"), *(f"{letter}, t = {place - chain.span[0] + 1}" for place in places)]
    rows = ([name, *(cell(p, i) for p in places)] for i, name in enumerate(chain.tables.states))
    yield pen.table(header, rows, fractions=False)


def _best_path(chain: Chain, terms: HmmTerms) -> Task:
    assert terms.best
    best = terms.best_path(chain.sequence)
    path = Message("{names}", names=[chain.tables.states[terms.best.states[p]] for p in chain.span])

    def working(pen: Pen) -> Iterator[Block]:
        yield pen.line(best, True)
        yield pen.conclude(Message("Tracing the maxima back gives {path}.", path=path))

    return Task(Message("Find the best path, and its probability."), [best], working, path)


def _tables(
    pen: Pen, tables: Tables, entry: Callable[[TableName, int, int], Term], letter: str = ""
) -> Grid:
    """π, a and b side by side, with a row for each state."""
    states, symbols = tables.states, tables.symbols
    header = [
        Message("State"),
        Message("N(start)") if letter else "π",
        *(f"{letter or 'a'}(→ {name})" for name in states),
        *(f"{letter or 'b'}({name})" for name in symbols),
    ]
    rows = (
        [
            name,
            entry("start", 0, i),
            *(entry("transition", i, j) for j in range(len(states))),
            *(entry("emission", i, j) for j in range(len(symbols))),
        ]
        for i, name in enumerate(states)
    )
    return pen.table(header, rows, fractions=False)


def _all_tables(
    chain: Chain, entry: Callable[[int, TableName, int, int], Term], letter: str, pen: Pen
) -> Iterator[Block]:
    for name in TABLE_NAMES[1:]:
        term = entry(1, name, 0, 0)
        yield from pen.worked([term], answer=False) if letter else [pen.line(term)]
    yield _tables(pen, chain.tables.arrays, partial(entry, 1), letter)


def pattern(inputs: EmInputs) -> object:
    """No maximum of Viterbi's may be tied."""
    chain = chain_of(inputs)
    if not inputs.on("viterbi"):
        return ()
    terms, moves = chain.terms(decoded=True), chain.tables.transition

    def tied(values: Sequence[float]) -> bool:
        *_, second, first = sorted(values)
        return first > 0 and math.isclose(first, second)

    for place in _places(inputs, chain):
        deltas = [terms.delta(place, i).value for i in terms.states]
        ways = ([d * moves[i][j] for i, d in enumerate(deltas)] for j in terms.states)
        if tied(deltas) or any(map(tied, ways)):
            return None
    return ()


def vary(inputs: EmInputs, random: Random) -> Draft:
    chain = chain_of(inputs)
    old = chain.tables
    tables = replace(
        old,
        start=easy.distribution(old.start, random),
        transition=easy.conditional(old.transition, random),
        emission=easy.conditional(old.emission, random),
    )
    length = len(chain.span)
    if not inputs.view.asked and length > _LONGEST:
        length = _PART + 1
    symbols = random.choices(old.symbols, k=min(length, _MOST_WRITTEN))
    # Every symbol that can be is seen, or Baum–Welch would leave zeros.
    seen = [*old.symbols[: len(symbols)], *symbols[len(old.symbols) :]]
    typed = ", ".join(random.sample(seen, len(seen)))
    hmm = replace(inputs.document.hmm, source="typed", tables=tables, typed=typed)
    return replace(inputs.document, hmm=hmm), None


TOPIC = Topic(setting, tasks, vary, pattern)
