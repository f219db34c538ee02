"""What is known about the nodes, and what is done to them."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from workbench.engine.message import Problem
from workbench.engine.network.model import Network, Variable
from workbench.engine.tables.table import label_of

Evidence = Mapping[str, Any]
"""For each node its observed state, or a list of the states that it may still have."""

Allowed = dict[str, tuple[int, ...]]
"""Evidence as the codes of the states that remain."""


def excluding(variable: Variable, states: Iterable[str]) -> tuple[str, ...]:
    """The evidence that the variable is in none of these states."""
    excluded = set(states)
    return tuple(state for state in variable.states if state not in excluded)


def allowed_codes(network: Network, evidence: Evidence | None) -> Allowed:
    found = {}
    for node, finding in (evidence or {}).items():
        variable = network[str(node)]
        several = isinstance(finding, set | frozenset | list | tuple) or np.ndim(finding) > 0
        states = list(finding) if several else [finding]
        found[variable.name] = tuple(sorted({code_of(variable, state) for state in states}))
        if not states:
            raise Problem("Every state of “{node}” is excluded. Leave it one.", node=node)
    return found


def code_of(variable: Variable, state: object) -> int:
    """States match by their text, so 2 finds "2"."""
    label = label_of(state)
    if label not in variable.states:
        raise Problem(
            "“{node}” has no state “{state}”. Its states are {states}.",
            node=variable.name,
            state=label,
            states=variable.states,
        )
    return variable.states.index(label)


def impossible() -> Problem:
    return Problem(
        "This evidence is impossible: the network gives it probability 0. "
        "Clear one of the observations."
    )


def intervene(network: Network, actions: Mapping[str, Any]) -> Network:
    """The network after do(X = x): the arcs into X are cut, and X is x for certain."""
    if not actions:
        return network
    forced = {}
    for node, state in actions.items():
        variable = network[node]
        certain = np.arange(len(variable.states)) == code_of(variable, state)
        forced[node] = Variable(node, variable.states, (), certain.astype(float))
    return Network(tuple(forced.get(variable.name, variable) for variable in network.variables))
