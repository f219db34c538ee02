import pytest
from PySide6.QtWidgets import QFrame

from tests.ui.clipping import clipped
from workbench.ui.classroom.answers import hidden
from workbench.ui.classroom.scenes import go_to
from workbench.ui.core import theme
from workbench.ui.shell.app import offer_tour

TOPICS = [
    *("Bayes’ rule", "frequentist", "MAP", "risk", "generative", "discriminative", "Naive Bayes"),
    *("Smoothing", "SPODE", "TAN", "AODE", "network", "description length", "inference", "EM"),
]


def in_sight(widget, end):
    """Whether its top (0) or its bottom (1) is on the screen, but for its margin."""
    seen = widget.visibleRegion().boundingRect()
    gap = widget.height() - seen.bottom() if end else seen.top()
    return not seen.isEmpty() and gap <= theme.px(9)


def test_the_first_launch_offers_the_lesson_once_and_blocks_nothing(user):
    offer_tour(user.window)
    user.enter("Heads", "3")
    assert user.tab.document.coin.heads == 3
    user.click("Open the guided lesson")
    titles = " ".join(scene.title.en for scene in user.store.lesson.scenes)
    places = [titles.index(topic) for topic in TOPICS]
    assert places == sorted(places) and user.store.lesson.place == 0
    offer_tour(user.window)
    assert user.window.notices.notices == []


def test_the_lesson_follows_the_language_and_leaves_the_users_scenes(user):
    user.keys("Ctrl+M")
    for _ in range(2):
        user.menu("Lesson", "Open the guided lesson")
    own, *guided = user.store.lesson.scenes
    user.click("中文")
    scenes = user.store.lesson.scenes
    assert scenes[0] == own and len(scenes) == len({s.title for s in guided}) + 1
    assert "西瓜" in [entry.name for scene in scenes[1:] for entry in scene.document.tables]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_clicker_alone_walks_the_whole_lesson_in_projection(user, language):
    user.menu("Lesson", "Open the guided lesson")
    user.store.prefer(language=language)
    user.window.projection.start((1024, 768))
    user.wait()
    user.window.activateWindow()
    for place, scene in enumerate(user.store.lesson.scenes):
        assert user.store.lesson.place == place
        if scene.view.hiding:
            count = len(hidden(user.tab))
            assert count
            for _ in range(count + 1):
                user.keys("PgDown")
        banners = user.tab.notices.banners
        assert banners[0].notice.words == str(scene.note)
        assert "problem" not in [banner.notice.level for banner in banners]
        if language == "en" or theme.can_draw_chinese():
            assert (str(scene.title), clipped(user.window)) == (str(scene.title), [])
        cards = [card for card in user.tab.findChildren(QFrame, "card") if card.isVisible()]
        unseen = {(card, end) for card in cards for end in (0, 1)}
        if user.tab.working.sentence.isVisible():
            unseen.add((user.tab.working.sentence, 1))
        for _ in range(20):
            if user.store.lesson.place == place:
                unseen = {(card, end) for card, end in unseen if not in_sight(card, end)}
                user.keys("PgDown")
        assert not unseen, str(scene.title)


def test_a_clicker_pages_to_the_factors_steps_through_them_and_pages_back(user):
    user.menu("Lesson", "Open the guided lesson")
    place = [scene.view.network.page for scene in user.store.lesson.scenes].index("steps")
    user.window.projection.start((1024, 768))
    go_to(user.store, place)
    user.wait()
    user.window.activateWindow()
    user.keys("F7")
    while "Summing out tub" not in user.headline:
        user.keys("PgDown")
        assert user.store.lesson.place == place
    table = user.table
    assert in_sight(table, 0) and in_sight(table, 1) and not table.verticalScrollBar().maximum()
    while user.tab.content.verticalScrollBar().value():
        user.keys("PgUp")
    assert user.store.lesson.place == place
    user.keys("PgUp")
    assert user.store.lesson.place == place - 1
