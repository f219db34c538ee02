"""Ranking, selection, tempering, the threshold and the baseline."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.corpus import CORPUS, needs_corpus
from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.classifier.decision import decide
from workbench.engine.classifier.model import default_design
from workbench.engine.classifier.prediction import predict_table
from workbench.engine.classifier.ranking import near_duplicates, rank
from workbench.engine.classifier.recipe import Recipe, evaluate, rank_columns, select_columns
from workbench.engine.classifier.scorecard import scorecards
from workbench.engine.classifier.selection import select
from workbench.engine.classifier.settings import Design, Tuning
from workbench.engine.classifier.tempering import fit_exponent
from workbench.engine.classifier.threshold import loss_of_a_miss, threshold
from workbench.engine.classifier.training import classes_of
from workbench.engine.classifier.validation import Protocol, cross_validate
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish
from workbench.formats import read_table

from .tables import FAMILIES, T, model_of, random_frame, sample, typed


def echoes(rows=400, copies=3):
    """A sign that is right four times in five, its copies, a weaker sign, and noise."""
    random = np.random.default_rng(0)
    truth = random.random(rows) < 0.4
    sign, weak = (truth ^ (random.random(rows) < wrong) for wrong in (0.2, 0.3))
    columns = {"noise": random.random(rows) < 0.5, "weak": weak}
    columns |= {f"sign{n}": sign for n in range(copies)} | {"class": truth}
    return pd.DataFrame(columns).astype(str)


def held_out_loss(table, recipe):
    trial = finish(cross_validate(table, "class", {"own": recipe}, Protocol(folds=5)))
    return float(finish(scorecards(trial, None, 0))[0].log_loss)


def test_the_ranking_agrees_with_scikit_learn_on_the_rows_that_have_both_values():
    peer = pytest.importorskip("sklearn.metrics").mutual_info_score
    frame = random_frame(0, 200)
    found = rank_columns(frame, "class")
    assert found.is_monotonic_decreasing and set(found.index) == set("abcdxy")
    for name in "abcd":
        both = frame[[name, "class"]].dropna()
        assert found[name] == approx(peer(both[name], both["class"]))


def test_every_figure_of_the_ranking_opens():
    frame = random_frame(1, 300).assign(many=[f"v{n % 90}" for n in range(300)])
    for table in as_table(frame), sample("spam.en.csv"):
        for column in finish(rank(table, default_design(table, "class", "naive"))):
            assert check_tree(column.shared.share) > 8


def test_a_leak_and_a_near_duplicate_are_found():
    frame = echoes(copies=2)
    frame.loc[:5, "sign1"] = "True"
    table = as_table(frame.assign(refund=frame["class"].mask(frame.index < 3, "True")))
    ranked = finish(rank(table, default_design(table, "class", "naive")))
    assert [column.name for column in ranked if column.gives_away] == ["refund"]
    (pair,) = finish(near_duplicates(ranked))
    assert {pair.first.attribute.name, pair.second.attribute.name} == {"sign0", "sign1"}


def test_selection_takes_one_of_the_copies_and_no_noise():
    assert select_columns(echoes(), "class") == ["sign0", "weak"]


@pytest.mark.parametrize("family", FAMILIES)
def test_each_step_is_the_best_by_plain_cross_validation(family):
    table = as_table(random_frame(3, 90))
    design = Design("class", tuple("abcx"), family, parents=(("a", ("b",)),))
    path = finish(select(table, classes_of(table, "class"), design, Tuning()))
    for step in range(1, min(len(path.steps), 3)):
        before = path.chosen[: step - 1]
        others = [name for name in design.features if name not in before]
        losses = [held_out_loss(table, Recipe(design.keeping([*before, n]))) for n in others]
        assert float(path.log_loss(step)) == approx(min(losses))
        assert path.steps[step].column == others[int(np.argmin(losses))]
    assert check_tree(path.log_loss(1))


@pytest.mark.parametrize("family", ["naive", "tan"])
def test_with_tempering_each_step_is_judged_at_its_own_best_exponent(family):
    table = as_table(echoes())
    design = default_design(table, "class", family)
    path = finish(select(table, classes_of(table, "class"), design, Tuning(), temper=True))
    three = design.keeping([step.column for step in path.steps[1:4]])
    losses = [held_out_loss(table, Recipe(three, Tuning(exponent=w / 20))) for w in range(8, 21)]
    assert min(losses) - 1e-3 < float(path.log_loss(3)) <= min(losses) + 1e-6


def test_selection_and_tempering_are_repeated_inside_each_fold():
    table = as_table(random_frame(4, 90))
    recipe = Recipe(default_design(table, "class", "naive"), select=True, temper=True)
    trial = finish(cross_validate(table, "class", {"own": recipe}, Protocol(folds=3)))
    model = finish(recipe.learn_from(table.take(trial.folds != 0)))
    expected = finish(model.posterior_work(table.take(trial.folds == 0)))
    assert trial.outcomes["own"].posterior[:, trial.folds == 0] == approx(expected)


@pytest.mark.parametrize("family", ["naive", "aode"])
def test_no_other_exponent_does_better(family):
    table = as_table(echoes())
    design = default_design(table, "class", family)
    w = finish(fit_exponent(table, classes_of(table, "class"), design, Tuning()))
    losses = [
        held_out_loss(table, Recipe(design, Tuning(exponent=w + d))) for d in (0, -0.01, 0.01)
    ]
    assert w < 0.9 and losses[0] == min(losses)


@pytest.mark.parametrize("family", FAMILIES)
def test_tempered_terms_agree_with_the_formula_and_the_bulk(family):
    frame = random_frame(5, 80)
    plain, model = (model_of(frame, "class", family, Tuning(exponent=w)) for w in (None, 0.3))
    found = finish(predict_table(model, as_table(frame), None))
    priors = (frame["class"].value_counts()[list(model.classes)] + 1).to_numpy()
    for row in range(5):
        why, before = model.explain(frame.iloc[row]), plain.predict_proba(frame[row : row + 1])
        expected = priors * (before.to_numpy()[0] / priors) ** 0.3
        assert [*map(float, why.posterior.values())] == approx(expected / expected.sum())
        assert found.posterior[:, row] == approx(expected / expected.sum())
        assert check_tree(why.posterior[why.decision], 400)
        a, b = why.ranking[:2]
        weights = {f: f.weight(a, b, why.events) for f in why.leading.factors if f.terms}
        if family != "aode":
            assert sum(map(float, weights.values())) == approx(np.log(expected[a] / expected[b]))
        best = max(float(w) for f, w in weights.items() if f.attribute is not None)
        assert np.nan_to_num(found.reasons[0].weights[row]) == approx(max(best, 0))


@pytest.mark.parametrize("smoothing", [0, 1])
def test_the_smallest_table_can_be_selected_and_tempered(smoothing):
    table = as_table(typed("x,z,class", "u,s,A v,s,B u,t,B"))
    recipe = Recipe(default_design(table, "class", "tan"), Tuning(smoothing), True, True)
    for rows in [0, 1], [0, 1, 2]:
        part = table.take(np.array(rows))
        trial = finish(cross_validate(part, "class", {"own": recipe}, Protocol()))
        assert "own" in trial.outcomes


@pytest.mark.parametrize("losses", [None, ((0, 5), (1, 0)), ((-2, 3), (4, 1))])
@pytest.mark.parametrize("positive", [0, 1])
def test_the_decision_turns_at_the_threshold(losses, positive):
    term = threshold(losses, positive, "AB")
    chances = term.value + np.array([-1e-6, 1e-6])
    posterior = np.array([1 - chances, chances])[:: 1 if positive else -1]
    assert decide(posterior, losses).tolist() == [1 - positive, positive] and check_tree(term)
    matrix = np.array(losses or 1 - np.eye(2), dtype=float)
    matrix[1 - positive, positive] = loss_of_a_miss(losses, positive, 3)
    assert float(threshold(matrix.tolist(), positive, "AB")) == approx(0.25)


def test_there_is_no_threshold_where_a_mistake_is_free():
    assert threshold(((0, 0), (1, 0)), 1, "AB") is threshold(None, 0, "ABC") is None


def test_the_baseline_follows_the_losses():
    table = as_table(typed("x,class", "u,N v,N u,N v,Y " * 10))
    trial = finish(cross_validate(table, "class", {}, Protocol(folds=5)))
    assert float(finish(scorecards(trial, ((0, 5), (1, 0)), 1))[0].mean_loss) == 0.75
    assert float(finish(scorecards(trial, None, 1))[0].mean_loss) == 0.25


def test_a_reason_names_its_condition():
    model = model_of(T, "class", "ode", parents=(("colour", ("size",)),))
    rows = as_table(pd.DataFrame({"colour": ["red", "red"], "size": ["big", None]}))
    reason = finish(predict_table(model, rows, None)).reasons[0]
    assert [reason.text(0), reason.text(1)] == ["colour = red | size = big", "colour = red"]


@dataclass(frozen=True)
class Parrot:
    """A Learner and a Predictor that is no classifier: it believes one column."""

    columns: tuple = ("colour",)
    target: str = "class"
    classes: tuple = ()

    def learn(self, rows):
        yield None
        return replace(self, classes=rows.classes.labels)

    def log_scores(self, table):
        yield None
        red = np.array([table["colour"].text(row) == "red" for row in range(len(table))])
        return np.log([np.where(red, 9, 1), np.where(red, 1, 9)])

    def reasons(self, table, decided, rivals):
        yield None
        return ()

    def remarks(self, table):
        yield None
        return []


def test_any_learner_is_evaluated_and_predicts():
    table = as_table(T)
    trial = finish(cross_validate(table, "class", {"parrot": Parrot()}, Protocol()))
    card = finish(scorecards(trial, None, 0))[0]
    assert card.confusion.accuracy.fraction() == "4/5"
    assert float(card.brier) == approx((4 * 0.1**2 + 0.9**2) / 5)
    assert finish(predict_table(Parrot(classes=("Y", "N")), table, None)).accuracy.value == 0.8


def test_evaluate_gives_a_row_for_each_model():
    found = evaluate(sample("iris.en.csv"), "species", folds=3)
    assert list(found.index) == ["naive", "tan"]
    assert list(found) == ["accuracy", "log_loss", "brier", "auc"] and found.auc.min() > 0.97


@pytest.mark.parametrize(
    "call",
    [
        lambda: evaluate(T, "class", models=["forest"]),
        lambda: evaluate(T, "class", models=[]),
        lambda: evaluate(T, "class", folds=1),
        lambda: evaluate(T, "class", seed=None),
        lambda: evaluate(T, "class", temper="no"),
        lambda: evaluate(T[["class"]], "class"),
        lambda: select_columns(T, "class", model=["tan"]),
        lambda: rank_columns(T, "kind"),
        lambda: rank_columns([1], "class"),
    ],
)
def test_refusals(call):
    with pytest.raises(Problem):
        call()


@needs_corpus
def test_telco():
    table = read_table(CORPUS / "studies" / "telco_churn.csv")
    ranked = rank_columns(table, "Churn")[["Contract", "OnlineSecurity", "TechSupport"]]
    assert ranked.tolist() == approx([0.098453, 0.064677, 0.063021], abs=1e-6)
    for how, accuracy, loss in ("select", 0.761, 0.455), ("temper", 0.795, 0.452):
        found = evaluate(table, "Churn", ["naive"], folds=5, **{how: True}).iloc[0]
        assert (found.accuracy, found.log_loss) == approx((accuracy, loss), abs=0.003)
    both = evaluate(table, "Churn", ["naive"], folds=5, select=True, temper=True).iloc[0]
    assert both.log_loss < 0.44
