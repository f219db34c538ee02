import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.estimation import curves, priors, tosses
from workbench.engine.estimation.coin import Coin, beta_binomial
from workbench.engine.estimation.distributions import Beta
from workbench.engine.estimation.growth import growth
from workbench.engine.estimation.intervals import beta_equal_tails
from workbench.engine.estimation.likelihood import compare, tangent
from workbench.engine.tables.table import Categories, Column, Table
from workbench.engine.term import constant

CASES = [
    (6, 10, 2, 8),
    (0, 0, 2, 2),
    (0, 0, 1, 1),
    (0, 7, 1, 1),
    (7, 7, 0.5, 0.5),
    (6, 10, 9999, 1),
    (0, 0, 9999, 1),
    (0, 0, 0.01, 0.01),
    (0, 0, 0.3, 0.6),
    (1, 1, 0.01, 0.01),
    (3000, 5000, 2, 8),
    (600_000_000, 10**9, 2, 8),
    (0, 10**9, 2, 8),
]


def test_prior_against_data():
    coin = beta_binomial(heads=6, tosses=10, alpha=2, beta=8)
    assert (coin.mle.fraction(), coin.map.fraction(), float(coin.mean)) == ("6/10", "7/18", 0.4)
    assert coin.interval(0.95) == approx((0.202521, 0.616422), abs=1e-6)
    assert coin.densest(0.95).pieces[0] == approx((0.196152, 0.609167), abs=1e-6)
    assert coin.confidence(0.95).pieces[0] == approx((0.312674, 0.831820), abs=1e-6)
    assert float(coin.evidence) == approx(0.025006, abs=1e-6)
    assert float(coin.predictive(2, 5)) == approx(0.308300, abs=1e-6)


def test_one_toss():
    coin = beta_binomial(1, 1, 2, 2)
    assert (float(coin.mle), coin.map.fraction()) == (1, "2/3")


@pytest.mark.parametrize(
    ("k", "n", "expected"),
    [(6, 10, (0.250823, 0.205078, 1.223059)), (60, 100, (0.081219, 0.010844, 7.489869))],
)
def test_likelihood_ratio(k, n, expected):
    found = compare(beta_binomial(k, n), 0.6, 0.5)
    assert [float(t) for t in (*found.likelihoods, found.ratio)] == approx(expected, abs=1e-6)


def test_ratio_against_an_impossible_value_is_undefined():
    assert compare(beta_binomial(6, 10), 0.5, 0).ratio is None
    assert float(compare(beta_binomial(6, 10), 1, 0.5).ratio) == 0


def test_repeated_experiments():
    data = tosses.from_experiments(tosses.read_experiments("4/10 5/10，5 / 10;2 of 10\n7/10、4/10"))
    mle = Coin(data, priors.UNIFORM).mle
    assert mle.fraction() == "27/60"
    check_tree(mle)


@pytest.mark.parametrize(
    ("alpha", "beta", "mode", "words"),
    [
        (1, 1, None, "flat"),
        (0.5, 0.5, None, "U-shaped"),
        (1, 3, 0, "θ = 0"),
        (0.5, 1, 0, "θ = 0"),
        (3, 0.2, 1, "θ = 1"),
    ],
)
def test_a_mode_outside_the_formula_is_named(alpha, beta, mode, words):
    coin = beta_binomial(0, 0, alpha, beta)
    assert coin.mle is None
    assert (coin.map and float(coin.map)) == mode
    assert words in str(coin.map_sentence)


@pytest.mark.parametrize("case", CASES)
def test_agrees_with_scipy(case):
    k, n, a, b = case
    coin, peer = beta_binomial(*case), stats.beta(k + a, n - k + b)
    assert coin.interval(0.9) == approx(peer.interval(0.9), rel=1e-8)
    assert float(coin.mean) == approx(peer.mean())
    assert coin.evidence.log == approx(stats.betabinom.logpmf(k, n, a, b), abs=1e-4)
    x, y = curves.density(coin.posterior, curves.window(coin.posterior))
    assert y == approx(peer.pdf(x), rel=1e-4)
    ahead = stats.betabinom.pmf(range(6), 5, k + a, n - k + b)
    assert curves.next_heads(coin, 5, None) == approx(ahead, rel=1e-4)
    assert float(coin.predictive(2, 5)) == approx(ahead[2], rel=1e-4)
    plug_in = stats.binom.pmf(range(6), 5, float(coin.mean))
    assert curves.next_heads(coin, 5, float(coin.mean)) == approx(plug_in)
    assert float(coin.plug_in(2, 5, coin.mean)) == approx(plug_in[2])
    if n:
        wilson = stats.binomtest(k, n).proportion_ci(0.9, "wilson")
        assert coin.confidence(0.9).pieces[0] == approx(tuple(wilson), abs=1e-12)
        x, y = curves.log_objective(coin, (0, 1))
        assert y == approx(stats.binom.logpmf(k, n, x), rel=1e-6, abs=1e-4)


@pytest.mark.parametrize("case", [case for case in CASES if case[2] > 0.01])
def test_densest_region_holds_its_level_and_is_the_shortest(case):
    k, n, a, b = case
    peer, pieces = stats.beta(k + a, n - k + b), beta_binomial(*case).densest(0.9).pieces
    assert sum(peer.cdf(high) - peer.cdf(low) for low, high in pieces) == approx(0.9)
    starts = np.linspace(0, 0.1, 41)
    shortest = (peer.ppf(starts + 0.9) - peer.ppf(starts)).min()
    assert sum(high - low for low, high in pieces) <= shortest * (1 + 1e-6)


