"""From a file or pasted cells to a Table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TextIO, get_args

import numpy as np

from workbench.engine import validation
from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Kind, Table
from workbench.engine.work import Work, finish, portion
from workbench.formats.text import decode, stream_encoding

from .arff import is_arff, read_arff
from .columns import build_table
from .delimited import read_delimited
from .limits import check_bytes
from .options import EITHER_COMMA, SPACES, WIDE_SPACES, Options, Pasted
from .raw_table import RawTable, Remarks
from .sheets import SIGNATURES, read_sheet, sheet_names
from .trimming import trim

SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".data", ".dat"),
    *(".xlsx", ".xlsm", ".xls", ".ods", ".arff", ".tab"),
)


@dataclass(frozen=True)
class Reading:
    table: Table
    assumed: Options
    """With the reader's choices filled in. What the format has no use for is None."""
    doubts: tuple[Message, ...]
    """The table's notes that are guesses, for the user to confirm."""


def read_table(
    path: str | Path,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | int | None = None,
    sheet: str | int | None = None,
    kinds: Mapping[str, Kind] | None = None,
) -> Table:
    """Read a CSV, TSV, text, XLSX, XLS, ODS, ARFF or Orange file. What is None is worked out.

    `header` is True, False or the line of the names, from 1. `sheet` is a name, or a position
    from 0. `kinds` maps columns to "categorical", "numeric" or "identifier". The table has
    `frame` (a DataFrame), `kinds`, and `notes` on what was assumed or set aside.
    """
    for name, value in {"encoding": encoding, "separator": separator, "decimal": decimal}.items():
        if not isinstance(value, str | None) or "\0" in (value or ""):
            raise validation.refusal(name, Message("text"), value)
    if separator in ("whitespace", r"\s+"):
        separator = SPACES
    if not isinstance(header, int | None):
        header = validation.whole("header", header)
    if not isinstance(sheet, str | int | None):
        sheet = validation.whole("sheet", sheet)
    chosen = () if kinds is None else tuple(validation.by_name("kinds", kinds).items())
    options = Options(encoding, separator, decimal, header, sheet, chosen)
    return finish(examine(validation.file_path(path), options)).table


def examine(source: Path | Pasted, options: Options, limit: int | None = None) -> Work[Reading]:
    """The table with how it was read. For a preview, read only `limit` rows."""
    _check(options)
    remarks = Remarks()
    try:
        if isinstance(source, Pasted):
            check_bytes(len(source.text))
            lines = source.text.count("\n") + 1
            work = _read_text(source.open, "", lines, options, remarks, limit)
        elif is_workbook(source):
            sheets = yield from sheet_names(source)
            options = replace(options, encoding=None, separator=None)
            work = read_sheet(source, sheets, options, remarks, limit)
        else:
            work = _read_file(source, options, remarks, limit)
        draft, assumed = yield from portion(work, 0, 0.8)
    except OSError as error:
        raise Problem(
            "“{name}” cannot be opened: {cause}.",
            name=Path(error.filename or "").name,
            cause=error.strerror,
        ) from None
    draft = yield from portion(trim(draft, remarks), 0.8, 0.8)
    if not len(draft.lines):
        raise Problem("The table has column names, but no rows of data.")
    table, decimal = yield from portion(build_table(draft, assumed, remarks), 0.8, 1)
    return Reading(table, replace(assumed, decimal=decimal), tuple(remarks.doubts))


def _check(options: Options) -> None:
    separator = options.separator
    if separator not in (None, WIDE_SPACES, EITHER_COMMA) and (
        len(separator or "") != 1 or separator in ('"', "'", "\\", "\r", "\n")
    ):
        raise Problem("The separator must be one character, and no quote or line break.")
    if options.decimal not in (None, ".", ","):
        raise Problem("The decimal mark must be a point or a comma.")
    if not isinstance(options.header, int | None) or not 0 <= (options.header or 0) < 2**31:
        raise Problem("The header must be a line number, True or False.")
    for _, kind in options.kinds:
        if str(kind) not in get_args(Kind):
            raise Problem("“{kind}” is no kind. Use {kinds}.", kind=kind, kinds=get_args(Kind))


def is_workbook(path: Path) -> bool:
    check_bytes(path.stat().st_size)
    with path.open("rb") as stream:
        return stream.read(4) in SIGNATURES


def _read_file(
    path: Path, options: Options, remarks: Remarks, limit: int | None
) -> Work[tuple[RawTable, Options]]:
    with path.open("rb") as stream:
        encoding = options.encoding or (yield from stream_encoding(stream))
        stream.seek(0)
        lines = 1
        while block := stream.read(2**22):
            data = np.frombuffer(block, np.uint8)
            lines += int(np.count_nonzero(data == 10) or np.count_nonzero(data == 13))
            yield None

    def reopen() -> TextIO:
        return path.open(encoding=encoding, newline="")

    options = replace(options, encoding=encoding)
    try:
        return (yield from _read_text(reopen, path.suffix.lower(), lines, options, remarks, limit))
    except (UnicodeError, LookupError) as error:
        # A stream does not know the line, so decode it whole for the message.
        decode(path.read_bytes(), encoding)
        if isinstance(error, LookupError):
            raise
        raise Problem("The file is not text, or it is damaged.") from None


def _read_text(
    reopen: Callable[[], TextIO],
    suffix: str,
    lines: int,
    options: Options,
    remarks: Remarks,
    limit: int | None,
) -> Work[tuple[RawTable, Options]]:
    with reopen() as stream:
        if is_arff(stream.read(50_000).removeprefix("\ufeff")) or suffix == ".arff":
            stream.seek(0)
            draft = yield from read_arff(stream, lines, remarks, limit)
            return draft, replace(options, separator=None, header=None, decimal=".", sheet=None)
    options = replace(options, sheet=None)
    return (yield from read_delimited(reopen, lines, options, suffix == ".tab", remarks, limit))
