"""Orange's headers: lines of types and roles under the names, or names such as cD#play."""

import re
from collections.abc import Sequence

from workbench.engine.tables.table import Kind

from .header_odds import SURE, header_odds, values_under
from .raw_row import RawRow
from .raw_table import Declaration, TableLayout

_TYPES: dict[str, Kind | None] = {
    **dict.fromkeys(("c", "continuous", "n", "numeric"), "numeric"),
    **dict.fromkeys(("d", "discrete", "categorical"), "categorical"),
    **dict.fromkeys(("s", "string", "text", "t", "time"), "identifier"),
    "": None,
}
_ROLES = ("c", "class", "m", "meta", "i", "ignore", "w", "weight")
_FLAGS = "[cmi]?[CDST]?|[CDST][cmi]"
# C#5 is a note, and "C# skills" a language.
_PREFIXED = re.compile(rf"(?!#)({_FLAGS})#([^\d\s].*)")


def orange_layout(head: Sequence[RawRow], expected: bool) -> TableLayout | None:
    """Unless the file's name makes it `expected`, single letters need the data to bear them out."""
    names, top = head[0].cells, head[0].line
    if len(head) >= 3:
        types, roles = ([*map(str.strip, r.cells), *[""] * len(names)] for r in head[1:3])
        words = [word for role in roles for word in _words(role)]
        data = [row for row in head[3:] if row.filled]
        stands_out = (expected or len(head[1].filled) > 1) and _stands_out(head[1], data)
        plain = "class" in words or "discrete" in types or "continuous" in types
        if (
            all(text in _TYPES or " " in text for text in types)
            and all(word in _ROLES or "=" in word for word in words)
            and (plain or (expected and any(types)) or (stands_out and {*types} <= {*_TYPES}))
        ):
            declared = map(_declaration, types[: len(names)], map(_words, roles))
            return TableLayout(tuple(names), top, top + 3, tuple(declared))
        if stands_out and all(re.fullmatch(_FLAGS, text) for text in types):
            declared = map(_flagged, types[: len(names)])
            return TableLayout(tuple(names), top, top + 2, tuple(declared))
    matches = [_PREFIXED.fullmatch(name.strip()) for name in names]
    flags = [match[1] if match else "" for match in matches]
    if not any(flags) or not (expected or "".join(flags) not in ("C", "D", "S", "T")):
        return None
    bare = (match[2] if match else name for match, name in zip(matches, names, strict=True))
    return TableLayout(tuple(bare), top, top + 1, tuple(map(_flagged, flags)))


def _stands_out(row: RawRow, data: Sequence[RawRow]) -> bool:
    """C and T are also bases, and D a grade, but then their columns have more single letters."""
    columns = zip(row.cells, values_under(row, data), strict=False)
    lettered = all(all(len(x) == 1 and x.isalpha() for x in xs) for cell, xs in columns if cell)
    return bool(data) and not lettered and header_odds(row, data) > SURE


def _words(text: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.split(r"(?<!\\) ", text) if word]


def _flagged(flags: str) -> Declaration:
    return _declaration(flags.strip("cmi").lower(), list(flags.strip("CDST")))


def _declaration(type_: str, roles: list[str]) -> Declaration:
    if any(role in _ROLES[2:] for role in roles):
        return Declaration("identifier")
    is_class = "c" in roles or "class" in roles
    if type_ in _TYPES:
        return Declaration(_TYPES[type_], (), is_class)
    return Declaration("categorical", tuple(_words(type_)), is_class)
