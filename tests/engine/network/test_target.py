"""What bears on a target, how it is predicted, and how a belief is written."""

from itertools import product

import numpy as np
import pytest

from tests.engine.network.cases import asia, joint, marginal, random_network
from tests.term_checks import check_tree
from workbench.engine.network.inference.belief_terms import BeliefTerms
from workbench.engine.network.inference.exact import exact_beliefs
from workbench.engine.network.inference.sensitivity import information, sensitivity
from workbench.engine.network.learning.prediction import strongest_findings, target_logs
from workbench.engine.network.noisy_or import Cause, NoisyOr
from workbench.engine.tables.table import Categories
from workbench.engine.work import finish


def test_sensitivity_has_the_reference_values():
    found = sensitivity(asia(), "lung", {"xray": "yes"}).round(6)
    expected = {"either": 0.447801, "smoke": 0.118189, "dysp": 0.064866, "tub": 0.04608}
    assert list(found.items())[:4] == list(expected.items())


@pytest.mark.parametrize("seed", range(5))
def test_information_equals_brute_force(seed):
    network = random_network(seed, 5, zeros=0, least_states=2)
    evidence = {"n4": ["a"]}
    found = finish(information(BeliefTerms(finish(exact_beliefs(network, evidence))), "n1"))
    whole = joint(network, evidence)
    for node in "n0", "n2", "n3":
        pair = marginal(network, whole / whole.sum(), "n1", node)
        expected = (pair * np.log(pair / np.outer(pair.sum(1), pair.sum(0)))).sum()
        assert float(found.term(node)) == pytest.approx(expected, abs=1e-12)
        check_tree(found.term(node))


def gapped_rows(network, seed, rows=12):
    """With an odd seed, no cell is missing."""
    random = np.random.default_rng(seed)
    codes = {v: random.integers(len(v.states), size=rows) for v in network.variables}
    return {
        v.name: Categories.of(
            v.states, np.where(random.random(rows) < 0.2 * (1 - seed % 2), -1, own)
        )
        for v, own in codes.items()
    }


def chances(network, columns, row, *without):
    known = {n: c for n, c in columns.items() if c.known[row] and n not in ("n2", *without)}
    evidence = {node: [c.labels[c.codes[row]]] for node, c in known.items()}
    found = marginal(network, joint(network, evidence), "n2")
    return found / found.sum()


@pytest.mark.parametrize("seed", range(12))
def test_predictions_and_their_reasons_equal_brute_force(seed):
    network = random_network(seed, 6, zeros=0, least_states=2)
    columns, first = gapped_rows(network, seed), np.zeros(12, int)
    found = np.exp(finish(target_logs(network, "n2", columns, 12)))
    reasons = finish(strongest_findings(network, "n2", columns, first, first + 1))
    for row in range(12):
        own = chances(network, columns, row)
        assert found[:, row] == pytest.approx(own)
        others = (chances(network, columns, row, node) for node in columns)
        weights = sorted((np.log(own[0] / own[1] * p[1] / p[0]) for p in others), reverse=True)
        told = [reason.weights[row] for reason in reasons if reason.text(row)]
        assert told == pytest.approx([weight for weight in weights[:3] if weight > 1e-9])


def test_a_noisy_or_equals_its_independent_causes():
    noisy = NoisyOr((Cause(0.8, 1), Cause(0.6, 1), Cause(0.3, 0)), leak=0.1)
    table = noisy.table([2, 2, 3])
    assert (table[0, 0, 0, 0], table[0, 1, 0, 0]) == (0.928, 0.82)
    family = [("a", "yn"), ("b", "yn"), ("c", "012"), ("effect", "yn")]
    for index in np.ndindex(2, 2, 3):
        present = [
            0.1,
            *(c.chance for c, i in zip(noisy.causes, index, strict=True) if i != c.absent),
        ]
        firings = [each for each in product([0, 1], repeat=len(present)) if any(each)]
        expected = sum(np.where(each, present, np.subtract(1, present)).prod() for each in firings)
        entry = noisy.variable(family, table).origin((*index, 0))
        assert (entry.value, table[index][0]) == pytest.approx((expected, expected))


def leaves(term):
    parts = list(term.operands())
    return [leaf for part in parts for leaf in leaves(part)] if parts else [term]


@pytest.mark.parametrize(
    "evidence", [{}, {"xray": "yes"}, {"xray": "yes", "smoke": "no", "asia": "no"}]
)
def test_a_belief_opens_into_entries_of_the_tables_alone(evidence):
    terms = BeliefTerms(finish(exact_beliefs(asia(), evidence)))
    for node in set(asia().nodes) - set(evidence):
        check_tree(terms.belief(node, 0))
        assert all(leaf.path.startswith("cpt/") for leaf in leaves(terms.belief(node, 0)))


def test_a_long_part_of_the_evidence_gets_a_letter():
    evidence = dict.fromkeys(["smoke", "dysp", "either", "xray"], "yes")
    belief = BeliefTerms(finish(exact_beliefs(asia(), evidence))).belief("bronc", 0)
    assert [str(part.symbol) for part in belief.operands()] == ["P(bronc = yes, e′)", "P(e′)"]
    assert (
        "smoke = yes" in str(belief.sentence) and "xray" not in str(belief.sentence).split(". ")[1]
    )
