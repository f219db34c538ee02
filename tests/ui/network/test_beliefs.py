"""Evidence, tables and scores, through the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from tests.term_checks import check_tree
from tests.ui.clipping import clipped
from tests.ui.network.drawer import Drawer
from tests.ui.user import plain, texts
from workbench.assets import asset
from workbench.engine.network.inference import junction
from workbench.ui.tabs.network.canvas.painting import PROJECTED
from workbench.ui.widgets.term_table import TermTable

SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def asia(user):
    return Drawer(user, "asia")


@pytest.fixture
def melon(user):
    return Drawer(user, "watermelon-bic")


def test_a_click_observes_a_second_clears_and_shift_excludes(asia):
    assert asia.opened.value == pytest.approx(0.435971, abs=1e-6)
    asia.observe("xray", 0)
    asia.click(asia.canvas, asia.bar("lung", 0, number=True))
    assert asia.opened.value == pytest.approx(0.488711, abs=1e-6)
    assert asia.digits("lung") == ["48.9", "51.1"] and check_tree(asia.opened) > 5
    assert "evidence" in [term.path for term in asia.tab.terms.shown()]
    asia.observe("xray", 0)
    assert asia.digits("lung") == ["5.5", "94.5"]
    asia.observe("xray", 1, SHIFT)
    assert asia.digits("lung") == ["48.9", "51.1"]
    asia.observe("xray", 0, SHIFT)
    assert "Leave it one" in asia.notices
    asia.choose("xray", "no")
    assert asia.digits("lung") == ["0.1", "99.9"]
    asia.observe("dysp", 1)
    assert asia.digits("lung") == ["0+", "100−"]
    asia.click("Clear")
    assert not asia.document.findings


def test_impossible_evidence_gives_a_message_and_no_beliefs(asia):
    asia.observe("lung", 0)
    place = asia.canvas.mapTo(asia.window, asia.bar("either", 1))
    asia.observe("either", 1)
    assert "impossible" in asia.notices and asia.digits("smoke") == ["", ""]
    assert asia.canvas.mapTo(asia.window, asia.bar("either", 1)) == place
    asia.observe("either", 1)
    assert asia.digits("either") == ["100", "0"]


def test_the_most_probable_explanation_and_the_joint(asia):
    assert "18 parameters" in asia.words_in("results") and "255" in asia.words_in("results")
    asia.observe("dysp", 0)
    asia.click("Most probable")
    picked = [n for n, face in asia.canvas.diagram.nodes.items() if face.bars[0].mark == "picked"]
    assert picked == ["smoke", "bronc"]
    joint = 0.99 * 0.99 * 0.5 * 0.9 * 0.6 * 0.95 * 0.8
    assert asia.opened.value == pytest.approx(joint / 0.435971, abs=1e-5)
    check_tree(asia.opened)


def test_an_intervention_stands_beside_the_observation(user):
    snow = Drawer(user, "snow")
    snow.click("Intervene")
    snow.observe("jam", 0)
    assert texts(snow.results)[0] == ["snow = yes", "0.667", "0.200"]
    bar = snow.canvas.diagram.nodes["snow"].bars[0]
    assert (bar.share, bar.tick) == pytest.approx((0.2, 2 / 3))
    assert snow.canvas.diagram.arcs["snow", "jam"].dashed
    assert str(snow.opened.symbol) == "P(late = yes | do(jam = yes))" and check_tree(snow.opened)


def test_beliefs_past_the_memory_limit_are_labelled_approximate(user, monkeypatch):
    monkeypatch.setattr(junction, "MOST_ENTRIES", 4)
    asia = Drawer(user, "asia")
    assert "Approximate" in asia.notices and "≈" in asia.headline
    assert float(asia.digits("dysp")[0]) == pytest.approx(43.6, abs=1)


def test_typing_a_table(asia):
    asia.select("lung")
    table = asia.card.table
    asia.type_in(table, 0, 1, "1/4")
    assert texts(table)[0] == ["yes", "0.25", "0.75", "1"]
    asia.type_in(table, 0, 1, "1.25")
    assert texts(table)[0] == ["yes", "1.25", "0.75", "⚠ 2"]
    assert "does not sum to 1" in asia.words_in("node") and asia.digits("lung") == ["", ""]
    asia.click_cell(table, 0, 1)
    asia.click("Complement")
    assert asia.digits("lung") == ["13.0", "87.0"]
    asia.type_in(table, 0, 1, "20%", "3", "1")
    asia.click("Normalize")
    assert asia.cpt("lung") == (0.2, 0.8, 0.75, 0.25)
    asia.type_in(table, 0, 1, "much")
    assert "“much” is not a number" in asia.notices and asia.cpt("lung")[0] == 0.2
    asia.keys("Ctrl+C", table)
    asia.click("Uniform")
    assert asia.cpt("lung") == (0.5,) * 4
    asia.keys("Ctrl+V", table)
    assert asia.cpt("lung") == (0.2, 0.8, 0.75, 0.25)
    QApplication.clipboard().setText("smoke\tyes\tno\r\nyes\t0.3\t0.7\r\nno\t1/8\t7/8\r\n")
    asia.keys("Ctrl+V", table)
    assert asia.cpt("lung") == (0.3, 0.7, 0.125, 0.875)


def test_editing_states(asia):
    asia.select("smoke")
    asia.click("States")
    asia.click("Add")
    asia.type("former")
    asia.press("Return", "Up")
    asia.click("Move up")
    asia.type_in(asia.card.states.table, 0, 0, "daily")
    asia.press("Up")
    assert asia.document.by_name["smoke"].states == ("daily", "former", "no")
    assert asia.cpt("lung") == (0.1, 0.9, 0.5, 0.5, 0.01, 0.99)
    asia.click("Remove")
    assert asia.digits("smoke") == ["0", "100"]


def test_the_textbooks_scores_and_their_conventions(melon):
    melon.window.resize(1600, 900)
    melon.wait()
    table = melon.results
    assert texts(table)[0] == ["total", "125.189", "120.190", "−108.190", "12"]
    melon.enter("Type arcs", "ripe -> color, root, sound, texture, navel, touch")
    assert texts(table)[0] == ["total", "128.194", "118.612", "−95.612", "23"]
    melon.click_cell(table, 2, 1)
    assert melon.opened.path == "score/bic/root" and check_tree(melon.opened) > 5
    melon.choose("Score", "AIC")
    melon.click("Conventions")
    melon.click("Base 2 (bits)")
    melon.click("Higher is better")
    assert melon.headline.startswith(f"AIC −{118.612317 / np.log(2):.3f}")


def test_a_fitted_entry_opens_down_to_its_rows(melon):
    melon.link("texture", "ripe")
    assert melon.tab.grid.isHidden()
    melon.click_cell(melon.card.table, 0, 1)
    assert melon.opened.fraction() == "8/11" and melon.tab.grid.isVisible()
    assert melon.marked_rows == [0, 1, 2, 3, 4, 5, 7]
    melon.click("Tables from data")
    melon.enter("Smoothing λ", "0")
    assert melon.opened.fraction() == "7/9"
    assert [part.value for part in melon.opened.parts] == [7, 9]
    melon.link("root", "ripe")
    melon.click("Counts")
    rows = texts(melon.card.table)
    assert rows[0] == ["clear", "curled", "5", "0", "5"] and "no data 0" in [r[-1] for r in rows]
    melon.click("Keep values")
    assert melon.cpt("ripe")[:2] == (1, 0)
    melon.click("Fit")
    assert melon.cpt("ripe") is None


def test_a_renamed_node_keeps_its_column_and_bins_follow_the_controls(melon):
    melon.press("F2")
    melon.type("good")
    melon.press("Return")
    assert melon.headline.startswith("BIC 125.189") and melon.digits("good") == ["47.4", "52.6"]
    melon.click("sugar")
    melon.click("Tables from data")
    melon.enter("Bins", "2")
    assert len(melon.digits("sugar")) == 2 and "≤" in melon.document.by_name["sugar"].states[0]
    melon.select("color")
    melon.click("States")
    melon.click("Remove")
    assert "no state for the table's green" in melon.notices
    melon.click("Use the table's values")
    assert melon.document.by_name["color"].states[0] == "green"


def test_em_fits_missing_cells_and_a_hidden_node(user):
    melon = Drawer(user, "watermelon-missing")
    curve = np.array(melon.plot_in("results").figure.marks[0].y)
    assert len(curve) > 2 and (np.diff(curve) > -1e-9).all()
    assert "on only 6 of the 17 rows" in melon.headline
    melon.enter("Type arcs", "kind -> color, sound")
    melon.select("kind")
    melon.click("Fit")
    assert str(melon.canvas.diagram.nodes["kind"].tag) == "hidden"
    assert melon.plot_in("results").figure.marks[0].y[-1] > curve[-1]


def test_a_new_table_replaces_a_fitted_network_but_not_a_typed_one(user):
    drawer = Drawer(user)
    drawer.drop(asset("sample_data", "watermelon.zh.csv"))
    before = drawer.headline
    drawer.link("纹理", "好瓜")
    assert plain(drawer.card.title).startswith("P(好瓜 | 纹理)") and drawer.headline != before
    drawer.example("asia")
    drawer.choose("Table", "watermelon.zh")
    assert drawer.digits("dysp") == ["43.6", "56.4"]
    drawer.click("Start from its columns")
    assert "好瓜" in drawer.document.by_name


def test_hidden_answers_show_no_bars_until_they_are_uncovered(asia):
    asia.store.show(replace(asia.store.view, hiding=True))
    asia.wait()
    asia.click(asia.canvas, asia.bar("lung", 0, number=True))
    asia.click("Show the answer")
    assert asia.digits("lung") == ["5.5", "?"]
    assert asia.canvas.diagram.nodes["lung"].bars[1].share is None


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_is_clipped_and_a_change_of_language_keeps_the_evidence(user, language):
    drawer = Drawer(user, "explaining-away")
    user.store.prefer(language=language)
    user.wait()
    assert drawer.digits("burglary")[0] == "37.4"
    for example in ("asia-fitted", "seeing-and-doing", "watermelon-missing"):
        user.example(example)
        assert clipped(user.window) == []
        assert not drawer.tab.content.verticalScrollBar().maximum()


def test_a_projector_shows_the_scores_with_the_table_which_can_still_be_typed_into(user):
    Drawer(user, "asia-fitted")
    user.window.projection.start((1280, 720))
    user.wait()
    assert user.tab.canvas.camera.zoom * PROJECTED >= 720 / 36
    assert texts(user.find("Results by node", TermTable))[0][0] == "total"
    table = user.find("Conditional probability table", TermTable)
    user.click_cell(table, 0, 2)
    user.type("0.25")
    user.keys("Return")
    assert user.tab.document.by_name["dysp"].cpt[:2] == (0.25, 0.75)
    assert clipped(user.window) == []


def test_nodes_that_a_message_pushed_out_come_back_when_the_pointer_leaves(asia):
    asia.observe("either", 1)
    place = asia.canvas.mapTo(asia.window, asia.bar("lung", 0))
    asia.observe("lung", 0)
    assert "impossible" in asia.notices
    assert asia.canvas.mapTo(asia.window, asia.bar("lung", 0)) == place
    QApplication.sendEvent(asia.canvas, QEvent(QEvent.Type.Leave))
    seen = asia.canvas.camera.seen(asia.canvas.rect().toRectF())
    assert seen.contains(asia.canvas.diagram.bounds)


@pytest.mark.parametrize("example", ["asia-fitted", "watermelon-bic"])
def test_the_scores_need_no_scrolling_sideways(user, example):
    assert not Drawer(user, example).results.horizontalScrollBar().maximum()
