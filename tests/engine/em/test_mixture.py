from dataclasses import replace
from itertools import islice, pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.em.gaussians import FLOOR, e_step
from workbench.engine.em.mixture import Move, gaussian_mixture, notes, run_mixture, seeded_start
from workbench.engine.em.mixture_terms import MixtureTerms
from workbench.engine.em.points import generate, listed_points, table_points
from workbench.engine.em.selection import MixtureFit, best, by_components, restarts
from workbench.engine.em.stopping import Stopping
from workbench.engine.tables.frames import as_table
from workbench.engine.term import apply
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


def clouds(seed, size, d):
    random = np.random.default_rng(seed)
    centres = random.normal(0, 1.5, (3, d))[random.integers(3, size=size)]
    return (centres + random.normal(size=(size, d))) * 10.0 ** random.integers(-2, 3, d)


def wide_points(values):
    table = as_table(pd.DataFrame(values).add_prefix("c"))
    return table_points(table, list(table.kinds))


@pytest.mark.filterwarnings("ignore:Best performing initialization")
@pytest.mark.parametrize("d", [1, 2, 3, 50])
def test_the_public_steps_agree_with_scikit_learn(d):
    peer = pytest.importorskip("sklearn.mixture")
    values = clouds(d, 2500, d)
    start = [0.2, 0.3, 0.5], values[:3], np.tile(np.diag(values.var(axis=0)), (3, 1, 1))
    *_, step = islice(gaussian_mixture(values, 3, start=start), 4)
    theirs = peer.GaussianMixture(
        3,
        tol=0,
        reg_covar=0,
        max_iter=4,
        init_params="random",
        weights_init=start[0],
        means_init=start[1],
        precisions_init=np.linalg.inv(start[2]),
    ).fit(values)
    assert step.weights == pytest.approx(theirs.weights_)
    assert step.means == pytest.approx(theirs.means_)
    assert step.covariances == pytest.approx(theirs.covariances_)
    assert step.responsibilities == pytest.approx(theirs.predict_proba(values), abs=1e-7)
    assert step.log_likelihood == pytest.approx(theirs.score(values) * len(values))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"points": [[1, np.nan]] * 3}, "finite"),
        ({"points": []}, "finite"),
        ({"components": 0}, "at least 1"),
        ({"components": 9}, "as many points"),
        ({"seed": -1}, "seed"),
        ({"start": ([0.5, 0.5], [0, 1])}, "start must be"),
        ({"start": ([0.5, 0.6], [0, 1], [1, 1])}, "sum to 1"),
        ({"start": ([0.5, 0.5], [0, 1, 2], [1, 1])}, "means must have"),
        ({"start": ([0.5, 0.5], [0, 1], [1, 0])}, "Component 2's variances"),
        (
            {"points": np.eye(2), "components": 1, "start": ([1], [[0, 0]], [[[1, 2], [2, 1]]])},
            "definite",
        ),
    ],
)
def test_bad_arguments_are_named_at_the_call(arguments, cause):
    with pytest.raises(Problem, match=cause):
        gaussian_mixture(**{"points": [0, 1, 5, 6], "components": 2} | arguments)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize(("size", "d"), [(12, 3), (60, 4), (500, 12)])
def test_every_wide_term_agrees_with_its_parts(size, d, hard):
    points = wide_points(clouds(0, size, d)).standardised()
    terms = MixtureTerms(run(points, 2, hard=hard, rule=Stopping(0, 2)))
    roots = terms.share(2, 1, 0), terms.covariance(1, 0, 1, d - 1), terms.log_likelihood(1)
    assert all(check_tree(root, most=1200) for root in roots)
    shares = terms.run.states[1].model.shares(points.values, hard)
    assert terms.share(2, 3, 1).value == pytest.approx(shares[1, 3])


def test_standardising_changes_the_units_and_not_the_clusters():
    points = wide_points(clouds(1, 300, 5))
    plain, scaled = (run(each, 3).end.model for each in (points, points.standardised()))
    assert scaled.weights == pytest.approx(plain.weights)
    assert scaled.means * points.scale + points.centre == pytest.approx(plain.means)


@pytest.mark.parametrize("d", [1, 2])
def test_a_long_sum_makes_a_points_densities_only_when_that_point_is_opened(d, monkeypatch):
    made, density = [], MixtureTerms.density
    monkeypatch.setattr(
        MixtureTerms, "density", lambda self, t, i, k: made.append(i) or density(self, t, i, k)
    )
    points = listed_points(generate("apart", 400, 3) * (1000, 0.01) + (1e6, 5), d)
    terms = MixtureTerms(run(points, 3, rule=Stopping(0, 1)))
    logs, shares = terms.log_likelihood(1).parts, terms.size(1, 0).parts
    assert (len(logs), made) == (400, [])
    assert sum(map(float, shares)) == pytest.approx(terms.size(1, 0).value, rel=1e-10)
    assert logs[7].parts[0].log == pytest.approx(logs[7].value, rel=1e-10)
    assert made == [7, 7, 7]
    for term in (*logs, *(terms.share(1, i, k) for i in range(400) for k in range(3))):
        assert apply(term.operation, *term.parts).value == pytest.approx(term.value, rel=1e-9)


def test_a_component_of_no_weight_has_no_share_of_any_of_many_points():
    points = listed_points(generate("apart", 50, 3), 2)
    start = replace(seeded_start(points, 2, 1), weights=np.array([1.0, 0.0]))
    terms = MixtureTerms(finish(run_mixture(points, start, False, Stopping(0, 1), ())))
    assert [terms.share(1, 0, k).log for k in range(2)] == [0, -np.inf]
