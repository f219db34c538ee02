"""What can be done with the scenes of the lesson. Each change is one undo step."""

from __future__ import annotations

from dataclasses import replace

from workbench.engine.message import Message, Problem, Words
from workbench.language import current_language, text
from workbench.ui.core.store import Notice, Store
from workbench.workspace.examples import source_of
from workbench.workspace.lesson import Lesson
from workbench.workspace.saving.file import MOST_SCENES
from workbench.workspace.scene import Scene, capture, with_note
from workbench.workspace.tab import Phrase

from .answers import hide_last, reveal_next
from .clicker import next_turn, step_on, turn_page
from .stage import Stage

ON, BACK = Message("Next answer or scene"), Message("Previous answer or scene")


def whereabouts(store: Store) -> Words:
    lesson = store.lesson
    if lesson.place is not None:
        return f"{lesson.place + 1} / {len(lesson.scenes)} · {lesson.scenes[lesson.place].title}"
    if store.view.hiding:
        return Message("PageDown uncovers the next answer.")
    return Message("PageDown opens the first scene.") if lesson.scenes else ""


def go_to(store: Store, index: int | None) -> None:
    if index is not None:
        store.open_scene(store.lesson.scenes[index], replace(store.lesson, place=index))


def turn(store: Store, step: int) -> None:
    go_to(store, store.lesson.neighbour(step))


def can_go_on(stage: Stage) -> bool:
    store = stage.store
    return store.view.hiding or stage.projecting or store.lesson.neighbour(1) is not None


def go_on(stage: Stage) -> None:
    """The clicker's forward key: the hidden answers, the rest of the scene, and then the next."""
    store, tab = stage.store, stage.tab
    if store.view.hiding:
        reveal_next(tab)
    elif not (stage.projecting and (_step(stage) or turn_page(tab, 1) or next_turn(tab))):
        if store.lesson.scenes and store.lesson.neighbour(1) is None:
            stage.services.news.emit(Message("This is the last scene."))
        turn(store, 1)


def can_go_back(stage: Stage) -> bool:
    return _can_cover(stage) or stage.projecting or stage.store.lesson.neighbour(-1) is not None


def go_back(stage: Stage) -> None:
    if _can_cover(stage):
        hide_last(stage.tab)
    elif not (stage.projecting and turn_page(stage.tab, -1)):
        turn(stage.store, -1)


def add(store: Store) -> None:
    count = len(store.lesson.scenes)
    if count >= MOST_SCENES:
        refusal = Problem("A lesson has at most {n} scenes.", n=MOST_SCENES)
        store.tell(Notice(refusal.message, "problem"))
        return
    name = Message("Scene {n}", n=count + 1)
    title = Phrase(text(name, "en"), text(name, "zh"))
    source = source_of(store.document, store.view.tab, store.lesson)
    scene = capture(title, Phrase("", ""), store.document, store.view)
    scene = replace(scene, statement=source.statement if source else None)
    lesson = store.lesson.inserting(scene)
    store.edit(with_note(store.document, scene), Message("Capture a scene"), lesson=lesson)


def update(store: Store, index: int) -> None:
    old = store.lesson.scenes[index]
    scene = replace(
        capture(old.title, old.note, store.document, store.view), statement=old.statement
    )
    lesson = replace(store.lesson.replacing(index, scene), place=index)
    label = Message("Update “{name}”", name=old.title)
    store.edit(with_note(store.document, scene), label, lesson=lesson)


def delete(store: Store, index: int) -> None:
    label = Message("Delete “{name}”", name=store.lesson.scenes[index].title)
    _change(store, label, store.lesson.deleting(index))


def move(store: Store, index: int, to: int) -> None:
    label = Message("Move “{name}”", name=store.lesson.scenes[index].title)
    _change(store, label, store.lesson.moving(index, to))


def rewrite(store: Store, index: int, part: str, words: str, gesture: object = None) -> None:
    """Set the title, the note or the statement. A scene in two languages keeps the other one's."""
    old = store.lesson.scenes[index]
    phrase: Phrase = getattr(old, part) or Phrase("", "")
    translated = old.note.en != old.note.zh and phrase.en != phrase.zh
    new = replace(phrase, **{current_language(): words}) if translated else Phrase(words, words)
    scene: Scene = replace(old, **{part: new})  # type: ignore[arg-type]
    showing = index == store.lesson.place and part == "note"
    document = with_note(store.document, scene) if showing else store.document
    label = Message("Edit “{name}”", name=old.title)
    store.edit(document, label, gesture, lesson=store.lesson.replacing(index, scene))


def _step(stage: Stage) -> bool:
    """Before the first scene, the key is for opening it."""
    lesson = stage.store.lesson
    return (lesson.place is not None or not lesson.scenes) and step_on(stage.tab)


def _can_cover(stage: Stage) -> bool:
    return stage.store.view.hiding and bool(stage.tab.view.revealed)


def _change(store: Store, label: Message, lesson: Lesson) -> None:
    store.edit(store.document, label, lesson=lesson)
