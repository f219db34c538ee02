"""What the user has set in the Network tab's views, beside the network itself."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from workbench.engine.network.learning.constraints import Constraints
from workbench.engine.network.model import Arc


@dataclass(frozen=True)
class Analysis:
    """A name here may outlive its node. The views read these fields through `among`."""

    first: str = ""
    second: str = ""
    known: tuple[str, ...] = ()
    """Are `first` and `second` independent, given these?"""
    query: str = ""
    constraints: Constraints = field(default_factory=Constraints)
    search_start: tuple[Arc, ...] | None = None
    """Where the greedy search being watched began. Its steps are edits of the graph itself."""
    sample_size: int = 5000
    sampled_table: str | None = None
    true_arcs: tuple[Arc, ...] = ()
    """The graph that `sampled_table` was drawn from."""
    filled_by: tuple[Arc, ...] = ()
    """The graph that fills the gaps for the score. Edits leave it, so that their scores compare."""
    rounds: tuple[tuple[Arc, ...], ...] = ()
    """The graphs of the last run of structural EM, from its start."""
    resamples: int = 200
    threshold: float = 0.5
    """The strength from which an arc belongs to the averaged network."""
    thickness: bool = False
    """Whether the arcs show their strength beside the beliefs too."""
    target: str = ""
    target_state: str = ""
    watched: tuple[str, ...] = ()

    def renaming(self, old: str, new: str) -> Self:
        def name(node: str) -> str:
            return new if node == old else node

        def arcs(found: Iterable[Arc]) -> tuple[Arc, ...]:
            return tuple((name(parent), name(child)) for parent, child in found)

        return replace(
            self,
            first=name(self.first),
            second=name(self.second),
            known=tuple(map(name, self.known)),
            query=name(self.query),
            constraints=self.constraints.renaming(name),
            search_start=self.search_start and arcs(self.search_start),
            true_arcs=arcs(self.true_arcs),
            filled_by=arcs(self.filled_by),
            rounds=tuple(map(arcs, self.rounds)),
            target=name(self.target),
            watched=tuple(map(name, self.watched)),
        )

    def among(self, nodes: Sequence[str]) -> Self:
        """Without the names that are no nodes, and with the first or last node where one is due."""
        first = self.first if self.first in nodes else next(iter(nodes), "")
        others = [node for node in nodes if node != first] or [""]
        second = self.second if self.second in others else others[-1]
        present = set(nodes)

        def arcs(found: Iterable[Arc]) -> tuple[Arc, ...]:
            return tuple(arc for arc in found if present.issuperset(arc))

        return replace(
            self,
            first=first,
            second=second,
            known=tuple(node for node in self.known if node in present - {first, second}),
            constraints=self.constraints.among(present),
            search_start=self.search_start and arcs(self.search_start),
            filled_by=arcs(self.filled_by),
            rounds=tuple(map(arcs, self.rounds)),
        )

    def keeping(self, left: Collection[str]) -> Self:
        """After other nodes are deleted, so that none is renamed into a dead one's place."""
        filled_by = tuple(arc for arc in self.filled_by if all(node in left for node in arc))
        return replace(
            self,
            constraints=replace(self.constraints, tiers=self.constraints.among(left).tiers),
            filled_by=filled_by,
            rounds=(),
            target=self.target if self.target in left else "",
            watched=tuple(node for node in self.watched if node in left),
        )


@dataclass(frozen=True)
class AnalysisViewState:
    question: Literal["paths", "blanket", "moral"] = "paths"
    path: int = -1
    """The path that is drawn alone, or −1 for all."""
    method: Literal["elimination", "gibbs"] = "elimination"
    elimination_step: int = 0
    gibbs_step: int = 0
