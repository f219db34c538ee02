import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPlainTextEdit

from tests.ui.em.screen import add_table, remarks, retype, texts
from tests.ui.user import plain, point_in
from workbench.results.em.coins import steps
from workbench.results.em.coins.model import coins_of
from workbench.results.figure import Curve
from workbench.results.memo import Pending
from workbench.ui.widgets.cells import PADDING
from workbench.ui.widgets.formula import Formula
from workbench.ui.widgets.term_table import TermTable


def coins(user):
    return coins_of(user.tab.inputs)


def end_of(user):
    return coins(user).terms.run.steps[-1][:2]


def test_hard_em_plays_to_its_end_and_says_why(user, qtbot):
    user.click("EM")
    assert user.headline.startswith("Start: PA 0.2, PB 0.7")
    user.choose("Speed", "16×")
    user.click("Play")
    qtbot.waitUntil(lambda: not user.tab.playback.is_playing)
    assert user.headline == "Iteration 2, M step: PA 0.333 → 0.333, PB 0.600 → 0.600"
    assert "changed nothing" in plain(user.tab.playback.reason)


def test_an_example_opens_at_rest_on_its_own_step(user):
    user.example("em-soft")
    user.click("Play")
    user.example("em-bound")
    playback = user.tab.playback
    assert (playback.is_playing, playback.index, playback.position) == (False, 2, 2)


def test_the_pictures_glide_to_a_step_taken_after_a_jump(user, qtbot):
    user.example("em-soft")
    user.click("To the end")
    playback, seen = user.tab.playback, []
    playback.moved.connect(lambda: seen.append(playback.position))
    user.click("One step back")
    qtbot.waitUntil(lambda: playback.position == playback.last - 1)
    assert seen[-1] == playback.last - 1
    assert seen == sorted(seen, reverse=True)


def test_a_glide_waits_for_a_run_that_is_still_being_computed(user, qtbot, monkeypatch):
    def pending(inputs):
        raise Pending

    user.example("em-watermelon")
    user.click("One step forward")
    monkeypatch.setattr(steps, "coins_of", pending)
    with qtbot.captureExceptions() as raised:
        user.keys("Ctrl+Z")
        user.tab.playback.moved.emit()
    assert (raised, user.tab.document.model, user.tab.result.status) == ([], "coins", "pending")


def test_half_steps_go_both_ways(user):
    user.example("em-hard")
    user.click("One step forward")
    assert user.headline == "Iteration 1, E step: the rounds go 3 to A, 2 to B"
    assert [user.table.cell(i, 3).term.value for i in range(5)] == [0, 1, 1, 0, 1]
    user.keys("Ctrl+.")
    assert user.opened.fraction() == "5/15"
    fraction = user.parts(Formula, "m")[1]
    assert [term.value for _, term in fraction.operands()] == [6, 10, 0.6]
    user.click("One step back")
    assert [term.value for _, term in fraction.operands()] == [6, 10]
    user.click("Soft")
    user.click("To the end")
    assert user.headline.endswith("PA 0.440 → 0.440, PB 0.440 → 0.440")
    assert "end equal" in remarks(user)


def test_a_number_opens_down_to_the_start_and_follows_the_iterations(user):
    user.example("em-soft")
    user.click_cell(user.table, 1, 3)
    assert user.opened.value == pytest.approx(0.6075, abs=1e-4)
    user.click_operand("coins/0/if/B/1")
    user.click_operand("coins/0/p/B")
    assert user.opened.value == 0.7
    user.click("One step forward")
    user.click("One step forward")
    assert user.opened.value == pytest.approx(0.528706, abs=1e-6)


