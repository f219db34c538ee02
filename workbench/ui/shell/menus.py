"""The one table of the window's commands."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

from workbench.engine.message import Message, Words
from workbench.results.view import TITLES
from workbench.ui.classroom import scenes
from workbench.ui.classroom.answers import toggle_hiding
from workbench.ui.classroom.homework.menu import homework_entries
from workbench.ui.classroom.tour import start_tour
from workbench.ui.core.command import Command, MenuEntry, Submenu
from workbench.ui.core.keys import capture_keys
from workbench.ui.tables.commands import table_commands
from workbench.workspace.examples import Example, examples
from workbench.workspace.preferences import MOST_DECIMALS
from workbench.workspace.tab import TAB_NAMES, TabName

from .help import help_commands
from .open_file import choose_and_open, open_file
from .shell import Shell

_NONE_YET = Command(Message("None yet"), list, enabled=lambda: False)


def menus(window: Shell) -> dict[Message, Sequence[MenuEntry]]:
    store, history, projection = window.store, window.store.history, window.projection

    def preference(label: Words, name: str, value: object) -> Command:
        return Command(
            label,
            partial(store.prefer, **{name: value}),
            checked=lambda: getattr(store.preferences, name) == value,
        )

    def recent() -> list[MenuEntry]:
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
            Command(Message("New workspace"), window.file.new, "Ctrl+Shift+N"),
            Command(
                Message("Open…"), partial(choose_and_open, window), "Ctrl+O", "folder-open-outline"
            ),
            Submenu(Message("Recent files"), recent),
            Command(Message("Save"), window.file.save, "Ctrl+S", "content-save-outline"),
            Command(Message("Save as…"), window.file.save_as, "Ctrl+Shift+S"),
            None,
            *table_commands(window.services),
            None,
            Command(Message("Quit"), window.close, "Ctrl+Q"),
        ],
        Message("Edit"): [
            Command(
                Message("Undo"),
                window.services.undo,
                "Ctrl+Z",
                "undo",
                lambda: history.last or window.jobs.running,
            ),
            Command(
                Message("Redo"),
                window.services.redo,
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
            Command(
                Message("Note while presenting"),
                projection.toggle_note,
                "F4",
                enabled=lambda: projection.on,
                checked=lambda: window.services.note_shown,
            ),
            Command(
                Message("Enlarge the next panel"),
                lambda: window.tab.slide.enlarge_next() if window.tab.slide else None,
                "F8",
                enabled=lambda: projection.on,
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
    return import_module("workbench.ui.export.clipboard")


def export_entries(window: Shell, keys: str = "") -> list[MenuEntry]:
    return [
        *homework_entries(window),
        Submenu(Message("Worked solution"), lambda: copying().handout_entries(window.tab)),
        Submenu(
            Message("Report"),
            lambda: import_module("workbench.ui.export.report").report_entries(window.tab),
        ),
        None,
        Submenu(
            Message("Pictures, tables and formulas"), lambda: copying().result_entries(window.tab)
        ),
        Command(
            Message("Copy the result"),
            lambda: copying().copy_result(window.tab),
            keys,
            "content-copy",
        ),
    ]


def _lesson_entries(window: Shell) -> list[MenuEntry]:
    store = window.store

    def capture() -> None:
        store.prefer(lesson_panel=True)
        window.draw()
        if window.panel and not window.projection.on:
            window.panel.capture()
        else:
            window.services.after_edits(partial(scenes.add, store))

    def turning(label: Message, keys: str, step: int) -> Command:
        return Command(
            label,
            partial(scenes.turn, store, step),
            keys,
            enabled=lambda: store.lesson.neighbour(step) is not None,
        )

    def every_scene() -> list[MenuEntry]:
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
        Command(Message("Capture a scene"), capture, capture_keys(), "camera-plus-outline"),
        Command(
            Message("Lesson panel"),
            lambda: store.prefer(lesson_panel=not store.preferences.lesson_panel),
            "F9",
            enabled=lambda: not window.projection.on,
            checked=lambda: store.preferences.lesson_panel,
        ),
        homework_entries(window)[0],
        Command(Message("Open the guided lesson"), partial(start_tour, store)),
    ]


def example_entries(window: Shell) -> list[MenuEntry]:
    def open_example(example: Example) -> None:
        window.store.open_scene(example.scene(window.store.tables))

    def of(tab: TabName) -> list[MenuEntry]:
        chosen = [example for example in examples() if example.tab == tab]
        return [Command(str(each.title), partial(open_example, each)) for each in chosen]

    return [Submenu(TITLES[tab], partial(of, tab)) for tab in TAB_NAMES]
