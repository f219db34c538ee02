"""Cuts a formula into pieces between which a browser or TeX may break the line."""

from collections.abc import Iterator
from unicodedata import east_asian_width

from workbench.results.notation import (
    Fenced,
    Fraction,
    Node,
    Operand,
    Root,
    Row,
    Script,
    Sign,
    Text,
    row,
)

_WIDEST = 64
"""The characters that a piece may span."""


def breadth(content: str | Node | None) -> int:
    """Roughly, in Latin characters."""
    match content:
        case str():
            return sum(2 if east_asian_width(c) in "WF" else 1 for c in content)
        case Text(words):
            return breadth(words)
        case Sign():
            return 3
        case Row(items):
            return sum(map(breadth, items))
        case Fraction(above, below):
            return max(breadth(above), breadth(below))
        case Script(base, below, above):
            return breadth(base) + max(breadth(below), breadth(above))
        case Root(inner) | Fenced(inner):
            return breadth(inner) + 2
        case Operand(_, inner):
            return breadth(inner)
    return 0


def pieces(node: Node) -> list[Node]:
    """Each but the first starts with a sign or, in a long product, a space.

    P(a = b) stays whole, unless it is very long.
    """
    runs: list[list[Node]] = [[]]
    depth = 0
    for item in _opened(node):
        if isinstance(item, Sign) and runs[-1]:
            wide = breadth(Row(tuple(runs[-1]))) > _WIDEST // 2
            # A sum of short products breaks between them.
            if wide or (item.text != "×" and (depth <= 0 or item.text in "+−")):
                runs.append([])
        elif item == Text(" ") and depth <= 0 and breadth(Row(tuple(runs[-1]))) > _WIDEST // 2:
            runs.append([])
        elif isinstance(item, Text) and item.text in ("(", ")"):
            depth += 1 if item.text == "(" else -1
        runs[-1].append(item)
    return [row(*run) for run in runs]


def _opened(node: Node) -> Iterator[Node]:
    """In one row. What is too wide to stack is written along the line."""
    wide = breadth(node) > _WIDEST
    match node:
        case Row(items):
            for item in items:
                yield from _opened(item)
        case Operand(_, inner):
            yield from _opened(inner)
        case Fraction(above, below) if wide:
            yield from (*_in_parentheses(above), Sign("/"), *_in_parentheses(below))
        case Root(inner) if wide:
            yield Text("√")
            yield from _in_parentheses(inner)
        case Fenced(inner) if wide:
            yield from _in_parentheses(inner)
        case _:
            yield node


def _in_parentheses(node: Node) -> list[Node]:
    items = list(_opened(node))
    return items if len(items) == 1 else [Text("("), *items, Text(")")]
