"""What the user can say about a table's file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Kind

MISSING = (
    *("?", "？", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "缺失"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),
    *("\\N", "NaT", "(空)", "（空）", "(跳过)", "（跳过）"),
)
PLACEHOLDERS = frozenset(
    (*".~/-－−–—", "..", "...", "…", "--", "---", "——", "n.a.", "N.A.", "(blank)", "(空白)")
)
"""Marks that stand for a gap in most columns, and are labels in some."""
SPACES = " "
"""The separator that stands for any run of spaces and tabs."""
WIDE_SPACES = "  "
"""Two or more spaces, so that a cell can hold single ones."""
EITHER_COMMA = ",，"
NO_QUOTES = ""
End = Literal["first", "last"]
ENDS: dict[End, Message] = {"first": Message("leftmost"), "last": Message("rightmost")}


@dataclass(frozen=True)
class Options:
    """Whatever is left as None, the reader works out."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | int | None = None
    """The line of the column names, from 1. False or 0: there is none. True: find it."""
    sheet: str | int | None = None
    """A name, or a position from 0."""
    kinds: tuple[tuple[str, Kind], ...] = ()
    missing: tuple[str, ...] = MISSING
    """An empty cell is always missing."""
    merge: bool = True
    """Whether labels that differ only in letter case or surrounding spaces are one."""
    quote: str | None = None
    """What encloses a cell: a double quote, a single one, or NO_QUOTES."""
    first_line: int | None = None
    """The line on which the data starts, from 1."""
    unnamed: End | None = None
    """The column that has no name, where the header is one name short."""
    guess_missing: bool = True
    """Whether PLACEHOLDERS are missing in the columns where they seem to stand for gaps."""
    skip_totals: bool = True
    """Whether rows of totals, and notes under the data, are left out."""


@dataclass(frozen=True)
class Pasted:
    """Cells from the clipboard, which are read as a file is."""

    text: str


@dataclass(frozen=True)
class Origin:
    """Where a table comes from, and what the user has said about reading it."""

    source: Path | Pasted
    options: Options = Options()

    @property
    def title(self) -> Words:
        return self.source.name if isinstance(self.source, Path) else Message("Pasted cells")
