"""What the steps hand on: a grid of rows, a layout, and named columns of text."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.engine.message import Message
from workbench.engine.tables.table import Categories, Floats, Kind

from .dialect import Dialect
from .options import End, Options
from .raw_row import RawRow

HEAD = 300
"""The first rows, from which the layout is judged."""


@dataclass(frozen=True)
class Declaration:
    """What an ARFF or Orange file says about a column."""

    kind: Kind | None = None
    labels: tuple[str, ...] = ()
    is_class: bool = False


@dataclass(frozen=True)
class TableLayout:
    names: tuple[str, ...]
    """As spelled; all empty without a header."""
    header_line: int
    """0 without a header."""
    first_line: int
    """The data starts on this line or after it."""
    declared: tuple[Declaration, ...] = ()
    unnamed: End | None = None


@dataclass(frozen=True)
class Grid:
    """A file split into cells, among which the table is yet to be found."""

    rows: Callable[[], Iterator[RawRow]]
    """From the first, each time."""
    line_count: int
    assumed: Options
    """With what was needed to split it filled in."""
    layout: TableLayout | None = None
    """Where the file declares it."""
    dialect: Dialect | None = None
    """Where the whole file is delimited text."""


@dataclass
class Remarks:
    """Collected on the way. A doubt is a guess that the user should confirm."""

    notes: list[Message] = field(default_factory=list)
    doubts: list[Message] = field(default_factory=list)


@dataclass(frozen=True)
class RawColumn:
    name: str
    cells: Categories | Floats
    declared: Declaration = Declaration()


@dataclass(frozen=True)
class RawTable:
    columns: tuple[RawColumn, ...]
    lines: NDArray[np.uint32]
    """Each row's line in the file."""


class Collector:
    """Builds a column block by block, with its labels in order of first appearance."""

    def __init__(self) -> None:
        self.index: dict[str, int] = {}
        self.blocks: list[NDArray[Any]] = [np.empty(0, np.uint8)]

    def encode(self, texts: Sequence[str]) -> NDArray[Any]:
        index = self.index
        # Most blocks bring no new label, and then one pass does.
        if len(index) < 256:
            with suppress(KeyError):
                return np.frombuffer(bytearray(map(index.__getitem__, texts)), np.uint8)
        for text in dict.fromkeys(texts):
            index.setdefault(text, len(index))
        return np.fromiter(map(index.__getitem__, texts), np.min_scalar_type(len(index)))

    def add(self, texts: Sequence[str]) -> None:
        self.blocks.append(self.encode(texts))

    def categories(self) -> Categories:
        codes, self.blocks = np.concatenate(self.blocks), []
        return Categories.of(tuple(self.index), codes)


def excerpt(cells: Sequence[str]) -> str:
    """Short enough to quote in a message."""
    text = " ".join(" ".join(cells).split())
    return text if len(text) <= 40 else text[:39] + "…"
