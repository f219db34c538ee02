import pytest

from tests.corpus import CORPUS, expected, needs_corpus
from workbench.engine import Problem
from workbench.engine.network.inference.exact import marginals
from workbench.formats.networks.dispatch import read_network

from .samples import content

pytestmark = needs_corpus

EXPECTED = expected("networks")
DECISIONS = "netica_cost_of_testing.dne"


def read(name):
    return read_network(CORPUS / "networks" / name)


@pytest.mark.parametrize("name", [name for name in EXPECTED if name != DECISIONS])
def test_counts_and_marginals(name):
    network = read(name)
    assert len(network.nodes) == EXPECTED[name]["nodes"]
    assert len(network.arcs) == EXPECTED[name]["arcs"]
    if name == "bnlearn_munin1.bif":
        return  # Its junction tree is past the limit of exact inference.
    for query in EXPECTED[name]["queries"]:
        found = marginals(network, query["evidence"])
        for node, probabilities in query["marginals"].items():
            assert found[node] == pytest.approx(probabilities, abs=1e-6)


def test_the_decision_network_is_refused():
    with pytest.raises(Problem, match=r"“Test” \(decision\).*“Benefit” \(utility\)"):
        read(DECISIONS)


@pytest.mark.parametrize("twin", ["javabayes_asia_v02.xml", "netica_asia.dnet"])
def test_twins_agree(twin):
    ours, theirs = (
        [cpt for _, _, cpt in content(read(name)).values()] for name in ("javabayes_asia.bif", twin)
    )
    assert sorted(map(str, ours)) == sorted(map(str, theirs))
