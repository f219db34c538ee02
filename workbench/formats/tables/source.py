"""The first step: a file's bytes, or pasted cells, as text or as a workbook."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np

from workbench.engine.message import Problem
from workbench.engine.work import Work
from workbench.formats.text import decode, stream_encoding

from .limits import MAX_LINE, check_bytes
from .options import Pasted

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Text:
    raw: BinaryIO
    stream: io.TextIOWrapper
    line_count: int
    has_quotes: bool

    def lines(self) -> Iterator[str]:
        """From the first. An earlier iterator is then spent."""
        self.stream.seek(0)
        for number, line in enumerate(iter(lambda: self.stream.readline(MAX_LINE), ""), 1):
            if len(line) == MAX_LINE:
                raise Problem(
                    "Line {line} is longer than the limit of {n} characters.",
                    line=number,
                    n=MAX_LINE,
                )
            yield line.removeprefix("\ufeff")

    def start(self) -> str:
        """Enough of it to tell the format by, whatever is wrong further on."""
        self.raw.seek(0)
        data = self.raw.read(100_000)
        return data.decode(self.stream.encoding, "replace").removeprefix("\ufeff")

    @property
    def is_arff(self) -> bool:
        return bool(re.search(r"(?:^|\r)[ \t]*@relation\s", self.start(), re.I | re.M))


@contextmanager
def opened(source: Path | Pasted, encoding: str | None) -> Iterator[BinaryIO]:
    """Whatever goes wrong in reading or decoding it meanwhile becomes a Problem."""
    if isinstance(source, Pasted):
        check_bytes(len(source.text))
        yield io.BytesIO(source.text.encode(errors="replace"))
        return
    try:
        check_bytes(source.stat().st_size)
        with source.open("rb") as stream:
            yield stream
    except UnicodeError:
        # A stream does not know the line, so decode it whole for the message.
        decode(source.read_bytes(), encoding)
        raise Problem("The file is not text, or it is damaged.") from None
    except OSError as error:
        raise Problem(
            "“{name}” cannot be opened: {cause}.", name=source.name, cause=error.strerror
        ) from None


def is_workbook(stream: BinaryIO) -> bool:
    stream.seek(0)
    return stream.read(4) in _WORKBOOKS


def as_text(stream: BinaryIO, encoding: str | None) -> Work[Text]:
    stream.seek(0)
    encoding = encoding or (yield from stream_encoding(stream))
    stream.seek(0)
    lines, has_quotes = 1, False
    while block := stream.read(2**22):
        data = np.frombuffer(block, np.uint8)
        lines += int(np.count_nonzero(data == 10) or np.count_nonzero(data == 13))
        has_quotes = has_quotes or b'"' in block or b"'" in block
        yield None
    try:
        return Text(stream, io.TextIOWrapper(stream, encoding, newline=""), lines, has_quotes)
    except LookupError:
        raise Problem("There is no encoding named “{name}”.", name=encoding) from None
