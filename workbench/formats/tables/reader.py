"""From a file or pasted cells to a Table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import get_args

from workbench.engine import validation
from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Kind, Table, label_of
from workbench.engine.work import Work, finish, portion

from .arff import split_arff
from .body import gather
from .bulk import gather_quickly
from .columns import build_table
from .delimited import split_text
from .layout import find_layout
from .limits import check_shape
from .options import EITHER_COMMA, NO_QUOTES, SPACES, WIDE_SPACES, End, Options, Pasted
from .raw_table import HEAD, Remarks
from .sheets import split_sheet
from .source import as_text, is_workbook, opened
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


def examine(source: Path | Pasted, options: Options, limit: int | None = None) -> Work[Reading]:
    """The table with how it was read. For a preview, read only `limit` rows."""
    _check(options)
    remarks, pasted = Remarks(), isinstance(source, Pasted)
    suffix = source.suffix.lower() if isinstance(source, Path) else ""
    with opened(source, options.encoding) as stream:
        # Bytes
        text = None
        if not is_workbook(stream):
            encoding = "utf-8" if pasted else options.encoding
            text = yield from portion(as_text(stream, encoding), 0, 0)

        # Cells
        if text is None:
            splitting = split_sheet(stream, options, remarks)
        elif text.is_arff or suffix == ".arff":
            splitting = split_arff(text, replace(options, sheet=None))
        else:
            splitting = split_text(text, suffix, replace(options, sheet=None), remarks)
        grid = yield from portion(splitting, 0, 0)

        # Layout
        above = max(int(options.header or 0), options.first_line or 0)
        head = [] if grid.layout else list(islice(grid.rows(), above + HEAD))
        yield 0
        layout = grid.layout or find_layout(head, grid.assumed, suffix == ".tab", remarks)
        # A quick refusal, with room for blank lines; the exact count comes as rows are read.
        check_shape(int(0.9 * grid.line_count) - layout.first_line, len(layout.names))

        # Columns
        draft = None
        if text and limit is None:
            draft = yield from portion(gather_quickly(text, grid, layout, head), 0, 0.8)
        if draft is None:
            draft = yield from portion(gather(grid, layout, limit, remarks), 0, 0.8)
    draft = yield from portion(trim(draft, options, remarks), 0.8, 0.8)

    # Kinds
    assumed = replace(
        grid.assumed,
        encoding=None if pasted else grid.assumed.encoding,
        header=None if grid.layout else layout.header_line,
        first_line=layout.first_line,
        unnamed=layout.unnamed,
    )
    table, decimal = yield from portion(build_table(draft, assumed, remarks), 0.8, 1)
    return Reading(table, replace(assumed, decimal=decimal), tuple(remarks.doubts))


def read_table(
    path: str | Path,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | int | None = None,
    sheet: str | int | None = None,
    kinds: Mapping[str, Kind] | None = None,
    first_line: int | None = None,
    quote: str | None = None,
    unnamed: End | None = None,
    missing: Iterable[str] | None = None,
    skip_totals: bool = True,
) -> Table:
    """Read the CSV, TSV, text, XLSX, XLS, ODS, ARFF or Orange file at `path`.

    The table has `frame` (a DataFrame), `kinds`, and `notes` on what was assumed or set aside.
    Whatever is left as None is worked out.

    `encoding` is one of Python's codecs, `separator` one character, and `decimal` "." or ",".
    `quote` is what encloses cells, or "" if quotes are only text. `sheet` is a name, or a position
    from 0. `header` is True, False or the line of the names, and `first_line` that of the data,
    from 1. `unnamed` is the column that a header one name short leaves out: "first" or "last".
    `missing` lists all the marks of a missing cell, and `skip_totals` drops totals and footnotes.
    `kinds` maps columns to "categorical", "numeric" or "identifier".
    """
    texts = {"encoding": encoding, "separator": separator, "decimal": decimal}
    for name, value in (texts | {"quote": quote, "unnamed": unnamed}).items():
        if not isinstance(value, str | None) or "\0" in (value or ""):
            raise validation.refusal(name, Message("text"), value)
    if separator in ("whitespace", r"\s+"):
        separator = SPACES
    if not isinstance(header, int | None):
        header = validation.whole("header", header)
    if not isinstance(sheet, str | int | None):
        sheet = validation.whole("sheet", sheet)
    if not isinstance(skip_totals, bool):
        raise validation.refusal("skip_totals", Message("True or False"), skip_totals)
    if first_line is not None:
        first_line = validation.whole("first_line", first_line)
    chosen = () if kinds is None else tuple(validation.by_name("kinds", kinds).items())
    options = Options(encoding, separator, decimal, header, sheet, chosen, quote=quote)
    options = replace(options, first_line=first_line, unnamed=unnamed, skip_totals=skip_totals)
    if missing is not None:
        marks = tuple(map(label_of, validation.listed("missing", missing)))
        options = replace(options, missing=marks, guess_missing=False)
    return finish(examine(validation.file_path(path), options)).table


def _check(options: Options) -> None:
    separator = options.separator
    if separator not in (None, WIDE_SPACES, EITHER_COMMA) and (
        len(separator or "") != 1 or separator in ('"', "'", "\\", "\r", "\n")
    ):
        raise Problem("The separator must be one character, and no quote or line break.")
    if options.decimal not in (None, ".", ","):
        raise Problem("The decimal mark must be a point or a comma.")
    if options.quote not in (None, '"', "'", NO_QUOTES):
        raise Problem("The quote must be a double one, a single one, or empty for none.")
    if options.unnamed not in (None, "first", "last"):
        raise Problem("The unnamed column must be “first” or “last”.")
    if not isinstance(options.header, int | None) or not 0 <= (options.header or 0) < 2**31:
        raise Problem("The header must be a line number, True or False.")
    if options.first_line is not None and not int(options.header or 0) < options.first_line < 2**31:
        raise Problem("The data must start on a line below the column names.")
    for _, kind in options.kinds:
        if str(kind) not in get_args(Kind):
            raise Problem("“{kind}” is no kind. Use {kinds}.", kind=kind, kinds=get_args(Kind))
