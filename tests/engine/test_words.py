from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.engine import Problem, words
from workbench.engine.tables.kinds import judged
from workbench.engine.tables.labels import categories_of
from workbench.engine.words import count_words, is_text, spans_of, words_of
from workbench.engine.work import finish

TEXTS = st.text("abÉé1Ａ _'!\n好吃快送餐，\u0301", max_size=30)


def column(*texts):
    return judged("text", categories_of(texts))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don't_stop, 2day!", ["don", "t", "stop", "2day"]),
        ("Café cafe\u0301 ＷＩＮ１", ["café", "café", "win1"]),
        ("送餐很快，味道不错 OK", ["送餐", "很快", "味道", "不错", "ok"]),
        ("…", []),
    ],
)
def test_words(text, expected):
    assert words_of(text) == expected


@given(TEXTS)
def test_spans_join_up_to_the_text_and_hold_its_words(text):
    spans = list(spans_of(text))
    assert "".join(span.text for span in spans) == text
    assert [span.word for span in spans if span.word] == words_of(text)


@given(st.lists(st.none() | TEXTS, min_size=1, max_size=8))
def test_the_matrix_counts_each_rows_words(texts):
    found = finish(count_words(column(*texts)))
    for text, row in zip(texts, found.matrix.toarray(), strict=True):
        counts = {word: n for word, n in zip(found.words, row, strict=True) if n}
        assert counts == Counter(words_of(text or ""))


def test_rows_taken_from_a_column_are_not_cut_again(monkeypatch):
    whole = column("a b", "b c c", "d")
    finish(count_words(whole))
    monkeypatch.setattr(words, "words_of", None)
    part = finish(count_words(whole.take(np.array([1, 2])))).without(["d", "e"])
    assert (part.words, part.matrix.toarray().tolist()) == (("b", "c"), [[1, 2], [0, 0]])


def test_many_lots_share_one_vocabulary():
    found = finish(count_words(column(*(f"w{i % 7} n{i} " * 20 for i in range(900)))))
    assert found.matrix.shape == (900, 907)
    assert found.totals[found.index["w0"]] == 129 * 20


@pytest.mark.parametrize("limit", ["LONGEST_TEXT", "MOST_CHARACTERS", "MOST_WORDS"])
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(words, limit, 3)
    with pytest.raises(Problem, match="limit"):
        finish(count_words(column("a b c", "d e")))


def test_what_is_text():
    assert is_text(column("win cash now", "lunch at noon", "see you at noon"))
    assert is_text(column("送餐很快味道不错", "太难吃了，再也不点了"))
    assert not is_text(column(*["Bank transfer (automatic)", "Credit card (automatic)"] * 9))
    assert not is_text(column(*(f"2024-01-{day} 10:00" for day in range(10, 30))))
    assert not is_text(column(*(f"{n}-VHVEG" for n in range(30))))
    assert not is_text(column("张三", "欧阳修", "李四"))
