"""The selected node's card: its table, its counts or its states."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message
from workbench.engine.network.cpt import normalized, uniform
from workbench.results.grid import TermGrid
from workbench.results.network.node_table import table_of
from workbench.results.parts import Panel, Prose, Turns
from workbench.ui.tabs.network.networking import Networking
from workbench.ui.tabs.panels import PanelCard, PartsLayout, TurnButtons
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import Flow, column, holding, row
from workbench.workspace.network.cpts import with_cpts

from .cpt_table import CptTable
from .states import States


class NodeCard(PanelCard):
    def __init__(self, tab: Networking) -> None:
        super().__init__(tab)
        self.setObjectName("card")
        self._tab = tab
        self._turns, self.table, self.states = TurnButtons(tab), CptTable(tab), States(tab)
        tip = Message("Add, rename, reorder and remove the node's states")
        self._states = Button(Message("States"), tip, partial(self._turn, "states"), role="flat")
        tip = Message("Show the counts behind the probabilities")
        self._counts = Button(Message("Counts"), tip, partial(self._turn, "counts"), role="row")
        for button in (self._states, self._counts):
            button.setCheckable(True)
        label, tip = Message("Normalize"), Message("Divide each row by its sum")
        normalize = Button(label, tip, partial(self.table.change, label, normalized), role="row")
        tip = Message("Make the current entry 1 less the rest of its row")
        complement = Button(Message("Complement"), tip, self.table.complement, role="row")
        label, tip = Message("Uniform"), Message("Give every state the same probability")
        evenly = partial(self.table.change, label, lambda rows: uniform(rows.shape))
        even = Button(label, tip, evenly, role="row")
        label, tip = Message("Keep values"), Message("Stop following the data, as if typed")
        keep = Button(label, tip, partial(self.table.change, label, lambda rows: rows), role="row")
        tip = Message(
            "Fit this table from the data. A node with no column is hidden, and EM fits it."
        )
        self._fit = Button(Message("Fit"), tip, self._refit, role="row")
        self._when_typed, self._when_fitted = [normalize, complement], [self._counts, keep]
        buttons = Flow(*self._when_typed, *self._when_fitted, even, self._fit, fill=True, gap=4)
        sheet = column((self.table, 1), holding(buttons), gap=4)
        self._sheet, self._notes = holding(sheet), PartsLayout(tab, sheet, 1)
        self._empty = Label(tone="muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = (
            self._turns,
            row((self.title, 1), self._states),
            (self._empty, 1),
            (self._sheet, 1),
            (self.states, 1),
        )
        self.setLayout(column(*parts, gap=2, margins=(13, 7, 13, 9)))

    @property
    def widgets(self) -> Iterator[QWidget]:
        yield self.table

    def show_panel(self, panel: Panel, figures_only: bool = False) -> None:
        tab, node, sheet = self._tab, self._tab.editor.node, self._tab.view.sheet
        variable, fit = table_of(tab.inputs, node) if node else (None, None)
        turns = [part for part in panel.parts if isinstance(part, Turns)]
        grids = [part for part in panel.parts if isinstance(part, TermGrid)]
        self._turns.setVisible(bool(turns))
        for each in turns:
            self._turns.show_turns(each)
        self.title.show_words(panel.title, panel.aside)
        self._states.setVisible(node is not None)
        self._states.setChecked(sheet == "states")
        self.states.setVisible(node is not None and sheet == "states")
        self._sheet.setVisible(bool(grids))
        waiting = "…" if not grids and sheet != "states" else ""
        self._empty.show_words(
            waiting if node else Message("Select a node to see and edit its table.")
        )
        if node and sheet == "states":
            self.states.show_node(node)
        elif node and variable and grids:
            self.table.show_cpt(node, variable, grids[0])
            self._notes.show_parts([part for part in panel.parts if isinstance(part, Prose)])
            for button in self._when_typed:
                button.setVisible(not fit)
            for button in self._when_fitted:
                button.setVisible(bool(fit))
            self._fit.setVisible(node.cpt is not None and tab.table is not None)
            self._counts.setChecked(sheet == "counts")

    def _turn(self, sheet: str) -> None:
        self._tab.show_view(sheet="table" if self._tab.view.sheet == sheet else sheet)

    def _refit(self) -> None:
        if node := self._tab.editor.node:
            self._tab.edit(Message("Fit"), with_cpts(self._tab.document, {node.name: None}))
