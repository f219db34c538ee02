"""Opens and saves network files."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..window import Window

SUFFIXES: tuple[str, ...] = ()


def open_network(window: Window, path: Path) -> None:
    raise NotImplementedError
