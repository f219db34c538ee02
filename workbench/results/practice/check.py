"""The verdict on a typed answer. A cause is named only if recomputing gives the typed digits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import combinations
from typing import Literal

from workbench.engine.answers import Answer, exact_value, read_answer
from workbench.engine.message import Message, Problem
from workbench.engine.term import Term
from workbench.engine.work import Work
from workbench.results.diagram import NetworkDiagram
from workbench.results.grid import LazyRows, TermGrid
from workbench.results.parts import Group, Panel
from workbench.results.result import Result
from workbench.results.secrets import Part
from workbench.results.view import result_of
from workbench.workspace.document import Document, ViewState
from workbench.workspace.table_store import TableStore

from .conventions import Convention, other_conventions
from .slips import near_misses, slips

Cause = tuple[Message, ...]
"""One convention or slip, or two together."""

_DIGITS_FOR_ONE, _DIGITS_FOR_TWO = 2, 3
"""The significant digits that an inexact answer needs before so many causes are named."""


@dataclass(frozen=True)
class Verdict:
    kind: Literal["right", "rough", "explained", "wrong"]
    words: Message
    """They never give the right number away."""
    causes: tuple[Cause, ...] = ()


def check(
    typed: str, trail: Sequence[Term], document: Document, view: ViewState, tables: TableStore
) -> Work[Verdict]:
    """The trail leads from a Term that the view shows, through operands, to the one asked for."""
    answer, value = read_answer(typed), exact_value(trail[-1])
    if value is None:
        raise Problem("This has no finite value to compare with.")
    if answer.equals(value):
        return Verdict("right", Message("Exactly right."))
    if answer.shows(value, _DIGITS_FOR_ONE):
        return Verdict("right", Message("Right, to the digits that you gave."))
    if answer.fits(value):
        return Verdict("rough", Message("Right as far as it goes. Give at least one more digit."))
    causes = yield from _causes(answer, trail, document, view, tables)
    said = [
        c[0] if len(c) == 1 else Message("{a}, together with {b}", a=c[0], b=c[1]) for c in causes
    ]
    if len(said) == 1:
        words = Message("Your number is what you get with {cause}.", cause=said[0])
    elif said:
        words = Message("Each of these gives your number: {causes}.", causes=_or(said))
    elif answer.digits < _DIGITS_FOR_ONE:
        words = Message("That is not it. With more digits, the cause may show.")
    else:
        words = Message("That is not it, and none of the usual conventions or slips gives it.")
    return Verdict("explained" if said else "wrong", words, tuple(causes))


def find_term(result: Result, path: str) -> Term | None:
    if result.status != "ready":
        return None
    shown = (*result.terms(), result.suggested, *result.given().terms)
    found = (term for term in shown if term and term.path == path)
    unlisted = (term for panel in result.panels.values() for term in _unlisted(panel, path))
    return next(found, None) or next(filter(None, unlisted), None)


def _causes(
    answer: Answer, trail: Sequence[Term], document: Document, view: ViewState, tables: TableStore
) -> Work[list[Cause]]:
    """The simplest that fit: two together are tried only where no single one does."""
    candidates: list[tuple[Cause, Decimal | None]] = []

    def recompute(*changes: Convention) -> Work[None]:
        changed, names = document, tuple(change.name for change in changes)
        for change in changes:
            changed = change.applied(changed)
        result = yield from result_of(changed, view, tables)
        if term := _same_term(result, trail) if changes else trail[-1]:
            candidates.append((names, exact_value(term)))
            for name, slipped in slips(term, partial(find_term, result)):
                candidates.append(((*names, name), exact_value(slipped)))
        yield None

    def fitting(count: int, digits: int) -> list[Cause]:
        sized = ((cause, n) for cause, n in candidates if len(cause) == count and n is not None)
        return list(dict.fromkeys(cause for cause, n in sized if answer.shows(n, digits)))

    conventions = other_conventions(document, view.tab)
    for changes in ((), *((each,) for each in conventions)):
        yield from recompute(*changes)
    near = near_misses(trail[-1], answer.unit) if answer.digits >= _DIGITS_FOR_ONE else ()
    candidates += [((name,), number) for name, number in near]
    if found := fitting(1, _DIGITS_FOR_ONE):
        return found
    for first, second in combinations(conventions, 2):
        if first.field != second.field:
            yield from recompute(first, second)
    return list({frozenset(cause): cause for cause in fitting(2, _DIGITS_FOR_TWO)}.values())


def _same_term(result: Result, trail: Sequence[Term]) -> Term | None:
    term = find_term(result, trail[0].path)
    for step in trail[1:]:
        term = term and next((each for each in term.operands() if each.path == step.path), None)
    return term


def _unlisted(part: Part, path: str) -> Iterator[Term | None]:
    match part:
        case Panel() | Group():
            for inner in part.parts:
                yield from _unlisted(inner, path)
        case NetworkDiagram():
            yield part.find(path)
        case TermGrid(rows=LazyRows(find=find)) if find:
            yield find(path)


def _or(causes: Sequence[Message]) -> Message:
    first, *rest = causes
    return Message("{a}; or {b}", a=first, b=_or(rest)) if rest else first
