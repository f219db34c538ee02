"""Changes to immutable values: an item of a tuple, or a field by a dotted name like "coin.seed"."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

T = TypeVar("T")


def replace_path(value: Any, name: str, new: object) -> Any:
    head, _, rest = name.partition(".")
    return replace(value, **{head: replace_path(getattr(value, head), rest, new) if rest else new})


def with_item(items: Sequence[T], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
