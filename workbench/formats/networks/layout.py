"""Making room in a network's drawing, for boxes that are larger than those it was made for."""

from collections.abc import Mapping

import numpy as np

from workbench.engine.network.layering import GAP_X, GAP_Y, Point, Size

MOST_STRETCH = 4.0


def spread(positions: Mapping[str, Point], sizes: Mapping[str, Size]) -> dict[str, Point]:
    """A drawing made for smaller boxes, stretched by the least area that parts these.

    Boxes that even the greatest stretch would leave overlapping have no say.
    """
    points = np.array(list(positions.values()), float).reshape(-1, 2)
    extents = np.array([sizes[name] for name in positions], float).reshape(-1, 2)
    across = np.linspace(1, MOST_STRETCH, 61)
    down = np.ones_like(across)
    overlap = False
    for i in range(len(points)):
        apart = np.abs(points[:i] - points[i])
        touching = (extents[:i] + extents[i]) / 2
        overlap |= bool((apart < touching).all(axis=1).any())
        roomy = touching + np.array([GAP_X, GAP_Y]) / 2
        needs = (roomy / np.maximum(apart, 1e-9))[(apart < roomy).all(axis=1)]
        needs = needs[needs.min(axis=1) <= MOST_STRETCH]
        unmet = np.where(needs[:, :1] > across, needs[:, 1:], 1)
        down = np.maximum(down, unmet.max(axis=0, initial=1))
    if not overlap:
        return dict(positions)
    best = np.argmin(across * down)
    stretched = points * (across[best], down[best])
    return {name: (float(x), float(y)) for name, (x, y) in zip(positions, stretched, strict=True)}


def widened(
    positions: Mapping[str, Point], old: Mapping[str, Size], new: Mapping[str, Size]
) -> dict[str, Point]:
    """The drawing with wider boxes. Each moves right until it has its old gaps, or the usual one.

    Boxes that stand side by side keep their order, and a column of boxes stays a column.
    """
    names = sorted(positions, key=lambda name: positions[name])
    x, y = np.array([positions[name] for name in names], float).reshape(-1, 2).T
    was, now = (np.array([s[n] for n in names], float).reshape(-1, 2) / 2 for s in (old, new))
    shifts = np.zeros(len(names))
    for i in range(1, len(names)) if (was != now).any() else ():
        gaps = x[i] - x[:i] - was[i, 0] - was[:i, 0]
        beside = (abs(y[:i] - y[i]) < now[i, 1] + now[:i, 1] + GAP_Y / 4) & (gaps >= 0)
        needs = x[:i] + shifts[:i] + now[:i, 0] + np.minimum(gaps, GAP_X) + now[i, 0] - x[i]
        shifts[i] = needs[beside].max(initial=shifts[i - 1])
        shifts[:i][x[:i] == x[i]] = shifts[i]
    return {name: (float(x[i] + shifts[i]), float(y[i])) for i, name in enumerate(names)}
