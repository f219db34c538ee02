from workbench.ui.classroom.tour import start_tour
from workbench.ui.widgets.number_controls import Track
from workbench.ui.widgets.term_table import TermTable


def test_no_result_scrolls_sideways_on_a_small_screen(user):
    user.window.resize(1024, 768)
    for example in ("watermelon-spode", "watermelon-aode", "three-grades", "asia-fitted"):
        user.example(example)
        tables = [table for table in user.tab.body.findChildren(TermTable) if table.isVisible()]
        assert tables
        assert not any(table.horizontalScrollBar().maximum() for table in tables), example


def test_a_scene_asks_its_question_and_an_example_does_not(user):
    user.window.projection.start((1024, 600))
    start_tour(user.store)
    user.wait()
    assert user.headline.endswith("How likely is a fault?")
    user.example("coin-one-toss")
    user.keys("F6")
    assert user.headline.startswith("The answer is hidden")


def test_a_fold_that_opens_below_the_edge_comes_into_sight(user, qtbot):
    user.window.projection.start((1024, 768))
    user.example("watermelon-naive")
    user.keys("F7")
    user.click("Losses")
    sliders = (w for w in user.tab.findChildren(Track) if w.accessibleName() == "Change a loss")
    slider = next(sliders)
    qtbot.waitUntil(lambda: not slider.visibleRegion().isEmpty())


def test_a_box_clicked_in_the_last_scene_does_not_take_the_clicker_s_keys(user):
    user.window.projection.start((1024, 768))
    user.wait()
    user.keys("F7")
    user.enter("Heads", "3")
    user.example("coin-prior-against-data")
    user.keys(".")
    assert user.window.grab().toImage().pixelColor(300, 300).name() == "#000000"
