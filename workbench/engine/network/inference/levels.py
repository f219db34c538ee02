"""Propagation for small trees, where the cost is the number of numpy calls and not the arithmetic.

All cliques lie in one flat vector, and index arrays made once pass all the messages of a level of
the tree together. It gives what `propagation` gives.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

import numpy as np
from numpy.typing import NDArray

from workbench.engine.tables.table import Floats, Mask

from .junction import Tree

Indices = NDArray[np.intp]
_MOST_INDICES = 3_000_000
_LARGE = 5000
"""A message to a clique of this many entries is worth numpy calls of its own."""


@dataclass(frozen=True, eq=False)
class Level:
    span: slice
    separator: Indices
    """For each entry of the span, the entry of its clique's message that it adds to."""
    above: Indices | slice
    """The entries of each clique's parent. One parent's are a slice, which needs no copy."""
    above_separator: Indices


@dataclass(frozen=True, eq=False)
class Levels:
    start: Floats
    levels: tuple[Level, ...]
    homes: Indices
    """The entries of each node's smallest clique."""
    home_states: Indices
    """For each of those, the node's state, numbered through the whole network."""

    def joints(self, allowed: Mask) -> Floats:
        """P(state, evidence) for every state. An underflow raises FloatingPointError."""
        entries = self.start.copy()
        entries[self.homes[~allowed[self.home_states]]] = 0
        messages = []
        with np.errstate(under="raise"):
            for level in reversed(self.levels):
                messages.append(np.bincount(level.separator, entries[level.span]))
                factors = messages[-1].take(level.above_separator)
                if isinstance(level.above, slice):
                    entries[level.above] *= factors
                else:
                    np.multiply.at(entries, level.above, factors)
            for level, sent in zip(self.levels, reversed(messages), strict=True):
                ratio = np.bincount(level.above_separator, entries[level.above])
                entries[level.span] *= (ratio / np.where(sent, sent, 1)).take(level.separator)
        return np.bincount(self.home_states, entries[self.homes], len(allowed)).astype(float)


def is_small(tree: Tree) -> bool:
    cliques = [*range(len(tree.cliques)), *tree.parents, *tree.node_homes]
    return sum(tree.entries[clique] for clique in cliques) <= _MOST_INDICES


def flatten(tree: Tree, potentials: Sequence[Floats], states: Sequence[Indices]) -> Levels:
    """`states` gives each node's states their numbers in the whole network."""
    offsets = [0, *accumulate(tree.entries)]
    places = np.arange(offsets[-1])

    def entries(cliques: Sequence[int]) -> Indices:
        return np.concatenate([places[offsets[c] : offsets[c + 1]] for c in cliques])

    def spread(tables: Sequence[tuple[int, Sequence[int], Indices]]) -> Indices:
        """Each table over some nodes, repeated to fill its clique."""
        found, at = np.empty(sum(tree.entries[clique] for clique, *_ in tables), np.intp), 0
        for clique, nodes, values in tables:
            part = found[at : (at := at + tree.entries[clique])]
            part.reshape(tree.shape(clique))[...] = values.reshape(tree.shape(clique, nodes))
        return found

    def level_of(child: int) -> tuple[int, int]:
        return tree.depths[child], child if tree.entries[tree.parents[child]] > _LARGE else 0

    levels = []
    for _, group in groupby(range(1, len(tree.cliques)), level_of):
        children, below, above, at = list(group), [], [], 0
        for child in children:
            parent = tree.parents[child]
            message = places[at : (at := at + math.prod(tree.shape(child, tree.cliques[parent])))]
            below.append((child, tree.cliques[parent], message))
            above.append((parent, tree.cliques[child], message))
        span = slice(offsets[children[0]], offsets[children[-1] + 1])
        parents = [tree.parents[child] for child in children]
        uppers = entries(parents) if parents[1:] else slice(*offsets[parents[0] : parents[0] + 2])
        levels.append(Level(span, spread(below), uppers, spread(above)))
    return Levels(
        np.concatenate([potential.ravel() for potential in potentials]),
        tuple(levels),
        entries(tree.node_homes),
        spread([(home, (node,), states[node]) for node, home in enumerate(tree.node_homes)]),
    )
