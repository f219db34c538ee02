"""Changes to a table that reach into every scene that uses it."""

from collections.abc import Container
from dataclasses import replace
from typing import TypeVar

from workbench.engine.message import Problem

from .document import Document, TableEntry
from .fields import replace_path
from .lesson import Lesson
from .scene import table_fields
from .table_binding import with_edited
from .table_store import TableStore

T = TypeVar("T")
MOST_LETTERS = 100


def scenes_with(lesson: Lesson, digests: Container[str]) -> list[int]:
    found = enumerate(scene.document.tables for scene in lesson.scenes)
    return [index for index, tables in found if any(entry.digest in digests for entry in tables)]


def with_correction(
    lesson: Lesson, earlier: Container[str], digest: str, tables: TableStore
) -> Lesson:
    """Each scene that holds an earlier version of the table gets this one."""
    for index in scenes_with(lesson, earlier):
        scene = lesson.scenes[index]
        document = scene.document
        for entry in (entry for entry in document.tables if entry.digest in earlier):
            document = with_edited(document, entry.name, tables[digest], tables)
        lesson = lesson.replacing(index, replace(scene, document=document))
    return lesson


def renaming(document: Document, lesson: Lesson, old: str, new: str) -> tuple[Document, Lesson]:
    entry, new = TableEntry(old, document.digest_of(old) or ""), " ".join(new.split())
    holders = [scene.document for scene in lesson.scenes if entry in scene.document.tables]
    if not 0 < len(new) <= MOST_LETTERS:
        raise Problem("A table’s name has 1 to {most} characters.", most=MOST_LETTERS)
    if new != old and any(each.digest_of(new) for each in (document, *holders)):
        raise Problem("There is already a table named “{name}”.", name=new)
    scenes = (replace(each, document=_renamed(each.document, entry, new)) for each in lesson.scenes)
    return _renamed(document, entry, new), replace(lesson, scenes=tuple(scenes))


def _renamed(document: Document, entry: TableEntry, new: str) -> Document:
    def follow(part: T) -> T:
        for field, name in table_fields(part):
            part = replace_path(part, field, new) if name == entry.name else part
        return part

    if entry not in document.tables:
        return document
    tables = tuple(replace(each, name=new) if each == entry else each for each in document.tables)
    kept = (
        replace(follow(each), name=new if each.name == entry.name else each.name)
        for each in document.set_aside
    )
    return replace(follow(document), tables=tables, set_aside=tuple(kept))
