"""What differs on Windows and macOS, as far as any system can check it."""

import re
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFileDialog, QListWidget

from tests.ui import demo
from tests.ui.network.drawer import Drawer
from workbench.language import text, with_own_key_names
from workbench.ui.core.command import Command
from workbench.ui.core.file_dialogs import ask_to_save
from workbench.ui.core.keys import capture_keys, without
from workbench.ui.shell.app import thread_turn
from workbench.ui.shell.settings import data_folder, keep_preferences, stored_settings
from workbench.ui.tabs.network.commands import menu_entries


@pytest.mark.parametrize(
    ("name", "suggested"),
    [
        ('a/b\\c: "d"?<e>|*\t.csv', "a_b_c_ _d___e____.csv"),
        ("nul.csv", "_nul.csv"),
        ("COM1", "_COM1"),
        ("console 西瓜 3.0.csv", "console 西瓜 3.0.csv"),
        ("end. ", "end"),
    ],
)
def test_a_suggested_file_name_is_lawful_everywhere(user, monkeypatch, name, suggested):
    seen = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *a: seen.append(a[2]) or ("", ""))
    ask_to_save(user.window, user.store, "Save", name, ("CSV", [".csv"]))
    assert Path(seen[0]) == Path(suggested)


def test_a_threads_turn_is_a_whole_millisecond_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert int(thread_turn() * 1000) == 1


def test_settings_stay_in_the_folder_that_is_named(user, tmp_path):
    keep_preferences(user.store)
    user.menu("View", "Decimals", "5")
    stored_settings().sync()
    assert data_folder() == tmp_path / "home"
    assert "decimals=5" in (data_folder() / "settings.ini").read_text()


@pytest.mark.parametrize(
    ("hint", "on_a_mac"),
    [
        ("Type part of a name (Ctrl+F)", "Type part of a name (⌘F)"),
        ("按住Ctrl再滚动，或按Alt+↑", "按住⌘再滚动，或按⌥↑"),
        ("Ctrl+Shift+Z, Ctrl+M", "⇧⌘Z, ⇧⌘M"),
        ("Shift the Alternative", "Shift the Alternative"),
    ],
)
def test_hints_name_a_macs_own_keys(monkeypatch, hint, on_a_mac):
    monkeypatch.setattr(sys, "platform", "win32")
    assert with_own_key_names(hint) == hint
    monkeypatch.setattr(sys, "platform", "darwin")
    assert with_own_key_names(hint) == on_a_mac


def test_a_scene_is_captured_without_the_key_that_minimises_on_a_mac(user, monkeypatch):
    user.keys("Ctrl+Shift+M")
    assert len(user.store.lesson.scenes) == 1
    monkeypatch.setattr(sys, "platform", "darwin")
    assert QKeySequence.listFromString(capture_keys()) == [QKeySequence("Ctrl+Shift+M")]


@pytest.mark.parametrize("pre_edit", ["", "ping"])
def test_an_input_methods_text_reaches_the_cell(user, pre_edit):
    grid = demo.install(user).grid
    user.click_cell(grid.view, 0, 5)
    if pre_edit:
        QApplication.sendEvent(QApplication.focusWidget(), QInputMethodEvent(pre_edit, []))
    for character in "平坦":
        event = QInputMethodEvent()
        event.setCommitString(character)
        QApplication.sendEvent(QApplication.focusWidget(), event)
    user.keys("Return")
    assert grid.model.index(0, 5).data() == "平坦"


def test_a_macs_menu_bar_gets_no_key_to_bind(user, monkeypatch):
    editor = Drawer(user, "asia").tab.editor
    monkeypatch.setattr(sys, "platform", "darwin")
    rows = [entry for entry in menu_entries(editor) if isinstance(entry, Command)]
    assert "New node (N)" in [row.label for row in rows]
    assert not any(row.keys or "\t" in text(row.label) for row in rows)


def test_backspace_deletes_a_scene(user):
    user.keys("Ctrl+M")
    scenes = user.window.panel.findChild(QListWidget)
    user.click_cell(scenes, 0, 0)
    user.keys("Backspace", scenes)
    assert not user.store.lesson.scenes


def test_backspace_removes_rows_as_delete_does(user):
    view = demo.install(user).grid.view
    user.click_cell(view, 0, 5)
    user.keys("Ctrl+Backspace")
    assert len(view.table) == 16


def test_em_steps_on_keys_that_input_methods_leave_alone(user):
    user.example("em-soft")
    start = user.tab.playback.index
    for keys in ("Ctrl+]", "Ctrl+]", "Ctrl+["):
        user.keys(keys)
    assert user.tab.playback.index == start + 1


def test_no_modifier_is_inverted_since_windows_would_lose_the_others():
    keys = Qt.KeyboardModifier
    for held in (keys.ControlModifier, keys.ControlModifier | keys.ShiftModifier):
        assert without(held, keys.ShiftModifier) == keys.ControlModifier
    sources = (Path(__file__).parents[2] / "workbench").rglob("*.py")
    assert not [p for p in sources if re.search(r"~[\w.]+Modifier", p.read_text("utf-8"))]
