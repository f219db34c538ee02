"""Interval estimates: credible ones from a posterior, and the frequentist's beside them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scipy import special

from workbench.engine.message import Message
from workbench.engine.operations import Operation
from workbench.engine.rounding import DECIMALS, LARGE, LARGE_PLACES
from workbench.engine.term import Term, apply, given, sqrt

from .distributions import Beta, Span
from .priors import tail_of

_NORMAL_QUANTILE = Operation("Φ⁻¹", special.ndtri)
_BETA_QUANTILE = Operation("Q", lambda share, a, b: Beta(a, b).quantile(share))
_Q_IS = Message("Q(p, α′, β′) is the θ below which the posterior has the mass p.")
_MASS_BELOW = Operation("T", lambda level, a, b: Beta(a, b).mass_below_densest(level))


@dataclass(frozen=True, eq=False)
class Interval:
    name: Message
    meaning: Message
    low: Term
    high: Term
    outside: bool = False
    """Whether the region is what lies outside these two ends, as under a U-shaped density."""

    @property
    def pieces(self) -> tuple[Span, ...]:
        low, high = self.low.value, self.high.value
        return ((0.0, low), (high, 1.0)) if self.outside else ((low, high),)


def resolved(term: Term, doubt: float) -> Term:
    """With more decimals where the usual ones would hide a difference of `doubt`."""
    size = abs(term.value)
    step = 10.0**-LARGE_PLACES if size >= LARGE else min(10.0**-DECIMALS, size / 100)
    if doubt >= 2 * step or not 1e-3 < size < math.inf:
        return term
    # Two digits of the doubt, as far as a float holds them.
    places = 1 - math.floor(math.log10(max(doubt, size * 1e-13)))
    return replace(term, style="exact", places=places)


def beta_equal_tails(alpha: Term, beta: Term, level: float) -> Interval:
    return by_quantiles("coin", "θ", level, _BETA_QUANTILE, (alpha, beta), _Q_IS)


def by_quantiles(
    model: str,
    symbol: str,
    level: float,
    quantile: Operation,
    parameters: Sequence[Term],
    definition: Message,
) -> Interval:
    """With equal tails. `definition` says what the formula's `quantile` is."""
    share = _level(model, level)
    low, high = (apply(quantile, p, *parameters) for p in ((1 - share) / 2, (1 + share) / 2))
    return _defining(_equal_tails(model, symbol, level, low, high), definition)


def beta_densest(alpha: Term, beta: Term, level: float) -> Interval:
    share, peak = _level("coin", level), Beta(alpha.value, beta.value).peak
    below = apply(_MASS_BELOW, share, alpha, beta).named(
        "coin/densest/tail",
        Message("Probability below the lower end"),
        "p",
        Message(
            "T finds it by moving both ends until the density is the same at each, where it can be."
        ),
    )
    between = 1 - share if peak == "both ends" else share
    low, high = (apply(_BETA_QUANTILE, p, alpha, beta) for p in (below, below + between))
    return _defining(_densest("coin", "θ", level, low, high, peak), _Q_IS)


def wilson(k: Term, n: Term, level: float) -> Interval:
    """Every θ that a score test at this level does not reject."""
    z = _z("coin", level)
    centre, reach = 2 * k + z**2, z * sqrt(z**2 + 4 * k * (n - k) / n)
    low, high = (end / (2 * (n + z**2)) for end in (centre - reach, centre + reach))
    name = Message("{level:g}% confidence interval (Wilson)", level=level * 100)
    return _confidence("coin", "θ", level, name, low, high)


def normal_equal_tails(mean: Term, sd: Term, level: float) -> Interval:
    return _equal_tails("normal", "μ", level, *_around(mean, sd, level))


def normal_densest(mean: Term, sd: Term, level: float) -> Interval:
    return _densest("normal", "μ", level, *_around(mean, sd, level), "inside")


def normal_confidence(mean: Term, standard_error: Term, level: float) -> Interval:
    name = Message("{level:g}% confidence interval", level=level * 100)
    return _confidence("normal", "μ", level, name, *_around(mean, standard_error, level))


def normal_prediction(mean: Term, sd: Term, level: float) -> Interval:
    name = Message("{level:g}% prediction interval", level=level * 100)
    meaning = Message("The next value falls here with probability {level:g}%.", level=level * 100)
    return _interval("normal/next", "x", name, meaning, *_around(mean, sd, level))


def _equal_tails(model: str, symbol: str, level: float, low: Term, high: Term) -> Interval:
    meaning = Message(
        "Given the prior and the data, {symbol} lies here with probability {level:g}%, "
        "and {tail:g}% is left on each side.",
        symbol=symbol,
        level=level * 100,
        tail=tail_of(level) * 100,
    )
    name = Message("{level:g}% credible interval", level=level * 100)
    return _interval(f"{model}/credible", symbol, name, meaning, low, high)


def _densest(model: str, symbol: str, level: float, low: Term, high: Term, peak: str) -> Interval:
    if peak == "both ends":
        meaning = Message(
            "The posterior is U-shaped, so its densest {level:g}% is in two pieces, "
            "one at each end.",
            level=level * 100,
        )
    elif peak == "everywhere":
        meaning = Message("The posterior is flat, so any interval of this width would do.")
    else:
        meaning = Message(
            "The shortest interval that holds {level:g}% of the posterior: "
            "each {symbol} inside is more probable than any outside.",
            level=level * 100,
            symbol=symbol,
        )
    name = Message("{level:g}% highest-density interval", level=level * 100)
    return _interval(f"{model}/densest", symbol, name, meaning, low, high, peak == "both ends")


def _confidence(
    model: str, symbol: str, level: float, name: Message, low: Term, high: Term
) -> Interval:
    meaning = Message(
        "It uses no prior. Over many repeats of the experiment, "
        "about {level:g}% of such intervals cover the true {symbol}.",
        level=level * 100,
        symbol=symbol,
    )
    return _interval(f"{model}/confidence", symbol, name, meaning, low, high)


def _interval(
    path: str,
    symbol: str,
    name: Message,
    meaning: Message,
    low: Term,
    high: Term,
    outside: bool = False,
) -> Interval:
    lower, upper = Message("{name}, lower end", name=name), Message("{name}, upper end", name=name)
    doubt = (high.value - low.value) / 4
    return Interval(
        name,
        meaning,
        resolved(low.named(f"{path}/low", lower, f"{symbol}_[L]", meaning), doubt),
        resolved(high.named(f"{path}/high", upper, f"{symbol}_[U]", meaning), doubt),
        outside,
    )


def _defining(interval: Interval, definition: Message) -> Interval:
    both = Message("{sentence} {definition}", sentence=interval.meaning, definition=definition)
    low, high = (replace(end, sentence=both) for end in (interval.low, interval.high))
    return replace(interval, low=low, high=high)


def _around(mean: Term, sd: Term, level: float) -> tuple[Term, Term]:
    reach = _z("normal", level) * sd
    return mean - reach, mean + reach


def _level(model: str, level: float) -> Term:
    tail_of(level)
    sentence = Message("The probability that the interval is to hold.")
    return given(f"{model}/level", level, Message("Level"), "γ", sentence)


def _z(model: str, level: float) -> Term:
    return apply(_NORMAL_QUANTILE, (1 + _level(model, level)) / 2).named(
        f"{model}/z",
        Message("Normal quantile"),
        "z",
        Message(
            "A normal value lies within z standard deviations of its mean with probability γ. "
            "Φ is the standard normal's distribution function."
        ),
        answer=False,
    )
