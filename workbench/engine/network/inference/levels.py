"""Propagation for small trees, where the cost is the number of numpy calls and not the arithmetic.

All cliques lie in one flat vector, and index arrays made once pass all the messages of a level of
the tree together. It gives what `propagation` gives.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate, groupby
from operator import or_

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

    def send(self, entries: Floats, before: Floats | None = None) -> Floats:
        """Pass the messages up, in place of those that were passed `before`."""
        messages: Floats = np.bincount(self.separator, entries[self.span]).astype(float, copy=False)
        factors = (messages if before is None else messages / before).take(self.above_separator)
        if isinstance(self.above, slice):
            entries[self.above] *= factors
        else:
            np.multiply.at(entries, self.above, factors)
        return messages


@dataclass(frozen=True, eq=False)
class Levels:
    start: Floats
    """After the messages have gone inward with no evidence."""
    levels: tuple[Level, ...]
    sent: tuple[Floats, ...]
    """Those messages, with 1 for 0."""
    homes: Indices
    """The entries of each node's smallest clique."""
    home_states: Indices
    """For each of those, the node's state, numbered through the whole network."""
    paths: tuple[int, ...]
    """For each node, as bits, the levels whose messages its evidence changes."""

    def joints(self, allowed: Mask, nodes: Iterable[int]) -> Floats:
        """P(state, evidence on these nodes) for every state. May raise FloatingPointError."""
        entries, sent = self.start.copy(), list(self.sent)
        entries[self.homes[~allowed[self.home_states]]] = 0
        changed = reduce(or_, (self.paths[node] for node in nodes), 0)
        with np.errstate(under="raise", over="raise"):
            for place in reversed(range(len(sent))):
                if changed >> place & 1:
                    sent[place] = _divisors(self.levels[place].send(entries, sent[place]))
            for level, messages in zip(self.levels, sent, strict=True):
                ratio = np.bincount(level.above_separator, entries[level.above]) / messages
                entries[level.span] *= ratio.take(level.separator)
        return np.bincount(self.home_states, entries[self.homes], len(allowed)).astype(float)


def _divisors(messages: Floats) -> Floats:
    return np.where(messages, messages, 1)


def is_small(tree: Tree) -> bool:
    cliques = [*range(len(tree.cliques)), *tree.parents, *tree.node_homes]
    return sum(tree.entries[clique] for clique in cliques) <= _MOST_INDICES


def flatten(tree: Tree, potentials: Sequence[Floats], states: Sequence[Indices]) -> Levels:
    """`states` numbers each node's states through the whole network. It may underflow too."""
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

    levels: list[Level] = []
    paths = [0]
    for _, group in groupby(range(1, len(tree.cliques)), level_of):
        children, below, above, at = list(group), [], [], 0
        for child in children:
            parent = tree.parents[child]
            paths.append(paths[parent] | 1 << len(levels))
            message = places[at : (at := at + math.prod(tree.shape(child, tree.cliques[parent])))]
            below.append((child, tree.cliques[parent], message))
            above.append((parent, tree.cliques[child], message))
        span = slice(offsets[children[0]], offsets[children[-1] + 1])
        parents = [tree.parents[child] for child in children]
        uppers = entries(parents) if parents[1:] else slice(*offsets[parents[0] : parents[0] + 2])
        levels.append(Level(span, spread(below), uppers, spread(above)))
    start = np.concatenate([potential.ravel() for potential in potentials])
    with np.errstate(under="raise"):
        sent = [_divisors(level.send(start)) for level in reversed(levels)]
    return Levels(
        start,
        tuple(levels),
        tuple(reversed(sent)),
        entries(tree.node_homes),
        spread([(home, (node,), states[node]) for node, home in enumerate(tree.node_homes)]),
        tuple(paths[home] for home in tree.node_homes),
    )
