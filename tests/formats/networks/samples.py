"""Our own small files, and ways to vary and compare them."""

from pathlib import Path

import numpy as np

from workbench.engine.network.model import Network, Variable
from workbench.formats.networks.dispatch import read_network

FILES = Path(__file__).parent / "files"
# Each holds A → C ← B, with P(C = t) = 0.404.
TWINS = ["rows.bif", "table.bif", "v02.xml", "v03.xmlbif", "submodel.xdsl", "hugin.net", "old.dnet"]
ALL = [*TWINS, "kinds.xdsl", "kinds.dne"]
FORMATS = [".bif", ".xmlbif", ".xdsl", ".net"]


def source(name):
    return (FILES / name).read_text("utf-8")


def read_text(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return read_network(folder / name)


def read_edited(folder, name, old, new):
    assert old in source(name)
    return read_text(folder, name, source(name).replace(old, new))


def content(network):
    return {v.name: (v.states, v.parents, v.cpt.round(12).tolist()) for v in network.variables}


def random_network(states, seed):
    """A network on {node: states}, in which a child can be listed before its parents."""
    rng = np.random.default_rng(seed)
    order = [list(states)[i] for i in rng.permutation(len(states))]
    variables = {}
    for i, name in enumerate(order):
        parents = tuple(order[j] for j in rng.permutation(i)[: rng.integers(4)])
        shape = [len(states[parent]) for parent in parents]
        cpt = rng.dirichlet(np.full(len(states[name]), 0.5), shape)
        variables[name] = Variable(name, tuple(states[name]), parents, cpt)
    return Network(tuple(variables[name] for name in states))
