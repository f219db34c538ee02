"""Where to draw a network's nodes. A position is a box's centre, and y grows downward."""

from collections.abc import Iterable, Mapping, Sequence
from graphlib import TopologicalSorter
from math import ceil, sqrt

import numpy as np

from workbench.engine.tables.table import Floats

from .model import Arc

Point = tuple[float, float]
Size = tuple[float, float]
Rows = list[list[int]]
Edges = list[tuple[int, int]]

GAP_X, GAP_Y = 36.0, 64.0
SWEEPS = 12
# Sugiyama's method cannot be interrupted, and its time grows with the square of this count.
# Here it reaches a tenth of a second.
MOST_POINTS = 1700


def box(states: int) -> Size:
    """The size of a node that shows a bar for each state."""
    return 156.0, 40.0 + 20.0 * states


def arrange(
    nodes: Sequence[str], arcs: Iterable[Arc], sizes: Mapping[str, Size] | None = None
) -> dict[str, Point]:
    """Parents above children, with no two boxes overlapping. The arcs must have no cycle."""
    index = {name: i for i, name in enumerate(nodes)}
    edges = sorted({(index[parent], index[child]) for parent, child in arcs})
    boxes = [(sizes or {}).get(name, box(2)) for name in nodes]
    widest = max(12, ceil(2 * sqrt(len(nodes))))
    parts = [_place(*_layers(len(nodes), part), boxes, widest) for part in _connected(edges)]
    parts.sort(key=lambda part: (-len(part), min(part)))
    joined = {node for edge in edges for node in edge}
    parts += [
        {i: (width / 2, height / 2)} for i, (width, height) in enumerate(boxes) if i not in joined
    ]
    placed = _pack(parts, boxes)
    return {
        name: (float(round(placed[i][0])), float(round(placed[i][1]))) for name, i in index.items()
    }


def _connected(edges: Edges) -> list[Edges]:
    """The edges of each connected part."""
    leader = {node: node for edge in edges for node in edge}

    def find(node: int) -> int:
        while leader[node] != node:
            leader[node] = leader[leader[node]]
            node = leader[node]
        return node

    for parent, child in edges:
        leader[find(child)] = find(parent)
    parts: dict[int, Edges] = {}
    for edge in edges:
        parts.setdefault(find(edge[0]), []).append(edge)
    return list(parts.values())


def _layers(count: int, edges: Edges) -> tuple[Rows, Edges]:
    """A connected part's rows, top first. Numbers from `count` up are points on long arcs."""
    depth = _depths(edges)
    if sum(1 + depth[child] - depth[parent] for parent, child in edges) > MOST_POINTS:
        return _rows({node: (node, -level) for node, level in depth.items()}), edges

    from fast_sugiyama import from_edges

    # The points that the library adds can take a node's number, unless it is given a single
    # part whose nodes are numbered from 0 without gaps.
    joined = sorted(depth)
    dense = {node: i for i, node in enumerate(joined)}

    def own(point: int | str) -> int:
        return joined[int(point)] if int(point) < len(joined) else count + int(point)

    points, _, _, links = from_edges([(dense[a], dense[b]) for a, b in edges])[0]
    return _rows({own(p): at for p, at in points}), [(own(a), own(b)) for a, b in links or ()]


def _depths(edges: Edges) -> dict[int, int]:
    """Each node just below its parents, or just above its children if those are as many."""
    parents: dict[int, list[int]] = {node: [] for edge in edges for node in edge}
    children: dict[int, list[int]] = {node: [] for node in parents}
    for parent, child in edges:
        parents[child].append(parent)
        children[parent].append(child)
    depth: dict[int, int] = {}
    for node in TopologicalSorter(parents).static_order():
        depth[node] = max((depth[parent] + 1 for parent in parents[node]), default=0)
    for node in reversed(list(depth)):
        if len(children[node]) >= len(parents[node]):
            depth[node] = min(depth[child] for child in children[node]) - 1
    return depth


def _rows(points: Mapping[int, Point]) -> Rows:
    """Points with y upward, as rows."""
    rows: dict[float, list[int]] = {}
    for point in sorted(points, key=lambda point: (-points[point][1], points[point][0], point)):
        rows.setdefault(points[point][1], []).append(point)
    return list(rows.values())


def _place(layers: Rows, links: Edges, boxes: list[Size], widest: int) -> dict[int, Point]:
    """Fold the rows that are too wide, then draw each point toward the mean of its neighbours."""
    rows: Rows = []
    for layer in layers:
        folds = max(1, ceil(sum(point < len(boxes) for point in layer) / widest))
        rows += [layer[fold::folds] for fold in range(folds)]
    neighbours: dict[int, list[int]] = {}
    for a, b in links:
        neighbours.setdefault(a, []).append(b)
        neighbours.setdefault(b, []).append(a)
    x: dict[int, float] = {}
    offsets = []
    for row in rows:
        widths = np.array([boxes[p][0] + GAP_X if p < len(boxes) else GAP_X / 2 for p in row])
        offsets.append(np.cumsum(widths) - widths / 2 - widths.sum() / 2)
        x.update(zip(row, offsets[-1].tolist(), strict=True))
    for sweep in range(SWEEPS):
        for row, offset in list(zip(rows, offsets, strict=True))[:: -1 if sweep % 2 else 1]:
            wanted = [sum(x[q] for q in neighbours[p]) / len(neighbours[p]) for p in row]
            x.update(zip(row, (_rising(wanted - offset) + offset).tolist(), strict=True))
    left = min(x[p] - boxes[p][0] / 2 for p in x if p < len(boxes))
    placed, top = {}, 0.0
    for row in rows:
        heights = {p: boxes[p][1] for p in row if p < len(boxes)}
        placed.update({p: (x[p] - left, top + height / 2) for p, height in heights.items()})
        top += max(heights.values(), default=-GAP_Y) + GAP_Y
    return placed


def _rising(values: Floats) -> Floats:
    """The nearest sequence that never falls, by pooling adjacent violators."""
    means: list[float] = []
    counts: list[int] = []
    for mean in values.tolist():
        count = 1
        while means and means[-1] > mean:
            mean = (mean * count + means.pop() * counts[-1]) / (count + counts[-1])
            count += counts.pop()
        means.append(mean)
        counts.append(count)
    return np.repeat(means, counts)


def _pack(parts: list[dict[int, Point]], boxes: list[Size]) -> dict[int, Point]:
    """The parts side by side, on shelves that make the whole about as wide as a screen is."""
    extents = [
        (
            max(x + boxes[p][0] / 2 for p, (x, _) in part.items()) + GAP_X,
            max(y + boxes[p][1] / 2 for p, (_, y) in part.items()) + GAP_Y,
        )
        for part in parts
    ]
    tables = max([sqrt(2 * sum(w * h for w, h in extents)), *(w for w, _ in extents)])
    placed = {}
    left = right = top = below = bottom = 0.0
    for part, (width, height) in zip(parts, extents, strict=True):
        # A small part goes below the last one, while the shelf has the room.
        if below + height > bottom or left + width > tables:
            left, below = right, top
        if left + width > tables:
            left, right, top, below = 0, 0, bottom, bottom
        placed.update({p: (left + x, below + y) for p, (x, y) in part.items()})
        right, below = max(right, left + width), below + height
        bottom = max(bottom, below)
    return placed
