"""The cells of Weka's ARFF, dense or sparse, split as Weka splits them."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from workbench.engine.message import Problem
from workbench.engine.tables.table import Kind, label_of, number_of
from workbench.engine.work import Work

from .dialect import unescaped
from .limits import check_shape
from .options import Options
from .raw_row import RawRow
from .raw_table import Declaration, Grid, TableLayout, excerpt
from .source import Text

# Commas and ASCII's spaces part words, an ideographic space does not, and % starts a comment.
_WORD = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[{}'"]|[^\0- ,%{}'"]++""")
_SPECIAL = re.compile(r"""[\0- %{}'"]""")
_LEFT_OUT = "{}"
"""No word, so it can stand for the cells that a sparse row does not give."""
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("numeric", "real", "integer"), "numeric"),
    **dict.fromkeys(("string", "date"), "identifier"),
}


def split_arff(text: Text, options: Options) -> Work[Grid]:
    names, declared = [], []
    number, line = 1, ""
    for number, line in enumerate(text.lines(), 1):
        words = _words(line)
        match [word.lower() for word in words]:
            case [] | ["@relation", *_]:
                pass
            case ["@attribute", _, _, *_] if "'" not in words and '"' not in words:
                names.append(_unquoted(words[1]))
                declared.append(_declaration(names[-1], words[2:], number, line))
                check_shape(0, len(names))
            case ["@data"] if names:
                break
            case _:
                raise _invalid(number, line)
        if number % 2000 == 0:
            yield 0
    else:
        raise Problem("The ARFF file has no @data line.")

    def rows() -> Iterator[RawRow]:
        return _rows(islice(enumerate(text.lines(), 1), number, None), declared)

    layout = TableLayout(tuple(names), 0, number + 1, tuple(declared))
    assumed = replace(options, encoding=text.stream.encoding, separator=None, decimal=".")
    return Grid(rows, text.line_count, assumed, layout)


def _words(line: str) -> list[str]:
    words = _WORD.findall(line)
    return words[:-1] if words and words[-1][0] == "%" else words


def _unquoted(word: str) -> str:
    return unescaped(word[1:-1]) if word[0] in "'\"" else word


def _declaration(name: str, words: Sequence[str], number: int, line: str) -> Declaration:
    if words[0] == "{" and "}" in words:
        labels = (_unquoted(word).strip() for word in words[1 : words.index("}")])
        return Declaration("categorical", tuple(dict.fromkeys(filter(None, labels))))
    if words[0].lower() == "relational":
        raise Problem(
            "“{name}” is a relational attribute, which holds a table in each cell. "
            "Flatten it in Weka first.",
            name=name,
        )
    # KEEL writes a range straight after the type.
    if (kind := _KINDS.get(words[0].lower().partition("[")[0])) is None:
        raise _invalid(number, line)
    return Declaration(kind)


def _rows(lines: Iterable[tuple[int, str]], declared: Sequence[Declaration]) -> Iterator[RawRow]:
    # For each column, the words that were found right, and the cells that they stand for.
    seen = [{"?": "", "": "", _LEFT_OUT: _zero(each)} for each in declared]
    for number, line in lines:
        line = line.strip(" \t\r\n")
        words = [] if _SPECIAL.search(line) else line.split(",")
        if not line or (len(words) != len(declared) and not (words := _words(line))):
            continue
        if len(words) > 3 and words[-3::2] == ["{", "}"]:
            if words[-2] not in ("1", "1.0"):
                raise Problem(
                    "Line {line} gives its row a weight, and instance weights are not read. "
                    "Save the file from Weka as CSV, which drops them.",
                    line=number,
                )
            del words[-3:]
        try:
            if words[0] == "{" and words[-1] == "}":
                given = dict(zip(map(int, words[1:-1:2]), words[2:-1:2], strict=True))
                words = [given.pop(i, _LEFT_OUT) for i in range(len(declared))] + [*given.values()]
            if len(words) != len(declared) or "'" in words or '"' in words:
                raise ValueError
        except ValueError:
            raise _invalid(number, line) from None
        try:
            cells = list(map(dict.__getitem__, seen, words))
        except KeyError:
            cells = [_cell(*each, number, line) for each in zip(words, seen, declared, strict=True)]
        yield RawRow(number, cells)


def _zero(declared: Declaration) -> str:
    return declared.labels[0] if declared.labels else "0" if declared.kind == "numeric" else ""


def _cell(word: str, seen: dict[str, str], declared: Declaration, number: int, line: str) -> str:
    if word in seen:
        return seen[word]
    cell = _unquoted(word).strip()
    if declared.kind == "numeric" and math.isfinite(value := number_of(cell)):
        cell = label_of(value)
    elif declared.kind != "identifier" and cell not in declared.labels:
        if cell.lower() not in ("", "?", "nan", "inf", "-inf", "infinity", "-infinity"):
            raise Problem(
                "Line {line} (“{text}”) has a value that its @attribute line does not allow.",
                line=number,
                text=excerpt([line]),
            )
        cell = cell if declared.kind == "numeric" else ""
    return seen.setdefault(word, cell)


def _invalid(number: int, line: str) -> Problem:
    return Problem("Line {line} (“{text}”) is not valid ARFF.", line=number, text=excerpt([line]))
