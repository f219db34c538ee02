"""All that a view may read. Whether answers are hidden is not among it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, overload

from workbench.engine.message import Words
from workbench.engine.rounding import DECIMALS
from workbench.engine.tables.table import Table
from workbench.engine.work import Work
from workbench.workspace.document import Document
from workbench.workspace.tab import TabDocument, TabViewState
from workbench.workspace.table_store import TableStore

from .memo import Memo, Pending, Request

D = TypeVar("D", bound=TabDocument)
V = TypeVar("V", bound=TabViewState)
T = TypeVar("T")

_ARGUMENTS = object()


@dataclass(frozen=True, eq=False)
class Inputs(Generic[D, V]):
    document: D
    view: V
    key: str
    """That of the view in front."""
    whole: Document
    tables: TableStore
    memo: Memo
    decimals: int = DECIMALS
    projecting: bool = False
    position: float | None = None
    """While the playback glides, a place between two steps."""
    dragging: bool = False
    """Whether a plot's handle is being dragged."""
    pointer: object = None
    """What the pointer is trying out ahead of the Document, such as an arc."""

    @property
    def table(self) -> Table | None:
        return self.table_named(self.document.table)

    def table_named(self, name: str | None) -> Table | None:
        digest = self.whole.digest_of(name)
        return self.tables[digest] if digest else None

    def on(self, *keys: str) -> bool:
        return self.key in keys

    @overload
    def work(
        self, label: Words, function: Callable[..., Work[T]], *arguments: object, **how: object
    ) -> T: ...
    @overload
    def work(
        self, label: Words, function: Callable[..., T], *arguments: object, **how: object
    ) -> T: ...
    def work(
        self, label: Words, function: Callable[..., Any], *arguments: object, **how: object
    ) -> Any:
        """`function(*arguments)`, found off the interface's thread. Raises Pending until then.

        With a `subject` (the table, the model), the answer to earlier arguments stands in while
        that stays the same, as in a drag. A function that serves twice needs a `slot` for each.
        """
        subject, slot = how.get("subject", _ARGUMENTS), how.get("slot", function)
        subject = arguments if subject is _ARGUMENTS else subject
        request = Request(label, function, arguments, subject, bool(how.get("needed", True)))
        return self.memo.answer(slot, request)

    @overload
    def peek(
        self, label: Words, function: Callable[..., Work[T]], *arguments: object, **how: object
    ) -> T | None: ...
    @overload
    def peek(
        self, label: Words, function: Callable[..., T], *arguments: object, **how: object
    ) -> T | None: ...
    def peek(
        self, label: Words, function: Callable[..., Any], *arguments: object, **how: object
    ) -> Any:
        """For work that the rest can do without: None until it is done, and nothing fades."""
        try:
            return self.work(label, function, *arguments, needed=False, **how)
        except Pending:
            return None

    def recall(self, function: Callable[..., T], *arguments: object) -> T:
        """For quick work that a slider's tick should not repeat."""
        return self.memo.recall(function, *arguments)

    def steady(self, name: object, value: T) -> T:
        """The value as it was when the drag began, so that the axes hold still under the mouse."""
        if not self.dragging or name not in self.memo.held:
            self.memo.held[name] = value
        return self.memo.held[name]

    def place_among(self, count: int, step: int) -> tuple[int, float]:
        """The step within a run of `count`, and the position to draw it at."""
        last = max(count - 1, 0)
        index = min(max(step, 0), last)
        return index, index if self.position is None else min(self.position, last)
