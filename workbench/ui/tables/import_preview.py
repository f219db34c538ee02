"""What the import panel shows of a file under some settings."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from workbench.engine.message import Message, Problem
from workbench.engine.work import Work
from workbench.formats.tables.options import Origin
from workbench.formats.tables.preview import Glance, glance
from workbench.formats.tables.reader import Reading, examine

from .wording import line_of

_WHOLE_BYTES, _PREVIEW_ROWS = 2_000_000, 1000


@dataclass(frozen=True)
class Preview:
    file: Glance = field(default_factory=Glance)
    reading: Reading | None = None
    problem: Message | None = None
    line: int = 0
    """The line that is in question."""
    partial: bool = False


def preview(origin: Origin, cause: Message | None) -> Work[Preview]:
    source, reading, problem = origin.source, None, None
    size = 0 if isinstance(source, Path) else len(source.text)
    with suppress(OSError):
        size = source.stat().st_size if isinstance(source, Path) else size
    partial = size > _WHOLE_BYTES
    try:
        reading = yield from examine(source, origin.options, _PREVIEW_ROWS if partial else None)
    except Problem as error:
        problem = error.message
    line = line_of(problem or cause or next(iter(reading.doubts if reading else ()), None))
    file = yield from glance(source, origin.options.encoding, line)
    return Preview(file, reading, problem, line, partial)
