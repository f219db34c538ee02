"""Writes the current tab's worked solution, or its question sheet."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer

from ...engine.message import Message, Problem
from ...engine.work import Work, finish
from ...formats.atomic import replacing
from ...report.blocks import Block, Illustration
from ...report.latex import latex_files
from ...report.markdown import markdown
from ...report.web import page
from ..files import Filter, ask_to_save
from ..store import Notice
from ..typing import take_typing
from .paper import handout, on_paper, title_of
from .printing import printed
from .relay import Relay

if TYPE_CHECKING:
    from ..tab import Tab
    from ..window import Window

KINDS: tuple[Filter, ...] = (
    ("HTML", (".html", ".htm")),
    ("PDF", (".pdf",)),
    ("LaTeX", (".tex",)),
    ("Markdown", (".md",)),
)


Files = dict[Path, bytes]
_SUFFIXES = [suffix for _, suffixes in KINDS for suffix in suffixes]


def export(tab: Tab[Any, Any], path: Path, questions: bool = False) -> None:
    """At once, for the command line. The extension picks the format."""
    _write(finish(_files(_read(tab, questions), path, lambda work: work)))


def start_export(window: Window, path: Path, questions: bool) -> None:
    """The tab is read now. The rest is a job, which leaves the user free to go on."""
    reading = _read(window.tab, questions)
    relay = window.findChild(Relay) or Relay(window)
    label = Message("Writing “{name}”", name=path.name)
    window.tab.start(
        label, lambda: _files(reading, path, relay.by_turns), partial(save, window, path)
    )


def choose_and_export(window: Window, kind: Filter, questions: bool) -> None:
    take_typing(window)
    title = Message("Question sheet") if questions else Message("Worked solution")
    name = file_name(window.tab.numbers.display.text((title_of(window.tab), title)))
    others = [each for each in KINDS if each != kind]
    suggested = name + next(iter(kind[1]))
    if path := ask_to_save(window, window.store, title, suggested, kind, *others):
        when_ready(window, partial(start_export, window, path, questions))


def when_ready(window: Window, run: Callable[[], object]) -> None:
    """Wait for the edits, and for the results that are being computed."""
    take_typing(window)
    if any(job.label for job in window.jobs.running):
        QTimer.singleShot(50, window, partial(when_ready, window, run))
        return
    try:
        run()
    except Problem as problem:
        window.store.tell(Notice(problem.message, "problem"))


def save(window: Window, path: Path, files: Files) -> None:
    """Write a file and those that go with it, and say how it went."""
    try:
        _write(files)
    except Problem as problem:
        window.store.tell(Notice(problem.message, "problem"))
    else:
        window.status.flash(Message("Saved “{name}”", name=path.name))


def file_name(title: str) -> str:
    return " ".join(re.findall(r"[\w’-]+", title))[:80]


def _read(tab: Tab[Any, Any], questions: bool) -> Work[list[Block]]:
    with on_paper(tab, hiding=questions):
        return handout(tab)


def _files(
    reading: Work[list[Block]], path: Path, painting: Callable[[Work[Any]], Work[Any]]
) -> Work[Files]:
    """`painting` runs the steps that use Qt."""
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise Problem("End “{name}” in .html, .md, .tex or .pdf.", name=path.name)
    blocks = yield from reading
    if suffix == ".pdf":
        return {path: (yield from painting(printed(blocks)))}
    blocks = yield from painting(_with_figures(blocks, ".pdf" if suffix == ".tex" else ".png"))
    if suffix == ".tex":
        return latex_files(blocks, path)
    return {path: (markdown if suffix == ".md" else page)(blocks).encode()}


@dataclass(frozen=True)
class _Figure:
    """A picture that is already encoded, as its handout's format will ask for it."""

    name: str
    size: tuple[int, int]
    data: bytes

    def encoded(self, suffix: str) -> bytes:
        return self.data


def _with_figures(blocks: list[Block], suffix: str) -> Work[list[Block]]:
    done = []
    for block in blocks:
        if isinstance(block, Illustration):
            yield None
            picture = block.picture
            block = Illustration(_Figure(picture.name, picture.size, picture.encoded(suffix)))
        done.append(block)
    return done


def _write(files: Files) -> None:
    for path, data in files.items():
        with replacing(path) as file:
            file.write(data)
