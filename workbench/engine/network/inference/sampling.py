"""Random cases from a network: rows for a table, and beliefs where exact ones cost too much."""

import math

import numpy as np
from numpy.typing import NDArray

from workbench.engine.logarithms import logs_of
from workbench.engine.message import Problem
from workbench.engine.network.graph import topological_order
from workbench.engine.network.model import Network
from workbench.engine.tables.table import Categories, Column, Floats, Table
from workbench.engine.work import Work, portion

from .evidence import Allowed, Evidence, allowed_codes
from .exact import Beliefs, exact_beliefs, fits_in_memory, state_starts

MOST_ROWS = 1_000_000
MOST_CELLS = 100_000_000
SAMPLES = 50_000
_BLOCK = 50_000

Cases = dict[str, NDArray[np.unsignedinteger]]


def sample_rows(network: Network, rows: int, seed: int = 0) -> Work[Table]:
    """Ancestral sampling: each node is drawn from its table, after its parents."""
    if not network.variables:
        raise Problem("The network has no nodes. Add some first.")
    most = min(MOST_ROWS, MOST_CELLS // len(network.variables))
    if not 1 <= rows <= most:
        raise Problem("Sample between 1 and {most} rows.", most=most)
    random, blocks = np.random.default_rng(seed), []
    for start in range(0, rows, _BLOCK):
        end = min(start + _BLOCK, rows)
        drawing = weighted_cases(network, {}, end - start, random)
        blocks.append((yield from portion(drawing, start / rows, end / rows))[0])
    columns = []
    for variable in network.variables:
        codes = np.concatenate([block[variable.name] for block in blocks])
        columns.append(Column(variable.name, "categorical", Categories.of(variable.states, codes)))
    return Table(tuple(columns))


def weighted_cases(
    network: Network, allowed: Allowed, count: int, random: np.random.Generator
) -> Work[tuple[Cases, Floats]]:
    """Cases that agree with the evidence, and ln of the weight ∏ P(evidence on xᵢ | πᵢ) of each."""
    cases: Cases = {}
    log_weights = np.zeros(count)
    for done, node in enumerate(topological_order(network.nodes, network.arcs)):
        variable = network[node]
        size = len(variable.states)
        row = np.zeros(count, np.intp)
        for parent in variable.parents:
            row = row * len(network[parent].states) + cases[parent]
        table = variable.cpt.reshape(-1, size)
        if node in allowed:
            table = table * np.isin(np.arange(size), allowed[node])
        bounds = table.cumsum(axis=1).T
        totals = bounds[-1][row]
        drawn = random.random(count) * totals
        cases[node] = np.zeros(count, np.min_scalar_type(size))
        for bound in bounds[:-1]:
            cases[node] += drawn >= bound[row]
        if node in allowed:
            log_weights += logs_of(totals)
        yield done / len(network.variables)
    return cases, log_weights


def sampled_beliefs(
    network: Network, evidence: Evidence | None = None, samples: int = SAMPLES, seed: int = 0
) -> Work[Beliefs]:
    """Likelihood weighting: P(x | e) ≈ Σ w [case has x] / Σ w, and P(e) ≈ Σ w / samples."""
    allowed = allowed_codes(network, evidence)
    cases, logs = yield from weighted_cases(network, allowed, samples, np.random.default_rng(seed))
    if (top := float(logs.max())) == -math.inf:
        raise Problem(
            "None of {samples} samples agrees with this evidence: it is impossible, or too rare "
            "to sample. Clear one of the observations.",
            samples=samples,
        )
    weights = np.exp(logs - top)
    starts = state_starts(network)
    found = np.zeros(starts[-1])
    for node, variable in enumerate(network.variables):
        shares = np.bincount(cases[variable.name], weights, len(variable.states))
        found[starts[node] : starts[node + 1]] = shares / shares.sum()
        yield None
    effective = float(weights.sum() ** 2 / (weights**2).sum())
    return Beliefs(network, allowed, found, top + math.log(weights.mean()), samples, effective)


def beliefs(network: Network, evidence: Evidence | None = None, seed: int = 0) -> Work[Beliefs]:
    """Exact where the junction tree fits in memory. Otherwise sampled, and `.samples` says so."""
    if (yield from fits_in_memory(network)):
        return (yield from exact_beliefs(network, evidence))
    return (yield from sampled_beliefs(network, evidence, seed=seed))
