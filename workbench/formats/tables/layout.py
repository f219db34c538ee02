"""Where the table starts among a file's first rows, and whether its first row holds names."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.engine.message import Message, Problem
from workbench.engine.tables.kinds import is_prose

from .limits import check_shape
from .numbers import is_number
from .options import MISSING, Options
from .orange import orange_header
from .raw_table import Declaration, RawRow, Remarks, excerpt

HEAD = 300
"""The rows that are looked at."""
SURE = 4.5
"""Log odds of a header beyond which a row in an unusual place is taken for one."""
_RULE = re.compile(r"[-=:+| ]*[-=]{2}[-=:+| ]*")


@dataclass(frozen=True)
class TableLayout:
    names: tuple[str, ...]
    """As spelled; all empty without a header."""
    header_line: int
    """0 without a header."""
    first_line: int
    """The data starts on this line or after it."""
    declared: tuple[Declaration, ...] = ()


def header_odds(row: RawRow, others: Sequence[RawRow]) -> float:
    """The log odds that a row holds names and is not one more row like the others.

    This is naive Bayes with a factor for each cell: a name is seldom a number or a value of its
    own column, while a value is new only as often as the column's other values are (Good-Turing).
    """
    if not others and all(map(is_number, row.filled)):
        return -2 * SURE
    others = [other for other in others if other.cells != row.cells]
    odds, whole_numbers = math.log(10), 0
    for i, cell in enumerate(map(str.strip, row.cells[:60])):
        column = [text for o in others if i < len(o.cells) and (text := o.cells[i].strip())]
        counts = Counter(text for text in column if text not in MISSING)
        if not cell or not (total := counts.total()):
            continue
        numbers = sum(count for text, count in counts.items() if is_number(text))
        new = (sum(count == 1 for count in counts.values()) + 1) / (total + 2)
        if cell in counts or cell in MISSING:
            odds += math.log(0.02 / (1 - new))
        elif is_prose([cell]) and is_prose(column):
            odds += math.log(0.02)
        elif not is_number(cell):
            odds -= math.log(0.2 / (total + 1) if numbers > 0.8 * total else new)
        elif not cell.isdecimal():
            odds += math.log(0.002)
        elif not (numbers and re.fullmatch(r"(19|20)\d\d", cell)):
            whole_numbers += 1
    names = row.filled
    if len(names) > 2 and names == [str(i) for i in range(len(names))]:
        # pandas numbers nameless columns so.
        return odds + 5 * any("." in cell for other in others for cell in other.cells) - 3
    return odds + whole_numbers * math.log(0.05)


def find_layout(
    head: Sequence[RawRow], options: Options, orange: bool, remarks: Remarks
) -> TableLayout:
    rows = [row for row in head if row.filled and not is_rule(row)]
    if not rows:
        raise Problem("There is no table here: every line is empty.")
    check_shape(0, max(len(row.cells) for row in rows))
    header = options.header
    top = rows[0].line
    if (header is None or header is True or header == top) and (
        found := orange_header(head[head.index(rows[0]) :], orange)
    ):
        names, declared, lines = found
        return TableLayout(names, top, top + lines, declared)
    if header and header is not True:
        chosen = next((row for row in rows if row.line == header), None)
        if chosen is None:
            raise Problem("Line {line} holds no column names. Choose another line.", line=header)
        return TableLayout(tuple(chosen.cells), chosen.line, chosen.line + 1)
    width = Counter(len(row.cells) for row in rows[::-1]).most_common(1)[0][0]
    start = _skip_titles(rows, width, remarks)
    first, rest = rows[start], rows[start + 1 :]
    if header is None:
        odds = header_odds(first, rest)
        header = odds > 0
        if -SURE < odds < 1:
            remarks.doubts.append(
                Message(
                    "Line {line} (“{text}”) could be column names or data. Check the header row.",
                    line=first.line,
                    text=excerpt(first.cells),
                )
            )
    if not header:
        remarks.notes.append(Message("There is no header row, so the columns are numbered."))
        return TableLayout(("",) * max(width, len(first.cells)), 0, first.line)
    first_line = first.line + 1
    if len(rest) > 3 and _is_units(rest[0], rest[1:]):
        remarks.notes.append(_skipped(rest[:1]))
        first_line = rest[0].line + 1
    return TableLayout(_names(first, rest, width, remarks), first.line, first_line)


def is_rule(row: RawRow) -> bool:
    """A line of dashes, as under a Markdown table's header."""
    # Two dashes in every cell are more likely ratings, unless bars frame them.
    ratings = len(row.cells) > 1 and all(cell == "--" for cell in row.cells)
    return not ratings and all(_RULE.fullmatch(cell) for cell in row.filled)


