"""Finds each label a place beside its mark, clear of the curves and of the other labels."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from workbench.engine.tables.table import Floats
from workbench.engine.term import Term
from workbench.ui.core import theme

# Directions from an anchor, the preferred first.
ABOVE = ((0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1), (0, -3), (0, 3))
BESIDE = ((1, 0), (1, -1), (1, 1), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -3), (1, 3))
BELOW = tuple((dx, -dy) for dx, dy in ABOVE)
CENTRED = ((0, 0),)


@dataclass
class Caption:
    words: str
    color: str
    anchors: Floats
    """Pixels, a row for each place that the label may point to, the preferred first."""
    directions: tuple[tuple[int, int], ...] = ABOVE
    bold: bool = False
    gap: float = 4
    optional: bool = False
    term: Term | None = None
    place: QRectF | None = None

    @property
    def size(self) -> int:
        return theme.BODY if self.bold else theme.SMALL


def place_captions(
    captions: list[Caption], obstacles: Floats, bounds: QRectF, covered: QRectF | None = None
) -> None:
    """Those with the least choice go first, and each takes its cheapest candidate."""
    taken = np.array([covered.getCoords()]) if covered else np.empty((0, 4))
    for caption in sorted(captions, key=lambda c: (c.optional, len(c.anchors) * len(c.directions))):
        metrics = QFontMetricsF(theme.font(caption.size, caption.bold))
        caption.words = metrics.elidedText(
            caption.words, Qt.TextElideMode.ElideRight, bounds.width()
        )
        size = np.array(
            [metrics.horizontalAdvance(caption.words) + 4, theme.line(caption.size) * 1.3]
        )
        offsets = np.array(caption.directions) * (size / 2 + theme.line(caption.gap))
        wanted = (caption.anchors[:, None] + offsets - size / 2).reshape(-1, 2)
        least = np.array([bounds.left(), bounds.top()])
        low = np.clip(wanted, least, np.maximum(least + bounds.size().toTuple() - size, least))
        high = low + size
        near = ((obstacles > low.min(axis=0)) & (obstacles < high.max(axis=0))).all(axis=1)
        x, y = obstacles[near].T.copy()
        crossed = ((x > low[:, :1]) & (x < high[:, :1]) & (y > low[:, 1:]) & (y < high[:, 1:])).sum(
            1
        )
        shared = np.minimum(high[:, None], taken[:, 2:]) - np.maximum(low[:, None], taken[:, :2])
        overlaps = (shared > 0).all(axis=2).sum(axis=1)
        order = np.add.outer(np.arange(len(caption.anchors)) * 0.3, np.arange(len(offsets)) * 0.2)
        moved = np.abs(low - wanted).sum(axis=1) / theme.line(12)
        best = int(np.argmin(overlaps * 1000 + np.minimum(crossed, 40) * 4 + moved + order.ravel()))
        if not (caption.optional and overlaps[best]):
            caption.place = QRectF(*low[best], *size)
            taken = np.vstack([taken, [*low[best], *high[best]]])


def paint_caption(painter: QPainter, caption: Caption, opened: bool) -> None:
    if caption.place is None:
        return
    if opened or caption.directions != CENTRED:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.color("mark") if opened else theme.color("card", 0.7))
        painter.drawRoundedRect(caption.place, theme.px(3), theme.px(3))
    painter.setFont(theme.font(caption.size, caption.bold))
    painter.setPen(theme.color("text" if opened else caption.color))
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
    painter.drawText(caption.place, flags, caption.words)
