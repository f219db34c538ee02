"""A coin's chance of heads θ: k heads in n tosses turn Beta(α, β) into Beta(k + α, n − k + β)."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from scipy import special

from workbench.engine.message import Message, Problem
from workbench.engine.operations import Operation
from workbench.engine.public import offering
from workbench.engine.rounding import style_of
from workbench.engine.term import Term, apply, constant, given, product
from workbench.engine.validation import number, refusal

from . import derivations, intervals
from .distributions import Beta, log_choose
from .intervals import Interval, resolved
from .powers import powers
from .tosses import Tosses, from_counts

MOST_AHEAD = 200
"""The most tosses that are predicted at once."""
_STRONGEST = 1e12


def _choose(n: float, k: float) -> float:
    exact = min(k, n - k) <= 100
    return float(math.comb(int(n), int(k))) if exact else math.exp(log_choose(n, k))


def _of_values(function: Callable[[float, float], float]) -> Callable[[Term, Term], float]:
    return lambda a, b: float(function(a.value, b.value))


_CHOOSE = Operation("C", _choose, _of_values(log_choose))
_BETA = Operation("B", lambda a, b: math.exp(special.betaln(a, b)), _of_values(special.betaln))


def beta_binomial(heads: int, tosses: int, alpha: float = 1, beta: float = 1) -> Coin:
    """A coin's chance of heads, from `heads` in `tosses` and the prior Beta(`alpha`, `beta`).

    The result's `mle`, `map` and `mean` are Terms, or None where they are undefined, and
    `interval(level)` is the credible interval with equal tails.

    >>> coin = beta_binomial(heads=6, tosses=10, alpha=2, beta=8)
    >>> coin.mle.fraction(), coin.map.fraction(), float(coin.mean)
    ('6/10', '7/18', 0.4)
    """
    prior = checked_prior(alpha, beta)
    return Coin(from_counts(number("heads", heads), number("tosses", tosses)), prior)


def checked_prior(alpha: object, beta: object) -> Beta:
    prior = Beta(number("alpha", alpha), number("beta", beta))
    if _STRONGEST < prior.strength < math.inf:
        raise refusal("alpha + beta", Message("at most 10¹²"), prior.strength)
    if not (0 < prior.alpha < math.inf and 0 < prior.beta < math.inf):
        raise Problem("α and β must be finite numbers greater than 0.")
    return prior


@offering("mle", "map", "mean", "interval")
@dataclass(frozen=True, eq=False, repr=False)
class Coin:
    """The estimates of θ: `mle`, `map`, `mean` and `interval(level)`."""

    data: Tosses
    prior: Beta
    path: ClassVar[str] = "coin"
    symbol: ClassVar[str] = "θ"

    def __repr__(self) -> str:
        return f"Coin(prior={self.prior}, posterior={self.posterior})"

    def __post_init__(self) -> None:
        checked_prior(self.prior.alpha, self.prior.beta)

    @cached_property
    def posterior(self) -> Beta:
        return Beta(*(term.value for term in self.parameters))

    @cached_property
    def scaled_likelihood(self) -> Beta | None:
        """The likelihood, scaled to an area of 1."""
        k, n = self.data.heads.value, self.data.count.value
        return Beta(k + 1, n - k + 1) if n else None

    @cached_property
    def mle(self) -> Term | None:
        """k/n, or None with no tosses."""
        k, n = self.data.heads, self.data.count
        if not n.value:
            return None
        inside = 0 < k.value < n.value
        mle = (k / n).named(
            "coin/mle",
            Message("MLE"),
            "θ_[MLE]",
            Message("The θ under which these tosses are most likely. It ignores the prior."),
            derivation=derivations.COIN_MLE if inside else derivations.COIN_MLE_AT_END,
        )
        return resolved(mle, self.posterior.sd)

    @cached_property
    def map(self) -> Term | None:
        """The posterior's mode, or None where no single θ is highest."""
        k, n, alpha, beta = self._inputs
        peak, mode = self.posterior.peak, self.posterior.mode
        if mode is None:
            return None
        if peak == "inside":
            value, steps = (k + alpha - 1) / (n + alpha + beta - 2), derivations.COIN_MAP
            value = k / n if self.prior.peak == "everywhere" else value
        else:
            value = constant(mode)
            steps = derivations.COIN_MAP_AT_ONE if mode else derivations.COIN_MAP_AT_ZERO
        label = Message("MAP")
        value = value.named(
            "coin/map", label, "θ_[MAP]", self.map_sentence, derivation=steps, style=value.style
        )
        return resolved(value, self.posterior.sd)

    @property
    def map_sentence(self) -> Message:
        """What the mode is, or why there is none."""
        match self.posterior.peak:
            case "inside" if self.prior.peak == "everywhere":
                return Message("The prior is flat, so the top of the posterior is the MLE.")
            case "inside":
                return Message("The most probable θ after the data: the top of the posterior.")
            case "everywhere":
                return Message("The posterior is flat, so every θ is a mode.")
            case "both ends":
                return Message("The posterior is U-shaped, with one mode at 0 and one at 1.")
        return Message(
            "The mode is at the end θ = {end:g}. The usual formula holds only when both "
            "of the posterior's parameters exceed 1.",
            end=self.posterior.mode,
        )

    @cached_property
    def mean(self) -> Term:
        """(k + α) / (n + α + β)"""
        k, n, alpha, beta = self._inputs
        value = (k + alpha) / (n + alpha + beta) if n.value else alpha / (alpha + beta)
        mean = value.named(
            "coin/mean",
            Message("Posterior mean"),
            "E(θ | D)",
            Message("The posterior's balance point, and the chance that the next toss is heads."),
            derivation=derivations.COIN_MEAN,
        )
        return resolved(mean, self.posterior.sd)

    @cached_property
    def prior_mode(self) -> Term | None:
        _, _, alpha, beta = self._inputs
        if (mode := self.prior.mode) is None:
            return None
        value = (alpha - 1) / (alpha + beta - 2) if self.prior.peak == "inside" else constant(mode)
        sentence = Message("The most probable θ before the data: the top of the prior.")
        return value.named(
            "coin/prior-mode", Message("Prior mode"), "θ_[0]", sentence, style=value.style
        )

    @cached_property
    def prior_mean(self) -> Term:
        _, _, alpha, beta = self._inputs
        sentence = Message("The chance of heads before any toss.")
        return (alpha / (alpha + beta)).named(
            "coin/prior-mean", Message("Prior mean"), "E(θ)", sentence
        )

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """The equal-tailed credible interval that holds the probability `level`."""
        return self.equal_tails(number("level", level)).pieces[0]

    def equal_tails(self, level: float) -> Interval:
        return intervals.beta_equal_tails(*self.parameters, level)

    def densest(self, level: float) -> Interval:
        return intervals.beta_densest(*self.parameters, level)

    def confidence(self, level: float) -> Interval | None:
        k, n = self.data.heads, self.data.count
        return intervals.wilson(k, n, level) if n.value else None

    def likelihood(self, theta: Term) -> Term:
        """C(n, k) θ^k (1 − θ)^(n − k)"""
        k, n = self.data.heads, self.data.count
        return product([*self._orders, *powers((theta, k), (1 - theta, n - k))])

    def prior_density(self, theta: Term) -> Term:
        _, _, alpha, beta = self._inputs
        kernel = product(powers((theta, alpha - 1), (1 - theta, beta - 1)))
        return kernel / apply(_BETA, alpha, beta) if kernel.parts else constant(1)

    def pulls(self, theta: Term, with_prior: bool) -> tuple[Term, Term]:
        """The slope of ln L(θ), or of ln L(θ)p(θ), is the first of these less the second."""
        k, n, alpha, beta = self._inputs
        up = k + alpha - 1 if with_prior and alpha.value != 1 else k
        down = n - k + beta - 1 if with_prior and beta.value != 1 else n - k
        return up / theta, down / (1 - theta)

    @cached_property
    def evidence(self) -> Term:
        """P(D) = C(n, k) B(k + α, n − k + β) / B(α, β)"""
        return self.rival(self.prior, "coin")[1]

    def rival(self, prior: Beta, path: str) -> tuple[Term, Term]:
        """The posterior mean and the evidence that the same data give under another prior."""
        k, n = self.data.heads, self.data.count
        alpha, beta = prior_parameters(prior, path)
        mean = ((k + alpha) / (n + alpha + beta)).named(
            f"{path}/mean",
            Message("Posterior mean under {prior}", prior=str(prior)),
            "E(θ | D)",
            self.mean.sentence,
        )
        ratio = apply(_BETA, k + alpha, n - k + beta) / apply(_BETA, alpha, beta)
        evidence = product([*self._orders, ratio])
        return mean, evidence.named(
            f"{path}/evidence",
            Message("Evidence under {prior}", prior=str(prior)),
            "P(D)",
            Message(
                "The chance that this prior gave the data beforehand: "
                "the likelihood, averaged over the prior. B is the beta function."
            ),
        )

    def bayes_factor(self, evidence: Term, path: str) -> Term:
        """A rival's evidence over this prior's."""
        return (replace(evidence, symbol="P′(D)") / self.evidence).named(
            f"{path}/factor",
            Message("Bayes factor"),
            "BF",
            Message("How many times better this prior predicted the data than the current one."),
        )

    def predictive(self, heads: int, tosses: int) -> Term:
        """P(j heads in the next m) = C(m, j) B(j + α′, m − j + β′) / B(α′, β′)"""
        j, m = _ahead(heads, tosses)
        alpha, beta = self.parameters
        ratio = apply(_BETA, j + alpha, m - j + beta) / apply(_BETA, alpha, beta)
        return product([*_ways(m, j), ratio]).named(
            "coin/predictive",
            Message("Predictive probability"),
            "P(j | D)",
            Message(
                "The chance of j heads in m more tosses, averaged over the whole posterior. "
                "C counts their orders, and B is the beta function."
            ),
        )

    def plug_in(self, heads: int, tosses: int, theta: Term) -> Term:
        j, m = _ahead(heads, tosses)
        return product([*_ways(m, j), *powers((theta, j), (1 - theta, m - j))]).named(
            "coin/plug-in",
            Message("Plug-in probability"),
            "P(j | θ)",
            Message("The same chance, if the estimate is taken for the true θ with no doubt left."),
        )

    @cached_property
    def _inputs(self) -> tuple[Term, Term, Term, Term]:
        return self.data.heads, self.data.count, *prior_parameters(self.prior, "coin")

    @cached_property
    def parameters(self) -> tuple[Term, Term]:
        """The posterior's α and β."""
        return posterior_parameters(*self._inputs, "coin")

    @cached_property
    def _orders(self) -> list[Term]:
        """C(n, k), unless it is 1."""
        return [
            ways.named(
                "coin/orders",
                Message("Binomial coefficient"),
                "C(n, k)",
                Message(
                    "The orders in which the heads can fall. It changes no ratio or posterior."
                ),
                formula="frac[n!][k! (n − k)!]",
                style="exact",
                answer=False,
            )
            for ways in _ways(self.data.count, self.data.heads)
        ]


