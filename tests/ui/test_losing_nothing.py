"""Typing, queued edits, looked-at examples and other tables' settings all survive."""

import gc
import re
import threading
import weakref
from itertools import takewhile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.classroom.test_keeping import answer
from tests.ui.user import LEFT, texts
from workbench.engine.tables import edits
from workbench.engine.work import finish
from workbench.results.network import model
from workbench.ui.shell import autosave
from workbench.ui.shell.open_file import open_file
from workbench.ui.tables import editing
from workbench.workspace import history
from workbench.workspace.saving.file import load

CTRL = Qt.KeyboardModifier.ControlModifier
FILES = Path(__file__).parents[1] / "workspace" / "files"
LEFT_OUT = re.compile(
    r"smoothing|classes|values/1|loss/0/0|eliminate//f5/|dependence/0/\w+/(evidence|joint/0)"
)
"""Operands that a formula leaves out where they have no effect, and the factors of a belief."""


@pytest.fixture
def path(user, tmp_path):
    user.will_pick(tmp_path / "work.bayes")
    return tmp_path / "work.bayes"


def saved(path, name=None):
    workspace, tables = finish(load(path))
    return tables[workspace.document.digest_of(name)] if name else workspace.document


def open_rows(user, folder, name="data", first=101):
    folder.mkdir(exist_ok=True)
    rows = "".join(f"r{n},{'uv'[n % 2]},{'xxy'[n % 3]}\n" for n in range(first, first + 8))
    (folder / f"{name}.csv").write_text("who,a,c\n" + rows)
    user.drop(folder / f"{name}.csv")
    return user.tab.grid.view


def column(table, name="who"):
    return [table[name].text(row) for row in range(len(table))]


def click_now(view, row, column):
    """Without waiting for any job."""
    centre = view.visualRect(view.model().index(row, column)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=centre)


@pytest.fixture
def slow(monkeypatch):
    """Edits are jobs, as on a large table, and a removal lasts until this is set."""
    go, remove = threading.Event(), edits.without_rows
    monkeypatch.setattr(editing, "AT_ONCE_ROWS", 0)
    monkeypatch.setattr(edits, "without_rows", lambda *a: go.wait(60) and remove(*a))
    yield go
    go.set()


def test_save_takes_in_a_number_that_is_still_being_typed(user, path):
    user.start_typing("Heads", "9")
    user.keys("Ctrl+S")
    assert saved(path).estimation.coin.heads == 9 and not user.store.unsaved


def test_save_takes_in_a_cell_and_a_column_name(user, path, tmp_path):
    view = open_rows(user, tmp_path)
    user.click_cell(view, 0, 0)
    user.type("new")
    user.keys("Ctrl+S")
    assert column(saved(path, "data"))[0] == "new"
    user.keys("Shift+F2", view)
    user.type("name")
    user.keys("Ctrl+S")
    assert "name" in saved(path, "data")


def test_save_takes_in_a_probability(user, path):
    user.example("snow")
    user.tab.show_view(selected=(user.tab.document.nodes[0].name,))
    user.wait()
    user.click_cell(user.find("Conditional probability table"), 0, 0)
    user.type("0.125")
    user.keys("Ctrl+S")
    assert saved(path).network.nodes[0].cpt[0] == 0.125


def test_quitting_asks_about_typing_and_stops_at_typing_that_is_refused(user):
    user.start_typing("Heads", "many")
    user.keys("Ctrl+Q")
    answer(user, "Correct it")
    assert user.window.isVisible()
    user.start_typing("Heads", "9")
    user.keys("Ctrl+Q")
    answer(user, "Cancel")
    assert user.store.document.estimation.coin.heads == 9


def test_a_capture_and_an_export_take_in_typing(user, tmp_path):
    user.start_typing("Heads", "9")
    user.keys("Ctrl+M")
    assert user.store.lesson.scenes[0].document.estimation.coin.heads == 9
    user.start_typing("Heads", "3")
    user.will_pick(tmp_path / "out.md")
    user.menu("Export", "Worked solution", "Markdown…")
    assert "3 heads in 10 tosses" in (tmp_path / "out.md").read_text("utf-8")


