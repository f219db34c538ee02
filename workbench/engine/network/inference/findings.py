"""What is known of the nodes: observations, exclusions and interventions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from workbench.engine.network.model import Network
from workbench.engine.network.notation import event
from workbench.engine.work import Work

from .belief_terms import BeliefTerms
from .evidence import excluding
from .sampling import beliefs


@dataclass(frozen=True)
class Finding:
    """One state that is observed, one that is forced by do(), or some that are excluded."""

    node: str
    states: tuple[str, ...]
    kind: Literal["observed", "forced", "excluded"] = "observed"

    def __str__(self) -> str:
        if self.kind == "excluded":
            return ", ".join(f"{self.node} ≠ {state}" for state in self.states)
        state = event([(self.node, self.states[0])])
        return f"do({state})" if self.kind == "forced" else state


def evidence_of(network: Network, findings: Sequence[Finding]) -> dict[str, tuple[str, ...]]:
    """The states that each observed node may still have. An intervention is no evidence."""
    return {
        f.node: excluding(network[f.node], f.states) if f.kind == "excluded" else f.states
        for f in findings
        if f.kind != "forced"
    }


def beliefs_under(network: Network, findings: Sequence[Finding], seed: int) -> Work[BeliefTerms]:
    """The network is the one after the interventions."""
    found = yield from beliefs(network, evidence_of(network, findings), seed)
    actions = event((f.node, f.states[0]) for f in findings if f.kind == "forced")
    return BeliefTerms(found, actions)


def beliefs_if_seen(network: Network, findings: Sequence[Finding], seed: int) -> Work[BeliefTerms]:
    """The beliefs had each forced state been observed instead."""
    seen = [replace(f, kind="observed") if f.kind == "forced" else f for f in findings]
    return BeliefTerms((yield from beliefs(network, evidence_of(network, seen), seed)), "", "seen/")