def _ways(n: Term, k: Term) -> list[Term]:
    return [apply(_CHOOSE, n, k)] if 0 < k.value < n.value else []


def posterior_parameters(
    k: Term, n: Term, alpha: Term, beta: Term, path: str, index: str = ""
) -> tuple[Term, Term]:
    heads = Message("The prior's α, plus the heads.")
    tails = Message("The prior's β, plus the tails.")
    return (
        (k + alpha).named(
            f"{path}/a", Message("Posterior α"), f"α′{index}", heads, style=style_of(alpha.value)
        ),
        (n - k + beta).named(
            f"{path}/b", Message("Posterior β"), f"β′{index}", tails, style=style_of(beta.value)
        ),
    )


def prior_parameters(prior: Beta, path: str) -> tuple[Term, Term]:
    heads = Message("The prior counts as α heads seen beforehand.")
    tails = Message("The prior counts as β tails seen beforehand.")
    return (
        given(f"{path}/alpha", prior.alpha, Message("Prior α"), "α", heads),
        given(f"{path}/beta", prior.beta, Message("Prior β"), "β", tails),
    )


def _ahead(heads: int, tosses: int) -> tuple[Term, Term]:
    if not 0 <= heads <= tosses <= MOST_AHEAD:
        raise Problem("Predict up to {limit} tosses, and no more heads.", limit=MOST_AHEAD)
    return (
        given("coin/j", heads, Message("Heads to come"), "j"),
        given("coin/m", tosses, Message("Tosses to come"), "m"),
    )
