"""Opens a table as a job."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ...engine.message import Message
from ...engine.table import Table
from ...formats.tables import Options, load_table
from ...workspace.nesting import changed
from ...workspace.tab import TabName
from ..command import Entry

if TYPE_CHECKING:
    from ..window import Window

SUFFIXES = (".csv", ".tsv", ".txt", ".data", ".tab", ".arff", ".xlsx", ".xls", ".ods")


def open_table(window: Window, path: Path) -> None:
    store, label = window.store, Message("Open “{name}”", name=path.name)

    def done(table: Table) -> None:
        document, name = store.document.adding_table(path.stem, store.shelf.add(table))
        tab: TabName = "network" if store.view.tab == "network" else "classifier"
        part = getattr(document, tab).with_table(name)
        store.edit(changed(document, tab, part), label, view=replace(store.view, tab=tab))
        window.remember_file(path)

    window.jobs.start(label, lambda: load_table(path, Options()), done, window.refuse)


def table_commands(window: Window) -> Sequence[Entry]:
    """The File menu's rows for tables."""
    return ()
