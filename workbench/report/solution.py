"""A worked solution or a question sheet, as blocks of plain text that each format sets its way."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import Protocol

from ..engine.message import Message
from ..engine.rounding import write_number
from ..engine.table import Table
from ..engine.term import Term
from ..language import text
from ..workspace.network.document import NetworkDocument
from .breaking import breadth
from .display import Display
from .notation import Node, Sign, Text, row, typeset
from .working import MOST_VALUES, symbol_of, working

MOST_STEPS = 250
MOST_ROWS = 200
MOST_COLUMNS = 40
_SAMPLE_ROWS = 20
"""Of a table too long to print whole."""
_SAMPLE_TERMS = 3
"""Of a sum or a product too long to write out."""
_MOST_TABLES = 60
_LONGEST_CELL = 120


class Picture(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def size(self) -> tuple[int, int]:
        """In pixels, 96 to the inch."""

    def encoded(self, suffix: str) -> bytes:
        """As a .png, .svg or .pdf file."""


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    strong: bool = False


@dataclass(frozen=True)
class Bullets:
    items: tuple[str, ...]


@dataclass(frozen=True)
class Equation:
    node: Node


@dataclass(frozen=True)
class Illustration:
    picture: Picture


@dataclass(frozen=True)
class Grid:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    right: tuple[bool, ...]
    """For each column, whether it holds numbers."""

    def breadths(self) -> list[int]:
        return [max(map(breadth, cells)) for cells in zip(self.header, *self.rows, strict=True)]

    def keeping(self, columns: Sequence[int]) -> "Grid":
        header, *rows = (tuple(cells[i] for i in columns) for cells in (self.header, *self.rows))
        return Grid(header, tuple(rows), tuple(self.right[i] for i in columns))

    def split(self, widths: Sequence[float], room: float) -> list[list[int]]:
        """Groups of columns that fit a page. Each repeats the first, which names the rows."""
        groups = [[0]]
        for index in range(1, len(widths)):
            if len(groups[-1]) > 1 and sum(widths[i] for i in (*groups[-1], index)) > room:
                groups.append([0])
            groups[-1].append(index)
        return groups


Block = Heading | Paragraph | Bullets | Equation | Illustration | Grid


def grid(
    header: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[bool], count: int
) -> Iterator[Block]:
    """The start of a table of `count` rows, and a word on what is left out."""

    def cut(cells: Sequence[str]) -> tuple[str, ...]:
        lines = (" ".join(cell.splitlines()) for cell in cells[:MOST_COLUMNS])
        return tuple(s if len(s) <= _LONGEST_CELL else s[:_LONGEST_CELL] + "…" for s in lines)

    body = tuple(map(cut, islice(rows, count if count <= MOST_ROWS else _SAMPLE_ROWS)))
    if header:
        yield Grid(cut(header), body, tuple(right[:MOST_COLUMNS]))
    if count > MOST_ROWS:
        words = Message("These are the first {some} of {all} rows.", some=len(body), all=count)
        yield Paragraph(text(words))
    if (all := len(header)) > MOST_COLUMNS:
        words = Message("These are the first {some} of {all} columns.", some=MOST_COLUMNS, all=all)
        yield Paragraph(text(words))


def data(table: Table) -> Iterator[Block]:
    columns = table.columns
    rows = ([c.text(row) or "" for c in columns[:MOST_COLUMNS]] for row in range(len(table)))
    return grid([c.name for c in columns], rows, [c.kind == "numeric" for c in columns], len(table))


def typed_tables(network: NetworkDocument) -> Iterator[Block]:
    """The CPTs that are given and not counted. The window shows only one at a time."""
    typed = [(node, node.cpt) for node in network.nodes if node.cpt]
    for node, cpt in typed[:_MOST_TABLES]:
        size, given = len(node.states), ", ".join(node.parents)
        cases = product(*(network.by_name[parent].states for parent in node.parents))
        rows = (
            (*case, *(write_number(p, "exact") for p in cpt[i * size : (i + 1) * size]))
            for i, case in enumerate(cases)
        )
        header = [*node.parents, *(f"{node.name} = {state}" for state in node.states)]
        right = [False] * len(node.parents) + [True] * size
        yield Heading(f"P({node.name} | {given})" if given else f"P({node.name})", 3)
        yield from grid(header, rows, right, len(cpt) // size)
    if (all := len(typed)) > _MOST_TABLES:
        words = Message("These are the first {some} of {all} tables.", some=_MOST_TABLES, all=all)
        yield Paragraph(text(words))


def steps(results: Iterable[Term], display: Display) -> Iterator[Block]:
    """The working of these Terms, each after that of its operands. Nothing is said twice."""
    ordered, complete = _in_order(results)
    said: set[object] = set()
    for number, term in enumerate(ordered, 1):
        yield Heading(f"{number}. {display.text(term.label)}", 4)
        lines = tuple((display.text(step.remark), typeset(step.line)) for step in term.derivation)
        if lines not in said:
            said.add(lines)
            for remark, line in lines:
                yield from (Paragraph(remark), Equation(line))
        yield Equation(working(term, display).equation)
        if term.sentence and (sentence := display.text(term.sentence)) not in said:
            said.add(sentence)
            yield Paragraph(sentence)
    if any(map(_is_long, ordered)):
        words = Message(
            "In a sum or product of more than {most} terms, the first {n} are worked. "
            "The others go the same way.",
            most=MOST_VALUES,
            n=_SAMPLE_TERMS,
        )
        yield Paragraph(text(words))
    if not complete:
        words = Message(
            "These are the {n} steps nearest the results. The program opens all the others.",
            n=MOST_STEPS,
        )
        yield Paragraph(text(words))


def questions(wanted: Sequence[Term], display: Display) -> Iterator[Block]:
    for number, term in enumerate(wanted[:MOST_STEPS], 1):
        yield Heading(f"{number}. {display.text(term.label)}", 4)
        yield Equation(row(symbol_of(term), Sign("="), Text(display.number(term))))


def _in_order(results: Iterable[Term]) -> tuple[list[Term], bool]:
    """Chosen breadth first, so that it is the deepest steps that a long working leaves out."""
    chosen: dict[str, Term] = {}
    first = ((term, True) for term in results if term.operation or term.answer)
    waiting: deque[Iterator[tuple[Term, bool]]] = deque([first])
    while waiting and len(chosen) <= MOST_STEPS:
        term, deeper = next(waiting[0], (None, False))
        if term is None:
            waiting.popleft()
        elif term.path not in chosen:
            chosen[term.path] = term
            if deeper:
                waiting.append(_worked_operands(term))
    complete = len(chosen) <= MOST_STEPS
    if not complete:
        chosen.popitem()
    ordered: list[Term] = []

    def place(path: str) -> None:
        if term := chosen.pop(path, None):
            for operand in term.operands():
                place(operand.path)
            ordered.append(term)

    for path in list(chosen):
        place(path)
    return ordered, complete


def _worked_operands(term: Term) -> Iterator[tuple[Term, bool]]:
    """Each with whether its own operands are worked too, which a long sum's samples are spared.

    A count or a given value needs no step: it stands in the formula that uses it.
    """
    worked = (operand for operand in term.operands() if operand.operation or operand.formula)
    long = _is_long(term)
    yield from ((operand, not long) for operand in islice(worked, _SAMPLE_TERMS if long else None))


def _is_long(term: Term) -> bool:
    return len(term.parts) > MOST_VALUES or any(_is_long(p) for p in term.parts if not p.path)
