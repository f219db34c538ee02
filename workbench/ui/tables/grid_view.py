"""The grid's cells: how they are painted, measured and selected."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QStyle, QTableView, QWidget

from workbench.engine.message import Words
from workbench.engine.tables.table import Table
from workbench.language import text
from workbench.ui.core import theme
from workbench.ui.core.text_entry import TextEntry
from workbench.ui.widgets.cell_typing import CellTyping

from .header import PAD, ColumnHeader
from .model import GridModel
from .shifts import Shift

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_MEASURED_COLUMNS, _MEASURED_ROWS = 60, 25


class GridView(QTableView):
    def __init__(self, model: GridModel, name: Words) -> None:
        super().__init__()
        self.cells, self.header = model, ColumnHeader(model)
        self._widths: list[int] = []
        self.setAccessibleName(text(name))
        self.setHorizontalHeader(self.header)
        self.setVerticalHeader(_RowNumbers(model))
        self.setModel(model)
        self.setItemDelegate(_Cells(self))
        self.setFont(theme.font(theme.SMALL))
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        # Selecting a column makes Qt ask about each of its rows, and a click there is for sorting.
        self.header.sectionPressed.disconnect()
        self.header.sectionEntered.disconnect()
        self.header.sectionHandleDoubleClicked.disconnect()
        self.header.sectionHandleDoubleClicked.connect(
            lambda i: self.setColumnWidth(i, self._measure(i, theme.px(900)))
        )

    def show_table(
        self, table: Table, order: NDArray[np.intp] | None = None, shift: Shift | None = None
    ) -> None:
        old = self.cells.table
        self.cells.show(table, order, shift)
        if list(old.kinds) != list(table.kinds):
            self._widths = [self._measure(i) for i in range(len(table.columns))[:_MEASURED_COLUMNS]]
            self._spread()
        else:
            for i, column in enumerate(table.columns[:_MEASURED_COLUMNS]):
                if column is not old.columns[i] and (width := self._measure(i)) > self._widths[i]:
                    self._widths[i] = width
                    self.setColumnWidth(i, max(width, self.columnWidth(i)))
        self.updateGeometries()
        for part in (self, self.header, self.verticalHeader()):
            part.viewport().update()

    def selected(self) -> tuple[NDArray[np.intp], list[int]]:
        """The places and the columns that the selection touches, or else the current cell's."""
        places = np.zeros(self.cells.rowCount(), bool)
        columns = np.zeros(self.cells.columnCount(), bool)
        for top, bottom, left, right in self.blocks():
            places[top:bottom] = columns[left:right] = True
        return np.flatnonzero(places), np.flatnonzero(columns).tolist()

    def blocks(self) -> list[tuple[int, int, int, int]]:
        """Each selected rectangle's first and past-the-last place, then column."""
        selection, at = self.selectionModel().selection(), self.currentIndex()
        ranges = (selection.at(i) for i in range(selection.count()))
        found = [(r.top(), r.bottom() + 1, r.left(), r.right() + 1) for r in ranges]
        return found or [(at.row(), at.row() + 1, at.column(), at.column() + 1)] * at.isValid()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._spread()

    def _measure(self, index: int, most: int = 0) -> int:
        column, metrics = self.cells.table.columns[index], QFontMetrics(self.font())
        rows = [*range(len(column))[:_MEASURED_ROWS], *range(len(column))[-2:]]
        cells = (metrics.horizontalAdvance((column.text(row) or "")[:200]) for row in rows)
        width = max(self.header.width_for(column), *cells, 0) + 2 * theme.px(PAD) + 2
        return min(width, most or theme.px(220))

    def _spread(self) -> None:
        """A narrow table's columns share the spare width."""
        spare = max(self.viewport().width() - sum(self._widths), 0) // max(len(self._widths), 1)
        for i, width in enumerate(self._widths):
            self.setColumnWidth(i, width + min(spare, theme.px(130)))


class _RowNumbers(QHeaderView):
    def __init__(self, model: GridModel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._model = model
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)
        self.setDefaultSectionSize(theme.px(21))

    def sizeHint(self) -> QSize:
        digits = "0" * max(len(str(len(self._model.table))), 2)
        return QSize(QFontMetrics(theme.font(10)).horizontalAdvance(digits) + theme.px(8), 0)

    def paintSection(self, painter: QPainter, rect: QRect, place: int) -> None:
        row = self._model.row_at(place)
        painter.fillRect(rect, theme.color("card"))
        painter.setFont(theme.font(10))
        painter.setPen(theme.color("neutral"))
        number = str(row + 1) if row < len(self._model.table) else "+"
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(rect.adjusted(0, 0, -theme.px(6), 0), right, number)
        masks = self._model.masks
        # A bar as well as the colour tells the counted rows from the others.
        if masks and row < len(masks[0]) and masks[0][row]:
            bar = rect.adjusted(rect.width() - theme.px(3), 0, 0, 0)
            painter.fillRect(bar, theme.color("mark_line"))


class _Cells(CellTyping):
    """One call paints a cell. Qt's own delegate would ask Python for seven roles of each."""

    def __init__(self, view: GridView) -> None:
        super().__init__(view)
        self._model, self._metrics = view.cells, QFontMetrics(theme.font(theme.SMALL))
        names = (
            "mark",
            "mark_pale",
            "grid",
            "text",
            "muted",
            "neutral",
            "bad",
            "bad_soft",
            "accent",
        )
        self._colours = {name: theme.color(name) for name in names}
        self._selected, self._font = theme.color("accent", 0.14), theme.font(theme.SMALL)

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        model, rect, colours, state = self._model, option.rect, self._colours, option.state
        row, column = model.row_at(index.row()), model.table.columns[index.column()]
        if row < len(column):
            for mask, tint in zip(model.masks, ("mark", "mark_pale"), strict=False):
                if mask[row]:
                    painter.fillRect(rect, colours[tint])
                    break
            cell = column.text(row)
            tone = "neutral" if cell is None else "text" if column.usable else "muted"
            if cell is not None and not column.known[row]:
                tone = "bad"
                painter.fillRect(rect, colours["bad_soft"])
            inner = rect.adjusted(theme.px(PAD), 0, -theme.px(PAD) // 2, 0)
            shown = "?" if cell is None else cell[:300].replace("\n", "↵")
            painter.setFont(self._font)
            painter.setPen(colours[tone])
            shown = self._metrics.elidedText(shown, Qt.TextElideMode.ElideRight, inner.width())
            painter.drawText(inner, _LEFT, shown)
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, colours["grid"])
        if model.spare:
            painter.fillRect(rect.right(), rect.y(), 1, rect.height(), colours["grid"])
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, self._selected)
        if state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QPen(colours["accent"], 1))
            painter.drawRect(rect.adjusted(0, 0, -1, -1))

    def createEditor(self, parent: QWidget, option: Any, index: Any) -> TextEntry:
        editor = super().createEditor(parent, option, index)
        editor.setFont(self._font)
        editor.setAccessibleName(self._model.table.columns[index.column()].name)
        return editor
