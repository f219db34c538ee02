"""Exact inference by junction tree: the marginals, P(evidence), the most probable explanation."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from weakref import WeakKeyDictionary

import numpy as np

from workbench.engine.logarithms import TINY_LOG, logs_of
from workbench.engine.network.graph import topological_order
from workbench.engine.network.model import Network, checked_network
from workbench.engine.tables.table import Floats, Mask
from workbench.engine.validation import by_name
from workbench.engine.work import Work, finish

from .evidence import Allowed, Evidence, allowed_codes, impossible
from .junction import Tree, junction_tree, too_large
from .levels import Indices, Levels, flatten, is_small
from .propagation import BEST, LOGS, PLAIN, collect, distribute, potentials


def marginals(network: Network, evidence: Evidence | None = None) -> dict[str, dict[str, float]]:
    """P(node = state | evidence) in `network`, as {node: {state: probability}}, exact.

    `evidence` gives a node a state, or a list of the states that it may have. Impossible evidence
    is a Problem, and so is a junction tree of more than 512 MB.

    >>> from workbench.formats import read_network
    >>> asia = read_network("sample_data/asia.bif")
    >>> round(marginals(asia, {"xray": "yes"})["lung"]["yes"], 4)
    0.4887
    """
    known = None if evidence is None else by_name("evidence", evidence)
    values = iter(finish(exact_beliefs(checked_network(network), known)).probabilities.tolist())
    return {v.name: {state: next(values) for state in v.states} for v in network.variables}


def exact_beliefs(network: Network, evidence: Evidence | None = None) -> Work[Beliefs]:
    allowed = allowed_codes(network, evidence)
    if not network.variables:
        return Beliefs(network, allowed, np.empty(0), 0)
    compiled = yield from _tree_of(network)
    mask = _mask(network, compiled, allowed)
    if compiled.levels:
        with suppress(FloatingPointError):
            joints = compiled.levels.joints(mask, map(network.position.__getitem__, allowed))
            totals = np.bincount(compiled.owners, joints)
            if not totals[0]:
                raise impossible()
            log_evidence = math.log(totals[0]) if allowed else 0
            return Beliefs(network, allowed, joints / totals[compiled.owners], log_evidence)
    probabilities, log_evidence = yield from _in_logs(compiled, mask)
    return Beliefs(network, allowed, probabilities, log_evidence if allowed else 0)


def most_probable(network: Network, evidence: Evidence | None = None) -> Work[BestExplanation]:
    """argmax P(x, evidence) over all the nodes. It need not give each node its likeliest state."""
    compiled = yield from _tree_of(network)
    tree, mask = compiled.tree, _mask(network, compiled, allowed_codes(network, evidence))
    start = yield from potentials(tree, compiled.tables, BEST)
    cliques, _ = yield from collect(tree, start, _findings(compiled, mask), BEST)
    if cliques[0][0] == -np.inf:
        raise impossible()
    chosen: dict[int, int] = {}
    for nodes, table in zip(tree.cliques[1:], cliques[1:], strict=True):
        rest = table[(*(chosen.get(node, slice(None)) for node in nodes), 0)]
        best = map(int, np.unravel_index(rest.argmax(), rest.shape))
        chosen.update(zip([node for node in nodes if node not in chosen], best, strict=True))
    states = {
        variable.name: variable.states[compiled.possible[node][chosen.get(node, 0)]]
        for node, variable in enumerate(network.variables)
    }
    return BestExplanation(states, float(cliques[0][0]))


@dataclass(frozen=True, eq=False)
class Beliefs:
    """P(node | evidence) for every node. `belief_terms` opens them."""

    network: Network
    allowed: Allowed
    probabilities: Floats
    """Every state of every node, in order. What is possible is never 0, however small."""
    log_evidence: float
    samples: int = 0
    """How many samples the estimate rests on, or 0 if it is exact."""
    effective_samples: float = 0
    """What those weighted samples are worth in plain ones: (Σw)² / Σw²."""

    def __getitem__(self, node: str) -> Floats:
        start = self._starts[self.network.position[node]]
        return self.probabilities[start : start + len(self.network[node].states)]

    @property
    def evidence(self) -> dict[str, list[str]]:
        network = self.network
        return {n: [network[n].states[c] for c in codes] for n, codes in self.allowed.items()}

    @cached_property
    def _starts(self) -> list[int]:
        return state_starts(self.network)


@dataclass(frozen=True, eq=False)
class BestExplanation:
    """The most probable state of all the nodes together."""

    states: dict[str, str]
    log_joint: float


@dataclass(frozen=True, eq=False)
class _Compiled:
    tree: Tree
    possible: list[Indices]
    """The codes of each node's states that have a prior probability above 0."""
    tables: list[Floats]
    """The CPTs over those states alone."""
    starts: Indices
    owners: Indices
    """The node of each state of the network."""
    levels: Levels | None


