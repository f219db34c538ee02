"""Loading and saving tables, as jobs."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from workbench.engine.message import Message, Problem, Words
from workbench.engine.tables.table import Mask, Table
from workbench.engine.work import Work, portion
from workbench.formats.tables.options import Origin, Pasted
from workbench.formats.tables.reader import Reading, examine
from workbench.formats.tables.writer import write_csv
from workbench.language import text
from workbench.ui.core.file_dialogs import ask_to_save
from workbench.ui.core.services import Services
from workbench.ui.core.store import Notice, Store
from workbench.ui.core.text_entry import end_typing
from workbench.workspace.document import Document, TableEntry
from workbench.workspace.fields import replace_path
from workbench.workspace.table_binding import with_opened

from .wording import about_reading, line_of, summary_of

_IN_SIGHT = 60


Use = Callable[[Document, str], Document]
"""Puts the table of this name to a use other than being a tab's own, such as a test set."""


def paste_table(services: Services, replacing: str | None = None) -> None:
    if cells := QGuiApplication.clipboard().text():
        load(services, Origin(Pasted(cells)), replacing)
    else:
        services.tell_problem(Problem("The clipboard holds no text. Copy some cells first."))


def load(
    services: Services,
    origin: Origin,
    replacing: str | None = None,
    ask: bool = True,
    use: Use | None = None,
) -> None:
    """With `ask`, a doubt brings up the import panel."""
    store, source = services.store, origin.source
    label = Message("Open “{name}”", name=origin.title)
    stem = source.stem if isinstance(source, Path) else text(origin.title)

    def work() -> Work[Reading]:
        reading = yield from portion(examine(source, origin.options), 0, 0.95)
        yield from portion(warming(reading.table), 0.95, 1)
        return reading

    @store.drawn_once()
    def done(reading: Reading) -> None:
        end_typing(services.window)
        if replacing and store.document.digest_of(replacing):
            name = replacing
            store.edit_table(name, reading.table, label)
        elif use:
            document, name = store.document.adding_table(stem, store.tables.add(reading.table))
            store.edit(use(document, name), label)
        elif _is_to_predict(store, reading.table):
            document, name = store.document.adding_table(stem, store.tables.add(reading.table))
            view = replace_path(store.view, "classifier.page", "predict")
            store.edit(replace_path(document, "classifier.predict_table", name), label, view=view)
        else:
            name = add_table(services, stem, reading.table, label)
        store.origins[TableEntry(name, store.document.digest_of(name) or "")] = origin
        if isinstance(source, Path):
            services.remember_file(source)
        panel = partial(show_import_panel, services, origin, name, use)
        state = store.document.classifier
        classifying = store.view.tab == "classifier" and state.table == name
        target = state.target_in(reading.table) if classifying else None
        as_words = [each for each, _ in state.words if classifying and each in reading.table]
        words, level = about_reading(origin.title, reading, target, as_words)
        store.tell(Notice(words, level, ((Message("Import settings…"), panel),)))
        if reading.doubts and ask:
            panel(reading.doubts[0])

    def failed(problem: Problem) -> None:
        words = problem.message
        if there := isinstance(source, Pasted) or os.path.isfile(source):  # noqa: PTH113
            words = Message("{name} was not opened. {cause}", name=origin.title, cause=words)
        panel = partial(show_import_panel, services, origin, replacing, use, problem.message)
        services.refusal = problem
        store.tell(Notice(words, "problem", ((Message("Import settings…"), panel),) * there))
        if line_of(problem.message):
            panel()

    services.jobs.start(label, work, done, failed, edits=True)


def _is_to_predict(store: Store, table: Table) -> bool:
    """New rows for the classifier in front, which must not take the place of its own table."""
    state = store.document.classifier
    own = store.table(state.table) if store.view.tab == "classifier" else None
    return own is not None and state.awaits_classes(own, table)


def warming(table: Table) -> Work[None]:
    """What the first drawing needs is remembered, which spares the interface's thread."""
    for place, column in enumerate(table.columns):
        _ = column.digest, column.usable, place < _IN_SIGHT and summary_of(column)
        yield place / len(table.columns)


def show_import_panel(
    services: Services,
    origin: Origin,
    replacing: str | None,
    use: Use | None = None,
    cause: Message | None = None,
) -> None:
    from .import_panel import ImportPanel

    first = services.store.origin(replacing)

    def accepted(chosen: Origin) -> None:
        # The name may have passed to another file's table while the panel stood open.
        same = services.store.origin(replacing) == first
        load(services, chosen, replacing if same else None, False, use)

    ImportPanel(services, origin, bool(replacing), cause, accepted).appear()


def add_table(services: Services, name: str, table: Table, label: Words) -> str:
    """Put it among the open ones and in front of the user. Returns the name that it got."""
    store = services.store
    document, name = store.document.adding_table(name, store.tables.add(table))
    tab = store.view.tab
    if tab == "estimation" and not document.estimation.reads_table:
        tab = "classifier"
    moved = store.visits.sparing(document, with_opened(document, tab, name, store.tables))
    store.edit(moved, label, view=replace(store.view, tab=tab))
    return name


def save_table(
    services: Services, name: str, marked: Callable[[], Mask | None] | None = None
) -> None:
    services.after_edits(lambda: _save_table(services, name, marked() if marked else None))


def _save_table(services: Services, name: str, marked: Mask | None) -> None:
    store, table = services.store, services.store.table(name)
    stem = name if marked is None else text(Message("{name} marked rows", name=name))
    path = ask_to_save(
        services.window, store, Message("Save as CSV…"), f"{stem}.csv", ("CSV", [".csv"])
    )
    if path is None or table is None:
        return

    def done(_: None) -> None:
        services.remember_file(path)
        store.tell(Notice(Message("Saved “{name}”.", name=path.name), "success"))

    def work() -> Work[None]:
        return write_csv(table if marked is None else table.take(marked), path)

    label = Message("Save “{name}”", name=path.name)
    services.jobs.start(label, work, done, services.tell_problem)
