"""Netica's DNE, old and new. It is read, and not written."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from workbench.engine.message import Message, Problem, Words
from workbench.engine.tables.table import Floats
from workbench.engine.work import Work

from .cpts import (
    NUMBER,
    Family,
    Passage,
    certain,
    check_brackets,
    check_count,
    intervals,
    numbers,
    results_in,
)
from .declarations import (
    CONTINUOUS,
    DYNAMIC,
    KINDS,
    Declarations,
    DeclaredNode,
    Definition,
    check_one_network,
    check_states,
    from_equations,
    point,
    some,
)
from .syntax import C_COMMENT, STRING, parse, unexpected, unquote

GRAMMAR = rf"""
start: block*
block: WORD+ "{{" (block | field | table)* "}}" ";"?
field: WORD "=" _value? ";"
table: TABLE_NAME TABLE ";"
_value: STRING | WORD | object | "(" (_value | COMMA)* ")"
object: WORD "{{" (block | field)* "}}"
TABLE_NAME.2: /(?:probs|functable)\s*+=/i
TABLE.2: /[^{{}}=;"]++/
WORD: /[^\s(){{}}=;,"]++/
STRING: /{STRING}/
COMMA: ","
"""
CONSTANT = Message("constant")
SAID_ONCE = ("states", "parents", "probs", "functable")


@dataclass(frozen=True)
class Block:
    kind: str
    name: str
    fields: dict[str, list[Any]]
    blocks: list["Block"]

    def items(self, field: str) -> list[str]:
        """A field's values. One left out between commas keeps its place, as empty text."""
        found, previous = [], ","
        for token in self.fields.get(field, ()):
            if isinstance(token, str) and (token != "," or previous == ","):
                found.append("" if token == "," else unquote(token))
            previous = token
        return found

    def word(self, field: str) -> str:
        return "".join(self.items(field)).lower()


def read(text: str) -> Work[Declarations]:
    tree = yield from parse(text, GRAMMAR, C_COMMENT)
    networks = [block for block in map(_block, tree.children) if block.kind == "bnet"]
    check_one_network(len(networks))
    blocks = [block for network in networks for block in network.blocks if block.kind == "node"]
    parents = {parent for block in blocks for parent in block.items("parents")}
    draft = Declarations()
    captions, computed, observed = [], [], []
    for block in blocks:
        if block.word("kind") == "constant" and block.name not in parents:
            captions.append(block.name)
            continue
        draft.nodes.append(_node(block))
        if table := block.fields.get("probs") or block.fields.get("functable"):
            passage = Passage(table[0], table[0].line)
            check_brackets(passage)
            if "probs" in block.fields:
                fill = partial(_probabilities, passage, draft.notes)
            else:
                fill = partial(_function, passage, block)
            draft.definitions.append(Definition(block.name, tuple(block.items("parents")), fill))
        if block.word("equation"):
            computed.append(block.name)
        if block.word("evidence"):
            observed.append(block.name)
        yield 1
    if captions:
        draft.notes.append(
            Message("Constants and captions were left out: {nodes}.", nodes=some(captions))
        )
    if observed:
        draft.notes.append(
            Message("The file's findings were not entered for: {nodes}.", nodes=some(observed))
        )
    return from_equations(draft, computed)


def _block(tree: Any) -> Block:
    heading = [str(item) for item in tree.children if isinstance(item, str)]
    block = Block(heading[0].lower(), heading[-1], {}, [])
    if len(heading) > 2 and block.kind != "define":
        raise unexpected(" ".join(heading), tree.children[0].line)
    for item in tree.children[len(heading) :]:
        if item.data == "block":
            block.blocks.append(_block(item))
            continue
        token, *values = item.children
        key = token.rstrip("= \t\n").lower()
        if key in block.fields and key in SAID_ONCE:
            raise unexpected(token, token.line)
        block.fields[key] = values
    if block.word("kind") == "disconnected":
        raise _disconnected(block.name, tree.children[0].line)
    if "" in (parents := block.items("parents")):
        link = [*block.items("inputs"), *[""] * len(parents)][parents.index("")]
        raise _disconnected(link or f"? → {block.name}", tree.children[0].line)
    # Unknown blocks are skipped, but a misspelt node must not be.
    if block.kind not in ("node", "define") and {"probs", "functable"} & block.fields.keys():
        raise unexpected(" ".join(heading), tree.children[0].line)
    return block


def _disconnected(name: str, line: int) -> Problem:
    return Problem(
        "Line {line:d}: “{name}” is a disconnected link, which stands for a parent that the "
        "network lacks. In Netica, connect it to a node or delete it.",
        line=line,
        name=name,
    )


def _node(block: Block) -> DeclaredNode:
    centres = (point(inner.items("center")) for inner in block.blocks if inner.kind == "visual")
    states = _states(block)
    kind: Words | None = None
    if (declared := block.word("kind")) not in ("", "nature"):
        kind = (KINDS | {"constant": CONSTANT}).get(declared, declared)
    elif re.search("[1-9a-z]", block.word("delays")):
        kind = DYNAMIC
    elif block.word("discrete") == "false" and not states:
        kind = CONTINUOUS
    return DeclaredNode(
        block.name, states, "".join(block.items("title")), next(centres, None), kind
    )


def _states(block: Block) -> tuple[str, ...]:
    """The states' names, or else their titles, their levels or their numbers."""
    if names := block.items("states"):
        return tuple(names)
    labels = block.items("levels")
    if block.word("discrete") == "false":
        labels = list(intervals(labels))
    titles = block.items("statetitles")
    count = len(labels) or len(titles)
    if re.fullmatch("[0-9]{1,18}", declared := block.word("numstates")):
        check_states(block.name, count := int(declared))
    named = {i: name for names in (labels, titles) for i, name in enumerate(names) if name}
    return tuple(named.get(i, f"state{i}") for i in range(count))


def _probabilities(passage: Passage, notes: list[Message], family: Family) -> Work[Floats]:
    if passage.text.lstrip("( \t\n").startswith("#"):
        return (yield from certain(results_in(passage, family.name), family))
    # Negative zero marks the cells of a combination of the parents that cannot occur.
    values = yield from numbers(
        Passage(passage.text.replace("@imposs", "-0"), passage.line), family.name
    )
    states = len(family.states)
    if len(values) != family.rows * (states - 1):
        check_count(len(values), family.rows * states, family.name)
    cells = values.reshape(family.rows, -1)
    impossible = (np.signbit(cells) & (cells == 0)).all(axis=1) & ("@imposs" in passage.text)
    if cells.shape[1] < states:
        # Old files leave out each row's last number.
        rest = 1 - np.clip(cells, 0, 1).sum(axis=1)
        cells = np.column_stack([cells, np.maximum(rest, 0)])
    if impossible.any():
        cells[impossible] = 1 / states
        notes.append(
            Message("The rows of “{node}” marked impossible were made uniform.", node=family.name)
        )
    return cells


def _function(passage: Passage, block: Block, family: Family) -> Work[Floats]:
    """A deterministic node gives a state for each row, or a number on the scale of its levels."""
    results = results_in(passage, family.name)
    check_count(len(results), family.rows, family.name)
    levels = yield from numbers(Passage(" ".join(block.items("levels")), passage.line), family.name)
    states = {}
    for result in dict.fromkeys(results):
        if re.fullmatch(NUMBER, result):
            value = float(result)
            if block.word("discrete") == "false":
                low, high = np.minimum(levels[:-1], levels[1:]), np.maximum(levels[:-1], levels[1:])
                closed = (low == high) | (high == levels.max(initial=-np.inf))
                hits = (low <= value) & ((value < high) | (closed & (value == high)))
            else:
                hits = levels == value
            states[result] = f"#{hits.argmax()}" if hits.any() else result
            yield None
    return (yield from certain([states.get(result, result) for result in results], family))
