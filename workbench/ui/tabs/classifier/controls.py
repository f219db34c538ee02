"""The controls at the left: the data, the model, each view's own, and the conventions."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from workbench.engine.message import Message
from workbench.engine.tables.table import Table
from workbench.results.classifier.by_network import network_in_front
from workbench.results.classifier.model import features_of
from workbench.results.classifier.wording import CHOOSE, MODELS, TEMPER
from workbench.ui.tables.choice import table_choice
from workbench.ui.widgets.choice_controls import Choice, Options, Segments, Switch
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.number_controls import NumberBox, Slider

from . import view_controls
from .classifying import Classifying
from .column_controls import CaseControls, ColumnControls, ParentControls
from .losses import LossControls


def add_controls(tab: Classifying) -> None:
    _data(tab)
    _model(tab)
    view_controls.add_controls(tab)
    with_case = partial(tab.on, "terms", "map", "distributions")
    case = tab.controls.section(Message("Case"), Message("or click a row"), with_case)
    case.add(CaseControls(tab))
    tab.controls.fold(Message("Columns")).add(ColumnControls(tab))
    tab.controls.add(LossControls(tab))
    _switches(tab)


def _data(tab: Classifying) -> None:
    def columns() -> Options:
        return tab.memo.recall(_column_options, tab.table) if tab.table else []

    target: Field[Any] = Field(
        lambda: tab.document.target_in(tab.table) if tab.table else None,
        lambda name, label, _: tab.edit(label, tab.document.with_target(name)),
    )
    data = tab.controls.section(Message("Data"), when=tab.sidebar.more.isChecked)
    data.add(table_choice(tab.store, tab.table_field()))
    data.add(Choice(Message("Class"), target, columns, tip=Message("The column to predict")))


def _column_options(table: Table) -> Options:
    return [(column.name, column.name) for column in table.columns]


def _model(tab: Classifying) -> None:
    def counted() -> tuple[str, ...]:
        state, used = tab.document, set(features_of(tab.inputs))
        names = state.counted_in(tab.table, state.family) if tab.table else ()
        return tuple(name for name in names if name in used)

    def attribute(name: str, label: Message, tip: Message) -> Choice:
        field = tab.field(name)
        shown = Field(
            lambda: field.get() if field.get() in counted() else next(iter(counted()), None),
            field.put,
        )
        return Choice(label, shown, lambda: [(each, each) for each in counted()], tip=tip)

    def using(family: str) -> Callable[[], bool]:
        return lambda: tab.document.family == family

    model = tab.controls.section(Message("Model"))
    names = list((MODELS | {"naive": Message("Naive")}).items())
    tip = Message("The models differ only in which attributes each attribute depends on")
    family: Field[Any] = Field(
        lambda: None if network_in_front(tab.inputs) else tab.document.family,
        lambda value, *_: tab.choose_family(value),
    )
    model.add(Segments(Message("Model"), family, names, tip=tip))
    tip = Message("The attribute on which all the others depend")
    model.add(attribute("parent", Message("Super-parent"), tip), using("spode"))
    tip = Message("The attribute that the tree's arcs point away from")
    model.add(attribute("root", Message("Root"), tip), using("tan"))
    tip = Message("A value is a super-parent only if at least this many rows have it")
    support = NumberBox(
        Message("Threshold m′"), tab.field("min_support"), 0, 1e9, whole=True, tip=tip
    )
    model.add(support, using("aode"))
    tip = Message("The most attributes that one attribute depends on")
    model.add(
        NumberBox(Message("Parents k"), tab.field("k"), 0, 9, whole=True, tip=tip), using("kdb")
    )
    tip = Message("Added to every count: 0 is maximum likelihood, and 1 is Laplace's correction")
    model.add(
        _Smoothing(
            Message("Smoothing λ"),
            tab.field("smoothing"),
            0,
            5,
            step=0.05,
            limits=(0, 1e6),
            tip=tip,
        )
    )
    tip = Message("Add columns one at a time, while each lowers the log loss on held-out rows")
    model.add(
        Switch(CHOOSE, tab.field("select"), tip=tip),
        lambda: tab.document.select or tab.on("ranking", "evaluate"),
    )
    tip = Message("Raise the factors to one fitted power, which mends overconfidence")
    model.add(
        Switch(TEMPER, tab.field("temper"), tip=tip),
        lambda: tab.document.temper or tab.on("evaluate"),
    )
    parents = tab.controls.section(
        Message("Parent attributes"), Message("besides the class"), using("ode")
    )
    parents.add(ParentControls(tab))


def _switches(tab: Classifying) -> None:
    fold = tab.controls.fold(Message("Conventions"))
    for name, label, tip in [
        (
            "smooth_prior",
            Message("Smooth the prior too"),
            Message("The textbooks do, and scikit-learn does not"),
        ),
        (
            "sample_sd",
            Message("σ divides by n − 1"),
            Message("Otherwise by n, the maximum-likelihood estimate, as in scikit-learn"),
        ),
        (
            "weigh_within_class",
            Message("Weigh information by P(a, b | c)"),
            Message("As some course notes write TAN's weights. The definition has P(a, b, c)."),
        ),
    ]:
        fold.add(Switch(label, tab.field(name), tip=tip))


class _Smoothing(Slider):
    """At λ = 1 its caption gives the correction's name."""

    def show_value(self, value: float | None) -> None:
        super().show_value(value)
        self.caption.show_words(Message("Laplace correction λ") if value == 1 else self.label)
