"""Weka's ARFF, dense or sparse."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TextIO

from workbench.engine.message import Problem
from workbench.engine.tables.table import label_of
from workbench.engine.work import Work

from .body import gather
from .layout import TableLayout
from .limits import check_shape
from .raw_table import Declaration, RawRow, RawTable, Remarks, excerpt

_TYPE = re.compile(r"""(\s*@attribute\s+(?:'[^']*'|"[^"]*"|[^\s{]+))\s*(\w*)(.*)""", re.I)


def is_arff(start: str) -> bool:
    return bool(re.search(r"^\s*@relation\s", start, re.I | re.M))


def read_arff(
    stream: TextIO, line_count: int, remarks: Remarks, limit: int | None
) -> Work[RawTable]:
    import arff

    number, current = 0, ""

    def lines() -> Iterator[str]:
        nonlocal number, current
        for current in stream:
            number += 1
            yield _as_liac_reads(current.removeprefix("\ufeff").strip())

    def rows(data: Any) -> Iterator[RawRow]:
        for values in islice(data, limit):
            yield RawRow(number, ["" if value is None else label_of(value) for value in values])

    try:
        found = arff.load(lines(), return_type=arff.DENSE_GEN)
        names, types = zip(*found["attributes"], strict=True)
        check_shape(line_count - number, len(names))
        layout = TableLayout(names, 0, number, tuple(map(_declaration, types)))
        return (yield from gather(rows(found["data"]), layout, remarks, lambda n: n / line_count))
    except (Problem, UnicodeError):
        raise
    except (arff.ArffException, ValueError, IndexError, TypeError) as error:
        where = {"line": number, "text": excerpt([current])}
        if isinstance(error, arff.BadNominalValue | arff.BadNumericalValue):
            raise Problem(
                "Line {line} (“{text}”) has a value that its @attribute line does not allow.",
                **where,
            ) from None
        raise Problem("Line {line} (“{text}”) is not valid ARFF.", **where) from None


def _as_liac_reads(line: str) -> str:
    """liac-arff refuses dates and tabs after a keyword, and cuts the fraction off an integer."""
    if not line.startswith("@"):
        return line
    if match := _TYPE.match(line):
        start, type_, rest = match.groups()
        simple = {"date": "string", "integer": "real", "numeric": "real", "real": "real"}
        line = f"{start} {simple.get(type_.lower(), type_ + rest)}"
    return re.sub(r"\s+", " ", line, count=1)


def _declaration(type_: str | list[str]) -> Declaration:
    if isinstance(type_, list):
        return Declaration("categorical", tuple(label for label in type_ if label))
    return Declaration("identifier" if type_ == "STRING" else "numeric")
