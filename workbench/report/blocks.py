"""What a handout is made of: blocks of plain text, which each format sets in its own way."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

from workbench.engine.message import Message
from workbench.language import text
from workbench.results.notation import Node

from .line_breaks import breadth

MOST_ROWS = 200
MOST_COLUMNS = 40
_SAMPLE_ROWS = 20
"""Of a table too long to print whole."""
_LONGEST_CELL = 120


class Encodable(Protocol):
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
    keep: bool = False
    """Whether it stays on one page with what follows."""


@dataclass(frozen=True)
class Bullets:
    items: tuple[str, ...]


@dataclass(frozen=True)
class Equation:
    node: Node
    answer: str = ""
    """It follows the formula, in bold."""


@dataclass(frozen=True)
class Item:
    """A numbered paragraph, whose mark hangs in the margin. A formula may follow its words."""

    mark: str
    text: str
    node: Node | None = None


@dataclass(frozen=True)
class Room:
    """Blank paper to answer on."""

    lines: int


@dataclass(frozen=True)
class PageBreak:
    pass


@dataclass(frozen=True)
class Illustration:
    picture: Encodable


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


Block = Heading | Paragraph | Bullets | Equation | Item | Room | PageBreak | Illustration | Grid


def title(blocks: Iterable[Block]) -> str:
    return next((block.text for block in blocks if isinstance(block, Heading)), "")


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
    if (n := len(header)) > MOST_COLUMNS:
        words = Message("These are the first {some} of {all} columns.", some=MOST_COLUMNS, all=n)
        yield Paragraph(text(words))
