"""Runs of EM for a Gaussian mixture: the start, the iterations, and means moved on the way."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Floats
from workbench.engine.work import Work

from .gaussians import Gaussians, e_step, m_step
from .points import PointSet
from .stopping import Stopping

MOST_COMPONENTS = 7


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
                model = model.moved(move.component, move.mean)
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


@dataclass(frozen=True)
class Move:
    """The user put a component's mean here after this iteration, or at the start for 0."""

    iteration: int
    component: int
    mean: tuple[float, float]
    """In one dimension, y is ignored."""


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


def seeded_start(points: PointSet, components: int, seed: int) -> Gaussians:
    """Equal weights, a fraction 1/k² of the points' variance, and points as the means.

    Each point is picked with a chance that grows with its distance from those already picked.
    """
    check_components(points, components)
    random = np.random.default_rng(seed)
    z = points.features[1 : 1 + points.dimensions, points.shown]
    nearest, picked = np.full(z.shape[1], np.inf), [int(random.integers(z.shape[1]))]
    while len(picked) < components:
        nearest = np.minimum(nearest, np.linalg.norm(z - z[:, picked[-1:]], axis=0))
        chances = nearest / nearest.sum() if nearest.any() else None
        picked.append(int(random.choice(len(nearest), p=chances)))
    means = points.values[:, points.shown[picked]].T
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
