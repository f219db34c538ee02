import math

import numpy as np
import pytest

from tests.term_checks import check_tree
from workbench.engine import operations
from workbench.engine.message import Message, Problem
from workbench.engine.rounding import is_rounded, write_number
from workbench.engine.term import exp, given, lazy, ln, product, total


def test_arithmetic_builds_the_formula_and_keeps_fractions_unreduced():
    k, n = given("k", 5, "k"), given("n", 6, "n")
    mean = ((k + 1) / (n + 2)).named("mean", "mean")
    assert (float(mean), mean.fraction()) == (0.75, "6/8")
    assert list(mean.operands()) == [k, n]
    assert check_tree(mean) == 3


def test_a_quotient_of_rounded_numbers_is_no_fraction():
    assert (given("a", 1 / 3, "a") / 2).fraction() is None


def test_products_past_a_float_keep_their_ratio():
    first, second = product([1e-5] * 100), product([1e-5] * 100 + [3])
    assert first.value == 0
    assert first.text() == "1.00 × 10⁻⁵⁰⁰"
    assert float(second / total([first, second])) == pytest.approx(0.75)
    assert float(ln(first)) == pytest.approx(-500 * math.log(10))
    assert float(exp(2000) / exp(1999)) == pytest.approx(math.e)


def test_a_logarithm_past_a_floats_digits_is_still_written():
    assert exp(-1e19).text() == "exp(−1.00 × 10¹⁹)"


def test_a_zero_factor_gives_zero_and_not_a_tiny_number():
    assert product([0, *[1e-5] * 100]).text() == "0"


def test_the_tree_check_catches_a_wrong_bulk_value():
    with pytest.raises(AssertionError):
        check_tree(lazy(operations.SUM, 4, lambda: [given("a", 1, "a"), given("b", 2, "b")]))


@pytest.mark.parametrize(
    ("value", "style", "written", "rounded"),
    [
        (0.625, "auto", "0.625", False),
        (0.05237872, "auto", "0.0524", True),
        (6.858424e-5, "auto", "6.86 × 10⁻⁵", True),
        (9.9999e-5, "auto", "1.00 × 10⁻⁴", True),
        (-11434.82, "auto", "−11,434.8", True),
        (1e9, "exact", "1000000000", False),
        (0.46, "exact", "0.46", False),
        (0.998692, "percent", "99.87%", True),
        (0.9999999, "percent", ">99.99%", True),
        (1, "percent", "100%", False),
    ],
)
def test_numbers_are_written_for_reading(value, style, written, rounded):
    assert (write_number(value, style), is_rounded(value, style)) == (written, rounded)


def test_users_text_is_never_read_as_a_template():
    assert str(Problem("No column {name}.", name="{x} %s")) == "No column {x} %s."


def test_a_message_chooses_its_plural():
    assert [str(Message("{n:# row|# rows}", n=n)) for n in (1, 1200)] == ["1 row", "1,200 rows"]


def test_a_term_formats_and_compares_as_its_number():
    k, n = given("k", 1200, "k"), given("n", 3200, "n")
    share = (k / n).named("share", "share", style="percent")
    assert f"{share:.2f} {share:>6.1%} {k:,d} {share}" == f"0.38  37.5% 1,200 {share.text()}"
    assert 0.3 < share <= 0.375 and share == 0.375 and share != 0.5 and not share > math.nan
    assert np.float64(0.3) < share < np.int64(1) and -share < 0 < abs(-share)
    assert (round(share, 2), round(k), int(share)) == (0.38, 1200, 0)
    assert [each.path for each in sorted([n, share, k])] == ["share", "k", "n"]
    assert share in {0.375} and len({k, given("other", 1200, "other")}) == 2
    with pytest.raises(TypeError):
        _ = share > "0.3"


def test_a_term_beyond_a_float_formats_and_compares_by_its_logarithm():
    tiny, tinier = product([1e-200, 2.5e-200]), product([1e-250, 1e-250])
    assert -1 < 0 < tinier < tiny < 1e-320 and tiny != 0
    assert 1e308 < 1 / tiny < 1 / tinier < math.inf
    assert f"{tiny:.2e} {1 / tiny:.0e} {tiny:.2f}" == "2.50e-400 4e+399 0.00"
