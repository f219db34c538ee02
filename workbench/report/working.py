"""A Term's working: its symbol, the formula in symbols, the same with values, and the result."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from workbench.engine import operations as op
from workbench.engine.message import Message
from workbench.engine.term import Term, exp, ln, total
from workbench.language import text
from workbench.results.display import Display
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
    typeset,
)

MOST_SYMBOLS = 6
MOST_VALUES = 60
"""A longer sum or product shows its first parts and its last."""

# How tightly a piece of a formula binds, which decides its parentheses.
_SUM, _PRODUCT, _STACKED, _ATOM = range(4)

_Piece = tuple[Node, int]


@dataclass(frozen=True)
class Side:
    relation: str
    node: Node


@dataclass(frozen=True)
class Working:
    term: Term
    left: Node
    sides: tuple[Side, ...]
    """The last is the result."""

    @property
    def equation(self) -> Row:
        sides = (node for side in self.sides for node in (Sign(side.relation), side.node))
        whole = row(self.left, *sides)
        assert isinstance(whole, Row)
        return whole


def working(term: Term, display: Display, most: int = MOST_VALUES, general: bool = True) -> Working:
    """Unless it is `general`, the formula in symbols is left out."""
    left = symbol_of(term)
    sides: list[Side] = []
    if term.formula and general:
        sides.append(Side("=", typeset(term.formula)))
    rounded = False
    if term.operation:
        if general and not term.formula:
            sides.append(Side("=", _formula(term, _symbol, MOST_SYMBOLS)[0]))

        def value(operand: Term) -> _Piece:
            nonlocal rounded
            fraction = _whole_fraction(operand, display)
            rounded |= not fraction and operand.is_rounded(display.decimals)
            return (fraction, _STACKED) if fraction else _digits(operand, display)

        values = _formula(_in_logs(term), value, most)[0]
        sides.append(Side("≈" if rounded else "=", values))
        fraction = _whole_fraction(term, display)
        if fraction and not all(part.path for part in term.parts):
            sides.append(Side("=", fraction))
    rounded |= term.is_rounded(display.decimals)
    result = Side("≈" if rounded else "=", Text(display.number(term)))
    lone = len(sides) == 1 + general and not (term.formula and general)
    if lone and _bare(sides[-1].node) == result.node:
        # A lone operand's digits are the result's.
        sides.pop()
    kept = {_bare(side.node): side for side in reversed(sides) if _bare(side.node) != left}
    return Working(term, left, (*reversed(kept.values()), result))


def symbol_of(term: Term) -> Node:
    return typeset(term.symbol) if term.symbol else Text(text(term.label))


def _symbol(term: Term) -> _Piece:
    if not term.symbol and not term.path:
        return _digits(term, Display())
    node = symbol_of(term)
    return node, _SUM if _has_loose_sign(node) else _ATOM


def _has_loose_sign(node: Node) -> bool:
    """Whether a symbol such as 1 − p needs parentheses as a factor. P(x = 1) does not."""
    depth = 0
    for item in node.items if isinstance(node, Row) else ():
        if isinstance(item, Text):
            depth += item.text.count("(") - item.text.count(")")
        elif isinstance(item, Sign) and depth == 0:
            return True
    return False


def _digits(term: Term, display: Display) -> _Piece:
    digits = display.number(term)
    return Text(digits), _SUM if digits[0] == "−" else _PRODUCT if "×" in digits else _ATOM


def _whole_fraction(term: Term, display: Display) -> Node | None:
    fraction = None if display.hides(term) else term.fraction()
    if not fraction or "." in fraction or any(map(display.hides, term.operands())):
        return None
    return Fraction(*map(Text, fraction.split("/", 1)))


def _in_logs(term: Term) -> Term:
    """A product too small for a float is worked as a sum of logarithms."""
    if term.operation is op.PRODUCT and term.extreme_log is not None and len(term.parts) > 2:
        return exp(total(map(ln, term.parts)))
    return term


def _formula(term: Term, leaf: Callable[[Term], _Piece], most: int) -> _Piece:
    def piece(part: Term, least: int = _SUM) -> Node:
        inline = part.operation and not part.path
        node, binding = _formula(part, leaf, most) if inline else leaf(part)
        node = Operand(part, node) if part.path else node
        return Fenced(node) if binding < least else node

    def chain(sign: str, first: int, rest: int) -> Node:
        long = len(parts) > most
        shown = [*parts[: most // 2], parts[-1]] if long else parts
        nodes = [piece(part, rest if i else first) for i, part in enumerate(shown)]
        if long:
            more = Message("… {n} more …", n=len(parts) - len(shown))
            nodes.insert(-1, Text("…" if most <= MOST_SYMBOLS else text(more)))
        return _joined(nodes, Sign(sign))

    operation, parts = term.operation, term.parts
    assert operation
    if operation in (op.SUM, op.PRODUCT) and len(parts) < 2:
        return (piece(parts[0]), _SUM) if parts else (Text(f"{term.value:g}"), _ATOM)
    if operation in (op.SUM, op.DIFFERENCE):
        return chain(operation.name, _SUM, _PRODUCT), _SUM
    if operation is op.PRODUCT:
        return chain("×", _PRODUCT, _PRODUCT), _PRODUCT
    if operation is op.NEGATION:
        return row(Text("−"), piece(parts[0], _PRODUCT)), _SUM
    if operation is op.QUOTIENT:
        return Fraction(piece(parts[0]), piece(parts[1])), _STACKED
    if operation is op.POWER:
        return Script(piece(parts[0], _ATOM), above=piece(parts[1])), _STACKED
    if operation is op.ROOT:
        return Root(piece(parts[0])), _STACKED
    if operation is op.LN:
        return row(Text("ln "), piece(parts[0], _STACKED)), _PRODUCT
    return row(Text(operation.name), Fenced(_joined(map(piece, parts), Text(", ")))), _ATOM


def _joined(nodes: Iterable[Node], between: Node) -> Node:
    return row(*[item for node in nodes for item in (between, node)][1:])


def _bare(node: Node) -> Node:
    return node.inner if isinstance(node, Operand) else node
