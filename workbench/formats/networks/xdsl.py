"""GeNIe's XDSL."""

from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import Element

import numpy as np

from workbench.engine.message import Message, Problem
from workbench.engine.network.graph import topological_order
from workbench.engine.network.layering import Point
from workbench.engine.tables.table import Floats
from workbench.engine.work import Work

from .cpts import (
    Family,
    Passage,
    certain,
    check_count,
    check_rows,
    child_fastest,
    intervals,
    numbers,
    results_in,
    written_rows,
)
from .declarations import (
    DYNAMIC,
    KINDS,
    UTILITY,
    Declarations,
    DeclaredNode,
    Definition,
    DrawnNetwork,
)
from .markup import add, document, only, passage, words
from .names import Naming, identifier

NAMING = Naming(node=identifier, state=identifier)
TABLES = {"cpt": "probabilities", "deterministic": "resultingstates", "noisymax": "parameters"}
HALF_WIDTH, HALF_HEIGHT = 48, 24


def read(root: Element) -> Work[Declarations]:
    # Submodels only group the drawing: every node is listed under <nodes>.
    looks = {node.get("id"): node for node in root.iterfind("extensions/genie//node")}
    temporal = {element.get("id") for element in root.iterfind("dynamic/*")}
    draft = Declarations()
    for element in root.iterfind("nodes/*"):
        name = element.get("id", "")
        look = looks.get(name, Element("node"))
        states = _states(element)
        node = DeclaredNode(
            name, states, words(look.find("name")), _centre(words(look.find("position")))
        )
        if name in temporal or element.get("dynamic"):
            node = replace(node, kind=DYNAMIC)
        elif element.tag not in TABLES:
            node = replace(node, kind=(KINDS | {"mau": UTILITY}).get(element.tag, element.tag))
        elif (table := only(element, TABLES[element.tag])) is not None:
            parents = tuple(words(only(element, "parents")).split())
            fill = partial(_table, element, passage(table))
            draft.definitions.append(Definition(name, parents, fill))
        draft.nodes.append(node)
        yield 1
    return draft


def _states(element: Element) -> tuple[str, ...]:
    """The ids. Where they are empty, the states are intervals."""
    ids = tuple(state.get("id", "") for state in element.findall("state"))
    labels = intervals(words(element.find("intervals")).split())
    if len(labels) != len(ids):
        return ids or labels
    return tuple(given or label for given, label in zip(ids, labels, strict=True))


def _centre(corners: str) -> Point | None:
    try:
        left, top, right, bottom = map(float, corners.split())
    except ValueError:
        return None
    return (left + right) / 2, (top + bottom) / 2


def _table(element: Element, table: Passage, family: Family) -> Work[Floats]:
    if element.tag == "deterministic":
        return certain(results_in(table, family.name), family)
    if element.tag == "noisymax":
        return _noisy_max(words(element.find("strengths")).split(), table, family)
    return child_fastest(table, family)


def _noisy_max(strengths: list[str], parameters: Passage, family: Family) -> Work[Floats]:
    """P(child ≥ k | parents) = P_leak(≥ k) ∏ᵢ Pᵢ(≥ k | parent i), where the last state is “off”.

    The parameters have a row for each entry of the strengths, which list each parent's states
    from the strongest down, and then a row for the leak.
    """
    *sizes, states = family.shape
    values = yield from numbers(parameters, family.name)
    check_count(len(values), (sum(sizes) + 1) * states, family.name)
    rows = values.reshape(-1, states)
    check_rows(rows, family.name, lambda row: Message("row {n} of the parameters", n=row + 1))
    tails = np.cumsum(rows[:, ::-1], axis=1)[:, ::-1]
    product, start = tails[-1:], 0
    for parent, size in zip(family.parents, sizes, strict=True):
        order = strengths[start : start + size] if strengths else list(map(str, range(size)))
        if sorted(order) != sorted(map(str, range(size))) or len(strengths) > sum(sizes):
            raise Problem(
                "The strengths of “{node}” must list each state of “{parent}” once.",
                node=family.name,
                parent=parent,
            )
        by_state = tails[start + np.argsort(list(map(int, order)))]
        product = (product[:, None] * by_state).reshape(-1, states)
        start += size
    return -np.diff(product, append=0, axis=1)


def write(network: DrawnNetwork) -> Work[str]:
    root = Element("smile", version="1.0", id="Network", numsamples="10000")
    nodes = add(root, "nodes")
    genie = add(
        add(root, "extensions"), "genie", version="1.0", app="Bayes Workbench", name="Network"
    )
    # GeNIe needs every parent ahead of its children.
    for name in topological_order(network.nodes, network.arcs):
        variable = network[name]
        element = add(nodes, "cpt", id=name)
        for state in variable.states:
            add(element, "state", id=state)
        if variable.parents:
            add(element, "parents", " ".join(variable.parents))
        add(element, "probabilities", " ".join((yield from written_rows(variable.cpt))))
        look = add(genie, "node", id=name)
        add(look, "name", network.titles.get(name, name))
        add(look, "interior", color="e5f6f7")
        add(look, "outline", color="000080")
        add(look, "font", color="000000", name="Arial", size="8")
        x, y = map(round, network.positions[name])
        corners = x - HALF_WIDTH, y - HALF_HEIGHT, x + HALF_WIDTH, y + HALF_HEIGHT
        add(look, "position", " ".join(map(str, corners)))
    return document(root)
