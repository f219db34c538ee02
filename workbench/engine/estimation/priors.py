"""Other ways to state a Beta prior than by α and β."""

import math

from ..message import Problem
from .distributions import Beta, bisect

LEAST, MOST = 1e-3, 1e11
"""The range of α and β that the window offers."""

UNIFORM, JEFFREYS = Beta(1.0, 1.0), Beta(0.5, 0.5)


def from_mean(mean: float, strength: float) -> Beta:
    """α = mean × strength and β = (1 − mean) × strength."""
    if not 0 < mean < 1:
        raise Problem("The prior's mean must lie between 0 and 1.")
    alpha, beta = (float(f"{share * strength:.12g}") for share in (mean, 1 - mean))
    return Beta(max(alpha, LEAST), max(beta, LEAST))


def from_interval(low: float, high: float, level: float) -> Beta:
    """The Beta that holds `level` between `low` and `high`, with the rest in equal tails.

    At any strength one mean gives the lower tail its share, and the upper tail then shrinks as
    the strength grows.
    """
    if not 0 < low < high < 1:
        raise Problem("The interval must lie between 0 and 1, with its lower end first.")
    tail = tail_of(level)

    def with_lower_tail(log_strength: float) -> Beta:
        def prior(mean: float) -> Beta:
            return Beta(mean * math.exp(log_strength), (1 - mean) * math.exp(log_strength))

        return prior(bisect(lambda mean: prior(mean).below(low) < tail, 0, 1))

    def too_strong(log_strength: float) -> bool:
        return with_lower_tail(log_strength).below(high) > 1 - tail

    found = with_lower_tail(bisect(too_strong, math.log(LEAST), math.log(MOST)))
    fits = math.isclose(found.below(high) - found.below(low), level, rel_tol=1e-3)
    if not fits or min(found.alpha, found.beta) < LEAST:
        raise Problem("No Beta prior in range fits that interval. Change its width or its share.")
    return found


def tail_of(level: float) -> float:
    """The mass on each side of an equal-tailed interval."""
    if not 0 < level < 1:
        raise Problem("An interval's level must lie between 0 and 1, such as 0.95.")
    return (1 - level) / 2
