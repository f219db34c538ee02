"""What the user has set in the EM tab."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Literal, Protocol, Self, get_args

from msgspec import Meta

from workbench.engine.em.coins import Method
from workbench.engine.em.mixture import MOST_COMPONENTS, Move
from workbench.engine.em.points import MOST_GENERATED, Shape
from workbench.engine.em.rounds import (
    MOST_TYPED_ROUNDS,
    MOST_TYPED_TOSSES,
    Round,
    parse_rounds,
    simulate,
    write_rounds,
)
from workbench.engine.em.stopping import Stopping

from .tab import TabDocument, TabViewState

MOST_RESTARTS = 30
MOST_SEED = 10**9

Seed = Annotated[int, Meta(ge=0)]


ModelName = Literal["coins", "mixture"]
MODEL_NAMES: tuple[ModelName, ...] = get_args(ModelName)
"""The one list of the models. Each has its settings in the Document's field of this name, its
views in results/em/NAME/views.py, and its controls in ui/tabs/em/NAME.py."""


class ModelSettings(Protocol):
    @property
    def source(self) -> str:
        """Where its data come from. "table" is the tab's table."""

    @property
    def stopping(self) -> Stopping: ...

    @property
    def has_table_settings(self) -> bool: ...

    def on_table(self, used: bool) -> Self:
        """Without what belonged to the old table, and on the new one if it is to be `used`."""

    def resuming(self, kept: Self) -> Self:
        """With what `on_table` dropped of `kept`."""

    def with_column_renamed(self, old: str, new: str) -> Self: ...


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

    @property
    def has_table_settings(self) -> bool:
        return bool(self.x or self.y or (self.source == "table" and self.moves))

    def on_table(self, used: bool) -> Self:
        if not used and self.source != "table":
            return replace(self, x=None, y=None)
        return self.afresh(x=None, y=None, source="table" if used else "generated")

    def resuming(self, kept: Self) -> Self:
        found = replace(self, x=kept.x, y=kept.y)
        return kept if found.afresh() == kept.afresh() else found

    def with_column_renamed(self, old: str, new: str) -> Self:
        return replace(self, x=new if self.x == old else self.x, y=new if self.y == old else self.y)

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
    model: ModelName = "coins"
    hard: bool = False
    coins: Coins = field(default_factory=Coins)
    mixture: Mixture = field(default_factory=Mixture)

    @property
    def method(self) -> Method:
        return Method(self.hard, self.coins.learn_weight, self.coins.stopping)

    @property
    def settings(self) -> ModelSettings:
        """Those of the model on show."""
        return getattr(self, self.model)

    @property
    def uses_table(self) -> bool:
        return self.settings.source == "table"

    @property
    def has_table_settings(self) -> bool:
        return any(getattr(self, name).has_table_settings for name in MODEL_NAMES)

    def with_table(self, name: str | None) -> Self:
        """The model on show takes its data from the table, or with None gives the table up."""
        moved = super().with_table(name)
        return moved._each(lambda key, own: own.on_table(bool(name) and key == self.model))

    def resuming(self, kept: Self) -> Self:
        return self.with_table(kept.table)._each(lambda key, own: own.resuming(getattr(kept, key)))

    def with_column_renamed(self, old: str, new: str) -> Self:
        return self._each(lambda _, own: own.with_column_renamed(old, new))

    def _each(self, change: Callable[[str, ModelSettings], ModelSettings]) -> Self:
        changed: dict[str, Any] = {key: change(key, getattr(self, key)) for key in MODEL_NAMES}
        return replace(self, **changed)


@dataclass(frozen=True)
class EmViewState(TabViewState):
    """`step` counts half-steps: 0 is the start, 1 the first E step and 2 the first M step."""

    coins_revealed: bool = False
    point: int = 0
    """The point whose shares are shown."""