@pytest.mark.parametrize("case", CASES)
def test_every_number_opens(case):
    coin = beta_binomial(*case)
    pair, touch = compare(coin, 0.6, 0.5), tangent(coin, 0.3, with_prior=True)
    mean, evidence = coin.rival(priors.JEFFREYS, "coin/rival/0")
    roots = [coin.mle, coin.map, coin.mean, coin.prior_mode, coin.predictive(1, 3), mean]
    roots += [pair.ratio, pair.log_ratio, touch.height, touch.slope]
    roots += [coin.bayes_factor(evidence, "coin/rival/0")]
    for interval in filter(None, [coin.equal_tails(0.9), coin.densest(0.9), coin.confidence(0.9)]):
        roots += [interval.low, interval.high]
    assert all(check_tree(root) for root in roots if root is not None)


@pytest.mark.parametrize("case", CASES)
def test_sharp_densities_stay_readable(case):
    shape = beta_binomial(*case).posterior
    span = curves.window(shape)
    top = curves.ceiling(shape, [], span)
    x, y = curves.density(shape, span, top)
    assert np.isfinite([*x, *y, top]).all()
    assert y.max() > top / 2
    assert (y > top / 50).sum() > 10


def test_a_narrow_interval_gets_more_decimals():
    found = beta_binomial(600_000_000, 10**9).equal_tails(0.95)
    assert [float(str(end)) for end in (found.low, found.high)] == [0.59997, 0.60003]


@pytest.mark.parametrize("with_prior", [False, True])
def test_tangent_is_the_derivative_and_flat_at_the_estimate(with_prior):
    coin = beta_binomial(6, 10, 2, 8)
    here, near = (tangent(coin, x, with_prior) for x in (0.3, 0.3 + 1e-7))
    assert here.segment(1e-7, 1)[1][1] == approx(float(near.height), abs=1e-11)
    estimate = coin.map if with_prior else coin.mle
    assert float(tangent(coin, float(estimate), with_prior).slope) == 0
    assert len(estimate.derivation) == 4


def test_growth_follows_the_order_and_then_the_share():
    path = growth(Coin(tosses.from_sequence("HTTHH"), Beta(2, 8)), 0.95, 10_000)
    assert path.mle[:5] == approx([1, 1 / 2, 1 / 3, 2 / 4, 3 / 5])
    third = beta_binomial(1, 3, 2, 8)
    assert (path.map[2], path.mean[2]) == approx((float(third.map), float(third.mean)))
    assert (path.low[2], path.high[2]) == approx(third.interval(0.95))
    assert (path.mle[-1], path.map[-1], path.mean[-1]) == approx((0.6,) * 3, abs=1e-3)


@pytest.mark.parametrize(
    ("low", "high", "level"), [(0.3, 0.5, 0.9), (0.001, 0.002, 0.95), (0.01, 0.99, 0.5)]
)
def test_prior_from_an_interval(low, high, level):
    prior = priors.from_interval(low, high, level)
    assert stats.beta(prior.alpha, prior.beta).interval(level) == approx((low, high), rel=1e-6)


@pytest.mark.parametrize(
    "typed", ["HTTH", "h t t h", "1001", "[1, 0, 0, 1]", "正反反正", "ＨＴ、反面，heads"]
)
def test_sequences_as_people_type_them(typed):
    assert tosses.read_sequence(typed) == "HTTH"


def test_a_column_counts_its_rows_and_leaves_gaps_out():
    cells = Categories.of(["yes", "no", "maybe"], np.array([0, 1, -1, 0, 2]))
    data = tosses.from_column(Table((Column("c", "categorical", cells),)), "c", "yes")
    coin = Coin(data, priors.UNIFORM)
    assert coin.mle.fraction() == "2/4"
    assert data.heads.rows.mask().tolist() == [True, False, False, True, False]
    check_tree(coin.mle)


def test_seeded_tosses_do_not_depend_on_the_batches():
    whole = tosses.toss(0.7, 3, 0, 2000)
    assert tosses.toss(0.7, 3, 0, 10) + tosses.toss(0.7, 3, 10, 1990) == whole
    assert whole.count("H") == approx(1400, abs=80)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: beta_binomial(11, 10), "more heads"),
        (lambda: beta_binomial(-1, 10), "whole numbers"),
        (lambda: beta_binomial(1.5, 10), "whole numbers"),
        (lambda: beta_binomial(1, 10**11), "limit"),
        (lambda: beta_binomial(1, 2, 0, 1), "greater than 0"),
        (lambda: beta_binomial(1, 2, 1, math.nan), "greater than 0"),
        (lambda: beta_binomial(1, 2).interval(95), "such as 0.95"),
        (lambda: tosses.read_sequence("HTX"), "“X” at position 3"),
        (lambda: tosses.read_experiments("4, 5"), "heads/tosses"),
        (lambda: tosses.from_experiments([(11, 10)]), "more heads"),
        (lambda: priors.from_interval(0.5, 0.3, 0.9), "lower end first"),
    ],
)
def test_impossible_input_is_explained(attempt, words):
    with pytest.raises(Problem, match=words):
        attempt()


@pytest.mark.parametrize("heads", [10**9, 10**9 - 3, 5 * 10**8])
def test_a_sharp_posterior_shows_the_digits_that_tell_its_ends_apart(heads):
    coin = beta_binomial(heads, 10**9, 2, 8)
    interval = beta_equal_tails(constant(coin.posterior.alpha), constant(coin.posterior.beta), 0.95)
    low, high = interval.low, interval.high
    for term in (low, high, coin.mean):
        assert abs(float(term.text()) - term.value) < (high.value - low.value) / 10
