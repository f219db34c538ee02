"""Saves and opens the window's workspace, and asks before any work would be lost."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Table
from workbench.engine.work import Work, portion
from workbench.language import text
from workbench.results.view import TITLES
from workbench.ui.core.file_dialogs import WORKSPACES, ask_to_save
from workbench.ui.core.jobs import Job
from workbench.ui.core.rich_text import caption
from workbench.ui.core.services import Services
from workbench.ui.core.store import Notice
from workbench.ui.core.text_entry import refused_entry
from workbench.ui.tables.loading import warming
from workbench.workspace.examples import first_state
from workbench.workspace.lesson import Lesson
from workbench.workspace.saving.file import SUFFIX, Workspace, load, save
from workbench.workspace.tab import TabName
from workbench.workspace.table_store import TableStore
from workbench.workspace.visits import Visits

Then = Callable[[], object] | None


class WorkspaceFile:
    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store
        self.path: Path | None = None
        self.name = ""
        """Of the file, or of the one that recovered work came from."""
        self._stamp: object = None
        self._saving = False
        self._waiting: Then = None

    def new(self) -> None:
        def start() -> None:
            self.path, self.name = None, ""
            self._services.jobs.cancel()
            self._store.start_over(*first_state(self._store.tables), Lesson(), saved=True)

        self.confirm_unsaved(start)

    def open(self, path: Path, recovered: Then = None) -> None:
        """With `recovered`, the file is a recovery copy: the work counts as unsaved."""
        stamp = _stamp(path)

        def take(workspace: Workspace, tables: dict[str, Table]) -> None:
            self._store.tables.add_saved(tables)
            self.path, self.name, self._stamp = None if recovered else path, path.stem, stamp
            self._services.jobs.cancel()
            self._store.start_over(
                workspace.document, workspace.view, workspace.lesson, saved=not recovered
            )
            if recovered:
                recovered()
            else:
                self._services.remember_file(path)

        def loaded(found: tuple[Workspace, dict[str, Table]]) -> None:
            self.confirm_unsaved(partial(take, *found))

        label = Message("Open “{name}”", name=path.name)
        self._services.jobs.start(
            label, partial(_loading, path), loaded, self._services.tell_problem
        )

    def save(self, then: Then = None) -> None:
        self._services.after_edits(partial(self._save, then))

    def save_as(self, then: Then = None) -> None:
        self._services.after_edits(partial(self._save_as, then))

    def confirm_unsaved(self, then: Callable[[], object]) -> None:
        """Go on when the work is saved, or the user has given it up."""
        self._services.after_edits(partial(self._ask, then))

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
        if path := ask_to_save(
            self._services.window, self._store, Message("Save"), name, WORKSPACES
        ):
            self._write(path, then)

    @property
    def title(self) -> str:
        return self.name or text(Message("Untitled"))

    def _ask(self, then: Callable[[], object]) -> None:
        if self._store.unsaved:
            words = Message("Save the changes to “{name}”?", name=self.title)
            self._offer(words, Message("Save"), partial(self.save, then), then)
        elif entry := refused_entry(self._services.window):
            words = Message(
                "“{name}” holds text that could not be used, and so is not saved.",
                name=entry.accessibleName(),
            )
            self._offer(words, Message("Correct it"), entry.setFocus, then)
        else:
            then()

    def _offer(
        self, words: Message, label: Message, keep: Callable[[], object], drop: Callable[[], object]
    ) -> None:
        box = QMessageBox(self._services.window)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setWindowTitle(text(Message("Unsaved work")))
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text(words))
        roles = QMessageBox.ButtonRole
        keeping = box.addButton(caption(label), roles.AcceptRole)
        dropping = box.addButton(caption(Message("Don’t save")), roles.DestructiveRole)
        box.addButton(caption(Message("Cancel")), roles.RejectRole)
        box.setDefaultButton(keeping)

        def answered() -> None:
            if box.clickedButton() is keeping:
                keep()
            elif box.clickedButton() is dropping:
                drop()

        box.finished.connect(answered)
        box.open()

    def _write(self, path: Path, then: Then) -> None:
        if self._saving:
            self._waiting = partial(self._write, path, then)
            return
        store = self._store
        workspace, shown, tables = store.work, store.state, store.tables.copy()
        covered = store.visits.covering(*shown)

        def work() -> Work[object]:
            yield from saving(workspace, tables, path)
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
                self._services.remember_file(path)
                store.tell(self._about_covered(covered) if covered else None)
                self._services.news.emit(Message("Saved “{name}”", name=path.name))
                if waiting:
                    waiting()
                elif then:
                    self.confirm_unsaved(then)

        self._saving = True
        self._services.jobs.launch(Job(Message("Save “{name}”", name=path.name), work, ended))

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


def saving(workspace: Workspace, tables: TableStore, path: Path) -> Work[None]:
    return save(workspace, {digest: tables[digest] for digest in workspace.digests}, path)


def _stamp(path: Path) -> tuple[int, ...] | None:
    """Differs whenever the file has been written again."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size
