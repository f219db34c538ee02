"""What the canvas and the buttons do to the network: each command is one undo step."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.cpt import uniform
from workbench.engine.network.inference.findings import Finding
from workbench.engine.network.model import Arc
from workbench.engine.network.notation import belief_path
from workbench.engine.network.parse_arcs import parse_arrows
from workbench.engine.tables.labels import Vocabulary
from workbench.engine.tables.table import Column
from workbench.engine.work import Work, finish
from workbench.language import text
from workbench.results.network.arc_preview import ArcAttempt
from workbench.results.network.model import fitted_at_hand
from workbench.results.network.node_table import table_of
from workbench.ui.core.store import Notice
from workbench.ui.tabs.base import Tab
from workbench.workspace.network import edits
from workbench.workspace.network.cpts import made_noisy, with_cpts
from workbench.workspace.network.document import (
    NetworkDocument,
    NetworkViewState,
    Node,
    Point,
    arranged,
    columns_of,
)
from workbench.workspace.network.edits import toggling

from . import clipboard
from .canvas.diagram import Hit
from .canvas.gestures import Link
from .canvas.name_box import NodeNameBox
from .canvas.surface import Surface

Modifier = Qt.KeyboardModifier
Drop = Callable[[Sequence[str]], object]


class NetworkEditor:
    def __init__(self, tab: Tab[NetworkDocument, NetworkViewState], canvas: Surface) -> None:
        self.tab, self.canvas, self.name_box = tab, canvas, NodeNameBox(canvas, self.rename)
        self._tried: Arc | None = None
        self._refused: tuple[Notice, Arc] | None = None
        self._pivot = ""
        self.drop_zone: Callable[[QPointF | None], Drop | None] = lambda point: None
        """What takes the nodes that are carried to this point of the screen, if anything does."""

    @property
    def arc_attempt(self) -> ArcAttempt | None:
        """The arc being dragged, or else one that was refused, for as long as its message shows."""
        if self._tried:
            return ArcAttempt(self._tried)
        showing = self._refused and self._refused[0] is self.tab.store.notice
        return ArcAttempt(self._refused[1], refused=True) if self._refused and showing else None

    @property
    def document(self) -> NetworkDocument:
        return self.tab.document

    @property
    def selected(self) -> tuple[str, ...]:
        return tuple(name for name in self.tab.view.selected if name in self.document.by_name)

    @property
    def node(self) -> Node | None:
        return self.document.by_name[self.selected[-1]] if self.selected else None

    @property
    def arc(self) -> Arc | None:
        arc = self.tab.view.selected_arc
        return arc if arc in self.document.arcs else None

    def attempt(self, label: Words, change: Callable[[NetworkDocument], NetworkDocument]) -> bool:
        """Make the change, or say why not."""
        return self.tab.attempt(lambda: self.commit(label, change(self.document)))

    def commit(self, label: Words, changed: NetworkDocument) -> bool:
        """Make the change, but ask first if a table would grow huge."""
        if grown := edits.grown_table(self.document, changed):
            words = Message(
                "The table of “{node}” would have {entries} entries, "
                "which takes a great many rows to fit.",
                node=grown[0],
                entries=grown[1],
            )
            anyway = Message("Go ahead"), partial(self.tab.edit, label, changed)
            self.tab.tell(words, "warning", anyway)
            return False
        self.tab.edit(label, changed)
        return True

    def select(self, *names: str, arc: Arc | None = None) -> None:
        self.tab.show_view(selected=names, selected_arc=arc)

    def select_all(self) -> None:
        self.select(*self.document.by_name)

    def click(self, hit: Hit, keys: Modifier) -> None:
        name = hit.node
        if action := self.canvas.shown.click:
            self.select(name)
            self.tab.act(action, name, bool(keys & Modifier.ShiftModifier))
        elif hit.part == "state":
            self.toggle(name, hit.code, exclude=bool(keys & Modifier.ShiftModifier))
        else:
            self.pick(name, keys)
            if hit.part == "number" and self.selected == (name,):
                self.open_belief(hit.code)

    def pick(self, name: str, keys: Modifier) -> None:
        """With Shift or Ctrl, it joins the selection or leaves it."""
        adding = keys & (Modifier.ShiftModifier | Modifier.ControlModifier)
        selected = self.selected if adding else ()
        others = [each for each in selected if each != name]
        self.select(*others, *([] if name in selected else [name]))

    def tip(self, hit: Hit) -> Words:
        node = self.document.by_name[hit.node]
        tips: dict[str, Words] = {
            "title": f"{node.title} ({node.name})" if node.title else node.name,
            "rim": Message("Drag to another node to draw an arc"),
            "number": Message("Click to see the working"),
            "state": Message(
                "{state}: click to set it, again to clear it, with Shift to exclude it",
                state=node.states[hit.code],
            ),
        }
        return tips[hit.part]

    def walk(self, dx: int, dy: int) -> None:
        """Select the next node in that direction."""
        diagram = self.canvas.diagram
        start = self.selected[-1:] or self.arc or list(diagram.nodes)
        if start:
            name = diagram.towards(start[0], dx, dy) if self.node else start[0]
            self.select(name)
            self.canvas.reveal(name)

    def open_belief(self, code: int | None = None) -> None:
        """With no code, the selected node's first belief, or the one after the open one."""
        if node := self.node:
            name, before = self.canvas.opened or ("", 0)
            following = (before + 1) % len(node.states) if name == node.name else 0
            if term := self.canvas.shown.find(
                belief_path(node.name, following if code is None else code)
            ):
                self.tab.open(term)

    def toggle(self, name: str, code: int, exclude: bool = False) -> None:
        state = self.document.by_name[name].states[code]
        self.note(Finding(name, (state,), "excluded" if exclude else self.tab.view.clicking))

    def note(self, finding: Finding) -> None:
        self.attempt(Message("Evidence"), lambda document: toggling(document, finding))

    def add_node(self, centre: Point | None = None) -> None:
        """It starts with its name open for typing."""
        node = self._blank(edits.unused(text(Message("Node")), self.document.by_name))
        places = [centre or self._free_place()]
        if self.attempt(Message("New node"), lambda d: edits.adding(d, [node], places)):
            self.select(node.name)
            self.start_renaming()

    def add_columns(self, names: Sequence[str], centre: Point | None = None) -> None:
        table, label = self.tab.table, Message("Add columns")
        if centre is None and len(names) == 1:
            centre = self._free_place()

        def done(nodes: list[Node]) -> None:
            new = [node for node in nodes if node.name not in self.document.by_name]
            places = [centre] if centre else None
            if new and self.attempt(label, lambda d: edits.adding(d, new, places)):
                self.select(new[-1].name)

        if table is not None:
            self.tab.start(
                label, partial(edits.column_nodes, self.document, table, names), done, edits=True
            )

    def free_columns(self) -> list[str]:
        """The columns that could still become nodes."""
        if (table := self.tab.table) is None:
            return []
        taken = {*columns_of(self.document.nodes, table).values(), *self.document.by_name}
        return [name for name in table.usable if name not in taken]

    def start_renaming(self) -> None:
        if self.node:
            self.name_box.open(self.node.name)

    def rename(self, name: str, typed: str) -> bool:
        place = list(self.document.by_name).index(name)
        done = self.attempt(Message("Rename"), lambda d: edits.renaming(d, name, typed))
        if done:
            self.select(self.document.nodes[place].name)
        return done

    def place(self, centres: Mapping[str, Point]) -> None:
        self.tab.edit(Message("Move"), self.document.placing(centres))
        if tuple(centres) != self.selected:
            self.select(*centres)

    def nudge(self, dx: int, dy: int) -> None:
        """Moves in a row of the same nodes are one undo step."""
        homes = ((name, self.document.centres[name]) for name in self.selected)
        centres = {name: (x + 10 * dx, y + 10 * dy) for name, (x, y) in homes}
        self.canvas.move_nodes(centres)
        self.tab.edit(Message("Move"), self.document.placing(centres), self.tab.view.selected)

    def delete(self) -> None:
        names, arcs = self.selected, [arc for arc in self.document.arcs if arc != self.arc]
        self.attempt(Message("Delete"), lambda d: edits.removing(edits.with_arcs(d, arcs), names))

    def start_arc(self) -> None:
        if self.node:
            x, y, _, height = self.canvas.diagram.boxes[self.node.name]
            self.canvas.setFocus()
            self.canvas.begin(Link(self.canvas, self, QPointF(x, y + height + 36), self.node.name))

    def try_arc(self, arc: Arc | None) -> None:
        self._tried = arc
        self.tab.redraw()

    def connect(self, arc: Arc) -> None:
        """Draw the arc, or turn its reverse round."""
        document = self.document
        if arc in document.arcs:
            return
        try:
            changed = edits.connecting(document, arc)
        except Problem as problem:
            notice = Notice(problem.message, "problem")
            self._refused = notice, arc
            self.tab.store.tell(notice)
            return
        reverses = arc[::-1] in document.arcs
        if not self.commit(
            Message("Reverse the arc") if reverses else Message("Draw an arc"), changed
        ):
            return
        if reverses and not self.node:
            self.select(arc=arc)
        else:
            self.select(arc[1])

    def reverse(self) -> None:
        if self.arc:
            self.connect(self.arc[::-1])

    def arcs_at_hand(self) -> list[Arc]:
        """Those of the selected node, or of the node whose arcs are being gone through."""
        pivot = self.node.name if self.node else self._pivot if self.arc else None
        return [arc for arc in self.document.arcs if pivot in arc]

    def next_arc(self) -> None:
        if arcs := self.arcs_at_hand():
            self._pivot = self.node.name if self.node else self._pivot
            self.select(arc=arcs[(arcs.index(self.arc) + 1) % len(arcs) if self.arc in arcs else 0])

    def type_arrows(self, typed: str) -> None:
        """A new name that a column has becomes that column's node. This raises its Problem."""
        document, table, free = self.document, self.tab.table, self.free_columns()
        names = parse_arrows(typed, list(document.by_name), document.arcs, free)[0]
        names = names[len(document.nodes) :]
        new = [self._blank(name) for name in names]
        for index, place in enumerate(map(Vocabulary(tuple(free)).find, names)):
            if table is not None and place is not None:
                column = finish(edits.column_nodes(document, table, [free[place]]))[0]
                new[index] = Node(names[index], column.states)
        self.commit(Message("Type arcs"), edits.with_arrows(document, typed, new))

    def arrange(self) -> None:
        def done(laid_out: NetworkDocument) -> None:
            self.tab.edit(Message("Arrange"), self.document.placing(laid_out.centres))

        self.canvas.fit()
        self.tab.start(Message("Arrange"), partial(arranged, self.document), done)

    def rework(
        self, label: Words, work: Callable[[], Work[NetworkDocument] | NetworkDocument]
    ) -> None:
        """A change that takes time. It is dropped if the Document has moved on meanwhile."""
        before = self.document

        def done(changed: NetworkDocument) -> None:
            if self.document is before:
                self.tab.edit(label, changed)

        if not self.tab.store.trying:
            self.tab.start(label, work, done, edits=True)
        elif not self.tab.is_large:
            done(finish(found) if isinstance(found := work(), Generator) else found)

    def mark_target(self, name: str) -> None:
        """Or none, for an empty name. The view of it opens beside the beliefs."""
        with self.tab.store.drawn_once():
            self.tab.edit(Message("Target"), edits.with_target(self.document, name))
            if name and self.tab.on("beliefs"):
                self.tab.show_view(page="target")

    def toggle_target(self) -> None:
        if node := self.node:
            self.mark_target("" if node.name == self.document.study.target else node.name)

    def watch(self, names: Sequence[str]) -> None:
        with self.tab.store.drawn_once():
            self.tab.edit(Message("Watch list"), edits.watching(self.document, names))
            self.tab.show_view(panel="watch")

    def put_in_tier(self, place: float | None, names: Sequence[str]) -> None:
        self.attempt(Message("Tiers"), lambda d: edits.with_tier(d, names, place))

    def column_of(self, node: Node | None) -> Column | None:
        if node is None or (table := self.tab.table) is None:
            return None
        name = self.tab.inputs.recall(columns_of, self.document.nodes, table).get(node.name)
        return None if name is None else table[name]

    def is_binned(self, node: Node | None) -> bool:
        return (column := self.column_of(node)) is not None and column.kind == "numeric"

    def hide(self, hidden: bool) -> None:
        self.attempt(Message("Hidden node"), lambda d: edits.hiding(d, self.selected, hidden))

    def toggle_noisy_or(self) -> None:
        """Turned off, it leaves its full table as typed."""
        if not (node := self.node):
            return
        variable = table_of(self.tab.inputs, node)[0]
        table = variable.cpt if variable else uniform(self.document.shape(node.name))

        def change(document: NetworkDocument) -> NetworkDocument:
            if node.noisy_or:
                return with_cpts(document, {node.name: table})
            return made_noisy(document, node.name, table)

        if self.attempt(Message("Noisy-OR"), change):
            self.tab.show_view(page="beliefs", sheet="table")

    def copy(self) -> None:
        clipboard.put(self.document, self.selected, fitted_at_hand(self.tab.inputs))

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self) -> None:
        before = len(self.document.nodes)
        if self.attempt(Message("Paste"), lambda d: edits.pasting(d, clipboard.take())):
            self.select(*list(self.document.by_name)[before:])

    def _blank(self, name: str) -> Node:
        return edits.blank_node(name, [text(Message("yes")), text(Message("no"))])

    def _free_place(self) -> Point:
        """The place nearest the middle of the view where a new node touches no other."""
        canvas = self.canvas
        middle = canvas.camera.to_diagram(QRectF(canvas.rect()).center()).toPoint()
        boxes = list(map(canvas.diagram.rect, canvas.diagram.nodes))
        steps = [(i, j) for i in range(-12, 13) for j in range(-12, 13)]
        for i, j in sorted(steps, key=lambda step: step[0] ** 2 + step[1] ** 2):
            x, y = middle.x() + 55 * i, middle.y() + 40 * j
            if not any(map(QRectF(x - 120, y - 85, 240, 170).intersects, boxes)):
                return x, y
        return middle.x(), canvas.diagram.bounds.bottom() + 90
