"""Lays typeset mathematics out as boxes, breaks it into lines, and paints it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from workbench.engine.term import Term
from workbench.results.notation import (
    Fenced,
    Fraction,
    Node,
    Operand,
    Root,
    Row,
    Script,
    Sign,
    Text,
)
from workbench.ui.core import theme

_RELATIONS = "=≈∝⇒"
_ROOMY = 0.8
"""The share of a line that a long name may fill, which leaves room for its brackets."""


@dataclass
class Box:
    """Its origin is the left end of the baseline."""

    width: float = 0
    ascent: float = 0
    descent: float = 0
    glyphs: tuple[str, QFont] | None = None
    stroke: QPainterPath | None = None
    term: Term | None = None
    children: list[tuple[float, float, Box]] = field(default_factory=list)

    def put(self, child: Box, x: float, y: float = 0) -> Box:
        self.children.append((x, y, child))
        self.width = max(self.width, x + child.width)
        self.ascent = max(self.ascent, child.ascent - y)
        self.descent = max(self.descent, child.descent + y)
        return self

    @cached_property
    def placed(self) -> list[tuple[float, float, Box]]:
        """Each box within that draws or opens something, in reading order, with its origin."""
        found, waiting = [], [(0.0, 0.0, self)]
        while waiting:
            x, y, box = entry = waiting.pop()
            if box.glyphs or box.stroke or box.term:
                found.append(entry)
            waiting += [(x + dx, y + dy, child) for dx, dy, child in reversed(box.children)]
        return found

    def operands(self, x: float, y: float) -> list[tuple[QRectF, Term]]:
        return [
            (QRectF(x + left, y + base - box.ascent, box.width, box.ascent + box.descent), box.term)
            for left, base, box in self.placed
            if box.term
        ]

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        painter.setPen(QPen(theme.color("text"), theme.line(1.1)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for left, base, box in self.placed:
            if box.glyphs:
                painter.setFont(box.glyphs[1])
                painter.drawText(QPointF(x + left, y + base), box.glyphs[0])
            elif box.stroke:
                painter.drawPath(box.stroke.translated(x + left, y + base))


def lay_out(node: Node, size: float) -> Box:
    em = theme.line(size)
    match node:
        case Text(words, italic):
            return _glyphs(words, size, italic, theme.look())
        case Sign(sign):
            box = Box().put(lay_out(Text(sign), size), 0.28 * em)
            box.width += 0.28 * em
            return box
        case Row(items):
            return _in_a_row([lay_out(item, size) for item in items])
        case Operand(term, inner):
            box = Box(term=term).put(lay_out(inner, size), 0.1 * em)
            box.width += 0.1 * em
            return box
        case Fraction(above, below):
            return _fraction(lay_out(above, size), lay_out(below, size), em)
        case Script(base, below, above):
            box = Box().put(lay_out(base, size), 0)
            x, top, small = box.width, box.ascent, max(size * 0.72, 10)
            low, high = (each and lay_out(each, small) for each in (below, above))
            down, up = 0.22 * em, 0.5 * em - top
            # The projector's scripts are as large as their base, and would meet.
            apart = (
                max(0.9 * theme.font(small).pixelSize() - down + up, 0) / 2 if low and high else 0
            )
            if low:
                box.put(low, x, down + apart)
            if high:
                box.put(high, x + 0.04 * em, up - apart)
            return box
        case Root(inner):
            return _root(lay_out(inner, size), em)
        case Fenced(inner):
            return _fenced(lay_out(inner, size), size)


Piece = tuple[Sequence[Node], Box]
"""What lies between two signs, and its box if it stays whole."""


def paragraph(nodes: Sequence[Node], size: float, width: float) -> Box:
    """Lines no wider than `width`. They break before a relation, or else before an operator."""
    return in_lines(sides_of(nodes, size), size, width)


def sides_of(nodes: Sequence[Node], size: float) -> list[list[Piece]]:
    """The part of a paragraph's work that does not depend on its width."""
    return [_pieces(side, size) for side in _runs(nodes, _RELATIONS)]


def in_lines(sides: Sequence[Sequence[Piece]], size: float, width: float) -> Box:
    lines: list[list[Box]] = [[]]
    used = 0.0
    for side in sides:
        parts = _broken(side, size, width)
        parts = _with_brackets_held(parts, width) if len(parts) > len(side) else parts
        for part in [_in_a_row(parts)] if sum(part.width for part in parts) <= width else parts:
            if used and used + part.width > width:
                lines.append([])
                used = 0
            lines[-1].append(part)
            used += part.width
    page, y = Box(), 0.0
    for line in map(_in_a_row, lines):
        page.put(line, 0, y + line.ascent)
        y += line.ascent + line.descent + theme.line(size) * 0.3
    return page


def _with_brackets_held(parts: Sequence[Box], width: float) -> list[Box]:
    """No line ends with an opening bracket or starts with a closing one, if it can be helped."""
    held: list[Box] = []
    for part in parts:
        before, after = _ends(held[-1])[1] if held else "", _ends(part)[0]
        joined = held and (before == "(" or after == ")" or (after == "(" and before.isalpha()))
        if joined and held[-1].width + part.width <= width:
            part = _in_a_row([held.pop(), part])
        held.append(part)
    return held


def _ends(box: Box) -> tuple[str, str]:
    """Its first and last texts."""
    texts = [each.glyphs[0] for _, _, each in box.placed if each.glyphs] or [""]
    return texts[0], texts[-1]