def test_the_recovery_copy_holds_typing_and_leaves_it_to_go_on(user, tmp_path, monkeypatch, qtbot):
    monkeypatch.setattr(autosave, "PAUSE", 0.01)
    view = open_rows(user, tmp_path / "in")
    autosave.Autosave(user.window)
    steps = len(user.store.history.steps)
    user.click_cell(view, 0, 0)
    user.type("ne")

    def copied():
        return [column(saved(copy, "data"))[0] for copy in tmp_path.rglob("*.bayes")]

    qtbot.waitUntil(lambda: copied() == ["ne"])
    assert len(user.store.history.steps) == steps
    user.type("w")
    user.keys("Return")
    assert column(user.tab.table)[0] == "new"


def test_queued_edits_apply_to_the_rows_that_were_seen_and_save_waits(user, path, tmp_path, slow):
    view = open_rows(user, tmp_path)
    for row in (0, 2):
        click_now(view, row, 0)
        QTest.keyClick(view, Qt.Key.Key_Delete, CTRL)
    click_now(view, 3, 0)
    user.type("typed")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    QGuiApplication.clipboard().setText("p\nq")
    QTest.keyClick(view, Qt.Key.Key_V, CTRL)
    QTest.keyClick(view, Qt.Key.Key_S, CTRL)
    assert not path.exists()
    slow.set()
    user.wait()
    assert column(saved(path, "data")) == ["r102", "typed", "p", "q", "r107", "r108"]


def test_typing_stays_in_its_row_when_a_removal_lands_meanwhile(user, tmp_path, slow):
    view = open_rows(user, tmp_path)
    click_now(view, 0, 0)
    QTest.keyClick(view, Qt.Key.Key_Delete, CTRL)
    click_now(view, 2, 0)
    user.type("ty")
    slow.set()
    user.wait()
    user.type("ped")
    user.keys("Return")
    assert column(user.tab.table)[:3] == ["r102", "typed", "r104"]


def test_undo_takes_back_the_queued_edit_and_no_earlier_one(user, tmp_path, slow):
    view = open_rows(user, tmp_path)
    before = user.store.document
    click_now(view, 0, 0)
    QTest.keyClick(view, Qt.Key.Key_Delete, CTRL)
    QTest.keyClick(view, Qt.Key.Key_Z, CTRL)
    slow.set()
    user.wait()
    assert user.store.document == before and user.store.history.following


def test_looking_at_an_example_replaces_no_saved_work(user, path):
    user.enter("Heads", "9")
    user.keys("Ctrl+S")
    user.example("coin-one-toss")
    assert not user.window.isWindowModified()
    user.keys("Ctrl+S")
    assert saved(path).estimation.coin.heads == 9
    assert "keeps your own work in Estimation" in user.notices
    user.click("Show my work")
    assert user.tab.document.coin.heads == 9 and not user.window.isWindowModified()
    user.example("coin-one-toss")
    user.keys("Ctrl+S")
    user.click("Save the example")
    assert saved(path).estimation == user.tab.document


def test_each_table_keeps_its_settings_also_in_the_file(user, path, tmp_path):
    open_rows(user, tmp_path)
    user.click("TAN")
    user.tab.edit("", user.tab.document.with_loss("x", "y", 4))
    own = user.tab.document
    user.choose("Table", "watermelon")
    assert user.tab.document.losses == ()
    user.keys("Ctrl+S")
    user.drop(path)
    user.choose("Table", "data")
    assert user.tab.document == own
    user.example("li-hang")
    user.choose("Table", "data")
    assert user.tab.document == own


def test_a_network_comes_back_with_its_table(user, tmp_path):
    open_rows(user, tmp_path)
    user.click("Network")
    user.enter("Type arcs", "a -> c")
    user.choose("Table", "watermelon")
    assert user.tab.document.arcs == ()
    user.choose("Table", "data")
    assert user.tab.document.arcs == (("a", "c"),)


def test_import_settings_know_the_file_of_this_very_table(user, path, tmp_path):
    open_rows(user, tmp_path / "one")
    user.keys("Ctrl+S")
    user.keys("Ctrl+Shift+N")
    open_rows(user, tmp_path / "two", first=201)
    assert user.store.origin("data").source.parent.name == "two"
    user.drop(path)
    answer(user, "Don’t save")
    with pytest.raises(AssertionError, match="disabled"):
        user.menu("File", "Import settings…")
    user.keys("Escape", QApplication.activePopupWidget())


@pytest.mark.parametrize("ending", ["", ".bayes", ".csv", ".bif"])
def test_a_name_that_is_too_long_gets_a_message(user, tmp_path, ending):
    user.will_pick(tmp_path / ("长" * 134 + ending))
    user.keys("Ctrl+S")
    assert "too long" in user.notices
    user.store.tell(None)
    user.keys("Ctrl+O")
    assert user.store.notice.level == "problem"


