import re

import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from tests.ui.clipping import clipped
from tests.ui.user import plain, texts
from workbench.report.tex import formula
from workbench.ui.classroom.answers import hidden


def said(user):
    return "".join(plain(banner.label) for banner in user.window.practice.said.banners)


def answer(user, typed):
    """Into whatever has the focus."""
    user.type(typed)
    user.keys("Return")
    return said(user)


@pytest.fixture
def student(user):
    user.example("watermelon-naive")
    user.keys("F6")
    user.click_cell(user.table, 0, 1)
    return user


def test_a_wrong_answer_is_explained_and_a_right_one_uncovers_the_number(student):
    assert "not a number" in answer(student, "half")
    assert "Laplace" in answer(student, "9/19")
    assert "none of the usual" in answer(student, "0.123")
    assert texts(student.table)[0][1] == "?"
    assert "Right" in answer(student, "47.1%")
    assert texts(student.table)[0][1] == "8/17 0.471" and student.opened.path == "prior/0"
    student.keys("Return")
    assert student.tab.display.hides(student.tab.terms.asked[-1]) and not said(student)


@pytest.mark.parametrize("keys", [["F6"], ["Ctrl+1", "Ctrl+2"]])
def test_a_question_ends_with_the_hiding_or_the_tab(student, keys):
    assert student.window.practice.isVisible()
    for each in keys:
        student.keys(each)
    assert student.tab.name == "classifier" and not student.window.practice.isVisible()


def test_the_working_of_the_asked_number_keeps_its_counts_to_itself(student):
    assert student.opened.fraction() == "8/17"
    assert not re.search("8|17", formula(student.tab.working.formula.node))


@pytest.mark.parametrize("way", ["click", "enter", "button"])
def test_the_answer_shows_on_request(student, way):
    if way == "click":
        student.click_cell(student.table, 0, 1)
    elif way == "enter":
        student.keys("Return")
    else:
        student.click("Show the answer")
    assert texts(student.table)[0][1] == "8/17 0.471" and not student.window.practice.isVisible()


def test_escape_leaves_it_hidden_and_gives_the_focus_back(student):
    student.keys("Escape")
    assert texts(student.table)[0][1] == "?" and not student.window.practice.isVisible()
    assert QApplication.focusWidget() is student.table
    student.keys("Return")
    assert "Exactly" in answer(student, "8/17")


def test_the_question_follows_a_change_of_the_model_and_ends_with_its_view(student):
    answer(student, "9/19")
    student.tab.set_field("smoothing", 1.0, "λ")
    student.wait()
    assert not said(student)
    student.keys("Return")
    assert "Exactly" in said(student)
    student.click("Structure")
    assert not student.window.practice.isVisible()


@pytest.mark.parametrize("example", ["coin-prior-against-data", "li-hang", "snow", "em-hard"])
def test_another_one_has_other_numbers_and_undo_brings_the_last_back(user, example):
    user.example(example)
    user.keys("F6")
    user.tab.terms.open(first := hidden(user.tab)[-1])
    seen = [user.store.document]
    for _ in range(2):
        user.click("Another one like this")
        assert user.store.document not in seen and not user.tab.view.revealed
        seen.append(user.store.document)
        (asked,) = user.tab.terms.trail_of([first.path])
        assert user.tab.display.hides(asked)
        assert "ight" in answer(user, f"{asked.value:.4e}")
    assert not any(entry.name.count("(") > 1 for entry in user.store.document.tables)
    user.menu("Edit", "Undo")
    assert user.store.document == seen[1]


def test_my_number_differs_works_on_a_number_in_plain_sight(user):
    user.example("watermelon-naive")
    viewport = user.table.viewport()
    point = user.table.visualRect(user.table.model().index(9, 2)).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
    QApplication.sendEvent(viewport, event)
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text() == "My number differs…")
    user.click(menu, menu.actionGeometry(action).center())
    user.type("6.80e-5", user.window.practice.box)
    user.click("Check")
    assert "rounded first" in said(user) and not user.window.practice.give_up.isVisible()


def test_another_example_ends_the_question(student):
    student.example("li-hang")
    assert not student.window.practice.isVisible()


def test_on_the_projector_one_click_uncovers(user):
    user.example("watermelon-naive")
    user.keys("F6")
    user.window.projection.start((1366, 768))
    user.wait()
    user.click_cell(user.table, 0, 1)
    assert "prior/0" in user.tab.view.revealed and not user.window.practice


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_is_clipped(user, language):
    user.store.prefer(language=language)
    user.wait()
    user.example("watermelon-naive")
    user.keys("F6")
    user.click_cell(user.table, 1, 1)
    answer(user, "4/11")
    assert clipped(user.window) == []
