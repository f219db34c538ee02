"""Which directions the data can decide, and how a learned graph differs from the true one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

from .graph import parents_of, topological_order
from .model import Arc


def reversible_arcs(arcs: Sequence[Arc]) -> list[Arc]:
    """The arcs that point the other way in some graph with the same independences and score.

    The others are compelled, by a V-structure or by what follows from one. This is Chickering's
    labelling: a node's arcs are settled by those of its last parent.

    >>> reversible_arcs([("A", "B"), ("B", "C"), ("D", "C"), ("C", "E")])
    [('A', 'B')]
    """
    nodes = list(dict.fromkeys(node for arc in arcs for node in arc))
    parents = parents_of(nodes, arcs)
    order = {node: place for place, node in enumerate(topological_order(nodes, arcs))}
    compelled: dict[str, set[str]] = {}
    for node in order:
        own = compelled[node] = set(parents[node])
        if own:
            last = max(parents[node], key=order.__getitem__)
            if compelled[last] <= own and own <= {last, *parents[last]}:
                compelled[node] = compelled[last]
    return [(parent, child) for parent, child in arcs if parent not in compelled[child]]


def open_directions(arcs: Sequence[Arc], fixed: Collection[Arc] = ()) -> set[Arc]:
    """The reversible arcs that stay so once some directions are known, by Meek's four rules.

    >>> open_directions([("A", "B"), ("B", "C"), ("A", "D")], fixed=[("A", "B")])
    {('A', 'D')}
    """
    free = set(reversible_arcs(arcs))
    settled = free.intersection(fixed)
    near: dict[str, set[str]] = {node: set() for arc in arcs for node in arc}
    for a, b in arcs:
        near[a].add(b)
        near[b].add(a)
    present = set(arcs)

    def into(node: str) -> set[str]:
        return {n for n in near[node] if (n, node) in present and (n, node) not in free}

    def follows(a: str, b: str) -> bool:
        both = into(b) & near[a]
        return bool(
            into(a) - near[b]
            or any(a in into(c) for c in both)
            or any(d not in near[c] for c, d in combinations(both, 2))
            or any(into(c) & near[a] - near[b] - {b} for c in both)
        )

    while settled:
        free -= settled
        settled = {arc for arc in free if follows(*arc)}
    return free


@dataclass(frozen=True)
class ArcComparison:
    """`missing` holds true arcs. The others hold learned arcs, as they were learned."""

    right: tuple[Arc, ...]
    reversed: tuple[Arc, ...]
    extra: tuple[Arc, ...]
    missing: tuple[Arc, ...]
    undecidable: tuple[Arc, ...]
    """Those of `reversed` whose true direction no amount of data could show."""


def compare(true: Sequence[Arc], learned: Sequence[Arc]) -> ArcComparison:
    truth, found, free = set(true), set(learned), set(reversible_arcs(true))
    return ArcComparison(
        right=tuple(arc for arc in learned if arc in truth),
        reversed=tuple((a, b) for a, b in learned if (b, a) in truth),
        extra=tuple((a, b) for a, b in learned if not truth & {(a, b), (b, a)}),
        missing=tuple((a, b) for a, b in true if not found & {(a, b), (b, a)}),
        undecidable=tuple((a, b) for a, b in learned if (b, a) in free),
    )
