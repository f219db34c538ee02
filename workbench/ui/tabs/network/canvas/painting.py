"""Paints a diagram, for the screen and for export. Small nodes lose detail, which saves time."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import reduce
from itertools import takewhile

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from workbench.engine.message import Message
from workbench.engine.network.model import Arc
from workbench.results.colors import series
from workbench.results.diagram import ArcStyle, NodeBar, NodeContent
from workbench.results.display import Display
from workbench.results.network.routes import Route
from workbench.ui.core import theme
from workbench.ui.widgets.arrows import paint_arrow

from .diagram import DIGITS, PAD, TITLE, Diagram

Align = Qt.AlignmentFlag
_LEFT, _RIGHT = Align.AlignLeft | Align.AlignVCenter, Align.AlignRight | Align.AlignVCenter
DETAILED = 0.5
"""Below this zoom a node shows a large name, and its beliefs as one divided bar."""
PROJECTED = 18
_NAMED = 0.16
_SMALL_PRINT = 0.75
"""Below this zoom a name's gist in large letters reads better than the whole in small ones."""
_MANY_ARCS = 150
_FADED = 0.25
_NAMES = 80
"""The most room for the states' names."""
_TRACK = 56
"""The length of every bar in a figure."""


@dataclass(frozen=True)
class Painting:
    painter: QPainter
    diagram: Diagram
    display: Display
    zoom: float
    selected: Collection[str | Arc] = ()
    opened: tuple[str, int] | None = None
    """The belief that the Working panel shows."""
    whole: bool = False
    """Whether each box has its `whole_width`, so that no name is shortened."""

    def paint(self, within: QRectF) -> None:
        painter, diagram = self.painter, self.diagram
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        left, top, right, bottom = within.left(), within.top(), within.right(), within.bottom()
        for name, (x, y, w, h) in diagram.boxes.items():
            if x + w > left and x - w < right and y + h > top and y - h < bottom:
                self._node(name, diagram.nodes[name])
        # An arc that has no way round a node is seen to cross it, and not to end there.
        for arc in diagram.arcs_near(within):
            xs, ys = zip(*(route := diagram.route(arc)), strict=True)
            if max(xs) > left and min(xs) < right and max(ys) > top and min(ys) < bottom:
                painter.setOpacity(_FADED if arc in diagram.faded else 1)
                self.arrow(route, diagram.arcs[arc], arc in self.selected)
        painter.setOpacity(1)
        taken: list[QRectF] = []
        for arc, style in diagram.arcs.items():
            if style.label:
                taken.append(self._badge(diagram.route(arc), style, taken, within))

    def arrow(self, path: Route, style: ArcStyle, selected: bool = False) -> None:
        painter, color = self.painter, _color("accent" if selected else style.color)
        width = style.width + selected + theme.look().projecting
        if width > 2 or style.label:
            width = max(width, 1.5 / self.zoom)
        thin = width * self.zoom < 1.2 or (width < 2 and len(self.diagram.arcs) > _MANY_ARCS)
        pen = QPen(
            color,
            0 if thin else width,
            Qt.PenStyle.DashLine if style.dashed else Qt.PenStyle.SolidLine,
        )
        headed = style.directed and (self.zoom >= _NAMED or not thin)
        paint_arrow(painter, path, pen, headed * max(8 + 2 * min(width, 4), min(6 / self.zoom, 24)))

    def _node(self, name: str, face: NodeContent) -> None:
        painter, box, chosen = self.painter, self.diagram.rect(name), name in self.selected
        painter.setOpacity(1)
        faded = name in self.diagram.faded
        if faded or face.color:
            self._fill(box, "card", 8)
        painter.setOpacity(_FADED if faded else 1)
        small = self.zoom < DETAILED
        edge = face.color or ("accent" if chosen else "neutral" if small else "control_border")
        width = 3 if chosen else 2 if face.color else 1.1 + theme.look().projecting
        # A pen of one pixel is several times quicker to draw with than any wider one.
        thin = small and width < 2
        painter.setPen(QPen(_color(edge), 0 if thin else max(width, width / 1.5 / self.zoom)))
        ground = _color(("border" if small else "grid") if face.known else "card")
        painter.setBrush(theme.color(face.color, 0.1) if face.color else ground)
        if self.zoom < _NAMED:
            painter.drawRect(box)
        else:
            painter.drawRoundedRect(box, 8, 8)
        if small:
            self._summary(box.adjusted(6, 4, -6, -7), face)
        else:
            self._detail(name, box.adjusted(PAD, 2, -PAD, -2), face)

    def _summary(self, inside: QRectF, face: NodeContent) -> None:
        if face.bars:
            left, top = inside.left(), inside.bottom() - 16
            for bar in face.bars:
                width = inside.width() * (bar.share or 0)
                self.painter.fillRect(QRectF(left, top, width, 16), _color(series(bar.code)))
                left += width
            inside.setBottom(top)
        if self.zoom >= _NAMED:
            lines = _name_lines(face, 20, False, inside.width(), inside.height() >= 40)
            fitting = 20 * inside.width() / max(_width(line, 20) or 1 for line in lines)
            size = int(min(max(fitting, 20), 11 / self.zoom, 28, inside.height() / len(lines)))
            self._lines(inside, lines, Align.AlignCenter, size, False)

    def _detail(self, name: str, inside: QRectF, face: NodeContent) -> None:
        if face.bars:
            inside.setHeight(TITLE - 1)
        size = _small() + (1 if face.bars else 3)
        tag, tag_size = self.display.text(face.tag), _small() - (not theme.look().projecting)
        room = inside.width() - _width(tag, tag_size) - 5
        if tag and not (face.minor_tag and _width(face.label, size, True) > room):
            self._text(inside, tag, _RIGHT, face.color or "muted", tag_size)
            inside.setWidth(room)
        flags = _LEFT if face.bars or face.tag else Align.AlignCenter
        self._name(inside, face, flags, size)
        states = tuple(bar.state for bar in face.bars)
        if self.whole:
            names = face.size[0] - 2 * PAD - _digits() - _TRACK
        else:
            states = _told_apart(states, _small())
            names = min(max((_width(each, _small()) for each in states), default=0) + 6, _NAMES)
        for index, (bar, state) in enumerate(zip(face.bars, states, strict=True)):
            opened = self.opened == (name, bar.code)
            bar = bar if state == bar.state else replace(bar, state=state)
            self._bar(self.diagram.row(name, index), bar, names, face.known, opened)
        if face.more:
            more = self.display.text(Message("and {n} more", n=face.more))
            place = self.diagram.row(name, len(face.bars)).adjusted(PAD, 0, -PAD, 0)
            self._text(place, more, _LEFT, "muted", _small())

    def _name(self, place: QRectF, face: NodeContent, flags: Align, size: int) -> None:
        """A long one shrinks a little before it gives way in any other manner."""
        room, least = place.width(), size if theme.look().projecting else _small() - 1
        if face.gist and not self.whole and self.zoom < _SMALL_PRINT:
            face = replace(face, label=face.gist)
        lines = _name_lines(face, least, True, room, place.height() > 2.6 * least)
        sizes = range(size, least, -1) if len(lines) == 1 else ()
        size = next((s for s in sizes if _width(lines[0], s, True) <= room), least)
        self._lines(place, lines, flags, size, True)

    def _lines(self, place: QRectF, lines: list[str], flags: Align, size: int, bold: bool) -> None:
        room, height = place.width(), min(place.height() / len(lines), 1.3 * size)
        top = place.center().y() - height * len(lines) / 2
        for index, line in enumerate(lines):
            own = QRectF(place.left(), top + index * height, room, height)
            words = _elided(line, size, bold, room, Qt.TextElideMode.ElideMiddle)
            self._text(own, words, flags, "text", size, bold)

    def _bar(self, row: QRectF, bar: NodeBar, names: float, known: bool, opened: bool) -> None:
        painter, inside = self.painter, row.adjusted(PAD, 0, -PAD, 0)
        if bar.mark == "picked":
            self._fill(row.adjusted(5, 1, -5, -1), "good_soft", 4)
        digits = _digits()
        track = inside.adjusted(names, 4.5, -digits, -4.5)
        self._fill(track, "card" if known else "grid")
        tint = {"set": "series7", "picked": "good"}.get(bar.mark, "accent")
        share = 1 if bar.mark == "set" else bar.share
        if share:
            width = max(track.width() * share, 1)
            self._fill(QRectF(track.x(), track.y(), width, track.height()), tint)
        if bar.tick is not None:
            x = track.x() + track.width() * bar.tick
            painter.fillRect(QRectF(x - 1.2, row.y() + 2, 2.4, row.height() - 4), _color("series1"))
        if opened:
            self._fill(inside.adjusted(inside.width() - digits + 3, 1, 4, -1), "mark", 4)
        strong = bar.mark in ("set", "picked")
        state, size = _fitted_state(bar.state, _small(), names - 4)
        self._text(inside, state, _LEFT, "text" if strong else "muted", size, room=names - 4)
        self._text(inside, bar.digits, _RIGHT, "text", _small(), strong)
        if bar.mark == "excluded":
            painter.setPen(QPen(_color("bad"), 1.4))
            y = row.center().y()
            painter.drawLine(QPointF(inside.left() - 2, y), QPointF(track.right(), y))

    def _badge(self, path: Route, style: ArcStyle, taken: list[QRectF], within: QRectF) -> QRectF:
        """Beside the arc where there is room, and no smaller on screen than the text elsewhere."""
        painter, words = self.painter, self.display.text(style.label)
        scale = max(theme.font(theme.SMALL).pixelSize() / 12 / self.zoom, 1)
        place = QRectF(0, 0, (_width(words, 12, True) + 20) * scale, 22 * scale)
        spots = [_along(path, share) for share in (0.5, 0.25, 0.75, 0.1, 0.9)]
        across, down = place.width() / 2 + 16, place.height() / 2 + 8
        shifts = [(across, 0), (-across, 0), (0, -down), (0, down), (0, 0)]
        if abs(path[0][0] - path[-1][0]) > 2 * abs(path[0][1] - path[-1][1]):
            shifts = shifts[2:] + shifts[:2]
        places = [place.translated(p - place.center() + QPointF(*s)) for p in spots for s in shifts]
        reach = reduce(QRectF.united, places)
        others = [*taken, *filter(reach.intersects, map(self.diagram.rect, self.diagram.nodes))]

        def covered(place: QRectF) -> float:
            parts = (place.intersected(other) for other in others)
            return sum(p.width() * p.height() for p in parts) + 1e6 * (not within.contains(place))

        place = min(places, key=covered)
        painter.save()
        painter.translate(place.topLeft())
        painter.scale(scale, scale)
        pill = QRectF(0, 0, place.width() / scale, 22)
        self._fill(pill, "card", 11)
        painter.setPen(QPen(_color(style.color), 1))
        painter.setBrush(theme.color(style.color, 0.12))
        painter.drawRoundedRect(pill, 11, 11)
        tint = "muted" if style.color == "neutral" else style.color
        self._text(pill, words, Align.AlignCenter, tint, 12, True)
        painter.restore()
        return place

    def _fill(self, place: QRectF, tint: str, radius: float = 2) -> None:
        if radius * self.zoom < 1:
            self.painter.fillRect(place, _color(tint))
            return
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(_color(tint))
        self.painter.drawRoundedRect(place, radius, radius)

    def _text(
        self,
        place: QRectF,
        words: str,
        flags: Align,
        tint: str,
        size: int,
        bold: bool = False,
        room: float = 0,
    ) -> None:
        self.painter.setFont(_font(size, bold))
        self.painter.setPen(_color(tint))
        shortened = _elided(words, size, bold, room or place.width())
        self.painter.drawText(place, flags | Qt.TextFlag.TextSingleLine, shortened)


