"""The one store. Tabs draw what it holds, and turn each gesture into a new value for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Table
from workbench.formats.tables.options import Origin
from workbench.results.result import Level
from workbench.workspace.document import Document, TableEntry, ViewState
from workbench.workspace.examples import first_state
from workbench.workspace.history import MOST_BYTES, Edit, History, State
from workbench.workspace.lesson import Lesson
from workbench.workspace.lesson_tables import renaming, scenes_with, with_correction
from workbench.workspace.preferences import Preferences
from workbench.workspace.saving.file import Workspace
from workbench.workspace.scene import Scene, enter
from workbench.workspace.table_binding import with_edited
from workbench.workspace.table_store import TableStore
from workbench.workspace.visits import Visits

Remedy = tuple[Words, Callable[[], object]]


@dataclass(frozen=True)
class Notice:
    """A message in the window, with buttons for its remedies."""

    words: object
    level: Level = "info"
    actions: tuple[Remedy, ...] = ()


class Store(QObject):
    changed = Signal()
    """The Document, the View, the lesson or the notice is new."""
    preferences_changed = Signal()
    scene_opened = Signal()
    started_over = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.tables = TableStore()
        self.document, self.view = first_state(self.tables)
        self.preferences = preferences
        self.notice: Notice | None = None
        """What the last command had to say. It goes with a change of tab or, unless it is mere
        information, with the next edit."""
        self.history = History(self.tables)
        self.visits = Visits()
        self._earlier: dict[str, set[str]] = {}
        """For a table that was edited, the digests that it had."""
        self.origins: dict[TableEntry, Origin] = {}
        """The file of each table that was read in this workspace. They are not saved."""
        self.trying = False
        self.lesson = Lesson()
        self._held = False
        self._safe_documents, self._safe_scenes = [self.document], [self.lesson.scenes]

    @property
    def state(self) -> State:
        return State(self.document, self.lesson)

    @property
    def work(self) -> Workspace:
        """What Save keeps."""
        return Workspace(*self.visits.uncovered(self.document, self.view, self.lesson), self.lesson)

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose something. Paging through scenes and examples is no work."""
        return (
            self.document not in self._safe_documents or self.lesson.scenes not in self._safe_scenes
        )

    def mark_saved(self, saved: Workspace, shown: Document) -> None:
        self._safe_documents, self._safe_scenes = [saved.document, shown], [saved.lesson.scenes]

    def swap_scenes(self, scenes: tuple[Scene, ...]) -> None:
        """For scenes that stand for the same, which is neither an edit nor work to save."""
        if self.lesson.scenes in self._safe_scenes:
            self._safe_scenes.append(scenes)
        self.lesson = replace(self.lesson, scenes=scenes)

    def start_over(self, document: Document, view: ViewState, lesson: Lesson, saved: bool) -> None:
        """Another workspace, with a history of its own."""
        self.document, self.view, self.lesson = document, view, lesson
        self._safe_documents = [document] if saved else []
        self._safe_scenes = [lesson.scenes]
        self.history.clear(self.state)
        self.visits, self.origins, self._earlier = Visits(), {}, {}
        with self.drawn_once():
            self.notice = None
            self.started_over.emit()

    def edit(
        self,
        document: Document,
        label: Words,
        gesture: object = None,
        view: ViewState | None = None,
        lesson: Lesson | None = None,
    ) -> None:
        """One undo step. Edits in a row that carry the same `gesture` token merge into one."""
        new = State(document, lesson or self.lesson)
        if new == self.state:
            self.show(view or self.view)
            return
        # A remark on the table stays, or its going would move the grid from under the pointer.
        notice = self.notice if self.notice and self.notice.level == "info" and not view else None
        view = view or self.view
        if not self.trying and self.history.push(Edit(self.state, new, label, view.tab, gesture)):
            words = Message(
                "Undo now goes back {n:# step|# steps}. The older ones were dropped, "
                "to keep its memory under {most} MB.",
                n=self.history.done,
                most=MOST_BYTES >> 20,
            )
            notice = Notice(words)
        self.document, self.lesson, self.view = *new, view
        self.tell(notice)

    def edit_table(self, name: str, table: Table, label: Words) -> None:
        """A new version of an open table, which still comes from the same file."""
        document = with_edited(self.document, name, table, self.tables)
        old, new = self.document.digest_of(name) or "", document.digest_of(name) or ""
        if origin := self.origin(name):
            self.origins[TableEntry(name, new)] = origin
        with self.drawn_once():
            self.edit(document, label)
            self._offer_correction(name, old, new)

    def rename_table(self, old: str, new: str) -> None:
        document, lesson = renaming(self.document, self.lesson, old, new)
        for before, after in zip(self.document.tables, document.tables, strict=True):
            if before in self.origins:
                self.origins[after] = self.origins[before]
        self.edit(document, Message("Rename the table"), lesson=lesson)

    def undo(self) -> None:
        if edit := self.history.last:
            self.history.done -= 1
            self._return_to(edit.old, edit)

    def redo(self) -> None:
        if edit := self.history.following:
            self.history.done += 1
            self._return_to(edit.new, edit)

    def cancel(self, gesture: object) -> None:
        """Take back what an unfinished drag has done, and leave no undo step."""
        last = self.history.last
        if last and gesture is not None and last.gesture is gesture:
            self.edit(last.old.document, last.label, gesture)

    def show(self, view: ViewState) -> None:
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
        """For an edit and the word on it, where a large table makes each drawing slow."""
        held, self._held = self._held, True
        try:
            yield
        finally:
            self._held = held
            self._announce()

    @contextmanager
    def tried(self) -> Iterator[None]:
        """Edits made within last only within: nothing is drawn, and there is no undo step."""
        before = self.state, self.view, self.notice, self._held
        self.trying = self._held = True
        try:
            yield
        finally:
            self.trying = False
            (self.document, self.lesson), self.view, self.notice, self._held = before

    def open_scene(self, scene: Scene, lesson: Lesson | None = None) -> None:
        """`lesson` is the one that holds it, with its place there. It may be a shipped one."""
        own = self.visits.own_tabs(self.document)
        document, view = enter(scene, self.document, self.view, own)
        for tab in scene.tabs:
            self.visits.record(tab, self.document, self.view, document)
        if self.document in self._safe_documents and document not in self._safe_documents:
            self._safe_documents.append(document)
        if lesson and self.lesson.scenes in self._safe_scenes:
            self._safe_scenes.append(lesson.scenes)
        self.edit(document, Message("Open “{name}”", name=scene.title), view=view, lesson=lesson)
        self.scene_opened.emit()

    def table(self, name: str | None) -> Table | None:
        digest = self.document.digest_of(name)
        return self.tables[digest] if digest else None

    def origin(self, name: str | None) -> Origin | None:
        return self.origins.get(TableEntry(name or "", self.document.digest_of(name) or ""))

    def _offer_correction(self, name: str, old: str, new: str) -> None:
        """Otherwise the other scenes would open the table as it was, under a second name."""
        earlier = ({old} | self._earlier.get(old, set())) - {new}
        if self.trying or not (scenes := scenes_with(self.lesson, earlier)):
            return
        self._earlier[new], label = earlier, Message("Correct it in every scene")

        def carry() -> None:
            with self.drawn_once():
                self.tell(None)
                if self.document.digest_of(name) == new:
                    lesson = with_correction(self.lesson, earlier, new, self.tables)
                    self.edit(self.document, label, lesson=lesson)

        words = Message(
            "{n:# scene has|# scenes have} “{name}” as it was before.", n=len(scenes), name=name
        )
        self.tell(Notice(words, "info", ((label, carry),)))

    def _return_to(self, state: State, edit: Edit) -> None:
        self.document, self.lesson = state
        self.view = replace(self.view, tab=edit.tab)
        self.tell(None)

    def _announce(self) -> None:
        if not self._held:
            self.changed.emit()
