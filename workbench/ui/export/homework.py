"""Writes a homework's sheet and key."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.engine.message import Message
from workbench.engine.work import Work, portion
from workbench.language import text
from workbench.report.blocks import Block
from workbench.report.homework.paper import Copy, Homework, copies, key, sheet
from workbench.results.diagram import NetworkDiagram
from workbench.results.display import Display
from workbench.ui.core import theme
from workbench.ui.core.file_dialogs import Filter, ask_to_save
from workbench.ui.tabs.base import Tab
from workbench.workspace.examples import source_of
from workbench.workspace.scene import Scene, capture
from workbench.workspace.tab import Phrase
from workbench.workspace.table_store import TableStore

from .commands import KINDS, Files, Painting, file_name, files_of, start_writing, title_of
from .image import COLUMN, Picture, picture_of

SHEET, KEY = Message("Question sheet"), Message("Answer key")
_GRAPH_SCALE, _GRAPH_MARGINS, _TALLEST = 0.75, (200, 80), 640


def scene_in_front(tab: Tab[Any, Any]) -> Scene:
    """With the statement of the scene or the example that it came from."""
    store, name = tab.store, title_of(tab)
    source = source_of(store.document, tab.name, store.lesson)
    title = source.title if source else Phrase(name, name)
    scene = capture(title, Phrase("", ""), store.document, store.view)
    return replace(scene, tabs=(tab.name,), statement=source.statement if source else None)


def paper(homework: Homework, tables: TableStore, questions: bool) -> Work[list[Block]]:
    """The sheet, or the key that matches it."""
    made = yield from portion(copies(homework, tables), 0, 0.8)
    work = sheet(homework, made, graph_picture) if questions else key(homework, made)
    return (yield from portion(work, 0.8, 1))


def choose_and_write(tab: Tab[Any, Any], kind: Filter, questions: bool) -> None:
    """The view in front, as a homework of one question."""

    def go() -> None:
        scene, title = scene_in_front(tab), SHEET if questions else KEY
        name = file_name(text((str(scene.title), title))) + next(iter(kind[1]))
        if path := ask_to_save(tab, tab.store, title, name, kind, *(k for k in KINDS if k != kind)):
            homework = Homework(str(scene.title), [scene], decimals=tab.display.decimals)
            start_writing(tab, paper(homework, tab.store.tables.copy(), questions), path)

    tab.services.after_edits(go)


def key_beside(path: Path) -> Path:
    return path.with_stem(f"{path.stem} - {text(KEY)}")


def both_files(
    homework: Homework, made: Sequence[Copy], path: Path, painting: Painting
) -> Work[Files]:
    questions = files_of(sheet(homework, made, graph_picture), path, painting)
    answers = files_of(key(homework, made), key_beside(path), painting)
    return (yield from portion(questions, 0, 0.5)) | (yield from portion(answers, 0.5, 1))


def graph_picture(graph: NetworkDiagram) -> Picture:
    """Only as tall as the graph needs."""
    width, height = (
        max(along) - min(along) + margin
        for along, margin in zip(
            zip(*graph.centres.values(), strict=True), _GRAPH_MARGINS, strict=True
        )
    )
    scale = min(_GRAPH_SCALE, COLUMN / width, _TALLEST / height)
    size = round(width * scale), round(height * scale)
    name = text(Message("The network’s graph"))
    return replace(picture_of(graph, Display()), name=name, size=size, look=theme.Look())
