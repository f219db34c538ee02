"""Saves and opens the window's workspace, and asks before any work would be lost."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from ...engine.message import Message, Problem
from ...engine.table import Table
from ...engine.work import Work, portion
from ...language import text
from ...workspace.examples import first_state
from ...workspace.lesson import Lesson
from ...workspace.saving.file import SUFFIX, Workspace, load, save
from ...workspace.shelf import Shelf
from ...workspace.tab import TabName
from ...workspace.visits import Visits
from ..files import WORKSPACES, ask_to_save
from ..jobs import Job
from ..markup import caption
from ..store import Notice
from ..tab import TITLES
from ..tables.loading import warming

if TYPE_CHECKING:
    from ..window import Window

Then = Callable[[], object] | None


class Keeper:
    def __init__(self, window: Window) -> None:
        self._window, self._store = window, window.store
        self.path: Path | None = None
        self.name = ""
        """Of the file, or of the one that recovered work came from."""
        self._stamp: object = None
        self._saving = False
        self._waiting: Then = None

    def new(self) -> None:
        def start() -> None:
            self.path, self.name = None, ""
            self._window.jobs.cancel()
            self._store.start_over(*first_state(self._store.shelf), Lesson(), saved=True)

        self.once_safe(start)

    def open(self, path: Path, recovered: Then = None) -> None:
        """With `recovered`, the file is a recovery copy: the work counts as unsaved."""
        stamp = _stamp(path)

        def take(workspace: Workspace, tables: dict[str, Table]) -> None:
            self._store.shelf.add_saved(tables)
            self.path, self.name, self._stamp = None if recovered else path, path.stem, stamp
            self._window.jobs.cancel()
            self._store.start_over(
                workspace.document, workspace.view, workspace.lesson, saved=not recovered
            )
            if recovered:
                recovered()
            else:
                self._window.remember_file(path)

        def loaded(found: tuple[Workspace, dict[str, Table]]) -> None:
            self.once_safe(partial(take, *found))

        label = Message("Open “{name}”", name=path.name)
        self._window.jobs.start(label, partial(_loading, path), loaded, self._window.refuse)

    def save(self, then: Then = None) -> None:
        self._window.after_edits(partial(self._save, then))

    def save_as(self, then: Then = None) -> None:
        self._window.after_edits(partial(self._save_as, then))

    def once_safe(self, then: Callable[[], object]) -> None:
        """Go on when the work is saved, or the user has given it up."""
        self._window.after_edits(partial(self._ask, then))

    def _save(self, then: Then) -> None:
        if self._saving:
            self._waiting = partial(self.save, then)
        elif not self.path:
            self.save_as(then)
        elif _stamp(self.path) in (self._stamp, None):
            self._write(self.path, then)
        else:
            words = Message(
                "“{name}” has changed since this window read it, perhaps in another window. "
                "Nothing was saved.",
                name=self.path.name,
            )
            remedies = (
                (Message("Save as…"), partial(self.save_as, then)),
                (Message("Overwrite it"), partial(self._write, self.path, then)),
            )
            self._store.tell(Notice(words, "warning", remedies))

    def _save_as(self, then: Then) -> None:
        name = self.title + SUFFIX
        if path := ask_to_save(self._window, self._store, Message("Save"), name, WORKSPACES):
            self._write(path, then)

    @property
    def title(self) -> str:
        return self.name or text(Message("Untitled"))

    def _ask(self, then: Callable[[], object]) -> None:
        if not self._store.unsaved:
            then()
            return
        box = QMessageBox(self._window)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setWindowTitle(text(Message("Unsaved work")))
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text(Message("Save the changes to “{name}”?", name=self.title)))
        roles = QMessageBox.ButtonRole
        keep = box.addButton(caption(Message("Save")), roles.AcceptRole)
        drop = box.addButton(caption(Message("Don’t save")), roles.DestructiveRole)
        box.addButton(caption(Message("Cancel")), roles.RejectRole)
        box.setDefaultButton(keep)

        def answered() -> None:
            if box.clickedButton() is keep:
                self.save(then)
            elif box.clickedButton() is drop:
                then()

        box.finished.connect(answered)
        box.open()

    def _write(self, path: Path, then: Then) -> None:
        if self._saving:
            self._waiting = partial(self._write, path, then)
            return
        store = self._store
        workspace, shown, shelf = store.work, store.state, store.shelf.copy()
        covered = store.visits.covering(*shown)

        def work() -> Work[object]:
            yield from saving(workspace, shelf, path)
            return _stamp(path)

        def ended(job: Job[object]) -> None:
            waiting, self._saving, self._waiting = self._waiting, False, None
            if isinstance(job.error, Problem):
                elsewhere = (Message("Save as…"), partial(self.save_as, then))
                store.tell(Notice(job.error.message, "problem", (elsewhere,)))
            elif job.error:
                raise job.error
            elif not job.cancelled:
                self.path, self.name, self._stamp = path, path.stem, job.value
                store.mark_saved(workspace, shown.document)
                self._window.remember_file(path)
                store.tell(self._about_covered(covered) if covered else None)
                self._window.status.flash(Message("Saved “{name}”", name=path.name))
                if waiting:
                    waiting()
                elif then:
                    self.once_safe(then)

        self._saving = True
        self._window.jobs.launch(Job(Message("Save “{name}”", name=path.name), work, ended))

    def _about_covered(self, tabs: list[TabName]) -> Notice:
        store, back = self._store, Message("Show my work")

        def show() -> None:
            work = store.work
            store.edit(work.document, back, view=replace(work.view, tab=tabs[0]))

        def save_shown() -> None:
            store.visits = Visits()
            self.save()

        words = Message(
            "The file keeps your own work in {tabs}, and not the example that you looked at.",
            tabs=[TITLES[tab] for tab in tabs],
        )
        return Notice(words, "success", ((back, show), (Message("Save the example"), save_shown)))


def _loading(path: Path) -> Work[tuple[Workspace, dict[str, Table]]]:
    workspace, tables = yield from portion(load(path), 0, 0.9)
    for table in tables.values():
        yield from portion(warming(table), 0.9, 0.9)
    return workspace, tables


def saving(workspace: Workspace, shelf: Shelf, path: Path) -> Work[None]:
    return save(workspace, {digest: shelf[digest] for digest in workspace.digests}, path)


def _stamp(path: Path) -> tuple[int, ...] | None:
    """Differs whenever the file has been written again."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size
