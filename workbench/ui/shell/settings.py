"""Keeps the Preferences in the user's settings, each under a key of its own."""

from contextlib import suppress
from dataclasses import asdict

import msgspec
from PySide6.QtCore import QSettings

from workbench.ui.core.store import Store
from workbench.workspace.preferences import Preferences


def load_preferences() -> Preferences:
    """A value that makes no sense gives way to its default, and the others stay."""
    settings = QSettings()
    found: dict[str, object] = {}
    for name in asdict(Preferences()):
        with suppress(msgspec.DecodeError):
            entry = {name: msgspec.json.decode(str(settings.value(name)))}
            found[name] = getattr(msgspec.convert(entry, Preferences), name)
    return Preferences(**found)  # type: ignore[arg-type]


def keep_preferences(store: Store) -> None:
    """Write only what changes, so that a window does not undo what was chosen in another."""
    known = asdict(store.preferences)

    def write() -> None:
        for name, value in asdict(store.preferences).items():
            if value != known[name]:
                known[name] = value
                QSettings().setValue(name, msgspec.json.encode(value).decode())

    store.preferences_changed.connect(write)