_compiled: WeakKeyDictionary[Network, _Compiled | None] = WeakKeyDictionary()


def state_starts(network: Network) -> list[int]:
    """Where each node's states begin when all are numbered through, and last their number."""
    return [0, *accumulate(len(variable.states) for variable in network.variables)]


def fits_in_memory(network: Network) -> Work[bool]:
    """Whether exact inference is possible. The tree is compiled once for each network."""
    if network not in _compiled:
        _compiled[network] = yield from _compile(network)
    return _compiled[network] is not None


def numbered_families(network: Network) -> list[tuple[int, ...]]:
    place = network.position
    return [tuple(place[name] for name in network.family(node)) for node in place]


def _tree_of(network: Network) -> Work[_Compiled]:
    yield from fits_in_memory(network)
    if (compiled := _compiled[network]) is None:
        raise too_large()
    return compiled


def _compile(network: Network) -> Work[_Compiled | None]:
    families = numbered_families(network)
    possible, tables = _possible_states(network, families)
    tree = yield from junction_tree([len(codes) for codes in possible], families)
    if tree is None:
        return None
    starts = np.array(state_starts(network))
    levels = None
    if tables and is_small(tree) and _cannot_underflow(tree, tables):
        start = yield from potentials(tree, tables, PLAIN)
        with suppress(FloatingPointError):
            levels = flatten(tree, start, [starts[n] + codes for n, codes in enumerate(possible)])
    owners = np.repeat(np.arange(len(tables)), np.diff(starts))
    return _Compiled(tree, possible, tables, starts, owners, levels)


def _possible_states(
    network: Network, families: list[tuple[int, ...]]
) -> tuple[list[Indices], list[Floats]]:
    """Drop each state that no possible state of the parents can cause.

    In a network with many zeros this shrinks the cliques by orders of magnitude.
    """
    tables = [variable.cpt for variable in network.variables]
    possible = [np.arange(table.shape[-1]) for table in tables]
    for name in topological_order(network.nodes, network.arcs):
        node = network.position[name]
        table = tables[node]
        for axis, parent in enumerate(families[node][:-1]):
            if len(possible[parent]) < table.shape[axis]:
                table = table.take(possible[parent], axis)
        if np.count_nonzero(table) < table.size:
            possible[node] = np.flatnonzero(table.reshape(-1, table.shape[-1]).any(axis=0))
            table = table.take(possible[node], -1)
        tables[node] = table
    return possible, tables


def _cannot_underflow(tree: Tree, tables: list[Floats]) -> bool:
    entries = np.concatenate([table.ravel() for table in tables])
    most_factors = int(np.bincount(tree.family_homes).max())
    return most_factors * math.log(entries[entries > 0].min()) > TINY_LOG


def _mask(network: Network, compiled: _Compiled, allowed: Allowed) -> Mask:
    mask = np.ones(len(compiled.owners), dtype=bool)
    for name, codes in allowed.items():
        node = network.position[name]
        states = mask[compiled.starts[node] : compiled.starts[node + 1]]
        states[:] = [code in codes for code in range(len(states))]
    return mask


def _findings(compiled: _Compiled, mask: Mask) -> dict[int, Mask]:
    masks = (mask[compiled.starts[n] + codes, None] for n, codes in enumerate(compiled.possible))
    return {node: states for node, states in enumerate(masks) if not states.all()}


def _in_logs(compiled: _Compiled, mask: Mask) -> Work[tuple[Floats, float]]:
    tree = compiled.tree
    start = yield from potentials(tree, compiled.tables, LOGS)
    cliques, messages = yield from collect(tree, start, _findings(compiled, mask), LOGS)
    log_evidence = float(cliques[0][0])
    if log_evidence == -math.inf:
        raise impossible()
    yield from distribute(tree, cliques, messages, LOGS)
    logs = logs_of(np.zeros(len(mask)))
    for node, home in enumerate(tree.node_homes):
        found = LOGS.collapse(cliques[home], tree.axes_outside(home, (node,))).ravel()
        logs[compiled.starts[node] + compiled.possible[node]] = found - LOGS.collapse(found, (0,))
        yield None
    return np.where(logs > -np.inf, np.maximum(np.exp(logs), math.ulp(0)), 0), log_evidence
