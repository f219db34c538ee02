"""Hugin propagation, a clique at a time. Every array has a last axis, for several cases."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.engine.logarithms import logs_of
from workbench.engine.tables.table import Floats
from workbench.engine.work import Work

from .junction import Tree

Axes = tuple[int, ...]
_SMALLEST_SAFE = 1e-200
"""Above this total, whatever underflowed on the way is too small to show in any result."""


@dataclass(frozen=True, eq=False)
class Algebra:
    """How probabilities are held, multiplied, divided (0/0 is 0) and summed out."""

    hold: Callable[[Any], Floats]
    to_logs: Callable[[Floats], Floats]
    times: np.ufunc
    over: Callable[[Floats, Floats], Floats]
    collapse: Callable[[Floats, Axes], Floats]


def log_sum(logs: Floats, axes: Axes) -> Floats:
    """ln Σ exp over these axes."""
    top = _finite(logs.max(axes, keepdims=True))
    return logs_of(np.exp(logs - top).sum(axes)) + top.squeeze(axes)


def _finite(logs: Floats) -> Floats:
    return np.where(logs == -np.inf, 0, logs)


def _log_ratio(above: Floats, below: Floats) -> Floats:
    return above - _finite(below)


PLAIN = Algebra(
    np.asarray, logs_of, np.multiply, lambda a, b: a / np.where(b, b, 1), lambda a, x: a.sum(x)
)
LOGS = Algebra(logs_of, np.asarray, np.add, _log_ratio, log_sum)
BEST = Algebra(logs_of, np.asarray, np.add, _log_ratio, lambda a, axes: a.max(axes))
"""The maximum in place of the sum, for the most probable explanation."""


def potentials(tree: Tree, tables: Sequence[Floats], algebra: Algebra) -> Work[list[Floats]]:
    """For each clique, the product of the CPTs that it was given."""
    found = [np.full([*tree.shape(c), 1], algebra.hold(1.0)) for c in range(len(tree.cliques))]
    for family, home, table in zip(tree.families, tree.family_homes, tables, strict=True):
        ordered = table.transpose(sorted(range(len(family)), key=family.__getitem__))
        laid = algebra.hold(ordered).reshape(*tree.shape(home, family), 1)
        algebra.times(found[home], laid, out=found[home])
        if found[home].size > 10_000:
            yield None
    return found


def collect(
    tree: Tree, start: Sequence[Floats], findings: Mapping[int, Any], algebra: Algebra
) -> Work[tuple[list[Floats], dict[int, Floats]]]:
    """Messages from the leaves inward, after which the root holds P(evidence).

    A finding is a mask of the node's states by case. Returns the cliques and their messages.
    """
    cases = max((mask.shape[1] for mask in findings.values()), default=1)
    cliques = [np.repeat(potential, cases, axis=-1) for potential in start]
    for node, mask in findings.items():
        home = tree.node_homes[node]
        laid = algebra.hold(mask).reshape(*tree.shape(home, (node,)), cases)
        algebra.times(cliques[home], laid, out=cliques[home])
    messages = {}
    for child in range(len(cliques) - 1, 0, -1):
        parent = tree.parents[child]
        axes = tree.axes_outside(child, tree.cliques[parent])
        messages[child] = algebra.collapse(cliques[child], axes)
        laid = messages[child].reshape(*tree.shape(parent, tree.cliques[child]), cases)
        algebra.times(cliques[parent], laid, out=cliques[parent])
        if cliques[parent].size > 100_000:
            yield None
    return cliques, messages


def distribute(
    tree: Tree, cliques: list[Floats], messages: Mapping[int, Floats], algebra: Algebra
) -> Work[None]:
    """Messages from the root outward, after which each clique holds P(its nodes | evidence)."""
    cliques[0] = algebra.over(cliques[0], cliques[0])
    for child in range(1, len(cliques)):
        parent = tree.parents[child]
        axes = tree.axes_outside(parent, tree.cliques[child])
        ratio = algebra.over(algebra.collapse(cliques[parent], axes), messages[child])
        laid = ratio.reshape(*tree.shape(child, tree.cliques[parent]), -1)
        algebra.times(cliques[child], laid, out=cliques[child])
        if cliques[parent].size > 100_000:
            yield None


def is_safe(totals: Floats) -> bool:
    """Whether plain products sufficed for these values of P(evidence)."""
    return bool(totals.min() > _SMALLEST_SAFE)