def _runs(nodes: Sequence[Node], signs: str | None = None) -> list[list[Node]]:
    """Split before each of these signs, or each sign at all, that stands outside parentheses."""
    runs: list[list[Node]] = [[]]
    depth = 0
    for node in nodes:
        if isinstance(node, Text) and node.text in "()":
            depth += node.text.count("(") - node.text.count(")")
        if isinstance(node, Sign) and runs[-1] and not depth and node.text in (signs or node.text):
            runs.append([])
        runs[-1].append(node)
    return runs


def _split(run: Sequence[Node]) -> list[Sequence[Node]]:
    """A run too wide for a line breaks before a P(…), or else at its signs, or else anywhere."""
    calls = [place - 1 for place, node in enumerate(run) if place > 2 and node == Text("(")]
    signs = [place for place, node in enumerate(run) if place and isinstance(node, Sign)]
    cuts = [0, *(calls or signs or range(1, len(run))), len(run)]
    return [run[start:end] for start, end in pairwise(cuts)]


def _pieces(nodes: Sequence[Node], size: float) -> list[Piece]:
    return [(run, lay_out(Row(tuple(run)), size)) for run in _runs(nodes)]


def _broken(pieces: Sequence[Piece], size: float, width: float) -> list[Box]:
    def parts(nodes: Sequence[Node]) -> list[Box]:
        return _broken(_pieces(nodes, size), size, width)

    def halved(nodes: Sequence[Node]) -> list[Sequence[Node]]:
        name = nodes[0] if len(nodes) == 1 else None
        words = isinstance(name, Text) and " " in name.text.strip()
        long = name and words and lay_out(name, size).width > _ROOMY * width
        return [[half] for half in _opened(name)] if name and long else [nodes]

    boxes = []
    for run, box in pieces:
        if box.width <= width:
            boxes.append(box)
        elif len(run) > 1:
            shorter = (half for each in _split(run) for half in halved(each))
            boxes += [part for each in shorter for part in parts(each)]
        elif isinstance(run[0], Operand):
            boxes += [Box(term=run[0].term).put(part, 0) for part in parts([run[0].inner])]
        else:
            opened = _opened(run[0])
            boxes += parts(opened) if opened else [box]
    return boxes


def _opened(node: Node) -> Sequence[Node]:
    """A piece too wide for a line, rewritten so that it can break."""
    match node:
        case Row(items):
            return items
        case Fenced(inner):
            return [Text("("), *(_opened(inner) if isinstance(inner, Row) else [inner]), Text(")")]
        case Fraction(above, below):
            over, under = (Fenced(n) if isinstance(n, Row) else n for n in (above, below))
            return [over, Sign("/"), under]
        case Root(inner):
            return [Text("√"), Fenced(inner)]
        case Text(words) if len(words) > 1:
            cut = _middle(words)
            return [Text(words[:cut]), Text(words[cut:])]
    return []


def _middle(words: str) -> int:
    """Between words if there are any, and never within a number's thousands."""
    half = len(words) // 2
    gaps = (gap.end() for gap in re.finditer(r"[ ，、]|,(?=[^\d ])", words[:-1]))
    return min(gaps, key=lambda gap: abs(gap - half), default=half)


@theme.kept_for_the_look(2048)
def _glyphs(words: str, size: float, italic: bool, look: theme.Look) -> Box:
    font = theme.font(size, italic=italic)
    em = font.pixelSize()
    width = QFontMetricsF(font).horizontalAdvance(words) + (0.05 * em if italic else 0)
    return Box(width, 0.92 * em, 0.26 * em, glyphs=(words, font))


def _in_a_row(boxes: Sequence[Box]) -> Box:
    line = Box()
    for box in boxes:
        line.put(box, line.width)
    return line


def _fraction(above: Box, below: Box, em: float) -> Box:
    width, axis, gap = max(above.width, below.width) + 0.5 * em, -0.32 * em, 0.14 * em
    bar = QPainterPath(QPointF(0.1 * em, axis))
    bar.lineTo(width - 0.1 * em, axis)
    box = Box(width, stroke=bar)
    box.put(above, (width - above.width) / 2, axis - gap - above.descent)
    return box.put(below, (width - below.width) / 2, axis + gap + below.ascent)


def _root(inner: Box, em: float) -> Box:
    top, bottom, hook = -inner.ascent - 0.06 * em, inner.descent * 0.8, 0.6 * em
    corners = [(0.05 * em, bottom - 0.4 * em), (0.16 * em, bottom - 0.48 * em), (0.32 * em, bottom)]
    corners += [(hook - 0.04 * em, top), (hook + inner.width + 0.1 * em, top)]
    sign = QPainterPath()
    sign.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    return Box(hook + inner.width + 0.15 * em, 0.06 * em - top, stroke=sign).put(inner, hook)


def _fenced(inner: Box, size: float) -> Box:
    em = theme.line(size)
    if inner.ascent + inner.descent < 1.7 * em:
        return _in_a_row([lay_out(Text("("), size), inner, lay_out(Text(")"), size)])
    side, top, bottom = 0.42 * em, -inner.ascent, inner.descent
    width = inner.width + 2 * side
    curves = QPainterPath()
    for tip, belly in ((0.85 * side, -0.3 * side), (width - 0.85 * side, width + 0.3 * side)):
        curves.moveTo(tip, top)
        curves.quadTo(belly, (top + bottom) / 2, tip, bottom)
    return Box(width, stroke=curves).put(inner, side)
