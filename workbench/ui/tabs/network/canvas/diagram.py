"""Where everything on the canvas lies, in the units of the nodes' positions."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from workbench.engine.network.model import Arc
from workbench.results.diagram import ArcStyle, NodeContent
from workbench.results.network.routes import Bend, Box, Route, bowed, straight
from workbench.workspace.network.document import Point

TITLE, ROW, DIGITS, PAD = 29.0, 20.0, 38.0, 11.0
"""The heights of a box's title and of a bar's row, the width of its number, and the margin."""
_BOW = 50
"""No less than a bowed arc and its head stray from the line between two centres."""


@dataclass(frozen=True)
class Hit:
    node: str
    part: Literal["title", "state", "number", "rim"]
    code: int = 0


@dataclass(frozen=True)
class Diagram:
    nodes: Mapping[str, NodeContent]
    centres: Mapping[str, Point]
    arcs: Mapping[Arc, ArcStyle]
    faded: frozenset[str | Arc] = frozenset()
    raised: tuple[str, ...] = ()
    """The nodes that lie on top of the others."""
    bent: Mapping[Arc, Bend] = field(default_factory=dict)
    """The ways of the arcs that go round other nodes."""

    @cached_property
    def boxes(self) -> dict[str, Box]:
        """From the bottom to the top."""
        raised = set(self.raised)
        return {
            name: (*self.centres[name], face.size[0] / 2, face.size[1] / 2)
            for name, face in sorted(self.nodes.items(), key=lambda item: item[0] in raised)
        }

    @cached_property
    def bounds_of_nodes(self) -> QRectF:
        boxes = np.array([*self.boxes.values()] or [(0, 0, 0, 0)])
        centres, halves = boxes[:, :2], boxes[:, 2:]
        return QRectF(QPointF(*(centres - halves).min(0)), QPointF(*(centres + halves).max(0)))

    @cached_property
    def bounds(self) -> QRectF:
        extents = self.bounds_of_nodes.getCoords(), *(way.extent for way in self.bent.values())
        left, top, right, bottom = zip(*extents, strict=True)
        return QRectF(QPointF(min(left), min(top)), QPointF(max(right), max(bottom)))

    def bending(self, bent: Mapping[Arc, Bend]) -> Diagram:
        return self if bent == self.bent else replace(self, bent=dict(bent))

    def route(self, arc: Arc) -> Route:
        a, b = arc
        way = bowed if a > b and (b, a) in self.arcs else straight
        return self.bent.get(arc) or way(self.boxes[a], self.boxes[b])

    def arcs_near(self, place: QRectF) -> Iterator[Arc]:
        """All that may pass through it, and some more."""
        x, y = place.center().x(), place.center().y()
        w, h, boxes = place.width() / 2 + _BOW, place.height() / 2 + _BOW, self.boxes
        for arc in self.arcs:
            if way := self.bent.get(arc):
                ax, ay, bx, by = way.extent
            else:
                (ax, ay, _, _), (bx, by, _, _) = boxes[arc[0]], boxes[arc[1]]
            across = abs(ax + bx - 2 * x) < 2 * w + abs(ax - bx)
            if across and abs(ay + by - 2 * y) < 2 * h + abs(ay - by):
                yield arc

    def rect(self, name: str) -> QRectF:
        x, y, w, h = self.boxes[name]
        return QRectF(x - w, y - h, 2 * w, 2 * h)

    def row(self, name: str, index: int) -> QRectF:
        """Where a node's bar of this index lies, with its state's name and its number."""
        box = self.rect(name)
        return QRectF(box.left(), box.top() + TITLE + index * ROW, box.width(), ROW)

    def node_at(self, point: QPointF, rim: float = 0, but: str | None = None) -> Hit | None:
        """The topmost node. `rim` is the width of the band round it from which an arc starts."""
        px, py, near = point.x(), point.y(), None
        for name, (x, y, w, h) in reversed(self.boxes.items()):
            outside = max(abs(px - x) - w, abs(py - y) - h)
            if name == but or outside > rim:
                continue
            if outside > -rim / 4:
                near = near or Hit(name, "rim")
                continue
            index, bars = math.floor((py - y + h - TITLE) / ROW), self.nodes[name].bars
            if not 0 <= index < len(bars):
                return Hit(name, "title")
            on_number = px > x + w - PAD - DIGITS and bars[index].digits
            return Hit(name, "number" if on_number else "state", bars[index].code)
        return near

    def arc_at(self, point: QPointF, reach: float) -> Arc | None:
        at, near = (
            (point.x(), point.y()),
            QRectF(point, point).adjusted(-reach, -reach, reach, reach),
        )
        distances = {
            arc: min(_distance(at, *segment) for segment in pairwise(self.route(arc)))
            for arc in self.arcs_near(near)
        }
        nearest = min(distances, key=distances.__getitem__, default=None)
        return nearest if nearest and distances[nearest] <= reach else None

    def towards(self, name: str, dx: int, dy: int) -> str:
        """The nearest other node in that direction, or this one if there is none."""
        x, y = self.centres[name]
        costs = {
            other: along + 2 * abs((ox - x) * dy + (oy - y) * dx)
            for other, (ox, oy) in self.centres.items()
            if (along := (ox - x) * dx + (oy - y) * dy) > 0
        }
        return min(costs, key=costs.__getitem__, default=name)


def _distance(point: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(max(along, 0), 1)
    return math.dist(point, (a[0] + along * dx, a[1] + along * dy))
