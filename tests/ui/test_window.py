import sys

import pytest

from tests.ui.demo import install
from workbench.ui.core import theme
from workbench.ui.shell.error_log import report_failures_in
from workbench.workspace.examples import examples


def test_language_and_theme_change_live_and_the_work_stays(user):
    user.click("Classifier")
    before = user.store.document, user.store.view
    user.click("中文")
    assert user.find("分类器").isChecked()
    user.menu("视图", "主题", "深色")
    assert theme.look().name == "dark"
    user.click("English")
    assert (user.store.document, user.store.view) == before


def test_an_example_opens_from_the_menu_with_its_note_as_one_undo_step(user):
    example, before = [each for each in examples() if each.tab == "em"][-1], user.store.document
    user.menu("Examples", "EM", example.title.en)
    assert user.tab.name == "em"
    assert example.note.en.split()[:5] == user.notices.split()[:5]
    user.keys("Ctrl+Z")
    assert user.store.document == before


def test_undo_shows_the_tab_that_it_changes(user):
    install(user)
    user.enter("Smoothing", "2")
    user.keys("Ctrl+1")
    user.keys("Ctrl+Z")
    assert (user.tab.name, user.tab.document.smoothing) == ("em", 0)


def test_typing_that_an_edit_cuts_short_is_stored_and_undone_in_order(user):
    before = user.store.document
    user.start_typing("α", "7")
    user.example("em-hard")
    after = user.store.document
    assert after.estimation != before.estimation
    user.click("Undo")
    user.click("Undo")
    assert user.store.document == before
    user.click("Redo")
    user.click("Redo")
    assert user.store.document == after


@pytest.mark.parametrize("move", ["Undo", "Redo"])
def test_typing_that_undo_or_redo_cuts_short_can_be_undone_too(user, move):
    before = user.store.document
    user.example("em-hard")
    if move == "Redo":
        user.click("Undo")
    user.keys("Ctrl+1")
    user.start_typing("α", "7")
    user.click(move)
    if move == "Undo":
        assert user.store.document.estimation == before.estimation
        user.click("Redo")
    assert user.store.document.estimation.coin.alpha == 7
    user.click("Undo")
    assert user.store.document.estimation == before.estimation
    user.click("Undo")
    assert user.store.document == before


def test_an_unexpected_exception_is_shown_and_logged_and_the_work_stays(
    user, monkeypatch, tmp_path
):
    demo = install(user)
    user.enter("Smoothing", "2")
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_failures_in(user.window)
    demo.start("Divide", lambda: 1 / 0, print)
    user.wait()
    assert "ZeroDivisionError" in user.notices
    assert "Traceback" in next(tmp_path.rglob("errors.log")).read_text()
    assert demo.document.smoothing == 2
