"""The bars and dots that a cell can show in place of its text."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from workbench.engine.term import Term
from workbench.results.colors import series
from workbench.results.display import Display
from workbench.results.grid import Cell, SignedBar, SplitBar, TossDots
from workbench.ui.core import theme


def paint_picture(painter: QPainter, place: QRectF, cell: Cell, display: Display) -> None:
    match cell.picture, cell.content:
        case SignedBar() as bar, Term() as term:
            _signed_bar(
                painter, place, bar, term.value, "+" * (term.value > 0) + display.number(term)
            )
        case SplitBar() as bar, _:
            _split_bar(painter, place, bar, display)
        case TossDots(pitch), str(faces):
            _dots(painter, place, faces, theme.line(pitch))


def _signed_bar(
    painter: QPainter, place: QRectF, span: SignedBar, value: float, digits: str
) -> None:
    painter.setFont(theme.font(theme.SMALL))
    room = place.adjusted(theme.px(6), 0, -min(theme.px(76), place.width() * 0.55), 0)
    scale = room.width() / ((span.high - span.low) or 1)
    zero = room.left() - span.low * scale
    bar = QRectF(zero, place.center().y() - theme.px(6), value * scale, theme.px(12)).normalized()
    painter.fillRect(
        QRectF(zero - 0.5, place.top() + 3, 1, place.height() - 5), theme.color("neutral")
    )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.color(span.color))
    painter.drawRoundedRect(bar, theme.px(2), theme.px(2))
    painter.setPen(theme.color("muted"))
    place.setLeft(bar.right() + theme.px(6))
    painter.drawText(place, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, digits)


def _split_bar(painter: QPainter, place: QRectF, split: SplitBar, display: Display) -> None:
    inset = max((place.height() - theme.px(18)) / 2, 2)
    bar, outline = place.adjusted(0, inset, 0, -inset), QPainterPath()
    outline.addRoundedRect(bar, theme.px(3), theme.px(3))
    painter.fillPath(
        outline, theme.color(series(len(split.shares) - 1) if split.shares else "grid")
    )
    painter.setFont(theme.font(theme.SMALL, bold=True))
    painter.setPen(theme.color("on_accent"))
    left = bar.left()
    for index, (share, label) in enumerate(zip(split.shares, split.labels, strict=True)):
        part = QRectF(left, bar.top(), bar.width() * share, bar.height())
        left, words = part.right(), display.text(label)
        painter.setClipRect(part)
        painter.fillPath(outline, theme.color(series(index)))
        if painter.fontMetrics().horizontalAdvance(words) + theme.px(4) < part.width():
            painter.drawText(part, Qt.AlignmentFlag.AlignCenter, words)


def _dots(painter: QPainter, place: QRectF, faces: str, pitch: float) -> None:
    for toss, face in enumerate(faces):
        painter.setPen(QPen(theme.color("text" if face in "H正" else "neutral"), pitch / 11))
        painter.setBrush(theme.color("text" if face in "H正" else "card"))
        centre = QPointF(place.left() + (toss + 0.5) * pitch, place.center().y())
        painter.drawEllipse(centre, pitch * 0.36, pitch * 0.36)
