"""How a cell of a table of results is measured and painted."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from itertools import compress

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from workbench.engine.term import Term
from workbench.results.display import Display
from workbench.results.grid import Cell
from workbench.ui.core import theme

from .cell_pictures import paint_picture

PADDING = 7
NARROWEST_NAMES = 110
"""How far a column of names gives way, if that keeps the numbers in sight."""
_WIDEST = 280
_CUT_NUMBER = re.compile(r"(?<![^ (\[])[−-]?\d[\d.,]*…$")
_NAME_AND_VALUE = re.compile(r"(.+?)((?: = |: |：).+)")
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip
_ALIGNMENTS = {
    "left": _ONE_LINE | Qt.AlignmentFlag.AlignLeft,
    "center": _ONE_LINE | Qt.AlignmentFlag.AlignHCenter,
    "right": _ONE_LINE | Qt.AlignmentFlag.AlignRight,
}


def measure(cell: Cell, display: Display, size: int = theme.BODY, whole: bool = False) -> float:
    """Long words are given only so much room, unless they are wanted `whole`."""
    if cell.picture:
        return theme.px(cell.width + 2 * PADDING)
    remark, content = _texts(cell, display)
    width = _advance(content, size, cell.bold, theme.look())
    width = width if whole else min(width, theme.px(_WIDEST))
    if remark:
        width += _advance(remark, size, False, theme.look()) + theme.px(10)
    return math.ceil(max(width, theme.px(cell.width))) + 2 * theme.px(PADDING) + 1


def name_widths(column: Sequence[Cell], display: Display) -> tuple[float, float] | None:
    """How narrow a column of names may be, and how wide it would like to be."""
    fixed = [bool(c.term or c.picture or c.remark or c.width or c.align == "right") for c in column]
    if all(fixed):
        return None
    widths = [measure(cell, display, whole=True) for cell in column]
    least = min(max(*widths, theme.px(NARROWEST_NAMES) / 2), theme.px(NARROWEST_NAMES))
    return max([least, *compress(widths, fixed)]), max(widths)


def paint_cell(
    painter: QPainter, place: QRectF, cell: Cell, display: Display, size: int = theme.BODY
) -> None:
    inside = place.adjusted(theme.px(PADDING), 0, -theme.px(PADDING), 0)
    if cell.picture:
        painter.save()
        paint_picture(painter, inside, cell, display)
        painter.restore()
        return
    remark, content = _texts(cell, display)
    align = cell.align or ("right" if isinstance(cell.content, Term) else "left")
    flags = _ALIGNMENTS[align]
    if remark:
        painter.setFont(theme.font(size))
        painter.setPen(theme.color("muted"))
        gap = theme.px(10)
        if align == "right":
            taken = _advance(content, size, cell.bold, theme.look())
            painter.drawText(inside.adjusted(0, 0, -taken - gap, 0), flags, remark)
        else:
            painter.drawText(inside, flags, remark)
            inside.setLeft(inside.left() + _advance(remark, size, False, theme.look()) + gap)
    font = theme.font(size, cell.bold)
    if _advance(content, size, cell.bold, theme.look()) > inside.width() + 1:
        content = _shortened(content, QFontMetricsF(font), inside.width(), bool(cell.term))
    painter.setFont(font)
    painter.setPen(theme.color(cell.color or "text"))
    painter.drawText(inside, flags, content)


def _shortened(content: str, metrics: QFontMetricsF, room: float, has_term: bool) -> str:
    """In “name = value” it is the name that gives way."""
    pair = _NAME_AND_VALUE.fullmatch(content)
    name, value = pair.groups() if pair else (content, "")
    if metrics.horizontalAdvance(value) > room / 2:
        name, value = content, ""
    if has_term and not value:
        return content
    room -= metrics.horizontalAdvance(value)
    # Half a number would read as another one.
    return _CUT_NUMBER.sub("…", metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)) + value


def _texts(cell: Cell, display: Display) -> tuple[str, str]:
    remark, content = cell.texts(display)
    return remark, f"{content} ▾" if cell.choices else content


@theme.kept_for_the_look(8192)
def _advance(words: str, size: int, bold: bool, look: theme.Look) -> float:
    return QFontMetricsF(theme.font(size, bold)).horizontalAdvance(words)
