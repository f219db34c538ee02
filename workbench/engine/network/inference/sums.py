"""The probability of some nodes' states, written as a sum of products of CPT entries.

A short sum is written out whole. A long one conditions on the parents of its last nodes, and leaves
their joint probability to open in the same way: P(x, y) = Σ_π P(x | π) P(π, y).
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product as combinations

import numpy as np

from workbench.engine import operations as op
from workbench.engine.message import Message, Problem, some
from workbench.engine.network.graph import ancestors, topological_order
from workbench.engine.network.model import Network
from workbench.engine.network.notation import cpt_entry, event, index_path, probability, said
from workbench.engine.term import Symbols, Term, lazy_from_log, product
from workbench.engine.work import finish

from .elimination import joint_logs
from .evidence import Allowed

MOST_SUMMED = 250
"""A probability that depends on more nodes does not open into its sums, which take too long."""

_MOST_WHOLE = 24
"""The entries of a sum that is written out whole."""
_MOST_TERMS = 2000
_MOST_WRITTEN = 6


@dataclass(frozen=True, eq=False)
class Sum:
    """
    >>> from workbench.formats import read_network
    >>> found = Sum(read_network("sample_data/asia.bif"), {"lung": (0,)})
    >>> str(found.formula), [[entry.value for entry in term.parts] for term in found.terms()]
    ('Σ_[smoke] P(smoke) P(lung = yes | smoke)', [[0.5, 0.1], [0.5, 0.01]])
    """

    network: Network
    event: Allowed
    prefix: str = ""
    """Of the paths of the probabilities within."""

    def named(self, log: float, path: str, label: Message, symbol: Symbols, note: object) -> Term:
        """`log` is that of its value. The `note` defines what the symbol leaves out."""
        whole = len(self._ancestors) > MOST_SUMMED
        summed = self._uncertain(self._ancestors) if whole else self._summed
        if whole or self._size(summed) > _MOST_TERMS:
            found = lazy_from_log(op.SUM, log, lambda: [unopened(log, path)])
        else:
            found = lazy_from_log(op.SUM, log, lambda: self._terms_or_total(log, path))
        if summed:
            words = Message("Add over the states of {nodes}.", nodes=some(summed))
        else:
            words = Message("One entry from each node's table, multiplied together.")
        sentence = said(words, note)
        return found.named(path, label, symbol, sentence, formula=self.formula)

    @property
    def is_short_product(self) -> bool:
        return len(self._ancestors) <= 2 and not self._summed

    @property
    def formula(self) -> Symbols | str:
        """Empty for a mere product, whose entries' own symbols say it best."""
        if len(self._ancestors) > MOST_SUMMED or not self._summed:
            return ""

        def written(nodes: Sequence[str]) -> str:
            names = (n if n in self._summed else self._state(n) for n in nodes)
            return ", ".join(some([*names], _MOST_WRITTEN))

        factors = [probability(written(self._rest))] if self._rest else []
        for node in self._last:
            factors.append(probability(written([node]), written(self.network[node].parents)))
        shown = {f"f{place}": factor for place, factor in enumerate(factors[:_MOST_WRITTEN])}
        template = " ".join(["Σ_[{nodes}]", *(f"{{{key}}}" for key in shown)])
        more = " …" * (len(factors) > len(shown))
        return Symbols(template + more, nodes=", ".join(some(self._summed, 4)), **shown)

    def terms(self) -> Iterator[Term]:
        """Those that are not 0, or else the first."""
        network, summed, rest = self.network, self._summed, self._rest
        kept = [node for node in summed if node in rest]
        known = {node: self.event[node] for node in rest if node in self.event}
        logs = finish(joint_logs(network, kept, known)) if rest else np.zeros(())
        fixed = {node: self._codes(node)[0] for node in self._ancestors}
        cases, possible = [], []
        for places in combinations(*(range(len(self._codes(node))) for node in summed)):
            place = dict(zip(summed, places, strict=True))
            at = fixed | {node: self._codes(node)[place[node]] for node in summed}
            entries = [(n, tuple(at[member] for member in network.family(n))) for n in self._last]
            log = float(logs[tuple(place[node] for node in kept)])
            cases.append((log, known | {node: (at[node],) for node in kept}, entries))
            if log > -math.inf and all(network[node].cpt[index] for node, index in entries):
                possible.append(cases[-1])
        for log, states, entries in possible or cases[:1]:
            factors = [Sum(network, states, self.prefix).joint(log)] if rest else []
            factors += [cpt_entry(network, node, index) for node, index in entries]
            yield product(factors) if factors[1:] else factors[0]

    def joint(self, log: float) -> Term:
        """Under a name of its own."""
        nodes = sorted(self.event, key=self.network.position.__getitem__)
        path = "/".join(f"{node}={index_path(self.event[node])}" for node in nodes)
        states = [*map(self._state, nodes)]
        label = Message("Joint probability") if nodes[1:] else Message("Marginal probability")
        note = Message("In full: {states}.", states=states) if states[_MOST_WRITTEN:] else ""
        symbol = probability(", ".join(some(states, _MOST_WRITTEN)))
        return self.named(log, f"{self.prefix}chance/{path}", label, symbol, note)

    def _terms_or_total(self, log: float, path: str) -> list[Term]:
        try:
            return list(self.terms())
        except Problem:
            return [unopened(log, path)]

    @cached_property
    def _ancestors(self) -> list[str]:
        return ancestors(self.network.arcs, self.event)

    @cached_property
    def _last(self) -> list[str]:
        """The nodes whose entries are written, parents first."""
        network = self.network
        nodes = sorted(self._ancestors, key=network.position.__getitem__)
        order = topological_order(nodes, [(p, n) for n in nodes for p in network[n].parents])
        if self._size(order) * len(order) <= _MOST_WHOLE:
            return order
        first = len(order) - 1
        while first and self._size(network.family(order[first])) == 1:
            first -= 1
        needed = {*self.event, *(p for node in order[first:] for p in network[node].parents)}
        return order if needed.issuperset(order[:first]) else order[first:]

    @cached_property
    def _members(self) -> list[str]:
        """Those nodes and their parents."""
        found = {member for node in self._last for member in self.network.family(node)}
        return sorted(found, key=self.network.position.__getitem__)

    @cached_property
    def _summed(self) -> list[str]:
        return self._uncertain(self._members)

    @cached_property
    def _rest(self) -> list[str]:
        """The nodes whose joint probability is left to open."""
        found = {*self._members, *self.event}.difference(self._last)
        return sorted(found, key=self.network.position.__getitem__)

    def _uncertain(self, nodes: Sequence[str]) -> list[str]:
        return [node for node in nodes if len(self._codes(node)) > 1]

    def _codes(self, node: str) -> Sequence[int]:
        return self.event.get(node, range(len(self.network[node].states)))

    def _size(self, nodes: Sequence[str]) -> int:
        return math.prod(len(self._codes(node)) for node in nodes)

    def _state(self, node: str) -> str:
        return written_state(self.network, node, self._codes(node))


def written_state(network: Network, node: str, codes: Sequence[int]) -> str:
    """`smoke = yes` or, where it has several states, `color ∈ {green, dark}`."""
    states = [network[node].states[code] for code in codes]
    return f"{node} ∈ {{{', '.join(some(states))}}}" if states[1:] else event([(node, states[0])])


def unopened(log: float, path: str) -> Term:
    value, extreme_log = op.from_log(log)
    return Term(value, extreme_log=extreme_log).named(
        f"tree/{path}",
        Message("From the junction tree"),
        sentence=Message("This sum has too many terms to write out."),
    )
