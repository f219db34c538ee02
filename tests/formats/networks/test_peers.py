"""Other programs read what we write, and their own inference gives our marginals."""

import pytest

from workbench.engine.network.inference.exact import marginals
from workbench.formats.networks.declarations import DrawnNetwork
from workbench.formats.networks.dispatch import read_network, write_network

from .samples import random_network

PLAIN = {name: ["low", "mid", "high"][: 2 + i % 2] for i, name in enumerate("ABCDEF")}
CHINESE = {"色泽": ["青绿", "乌黑"], "根蒂": ["蜷缩", "稍蜷", "硬挺"], "好瓜": ["是", "否"]}
AWKWARD = {'<b>&_%$"': ['<b>&_%$"', "a b"], "a b": ["(0, 1]", ">5", "-1"], "0": ["1.5", "x"]}


def written(states, path):
    network = random_network(states, seed=1)
    write_network(DrawnNetwork(network.variables, titles={network.nodes[-1]: "A title"}), path)
    return marginals(read_network(path), {})


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("states", "extension"),
    [(s, e) for s in (PLAIN, CHINESE, AWKWARD) for e in ("bif", "xmlbif", "xdsl")]
    + [(PLAIN, "net")],
)
def test_pgmpy(states, extension, tmp_path):
    readers = pytest.importorskip("pgmpy.readwrite")
    inference = pytest.importorskip("pgmpy.inference")
    path = tmp_path / f"a.{extension}"
    ours = written(states, path)
    model = getattr(readers, f"{extension.upper()}Reader")(str(path)).get_model()
    for node, expected in ours.items():
        factor = inference.VariableElimination(model).query([node], show_progress=False)
        found = dict(zip(factor.state_names[node], factor.values, strict=True))
        assert found == pytest.approx(expected, abs=1e-9)


# pyAgrum takes XDSL's parents in the wrong order, so it is no judge of that format.
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("extension", ["bif", "bifxml", "net"])
def test_pyagrum(extension, tmp_path):
    agrum = pytest.importorskip("pyagrum")
    path = tmp_path / f"a.{extension}"
    ours = written(PLAIN, path)
    model = agrum.loadBN(str(path))
    inference = agrum.LazyPropagation(model)
    for node, expected in ours.items():
        found = zip(model.variable(node).labels(), inference.posterior(node).tolist(), strict=True)
        assert dict(found) == pytest.approx(expected, abs=1e-6)
