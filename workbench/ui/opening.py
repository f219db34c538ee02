"""What opens each kind of file. The Network tab's part is imported late, for a quick start."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ..engine.message import Message
from ..formats.networks.files import READABLE
from ..formats.tables.options import Origin
from ..formats.tables.reader import SUFFIXES
from ..workspace.saving.file import SUFFIX
from .files import WORKSPACES, ask_to_open
from .tables.loading import load

if TYPE_CHECKING:
    from .window import Window


def open_file(window: Window, path: Path) -> None:
    if path.suffix.lower() == SUFFIX:
        window.keeper.open(path)
    elif path.name.lower().endswith(READABLE):
        from .network.files import open_network

        open_network(window, path)
    else:
        load(window, Origin(path))


def choose_and_open(window: Window) -> None:
    kinds = [(Message("Tables"), SUFFIXES), (Message("Networks"), READABLE), WORKSPACES]
    every = (Message("All that can be opened"), [s for _, suffixes in kinds for s in suffixes])
    if path := ask_to_open(window, window.store, Message("Open"), every, *kinds):
        open_file(window, path)