def test_dragging_the_start_moves_the_whole_path_and_is_one_undo_step(user, qtbot):
    user.example("em-do-batzoglou")
    square = user.plot_in("plane")
    user.drag(square, point_in(square, 0.6, 0.5), point_in(square, 0.3, 0.9), release=False)
    path = next(mark for mark in square.figure.marks if isinstance(mark, Curve))
    assert (path.x[0], path.y[0]) == pytest.approx((0.3, 0.9), abs=0.01)
    assert (path.x[-1], path.y[-1]) == pytest.approx((0.519583, 0.796789), abs=1e-6)
    shown = coins(user).terms.share(3, 0, 0).value
    qtbot.waitUntil(lambda: user.table.cell(0, 3).term.value == shown)
    user.release(square, point_in(square, 0.3, 0.9))
    user.keys("Ctrl+Z")
    assert (user.tab.document.coins.pa, user.tab.document.coins.pb) == (0.6, 0.5)
    user.keys("Right", square)
    assert user.tab.document.coins.pa == pytest.approx(0.61)


def test_a_click_flips_a_toss(user):
    user.example("em-hard")
    table = user.table
    cell = table.visualRect(table.model().index(2, 0))
    user.click(table.viewport(), QPoint(cell.left() + PADDING + 20, cell.center().y()))
    assert coins(user).listed[2].tosses == "HHTTT"
    assert coins(user).terms.run.rounds.heads.tolist() == [3, 2, 2, 3, 2]


def test_typed_rounds_take_effect_and_bad_ones_are_explained(user):
    user.example("em-hard")
    user.click("Rounds")
    box = user.find("Typed rounds", QPlainTextEdit)
    user.click(box.viewport())
    user.keys("Ctrl+A", box)
    user.type("正正反; 9/12", box)
    user.wait()
    assert coins(user).terms.run.rounds.tosses.tolist() == [3, 12]
    user.type("x", box)
    assert "Round 2" in plain(box.parent().complaint)
    assert box.toPlainText().endswith("x") and coins(user).terms.run.rounds.heads.tolist() == [2, 9]
    user.keys("Backspace", box)
    user.keys("Ctrl+Z", box)
    assert box.toPlainText().startswith("HHTHT A")


def test_simulated_coins_can_be_revealed(user):
    user.example("em-do-batzoglou")
    user.click("Simulate coins")
    user.click("Toss new rounds")
    first = coins(user).listed
    user.click("Toss new rounds")
    assert coins(user).listed != first
    user.enter("Number of rounds", "150")
    user.enter("Tosses a round", "40")
    assert end_of(user) == pytest.approx((0.8, 0.35), abs=0.03)
    assert "Coin" not in texts(user, user.table.header)
    user.click("Reveal the coins")
    assert "Coin" in texts(user, user.table.header)
    assert "With the coins known" in user.words_in("plane")


def test_known_coins_give_the_textbook_fractions(user):
    user.example("em-known")
    assert "PA = 6/15 = 0.400, PB = 5/10 = 0.500" in user.words_in("plane")


def test_the_weight_can_be_learned(user):
    user.example("em-weight")
    assert coins(user).terms.run.steps[-1].weight == pytest.approx(0.8, abs=0.01)
    user.click("Learn the mixing weight")
    assert coins(user).terms.run.steps[-1].weight == 0.5


def test_rounds_from_a_table_mark_their_rows(user):
    user.example("em-do-batzoglou")
    add_table(user, "counts", Heads=[5, 9, None, 8, 4, 7], Tosses=[10] * 6, other=[3] * 6)
    add_table(user, "written", seen=["HHTHT", "TTHHT", "HTTTT", "HTTHH", "THHTT"])
    user.click("Rounds")
    user.choose("Table", "counts")
    assert end_of(user) == pytest.approx((0.796789, 0.519583), abs=1e-6)
    assert "1 row with a missing value" in remarks(user)
    user.click_cell(user.table, 2, 0)
    assert user.marked_rows == [3]
    user.choose("Tosses", "other")
    assert "Round 1 has 5 heads in 3 tosses" in user.notices
    user.choose("Tosses", "All the same")
    user.enter("Tosses a round", "20")
    assert coins(user).terms.run.rounds.tosses.tolist() == [20] * 5
    user.choose("Table", "written")
    assert end_of(user) == pytest.approx((0.44, 0.44), abs=1e-6)


