"""Typing that has not been entered goes in where it was typed, before whatever comes next."""

import threading

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.classroom.test_keeping import answer
from tests.ui.test_losing_nothing import CTRL, click_now, column, open_rows, saved
from workbench.ui.core import jobs
from workbench.ui.core.text_entry import work_with_typing
from workbench.ui.shell.open_file import open_file
from workbench.ui.tables import editable_grid, editing
from workbench.ui.tables.table_window import TableWindow


def type_in_first_box(user, name, typed):
    table = user.find(name)
    cells = np.ndindex(len(table.rows), len(table.header))
    user.click_cell(table, *next(at for at in cells if table.cell(*at).edit))
    user.keys("F2")
    user.keys("Ctrl+A")
    user.type(typed)
    return table


def test_a_button_acts_on_what_was_typed(user):
    user.example("normal-mean")
    user.enter("μ₀", "20")
    user.start_typing("Points", "10, 20, 30")
    user.click("Posterior → prior")
    assert user.tab.document.normal.prior_mean == pytest.approx(20)


def test_typing_does_not_reach_the_next_scene(user):
    for example in ("coin-prior-against-data", "coin-one-toss"):
        user.example(example)
        user.keys("Ctrl+M")
    alpha = user.tab.document.coin.alpha
    user.keys("Ctrl+PgUp")
    user.start_typing("α", "37")
    user.keys("Ctrl+PgDown")
    user.keys("Return")
    assert user.tab.document.coin.alpha == alpha
    user.keys("Ctrl+Z")
    assert user.tab.document.coin.alpha == 37


def test_typing_stays_with_its_table_when_another_is_dropped(user, tmp_path):
    view = open_rows(user, tmp_path, "first")
    user.click_cell(view, 2, 0)
    user.type("typed")
    open_rows(user, tmp_path, "second", 201)
    assert column(user.store.table("first"))[2] == "typed"
    user.start_typing("Smoothing λ", "37")
    open_rows(user, tmp_path, "third", 301)
    assert user.store.document.settings_of("second").classifier.smoothing == 37


def test_the_undo_button_takes_back_the_typing_and_not_the_removal_before_it(user, tmp_path):
    view = open_rows(user, tmp_path)
    user.click_cell(view, 0, 0)
    user.keys("Ctrl+Del")
    user.click_cell(view, 2, 0)
    user.type("typed")
    user.click("Undo")
    assert column(user.tab.table)[:3] == ["r102", "r103", "r104"]


def test_a_copied_table_has_the_typed_setting(user, qtbot):
    user.example("watermelon-naive")
    user.start_typing("Smoothing λ", "37")
    QApplication.clipboard().clear()
    user.keys("Ctrl+Shift+C")
    qtbot.waitUntil(lambda: bool(QApplication.clipboard().text()), timeout=20_000)
    assert f"{(8 + 37) / (17 + 2 * 37):.15g}" in QApplication.clipboard().text()


