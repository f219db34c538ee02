"""Rows between the names and the data: units, and a survey's questions, options and codes."""

import math
from collections import Counter
from collections.abc import Sequence

from workbench.engine.tables.figures import is_number

from .header_odds import SURE, are_measured, cell_odds, header_odds, values_under
from .options import MISSING, PLACEHOLDERS
from .raw_row import RawRow

MOST = 3
_RESPONSE = ("Response", "Open-Ended Response")


def count_subheaders(header: RawRow, rest: Sequence[RawRow]) -> tuple[int, bool]:
    """How many of the rows under the header belong to it, and whether that is sure."""
    for count, row in enumerate(rest[:MOST], 1):
        # The last of Qualtrics' rows.
        if any("{" in cell and "ImportId" in cell for cell in row.cells):
            return count, True
    if is_survey_monkey(header, rest):
        return 1, True
    count, sure = 0, True
    while count < min(MOST, len(rest) - 3):
        if not (weight := _weight(header, rest[count], rest[count + 1 :])):
            break
        count, sure = count + 1, sure and weight > 1
    return count, sure


def is_survey_monkey(header: RawRow, rest: Sequence[RawRow]) -> bool:
    """Its second row has nothing under the respondent, and a word or an option under a question."""
    if len(rest) < 2 or rest[0].cells[0].strip() or not rest[1].cells[0].strip():
        return False
    below = {cell for row in rest[1:] for cell in row.cells}
    marked = any(word in rest[0].cells and word not in below for word in _RESPONSE)
    return marked or header.cells[0].replace(" ", "").replace("_", "").lower() == "respondentid"


def joined(names: Sequence[str], below: RawRow) -> list[str]:
    """A name that spans several columns is joined to what stands under it in each."""
    parts = [cell.strip() for cell in below.cells] + [""] * len(names)
    spans = [i > 0 and not name.strip() and bool(parts[i]) for i, name in enumerate(names)]
    found, top = [], ""
    for i, name in enumerate(names):
        top = top if spans[i] else name.strip()
        if (any(spans[i : i + 2]) or names.count(name) > 1) and parts[i] not in ("", *_RESPONSE):
            name = f"{top} - {parts[i]}" if top else parts[i]
        found.append(name)
    return found


def _weight(header: RawRow, row: RawRow, below: Sequence[RawRow]) -> int:
    """0 for a row of data, 1 for one that is more likely a header, and 2 for one that is."""
    # Row names go on through a header that R or pandas has taken for data.
    cells = [cell.strip() for cell in row.cells]
    cells[0] *= bool(header.cells[0].strip()) or not is_number(cells[0])
    # The next rows may be headers too.
    row, data = RawRow(row.line, cells), below[2:] if len(below) > 7 else below
    columns = list(zip(cells, values_under(row, data), strict=False))
    recurs = any(map(dict.__contains__, values_under(row, below), cells))
    letters = all(len(cell) < 2 for cell in cells) and not any(are_measured(v) for _, v in columns)
    if (
        recurs
        or letters
        or any(is_number(cell) and not _are_words(values) for cell, values in columns)
    ):
        return 0
    strange = [(cell, values) for cell, values in columns if cell_odds(cell, values) > math.log(4)]
    over_numbers = sum(are_measured(values) for _, values in strange)
    filled = [cell for cell in cells if cell and cell not in (*MISSING, *PLACEHOLDERS)]
    telling = (
        any(cell[-1] in "?？" or cell in header.cells for cell, _ in strange)
        or all(cell[0] in "([（" for cell in filled)
        # Words over the numbers and gaps elsewhere.
        or over_numbers == len(filled) < len(cells) - 1
    )
    odds = header_odds(row, data)
    if odds > SURE and (over_numbers > 1 or len(strange) > 2 - 2 * telling):
        return 2
    return int(len(strange) == 2 and odds > SURE + 2)


def _are_words(values: Counter[str]) -> bool:
    return bool(values) and not any(map(is_number, values))
