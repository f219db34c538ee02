"""Keeps the Preferences in the user's settings, each under a key of its own."""

import os
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import msgspec
from PySide6.QtCore import QSettings, QStandardPaths

from workbench.ui.core.store import Store
from workbench.workspace.preferences import Preferences

HOME = "BAYES_WORKBENCH_HOME"
"""The variable that names one folder for the settings, the recovery copies and the log."""


def data_folder() -> Path:
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation)
    return Path(os.environ.get(HOME) or usual)


def stored_settings() -> QSettings:
    if os.environ.get(HOME):
        return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
    return QSettings()


def load_preferences() -> Preferences:
    """A value that makes no sense gives way to its default, and the others stay."""
    settings = stored_settings()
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
                stored_settings().setValue(name, msgspec.json.encode(value).decode())

    store.preferences_changed.connect(write)
