"""The Classifier tab."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from ...engine.classifier.explanation import Explanation
from ...engine.classifier.model import Model
from ...engine.classifier.prediction import changed_by_losses
from ...engine.classifier.settings import Losses
from ...engine.classifier.structure import fit
from ...engine.message import Message, Problem, Words
from ...engine.table import Table
from ...engine.work import Work
from ...workspace.classifier import ClassifierDocument, ClassifierView, Named, case_of_row
from .. import theme
from ..command import Command, Entry
from ..computation import Computation, Pending
from ..tab import Tab
from ..tables.grid import DataGrid
from ..widgets.layout import Split
from ..widgets.pages import Page, Pages
from . import files
from .controls import add_controls, conventions
from .decision_map import MapPage
from .distributions import DistributionsPage
from .evaluate import EvaluatePage
from .predict import PredictPage
from .structure import StructurePage, tree_playback
from .terms import TermsPage
from .wording import verdict

_FIRST_ROWS = 3
"""A shorter table that gives no model is still being typed, which is no fault."""


def _explain(model: Model, case: Named[str], losses: Losses | None) -> Work[Explanation]:
    return model.explanation(dict(case), losses).worked_out()


class ClassifierTab(Tab[ClassifierDocument, ClassifierView]):
    name = "classifier"

    def build(self) -> None:
        self.model: Model | None = None
        """None while it is being fitted, and when it cannot be."""
        self._results_of: str | None = None
        # Every control of the case asks for it, at each tick of a slider.
        self._known = lru_cache(maxsize=1)(ClassifierDocument.known_in)
        self._fit = Computation(self, Message("Counting the rows"), fit)
        self._why = Computation(self, Message("Working the case"), _explain)
        self._rows = Computation(self, Message("Classifying every row"), Model.predict)
        self._changed = Computation(self, Message("Classifying every row"), changed_by_losses)
        views = [
            (
                "terms",
                Message("Product terms"),
                Message("Every factor of each class's score"),
                TermsPage,
            ),
            ("map", Message("Decision map"), Message("The decision over two attributes"), MapPage),
            (
                "distributions",
                Message("Distributions"),
                Message("One attribute, class by class"),
                DistributionsPage,
            ),
            (
                "structure",
                Message("Structure"),
                Message("Which attribute depends on which"),
                StructurePage,
            ),
            (
                "evaluate",
                Message("Evaluate"),
                Message("How the models do on unseen rows"),
                EvaluatePage,
            ),
            (
                "predict",
                Message("Predict a file"),
                Message("Classify a whole table, and save it"),
                PredictPage,
            ),
        ]
        self.pages = Pages(
            self, *(Page(key, name, tip, partial(page, self)) for key, name, tip, page in views)
        )
        self.playback = tree_playback(self)
        self.grid = DataGrid(self)
        self.grid.row_chosen.connect(self.choose_row)
        if theme.look().projecting:
            # The page scrolls in any case, and the room must see the rows that it is to count.
            self.working.setMinimumHeight(theme.px(140))
            self.grid.setMinimumHeight(theme.px(230))
        lower = Split(
            self.store, "classifier.lower", (self.working, 2), (self.grid, 3), across=True
        )
        self.set_body(Split(self.store, "classifier", (self.pages, 3), (lower, 2)))

    def build_controls(self) -> None:
        add_controls(self)

    def draw(self) -> None:
        self.model, state, table = None, self.document, self.table
        self.grid.show_table(self.shown_table)
        if table is None:
            raise Problem("There is no table to learn from. Open one, or choose an example.")
        try:
            design = state.design(table, state.family)
            found = self._fit(table, design, subject=(table, design))
            self.model = Model(found, state.tuning(found.training.classes.labels))
            self._show_results(True)
            self.pages.draw()
        except Pending:
            self.headline.say(Message("No result yet"))
            raise
        except Problem as problem:
            if self.model or self._results_of == state.table:
                raise
            # Another table's numbers would mislead, however faded, and the remedy is in the grid.
            self._show_results(False)
            self.headline.say(Message("No result yet"))
            if len(table) < _FIRST_ROWS:
                self.notify(Message("Type some rows. The last column is taken as the class."))
            else:
                self.notify(problem.message, "problem")

    def _show_results(self, shown: bool) -> None:
        self._results_of = self.document.table if shown else None
        self.pages.setVisible(shown)
        self.working.setVisible(shown)

    def commands(self) -> Sequence[Entry]:
        return [
            Command(Message("Make every value unknown"), self.clear_case, icon="eraser"),
            Command(
                Message("Copy to the Network tab"),
                partial(files.copy_to_network, self),
                icon="graph-outline",
                enabled=lambda: self.model,
            ),
            None,
            Command(
                Message("Open a file to predict…"),
                partial(files.choose, self, "predict"),
                icon="folder-open-outline",
            ),
            Command(
                Message("Save predictions…"),
                partial(files.save_predictions, self),
                icon="content-save-outline",
                enabled=lambda: self.model,
            ),
        ]

    def conventions(self) -> Sequence[Message]:
        return conventions(self)

    @property
    def fitted(self) -> Model:
        """For the views, which are drawn only once there is a model."""
        assert self.model
        return self.model

    @property
    def losses(self) -> Losses | None:
        return self.document.loss_matrix(self.fitted.classes)

    @property
    def case(self) -> Named[str]:
        return () if self.table is None else self._known(self.document, self.table)

    @property
    def predicted_table(self) -> str | None:
        """Until the user opens a file to predict, the model's own table stands in."""
        name = self.document.predict_table
        return name if self.store.document.digest_of(name) else self.document.table

    @property
    def shown_table(self) -> str | None:
        state = self.document
        if self.on("evaluate") and state.protocol.scheme == "file":
            return (
                state.test_table if self.store.document.digest_of(state.test_table) else state.table
            )
        return self.predicted_table if self.on("predict") else state.table

    def explanation(self) -> Explanation:
        return self._why(self.fitted, self.case, self.losses, subject=self.fitted.fit)

    def announce_case(self) -> Explanation:
        """Put the case's decision in the headline, and point out a zero."""
        why = self.explanation()
        self.headline.say(*verdict(why))
        if why.decision is not None:
            # The open number is marked in its table, where it would point at a hidden decision.
            shown = why.classes[0] if self.numbers.covered else why.decision
            self.numbers.suggested = (why.risks if why.losses else why.posterior)[shown]
        if not self.numbers.covered:
            for warning in why.warnings:
                self.notify(warning, "warning", (Message("Set λ to 1"), self._smooth))
        return why

    def effect_of_losses(self) -> Words:
        model, table = self.fitted, self.fitted.fit.training.table
        posterior = self._rows.peek(model, table, subject=model.fit) if self.losses else None
        if posterior is None:
            return ""
        changed = self._changed.peek(table, posterior, self.losses, subject=model.fit)
        if changed is None or self.numbers.covered:
            return ""
        return Message(
            "The losses change the decision in {n} of the {rows} rows.", n=changed, rows=len(table)
        )

    def choose_row(self, row: int) -> None:
        source: Table | None = self.store.table(self.shown_table)
        if source is not None and self.table is not None:
            case = case_of_row(source, row, self.table)
            self.edit(
                Message("Take row {n} as the case", n=row + 1), replace(self.document, case=case)
            )

    def set_values(self, values: dict[str, str | None], gesture: object = None) -> None:
        if self.table is not None:
            self.edit(
                Message("Change the case"), self.document.with_values(self.table, values), gesture
            )

    def clear_case(self) -> None:
        self.edit(Message("Make every value unknown"), replace(self.document, case=()))

    def _smooth(self) -> None:
        self.edit(Message("Set λ to 1"), replace(self.document, smoothing=1.0))
