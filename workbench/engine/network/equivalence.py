"""Which directions the data can decide, and how a learned graph differs from the true one."""

from collections.abc import Sequence
from dataclasses import dataclass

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
