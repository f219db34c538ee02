import itertools
import math

import numpy as np
import pytest

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.network.inference import elimination
from workbench.engine.network.inference import exact as inference
from workbench.engine.network.inference.belief_terms import BeliefTerms
from workbench.engine.network.inference.evidence import allowed_codes, excluding, intervene
from workbench.engine.network.inference.exact import exact_beliefs, marginals, most_probable
from workbench.engine.network.inference.sampling import beliefs, sample_rows, sampled_beliefs
from workbench.engine.network.joint import factorisation, full_table_parameters, network_parameters
from workbench.engine.network.model import Network, Variable
from workbench.engine.work import finish

from .cases import asia, binary, joint, marginal, random_evidence, random_network


def test_asia():
    assert marginals(asia())["dysp"]["yes"] == pytest.approx(0.435971, abs=1e-6)
    found = marginals(asia(), {"xray": "yes"})
    assert found["lung"]["yes"] == pytest.approx(0.488711, abs=1e-6)
    assert found["xray"] == {"yes": 1, "no": 0}


@pytest.mark.parametrize("flat", [True, False])
@pytest.mark.parametrize("seed", range(40))
def test_inference_equals_brute_force(seed, flat, monkeypatch):
    monkeypatch.setattr(inference, "is_small", lambda tree: flat)
    network = random_network(seed, 3 + seed % 6)
    evidence = random_evidence(network, seed)
    table = joint(network, evidence)
    if not table.any():
        for ask in (exact_beliefs, most_probable):
            with pytest.raises(Problem, match="impossible"):
                finish(ask(network, evidence))
        return
    found = finish(exact_beliefs(network, evidence))
    assert math.exp(found.log_evidence) == pytest.approx(table.sum())
    for node in network.nodes:
        assert found[node] == pytest.approx(marginal(network, table, node) / table.sum())
    best = finish(most_probable(network, evidence))
    codes = tuple(v.states.index(best.states[v.name]) for v in network.variables)
    assert table[codes] == pytest.approx(table.max())
    terms = BeliefTerms(found)
    assert float(terms.explanation(best)) == pytest.approx(table.max() / table.sum())
    node = network.nodes[0]
    for term in (terms.explanation(best), terms.belief(node, 0)):
        check_tree(term)
    steps = finish(elimination.eliminate(network, node, found.allowed))
    assert float(steps.posterior(0)) == pytest.approx(found[node][0])
    check_tree(steps.posterior(0))


def test_a_belief_opens_down_to_the_tables():
    term = BeliefTerms(finish(exact_beliefs(asia(), {"xray": "yes"}))).belief("lung", 0)
    assert str(term.symbol) == "P(lung = yes | xray = yes)"
    assert [round(float(part), 6) for part in term.operands()] == [0.0539, 0.11029]
    assert check_tree(term) > 20


def test_a_sum_too_long_to_write_is_a_leaf(monkeypatch):
    monkeypatch.setattr(elimination, "MOST_FACTOR_ENTRIES", 1)
    term = BeliefTerms(finish(exact_beliefs(asia(), {"xray": "yes"}))).belief("lung", 0)
    assert check_tree(term) == 5


def test_states_match_by_their_text_and_may_be_excluded():
    die = Variable("die", ("1", "2", "3"), (), np.array([0.5, 0.3, 0.2]))
    network = Network((die,))
    assert marginals(network, {"die": 2})["die"]["2"] == 1
    assert marginals(network, {"die": excluding(die, ["1"])})["die"]["2"] == pytest.approx(0.6)
    for evidence, cause in [
        ({"die": 7}, "no state"),
        ({"d": 1}, "no node"),
        ({"die": []}, "Every"),
    ]:
        with pytest.raises(Problem, match=cause):
            marginals(network, evidence)
    assert marginals(Network(())) == {}


def test_evidence_far_below_a_float_is_still_exact():
    signs = [binary(f"s{i}", ["c"], [0.5, 5e-6][:: 1 if i % 2 else -1]) for i in range(400)]
    network = Network((binary("c", [], 0.3), *signs))
    found = finish(exact_beliefs(network, {sign.name: "yes" for sign in signs}))
    assert found["c"] == pytest.approx([0.3, 0.7])
    assert found.log_evidence == pytest.approx(200 * math.log(0.5 * 5e-6))
    check_tree(BeliefTerms(found).evidence, most=100)
    one_sided = marginals(network, {sign.name: "yes" for sign in signs[::2]})
    assert 0 < one_sided["c"]["yes"] < 1e-300


def test_past_the_memory_limit_only_sampling_answers():
    roots = [binary(f"r{i}", [], 0.5) for i in range(26)]
    pairs = itertools.combinations([root.name for root in roots], 2)
    network = Network(
        (*roots, *(binary(a + b, [a, b], [[0.9, 0.5], [0.5, 0.1]]) for a, b in pairs))
    )
    with pytest.raises(Problem, match="512 MB"):
        marginals(network)
    found = finish(beliefs(network, {"r0r1": "yes"}))
    assert found.samples
    assert found["r0"][0] == pytest.approx(0.7, abs=0.01)
    assert "Approximate" in str(BeliefTerms(found).belief("r0", 0).sentence)


def test_sampling_approaches_the_exact_answer():
    evidence = {"xray": "yes", "dysp": ["no"]}
    exact, found = (
        finish(exact_beliefs(asia(), evidence)),
        finish(sampled_beliefs(asia(), evidence)),
    )
    assert found.probabilities == pytest.approx(exact.probabilities, abs=0.02)
    assert found.log_evidence == pytest.approx(exact.log_evidence, abs=0.05)
    with pytest.raises(Problem, match="None of"):
        finish(sampled_beliefs(asia(), {"tub": "yes", "either": "no"}))


def test_sampled_rows_follow_the_joint_and_the_seed():
    network = random_network(3, 4)
    table = finish(sample_rows(network, 60_000, seed=1))
    found = np.zeros(joint(network).shape)
    np.add.at(found, tuple(table[node].categories.codes for node in network.nodes), 1 / len(table))
    assert found == pytest.approx(joint(network), abs=0.01)
    assert not found[joint(network) == 0].any()
    assert table.digest == finish(sample_rows(network, 60_000, seed=1)).digest
    with pytest.raises(Problem, match="between 1 and"):
        finish(sample_rows(network, 10**9))


def test_doing_is_not_seeing():
    seen, done = marginals(asia(), {"lung": "yes"}), marginals(intervene(asia(), {"lung": "yes"}))
    assert seen["smoke"]["yes"] == pytest.approx(10 / 11)
    assert done["smoke"]["yes"] == pytest.approx(0.5)
    assert done["xray"]["yes"] == pytest.approx(0.98)


def test_elimination_drops_barren_nodes_and_puts_the_evidence_in():
    steps = finish(elimination.eliminate(asia(), "smoke", allowed_codes(asia(), {"xray": "yes"})))
    assert steps.barren == ("bronc", "dysp")
    assert str(steps.symbol(steps.stages[0][-1])) == "P(xray = yes | either)"
    assert [stage[-1].node for stage in steps.stages[1:]] == ["asia", "tub", "either", "lung"]


def test_the_joint_and_its_parameters():
    assert str(factorisation(asia())[-1]) == "P(dysp | bronc, either)"
    small, full = network_parameters(asia()), full_table_parameters(asia())
    assert (small.text(), full.text()) == ("18", "255")
    wide = full_table_parameters(Network(tuple(binary(str(i), [], 0.5) for i in range(1100))))
    assert wide.text() == "1.36 × 10³³¹"
    for term in (small, full, wide):
        check_tree(term)
