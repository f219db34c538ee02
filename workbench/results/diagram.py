"""A network as the canvas shows it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from workbench.engine.message import Words
from workbench.engine.term import Term

from .action import Action
from .secrets import Part

Arc = tuple[str, str]


@dataclass(frozen=True)
class NodeBar:
    code: int
    state: str
    share: float | None = None
    digits: str = ""
    mark: Literal["", "set", "excluded", "picked"] = ""
    tick: float | None = None
    path: str = ""
    """That of the belief, which a click on the digits opens."""


@dataclass(frozen=True)
class NodeContent:
    label: str
    size: tuple[float, float]
    bars: tuple[NodeBar, ...] = ()
    more: int = 0
    """The states that have no bar."""
    tag: Words = ""
    color: str = ""
    known: bool = False
    minor_tag: bool = False
    """Whether the tag gives way to a long name."""
    gist: str = ""
    """What stands for a label that does not fit."""


@dataclass(frozen=True)
class ArcStyle:
    color: str = "neutral"
    dashed: bool = False
    label: Words = ""
    width: float = 1.6
    directed: bool = True


@dataclass(frozen=True, eq=False)
class NetworkDiagram(Part):
    nodes: Mapping[str, NodeContent]
    centres: Mapping[str, tuple[float, float]]
    arcs: Mapping[Arc, ArcStyle]
    faded: frozenset[str | Arc] = frozenset()
    click: Action | None = None
    """In place of setting evidence. It gets the node, and whether Shift is down."""
    find: Callable[[str], Term | None] = lambda path: None
    """Makes the Term of a bar, which is too slow to do for all of them."""

    def beliefs(self, most: int) -> Iterator[Term]:
        """Those that are no givens, in the nodes' order."""
        paths = (bar.path for node in self.nodes.values() if not node.known for bar in node.bars)
        return filter(None, map(self.find, islice(paths, most)))
