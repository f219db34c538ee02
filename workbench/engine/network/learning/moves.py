"""Adding, removing and reversing arcs, on graphs held as bits so that a search step is cheap."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from workbench.engine.tables.table import Floats

NOISE = 1e-6
"""Scores closer than this are tied, and the order of the columns decides."""

Parents = list[int]
"""A graph on numbered nodes: for each, its parents as the bits of an integer."""


@lru_cache(maxsize=4096)
def members(bits: int) -> tuple[int, ...]:
    found = []
    while bits:
        found.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return tuple(found)


def make_move(graph: Parents, parent: int, child: int) -> tuple[int, ...]:
    """Remove parent → child if it is there. Otherwise add it, in place of its reverse if need be.

    Returns the nodes whose parents changed.
    """
    graph[child] ^= 1 << parent
    if graph[parent] >> child & 1:
        graph[parent] ^= 1 << child
        return parent, child
    return (child,)


def closes_cycle(graph: Parents, parent: int, child: int) -> bool:
    """Whether the child is an ancestor of the parent, other than by an arc between the two."""
    return bool(_ancestors(graph, graph[parent] & ~(1 << child), {}) >> child & 1)


def _ancestors(graph: Parents, nodes: int, known: dict[int, int]) -> int:
    """These nodes and all above them. `known` holds the ancestors of some nodes already."""
    seen = waiting = nodes
    while waiting:
        node = waiting.bit_length() - 1
        waiting ^= 1 << node
        if node in known:
            seen |= known[node]
        else:
            waiting |= graph[node] & ~seen
            seen |= waiting
    return seen


def ranked_moves(graph: Parents, changes: Floats, below: float) -> Iterator[tuple[int, int, float]]:
    """(parent, child, change) for each `make_move` that closes no cycle, best first."""
    size = len(graph)
    packed = np.frombuffer(b"".join(p.to_bytes(-(-size // 8), "little") for p in graph), np.uint8)
    is_parent = np.unpackbits(packed.reshape(size, -1), 1, size, "little").view(bool)
    moves = (changes.T + np.where(is_parent, changes, 0)).ravel()
    # Most of the best moves close a cycle, and the same few nodes' ancestors tell which.
    known: dict[int, int] = {}
    for place in _ascending(moves, np.flatnonzero(moves < below)):
        parent, child = divmod(place, size)
        if graph[parent] >> child & 1:
            above = _ancestors(graph, graph[parent] ^ 1 << child, known)
        elif parent in known:
            above = known[parent]
        else:
            above = known[parent] = _ancestors(graph, graph[parent], known)
        if not above >> child & 1:
            yield parent, child, float(moves[place])


def _ascending(values: Floats, places: NDArray[np.intp]) -> Iterator[int]:
    """Seldom are more than the first few wanted, so the rest are sorted only on demand."""
    keys = np.round(values[places] / NOISE)
    first = keys <= (np.partition(keys, 40)[40] if len(keys) > 80 else np.inf)
    for part in (first, ~first):
        yield from places[part][np.argsort(keys[part], kind="stable")].tolist()
