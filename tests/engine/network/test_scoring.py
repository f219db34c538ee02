import math

import numpy as np
import pandas as pd
import pytest

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.network.learning import scoring
from workbench.engine.network.learning.dataset import match_columns, read_columns
from workbench.engine.network.learning.fitting import check_table_size, fit_node
from workbench.engine.network.learning.score_terms import Convention, ScoreTerms, change_term
from workbench.engine.network.learning.scoring import Scorer, score
from workbench.engine.network.notation import cpt_entry
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish

from .cases import BEST_WATERMELON, fit_network, network_of, watermelon

NAIVE = [("好瓜", name) for name in watermelon().columns[:-1]]


def dataset(frame):
    return finish(read_columns(as_table(frame)))


def with_gaps():
    frame = watermelon()
    frame.loc[[0, 3], "纹理"] = None
    frame.loc[[3, 9], "色泽"] = None
    return frame


@pytest.mark.parametrize("dense_cells", [1, 100_000])
def test_the_textbook_table(dense_cells, monkeypatch):
    monkeypatch.setattr(scoring, "_DENSE_CELLS", dense_cells)
    for arcs, expected in [
        ([], (-108.189776, 12, 120.189776, 125.189056)),
        (NAIVE, (-95.612317, 23, 118.612317, 128.194270)),
    ]:
        found = score(watermelon(), arcs)
        assert (found.log_likelihood, found.parameters, found.aic, found.bic) == pytest.approx(
            expected, abs=1e-6
        )
    assert score(watermelon(), BEST_WATERMELON).bic == pytest.approx(119.360013, abs=1e-6)


@pytest.mark.parametrize("criterion", ["aic", "bic"])
@pytest.mark.parametrize("convention", [Convention(), Convention(True), Convention(bits=True)])
def test_scores_open_down_to_the_rows(criterion, convention):
    scorer = Scorer(dataset(with_gaps()))
    terms = ScoreTerms(scorer, scorer.parents(BEST_WATERMELON), convention)
    expected = score(with_gaps().dropna(), BEST_WATERMELON).by(criterion)
    assert float(terms.score(criterion)) == pytest.approx(convention.show(expected))
    assert sum(float(terms.score(criterion, node)) for node in terms.parents) == pytest.approx(
        convention.show(expected)
    )
    assert check_tree(terms.score(criterion)) > 50
    check_tree(terms.misfit())
    assert "14 of 17 rows" in str(scorer.note)


def test_a_change_is_the_difference_of_the_scores():
    scorer = Scorer(dataset(watermelon()))
    after = [*BEST_WATERMELON[:-1], ("好瓜", "触感")]
    expected = score(watermelon(), after).bic - score(watermelon(), BEST_WATERMELON).bic
    assert scorer.change(BEST_WATERMELON, after, "bic") == pytest.approx(expected)
    old = ScoreTerms(scorer, scorer.parents(BEST_WATERMELON))
    term = change_term(old, ScoreTerms(scorer, scorer.parents(after), prefix="new"), "bic", "edit")
    assert float(term) == pytest.approx(expected)
    check_tree(term)


def test_a_family_too_large_to_tabulate_is_still_scored():
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 4, (50, 41)))
    found = score(frame, [(parent, 40) for parent in range(40)])
    assert found.parameters == 40 * 3 + 3 * 4**40
    assert found.log_likelihood == pytest.approx(score(frame, [], range(40)).log_likelihood)


@pytest.mark.parametrize(
    ("frame", "arcs", "cause"),
    [
        (watermelon(), [("色泽", "根蒂"), ("根蒂", "色泽")], "cycle"),
        (watermelon(), [("色泽", "x")], "not one of the nodes"),
        (watermelon().assign(same="x"), [("色泽", "same")], "set aside"),
        (watermelon()[:0], [], "no rows"),
        (pd.DataFrame({"a": [*"xy", *[None] * 3], "b": [None, None, *"xyy"]}), [], "Leave out “a”"),
    ],
)
def test_what_cannot_be_scored_says_why(frame, arcs, cause):
    with pytest.raises(Problem, match=cause):
        score(frame, arcs)


def test_a_numeric_column_is_binned_and_another_table_is_cut_alike():
    first = dataset(pd.DataFrame({"x": np.arange(9) + 0.5}))
    assert score(first.table, []).log_likelihood == pytest.approx(9 * math.log(1 / 3))
    other = as_table(pd.DataFrame({"x": [0.1, 0.2, 0.3, 99.5]}))
    found = finish(match_columns(other, {"x": first.columns["x"].labels[::-1]}))
    assert found.columns["x"].codes.tolist() == [2, 2, 2, 0]


def test_columns_and_labels_match_by_name():
    table = as_table(pd.DataFrame({"X ray": ["NO", "yes", "maybe"], "tub": ["0", "1", "1"]}))
    states = dict.fromkeys(["tub", "x_ray", "lung"], ("yes", "no"))
    found = finish(match_columns(table, states))
    assert {node: c.codes.tolist() for node, c in found.columns.items()} == {"x_ray": [1, 0, 2]}
    assert ["not used" in str(found.notes[0]), "maybe" in str(found.notes[1])] == [True, True]


@pytest.mark.parametrize(("smoothing", "fraction"), [(0, "7/8"), (1, "8/11")])
def test_a_fitted_entry_is_a_fraction_of_counts(smoothing, fraction):
    fit = fit_node(dataset(watermelon()), "纹理", ["好瓜"], smoothing)
    assert fit.entry((0, 0)).fraction() == fraction


@pytest.mark.parametrize("smoothing", [0, 0.5])
def test_every_entry_equals_its_term(smoothing):
    network = network_of(fit_network(dataset(with_gaps()), BEST_WATERMELON, smoothing))
    for variable in network.variables:
        for index in np.ndindex(variable.cpt.shape):
            term = cpt_entry(network, variable.name, index)
            assert float(term) == pytest.approx(variable.cpt[index])
            check_tree(term)


def test_a_huge_table_is_refused():
    with pytest.raises(Problem, match="limit"):
        check_table_size("x", [10] * 7)


def test_the_scores_by_node_share_their_decimals():
    rows = np.arange(5000)
    frame = pd.DataFrame({"rare": rows < 40, "even": rows % 2 == 0}).astype(str)
    scorer = Scorer(dataset(frame))
    terms = ScoreTerms(scorer, scorer.parents([]))
    for node in (None, "rare", "even"):
        for term in (
            terms.score("bic", node),
            terms.score("aic", node),
            terms.log_likelihood(node),
        ):
            assert len(term.text().partition(".")[2]) == 1
