"""The tiers: ordered groups, into which nodes are dragged from here or from the canvas."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from workbench.engine.message import Message
from workbench.language import text
from workbench.results.network.names import node_gists
from workbench.ui.core import theme
from workbench.ui.core.rich_text import describe
from workbench.ui.tabs.network.editor import Drop
from workbench.ui.tabs.network.networking import Networking

Key, Align = Qt.Key, Qt.AlignmentFlag
_MOST_CHIPS = 40
_LINE, _PAD, _GAP = 23, 5, 7


@dataclass(frozen=True)
class Group:
    place: int | None
    """That of its tier, which for a new one is past the last. None holds the nodes in no tier."""
    title: str
    box: QRectF
    chips: dict[str, QRectF]


class Tiers(QWidget):
    """Left and Right go through the nodes, a digit puts one into that tier, and 0 into none."""

    def __init__(self, tab: Networking) -> None:
        super().__init__()
        self._tab, self._editor = tab, tab.editor
        self.groups: list[Group] = []
        self._laid_for: object = None
        self._pressed: tuple[str, QPointF] | None = None
        self._carried: QPointF | None = None
        self._aim: tuple[float | None] | None = None
        """The place where a drop would put them."""
        tab.editor.drop_zone = self._zone
        tip = Message(
            "Drag nodes into ordered groups. No arc leads from a tier to an earlier one. "
            "With the keyboard: the arrows choose a node, and a digit its tier."
        )
        describe(self, Message("Tiers"), tip)
        self.setFont(theme.font(theme.SMALL))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def refresh(self) -> None:
        document = self._tab.document
        tiers = document.study.constraints.among(document.by_name).tiers
        if (wanted := (tiers, list(document.by_name), self.width())) != self._laid_for:
            self._laid_for, self.groups = wanted, []
            placed = {node for tier in tiers for node in tier}
            for place, tier in enumerate(tiers):
                self._add(place, text(Message("Tier {n}", n=place + 1)), tier)
            new = (
                Message("Drop here for a new tier")
                if tiers
                else Message("Drop the first causes here")
            )
            self._add(len(tiers), text(new), ())
            free = tuple(name for name in document.by_name if name not in placed)
            self._add(None, text(Message("No tier")), free)
            self.setFixedHeight(round(self.groups[-1].box.bottom()) + theme.px(_GAP))
        self.update()

    def _add(self, place: int | None, title: str, names: tuple[str, ...]) -> None:
        if more := len(names[_MOST_CHIPS:]):
            title = f"{title} · {text(Message('and {n} more', n=more))}"
        pad, line, measure = theme.px(_PAD), theme.px(_LINE), QFontMetricsF(self.font())
        top = (self.groups[-1].box.bottom() if self.groups else 0) + theme.px(_GAP)
        x, y, chips = 2 * pad + measure.horizontalAdvance(title) + pad, top + pad, {}
        for name in names[:_MOST_CHIPS]:
            width = min(
                measure.horizontalAdvance(self._caption(name)) + 2 * pad + 2, self.width() - 2 * pad
            )
            if x + width > self.width() - pad:
                x, y = pad, y + line
            chips[name] = QRectF(x, y, width, line - theme.px(3))
            x += width + theme.px(3)
        box = QRectF(0.5, top, self.width() - 1, y + line - theme.px(3) + pad - top)
        self.groups.append(Group(place, title, box, chips))

    def _caption(self, name: str) -> str:
        fits = self.fontMetrics().horizontalAdvance(name) < self.width() - 4 * theme.px(_PAD)
        return name if fits else node_gists(self._tab.inputs).get(name, name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        selected, radius, pad = set(self._editor.selected), theme.px(5), theme.px(_PAD)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for group in self.groups:
                aimed, box = self._aim == (group.place,), group.box
                focused = self.hasFocus() and (selected & group.chips.keys() or not selected)
                edge = "accent" if aimed or focused else "control_border"
                empty = group.place is not None and not group.chips
                style = Qt.PenStyle.DashLine if empty else Qt.PenStyle.SolidLine
                painter.setPen(QPen(theme.color(edge), 1, style))
                tier = "window" if group.chips and group.place is not None else "card"
                painter.setBrush(theme.color("accent_soft" if aimed else tier))
                painter.drawRoundedRect(box, radius, radius)
                if group.place is not None and self._aim == (group.place - 0.5,):
                    line = QRectF(0, box.top() - theme.px(_GAP) / 2 - 1.5, self.width(), 3)
                    painter.fillRect(line, theme.color("accent"))
                painter.setPen(theme.color("muted"))
                head = QRectF(2 * pad, box.top() + pad, box.width(), theme.px(_LINE - 3))
                painter.drawText(head, Align.AlignVCenter, group.title)
                for name, chip in group.chips.items():
                    self._paint_chip(painter, name, chip, name in selected)
            if self._pressed and self._carried:
                name, start = self._pressed
                chip = self.chip(name).translated(self._carried - start)
                self._paint_chip(painter, name, chip, True)

    def _paint_chip(self, painter: QPainter, name: str, chip: QRectF, chosen: bool) -> None:
        painter.setPen(theme.color("accent" if chosen else "control_border"))
        painter.setBrush(theme.color("accent_soft" if chosen else "card"))
        painter.drawRoundedRect(chip, theme.px(4), theme.px(4))
        painter.setPen(theme.color("text"))
        room = chip.width() - 2 * theme.px(_PAD)
        words = QFontMetricsF(self.font()).elidedText(
            self._caption(name), Qt.TextElideMode.ElideRight, room
        )
        painter.drawText(chip, Align.AlignCenter | Qt.TextFlag.TextSingleLine, words)

    def chip(self, name: str) -> QRectF:
        return next((group.chips[name] for group in self.groups if name in group.chips), QRectF())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        chips = (item for group in self.groups for item in group.chips.items())
        name = next((name for name, chip in chips if chip.contains(event.position())), None)
        left = event.button() == Qt.MouseButton.LeftButton
        self._end()
        self._pressed = (name, event.position()) if name is not None and left else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed:
            away = (event.position() - self._pressed[1]).manhattanLength()
            if self._carried or away >= QApplication.startDragDistance() / 2:
                self._carried = event.position()
                self._aim_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, carried, selected = self._pressed, self._carried, self._editor.selected
        drop = self._aim_at(event.position())
        self._end()
        if pressed and carried and drop:
            drop(selected if pressed[0] in selected else [pressed[0]])
        elif pressed and not carried:
            self._editor.pick(pressed[0], event.modifiers())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, selected = event.key(), self._editor.selected
        names = [name for group in self.groups for name in group.chips]
        step = {Key.Key_Left: -1, Key.Key_Up: -1, Key.Key_Right: 1, Key.Key_Down: 1}.get(Key(key))
        if key == Key.Key_Escape and self._pressed:
            self._end()
        elif step and names:
            at = names.index(selected[-1]) + step if selected and selected[-1] in names else 0
            self._editor.select(names[at % len(names)])
        elif selected and Key.Key_0 <= key <= Key.Key_9:
            self._editor.put_in_tier(key - Key.Key_1 if key != Key.Key_0 else None, selected)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._pressed:
            event.accept()
            return True
        return super().event(event)

    def _end(self) -> None:
        self._pressed = self._carried = self._aim = None
        self.update()

    def _zone(self, point: QPointF | None) -> Drop | None:
        at = None if point is None else self.mapFromGlobal(point)
        seen = at is not None and self.visibleRegion().contains(at.toPoint())
        return self._aim_at(at if seen else None)

    def _aim_at(self, point: QPointF | None) -> Drop | None:
        """The gap above a tier makes a new one there."""
        before, self._aim = self._aim, None
        if point is not None and QRectF(self.rect()).contains(point):
            group = next((g for g in self.groups if point.y() <= g.box.bottom()), self.groups[-1])
            above = point.y() < group.box.top() and group.chips
            self._aim = (group.place - 0.5 if above and group.place is not None else group.place,)
        if self._aim != before or self._carried:
            self.update()
        return partial(self._editor.put_in_tier, *self._aim) if self._aim else None
