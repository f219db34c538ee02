"""What a file declares, and the one way in which that is checked and becomes a network."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import prod

import numpy as np

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.graph import topological_order
from workbench.engine.network.layering import GAP_Y, Point, arrange, box
from workbench.engine.network.model import Network, Variable
from workbench.engine.public import offering
from workbench.engine.work import Work, portion

from .cpts import Family, Fill, check_rows, too_large
from .limits import LONGEST_NAME, MOST_CELLS, MOST_NODES, MOST_PARENTS, MOST_STATES

DECISION = Message("decision")
UTILITY = Message("utility")
CONTINUOUS = Message("continuous")
EQUATION = Message("equation")
DYNAMIC = Message("dynamic")
KINDS = {"decision": DECISION, "utility": UTILITY, "continuous": CONTINUOUS, "equation": EQUATION}
FARTHEST = 1e7


@offering("nodes", "arcs", "positions", "titles", "notes")
@dataclass(frozen=True, eq=False, repr=False)
class DrawnNetwork(Network):
    """A network as a file holds it."""

    positions: Mapping[str, Point] = field(default_factory=dict)
    """Each node's centre, with y downward."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """The display names that differ from the nodes' names."""
    notes: tuple[Message, ...] = ()
    """What the reader assumed or set aside."""


@dataclass(frozen=True)
class DeclaredNode:
    name: str
    states: tuple[str, ...] = ()
    title: str = ""
    position: Point | None = None
    kind: Words | None = None
    """What the node is, if not a discrete chance node."""


@dataclass(frozen=True)
class Definition:
    child: str
    parents: tuple[str, ...]
    fill: Fill
    """Called only once the table is known to be within the limits."""


@dataclass(frozen=True)
class Declarations:
    nodes: list[DeclaredNode] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)


def build(draft: Declarations) -> Work[DrawnNetwork]:
    _check_nodes(draft.nodes)
    families = _families(draft)
    arcs = [(parent, name) for name, (family, _) in families.items() for parent in family.parents]
    topological_order(list(families), arcs)
    variables, rescaled = [], []
    for done, (family, fill) in enumerate(families.values()):
        cells = yield from portion(fill(family), done / len(families), (done + 1) / len(families))
        check_rows(cells, family.name, family.row_name)
        cells = np.abs(cells)
        sums = cells.sum(axis=1, keepdims=True)
        if np.abs(sums - 1).max() > 1e-5:
            rescaled.append(family.name)
        # Rows that miss 1 only by floating-point error stay as written, so a round trip is exact.
        cpt = np.where(np.abs(sums - 1) > 1e-14, cells / sums, cells).reshape(family.shape)
        variables.append(Variable(family.name, family.states, tuple(family.parents), cpt))
        yield (done + 1) / len(families)
    notes = list(draft.notes)
    if rescaled:
        notes.append(
            Message("Rounded rows were rescaled to sum to 1 in: {nodes}.", nodes=some(rescaled))
        )
    titles = {node.name: " ".join(node.title[:LONGEST_NAME].split()) for node in draft.nodes}
    positions = _positions(draft.nodes, Network(tuple(variables)))
    yield 1
    return DrawnNetwork(
        tuple(variables),
        positions,
        {name: title for name, title in titles.items() if title and title != name},
        tuple(notes),
    )


def point(coordinates: Sequence[str]) -> Point | None:
    """A position that cannot be read costs only the layout, so it is no error."""
    try:
        x, y = map(float, coordinates)
    except ValueError:
        return None
    return x, y


def check_one_network(count: int) -> None:
    if count > 1:
        raise Problem("The file holds {n} networks. Save each in its own file.", n=count)


def from_equations(draft: Declarations, computed: Sequence[str]) -> Declarations:
    """Nodes that have an equation can be read only where the file holds its table too."""
    tabled = {definition.child for definition in draft.definitions}
    bare = {name for name in computed if name not in tabled}
    nodes = [replace(n, kind=n.kind or EQUATION) if n.name in bare else n for n in draft.nodes]
    if computed:
        draft.notes.append(
            Message(
                "The saved tables are used in place of the equations of: {nodes}.",
                nodes=some(computed),
            )
        )
    return replace(draft, nodes=nodes)


def some(items: Sequence[Words], most: int = 12) -> list[Words]:
    """A list short enough for a message."""
    rest = [Message("and {n} more", n=len(items) - most)] if len(items) > most else []
    return [*items[:most], *rest]


def _repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


def _check_nodes(nodes: list[DeclaredNode]) -> None:
    for node in nodes:
        if max(map(len, (node.name, *node.states))) > LONGEST_NAME:
            raise Problem(
                "“{node}” has a name or a state longer than {most} characters.",
                node=node.name[:50],
                most=LONGEST_NAME,
            )
    others = [Message("“{node}” ({kind})", node=n.name, kind=n.kind) for n in nodes if n.kind]
    if others:
        raise Problem(
            "Only discrete chance nodes can be read, and this network has others: {nodes}. "
            "Remove or convert them in the program that made the file.",
            nodes=some(others),
        )
    if not nodes:
        raise Problem("The network has no nodes.")
    if len(nodes) > MOST_NODES:
        raise Problem(
            "The network has {n} nodes, and the limit is {most}.", n=len(nodes), most=MOST_NODES
        )
    if (name := _repeated(node.name for node in nodes)) is not None:
        raise Problem("Two nodes are named “{node}”.", node=name)
    for number, node in enumerate(nodes, 1):
        if not node.name:
            raise Problem("Node number {n} has no name.", n=number)
        check_states(node.name, len(node.states))
        if not all(node.states):
            raise Problem("A state of “{node}” has no name.", node=node.name)
        if (state := _repeated(node.states)) is not None:
            raise Problem("“{node}” has two states named “{state}”.", node=node.name, state=state)


def check_states(node: str, count: float) -> None:
    if not 1 <= count <= MOST_STATES:
        raise Problem(
            "“{node}” has {n} states, and a node needs from 1 to {most}.",
            node=node,
            n=count,
            most=MOST_STATES,
        )


def _families(draft: Declarations) -> dict[str, tuple[Family, Fill]]:
    """Each node's family and the maker of its table, in the file's order of the nodes."""
    states = {node.name: node.states for node in draft.nodes}
    found: dict[str, tuple[Family, Fill]] = {}
    cells = 0
    for definition in draft.definitions:
        name, parents = definition.child, definition.parents
        if name not in states:
            raise Problem("There is a table for “{node}”, but no such node.", node=name)
        if name in found:
            raise Problem("“{node}” has two tables.", node=name)
        if len(parents) > MOST_PARENTS:
            raise Problem(
                "“{node}” has {n} parents, and the limit is {most}.",
                node=name,
                n=len(parents),
                most=MOST_PARENTS,
            )
        for parent in parents:
            if parent not in states:
                raise Problem(
                    "“{node}” has the parent “{parent}”, but there is no such node.",
                    node=name,
                    parent=parent,
                )
        if (twice := _repeated(parents)) is not None:
            raise Problem("“{node}” has the parent “{parent}” twice.", node=name, parent=twice)
        family = Family(name, states[name], {parent: states[parent] for parent in parents})
        if (cells := cells + prod(family.shape)) > MOST_CELLS:
            raise too_large(name)
        found[name] = family, definition.fill
    if missing := [name for name in states if name not in found]:
        raise Problem("The file gives no probabilities for: {nodes}.", nodes=some(missing))
    return {name: found[name] for name in states}


def _positions(nodes: list[DeclaredNode], network: Network) -> dict[str, Point]:
    """The file's positions. The nodes that have none are laid out below the others."""
    given = {
        node.name: node.position
        for node in nodes
        if node.position and all(abs(value) < FARTHEST for value in node.position)
    }
    if len(given) > 1 and len(set(given.values())) == 1:
        given = {}  # Programs that do not draw put every node in one place.
    sizes = {node.name: box(len(node.states)) for node in nodes}
    top = max((y + sizes[name][1] / 2 + GAP_Y for name, (_, y) in given.items()), default=0)
    rest = arrange(
        [name for name in sizes if name not in given],
        [(a, b) for a, b in network.arcs if a not in given and b not in given],
        sizes,
    )
    return {name: given.get(name) or (rest[name][0], rest[name][1] + top) for name in sizes}
