"""The benchmarks' tables and networks. All are seeded."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from tests.corpus import CORPUS
from workbench.engine.network.model import Network, Variable
from workbench.engine.tables.table import Table

NO_CORPUS = "../shared/corpus is absent"
VALUES = ("high", "low", "mid", "top")

_folder = TemporaryDirectory(prefix="benchmarks-")


def scratch(name):
    """A path that lasts as long as the process."""
    return Path(_folder.name) / name


@cache
def frame(rows, columns, missing=0.0, numeric=0):
    """Attributes x0, x1, … of four values, each after the class and the one before, and last y.

    The class y has three values and is never missing. The first `numeric` are measurements.
    """
    random = np.random.default_rng(0)
    classes = random.integers(3, size=rows)
    codes, found = np.zeros(rows, int), {}
    for place in range(columns):
        bounds = random.dirichlet(np.full(4, 2.0), size=12).cumsum(axis=1)[:, :-1]
        codes = (random.random(rows) > bounds.T[:, classes * 4 + codes]).sum(axis=0)
        gaps = random.random(rows) < missing
        if place < numeric:
            found[f"x{place}"] = np.where(gaps, np.nan, random.normal(codes + classes).round(4))
        else:
            found[f"x{place}"] = pd.Categorical.from_codes(np.where(gaps, -1, codes), VALUES)
    return pd.DataFrame(found | {"y": pd.Categorical.from_codes(classes, ["a", "b", "c"])})


@cache
def csv_file(rows, columns, missing=0.0, numeric=0):
    path = scratch(f"{rows}x{columns}-{missing}-{numeric}.csv")
    frame(rows, columns, missing, numeric).to_csv(path, index=False)
    return path


def network_file(name):
    """One of the bnlearn repository's networks, or None where the corpus is absent."""
    path = CORPUS / "networks" / f"bnlearn_{name}.bif"
    return path if path.exists() else None


def lattice(nodes, parents=2, states=3):
    """A network in which each node has the few before it as parents."""
    random, variables = np.random.default_rng(0), []
    labels = tuple(f"s{state}" for state in range(states))
    for node in range(nodes):
        above = tuple(f"n{other}" for other in range(max(node - parents, 0), node))
        cpt = random.dirichlet(np.ones(states), size=(states,) * len(above))
        variables.append(Variable(f"n{node}", labels, above, cpt))
    return Network(tuple(variables))


def fresh(data):
    """The same table or network, with nothing cached on it."""
    return data.take(slice(None)) if isinstance(data, Table) else Network(data.variables)


def sample_file(table):
    """The table as a CSV for a peer."""
    path = scratch(f"{table.digest}.csv")
    table.frame.to_csv(path, index=False, na_rep="?")
    return path
