"""Where everything on the canvas lies, in the units of the nodes' positions."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from workbench.engine.network.model import Arc
from workbench.results.diagram import ArcStyle, NodeContent
from workbench.workspace.network.document import Point

TITLE, ROW, DIGITS, PAD = 29.0, 20.0, 38.0, 11.0
"""The heights of a box's title and of a bar's row, the width of its number, and the margin."""

Box = tuple[float, float, float, float]
"""The centre, and half the width and the height."""
Route = tuple[Point, ...]

_MOST_BENT = 60
"""In a network of more nodes, arcs run straight behind whatever is in their way."""
_BENDS = (60, -60, 120, -120, 180, -180, 250, -250, 330, -330, 440, -440, 580, -580, 760, -760)
_CLEARANCE = 3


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

    @cached_property
    def boxes(self) -> dict[str, Box]:
        """From the bottom to the top."""
        raised = set(self.raised)
        return {
            name: (*self.centres[name], face.size[0] / 2, face.size[1] / 2)
            for name, face in sorted(self.nodes.items(), key=lambda item: item[0] in raised)
        }

    @cached_property
    def routes(self) -> dict[Arc, Route]:
        """An arc that would pass behind another node bends round it."""
        boxes = self.boxes
        obstacles = tuple(boxes.values()) if len(boxes) <= _MOST_BENT else ()
        return {
            (a, b): route(boxes[a], boxes[b], obstacles, a > b and (b, a) in self.arcs)
            for a, b in self.arcs
        }

    @cached_property
    def bounds(self) -> QRectF:
        points = [p for x, y, w, h in self.boxes.values() for p in ((x - w, y - h), (x + w, y + h))]
        points += [point for path in self.routes.values() if len(path) > 2 for point in path]
        xs, ys = zip(*points or [(0, 0)], strict=True)
        return QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys)))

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
        at = point.x(), point.y()
        distances = {
            arc: min(_distance(at, *segment) for segment in pairwise(path))
            for arc, path in self.routes.items()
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


@lru_cache(maxsize=8192)
def route(start: Box, end: Box, obstacles: tuple[Box, ...] = (), aside: bool = False) -> Route:
    """From the edge of one box to the edge of the other. `aside` keeps clear of the reverse arc."""
    straight = _edge(start, end[:2]), _edge(end, start[:2])
    others = np.array([box for box in obstacles if box not in (start, end)]).reshape(-1, 4)
    if start[:2] == end[:2] or not (aside or len(others)):
        return straight
    if not aside and not _inside(np.linspace(*straight, 40), others, 5).any():
        return straight
    a, b, t = np.array(start[:2]), np.array(end[:2]), np.linspace(0, 1, 60)[:, None]
    normal = (b - a)[::-1] * (1, -1) / math.dist(a, b)
    for bend in _BENDS:
        points = a + (b - a) * t + 2 * t * (1 - t) * bend * normal
        points = points[~_inside(points, np.array([start, end]), _CLEARANCE)]
        if len(points) > 1 and not _inside(points, others, 9).any():
            return tuple(map(tuple, points.tolist()))
    return straight


def _edge(box: Box, towards: Point) -> Point:
    x, y, w, h = box
    dx, dy = towards[0] - x, towards[1] - y
    reach = max(abs(dx) / (w + _CLEARANCE), abs(dy) / (h + _CLEARANCE), 1)
    return x + dx / reach, y + dy / reach


def _inside(points: np.ndarray, boxes: np.ndarray, margin: float) -> np.ndarray:
    apart = np.abs(points[:, None] - boxes[:, :2])
    return (apart < boxes[:, 2:] + margin).all(axis=2).any(axis=1)


def _distance(point: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(max(along, 0), 1)
    return math.dist(point, (a[0] + along * dx, a[1] + along * dy))
