"""Other programs read what we write, and their own inference gives our marginals."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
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


# One of each mark at which bnlearn's reader drops a node, cuts a state short or keeps its quotes.
FRAGILE = {
    "Sepal.Length": ["≤ 0.2", "(0.2, 0.5]", "> 0.5"],
    "x-ray": ["5%", "10 %", "a (b)"],
    "patient's {age}": ["very old", "[0, 1)"],
    "dose[mg/m²]": ['say "no"', "{x}", "a//b"],
    "色泽": ["青绿", "乌黑"],
}


def test_names_are_written_as_bnlearn_needs_them(tmp_path):
    for name in ("a.bif", "a.net"):
        assert len(write_network(random_network(FRAGILE, 1), tmp_path / name)) == 2
    bif, net = read_network(tmp_path / "a.bif"), read_network(tmp_path / "a.net")
    assert bif.nodes == ["Sepal_Length", "x_ray", "patient_s_age", "dose_mg_m2", "色泽"]
    assert bif["Sepal_Length"].states == ("≤0.2", "0.2_to_0.5", ">0.5")
    assert net["x_ray"].states == ("5pct", "10 pct", "a [b]")


@pytest.mark.parametrize("extension", ["bif", "net"])
def test_bnlearn(extension, tmp_path):
    if not (program := shutil.which(os.environ.get("RSCRIPT", "Rscript"))):
        pytest.skip("R is not installed")
    write_network(random_network(FRAGILE, 1), path := tmp_path / f"a.{extension}")
    run = subprocess.run(
        [program, Path(__file__).with_name("bnlearn.R"), path],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
    )
    if run.returncode == 3:
        pytest.skip("bnlearn is not installed")
    network = read_network(path)
    cells = {
        (
            *(path.name, v.name, f"{v.cpt[at]:.12f}", v.states[at[-1]]),
            *(network[parent].states[i] for parent, i in zip(v.parents, at, strict=False)),
        )
        for v in network.variables
        for at in np.ndindex(v.cpt.shape)
    }
    assert {tuple(line.split("\t")) for line in run.stdout.splitlines()} == cells
