import pytest

from workbench.engine import Problem
from workbench.engine.parse_number import read_number


@pytest.mark.parametrize("typed", ["0.25", " 0,25 ", "1/4", "25%", "０。２５", "2.5e-1", "0,250"])
def test_spellings_of_a_quarter(typed):
    assert read_number(typed) == 0.25


def test_a_count_may_group_its_thousands():
    assert read_number("1,000", whole=True) == read_number("1e3", whole=True) == 1000


@pytest.mark.parametrize("typed", ["", "%", "nan", "inf", "1/0", "1_0", "1,000", "1e999", "1,2,3"])
def test_what_is_no_number_or_is_ambiguous_is_refused(typed):
    with pytest.raises(Problem):
        read_number(typed)
