"""Reads and changes a field deep in frozen dataclasses, by a dotted name such as "coin.alpha"."""

from dataclasses import replace
from typing import Any


def changed(value: Any, name: str, new: object) -> Any:
    head, _, rest = name.partition(".")
    return replace(value, **{head: changed(getattr(value, head), rest, new) if rest else new})
