"""Splitting text into rows of cells, and finding the separator that does it."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from workbench.engine.message import Problem

from .options import EITHER_COMMA, SPACES, WIDE_SPACES
from .raw_table import RawRow

SEPARATORS = ("\t", ";", ",", "，", "；", "|", EITHER_COMMA)
_QUOTED = r'"((?:[^"]|"")*)"(?!\S)'
_CELLS = {
    SPACES: re.compile(rf"{_QUOTED}|(\S+)"),
    WIDE_SPACES: re.compile(rf"{_QUOTED}|(\S+(?: \S+)*)"),
}
_END = "\uffff"


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    escape: str | None = None
    padded: bool = False
    """Whether spaces come before opening quotes."""

    @property
    def spaced(self) -> bool:
        return self.separator in _CELLS


def split(lines: Iterable[str], dialect: Dialect) -> Iterator[RawRow]:
    if dialect.spaced:
        pattern = _CELLS[dialect.separator]
        for number, line in enumerate(lines, 1):
            yield RawRow(
                number, [bare or q.replace('""', '"') for q, bare in pattern.findall(line)]
            )
        return
    if dialect.separator == EITHER_COMMA:
        lines = (line.replace("，", ",") for line in lines)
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
                text = "".join(taken)
                next(_reader([re.sub(f"{dialect.quote} +", dialect.quote, text)], dialect, True))
            yield RawRow(number, cells)
            number += len(taken)
            taken.clear()
    except csv.Error:
        raise Problem(
            "Line {line} opens a quote that is not closed, or has a cell that is too long. "
            "Mend that line.",
            line=number,
        ) from None


def _reader(lines: Iterable[str], dialect: Dialect, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        lines,
        delimiter=dialect.separator[0],
        quotechar=dialect.quote,
        escapechar=dialect.escape,
        skipinitialspace=dialect.padded,
        strict=strict,
    )


def find_dialect(lines: list[str], separator: str | None) -> Dialect:
    """From the first lines of a file."""
    text = "".join(lines)
    if separator is None:
        separator = _find_separator(lines, text)
    dialect = _basic(separator, text)
    mark = re.escape(separator[0])
    # An apostrophe before a sign is how formulas are disarmed, and no quote.
    single = '"' not in text and re.search(
        rf"(^|{mark}) ?'[^'=+@-][^'\n]*'({mark}|\r?$)", text, re.M
    )
    escaped = re.search(rf'\\"(?!{mark}|"|\r?$)', text, re.M)
    if dialect.spaced or not (single or escaped):
        return dialect
    import clevercsv

    found = clevercsv.Detector().detect(text[:5000].replace("\0", ""), delimiters=[separator[0]])
    if found is None:
        return dialect
    quote = "'" if single and found.quotechar == "'" else '"'
    escape = "\\" if found.escapechar == "\\" else None
    return Dialect(separator, quote, escape, f"{separator[0]} {quote}" in text)


def _basic(separator: str, text: str) -> Dialect:
    return Dialect(separator, padded=bool(re.search(f'{re.escape(separator[0])} +"', text)))


def _find_separator(lines: list[str], text: str) -> str:
    """The one that gives most rows the same number of cells.

    clevercsv knows nothing of titles, runs of spaces or decimal commas, which decide this.
    """
    fits = {s: _fit(lines, _basic(s, text)) for s in SEPARATORS if all(c in text for c in s)}
    best = max(fits, key=lambda s: fits[s][0], default=",")
    share, width = fits.get(best, (0, 1))
    decimal_commas = best == "," and not re.search(r"\D,|,\D|,\d+,|^,", text)
    first = next((line for line in lines if line.strip()), "")
    for spaces in (SPACES, WIDE_SPACES):
        fit = _fit(lines, Dialect(spaces))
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


def _fit(lines: list[str], dialect: Dialect) -> tuple[float, int]:
    """The share of the rows that have the commonest width, and that width; 0 if few rows split."""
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
