"""The likelihood at chosen values of the parameter: their ratio, and the tangent at one."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from workbench.engine.message import Message
from workbench.engine.rounding import style_of
from workbench.engine.term import Term, given, ln

from .coin import Coin
from .distributions import Span
from .normal import NormalMean

Model = Coin | NormalMean

_DENSITY = {
    "θ": Message("The density of the prior Beta(α, β). B is the beta function."),
    "μ": Message("The density of the prior N(μ₀, τ²)."),
}


def compare(model: Model, first: float, second: float) -> LikelihoodRatio:
    x1, l1, log1 = _evaluate(model, first, 1)
    x2, l2, log2 = _evaluate(model, second, 2)
    ratio = log_ratio = None
    if math.isfinite(l2.log):
        ratio = (l1 / l2).named(
            f"{model.path}/ratio",
            Message("Likelihood ratio"),
            "LR",
            Message("How many times more likely the data are under the first value."),
        )
    if math.isfinite(l1.log + l2.log):
        log_ratio = (log1 - log2).named(
            f"{model.path}/log-ratio",
            Message("Log-likelihood ratio"),
            "ln LR",
            Message("In logarithms the ratio is a difference: the gap between the two heights."),
        )
    return LikelihoodRatio((x1, x2), (l1, l2), (log1, log2), ratio, log_ratio)


def tangent(model: Model, at: float, with_prior: bool) -> Tangent:
    """To the log-likelihood or, with the prior, to ln L + ln p. θ stays just inside (0, 1)."""
    if isinstance(model, Coin):
        at = min(max(at, 1e-12), 1 - 1e-12)
    s, path = model.symbol, f"{model.path}/tangent"
    x = given(f"{path}/at", at, Message("Chosen {symbol}", symbol=s), s, style=style_of(at, 10))
    likely = Message("How likely these data are, if {symbol} is the true value.", symbol=s)
    likelihood = model.likelihood(x).named(
        f"{path}/likelihood", Message("Likelihood"), f"L({s})", likely
    )
    height = ln(likelihood)
    if with_prior:
        prior = model.prior_density(x).named(
            f"{path}/prior", Message("Prior density"), f"p({s})", _DENSITY[s]
        )
        height += ln(prior)
    up, down = model.pulls(x, with_prior)
    slope = up - down
    if math.isclose(up.value, down.value, rel_tol=1e-13):
        # At the estimate the two sides differ by rounding alone.
        slope = replace(slope, value=0.0)
    same_top = Message("The logarithm has its top in the same place, and turns products into sums.")
    flat = Message(
        "The slope of f = {curve} points toward the top, and is 0 there.",
        curve=f"ln L({s})" + f" + ln p({s})" * with_prior,
    )
    name = Message("Log of likelihood × prior") if with_prior else Message("Log-likelihood")
    return Tangent(
        x,
        height.named(f"{path}/height", name, f"f({s})", same_top),
        slope.named(f"{path}/slope", Message("Slope"), f"f′({s})", flat),
    )


@dataclass(frozen=True, eq=False)
class LikelihoodRatio:
    values: tuple[Term, Term]
    likelihoods: tuple[Term, Term]
    logs: tuple[Term, Term]
    ratio: Term | None
    """None where the second likelihood is 0."""
    log_ratio: Term | None
    """None where either is."""


@dataclass(frozen=True, eq=False)
class Tangent:
    at: Term
    height: Term
    slope: Term

    def segment(self, run: float, rise: float) -> tuple[Span, Span]:
        """The x and the y of two ends, no further from the point than `run` and `rise`."""
        x, y, slope = self.at.value, self.height.value, self.slope.value
        run = min(run, rise / abs(slope)) if slope else run
        return (x - run, x + run), (y - slope * run, y + slope * run)


def _evaluate(model: Model, at: float, index: int) -> tuple[Term, Term, Term]:
    path, symbol = f"{model.path}/value/{index}", f"{model.symbol}_[{index}]"
    name = model.symbol + "₁₂"[index - 1]
    x = given(path, at, Message("Chosen {symbol}", symbol=name), symbol)
    likelihood = model.likelihood(x).named(
        f"{path}/likelihood",
        Message("Likelihood at {symbol}", symbol=name),
        f"L({symbol})",
        Message("How likely these data are, if {symbol} is the true value.", symbol=name),
    )
    log = ln(likelihood).named(
        f"{path}/log", Message("Log-likelihood at {symbol}", symbol=name), f"ℓ({symbol})"
    )
    return x, likelihood, log
