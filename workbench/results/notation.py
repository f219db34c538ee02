"""Typeset mathematics as a tree, which the Working panel and every export draw in their way."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from workbench.engine.term import Notation, Symbols, Term
from workbench.language import text

from .display import Display


@dataclass(frozen=True)
class Text:
    text: str
    italic: bool = False


@dataclass(frozen=True)
class Sign:
    """An operator or a relation, with space around it. A line may break before it."""

    text: str


@dataclass(frozen=True)
class Row:
    items: tuple[Node, ...]


@dataclass(frozen=True)
class Fraction:
    above: Node
    below: Node


@dataclass(frozen=True)
class Script:
    base: Node
    below: Node | None = None
    above: Node | None = None


@dataclass(frozen=True)
class Root:
    inner: Node


@dataclass(frozen=True)
class Fenced:
    """In parentheses that grow with their content."""

    inner: Node


@dataclass(frozen=True)
class Operand:
    """Stands for a Term, which a click opens."""

    term: Term
    inner: Node


Node = Text | Sign | Row | Fraction | Script | Root | Fenced | Operand

_TOKEN = re.compile(
    r"\{\w+\}|frac\[|sqrt\[|[_^]\[|\]\[|[][]| [=≈∝+−×·<>≤≥→⇒] "
    r"|.[\u0300-\u036f]|[A-Za-z]+|[α-ω]|[\d.]+|.",
    re.DOTALL,
)


def row(*items: Node) -> Node:
    flat = [i for item in items for i in (item.items if isinstance(item, Row) else (item,))]
    return flat[0] if len(flat) == 1 else Row(tuple(flat))


def digits(term: Term) -> Operand:
    """A Term's number, which `with_digits` writes once the decimals and the hiding are known."""
    return Operand(term, Row(()))


def with_digits(node: Node, display: Display) -> Node:
    match node:
        case Operand(term, Row(())):
            return Operand(term, Text(display.number(term)))
        case Row(items):
            return Row(tuple(with_digits(item, display) for item in items))
        case Fraction(above, below):
            return Fraction(with_digits(above, display), with_digits(below, display))
    return node


def operands_of(node: Node) -> Iterator[Term]:
    """The Terms that `digits` has put in."""
    match node:
        case Operand(term, _):
            yield term
        case Row(items):
            for item in items:
                yield from operands_of(item)
        case Fraction(above, below):
            yield from (*operands_of(above), *operands_of(below))


def typeset(notation: Notation) -> Node:
    """The tree of a formula written as `Symbols` describes."""
    symbols = Symbols(notation) if isinstance(notation, str) else notation
    return _group(iter(_TOKEN.findall(symbols.template)), dict(symbols.arguments))


def _group(tokens: Iterator[str], arguments: dict[str, object]) -> Node:
    """The nodes up to the bracket that closes this group."""
    items: list[Node] = []
    for token in tokens:
        if token in ("]", "]["):
            break
        if token == "frac[":
            items.append(Fraction(_group(tokens, arguments), _group(tokens, arguments)))
        elif token == "sqrt[":
            items.append(Root(_group(tokens, arguments)))
        elif token == "[":
            items += [Text("["), _group(tokens, arguments), Text("]")]
        elif token in ("_[", "^["):
            base, script = items.pop() if items else Text(""), _group(tokens, arguments)
            held = base if isinstance(base, Script) else Script(base)
            below, above = (script, held.above) if token == "_[" else (held.below, script)
            items.append(Script(held.base, below, above))
        elif token[0] == "{" and token[1:-1] in arguments:
            value = arguments[token[1:-1]]
            if isinstance(value, tuple):
                # Mathematics keeps its comma in Chinese too.
                value = ", ".join(map(text, value))
            items.append(typeset(value) if isinstance(value, Symbols) else Text(text(value)))
        elif len(token) == 3 and token[0] == " ":
            items.append(Sign(token[1]))
        else:
            items.append(
                Text(token, italic=bool(re.fullmatch("[A-Za-zα-ω][\u0300-\u036f]?", token)))
            )
    return row(*items)
