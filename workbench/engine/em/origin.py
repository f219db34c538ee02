"""Where the rounds or the points come from, so that their Terms can mark the rows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..counting import Rows
from ..message import Message
from ..table import Floats, Mask, Table

MOST_SPELLED_OUT = 12
"""A sum over more rows of a table than this is one counted leaf, not a part for each row."""


@dataclass(frozen=True, eq=False)
class Origin:
    """Observation i is row `rows[i]` of the table."""

    table: Table
    rows: NDArray[np.intp]

    def cell(self, index: int, value: float) -> Rows:
        """The query for one observation's value."""
        size = len(self.table)
        return Rows(
            self.table,
            within=lambda: np.arange(size) == self.rows[index],
            summand=lambda: np.full(size, value),
        )

    def adding(self, values: Callable[[], Floats], shares: Callable[[], Floats]) -> Rows:
        """The query for Σ values, over the observations whose share is not zero."""

        def by_row(found: Floats) -> Floats:
            spread = np.zeros(len(self.table))
            spread[self.rows] = found
            return spread

        def within() -> Mask:
            return by_row(shares()) > 0

        return Rows(self.table, within=within, summand=lambda: by_row(values()))

    @property
    def notes(self) -> tuple[Message, ...]:
        left = len(self.table) - len(self.rows)
        note = Message("{n:# row|# rows} with a missing value stayed out.", n=left)
        return (note,) if left else ()
