"""The Estimation tab: a coin, a normal mean, and Bayes' rule."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message
from workbench.results.result import Result
from workbench.ui.core.command import MenuEntry
from workbench.ui.widgets.choice_controls import Segments
from workbench.ui.widgets.layout import Split, column, holding

from . import coin_controls, normal_controls, rule_controls
from .gestures import GESTURES, Estimating

if TYPE_CHECKING:
    from workbench.ui.tables.data_grid import DataGrid

_MODELS = {
    "coin": (Message("Coin"), coin_controls.add_controls),
    "normal": (Message("Normal mean"), normal_controls.add_controls),
    "rule": (Message("Bayes’ rule"), rule_controls.add_controls),
}


class EstimationTab(Estimating):
    name = "estimation"

    def build(self) -> QWidget:
        self.attach(self, *GESTURES)
        self.grid: DataGrid | None = None
        self._rows = column()
        self._rows_holder = holding(self._rows)
        parts = (self.working, 1), (self._rows_holder, 1)
        lower = Split(self.store, "estimation.lower", *parts, across=True)
        return Split(self.store, "estimation", (self.stack, 15), (lower, 5))

    def build_controls(self) -> None:
        title, tip = Message("Model"), Message("What to learn from the data")
        models = [(key, name) for key, (name, _) in _MODELS.items()]
        self.controls.section(title).add(Segments(title, self.field("model"), models, tip=tip))
        for key, (_, add) in _MODELS.items():
            self.controls.later(partial(add, self), partial(self._is_model, key))

    def draw(self, result: Result) -> None:
        # The grid is made on first use, since this is the first screen.
        if self.document.reads_table and not self.grid:
            from workbench.ui.tables.data_grid import DataGrid

            self.grid = DataGrid(self.services, self.working)
            self._rows.addWidget(self.grid)
        self._rows_holder.setVisible(self.document.reads_table)
        if self.grid:
            self.grid.show_table(self.document.table if self.document.reads_table else None)

    def commands(self) -> Sequence[MenuEntry]:
        return coin_controls.commands(self)

    def _is_model(self, model: str) -> bool:
        return self.document.model == model