@pytest.mark.parametrize("resorted", [False, True])
def test_typing_keeps_its_row_in_a_large_sorted_table(user, tmp_path, monkeypatch, resorted):
    view = open_rows(user, tmp_path)
    for _ in range(2):
        user.click(view.header.viewport(), QPoint(view.header.sectionSize(0) // 2, 8))
    for module in (editing, editable_grid):
        monkeypatch.setattr(module, "AT_ONCE_ROWS", 0)
    click_now(view, 0, 0)
    QTest.keyClick(view, Qt.Key.Key_Delete, CTRL)
    if resorted:
        user.wait()
        user.store.undo()
    click_now(view, 2, 1)
    seen = column(view.table)[view.cells.row_at(2)]
    QTest.keyClicks(view, "t")
    user.wait()
    user.keys("Return")
    assert column(user.tab.table)[column(user.tab.table, "a").index("t")] == seen
    assert column(view.table)[view.cells.row_at(0)] == ("r108" if resorted else "r107")


def test_quitting_tells_of_refused_text_even_after_a_save(user, tmp_path):
    user.example("normal-mean")
    user.will_pick(tmp_path / "work.bayes")
    box = user.start_typing("Points", "1, 2, 3, x")
    user.keys("Ctrl+S")
    user.keys("Ctrl+Q")
    assert "“Points” holds text" in QApplication.activeModalWidget().text()
    answer(user, "Correct it")
    assert user.window.isVisible() and box.text() == "1, 2, 3, x"
    user.keys("Ctrl+Q")
    answer(user, "Don’t save")
    assert not user.window.isVisible()


def test_the_table_window_saves(user, tmp_path):
    open_rows(user, tmp_path)
    user.will_pick(tmp_path / "work.bayes")
    user.keys("Ctrl+T")
    window = user.window.findChild(TableWindow)
    assert QTest.qWaitForWindowActive(window)
    user.click_cell(window.grid, 0, 0)
    user.type("typed")
    user.keys("Ctrl+S")
    assert column(saved(tmp_path / "work.bayes", "data"))[0] == "typed"


def test_the_recovery_copy_holds_typed_cut_points(user, tmp_path):
    pd.DataFrame({"x": np.arange(40) * 1.5, "c": [*"ab"] * 20}).to_csv(
        tmp_path / "t.csv", index=False
    )
    user.keys("Ctrl+3")
    user.drop(tmp_path / "t.csv")
    user.tab.show_view(selected=("x",), sheet="states")
    user.wait()
    user.start_typing("Cut points of x", "20")
    assert len(work_with_typing(user.window, user.store).document.network.by_name["x"].states) == 2
    assert len(user.tab.document.by_name["x"].states) == 3


def test_a_start_is_typed_ahead_of_its_run_or_else_refused_aloud(user, monkeypatch, qtbot):
    user.example("em-mixture")
    user.tab.show_view(step=0)
    user.wait()
    table = type_in_first_box(user, "M step", "0.25")
    free, run = threading.Event(), jobs.Job.run
    monkeypatch.setattr(jobs.Job, "run", lambda *given: free.wait(60) and run(*given))
    user.tab._veil._pause.setInterval(600_000)
    at = table.currentIndex()
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    for typed, veiled in (("1.5", False), ("2.5", True)):
        click_now(table, at.row(), at.column() + 1)
        QTest.keyClick(table, Qt.Key.Key_F2)
        QTest.keyClicks(QApplication.focusWidget(), typed)
        if veiled:
            user.tab._veil._pause.start(0)
            qtbot.waitUntil(lambda: user.tab.is_stale)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    free.set()
    user.wait()
    start = user.tab.document.mixture.start
    assert (start.weights[0], start.means[0][0]) == (0.25, 1.5)
    assert "“2.5” was not entered" in user.notices


def test_new_rows_are_typed_one_below_another_in_a_sorted_table(user, tmp_path):
    before = column(open_rows(user, tmp_path).table)
    user.keys("Ctrl+T")
    window = user.window.findChild(TableWindow)
    assert QTest.qWaitForWindowActive(window)
    user.click(window.grid.header.viewport(), QPoint(20, 8))
    user.click_cell(window.grid, 8, 0)
    for name in ("a1", "a2"):
        for typed, key in ((name, "Tab"), ("u", "Tab"), ("x", "Return")):
            user.type(typed)
            user.keys(key)
    assert column(user.tab.table) == [*before, "a1", "a2"]


def test_the_current_column_stays_when_its_row_leaves_the_filter(user):
    user.example("watermelon-naive")
    user.tab.open(next(term for term in user.tab.terms.shown() if term.path == "prior/0"))
    user.click("Show only the marked rows")
    view = user.tab.grid.view
    user.click_cell(view, 1, len(view.table.columns) - 1)
    user.type("no")
    user.keys("Return")
    assert view.column.name == "ripe"


def test_a_table_that_has_loaded_gets_no_part_of_a_number(user, tmp_path):
    open_rows(user, tmp_path, "second")
    open_rows(user, tmp_path, "first", 201)
    (tmp_path / "third.csv").write_text("a,c\nu,x\nv,y\nu,y\n")
    user.start_typing("Smoothing λ", "0.0")
    open_file(user.window, tmp_path / "third.csv")
    user.wait()
    QTest.keyClicks(QApplication.focusWidget() or user.window, "5")
    user.keys("Return")
    assert (user.tab.document.table, user.tab.document.smoothing) == ("third", 1)


def test_a_submenu_is_about_the_node_as_it_has_been_renamed(user):
    user.example("snow")
    user.tab.editor.select("snow")
    user.tab.canvas.setFocus()
    user.keys("F2")
    user.type("Zed")
    user.menu("Network", "Observe", "yes")
    assert user.tab.document.finding("Zed").states == ("yes",)


def test_a_notice_is_answered_as_it_was_asked(user, tmp_path):
    user.will_pick(tmp_path / "work.bayes")
    user.enter("Heads", "9")
    user.example("coin-one-toss")
    user.keys("Ctrl+S")
    user.start_typing("α", "37")
    user.click("Show my work")
    assert user.tab.document.coin.heads == 9
