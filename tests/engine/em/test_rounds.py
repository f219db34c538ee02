import pandas as pd
import pytest

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.em.bound import bound
from workbench.engine.em.coin_terms import CoinTerms
from workbench.engine.em.coins import Method, notes, run_coins
from workbench.engine.em.rounds import (
    Round,
    guess_columns,
    listed_rounds,
    parse_rounds,
    simulate,
    table_rounds,
)
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish


def read(heads, tosses, **columns):
    return finish(table_rounds(as_table(pd.DataFrame(columns)), heads, tosses))


@pytest.mark.parametrize(
    "text", ["HHT", " h h t \n\n", "110", "正正反", "2/3", "2 of 3", "Ｈ，Ｈ，Ｔ"]
)
def test_spellings_of_a_round(text):
    assert parse_rounds(text) == (Round("HHT"),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("HH\nHXT", "Round 2: “X”"),
        ("6/5", "6 heads in 5"),
        ("A", "0 tosses"),
        (" ", "no rounds"),
        ("1/999999999", "up to 1,000"),
        ("H;" * 201, "Up to 200"),
    ],
)
def test_bad_text_names_its_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        parse_rounds(text)


def test_rounds_from_a_table_in_each_layout():
    written = read("x", None, x=["HHT", None, "tttt", "1/2"])
    counts = read("h", "n", h=[2, 1, 0, 1], n=[3, None, 4, 2])
    for rounds in written, counts:
        assert (rounds.heads.tolist(), rounds.tosses.tolist()) == ([2, 0, 1], [3, 4, 2])
        assert rounds.origin.rows.tolist() == [0, 2, 3]
    assert read("h", 5, h=[2, 4]).tosses.tolist() == [5, 5]


@pytest.mark.parametrize(
    ("columns", "guess"),
    [
        ({"round": [1, 2], "Tosses": [9, 8], "HEADS": [3, 4]}, ("HEADS", "Tosses")),
        ({"round": [1, 2], "seen": ["h t h", "TT"]}, ("seen", None)),
        ({"heads": ["HTH", "TT"]}, ("heads", None)),
        ({"heads": [3, 4], "tails": [2, 1]}, ("heads", 10)),
    ],
)
def test_columns_are_guessed(columns, guess):
    assert guess_columns(as_table(pd.DataFrame(columns))) == guess


def test_a_bad_cell_is_named_by_its_row():
    with pytest.raises(Problem, match="Round 3 has 7 heads"):
        read("h", 5, h=[2, None, 7])
    with pytest.raises(Problem, match="Row 2 of “h” is “two”"):
        read("h", 5, h=["1", "two"])
    with pytest.raises(Problem, match="Round 3: “X”"):
        read("h", None, h=["HT", "HT", "X", "X"])


@pytest.mark.parametrize("repeats", [1, 10])
def test_terms_mark_the_rows_of_a_table(repeats):
    rounds = read("h", 10, h=[5, None, 9, 8, 4, 7] * repeats)
    terms = CoinTerms(finish(run_coins(rounds, (0.75, 0.45), Method(True, True))))
    for root in terms.chance(1, 0), terms.log_likelihood(1), bound(terms, 1, True), terms.weight(1):
        check_tree(root)
    assert terms.observed("heads", 1).rows.mask().nonzero()[0].tolist() == [2]
    assert "missing value" in str(notes(terms.run)[0])
    if repeats > 1:
        assert terms.expected("heads", 1, 0).rows.mask().sum() == 30


def test_em_recovers_simulated_coins():
    made = simulate(0.8, 0.3, 200, 20, seed=1)
    assert made == simulate(0.8, 0.3, 200, 20, seed=1) != simulate(0.8, 0.3, 200, 20, seed=2)
    terms = CoinTerms(finish(run_coins(listed_rounds(made), (0.6, 0.5), Method())))
    assert terms.run.steps[-1][:2] == pytest.approx((0.8, 0.3), abs=0.03)
    assert terms.known(0).value == pytest.approx(0.8, abs=0.03)
