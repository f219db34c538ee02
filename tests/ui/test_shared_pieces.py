import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLineEdit
from shiboken6 import isValid

from tests.ui.demo import install
from tests.ui.user import plain
from workbench.engine.message import Problem
from workbench.results.grid import TermGrid
from workbench.results.notation import Text
from workbench.ui.core import computation
from workbench.ui.widgets.math_layout import paragraph


@pytest.fixture
def demo(user):
    return install(user)


def test_a_number_opens_down_to_its_rows_and_back(user, demo):
    user.click_cell(user.find("Terms"), 1, 1)
    assert user.opened.path == "odd"
    user.click_operand("share")
    assert plain(demo.working.sentence) == "Of the 8 rows, 5 are hollow."
    assert user.marked_rows == [0, 1, 2, 3, 4]
    user.click_operand("among")
    assert user.marked_rows == list(range(8))
    user.click("Back")
    assert user.opened.path == "share"


def test_operands_open_from_the_keyboard(user, demo):
    demo.working.formula.setFocus()
    user.keys("Right")
    user.keys("Return")
    assert user.opened.path == "λ"
    user.keys("Backspace")
    assert user.opened.path == "share"


def test_a_drag_is_one_undo_step_and_the_working_follows_it(user, demo):
    user.click_cell(user.find("Terms"), 0, 1)
    user.slide("Smoothing", 1)
    assert (user.opened.fraction(), len(user.store.history.steps)) == ("10/23", 1)
    user.keys("Ctrl+Z")
    assert user.opened.fraction() == "5/8"
    user.keys("Ctrl+Y")
    assert demo.document.smoothing == 5


def test_typed_numbers_are_kept_exactly_and_undo_works_from_the_box(user, demo):
    user.enter("Smoothing", "1/3")
    assert demo.document.smoothing == 1 / 3
    user.keys("Ctrl+Z")
    assert (demo.document.smoothing, user.find("Smoothing", QLineEdit).text()) == (0, "0")


@pytest.mark.parametrize(
    ("typed", "cause"), [("abc", "not a number"), ("-1", "at least 0"), ("1,000", "two ways")]
)
def test_bad_input_is_explained_beside_its_box(user, demo, typed, cause):
    user.enter("Smoothing", typed)
    box = user.find("Smoothing", QLineEdit)
    assert cause in plain(box.parent().complaint)
    assert (box.text(), len(user.store.history.steps)) == (typed, 0)
    user.keys("Escape")
    assert (box.text(), box.parent().complaint.isVisible()) == ("0", False)


def test_folded_controls_work(user, demo):
    user.click("More")
    user.click("Filled")
    user.click("Unripe")
    assert (demo.document.filled, user.headline[:18]) == (False, "The share is 0.222")


def test_a_handle_moves_by_mouse_and_keys_and_escape_takes_a_drag_back(user, demo):
    plot = user.find("Bump")
    at = plot.drawing.frame.point
    user.drag(plot, at(0.5, 0), at(0.8, 2))
    user.keys("Left")
    assert demo.document.place == 0.79
    user.drag(plot, at(0.79, 0), at(0.2, 0), release=False)
    user.keys("Escape")
    user.release(plot, at(0.2, 0))
    assert (demo.document.place, len(user.store.history.steps)) == (0.79, 2)


def test_plot_labels_do_not_overlap(user, demo):
    places = [caption.place for caption in user.find("Bump").drawing.captions]
    assert len(places) == 5
    assert not any(a.intersects(b) for i, a in enumerate(places) for b in places[:i])


def test_playback_steps_plays_and_gives_its_reason(user, demo, qtbot):
    user.click("One step forward")
    user.click("One step forward")
    user.click("One step back")
    assert (demo.view.step, demo.playback.reason.isVisible()) == (1, False)
    user.choose("Speed", "16×")
    user.click("Play")
    qtbot.waitUntil(lambda: not demo.playback.is_playing)
    assert (demo.view.step, plain(demo.playback.reason)) == (3, "Nothing moves.")
    user.slide("Current step", 0)
    assert (demo.view.step, len(user.store.history.steps)) == (0, 0)


def test_a_hidden_answer_shows_nowhere_until_it_is_clicked(user, demo):
    user.store.show(replace(user.store.view, hiding=True))
    user.wait()
    table = user.find("Terms")
    assert "0.625" not in user.headline + repr(demo.working.formula.node).replace(
        "Term(navel: 0.625)", ""
    )
    assert table.model().index(0, 1).data() == "?"
    assert [caption.words for caption in user.find("Bump").drawing.captions] == ["drag"]
    user.click_cell(table, 0, 1)
    user.click("Show the answer")
    assert table.model().index(0, 1).data() == "5/8 0.625"


def test_during_a_drag_the_running_job_is_shown_and_only_the_newest_follows(user, demo):
    gate, asked = threading.Event(), []

    def slow(n):
        asked.append(n)
        gate.wait()
        return n

    def peek(n):
        return demo.inputs.peek("Slow", slow, n, subject="one drag")

    assert [peek(n) for n in (1, 2, 3)] == [None] * 3
    gate.set()
    user.wait()
    peek(3)
    user.wait()
    assert (asked, peek(3)) == ([1, 3], 3)


def test_cancel_stops_a_job_and_drops_its_result(user, demo, qtbot):
    def endless():
        while True:
            yield 0.5

    results = []
    demo.start("Endless", endless, results.append)
    qtbot.waitUntil(lambda: user.window.status.progress.value() == 500)
    user.click("Cancel")
    assert (results, user.window.jobs.running, user.window.status.cancel.isVisible()) == (
        [],
        {},
        False,
    )


def test_a_jobs_problem_is_shown(user, demo):
    def refuse():
        raise Problem("Too few rows.")

    demo.start("Refuse", refuse, print)
    user.wait()
    assert user.notices == "Too few rows."


def test_a_formula_too_wide_for_its_line_breaks_between_words(user):
    names = "P(bronchitis, either, tuberculosis, 1,000,000)"
    page = paragraph([Text(names)], 17, 130)
    pieces = [box.glyphs[0] for _, _, box in page.placed]
    assert "".join(pieces) == names
    assert len(pieces) > 1 and all(piece.endswith(" ") for piece in pieces[:-1])


def test_a_long_table_widens_for_the_rows_that_scroll_into_sight(user, demo):
    table, wide = user.find("Terms"), "a name much wider than the others"
    rows = [[wide if row == 100 else "x", ""] for row in range(200)]
    table.show_grid(TermGrid("Long", ["Name", ""], rows, stretch=[1]))
    user.wait()
    needed = table.fontMetrics().horizontalAdvance(wide)
    assert table.columnWidth(0) < needed
    table.scrollTo(table.model().index(100, 0))
    assert table.columnWidth(0) > needed


def test_a_replaced_tab_starts_no_job_that_would_outlive_it(user, monkeypatch):
    user.example("em-hard")
    for name in ("_GRACE", "_LEAST_GRACE"):
        monkeypatch.setattr(computation, name, 0)
    old = user.tab
    user.window.projection.start((1024, 768))
    old.redraw()  # As one of its timers may, before Qt deletes it.
    QApplication.sendPostedEvents(old.window(), QEvent.Type.DeferredDelete)
    user.wait()
    assert not isValid(old)
    assert user.headline.startswith("Start: PA 0.2, PB 0.7")
