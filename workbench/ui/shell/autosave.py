"""Keeps a copy of unsaved work, and offers the copies that a crash left behind.

Each window has a folder of its own, and holds a lock on it while it lives. A folder whose lock
can be taken therefore belongs to nobody.
"""

from __future__ import annotations

import shutil
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from workbench.engine.message import Message, Problem
from workbench.engine.work import Work
from workbench.ui.core.jobs import Job
from workbench.ui.core.store import Notice
from workbench.ui.core.text_entry import TextEntry, work_with_typing
from workbench.workspace.saving.file import SUFFIX, Workspace

from .settings import data_folder
from .shell import Shell
from .workspace_file import saving

PAUSE = 2.0
"""Seconds between copies. It grows with a large workspace, to ten times what a copy takes."""


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path / "lock"))
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        return self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def copies(self) -> list[Path]:
        """The newest is last."""
        return sorted(self.path.glob(f"*{SUFFIX}"), key=lambda path: path.stat().st_mtime)

    def remove(self) -> None:
        self.release()
        shutil.rmtree(self.path, ignore_errors=True)


class Autosave(QObject):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window = window
        self._own = Folder(data_folder() / "recovery" / uuid4().hex)
        self._offered: list[Folder] = []
        self._recovered: list[Folder] = []
        """They go once this window has a copy of its own."""
        self._copied: Workspace | None = None
        self._busy = self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=round(1000 * PAUSE))
        self._timer.timeout.connect(self._copy)
        window.store.changed.connect(self._schedule)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch_typing)
        self._watch_typing(None, application.focusWidget())
        window.services.closed.connect(self._close)
        for path in sorted(self._own.path.parent.glob("*/")):
            self._offer(Folder(path))

    def _offer(self, folder: Folder) -> None:
        if not folder.claim():
            return
        if not folder.copies():
            folder.remove()
            return
        copy, offers = folder.copies()[-1], self._window.notices

        def recovered() -> None:
            offers.withdraw(notice)
            self._recovered.append(folder)

        def discard() -> None:
            offers.withdraw(notice)
            folder.remove()

        words = Message(
            "The program stopped with unsaved work in “{name}” ({time}).",
            name=copy.stem,
            time=time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.stat().st_mtime)),
        )
        recover = partial(self._window.file.open, copy, recovered)
        notice = Notice(
            words, "warning", ((Message("Recover it"), recover), (Message("Discard it"), discard))
        )
        self._offered.append(folder)
        offers.tell(notice)

    def _watch_typing(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, TextEntry):
            new.textEdited.connect(self._schedule, Qt.ConnectionType.UniqueConnection)

    def _schedule(self) -> None:
        if not self._timer.isActive() and not self._busy:
            self._timer.start()

    def _copy(self) -> None:
        if any(job.edits for job in self._window.jobs.running):
            self._timer.start()
            return
        store = self._window.store
        workspace, began = work_with_typing(self._window, store), time.monotonic()
        if workspace is None:
            self._forget()
            return
        if workspace == self._copied:
            return
        path, tables = self._own.path / (self._window.file.title + SUFFIX), store.tables.copy()

        def work() -> Work[None]:
            yield from saving(workspace, tables, path)

        def ended(job: Job[None]) -> None:
            self._busy = False
            if job.error:
                self._warn(job.error.message if isinstance(job.error, Problem) else job.error)
                return
            if not job.cancelled:
                self._copied = workspace
                for older in set(self._own.copies()) - {path}:
                    older.unlink()
                self._drop_recovered()
            self._timer.start(round(1000 * max(PAUSE, 10 * (time.monotonic() - began))))

        # A folder that cannot be made is reported when the copy fails.
        with suppress(OSError):
            self._own.path.mkdir(parents=True)
            self._own.claim()
        self._busy = True
        self._window.jobs.launch(Job("", work, ended))

    def _warn(self, cause: object) -> None:
        if not self._warned:
            self._warned = True
            words = Message("No copy is being kept for recovery, so save often. {why}", why=cause)
            self._window.notices.tell(Notice(words, "warning"))

    def _drop_recovered(self) -> None:
        while self._recovered:
            self._recovered.pop().remove()

    def _forget(self) -> None:
        self._copied = None
        self._own.remove()
        self._drop_recovered()

    def _close(self) -> None:
        self._timer.stop()
        self._forget()
        for folder in self._offered:
            folder.release()
