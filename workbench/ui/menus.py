"""The one table of the window's commands."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..engine.message import Message, Words
from ..workspace.examples import Example, examples
from ..workspace.tab import TAB_NAMES, TabName
from .command import Command, Entry, Submenu
from .files import choose_and_open, open_file
from .tab import TITLES
from .tables.opening import table_commands

if TYPE_CHECKING:
    from .window import Window


def menus(window: Window) -> dict[Message, Sequence[Entry]]:
    store, history, projection = window.store, window.store.history, window.projection

    def preference(label: Words, name: str, value: object) -> Command:
        return Command(
            label,
            partial(store.prefer, **{name: value}),
            checked=lambda: getattr(store.preferences, name) == value,
        )

    def recent() -> list[Entry]:
        return [
            Command(name, partial(open_file, window, Path(name)))
            for name in store.preferences.recent_files
        ] or [Command(Message("None yet"), list, enabled=lambda: False)]

    system = Message("As the system")
    languages: list[tuple[Words, object]]
    languages = [(system, None), ("English", "en"), ("简体中文", "zh")]
    themes = [(system, None), (Message("Light"), "light"), (Message("Dark"), "dark")]
    return {
        Message("File"): [
            Command(
                Message("Open…"), partial(choose_and_open, window), "Ctrl+O", "folder-open-outline"
            ),
            Submenu(Message("Recent files"), recent),
            None,
            *table_commands(window),
            None,
            Command(Message("Quit"), window.close, "Ctrl+Q"),
        ],
        Message("Edit"): [
            Command(Message("Undo"), history.undo, "Ctrl+Z", "undo", history.canUndo),
            Command(Message("Redo"), history.redo, "Ctrl+Shift+Z; Ctrl+Y", "redo", history.canRedo),
        ],
        Message("View"): [
            *(
                Command(TITLES[name], partial(window.show_tab, name), f"Ctrl+{number}")
                for number, name in enumerate(TAB_NAMES, 1)
            ),
            None,
            Command(Message("Project"), projection.toggle, "F5", checked=lambda: projection.on),
            Command(Message("Larger text"), partial(projection.zoom, 1), "Ctrl++; Ctrl+="),
            Command(Message("Smaller text"), partial(projection.zoom, -1), "Ctrl+-"),
            Command(Message("Normal text"), partial(projection.zoom, 0), "Ctrl+0"),
            None,
            Submenu(
                Message("Language"), lambda: [preference(n, "language", v) for n, v in languages]
            ),
            Submenu(Message("Theme"), lambda: [preference(n, "theme", v) for n, v in themes]),
        ],
        Message("Examples"): example_entries(window),
    }


def example_entries(window: Window) -> list[Entry]:
    def open_example(example: Example) -> None:
        window.store.open_scene(example.scene(window.store.shelf))

    def of(tab: TabName) -> list[Entry]:
        chosen = [example for example in examples() if example.tab == tab]
        return [Command(str(each.title), partial(open_example, each)) for each in chosen]

    return [Submenu(TITLES[tab], partial(of, tab)) for tab in TAB_NAMES]
