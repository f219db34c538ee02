"""The import panel's controls. Each setting is automatic until the user chooses."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from workbench.engine.message import Message, Words
from workbench.engine.tables.edits import with_kind
from workbench.engine.tables.table import Kind, Table
from workbench.formats.tables.options import ENDS, Origin
from workbench.formats.tables.options import Options as ReadOptions
from workbench.formats.text import ENCODINGS
from workbench.ui.widgets.choice_controls import Choice, Options, Switch
from workbench.ui.widgets.control import Field, TextBox
from workbench.ui.widgets.labels import LiveLabel
from workbench.ui.widgets.sidebar import Section

from .import_preview import Preview
from .wording import KINDS, QUOTES, SEPARATORS, about_kind, ragged_by_one

_WIDTH = 140
_RENAMING = ("encoding", "separator", "quote", "header", "first_line", "unnamed", "sheet")
"""The settings after which the columns may be others, so that their chosen kinds lapse."""


class Importing(Protocol):
    origin: Origin
    preview: Preview
    chosen_column: str

    @property
    def table(self) -> Table: ...
    def set_options(self, options: ReadOptions) -> None: ...
    def choose_column(self, name: str) -> None: ...


def add_controls(panel: Importing, controls: Section) -> None:
    def form() -> str:
        return panel.preview.file.form

    def choice(
        label: Message, name: str, values: Callable[[], Mapping[Any, Words]], tip: Message
    ) -> Choice:
        def options() -> Options:
            reading, automatic = panel.preview.reading, Message("Automatic")
            if reading and getattr(panel.origin.options, name) is None:
                found = getattr(reading.assumed, name)
                automatic = Message("Auto: {value}", value=values().get(found, found))
            return [(None, automatic), *values().items()]

        return Choice(label, _field(panel, name), options, tip=tip, width=_WIDTH)

    def headers() -> dict[int, Words]:
        return {0: Message("no header"), **lines(1)}

    def firsts() -> dict[int, Words]:
        return lines(int(panel.origin.options.header or 0) + 1)

    def lines(first: int) -> dict[int, Words]:
        reading, options = panel.preview.reading, panel.origin.options
        found = (reading.assumed if reading else options).first_line or 0
        return {n: Message("line {line}", line=n) for n in range(first, max(found + 10, 31))}

    def one_short() -> bool:
        """Also where the extra cell got the file refused."""
        reading = panel.preview.reading
        return bool(reading.assumed.unnamed) if reading else ragged_by_one(panel.preview.problem)

    def sheets() -> dict[str, str]:
        return {name: name for name in panel.preview.file.sheets}

    file = controls.section(Message("File"))
    file.add(
        choice(Message("Sheet"), "sheet", sheets, Message("The sheet that holds the table")),
        lambda: form() == "workbook",
    )
    tip = Message("If names look garbled, try another. Chinese Excel saves GBK.")
    file.add(
        choice(Message("Encoding"), "encoding", lambda: ENCODINGS, tip),
        lambda: form() != "workbook" and isinstance(panel.origin.source, Path),
    )
    tip = Message("What stands between the cells of a row")
    file.add(
        choice(Message("Separator"), "separator", lambda: SEPARATORS, tip), lambda: form() == "text"
    )
    tip = Message("What encloses a cell. With none, a quote is part of the text.")
    file.add(choice(Message("Quotes"), "quote", lambda: QUOTES, tip), lambda: form() == "text")
    tip = Message("The other mark is taken to separate thousands")
    marks = {".": "1,234.5", ",": "1.234,5"}
    file.add(
        choice(Message("Decimal mark"), "decimal", lambda: marks, tip), lambda: form() != "arff"
    )
    tip = Message("The line with the column names. Whatever is above it is skipped.")
    file.add(choice(Message("Header"), "header", headers, tip), lambda: form() != "arff")
    tip = Message("The first line of data. Lines between the names and it are skipped.")
    file.add(choice(Message("Data from"), "first_line", firsts, tip), lambda: form() != "arff")
    tip = Message("The header has one name too few. Which column does it leave out?")
    file.add(choice(Message("No name"), "unnamed", lambda: ENDS, tip), one_short)

    cells = controls.section(Message("Cells"))
    tip = Message("Separate the marks with commas. An empty cell is always missing.")
    missing = _field(panel, "missing").spelled(_read_marks, ", ".join)
    cells.add(TextBox(Message("Missing marks"), missing, tip=tip))
    label = Message("Take - . ~ for missing")
    tip = Message("Only in columns where they seem to stand for gaps: not beside a +, for example")
    cells.add(Switch(label, _field(panel, "guess_missing"), tip=tip))
    label = Message("Skip totals and footnotes")
    tip = Message("Rows of totals, subtotals and averages, and notes under the table, are no data")
    cells.add(Switch(label, _field(panel, "skip_totals"), tip=tip), lambda: form() != "arff")
    label = Message("Ignore letter case and surrounding spaces")
    tip = Message("Red, red and RED are then one category")
    cells.add(Switch(label, _field(panel, "merge"), tip=tip))
    _add_kinds(panel, controls.section(Message("Columns"), when=lambda: panel.table.columns))


def _add_kinds(panel: Importing, section: Section) -> None:
    def put_kind(kind: Kind, *_: object) -> None:
        with_kind(panel.table, panel.chosen_column, kind)
        kinds = dict(panel.origin.options.kinds) | {panel.chosen_column: kind}
        panel.set_options(replace(panel.origin.options, kinds=tuple(kinds.items())))

    def kind() -> Kind | None:
        name = panel.chosen_column
        return dict(panel.origin.options.kinds).get(name) or panel.table.kinds.get(name)

    def reason() -> Words:
        table, name = panel.table, panel.chosen_column
        return about_kind(table[name]) if name in table else " "

    def names() -> Options:
        return [(each, each) for each in panel.table.kinds]

    name: Field[Any] = Field(lambda: panel.chosen_column, lambda new, *_: panel.choose_column(new))
    tip = Message("Or click the column in the preview")
    section.add(Choice(Message("Column"), name, names, tip=tip, width=_WIDTH))
    tip = Message("An identifier is shown but not modelled")
    field: Field[Any] = Field(kind, put_kind)
    section.add(Choice(Message("Kind"), field, list(KINDS.items()), tip=tip, width=_WIDTH))
    section.add(LiveLabel(reason))


def _field(panel: Importing, name: str) -> Field[Any]:
    def put(value: Any, *_: object) -> None:
        options = replace(panel.origin.options, **{name: value})
        if name == "header" and (options.first_line or 0) <= (value or 0):
            options = replace(options, first_line=None)
        panel.set_options(replace(options, kinds=()) if name in _RENAMING else options)

    return Field(lambda: getattr(panel.origin.options, name), put)


def _read_marks(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,，、]", typed))))
