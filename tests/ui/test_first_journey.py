"""A new user's first minutes, through all four tabs."""

import pytest

from tests.corpus import CORPUS, needs_corpus
from tests.ui.classifier.reading import click_line, lines
from tests.ui.network.drawer import Drawer
from tests.ui.user import texts
from workbench.assets import asset


@pytest.mark.parametrize(
    "path",
    [
        asset("sample_data", "watermelon.zh.csv"),
        pytest.param(CORPUS / "tables" / "watermelon3_gbk.csv", marks=needs_corpus),
    ],
    ids=["sample", "gbk"],
)
def test_from_a_file_to_hard_em(user, path, qtbot):
    user.will_pick(path)
    user.click("Open…")
    user.click_cell(user.tab.grid.view, 0, 1)
    user.enter("Smoothing λ", "0")
    assert lines(user)["= product"][:2] == ["0.0524", "6.86 × 10⁻⁵"]
    click_line(user, "× 脐部 = 凹陷", 1)
    assert (user.opened.fraction(), user.marked_rows) == ("5/8", [0, 1, 2, 3, 4])
    user.click("AODE")
    assert "= sum" in lines(user, "Super-parents")

    table = user.tab.document.table
    user.click("Network")
    user.choose("Table", table)
    drawer, before = Drawer(user), user.headline
    drawer.link("纹理", "好瓜")
    assert drawer.document.arcs == (("纹理", "好瓜"),)
    # Of the 9 clear melons 7 are ripe, and λ is 1.
    assert texts(drawer.card.table)[0][:3] == ["清晰", f"{8 / 11:.3f}", f"{3 / 11:.3f}"]
    assert user.headline.startswith("BIC") and user.headline != before

    user.click("Estimation")
    before = user.headline
    user.slide("α", 0.7)
    assert user.headline != before

    user.click("EM")
    user.click("Hard")
    assert user.headline.startswith("Start: PA 0.2, PB 0.7")
    user.choose("Speed", "16×")
    user.click("Play")
    qtbot.waitUntil(lambda: user.headline.endswith("PA 0.333 → 0.333, PB 0.600 → 0.600"))


@needs_corpus
def test_titanic_classifies(user):
    user.drop(CORPUS / "tables" / "titanic_train.csv")
    user.choose("Class", "Survived")
    user.click_cell(user.tab.grid.view, 1, 1)
    assert user.headline.startswith("This case is Survived = 1")
    assert not [line for line in lines(user) if "Name" in line or "PassengerId" in line]
