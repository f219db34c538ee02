from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.term_checks import check_tree

from .reading import rows, said, shown

TINY, TOPICS = "lda-tiny", "lda-topics"
WAIMAI = Path(__file__).parents[4] / "shared" / "corpus" / "studies" / "waimai_10k.csv"


def passage(result):
    return result.panels["e"].parts[0].pieces


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_tiny_documents_read_as_in_the_textbook(language):
    first, last = (shown(TINY, language=language, step=step) for step in (2, 999))
    assert rows(first, "documents")[0][1:3] == ["3.444", "0.556"]
    counts = [cell.split()[0] for cell in rows(first, "m")[0][1:]]
    assert counts == ["3.409", "3.692", "1.191", "0.600"]
    assert said(last.headline).endswith("→ −25.430")


def test_the_topics_wait_for_the_m_step():
    start, after_e, after_m = (shown(TINY, step=step) for step in range(3))
    assert rows(start, "m")[0] == ["● 1", "2", "2", "1", "1"]
    assert rows(after_e, "m")[0][1] == "2 0.333" != rows(after_m, "m")[0][1]
    assert rows(after_e, "documents") == rows(after_m, "documents") != rows(start, "documents")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_thirty_texts_part_into_their_three_subjects(language):
    shares = [row[-1].split(":") for row in rows(shown(TOPICS, language=language), "documents")]
    topics = [topic for topic, _ in shares[:27]]
    assert len(set(topics)) == 3 and topics == topics[:3] * 9
    assert min(float(share) for _, share in shares[:27]) > 0.6


def test_a_mixed_text_has_two_tints_and_a_word_opens_down_to_its_counts():
    tinted = {piece.text[:-1]: piece for piece in passage(shown(TOPICS)) if piece.term}
    assert tinted["team"].color == tinted["coach"].color != tinted["pasta"].color
    waiting = [tinted["team"].term]
    for term in waiting:
        if term.path.startswith("lda/count"):
            break
        waiting += term.operands()
    assert "Count of “team” in document" in said(term.label)


def test_the_words_that_are_left_out_are_listed():
    result = shown(TOPICS, page="lda-words")
    assert rows(result, "common")[0] == ["the", "30"] and ["salted", "1"] in rows(result, "rare")
    wider = shown(TOPICS, {"lda.least": 1, "lda.most": 100, "lda.ignored": ""}, page="lda-words")
    assert rows(wider, "common") == rows(wider, "rare") == []


@pytest.mark.parametrize("step", [0, 1, 4])
def test_every_number_opens_on_a_table_with_gaps(step):
    texts = ["red wine and red cheese", None, "...", "goal after goal in the match", "wine match"]
    result = shown(TINY, {"lda.column": "text"}, {"text": texts}, step=step, document=1)
    assert "2 documents have no word" in said(result.steps.remarks[0])
    assert "document 4" in said(result.panels["e"].aside)
    for term in result.terms():
        assert term.sentence
        check_tree(term, most=40)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"lda.typed": "?!"}, "no words"),
        ({"lda.least": 9}, "No word is kept"),
        ({"lda.source": "table"}, "Open a table"),
    ],
)
def test_a_fault_is_named(changes, cause):
    assert cause in said(shown(TINY, changes).remarks[0].words)


@pytest.mark.skipif(not WAIMAI.exists(), reason="needs ../shared/corpus")
def test_real_reviews_go_to_lda_and_its_bound_rises():
    reviews = pd.read_csv(WAIMAI, encoding="gb18030")[::6]
    result = shown("em-hard", {"lda.stopping.most": 4}, reviews, step=8)
    climb = result.panels["chart"].parts[0].marks[0].y
    assert "M step: bound" in said(result.headline) and (np.diff(climb) > 0).all()
