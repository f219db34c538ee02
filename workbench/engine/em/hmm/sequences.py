"""Sequences of symbols: typed, simulated, or read from a table's column."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.engine.em.origin import SourceRows
from workbench.engine.message import Message, Problem
from workbench.engine.tables.labels import folded
from workbench.engine.tables.table import Floats, Table
from workbench.engine.work import Work

from .model import GAP, Codes, Observations, Tables, edges_of

MOST_STATES = 10
MOST_SYMBOLS = 100
MOST_TYPED = 20_000
MOST_PLACES = 2_000_000
MOST_SIMULATED = 1_000_000

_GAPS = ("?", "？")
_BETWEEN = re.compile(r"[\s,，、;；→]+")
_CHUNK = 100_000


def typed_sequences(text: str, known: Sequence[str]) -> Observations:
    """A sequence on each line. Symbols of one letter need no spaces, and ? is a gap.

    The symbols are the `known` ones, followed by any others.

    >>> found = typed_sequences("red, White ? red\\nblue red", ["red", "white"])
    >>> found.codes.tolist(), found.edges.tolist(), found.symbols
    ([0, 1, -1, 0, 2, 0], [0, 4, 6], ('red', 'white', 'blue'))
    >>> typed_sequences("HHT TH", ["H", "T"]).codes.tolist()
    [0, 0, 1, 1, 0]
    """
    too_long = Problem(
        "Up to {limit} symbols can be typed. Load more from a table.", limit=MOST_TYPED
    )
    if len(text) > 20 * MOST_TYPED:
        raise too_long
    index = {folded(name): code for code, name in enumerate(known)} | dict.fromkeys(_GAPS, GAP)
    lines = [found for line in text.splitlines() if (found := split_symbols(line, known))]
    if not lines:
        raise Problem("There is no sequence. Type one, such as “red white red” or “HHTH”.")
    if sum(map(len, lines)) > MOST_TYPED:
        raise too_long
    symbols, codes = list(known), []
    for word in (word for line in lines for word in line):
        if (key := folded(word)) not in index:
            index[key] = len(symbols)
            symbols.append(word)
        codes.append(index[key])
    return Observations(np.array(codes), edges_of([*map(len, lines)]), tuple(symbols))


def split_symbols(line: str, known: Sequence[str] = ()) -> list[str]:
    """At spaces and commas. A word that is no known symbol is taken letter by letter if all its
    letters are, or if it is alone on its line and some could be."""
    names = {*map(folded, known), *_GAPS}
    words = [word for word in _BETWEEN.split(line.strip().strip("()[]（）")) if word]

    def is_spelled(word: str) -> bool:
        letters = {folded(letter) for letter in set(word)}
        alone = len(words) == 1 and (len(word) > 2 * len(letters) or letters & names)
        return folded(word) not in names and bool(letters <= names or alone)

    return [symbol for word in words for symbol in (word if is_spelled(word) else [word])]


def table_sequences(table: Table, column: str, groups: str | None) -> Observations:
    """The rows in order. Those with the same value in `groups` are one sequence.

    An empty cell of `column` is a time at which nothing was seen.
    """
    if column == groups:
        raise Problem("The symbols and the sequences' names need two different columns.")
    if len(table) > MOST_PLACES:
        raise Problem(
            "The table has {n} rows, and a hidden Markov model takes up to {limit}.",
            n=len(table),
            limit=MOST_PLACES,
        )
    cells = table[column].categories
    if not 0 < cells.size <= MOST_SYMBOLS:
        raise Problem(
            "“{column}” has {n} different values. Choose a column of symbols, with 1 to {limit}.",
            column=column,
            n=cells.size,
            limit=MOST_SYMBOLS,
        )
    rows, lengths, names = np.arange(len(table)), np.array([len(table)]), list[str]()
    if groups:
        keys = table[groups].categories
        if not len(rows := np.flatnonzero(keys.known)):
            raise Problem("“{column}” is empty. Choose another column.", column=groups)
        used, firsts, own = np.unique(keys.codes[rows], return_index=True, return_inverse=True)
        used, rows = used[firsts.argsort()], rows[firsts[own].argsort(kind="stable")]
        lengths, names = keys.counts[used], [keys.labels[code] for code in used.tolist()]
    codes = np.where(cells.known, cells.codes.astype(np.intp), GAP)[rows]
    origin = SourceRows(table, rows, (column, groups) if groups else (column,))
    return Observations(codes, edges_of(lengths), cells.labels, tuple(names), origin)


def simulate(tables: Tables, length: int, count: int, seed: int) -> Work[Observations]:
    """`count` sequences, with the states that made them. A longer one keeps its beginning."""
    tables.check()
    if length * count > MOST_SIMULATED:
        raise Problem("Up to {limit} symbols can be simulated in all.", limit=MOST_SIMULATED)
    moves, emissions = np.random.default_rng(seed).random((length * count, 2)).T
    start, rows = _steps(tables.start).tolist(), _steps(tables.transition).tolist()
    path, state = [], 0
    for first in range(0, len(moves), _CHUNK):
        for place, draw in enumerate(moves[first : first + _CHUNK].tolist(), first):
            path.append(state := bisect(rows[state] if place % length else start, draw))
        yield first / len(moves)
    states, codes = np.array(path), np.empty(len(path), np.intp)
    for state, row in enumerate(_steps(tables.emission)):
        codes[states == state] = row.searchsorted(emissions[states == state], "right")
    edges = np.arange(count + 1) * length
    return Observations(codes, edges, tables.symbols, truth=(tables.states, states))


def _steps(rows: Floats) -> Floats:
    sums = rows.cumsum(axis=-1)
    return sums / sums[..., -1:]


def recoded(data: Observations, symbols: tuple[str, ...]) -> Observations:
    """With the codes of an emission table's columns."""
    if data.symbols == symbols:
        return data
    index = {folded(name): code for code, name in enumerate(symbols)}
    index |= {name: code for code, name in enumerate(symbols)}
    codes: Codes = np.array([*(index.get(s, index.get(folded(s), -2)) for s in data.symbols), GAP])
    found = codes[data.codes]
    if (unknown := found < GAP).any():
        place = int(unknown.argmax())
        raise Problem(
            "At {place} stands “{symbol}”, which the emission table does not have.",
            place=data.where(place),
            symbol=data.symbol_at(place),
        )
    return replace(data, codes=found, symbols=symbols)


def used_symbols(data: Observations) -> tuple[str, ...]:
    counts = np.bincount(data.codes + 1, minlength=len(data.symbols) + 1)[1:]
    return tuple(name for name, count in zip(data.symbols, counts, strict=True) if count)


def notes(data: Observations) -> tuple[Message, ...]:
    gaps = int(np.count_nonzero(data.codes == GAP))
    note = Message("At {n:# time|# times} nothing was seen. The chain moves on unobserved.", n=gaps)
    return (*(data.origin.notes if data.origin else ()), *([note] if gaps else []))
