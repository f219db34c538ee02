"""The Gaussian mixture's settings."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, Self

import numpy as np
from msgspec import Meta

from workbench.engine.em.gaussians import Gaussians, checked
from workbench.engine.em.mixture import MOST_COMPONENTS, Move
from workbench.engine.em.points import MOST_CELLS, MOST_DIMENSIONS, MOST_GENERATED, Shape
from workbench.engine.em.stopping import Stopping
from workbench.engine.message import Problem
from workbench.engine.parse_number import read_number
from workbench.engine.tables.table import Table

from .seed import Seed

MOST_RESTARTS = 30


@dataclass(frozen=True)
class TypedStart:
    weights: tuple[float, ...]
    means: tuple[tuple[float, ...], ...]
    covariances: tuple[tuple[tuple[float, ...], ...], ...]

    @staticmethod
    def of(model: Gaussians) -> "TypedStart":
        covariances = tuple(tuple(map(tuple, each)) for each in model.covariances.tolist())
        means = tuple(map(tuple, model.means.tolist()))
        return TypedStart(tuple(model.weights.tolist()), means, covariances)

    @property
    def model(self) -> Gaussians:
        return checked(*map(np.array, (self.weights, self.means, self.covariances)))


def entering(model: Gaussians, k: int, axes: Sequence[int], typed: str) -> TypedStart:
    """With component k's weight (no axes), a mean (one) or a covariance (two) as typed.

    The later weights make up the sum where they can, so that all can be typed in order.
    """
    value = read_number(typed)
    weights, means, covariances = model.weights.copy(), model.means.copy(), model.covariances.copy()
    if abs(value) > 1e30 or (len(axes) == 2 and 0 < abs(value) < 1e-30):
        raise Problem("Type a number of a size between 10⁻³⁰ and 10³⁰.")
    if len(axes) == 2:
        covariances[k, axes[0], axes[1]] = covariances[k, axes[1], axes[0]] = value
    elif axes:
        means[k, axes[0]] = value
    else:
        weights[k], order = value, np.arange(len(weights))
        later = k < order[-1] and weights[: k + 1].sum() < 1
        rest = order > k if later else order != k
        if rest.any() and abs(weights.sum() - 1) > 1e-12:
            shares = weights[rest] if weights[rest].any() else np.ones(rest.sum())
            weights[rest] = (shares / shares.sum() * (1 - weights[~rest].sum())).round(12)
    return TypedStart.of(checked(weights, means, covariances))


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
    columns: tuple[str, ...] = ()
    """If there are any, these are fitted, and x and y only choose the two to plot."""
    standardised: bool = False
    components: Annotated[int, Meta(ge=1, le=MOST_COMPONENTS)] = 3
    seed: Seed = 1
    start: TypedStart | None = None
    """In place of the seed's."""
    moves: tuple[Move, ...] = ()
    restarts: Annotated[int, Meta(ge=1, le=MOST_RESTARTS)] = 6
    stopping: Stopping = field(default_factory=lambda: Stopping(tolerance=1e-4))

    @property
    def is_wide(self) -> bool:
        return self.source == "table" and bool(self.columns)

    @property
    def has_table_settings(self) -> bool:
        return bool(self.x or self.y or self.columns or self.source == "table")

    def on_table(self, used: bool) -> Self:
        if not used and self.source != "table":
            return replace(self, x=None, y=None, columns=())
        return self.afresh(x=None, y=None, columns=(), source="table" if used else "generated")

    def resuming(self, kept: Self) -> Self:
        if not self.source == kept.source == "table":
            return replace(self, x=kept.x, y=kept.y, columns=kept.columns)
        return replace(
            kept,
            shape=self.shape,
            size=self.size,
            points_seed=self.points_seed,
            clicked=self.clicked,
        )

    def with_column_renamed(self, old: str, new: str) -> Self:
        x, y = (new if name == old else name for name in (self.x, self.y))
        return replace(self, x=x, y=y, columns=tuple(new if n == old else n for n in self.columns))

    def afresh(self, **changes: Any) -> Self:
        """On other points or from another start, where what was typed or moved has no meaning."""
        return replace(self, **{"moves": (), "start": None, **changes})

    def moving(self, move: Move) -> Self:
        """A move changes all that follows, so the later moves go."""
        kept = [
            old
            for old in self.moves
            if old.iteration < move.iteration
            or (
                old.iteration == move.iteration
                and (old.component, old.axes) != (move.component, move.axes)
            )
        ]
        return replace(self, moves=(*kept, move))


def measured(table: Table) -> tuple[str, ...]:
    """The numeric columns that vary, as many as a mixture takes."""
    most = max(min(MOST_DIMENSIONS, MOST_CELLS // max(len(table), 1)), 2)
    return tuple(name for name in table.usable if table[name].kind == "numeric")[:most]
