"""Values that have the right type, but that no control produces and the views rely on not meeting.

Most numbers need no line here: a tab answers a bad one with a Problem, as it does a typed one.
"""

import math
from collections.abc import Collection, Iterator

from workbench.engine.message import Problem
from workbench.engine.network.graph import topological_order
from workbench.formats.tables.limits import MAX_ROWS
from workbench.workspace.document import Document
from workbench.workspace.network.document import NetworkDocument, is_sound
from workbench.workspace.network.edits import MOST_NODES

_FARTHEST = 1e12


def faults(document: Document) -> Iterator[str]:
    """The names of the fields that make no sense."""
    rule, classifier = document.estimation.rule, document.classifier
    protocol, network = classifier.protocol, document.network
    sound = {
        "tables": _distinct([entry.name for entry in document.tables]),
        "estimation.rule": len(rule.priors) == len(rule.likelihoods) > 0,
        "classifier.smoothing": classifier.smoothing >= 0,
        "classifier.protocol": 2 <= protocol.folds <= MAX_ROWS and protocol.seed >= 0,
        "network.smoothing": network.smoothing >= 0,
        "network.seed": network.seed >= 0,
        "network.nodes": _is_network(network),
        "network.positions": all(max(abs(x), abs(y)) < _FARTHEST for _, x, y in network.positions),
        "network.findings": all(finding.states for finding in network.findings),
    }
    yield from (name for name, holds in sound.items() if not holds)
    for kept in document.set_aside:
        yield from faults(Document(**kept.parts))


def _is_network(network: NetworkDocument) -> bool:
    names = [node.name for node in network.nodes]
    if len(names) > MOST_NODES or not _distinct(names):
        return False
    for node in network.nodes:
        if not (node.states and _distinct(node.states)):
            return False
        if not (_distinct(node.parents) and all(p in network.by_name for p in node.parents)):
            return False
        if node.cpt is not None and len(node.cpt) != math.prod(network.shape(node.name)):
            return False
    try:
        topological_order(names, network.arcs)
    except Problem:
        return False
    return is_sound(network)


def _distinct(names: Collection[str]) -> bool:
    return len(set(names)) == len(names)
