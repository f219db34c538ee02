"""A node's states: rename, add, reorder and remove them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message, Words
from workbench.language import text
from workbench.results.action import Action
from workbench.results.grid import Cell, TermGrid
from workbench.ui.tabs.network.networking import Networking
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import Flow, column, holding
from workbench.ui.widgets.term_table import TermTable
from workbench.workspace.network.document import Node
from workbench.workspace.network.edits import adding_state, keeping_states, renaming_state


class States(QWidget):
    def __init__(self, tab: Networking) -> None:
        super().__init__()
        self._editor, self._node = tab.editor, Node("", ())
        self.table = TermTable(tab)
        tab.gestures["rename_state"] = self._rename

        def button(label: Message, tip: Message, run: Callable[[], object]) -> Button:
            return Button(label, tip, run, role="row")

        self._remove = button(Message("Remove"), Message("Remove this state"), self._drop)
        self._up = button(
            Message("Move up"), Message("Move this state up"), partial(self._shift, -1)
        )
        self._down = button(
            Message("Move down"), Message("Move this state down"), partial(self._shift, 1)
        )
        add = button(Message("Add"), Message("Add a state, with probability 0"), self._add)
        buttons = holding(Flow(add, self._remove, self._up, self._down, fill=True))
        self.setLayout(column((self.table, 1), buttons, gap=4))
        self.table.selectionModel().currentChanged.connect(self._fill)

    def show_node(self, node: Node) -> None:
        self._node, current = node, self._current
        self._fill()
        self._go_to(min(current, len(node.states) - 1))

    @property
    def _current(self) -> int:
        return max(self.table.currentIndex().row(), 0)

    def _go_to(self, row: int) -> None:
        self.table.setCurrentIndex(self.table.model().index(row, 0))
        self._fill()

    def _fill(self) -> None:
        """The buttons act on the current state, so it is marked even without the focus."""
        rows = [
            [
                Cell(
                    state,
                    ground="accent_soft" * (i == self._current),
                    edit=Action("rename_state", i),
                )
            ]
            for i, state in enumerate(self._node.states)
        ]
        header, name = [Message("Double-click a state to rename it")], Message("States of the node")
        self.table.show_grid(TermGrid(name, header, rows, least_rows=2, snug=True))
        self._remove.setEnabled(len(self._node.states) > 1)
        self._up.setEnabled(self._current > 0)
        self._down.setEnabled(self._current < len(self._node.states) - 1)

    def _rename(self, code: int, typed: str) -> None:
        name = self._node.name
        self._editor.attempt(Message("Rename"), lambda d: renaming_state(d, name, code, typed))

    def _add(self) -> None:
        name, stem = self._node.name, text(Message("other"))
        if self._editor.attempt(Message("Add a state"), lambda d: adding_state(d, name, stem)):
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
