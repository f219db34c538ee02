"""Typing a network's numbers."""

import pytest

from tests.ui.network.drawer import Drawer
from tests.ui.user import texts
from workbench import formats


@pytest.fixture
def blank(user):
    drawer = Drawer(user, "asia")
    drawer.menu("Network", "New network")
    return drawer


def test_four_causes_take_five_numbers(blank, tmp_path):
    blank.enter("Type arcs", "a, b, c, d -> fever")
    blank.select("fever")
    blank.click("Noisy-OR")
    for number in "0.8", "0.6", "50%", "1/4", "0.1":
        blank.type(number)
        blank.press("Return")
    expected = 1 - 0.9 * 0.6 * 0.7 * 0.75 * 0.875
    assert blank.digits("fever")[0] == f"{100 * expected:.1f}"
    assert "needs 20 parameters" in blank.words_in("results")
    assert "down to 9." in blank.words_in("results")
    blank.will_pick(tmp_path / "fever.bif")
    blank.menu("Network", "Save the network as…")
    table = formats.read_network(tmp_path / "fever.bif")["fever"].cpt
    assert (table[0, 0, 1, 1, 0], table[0, 1, 1, 1, 0]) == pytest.approx((0.928, 0.82))
    before = blank.document.nodes
    blank.will_pick(path := tmp_path / "fever.bayes")
    blank.press("Ctrl+S")
    blank.example("asia")
    blank.drop(path)
    assert blank.document.nodes == before and before[-1].noisy_or.leak == 0.1


def test_a_noisy_or_follows_its_causes(user):
    fever = Drawer(user, "noisy-or")
    fever.select("cold")
    fever.press("Delete")
    fever.link("sneezing", "fever")
    fever.type_in(fever.card.causes, 3, 1, "0.5", "2")
    assert [row[1] for row in texts(fever.card.causes)] == ["0.8", "0.9", "0.3", "0.5", "0.01"]
    assert "between 0 and 1" in fever.notices


def test_enter_moves_on_and_the_last_entry_completes_the_row(blank):
    blank.enter("Type arcs", "rain -> grass")
    blank.select("grass")
    blank.click("States")
    blank.type_in(blank.card.states.table, 0, 0, "dry", "damp", "wet")
    assert blank.document.by_name["grass"].states == ("dry", "damp", "wet")
    blank.click("States")
    blank.type_in(blank.card.table, 0, 1, "0.1", "0.2", "0.6", "0.3")
    assert blank.cpt("grass") == pytest.approx((0.1, 0.2, 0.7, 0.6, 0.3, 0.1))


def test_a_range_is_filled(blank):
    blank.enter("Type arcs", "a, b -> c")
    blank.select("c")
    table = blank.card.table
    first, last = (table.visualRect(table.model().index(row, 2)).center() for row in (0, 2))
    blank.drag(table.viewport(), first, last)
    blank.type("0.9")
    blank.press("Return")
    assert blank.cpt("c") == pytest.approx((0.9, 0.1) * 3 + (0.5, 0.5))
    blank.click_cell(table, 2, 2)
    blank.press("Shift+Down", "Ctrl+D")
    assert blank.cpt("c") == pytest.approx((0.9, 0.1) * 4)


def test_a_long_table_takes_the_room_below_it(blank):
    blank.window.resize(1600, 1000)
    blank.enter("Type arcs", "a, b, c, d -> e")
    blank.select("e")
    assert blank.card.table.verticalScrollBar().maximum() == 0
