"""The mean μ of normal points with a known σ, under a N(μ₀, τ²) prior. Precisions add."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from workbench.engine.message import Message, Problem
from workbench.engine.public import offering
from workbench.engine.term import PI, Term, constant, exp, given, sqrt
from workbench.engine.validation import number

from . import derivations, intervals
from .distributions import Normal
from .intervals import Interval, resolved
from .sample import LARGEST, Sample, from_values


def normal_mean(
    values: Iterable[float], sigma: float = 1, prior_mean: float = 0, prior_sd: float = 0.5
) -> NormalMean:
    """The estimates of the mean of normal `values`. Missing ones (NaN) stay out.

    `sigma` is their known standard deviation, and the prior is N(`prior_mean`, `prior_sd`²). The
    result has the members that `beta_binomial`'s has.

    >>> model = normal_mean([1.2, 0.8, 1.9, 1.3, 0.3], sigma=1, prior_mean=0, prior_sd=0.5)
    >>> str(model.mle), str(model.map)
    ('1.100', '0.611')
    """
    prior = Normal(number("prior_mean", prior_mean), number("prior_sd", prior_sd))
    return NormalMean(from_values(values), number("sigma", sigma), prior)


def check_spread(symbol: str, value: float) -> None:
    if not value > 0:
        raise Problem("{symbol} is a standard deviation, so it must exceed 0.", symbol=symbol)
    if not 1 / LARGEST <= value <= LARGEST:
        raise Problem("{symbol} must lie between 10⁻¹² and 10¹². Use another unit.", symbol=symbol)


@offering("mle", "map", "mean", "interval")
@dataclass(frozen=True, eq=False, repr=False)
class NormalMean:
    """The estimates of μ: `mle`, `map`, `mean` and `interval(level)`."""

    data: Sample
    sigma: float
    prior: Normal
    path: ClassVar[str] = "normal"
    symbol: ClassVar[str] = "μ"
    map_sentence: ClassVar[Message] = Message(
        "The most probable μ after the data: the top of the posterior."
    )

    def __repr__(self) -> str:
        return f"NormalMean(prior={self.prior}, posterior={self.posterior})"

    def __post_init__(self) -> None:
        check_spread("σ", self.sigma)
        check_spread("τ", self.prior.sd)
        if not abs(self.prior.mean) <= LARGEST:
            raise Problem("Values must lie within ±10¹². Use a larger unit.")

    @cached_property
    def posterior(self) -> Normal:
        return Normal(self.map.value, self.sd.value)

    @cached_property
    def scaled_likelihood(self) -> Normal | None:
        """The likelihood, scaled to an area of 1."""
        if self.mle is None:
            return None
        return Normal(self.mle.value, self.sigma / math.sqrt(self.data.count.value))

    @cached_property
    def mle(self) -> Term | None:
        """Σx / n, or None with no points."""
        if not self.data.count.value:
            return None
        mle = (self.data.total / self.data.count).named(
            "normal/mle",
            Message("MLE"),
            "μ_[MLE]",
            Message("The mean of the points: the μ under which they are most likely."),
            derivation=derivations.NORMAL_MLE,
        )
        return resolved(mle, self.sd.value)

    @cached_property
    def map(self) -> Term:
        """(Σx/σ² + μ₀/τ²) / (n/σ² + 1/τ²)"""
        (sigma, mu0, tau), n = self._inputs, self.data.count
        if mu0.value:
            value = self._pull / (n / sigma**2 + 1 / tau**2)
        else:
            value = self.data.total / (n + sigma**2 / tau**2)
        mode = value.named(
            "normal/map",
            Message("MAP"),
            "μ_[MAP]",
            self.map_sentence,
            derivation=derivations.NORMAL_MAP,
        )
        return resolved(mode, self.sd.value)

    @cached_property
    def mean(self) -> Term:
        """w x̄ + (1 − w) μ₀, which equals the MAP."""
        mu0, w = self.prior_mode, self.weight
        value = mu0 if self.mle is None else w * self.mle
        mean = (value + (1 - w) * mu0 if self.mle and mu0.value else value).named(
            "normal/mean",
            Message("Posterior mean"),
            "E(μ | D)",
            Message("A weighted average of the points' mean and the prior's. It equals the MAP."),
            derivation=derivations.NORMAL_MEAN,
        )
        return resolved(mean, self.sd.value)

    @cached_property
    def weight(self) -> Term:
        return (self.data.count / self._inputs[0] ** 2 / self._precision).named(
            "normal/weight",
            Message("Weight of the data"),
            "w",
            Message("The data's share of the precision. The prior has the rest."),
        )

    @cached_property
    def prior_weight(self) -> Term:
        return (1 / self._inputs[2] ** 2 / self._precision).named(
            "normal/prior-weight",
            Message("Weight of the prior"),
            "1 − w",
            Message("The prior's share of the precision: how far the estimate shrinks to μ₀."),
        )

    @cached_property
    def sd(self) -> Term:
        return (1 / sqrt(self._precision)).named(
            "normal/sd",
            Message("Posterior sd"),
            "τ′",
            Message("The doubt that is left about μ."),
        )

    @cached_property
    def predictive_sd(self) -> Term:
        return sqrt(self._inputs[0] ** 2 + self.sd**2).named(
            "normal/predictive-sd",
            Message("Predictive sd"),
            "σ′",
            Message("The next value varies by its own noise σ, and by the doubt about μ as well."),
        )

    @property
    def noise(self) -> Term:
        return self._inputs[0]

    @property
    def prior_mode(self) -> Term:
        return self._inputs[1]

    @cached_property
    def variance_mle(self) -> Term | None:
        """S / n. None until two points differ, as the likelihood then has no top."""
        if not self.data.scatter.value:
            return None
        return (self.data.scatter / self.data.count).named(
            "normal/variance",
            Message("MLE of σ²"),
            "σ^[2]_[MLE]",
            Message("With σ unknown too, the most likely σ² is the mean squared distance."),
            derivation=derivations.NORMAL_VARIANCE,
        )

    @cached_property
    def variance_unbiased(self) -> Term | None:
        if not self.data.scatter.value:
            return None
        return (self.data.scatter / (self.data.count - 1)).named(
            "normal/unbiased",
            Message("Unbiased variance"),
            "s^[2]",
            Message("The MLE of σ² runs small on average. Dividing by n − 1 corrects that."),
        )

    @property
    def sigma_is_too_small(self) -> bool:
        """Whether the points scatter over three times as widely as σ allows."""
        return bool(self.variance_mle and self.variance_mle.value > (3 * self.sigma) ** 2)

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """The equal-tailed credible interval that holds the probability `level`."""
        return self.equal_tails(number("level", level)).pieces[0]

    def equal_tails(self, level: float) -> Interval:
        return intervals.normal_equal_tails(self.mean, self.sd, level)

    def densest(self, level: float) -> Interval:
        return intervals.normal_densest(self.mean, self.sd, level)

    def confidence(self, level: float) -> Interval | None:
        if self.mle is None:
            return None
        return intervals.normal_confidence(self.mle, self.noise / sqrt(self.data.count), level)

    def prediction(self, level: float) -> Interval:
        return intervals.normal_prediction(self.mean, self.predictive_sd, level)

    def likelihood(self, mu: Term) -> Term:
        """exp(−(S + n(x̄ − μ)²) / 2σ²) / (2πσ²)^(n/2)"""
        if self.mle is None:
            return constant(1)
        n, sigma = self.data.count, self.noise
        squares = self.data.scatter + n * (self.mle - mu) ** 2
        return exp(-(squares / (2 * sigma**2))) / (2 * PI * sigma**2) ** (n / 2)

    def prior_density(self, mu: Term) -> Term:
        _, mu0, tau = self._inputs
        return exp(-((mu - mu0 if mu0.value else mu) ** 2 / (2 * tau**2))) / sqrt(2 * PI * tau**2)

    def pulls(self, mu: Term, with_prior: bool) -> tuple[Term, Term]:
        """The slope of ln L(μ), or of ln L(μ)p(μ), is the first of these less the second."""
        sigma, total, n = self.noise, self.data.total, self.data.count
        if with_prior:
            return self._pull, self._precision * mu
        return total / sigma**2, n * mu / sigma**2

    @property
    def _pull(self) -> Term:
        """Σx/σ² + μ₀/τ², without the second where it is 0."""
        sigma, mu0, tau = self._inputs
        own = self.data.total / sigma**2
        return own + mu0 / tau**2 if mu0.value else own

    @cached_property
    def _precision(self) -> Term:
        sigma, _, tau = self._inputs
        return (self.data.count / sigma**2 + 1 / tau**2).named(
            "normal/precision",
            Message("Posterior precision"),
            "ρ",
            Message("Precision is 1 over a variance. The data's adds to the prior's."),
        )

    @cached_property
    def _inputs(self) -> tuple[Term, Term, Term]:
        noise = Message("How far single points scatter around μ. It is taken as known.")
        centre = Message("The best guess at μ before the data.")
        doubt = Message("How far from μ₀ the prior expects μ to be.")
        return (
            given("normal/sigma", self.sigma, Message("Noise sd"), "σ", noise),
            given("normal/mu0", self.prior.mean, Message("Prior mean"), "μ_[0]", centre),
            given("normal/tau", self.prior.sd, Message("Prior sd"), "τ", doubt),
        )
