"""Writes the current tab's worked solution, or its question sheet."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from ...engine.message import Message, Problem
from ...formats.atomic import replacing
from ...report.latex import latex_files
from ...report.markdown import markdown
from ...report.web import page
from ..files import Filter, ask_to_save
from ..store import Notice
from .paper import handout, on_paper, title_of
from .printing import printed

if TYPE_CHECKING:
    from ..tab import Tab
    from ..window import Window

KINDS: tuple[Filter, ...] = (
    ("HTML", (".html", ".htm")),
    ("PDF", (".pdf",)),
    ("LaTeX", (".tex",)),
    ("Markdown", (".md",)),
)


def export(tab: Tab[Any, Any], path: Path, questions: bool = False) -> None:
    """The extension picks the format."""
    with on_paper(tab, hiding=questions):
        blocks = handout(tab)
        match path.suffix.lower():
            case ".html" | ".htm":
                files = {path: page(blocks).encode()}
            case ".md":
                files = {path: markdown(blocks).encode()}
            case ".tex":
                files = latex_files(blocks, path)
            case ".pdf":
                files = {path: printed(blocks)}
            case _:
                raise Problem("End “{name}” in .html, .md, .tex or .pdf.", name=path.name)
    for each, data in files.items():
        with replacing(each) as file:
            file.write(data)


def choose_and_export(window: Window, kind: Filter, questions: bool) -> None:
    title = Message("Question sheet") if questions else Message("Worked solution")
    name = file_name(window.tab.numbers.display.text((title_of(window.tab), title)))
    others = [each for each in KINDS if each != kind]
    suggested = name + next(iter(kind[1]))
    if path := ask_to_save(window, window.store, title, suggested, kind, *others):
        when_ready(window, path, lambda: export(window.tab, path, questions))


def when_ready(window: Window, path: Path, write: Callable[[], object]) -> None:
    """Write a file once the results that are being computed are there, and say how it went."""

    def attempt() -> None:
        if any(job.label for job in window.jobs.running):
            QTimer.singleShot(50, window, attempt)
            return
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            write()
        except Problem as problem:
            window.store.tell(Notice(problem.message, "problem"))
        else:
            window.status.flash(Message("Saved “{name}”", name=path.name))
        finally:
            QApplication.restoreOverrideCursor()

    attempt()


def file_name(title: str) -> str:
    return " ".join(re.findall(r"[\w’-]+", title))[:80]
