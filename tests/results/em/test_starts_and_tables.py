"""The coins and the mixture: typed starts, and tables of many columns."""

import numpy as np
import pytest

from tests.term_checks import check_tree
from workbench.report.working import working
from workbench.results.display import Display
from workbench.results.notation import Operand, Script, Text

from .reading import rows, said, shown

THREE = "em-three-coins"


@pytest.mark.parametrize(
    ("start", "end"),
    [((0.4, 0.6, 0.7), (0.406417, 0.536842, 0.643243)), ((0.5, 0.5, 0.5), (0.5, 0.6, 0.6))],
)
def test_the_three_coins_end_as_in_the_book_with_no_advice_to_toss_more(start, end):
    changes = dict(zip(("coins.weight", "coins.pa", "coins.pb"), start, strict=True))
    result = shown(THREE, changes, step=2)
    found = {term.path: term.value for term in result.terms()}
    paths = ("coins/1/weight", "coins/1/p/A", "coins/1/p/B", "coins/1/overall")
    assert [found[path] for path in paths] == pytest.approx([*end, 0.6], abs=1e-6)
    assert "more" not in " ".join(map(said, result.steps.remarks))


def test_like_tosses_share_a_row_that_adds_up_to_the_total():
    heads, tails, both = rows(shown(THREE), "e")
    assert (heads[0], tails[0]) == ("6 rounds of 1", "4 rounds of 0")
    assert heads[-2:] == both[-2:] == ["2.182", "3.818"] and tails[-2:] == ["0", "0"]


def test_a_short_likelihood_has_all_its_digits_and_no_idle_exponent():
    result = shown("em-hard")
    assert [row[1:3] for row in rows(result, "e")[1:3]] == [
        ["0.02048", "0.01323"],
        ["0.08192", "0.00567"],
    ]
    one_head = next(term for term in result.terms() if term.path == "coins/0/if/A/2")
    first, _, second = working(one_head, Display()).sides[1].node.items
    assert isinstance(first, Operand) and first.inner == Text("0.2") and isinstance(second, Script)


def wide(columns=50, size=300):
    random = np.random.default_rng(0)
    values = random.normal(size=(size, columns)) + 4 * (np.arange(size) % 2)[:, None]
    values[5, 1] = np.nan
    return {f"measure {i}": values[:, i] * 10 ** (i % 4) for i in range(columns)}


@pytest.mark.parametrize("standardised", [False, True])
def test_a_numeric_table_goes_to_the_mixture_with_fifty_columns(standardised):
    changes = {"mixture.components": 2, "mixture.standardised": standardised}
    result = shown("em-hard", changes, wide(52), page="components", step=4)
    means = rows(result, "means")
    part, gaps = map(said, result.steps.remarks[:2])
    assert len(means) == 1 + 50 and "50 of the 52" in part and "1 row with a missing" in gaps
    if standardised:
        assert all(abs(float(cell.replace("−", "-"))) < 1.1 for row in means for cell in row[1:])
    check_tree(result.suggested, most=60)


def test_a_mean_names_its_own_column_for_the_projector():
    added = next(shown("em-iris", step=2).suggested.operands())
    assert added.rows.columns == ("petal length",)


@pytest.mark.parametrize(
    ("table", "panel"),
    [
        ({"heads": [3, 2, 1], "day": [1.5, 2.5, 3.5]}, "plane"),
        ({"x": [3, 2, 1, 3, 2]}, "plane"),
        ({"height": [150 + i * 7 % 45 for i in range(60)]}, "points"),
        ({"sky": ["sun", "rain", "sun", "sun"]}, "emission"),
        (
            {"good": [0, 1] * 5, "text": [f"the food of day {i} was cold" for i in range(10)]},
            "documents",
        ),
    ],
)
def test_an_opened_table_goes_to_a_model_that_can_read_it(table, panel):
    result = shown("em-hard", table=table)
    assert result.status == "ready" and panel in result.panels
