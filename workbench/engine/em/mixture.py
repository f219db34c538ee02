"""Runs of EM for a Gaussian mixture: the start, the iterations, and means moved on the way."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Column, Floats, Table
from workbench.engine.validation import listed, refusal, whole
from workbench.engine.work import Work, finish

from .arrays import floats
from .gaussians import Gaussians, all_shares, checked, e_step, m_step
from .points import PointSet, table_points
from .stopping import Stopping

MOST_COMPONENTS = 7


def gaussian_mixture(
    points: ArrayLike, components: int, seed: int = 0, start: Sequence[ArrayLike] | None = None
) -> Iterator[MixtureStep]:
    """The mixture after each M step, until no parameter moves by more than 1e-8 of the points'
    spread, or for 1,000 iterations.

    `points` has a row for each point, or one number. `components` is how many Gaussians there are.
    `start` is (weights, means, covariances), and without it `seed` picks points as the first means.

    >>> *_, last = gaussian_mixture([0, 1, 2, 9, 10, 11], 2)
    >>> last.means.round(3).tolist(), last.covariances.round(3).ravel().tolist()
    ([[1.0], [10.0]], [0.667, 0.667])
    """
    values = floats("points", points, (None, None), (None,))
    columns = enumerate(values.reshape(len(values), -1).T)
    table = Table(tuple(Column(str(name), "numeric", cells) for name, cells in columns))
    data, k = table_points(table, list(table.kinds)), whole("components", components)
    if k < 1:
        raise Problem("{name} must be at least {least}.", name="components", least=1)
    check_components(data, k)
    seed = whole("seed", seed)
    model = seeded_start(data, k, seed) if start is None else given_start(start, k, data.dimensions)
    return _steps(data, model, Stopping(most=1000))


def run_mixture(
    points: PointSet, start: Gaussians, hard: bool, stopping: Stopping, moves: Sequence[Move] = ()
) -> Work[MixtureRun]:
    """A run goes on past its last move, even where it had converged or reached its limit."""
    moves = [move for move in moves if 0 <= move.component < len(start)]
    last_move = max((move.iteration for move in moves), default=0)
    states: list[MixtureState] = []
    fitted = start
    while True:
        iteration, model = len(states), fitted
        for move in moves:
            if move.iteration == iteration:
                model = model.moved(move.component, move.mean, move.axes)
        sums, likelihood = yield from e_step(points, model, hard)
        states.append(MixtureState(model, likelihood, fitted))
        if iteration > last_move:
            change = _change(points, states[-2].model, model)
            converged = change <= stopping.tolerance
            if converged or iteration >= last_move + stopping.most:
                reason = stopping.reason(iteration, change)
                return MixtureRun(points, hard, tuple(states), reason, converged)
        fitted = m_step(points, model, sums)
        yield iteration / (last_move + stopping.most)


@dataclass(frozen=True, eq=False)
class MixtureStep:
    """Weights (k,), means (k, d) and covariances (k, d, d), and the log-likelihood under them."""

    weights: Floats
    means: Floats
    covariances: Floats
    log_likelihood: float
    _shares: Callable[[], Work[Floats]] = field(repr=False)

    @cached_property
    def responsibilities(self) -> Floats:
        """The posteriors under this step's parameters, with a row for each point."""
        return finish(self._shares()).T


def _steps(points: PointSet, model: Gaussians, stopping: Stopping) -> Iterator[MixtureStep]:
    sums, _ = finish(e_step(points, model, False))
    for _ in range(stopping.most):
        old, model = model, m_step(points, model, sums)
        sums, likelihood = finish(e_step(points, model, False))
        shares = partial(all_shares, points, model, False)
        yield MixtureStep(model.weights, model.means, model.covariances, likelihood, shares)
        if _change(points, old, model) <= stopping.tolerance:
            return


@dataclass(frozen=True)
class Move:
    """The user put a component's mean here after this iteration, or at the start for 0."""

    iteration: int
    component: int
    mean: tuple[float, float]
    """In one dimension, y is ignored."""
    axes: tuple[int, int] = (0, 1)
    """The coordinates that x and y are."""


@dataclass(frozen=True, eq=False)
class MixtureState:
    """The mixture after an iteration's M step, and after any move of its means."""

    model: Gaussians
    log_likelihood: float
    fitted: Gaussians
    """As the M step left it."""


