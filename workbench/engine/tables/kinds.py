"""What kind a column is, and why: the same rules for files, DataFrames and typed tables."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from workbench.engine.message import Message

from .labels import LEADING_ZERO
from .table import Categories, Column, Floats, Kind, number_of

FEW = 5
"""Whole numbers with at most this many distinct values are categories."""
MANY = 20
"""More distinct values than a class is taken to have."""
MOST_CATEGORIES = 1000
STRAY_SHARE = 0.1
"""A column is still numeric with this share of assorted words among its numbers."""

CHOSEN = Message("chosen by hand")
DECLARED = Message("declared as such")
EMPTY = Message("it is empty")
CONSTANT = Message("every row has the same value")

_IDENTIFYING = re.compile(
    r"(?i:^(#1?|no\.?|nr\.?|number|index|row|key|unnamed: 0)$|(^|[\W_])(u?u?id|name)$|^id[\W_])"
    r"|[a-z](Id|ID|Name)$|(编号|序号|学号|工号|单号|证号|账号|姓名|名称|[^\x00-\x7f](ID|id))$"
)
_DATED = re.compile(r"(^|[\W_])(date|day|datum)$|^date[\W_]|日期", re.IGNORECASE)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s?([ap]m|z|utc|[+-]\d\d:?\d\d)?"
_DATE = re.compile(
    rf"(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){{1,2}}|(19|20)\d\d[-/][01]\d"
    rf"|(\d{{2,4}}年)?\d\d?月\d\d?[日号]|\d{{4}}年\d\d?月|(19|20)\d\d[01]\d[0-3]\d"
    rf"|\d\d?[-. ]+{_MONTH}[-, ]+\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}})([T, ]+{_TIME})?|{_TIME}",
    re.IGNORECASE,
)
_PROSE = re.compile(r"^(\S++\s++){4}|[，。！].|[。！]")

Verdict = tuple[Kind, Message]


def judged(name: str, cells: Categories | Floats, *, first: bool = False) -> Column:
    """A column of the kind that its cells suggest. Row numbers are likelier in the `first`."""
    column = Column(name, "categorical", cells)
    kind, reason = _verdict(column, first)
    if kind != "identifier" and not column.usable:
        reason = CONSTANT
    return Column(name, kind, cells, reason)


def with_class(columns: Sequence[Column]) -> tuple[Column, ...]:
    """The last usable column is the class, so a score or a grade there is categorical."""
    last = next((column for column in reversed(columns) if column.usable), None)
    if last is None or last.kind != "numeric" or last.reason in (CHOSEN, DECLARED):
        return tuple(columns)
    numbers = last.numbers[last.known]
    if np.any(numbers % 1) or len(np.unique(numbers)) > min(MANY, len(numbers) / 2):
        return tuple(columns)
    if len(stray_rows(last)):
        return tuple(columns)
    graded = replace(last, kind="categorical", reason=Message("it is the class column"))
    return tuple(graded if column is last else column for column in columns)


def stray_rows(column: Column) -> NDArray[np.intp]:
    """The rows that hold something other than a number."""
    cells = column.cells
    if not isinstance(cells, Categories) or not np.isnan(cells.values).any():
        return np.empty(0, np.intp)
    return np.flatnonzero(cells.known & np.isnan(column.numbers))


def is_prose(texts: Sequence[str]) -> bool:
    """Whether they are sentences, on the whole, and no names or labels."""
    return 2 * sum(bool(_PROSE.search(text)) for text in texts) > len(texts)


def _verdict(column: Column, first: bool) -> Verdict:
    cells = column.cells
    rows = int(np.count_nonzero(column.known))
    if not rows:
        return "identifier", EMPTY
    if not isinstance(cells, Categories):
        return _of_numbers(column, first)
    sample = cells.labels[:: cells.size // 200 + 1]
    if sum(bool(_DATE.fullmatch(label)) for label in sample) >= 0.8 * len(sample):
        return "identifier", Message("it holds dates or times")
    # The sample spares a million names from being tried as numbers.
    hopeful = not np.isnan([*map(number_of, sample)]).all()
    if hopeful and not any(map(LEADING_ZERO.match, cells.labels)) and _mostly_numbers(cells, rows):
        return _of_numbers(column, first)
    return _of_text(column.name, cells.size, rows, sample)


def _mostly_numbers(cells: Categories, rows: int) -> bool:
    words = np.flatnonzero(np.isnan(cells.values))
    numbers = rows - cells.counts[words].sum()
    if len(words) > cells.size / 2 + 1 or not numbers:
        return False
    # A word or two among varied numbers, such as "unknown", are gaps however often they come.
    if len(words) <= 2 and cells.size - len(words) > (FEW if numbers > rows / 2 else MANY):
        return True
    # A dash or a dot stands for a gap, however often it comes.
    strays = sum(cells.counts[code] for code in words if cells.labels[code].strip("-–—./ "))
    return strays <= STRAY_SHARE * rows or (strays == 1 and numbers >= 2)


def _of_numbers(column: Column, first: bool) -> Verdict:
    numbers = column.numbers[~np.isnan(column.numbers)]
    # Spreadsheets count days from 1900: these are the years 1954 to 2064.
    if _DATED.search(column.name) and 20_000 < numbers.min() <= numbers.max() < 60_000:
        return "identifier", Message("it holds dates or times")
    if np.any(numbers != np.floor(numbers)):
        return "numeric", Message("it holds numbers")
    distinct, rows = np.unique(numbers), len(numbers)
    count, low, high = len(distinct), distinct[0], distinct[-1]
    named = bool(_IDENTIFYING.search(column.name))
    if count == rows > 1 and high - low < 1.25 * rows:
        counting = (first or low in (0, 1)) and bool(np.all(numbers == distinct))
        if named or rows > MANY or (counting and rows > FEW):
            return "identifier", Message("it numbers the rows")
    if count >= 0.9 * rows and count > FEW and low >= 1e9 and high < 10 * low:
        return "identifier", Message("it holds long numbers that differ in nearly every row")
    # "#1" is what a nameless first column is called, which may well be a measurement.
    if named and column.name != "#1" and (count == rows > 1 or count > MANY):
        return "identifier", Message("its name and values are those of an identifier")
    if count <= FEW:
        return "categorical", Message("it holds at most five distinct whole numbers")
    return "numeric", Message("it holds numbers")


def _of_text(name: str, count: int, rows: int, sample: Sequence[str]) -> Verdict:
    varied = count > rows / 2
    long = count > 2 and sum(map(len, sample)) > 40 * len(sample)
    if varied and (long or (count > MANY and is_prose(sample))):
        return "identifier", Message("it holds free text")
    if name != "#1" and _IDENTIFYING.search(name) and count == rows > 1:
        return "identifier", Message("its name and values are those of an identifier")
    if (varied and count > MANY) or (count > FEW and count >= 0.9 * rows):
        return "identifier", Message("most rows have a value of their own, as names do")
    if count > MOST_CATEGORIES:
        return "identifier", Message("it has {n} distinct values", n=count)
    return "categorical", Message("it holds {n:# label|# labels}", n=count)
