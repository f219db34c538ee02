"""The commands that open, make, save and close tables."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ...engine.message import Message
from ...workspace.following import with_closed
from ..command import Command, Entry
from .loading import paste_table, save_table, show_import_panel

if TYPE_CHECKING:
    from ..window import Window


def table_commands(window: Window) -> Sequence[Entry]:
    """The File menu's rows. They act on the table of the tab in front."""
    store = window.store

    def current() -> str | None:
        name = getattr(store.document, store.view.tab).table
        return name if store.document.digest_of(name) else None

    def edit(name: str | None) -> None:
        # Imported on first use, for a quick start.
        from .table_window import new_table, show_table_window

        show_table_window(window, name or new_table(window))

    paste = partial(paste_table, window)
    return [
        Command(Message("New table"), lambda: edit(None), "Ctrl+N", "table-plus"),
        Command(Message("Paste as a new table"), paste, "Ctrl+Shift+V", "content-paste"),
        Command(
            Message("Edit the table…"), lambda: edit(current()), "Ctrl+T", "table-edit", current
        ),
        *commands_on(window, current),
    ]


def commands_on(window: Window, name: Callable[[], str | None]) -> list[Entry]:
    def import_again() -> None:
        if origin := window.store.origin(name()):
            show_import_panel(window, origin, name())

    return [
        Command(
            Message("Import settings…"),
            import_again,
            icon="tune",
            enabled=lambda: window.store.origin(name()),
        ),
        Command(
            Message("Save the table as CSV…"),
            lambda: save_table(window, name() or ""),
            icon="download",
            enabled=name,
        ),
        Command(Message("Close the table"), lambda: _close(window, name()), enabled=name),
    ]


def _close(window: Window, name: str | None) -> None:
    window.store.edit(with_closed(window.store.document, name), Message("Close the table"))