@dataclass(frozen=True, eq=False)
class MixtureRun:
    """`states[0]` is the start, and `states[i]` follows iteration i."""

    points: PointSet
    hard: bool
    states: tuple[MixtureState, ...]
    reason: Message
    converged: bool

    @property
    def iterations(self) -> int:
        return len(self.states) - 1

    @property
    def end(self) -> MixtureState:
        return self.states[-1]

    def model_at(self, iteration: float) -> Gaussians:
        """The mixture after an iteration that may be only partly made."""
        model = self.states[int(iteration)].model
        return model.towards(self.states[math.ceil(iteration)].model, iteration % 1)

    def shown_shares(self, iteration: int) -> Floats:
        """This iteration's E step, for the points that are drawn: (k, points)."""
        values = self.points.values[:, self.points.shown]
        return self.states[iteration - 1].model.shares(values, self.hard)


def check_components(points: PointSet, components: int) -> None:
    if len(points) < components:
        raise Problem(
            "{components:# component needs|# components need} at least as many points, and "
            "there {points:is #|are #}. Add points, or use fewer components.",
            components=components,
            points=len(points),
        )


def given_start(start: Sequence[ArrayLike], k: int, d: int) -> Gaussians:
    """From (weights, means, covariances). In one dimension the last two may be plain lists."""
    if len(parts := listed("start", start)) != 3:
        raise refusal("start", Message("(weights, means, covariances)"), start)
    plain = [(k,), (k, 1)] * (d == 1)
    return checked(
        floats("weights", parts[0], (k,)),
        floats("means", parts[1], (k, d), *plain).reshape(k, d),
        floats("covariances", parts[2], (k, d, d), *plain).reshape(k, d, d),
    )


def seeded_start(points: PointSet, components: int, seed: int) -> Gaussians:
    """Equal weights, a fraction 1/k² of the points' variance, and points as the means.

    Each point is picked with a chance that grows with its distance from those already picked.
    """
    check_components(points, components)
    random = np.random.default_rng(seed)
    z = points.features[1 : 1 + points.dimensions, points.candidates]
    nearest, picked = np.full(z.shape[1], np.inf), [int(random.integers(z.shape[1]))]
    while len(picked) < components:
        nearest = np.minimum(nearest, np.linalg.norm(z - z[:, picked[-1:]], axis=0))
        chances = nearest / nearest.sum() if nearest.any() else None
        picked.append(int(random.choice(len(nearest), p=chances)))
    means = points.values[:, points.candidates[picked]].T
    covariances = np.tile(np.diag((points.scale / components) ** 2), (components, 1, 1))
    weights = np.full(components, 1 / components)
    # From left to right, so that colours mostly keep their places from one start to the next.
    return Gaussians(
        weights, means[means[:, 0].argsort(kind="stable")], covariances, 0 * covariances
    )


def _change(points: PointSet, old: Gaussians, new: Gaussians) -> float:
    """The largest change of a parameter, in units of the points' standard deviation."""
    units = np.outer(points.scale, points.scale)
    return float(
        max(
            np.abs(new.weights - old.weights).max(),
            np.abs((new.means - old.means) / points.scale).max(),
            np.abs((new.covariances - old.covariances) / units).max(),
        )
    )


def notes(run: MixtureRun) -> tuple[Message, ...]:
    """What is peculiar about this run, with the remedy."""
    points, start, end = run.points, run.states[0].model, run.end.model
    found = list(points.origin.notes)
    if len(points.shown) < len(points):
        found.append(
            Message(
                "EM uses all {n} points, and {shown} of them are drawn.",
                n=len(points),
                shown=len(points.shown),
            )
        )
    if len(np.unique(start.means, axis=0)) < len(start):
        found.append(
            Message("Components that start equal cannot be told apart. Drag their means apart.")
        )
    if end.collapsed:
        found.append(
            Message(
                "Component {k} collapses, so its variance is held at a floor. "
                "Try another start, or fewer components.",
                k=[k + 1 for k in end.collapsed],
            )
        )
    if empty := [k + 1 for k, weight in enumerate(end.weights) if not weight]:
        found.append(
            Message(
                "Component {k} gets no point, so its weight is 0 and it stays where it was. "
                "Try another start.",
                k=empty,
            )
        )
    return tuple(found)
