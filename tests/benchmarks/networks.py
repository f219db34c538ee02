"""Networks: all the marginals, given two observations."""

from itertools import cycle

import numpy as np

from tests.corpus import expected
from workbench import engine, formats

from . import peers
from .data import NO_CORPUS, fresh, network_file
from .measure import timed
from .row import faster, skipped

GOALS_AFTER_A_CHANGE = {
    "alarm": 10,
    "hepar2": 10,
    "win95pts": 10,
    "andes": 3,
    "pigs": 3,
    "water": 1,
}


def rows():
    gum = peers.pyagrum()
    for name, goal in GOALS_AFTER_A_CHANGE.items():
        if gum and (path := network_file(name)):
            yield from _queries(gum, name, path, goal)
        else:
            yield skipped(name, NO_CORPUS if gum else "pyAgrum is not installed")


def _queries(gum, name, path, goal):
    network, peer_network = formats.read_network(path), gum.loadBN(str(path))
    evidence = expected("networks")[path.name]["queries"][1]["evidence"]
    node, other = evidence
    chances = engine.marginals(network, {other: evidence[other]})[node]
    states = max(set(chances) - {evidence[node]}, key=lambda s: (chances[s], s)), evidence[node]

    def posteriors(inference):
        inference.makeInference()
        return [inference.posterior(node) for node in network.nodes]

    def first(method):
        def work():
            inference = method(peer_network)
            inference.setEvidence(evidence)
            # The tables belong to the inference, so it must outlive them.
            return posteriors(inference), inference

        return timed(work, repeats=9, budget=1)

    def again(method):
        inference = method(peer_network)
        inference.setEvidence(evidence)
        posteriors(inference)

        def work(state):
            inference.chgEvidence(node, state)
            return posteriors(inference), inference

        return _changing(work, states)

    methods = gum.ShaferShenoyInference, gum.LazyPropagation
    ours = timed(lambda new: engine.marginals(new, evidence), lambda: fresh(network), repeats=9)
    yield _row(f"{name}, first query", ours, list(map(first, methods)), 1)
    ours = _changing(lambda state: engine.marginals(network, evidence | {node: state}), states)
    yield _row(f"{name}, after a change of evidence", ours, list(map(again, methods)), goal)


def _changing(work, states):
    """Each repeat observes another state than the one before, and the last is the same for all."""
    return timed(work, cycle(states).__next__, repeats=10, budget=np.inf)


def _row(work, ours, theirs, goal):
    seconds, (tables, _) = min(theirs, key=lambda found: found.seconds)
    # pyAgrum reads a file's numbers as float32.
    agrees = all(
        np.allclose(list(own.values()), table.toarray(), rtol=0, atol=1e-5)
        for own, table in zip(ours.answer.values(), tables, strict=True)
    )
    return faster(work, ours.seconds, "pyAgrum", seconds, goal, agrees)
