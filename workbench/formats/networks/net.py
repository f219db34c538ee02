"""Hugin's NET, as Hugin, SamIam, GeNIe, bnlearn, aGrUM and pgmpy write it."""

import re
from dataclasses import replace
from functools import partial
from math import isfinite
from typing import Any

from workbench.engine.message import Problem
from workbench.engine.network.layering import Point
from workbench.engine.work import Work

from .cpts import Passage, check_brackets, child_fastest, intervals, written_rows
from .declarations import (
    DYNAMIC,
    EQUATION,
    KINDS,
    Declarations,
    DeclaredNode,
    Definition,
    DrawnNetwork,
    from_equations,
    point,
    some,
)
from .names import Naming, identifier, without
from .syntax import STRING, parse, quote, unexpected, unquote

GRAMMAR = rf"""
start: (net | node | potential | class)*
net: "net"i body
node: KIND+ NAME body
potential: "potential"i "(" names ["|" names] ")" body
class: "class"i NAME REST
names: NAME*
body: "{{" (attribute | data)* "}}"
attribute: NAME "=" _value* ";"
data: DATA TABLE ";"
_value: STRING | WORD | "," | "(" _value* ")"
KIND.2: /(?:node|discrete|continuous|decision|utility|function|temporal)(?=\s++[^\s{{])/i
DATA.2: /data\s*+=/i
NAME: /[^\s(){{}}|=;,"]++/
WORD: /[<>=!]=|[^\s(){{}}=;,"]++/
STRING: /{STRING}/
TABLE.2: /[^{{}}=;"]++/
REST: /\{{[\s\S]*/
"""
KEYWORDS = {
    *("net", "node", "potential", "class", "instance", "data"),
    *("discrete", "continuous", "decision", "utility", "function", "temporal"),
}
BRACES = str.maketrans("{}", "()")
"""bnlearn counts the braces in a label as the file's own."""
OTHER_KINDS = KINDS | {"function": EQUATION, "temporal": DYNAMIC}


def _node_name(name: str) -> str:
    name = identifier(name, re.ASCII)
    return f"{name}_" if name in KEYWORDS else name


# To bnlearn these start a comment or end a list, even between quotes.
NAMING = Naming(_node_name, partial(without, r'[%){}"\\]'))


def read(text: str) -> Work[Declarations]:
    tree = yield from parse(text, GRAMMAR, r"%[^\n]*")
    draft = Declarations()
    computed = []
    for block in tree.children:
        if block.data == "class":
            raise Problem(
                "“{name}” is a class of an object-oriented network. "
                "In Hugin, save it as a plain NET file.",
                name=str(block.children[0]),
            )
        attributes = _attributes(block.children[-1])
        if block.data == "node":
            *kinds, name = map(str, block.children[:-1])
            draft.nodes.append(_node(name, kinds, attributes))
        elif block.data == "potential":
            children, parents = ([*map(str, n.children)] if n else [] for n in block.children[:2])
            if len(children) != 1:
                raise Problem(
                    "A potential must be for one node, and one is for ({nodes}).",
                    nodes=some(children),
                )
            if attributes.get("model_data"):
                computed.append(children[0])
            if "data" in attributes:
                table = Passage(attributes["data"][0], attributes["data"][0].line)
                check_brackets(table)
                fill = partial(child_fastest, table)
                draft.definitions.append(Definition(children[0], tuple(parents), fill))
        yield 1
    return from_equations(_flipped(draft), computed)


def _attributes(body: Any) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for item in body.children:
        token, *values = item.children
        key = token.rstrip("= \t\n").lower()
        if key in found and key in ("data", "states"):
            raise unexpected(token, token.line)
        found[key] = values
    return found


def _node(name: str, kinds: list[str], attributes: dict[str, list[Any]]) -> DeclaredNode:
    states = tuple(map(unquote, attributes.get("states", ())))
    # Numbered and interval nodes can leave their states' labels empty.
    labels = tuple(map(str, attributes.get("state_values", ())))
    if len(labels) == len(states) + 1:
        labels = intervals(labels)
    if len(labels) == len(states):
        states = tuple(state or label for state, label in zip(states, labels, strict=True))
    return DeclaredNode(
        name,
        tuple(state or f"state{i}" for i, state in enumerate(states, 1)),
        " ".join(map(unquote, attributes.get("label", ()))),
        point(attributes.get("position", [])),
        next((OTHER_KINDS[k] for k in map(str.lower, kinds) if k in OTHER_KINDS), None),
    )


def _flip(points: list[Point]) -> float:
    """Hugin's y grows upward. Taking it from this sum mirrors a drawing within its own bounds."""
    heights = [y for _, y in points if isfinite(y)]
    return min(heights, default=0) + max(heights, default=0)


def _flipped(draft: Declarations) -> Declarations:
    flip = _flip([node.position for node in draft.nodes if node.position])
    nodes = [
        replace(n, position=(n.position[0], flip - n.position[1])) if n.position else n
        for n in draft.nodes
    ]
    return replace(draft, nodes=nodes)


def write(network: DrawnNetwork) -> Work[str]:
    lines = ["net", "{", "    node_size = (100 40);", "}"]
    flip = _flip(list(network.positions.values()))
    for variable in network.variables:
        x, y = network.positions[variable.name]
        label = network.titles.get(variable.name, variable.name).translate(BRACES)
        lines += [
            f"\nnode {variable.name}\n{{",
            f"    label = {quote(label)};",
            f"    position = ({x:.0f} {flip - y:.0f});",
            f"    states = ({' '.join(map(quote, variable.states))});",
            "}",
        ]
    for variable in network.variables:
        rows = [f"({row})" for row in (yield from written_rows(variable.cpt))]
        for size in reversed(variable.cpt.shape[:-1]):
            rows = [
                "({})".format("\n\t".join(rows[i : i + size])) for i in range(0, len(rows), size)
            ]
            yield None
        given = f" | {' '.join(variable.parents)}" if variable.parents else ""
        lines += [f"\npotential ({variable.name}{given})\n{{", f"    data = {rows[0]};", "}"]
    return "\n".join(lines) + "\n"
