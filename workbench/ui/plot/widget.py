"""A plot's mouse and keys: handles to move, things to click, and dragging to pan."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication

from workbench.results.action import Action
from workbench.results.figure import Bars, Handle, InSight
from workbench.results.zoom import share_of, value_at, within
from workbench.ui.core import theme
from workbench.ui.core.protocols import TakesGestures

from .picking import bar_at, point_at
from .viewer import STEP, Viewer

Key, Button, Cursor = Qt.Key, Qt.MouseButton, Qt.CursorShape
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}
_ZOOMS = {Key.Key_Plus: STEP, Key.Key_Equal: STEP, Key.Key_Minus: 1 / STEP}
_PANNING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Plot(Viewer):
    """docs/plots.md lists its gestures and keys."""

    def __init__(self, host: TakesGestures) -> None:
        super().__init__(host)
        self.gesture: object = None
        """The token of the drag of a handle that is going on."""
        self._current = 0
        self._held: QPointF | None = None
        """Where the mouse was pressed or, once it pans, where it last was."""
        self._panning = self._by_keys = self._reading_by_keys = False

    @property
    def handles(self) -> list[Handle]:
        return [m for m in self.figure.marks if isinstance(m, Handle)] if self.figure else []

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() not in (Button.LeftButton, Button.MiddleButton) or self.gesture:
            return
        self._by_keys = self._reading_by_keys = False
        index = self._handle_at(event.position()) if event.button() == Button.LeftButton else None
        if index is None:
            self._held, self._panning = event.position(), False
        elif not self._host.is_stale:
            self._current, self.gesture = index, object()
            self._host.begin_drag(self.gesture)
            self.read_at(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._action_at(point) or self._handle_at(point) is not None:
            self.mousePressEvent(event)
        elif event.button() == Button.LeftButton:
            self.reset_zoom()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self.gesture and self.drawing:
            self._move(*self.drawing.frame.data_at(point))
        elif self._held is not None and event.buttons():
            by = point - self._held
            if self._panning or by.manhattanLength() >= QApplication.startDragDistance():
                self._held, self._panning, self._pointer = point, True, None
                self.setCursor(Cursor.ClosedHandCursor)
                self.pan(by)
        else:
            self._reading_by_keys = False
            self._hover(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, None
        if self.gesture:
            self._end_drag(keep=True)
        elif self._panning:
            self._panning = False
            self._hover(event.position())
        elif held is not None and event.button() == Button.LeftButton:
            act = self._action_at(held)
            if act and not self._host.is_stale:
                act()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if act := self._key_action(event):
            self._by_keys = True
            act()
            self._show_overlay()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        reasons = Qt.FocusReason
        self._by_keys = event.reason() in (reasons.TabFocusReason, reasons.BacktabFocusReason)
        self._show_overlay()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._reading_by_keys:
            self._toggle_reading()
        self._show_overlay()

    def _key_action(self, event: QKeyEvent) -> Callable[[], object] | None:
        key, drawing = Key(event.key()), self.drawing
        if not drawing:
            return None
        if key == Key.Key_Escape and self.gesture:
            return partial(self._end_drag, keep=False)
        if key in (Key.Key_Return, Key.Key_Enter) or (
            key == Key.Key_Escape and self._reading_by_keys
        ):
            return self._toggle_reading
        if key in (Key.Key_0, Key.Key_Home, Key.Key_Escape) and self.zoom:
            return self.reset_zoom
        if key in _ZOOMS:
            return partial(self.magnify, _ZOOMS[key], self._centre())
        if key == Key.Key_Space and self.handles:
            return self._next_handle
        if key not in _ARROWS:
            return None
        far = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        (dx, dy), rect = (far * each for each in _ARROWS[key]), drawing.frame.rect
        by, pans = (
            QPointF(dx * rect.width(), -dy * rect.height()) / 100,
            event.modifiers() & _PANNING,
        )
        if self._reading_by_keys and self._pointer is not None and not pans:
            return partial(
                self.read_at, drawing.frame.point(*drawing.frame.data_at(self._pointer + by))
            )
        if self.handles and not pans:
            return partial(self._step, dx, dy)
        # With nothing to move, the arrows are left to the page and to a clicker.
        return partial(self.pan, by * -10 / far) if self.zoom or pans else None

    def _centre(self) -> QPointF | None:
        """What the keys zoom in on: the place being read, or the handle if it is in sight."""
        if self._reading_by_keys:
            return self._pointer
        places = self._handle_places()
        return places[self._current % len(places)] if places else None

    def _toggle_reading(self) -> None:
        start = self._centre() or (self.drawing and self.drawing.frame.rect.center())
        self._reading_by_keys = not self._reading_by_keys
        self.read_at(start if self._reading_by_keys else None)

    def _hover(self, point: QPointF) -> None:
        if self._handle_at(point) is not None:
            self.setCursor(Cursor.OpenHandCursor)
        else:
            self.setCursor(
                Cursor.PointingHandCursor if self._action_at(point) else Cursor.ArrowCursor
            )
        self.read_at(point)

    @property
    def _handle(self) -> Handle | None:
        handles = self.handles
        return handles[self._current % len(handles)] if handles else None

    def _next_handle(self) -> None:
        self._current = (self._current + 1) % len(self.handles)
        self._follow_handle()

    def _step(self, dx: int, dy: int) -> None:
        """A step is as long under zoom, since a gesture may round a shorter one away."""
        handle, figure = self._handle, self.figure
        assert handle and figure
        if handle.step:
            self._move(handle.x + dx * handle.step[0], handle.y + dy * handle.step[1])
        else:
            x = value_at(figure.x, share_of(figure.x, handle.x) + dx / 100)
            self._move(x, value_at(figure.y, share_of(figure.y, handle.y) + dy / 100))
        self._follow_handle()

    def _follow_handle(self) -> None:
        if self.zoom and self.drawing and self._handle and not self._centre():
            frame, handle = self.drawing.frame, self._handle
            by = frame.rect.center() - frame.point(handle.x, handle.y)
            self.pan(QPointF(by.x() * (handle.along != "y"), by.y() * (handle.along != "x")))

    def _move(self, x: float, y: float) -> None:
        if handle := self._handle:
            x, y = self._on_figure(x, y)
            x, y = handle.x if handle.along == "y" else x, handle.y if handle.along == "x" else y
            self._act(handle.move, x, y, self.gesture)

    def _end_drag(self, keep: bool) -> None:
        self.gesture = None
        self._host.end_drag(keep)

    def _on_figure(self, x: float, y: float) -> tuple[float, float]:
        """A pan can bring into sight what lies beyond the figure, where no gesture may go."""
        assert self.figure
        return within(self.figure.x, x), within(self.figure.y, y)

    def _act(self, action: Action, *event: object) -> None:
        self._host.act(self._resolved(action), *event)

    def _resolved(self, argument: object) -> Any:
        if isinstance(argument, Action):
            return Action(argument.name, *map(self._resolved, argument.arguments))
        if isinstance(argument, InSight) and self.drawing:
            axis = getattr(self.drawing.frame.figure, argument.axis)
            return argument.make((axis.low, axis.high))
        return argument

    def _handle_places(self) -> list[QPointF | None]:
        """None for one that is out of sight."""
        if not (drawing := self.drawing):
            return []
        places = (drawing.frame.point(m.x, m.y) for m in drawing.marks if isinstance(m, Handle))
        return [place if drawing.frame.around(1).contains(place) else None for place in places]

    def _handle_at(self, point: QPointF) -> int | None:
        places = enumerate(self._handle_places())
        gaps = ((QLineF(place, point).length(), index) for index, place in places if place)
        gap, index = min(gaps, default=(0, None))
        return index if gap <= theme.line(13) else None

    def _action_at(self, point: QPointF) -> Callable[[], object] | None:
        if not (drawing := self.drawing):
            return None
        for caption in drawing.captions:
            if caption.term and caption.place and caption.place.contains(point):
                return partial(self._host.open, caption.term)
        if (hit := point_at(drawing.sketch, point, clickable=True)) and hit[0].click:
            return partial(self._act, hit[0].click, hit[1])
        for bars in (mark for mark in reversed(drawing.marks) if isinstance(mark, Bars)):
            if bars.click and (index := bar_at(drawing.sketch, bars, point)) is not None:
                return partial(self._act, bars.click, index)
        click, place = drawing.frame.figure.click, drawing.frame.data_at(point)
        inside = drawing.frame.rect.contains(point) and place == self._on_figure(*place)
        return partial(self._act, click, *place) if click and inside else None

    def _paint_over(self, painter: QPainter) -> None:
        """The focus shows on the handle that the keys move, or else around the plot."""
        super()._paint_over(painter)
        if not (self.hasFocus() and self._drawing):
            return
        handle, centre = self._handle, self._centre()
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if centre and self._reading_by_keys:
            painter.setPen(QPen(theme.color("text"), theme.line(1.5)))
            for reach in (QPointF(theme.px(7), 0), QPointF(0, theme.px(7))):
                painter.drawLine(centre - reach, centre + reach)
        elif centre and handle:
            radius = theme.line(handle.radius + 4)
            painter.setPen(QPen(theme.color(handle.color, 0.35), theme.line(4)))
            painter.drawEllipse(centre, radius, radius)
        elif self._by_keys:
            painter.setPen(QPen(theme.color("accent"), theme.line(1)))
            painter.drawRoundedRect(
                self._drawing.frame.around(theme.px(2)), theme.px(3), theme.px(3)
            )
