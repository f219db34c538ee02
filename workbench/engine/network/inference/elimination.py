"""Variable elimination, one factor at a time. Each entry of each factor opens as a Term."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.engine import operations as op
from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, Problem
from workbench.engine.network.graph import ancestors
from workbench.engine.network.model import Network
from workbench.engine.network.notation import cpt_entry, event, index_path, probability
from workbench.engine.tables.table import Floats
from workbench.engine.term import Symbols, Term, given, lazy_from_log, product, total
from workbench.engine.work import Work

from .evidence import Allowed
from .junction import min_fill
from .propagation import log_sum

MOST_FACTOR_ENTRIES = 2_000_000
_MOST_WRITTEN = 8


def eliminate(network: Network, query: str | None, allowed: Allowed) -> Work[Elimination]:
    """Sum out, in min-fill order, every node that matters but the query and the observed ones.

    In Lauritzen and Spiegelhalter's network, lung cancer given a positive X-ray:

    >>> from workbench.engine.work import finish
    >>> from workbench.formats import read_network
    >>> asia = read_network("sample_data/asia.bif")
    >>> round(float(finish(eliminate(asia, "lung", {"xray": (0,)})).posterior(0)), 4)
    0.4887
    """
    asked = [] if query is None else [network[query].name]
    first, made = yield from _sum_out(network, asked, allowed)
    relevant = {factor.node for factor in first}
    barren = tuple(node for node in network.nodes if node not in relevant)
    return Elimination(network, query, allowed, barren, first, made)


def joint_logs(network: Network, kept: Sequence[str], allowed: Allowed) -> Work[Floats]:
    """ln P(kept nodes, evidence), with an axis for each, over the states that it may have."""
    first, made = yield from _sum_out(network, kept, allowed)
    return sum((_laid(factor, kept) for factor in _left(first, made)), np.zeros(()))


def _sum_out(
    network: Network, kept: Sequence[str], allowed: Allowed
) -> Work[tuple[Potentials, Potentials]]:
    """The factors at the start, and the one that each step makes."""
    relevant = set(ancestors(network.arcs, [*kept, *allowed]))
    observed, names, place = _observed(allowed, kept), network.nodes, network.position
    sizes = [len(_codes(network, allowed, node)) for node in names]
    first: list[Potential] = []
    made: list[Potential] = []
    holding: defaultdict[str, dict[Potential, None]] = defaultdict(dict)

    def add(factor: Potential, to: list[Potential]) -> None:
        to.append(factor)
        for name in factor.nodes:
            holding[name][factor] = None

    for name in filter(relevant.__contains__, names):
        add(_reduced(network, name, allowed, observed), first)
        yield None
    families = [[place[node] for node in factor.nodes] for factor in first]
    for node, others in min_fill(sizes, families, {place[node] for node in kept}):
        if sizes[node] * math.prod(sizes[other] for other in others) > MOST_FACTOR_ENTRIES:
            raise Problem(
                "Summing out {node} needs a table of more than {limit} entries. "
                "Choose a query with fewer ancestors, or clear some evidence.",
                node=names[node],
                limit=MOST_FACTOR_ENTRIES,
            )
        used = tuple(holding[names[node]])
        for factor in used:
            for name in factor.nodes:
                del holding[name][factor]
        axes = (*(names[other] for other in others), names[node])
        logs = log_sum(sum((_laid(f, axes) for f in used), np.zeros(())), (len(others),))
        add(Potential(names[node], axes[:-1], np.asarray(logs), len(made) + 1, used), made)
        yield None
    return tuple(first), tuple(made)


def _left(first: Potentials, made: Potentials) -> Potentials:
    used = {factor for each in made for factor in each.inputs}
    return tuple(factor for factor in (*first, *made) if factor not in used)


@dataclass(frozen=True, eq=False)
class Potential:
    """A CPT with the evidence put in or, with a `number`, the result of summing a node out."""

    node: str
    """The node whose CPT this is, or that was summed out."""
    nodes: tuple[str, ...]
    logs: Floats
    """An axis for each of `nodes`, over the states that the evidence leaves it."""
    number: int = 0
    inputs: Potentials = ()


Potentials = tuple[Potential, ...]


@dataclass(frozen=True, eq=False)
class Elimination:
    """Σ ∏ P(xᵢ|πᵢ) over all nodes but the query, with each sum pushed as far in as it goes."""

    network: Network
    query: str | None
    allowed: Allowed
    barren: tuple[str, ...]
    """Nodes that are no ancestor of the query or the evidence. Their tables sum to 1."""
    first: Potentials
    made: Potentials
    """One for each step."""

    @cached_property
    def stages(self) -> tuple[Potentials, ...]:
        """The factors at the start and after each step. A step's new factor comes last."""
        return tuple(_left(self.first, self.made[:step]) for step in range(len(self.made) + 1))

    def codes(self, node: str) -> Sequence[int]:
        return _codes(self.network, self.allowed, node)

    def assignment(self, factor: Potential, row: int) -> dict[str, int]:
        """The state codes of one row of the factor's table."""
        places = zip(factor.nodes, np.unravel_index(row, factor.logs.shape), strict=True)
        return {node: self.codes(node)[int(place)] for node, place in places}

    def symbol(self, factor: Potential, at: Mapping[str, int] | None = None) -> Symbols:
        """P(dysp | bronc, either) or f₁(either). Observed nodes, and those `at`, show a state."""

        def written(nodes: Sequence[str]) -> str:
            fixed = {**self._observed, **(at or {})}
            return ", ".join(
                event([(n, self.network[n].states[fixed[n]])]) if n in fixed else n for n in nodes
            )

        if not factor.number:
            return probability(written([factor.node]), written(self.network[factor.node].parents))
        if not factor.nodes:
            return Symbols("f_[{n}]", n=factor.number)
        return Symbols("f_[{n}]({nodes})", n=factor.number, nodes=written(factor.nodes))

    def expression(self, stage: int) -> Symbols:
        """P(query, e) = Σ ∏ factors, as it stands after this many steps."""
        waiting = [later.node for later in self.made[stage:]]
        query = Symbols("{node}, e", node=self.query) if self.allowed else str(self.query)
        return self._equation(probability(query), waiting, _left(self.first, self.made[:stage]))

    def definition(self, factor: Potential) -> Symbols:
        """f₁(tub) = Σ_asia P(asia) P(tub | asia)"""
        return self._equation(self.symbol(factor), [factor.node], factor.inputs)

    def _equation(
        self, left: Symbols, over: Sequence[str], factors: Sequence[Potential]
    ) -> Symbols:
        shown = {f"f{i}": self.symbol(factor) for i, factor in enumerate(factors[-_MOST_WRITTEN:])}
        product = " · ".join(["…"] * (len(factors) > len(shown)) + [f"{{{key}}}" for key in shown])
        nodes = ", ".join(over if len(over) <= 4 else [*over[:3], "…"])
        template = "{left} = " + ("Σ_[{nodes}] " if over else "") + product
        return Symbols(template, left=left, nodes=nodes, **shown)

    def entry(self, factor: Potential, at: Mapping[str, int]) -> Term:
        """The factor's value where its nodes have the state codes `at`."""
        if not factor.number:
            codes = {**self._observed, **at}
            index = tuple(codes[node] for node in self.network.family(factor.node))
            return cpt_entry(self.network, factor.node, index)
        own = {node: at[node] for node in factor.nodes}
        log = factor.logs[tuple(self.codes(node).index(code) for node, code in own.items())]

        def parts() -> Iterator[Term]:
            for code in self.codes(factor.node):
                yield self._product(factor.inputs, {**own, factor.node: code})

        return lazy_from_log(op.SUM, log, parts).named(
            f"{self._path}/f{factor.number}/{index_path(own.values())}",
            Message("Summing out {node}", node=factor.node),
            self.symbol(factor, own),
            Message(
                "Multiply the factors that mention {node}, and add over its states.",
                node=factor.node,
            ),
        )

    def remainder(self, code: int | None = None) -> Term:
        """The product of the last factors: P(query = code, evidence), or else P(evidence)."""
        at = {} if self.query is None or code is None else {self.query: code}
        return self._product(self._last, at)

    def joint(self, code: int) -> Term:
        node = str(self.query)
        path, label = f"{self._path}/joint/{code}", Message("Joint probability with the evidence")
        state = event([(node, self.network[node].states[code])])
        symbol = probability(Symbols("{state}, e", state=state) if self.allowed else state)
        if code not in self.codes(node):
            return given(path, 0, label, symbol, Message("The evidence rules this state out."))
        sentence = Message("The product of the factors left when every other node is summed out.")
        return self.remainder(code).named(path, label, symbol, sentence)

    @cached_property
    def normaliser(self) -> Term:
        """P(evidence) = Σ P(query, evidence)"""
        return total(map(self.joint, self.codes(str(self.query)))).named(
            f"{self._path}/evidence",
            Message("Probability of the evidence"),
            "P(e)",
            Message("Add over the states of {node}. e stands for the evidence.", node=self.query),
        )

    def posterior(self, code: int) -> Term:
        node = str(self.query)
        state = event([(node, self.network[node].states[code])])
        return (self.joint(code) / self.normaliser if self.allowed else self.joint(code)).named(
            f"{self._path}/answer/{code}",
            Message("Belief in {state}", state=state),
            probability(state, Symbols("e") if self.allowed else ""),
            Message("The share of the probability of the evidence, e, that goes with this state.")
            if self.allowed
            else Message("The product of the factors left when every other node is summed out."),
        )

    def _product(self, factors: Sequence[Potential], at: Mapping[str, int]) -> Term:
        entries = [self.entry(factor, at) for factor in factors]
        return entries[0] if len(entries) == 1 else product(entries)

    @property
    def _path(self) -> str:
        return f"eliminate/{self.query or ''}"

    @cached_property
    def _last(self) -> Potentials:
        return _left(self.first, self.made)

    @cached_property
    def _observed(self) -> dict[str, int]:
        return _observed(self.allowed, [self.query])


def _codes(network: Network, allowed: Allowed, node: str) -> Sequence[int]:
    return allowed.get(node, range(len(network[node].states)))


def _observed(allowed: Allowed, kept: Sequence[str | None]) -> dict[str, int]:
    return {n: codes[0] for n, codes in allowed.items() if len(codes) == 1 and n not in kept}


def _reduced(network: Network, node: str, allowed: Allowed, observed: dict[str, int]) -> Potential:
    family, table = network.family(node), network[node].cpt
    for axis, name in reversed(list(enumerate(family))):
        if name in allowed:
            table = table.take(observed.get(name, allowed[name]), axis)
    return Potential(node, tuple(name for name in family if name not in observed), logs_of(table))


def _laid(factor: Potential, axes: Sequence[str]) -> Floats:
    """The factor with its axes in this order, and an axis of length 1 for each node it lacks."""
    ordered = factor.logs.transpose([factor.nodes.index(n) for n in axes if n in factor.nodes])
    return np.expand_dims(ordered, [i for i, node in enumerate(axes) if node not in factor.nodes])
