"""Bytes to text, for every reader."""

from ..engine.message import Problem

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


def detect_encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, prefer_superset=True, include_encodings=ENCODINGS)["encoding"]
    if found is None:
        raise Problem("The file is not text. Save it as CSV or XLSX, and open that.")
    return found


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, without a byte-order mark."""
    encoding = encoding or detect_encoding(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise Problem("There is no encoding named “{name}”.", name=encoding) from None
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Problem(
            "Line {line} is not valid {encoding}. Choose another encoding.",
            line=line,
            encoding=encoding,
        ) from None
