"""Structural EM (Friedman, 1997): fill the gaps from the graph, search the filled rows, repeat."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from workbench.engine.counting import count, smoothed
from workbench.engine.network.inference.batches import propagate_rows
from workbench.engine.network.inference.junction import junction_tree
from workbench.engine.network.model import Arc
from workbench.engine.work import Work, portion

from .climbing import Plan
from .dataset import Dataset
from .filling import States, fill
from .fitting import LARGE_TABLE
from .moves import NOISE
from .scoring import Criterion, Score, Scorer

Graph = tuple[Arc, ...]

MOST_ROUNDS = 10
_MOST_WORK = 300_000_000
"""Rows × entries of the junction tree, past which the cells that are there are not scored."""


def structural_em(gaps: Gaps, plan: Plan, most_rounds: int = MOST_ROUNDS) -> Work[Graph]:
    arcs = yield from first_graph(gaps, plan, ())
    for done in range(most_rounds):
        work = em_round(gaps, plan, arcs)
        found = yield from portion(work, done / most_rounds, (done + 1) / most_rounds)
        if found is None:
            break
        arcs = found
    return arcs


def em_round(gaps: Gaps, plan: Plan, arcs: Graph) -> Work[Graph | None]:
    """The next graph, or None if the search finds no better one.

    The draws are random, so it must be better on the cells that are there too.
    """
    scorer = yield from portion(gaps.scorer(arcs), 0, 0.2)
    found = yield from portion(plan.run(plan.search(scorer), arcs), 0.2, 0.8)
    if not (arcs or found) and (yield from gaps.observed(arcs)):
        # Draws from no arcs weaken every dependence, which a tree's draws do not.
        tree = yield from portion(plan.search(scorer).chow_liu(), 0.8, 0.8)
        scorer = yield from portion(gaps.scorer(tree), 0.8, 0.8)
        found = yield from portion(plan.run(plan.search(scorer)), 0.8, 0.8)
    if set(found) == set(arcs):
        return None
    if before := (yield from gaps.observed(arcs)):
        after = yield from portion(gaps.observed(found), 0.8, 1)
        if after and after.by(plan.criterion) > before.by(plan.criterion) - NOISE:
            return None
    return found


def first_graph(gaps: Gaps, plan: Plan, arcs: Sequence[Arc]) -> Work[Graph]:
    """A hidden node with no arcs would be noise for ever, so it starts as a common cause."""
    search, states = plan.search((yield from gaps.scorer(()))), gaps.states
    parents, joined = search.scorer.parents(arcs), {node for arc in arcs for node in arc}
    sizes = {node: math.prod(len(states[n]) for n in (node, *parents[node])) for node in states}
    added = []
    for hidden in (node for node in states if node not in gaps.dataset.columns):
        for node in () if hidden in joined else gaps.dataset.columns:
            if sizes[node] * len(states[hidden]) <= LARGE_TABLE:
                sizes[node] *= len(states[hidden])
                added.append((hidden, node))
    return search.conform([*arcs, *added])


@dataclass(frozen=True)
class Observed:
    """How a graph does on the cells that are there, with the gaps summed out."""

    filled: Score
    """On the rows that the graph itself has filled."""
    log_likelihood: float

    def by(self, criterion: Criterion) -> float:
        """For BDeu, this is Cheeseman and Stutz's approximation."""
        return self.filled.by(criterion) + self.filled.log_likelihood - self.log_likelihood


@dataclass(frozen=True, eq=False)
class Gaps:
    """A dataset with missing cells or hidden nodes. Keep it, and no graph fills it twice."""

    dataset: Dataset
    states: States
    """Of every node, hidden ones too."""
    seed: int = 0
    _scorers: list[Scorer] = field(default_factory=list)
    _observed: dict[frozenset[Arc], Observed | None] = field(default_factory=dict)

    def scorer(self, arcs: Sequence[Arc]) -> Work[Scorer]:
        """On the rows as this graph fills them, whatever the order of its arcs."""
        for known in self._scorers.copy():
            if known.filling and known.filling.arcs == set(arcs):
                return known
        place = {node: index for index, node in enumerate(self.states)}
        ordered = sorted(arcs, key=lambda arc: (place[arc[1]], place[arc[0]]))
        filling = yield from fill(self.dataset, self.states, ordered, self.seed)
        self._scorers[:] = *self._scorers[-1:], (found := Scorer(self.dataset, filling))
        return found

    def observed(self, arcs: Sequence[Arc]) -> Work[Observed | None]:
        """None where exact inference on every row would take too long."""
        if (key := frozenset(arcs)) not in self._observed:
            self._observed[key] = yield from self._observe(arcs)
        return self._observed[key]

    def _observe(self, arcs: Sequence[Arc]) -> Work[Observed | None]:
        scorer, rows = (yield from self.scorer(arcs)), len(self.dataset.table)
        place = {node: index for index, node in enumerate(self.states)}
        families = [(*parents, node) for node, parents in scorer.parents(arcs).items()]
        numbered = [tuple(place[node] for node in family) for family in families]
        tree = yield from junction_tree([*map(len, self.states.values())], numbered)
        if tree is None or rows * sum(tree.entries) > _MOST_WORK:
            return None
        tables = []
        for family in families:
            tables.append(smoothed(count([*map(scorer.column, family)]), 0))
            yield None
        columns = {place[node]: column for node, column in self.dataset.columns.items()}
        logs = yield from propagate_rows(tree, tables, columns, rows)
        filled = scorer.total((yield from scorer.by_node(arcs)).values())
        return Observed(filled, float(logs.sum()))
