import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, special, stats

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.estimation.comparison import compare_coins
from workbench.engine.estimation.difference import Difference

SIZES = st.sampled_from([0, 1, 7, 200, 5000])
COUNTS = SIZES.flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


def closed_form(a, b, c, d):
    """ln P(θ₂ > θ₁), as a sum of c terms where c is whole."""
    i = np.arange(c)
    terms = special.betaln(a + i, b + d) - np.log(d + i) - special.betaln(1 + i, d)
    return special.logsumexp(terms) - special.betaln(a, b)


def test_the_reference_number_and_its_working():
    found = compare_coins((30, 200), (45, 200), alpha=1, beta=1)
    assert float(found.second_higher) == pytest.approx(0.972216, abs=1e-6)
    assert float(found.difference) == pytest.approx(15 / 202)
    for term in (found.second_higher, found.difference, found.equal_tails(0.9).low):
        assert check_tree(term) > 8


@given(COUNTS, COUNTS, st.sampled_from([0.001, 0.5, 1, 80]))
def test_the_chance_agrees_with_the_closed_form(first, second, beta):
    found = compare_coins(first, second, 1, beta)
    wanted = closed_form(*(term.value for pair in found.parameters for term in pair))
    # Past a float's range it keeps three digits.
    assert found.second_higher.log == pytest.approx(wanted, abs=1e-7 if wanted > -600 else 2e-3)


def test_ten_billion_tosses_agree_with_the_normal_limit():
    found = compare_coins((3 * 10**9, 10**10), (3 * 10**9 + 50_000, 10**10))
    shape = Difference(*found.posteriors)
    limit = stats.norm(shape.mean, shape.sd)
    assert float(found.second_higher) == pytest.approx(limit.sf(0), abs=1e-5)
    assert found.interval() == pytest.approx(limit.interval(0.95), rel=1e-4)


@pytest.mark.parametrize("prior", [0.5, 1])
@pytest.mark.parametrize(
    "counts", [((30, 200), (45, 200)), ((0, 0), (0, 0)), ((0, 3), (5, 5)), ((1, 2), (0, 9000))]
)
def test_the_interval_and_the_curve_agree_with_plain_integration(counts, prior):
    found = compare_coins(*counts, prior, prior)
    first, second = (stats.beta(b.alpha, b.beta) for b in found.posteriors)

    def below(d):
        return integrate.quad(lambda u: first.sf(second.ppf(u) - d), 0, 1, epsabs=1e-7)[0]

    low, high = found.interval(0.9)
    assert [below(low), below(high)] == pytest.approx([0.05, 0.95], abs=1e-5)
    shape = Difference(*found.posteriors)
    slope = (shape.below(high + 1e-5) - shape.below(high - 1e-5)) / 2e-5
    assert shape.densities(np.array([high]))[0] == pytest.approx(slope, rel=1e-3)


@pytest.mark.parametrize(
    "arguments",
    [
        ((3, 2), (1, 2)),
        ((1, 2, 3), (1, 2)),
        (5, (1, 2)),
        ((1, 2), (1, 2), 0),
        ((math.nan, 2), (1, 2)),
    ],
)
def test_bad_input_is_a_problem(arguments):
    with pytest.raises(Problem):
        compare_coins(*arguments)


@pytest.mark.parametrize("prior", [0.01, 0.5, 1])
@pytest.mark.parametrize(
    "counts", [((9, 20), (0, 200)), ((200, 200), (9, 20)), ((5, 9), (0, 10**9))]
)
def test_the_curve_has_an_area_of_one_beside_a_posterior_that_is_infinite_at_an_end(counts, prior):
    shape = Difference(*compare_coins(*counts, prior, prior).posteriors)
    d = np.linspace(-1, 1, 201)
    assert shape.densities(d).sum() * 0.01 == pytest.approx(1, abs=2e-3)
