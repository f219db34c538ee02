"""The one store. Tabs draw what it holds, and turn each gesture into a new value for it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ..engine.message import Message, Words
from ..engine.table import Table
from ..workspace.document import Document, View
from ..workspace.examples import first_state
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
    """The Document, the View or the notice is new."""
    preferences_changed = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.shelf = Shelf()
        self.document, self.view = first_state(self.shelf)
        self.preferences = preferences
        self.notice: Notice | None = None
        """What the last command had to say. It goes with the next edit or change of tab."""
        self.history = QUndoStack(self)

    def edit(
        self, document: Document, label: Words, gesture: object = None, view: View | None = None
    ) -> None:
        """One undo step. Edits in a row that carry the same `gesture` token merge into one."""
        if document == self.document:
            self.show(view or self.view)
            return
        self.view = view or self.view
        self.history.push(Edit(self, document, label, gesture))

    def cancel(self, gesture: object) -> None:
        """Take back what an unfinished drag has done, and leave no undo step."""
        last = self.history.command(self.history.index() - 1)
        if isinstance(last, Edit) and gesture is not None and last.gesture is gesture:
            self.edit(last.old, last.label, gesture)

    def show(self, view: View) -> None:
        if view != self.view:
            if view.tab != self.view.tab:
                self.notice = None
            self.view = view
            self.changed.emit()

    def prefer(self, **changes: object) -> None:
        preferences = replace(self.preferences, **changes)  # type: ignore[arg-type]
        if preferences != self.preferences:
            self.preferences = preferences
            self.preferences_changed.emit()

    def tell(self, notice: Notice | None) -> None:
        self.notice = notice
        self.changed.emit()

    def open_scene(self, scene: Scene) -> None:
        document, view = enter(scene, self.document, self.view)
        self.edit(document, Message("Open “{name}”", name=scene.title), view=view)

    def table(self, name: str | None) -> Table | None:
        digest = self.document.digest_of(name)
        return self.shelf[digest] if digest else None


class Edit(QUndoCommand):
    """Swaps the old Document for the new, and shows the tab where that happened."""

    def __init__(self, store: Store, new: Document, label: Words, gesture: object) -> None:
        super().__init__()
        self.store, self.old, self.new = store, store.document, new
        self.label, self.gesture, self.tab = label, gesture, store.view.tab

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

    def _swap(self, document: Document) -> None:
        self.store.document = document
        self.store.view = replace(self.store.view, tab=self.tab)
        self.store.tell(None)
