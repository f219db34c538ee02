"""A Result as a worked solution or, with its answers hidden, as a question sheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Table
from workbench.engine.term import Term
from workbench.engine.work import Work
from workbench.results.diagram import NetworkDiagram
from workbench.results.display import Display
from workbench.results.figure import Figure
from workbench.results.grid import TermGrid
from workbench.results.hiding import hide_answers
from workbench.results.hints import without_hints
from workbench.results.notation import with_digits
from workbench.results.parts import Group, Listing, Maths, Panel, Passage, Prose, Tiles
from workbench.results.result import Given, Result, terms_of
from workbench.results.secrets import Part

from . import solution
from .blocks import (
    MOST_COLUMNS,
    Block,
    Bullets,
    Encodable,
    Equation,
    Grid,
    Heading,
    Illustration,
    Paragraph,
    grid,
)

Painter = Callable[[Figure | NetworkDiagram, Display], Encodable]

_MOST_TABLES, _MOST_LISTED, _MOST_BELIEFS = 60, 60, 200


def handout(
    result: Result, order: Iterable[str], title: str, display: Display, paint: Painter
) -> Work[list[Block]]:
    """`order` has the panels' keys. The work that is returned needs nothing of the window."""
    if result.status == "pending":
        raise Problem("The result is not ready. Run it again, and then export.")
    if result.status != "ready":
        raise Problem("There is no result to export. {why}", why=result.remarks[0].words)
    display = replace(display, printed=True)
    asking, shown, given = display.hiding, hide_answers(result, display), result.given()
    panels = [shown.panels[key] for key in order if key in shown.panels]

    def section(heading: Message, blocks: Iterable[Block]) -> list[Block]:
        return [Heading(display.text(heading)), *found] if (found := list(blocks)) else []

    def work() -> Work[list[Block]]:
        kind = Message("Question sheet") if asking else Message("Worked solution")
        blocks: list[Block] = [Heading(title, 1), Paragraph(display.text(kind))]
        if not asking:
            blocks.append(Paragraph(display.text(shown.headline), strong=True))
        blocks += section(Message("Given"), _bullets(given.sentences, display))
        blocks += _typed_tables(given.grids, display)
        if given.data:
            blocks += section(Message("Data: {name}", name=given.data[0]), _data(given.data[1]))
        body: list[Block] = []
        for panel in panels:
            found = list(_blocks(panel, display, paint))
            if body and found and isinstance(body[-1], Grid) and isinstance(found[0], Grid):
                body += [
                    Heading(display.text(p.name), 3) for p in panel.parts if isinstance(p, TermGrid)
                ]
            body += found
            yield None
        if asking:
            blocks += section(Message("Work out each number marked ?"), body)
            return blocks + section(
                Message("To find"), solution.questions(_wanted(shown, given, display), display)
            )
        said = [
            without_hints(display.text(shown.note)),
            *(remark.words for remark in shown.remarks),
        ]
        blocks += section(Message("Results"), body)
        blocks += section(Message("Remarks"), _bullets(said, display))
        steps = yield from solution.steps([*shown.answers, *given.terms, *shown.terms()], display)
        return blocks + section(Message("Working"), steps)

    return work()


def _wanted(shown: Result, given: Given, display: Display) -> list[Term]:
    """What is hidden and has no blank in a table, with the headline's numbers last."""
    parts = [part for panel in shown.panels.values() for part in panel.parts]
    blanks = {t.path for part in parts if isinstance(part, TermGrid) for t in terms_of(part)}
    beliefs = [t for p in parts if isinstance(p, NetworkDiagram) for t in p.beliefs(_MOST_BELIEFS)]
    terms = {
        t.path: t
        for t in (*given.terms, *shown.terms(), *beliefs)
        if display.hides(t) and t.path not in blanks
    }
    last = {term.path for term in shown.answers}
    return sorted(terms.values(), key=lambda term: term.path in last)


def _bullets(items: Iterable[object], display: Display) -> list[Block]:
    said = tuple(filter(None, map(display.text, items)))
    return [Bullets(said)] if said else []


def _data(table: Table) -> Iterator[Block]:
    columns = table.columns
    rows = ([c.text(row) or "" for c in columns[:MOST_COLUMNS]] for row in range(len(table)))
    return grid([c.name for c in columns], rows, [c.kind == "numeric" for c in columns], len(table))


def _typed_tables(tables: Sequence[TermGrid], display: Display) -> Iterator[Block]:
    for table in tables[:_MOST_TABLES]:
        yield Heading(display.text(table.name), 3)
        yield from _grid(table, display)
    if (n := len(tables)) > _MOST_TABLES:
        words = Message("These are the first {some} of {all} tables.", some=_MOST_TABLES, all=n)
        yield Paragraph(display.text(words))


def _blocks(part: Part, display: Display, paint: Painter) -> Iterator[Block]:
    match part:
        case Panel() | Group():
            if isinstance(part, Panel) and part.parts and part.title:
                yield _heading(display, part.title, part.aside)
            for inner in part.parts:
                yield from _blocks(inner, display, paint)
        case Prose(words):
            yield from map(Paragraph, display.text(words or "").strip().splitlines())
        case Passage(pieces):
            yield Paragraph("".join(piece.text for piece in pieces))
        case Maths(node):
            yield Equation(with_digits(node, display))
        case Tiles(tiles):
            lines = (map(display.text, (each.title, each.value, each.remark)) for each in tiles)
            yield from _bullets(
                (f"{a}: {b} ({c})" if c else f"{a}: {b}" for a, b, c in lines), display
            )
        case Listing(items, empty):
            for item in items[:_MOST_LISTED]:
                yield _heading(display, item.title, item.verdict)
                yield from (Paragraph(display.text(line)) for line in item.lines)
            more = Message("… and {n} more", n=len(items) - _MOST_LISTED)
            if remark := more if len(items) > _MOST_LISTED else "" if items else empty:
                yield Paragraph(display.text(remark))
        case TermGrid():
            yield from _grid(part, display)
        case Figure() | NetworkDiagram():
            yield Illustration(paint(part, display))


def _heading(display: Display, *parts: object) -> Heading:
    return Heading(" · ".join(filter(None, (display.text(part) for part in parts if part))), 3)


def _grid(table: TermGrid, display: Display) -> Iterator[Block]:
    columns, count = range(len(table.header)), len(table.rows)
    rows = (
        ["\u2002".join(filter(None, table.cell(r, c).texts(display))) for c in columns]
        for r in range(count)
    )
    header = table.headings
    right = [cell.align == "right" or bool(table.cell(0, c).term) for c, cell in enumerate(header)]
    return grid([display.text(cell.content) for cell in header], rows, right, count)
