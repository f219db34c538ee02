"""The selected node's card: its table, its counts or its states."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from ....engine.message import Message, Words, some
from ....engine.network.learning.fitting import LARGE_TABLE, Fit
from ....engine.network.model import Variable
from ....workspace.network.cpts import normalized, off_rows, typed_table, uniform, with_cpts
from ....workspace.network.document import Node, columns_of
from ....workspace.network.results import Model
from ... import theme
from ...widgets.buttons import Button
from ...widgets.labels import Label, Title
from ...widgets.layout import Flow, column, holding, row
from .cpt_table import CptTable
from .states import States

if TYPE_CHECKING:
    from ..tab import NetworkTab

_NAMED_PARENTS = 4


class NodeCard(QFrame):
    def __init__(self, tab: NetworkTab, framed: bool) -> None:
        super().__init__()
        self.setObjectName("card" if framed else "")
        self._tab = tab
        self.title, self.table, self.states = Title(), CptTable(tab), States(tab)
        self.remark, self.complaint = (Label(tone=t, size=theme.SMALL) for t in ("muted", "bad"))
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
        notes = self.complaint, self.remark
        self._sheet = holding(column((self.table, 1), *notes, holding(buttons), gap=4))
        self._empty = Label(tone="muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = (
            row((self.title, 1), self._states),
            (self._empty, 1),
            (self._sheet, 1),
            (self.states, 1),
        )
        self.setLayout(column(*parts, gap=2, margins=(13, 7, 13, 9) if framed else (0,)))

    def draw(self, model: Model | None) -> None:
        """With no model yet, a typed table still shows."""
        node, sheet = self._tab.editor.node, self._tab.view.sheet
        variable = node and self._variable(node, model)
        self.setProperty("placeholder", node is None)
        self._states.setVisible(node is not None)
        self._states.setChecked(sheet == "states")
        self.states.setVisible(node is not None and sheet == "states")
        self._sheet.setVisible(variable is not None and sheet != "states")
        waiting = "…" if variable is None and sheet != "states" else ""
        self._empty.say(waiting if node else Message("Select a node to see and edit its table."))
        if not node:
            self.title.say(Message("Conditional probability table"))
        elif sheet == "states":
            self.title.say(node.name)
            self.states.show_node(node)
        elif variable:
            self._draw_table(node, variable, model.fits.get(node.name) if model else None)
        else:
            self.title.say(_probability(node))

    def _draw_table(self, node: Node, variable: Variable, fit: Fit | None) -> None:
        tab, typed = self._tab, node.cpt is not None
        fit = None if typed else fit
        origin: Words = Message("typed") if typed else Message("no data")
        if fit:
            how = Message("by EM") if fit.expected else Message("fitted")
            origin = Message("{how}, {setting}", how=how, setting=f"λ\xa0=\xa0{fit.smoothing:g}")
        self.title.say(_probability(node), origin)
        self.table.show_cpt(variable, fit, tab.view.sheet == "counts")
        for button in self._when_typed:
            button.setVisible(not fit)
        for button in self._when_fitted:
            button.setVisible(bool(fit))
        self._fit.setVisible(typed and tab.table is not None)
        self._counts.setChecked(tab.view.sheet == "counts")
        off = int(off_rows(variable.cpt).sum())
        words = Message("{n:A row does|# rows do} not sum to 1, so there are no beliefs.", n=off)
        self.complaint.say(words if off else "")
        self.remark.say(self._remark(node, variable, fit))

    def _remark(self, node: Node, variable: Variable, fit: Fit | None) -> Words:
        if variable.cpt.size > LARGE_TABLE:
            return Message("This table is very large: {n} entries.", n=variable.cpt.size)
        if not fit:
            return "" if node.cpt else Message("No column fits this table, so it is uniform.")
        if node.name not in fit.dataset.columns:
            return Message("It has no column, so its states mean only what EM makes of them.")
        name = columns_of([node], fit.dataset.table).get(node.name)
        return next((n for n in fit.dataset.notes if name in dict(n.arguments).values()), "")

    def _variable(self, node: Node, model: Model | None) -> Variable | None:
        if (typed := typed_table(self._tab.document, node.name)) is not None:
            return Variable(node.name, node.states, node.parents, typed)
        return model.network[node.name] if model else None

    def _turn(self, sheet: str) -> None:
        self._tab.show_view(sheet="table" if self._tab.view.sheet == sheet else sheet)

    def _refit(self) -> None:
        if node := self._tab.editor.node:
            self._tab.edit(Message("Fit"), with_cpts(self._tab.document, {node.name: None}))


def _probability(node: Node) -> str:
    parents = some(node.parents, _NAMED_PARENTS)
    return f"P({node.name} | {', '.join(parents)})" if parents else f"P({node.name})"
