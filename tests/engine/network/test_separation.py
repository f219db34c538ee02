import itertools

import numpy as np
import pytest

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.network.equivalence import compare, reversible_arcs
from workbench.engine.network.graph import topological_order
from workbench.engine.network.inference.dependence import dependence
from workbench.engine.network.separation import d_separation
from workbench.engine.work import finish

from .cases import asia, joint, marginal, random_network


@pytest.mark.parametrize("seed", range(12))
def test_separation_is_independence_in_the_joint(seed):
    network = random_network(seed, 6, zeros=0, least_states=2)
    table = joint(network)
    for x, y in itertools.combinations(network.nodes, 2):
        others = [node for node in network.nodes if node not in (x, y)]
        for known in (c for size in range(4) for c in itertools.combinations(others, size)):
            p = marginal(network, table, x, y, *known)
            independent = np.allclose(
                p * p.sum((0, 1)), p.sum(1)[:, None] * p.sum(0), rtol=1e-11, atol=0
            )
            found = d_separation(network.arcs, x, y, known)
            assert found.separated == independent
            assert all(path.is_open for path in found.open)


def test_each_path_names_what_blocks_or_opens_it():
    found = d_separation(asia().arcs, "tub", "smoke", ["xray"])
    assert found.complete
    assert [str(path) for path in found.open] == ["tub → either ← lung ← smoke"]
    assert [str(path) for path in found.blocked] == ["tub → either → dysp ← bronc ← smoke"]
    assert [(j.kind, j.is_open, j.known) for j in found.open[0].junctions] == [
        ("V-structure", True, "xray"),
        ("chain", True, None),
    ]
    (fork,) = d_separation(asia().arcs, "lung", "bronc", ["smoke"]).blocked[0].junctions
    assert str(fork.words) == "Common parent smoke: blocked, as smoke is known."
    with pytest.raises(Problem, match="two different"):
        d_separation(asia().arcs, "tub", "xray", ["xray"])


def test_a_grid_has_too_many_paths_to_list_and_still_gets_its_answer():
    cells = list(itertools.product(range(20), repeat=2))
    arcs = [(f"{r},{c}", f"{r + d},{c + 1 - d}") for r, c in cells for d in (0, 1)]
    wall = [f"{r},{19 - r}" for r in range(20)]
    assert d_separation(arcs, "0,0", "19,19", wall).separated
    found = d_separation(arcs, "0,0", "19,19", wall[:-1])
    assert (found.separated, found.complete) == (False, False)


def v_structures(arcs):
    pairs = itertools.permutations(arcs, 2)
    return {(a, c, b) for (a, c), (b, d) in pairs if c == d and not {(a, b), (b, a)} & set(arcs)}


@pytest.mark.parametrize("seed", range(15))
def test_reversible_arcs_differ_between_equivalent_graphs(seed):
    network, expected = random_network(seed, 6), set()
    for other in itertools.product(*[(arc, arc[::-1]) for arc in network.arcs]):
        if v_structures(other) == v_structures(network.arcs):
            try:
                topological_order(network.nodes, other)
            except Problem:
                continue
            expected |= set(network.arcs) - set(other)
    assert set(reversible_arcs(network.arcs)) == expected


def test_comparing_graphs():
    true = [("A", "B"), ("B", "C"), ("D", "C"), ("C", "E")]
    found = compare(true, [("B", "A"), ("B", "C"), ("E", "C"), ("A", "E")])
    assert (found.right, found.extra, found.missing) == ((true[1],), (("A", "E"),), (true[2],))
    assert (found.reversed, found.undecidable) == ((("B", "A"), ("E", "C")), (("B", "A"),))


def test_the_numbers_differ_only_where_a_path_is_open():
    apart = finish(dependence(asia(), "lung", "tub", [], {}))
    assert [float(term) for _, term in apart.beliefs] == pytest.approx([0.055, 0.055])
    linked = finish(dependence(asia(), "lung", "tub", ["either"], {}))
    assert [float(term) for _, term in linked.beliefs] == pytest.approx([0.055, 1])
    check_tree(linked.beliefs[0][1] + linked.beliefs[1][1])
    ruled_out = finish(dependence(asia(), "lung", "tub", ["either"], {"either": (1,)}))
    assert (ruled_out.given, [s for s, _ in ruled_out.beliefs]) == ((("either", "no"),), ["no"])
