"""Where the rounds or the points come from, so that their Terms can mark the rows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.engine.message import Message
from workbench.engine.tables.table import Floats, Mask, Rows, Table

MOST_SPELLED_OUT = 12
"""A formula writes out a sum over this many rows. A longer sum is a number of its own."""
MOST_OPENED = 400
"""A sum over more rows than this is a counted leaf, without a part for each."""


@dataclass(frozen=True, eq=False)
class SourceRows:
    """Observation i is row `rows[i]` of the table."""

    table: Table
    rows: NDArray[np.intp]
    columns: tuple[str, ...] = ()
    """Those that were read, which the projector shows. Typed or generated data name none."""

    def along(self, *axes: int) -> SourceRows:
        """For a number that rests on some of the columns alone."""
        return replace(self, columns=tuple(self.columns[a] for a in axes if self.columns))

    def cell(self, index: int, value: float) -> Rows:
        """The query for one observation's value."""
        size = len(self.table)
        return Rows(
            self.table,
            within=lambda: np.arange(size) == self.rows[index],
            summand=lambda: np.full(size, value),
            columns=self.columns,
        )

    def adding(self, values: Callable[[], Floats], own: Callable[[], Mask] | None = None) -> Rows:
        """The query for Σ values, over these observations or over all."""

        def by_row(found: NDArray[Any] | bool, kind: type) -> NDArray[Any]:
            spread: NDArray[Any] = np.zeros(len(self.table), kind)
            spread[self.rows] = found
            return spread

        return Rows(
            self.table,
            within=lambda: by_row(own() if own else True, bool),
            summand=lambda: by_row(values(), float),
            columns=self.columns,
        )

    @property
    def notes(self) -> tuple[Message, ...]:
        left = len(self.table) - len(self.rows)
        note = Message("{n:# row|# rows} with a missing value stayed out.", n=left)
        return (note,) if left else ()
