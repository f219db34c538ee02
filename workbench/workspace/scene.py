"""A scene is a named state of the program, with a note. An example is a shipped one."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from .document import Document, ViewState
from .fields import replace_path
from .tab import TAB_NAMES, Phrase, TabName


@dataclass(frozen=True)
class Scene:
    title: Phrase
    note: Phrase
    document: Document
    view: ViewState
    tabs: tuple[TabName, ...] = TAB_NAMES
    """The tabs that it sets. An example leaves the work in the other three alone."""
    statement: Phrase | None = None
    """The story that opens its question in a homework. The sheet adds the numbers."""


def capture(title: Phrase, note: Phrase, document: Document, view: ViewState) -> Scene:
    """The present state as a scene. It holds only the tables that a tab is using."""
    used = {name for _, name in table_fields(document)}
    tables = tuple(entry for entry in document.tables if entry.name in used)
    document = replace(document, tables=tables, set_aside=())
    return Scene(title, note, replace_path(document, f"{view.tab}.note", None), view)


def enter(
    scene: Scene, document: Document, view: ViewState, own: Container[TabName] = ()
) -> tuple[Document, ViewState]:
    """The state after opening the scene. The user's tables stay, under their names, and so do the
    settings for them in the tabs that hold the user's `own` work."""
    names: dict[str, str] = {}
    for entry in scene.document.tables:
        document, names[entry.name] = document.adding_table(entry.name, entry.digest)
    for tab in scene.tabs:
        part = getattr(scene.document, tab)
        for field, name in table_fields(part):
            part = replace_path(part, field, names.get(name, name))
        if part.table != getattr(document, tab).table and tab in own:
            document = document.leaving_table(tab)
        document = replace_path(document, tab, part)
        view = replace_path(view, tab, getattr(scene.view, tab))
    shown = scene.view.tab
    view = replace_path(view, f"{shown}.note_closed", False)
    return with_note(document, scene), replace(view, tab=shown, hiding=scene.view.hiding)


def with_note(document: Document, scene: Scene) -> Document:
    return replace_path(document, f"{scene.view.tab}.note", scene.note if str(scene.note) else None)


def table_fields(part: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    """The dotted name of each field that names a table, with that table's name."""
    for field in fields(part):
        value = getattr(part, field.name)
        if field.name.rpartition("_")[2] == "table" and isinstance(value, str):
            yield prefix + field.name, value
        elif is_dataclass(value):
            yield from table_fields(value, f"{prefix}{field.name}.")
