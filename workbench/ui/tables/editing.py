"""Edits of an open table as undo steps, and cells to and from the clipboard."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QGuiApplication

from ...engine.message import Message, Problem, Words
from ...engine.table import Table
from ...engine.tables import edits
from ...formats.tables.columns import typed
from ...formats.tables.limits import check_shape
from ...formats.tables.writer import as_text
from ...workspace.following import with_edited
from ...workspace.nesting import changed
from ...workspace.tab import TAB_NAMES
from ..jobs import Job, Jobs
from ..store import Store

MOST_CELLS = 200_000
"""In one copy, paste or clearing."""
AT_ONCE_ROWS = 20_000
"""A table no longer than this is edited and sorted without a job."""
_AT_ONCE_COLUMNS = 500

Typed = tuple[int, int, str]
"""A row, a column and the text for that cell."""


@dataclass(frozen=True)
class Change:
    name: str
    label: Words
    edit: Callable[[Table], Table]
    done: Callable[[], object]
    refused: Callable[[Problem], object]


class Editor:
    """Makes each change one undo step. On a large table they are jobs, run one after another."""

    def __init__(self, store: Store, jobs: Jobs) -> None:
        self._store, self._jobs = store, jobs
        self._waiting: deque[Change] = deque()

    def submit(self, change: Change) -> None:
        self._waiting.append(change)
        if len(self._waiting) == 1:
            self._begin(change)

    def _begin(self, change: Change) -> None:
        old = self._store.table(change.name)
        if old is None:
            self._waiting.clear()
            return

        def work() -> Table | None:
            table = change.edit(old)
            return None if table.digest == old.digest else table

        job: Job[Table | None] = Job(change.label, work, partial(self._end, old))
        if len(old) > AT_ONCE_ROWS or len(old.columns) > _AT_ONCE_COLUMNS:
            self._jobs.launch(job)
        else:
            job.run()
            job.ended(job)

    def _end(self, old: Table, job: Job[Table | None]) -> None:
        store, change = self._store, self._waiting.popleft()
        if job.cancelled or job.error or store.table(change.name) is not old:
            # What waits was meant for a table that will not come.
            self._waiting.clear()
            if isinstance(job.error, Problem):
                change.refused(job.error)
            elif job.error:
                raise job.error
            return
        following = next(iter(self._waiting), None)
        if job.value is not None:
            document = with_edited(store.document, change.name, job.value, store.shelf)
            store.edit(document, change.label)
        change.done()
        if following:
            self._begin(following)


def with_typed(table: Table, cells: Iterable[Typed]) -> Table:
    """The table grows to hold whatever is put beyond its edges."""
    inside = [c for c in cells if c[2].strip() or (c[0] < len(table) and c[1] < len(table.columns))]
    height = max((row + 1 for row, _, _ in inside), default=0)
    width = max((column + 1 for _, column, _ in inside), default=0)
    check_shape(height, width)
    if height > len(table):
        table = edits.with_rows(table, len(table), height - len(table))
    while width > len(table.columns):
        table = edits.with_column(table, len(table.columns))
    changes: dict[int, dict[int, str | None]] = {}
    for row, column, text in inside:
        changes.setdefault(column, {})[row] = typed(text, table.columns[column])
    return edits.with_cells(table, changes)


def copy(table: Table, rows: NDArray[np.intp], columns: Sequence[int]) -> None:
    """Whole columns take their names along."""
    check_amount(len(rows) * len(columns))
    part = Table(tuple(table.columns[i] for i in columns)).take(rows)
    text = "".join(block for _, block in as_text(part, "\t", len(rows) == len(table) > 1))
    lone = len(rows) == len(columns) == 1
    QGuiApplication.clipboard().setText(text.removesuffix("\r\n") if lone else text)


def check_amount(cells: int) -> None:
    if cells > MOST_CELLS:
        raise Problem(
            "That is more than {n} cells at once. Take fewer, or go by way of a CSV file.",
            n=MOST_CELLS,
        )


def rename_column(store: Store, name: str, old: str, new: str) -> None:
    """The tabs that use the table follow, in the same undo step."""
    if not (table := store.table(name)):
        return
    position = list(table.kinds).index(old)
    table = edits.renamed(table, old, new)
    document = with_edited(store.document, name, table, store.shelf)
    for tab in TAB_NAMES:
        if (part := getattr(document, tab)).table == name:
            followed = part.with_column_renamed(old, table.columns[position].name)
            document = changed(document, tab, followed)
    store.edit(document, Message("Rename the column"))
