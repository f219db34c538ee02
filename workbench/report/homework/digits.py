"""Numbers and symbols as a book prints them."""

import math
from dataclasses import replace
from fractions import Fraction as Ratio
from itertools import islice

from workbench.engine.rounding import is_rounded
from workbench.engine.term import Term, constant
from workbench.report.working import symbol_of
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
)

_LARGEST_DENOMINATOR = 999
_MOST_FRACTIONS = 8
_LOWERED = dict(zip("0123456789ijkt,", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₜ,", strict=True))
_RAISED = dict(zip("0123456789−*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻*", strict=True))


def unpadded(term: Term) -> Term:
    """A number that ends within six digits is written out: 0.6 and 0.03087, not 0.600 or 0.0309."""
    value = term.value
    if term.style == "percent" and 0 < value < 1e-4:
        return replace(term, style="auto")
    if term.style != "auto" or term.extreme_log is not None or not 1e-4 <= abs(value) < 1000:
        return term
    return term if is_rounded(value, "exact") or term.places else replace(term, style="exact")


def ratio_of(term: Term) -> tuple[int, int] | None:
    """The fraction, unreduced if it was counted, of a number that has a short one."""
    own = term.fraction() or ""
    if own.replace("/", "").isdecimal():
        above, below = map(int, own.split("/"))
        return (above, below) if below > 1 else None
    if not 0 < term.value < 1000 or not is_rounded(term.value, "exact"):
        return None
    found = Ratio(term.value).limit_denominator(_LARGEST_DENOMINATOR)
    exact = found.denominator > 1 and math.isclose(found, term.value, rel_tol=1e-14)
    return (found.numerator, found.denominator) if exact else None


def for_paper(term: Term) -> Term:
    """With each operand as a fraction or as a plain decimal, and never as a percentage.

    A fraction that was not counted is used only where it makes the whole line exact.
    """
    operands = [*islice(term.operands(), _MOST_FRACTIONS + 1)]
    exact = len(operands) <= _MOST_FRACTIONS and all(
        ratio_of(each) or not is_rounded(each.value, "exact") for each in operands
    )

    def operand(part: Term) -> Term:
        if not part.path:
            return replace(part, source=tuple(map(operand, part.parts))) if part.operation else part
        if part.style == "percent":
            part = replace(part, style="auto")
        if exact and (ratio := ratio_of(part)):
            quotient = constant(ratio[0]) / constant(ratio[1])
            return replace(part, operation=quotient.operation, source=quotient.parts)
        return unpadded(part)

    return replace(unpadded(term), source=tuple(map(operand, term.parts)))


def decimal(term: Term, display: Display) -> str:
    return display.number(unpadded(term))


def short(term: Term, display: Display) -> str:
    """For a cell of a table."""
    ratio = None if term.style == "percent" else ratio_of(term)
    return f"{ratio[0]}/{ratio[1]}" if ratio else decimal(term, display)


def name_of(term: Term) -> str:
    return flat(symbol_of(term))


def flat(node: Node) -> str:
    """As plain text. A subscript that has no lowered letters stands in parentheses."""
    match node:
        case Text(words):
            return words
        case Sign(sign):
            return f" {sign} "
        case Row(items):
            return "".join(map(flat, items))
        case Fraction(above, below):
            return f"({flat(above)})/({flat(below)})"
        case Script(base, below, above):
            return flat(base) + _script(below, _LOWERED, "") + _script(above, _RAISED, "^")
        case Root(inner):
            return f"√({flat(inner)})"
        case Fenced(inner):
            return f"({flat(inner)})"
        case Operand(_, inner):
            return flat(inner)


def _script(node: Node | None, letters: dict[str, str], mark: str) -> str:
    words = flat(node) if node else ""
    return (
        "".join(map(letters.__getitem__, words)) if {*words} <= {*letters} else f"{mark}({words})"
    )
