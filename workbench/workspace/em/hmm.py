"""The hidden Markov model's settings: its typed tables, and where its sequences come from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Annotated, Any, Literal, Self

import numpy as np
from msgspec import Meta

from workbench.engine.em.hmm.model import TABLE_NAMES, TableName, Tables
from workbench.engine.em.hmm.sequences import (
    MOST_SIMULATED,
    MOST_STATES,
    MOST_SYMBOLS,
    split_symbols,
)
from workbench.engine.em.stopping import Stopping
from workbench.engine.message import Problem
from workbench.engine.parse_number import read_number
from workbench.engine.tables.labels import folded
from workbench.engine.tables.table import Floats
from workbench.workspace.fields import with_item

from .seed import Seed

Rows = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class TypedTables:
    """They need not sum to 1, since they are typed a cell at a time."""

    states: tuple[str, ...] = ("1", "2", "3")
    symbols: tuple[str, ...] = ("red", "white")
    start: tuple[float, ...] = (0.2, 0.4, 0.4)
    transition: Rows = ((0.5, 0.2, 0.3), (0.3, 0.5, 0.2), (0.2, 0.3, 0.5))
    emission: Rows = ((0.5, 0.5), (0.4, 0.6), (0.7, 0.3))

    def __post_init__(self) -> None:
        k, m = len(self.states), len(self.symbols)
        if not 2 <= k <= MOST_STATES or not 1 <= m <= MOST_SYMBOLS:
            raise Problem(
                "A model has 2 to {states} states, and 1 to {symbols} symbols.",
                states=MOST_STATES,
                symbols=MOST_SYMBOLS,
            )
        lengths = [*map(len, (self.start, self.transition, self.emission, *self.transition))]
        if set(lengths) != {k} or {*map(len, self.emission)} != {m}:
            raise Problem("The tables do not fit the states and the symbols.")

    @property
    def arrays(self) -> Tables:
        start, moves, seen = (np.array(getattr(self, name), float) for name in TABLE_NAMES)
        return Tables(start, moves, seen, self.states, self.symbols)

    def with_rows(self, **tables: Floats) -> Self:
        return replace(self, **_as_tuples(tables))

    def entering(self, name: TableName, i: int, j: int, typed: str) -> Self:
        if not 0 <= (value := read_number(typed)) <= 1e15:
            raise Problem("Type a probability from 0 to 1, or a count to normalize.")
        rows = self.arrays.rows(name)
        rows[i, j] = value
        return self.with_rows(**{name: rows})

    def normalized(self) -> Self:
        """Each row that is off, over its sum. A row of zeros becomes uniform."""
        found = self.arrays
        for name, i in list(found.off_rows()):
            row = np.maximum(found.rows(name)[i], 0)
            found.rows(name)[i] = row / row.sum() if row.any() else 1 / len(row)
        return self.with_rows(**{name: found.rows(name) for name in TABLE_NAMES})

    def naming(self, state: int, name: str) -> Self:
        name = " ".join(name.split())
        if not name or name in self.states[:state] + self.states[state + 1 :]:
            raise Problem("Each state needs a name of its own.")
        return replace(self, states=with_item(self.states, state, name))

    def drawn(self, seed: int) -> Self:
        """Random tables of the same size, in which states tend to stay."""
        start, moves, seen = _drawn(len(self.states), len(self.symbols), seed)
        return self.with_rows(start=start, transition=moves, emission=seen)

    def with_states(self, size: int) -> Self:
        """The old entries keep their proportions, and new ones are random."""
        spare = (str(n) for n in count(len(self.states) + 1) if str(n) not in self.states)
        names = (*self.states, *(next(spare) for _ in range(size)))[:size]
        start, moves, seen = _drawn(size, len(self.symbols), 0)
        old, kept = self.arrays, slice(min(size, len(self.states)))
        start[kept], seen[kept] = old.start[kept], old.emission[kept]
        moves[kept, kept] = old.transition[kept, kept]
        tables = {"start": _rounded(start), "transition": _rounded(moves), "emission": seen}
        return (
            self if size == len(self.states) else replace(self, states=names, **_as_tuples(tables))
        )

    def with_symbols(self, symbols: Sequence[str]) -> Self:
        """A symbol that stays keeps its column, and a new one's is random."""
        seen, old = _drawn(len(self.states), len(symbols), 0)[2], self.arrays.emission
        for j, name in enumerate(symbols):
            if name in self.symbols:
                seen[:, j] = old[:, self.symbols.index(name)]
        seen = seen if set(symbols) == set(self.symbols) else _rounded(seen)
        return replace(self, symbols=tuple(symbols), **_as_tuples({"emission": seen}))

    def retyping_symbols(self, typed: str) -> Self:
        """As many other names rename the columns."""
        symbols = split_symbols(typed, [typed.strip()])
        if not 0 < len(symbols) == len({*map(folded, symbols)} - {"?"}) <= MOST_SYMBOLS:
            raise Problem(
                "List 1 to {limit} different symbols, such as “red, white”.", limit=MOST_SYMBOLS
            )
        if len(symbols) == len(self.symbols) and set(symbols) != set(self.symbols):
            return replace(self, symbols=tuple(symbols))
        return self.with_symbols(symbols)


