"""The difference θ₂ − θ₁ of two independent Betas, by quadrature.

Each integral runs over the narrower of the two, against which the other is smooth.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from workbench.engine.tables.table import Floats

from .distributions import Beta, Span

_TAIL = 1e-9
_LEAST = 1e-290
_STEEP = 0.4
"""Under this α or β, much of the mass lies nearer to an end than any node."""


def log_second_higher(first: Beta, second: Beta) -> float:
    """ln P(θ₂ > θ₁) = ln ∫ p₂(θ) P(θ₁ < θ) dθ, which keeps its digits however small it is.

    Over the log-odds the integrand has one peak, and the steps widen away from that.

    >>> round(math.exp(log_second_higher(Beta(1, 1), Beta(2, 1))), 9)
    0.666666667
    """
    if _log_odds_variance(second) > _log_odds_variance(first):
        first, second = _mirrored(second), _mirrored(first)

    def log_integrand(t: Floats) -> Floats:
        return _log_odds_density(second, t) + _log_below(first, t)

    peak, width = math.log(second.alpha / second.beta), (first.strength + second.strength) ** -0.5
    for reach in 50 / 8.0 ** np.arange(max(math.ceil(math.log(50 / width, 8)), 1)):
        tries = peak + np.linspace(-reach, reach, 17)
        peak = float(tries[log_integrand(tries).argmax()])
    step, width = 0.04, min(width, 1)
    end = math.asinh(50 * math.sqrt(_log_odds_variance(second)) / width + 50)
    s = np.arange(-end, end, step)
    logs = log_integrand(peak + width * np.sinh(s)) + np.log(width * step * np.cosh(s))
    return min(float(np.logaddexp.reduce(logs)), 0)


@dataclass(frozen=True)
class Difference:
    first: Beta
    second: Beta

    @property
    def mean(self) -> float:
        return self.second.mean - self.first.mean

    @property
    def sd(self) -> float:
        return math.hypot(self.first.sd, self.second.sd)

    def densities(self, d: Floats) -> Floats:
        """∫ p₁(θ) p₂(θ + d) dθ, over the θ at which both have mass."""
        if min(self.first.alpha, self.first.beta, self.second.alpha, self.second.beta) < _STEEP:
            step = 1e-4 * self.sd
            return np.array([self.below(x + step) - self.below(x - step) for x in d]) / (2 * step)
        (low, high), (other_low, other_high) = self._bulks
        start, end = np.maximum(low, other_low - d), np.minimum(high, other_high - d)
        nodes, weights = _tanh_sinh(1 / 16)
        length = np.maximum(end - start, 0)
        along, inside = length[:, None] * nodes, (1e-300, 1 - 1e-16)
        logs = self.first.log_density((start[:, None] + along).clip(*inside))
        # Each has its own start, since θ + d would round away a value near 0.
        other_start = np.maximum(low + d, other_low)
        logs += self.second.log_density((other_start[:, None] + along).clip(*inside))
        return np.exp(logs) @ weights * length

    def below(self, d: float) -> float:
        """The average of P(θ₂ < θ₁ + d) over the quantiles of θ₁."""
        own, other = self.first, self.second
        if own.sd > other.sd:
            own, other = _mirrored(other), _mirrored(own)
        # Outside these two quantiles the probability is 0 or 1.
        start, end = (own.below(min(max(x, 0), 1)) for x in (-d, 1 - d))
        nodes, weights = _tanh_sinh(1 / 6)
        x = special.betaincinv(own.alpha, own.beta, start + (end - start) * nodes)
        within = special.betainc(other.alpha, other.beta, (x + d).clip(0, 1)) @ weights
        return float(1 - end + (end - start) * within)

    def quantile(self, share: float) -> float:
        """By Newton's method, which bisects where a step would leave the bracket."""
        low, high = -1.0, 1.0
        d = min(max(self.mean + self.sd * float(special.ndtri(share)), low), high)
        for _ in range(60):
            error = self.below(d) - share
            low, high = (low, d) if error > 0 else (d, high)
            if abs(error) < 1e-9 or high - low < 1e-9 * self.sd:
                break
            d -= error / max(float(self.densities(np.array([d]))[0]), _LEAST)
            d = d if low < d < high else (low + high) / 2
        return d if abs(d) > 1e-8 * self.sd else 0.0

    @cached_property
    def _bulks(self) -> list[Span]:
        return [(b.quantile(_TAIL), b.quantile(1 - _TAIL)) for b in (self.first, self.second)]


def _tanh_sinh(step: float) -> tuple[Floats, Floats]:
    """Nodes and weights on (0, 1), which crowd to the ends and so bear a singularity there."""
    s = np.arange(-3, 3 + step / 2, step)
    nodes = special.expit(math.pi * np.sinh(s))
    return nodes, step * math.pi * np.cosh(s) * nodes * nodes[::-1]


def _mirrored(shape: Beta) -> Beta:
    """That of 1 − θ."""
    return Beta(shape.beta, shape.alpha)


def _log_odds_variance(shape: Beta) -> float:
    return float(special.zeta(2, shape.alpha) + special.zeta(2, shape.beta))


def _log_odds_density(shape: Beta, t: Floats) -> Floats:
    """Its logarithm. Measured from the peak, it loses no digits to large counts."""
    a, b, mean = shape.alpha, shape.beta, shape.mean
    if shape.strength < 1e5 or min(a, b) < 1e3:
        return a * special.log_expit(t) + b * special.log_expit(-t) - special.betaln(a, b)
    u = t - math.log(a / b)
    top = math.log(a * (1 - mean) / math.tau) / 2 + (1 / (a + b) - 1 / a - 1 / b) / 12
    return top + a * u - (a + b) * np.log1p(mean * np.expm1(np.minimum(u, 700)))


def _log_below(shape: Beta, t: Floats) -> Floats:
    """ln P(ln odds < t). The side that is nearer to its end of (0, 1) is the one computed."""

    def from_end(own: Beta, t: Floats) -> tuple[Floats, Floats]:
        """The probability below, and the first term of its series as a logarithm."""
        x = special.expit(t)
        rest = np.maximum(own.alpha - own.strength * x * own.alpha / (own.alpha + 1), _LEAST)
        leading = np.minimum(_log_odds_density(own, t) - np.log(rest), 0)
        return np.where(
            x > _LEAST, special.betainc(own.alpha, own.beta, x), np.exp(leading)
        ), leading

    found, leading = from_end(shape, t)
    far = t > 20
    found[far] = 1 - from_end(_mirrored(shape), -t[far])[0]
    return np.where(found > _LEAST, np.log(np.maximum(found, _LEAST)), leading)
