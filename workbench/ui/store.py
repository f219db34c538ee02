"""The one store. Tabs draw what it holds, and turn each gesture into a new value for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ..engine.message import Message, Words
from ..engine.table import Table
from ..workspace.document import Document, View
from ..workspace.examples import first_state
from ..workspace.lesson import Lesson
from ..workspace.preferences import Preferences
from ..workspace.scene import Scene, enter
from ..workspace.shelf import Shelf

Level = Literal["info", "success", "warning", "problem"]
Action = tuple[Words, Callable[[], object]]


@dataclass(frozen=True)
class Notice:
    """A message in the window, with buttons for its remedies."""

    words: object
    level: Level = "info"
    actions: tuple[Action, ...] = ()


class Store(QObject):
    changed = Signal()
    """The Document, the View, the lesson or the notice is new."""
    preferences_changed = Signal()
    scene_opened = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.shelf = Shelf()
        self.document, self.view = first_state(self.shelf)
        self.preferences = preferences
        self.notice: Notice | None = None
        """What the last command had to say. It goes with a change of tab or, unless it is mere
        information, with the next edit."""
        self.history = QUndoStack(self)
        self.lesson = Lesson()
        self._held = False
        self._safe_documents, self._safe_scenes = [self.document], [self.lesson.scenes]

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose something. Paging through scenes and examples is no work."""
        return (
            self.document not in self._safe_documents or self.lesson.scenes not in self._safe_scenes
        )

    def mark_saved(self, document: Document, lesson: Lesson) -> None:
        self._safe_documents, self._safe_scenes = [document], [lesson.scenes]

    def swap_scenes(self, scenes: tuple[Scene, ...]) -> None:
        """For scenes that stand for the same, which is neither an edit nor work to save."""
        if self.lesson.scenes in self._safe_scenes:
            self._safe_scenes.append(scenes)
        self.lesson = replace(self.lesson, scenes=scenes)

    def start_over(self, document: Document, view: View, lesson: Lesson, saved: bool) -> None:
        """Another workspace, with a history of its own."""
        self.document, self.view, self.lesson = document, view, lesson
        self._safe_documents = [document] if saved else []
        self._safe_scenes = [lesson.scenes]
        self.history.clear()
        self.tell(None)

    def edit(
        self,
        document: Document,
        label: Words,
        gesture: object = None,
        view: View | None = None,
        lesson: Lesson | None = None,
    ) -> None:
        """One undo step. Edits in a row that carry the same `gesture` token merge into one."""
        new = document, lesson or self.lesson
        if new == (self.document, self.lesson):
            self.show(view or self.view)
            return
        # A remark on the table stays, or its going would move the grid from under the pointer.
        staying = self.notice if self.notice and self.notice.level == "info" and not view else None
        self.view = view or self.view
        with self.drawn_once():
            self.history.push(Edit(self, new, label, gesture, staying))

    def undo(self) -> None:
        with self.drawn_once():
            self.history.undo()

    def redo(self) -> None:
        with self.drawn_once():
            self.history.redo()

    def cancel(self, gesture: object) -> None:
        """Take back what an unfinished drag has done, and leave no undo step."""
        last = self.history.command(self.history.index() - 1)
        if isinstance(last, Edit) and gesture is not None and last.gesture is gesture:
            self.edit(last.old[0], last.label, gesture)

    def show(self, view: View) -> None:
        if view != self.view:
            if view.tab != self.view.tab:
                self.notice = None
            self.view = view
            self._announce()

    def prefer(self, **changes: object) -> None:
        preferences = replace(self.preferences, **changes)  # type: ignore[arg-type]
        if preferences != self.preferences:
            self.preferences = preferences
            self.preferences_changed.emit()

    def tell(self, notice: Notice | None) -> None:
        self.notice = notice
        self._announce()

    @contextmanager
    def drawn_once(self) -> Iterator[None]:
        """For an edit and the word on it, where a large table makes each drawing slow.

        Each move of the history needs it too. A drawing can take the focus from a box, which then
        stores its typing, and QUndoStack puts an edit made in mid-move out of order.
        """
        held, self._held = self._held, True
        try:
            yield
        finally:
            self._held = held
            self._announce()

    def open_scene(self, scene: Scene, lesson: Lesson | None = None) -> None:
        """`lesson` is the one that holds it, with its place there. It may be a shipped one."""
        document, view = enter(scene, self.document, self.view)
        if self.document in self._safe_documents:
            self._safe_documents.append(document)
        if lesson and self.lesson.scenes in self._safe_scenes:
            self._safe_scenes.append(lesson.scenes)
        self.edit(document, Message("Open “{name}”", name=scene.title), view=view, lesson=lesson)
        self.scene_opened.emit()

    def table(self, name: str | None) -> Table | None:
        digest = self.document.digest_of(name)
        return self.shelf[digest] if digest else None

    def _announce(self) -> None:
        if not self._held:
            self.changed.emit()


class Edit(QUndoCommand):
    """Swaps the old Document and lesson for the new, and shows the tab where that happened."""

    def __init__(
        self,
        store: Store,
        new: tuple[Document, Lesson],
        label: Words,
        gesture: object,
        notice: Notice | None,
    ) -> None:
        super().__init__()
        self.store, self.old, self.new = store, (store.document, store.lesson), new
        self.label, self.gesture, self.tab = label, gesture, store.view.tab
        self._notice = notice
        """What shows after the edit itself, though not after its undoing or redoing."""

    def id(self) -> int:
        return -1 if self.gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Edit) or other.gesture is not self.gesture:
            return False
        self.new = other.new
        self.setObsolete(self.new == self.old)
        return True

    def redo(self) -> None:
        self._swap(self.new)

    def undo(self) -> None:
        self._swap(self.old)

    def _swap(self, state: tuple[Document, Lesson]) -> None:
        self.store.document, self.store.lesson = state
        self.store.view = replace(self.store.view, tab=self.tab)
        notice, self._notice = self._notice, None
        self.store.tell(notice)
