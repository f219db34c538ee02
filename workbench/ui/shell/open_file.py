"""What opens each kind of file. The Network tab's part is imported late, for a quick start."""

from __future__ import annotations

from pathlib import Path

from workbench.engine.message import Message
from workbench.formats.networks.dispatch import READABLE
from workbench.formats.networks.foreign import FOREIGN
from workbench.formats.tables.options import Origin
from workbench.formats.tables.reader import SUFFIXES
from workbench.ui.core.file_dialogs import WORKSPACES, ask_to_open
from workbench.ui.tables.loading import load
from workbench.workspace.saving.file import SUFFIX

from .shell import Shell


def open_file(window: Shell, path: Path) -> None:
    if path.suffix.lower() == SUFFIX:
        window.file.open(path)
    elif path.name.lower().endswith((*READABLE, *FOREIGN)):
        from workbench.ui.tabs.network.open_save import open_network

        open_network(window.services, path)
    else:
        load(window.services, Origin(path))


def choose_and_open(window: Shell) -> None:
    kinds = [(Message("Tables"), SUFFIXES), (Message("Networks"), READABLE), WORKSPACES]
    every = (Message("All that can be opened"), [s for _, suffixes in kinds for s in suffixes])
    if path := ask_to_open(window, window.store, Message("Open"), every, *kinds):
        open_file(window, path)
