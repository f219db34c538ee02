"""From a file to a Table."""

import io
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ...engine.frames import as_table
from ...engine.message import Problem
from ...engine.table import Kind, Table
from ...engine.work import Work, finish
from ..text import decode
from .options import Options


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
    options = Options(encoding, separator, decimal, header, sheet, tuple((kinds or {}).items()))
    return finish(load_table(path, options))


def load_table(path: str | Path, options: Options | None = None) -> Work[Table]:
    import pandas as pd

    options = options or Options()
    try:
        text = decode(Path(path).read_bytes(), options.encoding)
    except OSError as error:
        raise Problem("The file cannot be opened: {cause}.", cause=error.strerror) from None
    yield None
    frame = pd.read_csv(
        io.StringIO(text),
        sep=options.separator or ",",
        decimal=options.decimal or ".",
        header=None if options.header is False else 0,
        keep_default_na=False,
        na_values=["", "?", "NA"],
    )
    kinds: dict[str, Kind] = {"id": "identifier", "编号": "identifier", **dict(options.kinds)}
    return Table(tuple(replace(c, kind=kinds.get(c.name, c.kind)) for c in as_table(frame).columns))
