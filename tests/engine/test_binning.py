import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.engine import Problem
from workbench.engine.binning import Cutting, find_bins, read_cuts
from workbench.engine.tables.table import Categories


def classes(*codes):
    return Categories.of("abc", np.array(codes))


def test_mdl_finds_the_published_cuts_of_iris():
    iris = pytest.importorskip("sklearn.datasets").load_iris()
    found = [find_bins(x, "mdl", classes=classes(*iris.target)).cuts for x in iris.data.T]
    assert found == [(5.55, 6.15), (2.95, 3.35), (2.45, 4.75), (0.8, 1.75)]


def test_without_a_cut_mdl_splits_at_the_median_and_says_so():
    bins = find_bins(np.array([1.0, 2, 3, 4, 5]), "mdl", classes=classes(0, 1, 0, 1, 0))
    assert bins.cuts == (3,)
    assert "median, 3" in str(bins.describe("x"))


def test_mdl_on_many_distinct_values():
    x = np.random.default_rng(0).random(50_000)
    cuts = find_bins(x, "mdl", classes=classes(*(x > 0.3).astype(int))).cuts
    assert cuts == pytest.approx([0.3] * len(cuts), abs=1e-3) and cuts


def test_equal_width_and_missing_cells():
    bins = find_bins(np.array([0, 0.1, np.nan, 0.9]), "width", 3)
    assert bins.labels == ("≤ 0.3", "(0.3, 0.6]", "> 0.6")
    assert bins.categories(np.array([-5, 0.3, 0.31, 7, np.nan])).codes.tolist() == [0, 0, 1, 2, 3]


@pytest.mark.parametrize("values", [[], [np.nan], [5.0, 5.0]])
def test_a_column_that_does_not_vary_has_one_bin(values):
    assert len(find_bins(np.array(values), "frequency").labels) == 1


@given(
    st.lists(st.integers(-50, 50), min_size=2).filter(lambda values: len(set(values)) > 1),
    st.sampled_from(["mdl", "frequency", "width"]),
    st.sampled_from([0, 1e9]),
)
def test_the_lowest_and_the_highest_value_are_always_parted(values, method, offset):
    numbers = np.array(values) / 8 + offset
    bins = find_bins(numbers, method, 4, classes(*(value % 3 for value in values)))
    codes = bins.categories(numbers).codes
    assert (codes.min(), codes.max()) == (0, len(bins.cuts))
    assert len(set(bins.labels)) == len(bins.labels) > 1


@given(
    st.lists(st.integers(0, 12), min_size=2),
    st.sampled_from(["mdl", "frequency", "width"]),
    st.integers(2, 9),
)
def test_whole_numbers_get_no_empty_bin(values, method, count):
    numbers = np.array(values, dtype=float)
    bins = find_bins(numbers, method, count, classes(*(value % 3 for value in values)))
    assert bins.categories(numbers).counts.all()


def test_a_columns_own_setting_comes_first():
    numbers = np.arange(100.0)
    typed = find_bins(numbers, "width", own=Cutting((240, 200)))
    assert typed.labels == ("≤ 200", "(200, 240]", "> 240")
    assert find_bins(numbers, "mdl", own=Cutting(count=4)).cuts == (24.75, 49.5, 74.25)


@pytest.mark.parametrize(
    "typed", ["200, 240", "240 200", "200,240,", "２００、240", "200；240;200"]
)
def test_cut_points_as_people_type_them(typed):
    assert read_cuts(typed) == (200, 240)


@pytest.mark.parametrize("typed", ["1,000, 2,000", "200, high", " ".join(map(str, range(50)))])
def test_cut_points_that_are_refused(typed):
    with pytest.raises(Problem):
        read_cuts(typed)
