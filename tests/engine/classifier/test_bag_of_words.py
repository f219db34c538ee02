import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.corpus import CORPUS, needs_corpus
from tests.term_checks import check_tree
from workbench.engine import Problem, naive_bayes
from workbench.engine.classifier.plot_data import decision_map
from workbench.engine.classifier.prediction import predict_table
from workbench.engine.classifier.recipe import Recipe, evaluate
from workbench.engine.classifier.settings import Design, Tuning
from workbench.engine.classifier.validation import Protocol, cross_validate
from workbench.engine.classifier.word_terms import most_telling
from workbench.engine.tables.frames import as_table
from workbench.engine.words import words_of
from workbench.engine.work import finish
from workbench.formats import read_table

from .tables import FAMILIES, model_of, random_frame, sample

FIVE = sample("five-messages.en.csv")
CASE = {"message": "win lunch now now today"}


def with_texts(seed, rows=40):
    frame, random = random_frame(seed, rows), np.random.default_rng(seed)
    words = [random.choice(list("efghijklm"), random.integers(0, 6)) for _ in range(rows)]
    texts = [" ".join([*own, str(c)[0]]) for own, c in zip(words, frame["class"], strict=True)]
    return frame.assign(text=pd.Series(texts).mask(random.random(rows) < 0.15))


def reading(frame, family="naive", how="counts", smoothing=1, **design):
    features = tuple(name for name in frame if name != "class")
    words = (("text", how),)
    return model_of(frame, "class", family, Tuning(smoothing), features, words=words, **design)


def test_the_textbooks_counts():
    why = naive_bayes(FIVE, "class", words=["message"]).explain(CASE)
    assert float(why.scores["spam"]) == approx(3 / 7 * 3 / 19 * 1 / 19 * (4 / 19) ** 2)
    assert float(why.scores["ham"]) == approx(4 / 7 * 1 / 22 * 3 / 22 * (2 / 22) ** 2)
    assert float(why.posterior["spam"]) == approx(0.843569, abs=1e-6)
    assert str(why.notes[0]) == "In no training row, so left out: today."


def test_the_textbooks_presence_in_both_languages():
    chinese = sample("five-messages.zh.csv"), "类别", {"短信": "赢取午餐，马上，马上，今天"}
    for table, target, case in (FIVE, "class", CASE), chinese:
        why = naive_bayes(table, target, words=list(case), word_model="presence").explain(case)
        assert [*map(float, why.scores.values())] == approx([0.00178773, 0.000364006], rel=1e-5)
        assert str(why.leading.factors[-1].label) == "8 absent words"


@pytest.mark.parametrize(
    ("how", "peer"), [("counts", "MultinomialNB"), ("presence", "BernoulliNB")]
)
def test_it_agrees_with_scikit_learn(how, peer):
    text = pytest.importorskip("sklearn.feature_extraction.text")
    table = sample("spam.en.csv").frame
    own, other = table[:20], table[20:]
    cutter = text.CountVectorizer(analyzer=words_of)
    prior = (own["class"].astype(str).value_counts().sort_index().to_numpy() + 1) / 22
    theirs = getattr(pytest.importorskip("sklearn.naive_bayes"), peer)(alpha=1, class_prior=prior)
    theirs.fit(cutter.fit_transform(own["message"]), own["class"].astype(str))
    ours = naive_bayes(own, "class", words="message", word_model=how).predict_proba(other)
    expected = theirs.predict_proba(cutter.transform(other["message"]))
    assert ours[["ham", "spam"]].to_numpy() == approx(expected)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("how", "smoothing"), [("counts", 0), ("presence", 0), ("presence", 0.5)])
