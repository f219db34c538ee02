"""The ways of a network's arcs, each of which keeps clear of every node but its two ends.

An arc runs straight if it can. Otherwise A* looks for a short way by the corners of the boxes that
it runs into, and a corner that several arcs round gives each a lane of its own.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Generator, Iterator, Mapping
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise

from workbench.engine.network.model import Arc
from workbench.workspace.network.document import Point

Box = tuple[float, float, float, float]
"""The centre, and half the width and the height."""
Route = tuple[Point, ...]

_CLEARANCES = ((7.0, (11.0, 17.0, 23.0, 29.0, 35.0)), (0.5, (2.0,)))
"""How far a way keeps from the boxes, and its lanes' distances: roomy, or else a squeeze."""
_GAP = 3
"""Between an arc's end and its box."""
_BEND, _LANE, _EAGER = 24, 14, 1.15
"""The lengths that a corner and each arc already at it are worth, and the pull of the goal."""
_APART = 18
_AIMS = ((0, 0), *((x, y) for y in (0, -0.6, 0.6) for x in (-0.3, 0.3, -0.6, 0.6)))
"""Where in its box a bent arc may aim, in halves of its sides."""
_MOST_TRIES, _MOST_PORTS = 1500, 20
_CELL = 200


class Bend(Route):
    @cached_property
    def extent(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        xs, ys = zip(*self, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


class Router:
    """Keep it, and a move sends only the arcs near it round again.

    >>> router, boxes = Router(), {name: (0, 99 * y, 50, 20) for y, name in enumerate("ABC")}
    >>> router.update(boxes, [("A", "B"), ("A", "C")])
    True
    >>> router.advance(), list(router.bent), max(abs(x) for x, _ in router.bent["A", "C"]) > 55
    (True, [('A', 'C')], True)
    """

    def __init__(self) -> None:
        self.bent: dict[Arc, Bend] = {}
        """Any other arc is straight: it is clear, has no way round, or is still waiting."""
        self._boxes: Mapping[str, Box] = {}
        self._arcs: dict[Arc, None] = {}
        self._waiting: dict[Arc, None] = {}
        self._corners: dict[Arc, list[Point]] = {}
        self._taken: Counter[Point] = Counter()
        self._cells: defaultdict[tuple[int, int], list[Box]] | None = None
        self._arcs_at: defaultdict[str, list[Arc]] | None = None
        self._tries = 0
        self._in_hand: Iterator[bool] | None = None
        """The search for the last waiting arc, which may outlast a turn."""

    def update(self, boxes: Mapping[str, Box], arcs: Collection[Arc]) -> bool:
        """Whether anything is new."""
        old, self._boxes = self._boxes, boxes
        moved = {name for name, _ in old.items() ^ boxes.items()} if old != boxes else set()
        if not moved and list(arcs) == list(self._arcs):
            return False
        for arc in [a for a in self._corners if a not in arcs or not moved.isdisjoint(a)]:
            self._taken.subtract(self._corners.pop(arc))
            del self.bent[arc]
        due = [arc for arc in arcs if arc in self._waiting or arc not in self._arcs]
        if moved:
            self._cells = None
            places = [each[name] for each in (old, boxes) for name in moved if name in each]
            due += arcs if 2 * len(moved) > len(boxes) else self._near(places, arcs)
        self._arcs, self._arcs_at = dict.fromkeys(arcs), None
        self._waiting, self._in_hand = dict.fromkeys(reversed(due)), None
        return True

    def advance(self, tries: float = math.inf) -> bool:
        """Route for about so many tries of a straight stretch. True once no arc is waiting."""
        self._tries = 0
        while self._waiting and self._tries < tries:
            self._in_hand = self._in_hand or self._route(next(reversed(self._waiting)))
            if not next(self._in_hand, False):
                self._waiting.popitem()
                self._in_hand = None
        return not self._waiting

    def _route(self, arc: Arc) -> Iterator[bool]:
        self._taken.subtract(self._corners.pop(arc, ()))
        self.bent.pop(arc, None)
        start, end = self._boxes[arc[0]], self._boxes[arc[1]]
        for clearance, lanes in _CLEARANCES:
            if (corners := (yield from self._search(start, end, clearance, lanes))) is not None:
                if corners:
                    self._corners[arc] = corners
                    self._taken.update(corners)
                    first = self._port(arc, arc[0], corners[0], clearance)
                    last = self._port(arc, arc[1], corners[-1], clearance)
                    self.bent[arc] = Bend(rounded([first, *corners, last], clearance - 0.5))
                return

    def _search(
        self, start: Box, end: Box, clearance: float, lanes: tuple[float, ...]
    ) -> Generator[bool, None, list[Point] | None]:
        """The corners of a way. A stretch is tried only when it comes up."""
        source, goal = start[:2], end[:2]
        before: dict[Point, Point | None] = {source: None}
        lengths, met = {source: 0.0}, set[tuple[Point, Box]]()
        queue = [(0.0, 0.0, goal, source)]
        for _ in range(_MOST_TRIES):
            if source == goal or not queue:
                break
            _, length, to, at = heappop(queue)
            if to in before:
                continue
            ends = (start if at == source else None, end if to == goal else None)
            if not (box := self._blocker(at, to, clearance, ends)):
                before[to], lengths[to] = at, length
                if to == goal:
                    return _back_from(at, before)
                heappush(queue, (length + _EAGER * math.dist(to, goal), length, goal, to))
            elif (at, box) not in met:
                met.add((at, box))
                for corner, toll in self._lanes(box, clearance, lanes):
                    length = lengths[at] + math.dist(at, corner) + toll
                    heappush(queue, (length + _EAGER * math.dist(corner, goal), length, corner, at))
                yield True
        return None

    def _port(self, arc: Arc, node: str, corner: Point, clearance: float) -> Point:
        """Where the arc meets this end's box, apart from the other arcs there if it can be."""
        if self._arcs_at is None:
            self._arcs_at = defaultdict(list)
            for each in self._arcs:
                for name in each:
                    self._arcs_at[name].append(each)
        others = [
            (self.bent.get(other) or straight(*map(self._boxes.__getitem__, other)))[
                -(node == other[1])
            ]
            for other in self._arcs_at[node][:_MOST_PORTS]
            if other != arc
        ]
        x, y, w, h = box = self._boxes[node]
        ports = [_edge(box, corner, (x + w * across, y + h * down)) for across, down in _AIMS]

        def room(port: Point) -> float:
            return min([_APART, *(math.dist(port, other) for other in others)])

        roomiest = ports if room(ports[0]) == _APART else sorted(ports, key=room, reverse=True)
        clear = (p for p in roomiest if not self._blocker(corner, p, clearance, (box, None)))
        return next(clear, ports[0])

    def _lanes(
        self, box: Box, clearance: float, lanes: tuple[float, ...]
    ) -> Iterator[tuple[Point, float]]:
        """At each corner, the emptiest lane that lies in no box, and what taking it costs."""
        x, y, w, h = box
        for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            found, users = [], 0
            for lane in lanes:
                point = x + across * (w + lane), y + down * (h + lane)
                if self._is_covered(point, clearance):
                    break
                found.append(point)
                users += self._taken[point]
                if not self._taken[point]:
                    break
            if found:
                yield min(found, key=self._taken.__getitem__), _BEND + _LANE * users

    def _blocker(
        self, a: Point, b: Point, clearance: float, ends: tuple[Box | None, Box | None]
    ) -> Box | None:
        """The first box on the stretch, or one that is nearly the first."""
        self._tries += 1
        dx, dy = (b[0] - a[0]) / 2, (b[1] - a[1]) / 2
        x0, y0, across, down = a[0] + dx, a[1] + dy, abs(dx), abs(dy)
        for boxes in self._along(a, b):
            hits = []
            for box in boxes:
                x, y, w, h = box[0] - x0, box[1] - y0, box[2] + clearance, box[3] + clearance
                # They meet unless an axis of the box, or the stretch's normal, parts them.
                meet = abs(x) < w + across and abs(y) < h + down
                if meet and abs(x * dy - y * dx) < w * down + h * across and box not in ends:
                    hits.append((x * dx + y * dy, box))
            if hits:
                return min(hits)[1]
        return None

    def _along(self, a: Point, b: Point) -> Iterator[Collection[Box]]:
        steps = math.ceil(math.dist(a, b) / _CELL)
        if steps > len(self._boxes):
            yield self._boxes.values()
            return
        for step in range(steps):
            share = (step + 0.5) / steps
            yield self._around((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))

    def _is_covered(self, point: Point, clearance: float) -> bool:
        return any(
            abs(x - point[0]) < w + clearance and abs(y - point[1]) < h + clearance
            for x, y, w, h in self._around(point)
        )

    def _around(self, point: Point) -> list[Box]:
        """The boxes within half a step of the point, and some more."""
        if self._cells is None:
            self._cells, reach = defaultdict(list), _CELL / 2 + _CLEARANCES[0][0]
            for box in self._boxes.values():
                x, y, w, h = box
                for column in _cells_between(x - w - reach, x + w + reach):
                    for row in _cells_between(y - h - reach, y + h + reach):
                        self._cells[column, row].append(box)
        return self._cells.get((int(point[0] // _CELL), int(point[1] // _CELL)), [])

    def _near(self, places: list[Box], arcs: Collection[Arc]) -> Iterator[Arc]:
        """Those whose way, or whose straight line, may have to do with these boxes."""
        reach = _CLEARANCES[0][1][0]
        left, top = (min(b[i] - b[i + 2] for b in places) - reach for i in (0, 1))
        right, bottom = (max(b[i] + b[i + 2] for b in places) + reach for i in (0, 1))
        for arc in arcs:
            way = self._boxes[arc[0]], self._boxes[arc[1]], *self._corners.get(arc, ())
            ys = [point[1] for point in way]
            if max(ys) > top and min(ys) < bottom:
                xs = [point[0] for point in way]
                if max(xs) > left and min(xs) < right:
                    yield arc


def straight(start: Box, end: Box) -> Route:
    """From the edge of one box to the edge of the other."""
    return _edge(start, end[:2]), _edge(end, start[:2])


def bowed(start: Box, end: Box) -> Route:
    """To one side, which keeps it clear of its reverse."""
    (ax, ay), (bx, by) = straight(start, end)
    side = 30 / (math.dist((ax, ay), (bx, by)) or 1)
    corner = (ax + bx) / 2 + (by - ay) * side, (ay + by) / 2 - (bx - ax) * side
    return rounded([_edge(start, corner), corner, _edge(end, corner)], 12)


def rounded(way: list[Point], slack: float) -> Route:
    """With each corner rounded by a curve that cuts it by at most the `slack`."""
    points = [complex(*point) for point in way]
    found = points[:1]
    for (back, at), (_, on) in pairwise(pairwise(points)):
        sides = abs(back - at) or 1, abs(on - at) or 1
        u, v = (back - at) / sides[0], (on - at) / sides[1]
        radius = min(min(sides) / 2, 4 * slack / (abs(u + v) or 1e-9))
        found += [at + radius * ((1 - t / 8) ** 2 * u + (t / 8) ** 2 * v) for t in range(9)]
    return tuple((point.real, point.imag) for point in (*found, points[-1]))


def _back_from(last: Point, before: Mapping[Point, Point | None]) -> list[Point]:
    found = [last]
    while (earlier := before[found[-1]]) is not None:
        found.append(earlier)
    return found[-2::-1]


def _edge(box: Box, towards: Point, inside: Point | None = None) -> Point:
    """Where the line from a point in the box, by default its centre, leaves it."""
    x, y = inside or box[:2]
    dx, dy, share = towards[0] - x, towards[1] - y, 1.0
    if dx:
        share = min(share, (box[0] + math.copysign(box[2] + _GAP, dx) - x) / dx)
    if dy:
        share = min(share, (box[1] + math.copysign(box[3] + _GAP, dy) - y) / dy)
    return x + dx * share, y + dy * share


def _cells_between(low: float, high: float) -> range:
    return range(int(low // _CELL), int(high // _CELL) + 1)
