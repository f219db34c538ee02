import numpy as np
import pytest
from pytest import approx

from tests.term_checks import check_tree
from workbench.engine.classifier.model import naive_bayes
from workbench.engine.classifier.plot_data import decision_map, histogram
from workbench.engine.classifier.prediction import changed_by_losses, predict_table
from workbench.engine.classifier.settings import Tuning
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish
from workbench.formats import read_table

from .tables import FAMILIES, T, model_of, random_frame, typed

LOSSES = ((0, 1, 4), (1, 0, 1), (2, 1, 0))


def predict(model, frame, losses=None):
    return finish(predict_table(model, as_table(frame), losses))


def test_new_rows_with_no_class_column_have_no_accuracy():
    found = predict(naive_bayes(T, "class"), typed("colour,size", "red,big"))
    assert found.posterior[0] == approx([96 / 121])
    assert (found.decided.codes[0], found.accuracy, found.notes) == (0, None, ())
    assert check_tree(found.tally(0))


def test_values_never_seen_and_absent_columns_are_named():
    found = predict(naive_bayes(T, "class"), typed("class,colour", "Y,blue N,blue Y,pink Y,red"))
    assert [str(note) for note in found.notes] == [
        "Not in this file, so unknown in every row: size.",
        "colour has values never seen before in 3 rows, and is left out there: blue, pink.",
    ]
    assert found.accuracy.fraction() == "3/4"


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("smoothing", [0, 1])
def test_the_reasons_are_the_largest_weights_of_the_explanation(family, smoothing):
    model, rows = (
        model_of(random_frame(0, 80), "class", family, Tuning(smoothing)),
        random_frame(1, 25),
    )
    found = predict(model, rows, LOSSES)
    for row in range(len(rows)):
        why = model.explanation(rows.iloc[row], LOSSES)
        assert found.decided.codes[row] == (3 if why.decided is None else why.decided)
        factors = [f for f in why.leading.factors if f.attribute is not None and why.posterior]
        weights = sorted((f.influence(*why.ranking[:2]) for f in factors), reverse=True)
        given = [r.weights[row] for r in found.reasons if r.values.known[row]]
        assert given == approx([weight for weight in weights[:3] if weight > 1e-9])


def test_counting_the_decisions_that_losses_change():
    table = as_table(T)
    posterior = finish(naive_bayes(T, "class").posterior_work(table))
    changed = changed_by_losses(table, posterior, ((0, 9), (1, 0)))
    assert np.flatnonzero(changed.rows.mask()).tolist() == [0, 1] and check_tree(changed)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("axes", [(4, 5), (1, 4), (2, 0)])
def test_the_map_agrees_with_the_headline(family, axes):
    frame = random_frame(2, 80)
    model, case = model_of(frame, "class", family), frame.iloc[0].to_dict()
    found = finish(decision_map(model, *axes, case.items(), LOSSES))
    for share in 0.1, 0.5, 0.9:
        steps = [int(axis.steps * share) for axis in (found.x, found.y)]
        for axis, step in zip((found.x, found.y), steps, strict=True):
            at = axis.centres[step]
            case[axis.attribute.name] = at if axis.attribute.is_numeric else axis.text_at(at)
        why = model.explanation(case, LOSSES)
        assert found.decisions[steps[1], steps[0]] == why.decided
        assert found.confidence[steps[1], steps[0]] == approx(float(why.posterior[why.decision]))


def test_a_histogram_is_on_the_scale_of_its_density():
    found = histogram(naive_bayes(random_frame(3, 2000), "class"), 4)
    assert found.heights @ np.diff(found.edges) == approx([1, 1, 1])
    assert np.trapezoid(found.curves, found.grid) == approx([1, 1, 1], abs=0.01)


def test_new_rows_are_read_by_the_kinds_of_the_training_table(tmp_path):
    rows = "".join(f"{rate}%,{'low' if rate < 35 else 'high'}\n" for rate in range(10, 70, 10))
    (tmp_path / "own.csv").write_text("rate,result\n" + rows)
    (tmp_path / "new.csv").write_text("rate\n30%\n45%\n")
    model = naive_bayes(read_table(tmp_path / "own.csv"), "result")
    found = model.predict_proba(read_table(tmp_path / "new.csv"))["low"]
    assert found.tolist() == approx([0.8176, 0.0474], abs=1e-4)
    assert float(model.explain({"rate": "30%"}).posterior["low"]) == approx(found[0])
