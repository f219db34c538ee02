"""Bytes to text, for every reader."""

import codecs
import io
import re
from typing import BinaryIO

from workbench.engine.message import Problem
from workbench.engine.work import Work, finish

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 (BOM)",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "gb18030": "GBK",
    "big5": "Big5",
    "cp932": "Shift-JIS",
    "cp1252": "Windows-1252",
    "cp1251": "Windows-1251",
}
"""The encodings that are told apart unaided, with the names that users know them by."""


BLOCK = 100_000


def detect_encoding(data: bytes) -> str:
    return finish(stream_encoding(io.BytesIO(data)))


def stream_encoding(stream: BinaryIO) -> Work[str]:
    """Judged from the first words beyond ASCII. The rest would make Chinese pass for Western."""
    while (block := stream.read(BLOCK)).isascii() and b"\0" not in block:
        if not block:
            return "utf-8"
        yield None
    import chardet

    sample = block + stream.read(BLOCK)
    if b"\0" not in sample:
        words = dict.fromkeys(re.split(rb"[\x01-\x2f;]", sample))
        sample = b" ".join(word for word in words if not word.isascii())
    found = chardet.detect(sample, prefer_superset=True, include_encodings=ENCODINGS)["encoding"]
    if found is None:
        raise Problem("The file is not text, or it is damaged.")
    return codecs.lookup(found).name


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, without a byte-order mark."""
    encoding = encoding or detect_encoding(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise Problem("There is no encoding named “{name}”.", name=encoding) from None
    except UnicodeDecodeError as error:
        raise Problem(
            "Line {line} is not valid {encoding}. Choose another encoding.",
            line=error.object[: error.start].decode(encoding, "replace").count("\n") + 1,
            encoding=ENCODINGS.get(encoding, encoding),
        ) from None
