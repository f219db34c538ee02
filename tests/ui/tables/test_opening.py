import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.clipping import clipped
from tests.ui.user import plain
from workbench.ui.tables.import_panel import ImportPanel
from workbench.ui.tables.table_window import TableWindow

MELONS = "色泽;密度;好瓜\n青绿;0,697;是\n乌黑;0,774;是\n浅白;0,245;否\n青绿;0,243;否\n"


def beside(user, kind):
    """The panel of this kind, with the keyboard's focus."""
    panel = next((p for p in user.window.findChildren(kind) if p.isVisible()), None)
    assert panel is None or QTest.qWaitForWindowActive(panel)
    return panel


def complaints(panel):
    return " ".join(plain(banner.label) for banner in panel.notices.banners)


def drop(user, path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    user.drop(path)


def test_a_clean_file_opens_at_once_and_says_what_was_assumed(user, tmp_path):
    drop(user, tmp_path / "melons.csv", MELONS, "gbk")
    assumed = "4 rows, 3 columns; GBK, separated by semicolons, decimal commas, names on line 1."
    assert f"{assumed} The class is “好瓜”." in user.notices
    assert (user.tab.name, beside(user, ImportPanel)) == ("classifier", None)
    user.keys("Ctrl+Z")
    assert user.store.table("melons") is None
    user.menu("File", "Recent files", str(tmp_path / "melons.csv"))
    assert len(user.tab.table) == 4


def test_the_preview_follows_the_settings(user, tmp_path):
    drop(user, tmp_path / "melons.csv", MELONS, "gbk")
    user.click("Import settings…")
    panel = beside(user, ImportPanel)
    user.choose("Encoding", "UTF-8")
    assert "Line 1 is not valid UTF-8" in complaints(panel)
    assert not panel.accepting.isEnabled()
    user.choose("Encoding", "GBK")
    user.choose("Header", "no header")
    assert len(panel.table) == 5
    user.choose("Header", "line 1")
    user.enter("Missing marks", "浅白, ?")
    user.click_cell(panel.view, 0, 1)
    user.choose("Kind", "Identifier")
    assert user.tab.table.usable == ("色泽", "密度", "好瓜")
    user.click("Use these settings")
    assert user.tab.document.table == "melons"
    assert (user.tab.table.usable, user.tab.table["色泽"].text(2)) == (("色泽", "好瓜"), None)


def test_a_doubt_opens_the_panel_at_its_line(user, tmp_path):
    drop(user, tmp_path / "t.tsv", "x\tc\n12\ta\n1,234\tb\n")
    panel = beside(user, ImportPanel)
    assert ("line 3" in complaints(panel), panel.preview.line) == (True, 3)
    user.choose("Decimal mark", "1.234,5")
    assert complaints(panel) == ""
    user.click("Use these settings")
    assert user.tab.table["x"].numbers.tolist() == [12, 1.234]


def test_a_failure_leaves_the_work_and_opens_the_panel(user, tmp_path):
    before = user.store.document
    drop(user, tmp_path / "t.csv", "a,b\n1,2\n3,4\n5,6,7\n8,9\n")
    assert user.store.document is before
    assert "t.csv was not opened. Line 4" in user.notices
    assert "4 │ 5,6,7" in beside(user, ImportPanel).lines.toPlainText()
    user.choose("Separator", "semicolons")
    user.click("Open")
    assert list(user.tab.table.kinds) == ["a,b"]


def test_another_sheet(user, tmp_path):
    book = openpyxl.Workbook()
    for sheet, name in ((book.active, "p"), (book.create_sheet("Second"), "q")):
        for row in ([name, "class"], [0.5, "a"], [1.5, "b"]):
            sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    user.will_pick(tmp_path / "t.xlsx")
    user.keys("Ctrl+O")
    user.menu("File", "Import settings…")
    user.choose("Sheet", "Second")
    user.click("Use these settings")
    assert "q" in user.tab.table


def test_pasted_cells_become_a_table(user):
    QGuiApplication.clipboard().setText(MELONS.replace(";", "\t"))
    user.keys("Ctrl+Shift+V")
    assert user.tab.table["密度"].text(0) == "0.697"
    QGuiApplication.clipboard().clear()
    user.keys("Ctrl+Shift+V")
    assert "clipboard holds no text" in user.notices


def test_a_table_is_typed_from_nothing(user):
    user.keys("Ctrl+N")
    editor = beside(user, TableWindow)
    for cell in ["red", "0.5", "?", "Y", "red", "1.5", "?", "Y", "green", "2", "?", "N"]:
        user.type(cell)
        user.keys("Tab")
    user.keys("Shift+F2")
    user.type("colour")
    user.keys("Return")
    table = user.tab.table
    assert (len(table), table.usable) == (3, ("colour", "x2", "class"))
    assert table.kinds["x2"] == "numeric"
    user.keys("Ctrl+Z")
    assert "x1" in editor.grid.table
    user.click("Done")
    assert beside(user, TableWindow) is None


def test_a_paste_into_an_empty_table_brings_its_names(user):
    QGuiApplication.clipboard().setText(MELONS)
    user.keys("Ctrl+N")
    editor = beside(user, TableWindow)
    user.keys("Ctrl+V")
    assert editor.grid.table.usable == ("色泽", "密度", "好瓜")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_panels_follow_the_language_and_clip_nothing(user, tmp_path, language):
    drop(user, tmp_path / "t.tsv", "x\tc\n12\ta\n1,234\tb\n")
    user.menu("File", "Edit the table…")
    user.store.prefer(language=language, theme="dark")
    user.wait()
    for kind in (ImportPanel, TableWindow):
        panel = user.window.findChild(kind)
        assert clipped(panel) == []
        assert panel.windowTitle().startswith(("Import", "Edit")) == (language == "en")


def type_rows(user, *rows):
    for row in rows:
        for place, cell in enumerate(row.split(), 1):
            user.type(cell)
            user.keys("Tab" if place < len(row.split()) else "Return")


def test_enter_after_tabs_starts_the_next_row(user):
    user.keys("Ctrl+N")
    editor = beside(user, TableWindow)
    user.click(user.find("Remove the column"))
    editor.grid.setFocus()
    type_rows(user, "a S no", "b M yes", "a M", "b")
    assert user.tab.table.frame.astype(object).fillna("").to_numpy().tolist() == [
        ["a", "S", "no"],
        ["b", "M", "yes"],
        ["a", "M", ""],
        ["b", "", ""],
    ]


def test_the_untouched_network_follows_a_table_as_it_is_typed(user):
    start = user.store.document
    user.keys("Ctrl+N")
    type_rows(user, "a S ? no", "b M ? yes", "c M ? yes", "a S ? no")
    user.keys("Shift+F2")
    user.type("size")
    user.keys("Return")
    nodes = user.store.document.network.nodes
    assert [node.name for node in nodes] == ["size", "x2", "class"]
    assert nodes[0].states == ("a", "b", "c")
    while user.store.history.last:
        user.store.undo()
    assert user.store.document == start


def test_an_opened_table_replaces_an_untouched_example_and_no_work(user, tmp_path):
    drop(user, tmp_path / "first.tsv", MELONS)
    assert user.store.document.network.table == "first"
    assert len(user.store.history.steps) == 1
    drop(user, tmp_path / "second.csv", "a,b\nx,y\nz,w\nx,y\n")
    user.keys("Ctrl+3")
    user.enter("Type arcs", "a -> b")
    assert user.headline.startswith("BIC")
    drawn = user.store.document.network
    user.keys("Ctrl+2")
    drop(user, tmp_path / "third.csv", "c,d\nx,y\nz,w\nx,y\n")
    assert user.store.document.network == drawn


def test_a_table_opened_in_the_network_tab_reaches_the_untouched_classifier(user, tmp_path):
    user.keys("Ctrl+3")
    drop(user, tmp_path / "first.tsv", MELONS)
    assert (user.store.view.tab, user.store.document.classifier.table) == ("network", "first")


def test_a_new_table_is_met_with_a_hint_and_no_other_table_s_numbers(user):
    user.keys("Ctrl+2")
    user.keys("Ctrl+N")
    assert user.notices.startswith("Type some rows")
    assert not user.tab.stack.isVisible()
    type_rows(user, "a S ? no", "b M ? yes", "a M ? yes")
    assert user.tab.stack.isVisible() and user.headline.startswith("This case is")


def test_keys_typed_ahead_of_a_busy_window_go_to_their_own_cells(user):
    user.keys("Ctrl+N")
    for key in "a\rb\rc\r":
        # Sent without a turn of the event loop, as keys that have queued up are.
        code = Qt.Key.Key_Return if key == "\r" else Qt.Key(ord(key.upper()))
        press = QKeyEvent(QKeyEvent.Type.KeyPress, code, Qt.KeyboardModifier.NoModifier, key)
        QApplication.sendEvent(QApplication.focusWidget(), press)
    user.wait()
    assert user.tab.table.frame["x1"].tolist() == ["a", "b", "c"]


def test_each_guess_about_the_rows_has_a_setting(user, tmp_path):
    rows = [f"{i + 0.5},{'ab-'[i % 3]},{'ny'[i % 2]}" for i in range(8)]
    lines = ["Q1,Q2,Q3", "Your age?,Which one?,Again?", *rows, "Total,32,"]
    drop(user, tmp_path / "t.csv", "\n".join(lines))
    assert (len(user.tab.table), user.tab.table["Q2"].text(2)) == (8, None)
    user.click("Import settings…")
    panel = beside(user, ImportPanel)
    user.choose("Data from", "line 4")
    user.click("Skip totals and footnotes")
    user.click("Take - . ~ for missing")
    assert list(panel.table.kinds) == ["Q1", "Q2", "Q3"]
    user.click("Use these settings")
    assert [user.tab.table["Q2"].text(row) for row in (0, 1, 7)] == ["b", "-", "32"]


def test_quotes_can_be_made_text(user, tmp_path):
    drop(user, tmp_path / "t.csv", 'label,text\nham,hi\nspam,"Win\nham,keys\nspam,32"\nham,bye\n')
    assert "lines 3 to 5" in complaints(beside(user, ImportPanel))
    user.choose("Quotes", "no quotes")
    user.click("Use these settings")
    assert len(user.tab.table) == 5


def test_the_column_with_no_name_can_be_chosen(user, tmp_path):
    drop(user, tmp_path / "t.csv", "x,y\n" + "a,0.5,u\nb,1.5,v\n" * 3)
    assert "one name too few" in complaints(beside(user, ImportPanel))
    user.choose("No name", "rightmost")
    user.click("Use these settings")
    assert list(user.tab.table.kinds) == ["x", "y", "#3"]


def test_a_network_in_a_foreign_format_is_no_table(user, tmp_path):
    before = user.store.document
    drop(user, tmp_path / "a.dsc", 'belief network "unknown"\nnode A {\n}\n')
    assert "DSC format" in user.notices
    assert (user.store.document, beside(user, ImportPanel)) == (before, None)


def test_a_text_that_the_classifier_reads_is_not_called_set_aside(user, tmp_path):
    rows = [f"{['ham', 'spam'][i % 2]}\tplease call number {i} back today" for i in range(30)]
    drop(user, tmp_path / "t.tsv", "\n".join(["label\tcomment", *rows]))
    assert "“comment” is read as words." in user.notices
    assert "Set aside" not in user.notices
