"""A mixture of Gaussians, p(x) = Σₖ αₖ N(x | μₖ, Σₖ), and one pass of EM over the points."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from workbench.engine.message import Problem
from workbench.engine.tables.table import Floats
from workbench.engine.work import Work

from .points import PointSet

FLOOR = 1e-6
"""The least variance in any direction, as a fraction of the points' own."""

_BLOCK = 32_768
_LARGEST_LOG = 700
_NOISE = 1e-14
_NEVER = -1e300
"""The logarithm of a weight of zero. An infinity would give NaN in a matrix product."""
_EMPTY = 1e-100
"""A component with no more points than this has none."""


def e_step(points: PointSet, model: Gaussians, hard: bool) -> Work[tuple[Floats, float]]:
    """The sums Σᵢ γᵢₖ fᵢ of the points' features, (k, features), and the log-likelihood.

    This is `Gaussians.shares` made fast. A Gaussian's logarithm is linear in the features 1, z
    and zᵢzⱼ, and the M step needs only their weighted sums, so a block of points that fits the
    processor's cache costs two small matrix products.
    """
    if points.is_wide:
        return (yield from _wide_e_step(points, model, hard))
    coefficients = _coefficients(points, model)
    sums, likelihood = np.zeros(coefficients.shape), 0.0
    for count, first in enumerate(range(0, len(points), _BLOCK), 1):
        features = points.features[:, first : first + _BLOCK]
        quick = None if hard or len(points) < _BLOCK else _by_odds(coefficients, features)
        if quick is None:
            shares, part = _normalise(coefficients @ features, hard)
            quick = shares @ features.T, part
        sums += quick[0]
        likelihood += quick[1]
        if count % 4 == 0:
            yield None
    return sums, likelihood


def m_step(points: PointSet, model: Gaussians, sums: Floats) -> Gaussians:
    """αₖ = Nₖ/m, μₖ = Σγᵢₖxᵢ / Nₖ and Σₖ = Σγᵢₖ(xᵢ−μₖ)(xᵢ−μₖ)ᵀ / Nₖ, where Nₖ = Σγᵢₖ.

    A component with no points keeps its mean and its covariance. Variances below the floor are
    raised to it along their own axes, which is the best fit that the floor allows, so soft EM
    still never lowers the log-likelihood.
    """
    d, sizes = points.dimensions, sums[:, 0]
    alive = sizes > _EMPTY
    moments = sums / np.where(alive, sizes, 1)[:, None]
    means = moments[:, 1 : 1 + d]
    products, (i, j) = np.empty((len(sizes), d, d)), np.triu_indices(d)
    products[:, i, j] = products[:, j, i] = moments[:, 1 + d :]
    covariances = products - means[:, :, None] * means[:, None]
    centres = means * points.scale + points.centre
    # What standardising leaves of a true zero would be shown as 8.88 × 10⁻¹⁶.
    centres[np.abs(centres) < _NOISE * points.scale] = 0
    covariances[np.abs(covariances) < _NOISE] = 0
    variances, axes = np.linalg.eigh(covariances)
    lifts = (axes * np.maximum(FLOOR - variances, 0)[:, None]) @ axes.swapaxes(1, 2)
    units = np.outer(points.scale, points.scale)
    return Gaussians(
        np.where(alive, sizes / len(points), 0),
        np.where(alive[:, None], centres, model.means),
        np.where(alive[:, None, None], (covariances + lifts) * units, model.covariances),
        np.where(alive[:, None, None], lifts * units, 0),
    )


@dataclass(frozen=True, eq=False)
class Gaussians:
    """Weights (k,), means (k, d) and covariances (k, d, d)."""

    weights: Floats
    means: Floats
    covariances: Floats
    lifts: Floats
    """What the floor added to each covariance. It is zero unless the component has collapsed."""

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def collapsed(self) -> list[int]:
        return np.flatnonzero(self.lifts.any(axis=(1, 2))).tolist()

    def moved(
        self, component: int, mean: Sequence[float], axes: Sequence[int] = (0, 1)
    ) -> Gaussians:
        means = self.means.copy()
        for axis, value in zip(axes, mean, strict=True):
            if 0 <= axis < means.shape[1]:
                means[component, axis] = value
        return replace(self, means=means)

    def along(self, axes: Sequence[int]) -> Gaussians:
        """The mixture of some of the coordinates."""
        own = np.ix_(range(len(self)), axes, axes)
        return Gaussians(self.weights, self.means[:, axes], self.covariances[own], self.lifts[own])

    def towards(self, other: Gaussians, progress: float) -> Gaussians:
        """A frame of the animation from these to the other."""
        return Gaussians(
            self.weights + progress * (other.weights - self.weights),
            self.means + progress * (other.means - self.means),
            self.covariances + progress * (other.covariances - self.covariances),
            other.lifts,
        )

    def log_joints(self, values: Floats) -> Floats:
        """ln αₖ N(x | μₖ, Σₖ) by the plain formula: (k, points)."""
        roots = np.linalg.cholesky(self.covariances)
        z = np.linalg.inv(roots) @ (values - self.means[..., None])
        log_roots = np.log(np.diagonal(roots, axis1=1, axis2=2)).sum(axis=1)
        front = self.log_weights - log_roots - len(values) / 2 * math.log(math.tau)
        return front[:, None] - (z**2).sum(axis=1) / 2

    @property
    def log_weights(self) -> Floats:
        return np.log(self.weights, out=np.full(len(self), _NEVER), where=self.weights > 0)

    def shares(self, values: Floats, hard: bool) -> Floats:
        """γₖ = αₖ N(x | μₖ, Σₖ) / p(x), or 1 for the largest and 0 for the rest: (k, points)."""
        return _normalise(self.log_joints(values), hard)[0]

    def log_densities(self, values: Floats) -> Floats:
        """ln p(x) for each point."""
        return np.logaddexp.reduce(self.log_joints(values), axis=0)

    def curves(self, low: float, high: float) -> tuple[Floats, Floats]:
        """In one dimension, places x and each αₖ N(x | μₖ, σₖ²) there. No narrow peak is missed."""
        peaks = self.means + np.sqrt(self.covariances[:, 0]) * np.linspace(-4, 4, 33)
        x = np.union1d(np.linspace(low, high, 200), peaks.clip(low, high))
        return x, np.exp(self.log_joints(x[None]))

    @property
    def peaks(self) -> Floats:
        """In one dimension, the height of each weighted bell at its mean."""
        return self.weights / np.sqrt(math.tau * self.covariances[:, 0, 0])

    def ellipses(self, radius: float) -> Floats:
        """In two dimensions, the outlines at this many standard deviations: (k, 2, corners)."""
        angles = np.linspace(0, math.tau, 73)
        circle = radius * np.array([np.cos(angles), np.sin(angles)])
        return self.means[..., None] + np.linalg.cholesky(self.covariances) @ circle


