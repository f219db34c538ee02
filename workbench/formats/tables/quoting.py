"""Whether quotes enclose a file's cells, and which, or are only part of its text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from workbench.engine.message import Message
from workbench.engine.work import Work

from .dialect import Dialect
from .options import NO_QUOTES
from .raw_table import Remarks

SAMPLE = 2000
"""The most lines with quotes that are looked at, wherever in the file they are."""

Numbered = Sequence[tuple[int, str]]


def find_quoting(
    separator: str, head: Sequence[str], lines: Iterable[str], told: str | None, remarks: Remarks
) -> Work[Dialect]:
    """`head` is the first lines, `lines` all that may hold quotes, and `told` the user's choice."""
    dialect = Dialect(separator)
    opening = re.compile(f"{dialect.cell_start}'")
    quoted = []
    for number, line in enumerate(lines, 1):
        if '"' in line or ("'" in line and opening.search(line)):
            quoted.append((number, line))
            if len(quoted) == SAMPLE:
                break
        if number % 20_000 == 0:
            yield 0
    text = "".join(line[:5000] for _, line in quoted)
    dialect = replace(dialect, padded=bool(re.search(f"{dialect.mark} +[\"']", text)))
    if told is None and _has_single_quotes(text, dialect):
        remarks.notes.append(Message("Single quotes around cells are taken off."))
        return replace(dialect, quote="'")
    if told in ("'", NO_QUOTES):
        return replace(dialect, quote=told)
    escaped = replace(dialect, escaped=True)
    if '\\"' in text and len(_unpaired(quoted, escaped)) < len(_unpaired(quoted, dialect)):
        dialect = escaped
    if told is None and not dialect.spaced and _has_stray_quotes(head, quoted, dialect, remarks):
        return Dialect(separator, NO_QUOTES)
    return dialect


def _has_single_quotes(text: str, dialect: Dialect) -> bool:
    """Some cells stand between them, and no other starts with one, as '90s does."""
    rest, count = dialect.enclosed.subn(lambda cell: "\0" * (cell[1] is not None), text)
    # An apostrophe before a sign is how formulas are disarmed, and no quote.
    unclosed = len(re.findall(f"{dialect.cell_start}'(?![=+@-])", rest, re.M))
    return count > 0 and rest.count("\0") - text.count("\0") > 10 * unclosed


def _unpaired(quoted: Numbered, dialect: Dialect) -> Numbered:
    """The lines on which a cell starts with a quote and does not end with its partner."""
    inside = r'[^"\\]|\\.|""' if dialect.escaped else '[^"]|""'
    cell = re.compile(f'{dialect.cell_start}"((?:{inside})*+"{dialect.cell_end})?')
    return [(number, line) for number, line in quoted if not all(cell.findall(line))]


def _has_stray_quotes(
    head: Sequence[str], quoted: Numbered, dialect: Dialect, remarks: Remarks
) -> bool:
    """A quote has no partner in its cell, yet with no quoting each such line is a whole row."""
    mark = re.compile(dialect.mark)
    widths = Counter(len(mark.findall(line)) for line in head if line.strip())
    width = max(widths, key=lambda n: (n > 0, widths[n]), default=0)
    top = next((i for i, line in enumerate(head, 1) if len(mark.findall(line)) == width), 0)
    quoted = [(number, line) for number, line in quoted if number >= top]
    strays = _unpaired(quoted, dialect)
    if not (width and strays):
        return False
    whole = {number for number, line in quoted if len(mark.findall(line)) == width}
    opened = re.compile(f'{dialect.cell_start}"(?:[^"]|"")*+$')
    openings = {number for number, line in strays if opened.search(line)}
    # Whatever writes commas or semicolons knows about quoting, so there an open quote is meant.
    if openings and dialect.separator not in ("\t", "|"):
        spans = [(a, b) for (a, _), (b, _) in pairwise(quoted) if a in openings]
        if spans and all(whole.issuperset(span) for span in spans):
            remarks.doubts.append(
                Message(
                    "Quotes join lines {line} to {last} into one row, though each could be a row. "
                    "Check the quotes.",
                    line=spans[0][0],
                    last=spans[0][1],
                )
            )
        return False
    # Nor are they stray where every line has them.
    usual = all('"' in line for line in head if line.strip()) and 2 * len(strays) < len(quoted)
    if usual or len(whole) < len(quoted):
        return False
    remarks.notes.append(
        Message(
            "A quote on line {line} encloses no cell, so all quotes are read as text.",
            line=strays[0][0],
        )
    )
    return True
