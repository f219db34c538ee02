"""What a script passes, as plain Python values. Anything else is a Problem that names it."""

import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any

from .message import Message, Problem
from .term import Term


def refusal(name: str, wanted: Message, value: object) -> Problem:
    return Problem(
        "{name} must be {wanted}, not {value}.", name=name, wanted=wanted, value=reprlib.repr(value)
    )


def number(name: str, value: object) -> float:
    """A float, so that numpy's narrow types cannot overflow or lose digits later."""
    if isinstance(value, Real | Term):
        with suppress(OverflowError):
            return float(value)
    raise refusal(name, Message("a number"), value)


def whole(name: str, value: object) -> int:
    if not isinstance(value, Integral) or int(value) < 0:
        raise refusal(name, Message("a whole number, 0 or more"), value)
    return int(value)


def listed(name: str, values: object) -> list[Any]:
    """Text and a dict can be iterated too, but would give their letters or their keys."""
    if isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping):
        with suppress(TypeError):
            return list(values)
    raise refusal(name, Message("a list"), values)


def names(name: str, values: object) -> tuple[str, ...]:
    """Columns by their text, each once. A single name needs no list."""
    found = [values] if isinstance(values, str) else listed(name, values)
    return tuple(dict.fromkeys(map(str, found)))


def by_name(name: str, values: Any) -> dict[str, Any]:
    """From a dict, or from a DataFrame's row."""
    if isinstance(values, Mapping) or (hasattr(values, "iloc") and values.ndim == 1):
        return {str(key): value for key, value in values.items()}
    raise refusal(name, Message("a dict"), values)


def file_path(value: object) -> Path:
    if isinstance(value, str | PathLike) and "\0" not in str(value):
        return Path(value)
    raise refusal("path", Message("a file's path"), value)
