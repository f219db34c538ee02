"""Curves to draw, on grids that follow each density however sharp it is."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np
from scipy import special

from workbench.engine.tables.table import Floats
from workbench.engine.term import constant

from .coin import Coin
from .distributions import Beta, Distribution, Normal, Span, bisect, log_choose
from .likelihood import Model
from .normal import NormalMean

_NEEDLE = 0.005
"""A density whose sd is a smaller share of the plot's width than this shows no shape."""


def bulk(shape: Distribution, reach: float = 4.5) -> Span:
    """Where nearly all of the mass lies."""
    half = reach * max(shape.sd, abs(shape.mean) * 1e-13)
    return max(shape.mean - half, shape.support[0]), min(shape.mean + half, shape.support[1])


def window(
    focus: Distribution,
    others: Sequence[Distribution] = (),
    points: Sequence[float] = (),
    zoom: bool = True,
) -> Span:
    """A range that shows everything or, where `focus` would be a needle in it, `focus` alone."""
    ends = [end for shape in (focus, *others) for end in bulk(shape, 3.5)]
    ends += [x + side * focus.sd for x in points for side in (-1, 1)]
    low, high = focus.support if isinstance(focus, Beta) else (min(ends), max(ends))
    return (low, high) if not zoom or focus.sd > _NEEDLE * (high - low) else bulk(focus, 7)


def snapped(x: float, span: Span) -> float:
    """A dragged value, rounded to between a hundred and a thousand steps across the span."""
    return round(x, 2 - math.floor(math.log10(span[1] - span[0]) + 1e-9))


def flank(shape: Distribution) -> float:
    """A point well down the longer side of a density."""
    low, high = bulk(shape)
    side = low if shape.mean - low >= (high - shape.mean) * 0.8 else high
    return shape.mean + (side - shape.mean) * 0.4


def stacked(values: Sequence[float], top: float) -> tuple[Floats, Floats]:
    """A dot plot's places: equal values stand on each other."""
    x = np.sort(values)
    return x, (np.arange(len(x)) - np.searchsorted(x, x) + 1) * top * 0.035


def grid(shape: Distribution, span: Span) -> Floats:
    """Even steps over the span, and finer ones across the bulk if that is narrow."""
    low, high = max(span[0], shape.support[0]), min(span[1], shape.support[1])
    start, end = bulk(shape, 6)
    x = np.linspace(low, high, 161)
    if end - start < (high - low) * 0.7:
        fine = np.linspace(start, end, 121)
        x = np.union1d(x[(x <= start) | (x >= end)], fine[(fine > low) & (fine < high)])
        x = np.union1d(x, [low, high])
    if isinstance(shape, Beta) and min(shape.alpha, shape.beta) < 2:
        # Such a density leaves its ends vertically, or is infinite there.
        near = (high - low) * np.geomspace(1e-6, 0.02, 16)
        x = np.union1d(x[1:-1], np.r_[low + near, high - near])
    return x


def density(shape: Distribution, span: Span, ceiling: float = math.inf) -> tuple[Floats, Floats]:
    """The curve over the span, cut off a little above the plot's ceiling."""
    x = grid(shape, span)
    return x, np.exp(np.minimum(shape.log_density(x), min(math.log(ceiling * 1.5), 700)))


def densities(shape: Distribution, x: Floats) -> Floats:
    """NaN outside the support."""
    return np.exp(np.minimum(_log_densities(shape, x), 700))


def _log_densities(shape: Distribution, x: Floats) -> Floats:
    inside = (x >= shape.support[0]) & (x <= shape.support[1])
    return np.where(inside, shape.log_density(np.where(inside, x, shape.mean)), np.nan)


def height(shape: Distribution, x: float) -> float:
    return math.exp(min(float(shape.log_density(x)), 700))


def summit(shape: Distribution, span: Span) -> tuple[float, float]:
    """The highest point within the span. An infinite end is measured a little way in."""
    low, high = span
    if isinstance(shape, Beta):
        margin = (high - low) * 0.015
        low = max(low, margin) if shape.alpha < 1 else low
        high = min(high, 1 - margin) if shape.beta < 1 else high
    places = [low, high] if shape.mode is None else [min(max(shape.mode, low), high)]
    return max(((x, height(shape, x)) for x in places), key=lambda point: point[1])


def ceiling(focus: Distribution, others: Sequence[Distribution], span: Span) -> float:
    """A height that fits every curve, unless one would flatten `focus`."""
    own = summit(focus, span)[1] or 1.0
    return 1.18 * min(max([own, *(summit(shape, span)[1] for shape in others)]), 2.5 * own)


def log_objective(model: Model, span: Span, with_prior: bool = False) -> tuple[Floats, Floats]:
    """`log_objective_at` over the span."""
    shape = model.posterior if with_prior else model.scaled_likelihood
    x = np.array(span) if shape is None else grid(shape, span)
    y = log_objective_at(model, with_prior)(x)
    return x[np.isfinite(y)], y[np.isfinite(y)]


def log_objective_at(model: Model, with_prior: bool = False) -> Callable[[Floats], Floats]:
    """ln L, plus ln p with the prior. It is a log density moved by a constant."""
    shape = model.posterior if with_prior else model.scaled_likelihood
    if shape is None:
        return np.zeros_like
    anchor = constant(shape.mean)
    level = model.likelihood(anchor).log + (model.prior_density(anchor).log if with_prior else 0)
    return lambda x: _log_densities(shape, x) - shape.log_density(shape.mean) + level


def next_heads(coin: Coin, tosses: int, theta: float | None) -> Floats:
    """P(j heads in the next tosses) for each j: at this θ or, for None, over the posterior."""
    j = np.arange(tosses + 1, dtype=float)
    orders = log_choose(tosses, j)
    if theta is not None:
        return np.exp(orders + special.xlogy(j, theta) + special.xlog1py(tosses - j, -theta))
    a, b = coin.posterior.alpha, coin.posterior.beta
    return np.exp(orders + special.betaln(j + a, tosses - j + b) - special.betaln(a, b))


def next_value(model: NormalMean, mu: float | None) -> Normal:
    """The next value's distribution: at this μ or, for None, over the posterior."""
    if mu is not None:
        return Normal(mu, model.sigma)
    return Normal(model.mean.value, model.predictive_sd.value)


def joint_contour(n: float, mean: float, variance: float, drop: float) -> tuple[Floats, Floats]:
    """The closed curve of (μ, σ²) on which ln L lies `drop` below its top at (mean, variance).

    With r = σ²/variance it is (μ − mean)² = variance × (r (1 + 2 drop/n − ln r) − 1).
    """
    c = 1 + 2 * drop / n
    ends = [
        bisect(lambda t: math.exp(t) * (c - t) > 1, -c - 10, 0),
        bisect(lambda t: math.exp(t) * (c - t) < 1, 0, c),
    ]
    log_r = np.interp(-np.cos(np.linspace(0, math.pi, 60)), [-1, 1], ends)
    r = np.exp(log_r)
    reach = np.sqrt(variance * np.maximum(r * (c - log_r) - 1, 0))
    return np.r_[mean - reach, mean + reach[::-1]], variance * np.r_[r, r[::-1]]
