"""Gibbs sampling: redraw each node in turn given its Markov blanket, and count the states seen."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, Problem, some
from workbench.engine.network.model import Network
from workbench.engine.network.notation import cpt_entry, event, probability
from workbench.engine.tables.table import Floats
from workbench.engine.term import Symbols, Term, given, product, total
from workbench.engine.work import Work

from .evidence import Allowed
from .exact import most_probable, numbered_families
from .sampling import weighted_cases

SWEEPS = 2000
_MOST_DRAWS = 200_000
_SINGLE_DRAWS = 16


def gibbs(network: Network, allowed: Allowed, seed: int = 0, sweeps: int = SWEEPS) -> Work[Chain]:
    """A large network gets fewer sweeps, so that there are 200,000 draws at most."""
    names, families = network.nodes, numbered_families(network)
    options = [allowed.get(v.name, range(len(v.states))) for v in network.variables]
    free = [node for node, codes in enumerate(options) if len(codes) > 1]
    if not free:
        raise Problem("Every node is observed, so there is nothing to sample. Clear one of them.")
    logs = [logs_of(variable.cpt) for variable in network.variables]
    touched: list[list[int]] = [[] for _ in names]
    for child, family in enumerate(families):
        for node in family:
            touched[node].append(child)
    state = yield from _possible_start(network, allowed, seed)
    random, samples = Random(seed), [state.copy()]
    sweeps = max(min(sweeps, _MOST_DRAWS // len(free)), 1)
    for done in range(sweeps):
        for node in free:
            weights = []
            for code in options[node]:
                state[node] = code
                entries = (logs[c].item(*[state[n] for n in families[c]]) for c in touched[node])
                weights.append(sum(entries))
            top = max(weights)
            state[node] = random.choices(options[node], [math.exp(w - top) for w in weights])[0]
        samples.append(state.copy())
        yield done / sweeps
    return Chain(network, allowed, tuple(names[node] for node in free), np.array(samples))


@dataclass(frozen=True)
class Moment:
    """A place in the chain: so many whole sweeps, and so many draws of the next."""

    sweeps: int
    draws: int = 0


@dataclass(frozen=True, eq=False)
class Chain:
    network: Network
    allowed: Allowed
    free: tuple[str, ...]
    """The nodes that a sweep redraws, in order."""
    samples: NDArray[np.intp]
    """The code of each node, at the start and after each sweep."""

    @cached_property
    def moments(self) -> tuple[Moment, ...]:
        """What playback shows: single draws at first, then sweeps, then ever longer strides."""
        size, last = len(self.free), len(self.samples) - 1
        found = [Moment(*divmod(draw, size)) for draw in range(min(_SINGLE_DRAWS, size * last) + 1)]
        while (sweeps := found[-1].sweeps) < last:
            found.append(Moment(min(sweeps + max(sweeps // 12, 1), last)))
        return tuple(found)

    def is_single(self, index: int) -> bool:
        """Whether the moment of this index is one draw after the moment before it."""
        return index <= _SINGLE_DRAWS

    def state(self, moment: Moment) -> dict[str, int]:
        found = dict(zip(self.network.nodes, self.samples[moment.sweeps].tolist(), strict=True))
        for node in self.free[: moment.draws]:
            found[node] = int(self.samples[moment.sweeps + 1, self.network.position[node]])
        return found

    def drawn(self, moment: Moment) -> str | None:
        """The node that was redrawn last."""
        return self.free[moment.draws - 1] if moment.sweeps or moment.draws else None

    def shares(self, node: str, sweeps: int) -> Floats:
        """The estimate of P(node | evidence) after this many sweeps."""
        codes = self.samples[1 : sweeps + 1, self.network.position[node]]
        return np.bincount(codes, minlength=len(self.network[node].states)) / max(sweeps, 1)

    def running_share(self, node: str, code: int) -> Floats:
        """The estimate for one state after each sweep."""
        hits = self.samples[1:, self.network.position[node]] == code
        return hits.cumsum() / np.arange(1, len(hits) + 1)

    def estimate(self, node: str, code: int, sweeps: int) -> Term:
        """n_q / T, after at least one sweep."""
        state = event([(node, self.network[node].states[code])])
        hits = given(
            f"gibbs/hits/{node}/{code}",
            round(self.shares(node, sweeps)[code] * sweeps),
            Message("Sweeps that ended with {state}", state=state),
            "n_[q]",
        )
        return (hits / given("gibbs/sweeps", sweeps, Message("Sweeps so far"), "T")).named(
            f"gibbs/estimate/{node}/{code}",
            Message("Gibbs estimate of {state}", state=state),
            probability(state, Symbols("e") if self.allowed else ""),
            Message("Of T sweeps, n ended with this state. Any evidence, e, stays fixed."),
        )

    def chances(self, moment: Moment) -> dict[int, Term]:
        """What the last draw chose from: P(x | blanket) ∝ P(x | π) ∏ P(child | its parents)."""
        network, node, state = self.network, self.drawn(moment), self.state(moment)
        if node is None:
            return {}
        touched = [node, *(child for parent, child in network.arcs if parent == node)]
        weights, events = {}, {}
        for code in self.allowed.get(node, range(len(network[node].states))):
            state[node], events[code] = code, event([(node, network[node].states[code])])
            weights[code] = product(
                cpt_entry(network, name, tuple(state[n] for n in network.family(name)))
                for name in touched
            ).named(
                f"gibbs/weight/{code}",
                Message("Weight of {state}", state=events[code]),
                Symbols("w({state})", state=network[node].states[code]),
                Message("The node's own entry times its children's, with all else as it stands."),
            )
        return {
            code: (weight / total(weights.values())).named(
                f"gibbs/chance/{code}",
                Message("Chance of drawing {state}", state=events[code]),
                Symbols("P({state} | {rest})", state=events[code], rest=Message("the rest")),
                Message(
                    "Each state has a weight, w. Only the node's Markov blanket matters to it."
                ),
            )
            for code, weight in weights.items()
        }

    @cached_property
    def warning(self) -> Message | None:
        """A zero that ties two free nodes together may leave states that no single draw reaches."""
        network, tied = self.network, []
        for node in network.nodes:
            family, table = network.family(node), network[node].cpt
            for axis, name in enumerate(family):
                table = table.take(self.allowed[name], axis) if name in self.allowed else table
            if sum(name in self.free for name in family) > 1 and not table.all():
                tied.append(node)
        if not tied:
            return None
        return Message(
            "Zeros in the table of {nodes} can trap the chain, as it changes one node at a time. "
            "The estimate may then never reach the exact answer.",
            nodes=some(tied, 3),
        )


def _possible_start(network: Network, allowed: Allowed, seed: int) -> Work[list[int]]:
    cases, logs = yield from weighted_cases(network, allowed, 1000, np.random.default_rng(seed))
    if len(possible := np.flatnonzero(logs > -np.inf)):
        return [int(cases[node][possible[0]]) for node in network.nodes]
    evidence = {n: [network[n].states[code] for code in codes] for n, codes in allowed.items()}
    best = yield from most_probable(network, evidence)
    return [variable.states.index(best.states[variable.name]) for variable in network.variables]
