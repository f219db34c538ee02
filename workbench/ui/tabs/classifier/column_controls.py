"""The controls that there is one of for each column: the case, the switches and the parents."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtCore import QTimer

from workbench.engine.binning import Bins, Cutting
from workbench.engine.classifier.attributes import Binned, is_numeric
from workbench.engine.classifier.settings import Design, Treatment
from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Column, Table
from workbench.engine.words import is_text
from workbench.language import text
from workbench.results.classifier.model import features_of
from workbench.results.classifier.wording import CHOOSE, TREATMENTS, WORD_MODELS
from workbench.ui.core import theme
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Choice, Options, Switch
from workbench.ui.widgets.control import Field, TextBox
from workbench.ui.widgets.cut_points import CutPoints
from workbench.ui.widgets.labels import Label, LiveLabel
from workbench.ui.widgets.sidebar import Section, refresh_within
from workbench.workspace.classifier import updated

from .classifying import Classifying, typed_value
from .long_names import WHOLE_LINE, breakable, input_width, wrapping
from .text_box import LiveText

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
        self.input_width = input_width(())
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

    def variant(self) -> object:
        """What else its controls are built for."""
        return None

    def refresh(self) -> None:
        table = self.tab.table
        found = self._names = self.names(table) if table else ()
        if len(found) > _MOST_SHOWN:
            search = self.tab.view.search.strip().casefold()
            found = [*islice((name for name in found if search in name.casefold()), _MOST_FOUND)]
        columns = [table[name] for name in found] if table else []
        if (columns, self.variant()) != self._built_for:
            self._built_for, self._unbuilt = (columns, self.variant()), list(columns)
            self.input_width = input_width(found)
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


class CaseControls(PerColumn):
    def names(self, table: Table) -> Sequence[str]:
        """A text comes first, since it is the one to type into."""
        names, texts = features_of(self.tab.inputs), self.variant()
        return sorted(names, key=lambda name: name not in texts) if texts else names

    def variant(self) -> set[str]:
        return set(dict(self.tab.document.words))

    def add_column(self, column: Column) -> None:
        tab, name, unknown = self.tab, column.name, Message("unknown")
        value = tab.value_field(name)

        def options() -> Options:
            labels = column.categories.labels
            own = [] if (now := value.get()) is None or now in labels else [now]
            return [*((label, label) for label in (*labels, *own)), (None, unknown)]

        tip = Message("The case's {name}. An unknown value drops out of the product.", name=name)
        width = self.input_width
        if name in self.variant():
            hint = Message("Type a message")
            box = LiveText(name, tab.text_field(name), tip=tip, hint=hint, lines=6)
            self.rows.add(wrapping(box, WHOLE_LINE))
        elif is_numeric(column) or column.categories.size > _MOST_LISTED:
            field = value.spelled(partial(typed_value, column), lambda known: known or "")
            self.rows.add(wrapping(TextBox(name, field, tip=tip, hint=text(unknown), width=width)))
        else:
            self.rows.add(wrapping(Choice(name, value, options, tip=tip, width=width)))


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
        choice = Choice(f"{column.name} ←", field, options, tip=tip, width=self.input_width)
        self.rows.add(wrapping(choice))


class ColumnControls(PerColumn):
    def __init__(self, tab: Classifying) -> None:
        super().__init__(tab)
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
            Button(CHOOSE, Message("Add columns one at a time, while each helps"), self._choose),
        )

    def names(self, table: Table) -> Sequence[str]:
        target = self.tab.document.target_in(table)
        return [column.name for column in table.columns if column.name != target]

    def add_column(self, column: Column) -> None:
        tab, name = self.tab, column.name
        state: Field[bool] = Field(
            self.entry("switched", name, column.usable).get,
            lambda on, *_: tab.switch_column(name, on),
        )
        tip = Message("Whether the model uses {name}", name=name)
        if not column.usable and column.reason:
            tip = Message("Set aside because {reason}", reason=column.reason)
        self.rows.add(wrapping(Switch(name, state, tip=tip), WHOLE_LINE))
        textual = name in dict(tab.document.words) or (
            not is_numeric(column) and is_text(column, 1)
        )
        if textual or is_numeric(column):
            under = self.rows.section(when=state.get)
            under.setContentsMargins(theme.px(23), 0, 0, 0)
            (self._add_text if textual else self._add_number)(under, name)

    def _add_text(self, under: Section, name: str) -> None:
        tab = self.tab
        field: Field[Any] = Field(
            self.entry("words", name).get,
            lambda new, label, _: tab.edit(label, tab.document.with_words(name, new)),
        )
        tip = Message("By how often each word occurs, by whether it does, or as one label")
        options = [*WORD_MODELS.items(), (None, Message("whole labels"))]
        under.add(_read_as(name, field, options, tip))

    def _add_number(self, under: Section, name: str) -> None:
        tab, cutting = self.tab, self.entry("cuttings", name).get

        def treatment() -> Treatment | None:
            design = Design("", (), tab.document.family, treatments=tab.document.treatments)
            return None if (cutting() or Cutting()).cuts else design.treatment(name)

        def options() -> Options:
            return [*TREATMENTS.items(), *[(None, Message("your cut points"))] * (not treatment())]

        def bins() -> Bins | None:
            attributes = tab.model.fit.training.attributes if tab.model else ()
            return next(
                (a.bins for a in attributes if isinstance(a, Binned) and a.name == name), None
            )

        field: Field[Any] = Field(
            treatment, lambda new, label, _: tab.edit(label, tab.document.with_treatment(name, new))
        )
        tip = Message("Whether {name} is a density or is cut into bins", name=name)
        under.add(_read_as(name, field, options, tip))
        own: Field[Cutting | None] = Field(
            cutting, lambda new, label, _: tab.edit(label, tab.document.with_cutting(name, new))
        )
        under.add(CutPoints(name, own, bins))

        def description() -> Words:
            """Long cut points, and the word on a median, do not show in the box."""
            found = bins()
            return breakable(found.describe(name), WHOLE_LINE) if found else ""

        under.add(LiveLabel(description), bins)

    def _choose(self) -> None:
        self.tab.set_field("select", True, CHOOSE)
        self.tab.show_view(page="ranking", selection=())

    def _switch_all(self, on: bool) -> None:
        state = self.tab.document
        names = dict(state.words) if on else self._names
        switched = tuple((name, on) for name in names)
        self.tab.edit(Message("Columns"), replace(state, switched=switched))


def _read_as(
    name: str, field: Field[Any], options: Options | Callable[[], Options], tip: Words
) -> Choice:
    choice = Choice(Message("read as"), field, options, tip=tip)
    choice.combo.setAccessibleName(text(Message("How {name} is read", name=name)))
    return choice
