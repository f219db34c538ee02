from collections import Counter

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QAction, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.results.every_view import keys_of
from tests.ui.classroom.fitting import misfits
from tests.ui.user import texts
from workbench.ui.core import theme
from workbench.ui.tabs.slide.arrangement import Need, Room, arrange
from workbench.ui.widgets.number_controls import Track
from workbench.ui.widgets.term_table import TermTable
from workbench.workspace.examples import examples
from workbench.workspace.tab import TAB_NAMES


def test_f5_goes_full_screen_and_escape_comes_back_with_the_work(user):
    user.example("em-bound")
    before = user.store.document, user.store.view, user.window.size()
    user.keys("F5")
    assert user.window.isFullScreen() and theme.look().projecting
    assert not user.window.menuBar().isVisible()
    user.keys("Ctrl+1")
    assert user.tab.name == "estimation"
    user.keys("Ctrl+4")
    user.keys("Escape")
    assert not user.window.isFullScreen() and not theme.look().projecting
    assert (user.store.document, user.store.view, user.window.size()) == before


def test_text_scales_in_either_mode_and_decimals_are_a_setting(user):
    def size():
        return user.tab.headline.font().pixelSize()

    normal = size()
    user.keys("Ctrl+=")
    larger = size()
    user.keys("F5")
    projected = size()
    user.keys("Ctrl+-")
    assert normal < larger and size() < projected
    user.click("Stop presenting")
    assert size() == larger
    user.keys("Ctrl+0")
    user.menu("View", "Decimals", "5")
    assert size() == normal and "0.38889" in user.headline


def test_the_clickers_blank_key_covers_the_screen_until_the_next_key(user):
    user.keys("F5")
    user.keys("F6")
    user.keys(".")
    assert user.window.grab().toImage().pixelColor(300, 300).name() == "#000000"
    user.keys("PgDown")
    assert (
        user.tab.view.revealed == ()
        and user.window.grab().toImage().pixelColor(300, 300).name() != "#000000"
    )
    user.keys("PgDown")
    assert len(user.tab.view.revealed) == 1


@pytest.fixture
def room(user):
    user.window.projection.start((1280, 720))
    user.wait()
    return user


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)], ids=str)
@pytest.mark.parametrize("tab", TAB_NAMES)
def test_every_view_of_every_example_fits_the_projector(user, tab, language, size):
    if language == "zh" and not theme.can_draw_chinese():
        pytest.skip("no Chinese font is installed")
    user.store.prefer(language=language)
    user.window.projection.start(size)
    faults, read = [], set()
    for example in (each for each in examples() if each.tab == tab):
        user.example(example.id)
        own = user.tab.current.key
        for key in sorted(keys_of(example.scene(user.store.tables)), key=lambda key: key != own):
            user.tab.show_view(page=key)
            user.wait()
            found = misfits(user, reading=key == own or key not in read)
            faults += [f"{example.id}/{key}: {fault}" for fault in found]
            read.add(key)
    assert faults == []
    assert user.window.size().toTuple() == size


def test_the_room_sees_the_result_the_working_and_all_the_counted_rows(room):
    room.example("watermelon-naive")
    rows = room.find("Data", TermTable)
    assert [cell.content for cell in rows.header[1:]] == ["navel", "ripe"]
    assert [row[1] for row in texts(rows)].count("hollow") == 7 and len(rows.rows) == 17
    assert [r for r in range(17) if rows.cell(r, 1).ground == "mark"] == [0, 1, 2, 3, 4]
    assert room.tab.working.isVisible() and not room.tab.sidebar.isVisible()
    room.click_cell(room.table, 1, 1)
    assert [cell.content for cell in rows.header[1:]] == ["color", "ripe"]


def test_another_view_does_not_keep_the_last_ones_number_open(room):
    room.example("asia")
    room.tab.show_view(page="independence")
    room.wait()
    before = room.tab.terms.trail[0].path
    room.tab.show_view(page="steps")
    room.wait()
    assert before not in [term.path for term in room.tab.terms.trail]


