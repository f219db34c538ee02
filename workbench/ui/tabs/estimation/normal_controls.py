"""The normal mean's controls: its prior, its points and their noise."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from workbench.engine.estimation.normal import check_spread
from workbench.engine.estimation.sample import LARGEST, read_points
from workbench.engine.message import Message, Problem, Words
from workbench.results.estimation.posterior import OWN_SD
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Choice
from workbench.ui.widgets.control import TextBox
from workbench.ui.widgets.number_controls import Slider
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.estimation import NormalSetup, Probes

from . import inputs
from .gestures import Estimating, store_made, take_sigma


class ScaledSlider(Slider):
    """Its ends follow the size of the data, so that it serves for grams as for tonnes."""

    def __init__(self, tab: Estimating, symbol: str, name: str, tip: Words, spread: bool) -> None:
        self._tab, field = tab, tab.field(f"normal.{name}")
        if spread:
            field = field.checked(partial(check_spread, symbol))
        super().__init__(
            symbol, field, 0.1, 10, tip=tip, logarithmic=spread, limits=(-LARGEST, LARGEST)
        )

    def refresh(self) -> None:
        with suppress(Problem):
            scale = self._tab.document.normal.data(self._tab.table, self._tab.memo.recall).scale
            self.low, self.high = (scale / 200, scale * 2) if self._logarithmic else (-scale, scale)
            self.step = scale / 100
        super().refresh()


def add_controls(tab: Estimating, controls: Section) -> None:
    prior = inputs.prior_section(tab, controls)
    tip = Message("The best guess at μ before the data.")
    prior.add(ScaledSlider(tab, "μ₀", "prior_mean", tip, spread=False))
    tip = Message("How far from μ₀ the prior expects μ to be.")
    prior.add(ScaledSlider(tab, "τ", "prior_sd", tip, spread=True))
    _add_data(tab, controls.section(Message("Data")))
    inputs.add_view_controls(tab, controls, "normal")
    ahead = controls.section(Message("Next value"), when=partial(tab.on, "next-value"))
    ahead.add(inputs.plug_in_choice(tab))
    inputs.add_display_controls(tab, controls)


def _add_data(tab: Estimating, section: Section) -> None:
    def normal() -> NormalSetup:
        return tab.document.normal

    sources = [("points", Message("Typed points")), ("column", Message("A table’s column"))]
    tip = Message("Where the data come from. Each source keeps its own.")
    section.add(
        Choice(Message("Source"), inputs.source_field(tab, "normal"), sources, tip=tip, width=150)
    )
    points = TextBox(
        Message("Points"),
        tab.field("normal.points").spelled(
            read_points, lambda points: ", ".join(f"{x:.15g}" for x in points)
        ),
        tip=Message("Type or paste numbers. In the plot, drag a point or click to add one."),
        hint="1.2, 0.8, 1.9",
    )
    section.add(points, lambda: normal().source == "points")
    column = tab.derived(
        "normal",
        lambda: normal().chosen(tab.table),
        lambda name: replace(normal(), column=name, probes=Probes()),
    )
    inputs.add_column_choice(
        tab, section.section(when=lambda: tab.document.reads_table), "numeric", column
    )
    tip = Message("How far single points scatter around μ. It is taken as known.")
    section.add(ScaledSlider(tab, "σ", "sigma", tip, spread=True))

    def updated() -> NormalSetup:
        return normal().updated(tab.table)

    def button(label: Message, tip: Message, make: Callable[[], NormalSetup]) -> Button:
        return Button(label, tip, partial(store_made, tab, "normal", make, label))

    tip = Message("Set σ to their standard deviation")
    section.buttons(Button(OWN_SD, tip, partial(take_sigma, tab)))
    section.buttons(
        button(Message("Posterior → prior"), Message("Make the posterior the next prior"), updated),
        button(Message("Clear"), Message("Remove the data"), lambda: normal().cleared()),
    )
