"""What bears on a target: what each node would tell about it, and what each finding has done."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from workbench.engine import operations as op
from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, Problem
from workbench.engine.network.model import Network, checked_network
from workbench.engine.term import Symbols, Term, lazy, ln, product
from workbench.engine.validation import by_name
from workbench.engine.work import Work, finish, portion

from .belief_terms import BeliefTerms
from .evidence import Evidence, intervene
from .exact import exact_beliefs, state_starts
from .findings import Finding, beliefs_under

if TYPE_CHECKING:
    import pandas as pd

MOST_TARGET_STATES = 200
_NOISE = 1e-14


def sensitivity(network: Network, target: str, evidence: Evidence | None = None) -> pd.Series:
    """I(target; node | evidence) in nats, for each other node that is not observed, largest first.

    `target` is a node of `network`, and `evidence` is that of `marginals`. It is exact, within the
    same memory limit.

    >>> from workbench.formats import read_network
    >>> asia = read_network("sample_data/asia.bif")
    >>> sensitivity(asia, "lung", {"xray": "yes"}).round(6).head(2).to_dict()
    {'either': 0.447801, 'smoke': 0.118189}
    """
    import pandas as pd

    known = None if evidence is None else by_name("evidence", evidence)
    now = BeliefTerms(finish(exact_beliefs(checked_network(network), known)))
    found = finish(information(now, network[str(target)].name))
    return pd.Series(found.by_node, dtype=float, name="mutual information")


def information(now: BeliefTerms, target: str) -> Work[Information]:
    """I(T; X) = Σ_t P(t) Σ_x P(x | t) ln [P(x | t) / P(x)], with one propagation for each t."""
    beliefs, network = now.beliefs, now.beliefs.network
    if len(states := network[target].states) > MOST_TARGET_STATES:
        raise Problem("A target may have {most} states at most.", most=MOST_TARGET_STATES)
    given, gains = {}, np.zeros(len(beliefs.probabilities))
    for code in np.flatnonzero(beliefs[target]).tolist():
        work = exact_beliefs(network, beliefs.evidence | {target: states[code]})
        after = yield from portion(work, code / len(states), code / len(states))
        given[code] = BeliefTerms(after, now.actions, f"if/{code}/")
        possible = (after.probabilities > 0) & (beliefs.probabilities > 0)
        new, old = after.probabilities[possible], beliefs.probabilities[possible]
        gains[possible] += beliefs[target][code] * new * (logs_of(new) - logs_of(old))
        yield (code + 1) / len(states)
    totals = np.add.reduceat(gains, state_starts(network)[:-1])
    found = {
        node: total if total > _NOISE else 0.0
        for node, total in zip(network.nodes, totals.tolist(), strict=True)
        if node != target and len(beliefs.allowed.get(node, ())) != 1
    }
    ranked = sorted(found, key=lambda node: -float(f"{found[node]:.10g}"))
    return Information(now, target, given, {node: found[node] for node in ranked})


@dataclass(frozen=True, eq=False)
class Information:
    now: BeliefTerms
    target: str
    given: dict[int, BeliefTerms]
    """The beliefs under each possible state of the target."""
    by_node: dict[str, float]
    """Largest first."""

    def term(self, node: str) -> Term:
        def parts() -> Iterator[Term]:
            for code, after in self.given.items():
                chance = self.now.belief(self.target, code)
                for state in np.flatnonzero(after.beliefs[node]).tolist():
                    new = after.belief(node, state)
                    yield product([chance, new, ln(new / self.now.belief(node, state))])

        return lazy(op.SUM, self.by_node[node], parts).named(
            f"information/{node}",
            Message("Mutual information with {node}", node=node),
            Symbols("I({target}; {node})", target=self.target, node=node),
            Message(
                "How much observing {node} is expected to lower the target's entropy, in nats. "
                "t is a state of the target and x one of {node}, and all is given the evidence.",
                node=node,
            ),
            formula="Σ_[t, x] P(t) P(x | t) ln frac[P(x | t)][P(x)]",
        )

    def share(self, node: str) -> Term:
        """Of the entropy, which must not be 0."""
        return (self.term(node) / self.entropy).named(
            f"information share/{node}",
            Message("Share of the target's entropy"),
            Symbols("{name}", name=Message("share")),
            Message("At 100%, observing {node} would settle the target.", node=node),
            style="percent",
        )

    @cached_property
    def entropy(self) -> Term:
        chances = [self.now.belief(self.target, code) for code in self.given]
        value = -sum(each.value * each.log for each in chances)
        return lazy(op.SUM, value, lambda: [-(each * ln(each)) for each in chances]).named(
            "entropy",
            Message("Entropy of {node}", node=self.target),
            Symbols("H({node})", node=self.target),
            Message("How uncertain the target still is, in nats. t is one of its states."),
            formula="−Σ_[t] P(t) ln P(t)",
        )


def without_each(
    network: Network, findings: Sequence[Finding], seed: int
) -> Work[dict[str, BeliefTerms]]:
    """For each finding's node, the beliefs under all the others. Nothing is forced in `network`."""

    def acted(findings: Sequence[Finding]) -> Network:
        return intervene(network, {f.node: f.states[0] for f in findings if f.kind == "forced"})

    found, usual = {}, acted(findings)
    for done, finding in enumerate(findings):
        others = [each for each in findings if each != finding]
        work = beliefs_under(acted(others) if finding.kind == "forced" else usual, others, seed)
        terms = yield from portion(work, done / len(findings), done / len(findings))
        found[finding.node] = replace(terms, prefix=f"without/{finding.node}/")
        yield (done + 1) / len(findings)
    return found


def change_term(now: Term, without: Term, finding: Finding) -> Term:
    change = now - without
    return replace(change, value=change.value if abs(change.value) > _NOISE else 0.0).named(
        f"moved/{finding.node}",
        Message("What {finding} changes", finding=str(finding)),
        "ΔP",
        Message("The belief with all the evidence, less that with all but this finding."),
    )
