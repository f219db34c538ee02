import itertools

import numpy as np
import pytest

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.counting import smoothed
from workbench.engine.network.inference import batches
from workbench.engine.network.inference.sampling import sample_rows
from workbench.engine.network.learning.dataset import match_columns
from workbench.engine.network.learning.parameter_em import fit_by_em, needs_em
from workbench.engine.tables.table import Categories, Column, Table
from workbench.engine.work import finish

from .cases import asia, fit_network, joint, marginal, network_of, random_network


def gapped(network, rows, missing, hidden=()):
    random, columns = np.random.default_rng(0), []
    for column in finish(sample_rows(network, rows)).columns:
        codes = np.where(random.random(rows) < missing, -1, column.cells.codes.astype(int))
        columns.append(Column(column.name, column.kind, Categories.of(column.cells.labels, codes)))
    table = Table(tuple(column for column in columns if column.name not in hidden))
    states = {variable.name: variable.states for variable in network.variables}
    return finish(match_columns(table, states)), states, network.arcs


@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_an_iteration_equals_brute_force(seed, plain, monkeypatch):
    monkeypatch.setattr(batches, "is_safe", lambda totals: plain)
    monkeypatch.setattr(batches, "_BLOCK", 7)
    problem = gapped(random_network(seed, 4), 30, 0.3, ["n1"][: seed % 2])
    first, second = (finish(fit_by_em(*problem, 0.5, most_iterations=n)) for n in (1, 2))
    network, table = network_of(first.fits), problem[0].table
    cases = [{c.name: [c.text(row)] for c in table.columns if c.text(row)} for row in range(30)]
    joints = [joint(network, case) for case in cases]
    assert first.log_likelihoods[-1] == pytest.approx(sum(np.log(j.sum()) for j in joints))
    expected = sum(j / j.sum() for j in joints)
    for node, fit in second.fits.items():
        counts = marginal(network, expected, *network.family(node))
        assert fit.variable.cpt == pytest.approx(smoothed(counts, 0.5))
        check_tree(fit.entry((0,) * counts.ndim))


@pytest.mark.parametrize("smoothing", [0, 1])
@pytest.mark.parametrize("seed", range(6))
def test_the_objective_never_falls(seed, smoothing):
    problem = gapped(random_network(seed), 200, 0.2, ["n0"][: seed % 2])
    run = finish(fit_by_em(*problem, smoothing, seed=seed, most_iterations=40))
    assert all(b >= a - 1e-9 for a, b in itertools.pairwise(run.objectives))
    assert run.objectives[-1] > run.objectives[0]


def test_with_nothing_missing_em_only_counts():
    dataset, states, arcs = gapped(asia(), 300, 0)
    run = finish(fit_by_em(dataset, states, arcs))
    assert not needs_em(dataset, list(states))
    assert "converged" in str(run.reason)
    for node, fit in fit_network(dataset, arcs).items():
        assert run.fits[node].variable.cpt == pytest.approx(fit.variable.cpt)


def test_typed_tables_stay_and_may_contradict_the_data():
    problem = gapped(asia(), 3000, 0.1, ["either"])
    run = finish(fit_by_em(*problem, fixed={"either": asia()["either"].cpt}))
    assert "either" not in run.fits
    assert run.fits["xray"].variable.cpt == pytest.approx(asia()["xray"].cpt, abs=0.04)
    with pytest.raises(Problem, match="probability 0"):
        finish(fit_by_em(*problem, fixed={"smoke": np.array([1.0, 0])}))
