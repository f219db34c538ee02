"""The third step: where the names and the data start, among a file's first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from workbench.engine.message import Message, Problem
from workbench.engine.tables.figures import is_number

from .header_odds import SURE, are_measured, cell_odds, header_odds, values_under
from .limits import check_shape
from .options import ENDS, End, Options
from .orange import orange_layout
from .raw_row import RawRow
from .raw_table import Declaration, Remarks, TableLayout, excerpt
from .subheaders import count_subheaders, is_survey_monkey, joined

_RULE = re.compile(r"[-=:+| ]*[-=]{2}[-=:+| ]*")


def find_layout(
    head: Sequence[RawRow], options: Options, orange: bool, remarks: Remarks
) -> TableLayout:
    rows = [row for row in head if row.filled and not is_rule(row)]
    if not rows:
        raise Problem("There is no table here: every line is empty.")
    check_shape(0, max(len(row.cells) for row in rows))
    told, first_line, top = options.header, options.first_line, rows[0].line
    layout = orange_layout(head[head.index(rows[0]) :], orange)
    if layout and (told is None or told is True or told == top) and first_line != top:
        remarks.notes.append(Message("The kinds and roles are taken from Orange's header."))
        return replace(layout, first_line=first_line or layout.first_line)
    data = [row for row in rows if row.line >= (first_line or 0)]
    if not data:
        raise Problem("There is no data from line {line} on.", line=first_line)
    width = Counter(len(row.cells) for row in data[::-1]).most_common(1)[0][0]
    start = _header_place(rows, width, options, remarks)
    header, rest = rows[start], rows[start + 1 :]
    skipped, sure = count_subheaders(header, rest)
    if first_line:
        skipped, sure = sum(row.line < first_line for row in rest), True
    subheaders, rest = rest[:skipped], rest[skipped:]
    above = header.line < (first_line or header.line + 1)
    if not (above and (_holds_names(header, rest, remarks) if told is None else told)):
        remarks.notes.append(Message("There is no header row, so the columns are numbered."))
        first = data[0] if first_line else header
        return TableLayout(("",) * max(width, len(first.cells)), 0, first.line)
    names = _without_comment_mark(header, width)
    if subheaders:
        (remarks.notes if sure else remarks.doubts).append(_skipped(subheaders))
        names = joined(names, subheaders[0])
    first_line = rest[0].line if rest else (subheaders or [header])[-1].line + 1
    layout = TableLayout(tuple(names), header.line, first_line)
    return _with_unnamed(layout, rest, options, remarks)


def is_rule(row: RawRow) -> bool:
    """A line of dashes, as under a Markdown table's header."""
    # Two dashes in every cell are more likely ratings, unless bars frame them.
    ratings = len(row.cells) > 1 and all(cell == "--" for cell in row.cells)
    return not ratings and all(_RULE.fullmatch(cell) for cell in row.filled)


