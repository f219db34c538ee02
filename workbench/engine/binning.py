"""Cutting a numeric column into bins, so that it can be counted like a categorical one.

>>> bins = find_bins(np.array([1.0, 2, 3, 4, 5, 6]), "frequency", count=3)
>>> bins.labels, bins.categories(np.array([3.0, 9, np.nan])).codes.tolist()
(('≤ 2.667', '(2.667, 4.333]', '> 4.333'), [1, 2, 3])
"""

from __future__ import annotations

import math
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

import numpy as np

from .counting import Counts
from .message import Message, Problem
from .parse_number import read_number
from .tables.table import Categories, Floats, label_of

Method = Literal["mdl", "frequency", "width"]

MOST_CANDIDATES = 10_000
"""MDL tries every gap between values up to this many, and past it this many, evenly by rank."""
MOST_BINS = 50


def find_bins(
    numbers: Floats,
    method: Method,
    count: int = 3,
    classes: Categories | None = None,
    own: Cutting | None = None,
) -> Bins:
    """`count` bins of equal frequency or width, or as many as MDL finds for these `classes`.

    A column's `own` cut points or count come first. Of whole numbers, no found bin is empty.
    """
    if own and own.cuts:
        return Bins(tuple(sorted(set(own.cuts))))
    if own and own.count:
        method, count = "frequency" if method == "mdl" else method, min(own.count, MOST_BINS)
    values = np.sort(numbers[np.isfinite(numbers)])
    if not len(values) or values[0] == values[-1]:
        return Bins(())
    shares = np.arange(1, count) / count
    if method == "width":
        cuts = _shortened(values[0] * (1 - shares) + values[-1] * shares, values)
        return Bins(_without_empty(cuts, values))
    if method == "frequency":
        return Bins(_without_empty(_shortened(_quantiles(values, shares), values), values))
    if classes is not None and (found := _mdl_cuts(numbers, values, classes)):
        return Bins(_shortened(np.array(found), values))
    return Bins(_shortened(_quantiles(values, np.array([0.5])), values), at_median=True)


@dataclass(frozen=True)
class Cutting:
    """What the user has set for one column: its cut points, or else how many bins it has."""

    cuts: tuple[float, ...] = ()
    count: int | None = None


@dataclass(frozen=True)
class Bins:
    """A value equal to a cut point belongs to the bin below it."""

    cuts: tuple[float, ...]
    at_median: bool = False
    """Whether MDL found no cut, so that the median stands in."""

    @cached_property
    def labels(self) -> tuple[str, ...]:
        cuts = [label_of(cut) for cut in self.cuts]
        if not cuts:
            return ("(−∞, ∞)",)
        return (f"≤ {cuts[0]}", *(f"({a}, {b}]" for a, b in pairwise(cuts)), f"> {cuts[-1]}")

    def categories(self, numbers: Floats) -> Categories:
        # NaN sorts after infinity, which gives it the code of a missing cell.
        return Categories.of(self.labels, np.searchsorted([*self.cuts, np.inf], numbers))

    def describe(self, name: str) -> Message:
        cuts = [label_of(cut) for cut in self.cuts]
        if not cuts:
            return Message("{name} does not vary, so it has a single bin.", name=name)
        if self.at_median:
            return Message(
                "MDL finds no cut in {name}, so it is split at its median, {cuts}.",
                name=name,
                cuts=cuts,
            )
        return Message("{name} is cut at {cuts}.", name=name, cuts=cuts)


def read_cuts(typed: str) -> tuple[float, ...]:
    """Numbers apart by commas or spaces. Between semicolons, a comma is a decimal one.

    >>> read_cuts("240，200"), read_cuts("0,5; 1,5")
    ((200.0, 240.0), (0.5, 1.5))
    """
    text = unicodedata.normalize("NFKC", typed)
    if ";" not in text and (grouped := re.search(r"\d+,0\d[\d,]*", text)):
        raise Problem(
            "“{text}” can be read two ways. Type a number without commas, "
            "and put a space between two numbers.",
            text=grouped[0],
        )
    pieces = re.findall(r"[^\s;、]+" if ";" in text else r"[^\s,、]+", text)
    cuts = sorted({read_number(piece) + 0.0 for piece in pieces})
    if len(cuts) >= MOST_BINS:
        raise Problem("A column can have at most {limit} cut points.", limit=MOST_BINS - 1)
    return tuple(cuts)


