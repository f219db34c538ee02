"""A number that knows where it comes from.

Arithmetic on Terms builds the formula while it computes the value, so the two cannot disagree.
A *named* Term has a path, and can be clicked, hidden and opened. The unnamed Terms between two
named ones are the shape of the formula.

>>> k, n = given("k", 6, "heads", "k"), given("n", 10, "tosses", "n")
>>> mle = (k / n).named("mle", "MLE", "θ_[MLE]")
>>> float(mle), mle.fraction(), [operand.path for operand in mle.operands()]
(0.6, '6/10', ['k', 'n'])
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from functools import cached_property
from numbers import Real
from typing import Any

from . import operations as op
from .message import Message, Words
from .operations import Operation
from .public import offering
from .rounding import DECIMALS, Style, is_rounded, write_from_log, write_number
from .tables.table import Rows


class Symbols(Message):
    """Mathematics with arguments: `Symbols("P({name} = {state})", name=..., state=...)`.

    The template is not translated. It knows `x_[sub]`, `x^[sup]`, `frac[above][below]` and
    `sqrt[x]`, and sets lone letters in italics. Arguments are plain text (or Messages, or other
    Symbols), so users' names go there. A plain str serves as a template with no arguments.
    """


Notation = Symbols | str


@dataclass(frozen=True)
class DerivationStep:
    """One line of algebra on the way to a formula."""

    remark: Message
    line: Notation


@offering("value", "log", "label", "fraction")
@dataclass(frozen=True, eq=False, repr=False)
class Term:
    """A number with its working. It adds, multiplies, compares, rounds and formats as one.

    `value` or `float(term)` is the number, and `log` its logarithm, which holds even where the
    number is too small for a float. Two Terms are equal only if they are the same one, and a Term
    is true even at 0, so that `if term` tests for None.
    """

    value: float
    operation: Operation | None = None
    source: tuple[Term, ...] | Callable[[], Iterable[Term]] = ()
    extreme_log: float | None = None
    """The logarithm of a value too small or too large for a float."""
    path: str = ""
    """Unique within a tab, and the same in every language and for every setting of a slider."""
    label: Words = ""
    symbol: Notation = ""
    formula: Notation = ""
    """The formula in symbols, where one with Σ or ∏ reads better than the parts' own symbols."""
    sentence: Message | None = None
    derivation: tuple[DerivationStep, ...] = ()
    style: Style = "auto"
    answer: bool = False
    """Whether the number is covered while the answers are hidden."""
    rows: Rows | None = None
    places: int | None = None
    """Its decimals at the usual setting, where its own size is no guide to them."""

    def named(
        self,
        path: str,
        label: Words,
        symbol: Notation = "",
        sentence: Message | None = None,
        *,
        formula: Notation = "",
        derivation: Iterable[DerivationStep] = (),
        style: Style = "auto",
        answer: bool = True,
    ) -> Term:
        """This number as a result of its own. With no symbol, the label stands in formulas."""
        return replace(
            apply(op.SUM, self) if self.path else self,
            path=path,
            label=label,
            symbol=symbol,
            sentence=sentence,
            formula=formula,
            derivation=tuple(derivation),
            style=style,
            answer=answer,
        )

    @cached_property
    def parts(self) -> tuple[Term, ...]:
        return tuple(self.source()) if callable(self.source) else self.source

    def operands(self) -> Iterator[Term]:
        """The named Terms that this one's formula shows, in order."""
        for part in self.parts:
            if part.path:
                yield part
            else:
                yield from part.operands()

    @property
    def log(self) -> float:
        if self.extreme_log is not None:
            return self.extreme_log
        return math.log(self.value) if self.value else -math.inf

    def text(self, decimals: int = DECIMALS) -> str:
        if self.extreme_log is None:
            return write_number(self.value, self.style, decimals, self.places)
        if self.style == "percent":
            return write_number(math.ulp(0), self.style, decimals)
        return write_from_log(self.extreme_log, decimals)

    def is_rounded(self, decimals: int = DECIMALS) -> bool:
        rounded = is_rounded(self.value, self.style, decimals, self.places)
        return rounded or self.extreme_log is not None

    def fraction(self) -> str | None:
        """A quotient of short exact numbers, unreduced: 6/8. None for anything else."""
        if self.operation is not op.QUOTIENT:
            return None
        above, below = self.parts
        if all(1 <= value < 1e15 and value.is_integer() for value in (above.value, below.value)):
            return f"{above.value:.0f}/{below.value:.0f}"
        if any(p.extreme_log is not None or is_rounded(p.value, "exact") for p in self.parts):
            return None
        sides = [write_number(part.value, "exact") for part in self.parts]
        return "/".join(sides) if all(len(s.partition(".")[2]) <= 3 for s in sides) else None

    def __float__(self) -> float:
        return self.value

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Term({self.label}: {self.value!r})" if self.label else f"Term({self.value!r})"

    def _repr_html_(self) -> str:
        from .notebook.working import term_html

        return term_html(self)

    def __format__(self, spec: str) -> str:
        if not spec:
            return self.text()
        if self.extreme_log is not None and spec[-1] in "eEgG":
            return format(Decimal(self.log).exp(Context(15, None, MIN_EMIN, MAX_EMAX)), spec)
        whole = spec[-1] == "d" and self.value % 1 == 0
        return format(int(self.value) if whole else self.value, spec)

    def __round__(self, digits: int | None = None) -> float:
        return round(self.value, digits)

    def __int__(self) -> int:
        return int(self.value)

    def __abs__(self) -> Term:
        return -self if self.value < 0 else self

    def __eq__(self, other: object) -> bool:
        # Two Terms of one value have different workings, which the window must tell apart.
        return self is other if isinstance(other, Term) else self._compare(operator.eq, other)

    def __hash__(self) -> int:
        return hash(self.value)

    def __lt__(self, other: Term | float) -> bool:
        return self._compare(operator.lt, other)

    def __le__(self, other: Term | float) -> bool:
        return self._compare(operator.le, other)

    def __gt__(self, other: Term | float) -> bool:
        return self._compare(operator.gt, other)

    def __ge__(self, other: Term | float) -> bool:
        return self._compare(operator.ge, other)

    def _compare(self, holds: Callable[[Any, Any], bool], other: object) -> bool:
        """Numbers that a float cannot hold go by their logarithms."""
        if not isinstance(other, Term | Real):
            return NotImplemented
        value = other.value if isinstance(other, Term) else other
        if self.extreme_log is None and getattr(other, "extreme_log", None) is None:
            return bool(holds(self.value, value))
        that = other if isinstance(other, Term) else Term(float(other))
        if self.value >= 0 and that.value >= 0:
            return holds(self.log, that.log)
        return holds(self.value, that.value)

    def __add__(self, other: Term | float) -> Term:
        return apply(op.SUM, self, other)

    def __radd__(self, other: float) -> Term:
        return apply(op.SUM, other, self)

    def __sub__(self, other: Term | float) -> Term:
        return apply(op.DIFFERENCE, self, other)

    def __rsub__(self, other: float) -> Term:
        return apply(op.DIFFERENCE, other, self)

    def __mul__(self, other: Term | float) -> Term:
        return apply(op.PRODUCT, self, other)

    def __rmul__(self, other: float) -> Term:
        return apply(op.PRODUCT, other, self)

    def __truediv__(self, other: Term | float) -> Term:
        return apply(op.QUOTIENT, self, other)

    def __rtruediv__(self, other: float) -> Term:
        return apply(op.QUOTIENT, other, self)

    def __pow__(self, other: Term | float) -> Term:
        return apply(op.POWER, self, other)

    def __neg__(self) -> Term:
        return apply(op.NEGATION, self)


