"""The controls that there is one of for each column: the case, the switches and the parents."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer

from workbench.engine.classifier.attributes import is_numeric
from workbench.engine.classifier.normal import LARGEST
from workbench.engine.classifier.settings import Design
from workbench.engine.message import Message, Words
from workbench.engine.parse_number import read_number
from workbench.engine.tables.table import Column, Table, label_of
from workbench.language import text
from workbench.results.classifier.model import case_of
from workbench.results.classifier.wording import TREATMENTS
from workbench.ui.core import theme
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Choice, Options, Switch
from workbench.ui.widgets.control import Field, TextBox
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.number_controls import NumberBox
from workbench.ui.widgets.sidebar import Section, refresh_within
from workbench.workspace.classifier import updated

from .classifying import Classifying

_MOST_SHOWN, _MOST_FOUND = 24, 10
_MOST_LISTED = 300
_AT_A_TIME = 8


class PerColumn(Section):
    """A wide table shows its first columns, and a box that finds the others by name."""

    def __init__(self, tab: Classifying) -> None:
        super().__init__()
        self.tab = tab
        self._names: Sequence[str] = ()
        self._built_for: object = None
        self._unbuilt: list[Column] = []
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._build_more)
        tip = Message("Type part of a name, and press Enter")
        search = TextBox(Message("Find a column"), tab.view_field("search"), tip=tip, width=110)
        self.add(search, lambda: len(self._names) > _MOST_SHOWN)
        self.rows = self.section()
        self._more = self.add(Label(tone="muted", size=theme.SMALL))

    def names(self, table: Table) -> Sequence[str]:
        raise NotImplementedError

    def add_column(self, column: Column) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        table = self.tab.table
        found = self._names = self.names(table) if table else ()
        if len(found) > _MOST_SHOWN:
            search = self.tab.view.search.strip().casefold()
            found = [name for name in found if search in name.casefold()][:_MOST_FOUND]
        columns = [table[name] for name in found] if table else []
        if columns != self._built_for:
            self._built_for, self._unbuilt = columns, list(columns)
            self.rows.clear()
            self._build_some()
        others = len(self._names) - len(columns)
        self._more.show_words(
            Message("and {n:# more column|# more columns}", n=others) if others else ""
        )
        super().refresh()

    def _build_some(self) -> None:
        """A control takes milliseconds to make and to style, so the window answers between lots."""
        lot = _AT_A_TIME // 3 if self.tab.is_large else _AT_A_TIME
        for column in self._unbuilt[:lot]:
            self.add_column(column)
        del self._unbuilt[:lot]
        if self._unbuilt:
            self._soon.start()

    def _build_more(self) -> None:
        self._build_some()
        refresh_within(self)

    def entry(self, field: str, name: str, default: Any = None) -> Field[Any]:
        """A column's entry in one of the Document's lists of (name, value)."""
        whole = self.tab.field(field)
        return Field(
            lambda: dict(whole.get()).get(name, default),
            lambda new, label, gesture: whole.put(
                updated(whole.get(), {name: new}), label, gesture
            ),
        )


def _measurement(typed: str) -> str | None:
    """A number is kept as its text, so that a row's value shows with all its digits."""
    if typed.strip() in ("", "?", "？"):
        return None
    return label_of(min(max(read_number(typed), -LARGEST), LARGEST))


class CaseControls(PerColumn):
    def names(self, table: Table) -> Sequence[str]:
        return self.tab.document.features_in(table)

    def add_column(self, column: Column) -> None:
        tab, name, unknown = self.tab, column.name, Message("unknown")

        def value() -> str | None:
            return dict(case_of(tab.inputs)).get(name)

        def options() -> Options:
            labels = column.categories.labels
            own = [] if (now := value()) is None or now in labels else [now]
            return [*((label, label) for label in (*labels, *own)), (None, unknown)]

        def put(new: str | None, label: Words, gesture: object) -> None:
            tab.set_values({name: new or None})

        tip = Message("The case's {name}. An unknown value drops out of the product.", name=name)
        if is_numeric(column) or column.categories.size > _MOST_LISTED:
            read = _measurement if is_numeric(column) else str
            field = Field(value, put).spelled(read, lambda known: known or "")
            self.rows.add(TextBox(name, field, tip=tip, hint=text(unknown), width=136))
        else:
            self.rows.add(Choice(name, Field(value, put), options, tip=tip))


class ParentControls(PerColumn):
    def names(self, table: Table) -> Sequence[str]:
        return self.tab.document.counted_in(table, "ode")

    def add_column(self, column: Column) -> None:
        def options() -> Options:
            others = [(name, name) for name in self._names if name != column.name]
            return [(None, Message("no parent")), *others]

        entry = self.entry("parents", column.name)
        field = Field(lambda: entry.get() if entry.get() in self._names else None, entry.put)
        tip = Message("The attribute on which {name} depends", name=column.name)
        self.rows.add(Choice(f"{column.name} ←", field, options, tip=tip))


class ColumnControls(PerColumn):
    def __init__(self, tab: Classifying) -> None:
        super().__init__(tab)
        tip = Message("How many bins of equal frequency or equal width")
        self.add(
            NumberBox(Message("Bins"), tab.field("bins"), 2, 50, whole=True, tip=tip),
            lambda: any(how in ("frequency", "width") for _, how in tab.document.treatments),
        )
        self.buttons(
            Button(
                Message("All usable"),
                Message("Use every column but those set aside"),
                partial(self._switch_all, True),
            ),
            Button(
                Message("All off"),
                Message("Switch every column off"),
                partial(self._switch_all, False),
            ),
        )

    def names(self, table: Table) -> Sequence[str]:
        target = self.tab.document.target_in(table)
        return [column.name for column in table.columns if column.name != target]

    def add_column(self, column: Column) -> None:
        name, state = column.name, self.entry("switched", column.name, column.usable)
        tip = Message("Whether the model uses {name}", name=name)
        if not column.usable and column.reason:
            tip = Message("Set aside because {reason}", reason=column.reason)
        self.rows.add(Switch(name, state, tip=tip))
        if not is_numeric(column):
            return

        def treatment() -> str:
            document = self.tab.document
            return Design("", (), document.family, treatments=document.treatments).treatment(name)

        under = self.rows.section(when=state.get)
        under.setContentsMargins(theme.px(23), 0, 0, 0)
        tip = Message("Whether {name} is a density or is cut into bins", name=name)
        field: Field[Any] = Field(treatment, self.entry("treatments", name).put)
        choice = under.add(Choice(Message("read as"), field, list(TREATMENTS.items()), tip=tip))
        choice.combo.setAccessibleName(text(Message("How {name} is read", name=name)))
        under.add(_Cuts(self.tab, name))

    def _switch_all(self, on: bool) -> None:
        switched = () if on else tuple((name, False) for name in self._names)
        self.tab.edit(Message("Columns"), replace(self.tab.document, switched=switched))


class _Cuts(Section):
    def __init__(self, tab: Classifying, name: str) -> None:
        super().__init__()
        self._tab, self._name = tab, name
        self.label = self.add(Label(tone="muted", size=theme.SMALL))

    def refresh(self) -> None:
        attributes = self._tab.model.fit.training.attributes if self._tab.model else ()
        found = (each.description for each in attributes if each.name == self._name)
        self.label.show_words(next(found, None) or "")
