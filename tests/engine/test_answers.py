import math
from decimal import Decimal

import pytest

from workbench.engine.answers import exact_value, read_answer
from workbench.engine.message import Problem
from workbench.engine.term import exp


@pytest.mark.parametrize(
    ("typed", "right", "wrong"),
    [
        ("8/17", 8 / 17, 0.4706),
        (" = 16 / 34 ", 8 / 17, 0.4706),
        ("0.48/0.56", 6 / 7, 0.857),
        ("0.0524/0.0525", 0.9987, 0.9),
        ("0.47", 0.4749, 0.4751),
        ("0.470", 0.4704, 0.4706),
        ("0,47", 0.4749, 47),
        ("0.38", 0.375, 0.3749),
        ("0.37", 0.375, 0.3751),
        (".5", 0.54, 0.56),
        ("47.1 %", 8 / 17, 0.4716),
        ("４７。１％", 8 / 17, 47.1),
        ("−11,434.8", -11434.82, 11434.82),
        ("1,234,567", 1234567, 1234568),
        ("6.86e-5", 6.858e-5, 6.87e-5),
        ("≈ 6.86 × 10⁻⁵", 6.858e-5, 6.87e-5),
        ("6.86*10^(-5)", 6.858e-5, 6.87e-5),
        ("½", 0.5, 0.51),
    ],
)
def test_an_answer_claims_the_digits_that_it_gives(typed, right, wrong):
    answer = read_answer(typed)
    assert answer.fits(Decimal(right)) and not answer.fits(Decimal(wrong))


def test_a_number_too_small_for_a_float_is_compared():
    value = exact_value(exp(-500 * math.log(10)) * 2.5)
    assert read_answer("2.5e-500").fits(value) and not read_answer("2.5e-501").fits(value)


@pytest.mark.parametrize(
    "typed", ["", "yes", "1/0", "1/2/3", "1 1/2", "1.2.3", "nan", "1e", "%", "1,234", "9" * 500]
)
def test_what_is_no_one_number_is_refused(typed):
    with pytest.raises(Problem):
        read_answer(typed)