def test_a_derivation_takes_the_screen_at_the_first_click(room):
    room.example("three-grades")
    room.click(room.tab.working.derive)
    assert room.tab.working.size() == room.tab.slide.size() and misfits(room) == []


def test_the_foot_holds_the_note_the_controls_and_the_views(room):
    room.example("watermelon-naive")
    assert room.notices == ""
    room.click("Note")
    assert "Each fraction is a count" in room.notices
    room.keys("F4")
    room.click("Controls")
    assert room.notices == "" and room.tab.sidebar.isVisible()
    menu = room.window.status.where.menu()
    menu.popup(QPoint())
    menu.setActiveAction(next(each for each in menu.actions() if each.text() == "Evaluate"))
    room.keys("Return", menu)
    assert room.tab.current.key == "evaluate"


def test_the_views_own_controls_stay_beside_the_headline(room):
    room.example("watermelon-naive")
    steps = len(room.store.history.steps)
    room.slide("Smoothing λ", 1)
    assert (room.tab.document.smoothing, len(room.store.history.steps)) == (5, steps + 1)
    room.example("coin-secret")
    room.click("Toss 10")
    assert room.tab.document.coin.tosses == 10
    room.example("coin-likelihood-ratio")
    assert not any(track.isVisible() for track in room.tab.findChildren(Track))
    room.example("em-hard")
    room.click("One step forward")
    assert room.headline.startswith("Iteration 1, E step")


def test_a_panel_takes_the_whole_screen_stays_live_and_comes_back(room):
    room.example("em-hard")
    small = room.table.font().pixelSize()
    room.keys("F8")
    assert room.page.cards["e"].size() == room.tab.slide.size()
    assert room.table.font().pixelSize() > small and not room.tab.working.isVisible()
    room.click("One step forward")
    assert [room.table.cell(i, 3).term.value for i in range(5)] == [0, 1, 1, 0, 1]
    room.click("Enlarge this panel, or go back (F8)")
    assert room.tab.working.isVisible() and room.table.font().pixelSize() == small
    room.keys("F8")
    room.keys("Escape")
    assert room.tab.working.isVisible() and room.window.projecting


def test_the_clicker_pages_through_a_long_table(room):
    room.example("iris-map")
    room.tab.show_view(page="predict")
    room.wait()
    seen = []
    while len(seen) < 150:
        seen += [int(row[0]) for row in texts(room.table)]
        room.keys("PgDown")
    assert seen == list(range(1, 151))


@pytest.mark.parametrize("projecting", [False, True])
def test_no_key_is_bound_twice(user, projecting):
    if projecting:
        user.keys("F5")
    for number in "1234":
        user.keys(f"Ctrl+{number}")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        holders = [*user.window.findChildren(QAction), *user.window.findChildren(QShortcut)]
        keys = [each.shortcuts() if isinstance(each, QAction) else each.keys() for each in holders]
        # On most keyboards Ctrl++ is also Ctrl+Shift+=, and the other way round.
        uses = Counter(key.toString().replace("Shift+=", "+") for own in keys for key in own)
        assert [key for key, count in uses.items() if count > 1] == []


def test_the_text_grows_at_every_press_however_quickly_they_follow(room):
    scales = [theme.look().scale]
    for _ in range(3):
        QTest.keyClick(room.window, Qt.Key.Key_Plus, Qt.KeyboardModifier.ControlModifier)
        QApplication.processEvents()
        scales.append(theme.look().scale)
    assert scales == sorted(set(scales))


@pytest.mark.parametrize("height", [0, 30, 500])
def test_panels_that_need_no_room_are_placed_in_any_room(height):
    panels = [Need(key, 0, lambda width: 0) for key in "abc"]
    room = Room(QRect(0, 0, 400, height), 8, lambda keys, width: 0)
    found = arrange(room, panels, Need("working", 190, lambda width: 80), None)
    assert set(found.places) == {*"abc", "working"}
