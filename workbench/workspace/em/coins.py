"""The two coins' settings."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal, Self

from msgspec import Meta

from workbench.engine.em.rounds import (
    MOST_TYPED_ROUNDS,
    MOST_TYPED_TOSSES,
    Round,
    parse_rounds,
    simulate,
    write_rounds,
)
from workbench.engine.em.stopping import Stopping

from .seed import Seed

LONGEST_CHORD = 5


@dataclass(frozen=True)
class Simulation:
    pa: float = 0.8
    pb: float = 0.35
    rounds: Annotated[int, Meta(ge=1, le=MOST_TYPED_ROUNDS)] = 8
    tosses: Annotated[int, Meta(ge=1, le=MOST_TYPED_TOSSES)] = 10
    seed: Seed = 1


@dataclass(frozen=True)
class RoundColumns:
    heads: str
    tosses: str | int | None = None
    """A column, one number for all rounds, or None where `heads` has the tosses written out."""


@dataclass(frozen=True)
class Chord:
    """For Jensen's inequality: two values, and the probability of the first."""

    first: Annotated[float, Meta(ge=0.05, le=LONGEST_CHORD)] = 0.5
    second: Annotated[float, Meta(ge=0.05, le=LONGEST_CHORD)] = 4
    share: Annotated[float, Meta(ge=0, le=1)] = 0.5


@dataclass(frozen=True)
class Coins:
    source: Literal["typed", "simulated", "table"] = "typed"
    typed: str = "HHTHT A\nTTHHT B\nHTTTT A\nHTTHH B\nTHHTT A"
    simulation: Simulation = field(default_factory=Simulation)
    columns: RoundColumns | None = None
    """None leaves them to be guessed from the table."""
    pa: float = 0.2
    pb: float = 0.7
    weight: float = 0.5
    learn_weight: bool = False
    stopping: Stopping = field(default_factory=Stopping)
    chord: Chord = field(default_factory=Chord)

    @cached_property
    def listed(self) -> tuple[Round, ...]:
        """The typed or the simulated rounds."""
        if self.source != "simulated":
            return parse_rounds(self.typed)
        made = self.simulation
        return simulate(made.pa, made.pb, made.rounds, made.tosses, made.seed)

    @property
    def has_table_settings(self) -> bool:
        return self.columns is not None

    def on_table(self, used: bool) -> Self:
        own = "typed" if self.source == "table" else self.source
        return replace(self, columns=None, source="table" if used else own)

    def resuming(self, kept: Self) -> Self:
        return replace(self, columns=kept.columns)

    def with_column_renamed(self, old: str, new: str) -> Self:
        if not self.columns:
            return self
        heads, tosses = self.columns.heads, self.columns.tosses
        columns = RoundColumns(new if heads == old else heads, new if tosses == old else tosses)
        return replace(self, columns=columns)

    def flipping(self, index: int, toss: int) -> Self:
        rounds = list(self.listed)
        rounds[index] = rounds[index].flipped(toss)
        return replace(self, source="typed", typed=write_rounds(rounds))
