"""Orange's headers: three lines of names, types and roles, or names such as cD#play."""

import re
from collections.abc import Sequence

from workbench.engine.tables.table import Kind

from .raw_table import Declaration, RawRow

_TYPES: dict[str, Kind | None] = {
    **dict.fromkeys(("c", "continuous", "n", "numeric"), "numeric"),
    **dict.fromkeys(("d", "discrete", "categorical"), "categorical"),
    **dict.fromkeys(("s", "string", "text", "t", "time"), "identifier"),
    "": None,
}
_ROLES = ("c", "class", "m", "meta", "i", "ignore", "w", "weight")
_PREFIXED = re.compile(r"([cmiCDST]{1,2})#(.+)")

Header = tuple[tuple[str, ...], tuple[Declaration, ...], int]
"""The names, what is declared of each column, and the number of lines taken."""


def orange_header(head: Sequence[RawRow], expected: bool) -> Header | None:
    """Unless the file's name makes it `expected`, single letters are too weak a sign."""
    names = head[0].cells
    if len(head) >= 3:
        types, roles = ([*map(str.strip, r.cells), *[""] * len(names)] for r in head[1:3])
        words = [word for role in roles for word in _words(role)]
        if (
            any(types)
            and all(text in _TYPES or " " in text for text in types)
            and all(word in _ROLES or "=" in word for word in words)
            and (expected or "class" in words or "discrete" in types or "continuous" in types)
        ):
            declared = map(_declaration, types[: len(names)], map(_words, roles))
            return tuple(names), tuple(declared), 3
    matches = [_PREFIXED.fullmatch(name) for name in names]
    if not (expected and any(matches)):
        return None
    flags = [match[1] if match else "" for match in matches]
    return (
        tuple(match[2] if match else name for match, name in zip(matches, names, strict=True)),
        tuple(_declaration(f.strip("cmi").lower()[:1], list(f.strip("CDST"))) for f in flags),
        1,
    )


def _words(text: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.split(r"(?<!\\) ", text) if word]


def _declaration(type_: str, roles: list[str]) -> Declaration:
    if any(role in _ROLES[2:] for role in roles):
        return Declaration("identifier")
    is_class = "c" in roles or "class" in roles
    if type_ in _TYPES:
        return Declaration(_TYPES[type_], (), is_class)
    return Declaration("categorical", tuple(_words(type_)), is_class)
