import pytest
from PySide6.QtWidgets import QLineEdit

from tests.ui.classroom.painted import painted
from tests.ui.clipping import clipped
from workbench.ui.core import theme
from workbench.ui.widgets.number_controls import Track
from workbench.workspace.examples import examples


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
    user.find("Heads", QLineEdit).clearFocus()
    user.keys(".")
    assert user.window.grab().toImage().pixelColor(300, 300).name() == "#000000"
    user.keys("PgDown")
    assert user.tab.view.revealed == () and user.tab.findChild(Track).isVisible()
    user.keys("PgDown")
    assert len(user.tab.view.revealed) == 1


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)], ids=str)
def test_no_example_is_clipped_or_too_small_in_projection(user, language, size):
    if language == "zh" and not theme.can_draw_chinese():
        pytest.skip("no Chinese font is installed")
    user.store.prefer(language=language)
    user.window.projection.start(size)
    faults = []
    for example in examples():
        user.example(example.id)
        small = [words for words, px in painted(user.window) if px < size[1] / 45 - 0.01]
        found = clipped(user.window) + [f"too small: {words}" for words in small[:2]]
        faults += [f"{example.id}: {fault}" for fault in found]
    assert faults == []
    assert user.window.size().toTuple() == size