def checked(weights: Floats, means: Floats, covariances: Floats) -> Gaussians:
    """A start that was typed."""
    if (weights < 0).any() or abs(weights.sum() - 1) > 1e-6:
        raise Problem("The weights must be 0 or more, and sum to 1.")
    for k, covariance in enumerate(covariances, 1):
        if (np.diag(covariance) <= 0).any():
            raise Problem("Component {k}'s variances must be more than 0.", k=k)
        spreads = np.sqrt(np.diag(covariance))
        correlations = covariance / np.outer(spreads, spreads)
        if (
            not np.allclose(correlations, correlations.T)
            or np.linalg.eigvalsh(correlations)[0] < 1e-9
        ):
            raise Problem(
                "Component {k}'s covariance matrix must be symmetric and positive definite. "
                "Raise its variances, or bring its covariances nearer to 0.",
                k=k,
            )
    return Gaussians(weights, means, covariances, np.zeros(covariances.shape))


def all_shares(points: PointSet, model: Gaussians, hard: bool) -> Work[Floats]:
    """`Gaussians.shares` of every point, a block at a time."""
    found = np.empty((len(model), len(points)))
    for block in _blocks(points):
        found[:, block] = model.shares(points.values[:, block], hard)
        yield block.start / len(points)
    return found


def _wide_e_step(points: PointSet, model: Gaussians, hard: bool) -> Work[tuple[Floats, float]]:
    """The same sums, as the upper triangle of Σᵢ γᵢₖ fᵢ fᵢᵀ for f = (1, z)."""
    size = 1 + points.dimensions
    sums, likelihood = np.zeros((len(model), size, size)), 0.0
    for block in _blocks(points):
        shares, part = _normalise(model.log_joints(points.values[:, block]), hard)
        features = points.features[:, block]
        sums += (shares[:, None] * features) @ features.T
        likelihood += part
        yield None
    i, j = np.triu_indices(size)
    return sums[:, i, j], likelihood


def _blocks(points: PointSet) -> Iterator[slice]:
    size = max(3 * _BLOCK // points.dimensions, 1)
    return (slice(first, first + size) for first in range(0, len(points), size))


def _normalise(joints: Floats, hard: bool) -> tuple[Floats, float]:
    """Turn log joints into shares, in place, and give Σ ln p(x). A tie goes to the first."""
    top = joints.max(axis=0)
    joints -= top
    winners = joints.argmax(axis=0) if hard else None
    np.exp(joints, out=joints)
    sums = joints.sum(axis=0)
    if winners is None:
        joints /= sums
    else:
        joints[:] = winners == np.arange(len(joints))[:, None]
    return joints, float(top.sum() + np.log(sums).sum())


def likeliest(points: PointSet, model: Gaussians) -> NDArray[np.uint8]:
    """Each point's likeliest component."""
    if points.is_wide:
        return model.log_joints(points.values).argmax(axis=0).astype(np.uint8)
    return (points.features.T @ _coefficients(points, model).T).argmax(axis=1).astype(np.uint8)


def _by_odds(coefficients: Floats, features: Floats) -> tuple[Floats, float] | None:
    """A block's sums and log-likelihood from the odds against the first component.

    That spares an exponential for each point, and the search for its largest term. None if the
    odds overflow.
    """
    odds = np.empty((len(coefficients), features.shape[1]))
    odds[0] = 1
    np.matmul(coefficients[1:] - coefficients[0], features, out=odds[1:])
    if odds.max() > _LARGEST_LOG:
        return None
    np.exp(odds[1:], out=odds[1:])
    totals = odds.sum(axis=0)
    odds /= totals
    sums = np.vecdot(odds[:, None], features)
    return sums, float(coefficients[0] @ sums.sum(axis=0) + np.log(totals).sum())


def _coefficients(points: PointSet, model: Gaussians) -> Floats:
    """ln αₖ N(x | μₖ, Σₖ) as a multiple of each feature."""
    means = (model.means - points.centre) / points.scale
    precisions = np.linalg.inv(model.covariances / np.outer(points.scale, points.scale))
    linear = (precisions @ means[..., None])[..., 0]
    front = np.linalg.slogdet(precisions / math.tau)[1] - (linear * means).sum(axis=1)
    constant = model.log_weights + front / 2 - np.log(points.scale).sum()
    d = points.dimensions
    products = [-precisions[:, i, j] / (1 + (i == j)) for i in range(d) for j in range(i, d)]
    return np.array([constant, *linear.T, *products]).T
