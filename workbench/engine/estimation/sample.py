"""A normal model's data, typed or from a column, with the three sums that matter."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from workbench.engine.counting import counted
from workbench.engine.message import Message, Problem
from workbench.engine.operations import SUM
from workbench.engine.tables.table import Floats, Rows, Table, number_of
from workbench.engine.term import Term, given, lazy
from workbench.engine.validation import listed

LARGEST = 1e12
"""The largest size of a value or a spread. Its inverse is the least spread."""
MOST_TYPED = 500

_COUNT, _TOTAL, _SCATTER = Message("Points"), Message("Sum"), Message("Sum of squares")
_SQUARES = Message("The squared distances of the points from their mean, added up.")
_COMMA_IN_NUMBER = re.compile(r"[-+]?\d+,\d+|[-+]?\d{1,3}(,\d{3})+(\.\d+)?")


@dataclass(frozen=True, eq=False)
class Sample:
    values: Floats
    count: Term
    total: Term
    scatter: Term
    """S = Σ (x − x̄)²"""

    @cached_property
    def running(self) -> tuple[Floats, Floats]:
        """Σx and n after each point."""
        return np.cumsum(self.values), np.arange(1.0, len(self.values) + 1)

    @cached_property
    def scale(self) -> float:
        """A round number of at least twice the size of any point, for the ends of a slider."""
        size = 2 * float(np.abs(self.values).max(initial=0)) or 5
        power = 10.0 ** math.floor(math.log10(max(size, 1e-6)))
        return next(power * m for m in (1, 2, 5, 10) if power * m >= size)

    def sd(self) -> float:
        """√(S / (n − 1)), to four digits."""
        if not len(self.values) or self.values.min() == self.values.max():
            raise Problem("A spread takes at least two points that differ. Add more.")
        if self.scatter.value < self.count.value / LARGEST**2:
            raise Problem("The points differ by less than 10⁻¹². Give them in a smaller unit.")
        return min(float(f"{math.sqrt(self.scatter.value / (self.count.value - 1)):.4g}"), LARGEST)

    @cached_property
    def outline(self) -> Floats:
        """The points themselves or, of very many, evenly spaced quantiles."""
        if len(self.values) <= MOST_TYPED:
            return self.values
        return np.sort(self.values)[np.linspace(0, len(self.values) - 1, MOST_TYPED).astype(int)]


def from_values(values: Any) -> Sample:
    """NaN is a missing value, and stays out."""
    try:
        # pandas' own NA has no float, so a Series is asked for its floats.
        plain = values.astype(float) if hasattr(values, "iloc") else values
        array = np.array(listed("values", plain), dtype=float)
    except (TypeError, ValueError, OverflowError):
        array = None
    if array is None or array.ndim != 1:
        raise Problem("The values must be a list of numbers.")
    known = _known(array)
    mean = _mean(known)

    def points() -> list[Term]:
        return [
            given(f"normal/x/{i}", x, Message("Point {i}", i=i), f"x_[{i}]")
            for i, x in enumerate(known, 1)
        ]

    def squares() -> list[Term]:
        why = Message("The points, added up and divided by their number.")
        centre = (total / count).named("normal/x-bar", Message("Mean of the points"), "x̄", why)
        return [(x - centre) ** 2 for x in points()]

    count = given("normal/n", len(known), _COUNT, "n", Message("The number of points."))
    total = lazy(SUM, math.fsum(known), points).named(
        "normal/sum", _TOTAL, "Σx", Message("The points, added up."), style="exact", answer=False
    )
    scatter = lazy(SUM, math.fsum((known - mean) ** 2), squares).named(
        "normal/scatter", _SCATTER, "S", _SQUARES, formula="Σ (x_[i] − x̄)^[2]"
    )
    return Sample(known, count, total, scatter)


def from_column(table: Table, name: str) -> Sample:
    numbers = table[name].numbers
    known = _known(numbers)
    if not len(known):
        raise Problem("The column “{name}” holds no numbers. Choose another.", name=name)
    mean = _mean(known)

    def rows(summand: Floats | None = None) -> Rows:
        added = None if summand is None else summand.view
        return Rows(table, (), lambda: ~np.isnan(numbers), added, (name,))

    count = Message("The rows in which {name} is a number.", name=name)
    total = Message("The values of {name}, added up.", name=name)
    squares = (numbers - mean) ** 2
    return Sample(
        known,
        counted("normal/n", len(known), rows(), _COUNT, "n", count),
        counted("normal/sum", known.sum(), rows(numbers), _TOTAL, "Σx", total),
        counted("normal/scatter", np.nansum(squares), rows(squares), _SCATTER, "S", _SQUARES),
    )


def read_points(typed: str) -> tuple[float, ...]:
    """Numbers between commas, semicolons or spaces.

    >>> read_points("1.2, −0.8；3")
    (1.2, -0.8, 3.0)
    """
    plain = unicodedata.normalize("NFKC", typed).replace("−", "-").strip().strip("[]()")
    groups = [group.strip(",") for group in re.findall(r"[^\s;、]+", plain)]
    for group in groups if len(groups) > 1 else ():
        if _COMMA_IN_NUMBER.fullmatch(group):
            raise Problem(
                "“{text}” could be one number or several. "
                "Write decimals with a point, and put a space after each comma.",
                text=group[:20],
            )
    entries = [entry for group in groups for entry in group.split(",") if entry]
    for entry in entries:
        if math.isnan(number_of(entry)):
            raise Problem("“{text}” is not a number. Write points as 1.2, 0.8.", text=entry[:20])
    return checked([number_of(entry) for entry in entries])


def checked(points: Sequence[float]) -> tuple[float, ...]:
    """Points that the user entered, if they are within the limits."""
    if len(points) > MOST_TYPED:
        raise Problem("Type up to {limit} points. Take more from a table.", limit=MOST_TYPED)
    return tuple(_known(np.array(points, dtype=float)).tolist())


def _known(values: Floats) -> Floats:
    known = values[~np.isnan(values)]
    if len(known) and np.abs(known).max() > LARGEST:
        raise Problem("Values must lie within ±10¹². Use a larger unit.")
    return known


def _mean(values: Floats) -> float:
    """Measured from the first value, so that equal values have no spread at all."""
    return float(values[0] + (values - values[0]).mean()) if len(values) else 0.0
