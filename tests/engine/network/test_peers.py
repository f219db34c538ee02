"""Published networks against their known marginals, and scores against pyAgrum's."""

import math

import pytest

from tests.corpus import CORPUS, expected, needs_corpus
from workbench.engine import Problem
from workbench.engine.network.inference.exact import marginals
from workbench.engine.network.inference.sampling import beliefs, sample_rows
from workbench.engine.network.learning.scoring import score
from workbench.engine.work import finish
from workbench.formats.networks.dispatch import read_network

from .cases import random_network


@needs_corpus
@pytest.mark.parametrize("name", ["alarm", "andes", "hepar2", "pigs", "water", "win95pts"])
def test_published_networks(name):
    file = f"bnlearn_{name}.bif"
    network = read_network(CORPUS / "networks" / file)
    for query in expected("networks")[file]["queries"]:
        found = marginals(network, query["evidence"])
        for node, states in query["marginals"].items():
            assert found[node] == pytest.approx(states, abs=1e-6)


@needs_corpus
def test_munin_is_too_large_and_is_sampled():
    network = read_network(CORPUS / "networks" / "bnlearn_munin1.bif")
    with pytest.raises(Problem, match="limit"):
        marginals(network)
    found = finish(beliefs(network))
    for node, states in expected("networks")["bnlearn_munin1.bif"]["queries"][0][
        "marginals"
    ].items():
        assert found[node] == pytest.approx([states[s] for s in network[node].states], abs=0.01)


def test_bic_equals_pyagrums(tmp_path):
    gum = pytest.importorskip("pyagrum")
    network = random_network(1, 8, zeros=0, least_states=2)
    table = finish(sample_rows(network, 3000))
    table.frame.to_csv(tmp_path / "rows.csv", index=False)
    learner = gum.BNLearner(str(tmp_path / "rows.csv"))
    learner.useScoreBIC()
    learner.useNoPrior()
    bits = sum(learner.score(v.name, list(v.parents)) for v in network.variables)
    assert score(table, network.arcs).bic == pytest.approx(-bits * math.log(2))
