"""What kind a column is, and why: the same rules for files, DataFrames and typed tables."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from workbench.engine.message import Message

from .figures import SIGNS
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
ROW_NAMES = Message("it holds row names")

_IDENTIFYING = re.compile(
    r"(?i:^(#1?|no\.?|nr\.?|number|index|row|key)$|(^|[\W_])(u?u?id|name)$|^id[\W_])"
    r"|[a-z](Id|ID|Name)$|(编号|序号|学号|工号|单号|证号|账号|姓名|名称|[^\x00-\x7f](ID|id))$"
)
_ROW_NAMES = re.compile(
    r"#\d|unnamed: \d[.\d]*|\.\.\.\d|row[._ ]?(names?|id)|level_\d|__index_level_\d__",
    re.IGNORECASE,
)
"""What pandas, R and this reader call a column that had no name."""
_DATED = re.compile(
    r"(?i:(^|[\W_])(date|day|datum|datetime|timestamp)$|^date[\W_])|[a-z]Date$|日期"
)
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


def with_row_names(columns: Sequence[Column]) -> tuple[Column, ...]:
    """The leading columns in which R and pandas write their row names are identifiers.

    After sampling, these are numbers in any order, which still tell where a sorted row stood.
    """
    found = list(columns)
    if 2 * sum(bool(_ROW_NAMES.fullmatch(column.name)) for column in columns) > len(columns):
        return tuple(found)
    for i, column in enumerate(columns):
        # R reads its own nameless column back as X, which is otherwise a coordinate.
        reread = re.fullmatch(r"X(\.\d)?", column.name) and all(c.name != "Y" for c in columns)
        if not (reread or _ROW_NAMES.fullmatch(column.name)):
            break
        if column.kind == "identifier" or column.reason in (CHOSEN, DECLARED):
            continue
        numbers, count, rows = column.numbers, column.categories.size, len(column)
        # A row drawn twice is 51 and 51.1 to R, and 51 twice to pandas.
        whole = np.mean(numbers % 1 == 0) > 0.4 and numbers.min() >= 0
        if reread and not i:
            is_names = whole and count == rows > MANY
        else:
            is_names = (whole and count > min(MANY, rows / 2)) or count == rows > 1
        if is_names:
            found[i] = replace(column, kind="identifier", reason=ROW_NAMES)
    return tuple(found)


def without_sign(sign: str) -> Message:
    return Message("it holds numbers, read without their {sign}", sign=sign)


def dropped_sign(column: Column) -> str:
    """The currency or per cent sign that its numbers had. The reason keeps it, in a file too."""
    return next((sign for sign in SIGNS if sign in str(column.reason)), "")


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


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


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
    if sum(map(is_date, sample)) >= 0.8 * len(sample):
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
    # So are more of them, such as "refused" and "not asked", but not a pack's J, Q, K and A.
    few = len(words) <= min(10, rows - numbers - 1)
    if few and numbers > rows / 2 and cells.size > max(4 * len(words), 2 * FEW):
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
    count, low, high = len(distinct), float(distinct[0]), float(distinct[-1])
    named = bool(_IDENTIFYING.search(column.name))
    if count == rows > 1 and high - low < 1.25 * rows:
        counting = (first or low in (0, 1)) and bool(np.all(numbers == distinct))
        if named or rows > MANY or (counting and rows > FEW):
            return "identifier", Message("it numbers the rows")
    if count >= 0.9 * rows and count > FEW and low >= 1e9 and high < 10 * low and _in_full(column):
        return "identifier", Message("it holds long numbers that differ in nearly every row")
    # "#1" is what a nameless first column is called, which may well be a measurement.
    if named and column.name != "#1" and (count == rows > 1 or count > MANY):
        return "identifier", Message("its name and values are those of an identifier")
    if count <= FEW:
        return "categorical", Message("it holds at most five distinct whole numbers")
    return "numeric", Message("it holds numbers")


def _in_full(column: Column) -> bool:
    """Whether its whole numbers have all their digits, as codes do and 1.5e99 does not."""
    if isinstance(column.cells, Categories):
        return not any("e" in label.lower() for label in column.cells.labels[:20])
    return bool(np.nanmax(column.cells) < 2**64)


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