def _skip_titles(rows: Sequence[RawRow], width: int, remarks: Remarks) -> int:
    """The index of the table's first row."""
    regular = sorted(len(row.filled) for row in rows if len(row.cells) == width)
    full = regular[len(regular) * 3 // 4]
    start = 0
    while start < min(50, len(rows) - 2) and _is_title(rows[start:], width, full):
        start += 1
    if start:
        # Many wide rows above the header may be a table of their own.
        several = sum(len(row.filled) > 2 for row in rows[:start]) > 3
        (remarks.doubts if several else remarks.notes).append(_skipped(rows[:start]))
    return start


def _is_title(rows: Sequence[RawRow], width: int, full: int) -> bool:
    row, below = rows[0], rows[1:]
    filled = row.filled
    if filled[0].startswith("#") and len(row.cells) not in (width, width + 1):
        return True
    if len(filled) == 1 and full > 1 and (full > 2 or row.cells[0].strip()):
        return len(row.cells) == 1 or header_odds(row, below) > 0
    if len(row.cells) == width and len(set(filled)) >= full:
        # As wide as the table by chance, it stands apart from the names, which touch the data.
        apart = below[0].line - row.line > below[1].line - below[0].line
        return apart and header_odds(below[0], below[1:]) > SURE + 1
    # It is narrow, wide or repetitive. That makes it a title if better names follow.
    for i, other in enumerate(below[:30]):
        if len(other.cells) == width and len(other.filled) >= max(full - 1, 2):
            if len(row.cells) == width and len(set(other.filled)) <= len(set(filled)):
                continue
            apart = other.line - row.line > i + 1 or 2 * len(filled) <= full
            odds = header_odds(other, below[i + 1 :])
            return odds > (1 if apart else SURE) and (i > 0 or header_odds(row, below[1:]) > 0)
    return False


def _is_units(row: RawRow, below: Sequence[RawRow]) -> bool:
    """Units or a second set of names, between the header and the data."""
    recurs = any(
        a == b != "" for other in below for a, b in zip(row.cells, other.cells, strict=False)
    )
    if recurs or any(map(is_number, row.filled)):
        return False
    over_numbers = sum(
        all(is_number(other.cells[i]) for other in below[:3] if i < len(other.cells))
        for i, cell in enumerate(row.cells)
        if cell.strip() and cell.strip() not in MISSING
    )
    bracketed = all(cell[0] in "([（" for cell in row.filled)
    # Words over the numbers and gaps elsewhere need no second witness.
    only_there = over_numbers == len(row.filled) < len(row.cells) - 1
    return over_numbers >= 2 - (bracketed or only_there) and header_odds(row, below) > SURE


def _names(header: RawRow, rest: Sequence[RawRow], width: int, remarks: Remarks) -> tuple[str, ...]:
    names = list(header.cells)
    if names[0] == "#" and len(names) == width + 1:
        del names[0]
    if len(names) > 1:
        names[0] = names[0].removeprefix("# ")
    one_short = len(names) == width - 1 and all(len(row.cells) == width for row in rest)
    if one_short and any(row.cells[-1].strip() for row in rest):
        # R and pandas print row names under no heading.
        row_names = [row.cells[0].strip() for row in rest]
        if len(set(row_names)) == len(rest):
            names.insert(0, "")
            (remarks.notes if row_names[:2] in (["0", "1"], ["1", "2"]) else remarks.doubts).append(
                Message(
                    "Line {line} has one name too few, so the first column is taken as row names.",
                    line=header.line,
                )
            )
    return tuple(names)


def _skipped(rows: Sequence[RawRow]) -> Message:
    return Message(
        "Skipped {n:# line|# lines} above the data, from line {line}: “{text}”.",
        n=len(rows),
        line=rows[0].line,
        text=excerpt(rows[0].cells),
    )
