"""A node's states: rename, add, reorder and remove them, or cut its column into them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.engine.binning import Cutting
from workbench.engine.message import Message, Words
from workbench.engine.network.learning.dataset import bins_named
from workbench.language import text
from workbench.results.action import Action
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid
from workbench.ui.tabs.network.networking import Networking
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Switch
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.cut_points import CutPoints
from workbench.ui.widgets.layout import Flow, column, holding
from workbench.ui.widgets.sidebar import Section, refresh_within
from workbench.workspace.network.document import Node
from workbench.workspace.network.edits import unused
from workbench.workspace.network.states import (
    adding_state,
    keeping_states,
    misnamed_bin,
    renaming_state,
    with_cutting,
)

from .entry_table import EntryTable


class States(QWidget):
    def __init__(self, tab: Networking) -> None:
        super().__init__()
        self._tab, self._editor, self._node = tab, tab.editor, Node("", ())
        self.table, self._cut_for = EntryTable(tab), ""
        self.table.handle("rename_state", self._rename)
        self.table.handle("add_state", self._append)

        def button(label: Message, tip: Message, run: Callable[[], object]) -> Button:
            return Button(label, tip, run, role="row")

        self._remove = button(Message("Remove"), Message("Remove this state"), self._drop)
        self._up = button(
            Message("Move up"), Message("Move this state up"), partial(self._shift, -1)
        )
        self._down = button(
            Message("Move down"), Message("Move this state down"), partial(self._shift, 1)
        )
        self._new = button(Message("Add"), Message("Add a state, with probability 0"), self._add)
        buttons = holding(Flow(self._new, self._remove, self._up, self._down, fill=True))
        hidden: Field[bool] = Field(lambda: self._node.hidden, lambda on, *_: self._editor.hide(on))
        tip = Message("Set the node's column aside. EM then finds what its states can explain.")
        self._hidden, self._cuts = Switch(Message("Hidden node"), hidden, tip=tip), Section()
        self.setLayout(column(self._cuts, (self.table, 1), buttons, self._hidden, gap=4))
        self.table.selectionModel().currentChanged.connect(self._fill)

    def show_node(self, node: Node) -> None:
        current = self._current if node.name == self._node.name else 0
        self._node, binned = node, self._editor.is_binned(node)
        if (name := node.name if binned else "") != self._cut_for:
            self._cut_for = name
            self._cuts.clear()
            if binned:
                cutting = Field(lambda: self._node.cutting, self._cut)
                self._cuts.add(
                    CutPoints(name, cutting, lambda: bins_named(self._node.readings))
                ).show()
        self._cuts.setVisible(binned)
        self._hidden.setVisible(node.hidden or self._editor.column_of(node) is not None)
        refresh_within(self)
        self._fill()
        if self.table.currentIndex().isValid() or not self.table.hasFocus():
            self._go_to(min(current, len(self.table.rows) - 1))

    @property
    def _has_bins(self) -> bool:
        """They come and go with the cut points alone."""
        return bool(self._cut_for and bins_named(self._node.readings))

    @property
    def _current(self) -> int:
        return max(self.table.currentIndex().row(), 0)

    def _go_to(self, row: int) -> None:
        self.table.setCurrentIndex(self.table.model().index(row, 0))
        self._fill()

    def _fill(self) -> None:
        """The buttons act on the current state, so it is marked even without the focus."""
        node, current = self._node, self._current
        header: list[CellLike] = [Message("Type to rename a state")]
        header += [Message("in the table")] * bool(node.values)

        def line(code: int) -> list[Cell]:
            ground = "accent_soft" * (code == current)
            if code == len(node.states):
                return [
                    Cell(remark=Message("type to add one"), ground=ground, edit=Action("add_state"))
                ]
            name = Cell(node.states[code], ground=ground, edit=Action("rename_state", code))
            return [name, Cell(node.readings[code], color="muted")][: len(header)]

        rows = LazyRows(len(node.states) + (not self._has_bins), line)
        self.table.show_grid(TermGrid(Message("States of the node"), header, rows, least_rows=2))
        for button in (self._new, self._remove):
            button.setVisible(not self._has_bins)
        self._remove.setEnabled(1 < len(node.states) > current)
        self._up.setEnabled(0 < current < len(node.states))
        self._down.setEnabled(current < len(node.states) - 1)

    def _cut(self, cutting: Cutting | None, label: Words, gesture: object) -> None:
        if (table := self._tab.table) is not None:
            work = partial(with_cutting, self._editor.document, table, self._node.name, cutting)
            self._editor.rework(label, work)

    def _rename(self, code: int, typed: str) -> bool:
        name, table = self._node.name, self._tab.table
        if not self._editor.attempt(
            Message("Rename"), lambda d: renaming_state(d, name, code, typed, table)
        ):
            return False
        if misnamed_bin(node := self._editor.document.by_name[name], code):
            words = Message(
                "A name moves no cut point: “{name}” still holds the values {bin}. "
                "To cut elsewhere, type the points into “Cut at”.",
                name=node.states[code],
                bin=node.readings[code],
            )
            self._tab.tell(words, "warning")
        return True

    def _append(self, typed: str) -> bool:
        name = self._node.name
        return self._editor.attempt(Message("Add a state"), lambda d: adding_state(d, name, typed))

    def _add(self) -> None:
        if self._append(unused(text(Message("other")), self._node.states)):
            self._go_to(len(self._node.states) - 1)
            self.table.setFocus()
            self.table.edit(self.table.currentIndex())

    def _drop(self) -> None:
        kept = [code for code in range(len(self._node.states)) if code != self._current]
        self._keep(Message("Remove this state"), kept)

    def _shift(self, by: int) -> None:
        codes, at = list(range(len(self._node.states))), self._current
        codes.insert(at + by, codes.pop(at))
        self._keep(Message("Reorder the states"), codes)
        self._go_to(at + by)

    def _keep(self, label: Words, codes: list[int]) -> None:
        self.table.setFocus()
        self._editor.attempt(label, lambda d: keeping_states(d, self._node.name, codes))
