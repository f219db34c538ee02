"""What the user has set in the EM tab."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, Self

from msgspec import Meta

from ..engine.em.coins import Method
from ..engine.em.mixture import MOST_COMPONENTS, Move
from ..engine.em.points import MOST_GENERATED, Shape
from ..engine.em.rounds import (
    MOST_TYPED_ROUNDS,
    MOST_TYPED_TOSSES,
    Round,
    parse_rounds,
    simulate,
    write_rounds,
)
from ..engine.em.stopping import Stopping
from .tab import TabDocument, TabView

MOST_RESTARTS = 30
MOST_SEED = 10**9

Seed = Annotated[int, Meta(ge=0)]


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
class Coins:
    source: Literal["typed", "simulated", "table"] = "typed"
    typed: str = "HHTHT A\nTTHHT B\nHTTTT A\nHTTHH B\nTHHTT A"
    simulation: Simulation = field(default_factory=Simulation)
    columns: RoundColumns | None = None
    """None leaves them to be guessed from the table."""
    pa: float = 0.2
    pb: float = 0.7
    learn_weight: bool = False
    stopping: Stopping = field(default_factory=Stopping)

    @property
    def listed(self) -> tuple[Round, ...]:
        """The typed or the simulated rounds."""
        if self.source != "simulated":
            return parse_rounds(self.typed)
        made = self.simulation
        return simulate(made.pa, made.pb, made.rounds, made.tosses, made.seed)

    def flipping(self, index: int, toss: int) -> Self:
        rounds = list(self.listed)
        rounds[index] = rounds[index].flipped(toss)
        return replace(self, source="typed", typed=write_rounds(rounds))


@dataclass(frozen=True)
class Mixture:
    source: Literal["generated", "clicked", "table"] = "generated"
    dimensions: Literal[1, 2] = 2
    shape: Shape = "apart"
    size: Annotated[int, Meta(ge=1, le=MOST_GENERATED)] = 240
    points_seed: Seed = 1
    clicked: tuple[tuple[float, float], ...] = ()
    x: str | None = None
    y: str | None = None
    """None stands for the table's first numeric columns."""
    components: Annotated[int, Meta(ge=1, le=MOST_COMPONENTS)] = 3
    seed: Seed = 1
    moves: tuple[Move, ...] = ()
    restarts: Annotated[int, Meta(ge=1, le=MOST_RESTARTS)] = 6
    stopping: Stopping = field(default_factory=lambda: Stopping(tolerance=1e-4))

    def afresh(self, **changes: Any) -> Self:
        """On other points or from another start, where the moved means have no meaning."""
        return replace(self, moves=(), **changes)

    def moving(self, move: Move) -> Self:
        """A move changes all that follows, so the later moves go."""
        kept = [
            old
            for old in self.moves
            if old.iteration < move.iteration
            or (old.iteration == move.iteration and old.component != move.component)
        ]
        return replace(self, moves=(*kept, move))


@dataclass(frozen=True)
class EmDocument(TabDocument):
    model: Literal["coins", "mixture"] = "coins"
    hard: bool = False
    coins: Coins = field(default_factory=Coins)
    mixture: Mixture = field(default_factory=Mixture)

    @property
    def method(self) -> Method:
        return Method(self.hard, self.coins.learn_weight, self.coins.stopping)

    @property
    def uses_table(self) -> bool:
        return (self.coins if self.model == "coins" else self.mixture).source == "table"

    def with_table(self, name: str | None) -> Self:
        """The model on show takes its data from the table, or with None gives the table up."""
        coins, mixture = replace(self.coins, columns=None), replace(self.mixture, x=None, y=None)
        if name and self.model == "coins":
            coins = replace(coins, source="table")
        elif coins.source == "table":
            coins = replace(coins, source="typed")
        if name and self.model == "mixture":
            mixture = mixture.afresh(source="table")
        elif mixture.source == "table":
            mixture = mixture.afresh(source="generated")
        return replace(super().with_table(name), coins=coins, mixture=mixture)

    @property
    def has_table_settings(self) -> bool:
        mixture = self.mixture
        moved = mixture.source == "table" and mixture.moves
        return bool(self.coins.columns or mixture.x or mixture.y or moved)

    def resuming(self, kept: Self) -> Self:
        now, old = self.with_table(kept.table), kept.mixture
        mixture = replace(now.mixture, x=old.x, y=old.y)
        if mixture.afresh() == old.afresh():
            mixture = old
        return replace(now, coins=replace(now.coins, columns=kept.coins.columns), mixture=mixture)

    def with_column_renamed(self, old: str, new: str) -> Self:
        def name(value: Any) -> Any:
            return new if value == old else value

        columns, mixture = self.coins.columns, self.mixture
        if columns:
            columns = RoundColumns(name(columns.heads), name(columns.tosses))
        mixture = replace(mixture, x=name(mixture.x), y=name(mixture.y))
        return replace(self, coins=replace(self.coins, columns=columns), mixture=mixture)


@dataclass(frozen=True)
class EmView(TabView):
    """`step` counts half-steps: 0 is the start, 1 the first E step and 2 the first M step."""

    coins_revealed: bool = False
    point: int = 0
    """The point whose shares are shown."""
