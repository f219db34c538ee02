"""Keys, where the systems differ."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

DELETING = Qt.Key.Key_Delete, Qt.Key.Key_Backspace
"""The key that a Mac labels "delete" is Backspace."""


def capture_keys() -> str:
    """⌘M minimises a window."""
    return "Ctrl+Shift+M" if sys.platform == "darwin" else "Ctrl+M; Ctrl+Shift+M"


def showing_keys(label: str, keys: str) -> str:
    """A menu's row that names the first of these keys, and does not bind it.

    In the menu bar of macOS, Qt makes a real shortcut of whatever follows a tab.
    """
    shown = QKeySequence(keys.split("; ")[0]).toString(QKeySequence.SequenceFormat.NativeText)
    if not shown:
        return label
    return f"{label} ({shown})" if sys.platform == "darwin" else f"{label}\t{shown}"


def without(held: Qt.KeyboardModifier, key: Qt.KeyboardModifier) -> Qt.KeyboardModifier:
    """Never write `held & ~key`. On Windows, PySide6 gives these flags a negative mask, and ~Shift
    then loses Ctrl and Alt too."""
    return (held | key) ^ key
