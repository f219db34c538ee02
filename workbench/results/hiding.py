"""Hides the answers: one function from a Result to a Result.

No view knows whether answers are hidden. Its parts declare what they would give away (`secrets`),
and here each is left out or replaced. A Term's own digits are covered by `Display.number`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from workbench.engine.message import Message
from workbench.engine.term import Term

from .diagram import NetworkDiagram, NodeBar, NodeContent
from .display import COVER, Display, terms_in
from .figure import BY_LABEL, Figure, Mark
from .grid import Cell, CellLike, LazyCells, LazyRows, TermGrid
from .parts import Group, Panel, Passage
from .result import Result
from .secrets import VERDICT, Part

P = TypeVar("P", bound=Part)
_DEEPEST, _MOST_VISITED = 8, 600


def hide_answers(result: Result, display: Display, question: str = "") -> Result:
    """The headline gives way to the scene's `question`, if there is one."""
    if not display.hiding:
        return result
    shown = _standing(result, display) or Result()
    headline: tuple[object, object] = (
        Message("The answer is hidden"),
        Message("click a ? to answer or uncover it"),
    )
    headline = (question, "") if question else headline
    panels = {key: without_secrets(panel, display) for key, panel in shown.panels.items()}
    return replace(
        result,
        headline=result.headline and headline[0],
        aside=headline[1],
        panels={key: panel for key, panel in panels.items() if panel},
        remarks=[kept for each in shown.remarks if (kept := _standing(each, display))],
        suggested=shown.suggested,
        steps=shown.steps and _standing(shown.steps, display),
        answers=tuple(terms_in(shown.headline)),
        note="",
        tells=(),
        instead=None,
    )


def without_secrets(part: P, display: Display) -> P | None:
    """Also for a part that stands among the controls."""
    if not display.hiding:
        return part
    found = _standing(part, display)
    match found:
        case Panel() | Group():
            inner = (without_secrets(each, display) for each in found.parts)
            return replace(found, parts=[each for each in inner if each])
        case Figure():
            kept = [(mark, _standing(mark, display)) for mark in found.marks]
            waiting = terms_in(tuple(mark.label for mark, shown in kept if not shown))
            return replace(found, marks=[m for _, m in kept if m], waiting=tuple(waiting))
        case TermGrid():
            return _grid(found, display)
        case Passage():
            pieces = (
                replace(each, strength=0) if each.term and display.hides(each.term) else each
                for each in found.pieces
            )
            return replace(found, pieces=list(pieces))
        case NetworkDiagram():
            nodes = {name: _node(each, display) for name, each in found.nodes.items()}
            return replace(found, nodes=nodes)
    return found


def _standing(part: P | None, display: Display) -> P | None:
    while part and any(display.hides(term) for term in _told(part) if term):
        part = part.instead() if callable(part.instead) else part.instead
    return part


def _told(part: Part) -> tuple[Term | None, ...]:
    if isinstance(part, Mark) and part.tells is BY_LABEL:
        return tuple(term for term in terms_in(part.label) if term.answer) or (VERDICT,)
    return part.tells


def _grid(grid: P, display: Display) -> P:
    assert isinstance(grid, TermGrid)

    def cell(value: CellLike) -> CellLike:
        if not isinstance(value, Cell):
            return value
        kept = _standing(value, display) or Cell()
        drawn = kept.picture and any(map(display.hides, terms_in(kept.content)))
        return replace(kept, picture=None) if drawn else kept

    def form(make: Callable[[], TermGrid]) -> TermGrid:
        return _grid(make(), display)

    def line(index: int) -> Sequence[CellLike]:
        if isinstance(cells := rows[index], LazyCells):
            return LazyCells((), len(cells), lambda column: cell(cells[column]))
        return [*map(cell, cells)]

    rows = grid.rows
    finders = (rows.find, rows.locate) if isinstance(rows, LazyRows) else ()
    return replace(
        grid,
        header=[*map(cell, grid.header)],
        rows=LazyRows(len(rows), line, *finders),
        simpler=[partial(form, f) for f in grid.simpler],
    )


def _node(node: NodeContent, display: Display) -> NodeContent:
    """A node whose state is given keeps its bars, since they are no answers."""

    def bar(shown: NodeBar) -> NodeBar:
        shown = replace(shown, tick=None, mark="" if shown.mark == "picked" else shown.mark)
        harmless = node.known or shown.share is None or shown.path in display.revealed
        return shown if harmless else replace(shown, share=None, digits=COVER)

    return replace(node, bars=tuple(map(bar, node.bars)))


def in_working_order(
    hidden: Sequence[Term], answers: Sequence[Term], display: Display
) -> list[Term]:
    """The answers after all that they are worked from, and then the rest, so that nothing is given
    away early, as P(healthy | positive) would give away P(ill | positive)."""
    wanted, order = {term.path: term for term in hidden}, dict[str, None]()
    seen: set[str] = set()

    def visit(term: Term, depth: int) -> None:
        if term.path not in seen and display.hides(term):
            seen.add(term.path)
            for operand in term.operands() if depth and len(seen) < _MOST_VISITED else ():
                visit(operand, depth - 1)
            order[term.path] = None

    for term in (*answers, *hidden):
        visit(term, _DEEPEST)
    return [wanted[path] for path in order if path in wanted]
