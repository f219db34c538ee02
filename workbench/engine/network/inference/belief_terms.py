"""Beliefs as Terms. The junction tree gives the values, and opening one eliminates variables."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from workbench.engine import operations as op
from workbench.engine.message import Message, Problem
from workbench.engine.network.graph import ancestors
from workbench.engine.network.notation import belief_path, cpt_entry, event, probability
from workbench.engine.term import Symbols, Term, given, lazy, lazy_from_log, product
from workbench.engine.work import finish

from .elimination import Elimination, eliminate
from .exact import Beliefs, BestExplanation

MOST_SUMMED = 250
"""A belief that depends on more nodes does not open into its sums, which take too long."""


@dataclass(frozen=True, eq=False)
class BeliefTerms:
    beliefs: Beliefs
    _eliminations: dict[str | None, Elimination | None] = field(default_factory=dict)

    def belief(self, node: str, code: int) -> Term:
        """P(x | e) = P(x, e) / P(e), at the path `belief/node/code`."""
        beliefs = self.beliefs
        value = float(beliefs[node][code])
        state = event([(node, beliefs.network[node].states[code])])
        path, label = belief_path(node, code), Message("Belief in {state}", state=state)
        symbol = probability(state, Symbols("e") if beliefs.allowed else "")
        if beliefs.samples:
            return self._estimate(Term(value), path, label, symbol)
        if not beliefs.allowed:
            sentence = Message("With no evidence, sum the joint over the node's ancestors.")
            found = lazy(op.PRODUCT, value, lambda: self._factors(node, code))
            return found.named(path, label, symbol, sentence)
        found = lazy(op.QUOTIENT, value, lambda: (self._joint(node, code), self.evidence))
        sentence = Message("The share of the evidence's probability that goes with this state.")
        return found.named(path, label, symbol, sentence)

    @cached_property
    def evidence(self) -> Term:
        """P(e), at the path `evidence`."""
        beliefs, label = self.beliefs, Message("Probability of the evidence")
        if not beliefs.allowed:
            return given("evidence", 1, label, "P(e)", Message("Nothing is observed."))
        if beliefs.samples:
            return self._estimate(_number(beliefs.log_evidence), "evidence", label, Symbols("P(e)"))
        return lazy_from_log(op.PRODUCT, beliefs.log_evidence, lambda: self._factors()).named(
            "evidence",
            label,
            "P(e)",
            Message("The joint, summed over every case that agrees with the evidence."),
        )

    def explanation(self, best: BestExplanation) -> Term:
        """P(x* | e) = ∏ P(xᵢ*|πᵢ*) / P(e), at the path `explanation`."""
        network = self.beliefs.network
        codes = {node: network[node].states.index(state) for node, state in best.states.items()}

        def entries() -> Iterator[Term]:
            for node in codes:
                yield cpt_entry(network, node, tuple(codes[n] for n in network.family(node)))

        joint = lazy_from_log(op.PRODUCT, best.log_joint, entries).named(
            "explanation/joint",
            Message("Joint probability of the explanation"),
            "P(x^[*])",
            Message("One entry from each node's table, multiplied together."),
            formula="∏_[i] P(x_[i] | π_[i])",
        )
        return (joint / self.evidence).named(
            "explanation",
            Message("Probability of the most probable explanation"),
            "P(x^[*] | e)",
            Message("No other combination of states is more probable, given the evidence."),
        )

    def _joint(self, node: str, code: int) -> Term:
        if elimination := self._elimination(node):
            return elimination.joint(code)
        state = event([(node, self.beliefs.network[node].states[code])])
        return self._from_tree(node, code, probability(Symbols("{state}, e", state=state)))

    def _factors(self, node: str | None = None, code: int = 0) -> tuple[Term, ...]:
        if not (elimination := self._elimination(node)):
            return (self._from_tree(node, code, Symbols("")),)
        rest = elimination.remainder(code)
        return (rest,) if rest.path else rest.parts

    def _elimination(self, node: str | None) -> Elimination | None:
        if node not in self._eliminations:
            network, allowed, found = self.beliefs.network, self.beliefs.allowed, None
            if len(ancestors(network.arcs, [*filter(None, [node]), *allowed])) <= MOST_SUMMED:
                with suppress(Problem):
                    found = finish(eliminate(network, node, allowed))
            self._eliminations[node] = found
        return self._eliminations[node]

    def _from_tree(self, node: str | None, code: int, symbol: Symbols) -> Term:
        share = 1 if node is None else float(self.beliefs[node][code])
        return _number(product([share, _number(self.beliefs.log_evidence)]).log).named(
            f"tree/{node or ''}/{code}",
            Message("From the junction tree"),
            symbol if symbol.template else "",
            Message("This sum has too many terms to write out."),
        )

    def _estimate(self, number: Term, path: str, label: Message, symbol: Symbols) -> Term:
        sentence = Message(
            "Approximate: estimated from {samples} weighted samples, worth {effective} plain ones.",
            samples=self.beliefs.samples,
            effective=round(self.beliefs.effective_samples),
        )
        return number.named(path, label, symbol, sentence)


def _number(log: float) -> Term:
    value, extreme_log = op.from_log(log)
    return Term(value, extreme_log=extreme_log)
