"""Shows a diagram through a camera, which follows it when it changes. `widget` adds the input."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.engine.message import Message
from workbench.engine.network.model import Arc
from workbench.formats.networks.layout import widened
from workbench.language import text
from workbench.results.diagram import NetworkDiagram
from workbench.results.display import Display
from workbench.results.network.routes import Router
from workbench.ui.core import theme
from workbench.ui.plot.lines import polygon
from workbench.workspace.network.document import Point

from .camera import Camera
from .diagram import Diagram
from .painting import PROJECTED, Painting, whole_width

_DOTS = 20
_MARGIN = 16
_TRIES = 700
"""The routing that is done at once after a change. The rest follows a third of that at a time."""
_EXPORT_TRIES = 100 * _TRIES
_EMPTY = Message("Double-click to add a node, or drag one here from the left.")


class Gesture:
    """Points are the diagram's."""

    def __init__(self, canvas: Surface, start: QPointF) -> None:
        self.canvas = canvas
        self.start = self.at = start

    def move(self, to: QPointF) -> None:
        self.at = to

    def finish(self) -> None:
        pass

    def cancel(self) -> None:
        pass

    def paint(self, painting: Painting) -> None:
        pass


class Surface(QWidget):
    gesture_changed = Signal()
    """One has begun or ended."""

    def __init__(self) -> None:
        super().__init__()
        self.diagram, self.camera = Diagram({}, {}, {}), Camera(theme.look().scale)
        self.shown, self.display = NetworkDiagram({}, {}, {}), Display()
        self.gesture: Gesture | None = None
        self.selected: Collection[str | Arc] = ()
        self.opened: tuple[str, int] | None = None
        self.touched = False
        """Whether the user has worked here since the last fit, so that the view should hold."""
        self.clicking = False
        """Whether the last thing done here was a click, which a second one may take back."""
        self._owed: QRectF | None = None
        """What was in sight before a message pushed the view under the pointer."""
        self._top, self._wanted = 0, QSize()
        self._router, self._routing = Router(), QTimer(self, singleShot=True, interval=0)
        self._routing.timeout.connect(self._route_on)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(300), theme.px(160)).expandedTo(self._wanted)

    def show_diagram(self, new: Diagram) -> None:
        """The view moves only to take in a new drawing, or a node that appears out of sight."""
        old = self.diagram
        self._route(new)
        moved = [name for name, at in new.centres.items() if old.centres.get(name) != at]
        resized = any(f.size != old.nodes.get(name, f).size for name, f in new.nodes.items())
        redrawn = len(moved) > max(len(new.centres) / 2, 1)
        if redrawn or (resized and not self.touched) or not all(map(self.sees, moved)):
            self.fit()
        self.update()

    def begin(self, gesture: Gesture) -> None:
        self.gesture, self.touched, self.clicking = gesture, True, False
        self.gesture_changed.emit()
        self.update()

    def end(self, keep: bool) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture:
            (gesture.finish if keep else gesture.cancel)()
            self.gesture_changed.emit()

    def move_nodes(self, centres: dict[str, Point]) -> None:
        """Show these nodes elsewhere, ahead of the Document."""
        everywhere = {**self.diagram.centres, **centres}
        self._route(replace(self.diagram, centres=everywhere, raised=tuple(centres)))
        self.update()

    def _route(self, new: Diagram) -> None:
        """A large network's arcs find their ways a few at a time, and run straight meanwhile."""
        if self._router.update(new.boxes, new.arcs) and not self._router.advance(_TRIES):
            self._routing.start()
        self.diagram = new.bending(self._router.bent)

    def _route_on(self) -> None:
        if not self._router.advance(_TRIES // 3):
            self._routing.start()
        elif self._router.bent != self.diagram.bent:
            self.diagram = self.diagram.bending(self._router.bent)
            self.update()

    def sees(self, name: str) -> bool:
        return self.camera.seen(QRectF(self.rect())).contains(self.diagram.rect(name).center())

    def look_through(self, camera: Camera) -> None:
        self.camera, self.touched, self._owed = camera, True, None
        self.update()

    def fit(self) -> None:
        """For a projector, a small network also asks for the room that keeps its text large."""
        bounds, look = self.diagram.bounds, theme.look()
        margin, wanted = 6 if look.projecting else _MARGIN, QSize()
        if look.projecting:
            legible = bounds.size() * theme.font().pixelSize() / PROJECTED
            wanted = legible.toSize() + QSize(2 * margin + 1, 2 * margin + 1)
        wanted = wanted.boundedTo(QSize(theme.px(450), theme.px(480)))
        if wanted != self._wanted:
            self._wanted = wanted
            self.updateGeometry()
        room = QRectF(self.rect()).adjusted(margin, margin, -margin, -margin)
        self.look_through(Camera.fitting(bounds, room, 1.1 * look.scale))
        self.touched = False

    def zoom(self, factor: float) -> None:
        self.look_through(self.camera.zoomed(factor, QRectF(self.rect()).center()))

    def reveal(self, name: str, readable: bool = False) -> None:
        """Bring a node to the middle if it is out of sight, or too small to read."""
        box, screen, camera = self.diagram.rect(name), QRectF(self.rect()), self.camera
        if readable and camera.zoom < 0.6 * theme.look().scale:
            camera = Camera(theme.look().scale)
        elif camera.seen(screen).contains(box):
            return
        self.look_through(camera.panned(screen.center() - camera.to_screen(box.center())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self.updatesEnabled():
            # The tab is laid out for paper, and will be put back.
            return
        top, self._top = self._top, self.mapTo(self.window(), QPoint()).y()
        before = self.camera.seen(QRectF(QPointF(), event.oldSize().toSizeF()))
        if self.touched and top != self._top:
            # A message above has come or gone. What is under the pointer must stay there.
            self.camera = self.camera.panned(QPointF(0, top - self._top))
            if self.clicking:
                self._owed = self._owed or before
                return
        self._keep_in_sight(before)

    def let_go(self) -> None:
        """The pointer has left, so the view may make up for a message that pushed it."""
        owed, self._owed, self.clicking = self._owed, None, False
        if owed:
            self._keep_in_sight(owed)

    def _keep_in_sight(self, before: QRectF) -> None:
        """A network that was whole on the screen stays so."""
        now, nodes = self.camera.seen(QRectF(self.rect())), self.diagram.bounds_of_nodes
        if not self.touched or (before.contains(nodes) and not now.contains(nodes)):
            self.fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            seen = self.camera.seen(QRectF(self.rect()))
            if not theme.look().projecting:
                self._paint_dots(painter)
            if not self.diagram.nodes:
                painter.setPen(theme.color("muted"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect(), flags, text(_EMPTY))
            painter.setTransform(self.camera.transform, True)
            painting = Painting(
                painter, self.diagram, self.display, self.camera.zoom, self.selected, self.opened
            )
            painting.paint(seen)
            self.paint_over(painting)

    def paint_over(self, painting: Painting) -> None:
        """What belongs to a gesture, and so to no export."""

    def _paint_dots(self, painter: QPainter) -> None:
        step = _DOTS * self.camera.zoom
        while step < 16:
            step *= 2
        across = np.arange(self.camera.x % step, self.width(), step)
        down = np.arange(self.camera.y % step, self.height(), step)
        painter.setPen(QPen(theme.color("border"), 2))
        painter.drawPoints(polygon(np.dstack(np.meshgrid(across, down)).reshape(-1, 2)))


def whole_diagram(shown: NetworkDiagram, display: Display) -> Diagram:
    """For export: the boxes are as wide as their names need, and stand that much further apart."""
    nodes = {
        name: replace(face, size=(whole_width(face, display), face.size[1]))
        for name, face in shown.nodes.items()
    }
    sizes = [{name: face.size for name, face in each.items()} for each in (shown.nodes, nodes)]
    diagram, router = (
        Diagram(nodes, widened(shown.centres, *sizes), shown.arcs, shown.faded),
        Router(),
    )
    router.update(diagram.boxes, diagram.arcs)
    router.advance(_EXPORT_TRIES)
    return diagram.bending(router.bent)


def whole_size(shown: NetworkDiagram, display: Display) -> tuple[int, int]:
    """That of a picture which the network fills, with its text at the interface's size."""
    bounds = whole_diagram(shown, display).bounds
    return round(bounds.width()) + 2 * _MARGIN, round(bounds.height()) + 2 * _MARGIN


def paint_whole(shown: NetworkDiagram, display: Display, painter: QPainter, rect: QRectF) -> None:
    """In full detail."""
    diagram = whole_diagram(shown, display)
    bounds = diagram.bounds.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
    camera = Camera.fitting(bounds, rect, 1.5 * theme.look().scale)
    painter.setTransform(camera.transform, True)
    Painting(painter, diagram, display, 1, whole=True).paint(camera.seen(rect))
