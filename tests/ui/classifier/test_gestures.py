"""Typing a message, dragging the threshold, cut points, and edits in the grid."""

from PySide6.QtWidgets import QAbstractButton, QPlainTextEdit

from tests.engine.classifier.tables import SAMPLES
from tests.ui.clipping import clipped
from workbench.results.figure import Handle
from workbench.ui.widgets.labels import PassageLabel

from .reading import case, click_line, lines, open_rows, plot


def test_a_message_is_judged_as_it_is_typed_and_undone_at_once(user):
    user.example("spam")
    box = user.find("message", QPlainTextEdit)
    user.click(box.viewport())
    user.keys("Ctrl+A", box)
    user.type("see you", box)
    user.wait()
    assert "class = ham" in user.headline and "× “you”" in lines(user)
    passage = user.part(PassageLabel)
    passage.setFocus()
    user.keys("Tab", passage)
    user.keys("Return", passage)
    assert user.opened.path.startswith("evidence/0/") and user.marked_rows
    user.keys("Ctrl+Z", box)
    assert box.toPlainText() == "Click for free lunch tomorrow"
    user.click("Words")
    click_line(user, "your", 4, "Most telling words")
    ignored = user.find("Words to ignore", QPlainTextEdit)
    user.click(ignored.viewport())
    user.keys("End", ignored)
    user.type(" click", ignored)
    user.wait()
    assert user.tab.document.ignored == "your click"
    assert not {"your", "click"} & set(lines(user, "Most telling words"))


def test_a_file_of_messages_is_read_as_words_at_once(user):
    user.keys("Ctrl+2")
    user.drop(SAMPLES / "spam.en.csv")
    assert "class = spam" in user.headline and "× “free”" in lines(user)
    listed = {key for key, button in user.tab.stack.buttons.items() if button.isVisible()}
    assert "words" in listed and not listed & {"map", "distributions"}
    user.tab.show_view(page="map")
    user.wait()
    assert user.headline == "The model reads only text"
    user.click(user.tab.notices.banners[-1].findChildren(QAbstractButton)[0])
    assert user.headline.startswith("The most telling words")


def test_dragging_the_threshold_sets_the_loss_of_a_miss(user):
    user.example("xor-evaluate")
    user.click("Naive")
    roc = plot(user, "ROC curve")
    handle = next(mark for mark in roc.figure.marks if isinstance(mark, Handle))
    at = roc.drawing.frame.point
    user.drag(roc, at(handle.x, handle.y), at(0.97, 0.97))
    (loss,) = user.tab.document.losses
    assert (loss.decided, loss.truth) == ("B", "A") and loss.amount > 1
    assert f"above {1 / (1 + loss.amount):.3f}" in user.words_in("foot")
    user.keys("Left", plot(user, "ROC curve"))
    assert (user.tab.losses or [0, [1]])[1][0] < loss.amount
    user.keys("Ctrl+Z")
    user.keys("Ctrl+Z")
    assert user.tab.document.losses == ()


def test_typed_cut_points_turn_a_density_into_bins(user):
    user.example("watermelon-naive")
    user.click("Columns")
    user.enter("Cut points of sugar", "0.2, 0.4")
    assert "× sugar > 0.4" in lines(user)
    user.choose("How sugar is read", "normal density")
    assert "× sugar = 0.46" in lines(user)
    user.click("Choose for me")
    assert user.headline.startswith("With ") and lines(user, "Steps of the selection")


def test_editing_a_cell_leaves_the_case_alone_and_a_click_does_not(user):
    user.example("watermelon-naive")
    before, grid = case(user), user.tab.grid.view
    user.double_click(grid.viewport(), grid.visualRect(grid.model().index(3, 1)).center())
    user.type("pale")
    user.keys("Return")
    user.click_cell(grid, 5, 1)
    user.type("pale")
    user.keys("Return")
    user.click_cell(grid, 2, 1)
    user.keys("Delete", grid)
    assert [user.tab.table["color"].text(row) for row in (3, 5, 2)] == ["pale", "pale", None]
    assert case(user) == before
    user.click_cell(grid, 5, 2)
    assert dict(case(user))["color"] == "pale"


def test_long_names_clip_no_control(user, tmp_path):
    name, value = "present_employment_since_in_whole_years", "no_checking_account_at_this_bank"
    rows = f"{value},1.5,{value}_good a,2.5,bad {value},3.5,bad a,0.5,{value}_good " * 6
    open_rows(user, tmp_path, name, f"{name},{name}_number,class_{name}", rows)
    for control in "Columns", "Losses", "Set the class prior", "ODE", "Evaluate":
        user.click(control)
        assert clipped(user.window) == [], control
