"""Beliefs as Terms. The junction tree gives the values, and `sums` opens them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from workbench.engine import operations as op
from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, Problem, Words, some
from workbench.engine.network.graph import ancestors, bearing_on
from workbench.engine.network.notation import belief_path, cpt_entry, event, probability, said
from workbench.engine.term import Symbols, Term, given, lazy, lazy_from_log
from workbench.engine.work import finish

from .elimination import joint_logs
from .evidence import Allowed
from .exact import Beliefs, BestExplanation
from .sums import MOST_SUMMED, Sum, written_state

_MOST_NAMED, _MOST_LETTERS = 2, 26
"""More findings than these, or longer ones, are written as e."""


@dataclass(frozen=True, eq=False)
class BeliefTerms:
    beliefs: Beliefs
    actions: str = ""
    """The interventions, which the symbols name."""
    prefix: str = ""
    """For the paths of beliefs that stand beside others. It ends with a slash."""
    _bearing: dict[str, Allowed] = field(default_factory=dict, init=False)

    def belief(self, node: str, code: int) -> Term:
        """P(x | e) = P(x, e) / P(e), at the path `belief/node/code`."""
        beliefs = self.beliefs
        value, state = float(beliefs[node][code]), self._state(node, code)
        path = f"{self.prefix}{node}/{code}" if self.prefix else belief_path(node, code)
        label = Message("Belief in {state}", state=state)
        if not (beliefs.allowed or self.actions):
            label = Message("Belief in {state}, with no evidence", state=state)
        symbol = probability(state, self._given(beliefs.allowed))
        if beliefs.samples:
            return self._estimate(Term(value), path, label, symbol)
        found = self._worked(node, code, value)
        cut = Message("The arcs into each forced node are cut.") if self.actions else ""
        sentence = said(cut, found.sentence, self._note(beliefs.allowed))
        return replace(found, path=path, label=label, symbol=symbol, sentence=sentence, answer=True)

    @cached_property
    def evidence(self) -> Term:
        """P(e), at the path `evidence`."""
        beliefs, path = self.beliefs, f"{self.prefix}evidence"
        label = Message("Probability of the evidence")
        if not beliefs.allowed:
            return given(path, 1, label, "", Message("Nothing is observed."))
        symbol = probability(self._written(beliefs.allowed))
        if beliefs.samples:
            return self._estimate(_number(beliefs.log_evidence), path, label, symbol)
        found = Sum(beliefs.network, beliefs.allowed, self.prefix)
        return found.named(beliefs.log_evidence, path, label, symbol, self._note(beliefs.allowed))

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
            Message(
                "One entry from each node's table: that of its state xᵢ in the explanation x*, "
                "given its parents' states πᵢ."
            ),
            formula="∏_[i] P(x_[i] | π_[i])",
        )
        allowed = self.beliefs.allowed
        words = Message("x* is the most probable combination of all the nodes' states.")
        return (joint / self.evidence if allowed else joint).named(
            "explanation",
            Message("Probability of the most probable explanation"),
            probability(Symbols("x^[*]"), self._given(allowed)),
            said(words, self._note(allowed)),
        )

    def _worked(self, node: str, code: int, value: float) -> Term:
        """With its parts and its sentence. Findings that have no effect on it are left out."""
        network, allowed = self.beliefs.network, self.beliefs.allowed
        if node in allowed and (allowed[node] == (code,) or code not in allowed[node]):
            ruled_out = Message("The evidence rules this state out.")
            return Term(value, sentence=Message("This state is observed.") if value else ruled_out)
        bearing, parents = self._bearing_on(node), network[node].parents
        idle = [name for name in allowed if name not in bearing]
        note = Message("The evidence on {nodes} has no effect on it.", nodes=some(idle))
        if bearing.keys() == set(parents) and not any(codes[1:] for codes in bearing.values()):
            entry = cpt_entry(network, node, (*(bearing[name][0] for name in parents), code))
            own = Message("This probability is given in the table of {node}.", node=node)
            found = lazy(op.SUM, value, lambda: [entry])
        elif bearing:
            own = Message("The share of the evidence's probability that goes with this state.")
            found = lazy(op.QUOTIENT, value, lambda: self._quotient(node, code, bearing))
            note = self._part_note(bearing) if self._is_long(bearing) else note
        else:
            found = Sum(network, {node: (code,)}, self.prefix).joint(float(logs_of(value)))
            found, own = replace(found, value=value), found.sentence or note
        return replace(found, sentence=said(own, note if idle else ""))

    def _quotient(self, node: str, code: int, bearing: Allowed) -> tuple[Term, Term]:
        beliefs, network, below = self.beliefs, self.beliefs.network, self.evidence
        if bearing != beliefs.allowed:
            with suppress(Problem):
                if len(ancestors(network.arcs, bearing)) <= MOST_SUMMED:
                    log = float(finish(joint_logs(network, (), bearing)))
                    below = Sum(network, bearing, self.prefix).joint(log)
        whole = below is self.evidence
        known = beliefs.allowed if whole else bearing
        above = Sum(network, known | {node: (code,)}, self.prefix)
        if above.is_short_product:
            return next(above.terms()), below
        log = below.log + float(logs_of(beliefs[node][code]))
        if beliefs[node][code] < np.finfo(float).tiny:
            # The belief itself is too small for a float, or is 0.
            with suppress(Problem):
                log = float(finish(joint_logs(network, (), above.event)))
        label = Message("Joint probability with the evidence")
        if not whole:
            return self._on_part(above.joint(log), self._state(node, code), below, bearing)
        path = f"{self.prefix or 'eliminate/'}{node}/joint/{code}"
        both = Symbols("{state}, {e}", state=self._state(node, code), e=self._written(known))
        return above.named(log, path, label, probability(both), self._note(known)), below

    def _on_part(self, above: Term, state: str, below: Term, part: Allowed) -> tuple[Term, Term]:
        """A long part of the evidence is written as e′."""
        if not self._is_long(part):
            return above, below
        note, both = self._part_note(part), probability(Symbols("{state}, e′", state=state))
        return (
            replace(above, symbol=both, sentence=said(above.sentence, note)),
            replace(below, symbol=probability(Symbols("e′")), sentence=said(below.sentence, note)),
        )

    def _part_note(self, part: Allowed) -> Message:
        return Message(
            "e′ is the evidence that has an effect on it: {each}.", each=some(self._findings(part))
        )

    def _is_long(self, allowed: Allowed) -> bool:
        return len(allowed) > _MOST_NAMED or sum(map(len, self._findings(allowed))) > _MOST_LETTERS

    def _bearing_on(self, node: str) -> Allowed:
        allowed = self.beliefs.allowed
        if allowed and node not in self._bearing:
            observed = {name for name, codes in allowed.items() if len(codes) == 1}
            names = bearing_on(self.beliefs.network.arcs, node, allowed, observed)
            self._bearing[node] = {name: allowed[name] for name in names}
        return self._bearing.get(node, {})

    def _state(self, node: str, code: int) -> str:
        return event([(node, self.beliefs.network[node].states[code])])

    def _findings(self, allowed: Allowed) -> list[str]:
        return [written_state(self.beliefs.network, *finding) for finding in allowed.items()]

    def _written(self, allowed: Allowed) -> Symbols | str:
        return Symbols("e") if self._is_long(allowed) else ", ".join(self._findings(allowed))

    def _given(self, allowed: Allowed) -> Symbols | str:
        if not self.actions:
            return self._written(allowed)
        template = "do({x}), {e}" if allowed else "do({x})"
        return Symbols(template, x=self.actions, e=self._written(allowed))

    def _note(self, allowed: Allowed) -> Words:
        if not self._is_long(allowed):
            return ""
        return Message("e is the evidence: {each}.", each=some(self._findings(allowed)))

    def _estimate(self, number: Term, path: str, label: Message, symbol: Symbols) -> Term:
        sentence = Message(
            "Approximate: estimated from {samples} weighted samples, worth {effective} plain ones.",
            samples=self.beliefs.samples,
            effective=round(self.beliefs.effective_samples),
        )
        note = self._note(self.beliefs.allowed)
        return number.named(path, label, symbol, said(sentence, note))


def _number(log: float) -> Term:
    value, extreme_log = op.from_log(log)
    return Term(value, extreme_log=extreme_log)
