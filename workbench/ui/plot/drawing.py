"""A Figure as a scene of pyqtgraph's items, which the screen shows and every export renders."""

import math
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg  # type: ignore[import-untyped, unused-ignore]
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmapCache
from PySide6.QtWidgets import QGraphicsScene, QWidget
from shiboken6 import delete

from workbench.engine.term import Term
from workbench.results.display import Display
from workbench.results.figure import Figure, Mark
from workbench.results.memo import same
from workbench.ui.core import theme

from .axes import AxisItem
from .captions import Caption, paint_caption, place_captions
from .frame import Frame
from .items import BoxesItem, LineItem, PaintedItem, PixelsItem, show_in
from .points import DotsItem
from .shapes import Boxes, Dots, Line, Painted, Pixels, Shape
from .sketch import Sketch

_ITEMS: dict[type, Any] = {
    Line: LineItem,
    Boxes: BoxesItem,
    Dots: DotsItem,
    Pixels: PixelsItem,
    Painted: PaintedItem,
}
_CACHE = 64 * 1024
"""Kilobytes for the pictures of slow items. Qt's default holds two of a large plot's."""


class Drawing(pg.GraphicsView):  # type: ignore[misc]
    """It only shows. After `draw`, `frame` and `captions` say where things went."""

    sketch: Sketch

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, background=theme.color("card"))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setInteractive(False)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), _CACHE))
        self._on_screen = parent is not None
        self._x, self._y = AxisItem("bottom"), AxisItem("left")
        self._labels, self._overlay = PaintedItem(), PaintedItem()
        for depth, item in (
            (-2, self._y),
            (-1, self._x),
            (1e6, self._labels),
            (2e6, self._overlay),
        ):
            item.setZValue(depth)
            self.addItem(item)
        self._items: dict[object, tuple[Any, Shape]] = {}
        self._said: object = None
        self.captions: list[Caption] = []

    @property
    def frame(self) -> Frame:
        return self.sketch.frame

    @property
    def marks(self) -> list[Mark]:
        return self.sketch.marks

    def draw(
        self,
        figure: Figure,
        bounds: QRectF,
        display: Display,
        is_open: Callable[[Term], bool] = lambda term: False,
        covered: QRectF | None = None,
    ) -> None:
        """Only the items whose shapes have changed are touched. With none, nothing is painted."""
        frame, moved = self._lay_out(figure, bounds)
        self.sketch = sketch = Sketch(frame, display)
        changed = self._show_shapes(sketch.shapes) or moved
        opened = [bool(caption.term and is_open(caption.term)) for caption in sketch.captions]
        said = (
            covered,
            opened,
            [(c.words, c.color, c.bold, c.anchors.tobytes()) for c in sketch.captions],
        )
        if changed or said != self._said:
            room = QRectF(QPointF(frame.rect.left(), bounds.top()), frame.rect.bottomRight())
            room.setRight(bounds.right())
            place_captions(sketch.captions, np.vstack(sketch.obstacles), room, covered)
            labels = Painted(bounds, partial(_paint_captions, sketch.captions, opened))
            show_in(self._labels, labels, cached=False)
            self.viewport().update()
        else:
            for new, old in zip(sketch.captions, self.captions, strict=True):
                new.words, new.place = old.words, old.place
        self._said, self.captions = said, sketch.captions

    def overlay(self, paint: Callable[[QPainter], None] | None) -> None:
        """What only the screen shows, over all else."""
        if paint or self._overlay.isVisible():
            self._overlay.setVisible(bool(paint))
            if paint:
                show_in(self._overlay, Painted(self.frame.bounds, paint), cached=False)
            self.viewport().update()

    def _lay_out(self, figure: Figure, bounds: QRectF) -> tuple[Frame, bool]:
        line = theme.line(theme.SMALL) * 1.3
        top, bottom = round(line * 0.6), round(line * (2 if figure.x.label else 1) + theme.px(7))
        up = self._y.ticks_of(figure.y, bounds.height() - bottom)
        # A coarse width keeps the axes still while their numbers change.
        gutter = min(math.ceil(self._y.widest(up) / line) * line, bounds.width() / 4)
        gutter = math.ceil(gutter) + theme.px(8)
        left = gutter + (round(line) + theme.px(3) if figure.y.label else 0)
        rect = bounds.adjusted(left, top, -theme.px(14 + figure.right_margin), -bottom)
        rect.setSize(rect.size().expandedTo(QRectF(0, 0, 1, 1).size()))
        beside = QRectF(rect.left() - gutter, rect.top(), gutter, rect.height())
        below = QRectF(rect.left(), rect.bottom(), rect.width(), bottom)
        across = self._x.ticks_of(figure.x, rect.width())
        moved = self._y.show_axis(figure.y, up, beside, rect, bounds)
        moved |= self._x.show_axis(figure.x, across, below, rect, bounds)
        return Frame(figure, bounds, rect), moved

    def _show_shapes(self, shapes: list[Shape]) -> bool:
        seen: Counter[type] = Counter()
        old, self._items, changed = self._items, {}, False
        for depth, shape in enumerate(shapes):
            seen[kind := type(shape)] += 1
            item, before = old.pop((kind, seen[kind]), None) or (_ITEMS[kind](), None)
            if before is None:
                self.addItem(item)
            if not same(shape, before):
                show_in(item, shape, self._on_screen)
                changed = True
            if item.zValue() != depth:
                item.setZValue(depth)
                changed = True
            self._items[kind, seen[kind]] = item, shape
        for item, _ in old.values():
            self.removeItem(item)
            delete(item)
        return changed or bool(old)


def paint_figure(painter: QPainter, figure: Figure, bounds: QRectF, display: Display) -> None:
    """On any device. Lines, dots and text stay vectors where the device has them."""
    drawing = Drawing()
    try:
        drawing.draw(figure, bounds, display)
        drawing.overlay(None)
        drawing.scene().render(painter, bounds, bounds)
    finally:
        delete(drawing)


def _paint_captions(captions: list[Caption], opened: list[bool], painter: QPainter) -> None:
    for caption, is_open in zip(captions, opened, strict=True):
        paint_caption(painter, caption, is_open)
