"""The commands that open, make, save and close tables."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from workbench.engine.message import Message
from workbench.ui.core.command import Command, MenuEntry
from workbench.ui.core.services import Services
from workbench.workspace.table_binding import with_closed

from .loading import paste_table, save_table, show_import_panel
from .rename_window import RenameWindow


def table_commands(services: Services) -> Sequence[MenuEntry]:
    """The File menu's rows. They act on the table of the tab in front."""
    store = services.store

    def current() -> str | None:
        name = getattr(store.document, store.view.tab).table
        return name if store.document.digest_of(name) else None

    def edit(name: str | None) -> None:
        # Imported on first use, for a quick start.
        from .table_window import new_table, show_table_window

        show_table_window(services, name or new_table(services))

    paste = partial(paste_table, services)
    return [
        Command(Message("New table"), lambda: edit(None), "Ctrl+N", "table-plus"),
        Command(Message("Paste as a new table"), paste, "Ctrl+Shift+V", "content-paste"),
        Command(
            Message("Edit the table…"), lambda: edit(current()), "Ctrl+T", "table-edit", current
        ),
        *commands_on(services, current),
    ]


def commands_on(services: Services, name: Callable[[], str | None]) -> list[MenuEntry]:
    def import_again() -> None:
        if origin := services.store.origin(name()):
            show_import_panel(services, origin, name())

    return [
        Command(
            Message("Import settings…"),
            import_again,
            icon="tune",
            enabled=lambda: services.store.origin(name()),
        ),
        Command(
            Message("Save the table as CSV…"),
            lambda: save_table(services, name() or ""),
            icon="download",
            enabled=name,
        ),
        Command(
            Message("Rename the table…"),
            lambda: RenameWindow(services, name() or "").appear(),
            enabled=name,
        ),
        Command(Message("Close the table"), lambda: _close(services, name()), enabled=name),
    ]


def _close(services: Services, name: str | None) -> None:
    services.store.edit(with_closed(services.store.document, name), Message("Close the table"))