def _header_place(rows: Sequence[RawRow], width: int, options: Options, remarks: Remarks) -> int:
    """The index of the row that has the names, if any has: the first that is no title."""
    if (line := options.header) and line is not True:
        if (chosen := next((i for i, row in enumerate(rows) if row.line == line), None)) is None:
            raise Problem("Line {line} holds no column names. Choose another line.", line=line)
        return chosen
    regular = sorted(len(row.filled) for row in rows if len(row.cells) == width)
    full = regular[len(regular) * 3 // 4]
    start = 0
    most = min(50, len(rows) - 2, sum(row.line < (options.first_line or 2**31) for row in rows))
    while start < most and _is_title(rows[start:], width, full):
        start += 1
    if start:
        # Many wide rows above the header may be a table of their own.
        several = sum(len(row.filled) > 2 for row in rows[:start]) > 3
        (remarks.doubts if several else remarks.notes).append(_skipped(rows[:start]))
    return start


def _is_title(rows: Sequence[RawRow], width: int, full: int) -> bool:
    row, below = rows[0], rows[1:]
    filled = row.filled
    over_row_names = not row.cells[0].strip() and is_number(below[0].cells[0])
    if len(filled) > 1 and len(row.cells) == width and is_survey_monkey(row, below):
        return False
    if over_row_names and 1 < len(set(filled)) == len(row.cells) - 1 == width - 1:
        return False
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


def _holds_names(row: RawRow, rest: Sequence[RawRow], remarks: Remarks) -> bool:
    odds = header_odds(row, rest)
    # Numbers outweigh a word or two, however strange these are to their columns.
    columns = zip(map(str.strip, row.cells), values_under(row, rest), strict=False)
    words = [cell_odds(cell, values) for cell, values in columns if cell and not is_number(cell)]
    numbered = 2 * sum(map(is_number, row.filled)) > len(row.filled)
    where = {"line": row.line, "text": excerpt(row.cells)}
    if -SURE < odds < 1 + 2 * numbered or (odds < 0 and min(words, default=0) > 2):
        remarks.doubts.append(
            Message(
                "Line {line} (“{text}”) could be column names or data. Check the header row.",
                **where,
            )
        )
    elif odds > 0 and numbered:
        remarks.notes.append(
            Message("The numbers on line {line} (“{text}”) are taken as column names.", **where)
        )
    return odds > 0


def _without_comment_mark(header: RawRow, width: int) -> list[str]:
    names = list(header.cells)
    if names[0] == "#" and len(names) == width + 1:
        del names[0]
    if len(names) > 1:
        names[0] = names[0].removeprefix("# ")
    return names


def _with_unnamed(
    layout: TableLayout, data: Sequence[RawRow], options: Options, remarks: Remarks
) -> TableLayout:
    """A header one name short leaves out the row names or, in older collections, the class."""
    one_short = all(len(row.cells) == len(layout.names) + 1 for row in data)
    if not one_short or not any(row.cells[-1].strip() for row in data):
        return layout
    first, last = (Counter(row.cells[i].strip() for row in data) for i in (0, -1))
    # R's names for rows that were drawn twice are 51 and 51.1.
    whole = sum(map(str.isdecimal, first)) > 0.4 * len(data)
    row_names = len(first) == len(data) and (whole or not are_measured(first))
    unnamed = options.unnamed or ("first" if row_names else _class_end(data, first, last))
    if unnamed is None:
        return layout
    if not options.unnamed:
        counting = [*first][:2] in (["0", "1"], ["1", "2"]) or (whole and options.separator != ",")
        (remarks.notes if row_names and counting else remarks.doubts).append(
            Message(
                "Line {line} has one name too few, and the {which} column is taken to have none.",
                line=layout.header_line,
                which=ENDS[unnamed],
            )
        )
    if unnamed == "last":
        return replace(layout, names=(*layout.names, ""), unnamed=unnamed)
    is_class = not are_measured(first) and 1 < len(first) <= len(data) / 2
    declared = (Declaration(is_class=is_class),)
    return replace(layout, names=("", *layout.names), declared=declared, unnamed=unnamed)


def _class_end(data: Sequence[RawRow], first: Counter[str], last: Counter[str]) -> End | None:
    """The end that has words. None if unquoted decimal commas may have made the extra cell."""
    columns = zip(*(row.cells for row in data), strict=True)
    whole = [all(cell.strip().isdecimal() for cell in column) for column in columns]
    one_end = are_measured(first) != are_measured(last) and len(whole) > 3
    if any(map(all, pairwise(whole))) and not one_end:
        return None
    return "last" if are_measured(first) and not are_measured(last) else "first"


def _skipped(rows: Sequence[RawRow]) -> Message:
    return Message(
        "Skipped {n:# line|# lines} above the data, from line {line}: “{text}”.",
        n=len(rows),
        line=rows[0].line,
        text=excerpt(rows[0].cells),
    )
