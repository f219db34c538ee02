"""The Gaussian mixture's settings."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, Self

from msgspec import Meta

from workbench.engine.em.mixture import MOST_COMPONENTS, Move
from workbench.engine.em.points import MOST_GENERATED, Shape
from workbench.engine.em.stopping import Stopping

from .seed import Seed

MOST_RESTARTS = 30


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
