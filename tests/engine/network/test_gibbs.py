import pytest

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.network.inference.evidence import allowed_codes
from workbench.engine.network.inference.gibbs import Moment, gibbs
from workbench.engine.work import finish

from .cases import asia, joint, marginal, random_evidence, random_network


def chain_on(network, evidence, **options):
    return finish(gibbs(network, allowed_codes(network, evidence), **options))


@pytest.mark.parametrize("seed", range(3))
def test_the_chain_approaches_the_exact_answer(seed):
    network = random_network(seed, 5, zeros=0)
    evidence = random_evidence(network, seed)
    chain, table = chain_on(network, evidence, sweeps=5000), joint(network, evidence)
    assert chain.warning is None
    assert chain.moments[-1] == Moment(5000)
    for node in network.nodes:
        exact = marginal(network, table, node) / table.sum()
        assert chain.shares(node, 5000) == pytest.approx(exact, abs=0.04)
        assert float(chain.estimate(node, 0, 70)) == chain.running_share(node, 0)[69]


def test_each_draw_is_from_the_node_given_all_the_others():
    network = random_network(4, 5, zeros=0)
    chain = chain_on(network, {}, sweeps=9)
    assert chain.chances(chain.moments[0]) == {}
    for moment in chain.moments[1:]:
        node, state = chain.drawn(moment), chain.state(moment)
        rest = {n: [network[n].states[code]] for n, code in state.items() if n != node}
        exact = marginal(network, joint(network, rest), node)
        assert list(map(float, chain.chances(moment).values())) == pytest.approx(
            exact / exact.sum()
        )
        check_tree(chain.chances(moment)[0])


def test_zeros_trap_the_chain_and_it_says_so():
    chain = chain_on(asia(), {"xray": "yes"}, sweeps=300)
    assert "either" in str(chain.warning)
    assert chain.shares("either", 300).max() == 1


def test_evidence_that_leaves_nothing_to_sample():
    with pytest.raises(Problem, match="impossible"):
        chain_on(asia(), {"tub": "yes", "either": "no"})
    with pytest.raises(Problem, match="Every node"):
        chain_on(asia(), dict.fromkeys(asia().nodes, "no"))
