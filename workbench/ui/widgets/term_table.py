"""A table of results, in which every number opens."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from ...engine.message import Problem, Words
from ...engine.term import Term
from ...language import text
from ...report.display import terms_in
from .. import theme
from ..markup import tooltip
from ..store import Notice
from .cell_typing import CellTyping
from .cells import PADDING, Cell, CellLike, LazyRows, as_cell, measure, paint_cell

if TYPE_CHECKING:
    from ..tab import Tab

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_MEASURED, _ENDS = 40, 3
"""All the rows of a short table set the columns' widths. In a longer one, those in sight do,
with a few at each end."""
_HEADER, _LOWEST, _TALLEST = 24, 21, 32
_SQUEEZE = 3
"""How much of its padding on each side a column gives up, if that spares scrolling sideways."""


class TermTable(QTableView):
    """`least_rows` are always in sight. A `snug` table is as tall as its rows, up to that many."""

    def __init__(
        self, tab: Tab[Any, Any], name: Words, *, least_rows: int = 3, snug: bool = False
    ) -> None:
        super().__init__()
        self.tab, self._least_rows, self._snug = tab, least_rows, snug
        self.header: list[Cell] = []
        self.rows: Sequence[Sequence[CellLike]] = ()
        self.rules: Collection[int] = ()
        self._stretch: Collection[int] = ()
        self._widths: list[float] = []
        self._wide = False
        self._squeezed = 0
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(CellTyping(self))
        self.setHorizontalHeader(_Header(self))
        self.setAccessibleName(text(name))
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)

    def show_rows(
        self,
        header: Sequence[CellLike],
        rows: Sequence[Sequence[CellLike]],
        *,
        rules: Collection[int] = (),
        stretch: Collection[int] = (),
    ) -> None:
        """`rules` are rows with a firm line above. `stretch` columns, or all, share spare width."""
        reshaped = (len(header), len(rows)) != (len(self.header), len(self.rows))
        if reshaped:
            self._model.beginResetModel()
        self.rows, self.rules, self._stretch = rows, rules, stretch
        self.header = [self._heading(as_cell(cell), i, rows[:1]) for i, cell in enumerate(header)]
        if reshaped:
            self._widths = []
            self._model.endResetModel()
        self._measure()
        if reshaped:
            self.updateGeometry()
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def cell(self, row: int, column: int) -> Cell:
        cells = self.rows[row] if 0 <= row < len(self.rows) else ()
        return as_cell(cells[column]) if 0 <= column < len(cells) else Cell()

    def minimumSizeHint(self) -> QSize:
        rows = min(len(self.rows), self._least_rows)
        height = theme.px(_HEADER) + rows * theme.px(_LOWEST) + theme.px(12 if self._wide else 2)
        return QSize(theme.px(220), height)

    def sizeHint(self) -> QSize:
        rows = min(len(self.rows), self._least_rows if self._snug else 14)
        height = theme.px(_HEADER + 2) + rows * theme.px(_LOWEST + 3)
        return QSize(round(sum(self._widths)), height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        if down and len(self.rows) > _MEASURED:
            self._measure(scrolling=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        """In one pass, which spares several calls from Qt into Python for each cell."""
        height, top = self.verticalHeader().defaultSectionSize(), self.verticalOffset()
        first = (top + event.rect().top()) // height
        last = min((top + event.rect().bottom()) // height + 1, len(self.rows))
        spans = [
            (self.columnViewportPosition(c), self.columnWidth(c)) for c in range(len(self.header))
        ]
        current, display = self.currentIndex(), self.tab.numbers.display
        focus = (current.row(), current.column()) if self.hasFocus() else None
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row in range(first, last):
                y = row * height - top
                if row and spans:
                    rule = theme.color("neutral" if row in self.rules else "grid")
                    painter.fillRect(0, y, sum(spans[-1]), 1, rule)
                for column, (x, width) in enumerate(spans):
                    if -width < x < self.width():
                        cell, place = self.cell(row, column), QRectF(x, y, width, height)
                        self._paint_ground(painter, place, cell, focus == (row, column))
                        paint_cell(painter, self.padded(place), cell, display)

    def padded(self, place: QRectF) -> QRectF:
        """A cell's place with all its padding, of which a squeezed column lacks some."""
        return place.adjusted(-self._squeezed, 0, self._squeezed, 0)

    def _paint_ground(self, painter: QPainter, place: QRectF, cell: Cell, focused: bool) -> None:
        opened = cell.term and not cell.click and self.tab.numbers.is_open(cell.term)
        ground = "mark" if opened else cell.ground
        edge = "accent" if focused and not opened else "border" if cell.edit else ""
        if ground or edge:
            painter.setPen(theme.color(edge) if edge else Qt.PenStyle.NoPen)
            painter.setBrush(theme.color(ground) if ground else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(place.adjusted(1.5, 1.5, -1.5, -0.5), theme.px(4), theme.px(4))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and index.isValid():
            left = self.visualRect(index).left() + theme.px(PADDING) - self._squeezed
            self._choose(index, event.position().x() - left)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        cell, shapes = self.cell(index.row(), index.column()), Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if cell.term or cell.click else shapes.ArrowCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if self.state() == QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose(before, 0)
        else:
            super().keyPressEvent(event)
            now, numbers = self.currentIndex(), self.tab.numbers
            term = self.cell(now.row(), now.column()).term
            if now != before and term and not numbers.display.hides(term):
                numbers.open(term)

    def _choose(self, index: QModelIndex, x: float) -> None:
        cell = self.cell(index.row(), index.column())
        if cell.click:
            cell.click(x)
        if cell.term:
            self.tab.numbers.open(cell.term, scroll=not (cell.click or cell.edit))

    def _find(self, path: str) -> Term | None:
        assert isinstance(self.rows, LazyRows)
        current = self.cell(self.currentIndex().row(), self.currentIndex().column()).term
        if current and current.path == path:
            return current
        return self.rows.find(path) if self.rows.find else None

    @staticmethod
    def _heading(cell: Cell, index: int, sample: Sequence[Sequence[CellLike]]) -> Cell:
        """A heading stands on the side that its column does."""
        below = as_cell(sample[0][index]) if sample and index < len(sample[0]) else Cell()
        numeric = isinstance(below.content, Term) and not below.paint
        align = cell.align or below.align or ("right" if numeric else "left")
        return replace(cell, bold=True, color=cell.color or "muted", align=align)

    def _sample(self) -> Sequence[Sequence[CellLike]]:
        count, height = len(self.rows), self.verticalHeader().defaultSectionSize()
        if count <= _MEASURED:
            return self.rows
        first = self.verticalOffset() // height
        in_sight = range(first, min(first + self.viewport().height() // height + 2, count))
        chosen = {*range(_ENDS), *in_sight, *range(count - _ENDS, count)}
        return [self.rows[index] for index in sorted(chosen)]

    def _measure(self, scrolling: bool = False) -> None:
        numbers, sample = self.tab.numbers, self._sample()
        lazy = isinstance(self.rows, LazyRows)
        cells = (as_cell(cell) for row in (sample if lazy else self.rows) for cell in row)
        terms = (term for cell in cells for term in terms_in(cell.content))
        numbers.offer(self, terms, self._find if lazy else None)
        display = numbers.display
        widths = [measure(cell, display, theme.SMALL) for cell in self.header]
        for row in sample:
            for index, cell in enumerate(row):
                widths[index] = max(widths[index], measure(as_cell(cell), display))
        # While a slider or the rows move, columns only grow, so that they do not jitter.
        grown = list(map(max, widths, self._widths))
        steady = grown and (scrolling or sum(grown) <= self.viewport().width())
        self._widths = grown if steady else widths
        self._fit()

    def _fit(self) -> None:
        room = self.viewport().size()
        sharing = self._stretch or range(len(self._widths))
        lack = max(sum(map(int, self._widths)) - room.width(), 0)
        squeezed = math.ceil(lack / max(2 * len(self._widths), 1))
        self._squeezed = squeezed if squeezed <= theme.px(_SQUEEZE) else 0
        widths = [int(width) - 2 * self._squeezed for width in self._widths]
        spare = max(room.width() - sum(widths), 0) // max(len(sharing), 1)
        for index, width in enumerate(widths):
            self.setColumnWidth(index, width + (spare if index in sharing else 0))
        height = room.height() // max(len(self.rows), 1)
        height = min(max(height, theme.px(_LOWEST)), theme.px(_TALLEST))
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)
        if (wide := sum(widths) > room.width()) != self._wide:
            self._wide = wide
            self.updateGeometry()


class _Model(QAbstractTableModel):
    def __init__(self, table: TermTable) -> None:
        super().__init__(table)
        self._table = table

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._table.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._table.header)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        editable = self._table.cell(index.row(), index.column()).edit
        return flags | Qt.ItemFlag.ItemIsEditable if editable else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        return self._describe(self._table.cell(index.row(), index.column()), role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        across = orientation == Qt.Orientation.Horizontal
        return self._describe(self._table.header[section], role) if across else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        edit = self._table.cell(index.row(), index.column()).edit
        try:
            if edit and value != self.data(index, Role.EditRole):
                edit(value)
        except Problem as problem:
            self._table.tab.store.tell(Notice(problem.message, "problem"))
        return True

    def _describe(self, cell: Cell, role: int) -> str | None:
        if role not in (Role.DisplayRole, Role.EditRole, Role.ToolTipRole):
            return None
        display = self._table.tab.numbers.display
        remark, content = cell.texts(display)
        if role == Role.ToolTipRole:
            return tooltip(display.text(cell.tip or (cell.term.label if cell.term else content)))
        if role == Role.EditRole:
            # Typed back, 1,000 could be read two ways.
            return content.replace(",", "") if isinstance(cell.content, Term) else content
        return f"{remark} {content}".strip()


class _Header(QHeaderView):
    def __init__(self, table: TermTable) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._table = table
        self.setMinimumSectionSize(1)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(_HEADER))

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, theme.color("border"))
        display, place = self._table.tab.numbers.display, self._table.padded(QRectF(rect))
        paint_cell(painter, place, self._table.header[index], display, theme.SMALL)
