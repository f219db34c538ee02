"""XLSX, XLS and ODS workbooks."""

import datetime
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from workbench.engine.message import Message, Problem
from workbench.engine.work import Work, portion

from .body import gather
from .layout import HEAD, find_layout
from .limits import MAX_SHEET_CELLS, check_bytes, check_shape
from .options import Options
from .raw_table import RawRow, RawTable, Remarks

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,10})"[^>/]*>')


def sheet_names(path: Path) -> Work[tuple[str, ...]]:
    """The visible sheets first."""
    import python_calamine as calamine

    with _Guard():
        if zipfile.is_zipfile(path):
            yield from _check_archive(path)
        with _workbook(path) as book:
            sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible)
    return tuple(sheet.name for sheet in sheets)


def read_sheet(
    path: Path, names: tuple[str, ...], options: Options, remarks: Remarks, limit: int | None
) -> Work[tuple[RawTable, Options]]:
    """The table, and the options with the sheet and the header filled in."""
    with _Guard(), _workbook(path) as book:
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
    rows = _rows(sheet, options.decimal or ".")
    head = list(islice(rows, HEAD + int(options.header or 0)))
    layout = find_layout(head, options, False, remarks)
    height = sheet.total_height + 1
    work = gather(islice(chain(head, rows), limit), layout, remarks, lambda line: line / height)
    draft = yield from portion(work, 0.3, 1)
    return draft, replace(options, sheet=sheet.name, header=layout.header_line)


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


def _workbook(path: Path) -> Any:
    from python_calamine import CalamineWorkbook

    # From a stream the format goes by the content, so a wrong extension does no harm.
    with path.open("rb") as stream:
        return CalamineWorkbook.from_filelike(stream)


def _check_archive(path: Path) -> Work[None]:
    """calamine allocates the rectangle around a sheet's cells, and aborts if it cannot."""
    with zipfile.ZipFile(path) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if "worksheets/" not in name or not name.endswith(".xml"):
                continue
            rows, letters = 0, {b"A"}
            with archive.open(name) as stream:
                block = b""
                while more := stream.read(1_000_000):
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
    for (first, column), (last, right) in sheet.merged_cell_ranges or ():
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


def _text(value: object, decimal: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # Spreadsheets show 15 digits, which hides the 4 in 0.30000000000000004.
        return format(value, ".15g").replace(".", decimal)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)
