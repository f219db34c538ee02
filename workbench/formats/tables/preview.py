"""A file's own lines and sheets, to show beside a reading of it or in place of one."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TextIO

from workbench.engine.message import Problem
from workbench.engine.work import Work
from workbench.formats.text import stream_encoding

from .arff import is_arff
from .limits import MAX_LINE
from .options import Pasted
from .reader import is_workbook
from .sheets import sheet_names

LINES = 30


@dataclass(frozen=True)
class Glance:
    form: Literal["text", "arff", "workbook"] = "text"
    lines: tuple[tuple[int, str], ...] = ()
    """Each with its number."""
    sheets: tuple[str, ...] = ()


def glance(source: Path | Pasted, encoding: str | None, line: int = 0) -> Work[Glance]:
    """The first lines, and those around `line`. It never fails: that is for the reader to do."""
    if isinstance(source, Pasted):
        return (yield from _of_text(source.open(), line))
    with suppress(Problem, OSError, UnicodeError):
        if is_workbook(source):
            return Glance("workbook", sheets=(yield from sheet_names(source)))
        with source.open("rb") as raw:
            encoding = encoding or (yield from stream_encoding(raw))
        with source.open(encoding=encoding, errors="replace", newline="") as stream:
            return (yield from _of_text(stream, line))
    return Glance()


def _of_text(stream: TextIO, around: int) -> Work[Glance]:
    arff = is_arff(stream.read(50_000))
    stream.seek(0)
    lines = []
    for number in range(1, max(LINES, around + 3) + 1):
        if not (text := stream.readline(MAX_LINE)):
            break
        if number <= LINES or abs(number - around) <= 3:
            lines.append((number, text[:500].rstrip("\r\n")))
        if number % 20_000 == 0:
            yield None
    return Glance("arff" if arff else "text", tuple(lines))
