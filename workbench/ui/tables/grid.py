"""The data grid that all tabs share. It marks the rows that the Working panel counted."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtWidgets import QTableView

from ...engine.message import Message
from ...engine.table import Mask, Table
from ...language import text
from .. import theme
from ..widgets.layout import Card

if TYPE_CHECKING:
    from ..tab import Tab


class DataGrid(Card):
    row_chosen = Signal(int)
    """By a click or the keyboard. It gives the row's index in the table."""

    def __init__(self, tab: Tab[Any, Any]) -> None:
        self.view = QTableView()
        super().__init__(self.view)
        self._tab, self.model = tab, _Model()
        self.view.setModel(self.model)
        self.view.setAccessibleName(text(Message("Data table")))
        self.view.setShowGrid(False)
        self.view.setTabKeyNavigation(False)
        self.view.verticalHeader().hide()
        self.view.verticalHeader().setDefaultSectionSize(theme.px(21))
        self.view.clicked.connect(lambda index: self.row_chosen.emit(index.row()))
        self.view.activated.connect(lambda index: self.row_chosen.emit(index.row()))
        self._picked: Mask | None = None
        tab.working.marked.connect(self._mark)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(260), theme.px(110))

    def show_table(self, name: str | None, picked: Mask | None = None) -> None:
        """Call it from `draw`. `picked` rows, such as a confusion cell's, are marked too."""
        table, self._picked = self._tab.store.table(name), picked
        if table is not self.model.table:
            self.model.beginResetModel()
            self.model.table, self.model.masks = table, []
            self.model.endResetModel()
            self.view.resizeColumnsToContents()
        self._mark()

    def marked_rows(self) -> list[int]:
        """The rows that are marked strongly."""
        return np.flatnonzero(self.model.masks[0]).tolist() if self.model.masks else []

    def _mark(self) -> None:
        marks = [rows for rows in self._tab.working.marks if rows.table is self.model.table]
        self.model.masks = [r.mask() for r in marks] if self._picked is None else [self._picked]
        self.view.viewport().update()


class _Model(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.masks: list[Mask] = []

    def rowCount(self, parent: Any = None) -> int:
        return len(self.table) if self.table else 0

    def columnCount(self, parent: Any = None) -> int:
        return len(self.table.columns) if self.table else 0

    def data(self, index: QModelIndex | Any, role: int = 0) -> Any:
        if self.table and role == Qt.ItemDataRole.DisplayRole:
            return self.table.columns[index.column()].text(index.row())
        if role == Qt.ItemDataRole.BackgroundRole:
            for mask, tint in zip(self.masks, ("mark", "mark_pale"), strict=False):
                if mask[index.row()]:
                    return theme.color(tint)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if self.table and orientation == Qt.Orientation.Horizontal and role == 0:
            return self.table.columns[section].name
        return None
