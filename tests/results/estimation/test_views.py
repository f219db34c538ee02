import pytest

from tests.results.em.reading import said, shown
from tests.term_checks import check_tree
from workbench.engine.estimation.coin import beta_binomial
from workbench.engine.estimation.normal import normal_mean
from workbench.engine.term import constant

PAIR = "coin-two-compared"
VISITS = {
    "town": [*"xyz"] * 4,
    "page": ["old"] * 5 + ["new"] * 5 + [None, "old"],
    "bought": [*"ynnnn", *"yyyn", None, "y", None],
}


def symbols(term):
    return [operand.symbol for operand in term.operands()]


def test_two_experiments_are_compared():
    result = shown(PAIR)
    assert said(result.headline).endswith("experiment 2 is higher than experiment 1 is 0.972")
    assert "Coin 2 is experiment 2, with 45 heads" in said(result.given().sentences[2])
    assert said(shown(PAIR, {"coin.pair": (1, 0)}).headline).endswith(" 0.0278")


def test_a_grouping_column_counts_its_rows_and_leaves_out_gaps():
    changes = {"coin.source": "column", "coin.heads_label": "y", "coin.groups": ("old", "new")}
    result = shown(PAIR, changes | {"coin.grouped_by": "page"}, VISITS)
    found = {term.path: term.value for term in result.terms()}
    assert [found[f"pair/{i}/{count}"] for i in "12" for count in "kn"] == [1, 5, 3, 4]
    for term in result.terms():
        check_tree(term)
    assert "“old”" in said(shown(PAIR, {"coin.source": "column"}, VISITS).headline)


@pytest.mark.parametrize(
    ("changes", "table", "cause"),
    [
        ({"coin.experiments": ((3, 4),)}, None, "takes two experiments"),
        ({"coin.source": "column"}, {"bought": [*"ynny"]}, "two categorical columns"),
        (
            {"coin.source": "column", "coin.grouped_by": "page", "coin.groups": ("old", "newer")},
            VISITS,
            "no value “newer”",
        ),
    ],
)
def test_what_cannot_be_compared_is_named(changes, table, cause):
    assert cause in said(shown(PAIR, changes, table).remarks[0].words)


def test_a_formula_leaves_out_what_has_no_effect():
    assert symbols(beta_binomial(6, 10).map) == ["k", "n"]
    assert symbols(beta_binomial(0, 0, 2, 8).mean) == ["α", "α", "β"]
    assert symbols(beta_binomial(3, 3).likelihood(constant(0.5))) == ["k"]
    assert symbols(normal_mean([1, 2]).map) == ["Σx", "n", "σ", "τ"]
    assert "μ_[0]" in symbols(normal_mean([1, 2], prior_mean=1).map)


def test_the_absent_sign_can_have_its_own_name():
    changes = {"rule.sign": "positive", "rule.observed": "unseen"}
    assert "“no positive”" in said(shown("rule-alarm", changes).headline)
    named = shown("rule-alarm", changes | {"rule.opposite": "negative"})
    assert said(named.headline).startswith("Observing “negative”")
