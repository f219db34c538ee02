"""Shows a Figure, and lets the mouse and the keyboard move its handles."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.language import text
from workbench.results.figure import Bars, Figure, Handle, Points
from workbench.results.result import terms_of
from workbench.ui.core import theme
from workbench.ui.core.protocols import TakesGestures

from .drawing import Drawing

Key = Qt.Key
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}


class Plot(QWidget):
    """The arrow keys move a handle (further with Shift), and Space picks the next."""

    def __init__(self, host: TakesGestures) -> None:
        super().__init__()
        self._host = host
        self.figure: Figure | None = None
        self.drawing: Drawing | None = None
        """The last painting."""
        self.gesture: object = None
        """The token of the drag that is going on."""
        self._current = 0
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_figure(self, figure: Figure) -> None:
        old, self.figure = self.figure, figure
        if not old or (old.name, old.least) != (figure.name, figure.least):
            self.setAccessibleName(text(figure.name))
            self.updateGeometry()
        self._host.offer(self, terms_of(figure))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if self.handles else Qt.FocusPolicy.NoFocus)
        self.update()

    @property
    def handles(self) -> list[Handle]:
        return [m for m in self.figure.marks if isinstance(m, Handle)] if self.figure else []

    def minimumSizeHint(self) -> QSize:
        return QSize(*map(theme.px, self.figure.least if self.figure else (0, 0)))

    def paintEvent(self, event: QPaintEvent) -> None:
        self.drawing = None
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.color("card"))
            if not self.figure:
                return
            self.drawing = Drawing(self.figure, QRectF(self.rect()), self._host.display)
            self.drawing.paint(painter, self._host.is_open)
            if self.hasFocus() and (handle := self._handle):
                radius = theme.line(handle.radius + 4)
                painter.setPen(QPen(theme.color(handle.color, 0.35), theme.line(4)))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(self.drawing.frame.point(handle.x, handle.y), radius, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._host.is_stale:
            return
        if (index := self._handle_at(event.position())) is not None:
            self._current, self.gesture = index, object()
            self._host.begin_drag(self.gesture)
            self.update()
        elif act := self._action_at(event.position()):
            act()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, shapes = event.position(), Qt.CursorShape
        if self.gesture and self.drawing:
            self._move(*self.drawing.frame.data_at(point))
        elif self._handle_at(point) is not None:
            self.setCursor(shapes.OpenHandCursor)
        else:
            self.setCursor(
                shapes.PointingHandCursor if self._action_at(point) else shapes.ArrowCursor
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.gesture:
            self.gesture = None
            self._host.end_drag(keep=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        handle, arrow = self._handle, _ARROWS.get(Key(event.key()))
        if event.key() == Key.Key_Escape and self.gesture:
            self.gesture = None
            self._host.end_drag(keep=False)
        elif event.key() == Key.Key_Space and handle:
            self._current = (self._current + 1) % len(self.handles)
            self.update()
        elif arrow and handle and self.drawing:
            frame = self.drawing.frame
            shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            dx, dy = np.array(arrow) * (10 if shift else 1)
            if handle.step:
                to = frame.point(handle.x + dx * handle.step[0], handle.y + dy * handle.step[1])
            else:
                by = QPointF(dx * frame.rect.width(), -dy * frame.rect.height()) / 100
                to = frame.point(handle.x, handle.y) + by
            self._move(*frame.data_at(to))
        else:
            super().keyPressEvent(event)

    @property
    def _handle(self) -> Handle | None:
        handles = self.handles
        return handles[self._current % len(handles)] if handles else None

    def _move(self, x: float, y: float) -> None:
        if handle := self._handle:
            x, y = handle.x if handle.along == "y" else x, handle.y if handle.along == "x" else y
            self._host.act(handle.move, x, y, self.gesture)

    def _handle_at(self, point: QPointF) -> int | None:
        handles = self.handles
        return self._nearest([h.x for h in handles], [h.y for h in handles], point, 13)

    def _nearest(self, x: Any, y: Any, point: QPointF, reach: float) -> int | None:
        if not self.drawing or not np.size(x):
            return None
        gaps = np.hypot(*(self.drawing.pixels(x, y) - point.toTuple()).T)
        gaps = np.nan_to_num(gaps, nan=np.inf)
        return int(gaps.argmin()) if gaps.min() <= theme.line(reach) else None

    def _action_at(self, point: QPointF) -> Callable[[], object] | None:
        drawing = self.drawing
        if not drawing:
            return None
        for caption in drawing.captions:
            if caption.term and caption.place and caption.place.contains(point):
                return partial(self._host.open, caption.term)
        for mark in reversed(drawing.marks):
            if isinstance(mark, Points) and mark.click:
                index = self._nearest(mark.x, mark.y, point, mark.radius + 3)
                if index is not None:
                    return partial(self._host.act, mark.click, index)
            elif isinstance(mark, Bars) and mark.click:
                for index, place in enumerate(drawing.bar_places(mark)):
                    if place.adjusted(0, -theme.px(6), 0, 0).contains(point):
                        return partial(self._host.act, mark.click, index)
        click = drawing.frame.figure.click
        inside = drawing.frame.rect.contains(point)
        return (
            partial(self._host.act, click, *drawing.frame.data_at(point))
            if click and inside
            else None
        )
