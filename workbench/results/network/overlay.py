"""What a view adds to the canvas. Colours are the theme's names."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from workbench.engine.message import Words
from workbench.engine.network.model import Arc
from workbench.results.action import Action
from workbench.results.diagram import ArcStyle


@dataclass(frozen=True)
class Overlay:
    nodes: Mapping[str, tuple[str, Words]] = field(default_factory=dict)
    """A colour and a short tag for each marked node."""
    arcs: Mapping[Arc, ArcStyle] = field(default_factory=dict)
    """An arc that the network lacks is drawn too."""
    faded: Collection[str | Arc] = ()
    omitted: Collection[Arc] = ()
    undirected: bool = False
    shares: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """Bars to show in place of the beliefs, which then show as ticks. Empty for no bars yet."""
    ticks: Mapping[str, Sequence[float]] = field(default_factory=dict)
    picked: Mapping[str, str] = field(default_factory=dict)
    """A state of each node to highlight."""
    click: Action | None = None
    """Gets a click on a node, or Space on the selected one, in place of setting evidence."""

    def under(self, top: Overlay) -> Overlay:
        """With another's nodes and arcs drawn over its own."""
        return replace(self, nodes={**self.nodes, **top.nodes}, arcs={**self.arcs, **top.arcs})
