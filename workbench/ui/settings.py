"""Keeps the Preferences in the user's settings."""

import msgspec
from PySide6.QtCore import QSettings

from ..workspace.preferences import Preferences


def load_preferences() -> Preferences:
    try:
        return msgspec.json.decode(str(QSettings().value("preferences")), type=Preferences)
    except msgspec.DecodeError:
        return Preferences()


def save_preferences(preferences: Preferences) -> None:
    QSettings().setValue("preferences", msgspec.json.encode(preferences).decode())
