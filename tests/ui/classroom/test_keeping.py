import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.ui.user import User, plain
from workbench.ui.shell import autosave
from workbench.ui.shell.app import new_window
from workbench.ui.shell.autosave import Autosave
from workbench.ui.shell.settings import keep_preferences, load_preferences, stored_settings
from workbench.workspace.fields import replace_path
from workbench.workspace.preferences import Preferences


def work(user, seed=7):
    user.store.edit(replace_path(user.store.document, "network.seed", seed), "Seed")


def answer(user, words):
    box = QApplication.activeModalWidget()
    assert isinstance(box, QMessageBox)
    user.click(next(button for button in box.buttons() if button.text() == words))
    user.window.activateWindow()
    user.wait()


def offered(user):
    return " ".join(plain(banner.label) for banner in user.window.notices.strip.banners)


@pytest.fixture
def other(user, monkeypatch):
    """A second window, which is not in front."""
    window = new_window(Preferences(language="en", theme="light"))
    yield User(window, monkeypatch)
    window.jobs.shut_down()
    window.deleteLater()


def test_a_saved_workspace_opens_elsewhere_with_its_table_and_scene(user, other, tmp_path):
    table, path = tmp_path / "own.csv", tmp_path / "week 3.bayes"
    table.write_text("a,b\nx,yes\ny,no\nx,no\n")
    user.drop(table)
    user.keys("Ctrl+M")
    assert user.window.isWindowModified()
    user.will_pick(path.with_suffix(""))
    user.keys("Ctrl+S")
    assert not user.window.isWindowModified()
    assert user.window.windowTitle().startswith("week 3")
    table.unlink()
    other.drop(path)
    for part in ("document", "view", "lesson"):
        assert getattr(other.store, part) == getattr(user.store, part)
    assert other.store.table("own").digest == user.store.table("own").digest


def test_a_file_of_the_first_format_still_opens(user):
    """Never save this file again: it stands for those that users have."""
    user.drop(Path(__file__).parents[2] / "workspace" / "files" / "format-1.bayes")
    results = {"estimation": "0.526", "classifier": "0.700", "network": "0.374", "em": "0.768"}
    for tab, result in results.items():
        user.window.show_tab(tab)
        user.wait()
        assert result in user.headline
    cells = [[c.text(row) for row in range(3)] for c in user.store.table("own").columns]
    assert cells == [["青绿", "乌黑", None], ["1.25", None, "2.75"], ["yes", "no", "yes"]]
    user.menu("Lesson", "Go to scene", "1. 第一课")
    assert user.store.view.hiding and len(user.tab.view.revealed) == 1
    assert str(user.tab.document.note) == "Work it out first."
    assert user.store.document.estimation.coin.pinned == ((1, 1), (50, 50))


def test_closing_asks_about_unsaved_work_and_cancel_keeps_it(user, tmp_path):
    work(user)
    user.keys("Ctrl+Q")
    answer(user, "Cancel")
    assert user.window.isVisible()
    user.will_pick(tmp_path / "nowhere" / "a.bayes")
    user.keys("Ctrl+Q")
    answer(user, "Save")
    assert user.window.isVisible() and "cannot be saved" in user.notices
    user.will_pick(tmp_path / "a.bayes")
    user.click("Save as…")
    assert not user.window.isVisible() and (tmp_path / "a.bayes").exists()


def test_looking_at_examples_or_undoing_leaves_nothing_to_save(user):
    user.menu("Lesson", "Open the guided lesson")
    user.keys("Ctrl+PgDown")
    work(user)
    user.keys("Ctrl+Z")
    user.keys("Ctrl+Q")
    assert not user.window.isVisible()


def test_a_new_workspace_asks_first(user):
    before = user.store.document
    work(user)
    user.menu("File", "New workspace")
    answer(user, "Don’t save")
    assert user.store.document == before and not user.store.history.last


def test_a_damaged_file_is_named_and_the_work_stays(user, tmp_path):
    work(user)
    (tmp_path / "bad.bayes").write_text("hello")
    user.drop(tmp_path / "bad.bayes")
    assert "“bad.bayes” is damaged" in user.notices
    assert user.store.document.network.seed == 7


def test_a_window_does_not_overwrite_what_another_has_saved(user, other, tmp_path):
    path = tmp_path / "a.bayes"
    user.will_pick(path)
    user.keys("Ctrl+S")
    other.drop(path)
    work(other, 123456)
    other.window.file.save()
    other.wait()
    theirs = path.read_bytes()
    work(user)
    user.keys("Ctrl+S")
    assert "has changed" in user.notices and path.read_bytes() == theirs
    user.click("Overwrite it")
    assert path.read_bytes() != theirs and not user.store.unsaved


def test_each_window_keeps_its_own_copy_and_a_clean_exit_leaves_none(
    user, other, tmp_path, qtbot, monkeypatch
):
    monkeypatch.setattr(autosave, "PAUSE", 0.01)
    for count, someone in enumerate((other, user), 1):
        Autosave(someone.window)
        assert not offered(someone)
        work(someone, count)
        qtbot.waitUntil(lambda count=count: len(list(tmp_path.rglob("*.bayes"))) == count)
    user.keys("Ctrl+Q")
    answer(user, "Don’t save")
    assert len(list(tmp_path.rglob("*.bayes"))) == 1


CRASH = """
import os
from PySide6.QtWidgets import QApplication
from workbench.ui.shell.app import new_window
from workbench.ui.shell import autosave
from workbench.workspace.fields import replace_path
from workbench.workspace.preferences import Preferences
app = QApplication([])
window = new_window(Preferences(language="en"))
autosave.PAUSE = 0.01
keeper = autosave.Autosave(window)
window.store.edit(replace_path(window.store.document, "network.seed", 41), "Seed")
while not keeper._copied:
    app.processEvents()
os._exit(9)
"""


def test_after_a_crash_the_next_start_offers_the_work_back(
    user, other, tmp_path, qtbot, monkeypatch
):
    command = [sys.executable, "-c", CRASH]
    assert subprocess.run(command, timeout=120).returncode == 9
    (left,) = tmp_path.rglob("*.bayes")
    monkeypatch.setattr(autosave, "PAUSE", 0.01)
    Autosave(user.window)
    Autosave(other.window)
    user.wait()
    assert "unsaved work in “Untitled”" in offered(user) and not offered(other)
    user.click("Recover it")
    assert user.store.document.network.seed == 41 and user.store.unsaved
    qtbot.waitUntil(lambda: not left.exists())
    assert len(list(tmp_path.rglob("*.bayes"))) == 1


def test_preferences_are_remembered_and_two_windows_keep_each_others(user, other):
    keep_preferences(user.store)
    keep_preferences(other.store)
    user.menu("View", "Decimals", "5")
    other.store.prefer(splits=(("a", (1, 2)),))
    stored_settings().setValue("text_scale", "-3")
    user.click("中文")
    user.keys("Ctrl+Q")
    found = load_preferences()
    assert (found.language, found.decimals, found.splits) == ("zh", 5, (("a", (1, 2)),))
    assert found.geometry and found.text_scale == 1
