"""The canvas: turns the mouse and the keyboard into gestures and the editor's commands."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from workbench.engine.message import Message
from workbench.language import text
from workbench.ui.core import theme
from workbench.ui.core.command import MenuEntry
from workbench.ui.core.rich_text import tooltip
from workbench.ui.tabs.base import Tab
from workbench.workspace.network.document import NetworkDocument, NetworkViewState

from .canvas.diagram import Diagram, Hit
from .canvas.gestures import Band, Link, MoveNodes, Pan
from .canvas.painting import DETAILED, Painting
from .canvas.surface import Gesture, Surface
from .commands import key_action, menu_entries
from .editor import Drop, NetworkEditor

Button, Modifier, Cursor = Qt.MouseButton, Qt.KeyboardModifier, Qt.CursorShape
_RIM = 9
_CURSORS = {"title": Cursor.SizeAllCursor, "rim": Cursor.CrossCursor}


class Canvas(Surface):
    def __init__(self, tab: Tab[NetworkDocument, NetworkViewState]) -> None:
        super().__init__()
        self.editor = NetworkEditor(tab, self)
        self.name_box = self.editor.name_box
        self._pressed: tuple[QPointF, Hit | None] | None = None
        self._hovered: Hit | None = None
        self.setAccessibleName(text(Message("Network canvas")))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    def show_diagram(self, new: Diagram) -> None:
        if isinstance(self.gesture, Link) and new.nodes.keys() != self.diagram.nodes.keys():
            self.gesture = None
        if isinstance(self.gesture, MoveNodes):
            # A result that arrives during a drag must not send the nodes home.
            new = replace(new, centres=self.diagram.centres, raised=self.diagram.raised)
        super().show_diagram(new)

    def end(self, keep: bool) -> None:
        self._pressed = None
        self.editor.drop_zone(None)
        super().end(keep)

    def context_entries(self) -> list[MenuEntry]:
        """The window adds those that hand out the picture."""
        return menu_entries(self.editor, only_enabled=True)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(self._action(event) is not None)
            return True
        if isinstance(event, QHelpEvent):
            hit = self._hit(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(self.editor.tip(hit) if hit else ""), self)
            return True
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.look_through(self.camera.zoomed(1 + event.value(), event.position()))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if action := self._action(event):
            self.touched, self.clicking = True, False
            action()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        self.touched = self.clicking = True
        if self.gesture and event.button() != Button.LeftButton:
            self.end(keep=False)
        elif not self.gesture and event.button() != Button.RightButton:
            self._pressed = event.position(), self._hit(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed and not self.gesture:
            start, hit = self._pressed
            if (event.position() - start).manhattanLength() >= QApplication.startDragDistance() / 2:
                self.begin(self._gesture_from(self.camera.to_diagram(start), hit, event))
        if self.gesture:
            self.gesture.move(self.camera.to_diagram(event.position()))
            self._over_zone(event)
            self.update()
        else:
            self._hover(self._hit(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if isinstance(moving := self.gesture, MoveNodes) and (drop := self._over_zone(event)):
            self.end(keep=False)
            drop(moving.names)
        elif self.gesture:
            self.gesture.move(self.camera.to_diagram(event.position()))
            self.end(keep=True)
        elif pressed and event.button() == Button.LeftButton:
            self._click(*pressed, event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        hit, point = self._hit(event.position()), self.camera.to_diagram(event.position())
        picking = self.shown.click
        if event.button() != Button.LeftButton or (hit and (picking or hit.part != "title")):
            self.mousePressEvent(event)
        elif hit:
            self.name_box.open(hit.node)
        elif arc := self._arc_at(event.position()):
            self.editor.connect(arc[::-1])
        else:
            self.editor.add_node((round(point.x()), round(point.y())))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            hit = self._hit(QPointF(event.pos()))
            if not hit or hit.part == "rim":
                self._click(QPointF(event.pos()), hit, Modifier.NoModifier)
            elif hit.node not in self.editor.selected:
                self.editor.select(hit.node)
        event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms, as a touchpad does with Ctrl. Otherwise a touchpad pans."""
        touchpad = event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x()
        if touchpad and not event.modifiers() & Modifier.ControlModifier:
            by = event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()
            self.look_through(self.camera.panned(QPointF(by)))
        else:
            factor = 1.15 ** (event.angleDelta().y() / 120)
            self.look_through(self.camera.zoomed(factor, event.position()))
        self.name_box.follow()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.gesture:
            self.end(keep=False)

    def leaveEvent(self, event: QEvent) -> None:
        self.let_go()
        self._hover(None)

    def paint_over(self, painting: Painting) -> None:
        painter, hit = painting.painter, self._hovered
        if self.gesture:
            self.gesture.paint(painting)
        elif hit and hit.node in self.diagram.nodes:
            x, y, w, h = self.diagram.boxes[hit.node]
            painter.setPen(QPen(theme.color("accent"), 1.5))
            painter.setBrush(theme.color("accent" if hit.part == "rim" else "card"))
            for dx, dy in ((w, 0), (-w, 0), (0, h), (0, -h)):
                painter.drawEllipse(QPointF(x + dx, y + dy), 4, 4)
        if self.hasFocus():
            painter.resetTransform()
            painter.setPen(QPen(theme.color("accent", 0.45), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

    def _over_zone(self, event: QMouseEvent) -> Drop | None:
        """Nodes that are carried off the canvas may be dropped into a tier."""
        outside = not self.rect().contains(event.position().toPoint())
        carried = outside and isinstance(self.gesture, MoveNodes)
        return self.editor.drop_zone(self.mapToGlobal(event.position()) if carried else None)

    def _action(self, event: QKeyEvent) -> Callable[[], object] | None:
        return key_action(self.editor, event.keyCombination()) if self.name_box.isHidden() else None

    def _gesture_from(self, start: QPointF, hit: Hit | None, event: QMouseEvent) -> Gesture:
        selected, keys = self.editor.selected, event.modifiers()
        if event.buttons() & Button.MiddleButton or keys & Modifier.AltModifier:
            return Pan(self, start)
        if not hit:
            adding = keys & (Modifier.ShiftModifier | Modifier.ControlModifier)
            return Band(self, self.editor, start, selected if adding else ())
        if hit.part == "rim":
            return Link(self, self.editor, start, hit.node)
        return MoveNodes(
            self, self.editor, start, hit.node, selected if hit.node in selected else (hit.node,)
        )

    def _click(self, at: QPointF, hit: Hit | None, keys: Qt.KeyboardModifier) -> None:
        arc = self._arc_at(at) if not hit or hit.part == "rim" else None
        if hit and not arc:
            self.editor.click(hit, keys)
        else:
            self.editor.select(arc=arc)

    def _hit(self, at: QPointF) -> Hit | None:
        zoom = self.camera.zoom
        hit = self.diagram.node_at(self.camera.to_diagram(at), _RIM / max(zoom, DETAILED))
        # A state that is not drawn must not be observed by accident.
        return Hit(hit.node, "title") if hit and hit.part != "rim" and zoom < DETAILED else hit

    def _arc_at(self, at: QPointF) -> tuple[str, str] | None:
        arc = self.diagram.arc_at(self.camera.to_diagram(at), 6 / self.camera.zoom)
        return arc if arc in self.editor.document.arcs else None

    def _hover(self, hit: Hit | None) -> None:
        shape = _CURSORS.get(hit.part, Cursor.PointingHandCursor) if hit else Cursor.ArrowCursor
        self.setCursor(shape)
        hit = hit and Hit(hit.node, "rim" if hit.part == "rim" else "title")
        if hit != self._hovered:
            self._hovered = hit
            self.update()
