"""What the user has set in the Network tab."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

from workbench.engine.binning import Cutting
from workbench.engine.network.inference.findings import Finding
from workbench.engine.network.layering import arrange
from workbench.engine.network.learning.climbing import Plan
from workbench.engine.network.learning.dataset import Binning, column_states
from workbench.engine.network.learning.score_terms import Convention
from workbench.engine.network.learning.scoring import Criterion
from workbench.engine.network.learning.structure import Missing
from workbench.engine.network.model import Arc, Network
from workbench.engine.network.noisy_or import NoisyOr
from workbench.engine.tables.labels import column_names
from workbench.engine.tables.table import Table
from workbench.formats.networks.declarations import DrawnNetwork
from workbench.formats.networks.layout import spread
from workbench.workspace.tab import TabDocument, TabViewState

from .analysis import Analysis, AnalysisViewState

Point = tuple[float, float]
Size = tuple[float, float]

MOST_BARS = 12
"""A node with more states shows one fewer than this, and says how many it leaves out."""

_YES = {"yes", "y", "true", "t", "1", "present", "positive", "是", "有", "真", "阳性"}
_PLACED_AT_ONCE = 30
_QUICK_CELLS = 500_000


@dataclass(frozen=True)
class Node:
    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...] = ()
    cpt: tuple[float, ...] | None = None
    """The typed table, row after row with the last parent changing fastest. None is fitted."""
    title: str = ""
    """The name that a file gives it for display."""
    column: str = ""
    """The column that it read before it was renamed."""
    values: tuple[str, ...] = ()
    """Once a state is renamed: the column's label, or the bin, that each state stands for."""
    cutting: Cutting | None = None
    """How its numeric column is cut, where that differs from the others."""
    hidden: bool = False
    """Whether its column is set aside, for EM to make of the node what it can."""
    noisy_or: NoisyOr | None = None
    """What `cpt` was made from."""

    @property
    def readings(self) -> tuple[str, ...]:
        """What each state stands for in a table."""
        return self.values or self.states

    @property
    def positive(self) -> int:
        """The state that says that something is so, or else the first."""
        named = zip(self.states, self.readings, strict=True)
        return next((i for i, both in enumerate(named) if _YES & {*map(str.casefold, both)}), 0)

    @property
    def size(self) -> Size:
        """The box on the canvas."""
        return 156.0, 36.0 + 20.0 * min(len(self.states), MOST_BARS)


@dataclass(frozen=True)
class NetworkDocument(TabDocument):
    nodes: tuple[Node, ...] = ()
    positions: tuple[tuple[str, float, float], ...] = ()
    """Each node's centre. They stay outside `nodes`, so moving one computes nothing."""
    findings: tuple[Finding, ...] = ()
    criterion: Criterion = "bic"
    convention: Convention = field(default_factory=Convention)
    smoothing: float = 1
    binning: Binning = field(default_factory=Binning)
    em: bool = True
    """Whether EM shares out the rows with missing cells. A hidden node needs it in any case."""
    seed: int = 0
    study: Analysis = field(default_factory=Analysis)
    missing: Missing = "drop"
    """What the score does with a row that has a gap. New work starts with "em"."""

    @cached_property
    def by_name(self) -> dict[str, Node]:
        return {node.name: node for node in self.nodes}

    @cached_property
    def arcs(self) -> tuple[Arc, ...]:
        return tuple((parent, node.name) for node in self.nodes for parent in node.parents)

    @cached_property
    def centres(self) -> dict[str, Point]:
        found = {name: (x, y) for name, x, y in self.positions}
        return {name: found.get(name, (0.0, 0.0)) for name in self.by_name}

    def shape(self, name: str) -> tuple[int, ...]:
        """Of the node's CPT: an axis for each parent, and last its own."""
        return tuple(len(self.by_name[n].states) for n in (*self.by_name[name].parents, name))

    def family(self, name: str) -> list[tuple[str, tuple[str, ...]]]:
        """The name and the states of each parent, and last of the node."""
        return [(n, self.by_name[n].states) for n in (*self.by_name[name].parents, name)]

    @property
    def target(self) -> Node | None:
        return self.by_name.get(self.study.target)

    @property
    def plan(self) -> Plan:
        return Plan(self.criterion, self.study.constraints, seed=self.seed)

    def finding(self, name: str) -> Finding | None:
        return next((finding for finding in self.findings if finding.node == name), None)

    def placing(self, centres: Mapping[str, Point]) -> Self:
        """With these nodes moved."""
        places = ((name, centres.get(name, old)) for name, old in self.centres.items())
        return replace(self, positions=tuple((n, float(x), float(y)) for n, (x, y) in places))

    def emptied(self) -> Self:
        """A blank canvas, with the same table and switches."""
        blank = replace(self, nodes=(), positions=(), findings=(), study=Analysis(), note=None)
        return replace(blank, missing="em")

    def with_column_renamed(self, old: str, new: str) -> Self:
        """The node keeps its name, and goes on reading the column."""
        nodes = (replace(n, column=new) if old == (n.column or n.name) else n for n in self.nodes)
        return replace(self, nodes=tuple(nodes))

    @property
    def has_table_settings(self) -> bool:
        return bool(self.nodes)

    def stays_on(self, table: Table) -> bool:
        """Whether it has a typed CPT, or a node that the table has a column for."""
        return bool(any(node.cpt for node in self.nodes) or columns_of(self.nodes, table))

    def with_table(self, name: str | None, table: Table | None = None) -> Self:
        """A network that does not stay gives way to the new table's columns, if they are few."""
        moved = replace(self, table=name, note=None)
        if table is None or self.stays_on(table):
            return moved
        names = table.usable
        if len(names) > _PLACED_AT_ONCE or len(names) * len(table) > _QUICK_CELLS:
            return moved.emptied()
        nodes = tuple(Node(n, column_states(table[n], self.binning).labels) for n in names)
        return replace(moved.emptied(), nodes=nodes).placing(grid(nodes))