def given(
    path: str,
    value: float,
    label: Words,
    symbol: Notation = "",
    sentence: Message | None = None,
    *,
    style: Style = "exact",
) -> Term:
    """A leaf that the user set."""
    return Term(float(value), path=path, label=label, symbol=symbol, sentence=sentence, style=style)


def constant(value: float, symbol: str = "") -> Term:
    """A number that belongs to the formula, such as 2 or π."""
    return Term(float(value), symbol=symbol, style="exact")


PI = constant(math.pi, "π")


def apply(operation: Operation, *parts: Term | float) -> Term:
    terms = tuple(part if isinstance(part, Term) else constant(part) for part in parts)
    value, extreme_log = op.evaluate(operation, terms)
    return Term(value, operation, terms, extreme_log)


def lazy(operation: Operation, value: float, parts: Callable[[], Iterable[Term]]) -> Term:
    """A value computed in bulk, whose parts are made only when someone opens it."""
    return Term(float(value), operation, parts)


def lazy_from_log(operation: Operation, log: float, parts: Callable[[], Iterable[Term]]) -> Term:
    """`lazy`, for a value that was computed as its logarithm."""
    value, extreme_log = op.from_log(float(log))
    return Term(value, operation, parts, extreme_log)


def total(parts: Iterable[Term | float]) -> Term:
    return apply(op.SUM, *parts)


def product(parts: Iterable[Term | float]) -> Term:
    return apply(op.PRODUCT, *parts)


def ln(part: Term | float) -> Term:
    return apply(op.LN, part)


def exp(part: Term | float) -> Term:
    return apply(op.EXP, part)


def sqrt(part: Term | float) -> Term:
    return apply(op.ROOT, part)
