"""What one view says. The window draws it, `report` writes it, and a test reads it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from workbench.engine.message import Message, Problem, Words
from workbench.engine.tables.table import Table
from workbench.engine.term import Term

from .action import Action
from .display import terms_in
from .figure import Figure
from .grid import TermGrid
from .notation import operands_of
from .parts import Group, Maths, Panel, Passage, Prose, Tiles
from .secrets import Part

Level = Literal["info", "success", "warning", "problem"]
Status = Literal["ready", "pending", "failed", "empty"]
"""While a Result is `pending` or `failed`, the window keeps the last one's other panels, faded.
An `empty` one has nothing to export either, but stands as it is."""

NO_RESULT = Message("No result yet")
_MOST_ROWS = 200


@dataclass(frozen=True, eq=False)
class Remark(Part):
    words: object
    level: Level = "info"
    remedies: Sequence[tuple[Words, Action]] = ()


@dataclass(frozen=True, eq=False)
class Steps(Part):
    """A stepped algorithm's run, for the playback controls."""

    count: int = 0
    name_of: Callable[[int], Words] = lambda index: ""
    reason: Words = ""
    """Why the last step is the last."""
    index: int = 0
    key: str = ""
    """Which of the tab's playback controls it is for."""
    remarks: Sequence[Words] = ()
    """They stand by the controls, since above the plots they would move them during a drag."""


@dataclass(frozen=True)
class Given:
    """What a reader on paper needs besides the panels."""

    sentences: Sequence[Words] = ()
    data: tuple[str, Table] | None = None
    grids: Sequence[TermGrid] = ()
    """Typed tables, under their names."""
    terms: Sequence[Term] = ()
    """Those that the window shows among the controls."""


@dataclass(frozen=True, eq=False)
class Result(Part):
    headline: object = None
    """None leaves the last one standing."""
    aside: object = ""
    _: KW_ONLY
    panels: Mapping[str, Panel] = field(default_factory=dict)
    """By their keys in the view's layout, in the order in which their answers are revealed."""
    remarks: Sequence[Remark] = ()
    suggested: Term | None = None
    """What the Working panel shows until the user clicks a number."""
    steps: Steps | None = None
    status: Status = "ready"
    answers: tuple[Term, ...] = ()
    """The Terms that answer the view's question, which are revealed last."""
    note: Words = ""
    """What to notice, in the scene that set the tab."""
    given: Callable[[], Given] = Given

    def terms(self) -> Iterator[Term]:
        for panel in self.panels.values():
            yield from terms_of(panel)
        yield from terms_in((self.headline, self.aside))


def failure(problem: Problem, status: Status = "failed") -> Result:
    return Result(NO_RESULT, remarks=[Remark(problem.message, "problem")], status=status)


def terms_of(part: Part) -> Iterator[Term]:
    """The named Terms that it shows, in reading order. Of a long table, only the first rows'."""
    match part:
        case Panel() | Group():
            yield from terms_in((part.title, part.aside) if isinstance(part, Panel) else ())
            for inner in part.parts:
                yield from terms_of(inner)
        case Figure():
            yield from (*terms_in(tuple(mark.label for mark in part.marks)), *part.waiting)
        case TermGrid():
            yield from part.terms(_MOST_ROWS)
        case Tiles():
            yield from terms_in(tuple((tile.value, tile.remark) for tile in part.tiles))
        case Prose():
            yield from terms_in(part.words)
        case Passage():
            yield from (piece.term for piece in part.pieces if piece.term)
        case Maths():
            yield from operands_of(part.node)
