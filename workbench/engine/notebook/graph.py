"""A network's graph as SVG, with parents above their children."""

import math
from collections.abc import Mapping, Sequence
from html import escape
from unicodedata import east_asian_width

from workbench.engine.network.layering import Point, Size, arrange

MOST_NODES = 300
_HEIGHT, _MARGIN, _HEAD, _CLEAR = 28.0, 14, 9, 10


def graph_svg(nodes: Sequence[str], arcs: Sequence[tuple[str, str]]) -> str | None:
    """None for a graph that is too large to read."""
    if not 0 < len(nodes) <= MOST_NODES:
        return None
    # The viewer has the font, so a name's width is an estimate.
    sizes = {
        name: (24.0 + sum(14 if east_asian_width(c) in "WF" else 8 for c in name), _HEIGHT)
        for name in nodes
    }
    centres = arrange(nodes, arcs, sizes)
    width, height = (
        math.ceil(max(centres[name][axis] + sizes[name][axis] / 2 for name in nodes)) + 2 * _MARGIN
        for axis in (0, 1)
    )
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" font-family="sans-serif" '
            'font-size="13" text-anchor="middle">',
            *(_arrow(_route(arc, centres, sizes)) for arc in arcs),
            *(_node(name, centres[name], sizes[name]) for name in nodes),
            "</svg>",
        ]
    )


def _node(name: str, centre: Point, size: Size) -> str:
    (x, y), (width, height) = centre, size
    text = escape("".join(c if c.isprintable() else " " for c in name))
    return (
        f'<rect x="{x - width / 2:g}" y="{y - height / 2:g}" width="{width:g}" height="{height:g}" '
        f'rx="8" fill="#f2f8fc" stroke="#0072b2"/><text x="{x:g}" y="{y + 4.5:g}">{text}</text>'
    )


def _route(
    arc: tuple[str, str], centres: Mapping[str, Point], sizes: Mapping[str, Size]
) -> list[complex]:
    """From the parent's lower edge to the child's upper one, round any box in between."""
    parent, child = (complex(*centres[name]) for name in arc)
    offset = complex(max(-12, min(12, (child - parent).real / 10)), _HEIGHT / 2)
    points, tip = [parent + offset], child - offset
    rows: dict[float, list[tuple[float, float]]] = {}
    for name, (x, y) in centres.items():
        if parent.imag < y < child.imag:
            reach = sizes[name][0] / 2 + _CLEAR
            rows.setdefault(y, []).append((x - reach, x + reach))
    for y in sorted(rows):
        last, edges = points[-1], (y - _HEIGHT / 2, y + _HEIGHT / 2)
        slope = (tip - last).real / (tip - last).imag
        low, high = sorted(last.real + slope * (edge - last.imag) for edge in edges)
        if sides := [
            x for left, right in rows[y] if left < high and low < right for x in (left, right)
        ]:
            side = min(sides, key=lambda x: abs(2 * x - low - high))
            points += [complex(side, edge) for edge in edges]
    return [*points, tip]


def _arrow(points: Sequence[complex]) -> str:
    def through(*corners: complex) -> str:
        return "M" + " L".join(f"{p.real:.1f} {p.imag:.1f}" for p in corners)

    *rest, tip = points
    back = (rest[-1] - tip) / (abs(rest[-1] - tip) or 1) * _HEAD
    head = through(tip, tip + back * (1 + 0.4j), tip + back * (1 - 0.4j))
    return (
        f'<g stroke="#808890" stroke-width="1.3"><path d="{through(*rest, tip + back)}" '
        f'fill="none"/><path d="{head} Z" fill="#808890"/></g>'
    )
