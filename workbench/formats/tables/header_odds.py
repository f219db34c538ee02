"""How likely a row is to hold names, and not to be one more row like the others.

This is naive Bayes with a factor for each cell: a name is seldom a number or a value of its own
column, while a value is new only as often as the column's other values are (Good-Turing).
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from workbench.engine.tables.figures import is_number
from workbench.engine.tables.kinds import is_date, is_prose

from .options import MISSING, PLACEHOLDERS
from .raw_row import RawRow

SURE = 4.5
"""Log odds of a header beyond which a row in an unusual place is taken for one."""
WIDEST = 60
_YEAR = re.compile(r"(19|20)\d\d")
_CLASS_NAMES = ("class", "label", "target", "outcome", "类别", "标签")
_GAPS = {"", *MISSING, *PLACEHOLDERS}


def header_odds(row: RawRow, others: Sequence[RawRow]) -> float:
    """The log odds, from a prior of ten to one."""
    if not others and all(map(is_number, row.filled)):
        return -2 * SURE
    others = [other for other in others if other.cells != row.cells]
    cells, columns = [cell.strip() for cell in row.cells[:WIDEST]], values_under(row, others)
    factors = list(map(cell_odds, cells, columns))
    run = _progression(cells)
    if len(run) > 2 and not any(_progression(other.cells) == run for other in others[:2]):
        # Numbered columns are a rare header, but then every number is as it must be.
        for i in run:
            factors[i] = -math.log(_chance(cells[i], columns[i]))
        factors.append(math.log(0.02 if cells[run[0]] in ("0", "1") else 0.002))
    if not cells[0] and all(cells[1:]) and len(columns[0]) == len(others) > 2:
        # The blank corner over row names.
        factors.append(math.log(len(others)))
    if cells[-1].lower() in _CLASS_NAMES and factors[len(cells) - 1] > 1:
        # No label is called so, whatever the numbers beside it say.
        factors = [max(factor, 0) for factor in factors]
    return math.log(10) + sum(factors)


def values_under(row: RawRow, others: Sequence[RawRow]) -> list[Counter[str]]:
    """For each of its first cells, the values that the other rows have there."""
    return [
        Counter(t for o in others if i < len(o.cells) and (t := o.cells[i].strip()) not in _GAPS)
        for i in range(min(len(row.cells), WIDEST))
    ]


def cell_odds(cell: str, values: Counter[str]) -> float:
    """The log of one cell's factor."""
    if not cell or not values:
        return 0
    new = _new(values)
    if cell in values or cell in MISSING:
        return math.log(0.02 / (1 - new))
    if cell in _GAPS:
        return 0
    if is_number(cell) and not any(map(is_number, values)):
        return math.log(0.2 / new)
    if is_number(cell):
        return 0 if _YEAR.fullmatch(cell) else math.log(0.05 if cell.isdecimal() else 0.002)
    if are_measured(values):
        dated = is_date(cell) and any(map(is_date, values))
        return math.log(0.02 if dated else 5 * (values.total() + 1))
    if is_prose([cell]) and is_prose([*values]) and new > 0.5 and cell[-1] not in "?？":
        return math.log(0.02)
    return -math.log(new)


def are_measured(values: Counter[str]) -> bool:
    """Whether they are numbers or dates, among which a word stands out."""
    measured = sum(count for text, count in values.items() if is_number(text) or is_date(text))
    return measured > 0.8 * values.total()


def _new(values: Counter[str]) -> float:
    """The chance that one more row has a value that none of these has."""
    return (sum(count == 1 for count in values.values()) + 1) / (values.total() + 2)


def _chance(number: str, values: Counter[str]) -> float:
    """That a row of data has just this whole number."""
    if number in values:
        return values[number] / values.total()
    whole = sum(count for text, count in values.items() if text.isdecimal())
    return 0.2 * _new(values) * (whole + 1) / (values.total() + 1)


def _progression(cells: Sequence[str]) -> list[int]:
    """The places of its numbers, if they rise in equal steps, as items and wavelengths do."""
    places = [i for i, cell in enumerate(cells[:WIDEST]) if is_number(cell)]
    # A few tenths in equal steps are more likely measurements.
    spelling = r"[0-9]{1,9}" + r"(\.[0-9]+)?" * (len(places) > 3)
    if not all(re.fullmatch(spelling, cells[i].strip()) for i in places):
        return []
    steps = {round(float(cells[b]) - float(cells[a]), 6) for a, b in pairwise(places)}
    return places if len(steps) == 1 and min(steps) > 0 else []
