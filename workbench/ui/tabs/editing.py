"""One tab's part of the store, as its controls and gestures read and change it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any, ClassVar, Generic, TypeVar

from workbench.engine.message import Problem, Words
from workbench.engine.tables.table import Table
from workbench.engine.work import Work
from workbench.results.result import Level
from workbench.ui.core.jobs import Jobs
from workbench.ui.core.store import Notice, Remedy, Store
from workbench.ui.widgets.control import Field
from workbench.workspace.fields import replace_path
from workbench.workspace.tab import TabDocument, TabName, TabViewState
from workbench.workspace.table_binding import with_chosen

D = TypeVar("D", bound=TabDocument)
V = TypeVar("V", bound=TabViewState)
T = TypeVar("T")


class TabEditing(Generic[D, V]):
    name: ClassVar[TabName]
    store: Store
    jobs: Jobs

    @property
    def document(self) -> D:
        return getattr(self.store.document, self.name)

    @property
    def view(self) -> V:
        return getattr(self.store.view, self.name)

    @property
    def table(self) -> Table | None:
        return self.store.table(self.document.table)

    def edit(self, label: Words, document: D, gesture: object = None) -> None:
        """Make this the tab's part of the Document, as one undo step."""
        self.store.edit(replace_path(self.store.document, self.name, document), label, gesture)

    def set_field(self, name: str, value: object, label: Words, gesture: object = None) -> None:
        """The Document's field of this dotted name."""
        self.edit(label, replace_path(self.document, name, value), gesture)

    def show_view(self, **changes: Any) -> None:
        self.store.show(replace_path(self.store.view, self.name, replace(self.view, **changes)))

    def show_field(self, name: str, value: object) -> None:
        """The ViewState's field of this dotted name."""
        self.store.show(replace_path(self.store.view, f"{self.name}.{name}", value))

    def field(self, name: str) -> Field[Any]:
        """The Document's field of this dotted name, for a control."""
        return Field(lambda: attrgetter(name)(self.document), partial(self.set_field, name))

    def derived(self, name: str, get: Callable[[], Any], put: Callable[[Any], Any]) -> Field[Any]:
        """A field that shows `get()`, and stores `put(input)` under this dotted name."""
        return Field(
            get, lambda new, label, gesture: self.set_field(name, put(new), label, gesture)
        )

    def view_field(self, name: str) -> Field[Any]:
        return Field(
            lambda: attrgetter(name)(self.view), lambda new, *_: self.show_field(name, new)
        )

    def table_field(self) -> Field[str | None]:
        """The tab's table. Each keeps its own settings."""

        def choose(name: str | None, label: Words, gesture: object) -> None:
            store = self.store
            moved = with_chosen(store.document, self.name, name, store.tables)
            store.edit(store.visits.sparing(store.document, moved), label)

        return Field(lambda: self.document.table, choose)

    def tell(self, words: object, level: Level = "problem", *remedies: Remedy) -> None:
        """What came of a command or a gesture."""
        self.store.tell(Notice(words, level, remedies))

    def attempt(self, command: Callable[..., object], *arguments: object) -> bool:
        """Run it, or tell why it cannot be done."""
        try:
            return command(*arguments) is not False
        except Problem as problem:
            self.tell(problem.message)
            return False

    def start(
        self,
        label: Words,
        work: Callable[[], Work[T] | T],
        done: Callable[[T], object],
        edits: bool = False,
    ) -> None:
        """Run a command's work as a job. The widgets may be rebuilt meanwhile, so `done` should
        only edit the store or `tell`."""
        if not self.store.trying:
            done = self.store.drawn_once()(done)
            self.jobs.start(label, work, done, lambda problem: self.tell(problem.message), edits)
