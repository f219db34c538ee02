"""Writes the report of the tab in front."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from workbench.engine.message import Message
from workbench.engine.work import Work
from workbench.language import text
from workbench.report.blocks import Block
from workbench.report.summary.report import report
from workbench.results.diagram import NetworkDiagram
from workbench.results.display import Display
from workbench.results.figure import Figure
from workbench.results.view import TITLES
from workbench.ui.core import theme
from workbench.ui.core.command import Command, MenuEntry
from workbench.ui.core.file_dialogs import Filter, ask_to_save
from workbench.ui.core.text_entry import take_typing
from workbench.ui.tabs.base import Tab
from workbench.workspace.scene import Scene
from workbench.workspace.tab import Phrase

from .commands import KINDS, file_name, start_writing, title_of, when_ready, write
from .image import COLUMN, Picture, picture_of

_SIDE_BY_SIDE, _SINGLE = 240, 260
"""The heights of plots, in pixels."""


def export_report(tab: Tab[Any, Any], path: Path) -> None:
    """At once, for the command line."""
    write(_read(tab), path)


def report_entries(tab: Tab[Any, Any]) -> list[MenuEntry]:
    return [Command(f"{kind[0]}…", partial(_choose_and_write, tab, kind)) for kind in KINDS]


def _choose_and_write(tab: Tab[Any, Any], kind: Filter) -> None:
    take_typing(tab.services.window)
    title, others = Message("Report"), [each for each in KINDS if each != kind]
    suggested = file_name(text((_subject(tab), title))) + next(iter(kind[1]))
    if path := ask_to_save(tab, tab.store, title, suggested, kind, *others):
        when_ready(tab, lambda: start_writing(tab, _read(tab), path))


def _read(tab: Tab[Any, Any]) -> Work[list[Block]]:
    store, subject = tab.store, _subject(tab)
    scene = Scene(Phrase(subject, subject), Phrase("", ""), store.document, store.view)
    return report(scene, store.tables.copy(), tab.display.decimals, _side_by_side)


def _subject(tab: Tab[Any, Any]) -> str:
    """The classifier's and the network's reports are of no one view."""
    if tab.name not in ("classifier", "network"):
        return title_of(tab)
    return tab.document.table or (title_of(tab) if tab.document.note else text(TITLES[tab.name]))


def _side_by_side(parts: Sequence[Figure | NetworkDiagram], display: Display) -> Picture:
    pictures = [picture_of(part, display) for part in parts]
    if isinstance(parts[0], NetworkDiagram):
        return replace(pictures[0], look=theme.Look())

    def draw(painter: QPainter, room: QRectF) -> None:
        width = room.width() / len(pictures)
        for index, picture in enumerate(pictures):
            painter.save()
            painter.translate(index * width, 0)
            picture.draw(painter, QRectF(0, 0, width, room.height()))
            painter.restore()

    name = text(tuple(picture.name for picture in pictures))
    return Picture(name, (COLUMN, _SIDE_BY_SIDE if parts[1:] else _SINGLE), draw, theme.Look())
