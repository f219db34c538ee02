"""The junction tree of a graph. Nodes are numbers here, and a clique lists them in order."""

from __future__ import annotations

import math
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heapify, heappop, heappush
from itertools import combinations

from workbench.engine.message import Problem
from workbench.engine.work import Work

MEMORY_LIMIT = 512 * 2**20
"""The bytes that exact inference may take."""

MOST_ENTRIES = MEMORY_LIMIT // 32
"""Each entry of a clique is a float, kept once and worked on in up to three copies."""

Clique = tuple[int, ...]


def junction_tree(sizes: Sequence[int], families: Sequence[Clique]) -> Work[Tree | None]:
    """None if the tree would pass the memory limit."""
    order = []
    for node, neighbours in min_fill(sizes, [[n for n in f if sizes[n] > 1] for f in families]):
        if sizes[node] * math.prod(sizes[n] for n in neighbours) > MOST_ENTRIES:
            return None
        order.append((node, neighbours))
        if len(order) % 256 == 0:
            yield None
    cliques, separators = _maximal_cliques(order)
    entries = [math.prod(sizes[node] for node in clique) for clique in cliques]
    if sum(entries) > MOST_ENTRIES:
        return None
    links = _join(cliques, separators, entries)
    found, parents, depths = [-1, *(centres := _centres(links))], [0] * (len(centres) + 1), [0]
    depths += [1] * len(centres)
    for place, clique in enumerate(found):
        for other in links[clique] if place else ():
            if other != found[parents[place]]:
                found.append(other)
                parents.append(place)
                depths.append(depths[place] + 1)
    ordered = ((), *(tuple(sorted(cliques[clique])) for clique in found[1:]))
    return Tree(tuple(sizes), tuple(families), ordered, tuple(parents), tuple(depths))


def min_fill(
    sizes: Sequence[int], families: Sequence[Sequence[int]], keep: Container[int] = ()
) -> Iterator[tuple[int, Clique]]:
    """An elimination order for the families' nodes, each with its neighbours at that time.

    Next is the node that adds the fewest edges, then the one with the smallest table.
    """
    near: dict[int, set[int]] = {}
    for family in families:
        for node in family:
            near.setdefault(node, set()).update(family)
    for node, others in near.items():
        others.remove(node)
    fill = {v: sum(len(n) - 1 - len(n & near[u]) for u in n) // 2 for v, n in near.items()}
    cells = {v: sizes[v] * math.prod(sizes[u] for u in n) for v, n in near.items()}
    queue = [(fill[node], cells[node], node) for node in near]
    heapify(queue)
    while queue:
        added, size, node = heappop(queue)
        if node in keep or node not in near or (added, size) != (fill[node], cells[node]):
            continue
        neighbours = tuple(sorted(near[node]))
        yield node, neighbours
        # Each edge corrects the counts that it touches, so none is ever counted afresh.
        changed = set(neighbours)
        for a, b in combinations(neighbours if added else (), 2):
            if b not in near[a]:
                common = near[a] & near[b]
                changed |= common
                for other in common:
                    fill[other] -= 1
                for end, far in ((a, b), (b, a)):
                    fill[end] += len(near[end]) - len(common)
                    cells[end] *= sizes[far]
                    near[end].add(far)
        for other in neighbours:
            fill[other] -= len(near[other]) - len(neighbours)
            cells[other] //= sizes[node]
            near[other].remove(node)
        del near[node]
        for other in changed:
            heappush(queue, (fill[other], cells[other], other))


@dataclass(frozen=True, eq=False)
class Tree:
    """Cliques by depth, below an empty root that joins the graph's separate parts.

    A node with a single state is in no clique: the root stands for it.
    """

    sizes: tuple[int, ...]
    families: tuple[Clique, ...]
    """The axes of each node's table, in that table's order."""
    cliques: tuple[Clique, ...]
    parents: tuple[int, ...]
    depths: tuple[int, ...]

    @cached_property
    def entries(self) -> list[int]:
        return [math.prod(self.sizes[node] for node in clique) for clique in self.cliques]

    @cached_property
    def node_homes(self) -> list[int]:
        """The smallest clique that holds each node."""
        return [holders[0] if holders else 0 for holders in self._holders]

    @cached_property
    def family_homes(self) -> list[int]:
        """The smallest clique that holds each node's family."""
        members = [set(clique) for clique in self.cliques]
        return [
            next(c for c in self._holders[family[-1]] if members[c].issuperset(family))
            if family
            else 0
            for family in ([n for n in whole if self.sizes[n] > 1] for whole in self.families)
        ]

    @cached_property
    def _holders(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.sizes]
        for index in sorted(range(len(self.cliques)), key=self.entries.__getitem__):
            for node in self.cliques[index]:
                found[node].append(index)
        return found

    def shape(self, clique: int, of: Sequence[int] | None = None) -> list[int]:
        """The clique's shape or, with `of`, that of a table over those nodes laid along it."""
        return [self.sizes[n] if of is None or n in of else 1 for n in self.cliques[clique]]

    def axes_outside(self, clique: int, nodes: Sequence[int]) -> tuple[int, ...]:
        return tuple(axis for axis, node in enumerate(self.cliques[clique]) if node not in nodes)


def too_large() -> Problem:
    return Problem(
        "Exact inference on this network needs more than the limit of {limit} MB. "
        "Remove some arcs, or use fewer states.",
        limit=MEMORY_LIMIT // 2**20,
    )


def _maximal_cliques(order: list[tuple[int, Clique]]) -> tuple[list[frozenset[int]], list[Clique]]:
    """The cliques, each with what it shares with those before it."""
    cliques: list[frozenset[int]] = []
    separators, places = [], dict[frozenset[int], int]()
    for node, neighbours in reversed(order):
        members = frozenset(neighbours)
        place = places.pop(members, len(cliques))
        if place == len(cliques):
            cliques.append(members)
            separators.append(neighbours)
        cliques[place] = members | {node}
        places[cliques[place]] = place
    return cliques, separators


def _join(
    cliques: list[frozenset[int]], separators: list[Clique], entries: list[int]
) -> list[list[int]]:
    """Each clique joins the smallest earlier one that will do, as a message costs both sizes."""
    links: list[list[int]] = [[] for _ in cliques]
    holders: dict[int, list[int]] = {}
    for index, (clique, separator) in enumerate(zip(cliques, separators, strict=True)):
        if separator:
            fitting = (c for c in holders[separator[0]] if cliques[c].issuperset(separator))
            other = min(fitting, key=entries.__getitem__)
            links[index].append(other)
            links[other].append(index)
        for node in clique:
            holders.setdefault(node, []).append(index)
    return links


def _centres(links: list[list[int]]) -> list[int]:
    """The middle clique of each separate part, which gives the tree its fewest levels."""
    degrees = [len(others) for others in links]
    peeled = [clique for clique, degree in enumerate(degrees) if degree <= 1]
    centres = []
    for clique in peeled:
        if degrees[clique] == 0:
            centres.append(clique)
        degrees[clique] = -1
        for other in links[clique]:
            degrees[other] -= 1
            if degrees[other] == 1:
                peeled.append(other)
    return centres
