"""Filling a table's gaps by draws from a graph, which is the E step of structural EM.

Each gap is first drawn from its own column. Then the tables are fitted, and Gibbs sweeps redraw
each node's gaps in all the rows at once.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import count, smoothed
from workbench.engine.network.graph import children_of, parents_of
from workbench.engine.network.model import Arc
from workbench.engine.tables.table import Categories, Floats
from workbench.engine.work import Work, portion

from .dataset import Dataset
from .fitting import check_table_size
from .parameter_em import fit_by_em
from .scoring import Filling

States = Mapping[str, tuple[str, ...]]

SWEEPS = 10
MOST_COPIES = 20
_ENOUGH_ROWS = 2000
"""A smaller table is filled several times over, so that one lucky draw makes no arc: once for each
hundredth of its cells that is missing."""
_SMOOTHING = 0.5
_HIDDEN_ITERATIONS = 50
_BLOCK = 200_000


def fill(dataset: Dataset, states: States, arcs: Sequence[Arc], seed: int) -> Work[Filling]:
    """`states` lists every node. One with no column is hidden, and all its cells are gaps."""
    random, rows = np.random.default_rng(seed), len(dataset.table)
    known = (rows * len(dataset.columns) - dataset.gaps) / max(rows * len(states), 1)
    copies = math.ceil(min(_ENOUGH_ROWS / max(rows, 1), 100 * (1 - known), MOST_COPIES)) or 1
    parents, children = parents_of(states, arcs), children_of(states, arcs)
    columns, gaps = {}, {}
    for node, labels in states.items():
        check_table_size(node, [len(states[name]) for name in (*parents[node], node)])
        own = dataset.columns.get(node) or Categories.of(labels, np.full(rows, len(labels)))
        columns[node] = Categories(labels, np.tile(own.codes, copies))
        if len(places := np.flatnonzero(~np.tile(own.known, copies))):
            gaps[node] = places
        yield None
    drawn = [node for node in gaps if parents[node] or children[node]]
    families = {
        name: [columns[member] for member in (*parents[name], name)]
        for node in drawn
        for name in (node, *children[node])
    }
    # The rows that have a whole family give its first table.
    tables = yield from _fitted(families, copies)
    for node, places in gaps.items():
        chances = smoothed(count([columns[node]]) / copies, _SMOOTHING)
        columns[node].codes[places] = random.choice(len(chances), len(places), p=chances)
        yield None
    if hidden := any(node not in dataset.columns for node in drawn):
        # Draws alone would take hundreds of sweeps to tell a hidden node's states apart.
        work = fit_by_em(dataset, states, arcs, _SMOOTHING, None, seed, _HIDDEN_ITERATIONS)
        fits = (yield from portion(work, 0, 0.5)).fits
        tables = {name: np.log(fits[name].variable.cpt) for name in families}
    for sweep in range(SWEEPS if drawn else 0):
        for node in drawn:
            blanket = [(families[name], tables[name]) for name in (node, *children[node])]
            step = max(_BLOCK // columns[node].size // len(blanket), 1)
            for start in range(0, len(gaps[node]), step):
                _redraw(columns[node], gaps[node][start : start + step], blanket, random)
                yield (hidden + sweep / SWEEPS) / (hidden + 1)
        if sweep % 2 and sweep < SWEEPS - 1 and not hidden:
            tables = yield from _fitted(families, copies)
    return Filling(columns, copies, frozenset(arcs))


def _fitted(families: Mapping[str, Sequence[Categories]], copies: int) -> Work[dict[str, Floats]]:
    """As logarithms."""
    found = {}
    for node, family in families.items():
        found[node] = np.log(smoothed(count(family) / copies, _SMOOTHING))
        yield None
    return found


def _redraw(
    column: Categories,
    rows: NDArray[np.intp],
    blanket: Sequence[tuple[Sequence[Categories], Floats]],
    random: np.random.Generator,
) -> None:
    """P(x | the rest of the row) ∝ P(x | π) ∏ P(child | its parents)"""
    logs, every = np.zeros((column.size, len(rows))), np.arange(column.size)[:, None]
    for family, table in blanket:
        logs += table[tuple(every if each is column else each.codes[rows] for each in family)]
    bounds = np.exp(logs - logs.max(axis=0)).cumsum(axis=0)
    column.codes[rows] = (bounds[:-1] < random.random(len(rows)) * bounds[-1]).sum(axis=0)
