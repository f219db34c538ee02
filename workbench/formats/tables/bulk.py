"""The fast path for a large, regular file. `body.gather` is the plain one, and decides the rest.

pandas' C reader makes a Python string only for each distinct label of a block, and none for a
column of measurements.
"""

import codecs
import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from workbench.engine.tables.figures import PLAIN, decimal_shown, two_readings
from workbench.engine.tables.table import Categories, Floats
from workbench.engine.work import Work, portion

from .body import drafted
from .dialect import Dialect
from .limits import MAX_LINE, check_shape
from .options import Options
from .raw_row import RawRow
from .raw_table import Collector, Grid, RawTable, TableLayout
from .source import Text

BULK_LINES = 5000
"""A shorter file is read before pandas could be imported."""
BLOCK_CHARACTERS = 3_000_000
MOST_CATEGORY_COLUMNS = 50
"""Making a block's column into categories takes pandas 0.5 ms, which only a long one repays."""
_TEXTS = 20_000
_WORD = "\x01"


def gather_quickly(
    text: Text, grid: Grid, layout: TableLayout, head: Sequence[RawRow]
) -> Work[RawTable | None]:
    """None if the file is short, or any row is irregular."""
    dialect, options = grid.dialect, grid.assumed
    if dialect is None or grid.line_count <= BULK_LINES:
        return None
    sample = [row.cells for row in head if row.line >= layout.first_line and row.filled]
    simple = len(dialect.separator) == 1 and dialect.separator.isascii() and not dialect.spaced
    if not simple or not sample or any(len(cells) != len(layout.names) for cells in sample):
        return None
    types = []
    for texts in zip(*sample, strict=True):
        dtype = _dtype(texts, options)
        types.append("object" if dtype and len(layout.names) > MOST_CATEGORY_COLUMNS else dtype)
        yield 0
    while True:
        collectors = [Collector() for _ in types]
        failed: set[int] = set()
        rows, ended, done = 0, False, 0.0
        for block in _blocks(text, layout.first_line):
            body = block.rstrip(b"\r\n")
            if not body:
                ended = True
                continue
            if ended or (frame := _parse(body, dialect, types, options)) is None:
                return None
            ended = block[len(body) :] not in (b"\n", b"\r\n", b"\r")
            yield done
            for i, (_, series) in enumerate(frame.items()):
                if not (yield from portion(_add(collectors[i], series, types[i]), done, done)):
                    failed.add(i)
            rows += len(frame) - 1
            check_shape(rows, len(types))
            yield (done := min(rows / grid.line_count, 1))
        if not failed:
            break
        # A word turned up among numbers, so that column is needed as text after all.
        types = ["object" if i in failed else dtype for i, dtype in enumerate(types)]
    columns: list[Categories | Floats] = []
    for collector, dtype in zip(collectors, types, strict=True):
        columns.append(collector.categories() if dtype else np.concatenate(collector.blocks))
        collector.blocks.clear()
        yield done
    return drafted(layout, columns, layout.first_line + np.arange(rows, dtype=np.uint32))


def _blocks(text: Text, first_line: int) -> Iterator[bytes]:
    """Whole lines in UTF-8, which is what pandas parses. Most files need no decoding for that."""
    skipped, stream = "".join(islice(text.lines(), first_line - 1)), text.stream
    if stream.encoding in ("utf-8", "utf-8-sig"):
        raw = text.raw
        raw.seek(0)
        marked = raw.read(3) == codecs.BOM_UTF8
        raw.seek(3 * marked + len(skipped.encode()))
        while data := raw.read(BLOCK_CHARACTERS) + raw.readline(MAX_LINE):
            yield data
    else:
        if first_line == 1:
            stream.seek(0)
        while block := stream.read(BLOCK_CHARACTERS) + stream.readline(MAX_LINE):
            yield block.encode()


def _dtype(texts: Sequence[str], options: Options) -> str | None:
    """None for plain numbers that are too varied to keep as labels."""
    known = [text for text in texts if text and text not in options.missing]
    if 2 * len(set(known)) <= len(known) or len(known) < 50:
        return "category"
    pointed = options.decimal != "," and (decimal_shown(known) or not two_readings(known))
    # Codes, dates and long identifiers are digits too, and must keep their spelling.
    coded = any(t.isdecimal() and (len(t) > 7 or (t[0] == "0" and len(t) > 1)) for t in known)
    return None if pointed and not coded and all(map(PLAIN.fullmatch, known)) else "object"


def _parse(text: bytes, dialect: Dialect, types: Sequence[str | None], options: Options) -> Any:
    """A frame of one added row and then the text's, if each line is a row with all its cells."""
    import pandas as pd

    if dialect.escaped or dialect.quote == "'":
        text = dialect.standard(text.decode()).encode()
    # A word on top keeps pandas from turning the categories 007 and 1.50 into 7 and 1.5.
    top = dialect.separator.join(_WORD if dtype else "0" for dtype in types)
    data = f"{top}\n".encode() + text
    version = tuple(map(int, pd.__version__.split(".")[:2]))
    if b"\0" in data or _WORD.encode() in text:
        return None
    try:
        frame = pd.read_csv(
            io.BytesIO(data),
            sep=dialect.separator,
            quoting=csv.QUOTE_MINIMAL if dialect.quote else csv.QUOTE_NONE,
            skipinitialspace=dialect.padded,
            header=None,
            dtype={i: dtype for i, dtype in enumerate(types) if dtype},
            keep_default_na=False,
            na_values={i: ["", *options.missing] for i, dtype in enumerate(types) if not dtype},
            low_memory=False,
            # Before 3.1, pandas' own parser gets the last digit wrong.
            **({"float_precision": "round_trip"} if version < (3, 1) else {}),
        )
    except pd.errors.ParserError:
        return None
    # pandas pads a short row without a word, so count the separators that are not in cells.
    octets = np.frombuffer(data, np.uint8)
    separators = np.count_nonzero(octets == ord(dialect.separator))
    if dialect.quote and b'"' in text:
        separators -= sum(_count(frame[i], dialect.separator) for i, t in enumerate(types) if t)
    lines = np.count_nonzero(octets == ord("\n")) + 1
    return frame if lines == len(frame) and separators == lines * (len(types) - 1) else None


def _count(series: Any, separator: str) -> int:
    if series.dtype == object:
        return "".join(series.tolist()).count(separator)
    each = np.array([label.count(separator) for label in series.array.categories.tolist()])
    return int(each[series.array.codes].sum()) if each.any() else 0


def _add(collector: Collector, series: Any, dtype: str | None) -> Work[bool]:
    if dtype == "category":
        codes, labels = series.array.codes[1:], series.array.categories.tolist()
        labels[labels.index(_WORD)] = labels[codes[0]]
        if any(label not in collector.index for label in labels):
            # pandas sorts its categories, and ours go by first appearance.
            collector.encode([labels[code] for code in dict.fromkeys(codes.tolist())])
        collector.blocks.append(collector.encode(labels).take(codes))
    elif dtype:
        texts = series.tolist()
        # A column of names has as many new labels as rows.
        for start in range(1, len(texts), _TEXTS):
            collector.add(texts[start : start + _TEXTS])
            yield None
    elif series.dtype.kind in "if" and not np.isinf(numbers := series.to_numpy(float)).any():
        collector.blocks.append(numbers[1:])
    else:
        return False
    return True
