"""The one table of the window's commands."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from ..engine.message import Message, Words
from ..workspace.examples import Example, examples
from ..workspace.preferences import MOST_DECIMALS
from ..workspace.tab import TAB_NAMES, TabName
from .classroom import scenes
from .classroom.answers import toggle_hiding
from .classroom.tour import start_tour
from .command import Command, Entry, Submenu
from .help import help_commands
from .opening import choose_and_open, open_file
from .tab import TITLES
from .tables.opening import table_commands

if TYPE_CHECKING:
    from .window import Window

_NONE_YET = Command(Message("None yet"), list, enabled=lambda: False)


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
        ] or [_NONE_YET]

    system = Message("As the system")
    languages: list[tuple[Words, object]]
    languages = [(system, None), ("English", "en"), ("简体中文", "zh")]
    themes = [(system, None), (Message("Light"), "light"), (Message("Dark"), "dark")]
    return {
        Message("File"): [
            Command(Message("New workspace"), window.keeper.new, "Ctrl+Shift+N"),
            Command(
                Message("Open…"), partial(choose_and_open, window), "Ctrl+O", "folder-open-outline"
            ),
            Submenu(Message("Recent files"), recent),
            Command(Message("Save"), window.keeper.save, "Ctrl+S", "content-save-outline"),
            Command(Message("Save as…"), window.keeper.save_as, "Ctrl+Shift+S"),
            None,
            *table_commands(window),
            None,
            Command(Message("Quit"), window.close, "Ctrl+Q"),
        ],
        Message("Edit"): [
            Command(
                Message("Undo"),
                window.undo,
                "Ctrl+Z",
                "undo",
                lambda: history.last or window.jobs.running,
            ),
            Command(
                Message("Redo"),
                window.redo,
                "Ctrl+Shift+Z; Ctrl+Y",
                "redo",
                lambda: history.following,
            ),
        ],
        Message("View"): [
            *(
                Command(TITLES[name], partial(window.show_tab, name), f"Ctrl+{number}")
                for number, name in enumerate(TAB_NAMES, 1)
            ),
            None,
            Command(Message("Present"), projection.toggle, "F5", checked=lambda: projection.on),
            Command(
                Message("Controls while presenting"),
                projection.toggle_controls,
                "F7",
                enabled=lambda: projection.on,
                checked=lambda: projection.with_controls,
            ),
            Command(Message("Larger text"), partial(projection.zoom, 1), "Ctrl++; Ctrl+="),
            Command(Message("Smaller text"), partial(projection.zoom, -1), "Ctrl+-"),
            Command(Message("Normal text"), partial(projection.zoom, 0), "Ctrl+0"),
            None,
            Submenu(
                Message("Language"), lambda: [preference(n, "language", v) for n, v in languages]
            ),
            Submenu(Message("Theme"), lambda: [preference(n, "theme", v) for n, v in themes]),
            Submenu(
                Message("Decimals"),
                lambda: [preference(str(n), "decimals", n) for n in range(1, MOST_DECIMALS + 1)],
            ),
        ],
        Message("Examples"): example_entries(window),
        Message("Lesson"): _lesson_entries(window),
        Message("Export"): export_entries(window, "Ctrl+Shift+C"),
        Message("Help"): help_commands(window),
    }


def copying() -> ModuleType:
    """The exports are imported on first use, for a quick start."""
    return import_module(".classroom.copying", __package__)


def export_entries(window: Window, keys: str = "") -> list[Entry]:
    return [
        Submenu(Message("Worked solution"), lambda: copying().handout_entries(window, False)),
        Submenu(Message("Question sheet"), lambda: copying().handout_entries(window, True)),
        None,
        Submenu(Message("Pictures, tables and formulas"), lambda: copying().result_entries(window)),
        Command(
            Message("Copy the result"), lambda: copying().copy_result(window), keys, "content-copy"
        ),
    ]


def _lesson_entries(window: Window) -> list[Entry]:
    store = window.store

    def capture() -> None:
        store.prefer(lesson_panel=True)
        window.draw()
        if window.panel and not window.projection.on:
            window.panel.capture()
        else:
            window.after_edits(partial(scenes.add, store))

    def turning(label: Message, keys: str, step: int) -> Command:
        return Command(
            label,
            partial(scenes.turn, store, step),
            keys,
            enabled=lambda: store.lesson.neighbour(step) is not None,
        )

    def every_scene() -> list[Entry]:
        return [
            Command(f"{index + 1}. {scene.title}", partial(scenes.go_to, store, index))
            for index, scene in enumerate(store.lesson.scenes)
        ] or [_NONE_YET]

    return [
        Command(
            Message("Hide the answers"),
            partial(toggle_hiding, store),
            "Ctrl+Shift+H; F6",
            checked=lambda: store.view.hiding,
        ),
        Command(
            scenes.ON,
            partial(scenes.go_on, window),
            "PgDown",
            enabled=partial(scenes.can_go_on, window),
            yields=True,
        ),
        Command(
            scenes.BACK,
            partial(scenes.go_back, window),
            "PgUp",
            enabled=partial(scenes.can_go_back, window),
            yields=True,
        ),
        None,
        turning(Message("Next scene"), "Ctrl+PgDown", 1),
        turning(Message("Previous scene"), "Ctrl+PgUp", -1),
        Submenu(Message("Go to scene"), every_scene),
        None,
        Command(Message("Capture a scene"), capture, "Ctrl+M", "camera-plus-outline"),
        Command(
            Message("Lesson panel"),
            lambda: store.prefer(lesson_panel=not store.preferences.lesson_panel),
            "F9",
            enabled=lambda: not window.projection.on,
            checked=lambda: store.preferences.lesson_panel,
        ),
        Command(Message("Open the guided lesson"), partial(start_tour, store)),
    ]


def example_entries(window: Window) -> list[Entry]:
    def open_example(example: Example) -> None:
        window.store.open_scene(example.scene(window.store.shelf))

    def of(tab: TabName) -> list[Entry]:
        chosen = [example for example in examples() if example.tab == tab]
        return [Command(str(each.title), partial(open_example, each)) for each in chosen]

    return [Submenu(TITLES[tab], partial(of, tab)) for tab in TAB_NAMES]
