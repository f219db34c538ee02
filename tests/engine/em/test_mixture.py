from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.em.gaussians import FLOOR, e_step
from workbench.engine.em.mixture import Move, notes, run_mixture, seeded_start
from workbench.engine.em.mixture_terms import MixtureTerms
from workbench.engine.em.points import generate, listed_points, table_points
from workbench.engine.em.selection import MixtureFit, best, by_components, restarts
from workbench.engine.em.stopping import Stopping
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish

RULE = Stopping(1e-5, 200)
grid_points = st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=3, max_size=16)
dimensions = st.sampled_from([1, 2])


def run(points, k, seed=1, hard=False, rule=RULE, moves=()):
    return finish(run_mixture(points, seeded_start(points, k, seed), hard, rule, moves))


def on_a_line(*values):
    return listed_points([(x, 0) for x in values], 1)


@pytest.mark.filterwarnings("ignore:Best performing initialization")
@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.parametrize("iterations", [1, 15])
def test_agrees_with_scikit_learn_from_the_same_start(d, iterations):
    peer = pytest.importorskip("sklearn.mixture")
    points = listed_points(generate("apart", 20_000, 3) * (1000, 0.01) + (1e6, 5), d)
    ours = run(points, 3, rule=Stopping(0, iterations))
    start, end = ours.states[0].model, ours.end.model
    theirs = peer.GaussianMixture(
        3,
        tol=0,
        reg_covar=0,
        max_iter=iterations,
        init_params="random",
        weights_init=start.weights,
        means_init=start.means,
        precisions_init=np.linalg.inv(start.covariances),
    ).fit(points.values.T)
    assert end.weights == pytest.approx(theirs.weights_)
    assert end.means == pytest.approx(theirs.means_, rel=1e-10)
    assert end.covariances == pytest.approx(theirs.covariances_)
    assert MixtureFit(1, MixtureTerms(ours)).bic.value == pytest.approx(
        theirs.bic(points.values.T) / 2
    )


@given(grid_points, dimensions, st.integers(1, 3), st.integers(0, 9))
def test_the_fast_pass_is_the_plain_formula_and_never_falls(pairs, d, k, seed):
    points = listed_points(pairs, d)
    found = run(points, k, seed, rule=Stopping(1e-5, 25))
    for before, after in pairwise(found.states):
        assert after.log_likelihood >= before.log_likelihood - 1e-6
    model = found.end.model
    sums, likelihood = finish(e_step(points, model, False))
    assert likelihood == pytest.approx(model.log_densities(points.values).sum(), abs=1e-6)
    assert sums == pytest.approx(model.shares(points.values, False) @ points.features.T, abs=1e-6)


@pytest.mark.parametrize("far", [0, 1000], ids=["by odds", "where the odds overflow"])
@pytest.mark.parametrize("k", [1, 3])
def test_the_pass_over_many_points_is_the_plain_formula(k, far):
    points = listed_points(generate("apart", 40_000, 0), 2)
    model = seeded_start(points, k, 0).moved(0, (far, 0))
    sums, likelihood = finish(e_step(points, model, False))
    assert likelihood == pytest.approx(model.log_densities(points.values).sum(), rel=1e-10)
    assert sums == pytest.approx(model.shares(points.values, False) @ points.features.T, abs=1e-6)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_collapsing_component_is_held_at_the_floor(seed, hard):
    points = on_a_line(0, 0, 0, 9, 10, 11)
    found = run(points, 2, seed, hard)
    assert found.end.model.means.ravel() == pytest.approx([0, 10], abs=1e-9)
    assert found.end.model.covariances.ravel() == pytest.approx([FLOOR * 76 / 3, 2 / 3])
    assert "Component 1 collapses" in str(notes(found)[0])


@pytest.mark.parametrize("pairs", [[(5, 0.1)] * 4, [(1, 2), (2, 4), (3, 6)], [(1, 7), (2, 7)]])
@pytest.mark.parametrize("hard", [False, True])
def test_degenerate_points_give_finite_results_and_a_note(pairs, hard):
    found = run(listed_points(pairs, 2), 2, hard=hard)
    assert np.isfinite([state.log_likelihood for state in found.states]).all()
    assert np.isfinite(found.end.model.ellipses(2)).all()
    assert notes(found)


def test_impossible_input_is_explained():
    with pytest.raises(Problem, match="3 components need at least as many points, and there are 2"):
        run(on_a_line(1, 2), 3)
    table = as_table(pd.DataFrame({"a": [1, None, 3], "b": list("xyz"), "c": [1e200, 1, 2]}))
    for columns, cause in (["b"], "no numbers"), (["a", "a"], "different"), (["c"], "Rescale"):
        with pytest.raises(Problem, match=cause):
            table_points(table, columns)
    assert "1 row with a missing value" in str(notes(run(table_points(table, ["a"]), 1))[0])


def test_a_move_keeps_the_past_and_restarts_a_finished_run():
    points = listed_points(generate("apart", 200, 1), 2)
    plain = run(points, 3)
    last = plain.iterations
    moved = run(points, 3, moves=[Move(last, 0, (0.0, 0.0))])
    assert moved.states[last - 1].log_likelihood == plain.states[last - 1].log_likelihood
    assert moved.states[last].model.means[0].tolist() == [0, 0]
    assert moved.states[last].log_likelihood < plain.end.log_likelihood
    assert moved.iterations > last + 1


def test_a_component_moved_far_away_is_emptied():
    found = run(on_a_line(1, 2, 3, 5), 2, hard=True, moves=[Move(0, 1, (1e3, 0))])
    assert found.end.model.weights.tolist() == [1, 0]
    assert "Component 2 gets no point" in str(notes(found)[0])
    check_tree(MixtureTerms(found).log_likelihood(1))


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.parametrize("size", [8, 60])
def test_every_term_agrees_with_its_parts(size, d, hard):
    points = listed_points(generate("overlapping", size, 1), d)
    found = run(points, 2, hard=hard, rule=Stopping(0, 2), moves=[Move(1, 0, (-1.0, 0.5))])
    terms = MixtureTerms(found)
    roots = [terms.share(3, 1, 0), terms.covariance(1, 0, 0, d - 1), MixtureFit(1, terms).bic]
    assert all(check_tree(root, most=1500) > 1 for root in roots)
    shares = found.states[1].model.shares(points.values, hard)
    assert terms.share(2, 3, 1).value == pytest.approx(shares[1, 3])


def test_terms_of_a_collapsed_component():
    found = run(on_a_line(0, 0, 0, 9, 10, 11), 2)
    check_tree(MixtureTerms(found).log_likelihood(found.iterations))
    assert "floor" in str(MixtureTerms(found).covariance(found.iterations, 0, 0, 0).sentence)


def test_bic_finds_the_number_of_clusters_and_restarts_repeat():
    points = listed_points(generate("apart", 300, 1), 2)
    rule = Stopping(1e-3, 40)
    assert best(finish(by_components(points, False, rule, 2))).components == 3
    first, second = (finish(restarts(points, 4, False, rule, 3)) for _ in range(2))
    assert [f.bic.value for f in first] == [f.bic.value for f in second]
    assert len({f.bic.value for f in first}) == 3


def test_points_too_close_for_a_variance_are_refused_by_name():
    table = as_table(pd.DataFrame({"x": np.arange(20) * 1e-200, "y": np.arange(20) / 3}))
    with pytest.raises(Problem, match="“x” varies by less than"):
        table_points(table, ("x", "y"))
