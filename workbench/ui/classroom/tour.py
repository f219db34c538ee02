"""Opens the guided lesson, and offers it at the first launch."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.message import Message
from ...language import Language
from ...workspace.lesson import Lesson
from ...workspace.lesson_shipped import guided_scenes
from ..store import Notice, Store

if TYPE_CHECKING:
    from ..window import Window


def start_tour(store: Store) -> None:
    """The user's own scenes stay, before it."""
    guided = guided_scenes(store.shelf)
    own = tuple(scene for scene in store.lesson.scenes if scene not in guided)
    store.open_scene(guided[0], Lesson(own + guided, len(own)))


def translate_tour(store: Store, before: Language) -> None:
    """After a change of language, the guided scenes take that language's tables and names."""
    if store.lesson.scenes:
        old, new = guided_scenes(store.shelf, before), guided_scenes(store.shelf)
        store.swap_scenes(tuple(new[old.index(s)] if s in old else s for s in store.lesson.scenes))


def offer_tour(window: Window) -> None:
    def start() -> None:
        window.offers.withdraw(notice)
        start_tour(window.store)

    def withdraw_once_at_work() -> None:
        if window.store.preferences.recent_files:
            window.offers.withdraw(notice)

    words = Message("New here? A guided lesson leads from Bayes’ rule to EM, a scene at a time.")
    notice = Notice(words, "info", ((Message("Open the guided lesson"), start),))
    if not window.store.preferences.lesson_offered:
        window.store.prefer(lesson_offered=True)
        window.offers.make(notice)
        window.store.preferences_changed.connect(withdraw_once_at_work)
