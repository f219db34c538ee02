"""Learning a graph: greedy search, the same with repeated kicks, or the Chow–Liu tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from workbench.engine.message import Problem
from workbench.engine.network.model import Arc
from workbench.engine.work import Work, portion

from .constraints import Constraints
from .moves import NOISE, Parents, make_move, members
from .scoring import Criterion, Scorer
from .search import Search

Method = Literal["iterated", "greedy", "tree"]

ROUNDS = 300
_MOST_CELLS = 300


def learn(
    search: Search,
    method: Method = "iterated",
    start: Sequence[Arc] = (),
    seed: int = 0,
    rounds: int = ROUNDS,
) -> Work[tuple[Arc, ...]]:
    """Greedy search stops at the first local optimum. The iterated one kicks and climbs again."""
    if str(method) not in ("iterated", "greedy", "tree"):
        raise Problem("The method is “iterated”, “greedy” or “tree”, not “{name}”.", name=method)
    if method == "tree":
        return (yield from search.chow_liu())
    best = search.numbered(search.conform(start))
    changes = yield from search.all_changes(best)
    yield from search.climb(best, changes)
    random = Random(seed)
    for done in range(rounds if method == "iterated" else 0):
        graph, trial = best.copy(), changes.copy()
        _kick(search, graph, random)
        for node in _differing(graph, best):
            trial[node] = yield from portion(
                search.changes(node, graph[node]), *[done / rounds] * 2
            )
        yield from portion(search.climb(graph, trial, best), *[done / rounds] * 2)
        moved = _differing(graph, best)
        if sum(search.score(n, graph[n]) - search.score(n, best[n]) for n in moved) < NOISE:
            best, changes = graph, trial
        yield done / rounds
    return search.named(best)


def learn_beyond(
    search: Search, arcs: Sequence[Arc], seed: int = 0, rounds: int = ROUNDS
) -> Work[tuple[Arc, ...]]:
    """The iterated search from no arcs or, if that does no better than these, from these."""
    scorer, arcs = search.scorer, search.conform(arcs)
    yield from scorer.by_node(arcs)
    found = yield from learn(search, seed=seed, rounds=rounds)
    if not arcs or scorer.change(arcs, found, search.criterion) < -NOISE:
        return found
    found = yield from learn(search, start=arcs, seed=seed, rounds=rounds)
    return found if scorer.change(arcs, found, search.criterion) < -NOISE else arcs


@dataclass(frozen=True)
class Plan:
    """How a graph is learned, on whichever rows."""

    criterion: Criterion = "bic"
    constraints: Constraints = field(default_factory=Constraints)
    method: Method = "iterated"
    seed: int = 0
    rounds: int = ROUNDS
    """Of the iterated search."""

    def search(self, scorer: Scorer) -> Search:
        return Search(scorer, self.criterion, self.constraints)

    def run(self, search: Search, arcs: Sequence[Arc] = ()) -> Work[tuple[Arc, ...]]:
        """But for the tree, the graph is no worse than that of these arcs."""
        if self.method == "iterated":
            return learn_beyond(search, arcs, self.seed, self.rounds)
        return learn(search, self.method, arcs, self.seed)


def _differing(graph: Parents, other: Parents) -> list[int]:
    return [node for node, parents in enumerate(graph) if parents != other[node]]


def _kick(search: Search, graph: Parents, random: Random) -> None:
    """Drift among the graphs that score the same, then turn round or cut the arcs of one node."""
    for _ in range(random.randint(0, 4)):
        covered = [(p, c) for p, c in _arcs(graph) if graph[c] == graph[p] | 1 << p]
        if covered:
            parent, child = random.choice(covered)
            if search.allows(graph, child, parent):
                make_move(graph, child, parent)
    arcs = _arcs(graph)
    node = random.choice(random.choice(arcs)) if arcs else 0
    arcs = [arc for arc in arcs if node in arc]
    random.shuffle(arcs)
    style = random.choice(("cut", "inward", "outward", "any"))
    for parent, child in arcs:
        if style == "cut":
            move = parent, child
        elif random.random() < 0.5 if style == "any" else (style == "inward") == (parent == node):
            move = child, parent
        else:
            continue
        # The climb would only take a large table apart again, and slowly.
        small = (
            style == "cut" or search.cells(move[1], graph[move[1]] | 1 << move[0]) <= _MOST_CELLS
        )
        if small and search.allows(graph, *move):
            make_move(graph, *move)


def _arcs(graph: Parents) -> list[tuple[int, int]]:
    return [(parent, child) for child, parents in enumerate(graph) for parent in members(parents)]
