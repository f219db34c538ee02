import pytest
from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit

from tests.ui.demo import install
from tests.ui.user import plain
from workbench.ui.classroom.answers import hidden
from workbench.ui.classroom.scenes import go_to
from workbench.ui.tables.rename_window import RenameWindow


def titles(user):
    return [str(scene.title) for scene in user.store.lesson.scenes]


def prepare(user):
    demo = install(user)
    for name, smoothing in (("One", "1"), ("Two", "2"), ("<b>&Three", "3")):
        user.enter("Smoothing", smoothing)
        user.keys("Ctrl+M")
        user.type(name)
    return demo


def test_scenes_are_captured_and_paged_through_wherever_the_focus_is(user):
    demo = prepare(user)
    assert titles(user) == ["One", "Two", "<b>&Three"]
    assert plain(user.window.status.label) == "3 / 3 · <b>&Three"
    demo.grid.view.setFocus()
    user.keys("PgUp")
    assert demo.document.smoothing == 2
    user.enter("Smoothing", "4")
    user.keys("PgUp")
    assert demo.document.smoothing == 1
    user.keys("Ctrl+Z")
    assert (demo.document.smoothing, user.store.lesson.place) == (4, 1)
    user.click(user.find("Scene’s note", QPlainTextEdit).viewport())
    user.keys("PgDown")
    assert demo.document.smoothing == 3


def test_scenes_are_reordered_updated_and_deleted_and_all_of_it_undoes(user):
    prepare(user)
    before, scenes = user.store.lesson, user.find("Scenes", QListWidget)
    user.enter("Smoothing", "5")
    user.click_cell(scenes, 0, 0)
    user.click("Update")
    user.click("Move the scene down")
    user.keys("Alt+Down", scenes)
    assert titles(user) == ["Two", "<b>&Three", "One"]
    assert user.store.lesson.scenes[2].document.em.smoothing == 5
    user.click_cell(scenes, 0, 0)
    user.click("Delete the scene")
    assert titles(user) == ["<b>&Three", "One"]
    user.keys("Return", scenes)
    assert user.tab.document.smoothing == 3
    for _ in range(5):
        user.click("Undo")
    assert user.store.lesson == before


def test_a_note_is_typed_as_one_step_and_hides_with_the_answers(user):
    prepare(user)
    box = user.find("Scene’s note", QPlainTextEdit)
    user.click(box.viewport())
    user.type("It is 8/17.")
    user.wait()
    assert user.notices == "It is 8/17."
    user.tab.grid.view.setFocus()
    user.keys("F6")
    assert user.notices == box.toPlainText() == ""
    user.click("Undo")
    assert str(user.store.lesson.scenes[2].note) == ""


def test_a_clicker_uncovers_each_answer_then_the_headline_then_turns(user):
    demo = prepare(user)
    user.keys("PgUp")
    user.click("Hide the answers")
    assert [term.path for term in hidden(demo)] == ["share", "odd"]
    user.keys("PgDown")
    assert (demo.view.revealed, user.opened.path) == (("share",), "share")
    user.keys("PgDown")
    user.keys("PgUp")
    assert demo.view.revealed == ("share",)
    user.keys("PgDown")
    assert "share is" not in user.headline
    user.keys("PgDown")
    assert "The share is 0.500" in user.headline
    user.keys("PgDown")
    assert demo.document.smoothing == 3


def test_with_no_lesson_the_page_keys_scroll_as_usual(user):
    view = install(user).grid.view
    user.click_cell(view, 0, 0)
    user.keys("PgDown", view)
    assert view.currentIndex().row() > 1


def test_a_new_scene_starts_with_no_note(user):
    user.example("em-hard")
    user.keys("Ctrl+M")
    assert (str(user.store.lesson.scenes[0].note), user.notices) == ("", "")


@pytest.mark.parametrize("example", ["rule-rare-cause", "watermelon-naive", "em-do-batzoglou"])
def test_answers_are_uncovered_in_the_order_of_the_working(user, example):
    user.example(example)
    user.keys("F6")
    asked, opened = [term.path for term in user.tab.shown.answers], []
    while hidden(user.tab):
        user.keys("PgDown")
        opened.append(user.opened)
        assert [term.path for term in user.opened.operands() if user.tab.display.hides(term)] == []
    paths = [term.path for term in opened]
    rivals = [i for i, path in enumerate(paths) if "posterior" in path and path not in asked]
    assert all(index > paths.index(asked[-1]) for index in rivals)


def test_a_correction_is_carried_to_every_scene_and_the_table_is_renamed_in_all(user):
    user.example("watermelon-naive")
    for _ in range(2):
        user.keys("Ctrl+M")
    for row in (0, 1):
        user.click_cell(user.tab.grid.view, row, 1)
        user.type("light")
        user.keys("Return")
    assert "2 scenes have “watermelon” as it was before" in user.notices
    user.click("Correct it in every scene")
    user.menu("File", "Rename the table…")
    box = user.window.findChild(RenameWindow).findChild(QLineEdit)
    user.type(" ", box)
    user.keys("Return", box)
    assert "1 to 100 characters" in plain(box.parent().complaint)
    user.type("melons", box)
    user.keys("Return", box)
    go_to(user.store, 0)
    names = [entry.name for entry in user.store.document.tables]
    assert "melons" in names and not any("watermelon" in name for name in names)
    assert (user.tab.document.table, user.tab.table["color"].text(1)) == ("melons", "light")