def test_old_steps_go_with_their_tables_and_the_user_is_told(user, tmp_path, monkeypatch):
    numbers = np.random.default_rng(0).random(2000)
    pd.DataFrame({"x": numbers, "c": numbers > 0.5}).to_csv(tmp_path / "t.csv", index=False)
    user.drop(tmp_path / "t.csv")
    size = sum(column.size_in_memory for column in user.tab.table.columns)
    monkeypatch.setattr(history, "MOST_BYTES", int(2.5 * size))
    versions = []
    for _ in range(6):
        versions.append(weakref.ref(user.tab.table))
        user.click("Add a row")
    assert "Undo now goes back 2 steps" in user.notices
    gc.collect()
    assert [each() is None for each in versions] == [True] * 4 + [False] * 2
    user.keys("Ctrl+Shift+N")
    answer(user, "Don’t save")
    assert not any(each() for each in versions)


def test_replaced_tabs_are_freed_at_once(user):
    tabs = [weakref.ref(user.window.built(name)) for name in ("classifier", "network", "em")]
    user.click("中文")
    assert not any(tab() for tab in tabs)


def test_the_views_and_numbers_named_in_a_released_file_still_open(user):
    user.drop(FILES / "format-1-every-view.bayes")
    for scene in user.store.lesson.scenes:
        user.store.open_scene(scene)
        user.wait()
        view, numbers = user.tab.view, user.tab.terms
        assert user.tab.on(view.page), scene.title
        assert set(view.revealed) <= {term.path for term in numbers.shown()}, scene.title
        if view.selection:
            kept = takewhile(lambda path: not LEFT_OUT.fullmatch(path), view.selection)
            assert [term.path for term in numbers.trail] == [*kept], scene.title


def test_a_stale_score_table_takes_no_clicks(user, tmp_path, monkeypatch):
    user.example("watermelon-bic")
    pd.DataFrame({"a": list("xyxy"), "b": list("uuvv")}).to_csv(tmp_path / "t.csv", index=False)
    table, gate, read = user.table_in("results"), threading.Event(), model.scorer_of
    monkeypatch.setattr(model, "scorer_of", lambda *given: gate.wait(20) and read(*given))
    open_file(user.window, tmp_path / "t.csv")
    while user.tab.document.table != "t":
        QApplication.processEvents()
    assert texts(table)[1][0] == "color"
    QTest.mouseClick(
        table.viewport(), LEFT, pos=table.visualRect(table.model().index(1, 0)).center()
    )
    assert "color" not in user.tab.view.selected
    gate.set()
    user.wait()
    assert [row[0] for row in texts(user.table_in("results"))] == ["total", "a", "b"]


@pytest.fixture
def two_tables(tmp_path):
    random = np.random.default_rng(0)
    pd.DataFrame(random.normal(size=(50, 2)), columns=[*"xy"]).to_csv(
        tmp_path / "A.csv", index=False
    )
    pd.DataFrame({"p": random.normal(500, 100, 50)}).to_csv(tmp_path / "B.csv", index=False)
    return tmp_path / "A.csv", tmp_path / "B.csv"


@pytest.mark.parametrize(
    ("example", "model", "box"),
    [("em-mixture", "mixture", "Components"), ("normal-mean", "normal", "σ")],
)
def test_a_model_of_measurements_comes_back_with_its_table(user, two_tables, example, model, box):
    user.example(example)
    if model == "normal":
        user.choose("Source", "A table’s column")
    user.drop(two_tables[0])
    user.enter(box, "2")
    first = getattr(user.tab.document, model)
    user.drop(two_tables[1])
    user.enter(box, "4")
    second = getattr(user.tab.document, model)
    for name, own in (("A", first), ("B", second)):
        user.choose("Table", name)
        assert getattr(user.tab.document, model) == own


def test_an_example_or_a_scene_between_costs_a_table_none_of_its_settings(user, two_tables):
    user.example("normal-mean")
    user.choose("Source", "A table’s column")
    user.drop(two_tables[0])
    user.enter("σ", "2")
    user.example("normal-mean")
    user.choose("Source", "A table’s column")
    assert user.tab.document.normal.sigma == 2
    user.keys("Ctrl+M")
    user.enter("σ", "5")
    user.drop(two_tables[1])
    user.store.open_scene(user.store.lesson.scenes[0])
    user.choose("Table", "B")
    user.choose("Table", "A")
    assert user.tab.document.normal.sigma == 5
