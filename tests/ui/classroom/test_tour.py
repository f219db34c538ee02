import pytest

from tests.ui.clipping import clipped
from workbench.ui.core import theme
from workbench.ui.shell.app import offer_tour

TOPICS = [
    *("Bayes’ rule", "frequentist", "MAP", "risk", "generative", "discriminative", "Naive Bayes"),
    *("Smoothing", "SPODE", "TAN", "AODE", "network", "description length", "inference", "EM"),
]


def in_sight(user):
    return {key for key, card in user.tab.slide.every.items() if card.isVisible()}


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
    if not theme.can_draw_chinese():
        user.store.tell(None)
    user.window.activateWindow()
    for place, scene in enumerate(user.store.lesson.scenes):
        assert user.store.lesson.place == place
        seen = in_sight(user)
        for _ in range(200):
            if user.store.view.hiding:
                user.keys("PgDown")
                seen |= in_sight(user)
        assert (user.tab.shown.note, user.notices) == (str(scene.note), "")
        if language == "en" or theme.can_draw_chinese():
            assert (str(scene.title), clipped(user.window)) == (str(scene.title), [])
        unseen = set(user.tab.slide.found.places) - seen
        for _ in range(40):
            if user.store.lesson.place == place:
                unseen -= in_sight(user)
                user.keys("PgDown")
        assert not unseen, str(scene.title)
