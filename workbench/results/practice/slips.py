"""What a number comes to under each common slip that no setting stands for."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal

from workbench.engine import operations as op
from workbench.engine.answers import exact_value
from workbench.engine.message import Message
from workbench.engine.term import Term, apply, ln

from .conventions import BASE_TWO, N_FOR_ONE_LESS, ONE_LESS_FOR_N

Slip = tuple[Message, Term]

_POSTERIOR = re.compile(r"^(posterior|belief)/|/(posterior|share|gamma|answer)/")
_DEEPEST = 6
_MLE = Message("no prior (the maximum-likelihood estimate)")
_MAP, _MEAN = Message("the posterior’s mode (the MAP estimate)"), Message("the posterior’s mean")
_MISTAKEN_FOR = {
    "coin/mle": {"coin/map": _MAP, "coin/mean": _MEAN},
    "coin/map": {"coin/mle": _MLE, "coin/mean": _MEAN},
    "coin/mean": {"coin/mle": _MLE, "coin/map": _MAP},
    "normal/map": {"normal/mle": _MLE},
    "normal/mean": {"normal/mle": _MLE},
    "normal/unbiased": {"normal/variance": N_FOR_ONE_LESS},
    "normal/variance": {"normal/unbiased": ONE_LESS_FOR_N},
}


def slips(term: Term, find: Callable[[str], Term | None]) -> Iterator[Slip]:
    """`find` gives another Term of the same view."""
    if term.value:
        yield Message("the opposite sign"), -term
    if _POSTERIOR.search(term.path) and (inner := _unwrapped(term)).operation is op.QUOTIENT:
        yield (
            Message("the joint in place of the posterior (not divided by the total)"),
            inner.parts[0],
        )
    if term.value and _is_logarithm(term):
        for name, base in ((BASE_TWO, 2), (Message("logarithms in base 10"), 10)):
            yield name, term / ln(base)
    for path, name in _MISTAKEN_FOR.get(term.path, {}).items():
        if other := find(path):
            yield name, other


def near_misses(term: Term, unit: Decimal) -> Iterator[tuple[Message, Decimal]]:
    """The right working, written down carelessly. `unit` is that of the last typed digit."""
    value = exact_value(term)
    if value and unit and abs(value / unit) < 10**20:
        yield Message("the last digit cut off, not rounded"), value // unit * unit
    if value and unit and 0 < value <= 1:
        yield Message("a percentage without its % sign"), 100 * value
    for places in (3, 2, 4) if term.operation else ():
        with suppress(ArithmeticError, ValueError):
            if number := exact_value(_from_rounded(term, places)):
                yield Message("each part rounded first"), number


def _from_rounded(term: Term, places: int) -> Term:
    def part(each: Term) -> Term | float:
        if each.path:
            return round(each.value, places) or each.value
        return _from_rounded(each, places) if each.operation else each

    assert term.operation
    return apply(term.operation, *map(part, term.parts))


def _unwrapped(term: Term) -> Term:
    while term.operation is op.SUM and len(term.parts) == 1:
        term = term.parts[0]
    return term


def _is_logarithm(term: Term, depth: int = _DEEPEST) -> bool:
    """Whether another base would scale it as it scales a logarithm."""
    if term.operation is op.LN or not depth:
        return term.operation is op.LN
    if term.operation in (op.SUM, op.DIFFERENCE, op.NEGATION):
        parts = [part for part in term.parts if part.value][:2]
        return bool(parts) and all(_is_logarithm(part, depth - 1) for part in parts)
    if term.operation in (op.PRODUCT, op.QUOTIENT) and len(term.parts) == 2:
        first, second = (_is_logarithm(part, depth - 1) for part in term.parts)
        return first != second and (first or term.operation is op.PRODUCT)
    return False