def test_beside_other_columns_the_terms_agree_with_the_bulk(family, how, smoothing):
    model, rows = reading(with_texts(0, 60), family, how, smoothing), with_texts(1, 8)
    found = finish(predict_table(model, as_table(rows), None))
    for row in range(len(rows)):
        why = model.explain(rows.iloc[row])
        chances = [*map(float, why.posterior.values())] or [np.nan] * 3
        assert found.posterior[:, row] == approx(chances, nan_ok=True)
        factors = [f for f in why.leading.factors if f.attribute is not None and why.posterior]
        weights = [f.influence(*why.ranking[:2]) for f in factors if "absent" not in str(f.label)]
        given = [r.weights[row] for r in found.reasons if r.values.known[row]]
        assert given == approx([w for w in sorted(weights, reverse=True)[:3] if w > 1e-9])
    assert all(check_tree(term, 600) for term in model.explain(rows.iloc[0]).scores.values())


def test_the_map_holds_the_text():
    frame = with_texts(2, 80)
    model, case = reading(frame), {"text": "e f P"}
    found = finish(decision_map(model, 0, 1, case.items(), None))
    why = model.explain(case | {"a": found.x.labels[0], "b": found.y.labels[0]})
    assert found.confidence[0, 0] == approx(float(why.posterior[why.decision]))


def test_the_vocabulary_is_learned_inside_each_fold():
    table = sample("spam.zh.csv")
    recipe = Recipe(Design("类别", ("短信",), words=(("短信", "counts"),)))
    trial = finish(cross_validate(table, "类别", {"naive": recipe}, Protocol(folds=3)))
    model = naive_bayes(table.frame[trial.folds != 1], "类别", words="短信")
    expected = model.predict_proba(table.frame[trial.folds == 1])[list(trial.truth.labels)]
    assert trial.outcomes["naive"].posterior.T[trial.folds == 1] == approx(expected.to_numpy())


def test_ignored_words_leave_the_vocabulary_and_the_totals():
    model = reading(FIVE.frame.rename(columns={"message": "text"}), ignored=("now", "zzz"))
    why = model.explain({"text": "win now"})
    assert [f.terms[0].fraction() for f in why.leading.factors] == ["3/7", "3/15"]
    assert str(why.notes[0]) == "Ignored: now."


def test_the_most_telling_words():
    tallies = naive_bayes(FIVE, "class", words="message").fit.training.fitted[0].tallies
    for smoothing in 0, 1:
        found = most_telling(tallies, smoothing, 1)
        assert [tallies.vocabulary.words[own[0][0]] for own in found] == ["win", "lunch"]


def test_a_file_of_messages_needs_no_header_of_the_same_name():
    model = naive_bayes(sample("spam.en.csv"), "class")
    rows = pd.DataFrame({"sms": ["Claim your free prize now", "zzz yyy xxx"]})
    found = finish(predict_table(model, as_table(rows), None))
    assert found.reasons[0].text(0) == "“your”" and found.reasons[0].text(1) is None
    assert str(found.notes[0]) == "In 1 row, sms has no word that the model knows."


def test_a_text_with_no_words_at_all_leaves_the_prior():
    frame = pd.DataFrame({"text": ["!", "?", None], "class": list("AAB")})
    for how in "counts", "presence":
        model = reading(frame, how=how)
        assert float(model.explain({"text": "a"}).posterior["A"]) == approx(0.6)
        assert model.predict_proba(frame)["A"].tolist() == approx([0.6] * 3)


@pytest.mark.parametrize("own", [{"words": "class"}, {"words": "x"}, {"word_model": "tf-idf"}])
def test_refusals(own):
    with pytest.raises(Problem):
        naive_bayes(FIVE, "class", **own)


@needs_corpus
@pytest.mark.parametrize(
    ("file", "target", "peer"),
    [("SMSSpamCollection", "#1", 0.9869), ("waimai_10k.csv", "sentiment", 0.8764)],
)
def test_real_texts_reach_scikit_learns_accuracy(file, target, peer):
    found = evaluate(read_table(CORPUS / "studies" / file), target, ["naive"], folds=5)
    assert found.accuracy["naive"] == approx(peer, abs=0.005)
