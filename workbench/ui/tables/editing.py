"""Edits of an open table as undo steps, and cells to and from the clipboard."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import compress
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from workbench.engine.message import Problem, Words
from workbench.engine.tables import edits
from workbench.engine.tables.table import Table
from workbench.engine.work import Work
from workbench.formats.tables.columns import typed
from workbench.formats.tables.limits import check_shape
from workbench.formats.tables.writer import as_text
from workbench.ui.core.jobs import Job, Jobs
from workbench.ui.core.store import Store

from .shifts import NONE, AxisShift, Places, Shift

MOST_CELLS = 200_000
"""In one copy, paste or clearing."""
AT_ONCE_ROWS = 20_000
"""A table no longer than this is edited and sorted without a job."""
_AT_ONCE_COLUMNS = 500

Typed = tuple[int, int, str]
"""A row, a column and the text for that cell."""


@dataclass(frozen=True, eq=False)
class Change:
    """An edit of the cells that the user saw. While it waits, it follows them to their new places.

    `rows` and `columns` pair up into cells, or else one of them is empty.
    """

    label: Words
    edit: Callable[[Table, "Change"], Table]
    """It may run on another thread, so it must not look at a widget."""
    rows: Places = field(default_factory=lambda: NONE)
    columns: Places = field(default_factory=lambda: NONE)
    texts: Sequence[str] = ()
    moves: Literal["", "adds", "removes"] = ""
    """What it does to its rows or columns."""
    done: Callable[["Change"], object] = lambda change: None
    refused: Callable[[Problem], object] = lambda problem: None

    @property
    def shift(self) -> Shift:
        def of(places: Places) -> AxisShift:
            return AxisShift(places) if self.moves == "removes" else AxisShift(added=places)

        return Shift(of(self.rows), of(self.columns)) if self.moves else Shift()

    def after(self, shift: Shift) -> "Change | None":
        """None if all that it was about is gone."""
        axes = (shift.rows, self.rows), (shift.columns, self.columns)
        kept = np.logical_and.reduce([axis.spares(places) for axis, places in axes if len(places)])
        kept |= self.moves == "adds"
        rows, columns = (a.moved(places[kept]) if len(places) else places for a, places in axes)
        texts = list(compress(self.texts, kept))
        return replace(self, rows=rows, columns=columns, texts=texts) if kept.any() else None


class TableEditor(QObject):
    """Makes each change one undo step. On a large table they are jobs, run one after another."""

    shifting = Signal(str, object)
    """The table of this name is about to have its rows or columns moved by this Shift."""

    def __init__(self, store: Store, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._store, self._jobs = store, jobs
        self._waiting: dict[str, list[Change]] = {}

    @staticmethod
    def of(store: Store, jobs: Jobs) -> "TableEditor":
        """One serves all the grids of a window, since two may show one table."""
        return jobs.findChild(TableEditor) or TableEditor(store, jobs)

    def submit(self, name: str, change: Change) -> None:
        if self._store.trying:
            if (old := self._store.table(name)) is not None:
                self._store.edit_table(name, change.edit(old, change), change.label)
        elif name in self._waiting:
            self._waiting[name].append(change)
        else:
            self._waiting[name] = [change]
            self._begin(name)

    def _begin(self, name: str) -> None:
        old = self._store.table(name)
        if old is None or not self._waiting[name]:
            del self._waiting[name]
            return
        change = self._waiting[name][0]

        def work() -> Work[Table | None]:
            table = change.edit(old, change)
            for column in table.columns:
                _ = column.digest
                yield None
            return None if table.digest == old.digest else table

        job: Job[Table | None] = Job(change.label, work, partial(self._end, name, old), edits=True)
        if len(old) > AT_ONCE_ROWS or len(old.columns) > _AT_ONCE_COLUMNS:
            self._jobs.launch(job)
        else:
            job.run()
            job.ended(job)

    def _end(self, name: str, old: Table, job: Job[Table | None]) -> None:
        change, *waiting = self._waiting[name]
        if job.cancelled or self._store.table(name) is not old:
            del self._waiting[name]
            if not job.cancelled:
                change.refused(Problem("The table was replaced before this edit could be made."))
            return
        self._waiting[name] = waiting
        try:
            if isinstance(job.error, Problem):
                change.refused(job.error)
            elif job.error:
                raise job.error
            else:
                if job.value is not None:
                    if change.moves:
                        moved = (each.after(change.shift) for each in waiting)
                        self._waiting[name] = [each for each in moved if each]
                    if change.moves or len(job.value) != len(old):
                        self.shifting.emit(name, change.shift)
                    self._store.edit_table(name, job.value, change.label)
                change.done(change)
        finally:
            self._begin(name)


def typing(label: Words, cells: Sequence[Typed]) -> Change:
    def edit(table: Table, change: Change) -> Table:
        places = change.rows.tolist(), change.columns.tolist()
        return with_typed(table, zip(*places, change.texts, strict=True))

    rows, columns = (np.array([cell[axis] for cell in cells], np.intp) for axis in (0, 1))
    return Change(label, edit, rows, columns, [cell[2] for cell in cells])


def on_column(label: Words, at: int, edit: Callable[[Table, str], Table]) -> Change:
    """`edit` gets the name that the column has by then."""
    return Change(
        label,
        lambda table, change: edit(table, table.columns[change.columns[0]].name),
        columns=np.array([at], np.intp),
    )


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
