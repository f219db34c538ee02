"""A file's own lines and sheets, to show beside a reading of it or in place of one."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from workbench.engine.message import Problem
from workbench.engine.work import Work

from .options import Pasted
from .sheets import sheet_names
from .source import as_text, is_workbook, opened

LINES = 30


@dataclass(frozen=True)
class Glance:
    form: Literal["text", "arff", "workbook"] = "text"
    lines: tuple[tuple[int, str], ...] = ()
    """Each with its number."""
    sheets: tuple[str, ...] = ()


def glance(source: Path | Pasted, encoding: str | None, around: int = 0) -> Work[Glance]:
    """The first lines, and those around one. It never fails: that is for the reader to do."""
    lines, is_arff = [], False
    with suppress(Problem), opened(source, encoding) as stream:
        if is_workbook(stream):
            return Glance("workbook", sheets=(yield from sheet_names(stream)))
        text = yield from as_text(stream, "utf-8" if isinstance(source, Pasted) else encoding)
        text.stream.reconfigure(errors="replace")
        is_arff = text.is_arff
        for number, line in enumerate(islice(text.lines(), max(LINES, around + 3)), 1):
            if number <= LINES or abs(number - around) <= 3:
                lines.append((number, line[:500].rstrip("\r\n")))
            if number % 20_000 == 0:
                yield None
    return Glance("arff" if is_arff else "text", tuple(lines))
