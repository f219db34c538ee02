"""A scene is a named state of the program, with a note. An example is a shipped one."""

from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from .document import Document, View
from .nesting import changed
from .tab import TAB_NAMES, Phrase, TabName


@dataclass(frozen=True)
class Scene:
    title: Phrase
    note: Phrase
    document: Document
    view: View
    tabs: tuple[TabName, ...] = TAB_NAMES
    """The tabs that it sets. An example leaves the work in the other three alone."""


def enter(scene: Scene, document: Document, view: View) -> tuple[Document, View]:
    """The state after opening the scene. The user's tables stay, under their names."""
    names: dict[str, str] = {}
    for entry in scene.document.tables:
        document, names[entry.name] = document.adding_table(entry.name, entry.digest)
    for tab in scene.tabs:
        document = changed(document, tab, _with_table_names(getattr(scene.document, tab), names))
        view = changed(view, tab, getattr(scene.view, tab))
    shown = scene.view.tab
    document = changed(document, f"{shown}.note", scene.note if str(scene.note) else None)
    view = changed(view, f"{shown}.note_closed", False)
    return document, replace(view, tab=shown, hiding=scene.view.hiding)


def _with_table_names(part: Any, names: dict[str, str]) -> Any:
    for field in fields(part):
        value = getattr(part, field.name)
        if field.name.rpartition("_")[2] == "table" and isinstance(value, str):
            part = changed(part, field.name, names.get(value, value))
        elif is_dataclass(value):
            part = changed(part, field.name, _with_table_names(value, names))
    return part
