"""A table for Qt's view. Cells are read as they are painted, so its size costs nothing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal

from workbench.engine.tables.table import Mask, Table
from workbench.ui.core.rich_text import tooltip

from .shifts import Shift
from .wording import about_cell, about_column

Role = Qt.ItemDataRole
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class GridModel(QAbstractTableModel):
    """A *place* is a row as shown, after sorting; a *row* is one of the table's."""

    typed = Signal(int, int, str)
    """The row, the column and the text. The store's answer comes back through `show`."""

    cell_removed = Signal(QModelIndex)
    """The row or column of the current or a selected cell is gone."""

    def __init__(self, editable: bool, spare: int = 0) -> None:
        """`spare` empty rows follow the table's own, to type into."""
        super().__init__()
        self.table = Table(())
        self.masks: list[Mask] = []
        self.order: NDArray[np.intp] | None = None
        self.sorting: tuple[str, bool] | None = None
        """The column, and whether it descends."""
        self._flags, self.spare = _EDITABLE if editable else _FIXED, spare
        self._places = self._columns = 0

    def show(self, table: Table, order: NDArray[np.intp] | None, shift: Shift | None) -> None:
        """Without a reset, which would lose the current cell and close its editor.

        With a `shift`, the editor and the selection move along with their cells.
        """
        columns, top = len(table.columns), QModelIndex()
        places = (len(table if order is None else order) + self.spare) if columns else 0
        # A cell that moves beyond the old edges needs its room first.
        moves = self._moves(table, order, shift) if shift else []
        growing = places > self._places or columns > self._columns
        if not growing:
            self._move(moves)
        if places < self._places:
            self.beginRemoveRows(top, places, self._places - 1)
            self._places = places
            self.endRemoveRows()
        if columns < self._columns:
            self.beginRemoveColumns(top, columns, self._columns - 1)
            self._columns = columns
            self.endRemoveColumns()
        self.table, self.order = table, order
        if columns > self._columns:
            self.beginInsertColumns(top, self._columns, columns - 1)
            self._columns = columns
            self.endInsertColumns()
        if places > self._places:
            self.beginInsertRows(top, self._places, places - 1)
            self._places = places
            self.endInsertRows()
        if growing:
            self._move(moves)

    def _moves(
        self, table: Table, order: NDArray[np.intp] | None, shift: Shift
    ) -> list[tuple[QModelIndex, int, int]]:
        moves = []
        for index in self.persistentIndexList():
            row, column = np.array([self.row_at(index.row())]), np.array([index.column()])
            place = int(shift.rows.moved(row)[0])
            if order is not None and place >= len(table):
                place += len(order) - len(table)
            elif order is not None:
                place = int(next(iter(np.flatnonzero(order == place)), -1))
            if not (shift.rows.spares(row) & shift.columns.spares(column)).all():
                self.cell_removed.emit(index)
            moves.append((index, place, int(shift.columns.moved(column)[0])))
        return moves

    def _move(self, moves: list[tuple[QModelIndex, int, int]]) -> None:
        if moves:
            new = [self.index(place, column) for _, place, column in moves]
            self.changePersistentIndexList([index for index, *_ in moves], new)

    def row_at(self, place: int) -> int:
        """Past the table's end for a spare row."""
        if self.order is None:
            return place
        shown = len(self.order)
        return int(self.order[place]) if place < shown else len(self.table) + place - shown

    def rows_at(self, places: NDArray[np.intp]) -> NDArray[np.intp]:
        """Without the spare ones."""
        if self.order is None:
            return places[places < len(self.table)]
        return self.order[places[places < len(self.order)]]

    def text(self, row: int, column: int) -> str | None:
        return self.table.columns[column].text(row) if row < len(self.table) else None

    def rowCount(self, parent: Any = None) -> int:
        return self._places

    def columnCount(self, parent: Any = None) -> int:
        return self._columns

    def flags(self, index: Any) -> Qt.ItemFlag:
        return self._flags

    def data(self, index: Any, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.EditRole, Role.ToolTipRole):
            return None
        row = self.row_at(index.row())
        if role == Role.ToolTipRole and row < len(self.table):
            return tooltip(about_cell(self.table.columns[index.column()], row))
        return self.text(row, index.column()) or ""

    def setData(self, index: Any, value: Any, role: int = Role.EditRole) -> bool:
        if value != self.data(index):
            self.typed.emit(self.row_at(index.row()), index.column(), value)
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role == Role.DisplayRole and 0 <= section < self._places:
                return str(self.row_at(section) + 1)
        elif 0 <= section < self._columns:
            if role == Role.DisplayRole:
                return self.table.columns[section].name
            if role == Role.ToolTipRole:
                return tooltip(about_column(self.table.columns[section]))
        return None
