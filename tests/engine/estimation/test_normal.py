import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.estimation import curves, sample
from workbench.engine.estimation.distributions import Normal
from workbench.engine.estimation.growth import growth
from workbench.engine.estimation.likelihood import compare, tangent
from workbench.engine.estimation.normal import NormalMean, normal_mean
from workbench.engine.estimation.sample import from_values
from workbench.engine.tables.table import Column, Table

POINTS = [1.2, 0.8, 1.9, 1.3, 0.3]


def test_textbook_example():
    model = normal_mean(POINTS, sigma=1, prior_mean=0, prior_sd=0.5)
    found = [model.mle, model.map, model.mean, model.sd, model.predictive_sd, model.variance_mle]
    expected = [1.1, 0.611111, 0.611111, 1 / 3, 1.054093, 0.284]
    assert [float(term) for term in found] == approx(expected, abs=1e-6)
    assert model.interval(0.95) == approx(stats.norm(11 / 18, 1 / 3).interval(0.95))
    assert model.confidence(0.9).pieces[0] == approx(stats.norm(1.1, 5**-0.5).interval(0.9))


def test_posterior_agrees_with_brute_force():
    model = normal_mean(POINTS, sigma=0.7, prior_mean=-1, prior_sd=2)
    x, y = curves.density(model.posterior, curves.bulk(model.posterior, 8))
    logs = stats.norm.logpdf(np.array(POINTS)[:, None], x, 0.7).sum(axis=0)
    logs += stats.norm.logpdf(x, -1, 2)
    assert y == approx(np.exp(logs) / np.trapezoid(np.exp(logs), x))
    assert curves.log_objective(model, (x[0], x[-1]), with_prior=True)[1] == approx(logs)
    path = growth(model, 0.95, 1000)
    assert (path.low[4], path.high[4]) == approx(model.interval(0.95))


@pytest.mark.parametrize(
    "points", [POINTS, [], [2.0], [0.1] * 3, [-1e6, 3e6], list(range(-5, 900))]
)
def test_every_number_opens(points):
    model = normal_mean(points, sigma=2, prior_mean=-1, prior_sd=0.5)
    touch = tangent(model, 0.2, with_prior=True)
    roots = [model.mle, model.map, model.mean, model.variance_mle, model.variance_unbiased]
    roots += [model.prediction(0.9).low, compare(model, 1, 0).ratio, touch.height, touch.slope]
    assert all(check_tree(root) for root in [*roots, model.prior_weight] if root is not None)


def test_with_no_points_the_prior_stands():
    model = normal_mean([math.nan], prior_mean=3, prior_sd=2)
    assert (model.mle, float(model.map), float(model.mean), float(model.sd)) == (None, 3, 3, 2)


def test_equal_points_have_no_variance_estimate():
    assert normal_mean([0.1] * 3).variance_mle is None


@pytest.mark.parametrize("with_prior", [False, True])
def test_tangent_is_the_derivative_and_flat_at_the_estimate(with_prior):
    model = normal_mean(POINTS, 0.7, -1, 2)
    here, near = (tangent(model, x, with_prior) for x in (0.3, 0.3 + 1e-7))
    assert here.segment(1e-7, 1)[1][1] == approx(float(near.height), abs=1e-11)
    assert (
        float(tangent(model, float(model.map if with_prior else model.mle), with_prior).slope) == 0
    )


def test_joint_contour_is_level():
    mu, variance = curves.joint_contour(5, 1.1, 0.284, drop=2)
    logs = stats.norm.logpdf(np.array(POINTS)[:, None], mu, np.sqrt(variance)).sum(axis=0)
    assert logs == approx(stats.norm.logpdf(POINTS, 1.1, 0.284**0.5).sum() - 2)


def test_a_column_adds_up_its_rows():
    table = Table((Column("x", "numeric", np.array([*POINTS, np.nan])),))
    model = NormalMean(sample.from_column(table, "x"), 1, Normal(0, 0.5))
    assert (float(model.mle), float(model.variance_mle)) == approx((1.1, 0.284))
    assert check_tree(model.mean) and check_tree(model.variance_mle)


@pytest.mark.parametrize("typed", ["1.5, -2, 30", "1.5,-2,30", "[1.5 −2\n3e1]", "１.５，-2；30、"])
def test_points_as_people_type_them(typed):
    assert sample.read_points(typed) == (1.5, -2, 30)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: normal_mean(POINTS, sigma=0), "σ is a standard deviation"),
        (lambda: normal_mean(POINTS, prior_sd=-1), "τ is a standard deviation"),
        (lambda: normal_mean(["a"]), "list of numbers"),
        (lambda: normal_mean([math.inf]), "within"),
        (lambda: sample.read_points("1,2; 0,8"), "one number or several"),
        (lambda: sample.read_points("1,200.5 900"), "one number or several"),
        (lambda: sample.read_points("1 nan"), "not a number"),
    ],
)
def test_impossible_input_is_explained(attempt, words):
    with pytest.raises(Problem, match=words):
        attempt()


def test_a_spread_that_cannot_be_used_gets_its_true_reason():
    assert from_values([1, 2, 3]).sd() == 1
    for points, reason in (([], "two points"), ([2, 2], "two points"), ([1e-13, 3e-13], "unit")):
        with pytest.raises(Problem, match=reason):
            from_values(points).sd()
