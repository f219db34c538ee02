"""Each gesture on the canvas, with real mouse and key events."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.network.drawer import Drawer
from tests.ui.user import LEFT, PLAIN, texts
from workbench.results.network.model import beliefs_of
from workbench.ui.export.image import picture_of

SHIFT, ALT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier
CORNER = QPointF(8, 8)


@pytest.fixture
def snow(user):
    return Drawer(user, "snow")


def test_a_double_click_adds_a_node_to_be_named_in_place(snow):
    before, place = snow.document, snow.title("snow") + QPointF(260, 10)
    snow.double_click(snow.canvas, place)
    snow.type("ice")
    snow.press("Return")
    assert (snow.title("ice") - place).manhattanLength() < 40
    assert snow.digits("ice") == ["50.0", "50.0"]
    snow.double_click(snow.canvas, snow.title("ice"))
    snow.type("jam")
    snow.press("Return")
    assert "“jam” is taken" in snow.notices and snow.canvas.name_box.isVisible()
    snow.press("Esc")
    assert "ice" in snow.document.by_name and snow.canvas.hasFocus()
    snow.press("Ctrl+Z", "Ctrl+Z")
    assert snow.document == before


def test_a_move_is_one_undo_step_and_computes_nothing(snow):
    before, beliefs = snow.document, beliefs_of(snow.tab.inputs)
    start = snow.title("snow")
    snow.drag(snow.canvas, start, start + QPointF(150, 0))
    assert (snow.title("snow") - start).x() == pytest.approx(150, abs=2)
    assert beliefs_of(snow.tab.inputs) is beliefs
    snow.press("Shift+Down", "Shift+Down")
    assert snow.document.centres["snow"][1] == 20
    snow.press("Ctrl+Z", "Ctrl+Z")
    assert snow.document == before


def test_escape_cancels_a_move_an_arc_and_a_band(snow):
    before, home = snow.document, snow.title("snow")
    for start, end in (
        (home, home + QPointF(150, 0)),
        (snow.rim("snow"), snow.title("late")),
        (CORNER, snow.title("fall")),
    ):
        snow.drag(snow.canvas, start, end, release=False)
        snow.press("Esc")
        snow.release(snow.canvas, end)
        assert snow.document == before and snow.title("snow") == home
        assert snow.canvas.selected == {"late"} and len(snow.canvas.diagram.arcs) == 5


def test_arcs_are_drawn_reversed_and_deleted_with_the_mouse(snow):
    before = snow.document
    snow.link("snow", "fracture")
    snow.drag(snow.canvas, snow.rim("jam"), snow.title("fall"))
    assert {("snow", "fracture"), ("jam", "fall")} < set(snow.document.arcs)
    assert snow.document.centres == before.centres and not snow.document.findings
    snow.double_click(snow.canvas, snow.arc("jam", "fall"))
    assert ("fall", "jam") in snow.document.arcs and ("jam", "fall") not in snow.document.arcs
    for arc in (("fall", "jam"), ("snow", "fracture")):
        snow.click(snow.canvas, snow.arc(*arc))
        snow.press("Del")
    assert snow.document.nodes == before.nodes


def test_a_node_dropped_over_another_draws_an_arc_though_the_pointer_misses_it(snow):
    snow.drag(snow.canvas, snow.title("snow"), snow.title("fracture") - QPointF(0, 25))
    assert ("snow", "fracture") in snow.document.arcs


def test_the_keyboard_alone_builds_and_observes(snow):
    snow.press("Left", "A", "Right", "Return")
    assert ("jam", "fall") in snow.document.arcs
    snow.press("E", "E", "R")
    assert ("fall", "jam") in snow.document.arcs
    snow.press("Backspace", "N")
    snow.type("ice")
    snow.press("Return", "2")
    assert len(snow.document.arcs) == 5 and snow.digits("ice") == ["0", "100"]
    snow.press("Alt+2", "W", "W")
    assert snow.opened.path == "belief/ice/0" and snow.opened.value == 1
    snow.press("F2")
    snow.type("sleet")
    snow.press("Return")
    assert snow.document.findings[0].node == "sleet"
    snow.press("Del")
    assert len(snow.document.nodes) == 5 and not snow.document.findings


def test_a_cycle_is_refused_and_shown(snow):
    before = snow.document

    def red():
        return {arc for arc, style in snow.canvas.diagram.arcs.items() if style.color == "bad"}

    cycle = {("snow", "fall"), ("fall", "fracture"), ("fracture", "snow")}
    snow.link("fracture", "snow", release=False)
    assert red() == cycle
    snow.release(snow.canvas, snow.title("snow"))
    assert "fracture → snow → fall → fracture" in snow.notices
    assert red() == cycle and snow.document == before
    snow.observe("snow", 0)
    assert not red()


def test_a_band_selects_nodes_to_move_copy_and_delete(snow):
    snow.drag(snow.canvas, CORNER, snow.bar("jam", 0, number=True))
    assert snow.tab.view.selected == ("snow", "jam")
    snow.select("late", SHIFT)
    snow.select("late", SHIFT)
    snow.drag(snow.canvas, snow.title("jam"), snow.title("jam") - QPointF(0, 11))
    assert [snow.document.centres[name][1] for name in ("snow", "jam", "fall")] == [-10, 130, 140]
    snow.press("Ctrl+C", "Ctrl+V")
    assert ("snow 2", "jam 2") in snow.document.arcs and snow.cpt("jam 2") == snow.cpt("jam")
    assert snow.canvas.sees("snow 2") and snow.tab.view.selected == ("snow 2", "jam 2")
    snow.press("Ctrl+A", "Ctrl+X")
    assert snow.headline.startswith("An empty network")
    snow.press("Ctrl+V")
    assert len(snow.document.nodes) == 7
    QApplication.clipboard().clear()
    snow.press("Ctrl+V")
    assert "no nodes to paste" in snow.notices


def test_zoom_pan_fit_and_find(snow):
    canvas, fitted, at = snow.canvas, snow.canvas.camera, snow.title("fall")
    turn = QPoint(0, 240), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(canvas, QWheelEvent(at, at, QPoint(), *turn))
    assert canvas.camera.zoom > fitted.zoom and (snow.title("fall") - at).manhattanLength() < 1
    QTest.mousePress(canvas, Qt.MouseButton.MiddleButton, PLAIN, QPoint(10, 10))
    QTest.mouseMove(canvas, QPoint(50, 30))
    QTest.mouseRelease(canvas, Qt.MouseButton.MiddleButton, PLAIN, QPoint(50, 30))
    assert (snow.title("fall") - at).toPoint() == QPoint(40, 20)
    snow.press("F")
    assert canvas.camera == fitted
    snow.press("-")
    assert canvas.camera.zoom < fitted.zoom
    snow.press(*["Ctrl+Right"] * 14, "Ctrl+F")
    assert not canvas.sees("fracture")
    snow.type("FRAC")
    snow.keys("Return", snow.tab.card.finder)
    assert canvas.sees("fracture") and snow.tab.view.selected == ("fracture",)


def test_typed_arrows_build_a_network_with_no_table(snow):
    snow.menu("Network", "New network")
    snow.enter("Type arcs", "A -> B <- C")
    assert snow.document.arcs == (("A", "B"), ("C", "B")) and snow.digits("B") == ["50.0", "50.0"]
    snow.enter("Type arcs", "B -> D -> A")
    assert len(snow.document.nodes) == 3
    assert snow.find("Type arcs").text() == "B -> D -> A"
    snow.drag(snow.canvas, snow.title("B"), QPointF(90, 30))
    snow.click("Arrange")
    assert snow.title("B").y() > snow.title("A").y()


def test_columns_and_new_nodes_are_dragged_in(user):
    melon = Drawer(user, "watermelon-bic")
    melon.menu("Network", "New network")

    def carry(name, to, escape=False):
        chip = melon.find(name)
        end = chip.mapFrom(melon.window, melon.canvas.mapTo(melon.window, to))
        melon.drag(chip, chip.rect().center(), end, release=False)
        if escape:
            melon.press("Esc")
        melon.release(chip, end)

    carry("texture", QPoint(200, 200), escape=True)
    assert not melon.document.nodes
    carry("texture", QPoint(200, 200))
    assert (melon.title("texture") - QPointF(200, 165)).manhattanLength() < 10
    carry("New node", QPoint(450, 200))
    melon.press("Return")
    melon.click("density")
    melon.enter("Type arcs", "texture -> Ripe")
    assert list(melon.document.by_name) == ["texture", "Node", "density", "Ripe"]
    assert melon.document.by_name["Ripe"].cpt is None and len(melon.digits("density")) == 3
    melon.click("All columns")
    assert len(melon.document.nodes) == 10


def test_a_dragged_arc_shows_what_it_does_to_bic(user):
    melon = Drawer(user, "watermelon-bic")
    assert melon.headline.startswith("BIC 125.189")
    melon.link("texture", "ripe", release=False)
    badge = melon.canvas.diagram.arcs["texture", "ripe"]
    change = float(str(badge.label).removeprefix("BIC −"))
    assert badge.color == "good" and f"lowers BIC by {change}" in melon.headline
    melon.release(melon.canvas, melon.title("ripe"))
    assert melon.opened.value == pytest.approx(125.189056 - change, abs=1e-3)
    assert texts(melon.card.table)[0] == ["clear", "0.727", "0.273", "9"]


def test_a_huge_table_is_announced_before_it_is_made(snow):
    snow.menu("Network", "New network")
    snow.enter("Type arcs", f"{', '.join('ABCDEFGHIJKL')} -> Z; M")
    snow.link("M", "Z")
    assert "16,384 entries" in snow.notices and len(snow.document.arcs) == 12
    snow.click("Go ahead")
    assert len(snow.cpt("Z")) == 16384


def test_the_menu_under_the_right_button_acts_on_its_node(snow):
    at = snow.title("fall").toPoint()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, snow.canvas.mapToGlobal(at))
    QApplication.sendEvent(snow.canvas, event)
    menu = QApplication.activePopupWidget()
    delete = next(action for action in menu.actions() if action.text().startswith("Delete"))
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(delete).center())
    snow.wait()
    assert "fall" not in snow.document.by_name


def test_the_picture_holds_the_whole_network_wherever_the_view_is(snow):
    def picture():
        return picture_of(snow.canvas.shown, snow.tab.display).encoded(".png")

    first = picture()
    snow.drag(snow.canvas, CORNER, CORNER + QPointF(500, 0), modifiers=ALT)
    snow.press("+")
    assert picture() == first and not QImage.fromData(first).allGray()
