"""The data grid that all tabs share. It marks the rows that the Working panel counted."""

from __future__ import annotations

from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, QSize, Signal

from workbench.engine.message import Message, Words
from workbench.ui.core import theme
from workbench.ui.core.command import Command, pop_up
from workbench.ui.core.services import Services
from workbench.ui.widgets.buttons import tool
from workbench.ui.widgets.labels import Label, Title
from workbench.ui.widgets.layout import Card, row
from workbench.ui.widgets.working import WorkingPanel

from .commands import commands_on
from .grid_menu import CommandedGrid, cell_entries, column_entries
from .loading import paste_table, save_table
from .table_window import show_table_window
from .wording import about_size


class DataGrid(Card):
    row_chosen = Signal(int)
    """By a click or the keyboard. It gives the row's index in the table."""

    def __init__(self, services: Services, working: WorkingPanel) -> None:
        self.view = CommandedGrid(services.store, services.jobs)
        self.heading = Title(size=theme.SMALL)
        self.complaint = Label(tone="bad", size=theme.SMALL)
        super().__init__()
        self._services, self._working, self.model = services, working, self.view.cells
        self.only_marked = tool(Message("Show only the marked rows"), "filter-outline", self._mark)
        self.only_marked.setCheckable(True)
        self._tools = [
            tool(Message("Add a row"), "table-row-plus-after", self.view.add_row),
            tool(Message("Edit in a larger window"), "arrow-expand", self._enlarge),
            tool(Message("Table commands"), "dots-horizontal", self._pop_commands),
        ]
        layout: Any = self.layout()
        layout.addLayout(row((self.heading, 1), self.only_marked, *self._tools, gap=1))
        layout.addWidget(self.complaint)
        layout.addWidget(self.view, 1)
        layout.setSpacing(0)
        layout.setContentsMargins(*map(theme.px, (10, 5, 8, 6)))
        self.view.clicked.connect(self._choose)
        self.view.activated.connect(self._choose)
        self.view.complained.connect(self.complaint.show_words)
        self.view.table_pasted.connect(lambda: paste_table(self._services, self.view.name))
        working.marked.connect(self._mark)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(260), theme.px(130))

    def show_table(self, name: str | None) -> None:
        """Call it from `draw`."""
        self.view.follow(name)
        for button in self._tools:
            button.setEnabled(bool(self.model.table.columns))
        self._mark()

    def show_row(self, row: int) -> None:
        """Scroll to a row of the table and select it, without `row_chosen`."""
        order = self.model.order
        for place in [row] if order is None else np.flatnonzero(order == row).tolist():
            self.view.selectRow(place)
            self.view.scrollTo(self.model.index(place, max(self.view.columnAt(0), 0)))

    def _mark(self) -> None:
        model = self.model
        masks = [rows.mask() for rows in self._working.marks if rows.table is model.table]
        # A slider's tick seldom changes the marks, and then nothing here is painted again.
        if len(masks) != len(model.masks) or not all(map(np.array_equal, masks, model.masks)):
            model.masks = masks
            self.view.viewport().update()
            self.view.verticalHeader().viewport().update()
            self._reveal()
        self.only_marked.setVisible(bool(masks))
        self.view.show_only(model.masks[0] if masks and self.only_marked.isChecked() else None)
        aside: Words = about_size(model.table)
        if masks and not self._services.store.view.hiding:
            aside = Message(
                "{n} of {rows:# row|# rows} marked",
                n=int(np.count_nonzero(masks[0])),
                rows=len(model.table),
            )
        if model.table.columns:
            self.heading.show_words(self.view.name, aside)
        else:
            self.heading.show_words(Message("No table"), Message("open or drop a file"))

    def _reveal(self) -> None:
        """Scroll to the first marked row if none is in sight, unless the user is at work here."""
        model, view = self.model, self.view
        if not model.masks or view.isAncestorOf(self.window().focusWidget()):
            return
        marked = model.masks[0] if model.order is None else model.masks[0][model.order]
        top, shown = max(view.rowAt(0), 0), view.viewport().height() // theme.px(21)
        if marked.any() and not marked[top : top + shown].any():
            view.verticalScrollBar().setValue(int(marked.argmax()))

    def _choose(self, index: QModelIndex) -> None:
        self.row_chosen.emit(self.model.row_at(index.row()))

    def _enlarge(self) -> None:
        show_table_window(self._services, self.view.name or "")

    def _pop_commands(self) -> None:
        view, button = self.view, self._tools[-1]
        entries = [*cell_entries(view), None, *column_entries(view), None]
        whole = commands_on(self._services, lambda: view.name)
        marked = Command(
            Message("Save the marked rows as CSV…"),
            lambda: save_table(
                self._services, view.name or "", lambda: next(iter(self.model.masks), None)
            ),
            enabled=lambda: self.model.masks and self.model.masks[0].any(),
        )
        pop_up(view, [*entries, marked, *whole], button.mapToGlobal(button.rect().bottomLeft()))
