"""A network's graph as SVG, with parents above their children."""

import math
from collections.abc import Sequence
from html import escape
from unicodedata import east_asian_width

from workbench.engine.network.layering import Point, Size, arrange

MOST_NODES = 300
_HEIGHT, _MARGIN, _HEAD = 28.0, 4, 9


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
            *(_arrow(centres[parent], centres[child]) for parent, child in arcs),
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


def _arrow(parent: Point, child: Point) -> str:
    """From the parent's lower edge to the child's upper one, each a little towards the other."""
    lean = max(-12, min(12, (child[0] - parent[0]) / 10))
    start = complex(parent[0] + lean, parent[1] + _HEIGHT / 2)
    tip = complex(child[0] - lean, child[1] - _HEIGHT / 2)
    back = (start - tip) / (abs(start - tip) or 1) * _HEAD
    corners = start, tip + back, tip, tip + back * (1 + 0.4j), tip + back * (1 - 0.4j)
    path = "M{} L{} M{} L{} L{} Z".format(*(f"{p.real:.1f} {p.imag:.1f}" for p in corners))
    return f'<path d="{path}" stroke="#808890" fill="#808890" stroke-width="1.3"/>'
