"""Opens the guided lesson."""

from __future__ import annotations

from workbench.language import Language
from workbench.ui.core.store import Store
from workbench.workspace.examples import guided_scenes
from workbench.workspace.lesson import Lesson


def start_tour(store: Store) -> None:
    """The user's own scenes stay, before it."""
    guided = guided_scenes(store.tables)
    own = tuple(scene for scene in store.lesson.scenes if scene not in guided)
    store.open_scene(guided[0], Lesson(own + guided, len(own)))


def translate_tour(store: Store, before: Language) -> None:
    """After a change of language, the guided scenes take that language's tables and names."""
    if store.lesson.scenes:
        old, new = guided_scenes(store.tables, before), guided_scenes(store.tables)
        store.swap_scenes(tuple(new[old.index(s)] if s in old else s for s in store.lesson.scenes))
