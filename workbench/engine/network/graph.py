"""Questions about the graph alone. Answers follow the order of the nodes and arcs given."""

from collections import deque
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import combinations

from workbench.engine.message import Problem

from .model import Arc


def parents_of(nodes: Iterable[str], arcs: Iterable[Arc]) -> dict[str, tuple[str, ...]]:
    found: dict[str, dict[str, None]] = {node: {} for node in nodes}
    for parent, child in arcs:
        for name in (parent, child):
            if name not in found:
                raise Problem("An arc names “{name}”, which is not one of the nodes.", name=name)
        found[child][parent] = None
    return {node: tuple(parents) for node, parents in found.items()}


def children_of(nodes: Iterable[str], arcs: Iterable[Arc]) -> dict[str, tuple[str, ...]]:
    return parents_of(nodes, ((child, parent) for parent, child in arcs))


def topological_order(nodes: Sequence[str], arcs: Sequence[Arc]) -> list[str]:
    """Parents before their children. A cycle is a Problem that spells it out."""
    children = children_of(nodes, arcs)
    waiting = {node: len(parents) for node, parents in parents_of(nodes, arcs).items()}
    position = {node: index for index, node in enumerate(nodes)}
    ready = [position[node] for node in waiting if not waiting[node]]
    order = []
    while ready:
        order.append(nodes[heappop(ready)])
        for child in children[order[-1]]:
            waiting[child] -= 1
            if not waiting[child]:
                heappush(ready, position[child])
    if len(order) < len(waiting):
        # Every node that still waits has a parent that does, so going up must come round.
        above = {child: parent for parent, child in arcs if waiting[parent]}
        node = next(iter(above))
        for _ in above:
            node = above[node]
        raise cycle_problem(cycle_closed_by(arcs, (above[node], node)) or ())
    return order


def cycle_closed_by(arcs: Iterable[Arc], arc: Arc) -> tuple[str, ...] | None:
    """The shortest cycle through `arc`, from its parent round to its parent again.

    To ask about a reversal, leave the old arc out of `arcs`.

    >>> cycle_closed_by([("A", "B"), ("B", "C")], ("C", "A"))
    ('C', 'A', 'B', 'C')
    """
    parent, child = arc
    towards_parent = _reached(_links((b, a) for a, b in arcs), [parent])
    if child not in towards_parent:
        return None
    cycle = [parent, child]
    while cycle[-1] != parent:
        cycle.append(towards_parent[cycle[-1]])
    return tuple(cycle)


def cycle_problem(cycle: Sequence[str]) -> Problem:
    return Problem(
        "The arcs {cycle} form a cycle, which a Bayesian network cannot have. "
        "Remove or reverse one of them.",
        cycle=" → ".join(cycle),
    )


def ancestors(arcs: Iterable[Arc], of: Iterable[str]) -> list[str]:
    """These nodes themselves, then their ancestors, nearest first."""
    return descendants(((child, parent) for parent, child in arcs), of)


def descendants(arcs: Iterable[Arc], of: Iterable[str]) -> list[str]:
    """These nodes themselves, then their descendants, nearest first."""
    return list(_reached(_links(arcs), of))


def markov_blanket(arcs: Sequence[Arc], node: str) -> tuple[list[str], list[str], list[str]]:
    """The node's parents, its children, and the children's other parents. None is listed twice."""
    parents = [a for a, b in arcs if b == node]
    children = [b for a, b in arcs if a == node]
    near = {node, *parents, *children}
    others = dict.fromkeys(a for a, b in arcs if b in children and a not in near)
    return parents, children, list(others)


def bearing_on(
    arcs: Sequence[Arc], node: str, evidence: Collection[str], observed: Container[str]
) -> list[str]:
    """The nodes with evidence that the others leave d-connected to this one.

    Only an `observed` node blocks a path. The others' evidence just narrows their states.

    >>> bearing_on([("A", "B"), ("B", "C")], "C", ["A", "B"], ["A", "B"])
    ['B']
    """
    above = set(ancestors(arcs, [node, *evidence]))
    arcs = [arc for arc in arcs if arc[1] in above]
    parents, children = _links((child, parent) for parent, child in arcs), _links(arcs)
    found, waiting = {node}, [node]
    for here in waiting:
        for child in (here, *children.get(here, ())):
            new = {child, *parents.get(child, ())} - found
            found |= new
            waiting += [other for other in new if other not in observed]
    return [name for name in evidence if name in found]


def marriages(arcs: Sequence[Arc]) -> dict[Arc, str]:
    """The edges that the moral graph adds between two parents, each with their first child."""
    joined = {frozenset(arc) for arc in arcs}
    added = {}
    for child, parents in _links((child, parent) for parent, child in arcs).items():
        for pair in combinations(parents, 2):
            if frozenset(pair) not in joined:
                joined.add(frozenset(pair))
                added[pair] = child
    return added


def _links(arcs: Iterable[Arc]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for start, end in arcs:
        found.setdefault(start, []).append(end)
    return found


def _reached(links: Mapping[str, Sequence[str]], starts: Iterable[str]) -> dict[str, str]:
    """Breadth first: each node that is reached, and the node it was reached from."""
    found = {start: start for start in starts}
    queue = deque(found)
    while queue:
        node = queue.popleft()
        for other in links.get(node, ()):
            if other not in found:
                found[other] = node
                queue.append(other)
    return found
