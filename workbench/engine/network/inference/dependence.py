"""Independence in numbers: does P(X | Y, known) change with Y?"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.message import Message
from workbench.engine.network.model import Network
from workbench.engine.network.notation import event, probability, said
from workbench.engine.term import Term
from workbench.engine.work import Work

from .belief_terms import BeliefTerms
from .elimination import eliminate
from .evidence import Allowed
from .exact import Beliefs, state_starts

MOST_STATES = 6
"""Of Y."""


def dependence(
    network: Network, first: str, second: str, known: Sequence[str], observed: Allowed
) -> Work[Dependence]:
    """A known node takes its observed state if it has one, and otherwise its first possible one."""
    allowed: Allowed = {}
    for node in known:
        joints = yield from eliminate(network, node, dict(allowed))
        codes = [*observed.get(node, ()), *range(len(network[node].states))]
        allowed[node] = (next(code for code in codes if joints.joint(code).log > -np.inf),)
    runs = {}
    for code in range(len(network[second].states))[:MOST_STATES]:
        run = yield from eliminate(network, first, {second: (code,), **allowed})
        if run.normaliser.log > -np.inf:
            runs[code] = run
    states = network[first].states
    table = [[run.posterior(code).value for code in range(len(states))] for run in runs.values()]
    code = int(np.ptp(table, axis=0).round(9).argmax()) if table else 0
    given = tuple((node, network[node].states[codes[0]]) for node, codes in allowed.items())
    sentence = Message(
        "If the two are independent, this is the same for every state of {node}.", node=second
    )
    beliefs = []
    for (place, run), row in zip(runs.items(), table, strict=True):
        # Only the beliefs in X are ever read.
        starts = state_starts(network)
        chances = np.zeros(starts[-1])
        chances[starts[network.position[first]] :][: len(row)] = row
        prefix, state = f"dependence/{place}/{first}/", network[second].states[place]
        terms = BeliefTerms(Beliefs(network, run.allowed, chances, run.normaliser.log), "", prefix)
        symbol = probability(event([(first, states[code])]), event([(second, state), *given]))
        found = replace(terms.belief(first, code), path=f"{prefix}answer/{code}", symbol=symbol)
        words = said(sentence, found.sentence)
        beliefs.append((state, replace(found, sentence=words)))
    return Dependence(states[code], given, tuple(beliefs))


@dataclass(frozen=True)
class Dependence:
    state: str
    """The state of X whose probability changes most."""
    given: tuple[tuple[str, str], ...]
    """The states that the known nodes are taken to have."""
    beliefs: tuple[tuple[str, Term], ...]
    """For each of the first few states of Y that are possible."""
