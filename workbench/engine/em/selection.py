"""Choosing among mixtures: restarts from other seeds, and BIC against the number of components."""

from __future__ import annotations

from dataclasses import dataclass

from workbench.engine.message import Message
from workbench.engine.term import Term, given, ln
from workbench.engine.work import Work, portion

from .mixture import MOST_COMPONENTS, run_mixture, seeded_start
from .mixture_terms import MixtureTerms
from .paths import FITS
from .points import PointSet
from .stopping import Stopping


@dataclass(frozen=True, eq=False)
class MixtureFit:
    """A finished run from a seeded start."""

    seed: int
    terms: MixtureTerms

    @property
    def components(self) -> int:
        return len(self.terms.run.end.model)

    @property
    def collapsed(self) -> bool:
        return bool(self.terms.run.end.model.collapsed)

    @property
    def log_likelihood(self) -> Term:
        return self.terms.log_likelihood(self.terms.run.iterations)

    @property
    def parameters(self) -> Term:
        """Each component has a weight, a mean and a covariance, and the weights sum to 1."""
        prefix = self.terms.prefix
        k = given(f"{prefix}/components", self.components, Message("Components"), "K")
        d = given("points/dimensions", self.terms.run.points.dimensions, Message("Dimensions"), "d")
        return (k * (1 + d + d * (d + 1) / 2) - 1).named(
            f"{prefix}/parameters",
            Message("Free parameters"),
            "|B|",
            Message("Each component has a weight, a mean and a covariance; the weights sum to 1."),
            style="exact",
        )

    @property
    def bic(self) -> Term:
        """(ln m / 2)|B| − LL, as for networks. scikit-learn's is twice this."""
        return (ln(self.terms.count()) / 2 * self.parameters - self.log_likelihood).named(
            f"{self.terms.prefix}/bic",
            Message("BIC with {k:# component|# components}", k=self.components),
            "BIC",
            Message("Lower is better: |B| parameters must pay for themselves on the m points."),
        )


def restarts(
    points: PointSet, components: int, hard: bool, stopping: Stopping, count: int
) -> Work[tuple[MixtureFit, ...]]:
    """A run from each of the seeds 1 to `count`."""
    fits = []
    for seed in range(1, count + 1):
        work = run_mixture(points, seeded_start(points, components, seed), hard, stopping)
        run = yield from portion(work, (seed - 1) / count, seed / count)
        fits.append(MixtureFit(seed, MixtureTerms(run, f"{FITS}/{components}/{seed}")))
    return tuple(fits)


def best(fits: tuple[MixtureFit, ...]) -> MixtureFit:
    """The lowest BIC, and the first of near equals.

    A collapsed fit owes its likelihood to the floor, so it wins only if all have collapsed.
    """
    sound = [fit for fit in fits if not fit.collapsed] or list(fits)
    scores = [fit.bic.value for fit in sound]
    return next(f for f, score in zip(sound, scores, strict=True) if score < min(scores) + 1e-3)


def by_components(
    points: PointSet, hard: bool, stopping: Stopping, count: int
) -> Work[tuple[MixtureFit, ...]]:
    """The best of `count` restarts for each number of components."""
    most, fits = max(min(MOST_COMPONENTS, len(points)), 1), []
    for k in range(1, most + 1):
        work = restarts(points, k, hard, stopping, count if k > 1 else 1)
        fits.append(best((yield from portion(work, (k - 1) / most, k / most))))
    return tuple(fits)