@dataclass(frozen=True)
class NetworkViewState(TabViewState):
    selected: tuple[str, ...] = ()
    """The last of these nodes is the one whose table shows."""
    selected_arc: Arc | None = None
    sheet: Literal["table", "counts", "states", "full"] = "table"
    panel: Literal["", "node", "score", "joint", "em", "do", "explanation", "watch"] = ""
    clicking: Literal["observed", "forced"] = "observed"
    explaining: bool = False
    """Whether the most probable explanation is shown."""
    rows_shown: bool | None = None
    """None shows the data table while the open number has counted rows."""
    study: AnalysisViewState = field(default_factory=AnalysisViewState)


def is_sound(document: NetworkDocument) -> bool:
    """Whether what a saved file says of its nodes' states agrees, given that they form a DAG."""
    return all(
        len(node.readings) == len(node.states)
        and (not node.noisy_or or (node.cpt and node.noisy_or.fits(document.shape(node.name))))
        for node in document.nodes
    )


def columns_of(nodes: Sequence[Node], table: Table) -> dict[str, str]:
    """The column of each node that has one: by its name, its former name or its title."""
    names = column_names(table)
    found: dict[str, str] = {}
    for key in ("name", "column", "title"):
        waiting = [node for node in nodes if node.name not in found and getattr(node, key)]
        places = [names.find(getattr(node, key)) for node in waiting]
        taken = set(found.values())
        for node, place in zip(waiting, places, strict=True):
            if place is not None and names.labels[place] not in taken:
                found[node.name] = names.labels[place]
                taken.add(names.labels[place])
    return found


def grid(nodes: Sequence[Node], top: float = 0, left: float = 0) -> dict[str, Point]:
    """Rows of nodes, far enough apart to draw arcs between."""
    across, found = math.ceil(math.sqrt(len(nodes))) or 1, {}
    for start in range(0, len(nodes), across):
        row = nodes[start : start + across]
        for index, node in enumerate(row):
            width, height = node.size
            found[node.name] = left + index * (width + 64) + width / 2, top + height / 2
        top += max(node.size[1] for node in row) + 60
    return found


def arranged(document: NetworkDocument) -> NetworkDocument:
    """Parents above their children."""

    sizes = {node.name: node.size for node in document.nodes}
    return document.placing(arrange(list(sizes), document.arcs, sizes))


def from_network(network: Network, table: str | None = None) -> NetworkDocument:
    """The network with its tables typed in. A file's drawing is kept, and any other is laid out."""

    drawn = network if isinstance(network, DrawnNetwork) else DrawnNetwork(network.variables)
    nodes = tuple(
        Node(v.name, v.states, v.parents, (*v.cpt.ravel().tolist(),), drawn.titles.get(v.name, ""))
        for v in network.variables
    )
    document = NetworkDocument(table, nodes=nodes, missing="em")
    document = replace(document, study=Analysis(filled_by=document.arcs))
    if not drawn.positions:
        return arranged(document)
    return document.placing(spread(drawn.positions, {node.name: node.size for node in nodes}))
