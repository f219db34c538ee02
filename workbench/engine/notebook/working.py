"""A Term's working on one line, with its operands' folded beneath it."""

import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import islice

from workbench.engine import operations as op
from workbench.engine.message import render
from workbench.engine.term import Symbols, Term

MOST_PARTS = 24
MOST_TERMS = 400
"""In the whole tree of operands, which may have millions."""

_OPENINGS = {
    "_[": ("<sub>", "</sub>"),
    "^[": ("<sup>", "</sup>"),
    "sqrt[": ("√(", ")"),
    "frac[": ("(", ")"),
    "[": ("[", "]"),
}
_BINDING = {op.SUM: 1, op.DIFFERENCE: 1, op.NEGATION: 1, op.PRODUCT: 2, op.QUOTIENT: 2, op.POWER: 3}


def term_html(term: Term, room: int = MOST_TERMS) -> str:
    """
    >>> from workbench.engine import beta_binomial
    >>> re.sub("<.*?>", "", term_html(beta_binomial(6, 10).mle).splitlines()[0])
    'MLE: θMLE = k / n = 6 / 10 = 0.600'
    """
    lines = [f"<div>{_equation(term)}</div>"]
    if term.sentence:
        lines.append(f"<div><small>{words_html(term.sentence)}</small></div>")
    operands = list({each.path: each for each in islice(term.operands(), MOST_PARTS)}.values())
    for operand in operands if len(operands) < room else ():
        name = _equation(operand, worked=False)
        inner = term_html(operand, (room - 1) // len(operands))
        lines.append(
            f'<details style="margin-left: 1.5em"><summary style="display: list-item">{name}'
            f"</summary>{inner}</details>"
        )
    return "\n".join(lines)


def words_html(words: object) -> str:
    def special(value: object) -> str | None:
        return _notation(value) if isinstance(value, Symbols) else None

    return render(words, escape=escape, special=special)


def _notation(notation: Symbols | str) -> str:
    symbols = Symbols(notation) if isinstance(notation, str) else notation
    arguments, pieces, closings = dict(symbols.arguments), [], []
    for token in re.findall(r"\{\w+\}|(?:frac|sqrt|[_^])?\[|\]\[?|.", symbols.template):
        if token in _OPENINGS:
            pieces.append(_OPENINGS[token][0])
            closings.append(_OPENINGS[token][1])
        elif token == "][":
            pieces.append(") / (")
        elif token == "]" and closings:
            pieces.append(closings.pop())
        else:
            pieces.append(words_html(arguments.get(token[1:-1], token)))
    return "".join(pieces)


def _equation(term: Term, worked: bool = True) -> str:
    sides = [_notation(term.symbol)]
    if worked:
        sides.append(_notation(term.formula))
    if worked and term.operation:
        if not term.formula and any(term.operands()):
            sides.append(_formula(term, _symbol))
        sides.append(_formula(term, _digits))
    sides = [side for side in dict.fromkeys(sides) if side not in ("", _digits(term))]
    relation = " ≈ " if term.is_rounded() else " = "
    left = f"{words_html(term.label)}: " * bool(term.label) + " = ".join(sides)
    return f"{left}{relation * bool(sides)}<b>{_digits(term)}</b>"


def _symbol(term: Term) -> str:
    return _notation(term.symbol) or words_html(term.label) or _digits(term)


def _digits(term: Term) -> str:
    return escape(term.text())


def _formula(term: Term, leaf: Callable[[Term], str]) -> str:
    operation, parts = term.operation, term.parts
    assert operation

    def piece(part: Term, least: int) -> str:
        """In parentheses, unless it binds at least so tightly."""
        if part.operation and not part.path:
            written, binding = _formula(part, leaf), _BINDING.get(part.operation, 4)
        else:
            written = leaf(part)
            binding = 1 if re.search("[−+×]", re.sub(r"\(.*\)", "", written)) else 4
        return written if binding >= least else f"({written})"

    def pieces(first: int, rest: int) -> Sequence[str]:
        found = [piece(part, rest if i else first) for i, part in enumerate(parts[:MOST_PARTS])]
        return [*found, "…"] if len(parts) > MOST_PARTS else found or [_digits(term)]

    if operation is op.NEGATION:
        return f"−{piece(parts[0], 2)}"
    if operation is op.POWER:
        return "{}<sup>{}</sup>".format(*pieces(4, 0))
    if binding := _BINDING.get(operation):
        return f" {operation.name} ".join(
            pieces(3, 3) if operation is op.QUOTIENT else pieces(binding, 2)
        )
    return f"{escape(operation.name)}({', '.join(pieces(0, 0))})"
