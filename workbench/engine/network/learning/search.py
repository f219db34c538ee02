"""Structure search: the best next edits, greedy climbing, and the Chow–Liu tree."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from workbench.engine.message import Message, Problem
from workbench.engine.network.graph import cycle_closed_by, topological_order
from workbench.engine.network.model import Arc
from workbench.engine.tables.table import Floats, Mask
from workbench.engine.work import Work

from .fitting import MOST_PARENTS, MOST_TABLE_ENTRIES
from .moves import NOISE, Parents, closes_cycle, make_move, members, ranked_moves
from .neighbours import Bitsets, Keyed, bitsets
from .scoring import Criterion, Scorer

MOST_NODES = 1000


@dataclass(frozen=True)
class Constraints:
    required: tuple[Arc, ...] = ()
    forbidden: tuple[Arc, ...] = ()
    most_parents: int | None = None

    def check(self) -> None:
        """Constraints that no graph can meet are a Problem."""
        nodes = list(dict.fromkeys(node for arc in self.required for node in arc))
        topological_order(nodes, self.required)
        most = MOST_PARENTS if self.most_parents is None else self.most_parents
        parents = Counter(child for _, child in self.required)
        for arc in self.required:
            if arc in self.forbidden or parents[arc[1]] > most:
                raise Problem(
                    "The arc {arc} is required, but another constraint rules it out. "
                    "Remove one of the two.",
                    arc=" → ".join(arc),
                )


@dataclass(frozen=True)
class ArcEdit:
    kind: Literal["add", "remove", "reverse"]
    arc: Arc
    """The arc to add, or the one that is there."""
    change: float

    def applied(self, arcs: Sequence[Arc]) -> tuple[Arc, ...]:
        kept = tuple(arc for arc in arcs if arc != self.arc)
        if self.kind == "remove":
            return kept
        return (*kept, self.arc if self.kind == "add" else (self.arc[1], self.arc[0]))

    @property
    def words(self) -> Message:
        arc = " → ".join(self.arc)
        if self.kind == "add":
            return Message("Add {arc}", arc=arc)
        if self.kind == "remove":
            return Message("Remove {arc}", arc=arc)
        return Message("Reverse {arc}", arc=arc)


@dataclass(frozen=True)
class GreedyStep:
    arcs: tuple[Arc, ...]
    score: float
    edits: tuple[ArcEdit, ...]
    """The best edits from here. The next step takes the first, if it lowers the score."""


class Search:
    """The graphs on a scorer's nodes. Keep it, and each family's neighbours are counted once."""

    def __init__(
        self, scorer: Scorer, criterion: Criterion = "bic", constraints: Constraints | None = None
    ) -> None:
        self.scorer, self.criterion = scorer, criterion
        self.constraints = constraints or Constraints()
        self.constraints.check()
        self._price = scorer.price(criterion)
        self.nodes = list(scorer.dataset.columns)
        if len(self.nodes) > MOST_NODES:
            raise Problem("The search takes {most} nodes at most. Use fewer.", most=MOST_NODES)
        self._place = {node: place for place, node in enumerate(self.nodes)}
        self._sizes = np.array([column.size for column in scorer.dataset.columns.values()], float)
        self._required = self.numbered(self._among_nodes(self.constraints.required))
        self._forbidden = self.numbered(self._among_nodes(self.constraints.forbidden))
        most = self.constraints.most_parents
        self._most_parents = MOST_PARENTS if most is None else min(most, MOST_PARENTS)
        self._bitsets: Bitsets | None = None
        self._changes: dict[tuple[int, int], Floats] = {}

    def conform(self, arcs: Sequence[Arc]) -> tuple[Arc, ...]:
        """The required arcs, and as many of these as the constraints allow beside them."""
        required = self._among_nodes(self.constraints.required)
        found: list[Arc] = []
        parents: Counter[str] = Counter()
        for arc in dict.fromkeys([*required, *arcs]):
            full = parents[arc[1]] >= self._most_parents
            closes = required and cycle_closed_by(found, arc)
            if not (full or closes or arc in self.constraints.forbidden):
                found.append(arc)
                parents[arc[1]] += 1
        return tuple(dict.fromkeys([*(arc for arc in arcs if arc in found), *found]))

    def best_edits(self, arcs: Sequence[Arc], count: int = 8) -> Work[tuple[ArcEdit, ...]]:
        """The allowed edits that lower the score most, or raise it least."""
        graph = self.numbered(arcs)
        changes = yield from self.all_changes(graph)
        found = []
        for parent, child, change in islice(ranked_moves(graph, changes, math.inf), count):
            arc = self.nodes[parent], self.nodes[child]
            if graph[parent] >> child & 1:
                found.append(ArcEdit("reverse", (arc[1], arc[0]), change))
            else:
                found.append(
                    ArcEdit("remove" if graph[child] >> parent & 1 else "add", arc, change)
                )
        return tuple(found)

    def greedy_steps(self, arcs: Sequence[Arc] = ()) -> Work[tuple[GreedyStep, ...]]:
        """From these arcs, the best edit again and again, until none lowers the score."""
        arcs, steps = self.conform(arcs), []
        by_node = yield from self.scorer.by_node(arcs)
        score = self.scorer.total(by_node.values()).by(self.criterion)
        while True:
            edits = yield from self.best_edits(arcs)
            steps.append(GreedyStep(arcs, score, edits))
            if not edits or edits[0].change > -NOISE:
                return tuple(steps)
            arcs, score = edits[0].applied(arcs), score + edits[0].change
            yield None

    def climb(self, graph: Parents, changes: Floats, top: Parents | None = None) -> Work[None]:
        """Greedy search in place, where `changes` is `all_changes(graph)`. `top` is a known end."""
        while graph != top and (move := next(ranked_moves(graph, changes, -NOISE), None)):
            for node in make_move(graph, move[0], move[1]):
                changes[node] = yield from self.changes(node, graph[node])

    def chow_liu(self) -> Work[tuple[Arc, ...]]:
        """The spanning tree of most mutual information, directed away from the first node.

        It is the tree of greatest likelihood, whatever the criterion and the constraints.
        """
        gains = []
        for node in range(len(self.nodes)):
            fits = yield from self._with_each_parent(node, [], np.ones(len(self.nodes), bool))
            gains.append(np.round((fits - self._fit(node, [])) / NOISE))
        outside, arcs = np.arange(len(gains)) > 0, []
        best, nearest = gains[0], np.zeros(len(gains), int)
        while outside.any():
            node = int(np.where(outside, best, -np.inf).argmax())
            arcs.append((self.nodes[nearest[node]], self.nodes[node]))
            outside[node] = False
            nearest = np.where(gains[node] > best, node, nearest)
            best = np.maximum(best, gains[node])
        return tuple(arcs)

    def numbered(self, arcs: Sequence[Arc]) -> Parents:
        parents = self.scorer.parents(arcs).values()
        return [sum(1 << self._place[parent] for parent in names) for names in parents]

    def named(self, graph: Parents) -> tuple[Arc, ...]:
        nodes = self.nodes
        return tuple((nodes[p], nodes[c]) for c, bits in enumerate(graph) for p in members(bits))

    def score(self, node: int, parents: int) -> float:
        names = [self.nodes[parent] for parent in members(parents)]
        return self.scorer.family(self.nodes[node], names).by(self.criterion)

    def cells(self, node: int, parents: int) -> float:
        return math.prod(self._sizes[member] for member in members(parents | 1 << node))

    def allows(self, graph: Parents, parent: int, child: int) -> bool:
        """Whether `make_move` would keep to the constraints and close no cycle."""
        if graph[child] >> parent & 1:
            return not self._required[child] >> parent & 1
        return not (
            self._forbidden[child] >> parent & 1
            or self._required[parent] >> child & 1
            or graph[child].bit_count() >= self._most_parents
            or closes_cycle(graph, parent, child)
        )

    def all_changes(self, graph: Parents) -> Work[Floats]:
        found = np.empty((len(graph), len(graph)))
        for node, parents in enumerate(graph):
            found[node] = yield from self.changes(node, parents)
        return found

    def changes(self, node: int, bits: int) -> Work[Floats]:
        """The change in the node's score from adding or removing each parent; ∞ if not allowed."""
        if (node, bits) in self._changes:
            return self._changes[node, bits]
        parents = members(bits)
        cells = self.cells(node, bits)
        price = self._price * cells * (1 - 1 / self._sizes[node])
        open_ = (cells * self._sizes <= MOST_TABLE_ENTRIES) & (len(parents) < self._most_parents)
        open_[[node, *parents, *members(self._forbidden[node])]] = False
        fit, extra = self._fit(node, parents), price * (self._sizes - 1)
        # A parent that costs more than the whole misfit cannot pay, so is not worth counting.
        fits = yield from self._with_each_parent(node, parents, open_ & (extra < -fit))
        found = np.where(open_, extra + fit - fits, np.inf)
        for parent in members(bits & ~self._required[node]):
            found[parent] = self.score(node, bits ^ 1 << parent) - self.score(node, bits)
        self._changes[node, bits] = found
        yield None
        return found

    def _with_each_parent(self, node: int, parents: Sequence[int], wanted: Mask) -> Work[Floats]:
        """LL with each node as a further parent. One that is not wanted may be left at −∞."""
        if self._bitsets is None:
            self._bitsets = yield from bitsets([self.scorer.column(name) for name in self.nodes])
        found = np.full(len(self.nodes), -np.inf)
        if (fits := (yield from self._bitsets.with_each_parent(node, parents))) is not None:
            found[list(self._bitsets.states)] = fits
        rest = np.flatnonzero(wanted & (found == -np.inf)).tolist()
        family = Keyed([self.scorer.column(self.nodes[member]) for member in (*parents, node)])
        for other in rest:
            fit = family.with_parent(self.scorer.column(self.nodes[other]))
            found[other] = self._fit(node, [*parents, other]) if fit is None else fit
            yield None
        yield None
        return found

    def _fit(self, node: int, parents: Sequence[int]) -> float:
        names = [self.nodes[parent] for parent in parents]
        return self.scorer.family(self.nodes[node], names).log_likelihood

    def _among_nodes(self, arcs: Sequence[Arc]) -> list[Arc]:
        return [arc for arc in arcs if arc[0] in self._place and arc[1] in self._place]