def write_cuts(cuts: tuple[float, ...]) -> str:
    return ", ".join(map(label_of, cuts))


def _without_empty(cuts: tuple[float, ...], values: Floats) -> tuple[float, ...]:
    """Between whole numbers, cuts such as 2 and 2.667 divide alike. The first is kept."""
    firsts = np.unique(np.searchsorted(values, cuts, "right"), return_index=True)[1]
    if len(firsts) == len(cuts) or np.any(values % 1):
        return cuts
    return tuple(cuts[first] for first in firsts)


def _quantiles(values: Floats, shares: Floats) -> Floats:
    """A cut at the largest value would divide nothing, so it moves to the gap below."""
    cuts = np.quantile(values, shares)
    below_top = values[np.searchsorted(values, values[-1]) - 1]
    return np.where(cuts < values[-1], cuts, below_top / 2 + values[-1] / 2)


def _shortened(cuts: Floats, values: Floats) -> tuple[float, ...]:
    """Each cut in four digits, or as many more as it takes to divide the values in the same way."""

    def shorten(cut: float) -> float:
        cut = float(f"{cut:.15g}")
        place = np.searchsorted(values, cut, "right")
        roundings = (float(f"{cut:.{digits}g}") for digits in range(4, 16))
        return next(r for r in roundings if np.searchsorted(values, r, "right") == place)

    return tuple(sorted({shorten(cut) for cut in cuts}))


def _mdl_cuts(numbers: Floats, values: Floats, classes: Categories) -> list[float]:
    """Fayyad and Irani: cut where the class entropy falls most, while the cut pays for itself."""
    tops = values[np.append(values[1:] != values[:-1], True)]
    if len(tops) > MOST_CANDIDATES:
        tops = tops[np.linspace(0, len(tops) - 1, MOST_CANDIDATES).astype(int)]
    up_to = np.zeros((len(tops) + 1, classes.size), dtype=np.int64)
    for code in range(classes.size):
        up_to[1:, code] = np.searchsorted(np.sort(numbers[classes.codes == code]), tops, "right")
    cuts, stretches = [], [(0, len(tops))]
    while stretches:
        start, end = stretches.pop()
        if (step := _best_cut(up_to[start + 1 : end + 1] - up_to[start])) is not None:
            below = tops[start + step - 1]
            cuts.append(below / 2 + values[np.searchsorted(values, below, "right")] / 2)
            stretches += [(start, start + step), (start + step, end)]
    return cuts


def _best_cut(up_to: Counts) -> int | None:
    """How many values go below the best cut, given the running counts of each class.

    It is kept if N × gain > log₂(N − 1) + log₂(3ᵏ − 2) − k H + k₁ H₁ + k₂ H₂.
    """
    whole, left = up_to[-1], up_to[:-1]
    if not len(left) or np.count_nonzero(whole) < 2:
        return None
    best = int(np.argmin(np.round(_bits(left) + _bits(whole - left), 9)))
    parts = np.array([whole, left[best], whole - left[best]])
    bits, rows, kinds = _bits(parts), parts.sum(axis=1), np.count_nonzero(parts, axis=1)
    code = kinds * bits / np.maximum(rows, 1)
    cost = math.log2(rows[0] - 1) + math.log2(3 ** int(kinds[0]) - 2) - code[0] + code[1:].sum()
    return best + 1 if bits[0] - bits[1:].sum() > max(cost, 0) else None


def _bits(counts: Counts) -> Floats:
    """N × entropy, for each row of counts."""
    rows = counts.sum(axis=1)
    return rows * np.log2(np.maximum(rows, 1)) - (counts * np.log2(np.maximum(counts, 1))).sum(1)
