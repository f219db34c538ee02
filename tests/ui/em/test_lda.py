import pandas as pd

from tests.ui.em.screen import retype, type_into
from tests.ui.user import texts


def test_documents_and_the_start_are_typed_and_stepped_through(user):
    user.example("lda-tiny")
    user.click("To the start")
    type_into(user, user.table_in("m"), 0, 1, "9")
    user.keys("Ctrl+]")
    user.click_cell(user.table_in("documents"), 2, 0)
    assert "document 3?" in user.words_in("e")
    user.click_cell(user.table_in("m"), 0, 1)
    assert [term.value for term in user.opened.operands()] == [9, 13]
    user.click("Documents")
    retype(user, "Typed documents", "tea tea milk")
    user.enter("Number of topics", "3")
    assert [row[:2] for row in texts(user.table_in("e"))] == [["tea", "2"], ["milk", "1"]]
    assert len(texts(user.table_in("m"))) == 3


def test_a_file_of_texts_goes_to_lda_and_its_shares_are_saved(user, tmp_path):
    user.example("lda-topics")
    lines = user.tab.document.lda.typed.splitlines()
    pd.DataFrame({"review": [*lines, "?"]}).to_csv(tmp_path / "reviews.csv")
    user.example("em-hard")
    user.drop(tmp_path / "reviews.csv")
    assert user.headline.startswith("Start: 3 topics, for 30 documents")
    user.click("Vocabulary")
    user.enter("Also leave out", "match")
    assert ["match", "6"] in texts(user.table_in("common"))
    user.click("Steps")
    user.click("Add the shares to the table")
    user.will_pick(tmp_path / "out.csv")
    user.click("Save as CSV…")
    shares = pd.read_csv(tmp_path / "out.csv").filter(like="P(topic")
    assert shares.sum(axis=1).round(4).tolist() == [1] * 30 + [0] and shares.shape[1] == 3
