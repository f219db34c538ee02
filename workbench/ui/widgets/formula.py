"""A typeset formula whose operands can be clicked, or reached with the arrow keys."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.engine.term import Term
from workbench.results.notation import Node, Row
from workbench.ui.core import theme
from workbench.ui.core.rich_text import tooltip

from .math_layout import Box, Piece, in_lines, sides_of


class Formula(QWidget):
    opened = Signal(object)
    """The Term of the operand that was chosen."""

    def __init__(self, size: float = theme.LARGE) -> None:
        super().__init__()
        self.node: Node = Row(())
        self._size = self._largest = size
        self._tints: Mapping[str, str] = {}
        self._sides: dict[float, list[list[Piece]]] = {}
        self._pages: dict[tuple[float, int], Box] = {}
        self._current: str | None = None
        self._hovered: str | None = None
        self.setMouseTracking(True)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_formula(self, node: Node, tints: Mapping[str, str] | None = None) -> None:
        """`tints` gives a background colour to operands, by their paths."""
        self.node, self._tints, self._sides, self._pages = node, tints or {}, {}, {}
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self.operands() else Qt.FocusPolicy.NoFocus)
        self.updateGeometry()
        self.update()

    def set_size(self, size: float) -> None:
        self._size = self._largest = size

    def shrink_to(self, width: int, height: int) -> None:
        """Take the largest of three type sizes that fits this room, or else the smallest."""
        for size in (self._largest, self._largest - 1.5, self._largest - 3):
            self._size = size
            if self.heightForWidth(width) <= height:
                break
        self.updateGeometry()

    def operands(self) -> list[tuple[QRectF, Term]]:
        return self._page(self.width()).operands(1, theme.px(2))

    def heightForWidth(self, width: int) -> int:
        return round(self._page(width).descent) + theme.px(5)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(self._size))

    def minimumSizeHint(self) -> QSize:
        """On the projector, it asks for its widest piece that cannot break."""
        widest = round(self._page(0).width) + 3 if theme.look().projecting else 0
        return QSize(widest, theme.px(self._size))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, term in self.operands():
                tint = "accent_soft" if term.path == self._hovered else self._tints.get(term.path)
                focused = self.hasFocus() and term.path == self._current
                painter.setPen(theme.color("accent") if focused else Qt.PenStyle.NoPen)
                painter.setBrush(theme.color(tint) if tint else Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(place, theme.px(4), theme.px(4))
            self._page(self.width()).paint(painter, 1, theme.px(2))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.term_at(event.position()))

    def leaveEvent(self, event: object) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (term := self.term_at(event.position())):
            self.opened.emit(term)

    def focusInEvent(self, event: object) -> None:
        self._step(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._step(1 if event.key() == Qt.Key.Key_Right else -1)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            if term := self._step(0):
                self.opened.emit(term)
        else:
            super().keyPressEvent(event)

    def _step(self, by: int) -> Term | None:
        terms = {term.path: term for _, term in self.operands() if term.path}
        paths = list(terms)
        if paths:
            index = paths.index(self._current) + by if self._current in terms else 0
            self._current = paths[index % len(paths)]
        self.update()
        return terms.get(self._current or "")

    def _page(self, width: int) -> Box:
        """A layout asks about several widths for each formula, so they share their pieces."""
        size = self._size
        if size not in self._sides:
            nodes = self.node.items if isinstance(self.node, Row) else (self.node,)
            self._sides[size] = sides_of(nodes, size)
        if (size, width) not in self._pages:
            room = max(width - 2, theme.px(80))
            self._pages[size, width] = in_lines(self._sides[size], size, room)
        return self._pages[size, width]

    def term_at(self, point: QPointF) -> Term | None:
        return next((t for place, t in self.operands() if t.path and place.contains(point)), None)

    def _hover(self, term: Term | None) -> None:
        path = term.path if term else None
        if path != self._hovered:
            self._hovered = path
            self.setCursor(
                Qt.CursorShape.PointingHandCursor if term else Qt.CursorShape.ArrowCursor
            )
            self.setToolTip(tooltip(term.label) if term else "")
            self.update()
