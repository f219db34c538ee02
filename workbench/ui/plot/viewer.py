"""Shows a Figure that can be zoomed, panned and read. `widget` adds its handles and clicks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QHideEvent,
    QNativeGestureEvent,
    QPainter,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget
from shiboken6 import isValid

from workbench.engine.message import Message
from workbench.language import text
from workbench.results.figure import Figure, Span
from workbench.results.result import terms_of
from workbench.results.zoom import Zoom, zoomed
from workbench.ui.core import theme
from workbench.ui.core.command import Command, MenuEntry
from workbench.ui.core.jobs import Jobs
from workbench.ui.core.protocols import TakesGestures
from workbench.ui.core.rich_text import caption
from workbench.ui.widgets.buttons import Button

from .closeups import Closeups
from .readings import Reader, Readout
from .readout_box import ReadoutBox, paint_places

if TYPE_CHECKING:
    from .drawing import Drawing

STEP = 1.5
"""The factor of a key or a menu's command. A notch of the wheel is half such a step."""
_RESET = Message("Reset zoom")
_WIDE = 400
"""In a narrower plot, the button is its icon alone."""


class Viewer(QWidget):
    def __init__(self, host: TakesGestures) -> None:
        super().__init__()
        self._host = host
        self.figure: Figure | None = None
        self.zoom = Zoom()
        self.readout: Readout | None = None
        self._pointer: QPointF | None = None
        """Where the read-out is taken."""
        self._drawing: Drawing | None = None
        self._behind = True
        self._closeups = Closeups(self._redraw)
        self._box: ReadoutBox | None = None
        self._reset: Button | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_figure(self, figure: Figure) -> None:
        old, self.figure = self.figure, figure
        if not old or (old.name, old.least) != (figure.name, figure.least):
            self.setAccessibleName(text(figure.name))
            self.updateGeometry()
        self._host.offer(self, terms_of(figure))
        kept = self.zoom and old and _subject(old) == _subject(figure)
        self.zoom = self.zoom.carried_to(figure) if kept else Zoom()
        self._redraw()

    @property
    def drawing(self) -> Drawing | None:
        """The figure as it is shown, under its zoom."""
        if self._behind and self.figure:
            self._draw(self.figure)
        return self._drawing

    def zoom_to(self, zoom: Zoom) -> None:
        if zoom != self.zoom:
            self.zoom = zoom
            self._redraw()

    def reset_zoom(self) -> None:
        self.zoom_to(Zoom())

    def magnify(self, factor: float, point: QPointF | None = None) -> None:
        """About a point, or else the middle. From beside an axis, only that axis is zoomed."""
        if not (self.figure and self.drawing):
            return
        frame = self.drawing.frame
        across, up = frame.shares_at(point) if point is not None else (0.5, 0.5)
        factors = factor, factor
        if (across < 0) != (up < 0) and self.figure.y.ticks != ():
            factors = (1, factor) if across < 0 else (factor, 1)
        about = min(max(across, 0), 1), min(max(up, 0), 1)
        self.zoom_to(self.zoom.magnified(self.figure, factors, about))
        if factor > 1 and point is not None and frame.rect.contains(point):
            # Longer numbers on the y axis move the plot's edge, and with it all that is in it.
            slip = point - self.drawing.frame.point(*frame.data_at(point))
            if slip.manhattanLength() > 0.5:
                self.pan(slip)

    def pan(self, by: QPointF) -> None:
        """Move the picture by so many pixels."""
        if self.figure and self.drawing:
            rect = self.drawing.frame.rect
            shares: Span = -by.x() / rect.width(), by.y() / rect.height()
            self.zoom_to(self.zoom.shifted(self.figure, shares))

    def read_at(self, point: QPointF | None) -> None:
        """Show the read-out for a point, or none."""
        self._pointer, drawing = point, self.drawing
        readout = None
        if drawing and point is not None and not self._host.is_stale:
            readout = Reader(drawing.sketch, self._host.display).at(point)
        self._show_readout(readout)

    def context_entries(self) -> list[MenuEntry]:
        return [
            Command(Message("Zoom in"), lambda: self.magnify(STEP)),
            Command(
                Message("Zoom out"), lambda: self.magnify(1 / STEP), enabled=lambda: bool(self.zoom)
            ),
            Command(_RESET, self.reset_zoom, enabled=lambda: bool(self.zoom)),
        ]

    def minimumSizeHint(self) -> QSize:
        return QSize(*map(theme.px, self.figure.least if self.figure else (0, 0)))

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.magnify(max(1 + event.value(), 0.1), event.position())
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms and a touchpad pans, but a page that scrolls has first call on them."""
        notches, before = event.angleDelta().y() / 120, self.zoom
        touchpad = event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.magnify(STEP ** (notches / 2), event.position())
            return
        if touchpad and self.zoom:
            by = event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()
            self.pan(QPointF(by))
        elif not touchpad and (self.zoom or not self._page_scrolls()):
            self.magnify(STEP ** (notches / 2), event.position())
        elif not touchpad:
            self._pointer = event.position()
            self._show_readout(
                Readout([(text(Message("Hold Ctrl to zoom with the wheel")), "", "")])
            )
        event.setAccepted(self.zoom != before)

    def leaveEvent(self, event: QEvent) -> None:
        self.read_at(None)

    def hideEvent(self, event: QHideEvent) -> None:
        self._pointer = None
        self._show_readout(None)

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def _paint_over(self, painter: QPainter) -> None:
        if self.readout and self._drawing:
            paint_places(painter, self.readout, self._drawing.frame.rect)

    def _show_overlay(self) -> None:
        if self._drawing:
            marked = self.readout and (self.readout.dots or self.readout.guide is not None)
            self._drawing.overlay(self._paint_over if marked or self.hasFocus() else None)

    def _redraw(self) -> None:
        """A plot that is out of sight is drawn once it is shown."""
        self._behind = True
        if isValid(self) and self.isVisible() and self.figure:
            self.read_at(self._pointer)

    def _draw(self, figure: Figure) -> None:
        self._behind = False
        if self._drawing is None:
            from .drawing import Drawing

            self._drawing = Drawing(self)
            self._drawing.show()
        figure = zoomed(figure, self.zoom)
        if self.zoom and (jobs := self.window().findChild(Jobs)):
            figure = self._closeups.sharpened(figure, jobs)
        else:
            self._closeups.forget()
        self._drawing.setGeometry(self.rect())
        host, button = self._host, self._show_reset()
        self._drawing.draw(figure, QRectF(self.rect()), host.display, host.is_open, button)

    def _show_reset(self) -> QRectF | None:
        """Gives the place that the button covers."""
        if self.zoom and not self._reset:
            tip = Message("Show the whole plot again (0)")
            self._reset = Button(_RESET, tip, self.reset_zoom, icon="magnify-minus-outline")
            self._reset.setParent(self)
            self.setTabOrder(self, self._reset)
        if not self._reset:
            return None
        if self._reset.hasFocus() and not self.zoom:
            self.setFocus()
        self._reset.setText(caption(_RESET) if self.width() >= theme.px(_WIDE) else "")
        self._reset.adjustSize()
        self._reset.move(self.width() - self._reset.width(), 0)
        self._reset.setVisible(bool(self.zoom))
        return QRectF(self._reset.geometry()) if self.zoom else None

    def _show_readout(self, readout: Readout | None) -> None:
        if readout != self.readout:
            lines = readout.lines if readout else ()
            self.setAccessibleDescription("; ".join(f"{a} {b}".strip() for a, b, _ in lines))
        self.readout = readout
        if readout and self._pointer is not None:
            if not self._box:
                self._box = ReadoutBox(self.window())
                self.destroyed.connect(self._box.deleteLater)
            self._box.show_at(self.mapTo(self.window(), self._pointer.toPoint()), readout)
        elif self._box and isValid(self._box):
            self._box.hide()
        self._show_overlay()

    def _page_scrolls(self) -> bool:
        widget = self.parentWidget()
        while widget:
            if isinstance(widget, QScrollArea) and widget.verticalScrollBar().maximum():
                return True
            widget = widget.parentWidget()
        return False


def _subject(figure: Figure) -> list[object]:
    """What it is a plot of. A label whose numbers follow a slider stays the same label."""
    labels = figure.name, figure.x.label, figure.y.label
    return [_wording(label) for label in labels] + [figure.x.logarithmic, figure.y.logarithmic]


def _wording(words: object) -> object:
    if isinstance(words, Message):
        return words.template, [_wording(value) for _, value in words.arguments]
    return words if isinstance(words, str) else None
