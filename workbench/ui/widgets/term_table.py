"""A table of results, in which every number opens."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from workbench.engine.message import Message
from workbench.engine.term import Term
from workbench.language import text
from workbench.results.display import terms_in
from workbench.results.grid import Cell, CellLike, LazyCells, LazyRows, TermGrid, TossDots, as_cell
from workbench.results.memo import same
from workbench.ui.core import theme
from workbench.ui.core.command import Command, pop_up
from workbench.ui.core.protocols import TakesGestures
from workbench.ui.core.rich_text import tooltip

from .cell_typing import CellTyping
from .cells import NARROWEST_NAMES, PADDING, measure, name_widths, paint_cell

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_MEASURED, _ENDS = 40, 3
"""All the rows of a short table set the columns' widths. In a longer one, those in sight do,
with a few at each end."""
_ALL_COLUMNS = 24
"""Of more columns, likewise only the first few and those in sight are measured."""
_TALLEST = 32
_SQUEEZE = 3
"""How much of its padding on each side a column gives up, if that spares scrolling sideways."""


def header_height() -> int:
    return theme.px(21 if theme.look().projecting else 24)


def least_row_height() -> int:
    return theme.px(17 if theme.look().projecting else 21)


class TermTable(QTableView):
    """Shows a TermGrid, in the first of its forms that spares scrolling sideways."""

    def __init__(self, host: TakesGestures) -> None:
        super().__init__()
        self.host = host
        self.grid = self.form = TermGrid("", (), ())
        """The whole, and the form of it that is shown."""
        self._fitted_for: object = None
        self._taken = 0
        self.header: list[Cell] = []
        self.rows: Sequence[Sequence[CellLike]] = ()
        self._widths: list[float] = []
        self._names: dict[int, tuple[float, float] | None] = {}
        """The least and the whole width of each wide column of names."""
        self._wide = False
        self._squeezed = 0
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(CellTyping(self))
        self.setHorizontalHeader(_Header(self))
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)

    def show_grid(self, grid: TermGrid) -> None:
        """No earlier form is tried until the subject or the width changes, so that a slider's tick
        fills the table once."""
        self.grid, display = grid, self.host.display
        self.setAccessibleName(text(grid.name))
        self.setMinimumHeight(theme.px(grid.least_height))
        setting = grid.subject, len(grid.simpler), display.hiding, display.decimals, self.width()
        if not same(setting, self._fitted_for):
            self._fitted_for, self._taken, self._widths = setting, 0, []
        form = grid.simpler[self._taken - 1]() if self._taken else grid
        while self._taken < len(grid.simpler) and self._is_hopeless(form):
            form, self._taken = grid.simpler[self._taken](), self._taken + 1
        self._show_form(form)
        while self._must_give_way():
            self._taken += 1
            self._show_form(grid.simpler[self._taken - 1]())

    def _is_hopeless(self, form: TermGrid) -> bool:
        """Whether its columns are too many to fit, whatever they hold."""
        return len(form.header) * theme.px(2 * PADDING + 12) > self.window().width()

    def _must_give_way(self) -> bool:
        return self._wide and self._taken < len(self.grid.simpler)

    def _show_form(self, form: TermGrid) -> None:
        header, rows = form.header, form.rows
        reshaped = (len(header), len(rows)) != (len(self.header), len(self.rows))
        if reshaped:
            self._model.beginResetModel()
        self.form, self.rows = form, rows
        self.header = form.headings
        if reshaped:
            self._widths = []
            self._model.endResetModel()
        self._measure()
        if reshaped:
            self.updateGeometry()
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def cell(self, row: int, column: int) -> Cell:
        return self.form.cell(row, column)

    def minimumSizeHint(self) -> QSize:
        rows = min(len(self.rows), self.form.least_rows)
        height = header_height() + rows * least_row_height() + theme.px(12 if self._wide else 2)
        return QSize(theme.px(220), height)

    def sizeHint(self) -> QSize:
        rows = min(len(self.rows), self.form.least_rows if self.form.snug else 14)
        height = header_height() + theme.px(2) + rows * (least_row_height() + theme.px(3))
        return QSize(round(sum(self._widths)), height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
        resized = event.size().width() != event.oldSize().width()
        if self.grid.simpler and (resized or self._must_give_way()):
            QTimer.singleShot(0, self, self._fit_form)

    def _fit_form(self) -> None:
        self.show_grid(self.grid)

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        if (down and len(self.rows) > _MEASURED) or (across and self._is_sampled_across):
            bar = self.horizontalScrollBar()
            at_end = across and bar.value() == bar.maximum()
            self._measure(scrolling=True)
            if at_end:
                self.updateGeometries()
                bar.setValue(bar.maximum())

    def paintEvent(self, event: QPaintEvent) -> None:
        """In one pass, which spares several calls from Qt into Python for each cell."""
        height, top = self.verticalHeader().defaultSectionSize(), self.verticalOffset()
        first = (top + event.rect().top()) // height
        last = min((top + event.rect().bottom()) // height + 1, len(self.rows))
        spans = [
            (self.columnViewportPosition(c), self.columnWidth(c)) for c in range(len(self.header))
        ]
        current, display = self.currentIndex(), self.host.display
        focus = (current.row(), current.column()) if self.hasFocus() else None
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row in range(first, last):
                y = row * height - top
                if row and spans:
                    rule = theme.color("neutral" if row in self.form.rules else "grid")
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
        opened = cell.term and not cell.click and self.host.is_open(cell.term)
        ground = "mark" if opened else cell.ground
        edge = "accent" if focused and not opened else "border" if cell.edit else ""
        if ground.startswith("mark") and not cell.term and not edge:
            painter.fillRect(place, theme.color(ground))
        elif ground or edge:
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
        self.setCursor(
            shapes.PointingHandCursor
            if cell.term or cell.click or cell.choices
            else shapes.ArrowCursor
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if self.state() == QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose(before, 0)
        else:
            super().keyPressEvent(event)
            now, host = self.currentIndex(), self.host
            term = self.cell(now.row(), now.column()).term
            if now != before and term and not host.display.hides(term):
                host.open(term)

    def _choose(self, index: QModelIndex, x: float) -> None:
        cell = self.cell(index.row(), index.column())
        if cell.choices:
            entries = (Command(words, partial(self.host.act, act)) for words, act in cell.choices())
            pop_up(self, entries, self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))
        elif cell.typed is not None:
            if cell.click:
                self.host.act(cell.click)
            self.edit(index)
        elif cell.click and isinstance(cell.picture, TossDots):
            self.host.act(cell.click, int(x // theme.line(cell.picture.pitch)))
        elif cell.click:
            self.host.act(cell.click)
        if cell.term:
            self.host.open(cell.term, scroll=not (cell.click or cell.edit))

    def _find(self, path: str) -> Term | None:
        assert isinstance(self.rows, LazyRows)
        current = self.cell(self.currentIndex().row(), self.currentIndex().column()).term
        if current and current.path == path:
            return current
        return self.rows.find(path) if self.rows.find else None

    def _sample(self) -> Sequence[Sequence[CellLike]]:
        count, height = len(self.rows), self.verticalHeader().defaultSectionSize()
        if count <= _MEASURED:
            return self.rows
        first = self.verticalOffset() // height
        in_sight = range(first, min(first + self.viewport().height() // height + 2, count))
        chosen = {*range(_ENDS), *in_sight, *range(count - _ENDS, count)}
        return [self.rows[index] for index in sorted(chosen)]

    @property
    def _is_sampled_across(self) -> bool:
        return isinstance(self.rows, LazyRows) and len(self.header) > _ALL_COLUMNS

    def _measure(self, scrolling: bool = False) -> None:
        host, sample, lazy = self.host, self._sample(), isinstance(self.rows, LazyRows)
        display, sampled = host.display, self._is_sampled_across
        first, room = self.columnAt(0), self.window().width()
        widths = [measure(cell, display, theme.SMALL) for cell in self.header]
        columns: dict[int, list[Cell]] = {}
        for index, heading in enumerate(widths):
            if not sampled or index < _ENDS or (index >= first and room > 0):
                columns[index] = [as_cell(row[index]) for row in sample if index < len(row)]
                widths[index] = max([heading, *(measure(c, display) for c in columns[index])])
                room -= round(widths[index]) * (index >= first)
            else:
                widths[index] = self._widths[index] if self._widths else widths[index - 1]
        offered = (
            row[index]
            for row in (sample if lazy else self.rows)
            for index in (columns if isinstance(row, LazyCells) else range(len(row)))
        )
        terms = (term for cell in offered for term in terms_in(as_cell(cell).content))
        host.offer(self, terms, self._find if lazy else None)
        # While a slider or the rows move, columns only grow, so that they do not jitter.
        grown = list(map(max, widths, self._widths))
        steady = grown and (scrolling or sum(grown) <= self.viewport().width())
        self._widths = grown if steady else widths
        self._names = {
            index: name_widths(cells, display)
            for index, cells in columns.items()
            if widths[index] > theme.px(NARROWEST_NAMES)
        }
        self._fit()

    def _fit(self) -> None:
        room = self.viewport().size()
        sharing = self.form.stretch or range(len(self._widths))
        widths = [*map(math.ceil, self._widths)]
        lack, most = sum(widths) - room.width(), 2 * len(widths) * theme.px(_SQUEEZE)
        # Cut names get spare room first. Where it lacks, they give way, so that no number does.
        if lack < 0 or (lack > most and self._taken == len(self.grid.simpler)):
            widths = self._with_names_fitted(widths, lack, most)
        lack = max(sum(widths) - room.width(), 0)
        self._squeezed = math.ceil(lack / (2 * len(widths))) if 0 < lack <= most else 0
        widths = [width - 2 * self._squeezed for width in widths]
        spare = max(room.width() - sum(widths), 0) // max(len(sharing), 1)
        for index, width in enumerate(widths):
            self.setColumnWidth(index, width + (spare if index in sharing else 0))
        height = room.height() // max(len(self.rows), 1)
        height = min(max(height, least_row_height()), theme.px(_TALLEST))
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)
        if (wide := sum(widths) > room.width()) != self._wide:
            self._wide = wide
            self.updateGeometry()

    def _with_names_fitted(self, widths: list[int], lack: int, squeezable: int) -> list[int]:
        slack = [0.0] * len(widths)
        for index, width in enumerate(widths):
            if own := self._names.get(index):
                least, whole = own
                slack[index] = max(whole - width if lack < 0 else width - least, 0)
        if not (total := sum(slack)) or total + squeezable < lack:
            return widths
        share = max(min(-lack / total, 1), -1)
        return [math.floor(w + share * own) for w, own in zip(widths, slack, strict=True)]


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
        host, edit = self._table.host, self._table.cell(index.row(), index.column()).edit
        if edit and value != self.data(index, Role.EditRole):
            if host.is_stale:
                host.tell(
                    Message(
                        "“{typed}” was not entered: the table was out of date. Type it again.",
                        typed=value,
                    )
                )
            else:
                host.act(edit, value)
        return True

    def _describe(self, cell: Cell, role: int) -> str | None:
        if role not in (Role.DisplayRole, Role.EditRole, Role.ToolTipRole):
            return None
        display = self._table.host.display
        remark, content = cell.texts(display)
        if role == Role.ToolTipRole:
            return tooltip(display.text(cell.tip or (cell.term.label if cell.term else content)))
        if role == Role.EditRole and cell.typed is not None:
            return cell.typed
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
        return QSize(0, header_height())

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, theme.color("border"))
        display, place = self._table.host.display, self._table.padded(QRectF(rect))
        paint_cell(painter, place, self._table.header[index], display, theme.SMALL)
