"""The Beta and normal distributions, as plain numbers."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np
from scipy import special

from workbench.engine.rounding import write_number
from workbench.engine.tables.table import Floats

Span = tuple[float, float]
Peak = Literal["inside", "zero", "one", "both ends", "everywhere"]


@dataclass(frozen=True)
class Beta:
    """The density x^(α−1) (1−x)^(β−1) / B(α, β)."""

    alpha: float
    beta: float
    support: ClassVar[Span] = (0.0, 1.0)

    def __str__(self) -> str:
        return f"Beta({_short(self.alpha)}, {_short(self.beta)})"

    @property
    def strength(self) -> float:
        return self.alpha + self.beta

    @property
    def mean(self) -> float:
        return self.alpha / self.strength

    @property
    def sd(self) -> float:
        return math.sqrt(self.alpha * self.beta / (self.strength + 1)) / self.strength

    @property
    def peak(self) -> Peak:
        if self.alpha > 1 and self.beta > 1:
            return "inside"
        if self.alpha < 1 and self.beta < 1:
            return "both ends"
        if self.alpha == self.beta:
            return "everywhere"
        return "zero" if self.alpha < self.beta else "one"

    @property
    def mode(self) -> float | None:
        """None where no single point is highest."""
        if self.peak == "inside":
            return (self.alpha - 1) / (self.strength - 2)
        return {"zero": 0.0, "one": 1.0}.get(self.peak)

    def log_density(self, x: Floats | float) -> Floats:
        kernel = special.xlogy(self.alpha - 1, x) + special.xlog1py(self.beta - 1, -x)
        return kernel - special.betaln(self.alpha, self.beta)

    def quantile(self, share: float) -> float:
        return float(special.betaincinv(self.alpha, self.beta, share))

    def below(self, x: float) -> float:
        return float(special.betainc(self.alpha, self.beta, x))

    def mass_below_densest(self, level: float) -> float:
        """The mass to the left of the shortest interval that holds `level`.

        The density is equal at that interval's ends. Under a U the densest region is the two
        ends instead, and this is the mass of the left one.
        """
        if self.peak in ("zero", "one", "everywhere"):
            return (1 - level) * {"zero": 0, "one": 1, "everywhere": 0.5}[self.peak]
        # The right end is found in the mirror image, where floats are dense.
        mirror = Beta(self.beta, self.alpha)
        tails = 1 - level if self.peak == "inside" else level

        def too_far_right(left: float) -> bool:
            at_left = self.log_density(self.quantile(left))
            at_right = mirror.log_density(mirror.quantile(tails - left))
            return bool(at_left > at_right) == (self.peak == "inside")

        return bisect(too_far_right, 0, tails)


@dataclass(frozen=True)
class Normal:
    """The density exp(−(x − mean)² / 2sd²) / (sd √2π)."""

    mean: float
    sd: float
    support: ClassVar[Span] = (-math.inf, math.inf)

    def __str__(self) -> str:
        sd = _short(self.sd)
        return f"N({_short(self.mean)}, {f'({sd})' if '×' in sd else sd}²)"

    @property
    def mode(self) -> float:
        return self.mean

    def log_density(self, x: Floats | float) -> Floats:
        z = (np.asarray(x) - self.mean) / self.sd
        return -z * z / 2 - math.log(self.sd * math.sqrt(math.tau))


Distribution = Beta | Normal


def log_choose(n: float, k: Floats | float) -> Any:
    """ln C(n, k)"""
    return -math.log1p(n) - special.betaln(k + 1, n - k + 1)


def bisect(is_past: Callable[[float], bool], low: float, high: float) -> float:
    """The point between `low` and `high` at which `is_past` turns true."""
    for _ in range(44):
        middle = (low + high) / 2
        low, high = (low, middle) if is_past(middle) else (middle, high)
    return (low + high) / 2


def _short(value: float) -> str:
    return write_number(round(value, 3) if abs(value) >= 0.1 else float(f"{value:.3g}"), "exact")
