import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

pytest.importorskip("sklearn")

from sklearn import datasets, naive_bayes
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks

from workbench import engine, formats
from workbench.assets import asset
from workbench.estimators import AODE, KDB, TAN, NaiveBayes

FAMILIES = {NaiveBayes: engine.naive_bayes, TAN: engine.tan, AODE: engine.aode, KDB: engine.kdb}
MELONS = formats.read_table(asset("sample_data", "watermelon.en.csv")).frame
MELONS = MELONS.mask((np.arange(170).reshape(17, 10) % 13 == 1) & (MELONS.columns != "ripe"))
X, Y = MELONS.drop(columns="ripe"), MELONS["ripe"]
each = pytest.mark.parametrize("family", FAMILIES)


@each
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_scikit_learns_own_checks(family):
    estimator_checks.check_estimator(family())
    estimator_checks.check_dataframe_column_names_consistency(family.__name__, family())


@each
def test_mixed_columns_with_gaps_give_the_engines_posterior(family):
    expected = FAMILIES[family](MELONS, "ripe", smoothing=0.5).predict_proba(MELONS)[["no", "yes"]]
    bare = X.drop(columns="id").to_numpy()
    for rows in (X, bare, bare.tolist(), np.where(pd.isna(bare), None, bare)):
        model = pickle.loads(pickle.dumps(family(0.5).fit(rows, Y)))
        assert model.classes_.tolist() == ["no", "yes"]
        assert model.predict_proba(rows) == pytest.approx(expected.to_numpy())
        for case in (rows[3:4], X.iloc[3] if rows is X else rows[3]):
            assert float(model.explain(case).posterior["no"]) == pytest.approx(expected["no"][3])


def test_naive_bayes_agrees_with_scikit_learns():
    random = np.random.default_rng(0)
    rows, y = random.integers(8, size=(300, 4)), np.arange(300) % 3
    theirs = naive_bayes.CategoricalNB().fit(rows, y).predict_proba(rows)
    assert NaiveBayes(kinds="categorical").fit(rows, y).predict_proba(rows) == pytest.approx(theirs)


@pytest.mark.parametrize(
    "y",
    [
        np.array([10, 2] * 6),
        np.array([True, False] * 6),
        np.array([2.0, -1.0] * 6),
        ["b", "B"] * 6,
        ["1.0", "1"] * 6,
        pd.Series([10, 2] * 6, dtype="Int64", name="x0"),
        pd.Series(pd.Categorical([10, 2] * 6, [10, 7, 2])),
    ],
)
def test_labels_keep_their_type_and_are_sorted(y):
    model = NaiveBayes().fit(rows := [["u"], ["v"]] * 6, y)
    assert model.classes_.tolist() == [y[1], y[0]]
    assert model.predict(rows).tolist() == list(y)
    assert model.predict(rows).dtype == np.array(list(y)).dtype
    why = model.explain({0: "u"})
    assert (why.decision, why.posterior[y[0]]) == (y[0], pytest.approx(7 / 8))


@each
def test_no_column_of_an_array_is_set_aside(family):
    counting = np.arange(60)
    rows = np.c_[counting, 13800138000 + 7 * counting, np.ones(60), np.full(60, np.nan)]
    model = family().fit(rows, counting > 29)
    assert list(model.kinds_.values())[:2] == ["numeric", "numeric"]
    assert model.predict(rows[[3, 55]]).tolist() == [False, True]
    names = np.array([[f"name {i}", "ab"[i % 2]] for i in counting])
    assert family().fit(names, counting > 29).score(names, counting > 29) == 1


def test_a_frames_identifier_is_set_aside_unless_it_is_given_a_kind():
    assert NaiveBayes().fit(X, Y).kinds_["id"] == "identifier"
    told = NaiveBayes(kinds={"id": "numeric", 1: "identifier"}).fit(X, Y)
    assert (told.kinds_["id"], told.kinds_["color"]) == ("numeric", "identifier")
    assert told.explain({"id": 1}).decision == "yes"
    assert NaiveBayes().fit(X[["id"]], Y).kinds_ != {"id": "identifier"}


def test_pipelines_and_searches():
    iris = datasets.load_iris(as_frame=True)
    scaling = make_column_transformer((StandardScaler(), [0, 2]), remainder="passthrough")
    grid = {"kdb__k": np.arange(3), "kdb__smoothing": np.logspace(-1, 0, 2)}
    search = GridSearchCV(make_pipeline(scaling, KDB()), grid, cv=3, error_score="raise")
    assert search.fit(iris.data, iris.target).best_score_ > 0.9
    assert cross_val_score(TAN(root=1), X, Y, cv=3, scoring="roc_auc").mean() > 0.5


def test_words():
    rows = pd.DataFrame({"text": ["win money", "win a prize", "lunch now", "see you at lunch"]})
    expected = engine.naive_bayes(rows.assign(y=[1, 1, 0, 0]), "y", [], words="text")
    for words, given in ("text", rows), ([0], rows.to_numpy()), (None, rows):
        found = clone(NaiveBayes(words=words)).fit(given, [1, 1, 0, 0]).predict_proba(given)
        assert found == pytest.approx(expected.predict_proba(rows).to_numpy())


def test_a_row_that_rules_out_every_class_gets_their_shares():
    model = NaiveBayes(0).fit([["a", "x"], ["b", "y"], ["b", "y"]], [0, 1, 1])
    assert model.predict_proba([["a", "y"], ["a", "x"]]).tolist() == [[1 / 3, 2 / 3], [1, 0]]


@pytest.mark.parametrize(
    ("model", "y", "cause"),
    [
        (NaiveBayes(-1), Y, "smoothing"),
        (NaiveBayes(kinds="words"), Y, "no kind"),
        (NaiveBayes(kinds={"colour": "numeric"}), Y, "colour"),
        (NaiveBayes(kinds={"color": "numeric"}), Y, "holds no numbers"),
        (TAN(root=40), Y, "40"),
        (KDB(k=1.5), Y, "whole number"),
        (AODE(), Y.shift(1), "no class in 1 row"),
    ],
)
def test_bad_settings_are_named_and_leave_no_model(model, y, cause):
    with pytest.raises(engine.Problem, match=cause):
        model.fit(X, y)
    with pytest.raises(NotFittedError):
        model.explain({})


def test_only_the_estimators_need_scikit_learn():
    script = (
        "import sys; sys.modules['sklearn'] = None\n"
        "from workbench import engine, formats; print(engine.beta_binomial(1, 2).mle.value)\n"
        "import workbench.estimators"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout.strip() == "0.5"
    assert "bayes-workbench[sklearn]" in run.stderr.splitlines()[-1]
