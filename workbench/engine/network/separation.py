"""d-separation: two nodes are independent given the known ones if every path is blocked."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import Literal

from workbench.engine.message import Message, Problem
from workbench.engine.work import Work, finish

from .graph import ancestors, descendants
from .model import Arc

MOST_PATHS = 12
"""How many open paths are listed, and how many blocked ones."""

_MOST_TRIES = 3000
_Links = dict[str, list[tuple[str, bool]]]
"""For each node its neighbours, and whether each is a child."""
_Passable = Callable[[str, bool], bool]
"""Whether a path gets past a node, given whether both its arrows there point at the node."""


def d_separation(arcs: Sequence[Arc], first: str, second: str, known: Sequence[str]) -> Separation:
    """
    >>> found = d_separation([("A", "C"), ("B", "C"), ("C", "D")], "A", "B", ["D"])
    >>> str(found.open[0]), str(found.open[0].junctions[0].words)
    ('A → C ← B', 'V-structure at C: open, as its descendant D is known.')
    """
    return finish(follow_paths(arcs, first, second, known))


def follow_paths(
    arcs: Sequence[Arc], first: str, second: str, known: Sequence[str]
) -> Work[Separation]:
    if first == second or first in known or second in known:
        raise Problem("Pick two different nodes that are not among the known ones.")
    links: _Links = {first: [], second: []}
    for parent, child in arcs:
        links.setdefault(parent, []).append((child, True))
        links.setdefault(child, []).append((parent, False))
    present, given, above_given = set(arcs), set(known), set(ancestors(arcs, known))

    def passable(node: str, collides: bool) -> bool:
        return node in above_given if collides else node not in given

    def junction(before: str, node: str, after: str) -> Junction:
        heads = ((before, node) in present) + ((after, node) in present)
        witnesses = descendants(arcs, [node]) if heads == 2 and node in above_given else [node]
        witness = next((other for other in witnesses if other in given), None)
        if heads == 2:
            return Junction(node, "V-structure", witness)
        return Junction(node, "chain" if heads else "common parent", witness)

    def path(nodes: tuple[str, ...]) -> Path:
        steps = tuple((a, b) if (a, b) in present else (b, a) for a, b in pairwise(nodes))
        return Path(nodes, steps, tuple(map(junction, nodes, nodes[1:], nodes[2:])))

    opened: list[Path] = []
    blocked: list[Path] = []
    for nodes in filter(None, (yield from _paths(links, first, second, passable, MOST_PATHS))):
        opened.append(path(nodes))
        yield None
    shortest = yield from _paths(links, first, second, lambda *_: True, 4 * MOST_PATHS)
    for nodes in filter(None, shortest):
        if len(blocked) < MOST_PATHS and not (found := path(nodes)).is_open:
            blocked.append(found)
        yield None
    return Separation(tuple(opened), tuple(blocked), len(opened) + len(blocked) == len(shortest))


@dataclass(frozen=True)
class Junction:
    """A node inside a path, with the two arcs that meet there."""

    node: str
    kind: Literal["common parent", "chain", "V-structure"]
    known: str | None
    """The node if it is known or, in a V-structure, its nearest known descendant."""

    @property
    def is_open(self) -> bool:
        return (self.known is not None) == (self.kind == "V-structure")

    @property
    def words(self) -> Message:
        node = self.node
        if self.known:
            reason = Message("{node} is known", node=node)
            if self.known != node:
                reason = Message("its descendant {node} is known", node=self.known)
        elif self.kind == "V-structure":
            reason = Message("neither {node} nor a descendant is known", node=node)
        else:
            reason = Message("{node} is not known", node=node)
        kind = {
            "common parent": Message("Common parent {node}", node=node),
            "chain": Message("Chain through {node}", node=node),
            "V-structure": Message("V-structure at {node}", node=node),
        }[self.kind]
        if self.is_open:
            return Message("{kind}: open, as {reason}.", kind=kind, reason=reason)
        return Message("{kind}: blocked, as {reason}.", kind=kind, reason=reason)


@dataclass(frozen=True)
class Path:
    nodes: tuple[str, ...]
    arcs: tuple[Arc, ...]
    junctions: tuple[Junction, ...]

    @property
    def is_open(self) -> bool:
        return all(junction.is_open for junction in self.junctions)

    def __str__(self) -> str:
        steps = zip(self.arcs, self.nodes[1:], strict=True)
        return self.nodes[0] + "".join(f" {'→' if a[1] == n else '←'} {n}" for a, n in steps)


@dataclass(frozen=True)
class Separation:
    """The shortest paths of each kind. If any path is open, at least one such is listed."""

    open: tuple[Path, ...]
    blocked: tuple[Path, ...]
    complete: bool
    """Whether these are all the paths."""

    @property
    def separated(self) -> bool:
        return not self.open


def _paths(
    links: _Links, start: str, end: str, passable: _Passable, most: int
) -> Work[list[tuple[str, ...]]]:
    """Paths by length, by A*. An empty one ends the list where the search gives up."""
    remaining = _distances(links, start, end, passable)
    tie, found = count(), list[tuple[str, ...]]()
    queue: list[tuple[int, int, int, tuple[str, ...], bool]] = [(0, 0, 0, (start,), False)]
    for _ in range(_MOST_TRIES + len(links)):
        if not queue or len(found) == most:
            return found
        yield None
        *_, nodes, by_head = heappop(queue)
        if nodes[-1] == end:
            found.append(nodes)
            continue
        for other, is_child in links[nodes[-1]]:
            passes = len(nodes) == 1 or passable(nodes[-1], by_head and not is_child)
            if passes and (other, is_child) in remaining and other not in nodes:
                length = len(nodes) + remaining[other, is_child]
                heappush(queue, (length, -len(nodes), next(tie), (*nodes, other), is_child))
    return [*found, ()][:most]


def _distances(
    links: _Links, start: str, end: str, passable: _Passable
) -> dict[tuple[str, bool], int]:
    """Steps to the end from each node, as it was entered by an arrow's head or by its tail."""
    found = {(end, True): 0, (end, False): 0}
    queue = deque(found)
    while queue:
        node, by_head = state = queue.popleft()
        for other, is_child in links[node]:
            for entered in (True, False) if is_child != by_head and other != start else ():
                if (other, entered) not in found and passable(other, entered and is_child):
                    found[other, entered] = found[state] + 1
                    queue.append((other, entered))
    return found
