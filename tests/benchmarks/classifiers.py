"""Classifiers: fit, then predict every row."""

import numpy as np
import pandas as pd

from workbench import engine

from . import peers
from .data import csv_file, frame
from .measure import timed
from .row import faster, skipped, within


def rows():
    yield _naive_bayes("Naive Bayes, 1M × 20")
    # bnlearn does not smooth.
    ours = _ours(engine.naive_bayes, 1_000_000, smoothing=0)
    theirs = peers.bnlearn("version") and peers.bnlearn("naive_bayes", csv_file(1_000_000, 20))
    yield _against("Naive Bayes, 1M × 20", ours, "bnlearn", theirs, None)
    ours = _ours(engine.tan, 100_000, smoothing=0)
    theirs = peers.bnlearn("tan", csv_file(100_000, 20))
    yield _against("TAN, 100k × 20", ours, "bnlearn", theirs, 3)
    ours = _ours(engine.aode, 100_000)
    yield _against("AODE, 100k × 20", ours, "Weka", peers.weka(csv_file(100_000, 20)), 2)
    yield _words("Words, 55,000 messages")
    yield _estimator("NaiveBayes", engine.naive_bayes, 1_000_000, "1M × 20")
    for name, family in ("TAN", engine.tan), ("AODE", engine.aode), ("KDB", engine.kdb):
        yield _estimator(name, family, 100_000, "100k × 20")


def _estimator(name, family, count, size):
    work = f"The estimator {name}, {size}"
    if not peers.sklearn("base"):
        return skipped(work, "scikit-learn is not installed")
    from workbench import estimators

    data = frame(count, 20)
    x, y = data.drop(columns="y"), data["y"]
    own = _ours(family, count)
    ours = timed(lambda: getattr(estimators, name)().fit(x, y).predict_proba(x), repeats=9)
    agrees = np.allclose(ours.answer, own.answer, rtol=0, atol=1e-12)
    return within(work, ours.seconds, "the engine", own.seconds, 1.5, agrees=agrees)


def _words(work):
    """Both sides cut the text twice, and no two messages are alike."""
    if not (module := peers.sklearn("naive_bayes")):
        return skipped(work, "scikit-learn is not installed")
    random = np.random.default_rng(0)
    ranks = random.zipf(1.3, (55_000, 16)) % 9000
    spam = random.random(len(ranks)) < 0.13
    texts = [
        " ".join(f"Word{rank + 3 * bad}," for rank in row) + f" no{n % 997}"
        for n, (row, bad) in enumerate(zip(ranks.tolist(), spam.tolist(), strict=True))
    ]
    data = pd.DataFrame({"message": texts, "y": np.where(spam, "spam", "ham")})

    def peer():
        cutter = peers.sklearn("feature_extraction.text").CountVectorizer(token_pattern=r"[^\W_]+")
        model = module.MultinomialNB().fit(cutter.fit_transform(texts), spam)
        return model.predict_proba(cutter.transform(texts))

    theirs = timed(peer, repeats=3, budget=6)
    ours = timed(lambda: engine.naive_bayes(data, "y", words="message").predict_proba(data))
    agrees = np.allclose(ours.answer[["ham", "spam"]], theirs.answer, rtol=0, atol=1e-4)
    return faster(work, ours.seconds, "scikit-learn", theirs.seconds, 1.5, agrees)


def _ours(family, count, **options):
    data = frame(count, 20)
    return timed(lambda: family(data, "y", **options).predict_proba(data), repeats=9)


def _naive_bayes(work):
    if not (module := peers.sklearn("naive_bayes")):
        return skipped(work, "scikit-learn is not installed")
    # By column and in its own integer type, so that it has nothing to convert.
    codes = np.array([column.cat.codes for _, column in frame(1_000_000, 20).items()], np.int64).T
    x, y = codes[:, :-1], codes[:, -1]
    theirs = timed(lambda: module.CategoricalNB().fit(x, y).predict_proba(x), repeats=3, budget=4)
    ours = _ours(engine.naive_bayes, 1_000_000)
    # It leaves the prior unsmoothed, which a million rows all but hide.
    agrees = np.allclose(ours.answer, theirs.answer, rtol=0, atol=1e-6)
    return faster(work, ours.seconds, "scikit-learn", theirs.seconds, 10, agrees)


def _against(work, ours, peer, lines, goal):
    """The peer's lines give its time, then the posteriors of the first rows."""
    if not lines:
        return skipped(work, f"{peer} is not installed")
    theirs = np.loadtxt(lines[1:])
    agrees = np.allclose(ours.answer[: len(theirs)], theirs, rtol=0, atol=1e-9)
    return faster(work, ours.seconds, peer, float(lines[0]), goal, agrees)
