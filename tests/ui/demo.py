"""A small tab made of every shared piece, so that their tests need no real tab."""

from dataclasses import dataclass, replace
from unittest.mock import patch

import numpy as np

from workbench.engine.counting import counted
from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Rows
from workbench.engine.term import DerivationStep, Symbols, given, product, sqrt
from workbench.results.action import Action
from workbench.results.display import Tinted
from workbench.results.figure import Area, Axis, Curve, Figure, Handle, Points, Rule
from workbench.results.grid import Cell, TermGrid
from workbench.results.parts import Panel, Tile, Tiles
from workbench.results.result import Given, Result, Steps
from workbench.results.view import TabViews, View, across, stack
from workbench.ui.tables.choice import table_choice
from workbench.ui.tables.data_grid import DataGrid
from workbench.ui.tabs.base import Tab
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Segments, Switch
from workbench.ui.widgets.layout import Split
from workbench.ui.widgets.number_controls import NumberBox, Slider
from workbench.ui.widgets.playback import Playback
from workbench.workspace.tab import TabDocument, TabViewState


@dataclass(frozen=True)
class DemoDocument(TabDocument):
    smoothing: float = 0
    steps: int = 4
    label: str = "yes"
    filled: bool = True
    place: float = 0.5


def hollow_share(table, label, smoothing):
    ripe, navel = table["ripe"].categories, table["navel"].categories
    among = Rows(table, ((ripe, ripe.index[label]),))
    both = Rows(table, (*among.conditions, (navel, navel.index["hollow"])))
    above = counted("both", both.mask().sum(), both, "hollow rows", "|D_[c,x]|")
    below = counted("among", among.mask().sum(), among, "rows", "|D_[c]|")
    extra, values = given("λ", smoothing, "smoothing", "λ"), given("N", 3, "values", "N_[i]")
    share = ((above + extra) / (below + extra * values)).named(
        "share",
        "navel",
        Symbols("P({a} = {x} | ripe = {c})", a="navel", x="hollow", c=label),
        Message("Of the {n} rows, {k} are hollow.", n=below, k=above),
        derivation=[DerivationStep(Message("Take logs."), "ln L = k ln θ + frac[1][sqrt[2π]]")],
    )
    return share, (product([share] * 2) / sqrt(1 - share**2 / 2)).named("odd", "odd one", "z^[2]")


def shares(inputs):
    state, table = inputs.document, inputs.table
    if table is None:
        raise Problem("No table.")
    share, odd = inputs.work(
        "Counting", hollow_share, table, state.label, state.smoothing, subject=table
    )
    rows = [["× navel", Cell(share, fraction=True)], ["<b>&", Cell(odd, "odd", bold=True)]]
    grid = TermGrid("Terms", ["Factor", "ripe"], rows, rules=[1])
    x = np.linspace(0, 1, 300)
    y = 3 * np.exp(-30 * (x - share.value) ** 2)
    marks = [
        *([Area(x, y)] if state.filled else []),
        Curve(x, y, label="Bump"),
        Curve(x, y[::-1], dash="dashed", color="neutral", label="Mirror"),
        Curve(x, x, dash="dotted", color="series1", label="Line", label_at="end"),
        Points([0.1, 0.2], [3, 2], shape=1, color="series2"),
        Rule(share.value, 3, label=Message("top {p}", p=share)),
        Handle(state.place, 0, Action("move_to"), along="x", label="drag"),
    ]
    figure = Figure("Bump", Axis("θ", 0, 1), Axis("density", 0, 4, grid=True), marks)
    tiles = Tiles([Tile("Share", share), Tile("Odd", odd, "a remark")])
    return Result(
        Message("The share is {p}", p=Tinted(share, "series0")),
        "an aside",
        panels={
            "terms": Panel([grid], title="Terms", aside="aside"),
            "plot": Panel([figure]),
            "tiles": Panel([tiles], framed=False),
        },
        steps=Steps(state.steps, lambda index: f"step {index}", "Nothing moves."),
    )


def move_to(tab, x, y, gesture):
    tab.set_field("place", round(x, 2), "Move", gesture)


LAYOUT = stack((across("demo.top", ("terms", 1), ("plot", 1)), 1), ("tiles", 0))
VIEWS = [View(key, key.title(), "tip", shares, LAYOUT) for key in ("shares", "other")]


class Demo(Tab):
    name = "em"

    def build(self):
        self.attach(self, move_to)
        self.grid = DataGrid(self.services, self.working)
        lower = Split(self.store, "demo.lower", (self.working, 2), (self.grid, 3), across=True)
        return Split(self.store, "demo", (self.stack, 3), (lower, 2))

    def build_controls(self):
        data, options = self.controls.section("Data"), [("yes", "Ripe"), ("no", "Unripe")]
        data.add(table_choice(self.store, self.field("table")))
        data.add(Segments("Class", self.field("label"), options, tip="tip"))
        data.add(Slider("Smoothing", self.field("smoothing"), 0, 5, step=0.1, tip="tip"))
        data.buttons(Button("One", "tip", role="primary"), Button("Two", "tip"))
        self.playback = self.controls.section("Run", "aside").add(
            Playback(self.view_field("step"), self.steps)
        )
        more = self.controls.fold("More")
        more.add(NumberBox("Steps", self.field("steps"), 1, 100, whole=True, tip="tip"))
        more.add(Switch("Filled", self.field("filled"), tip="tip"))

    def draw(self, result):
        self.grid.show_table(self.document.table)


def install(user):
    """Put the demo where the EM tab would be."""
    store, window = user.store, user.window
    document, name = store.document.adding_table(
        "demo", store.tables.add_sample("watermelon.en.csv")
    )
    store.document = replace(document, em=DemoDocument(table=name))
    store.view = replace(store.view, em=TabViewState())
    with patch("workbench.ui.tabs.base.views_of", lambda _: TabViews(VIEWS, lambda _: Given())):
        window.tabs["em"] = Demo(window.services)
    window.stack.addWidget(window.tabs["em"])
    window.show_tab("em")
    user.wait()
    return window.tabs["em"]
