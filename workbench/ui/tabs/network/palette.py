"""The new node and the columns that can be dragged onto the canvas."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from workbench.engine.message import Message, Words
from workbench.ui.core import theme
from workbench.ui.core.rich_text import caption
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import Flow, holding, scrolling
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.network.document import Point

from .canvas.gestures import Carry
from .canvas.surface import Surface
from .networking import Networking

_AT_A_TIME = 40


class Chip(Button):
    """A click puts its node in a free place, and a drag puts it where it is dropped."""

    def __init__(
        self, canvas: Surface, label: Words, put: Callable[[Point | None], object], icon: str = ""
    ) -> None:
        tip = Message("{name}: drag it onto the canvas, or click", name=label)
        super().__init__(label, tip, partial(put, None), icon=icon)
        self._canvas, self._put = canvas, put
        self._pressed: QPointF | None = None
        self._dragged = False
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed = event.position() if event.button() == Qt.MouseButton.LeftButton else None
        self._dragged = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        canvas, away = self._canvas, (event.position() - self._pressed).manhattanLength()
        point = canvas.camera.to_diagram(self._on_canvas(event))
        if not self._dragged and away >= QApplication.startDragDistance():
            self._dragged = True
            self.setDown(False)
            canvas.setFocus()
            canvas.begin(Carry(canvas, point))
        if self._dragged and canvas.gesture:
            canvas.gesture.move(point)
            canvas.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        canvas, self._pressed = self._canvas, None
        carried, at = self._dragged and canvas.gesture, self._on_canvas(event)
        super().mouseReleaseEvent(event)
        if carried:
            canvas.end(keep=False)
            if QRectF(canvas.rect()).contains(at):
                point = canvas.camera.to_diagram(at).toPoint()
                self._put((point.x(), point.y()))

    def _on_canvas(self, event: QMouseEvent) -> QPointF:
        return self._canvas.mapFrom(self.window(), self.mapTo(self.window(), event.position()))


class Palette(Section):
    def __init__(self, tab: Networking) -> None:
        super().__init__()
        self._tab, editor = tab, tab.editor
        self._chips: dict[str, Chip] = {}
        self._all = Button(
            Message("All columns"),
            Message("Put every remaining column on the canvas"),
            lambda: editor.add_columns(editor.free_columns()),
        )
        self.buttons(Chip(tab.canvas, Message("New node"), editor.add_node, "plus"), self._all)
        self._flow = Flow(gap=4)
        self._area = self.add(scrolling(holding(self._flow)))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.verticalScrollBar().valueChanged.connect(self._reach)
        self._most = _AT_A_TIME
        self._remark = self.add(Label(tone="muted", size=theme.SMALL))

    def refresh(self) -> None:
        tab, free = self._tab, self._tab.editor.free_columns()
        if free[: self._most] != list(self._chips):
            self._show_columns(free[: self._most])
        self._all.setVisible(len(free) > 1)
        self._area.setVisible(bool(free))
        count = len(tab.table.usable) if tab.table is not None and not free else 0
        words = Message("{n:The column is|All # columns are} on the canvas.", n=count)
        self._remark.show_words(words if count else "")

    def _reach(self, place: int) -> None:
        """A wide table's chips are made as the list scrolls to them."""
        if place == self._area.verticalScrollBar().maximum() and len(self._chips) == self._most:
            self._most += _AT_A_TIME
            self.refresh()

    def _show_columns(self, names: list[str]) -> None:
        staying = [name for name in self._chips if name in names]
        kept = staying == names[: len(staying)]
        for name in [name for name in self._chips if name not in names or not kept]:
            chip = self._chips.pop(name)
            chip.hide()
            chip.deleteLater()
        self._flow.setEnabled(False)
        for name in names[len(self._chips) :]:
            put = partial(self._tab.editor.add_columns, [name])
            chip = self._chips[name] = Chip(self._tab.canvas, name, put)
            short = chip.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, theme.px(180))
            chip.setText(caption(short))
            self._flow.addWidget(chip)
            chip.show()
        self._flow.setEnabled(True)
        self._area.setFixedHeight(min(self._flow.heightForWidth(theme.px(222)), theme.px(128)))
