import pytest

from workbench.results.gist import gists
from workbench.results.network.names import shortened


@pytest.mark.parametrize(
    ("frame", "parts", "mark"),
    [
        ("{} of the cell nuclei (FNA)", ["Mean radius", "Worst radius", "Area error"], "{}…"),
        ("How satisfied are you with {} this year?", ["pay", "hours", "leave"], "…{}…"),
        ("customer_account_{}", ["age", "balance", "type"], "…{}"),
        ("您对本公司{}是否满意", ["价格", "服务", "质量"], "…{}…"),
        ("Temperature at {}", ["10.5", "10.75", "110.5"], "…{}"),
    ],
)
def test_a_gist_is_what_the_names_do_not_share(frame, parts, mark):
    found = gists([*map(frame.format, parts), "Clinic"])
    assert [*found.values()] == [*map(mark.format, parts), "Clinic"]


def test_names_with_little_in_common_stay_and_none_become_alike():
    for names in (
        ["sepal length", "sepal width", "petal length", "petal width", "", "?", "x1"],
        [f"{a} {b}" for a in "xyz" for b in ("before the treatment began", "once it was all over")],
    ):
        assert [*gists(names).values()] == names


def test_a_name_is_whole_while_it_fits_and_then_its_gist():
    forms = [shortened("Mean radius of the nuclei", n, "Mean radius…") for n in (25, 12, 11, 9)]
    assert forms == ["Mean radius of the nuclei", "Mean radius…", "Mean radius", "Mean r…us"]
