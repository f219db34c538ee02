import numpy as np
import pytest
from pytest import approx

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.classifier.recipe import Recipe
from workbench.engine.classifier.scorecard import Confusion, scorecards
from workbench.engine.classifier.settings import Design, Tuning
from workbench.engine.classifier.validation import (
    Protocol,
    assign_folds,
    cross_validate,
    validate_on,
)
from workbench.engine.tables.frames import as_table
from workbench.engine.tables.table import Categories
from workbench.engine.work import finish

from .tables import FAMILIES, T, model_of, random_frame, typed


def validate(frame, protocol, smoothing=1):
    features = tuple(name for name in frame if name != "class")
    recipes = {f: Recipe(Design("class", features, f), Tuning(smoothing)) for f in FAMILIES}
    return finish(cross_validate(as_table(frame), "class", recipes, protocol, smoothing))


def test_folds_are_seeded_and_stratified():
    classes = Categories.of("AB", np.array([0] * 80 + [1] * 20 + [-1]))
    folds = assign_folds(classes, Protocol())
    assert np.bincount(folds[80:100]).tolist() == [2] * 10 and folds[-1] == -1
    assert (folds == assign_folds(classes, Protocol())).all()
    assert (folds != assign_folds(classes, Protocol(seed=1))).any()
    held = assign_folds(classes, Protocol("hold-out", share=0.25)) == 0
    assert (held[:80].sum(), held[80:].sum()) == (20, 5)


def test_bins_and_structure_are_learned_inside_each_fold():
    frame = random_frame(0, 60)
    trial = validate(frame, Protocol(folds=3))
    for family in FAMILIES:
        model = model_of(frame[trial.folds != 1], "class", family)
        expected = model.predict_proba(frame[trial.folds == 1])[list(trial.truth.labels)]
        assert trial.outcomes[family].posterior.T[trial.folds == 1] == approx(expected.to_numpy())


def test_a_class_absent_from_a_fold():
    trial = validate(typed("x,class", "u,A u,A v,B"), Protocol("leave-one-out"))
    for outcome in trial.outcomes.values():
        assert outcome.posterior.sum(axis=0) == approx([1, 1, 1])
    assert finish(scorecards(trial, None, 0))[0].confusion.accuracy.fraction() == "2/3"
    assert "Only one row has the class B" in str(trial.notes[0])


def test_tied_scores_in_a_roc_curve():
    table = as_table(T)
    trial = finish(
        validate_on(table, "class", {"naive": Recipe(Design("class", ("colour",)))}, table)
    )
    curves = finish(scorecards(trial, None, 0))[0].curves
    assert curves.rates.false_positives == approx([0, 0, 1])
    assert curves.rates.true_positives == approx([0, 2 / 3, 1])
    assert float(curves.auc) == approx(5 / 6)


def test_a_class_never_predicted():
    truth, decided = (Categories.of("ABC", np.array(c)) for c in ([0, 1, 2, 2], [0, 0, 2, 2]))
    confusion = Confusion("t", as_table(T[:4]), truth, decided)
    assert confusion.counts[:, :3].tolist() == [[1, 0, 0], [1, 0, 0], [0, 0, 2]]
    assert float(confusion.accuracy) == 0.75
    assert confusion.precision(1) is None and float(confusion.recall(1)) == 0


def test_the_figures_agree_with_scikit_learn():
    metrics = pytest.importorskip("sklearn.metrics")
    calibration = pytest.importorskip("sklearn.calibration")
    trial = validate(random_frame(1, 300, gaps=0), Protocol(folds=4))
    card, truth = finish(scorecards(trial, None, 1))[0], trial.truth.codes
    posterior = trial.outcomes["naive"].posterior.T
    decided = posterior.argmax(axis=1)
    assert float(card.log_loss) == approx(metrics.log_loss(truth, posterior))
    assert float(card.mean_loss) == approx(1 - metrics.accuracy_score(truth, decided))
    assert float(card.curves.auc) == approx(metrics.roc_auc_score(truth == 1, posterior[:, 1]))
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(truth, decided)
    assert [float(card.confusion.precision(c)) for c in range(3)] == approx(precision)
    assert [float(card.confusion.recall(c)) for c in range(3)] == approx(recall)
    assert [float(card.confusion.f1(c)) for c in range(3)] == approx(f1)
    assert float(card.brier) == approx(((posterior - np.eye(3)[truth]) ** 2).sum(axis=1).mean())
    observed, claimed = calibration.calibration_curve(truth == 1, posterior[:, 1], n_bins=10)
    assert (card.curves.observed, card.curves.claimed) == (approx(observed), approx(claimed))
    by_fold = [(decided == truth)[trial.folds == fold].mean() for fold in range(4)]
    assert float(card.spread) == approx(np.std(by_fold, ddof=1))


@pytest.mark.parametrize("protocol", [Protocol(folds=3), Protocol("hold-out")])
@pytest.mark.parametrize("smoothing", [0, 1])
def test_every_figure_opens_to_its_rows(protocol, smoothing):
    trial = validate(random_frame(2), protocol, smoothing)
    cards = finish(scorecards(trial, ((0, 1, 9), (1, 0, 1), (2, 1, 0)), 0))
    assert [card.entrant for card in cards] == [*FAMILIES, "majority"]
    for card in cards:
        terms = [card.spread, card.log_loss, card.brier, card.mean_loss, card.confusion.f1(0)]
        assert all(map(check_tree, terms + ([card.curves.auc] if card.curves else [])))


def test_a_model_that_is_too_large_leaves_the_others():
    frame = typed("id,class", " ".join(f"r{i},{'AB'[i % 2]}" for i in range(10_000)))
    trial = validate(frame, Protocol("hold-out"))
    assert list(trial.failures) == ["tan", "aode", "kdb"] and "naive" in trial.outcomes
    with pytest.raises(Problem, match="Use k folds"):
        validate(frame, Protocol("leave-one-out"))
