"""An open table that can be sorted and edited."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget
from shiboken6 import isValid

from workbench.engine.message import Message, Problem
from workbench.engine.tables import edits
from workbench.engine.tables.summary import sorted_rows
from workbench.engine.tables.table import Column, Mask, Table
from workbench.formats.tables.delimited import pasted_cells
from workbench.ui.core.jobs import Jobs
from workbench.ui.core.store import Store

from .editing import AT_ONCE_ROWS, Change, TableEditor, Typed, check_amount, copy, on_column, typing
from .grid_view import GridView
from .model import GridModel
from .name_box import ColumnNameBox
from .shifts import Shift

_Hint = QAbstractItemDelegate.EndEditHint


class EditableGrid(GridView):
    complained = Signal(object)
    """Why the last edit was refused, or "" when it was not."""
    table_pasted = Signal()
    """Rows were pasted into a table that is still empty, and may bring column names."""

    def __init__(self, store: Store, jobs: Jobs, spare: int = 0) -> None:
        super().__init__(GridModel(editable=True, spare=spare), Message("Data table"))
        self.store, self._jobs, self._editor = store, jobs, TableEditor.of(store, jobs)
        self._editor.shifting.connect(self._expect)
        self._shift: Shift | None = None
        self.name: str | None = None
        self._sorted: NDArray[np.intp] | None = None
        self._only: Mask | None = None
        self._sorting_before: tuple[str, bool] | None = None
        self._run: tuple[int, int, int] | None = None
        """The column in which a run of Tabs began, and the row and column that it has reached."""
        self.cells.typed.connect(self._type)
        self.cells.cell_removed.connect(self._drop_typing)
        self.header.sectionClicked.connect(self._cycle_sorting)
        self.header.sectionDoubleClicked.connect(self._rename_by_mouse)

    @property
    def table(self) -> Table:
        return self.cells.table

    @property
    def column(self) -> Column:
        """The current cell's."""
        return self.table.columns[max(self.currentIndex().column(), 0)]

    def follow(self, name: str | None) -> None:
        """Show the store's table of this name."""
        table, old = self.store.table(name), self.table
        table = Table(()) if table is None else table
        if name == self.name and (table is old or not (table.columns or old.columns)):
            return
        sorting = self.cells.sorting
        if name != self.name or (sorting and sorting[0] not in table):
            sorting = self.cells.sorting = self._sorted = None
        if name != self.name:
            self.reset()
            self.scrollToTop()
            self.horizontalScrollBar().setValue(0)
        self.name, self.cells.masks = name, []
        shift, self._shift = self._shift, None
        if resized := len(table) != len(old):
            order, self._sorted, self._only = self._sorted, None, None
            if order is not None and shift:
                self._sorted = shift.rows.carried(order, len(table))
        self.complained.emit("")
        # An edited row stays where it is, under the user's hands.
        if sorting and resized and self._sorted is None:
            self._arrange(table, shift, following=True)
            self.sort(sorting, following=True)
        else:
            self._arrange(table, shift)

    def show_only(self, rows: Mask | None) -> None:
        if rows is not self._only:
            self._only = rows
            self._arrange(self.table)

    def sort(self, sorting: tuple[str, bool] | None, following: bool = False) -> None:
        """With `following`, the user has not asked for it, and the current cell keeps its row."""
        self.cells.sorting, table = sorting, self.table

        def done(order: NDArray[np.intp] | None) -> None:
            if isValid(self) and self.cells.sorting == sorting and len(self.table) == len(table):
                self._sorted = order
                self._arrange(self.table, following=following)

        if sorting is None:
            done(None)
        elif len(table) <= AT_ONCE_ROWS:
            done(sorted_rows(table[sorting[0]], sorting[1]))
        else:
            work = partial(sorted_rows, table[sorting[0]], sorting[1])
            self._jobs.start(Message("Sorting"), work, done, self._refuse)

    def change(self, change: Change, then: Callable[[Change], object] | None = None) -> None:
        def done(made: Change) -> None:
            if then and isValid(self):
                then(made)

        if self.name:
            self.complained.emit("")
            self._editor.submit(self.name, replace(change, done=done, refused=self._refuse))

    def attempt(self, action: Callable[[], object]) -> bool:
        self.complained.emit("")
        try:
            action()
        except Problem as problem:
            self._refuse(problem)
            return False
        return True

    def selected_rows(self) -> NDArray[np.intp]:
        return self.cells.rows_at(self.selected()[0])

    def fill(self, text: str) -> None:
        """Put this in every selected cell."""
        blocks = self.blocks()
        amount = sum((bottom - top) * (right - left) for top, bottom, left, right in blocks)
        if self.attempt(lambda: check_amount(amount)):
            cells = [
                (self.cells.row_at(place), column, text)
                for top, bottom, left, right in blocks
                for place in range(top, bottom)
                for column in range(left, right)
            ]
            self.change(typing(Message("Edit cells"), cells))

    def copy(self) -> bool:
        rows, columns = self.selected_rows(), self.selected()[1]
        return len(rows) > 0 and self.attempt(lambda: copy(self.table, rows, columns))

    def cut(self) -> None:
        if self.copy():
            self.fill("")

    def paste(self) -> None:
        self.attempt(lambda: self._paste(QGuiApplication.clipboard().text()))

    def add_row(self, at: int | None = None) -> None:
        def edit(table: Table, change: Change) -> Table:
            return edits.with_rows(table, min(change.rows[0], len(table)), 1)

        rows = np.array([len(self.table) if at is None else min(at, len(self.table))], np.intp)
        column = max(self.currentIndex().column(), 0)
        self.sort(None)
        change = Change(Message("Add a row"), edit, rows, moves="adds")
        self.change(change, lambda made: self._go_to(int(made.rows[0]), column))

    def remove_rows(self) -> None:
        def edit(table: Table, change: Change) -> Table:
            return edits.without_rows(table, change.rows)

        if len(rows := self.selected_rows()):
            self.change(Change(Message("Remove rows"), edit, rows, moves="removes"))
            self.clearSelection()

    def add_column(self, at: int | None = None) -> None:
        def edit(table: Table, change: Change) -> Table:
            return edits.with_column(table, change.columns[0])

        def name_it(made: Change) -> None:
            self._go_to(max(self.currentIndex().row(), 0), int(made.columns[0]))
            self.rename()

        columns = np.array([len(self.table.columns) if at is None else at], np.intp)
        self.change(Change(Message("Add a column"), edit, columns=columns, moves="adds"), name_it)

    def remove_column(self) -> None:
        at, label = max(self.currentIndex().column(), 0), Message("Remove the column")
        change = on_column(label, at, lambda table, name: edits.without_columns(table, [name]))
        self.change(replace(change, moves="removes"))

    def rename(self, section: int | None = None) -> None:
        def rename(name: str | None, old: str, new: str) -> bool:
            def submit() -> None:
                edits.renamed(self.table, old, new)
                at, label = list(self.table.kinds).index(old), Message("Rename the column")
                self.change(on_column(label, at, partial(edits.renamed, new=new)))

            return new == old or self.name != name or old not in self.table or self.attempt(submit)

        if self.table.columns:
            at = max(self.currentIndex().column(), 0) if section is None else section
            ColumnNameBox(self, at, partial(rename, self.name))

    def closeEditor(self, editor: QWidget, hint: Any) -> None:
        """As in a spreadsheet, Enter goes down and Tab goes on, and neither opens an editor."""
        super().closeEditor(editor, _Hint.NoHint)
        moves = {
            _Hint.EditNextItem: self.CursorAction.MoveNext,
            _Hint.EditPreviousItem: self.CursorAction.MovePrevious,
        }
        if hint in moves:
            self.setCurrentIndex(self.moveCursor(moves[hint], Qt.KeyboardModifier.NoModifier))
        elif hint == _Hint.SubmitModelCache:
            self.go_down()

    def moveCursor(self, action: Any, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        start, reached = self._run_start(), super().moveCursor(action, modifiers)
        tabbed = action == self.CursorAction.MoveNext and reached.column() > 0
        self._run = (start, reached.row(), reached.column()) if tabbed else None
        return reached

    def go_down(self) -> None:
        """After a run of Tabs, to the column where it began, so that a row is typed at a time."""
        below = self.cells.index(self.currentIndex().row() + 1, self._run_start())
        if below.isValid():
            self.setCurrentIndex(below)
        self._run = None

    def _run_start(self) -> int:
        at = self.currentIndex()
        return (
            self._run[0] if self._run and self._run[1:] == (at.row(), at.column()) else at.column()
        )

    def _drop_typing(self, index: QModelIndex) -> None:
        if editor := self.indexWidget(index):
            self.closeEditor(editor, _Hint.RevertModelCache)

    def _expect(self, name: str, shift: Shift) -> None:
        self._shift = shift if name == self.name and self.isVisible() else None

    def _arrange(self, table: Table, shift: Shift | None = None, following: bool = False) -> None:
        order = self._sorted
        if self._only is not None:
            order = np.flatnonzero(self._only) if order is None else order[self._only[order]]
        # Whatever reorders the rows, typing stays in its cell.
        at = self.currentIndex()
        typing_on, place, column = self.indexWidget(at) is not None, at.row(), at.column()
        if following:
            # Its corners would move apart, and take in rows that nobody chose.
            self.clearSelection()
        self.show_table(table, order, shift or (Shift() if typing_on or following else None))
        if column >= 0 and not self.currentIndex().isValid():
            # Its row has left the filter.
            self.setCurrentIndex(self.cells.index(min(place, self.cells.rowCount() - 1), column))

    def _go_to(self, place: int, column: int) -> None:
        self.setCurrentIndex(self.cells.index(place, column))
        self.scrollTo(self.currentIndex())
        self.setFocus()

    def _select_row(self, place: int) -> None:
        if place not in self.selected()[0]:
            self.selectRow(place)

    def _type(self, row: int, column: int, text: str) -> None:
        self.change(typing(Message("Edit cells"), [(row, column, text)]))

    def _paste(self, text: str) -> None:
        if not text:
            raise Problem("The clipboard holds no text. Copy some cells first.")
        if "\n" in text.strip() and not any(column.known.any() for column in self.table.columns):
            self.table_pasted.emit()
            return
        check_amount(text.count("\t") + text.count("\n"))
        block = pasted_cells(text)
        if len(block) == len(block[0]) == 1:
            self.fill(block[0][0])
            return
        top, _, left, _ = min(self.blocks(), default=(0, 0, 0, 0))
        if len(block) > 1 and block[0] == list(self.table.kinds)[left : left + len(block[0])]:
            del block[0]
        cells: list[Typed] = [
            (self.cells.row_at(place), column, cell)
            for place, line in enumerate(block, top)
            for column, cell in enumerate(line, left)
        ]
        self.change(typing(Message("Paste"), cells))

    def _cycle_sorting(self, section: int) -> None:
        name = self.table.columns[section].name
        self._sorting_before = now = self.cells.sorting
        self.sort(None if now == (name, True) else (name, now == (name, False)))

    def _rename_by_mouse(self, section: int) -> None:
        if section >= 0:  # Qt reports the space beside the columns as −1.
            self.sort(self._sorting_before)
            self.rename(section)

    def _refuse(self, problem: Problem) -> None:
        if isValid(self):
            self.complained.emit(problem.message)
