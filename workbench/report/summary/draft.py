"""A report as it is put together. Every part is bounded, so that the whole fits four pages."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from workbench.engine.message import Message, sentences
from workbench.engine.tables.table import Table
from workbench.report.blocks import (
    Block,
    Bullets,
    Encodable,
    Grid,
    Heading,
    Illustration,
    Paragraph,
)
from workbench.report.line_breaks import breadth
from workbench.results.diagram import NetworkDiagram
from workbench.results.display import Display
from workbench.results.figure import Figure
from workbench.results.gist import gists
from workbench.results.grid import TermGrid
from workbench.results.parts import Group, Panel
from workbench.results.secrets import Part

Painter = Callable[[Sequence[Figure | NetworkDiagram], Display], Encodable]
"""Makes one picture of parts that stand side by side."""

MOST_ROWS = 15
_MOST_BULLETS = 5
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
# In Latin characters.
_PARAGRAPH, _BULLET, _TABLE, _GAP, _NAME = 600, 300, 88, 3, 10


@dataclass
class Draft:
    display: Display
    paint: Painter
    blocks: list[Block] = field(default_factory=list)

    def heading(self, words: object, level: int = 2) -> None:
        self.blocks.append(Heading(_cut(self.display.text(words), _TABLE), level))

    def say(self, *words: object, strong: bool = False) -> None:
        """As one paragraph, with as many of the sentences as fit."""
        said = [self.display.text(each) for each in words if each]
        ends = np.cumsum([breadth(each) + 1 for each in said])
        kept = max(int(np.count_nonzero(ends <= _PARAGRAPH)), 1)
        whole = _cut(self.display.text(sentences(*said[:kept])), _BULLET if strong else _PARAGRAPH)
        if whole:
            self.blocks.append(Paragraph(whole + " …" * (kept < len(said)), strong))

    def bullets(self, items: Iterable[object], most: int = _MOST_BULLETS) -> None:
        said = [
            _cut(text, _BULLET) for text in dict.fromkeys(map(self.display.text, items)) if text
        ]
        if len(said) > most:
            said[most:] = [self.display.text(Message("… and {n} more", n=len(said) - most))]
        self.blocks += [Bullets(tuple(said))] if said else []

    def table(
        self, grid: TermGrid, most: int = MOST_ROWS, columns: Sequence[int] | None = None
    ) -> None:
        """Its first rows, a line each. Long names give way, and numbers never do."""
        header, count = grid.headings, len(grid.rows)
        kept = range(len(header)) if columns is None else columns
        rows = [[grid.cell(r, c) for c in kept] for r in range(min(count, most))]
        cells = [[header[c] for c in kept], *rows]
        texts = [[" ".join(filter(None, c.texts(self.display))) for c in line] for line in cells]

        names = dict.fromkeys(
            s
            for line in zip(cells, texts, strict=True)
            for cell, s in zip(*line, strict=True)
            if isinstance(cell.content, str) and any(map(str.isalpha, s))
        )
        briefs = gists(names)

        def fitted(name: str, length: int) -> str:
            whole = name not in names or breadth(name) <= length
            return name if whole else short(briefs[name], length)

        def at_most(length: int) -> Grid:
            head, *body = (tuple(fitted(s, length) for s in line) for line in texts)
            right = (header[c].align == "right" or bool(grid.cell(0, c).term) for c in kept)
            return Grid(head, tuple(body), tuple(right))

        for length in range(_TABLE // 2, _NAME - 1, -1):
            found = at_most(length)
            widths = [each + _GAP for each in found.breadths()]
            if sum(widths) <= _TABLE:
                break
        fitting = found.split(widths, _TABLE)[0]
        self.blocks.append(found.keeping(fitting))
        if cut := next((s for s in names if fitted(s, length) != s), None):
            words = Message(
                "Long names are shortened: “{short}” is “{name}”.",
                short=fitted(cut, length),
                name=cut,
            )
            self.say(words)
        if count > most:
            self.say(Message("… and {n} more", n=count - most))
        if len(fitting) < len(kept):
            some = len(fitting)
            self.say(
                Message("These are the first {some} of {all} columns.", some=some, all=len(kept))
            )

    def picture(self, *parts: Figure | NetworkDiagram) -> None:
        self.blocks.append(Illustration(self.paint(parts, self.display)))

    def data(self, name: str | None, table: Table) -> Message:
        """A sentence on the table's size and its gaps."""
        gaps = sum(len(table) - int(np.count_nonzero(c.known)) for c in table.columns)
        size = Message(
            "“{name}” has {rows:# row|# rows} and {columns:# column|# columns}.",
            name=name,
            rows=len(table),
            columns=len(table.columns),
        )
        missing = Message("{n:# cell is|# cells are} missing.", n=gaps)
        return Message("{first} {second}", first=size, second=missing) if gaps else size


def parts_of(part: Part | None) -> list[Part]:
    if isinstance(part, Panel | Group):
        return [each for inner in part.parts for each in parts_of(inner)]
    return [part] if part else []


def grids_of(part: Part | None) -> list[TermGrid]:
    return [each for each in parts_of(part) if isinstance(each, TermGrid)]


def figures_of(part: Part | None) -> list[Figure]:
    return [each for each in parts_of(part) if isinstance(each, Figure)]


def short(name: str, length: int = 36) -> str:
    """It keeps its end too, where the questions of a survey differ."""
    name = " ".join(name.split())
    if breadth(name) <= length:
        return name
    name = name.removesuffix("…")
    if breadth(name) <= length:
        return name
    end = _cut(name[::-1], length // 3 + 1)[-2::-1]
    return _cut(name, length - breadth(end)) + end


def _cut(words: str, length: int) -> str:
    words = " ".join(words.split())
    if breadth(words) <= length:
        return words
    ends = np.cumsum([breadth(character) for character in words[:length]])
    end = int(np.count_nonzero(ends < length))
    # Half a number would read as another one.
    within = (
        number.start() for number in _NUMBER.finditer(words) if number.start() < end < number.end()
    )
    return words[: next(within, end)] + "…"
