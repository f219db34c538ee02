"""What a command needs of the window, without the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.message import Problem

from .jobs import Jobs
from .store import Notice, Store
from .text_entry import take_typing

_RECENT = 10


class Services(QObject):
    news = Signal(object)
    """Words for the status bar: a command has worked."""
    closed = Signal()
    result_came = Signal()
    save_asked = Signal()
    """In a window beside the main one, where the menus' keys are dead."""
    enlarging = Signal(str, float)
    """A projected panel asks for the whole screen: see `theme.Look`."""

    def __init__(self, store: Store, window: QWidget) -> None:
        """The window serves as the parent of dialogs."""
        super().__init__(window)
        self.store, self.window, self.jobs = store, window, Jobs(self)
        self.note_shown = False
        """Whether the projected scene shows its note."""
        self.refusal: Problem | None = None
        """Why the last file did not open, for the command line."""

    def after_edits(self, then: Callable[[], object]) -> None:
        """For whatever keeps or hands out the work: all typing and queued edits go in first."""
        take_typing(self.window)
        self.jobs.after_edits(then)

    def undo(self) -> None:
        self.after_edits(self.store.undo)

    def redo(self) -> None:
        self.after_edits(self.store.redo)

    def tell_problem(self, problem: Problem) -> None:
        self.refusal = problem
        self.store.tell(Notice(problem.message, "problem"))

    def remember_file(self, path: Path) -> None:
        recent = dict.fromkeys([str(path.resolve()), *self.store.preferences.recent_files])
        self.store.prefer(recent_files=tuple(recent)[:_RECENT])
