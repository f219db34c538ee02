"""The cells of XLSX, XLS and ODS workbooks."""

import datetime
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, BinaryIO

from workbench.engine.message import Message, Problem
from workbench.engine.work import Work

from .limits import MAX_SHEET_CELLS, check_bytes, check_shape
from .options import Options
from .raw_row import RawRow
from .raw_table import Grid, Remarks

_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,10})"[^>/]*>')


def sheet_names(stream: BinaryIO) -> Work[tuple[str, ...]]:
    """The visible sheets first."""
    import python_calamine as calamine

    with _Guard():
        if zipfile.is_zipfile(stream):
            yield from _check_archive(stream)
        with _workbook(stream) as book:
            sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible)
    return tuple(sheet.name for sheet in sheets)


def split_sheet(stream: BinaryIO, options: Options, remarks: Remarks) -> Work[Grid]:
    names = yield from sheet_names(stream)
    with _Guard(), _workbook(stream) as book:
        sheet = None
        for name in _candidates(names, options.sheet):
            yield None
            found = book.get_sheet_by_name(name)
            # A cover sheet is passed over if a table follows.
            if is_table := min(found.height, found.width) > 1:
                sheet = found
                break
            sheet = sheet if sheet and sheet.height >= found.height else found
        if sheet is None or not (is_table or sheet.height):
            raise Problem("The sheet is empty.")
    check_shape(sheet.height, sheet.width, MAX_SHEET_CELLS)
    if len(names) > 1 and options.sheet is None:
        others = [name for name in names if name != sheet.name]
        remarks.notes.append(
            Message("Read the sheet “{name}”, and not {others}.", name=sheet.name, others=others)
        )
    assumed = replace(options, encoding=None, separator=None, quote=None, sheet=sheet.name)
    return Grid(lambda: _rows(sheet, options.decimal or "."), sheet.total_height + 1, assumed)


class _Guard:
    """Whatever a damaged workbook raises, Rust's panics included, becomes a Problem."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        failed = isinstance(error, Exception) or type(error).__name__ == "PanicException"
        if failed and not isinstance(error, Problem):
            raise Problem(
                "The file is damaged, too large, locked by a password, or no workbook. "
                "Open it in a spreadsheet program and save it again as XLSX or CSV."
            ) from error


def _workbook(stream: BinaryIO) -> Any:
    from python_calamine import CalamineWorkbook

    # From a stream the format goes by the content, so a wrong extension does no harm.
    stream.seek(0)
    return CalamineWorkbook.from_filelike(stream)


def _check_archive(stream: BinaryIO) -> Work[None]:
    """calamine allocates the rectangle around a sheet's cells, and aborts if it cannot."""
    with zipfile.ZipFile(stream) as archive:
        check_bytes(sum(entry.file_size for entry in archive.infolist()))
        for name in archive.namelist():
            if "worksheets/" not in name or not name.endswith(".xml"):
                continue
            rows, letters = 0, {b"A"}
            with archive.open(name) as member:
                block = b""
                while more := member.read(1_000_000):
                    block = block[-200:] + more
                    if cells := _FILLED_CELL.findall(block):
                        letters.update(column for column, _ in cells)
                        rows = max(rows, int(cells[-1][1]))
                    yield None
            last = max(letters, key=lambda column: (len(column), column))
            columns = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(last)))
            check_shape(rows, columns, MAX_SHEET_CELLS)


def _candidates(names: tuple[str, ...], chosen: str | int | None) -> tuple[str, ...]:
    if chosen is None:
        return names
    if isinstance(chosen, int) and 0 <= chosen < len(names):
        return (names[chosen],)
    if chosen not in names:
        raise Problem(
            "There is no sheet “{name}”. The sheets are {names}.", name=chosen, names=names
        )
    return (str(chosen),)


def _rows(sheet: Any, decimal: str) -> Iterator[RawRow]:
    top, left = sheet.start
    # A cell merged down a column holds its value for each of its rows.
    merged: dict[int, list[int]] = {}
    for (first, column), (last, right) in _merged_ranges(sheet):
        if column == right and 0 <= column - left < sheet.width:
            for row in range(first + 1, min(last + 1, top + sheet.height)):
                merged.setdefault(row, []).append(column - left)
    above = [""] * sheet.width
    # iter_rows starts at the sheet's first row, but at the first column that is in use.
    for number, values in islice(enumerate(sheet.iter_rows()), top, None):
        cells = [value if type(value) is str else _text(value, decimal) for value in values]
        for column in merged.get(number, ()):
            cells[column] = above[column]
        yield RawRow(number + 1, cells)
        above = cells


def _merged_ranges(sheet: Any) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """calamine does not know those of ODS. It gives None, or from 0.12 on it raises."""
    import python_calamine as calamine

    try:
        return sheet.merged_cell_ranges or []
    except getattr(calamine, "MergedCellsNotSupported", ()):
        return []


def _text(value: object, decimal: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # Spreadsheets show 15 digits, which hides the 4 in 0.30000000000000004. A code has more.
        return format(value, ".0f" if 1e15 <= value < 1e19 else ".15g").replace(".", decimal)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)
