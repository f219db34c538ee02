"""One node's CPT, to read, type into and paste into."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from ....engine.message import Message, Words
from ....engine.network.learning.fitting import Fit
from ....engine.network.model import Network, Variable
from ....engine.network.notation import cpt_entry, index_path
from ....engine.table import Floats
from ....engine.term import Term, total
from ....workspace.network.cpts import complemented, entered, off_rows, with_cpts
from ....workspace.network.document import NetworkDocument, Node
from ...widgets.cells import Cell, CellLike, LazyRows
from ...widgets.term_table import TermTable

if TYPE_CHECKING:
    from ..tab import NetworkTab


class CptTable(TermTable):
    """A row for each combination of the parents' states. Any edit makes a fitted table typed."""

    def __init__(self, tab: NetworkTab) -> None:
        super().__init__(tab, Message("Conditional probability table"), least_rows=4, snug=True)
        self._tab = tab
        self._node = Node("", ())
        self.values: Floats = np.empty((0, 0))

    def show_cpt(self, variable: Variable, fit: Fit | None, counts: bool) -> None:
        document, name = self._tab.document, variable.name
        if name != self._node.name:
            self.setCurrentIndex(self.model().index(-1, -1))
        node = self._node = document.by_name[name]
        self.values = variable.cpt.reshape(-1, len(node.states))
        family, off = _family(document, variable), off_rows(self.values)

        def index_of(row: int) -> tuple[int, ...]:
            return tuple(map(int, np.unravel_index(row, variable.cpt.shape[:-1])))

        def make(row: int) -> list[CellLike]:
            index, ground = index_of(row), "bad_soft" if off[row] else ""
            cells: list[CellLike] = [
                family[parent].states[code]
                for parent, code in zip(node.parents, index, strict=True)
            ]
            entries = [cpt_entry(family, name, (*index, code)) for code in range(len(node.states))]
            for code, entry in enumerate(entries):
                if fit and counts:
                    cells.append(fit.count((*index, code)))
                else:
                    cells.append(Cell(entry, ground=ground, edit=partial(self._enter, row, code)))
            return [
                *cells,
                _rows_cell(fit, index) if fit else _sum_cell(name, index, entries, off[row]),
            ]

        def find(path: str) -> Term | None:
            """Paths end in the entry's index, whose first numbers tell the row."""
            try:
                index = [int(code) for code in path.rpartition("/")[2].split(".") if code]
                row = np.ravel_multi_index(index[: len(node.parents)], variable.cpt.shape[:-1])
            except ValueError:
                return None
            terms = (cell.term if isinstance(cell, Cell) else cell for cell in make(int(row)))
            return next((t for t in terms if isinstance(t, Term) and t.path == path), None)

        last = Cell(Message("rows") if fit else "Σ", align="right")
        self.show_rows([*node.parents, *node.states, last], LazyRows(len(self.values), make, find))

    def change(self, label: Words, how: Callable[[Floats], Floats]) -> None:
        self._tab.editor.attempt(label, lambda d: with_cpts(d, {self._node.name: how(self.values)}))

    def complement(self) -> None:
        """The current entry or, with none, the last of the first row that does not sum to 1."""
        place = self._place() or (int(off_rows(self.values).argmax()), self.values.shape[1] - 1)
        self.change(Message("Complement"), lambda rows: complemented(rows, *place))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        clipboard = QGuiApplication.clipboard()
        if event.matches(QKeySequence.StandardKey.Paste):
            row, column = self._place() or (max(self.currentIndex().row(), 0), 0)
            self.change(Message("Paste"), lambda rows: entered(rows, row, column, clipboard.text()))
        elif event.matches(QKeySequence.StandardKey.Copy) and not self._tab.numbers.covered:
            clipboard.setText("\n".join("\t".join(map(repr, r)) for r in self.values.tolist()))
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on to the next entry, and leaves a row only once it sums to 1."""
        super().closeEditor(editor, hint)
        place, entering = self._place(), hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache
        if place and entering and not self._tab.store.notice:
            row, column = place[0], (place[1] + 1) % self.values.shape[1]
            if not column and not off_rows(self.values[row]).any():
                row = min(row + 1, len(self.values) - 1)
            self.setCurrentIndex(self.model().index(row, column + len(self._node.parents)))

    def _enter(self, row: int, column: int, typed: str) -> None:
        self.change(Message("Type a probability"), lambda rows: entered(rows, row, column, typed))

    def _place(self) -> tuple[int, int] | None:
        at = self.currentIndex()
        column = at.column() - len(self._node.parents)
        return (at.row(), column) if 0 <= column < len(self._node.states) else None


def _family(document: NetworkDocument, variable: Variable) -> Network:
    """Enough of a network to name the entries, whether or not the rest is sound."""
    parents = (Variable(p, document.by_name[p].states, (), np.empty(0)) for p in variable.parents)
    return Network((*parents, variable))


def _rows_cell(fit: Fit, index: tuple[int, ...]) -> Cell:
    rows = fit.count(index)
    if rows.value:
        return Cell(rows, color="muted")
    tip = Message("No row has these states of the parents, so this row is uniform.")
    return Cell(rows, Message("no data"), color="bad", tip=tip)


def _sum_cell(name: str, index: tuple[int, ...], entries: list[Term], off: bool) -> Cell:
    found = total(entries).named(
        f"sum/{name}/{index_path(index)}",
        Message("Sum of the row"),
        "Σ",
        Message("The probabilities in each row must add up to 1."),
        style="exact",
        answer=False,
    )
    if off:
        return Cell(found, "⚠", color="bad", bold=True, tip=Message("This row does not sum to 1."))
    return Cell(found, color="muted")
