"""What a drag on the canvas does. Nothing reaches the Document until the button is released."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPen

from workbench.engine.network.model import Arc
from workbench.results.diagram import ArcStyle
from workbench.results.network.routes import straight
from workbench.ui.core import theme
from workbench.workspace.network.document import Point

from .painting import Painting
from .surface import Gesture, Surface


class Edits(Protocol):
    def select(self, *names: str) -> None: ...
    def try_arc(self, arc: Arc | None) -> None: ...
    def connect(self, arc: Arc) -> None: ...
    def place(self, centres: Mapping[str, Point]) -> None: ...


class Pan(Gesture):
    def __init__(self, canvas: Surface, start: QPointF) -> None:
        super().__init__(canvas, start)
        self._before = canvas.camera

    def move(self, to: QPointF) -> None:
        camera = self.canvas.camera
        self.canvas.look_through(camera.panned((to - self.start) * camera.zoom))

    def cancel(self) -> None:
        self.canvas.look_through(self._before)


class Band(Gesture):
    """Selects the nodes that a rectangle touches, besides those in `kept`."""

    def __init__(
        self, canvas: Surface, editor: Edits, start: QPointF, kept: tuple[str, ...]
    ) -> None:
        super().__init__(canvas, start)
        self.editor = editor
        self._kept = self._caught = kept

    def move(self, to: QPointF) -> None:
        self.at, diagram = to, self.canvas.diagram
        band = QRectF(self.start, to).normalized()
        touched = (name for name in diagram.nodes if band.intersects(diagram.rect(name)))
        self._caught = tuple(dict.fromkeys([*self._kept, *touched]))
        self.canvas.selected = set(self._caught)

    def finish(self) -> None:
        self.editor.select(*self._caught)

    def paint(self, painting: Painting) -> None:
        painting.painter.setPen(QPen(theme.color("accent"), 0))
        painting.painter.setBrush(theme.color("accent", 0.08))
        painting.painter.drawRect(QRectF(self.start, self.at).normalized())


class Link(Gesture):
    """Draws an arc from a node. The keyboard aims it too."""

    def __init__(self, canvas: Surface, editor: Edits, start: QPointF, source: str) -> None:
        super().__init__(canvas, start)
        self.editor, self.source = editor, source
        self.target: str | None = None

    def move(self, to: QPointF) -> None:
        self.at = to
        hit = self.canvas.diagram.node_at(to, but=self.source)
        self.aim(hit.node if hit else None)

    def aim(self, target: str | None) -> None:
        if target != self.target:
            self.target = target
            self.editor.try_arc((self.source, target) if target else None)

    def finish(self) -> None:
        if target := self.target:
            self.aim(None)
            self.editor.connect((self.source, target))

    def cancel(self) -> None:
        self.aim(None)

    def paint(self, painting: Painting) -> None:
        if not self.target:
            path = straight(painting.diagram.boxes[self.source], (self.at.x(), self.at.y(), 0, 0))
            painting.arrow(path, ArcStyle("accent", dashed=True))


class MoveNodes(Link):
    """Moves nodes. A single one that is carried onto another goes home, and an arc is drawn."""

    def __init__(
        self, canvas: Surface, editor: Edits, start: QPointF, source: str, names: tuple[str, ...]
    ) -> None:
        super().__init__(canvas, editor, start, source)
        self.names = names
        self._homes = {name: canvas.diagram.centres[name] for name in names}
        self.centres: dict[str, Point] = self._homes

    def move(self, to: QPointF) -> None:
        dx, dy = (to - self.start).x(), (to - self.start).y()
        if len(self._homes) == 1:
            centre = QPointF(*self._homes[self.source]) + to - self.start
            node_at = self.canvas.diagram.node_at
            hit = node_at(to, but=self.source) or node_at(centre, but=self.source)
            self.aim(hit.node if hit else None)
        moved = {name: (round(x + dx), round(y + dy)) for name, (x, y) in self._homes.items()}
        self.centres = self._homes if self.target else {**moved}
        self.canvas.move_nodes(self.centres)

    def finish(self) -> None:
        if self.target:
            super().finish()
        else:
            self.editor.place(self.centres)

    def cancel(self) -> None:
        self.canvas.move_nodes(self._homes)
        super().cancel()

    def paint(self, painting: Painting) -> None:
        pass


class Carry(Gesture):
    """A new node or a column on its way in from the sidebar."""

    def paint(self, painting: Painting) -> None:
        painting.painter.setPen(QPen(theme.color("accent"), 1.5, Qt.PenStyle.DashLine))
        painting.painter.setBrush(theme.color("accent", 0.08))
        painting.painter.drawRoundedRect(QRectF(-78, -38, 156, 76).translated(self.at), 8, 8)
