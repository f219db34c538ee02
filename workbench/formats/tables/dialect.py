"""Splitting text into rows of cells, and finding the separator that does it."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

from workbench.engine.message import Problem

from .options import EITHER_COMMA, NO_QUOTES, SPACES, WIDE_SPACES
from .raw_row import RawRow

SEPARATORS = ("\t", ";", ",", "，", "；", "|", EITHER_COMMA)
_BARE = {SPACES: r"(\S+)", WIDE_SPACES: r"(\S+(?: \S+)*)"}
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_END = "\uffff"


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    """Where it is the single one, double quotes enclose cells too."""
    escaped: bool = False
    """Whether a backslash comes before a double quote within a cell, as R writes it."""
    padded: bool = False
    """Whether spaces come before opening quotes."""

    @property
    def spaced(self) -> bool:
        return self.separator in _BARE

    @property
    def mark(self) -> str:
        """The separator, as a pattern."""
        return r"[ \t]" if self.spaced else f"[{re.escape(self.separator)}]"

    @property
    def cell_start(self) -> str:
        return rf"(?:^|(?<={self.mark})) *+"

    @property
    def cell_end(self) -> str:
        return rf"(?= *(?:{self.mark}|[\r\n]|$))"

    @cached_property
    def enclosed(self) -> re.Pattern[str]:
        """A cell in either quotes. Group 1 is what stands between single ones."""
        single, double = r"'((?:[^'\\\r\n]|\\.|'')*+)'", r'"(?:[^"]|"")*+"'
        return re.compile(f"{self.cell_start}(?:{single}|{double}){self.cell_end}", re.M)

    def standard(self, text: str) -> str:
        """Whole lines, with their commas and quotes as `csv` and pandas expect them."""
        if self.separator == EITHER_COMMA:
            text = text.replace("，", ",")
        if self.escaped:
            text = "\\".join(part.replace('\\"', '""') for part in text.split("\\\\"))
        if self.quote == "'" and "'" in text:
            text = self.enclosed.sub(lambda c: c[0] if c[1] is None else _requoted(c[1]), text)
        return text


def unescaped(text: str) -> str:
    """What Weka and Python mean by a quoted text's backslashes."""
    return re.sub(r"""\\([nrt\\'"%])""", lambda found: _ESCAPES.get(found[1], found[1]), text)


@lru_cache(maxsize=1024)
def _requoted(text: str) -> str:
    text = unescaped(re.sub(r"(\\.)|'(')", r"\1\2", text))
    return '"' + text.replace('"', '""') + '"'


def split(lines: Iterable[str], dialect: Dialect) -> Iterator[RawRow]:
    if dialect.escaped or dialect.quote == "'" or dialect.separator == EITHER_COMMA:
        lines = map(dialect.standard, lines)
    if dialect.spaced:
        quoted = r'"((?:[^"]|"")*)"(?!\S)' if dialect.quote else "(?!)()"
        pattern = re.compile(f"{quoted}|{_BARE[dialect.separator]}")
        for number, line in enumerate(lines, 1):
            cells = [bare or text.replace('""', '"') for text, bare in pattern.findall(line)]
            yield RawRow(number, cells)
        return
    taken: list[str] = []

    def watched() -> Iterator[str]:
        # An unclosed quote swallows the end mark, which gives it away.
        for line in chain(lines, [_END]):
            taken.append(line)
            yield line

    number = 1
    try:
        for cells in _reader(watched(), dialect):
            if taken == [_END]:
                return
            if len(taken) > 1:
                # Two stray quotes would join rows into one cell; a strict reading refuses that.
                next(_reader([re.sub('" +', '"', "".join(taken))], dialect, True))
            yield RawRow(number, cells)
            number += len(taken)
            taken.clear()
    except csv.Error:
        raise Problem(
            "Line {line} opens a quote that is not closed, or has a cell that is too long. "
            "Mend that line, or set the quotes to none.",
            line=number,
        ) from None


def _reader(lines: Iterable[str], dialect: Dialect, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        lines,
        delimiter=dialect.separator[0],
        quoting=csv.QUOTE_MINIMAL if dialect.quote else csv.QUOTE_NONE,
        skipinitialspace=dialect.padded,
        strict=strict,
    )


def find_separator(lines: list[str]) -> str:
    """The one that gives most of a file's first rows the same number of cells."""
    text = "".join(lines)
    outside = re.sub(r'(?<!\S)"[^"\t\r\n]*"(?!\S)', "x", text)
    fits = {s: _fit(lines, s) for s in SEPARATORS if all(c in outside for c in s)}
    best = max(fits, key=lambda s: fits[s][0], default=",")
    share, width = fits.get(best, (0, 1))
    decimal_commas = best == "," and not re.search(r"\D,|,\D|,\d+,|^,", text)
    first = next((line for line in lines if line.strip()), "")
    for spaces in (SPACES, WIDE_SPACES)[: 1 + bool(re.search(r"\S([ \u3000]{2}|\t)", outside))]:
        fit = _fit(lines, spaces)
        if not share:
            better = fit[0] > 0.5 and (len(first.split()) > 1 or fit[1] > 2)
        elif decimal_commas:
            better = fit[0] >= share
        else:
            better = fit[0] > share and (fit[1] > width or best in ("\t", SPACES))
        if better:
            best, (share, width), decimal_commas = spaces, fit, False
    if decimal_commas and width == 2 and "," not in first and len(first.split()) == 1:
        return ";"
    # With one column, take a separator that splits nothing.
    return best if share or "," in first else next((s for s in ",;\t" if s not in fits), best)


def _fit(lines: list[str], separator: str) -> tuple[float, int]:
    """The share of the rows that have the commonest width, and that width; 0 if few rows split."""
    text = "".join(lines)
    quotes = ['"', "'"] if "'" in text else ['"']
    if separator in ("\t", "|") and '"' in text:
        quotes.append(NO_QUOTES)
    padded = bool(re.search(f'{re.escape(separator[0])} +"', text))
    return max(_regularity(lines, Dialect(separator, q, '\\"' in text, padded)) for q in quotes)


def _regularity(lines: list[str], dialect: Dialect) -> tuple[float, int]:
    widths: Counter[int] = Counter()
    # The sample may end inside a quoted cell.
    with suppress(Problem):
        for row in split(lines, dialect):
            if row.filled and not row.cells[0].startswith("# "):
                widths[len(row.cells)] += 1
    rows = widths.total()
    if 2 * widths.pop(1, 0) > rows or not widths:
        return 0, 1
    width, count = widths.most_common(1)[0]
    return count / rows, width
