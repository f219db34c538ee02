"""Jensen's bound for the two coins: B(θ) = Σᵢ Σ_z Qᵢ(z) ln[P(xᵢ, z; θ) / Qᵢ(z)] ≤ LL(θ).

Q is the E step's shares. With soft shares the bound touches LL at the old θ, and the M step
moves to the bound's top.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from workbench.engine.message import Message
from workbench.engine.tables.table import Floats
from workbench.engine.term import DerivationStep, Symbols, Term, ln, total

from .coin_terms import CoinTerms
from .coins import Run, log_joints
from .paths import path_at
from .rounds import Kinds

_SAMPLES = 121
_LEAST_REACH = 0.02
"""As the steps shrink the window stops shrinking, or it would show only rounding errors."""

_JENSEN = (
    DerivationStep(
        Message("Multiply and divide by Qᵢ(z), coin z's share of round xᵢ."),
        "LL = Σ_[i] ln Σ_[z] Q_[i](z) frac[P(x_[i], z)][Q_[i](z)]",
    ),
    DerivationStep(
        Message("By Jensen's inequality, the log of an average is at least the average log."),
        "LL ≥ Σ_[i] Σ_[z] Q_[i](z) ln frac[P(x_[i], z)][Q_[i](z)]",
    ),
    DerivationStep(
        Message("The two sides are equal when Q is the posterior, as in a soft E step."),
        "Q_[i](z) = P(z | x_[i])",
    ),
)


def bound(terms: CoinTerms, iteration: int, at_new: bool) -> Term:
    """The bound that this iteration's E step builds, at the old θ or at the new."""
    run, t = terms.run, iteration - 1 + at_new
    path = path_at(terms.prefix, iteration, "bound", "new" if at_new else "old")

    def one(i: int) -> Term:
        shares = [terms.share(iteration, i, coin) for coin in (0, 1)]
        joints = [(q, terms.joint(t, i, coin)) for coin, q in enumerate(shares) if q.value]
        parts = [ln(p) if q.value == 1 else q * ln(p / q) for q, p in joints]
        return total(parts).named(
            f"{path}/{i}",
            Message("Round {i}'s part of the bound", i=i + 1),
            Symbols("B_[{i}]", i=i + 1),
            Message("Each coin counts by its share of the round."),
        )

    by_kind = bound_by_kind(run.rounds.kinds, run.shares(iteration), run.steps[t].theta)
    return terms.over_rounds(by_kind, one).named(
        path,
        Message("Bound at the new θ") if at_new else Message("Bound at the old θ"),
        "B(θ′)" if at_new else "B(θ)",
        Message(
            "Qᵢ(z) is coin z's share of round xᵢ. The M step maximises the Q function, "
            "which is this bound but for a constant. The log-likelihood lies above it."
        )
        if at_new
        else Message(
            "Qᵢ(z) is coin z's share of round xᵢ. From those shares the E step builds a curve "
            "that nowhere exceeds the log-likelihood."
        ),
        formula="Σ_[i] Σ_[z] Q_[i](z) ln frac[P(x_[i], z)][Q_[i](z)]",
        derivation=_JENSEN,
    )


def gap(terms: CoinTerms, iteration: int) -> Term | None:
    """LL − B at the old θ. None at a start that makes the data impossible, where both are −∞."""
    likelihood = terms.log_likelihood(iteration - 1)
    if likelihood.value == -np.inf:
        return None
    found = likelihood - bound(terms, iteration, at_new=False)
    hard = terms.run.method.hard
    # With soft shares it is zero exactly, and the subtraction leaves only a rounding error.
    return Term(max(found.value, 0) if hard else 0.0, found.operation, found.source).named(
        path_at(terms.prefix, iteration, "gap"),
        Message("Gap at the old θ"),
        sentence=Message("Rounded shares are not the posterior, so the bound stays below.")
        if hard
        else Message("Soft shares are the posterior, so the bound touches the log-likelihood."),
    )


@dataclass(frozen=True, eq=False)
class CrossSection:
    """Both curves along the line through the old θ, at distance 0, and the new, at `step`."""

    distance: Floats
    theta: Floats
    log_likelihood: Floats
    bound: Floats
    step: float


def bound_by_kind(kinds: Kinds, shares: Floats, theta: Floats) -> Floats:
    """Σ_z Q(z) ln[P(x, z; θ) / Q(z)] with 0 ln 0 = 0, for shares that broadcast against θ."""
    with np.errstate(divide="ignore", invalid="ignore"):
        parts = shares * (log_joints(kinds, theta) - np.log(shares))
    return np.where(shares > 0, parts, 0).sum(axis=0)


def section(run: Run, iteration: int) -> CrossSection:
    kinds = run.rounds.kinds
    old, new = (step.theta for step in run.steps[iteration - 1 : iteration + 1])
    step = float(np.linalg.norm(new - old))
    direction = (new - old) / step if step > 1e-12 else np.array([1.0, 0, 0])
    reach = max(step, _LEAST_REACH)
    distance = np.union1d(np.linspace(-0.6 * reach, 2 * reach, _SAMPLES), [0, step])
    theta = old[:, None] + direction[:, None] * distance
    inside = (np.abs(theta - 0.5) <= 0.5 + 1e-12).all(axis=0)
    distance, theta = distance[inside], theta[:, inside].clip(0, 1)
    likelihood = np.logaddexp(*log_joints(kinds, theta)) @ kinds.times
    bound = bound_by_kind(kinds, run.shares(iteration)[:, None], theta) @ kinds.times
    finite = np.isfinite(bound)
    return CrossSection(distance[finite], theta[:, finite], likelihood[finite], bound[finite], step)