def whole_width(face: NodeContent, display: Display) -> float:
    """Of a box that has room for all its names, and for bars of the usual length."""
    small, tag = _small(), display.text(face.tag)
    title = _width(face.label, small + (1 if face.bars else 3), True) + _width(tag, small) + 8
    rows = (_width(bar.state, small) + 8 + _TRACK + _digits() for bar in face.bars)
    return max(face.size[0], math.ceil(max([title, *rows]) + 2 * PAD))


def _name_lines(face: NodeContent, size: int, bold: bool, room: float, tall: bool) -> list[str]:
    """The first that fits: the name on one line, or on two if there is height, then its gist so."""
    for name in (face.label, *filter(None, (face.gist, face.gist.strip("…")))):
        joints = [at + 1 for at, sign in enumerate(name[:-1]) if sign in " _-"]
        joints += [at for at, sign in enumerate(name) if at and sign == "（"]
        at = min(joints or [len(name) // 2], key=lambda at: abs(2 * at - len(name)))
        for lines in [[name], [name[:at].rstrip(), name[at:]]][: 1 + tall]:
            if all(_width(line, size, bold) <= room + 0.5 for line in lines):
                return lines
    return lines


def _small() -> int:
    """The size of a bar's text. For a projector it is as large as a row can hold."""
    return PROJECTED if theme.look().projecting else 12


def _digits() -> float:
    return max(DIGITS, _width("100.0", _small()) - 4)


def _along(path: Route, share: float) -> QPointF:
    index, rest = divmod(share * (len(path) - 1), 1)
    return QPointF(*path[int(index)]) * (1 - rest) + QPointF(*path[int(index) + 1]) * rest


@theme.kept_for_the_look(4096)
def _fitted_state(state: str, size: int, room: float) -> tuple[str, int]:
    """A bin's numbers are never cut. It shrinks, and then leaves its start to the bin above."""
    interval = re.fullmatch(r"\(\S+, (\S+)\]", state)
    if not (interval or state.startswith(("≤ ", "> "))):
        return state, size
    forms = [state, f"(…, {interval[1]}]"] if interval else [state]
    tries = [(form, smaller) for form in forms for smaller in range(size, size - 4, -1)]
    return next((each for each in tries if _width(*each) <= room + 0.5), tries[-1])


@theme.kept_for_the_look(4096)
def _told_apart(states: tuple[str, ...], size: int) -> tuple[str, ...]:
    """Long names that would all be cut to their common start lose that start instead."""
    if len({_elided(state, size, False, _NAMES - 4) for state in states}) == len(states):
        return states
    start = len([*takewhile(lambda letters: len({*letters}) == 1, zip(*states, strict=False))])
    return tuple("…" + state[start:] if start and state[start:] else state for state in states)


def _color(name: str) -> QColor:
    return _color_in(name, theme.look())


@theme.kept_for_the_look(256)
def _color_in(name: str, look: theme.Look) -> QColor:
    return theme.color(name)


@theme.kept_for_the_look(256)
def _font(size: int, bold: bool) -> QFont:
    """The zoom includes the text size. Unhinted letters keep their widths at every zoom."""
    font = theme.font(bold=bold)
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font


@theme.kept_for_the_look(16384)
def _width(words: str, size: int, bold: bool = False) -> float:
    return QFontMetricsF(_font(size, bold)).horizontalAdvance(words)


@theme.kept_for_the_look(16384)
def _elided(
    words: str,
    size: int,
    bold: bool,
    room: float,
    where: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> str:
    if _width(words, size, bold) <= room + 0.5:
        return words
    return QFontMetricsF(_font(size, bold)).elidedText(words, where, room)
