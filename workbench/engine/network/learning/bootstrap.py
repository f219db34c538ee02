"""How far to trust each arc: the share of resampled tables from which it is learned again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, get_args

import numpy as np

from workbench.engine.message import Message, Problem
from workbench.engine.network.equivalence import open_directions
from workbench.engine.network.graph import cycle_closed_by
from workbench.engine.network.model import Arc
from workbench.engine.tables.frames import as_table
from workbench.engine.tables.table import Table
from workbench.engine.term import Symbols, Term, given
from workbench.engine.validation import whole
from workbench.engine.work import Work, finish, portion

from .climbing import Plan
from .constraints import Constraints
from .dataset import Dataset, read_columns
from .filling import States
from .fitting import MOST_PARENTS
from .scoring import Criterion, Scorer, warn_if_few
from .structure import Missing, checked_constraints, learn_graph, one_of, states_to_fill

if TYPE_CHECKING:
    import pandas as pd

MOST_RESAMPLES = 10_000
DECIDED = 0.6
"""A direction that fewer of the resamples take than this is left open."""
_EM_ROUNDS = 3
_KICKS, _MOST_KICKED = 10, 20
"""Greedy search ends in the same false V-structure in resample after resample, which then looks
trustworthy. Up to so many nodes, a short iterated search is quick enough to get past it."""


def arc_strength(
    table: Table | pd.DataFrame,
    resamples: int = 200,
    seed: int = 0,
    *,
    nodes: Sequence[str] | None = None,
    score: Criterion = "bic",
    missing: Missing = "drop",
    required: Iterable[Sequence[str]] = (),
    forbidden: Iterable[Sequence[str]] = (),
    tiers: Iterable[Iterable[str]] = (),
) -> pd.DataFrame:
    """The columns parent, child, strength and direction, strongest first.

    A graph is learned from each resample of the rows, by a short iterated search or, past 20 nodes,
    a greedy one. `strength` is the share of those graphs that join the two nodes, and `direction`
    the share of these that point this way, where an arc that could point either way counts half.
    A pair that was ever joined has a row for each direction.

    `seed` draws so many `resamples` of `table`. The other arguments are those of `learn_structure`.

    >>> from workbench.formats import read_table
    >>> found = arc_strength(read_table("sample_data/asia.en.csv"), resamples=20)
    >>> float(found.set_index(["parent", "child"]).strength["smoke", "bronc"])
    1.0
    """
    import pandas as pd

    dataset = finish(read_columns(as_table(table), nodes))
    rules = checked_constraints(dataset, nodes, required, forbidden, tiers)
    plan = Plan(one_of("score", score, get_args(Criterion)), rules, seed=whole("seed", seed))
    if (states := states_to_fill(dataset, missing)) is None:
        warn_if_few(Scorer(dataset))
    found = finish(bootstrap(dataset, plan, states, whole("resamples", resamples)))
    arcs = [arc for edge in found.edges for arc in (edge, (edge[1], edge[0]))]
    rows = [(*arc, found.strength(arc), found.direction(arc)) for arc in arcs]
    frame = pd.DataFrame(rows, columns=["parent", "child", "strength", "direction"])
    return frame.astype({"strength": float, "direction": float})


def bootstrap(
    dataset: Dataset, plan: Plan, states: States | None, resamples: int
) -> Work[Strengths]:
    """Each resample has its columns in another order, since their order breaks the ties."""
    if not 1 <= resamples <= MOST_RESAMPLES:
        raise Problem("Take between 1 and {most} resamples.", most=MOST_RESAMPLES)
    random, names = np.random.default_rng(plan.seed), list(states or dataset.columns)
    usable = np.arange(len(dataset.table)) if states else np.flatnonzero(dataset.complete)
    if not (len(usable) and dataset.columns):
        Scorer(dataset).price(plan.criterion)
    rules, small = plan.constraints, len(names) <= _MOST_KICKED
    plan = replace(plan, method="iterated" if small else "greedy", rounds=_KICKS)
    forward, either = Counter[Arc](), Counter[frozenset[str]]()
    for done in range(resamples):
        rows = np.sort(random.choice(usable, len(usable)))
        order, columns = [names[place] for place in random.permutation(len(names))], {}
        for node in filter(dataset.columns.__contains__, order):
            columns[node] = dataset.columns[node].take(rows)
            yield done / resamples
        # Nothing reads the table but for its length.
        resample = Dataset(Table((dataset.table.columns[0].take(rows),)), columns)
        own = replace(plan, seed=int(random.integers(2**31)))
        work = learn_graph(resample, own, states and {n: states[n] for n in order}, _EM_ROUNDS)
        arcs = yield from portion(work, done / resamples, done / resamples)
        fixed = [a for a in arcs if a in rules.required or rules.forbids((a[1], a[0]))]
        free = open_directions(arcs, fixed)
        forward.update(arc for arc in arcs if arc not in free)
        either.update(map(frozenset, free))
    return Strengths(tuple(names), resamples, forward, either)


@dataclass(frozen=True, eq=False)
class Strengths:
    nodes: tuple[str, ...]
    resamples: int
    forward: Counter[Arc]
    """How many graphs have the arc, with a direction that the data or the constraints decide."""
    either: Counter[frozenset[str]]
    """How many join the two nodes by an arc that could point either way."""

    def joined(self, arc: Arc) -> int:
        return self.forward[arc] + self.forward[arc[1], arc[0]] + self.either[frozenset(arc)]

    def strength(self, arc: Arc) -> float:
        return self.joined(arc) / self.resamples

    def direction(self, arc: Arc) -> float:
        return (self.forward[arc] + self.either[frozenset(arc)] / 2) / (self.joined(arc) or 1)

    def is_decided(self, arc: Arc) -> bool:
        return max(self.direction(arc), self.direction((arc[1], arc[0]))) >= DECIDED

    @cached_property
    def edges(self) -> list[Arc]:
        """Each pair that was ever joined, strongest first, in its commoner direction."""
        place = {node: index for index, node in enumerate(self.nodes)}
        pairs = {
            tuple(sorted(pair, key=place.__getitem__)) for pair in [*self.forward, *self.either]
        }
        arcs = [(b, a) if self.direction((a, b)) < 0.5 else (a, b) for a, b in pairs]
        return sorted(arcs, key=lambda arc: (-self.joined(arc), place[arc[0]], place[arc[1]]))

    def averaged(self, threshold: float, rules: Constraints, present: Sequence[Arc]) -> list[Arc]:
        """The arcs of at least this strength, less the weakest of any cycle.

        An open direction makes no V-structure if that can be helped, or else is the `present` one.
        """
        found, parents = list[Arc](), Counter[str]()
        most = MOST_PARENTS if rules.most_parents is None else rules.most_parents

        def take(*options: Arc) -> None:
            for arc in options:
                if not (
                    parents[arc[1]] >= most or rules.forbids(arc) or cycle_closed_by(found, arc)
                ):
                    found.append(arc)
                    parents[arc[1]] += 1
                    return

        strong = [arc for arc in self.edges if self.strength(arc) >= threshold]
        waiting, drawn = [], set(present)
        for a, b in sorted(strong, key=lambda arc: arc not in rules.required):
            if self.is_decided((a, b)):
                take((a, b))
            else:
                waiting.append((b, a) if (b, a) in drawn else (a, b))
        waiting.sort(key=lambda arc: arc not in drawn)
        while waiting:
            near = (arc for arc in waiting if arc in drawn or parents[arc[0]] or parents[arc[1]])
            waiting.remove(arc := next(near, waiting[0]))
            a, b = arc
            turned = parents[b] and not parents[a]
            take(*[(a, b), (b, a)][:: -1 if turned else 1])
        return found

    def strength_term(self, arc: Arc) -> Term:
        resamples = given("strength/resamples", self.resamples, Message("Resamples"), "R")
        return (self._joined(arc) / resamples).named(
            strength_path("share", arc),
            Message("Strength of {arc}", arc=" — ".join(arc)),
            Symbols("{name}", name=Message("strength")),
            Message(
                "Of R graphs, each learned from rows drawn with replacement, "
                "n join these two nodes."
            ),
        )

    def direction_term(self, arc: Arc) -> Term:
        name, label = " → ".join(arc), Message("Graphs in which it could point either way")
        either = given(strength_path("either", arc), self.either[frozenset(arc)], label, "n_[↔]")
        label = Message("Graphs in which it must point this way")
        above = given(strength_path("forward", arc), self.forward[arc], label, "n_[→]")
        if either.value:
            above = above + either / 2 if above.value else either / 2
        return (above / self._joined(arc)).named(
            strength_path("direction", arc),
            Message("Direction of {arc}", arc=name),
            Symbols("{name}", name=Message("direction")),
            Message(
                "Of the n graphs that join the two, the share that point this way. "
                "One in which the data cannot decide counts half."
            ),
        )

    def _joined(self, arc: Arc) -> Term:
        label = Message("Graphs that join the two nodes")
        return given(strength_path("joined", arc), self.joined(arc), label, "n")


def strength_path(kind: str, arc: Arc) -> str:
    return f"strength/{kind}/{arc[0]}/{arc[1]}"
