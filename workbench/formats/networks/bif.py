"""BIF, as bnlearn, pgmpy, aGrUM and JavaBayes write it."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from itertools import product
from typing import Any
from unicodedata import normalize

from workbench.engine.message import Problem
from workbench.engine.network.layering import Point
from workbench.engine.tables.table import Floats
from workbench.engine.work import Work

from .cpts import NUMBER, Family, Passage, child_slowest, labelled, written_rows
from .declarations import KINDS, Declarations, DeclaredNode, Definition, DrawnNetwork
from .names import Naming, identifier, printable, without
from .syntax import C_COMMENT, STRING, parse, quote, unexpected, unquote

# A row or a list of names is one token: that is faster, and bare names can hold almost anything.
GRAMMAR = rf"""
start: (network | variable | probability)*
network: "network"i NAME? "{{" PROPERTY* "}}" ";"?
variable: "variable"i NAME "{{" (PROPERTY | type)* "}}" ";"?
type: "type"i KIND ["[" COUNT "]"] [STATES] ";"
probability: "probability"i FAMILY "{{" (PROPERTY | ROW | TABLE | DEFAULT)* "}}" ";"?
NAME: /{STRING}|[^\s{{}}";][^\n{{}}";]*+/
KIND: /[a-zA-Z]++/
COUNT: /[0-9]{{1,18}}/
STATES: /\{{(?:{STRING}|[^{{}}";])*+\}}/
FAMILY: /\((?:{STRING}|[^{{}}";])*+/
PROPERTY: /property\b(?:{STRING}|[^";{{}}]|\{{[^;{{}}]*+\}})*+;/i
ROW: /\((?:{STRING}|[^{{}}";])*+;/
TABLE: /table\b[^{{}};]*+;/i
DEFAULT: /default\b[^{{}};]*+;/i
"""
WORD = re.compile(rf'{STRING}|[^\s,|"]++')
POSITION = re.compile(rf"position\s*+=?\s*+\(\s*+({NUMBER})[\s,]++({NUMBER})\s*+\)", re.IGNORECASE)
LABEL = re.compile(r"label\s*=\s*(.*)", re.DOTALL)


def _node_name(name: str) -> str:
    """bnlearn drops a node whose name has anything but letters, digits and underscores."""
    name = "".join(normalize("NFKC", c) if c.isnumeric() else c for c in printable(name))
    return name if re.fullmatch(r"\w+", name) else identifier(name)


# Quotes could hold these marks, but bnlearn would keep them, and pgmpy and aGrUM would fail.
NAMING = Naming(_node_name, partial(without, r'[\s,;(){}|"\\]|/(?=[/*])'))


def read(text: str) -> Work[Declarations]:
    tree = yield from parse(text, GRAMMAR, C_COMMENT)
    draft = Declarations()
    for block in tree.children:
        if block.data == "variable":
            draft.nodes.append(_node(*block.children))
            yield 1
    declared = {node.name for node in draft.nodes}
    for block in tree.children:
        if block.data == "probability":
            draft.definitions.append(_definition(block.children[0], block.children[1:], declared))
    return draft


def look(properties: Iterable[str]) -> tuple[str, Point | None]:
    """The display name and the position among a node's free-text properties."""
    title, position = "", None
    for text in properties:
        if match := POSITION.match(text):
            position = float(match[1]), float(match[2])
        elif match := LABEL.match(text):
            title = match[1]
    return title, position


def _names(text: str, fit: Callable[[list[str]], bool]) -> list[str]:
    """Commas are optional, but where they are used, a bare name can hold spaces."""
    names = [unquote(name.strip()) for name in re.split("[,|]", text)]
    if '"' not in text and fit(names):
        return names
    return [unquote(word) for word in WORD.findall(text)]


def _node(token: Any, *items: Any) -> DeclaredNode:
    name = unquote(token.strip())
    properties = [unquote(i[len("property") : -1].strip()) for i in items if isinstance(i, str)]
    types = [item.children for item in items if not isinstance(item, str)]
    if len(types) > 1:
        raise unexpected("type", types[1][0].line)
    kind, count, listed = types[0] if types else ("discrete", None, None)
    if kind.lower() != "discrete":
        return DeclaredNode(name, kind=KINDS.get(kind.lower(), str(kind)))
    states = _names((listed or "")[1:-1], lambda names: len(names) == int(count or 0))
    if count and len(states) != int(count):
        raise Problem(
            "Line {line:d}: “{node}” declares {declared} states, but lists {n}.",
            line=count.line,
            node=name,
            declared=int(count),
            n=len(states),
        )
    title, position = look(properties)
    return DeclaredNode(name, tuple(states), unquote(title), position)


def _definition(header: Any, entries: list[Any], declared: Container[str]) -> Definition:
    inside, bracket, after = header[1:].rpartition(")")
    names = _names(inside, lambda names: all(name in declared for name in names))
    if not (names and bracket) or after.strip():
        raise unexpected(header, header.line)
    return Definition(names[0], tuple(names[1:]), partial(_table, entries))


def _table(entries: list[Any], family: Family) -> Work[Floats]:
    whole: dict[str, Passage] = {}
    for entry in entries:
        if entry.type in whole:
            raise unexpected(entry, entry.line)
        if entry.type in ("TABLE", "DEFAULT"):
            whole[entry.type] = Passage(entry[len(entry.type) : -1], entry.line)
    table = partial(child_slowest, whole["TABLE"]) if "TABLE" in whole else None
    return labelled(family, whole.get("DEFAULT"), table, _rows(entries, len(family.parents)))


def _rows(entries: list[Any], parents: int) -> Iterator[tuple[list[str], Passage]]:
    for entry in entries:
        if entry.type == "ROW":
            labels, bracket, values = entry[1:-1].rpartition(")")
            if not bracket:
                raise unexpected(entry, entry.line)
            yield _names(labels, lambda names: len(names) == parents), Passage(values, entry.line)


def write(network: DrawnNetwork) -> Work[str]:
    lines = ["network unknown {", "}"]
    spelt = {variable.name: variable.states for variable in network.variables}
    for name, states in spelt.items():
        lines += [
            f"variable {name} {{",
            f"  type discrete [ {len(states)} ] {{ {', '.join(states)} }};",
            "  property position = ({:.0f}, {:.0f});".format(*network.positions[name]),
        ]
        if name in network.titles:
            lines.append(f"  property label = {quote(network.titles[name])};")
        lines.append("}")
    for variable in network.variables:
        rows = yield from written_rows(variable.cpt, ", ")
        if variable.parents:
            lines.append(f"probability ( {variable.name} | {', '.join(variable.parents)} ) {{")
            labels = product(*(spelt[parent] for parent in variable.parents))
            lines += [f"  ({', '.join(at)}) {row};" for at, row in zip(labels, rows, strict=True)]
        else:
            lines += [f"probability ( {variable.name} ) {{", f"  table {rows[0]};"]
        lines.append("}")
    return "\n".join(lines) + "\n"
