"""A small tab made of every shared piece, so that their tests need no real tab."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.counting import counted
from workbench.engine.message import Message
from workbench.engine.table import Rows
from workbench.engine.term import DerivationStep, Symbols, given, product, sqrt
from workbench.report.display import Tinted
from workbench.ui.computation import Computation
from workbench.ui.plot import Area, Axis, Curve, Figure, Handle, Plot, Points, Rule
from workbench.ui.tab import Tab
from workbench.ui.tables.choice import table_choice
from workbench.ui.tables.grid import DataGrid
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.cells import Cell
from workbench.ui.widgets.choice_controls import Segments, Switch
from workbench.ui.widgets.layout import Card, Split, column
from workbench.ui.widgets.number_controls import NumberBox, Slider
from workbench.ui.widgets.pages import Page, Pages, PageWidget
from workbench.ui.widgets.playback import Playback
from workbench.ui.widgets.term_table import TermTable
from workbench.ui.widgets.tiles import Result, Tiles
from workbench.workspace.tab import TabDocument, TabView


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


class Shares(PageWidget):
    def __init__(self, tab):
        super().__init__()
        self.tab, self.tiles = tab, Tiles(tab.numbers)
        self.terms, self.plot = TermTable(tab, "Terms"), Plot(tab, "Bump")
        cards = (Card(self.terms, title="Terms", aside="aside"), 1), (Card(self.plot), 1)
        self.setLayout(column((Split(tab.store, "demo.top", *cards, across=True), 1), self.tiles))

    def draw(self):
        tab, state = self.tab, self.tab.document
        share, odd = tab.shares(tab.table, state.label, state.smoothing, subject=tab.table)
        tab.headline.say(Message("The share is {p}", p=Tinted(share, "series0")), "an aside")
        rows = [["× navel", Cell(share, fraction=True)], ["<b>&", Cell(odd, "odd", bold=True)]]
        self.terms.show_rows(["Factor", "ripe"], rows, rules=[1])
        self.tiles.show_results(Result("Share", share), Result("Odd", odd, "a remark"))
        x = np.linspace(0, 1, 300)
        y = 3 * np.exp(-30 * (x - share.value) ** 2)
        marks = [
            *([Area(x, y)] if state.filled else []),
            Curve(x, y, label="Bump"),
            Curve(x, y[::-1], dash="dashed", color="neutral", label="Mirror"),
            Curve(x, x, dash="dotted", color="series1", label="Line", label_at="end"),
            Points([0.1, 0.2], [3, 2], shape=1, color="series2"),
            Rule(share.value, 3, label=Message("top {p}", p=share)),
            Handle(state.place, 0, self.move_to, along="x", label="drag"),
        ]
        self.plot.show_figure(Figure(Axis("θ", 0, 1), Axis("density", 0, 4, grid=True), marks))

    def move_to(self, x, y, gesture):
        self.tab.edit("Move", replace(self.tab.document, place=round(x, 2)), gesture)


class Demo(Tab):
    name = "em"

    def build(self):
        self.shares = Computation(self, "Counting", hollow_share)
        data, options = self.controls.section("Data"), [("yes", "Ripe"), ("no", "Unripe")]
        data.add(table_choice(self.store, self.field("table")))
        data.add(Segments("Class", self.field("label"), options, tip="tip"))
        data.add(Slider("Smoothing", self.field("smoothing"), 0, 5, step=0.1, tip="tip"))
        data.buttons(Button("One", "tip", role="primary"), Button("Two", "tip"))
        self.playback = self.controls.section("Run", "aside").add(Playback(self.view_field("step")))
        more = self.controls.fold("More")
        more.add(NumberBox("Steps", self.field("steps"), 1, 100, whole=True, tip="tip"))
        more.add(Switch("Filled", self.field("filled"), tip="tip"))
        self.pages = Pages(
            self,
            Page("shares", "Shares", "tip", lambda: Shares(self)),
            Page("other", "Other", "tip", lambda: Shares(self)),
        )
        self.grid = DataGrid(self)
        lower = Split(self.store, "demo.lower", (self.working, 2), (self.grid, 3), across=True)
        self.set_body(Split(self.store, "demo", (self.pages, 3), (lower, 2)))

    def draw(self):
        self.playback.set_run(self.document.steps, lambda index: f"step {index}", "Nothing moves.")
        self.grid.show_table(self.document.table)
        self.pages.draw()


def install(user):
    """Put the demo where the EM tab would be."""
    store, window = user.store, user.window
    document, name = store.document.adding_table(
        "demo", store.shelf.add_sample("watermelon.en.csv")
    )
    store.document = replace(document, em=DemoDocument(table=name))
    store.view = replace(store.view, em=TabView())
    window.tabs["em"] = Demo(store, window.jobs)
    window.stack.addWidget(window.tabs["em"])
    window.show_tab("em")
    user.wait()
    return window.tabs["em"]
