import pytest

from workbench.engine import Problem
from workbench.engine.network import graph
from workbench.engine.network.parse_arcs import parse_arrows

from .cases import asia, random_network

ASIA = asia().arcs


@pytest.mark.parametrize("seed", range(5))
def test_parents_come_first(seed):
    network = random_network(seed, 12)
    order = graph.topological_order(network.nodes, network.arcs)
    assert sorted(order) == sorted(network.nodes)
    assert all(order.index(a) < order.index(b) for a, b in network.arcs)


def test_a_cycle_is_spelt_out():
    assert graph.cycle_closed_by(ASIA, ("dysp", "smoke")) == ("dysp", "smoke", "bronc", "dysp")
    assert graph.cycle_closed_by(ASIA, ("asia", "asia")) == ("asia", "asia")
    assert graph.cycle_closed_by(ASIA, ("xray", "dysp")) is None
    with pytest.raises(Problem, match=r"B → C → B|C → B → C"):
        graph.topological_order("ABCD", [("C", "D"), ("A", "B"), ("B", "C"), ("C", "B")])


def test_relatives():
    assert graph.ancestors(ASIA, ["either"]) == ["either", "lung", "tub", "smoke", "asia"]
    assert graph.descendants(ASIA, ["tub"]) == ["tub", "either", "xray", "dysp"]
    assert graph.markov_blanket(ASIA, "either") == (["lung", "tub"], ["xray", "dysp"], ["bronc"])
    assert graph.marriages(ASIA) == {("lung", "tub"): "either", ("bronc", "either"): "dysp"}


@pytest.mark.parametrize(
    "text",
    [
        "A -> B <- C",
        "A->B<-C",
        "A → B ← C",
        "A --> B；C => B",
        "A -> B, C -> B",
        "A，C －＞ B",
        "\n A -> B;\n\nB <- C ;",
        "A > B < C",
    ],
)
def test_arrows_as_people_type_them(text):
    nodes, arcs = parse_arrows(text)
    assert (sorted(nodes), arcs) == (["A", "B", "C"], [("A", "B"), ("C", "B")])


def test_typed_structure_joins_the_graph():
    found = parse_arrows(
        'rain -> x-ray <- "a, b"; wet grass', ["x-ray", "Rain"], [("x-ray", "Rain")]
    )
    assert found == (["x-ray", "Rain", "a, b", "wet grass"], [("Rain", "x-ray"), ("a, b", "x-ray")])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A ->", "both ends"),
        ("A -> -> B", "both ends"),
        ("A <-> B", "one direction"),
        ("A -- B", "one direction"),
        ("A -> B -> A", "cycle"),
        ("A -> B, C, D -> E", "two ways"),
    ],
)
def test_bad_arrows_name_the_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        parse_arrows(text)
