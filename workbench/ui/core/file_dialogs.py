"""File dialogs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from workbench.engine.message import Message, Words
from workbench.language import text
from workbench.workspace.saving.file import SUFFIX

from .store import Store

Filter = tuple[Words, Iterable[str]]
"""A kind of file, and its extensions with their dots."""

WORKSPACES: Filter = Message("Workspaces"), (SUFFIX,)


def ask_to_open(parent: QWidget, store: Store, title: Words, *kinds: Filter) -> Path | None:
    filters = [*map(_pattern, kinds), f"{text(Message('All files'))} (*)"]
    name, _ = QFileDialog.getOpenFileName(parent, text(title), _folder(store), ";;".join(filters))
    return Path(name) if name else None


def ask_to_save(
    parent: QWidget, store: Store, title: Words, name: str, *kinds: Filter
) -> Path | None:
    """A name typed without one of the extensions gets the chosen kind's."""
    suffixes = {_pattern(kind): list(kind[1]) for kind in kinds}
    start = str(Path(_folder(store)) / lawful_name(name))
    typed, chosen = QFileDialog.getSaveFileName(parent, text(title), start, ";;".join(suffixes))
    if not typed:
        return None
    if typed.lower().endswith(tuple(s for each in suffixes.values() for s in each)):
        return Path(typed)
    path = Path(typed + suffixes.get(chosen, next(iter(suffixes.values())))[0])
    # The dialog asks only about the name as it was typed.
    return path if may_replace(parent, path) else None


def lawful_name(name: str) -> str:
    """A file name that every system accepts. Names of tables and examples may hold anything."""
    name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", name).strip(" .")
    device = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", name)
    return f"_{name}" if device or not name else name


def may_replace(parent: QWidget, path: Path) -> bool:
    """Asks, if there is such a file."""
    # Path.exists raises on a name that is too long, which saving will report.
    if not os.path.exists(path):  # noqa: PTH110
        return True
    question = Message("“{name}” already exists. Replace it?", name=path.name)
    buttons = QMessageBox.StandardButton
    box = QMessageBox(parent, text=text(question), standardButtons=buttons.Yes | buttons.No)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(buttons.No)
    return box.exec() == buttons.Yes


def _pattern(kind: Filter) -> str:
    return f"{text(kind[0])} ({' '.join(f'*{suffix}' for suffix in kind[1])})"


def _folder(store: Store) -> str:
    recent = store.preferences.recent_files
    return str(Path(recent[0]).parent) if recent else ""
