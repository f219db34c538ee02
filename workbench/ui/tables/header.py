"""The grid's header: each column's name, its distribution and its missing share."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView

from workbench.engine.message import Message
from workbench.engine.tables.table import Column
from workbench.engine.words import is_text
from workbench.language import text
from workbench.ui.core import theme

from .model import GridModel
from .wording import missing_share, summary_of

PAD = 6
_TINY = 10
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ColumnHeader(QHeaderView):
    def __init__(self, model: GridModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(theme.px(30))
        self.setDefaultSectionSize(theme.px(84))

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(36))

    def width_for(self, column: Column) -> int:
        name = QFontMetrics(theme.font(theme.SMALL, bold=True)).horizontalAdvance(column.name[:60])
        below = QFontMetrics(theme.font(_TINY)).horizontalAdvance(_remark(column))
        return max(name + theme.px(4), below + theme.px(28) * column.usable)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        column = self._model.table.columns[section]
        painter.fillRect(rect, theme.color("card"))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, theme.color("border"))
        inner = rect.adjusted(theme.px(PAD), 0, -theme.px(PAD), 0)
        top = QRect(inner.x(), inner.y(), inner.width(), theme.px(18))
        painter.setPen(theme.color("muted" if column.usable else "neutral"))
        if (sorting := self._model.sorting) and sorting[0] == column.name:
            painter.setPen(theme.color("accent"))
            painter.setFont(theme.font(_TINY - 2))
            painter.drawText(top.adjusted(0, 0, theme.px(PAD), 0), _RIGHT, "▲▼"[sorting[1]])
            top.adjust(0, 0, -theme.px(3), 0)
        painter.setFont(theme.font(theme.SMALL, bold=True))
        name = painter.fontMetrics().elidedText(
            column.name, Qt.TextElideMode.ElideRight, top.width()
        )
        painter.drawText(top, _LEFT, name)
        below = QRect(inner.x(), top.bottom() + 1, inner.width(), theme.px(13))
        painter.setFont(theme.font(_TINY))
        painter.setPen(theme.color("bad" if column.usable else "neutral"))
        remark = _remark(column)
        if column.usable:
            room = below.width() - painter.fontMetrics().horizontalAdvance(remark and f" {remark}")
            used = _paint_bars(painter, below, min(room, theme.px(60)), column)
            below.setLeft(below.left() + used + theme.px(2))
        painter.drawText(below.adjusted(0, 0, theme.px(PAD), theme.px(2)), _LEFT, remark)


def _remark(column: Column) -> str:
    missing = summary_of(column).missing
    if column.usable:
        return f"{missing_share(column)} ?" if missing else ""
    if missing == len(column):
        return text(Message("empty"))
    return text(Message("text") if is_text(column) else Message("set aside"))


def _paint_bars(painter: QPainter, area: QRect, width: int, column: Column) -> int:
    """A histogram's bars touch, and those of labels stand apart. Returns the width taken."""
    summary = summary_of(column)
    if not any(summary.counts) or width <= 0:
        return 0
    step = min(width / len(summary.counts), theme.px(9))
    gap = 0 if summary.span else min(theme.line(2), step / 3)
    colour = theme.color("neutral" if summary.span else "accent", 0.6)
    for i, count in enumerate(summary.counts):
        height = max((area.height() - 1) * count / max(summary.counts), bool(count))
        bar = QRectF(area.x() + i * step, area.bottom() + 1 - height, step - gap, height)
        painter.fillRect(bar, colour)
    return round(step * len(summary.counts))
