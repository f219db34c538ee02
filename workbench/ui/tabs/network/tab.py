"""The Network tab: one canvas for all the views, each of which has a column beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message, Words
from workbench.engine.network.notation import belief_at
from workbench.results.diagram import NetworkDiagram
from workbench.results.network.model import NetworkInputs
from workbench.results.result import Result
from workbench.ui.core.command import Command, MenuEntry
from workbench.ui.tables.data_grid import DataGrid
from workbench.ui.widgets.layout import Split
from workbench.workspace.network.states import with_column_states

from .canvas.diagram import Diagram
from .canvas_card import CanvasCard
from .canvas_widget import Canvas
from .commands import menu_entries
from .controls import build_controls
from .independence import ask_about
from .networking import Networking
from .node.node_card import NodeCard
from .open_save import save_network
from .search.commands import go_to_edit, sample, search_entries, take_arcs
from .target import target_entries

_OFFERED = 200
"""The beliefs that are revealed in turn. Any other still opens on a click."""


class NetworkTab(Networking):
    def build(self) -> QWidget:
        self.editor = Canvas(self).editor
        self.canvas.gesture_changed.connect(self._follow_gesture)
        self.attach(self, ask_about, sample, take_arcs, go_to_edit)
        self.attach(self, show_node, start_from_columns, take_states)
        self.stack.own_cards["node"] = partial(NodeCard, self)
        self.grid = DataGrid(self.services, self.working)
        self.grid.hide()
        self.card = CanvasCard(self, self.grid)
        self.working.marked.connect(self._show_rows)
        left = Split(self.store, "network.left", (self.card, 5), (self.grid, 2))
        self._right = Split(self.store, "network.right", (self.stack, 9), (self.working, 4))
        return Split(self.store, "network", (left, 4), (self._right, 2), across=True)

    def shared_cards(self) -> Mapping[str, QWidget]:
        return {"canvas": self.card}

    def build_controls(self) -> None:
        build_controls(self)

    @property
    def inputs(self) -> NetworkInputs:
        return replace(super().inputs, pointer=self.editor.arc_attempt)

    @property
    def is_large(self) -> bool:
        return super().is_large or len(self.document.nodes) > 100

    def draw(self, result: Result) -> None:
        self.grid.show_table(self.document.table)
        self._show_rows()
        self._right.setVisible(self.table is not None or not self.on("search"))
        (shown,), canvas, editor = result.panels["canvas"].parts, self.canvas, self.editor
        assert isinstance(shown, NetworkDiagram)
        canvas.shown, canvas.display = shown, self.display
        canvas.selected = {*editor.selected, *filter(None, [editor.arc])}
        canvas.show_diagram(
            Diagram(shown.nodes, shown.centres, shown.arcs, shown.faded, editor.selected)
        )
        editor.name_box.follow()
        node = shown.nodes[editor.node.name] if editor.node else None
        said = [node.label, *(f"{bar.state} {bar.digits}" for bar in node.bars)] if node else []
        canvas.setAccessibleDescription(", ".join(said) or " → ".join(editor.arc or ()))
        self.card.draw()
        self.offer(canvas, shown.beliefs(_OFFERED if self.display.hiding else 0), shown.find)

    def redraw(self) -> None:
        super().redraw()
        trail = self.terms.trail
        self.canvas.opened = belief_at(trail[0].path) if trail else None

    def commands(self) -> Sequence[MenuEntry]:
        def some() -> object:
            return self.document.nodes

        new, save = Message("New network"), Message("Save the network as…")
        return [
            Command(new, lambda: self.edit(new, self.document.emptied()), "", "file-outline", some),
            Command(save, lambda: save_network(self), "", "content-save-outline", some),
            *search_entries(self),
            *target_entries(self),
            None,
            *menu_entries(self.editor),
        ]

    def _follow_gesture(self) -> None:
        if self.canvas.gesture:
            self.card.show_hint()
        else:
            self.redraw()

    def _show_rows(self) -> None:
        view = self.view
        counted = bool(view.selection and self.working.marks and self.terms.trail)
        opened = counted and self.terms.trail[0].path == view.selection[0]
        shown = opened if view.rows_shown is None else view.rows_shown
        self.grid.setVisible(shown and self.table is not None)
        self.card.rows_button.setChecked(not self.grid.isHidden())


def show_node(tab: Networking, name: str) -> None:
    tab.editor.select(name)
    tab.canvas.reveal(name)


def start_from_columns(tab: Networking, label: Words) -> None:
    tab.edit(label, tab.document.emptied().with_table(tab.document.table, tab.table))


def take_states(tab: Networking, label: Words, nodes: Sequence[str]) -> None:
    if (table := tab.table) is not None:
        tab.editor.rework(label, partial(with_column_states, tab.document, table, nodes))
