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
from workbench.results.parts import Panel, Prose
from workbench.ui.core import theme
from workbench.ui.tabs.network.networking import Networking
from workbench.ui.tabs.panels import PanelCard, PartsLayout
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import Flow, column, holding, row
from workbench.workspace.network.cpts import with_cpts
from workbench.workspace.network.document import Node

from .causes import Causes
from .cpt_table import CptTable
from .states import States


class NodeCard(PanelCard):
    def __init__(self, tab: Networking) -> None:
        super().__init__(tab)
        self.setObjectName("card")
        self._tab = tab
        self.table, self.states = CptTable(tab), States(tab)
        self.causes = Causes(tab)
        tip = Message("Add, rename, reorder and remove the node's states")
        self._states = Button(Message("States"), tip, partial(self._turn, "states"), role="flat")
        tip = Message("Show the counts behind the probabilities")
        self._counts = Button(Message("Counts"), tip, partial(self._turn, "counts"), role="row")
        tip = Message("Cut this column at points of your own, and name its bins")
        self._cuts = Button(Message("Cut points"), tip, partial(self._turn, "states"), role="flat")
        tip = Message("One number for each cause, and a leak, in place of the whole table")
        self._noisy = Button(Message("Noisy-OR"), tip, self._toggle_noisy, role="row")
        tip = Message("Show the table that these numbers make")
        self._full = Button(Message("Full table"), tip, partial(self._turn, "full"), role="row")
        label, tip = (
            Message("Swap the effect"),
            Message("Let the causes bring about the other state"),
        )
        self._swap = Button(label, tip, self.causes.swap_effect, role="row")
        for button in (self._states, self._cuts, self._counts, self._noisy, self._full):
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
        self._even, self._typed, self._fitted = even, [normalize, complement], [self._counts, keep]
        others = even, self._noisy, self._full, self._swap, self._fit
        self._buttons = holding(Flow(*self._typed, *self._fitted, *others, fill=True, gap=4))
        sheet = column((self.table, 1), (self.causes, 1), self._buttons, gap=4)
        self._sheet, self._notes = holding(sheet), PartsLayout(tab, sheet, 2)
        self._empty = Label(tone="muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = (
            row((self.title, 1), self._states, self._cuts),
            (self._empty, 1),
            (self._sheet, 1),
            (self.states, 1),
        )
        self._desk = not theme.look().projecting
        self.setLayout(column(*parts, gap=2, margins=(13, 7, 13, 9) if self._desk else (6, 3)))

    @property
    def widgets(self) -> Iterator[QWidget]:
        yield from (self.table, self.causes, *self._notes.widgets)

    def show_panel(self, panel: Panel, figures_only: bool = False) -> None:
        tab, node, sheet = self._tab, self._tab.editor.node, self._tab.view.sheet
        variable, fit = table_of(tab.inputs, node) if node else (None, None)
        grids = [part for part in panel.parts if isinstance(part, TermGrid)]
        self.title.show_words(panel.title, panel.aside)
        binned = tab.editor.is_binned(node)
        for button, shown in ((self._states, not binned), (self._cuts, binned)):
            button.setVisible(node is not None and shown and (self._desk or sheet == "states"))
            button.setChecked(sheet == "states")
        self.states.setVisible(node is not None and sheet == "states")
        notes = [part for part in panel.parts if isinstance(part, Prose)]
        causes = bool(node and node.noisy_or and sheet != "full")
        self._sheet.setVisible(bool(grids or notes))
        self.table.setVisible(bool(grids) and not causes)
        self.causes.setVisible(bool(grids) and causes)
        self._buttons.setVisible(bool(grids) and self._desk)
        self._notes.show_parts(notes)
        waiting = "…" if not grids and sheet != "states" else ""
        nothing = "" if notes else Message("Select a node to see and edit its table.")
        self._empty.show_words(waiting if node else nothing)
        if node and sheet == "states":
            self.states.show_node(node)
        elif node and variable and grids:
            if causes:
                self.causes.show_grid(grids[0])
            else:
                self.table.show_cpt(node, variable, grids[0])
            self._show_buttons(node, bool(fit))

    def _show_buttons(self, node: Node, fitted: bool) -> None:
        noisy, sheet = bool(node.noisy_or), self._tab.view.sheet
        could_be = not fitted and len(node.states) == 2 and len(node.parents) > 1
        for buttons, shown in (
            (self._typed, not fitted and not noisy),
            (self._fitted, fitted),
            ([self._even], not noisy),
            ([self._noisy], noisy or could_be),
            ([self._full, self._swap], noisy),
            ([self._fit], node.cpt is not None and self._tab.table is not None),
        ):
            for button in buttons:
                button.setVisible(shown)
        self._counts.setChecked(sheet == "counts")
        self._full.setChecked(sheet == "full")
        self._noisy.setChecked(noisy)

    def _toggle_noisy(self) -> None:
        """The first cause is ready for its number."""
        self._tab.editor.toggle_noisy_or()
        if self.causes.isVisible():
            self.causes.setFocus()
            self.causes.go_to(0, 1)

    def _turn(self, sheet: str) -> None:
        self._tab.show_view(sheet="table" if self._tab.view.sheet == sheet else sheet)

    def _refit(self) -> None:
        if node := self._tab.editor.node:
            self._tab.edit(Message("Fit"), with_cpts(self._tab.document, {node.name: None}))
