"""The cells of a table of results, and how one is measured and painted."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from ...engine.message import Words
from ...engine.term import Term
from ...report.display import Display, terms_in
from .. import theme

PADDING = 7
_WIDEST = 280
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_ALIGNMENTS = {
    "left": _ONE_LINE | Qt.AlignmentFlag.AlignLeft,
    "center": _ONE_LINE | Qt.AlignmentFlag.AlignHCenter,
    "right": _ONE_LINE | Qt.AlignmentFlag.AlignRight,
}


@dataclass(frozen=True)
class Cell:
    content: Term | Words = ""
    """A Message may hold Terms. A click opens the last of them."""
    remark: Words = ""
    """Quiet text before the content."""
    fraction: bool = False
    """Whether a Term's fraction, where it has one, is the remark."""
    color: str = ""
    ground: str = ""
    bold: bool = False
    align: Literal["left", "center", "right", ""] = ""
    """By default a Term stands at the right, and words at the left."""
    tip: Words = ""
    paint: Callable[[QPainter, QRectF], None] | None = None
    """Draws the cell in place of its text. It is skipped while the content is a hidden answer."""
    width: int = 0
    """The least width, before scaling."""
    click: Callable[[float], object] | None = None
    """Gets the click's distance from the left edge of what `paint` drew in."""
    edit: Callable[[str], object] | None = None
    """Takes typed text, and may raise a Problem."""

    @cached_property
    def term(self) -> Term | None:
        return next(reversed(list(terms_in(self.content))), None)

    def texts(self, display: Display) -> tuple[str, str]:
        """The remark and the content. Measuring and painting both ask, so they are kept."""
        if display not in self._texts:
            self._texts[display] = self._written(display)
        return self._texts[display]

    @cached_property
    def _texts(self) -> dict[Display, tuple[str, str]]:
        return {}

    def _written(self, display: Display) -> tuple[str, str]:
        term = self.content if isinstance(self.content, Term) else None
        fraction = self.fraction and term and not display.hides(term) and term.fraction()
        content = display.number(term) if term else display.text(self.content)
        return fraction or (display.text(self.remark) if self.remark else ""), content


CellLike = Cell | Term | Words


class LazyRows(Sequence[Sequence[CellLike]]):
    """Rows too many to make at once. `find` gives the Term at a path, if it is one of theirs."""

    def __init__(
        self,
        count: int,
        make: Callable[[int], Sequence[CellLike]],
        find: Callable[[str], Term | None] | None = None,
    ) -> None:
        self._count, self._make, self.find = count, lru_cache(maxsize=512)(make), find

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        rows = range(self._count)[index]
        return self._make(rows) if isinstance(rows, int) else [self._make(row) for row in rows]


def as_cell(value: CellLike) -> Cell:
    return value if isinstance(value, Cell) else Cell(value)


def measure(cell: Cell, display: Display, size: int = theme.BODY) -> float:
    if cell.paint:
        return theme.px(cell.width + 2 * PADDING)
    remark, content = cell.texts(display)
    width = min(_advance(content, size, cell.bold, theme.look()), theme.px(_WIDEST))
    if remark:
        width += _advance(remark, size, False, theme.look()) + theme.px(10)
    return max(width, theme.px(cell.width)) + theme.px(2 * PADDING + 1)


def paint_cell(
    painter: QPainter, place: QRectF, cell: Cell, display: Display, size: int = theme.BODY
) -> None:
    inside = place.adjusted(theme.px(PADDING), 0, -theme.px(PADDING), 0)
    if cell.paint and not any(map(display.hides, terms_in(cell.content))):
        painter.save()
        cell.paint(painter, inside)
        painter.restore()
        return
    remark, content = cell.texts(display)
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
    if _advance(content, size, cell.bold, theme.look()) > inside.width():
        content = QFontMetricsF(font).elidedText(
            content, Qt.TextElideMode.ElideRight, inside.width()
        )
    painter.setFont(font)
    painter.setPen(theme.color(cell.color or "text"))
    painter.drawText(inside, flags, content)


@lru_cache(maxsize=8192)
def _advance(words: str, size: int, bold: bool, look: theme.Look) -> float:
    return QFontMetricsF(theme.font(size, bold)).horizontalAdvance(words)
