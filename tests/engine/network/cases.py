"""Networks and tables for the tests, and the brute-force answers."""

import itertools
from pathlib import Path

import numpy as np
import pandas as pd

from workbench.engine.network.graph import parents_of
from workbench.engine.network.learning.fitting import fit_node
from workbench.engine.network.model import Network, Variable

SAMPLES = Path(__file__).parents[3] / "sample_data"
BEST_WATERMELON = [
    ("根蒂", "敲声"),
    ("根蒂", "脐部"),
    ("脐部", "纹理"),
    ("脐部", "触感"),
    ("纹理", "好瓜"),
    ("触感", "好瓜"),
]


def watermelon():
    return pd.read_csv(SAMPLES / "watermelon.zh.csv").drop(columns=["编号", "密度", "含糖率"])


def binary(name, parents, yes):
    yes = np.array(yes, dtype=float)
    return Variable(name, ("yes", "no"), tuple(parents), np.stack([yes, 1 - yes], axis=-1))


def asia():
    return Network(
        (
            binary("asia", [], 0.01),
            binary("tub", ["asia"], [0.05, 0.01]),
            binary("smoke", [], 0.5),
            binary("lung", ["smoke"], [0.1, 0.01]),
            binary("bronc", ["smoke"], [0.6, 0.3]),
            binary("either", ["lung", "tub"], [[1, 1], [1, 0]]),
            binary("xray", ["either"], [0.98, 0.05]),
            binary("dysp", ["bronc", "either"], [[0.9, 0.8], [0.7, 0.1]]),
        )
    )


def random_network(seed, nodes=7, zeros=0.2, least_states=1):
    """Neither the nodes nor the parents are in topological order."""
    random = np.random.default_rng(seed)
    sizes = random.choice([least_states, 2, 2, 2, 3, 3], nodes)
    variables = []
    for node in range(nodes):
        parents = random.permutation(node)[: random.integers(0, 4)]
        cpt = random.dirichlet(np.ones(sizes[node]), tuple(sizes[parents]))
        cpt[(random.random(cpt.shape) < zeros) & (cpt < cpt.max(-1, keepdims=True))] = 0
        states = tuple("abcd"[: sizes[node]])
        names = tuple(f"n{parent}" for parent in parents)
        variables.append(Variable(f"n{node}", states, names, cpt / cpt.sum(-1, keepdims=True)))
    return Network(tuple(variables[node] for node in random.permutation(nodes)))


def random_evidence(network, seed):
    random = np.random.default_rng(seed)
    return {
        v.name: [str(s) for s in random.permutation(v.states)[: random.integers(1, 3)]]
        for v in network.variables
        if random.random() < 0.3
    }


def joint(network, evidence=None):
    """P(every combination of states, evidence), with an axis for each node."""
    found = np.zeros([len(v.states) for v in network.variables])
    for codes in itertools.product(*map(range, found.shape)):
        at = dict(zip(network.nodes, codes, strict=True))
        if all(network[n].states[at[n]] in states for n, states in (evidence or {}).items()):
            entries = (v.cpt[tuple(at[n] for n in (*v.parents, v.name))] for v in network.variables)
            found[codes] = np.prod(list(entries))
    return found


def marginal(network, table, *nodes):
    return np.einsum(table, range(table.ndim), [network.position[node] for node in nodes])


def fit_network(dataset, arcs, smoothing=1):
    families = parents_of(dataset.columns, arcs).items()
    return {node: fit_node(dataset, node, parents, smoothing) for node, parents in families}


def network_of(fits):
    return Network(tuple(fit.variable for fit in fits.values()))