@dataclass(frozen=True)
class Simulated:
    tables: TypedTables | None = None
    """The hidden ones. They stay while the typed ones change, and None stands for those."""
    length: Annotated[int, Meta(ge=1, le=MOST_SIMULATED)] = 100
    count: Annotated[int, Meta(ge=1, le=MOST_SIMULATED)] = 1
    seed: Seed = 1


@dataclass(frozen=True)
class Hmm:
    source: Literal["typed", "simulated", "table"] = "typed"
    tables: TypedTables = field(default_factory=TypedTables)
    typed: str = "red white red"
    simulation: Simulated = field(default_factory=Simulated)
    column: str | None = None
    """None stands for the table's last column of a few values."""
    groups: str | None = None
    """The column that says which sequence a row belongs to."""
    seed: Seed = 0
    """That of the last random tables."""
    stopping: Stopping = field(default_factory=lambda: Stopping(1e-4, 100))

    @property
    def has_table_settings(self) -> bool:
        return bool(self.column or self.groups or self.source == "table")

    def on_table(self, used: bool) -> Self:
        own = "typed" if self.source == "table" else self.source
        return replace(self, column=None, groups=None, source="table" if used else own)

    def resuming(self, kept: Self) -> Self:
        tables = kept.tables if kept.source == "table" else self.tables
        return replace(self, column=kept.column, groups=kept.groups, tables=tables)

    def with_column_renamed(self, old: str, new: str) -> Self:
        column, groups = (new if name == old else name for name in (self.column, self.groups))
        return replace(self, column=column, groups=groups)


def typed_from(tables: Tables) -> TypedTables:
    rows = _as_tuples({name: tables.rows(name) for name in TABLE_NAMES})
    return TypedTables(tables.states, tables.symbols, **rows)


def _as_tuples(tables: dict[str, Floats]) -> dict[str, Any]:
    return {
        name: tuple(rows.ravel().tolist() if name == "start" else map(tuple, rows.tolist()))
        for name, rows in tables.items()
    }


def _drawn(states: int, symbols: int, seed: int) -> tuple[Floats, Floats, Floats]:
    random = np.random.default_rng(seed)
    start, moves, seen = (
        random.uniform(0.2, 1, shape) for shape in (states, (states, states), (states, symbols))
    )
    return _rounded(start), _rounded(moves + np.eye(states) * states / 2), _rounded(seen)


def _rounded(rows: Floats) -> Floats:
    """In these proportions, with few decimals, and summing to 1."""
    units = 100 if rows.shape[-1] <= 5 else 1000 if rows.shape[-1] <= 30 else 10_000
    sums = np.where(rows.any(axis=-1, keepdims=True), rows, 1).cumsum(axis=-1)
    return np.diff((sums / sums[..., -1:] * units).round(), prepend=0) / units
