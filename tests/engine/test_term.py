import math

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
