"""A scene as a question: what is given, and the items that the sheet and the key share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from workbench.engine.message import Message, Problem, Words
from workbench.engine.tables.table import Table
from workbench.engine.term import Term
from workbench.report.blocks import Block
from workbench.results.diagram import NetworkDiagram
from workbench.results.inputs import Inputs
from workbench.results.notation import Node
from workbench.workspace.tab import TabDocument

from .pen import Pen

MOST_DATA_ROWS = 30
"""Nobody counts a longer table by hand, so the sheet gives its counts instead."""


@dataclass(frozen=True)
class Task:
    """One lettered item."""

    words: Words
    answers: Sequence[Term] = ()
    """The numbers that the table of all versions' answers lists."""
    working: Callable[[Pen], Iterable[Block]] | None = None
    """By default, that of the answers."""
    verdict: Words = ""
    """An answer that is no number."""
    symbol: Node | None = None
    """It follows the words."""
    lines: int = 3
    """The room to answer in."""


@dataclass(frozen=True)
class Setting:
    """What the student is given."""

    sentences: Sequence[object]
    exhibits: Sequence[Block | NetworkDiagram] = ()
    """Tables and the graph, which only the sheet has."""
    stated: Sequence[Term] = ()
    """Numbers that are listed with their values, and so are not worked."""
    covered: str = ".*"
    """Matches the paths of the leaves that all this gives. Any other that is needed is listed."""
    settled: str = ""
    """Matches the paths of computed numbers that the exhibits give."""


@dataclass(frozen=True)
class Question:
    setting: Setting
    tasks: Sequence[Task]
    pattern: object
    """See `Topic.pattern`."""


Draft = tuple[TabDocument, Table | None]
"""A tab's settings with other numbers, and its table if that has changed too."""


@dataclass(frozen=True)
class Topic:
    setting: Callable[[Inputs[Any, Any]], Setting]
    tasks: Callable[[Inputs[Any, Any]], Sequence[Task]]
    """Those of the view in front, for a scene that asks for no numbers of its own."""
    vary: Callable[[Inputs[Any, Any], Random], Draft]
    pattern: Callable[[Inputs[Any, Any]], object] = lambda inputs: ()
    """What a version must have in common with its scene, such as the zeros that it teaches.
    None says that these numbers have a tie or a degenerate step, and make no version."""
    occasion: Callable[[Inputs[Any, Any], Term], Sequence[Message]] = lambda inputs, term: ()
    """What tells a number from others of its name, which on the screen its place does."""


def no_question() -> Problem:
    return Problem(Message("This view has nothing to ask. Right-click a number to ask for it."))
