"""What a view adds to the canvas. Colours are the theme's names."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from PySide6.QtCore import Qt

from ....engine.message import Words
from ....engine.network.model import Arc


@dataclass(frozen=True)
class ArcStyle:
    color: str = "neutral"
    dashed: bool = False
    label: Words = ""
    width: float = 1.6
    directed: bool = True


@dataclass(frozen=True)
class Overlay:
    nodes: Mapping[str, tuple[str, Words]] = field(default_factory=dict)
    """A colour and a short tag for each marked node."""
    arcs: Mapping[Arc, ArcStyle] = field(default_factory=dict)
    """An arc that the network lacks is drawn too."""
    faded: Collection[str | Arc] = ()
    undirected: bool = False
    bars: bool = True
    """Without bars, the nodes show their names alone and no beliefs are computed."""
    shares: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """Bars to show in place of the beliefs, which then show as ticks. Empty for no bars yet."""
    ticks: Mapping[str, Sequence[float]] = field(default_factory=dict)
    picked: Mapping[str, str] = field(default_factory=dict)
    """A state of each node to highlight."""
    clicked: Callable[[str, Qt.KeyboardModifier], object] | None = None
    """Gets a click on a node, or Space on the selected one, in place of setting evidence."""

    def under(self, top: Overlay) -> Overlay:
        """With another's nodes and arcs drawn over its own."""
        return replace(self, nodes={**self.nodes, **top.nodes}, arcs={**self.arcs, **top.arcs})
