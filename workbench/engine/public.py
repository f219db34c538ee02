"""What a script is shown of an object that also serves the window."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T", bound=type)


def offering(*names: str) -> Callable[[T], T]:
    """Keep `dir`, and with it a notebook's completion, to the members that are public."""

    def members(self: object) -> list[str]:
        return [*(name for name in dir(type(self)) if name.startswith("_")), *names]

    def decorated(cls: T) -> T:
        cls.__dir__ = members  # type: ignore[method-assign, assignment]
        return cls

    return decorated
