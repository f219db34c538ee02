"""What a search may not do: drop required arcs, add forbidden ones, or point up the tiers."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from workbench.engine.message import Problem
from workbench.engine.network.graph import topological_order
from workbench.engine.network.model import Arc

from .fitting import MOST_PARENTS


@dataclass(frozen=True)
class Constraints:
    """
    >>> rules = Constraints(tiers=(("age", "sex"), ("disease",)))
    >>> [*map(rules.forbids, [("disease", "age"), ("sex", "age"), ("disease", "pain")])]
    [True, False, False]
    """

    required: tuple[Arc, ...] = ()
    forbidden: tuple[Arc, ...] = ()
    most_parents: int | None = None
    tiers: tuple[tuple[str, ...], ...] = ()
    """No arc leads from a tier to an earlier one. A node in no tier is free."""

    @cached_property
    def tier_of(self) -> dict[str, int]:
        return {node: place for place, tier in enumerate(self.tiers) for node in tier}

    def forbids(self, arc: Arc) -> bool:
        parent, child = map(self.tier_of.get, arc)
        return (parent is not None and child is not None and parent > child) or (
            arc in self.forbidden
        )

    def check(self) -> None:
        """Constraints that no graph can meet are a Problem."""
        nodes = list(dict.fromkeys(node for arc in self.required for node in arc))
        topological_order(nodes, self.required)
        most = MOST_PARENTS if self.most_parents is None else self.most_parents
        parents = Counter(child for _, child in self.required)
        for arc in self.required:
            if self.forbids(arc) or parents[arc[1]] > most:
                raise Problem(
                    "The arc {arc} is required, but another constraint rules it out. "
                    "Remove one of the two.",
                    arc=" → ".join(arc),
                )

    def renaming(self, name: Callable[[str], str]) -> Self:
        return replace(
            self,
            required=tuple((name(a), name(b)) for a, b in self.required),
            forbidden=tuple((name(a), name(b)) for a, b in self.forbidden),
            tiers=tuple(tuple(map(name, tier)) for tier in self.tiers),
        )

    def among(self, nodes: Collection[str]) -> Self:
        """Without the other names, and without the tiers that this empties."""
        present = set(nodes)
        tiers = (tuple(node for node in tier if node in present) for tier in self.tiers)
        return replace(
            self,
            required=tuple(filter(present.issuperset, self.required)),
            forbidden=tuple(filter(present.issuperset, self.forbidden)),
            tiers=tuple(filter(None, tiers)),
        )

    def placing(self, nodes: Collection[str], place: float | None) -> Self:
        """With these nodes in the tier at this place, or in none. Between two is a new tier."""
        tiers: dict[float, tuple[str, ...]] = {
            at: tuple(node for node in tier if node not in nodes)
            for at, tier in enumerate(self.tiers)
        }
        if place is not None:
            tiers[place] = (*tiers.get(place, ()), *nodes)
        return replace(self, tiers=tuple(tiers[at] for at in sorted(tiers) if tiers[at]))
