"""The Estimation tab: a coin, a normal mean, and Bayes' rule."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ...engine.message import Message, Problem, Words
from ...workspace.estimation import EstimationDocument, EstimationView
from ...workspace.nesting import changed
from ..command import Entry
from ..tab import Tab
from ..widgets.choice_controls import Segments
from ..widgets.control import Field
from ..widgets.layout import Split, column, holding
from ..widgets.pages import Page, Pages, PageWidget
from . import (
    coin_controls,
    comparing,
    likelihood,
    normal_controls,
    normal_pages,
    outlook,
    posterior,
    rule_controls,
    rule_pages,
)
from .conventions import conventions

if TYPE_CHECKING:
    from ..tables.grid import DataGrid

_CONTROLS = {"coin": coin_controls, "normal": normal_controls, "rule": rule_controls}


class EstimationTab(Tab[EstimationDocument, EstimationView]):
    name = "estimation"

    def build(self) -> None:
        title = Message("Model")
        models = [
            ("coin", Message("Coin")),
            ("normal", Message("Normal mean")),
            ("rule", Message("Bayes’ rule")),
        ]
        tip = Message("What to learn from the data")
        self.controls.section(title).add(Segments(title, self.field("model"), models, tip=tip))
        self._unbuilt = {
            model: self.controls.section(when=partial(self.is_model, model)) for model in _CONTROLS
        }
        self.pages = Pages(self, *self._pages())
        self.grid: DataGrid | None = None
        self._rows = column()
        self._rows_holder = holding(self._rows)
        parts = (self.working, 1), (self._rows_holder, 1)
        lower = Split(self.store, "estimation.lower", *parts, across=True)
        self.set_body(Split(self.store, "estimation", (self.pages, 15), (lower, 5)))

    def draw(self) -> None:
        # The controls and the grid are made on first use, since this is the first screen.
        if section := self._unbuilt.pop(self.document.model, None):
            _CONTROLS[self.document.model].add_controls(self, section)
        if self.document.reads_table and not self.grid:
            from ..tables.grid import DataGrid

            self.grid = DataGrid(self)
            self._rows.addWidget(self.grid)
        self._rows_holder.setVisible(self.document.reads_table)
        if self.grid:
            self.grid.show_table(self.document.table if self.document.reads_table else None)
        self.pages.draw()

    def commands(self) -> Sequence[Entry]:
        return coin_controls.commands(self)

    def conventions(self) -> Sequence[Message]:
        return conventions(self.document, self.table)

    def is_model(self, *models: str) -> bool:
        return self.document.model in models

    def derived(self, name: str, get: Callable[[], Any], put: Callable[[Any], Any]) -> Field[Any]:
        """A field that shows `get()`, and stores `put(input)` under this dotted name."""
        return Field(get, lambda new, label, gesture: self.change(name, put(new), label, gesture))

    def attempt(self, name: str, make: Callable[[], object], label: Words) -> None:
        """What a button does: store what `make` returns, or say why it cannot."""
        try:
            self.change(name, make(), label)
        except Problem as problem:
            self.tell(problem.message)

    def source_field(self, model: str) -> Field[Any]:
        """Where a model's data come from. A column is taken from the newest table at first."""

        def put(source: str, label: Words, gesture: object) -> None:
            document, tables = self.document, self.store.document.tables
            if source == "column" and self.table is None and tables:
                document = replace(document, table=tables[-1].name)
            self.edit(label, changed(document, f"{model}.source", source))

        return Field(self.field(f"{model}.source").get, put)

    def _pages(self) -> list[Page]:
        def page(
            key: str, title: Message, tip: Message, view: Callable[[Any], PageWidget], *models: str
        ) -> Page:
            offered = partial(self.is_model, *(models or ("coin", "normal")))
            return Page(key, title, tip, partial(view, self), offered)

        return [
            page(
                "posterior",
                Message("Prior and posterior"),
                Message("What was believed, what the data say, and what follows"),
                posterior.PosteriorPage,
            ),
            page(
                "shrinkage",
                Message("Shrinkage"),
                Message("The posterior mean as a weighted average"),
                normal_pages.ShrinkagePage,
                "normal",
            ),
            page(
                "intervals",
                Message("Intervals"),
                Message("Two Bayesian intervals beside the frequentist one"),
                comparing.IntervalsPage,
            ),
            page(
                "ratio",
                Message("Likelihood ratio"),
                Message("Compare two values by how likely they make the data"),
                likelihood.RatioPage,
            ),
            page(
                "derivation",
                Message("Derivation"),
                Message("Find the estimate where the tangent is flat"),
                likelihood.DerivationPage,
            ),
            page(
                "growth",
                Message("As data grows"),
                Message("The three estimates meet as n grows"),
                outlook.GrowthPage,
            ),
            page(
                "next-tosses",
                Message("Next tosses"),
                Message("Predict from the whole posterior, or from one estimate"),
                outlook.NextTossesPage,
                "coin",
            ),
            page(
                "next-value",
                Message("Next value"),
                Message("Predict from the whole posterior, or from one estimate"),
                outlook.NextValuePage,
                "normal",
            ),
            page(
                "rivals",
                Message("Rival priors"),
                Message("Compare the posteriors and the evidence of pinned priors"),
                comparing.RivalsPage,
                "coin",
            ),
            page(
                "variance",
                Message("μ and σ²"),
                Message("The likelihood when σ is unknown too"),
                normal_pages.VariancePage,
                "normal",
            ),
            page(
                "areas",
                Message("Areas"),
                Message("Each joint probability as an area"),
                rule_pages.AreasPage,
                "rule",
            ),
            page(
                "frequencies",
                Message("Natural frequencies"),
                Message("The same rule, by counting cases"),
                rule_pages.FrequenciesPage,
                "rule",
            ),
        ]
