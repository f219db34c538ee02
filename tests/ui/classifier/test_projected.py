"""The Classifier on the projector, where the case and the losses are changed in place."""

import pytest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from tests.ui.user import texts

from .reading import case, click_line, lines, table


@pytest.fixture
def room(user):
    user.window.projection.start((1280, 720))
    user.wait()
    return user


def click_factor(user, start):
    click_line(user, next(first for first in lines(user) if first.startswith(start)), 0)


def type_over(user, typed):
    user.keys("Ctrl+A")
    user.type(typed)
    user.keys("Return")


def data_columns(user):
    return [cell.content for cell in table(user, "Data").header[1:]]


def test_a_value_is_chosen_and_a_number_typed_in_the_table_of_factors(room):
    room.example("watermelon-naive")
    for value in "crisp", "unknown", "dull":
        click_factor(room, "× sound")
        menu = QApplication.activePopupWidget()
        menu.setActiveAction(next(each for each in menu.actions() if each.text() == value))
        room.keys("Return", menu)
        assert dict(case(room)).get("sound", "unknown") == value
    room.window.activateWindow()
    room.wait()
    click_factor(room, "× sugar")
    type_over(room, "0.1")
    assert "× sugar = 0.1" in lines(room)
    click_factor(room, "× sugar")
    type_over(room, "sweet")
    assert dict(case(room))["sugar"] == "0.1" and "sweet" in room.notices


def test_a_counted_row_becomes_the_case(room):
    room.example("watermelon-naive")
    room.click_cell(table(room, "Data"), 9, 1)
    assert dict(case(room))["sound"] == "crisp" and "ripe = no" in room.headline


def test_a_message_is_typed_and_tinted_in_one_box(room):
    room.example("spam-by-hand")
    box = room.find("message", QPlainTextEdit)
    room.click(box.viewport())
    room.keys("Ctrl+A", box)
    room.keys("Backspace", box)
    assert box.isVisible() and case(room) == ()
    room.type("big lunch. cash", box)
    room.wait()
    assert "class = ham" in room.headline
    assert [each.cursor.selectedText() for each in box.extraSelections()] == ["lunch", "cash"]
    for _ in range(2):
        room.keys("Left", box)
    room.click(box.viewport(), box.cursorRect().center())
    assert room.opened.path == "evidence/0/cash"
    marked = [row[1] for row in texts(table(room, "Data")) if "cash" in row[1]]
    assert marked == ["win cash now", "cash for lunch"]


def test_a_long_message_shows_the_words_around_the_counted_one(room):
    room.example("spam")
    click_line(room, "× “tomorrow”", 2)
    rows = table(room, "Data")
    marked = [row[1] for r, row in enumerate(texts(rows)) if rows.cell(r, 1).ground == "mark"]
    assert len(marked) == 5 and all(
        "tomorrow" in each.lower() and len(each) < 25 for each in marked
    )


def test_a_loss_is_typed_in_place_and_the_slider_follows_the_entry(room):
    room.example("three-grades")
    click_line(room, "● first", 3, "Loss matrix")
    type_over(room, "1")
    assert "grade = first" in room.headline and room.tab.document.losses == ()
    room.keys("Ctrl+Z")
    click_line(room, "▲ second", 1, "Loss matrix")
    room.keys("Return")
    room.slide("Change a loss", 0.9)
    assert "grade = third" in room.headline


def test_the_data_panel_has_the_columns_of_densities_and_bins(room):
    room.example("iris-generative")
    assert data_columns(room) == ["petal length", "species"]
    room.example("watermelon-naive")
    room.tab.set_field("family", "kdb", "")
    room.tab.set_field("k", 0, "")
    room.wait()
    click_line(room, next(first for first in lines(room) if "sugar" in first), 1)
    assert data_columns(room) == ["sugar", "ripe"]
