"""The control that picks one of the open tables."""

from typing import Any

from workbench.engine.message import Message, Words
from workbench.ui.core.store import Store
from workbench.ui.widgets.choice_controls import Choice, Options
from workbench.ui.widgets.control import Field


def table_choice(store: Store, field: Field[Any], none: Words = "", label: Words = "") -> Choice:
    """With `none`, having no table is a choice too, under that label."""

    def options() -> Options:
        tables = [(entry.name, entry.name) for entry in store.document.tables]
        return [(None, none), *tables] if none else tables

    tip = Message("One of the open tables. Open or drop a file to add another.")
    return Choice(label or Message("Table"), field, options, tip=tip)