def test_a_dropped_file_becomes_the_rounds(user, tmp_path):
    path = tmp_path / "rounds.csv"
    path.write_text("轮次;抛掷次数;正面次数\n1;10;5\n2;10;9\n3;10;8\n4;10;4\n5;10;7\n", "gbk")
    user.example("em-do-batzoglou")
    user.drop(path)
    assert user.tab.document.uses_table
    assert end_of(user) == pytest.approx((0.796789, 0.519583), abs=1e-6)


def test_the_bound_touches_under_soft_em_and_not_under_hard(user):
    user.example("em-bound")
    old, low, gap, top, new = (user.table.cell(i, 1).term.value for i in range(5))
    assert old == pytest.approx(low) and gap == 0 and old < top < new
    user.click("Hard")
    assert user.table.cell(2, 1).term.value > 1


def test_hard_and_soft_side_by_side(user):
    user.example("em-hard")
    user.click("Hard and soft")
    assert "hard EM ends at (0.333, 0.600) and soft EM at (0.440, 0.440)" in user.headline
    user.click("To the end")
    assert user.opened.value == pytest.approx(0.44)


def test_the_map_of_ends_follows_a_click(user):
    user.example("em-starts")
    assert [len(table.rows) for table in user.parts(TermTable)] == [6, 2]
    square = user.plot_in("soft")
    user.click(square, point_in(square, 0.2, 0.6))
    assert user.headline.endswith("soft EM at (0.520, 0.797)")


@pytest.mark.parametrize(
    ("pa", "pb", "kind"), [("0", "1", "Soft"), ("0", "0", "Hard"), ("0.4", "0.4", "Soft")]
)
def test_awkward_starts_draw_with_a_note(user, pa, pb, kind):
    user.example("em-soft")
    user.enter("PA", pa)
    user.enter("PB", pb)
    user.click(kind)
    for title in ("Lower bound", "Steps"):
        user.click(title)
        for step in (1, 2):
            user.tab.playback.go(step)
            user.window.grab()
            assert remarks(user)
            assert "—" not in [term.text() for term in user.tab.terms.shown()]


def test_the_stopping_rule(user):
    user.example("em-do-batzoglou")
    user.click("Stopping rule")
    user.enter("Most iterations", "10")
    user.click("To the end")
    assert end_of(user) == pytest.approx((0.796744, 0.519659), abs=1e-6)
    assert "limit of 10" in plain(user.tab.playback.reason)
    user.enter("PA", "1.5")
    assert user.tab.document.coins.pa == 0.6


def test_a_single_line_offers_to_become_the_three_coins(user):
    user.example("em-three-coins")
    user.click("Rounds")
    editor = retype(user, "Typed rounds", "1,1,0,1,0,0,1,0,1,1")
    user.click("One round for each toss")
    user.enter("π", "0.5")
    assert "M step: PA 0.6 → 0.548" in user.headline and editor.toPlainText().count("\n") == 9


def test_jensens_gap_closes_as_the_chord_is_dragged_shut(user):
    user.example("em-jensen")
    plot = user.plot_in("side")
    assert user.opened.value == pytest.approx(np.log(2.25) - np.log(2) / 2)
    user.drag(plot, point_in(plot, 0.5, np.log(0.5)), point_in(plot, 4, 0))
    assert user.opened.value == 0


def test_the_surface_reads_out_its_height(user):
    user.example("em-hard")
    read = user.read_out(user.plot_in("plane"), 0.8, 0.2)
    heads = np.array([3, 2, 1, 3, 2])
    a, b = (p**heads * (1 - p) ** (5 - heads) for p in map(float, (read["PA"], read["PB"])))
    height = float(read["log-likelihood"].replace("−", "-"))
    assert height == pytest.approx(np.log((a + b) / 2).sum(), abs=0.02)
