"""The controls at the left: the data, the model, each view's own, and the conventions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ...engine.message import Message
from ..tables.choice import table_choice
from ..widgets.choice_controls import Choice, Options, Segments, Switch
from ..widgets.control import Field
from ..widgets.number_controls import NumberBox, Slider
from . import decision_map, distributions, evaluate, predict, structure
from .column_controls import CaseControls, ColumnControls, ParentControls
from .losses import LossControls
from .wording import MODELS, TREATMENTS, protocol_in_words

if TYPE_CHECKING:
    from .tab import ClassifierTab


def add_controls(tab: ClassifierTab) -> None:
    _data(tab)
    _model(tab)
    for view in decision_map, distributions, structure, evaluate, predict:
        view.add_controls(tab)
    with_case = partial(tab.on, "terms", "map", "distributions")
    case = tab.controls.section(Message("Case"), Message("or click a row"), with_case)
    case.add(CaseControls(tab))
    tab.controls.fold(Message("Columns")).add(ColumnControls(tab))
    tab.controls.add(LossControls(tab))
    _switches(tab)


def _data(tab: ClassifierTab) -> None:
    def columns() -> Options:
        return [(column.name, column.name) for column in tab.table.columns] if tab.table else []

    target: Field[Any] = Field(
        lambda: tab.document.target_in(tab.table) if tab.table else None,
        lambda name, label, _: tab.edit(label, tab.document.with_target(name)),
    )
    data = tab.controls.section(Message("Data"), when=tab.sidebar.more.isChecked)
    data.add(table_choice(tab.store, tab.table_field()))
    data.add(Choice(Message("Class"), target, columns, tip=Message("The column to predict")))


def _model(tab: ClassifierTab) -> None:
    def counted() -> tuple[str, ...]:
        return tab.document.counted_in(tab.table, tab.document.family) if tab.table else ()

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
    names = [
        (key, name)
        for key, name in (MODELS | {"naive": Message("Naive")}).items()
        if key != "majority"
    ]
    tip = Message("The models differ only in which attributes each attribute depends on")
    model.add(Segments(Message("Model"), tab.field("family"), names, tip=tip))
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
        Slider(
            Message("Smoothing λ"),
            tab.field("smoothing"),
            0,
            5,
            step=0.05,
            limits=(0, 1e6),
            tip=tip,
        )
    )
    parents = tab.controls.section(
        Message("Parent attributes"), Message("besides the class"), using("ode")
    )
    parents.add(ParentControls(tab))


def _switches(tab: ClassifierTab) -> None:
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


def conventions(tab: ClassifierTab) -> Sequence[Message]:
    if not tab.model:
        return ()
    state, design, training = tab.document, tab.model.fit.design, tab.model.fit.training
    found = [
        Message(
            "{model} on {table} ({rows:# row|# rows}), class {target}, λ = {smoothing}.",
            model=MODELS[state.family],
            table=state.table,
            rows=len(training.table),
            target=design.target,
            smoothing=state.smoothing,
        )
    ]
    if tab.on("terms", "map", "distributions") and tab.case:
        found.append(Message("The case: {values}.", values=[f"{n} = {v}" for n, v in tab.case]))
    if tab.on("evaluate"):
        found.append(
            Message("Evaluation: {how}.", how=protocol_in_words(state.protocol, state.test_table))
        )
    if state.family == "aode":
        found.append(
            Message("A super-parent's value needs m′ = {m:# row|# rows}.", m=state.min_support)
        )
    if state.family == "kdb":
        found.append(Message("An attribute has at most k = {k} parents.", k=state.k))
    if design.weigh_within_class:
        found.append(Message("Conditional mutual information is weighted by P(a, b | c)."))
    if weights := tab.model.tuning.prior:
        found.append(Message("The prior is set by the weights {weights}.", weights=weights))
    elif not state.smooth_prior:
        found.append(Message("The prior is not smoothed."))
    for attribute in training.attributes:
        if attribute.is_numeric:
            how = TREATMENTS[design.treatment(attribute.name)]
            found.append(Message("{name}: {how}.", name=attribute.name, how=how))
            found += [attribute.bins.describe(attribute.name)] if attribute.bins else []
    if any(attribute.moments for attribute in training.attributes):
        found.append(Message("σ divides by {n}.", n="n − 1" if state.sample_sd else "n"))
    return found + [
        Message(
            "Deciding {decided} when the truth is {truth} costs {loss}.",
            decided=loss.decided,
            truth=loss.truth,
            loss=loss.amount,
        )
        for loss in state.losses
    ]
