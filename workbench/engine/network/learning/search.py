"""Structure search: the best next edits, greedy climbing, and the Chow–Liu tree."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np

from workbench.engine.logarithms import n_log_n
from workbench.engine.message import Message, Problem
from workbench.engine.network.graph import cycle_closed_by
from workbench.engine.network.model import Arc
from workbench.engine.tables.table import Floats, Mask
from workbench.engine.work import Work

from .constraints import Constraints
from .fitting import MOST_PARENTS, MOST_TABLE_ENTRIES
from .moves import NOISE, Parents, closes_cycle, make_move, members, ranked_moves
from .neighbours import Bitsets, Gain, Keyed, bitsets
from .scoring import Criterion, Scorer

MOST_NODES = 1000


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
        self.constraints = (constraints or Constraints()).among(scorer.nodes)
        self.constraints.check()
        self._price = scorer.price(criterion)
        self.nodes = list(scorer.nodes)
        if len(self.nodes) > MOST_NODES:
            raise Problem("The search takes {most} nodes at most. Use fewer.", most=MOST_NODES)
        self._place = {node: place for place, node in enumerate(self.nodes)}
        self._sizes = np.array([column.size for column in scorer.nodes.values()], float)
        self._required = self.numbered(self.constraints.required)
        self._forbidden, later = self.numbered(self.constraints.forbidden), 0
        for tier in reversed(self.constraints.tiers):
            for node in tier:
                self._forbidden[self._place[node]] |= later
            later |= sum(1 << self._place[node] for node in tier)
        most = self.constraints.most_parents
        self._most_parents = MOST_PARENTS if most is None else min(most, MOST_PARENTS)
        self._bitsets: Bitsets | None = None
        self._changes: dict[tuple[int, int], Floats] = {}
        self._scores: dict[tuple[int, int], float] = {}

    def conform(self, arcs: Sequence[Arc]) -> tuple[Arc, ...]:
        """The required arcs, and as many of these as the constraints allow beside them."""
        required = self.constraints.required
        found: list[Arc] = []
        parents: Counter[str] = Counter()
        for arc in dict.fromkeys([*required, *arcs]):
            full = parents[arc[1]] >= self._most_parents
            closes = required and cycle_closed_by(found, arc)
            if not (full or closes or self.constraints.forbids(arc)):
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
        if self.criterion == "bdeu":
            return (yield from Search(self.scorer).chow_liu())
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
        """A family is seldom counted on its own: it was a neighbour of one with a parent fewer."""
        if (node, parents) not in self._scores:
            self._scores[node, parents] = self._score(node, parents)
        return self._scores[node, parents]

    def _score(self, node: int, parents: int) -> float:
        for parent in members(parents):
            changes = self._changes.get((node, fewer := parents ^ 1 << parent))
            if changes is not None and changes[parent] < math.inf:
                return self._scores[node, fewer] + changes.item(parent)
        names = [self.nodes[parent] for parent in members(parents)]
        return self.scorer.family(self.nodes[node], names).by(self.criterion)

    def cells(self, node: int, parents: int) -> float:
        return math.prod(self._sizes.item(member) for member in members(parents | 1 << node))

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
        fit, extra = price - self.score(node, bits), price * (self._sizes - 1)
        # A parent that costs more than the whole misfit cannot pay, so is not worth counting.
        fits = yield from self._with_each_parent(node, parents, open_ & (extra < -fit))
        found = np.where(open_, extra + fit - fits, np.inf)
        for parent in members(bits & ~self._required[node]):
            found[parent] = self.score(node, bits ^ 1 << parent) - self.score(node, bits)
        self._changes[node, bits] = found
        yield None
        return found

    def _with_each_parent(self, node: int, parents: Sequence[int], wanted: Mask) -> Work[Floats]:
        """The fit with each node as a further parent. One that is not wanted may be left at −∞."""
        if self._bitsets is None:
            self._bitsets = yield from bitsets([self.scorer.column(name) for name in self.nodes])
        found = np.full(len(self.nodes), -np.inf)
        if (
            fits := (yield from self._bitsets.with_each_parent(node, parents, self._gain))
        ) is not None:
            found[self._bitsets.nodes] = fits
        rest = np.flatnonzero(wanted & (found == -np.inf)).tolist()
        family = Keyed([self.scorer.column(self.nodes[each]) for each in (*parents, node) if rest])
        for other in rest:
            fit = family.with_parent(self.scorer.column(self.nodes[other]), self._gain)
            found[other] = self._fit(node, [*parents, other]) if fit is None else fit
            yield None
        yield None
        return found

    def _fit(self, node: int, parents: Sequence[int]) -> float:
        """LL, or BDeu, which has no price for parameters beside it."""
        found = self.scorer.family(self.nodes[node], [self.nodes[parent] for parent in parents])
        return found.bdeu if self.criterion == "bdeu" else found.log_likelihood

    @cached_property
    def _gain(self) -> Gain:
        copies = self.scorer.copies
        if self.criterion == "bdeu":
            from scipy.special import gammaln

            return lambda counts, size: gammaln(counts / copies + 1 / size) - gammaln(1 / size)
        gains = n_log_n(np.arange(self.scorer.rows * copies + 1)) / copies
        return lambda counts, size: gains[counts]
