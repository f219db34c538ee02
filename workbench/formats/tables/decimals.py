"""What a comma between digits is: a decimal mark, a mark of thousands, or a list's separator."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.engine.message import Message
from workbench.engine.tables.figures import (
    decimal_shown,
    is_number,
    plainly,
    split_sign,
    two_readings,
)
from workbench.engine.tables.table import Categories

from .options import Options
from .raw_table import RawColumn, RawTable, Remarks

LISTS = "lists"
"""In place of a decimal mark: the column holds a multiple choice's codes, such as 1,3."""
_BETWEEN = re.compile(r"\s*[,，;；、|┋]\s*| ")
_CODE = re.compile("0|[1-9][0-9]?")


class _Lists(NamedTuple):
    example: str
    sure: bool
    likely: bool


def decimal_marks(draft: RawTable, options: Options, remarks: Remarks) -> list[str | None]:
    """For each column ".", "," or LISTS, or None if it is not one of numbers.

    A column's own numbers decide, then the other columns', and then the separator.
    """
    samples = [_numeric_sample(column) for column in draft.columns]
    lists = [_as_lists(column) for column in draft.columns]
    shown = [decimal_shown(sample) for sample in samples]
    agreed = {mark for mark, codes in zip(shown, lists, strict=True) if mark and not codes}
    chosen = dict(options.kinds)
    marks: list[str | None] = []
    for column, sample, codes, mark in zip(draft.columns, samples, lists, shown, strict=True):
        kind, text, sure = chosen.get(column.name), None, True
        if codes and kind != "numeric":
            text, told = codes.example, options.decimal or (kind and ".")
            point = told == "." if told else agreed == {"."} or (codes.likely and "," not in agreed)
            mark = LISTS if codes.sure or point else ","
            sure = codes.sure or bool(told) or agreed == {"."}
            sure = sure or (not codes.likely and (bool(agreed) or options.separator == ";"))
        elif options.decimal:
            mark = options.decimal
        elif mark is None and (text := two_readings(sample)):
            # A sheet's own numbers have points, whatever its text cells have.
            if "." in text and (options.sheet is not None or "," not in agreed):
                mark, sure = ".", options.separator != ";" or "." in agreed
            elif len(agreed) == 1 and options.sheet is None:
                mark = min(agreed)
            elif "," in text and options.separator != ";" and split_sign(text)[1] in [*"$£¥元"]:
                mark = "."
            else:
                mark, sure = "," if options.separator == ";" else ".", False
        if text and mark and (mark == LISTS or not sure):
            (remarks.notes if sure else remarks.doubts).append(_guess(draft, column, text, mark))
        marks.append(mark if mark == LISTS else (mark or ".") if sample else None)
    return marks


def _numeric_sample(column: RawColumn) -> list[str]:
    """Some of its labels if they are mostly numbers, and otherwise none."""
    if not isinstance(column.cells, Categories) or column.declared.labels:
        return []
    labels = column.cells.labels[:: column.cells.size // 300 + 1]
    numbers = [label for label in labels if is_number(label)]
    return numbers if 2 * len(numbers) >= len(labels) else []


def _as_lists(column: RawColumn) -> _Lists | None:
    """Lists are made of a few codes, each at most once, and decimals of any digits."""
    cells = column.cells
    if not isinstance(cells, Categories) or column.declared.kind or cells.size > 1000:
        return None
    lists: dict[str, Sequence[int]] = {}
    words = [label for label in cells.labels if not re.search(r"\d", label)]
    for label in (label for label in cells.labels if label not in words[:2]):
        parts = _BETWEEN.split(label.strip())
        if not all(map(_CODE.fullmatch, parts)) or len({*parts}) < len(parts):
            return None
        lists[label] = [int(part) for part in parts]
    several = [label for label, codes in lists.items() if len(codes) > 1]
    if not several:
        return None
    if any(len(lists[label]) > 2 or not re.fullmatch(r"\d+,\d+", label) for label in several):
        return _Lists(several[0], True, True)
    firsts, seconds = {c[0] for c in lists.values()}, {lists[label][1] for label in several}
    rising = all(lists[label][0] < lists[label][1] for label in several)
    # Halves, noughts, and digits that never stand first are those of decimals.
    strange = seconds - firsts
    closed = len(strange) < 3 and max(strange, default=0) <= max(firsts) + 3
    if seconds == {5} or any(0 in lists[label] for label in several):
        return _Lists(several[0], False, False) if rising and closed and seconds & firsts else None
    return _Lists(several[0], False, rising and closed) if rising or closed else None


def _guess(draft: RawTable, column: RawColumn, text: str, mark: str) -> Message:
    cells = column.cells
    assert isinstance(cells, Categories)
    line = int(draft.lines[np.argmax(cells.codes == cells.index[text])])
    where = {"text": text, "name": column.name, "line": line}
    if mark == LISTS:
        return Message(
            "“{text}” in “{name}”, line {line}, is taken as a list of choices, and no number. "
            "If it is one, choose the decimal mark.",
            **where,
        )
    return Message(
        "“{text}” in “{name}”, line {line}, can be read in two ways, and is taken "
        "as {number}. Check the decimal mark.",
        number=plainly(text, mark),
        **where,
    )
