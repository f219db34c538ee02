"""XMLBIF 0.2 and 0.3, as Weka, JavaBayes, BNJ, AIspace, aGrUM and pgmpy write it."""

from functools import partial
from xml.etree.ElementTree import Element

from workbench.engine.tables.table import Floats
from workbench.engine.work import Work

from .bif import look
from .cpts import Family, child_fastest, child_slowest, labelled, written_rows
from .declarations import (
    KINDS,
    Declarations,
    DeclaredNode,
    Definition,
    DrawnNetwork,
    check_one_network,
)
from .markup import add, document, only, passage, words
from .names import Naming, printable

NAMING = Naming(node=printable, state=printable)


def read(root: Element) -> Work[Declarations]:
    check_one_network(len(root.findall("network")))
    draft = Declarations()
    for element in root.iterfind("network/*"):
        if element.tag == "variable":
            draft.nodes.append(_node(element))
        elif element.tag in ("definition", "probability"):
            parents = tuple(map(words, element.findall("given")))
            child = words(only(element, "for"))
            draft.definitions.append(Definition(child, parents, partial(_table, element)))
        yield 1
    return draft


def _node(element: Element) -> DeclaredNode:
    kind = (element.get("type") or words(element.find("type"))).lower()
    return DeclaredNode(
        words(only(element, "name")),
        tuple(words(child) for child in element if child.tag in ("outcome", "value")),
        *look(map(words, element.findall("property"))),
        kind=None if kind in ("", "nature", "chance", "discrete") else KINDS.get(kind, kind),
    )


def _table(element: Element, family: Family) -> Work[Floats]:
    # Version 0.2 has PROBABILITY where 0.3 has DEFINITION, and orders its numbers as BIF does.
    order = child_slowest if element.tag == "probability" else child_fastest
    table, default = only(element, "table"), only(element, "default")
    return labelled(
        family,
        None if default is None else passage(default),
        None if table is None else partial(order, passage(table)),
        (
            ([words(value) for value in entry.findall("value")], passage(row))
            for entry in element.findall("entry")
            for row in entry.findall("table")
        ),
    )


def write(network: DrawnNetwork) -> Work[str]:
    root = Element("BIF", VERSION="0.3")
    body = add(root, "NETWORK")
    add(body, "NAME", "unknown")
    for variable in network.variables:
        element = add(body, "VARIABLE", TYPE="nature")
        add(element, "NAME", variable.name)
        for state in variable.states:
            add(element, "OUTCOME", state)
        x, y = network.positions[variable.name]
        add(element, "PROPERTY", f"position = ({x:.0f}, {y:.0f})")
        if variable.name in network.titles:
            add(element, "PROPERTY", f"label = {network.titles[variable.name]}")
    for variable in network.variables:
        element = add(body, "DEFINITION")
        add(element, "FOR", variable.name)
        for parent in variable.parents:
            add(element, "GIVEN", parent)
        add(element, "TABLE", " ".join((yield from written_rows(variable.cpt))))
    return document(root)
