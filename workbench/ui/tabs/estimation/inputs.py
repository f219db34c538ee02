"""The controls that the coin and the normal mean share."""

from __future__ import annotations

from functools import partial
from typing import Any

from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Kind
from workbench.language import text
from workbench.ui.tables.choice import table_choice
from workbench.ui.widgets.choice_controls import Choice, Segments, Switch
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.number_controls import NumberBox, Slider
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.fields import replace_path
from workbench.workspace.tab import columns_of
from workbench.workspace.table_binding import with_chosen

from .gestures import Estimating


def prior_section(tab: Estimating, controls: Section) -> Section:
    """It is hidden in the views of the likelihood alone, on which it has no effect."""
    return controls.section(Message("Prior"), when=lambda: not tab.on("ratio", "variance"))


def add_column_choice(tab: Estimating, section: Section, kind: Kind, field: Field[Any]) -> None:
    section.add(table_choice(tab.store, tab.table_field()))
    section.add(
        Choice(
            Message("Column"),
            field,
            lambda: [(name, name) for name in columns_of(tab.table, kind)],
            tip=Message("The column that holds the data. Missing cells stay out."),
        )
    )


def add_view_controls(tab: Estimating, controls: Section, model: str) -> None:
    """Each shows only while its view does."""
    symbol, bounds = ("θ", (0, 1)) if model == "coin" else ("μ", (-1e12, 1e12))
    automatic = text(Message("auto"))

    def probe(label: str, name: str) -> NumberBox:
        field, tip = tab.field(f"{model}.probes.{name}"), Message("Type it, or drag it in the plot")
        return NumberBox(label, field, *bounds, tip=tip, step=0.01, blank=automatic)

    ratio = controls.leading(Message("Values to compare"), when=partial(tab.on, "ratio"))
    ratio.add(probe(f"{symbol}₁", "first"))
    ratio.add(probe(f"{symbol}₂", "second"))
    tip = Message("Draw the log-likelihood, on which a ratio is a difference")
    ratio.add(Switch(Message("Logarithm"), tab.view_field("logarithm"), tip=tip))

    title = Message("Estimate to derive")
    steps = controls.section(title, when=partial(tab.on, "derivation"))
    estimates = [("mle", Message("MLE")), ("map", Message("MAP"))]
    tip = Message("Maximise the likelihood, or the likelihood times the prior")
    steps.add(Segments(title, tab.view_field("derived"), estimates, tip=tip))
    steps.add(probe(symbol, "tangent"))

    growth = controls.leading(Message("Amount of data"), when=partial(tab.on, "growth"))
    size, tip = tab.field(f"{model}.probes.size"), Message("Type it, or drag it in the plot")
    growth.add(NumberBox("n", size, 1, 10**12, tip=tip, whole=True, blank=automatic))

    controls.leading(Message("Intervals"), when=partial(tab.on, "intervals")).add(level_slider(tab))


def plug_in_choice(tab: Estimating) -> Choice:
    options = [
        ("mle", Message("MLE")),
        ("map", Message("MAP")),
        ("mean", Message("Posterior mean")),
    ]
    tip = Message("The estimate that the plug-in prediction takes for the truth")
    return Choice(Message("Plug in"), tab.field("plug_in"), options, tip=tip)


def add_display_controls(tab: Estimating, controls: Section) -> None:
    fold = controls.fold(Message("Interval and display"), lambda: not tab.on("pair"))
    fold.add(level_slider(tab), lambda: not tab.on("intervals"))
    kinds = [
        ("equal tails", Message("Equal tails")),
        ("highest density", Message("Highest density")),
    ]
    tip = Message("The credible interval that is shaded under the posterior")
    fold.add(Segments(Message("Kind of interval"), tab.field("interval"), kinds, tip=tip))
    tip = Message("Draw the likelihood, scaled to an area of 1")
    fold.add(Switch(Message("Show the likelihood"), tab.view_field("likelihood_shown"), tip=tip))
    tip = Message("Narrow the plot's range when a curve is too sharp to see")
    fold.add(Switch(Message("Zoom in on sharp curves"), tab.view_field("zoomed"), tip=tip))


def level_slider(tab: Estimating) -> Slider:
    tip = Message("The probability that the interval is to hold.")
    return Slider(Message("Level"), tab.field("level"), 0.5, 0.99, tip=tip, limits=(0.01, 0.9999))


def source_field(tab: Estimating, model: str) -> Field[Any]:
    """Where a model's data come from. A column is taken from the newest table at first."""

    def put(source: str, label: Words, gesture: object) -> None:
        whole = replace_path(tab.store.document, f"estimation.{model}.source", source)
        if source == "column" and tab.table is None and whole.tables:
            whole = with_chosen(whole, "estimation", whole.tables[-1].name, tab.store.tables)
        tab.store.edit(whole, label)

    return Field(tab.field(f"{model}.source").get, put)
