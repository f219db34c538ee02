"""CPTs by EM, for missing cells and hidden nodes.

The E step shares each row out over the states that it may have, and the M step fits the tables to
those expected counts. The objective, LL + λ Σ ln θ over the fitted entries, never falls.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import count, smoothed
from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, Problem
from workbench.engine.network.graph import parents_of
from workbench.engine.network.inference.batches import propagate_rows
from workbench.engine.network.inference.junction import Tree, junction_tree, too_large
from workbench.engine.network.inference.propagation import PLAIN, Algebra
from workbench.engine.network.model import Arc
from workbench.engine.tables.table import Categories, Floats, Mask
from workbench.engine.work import Work, portion

from .dataset import Dataset
from .fitting import NodeFit, check_table_size
from .scoring import combinations_seen

MOST_ITERATIONS = 200
TOLERANCE = 1e-6
"""EM stops when the objective rises by less than this for each row."""

_SORTED_CELLS = 2_000_000


def fit_by_em(
    dataset: Dataset,
    states: Mapping[str, Sequence[str]],
    arcs: Sequence[Arc],
    smoothing: float = 1,
    fixed: Mapping[str, Floats] | None = None,
    seed: int = 0,
    most_iterations: int = MOST_ITERATIONS,
) -> Work[EmRun]:
    """`states` lists every node, hidden ones too. A node in `fixed` keeps the CPT given there.

    A node's parents are in the order of `arcs`. The seed draws the hidden nodes' first tables.
    """
    fixed, place = fixed or {}, {node: index for index, node in enumerate(states)}
    named = [(*parents, node) for node, parents in parents_of(states, arcs).items()]
    for family in named:
        check_table_size(family[-1], [len(states[node]) for node in family])
    families = [tuple(place[node] for node in family) for family in named]
    tree = yield from junction_tree([len(labels) for labels in states.values()], families)
    if tree is None:
        raise too_large()
    columns = [dataset.columns.get(node) for node in states]
    rows = yield from _sort_rows(tree, columns, len(dataset.table))
    random, tables = np.random.default_rng(seed), []
    for node, members in zip(states, families, strict=True):
        tables.append(
            fixed[node] if node in fixed else _first_table(tree, members, columns, random)
        )
        yield None
    fitted = [place[node] for node in states if node not in fixed]
    counts, log_likelihood = yield from _expect(tree, tables, rows)
    curve, objectives = [], list[float]()
    reason = Message("EM stopped at its limit of {most} iterations.", most=most_iterations)
    for done in range(max(most_iterations, 1) + 1):
        if done:
            used = counts
            for index in fitted:
                tables[index] = smoothed(used[index], smoothing)
            share = done / (most_iterations + 1)
            counts, log_likelihood = yield from portion(_expect(tree, tables, rows), share, share)
        prior = sum(smoothing * float(np.log(tables[n]).sum()) for n in fitted if smoothing)
        curve.append(log_likelihood)
        objectives.append(log_likelihood + prior)
        if done and objectives[-1] - objectives[-2] <= TOLERANCE * len(dataset.table):
            reason = Message("EM converged after {n:# iteration|# iterations}.", n=done)
            break
    fits = {}
    for index in fitted:
        labels = tuple(tuple(states[node]) for node in named[index])
        fits[named[index][-1]] = NodeFit(
            dataset, named[index], labels, used[index], smoothing, True
        )
    return EmRun(fits, tuple(curve), tuple(objectives), reason)


@dataclass(frozen=True, eq=False)
class EmRun:
    fits: dict[str, NodeFit]
    """For each node that is not fixed. The counts are expected ones."""
    log_likelihoods: tuple[float, ...]
    """Of the cells that are there: at the start, and after each iteration."""
    objectives: tuple[float, ...]
    reason: Message
    """Why it stopped."""


@dataclass(frozen=True, eq=False)
class _Rows:
    """Complete rows are counted once. The others are kept, each distinct one with its number."""

    counts: list[Floats]
    columns: dict[int, Categories]
    weights: Floats


def needs_em(dataset: Dataset, nodes: Sequence[str]) -> bool:
    """Whether one of these nodes is hidden or has a missing cell."""
    return any(n not in dataset.columns or not dataset.columns[n].known.all() for n in nodes)


def _first_table(
    tree: Tree, family: Sequence[int], columns: list[Categories | None], random: np.random.Generator
) -> Floats:
    """From the rows at hand. Equal tables would keep a hidden node's states equal for ever."""
    seen = [column for node in family if (column := columns[node])]
    if len(seen) == len(family):
        return smoothed(count(seen), 1)
    return smoothed(random.random([tree.sizes[node] for node in family]), 0.5)


def _sort_rows(tree: Tree, columns: list[Categories | None], rows: int) -> Work[_Rows]:
    seen = {node: column for node, column in enumerate(columns) if column}
    complete: Mask = np.full(rows, len(seen) == len(columns))
    for column in seen.values():
        complete &= column.known
    counts = []
    for family in tree.families:
        counts.append(np.zeros([tree.sizes[node] for node in family]))
        if complete.any():
            counts[-1] += count([seen[node] for node in family], complete)
        yield None
    if not seen or complete.all():
        return _Rows(counts, {}, np.empty(0))
    examples, weights = yield from _distinct(list(seen.values()), np.flatnonzero(~complete))
    for node, column in seen.items():
        seen[node] = column.take(examples)
        yield None
    return _Rows(counts, seen, weights)


def _distinct(
    columns: list[Categories], rows: NDArray[np.intp]
) -> Work[tuple[NDArray[np.intp], Floats]]:
    """One of each kind of row, and how many it stands for. Each stretch is sorted on its own."""
    examples, weights, step = [], [], min(100_000, _SORTED_CELLS // len(columns))
    for start in range(0, len(rows), step):
        yield None
        some = rows[start : start + step]
        keys, sizes = combinations_seen(
            [Categories((*c.labels, ""), c.codes[some]) for c in columns]
        )
        examples.append(np.zeros(len(sizes), np.intp))
        examples[-1][keys] = some
        weights.append(sizes)
    return np.concatenate(examples), np.concatenate(weights).astype(float)


def _expect(tree: Tree, tables: list[Floats], rows: _Rows) -> Work[tuple[list[Floats], float]]:
    """The expected counts and LL."""
    log_likelihood = sum(
        float(counts[counts > 0] @ logs_of(table[counts > 0]))
        for counts, table in zip(rows.counts, tables, strict=True)
    )
    sums = [np.zeros(tree.shape(clique)) for clique in range(len(tree.cliques))]

    def add_up(block: slice, algebra: Algebra, cliques: list[Floats]) -> None:
        for total, clique in zip(sums, cliques, strict=True):
            chances = clique if algebra is PLAIN else np.exp(clique)
            total += np.einsum("...r,r", chances, rows.weights[block])

    logs = yield from propagate_rows(tree, tables, rows.columns, len(rows.weights), add_up)
    log_likelihood += float((logs * rows.weights).sum())
    if log_likelihood == -np.inf:
        raise Problem(
            "A typed table gives probability 0 to a row of the data. "
            "Change its zeros, or fit that table too."
        )
    found = []
    for family, home, counts in zip(tree.families, tree.family_homes, rows.counts, strict=True):
        expected = sums[home].sum(tree.axes_outside(home, family))
        ordered = sorted(family)
        expected = expected.reshape([tree.sizes[node] for node in ordered])
        found.append(counts + expected.transpose([ordered.index(node) for node in family]))
    return found, log_likelihood
