"""Other ways to state a Beta prior than by α and β."""

import math
import re

from workbench.engine.message import Problem
from workbench.engine.parse_number import read_number

from .distributions import Beta, Span, bisect

LEAST, MOST = 1e-3, 1e11
"""The range of α and β that the window offers."""

UNIFORM, JEFFREYS, FAIR = Beta(1.0, 1.0), Beta(0.5, 0.5), Beta(50.0, 50.0)


def from_mean(mean: float, strength: float) -> Beta:
    """α = mean × strength and β = (1 − mean) × strength."""
    if not 0 < mean < 1:
        raise Problem("The prior's mean must lie between 0 and 1.")
    alpha, beta = (float(f"{share * strength:.12g}") for share in (mean, 1 - mean))
    return in_range(Beta(alpha, beta))


def in_range(prior: Beta) -> Beta:
    return Beta(*(min(max(x, LEAST), MOST) for x in (prior.alpha, prior.beta)))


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


def central_interval(prior: Beta, level: float) -> Span:
    """The inverse of `from_interval`."""
    return prior.quantile(tail_of(level)), prior.quantile(1 - tail_of(level))


def read_interval(typed: str) -> Span:
    """Two numbers, whatever stands between them.

    >>> [read_interval(typed) for typed in ("0.3 and 0.5", "30%-50%", "0,3 到 1/2", "0.3,0.5")]
    [(0.3, 0.5), (0.3, 0.5), (0.3, 0.5), (0.3, 0.5)]
    """
    ends = re.findall(r"(?:^[-−])?(?:\d*[.。．]\d+|0,\d+|\d+)(?:[eE]-?\d+|/\d+|[%％])?", typed)
    if len(ends) != 2:
        raise Problem("Type the interval's two ends, as in 0.3 – 0.5.")
    return read_number(ends[0]), read_number(ends[1])


def tail_of(level: float) -> float:
    """The mass on each side of an equal-tailed interval."""
    if not 0 < level < 1:
        raise Problem("An interval's level must lie between 0 and 1, such as 0.95.")
    return (1 - level) / 2
