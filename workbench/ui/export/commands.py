"""Writes handouts in each format, and the current tab's exhaustive worked solution."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer

from workbench.engine.message import Message, Problem
from workbench.engine.work import Work, finish, portion
from workbench.formats.atomic import replacing
from workbench.language import text
from workbench.report.blocks import Block, Illustration
from workbench.report.handout import handout
from workbench.report.html import page
from workbench.report.latex import latex_files
from workbench.report.markdown import markdown
from workbench.results.display import Display
from workbench.results.view import TITLES
from workbench.ui.core import theme
from workbench.ui.core.file_dialogs import Filter, ask_to_save
from workbench.ui.core.main_thread import MainThread
from workbench.ui.core.services import Services
from workbench.ui.core.text_entry import take_typing
from workbench.ui.tabs.base import Tab
from workbench.workspace.examples import source_of

from .image import Drawable, Picture, picture_of
from .pdf import printed

KINDS: tuple[Filter, ...] = (
    ("HTML", (".html", ".htm")),
    ("PDF", (".pdf",)),
    ("Word", (".docx",)),
    ("LaTeX", (".tex",)),
    ("Markdown", (".md",)),
)


Files = dict[Path, bytes]
Painting = Callable[[Work[Any]], Work[Any]]
"""Runs the steps that use Qt."""
_SUFFIXES = [suffix for _, suffixes in KINDS for suffix in suffixes]


def write(reading: Work[list[Block]], path: Path) -> None:
    """At once, for the command line. The extension picks the format."""
    write_files(finish(files_of(reading, path, lambda work: work)))


def start_writing(tab: Tab[Any, Any], reading: Work[list[Block]], path: Path) -> None:
    """As a job, which leaves the user free to go on."""
    work = partial(files_of, reading, path, painting_for(tab.services))
    label = Message("Writing “{name}”", name=path.name)
    tab.start(label, work, partial(save, tab.services, path))


def painting_for(services: Services) -> Painting:
    return (services.findChild(MainThread) or MainThread(services)).run_on_main_thread


def export(tab: Tab[Any, Any], path: Path, questions: bool = False) -> None:
    """All that the view in front shows, with every step of the working."""
    write(_read(tab, questions), path)


def start_export(tab: Tab[Any, Any], path: Path, questions: bool) -> None:
    start_writing(tab, _read(tab, questions), path)


def choose_and_export(tab: Tab[Any, Any], kind: Filter) -> None:
    take_typing(tab.services.window)
    title = Message("Worked solution")
    suggested = file_name(text((title_of(tab), title))) + next(iter(kind[1]))
    others = [each for each in KINDS if each != kind]
    if path := ask_to_save(tab, tab.store, title, suggested, kind, *others):
        when_ready(tab, partial(start_export, tab, path, False))


def when_ready(tab: Tab[Any, Any], run: Callable[[], object]) -> None:
    """Wait for the edits, and for the results that are being computed."""
    take_typing(tab.services.window)
    if any(job.label for job in tab.jobs.running):
        QTimer.singleShot(50, tab, partial(when_ready, tab, run))
    else:
        tab.attempt(run)


def save(services: Services, path: Path, files: Files) -> None:
    """Write a file and those that go with it, and say how it went."""
    try:
        write_files(files)
    except Problem as problem:
        services.tell_problem(problem)
    else:
        services.news.emit(Message("Saved “{name}”", name=path.name))


def title_of(tab: Tab[Any, Any]) -> str:
    """That of the scene or example whose note the tab still bears, or else the view's."""
    if source := source_of(tab.store.document, tab.name, tab.store.lesson):
        return str(source.title)
    return f"{text(TITLES[tab.name])} · {text(tab.current.title)}"


def file_name(title: str) -> str:
    return " ".join(re.findall(r"[\w’-]+", title))[:80]


def _read(tab: Tab[Any, Any], questions: bool) -> Work[list[Block]]:
    result = replace(tab.result, status="pending") if tab.memo.stale else tab.result
    order = *tab.views.shared, *tab.current.layout.keys()
    display, look = Display(tab.display.decimals, questions), replace(theme.look(), name="light")

    def paint(part: Drawable, display: Display) -> Picture:
        return replace(picture_of(part, display), look=look)

    return handout(result, order, title_of(tab), display, paint)


def files_of(reading: Work[list[Block]], path: Path, painting: Painting) -> Work[Files]:
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise Problem("End “{name}” in .html, .md, .tex, .pdf or .docx.", name=path.name)
    blocks = yield from portion(reading, 0, 0.4)
    if suffix == ".pdf":
        return {path: (yield from painting(portion(printed(blocks), 0.4, 1)))}
    figures = _with_figures(blocks, ".pdf" if suffix == ".tex" else ".png")
    blocks = yield from painting(portion(figures, 0.4, 0.6))
    if suffix == ".tex":
        return latex_files(blocks, path)
    if suffix == ".docx":
        from workbench.report.word import writing

        return {path: (yield from portion(writing(blocks), 0.6, 1))}
    return {path: (markdown if suffix == ".md" else page)(blocks).encode()}


@dataclass(frozen=True)
class _Encoded:
    """A picture that is already encoded, as its handout's format will ask for it."""

    name: str
    size: tuple[int, int]
    data: bytes

    def encoded(self, suffix: str) -> bytes:
        return self.data


def _with_figures(blocks: list[Block], suffix: str) -> Work[list[Block]]:
    done = []
    for index, block in enumerate(blocks):
        if isinstance(block, Illustration):
            yield index / len(blocks)
            picture = block.picture
            block = Illustration(_Encoded(picture.name, picture.size, picture.encoded(suffix)))
        done.append(block)
    return done


def write_files(files: Files) -> None:
    for path, data in files.items():
        with replacing(path) as file:
            file.write(data)
