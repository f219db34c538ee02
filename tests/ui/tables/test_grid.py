import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui import demo
from tests.ui.user import plain
from workbench.engine.tables.frames import as_table
from workbench.formats.tables.reader import read_table
from workbench.ui.tables.name_box import ColumnNameBox

NAVEL, DENSITY = 5, 7


@pytest.fixture
def grid(user):
    return demo.install(user).grid


def header_point(view, section):
    return QPoint(view.header.sectionViewportPosition(section) + 15, 10)


def shown(grid, column):
    return [grid.model.index(place, column).data() for place in range(grid.model.rowCount())]


def pick(user, *titles):
    """Follow the menu that has popped up."""
    for title in titles:
        menu = QApplication.activePopupWidget()
        menu.setActiveAction(next(a for a in menu.actions() if a.text() == title))
        if QApplication.activePopupWidget() is menu:
            user.keys("Return", menu)


def right_click(user, view, row, column):
    user.click_cell(view, row, column)
    at = view.visualRect(view.currentIndex()).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, view.viewport().mapToGlobal(at))
    QApplication.sendEvent(view.viewport(), event)


def test_changing_one_melon_moves_the_fraction_and_is_undone(user, grid):
    assert "0.625" in user.headline
    user.click_cell(grid.view, 0, NAVEL)
    user.type("FLAT")
    user.keys("Return")
    assert (shown(grid, NAVEL)[0], grid.view.currentIndex().row()) == ("flat", 1)
    assert "0.5" in user.headline
    user.keys("Ctrl+Z")
    assert "0.625" in user.headline


def test_a_label_is_set_from_the_context_menu(user, grid):
    right_click(user, grid.view, 0, NAVEL)
    pick(user, "Set to", "dented")
    assert shown(grid, NAVEL)[0] == "dented"


def test_sorting_keeps_the_rows_identities(user, grid):
    chosen, original = [], shown(grid, DENSITY)
    grid.row_chosen.connect(chosen.append)
    grid.view.scrollTo(grid.model.index(0, DENSITY))
    for expected in (sorted(original), sorted(original)[::-1]):
        user.click(grid.view.header.viewport(), header_point(grid.view, DENSITY))
        assert shown(grid, DENSITY) == expected
    grid.show_row(9)
    assert (grid.view.currentIndex().row(), chosen) == (16, [])
    user.click_cell(grid.view, 0, DENSITY)
    user.type("0,5")
    user.keys("Return")
    assert (chosen, user.tab.table["density"].text(1)) == ([1], "0.5")


def test_rows_are_added_and_removed(user, grid):
    user.click("Add a row")
    user.type("18")
    user.keys("Return")
    assert shown(grid, 0)[-2:] == ["17", "18"]
    user.click_cell(grid.view, 0, 1)
    user.keys("Shift+Down")
    user.keys("Ctrl+Del")
    assert (shown(grid, 0)[0], len(user.tab.table)) == ("3", 16)
    assert user.tab.table.kinds["id"] == "identifier"


def test_copy_paste_and_clear(user, grid):
    user.click_cell(grid.view, 0, 1)
    user.keys("Shift+Down")
    user.keys("Shift+Right")
    user.keys("Ctrl+C")
    assert QGuiApplication.clipboard().text().split() == ["green", "curled", "dark", "curled"]
    user.keys("Del")
    assert shown(grid, 2)[:3] == ["", "", "curled"]
    assert "Missing: 2 (12%)" in grid.model.headerData(2, Qt.Orientation.Horizontal, 3)
    user.click_cell(grid.view, 16, 1)
    user.keys("Ctrl+V")
    assert shown(grid, 1)[16:] == ["green", "dark"]


def test_a_refused_name_stays_to_be_mended(user, grid):
    user.double_click(grid.view.header.viewport(), header_point(grid.view, 1))
    user.type("root")
    user.keys("Return")
    assert "already a column" in plain(grid.complaint)
    user.type("<b>")
    user.keys("Return")
    assert (list(user.tab.table.kinds)[1], grid.model.sorting) == ("root<b>", None)


def test_a_double_click_beside_the_columns_renames_none(user, grid):
    header = grid.view.header
    header.setStretchLastSection(False)
    for section in range(header.count()):
        header.resizeSection(section, 10)
    beside = QPoint(header.viewport().width() - 3, 10)
    assert header.logicalIndexAt(beside) == -1
    user.double_click(header.viewport(), beside)
    assert not header.findChildren(ColumnNameBox)


def test_columns_and_kinds_from_the_menu(user, grid):
    right_click(user, grid.view, 0, 0)
    pick(user, "Kind", "Numeric")
    assert user.tab.table.kinds["id"] == "numeric"
    user.click("Table commands")
    pick(user, "Remove the column")
    assert "id" not in user.tab.table


def test_only_the_marked_rows(user, grid):
    user.tab.terms.open(user.tab.result.answers[0])
    user.wait()
    assert "5 of 17 rows marked" in plain(grid.heading)
    user.click("Show only the marked rows")
    assert shown(grid, 0) == ["1", "2", "3", "4", "5"]


def test_saving_and_closing(user, grid, tmp_path):
    user.will_pick(tmp_path / "melons")
    user.menu("File", "Save the table as CSV…")
    assert read_table(tmp_path / "melons.csv").digest == user.tab.table.digest
    user.menu("File", "Close the table")
    assert (user.store.table("demo"), grid.model.rowCount()) == (None, 0)


def test_a_large_table_is_sorted_and_edited_by_jobs(user, grid):
    rows = 100_000
    labels = {"navel": ["hollow", "flat"], "ripe": ["yes", "no", "yes", "yes"]}
    frame = pd.DataFrame({k: pd.Categorical(np.resize(v, rows)) for k, v in labels.items()})
    table = as_table(frame.assign(x=np.arange(rows, 0, -1) / 2))
    store = user.store
    store.edit(store.document.replacing_table("demo", store.tables.add(table)), "")
    user.wait()
    user.click(grid.view.header.viewport(), header_point(grid.view, 2))
    assert (grid.model.index(0, 2).data(), grid.model.row_at(0)) == ("0.5", rows - 1)
    user.click_cell(grid.view, 0, 0)
    user.keys("Ctrl+A")
    user.keys("Ctrl+X")
    assert "at once" in plain(grid.complaint)
    assert user.tab.table is table
    user.click_cell(grid.view, 0, 2)
    for text in ("7", "8"):
        user.type(text)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        QApplication.processEvents()
    user.wait()
    assert user.tab.table["x"].numbers[-2:].tolist() == [8, 7]
