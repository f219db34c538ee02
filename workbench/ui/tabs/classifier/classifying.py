"""What the Classifier tab's controls and gestures share: the model, and changes of the case."""

import unicodedata
from dataclasses import replace

from workbench.engine.classifier.attributes import is_numeric
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.normal import LARGEST
from workbench.engine.classifier.plot_data import MapAxis
from workbench.engine.classifier.settings import Family, Losses
from workbench.engine.message import Message, Problem
from workbench.engine.parse_number import read_number
from workbench.engine.tables.kinds import dropped_sign
from workbench.engine.tables.table import Column, label_of
from workbench.engine.words import check_size
from workbench.results.classifier.curves import Stops
from workbench.results.classifier.model import case_of, predicted_table
from workbench.ui.tables.data_grid import DataGrid
from workbench.ui.tabs.base import Tab
from workbench.ui.widgets.control import Field
from workbench.workspace.classifier import ClassifierDocument, ClassifierViewState, case_of_row

LARGEST_LOSS = 1e12


class Classifying(Tab[ClassifierDocument, ClassifierViewState]):
    name = "classifier"
    grid: DataGrid
    model: Model | None = None
    """None while it is being fitted, and when it cannot be."""

    @property
    def fitted(self) -> Model:
        """For controls that are shown only while there is a model."""
        assert self.model
        return self.model

    @property
    def losses(self) -> Losses | None:
        return self.document.loss_matrix(self.fitted.classes)

    @property
    def shown_table(self) -> str | None:
        state = self.document
        if self.on("evaluate") and state.protocol.scheme == "file":
            return (
                state.test_table if self.store.document.digest_of(state.test_table) else state.table
            )
        return predicted_table(self.inputs) if self.on("predict") else state.table

    def choose_row(self, row: int, gesture: object = None) -> None:
        source = self.store.table(self.shown_table)
        if source is not None and self.table is not None:
            case = case_of_row(source, row, self.table)
            self.set_field("case", case, Message("Take row {n} as the case", n=row + 1), gesture)

    def take_row(self, row: int) -> None:
        self.choose_row(row)

    def value_field(self, name: str) -> Field[str | None]:
        """The case's value in one column."""
        return Field(
            lambda: self.memo.recall(dict, case_of(self.inputs)).get(name),
            lambda new, _, gesture: self.set_values({name: new or None}, gesture),
        )

    def text_field(self, name: str) -> Field[str]:
        field = self.value_field(name)
        return Field(lambda: field.get() or "", field.put).checked(
            lambda new: check_size(name, [new])
        )

    def type_value(self, name: str, typed: str) -> None:
        if self.table is not None:
            self.set_values({name: typed_value(self.table[name], typed)})

    def type_loss(self, decided: str, truth: str, typed: str) -> None:
        if abs(amount := read_number(typed)) > LARGEST_LOSS:
            raise Problem("A loss can be at most 10¹² in size. Use a larger unit.")
        self.edit(Message("Change a loss"), self.document.with_loss(decided, truth, amount))

    def set_values(self, values: dict[str, str | None], gesture: object = None) -> None:
        if self.table is not None:
            self.edit(
                Message("Change the case"), self.document.with_values(self.table, values), gesture
            )

    def move_case(
        self, across: MapAxis, up: MapAxis, x: float, y: float, gesture: object = None
    ) -> None:
        places = (across, x), (up, y)
        self.set_values({axis.attribute.name: axis.text_at(at) for axis, at in places}, gesture)

    def choose_point(self, rows: list[int], index: int) -> None:
        self.choose_row(int(rows[index]))
        self.grid.show_row(int(rows[index]))

    def open_row(self, row: int, path: str) -> None:
        """The row becomes the case, whose posterior opens like any other."""
        self.choose_point([row], 0)
        self.show_view(selection=(path,))

    def switch_column(self, name: str, on: bool) -> None:
        if self.table is not None:
            self.edit(name, self.document.with_switch(self.table, name, on))

    def choose_family(self, family: Family) -> None:
        self.edit(Message("Model"), replace(self.document, family=family, by_network=False))

    def read_as_words(self, name: str) -> None:
        self.edit(Message("Read it as words"), self.document.with_words(name, "counts"))

    def ignore_word(self, word: str) -> None:
        listed = f"{self.document.ignored.rstrip()} {word}".lstrip()
        self.set_field("ignored", listed, Message("Ignore “{word}”", word=word))

    def move_threshold(self, stops: Stops, x: float, y: float, gesture: object = None) -> None:
        if self.model:
            classes, loss = self.model.classes, stops.loss_at(x, y, dragged=gesture is not None)
            missed = classes[1 - stops.positive], classes[stops.positive]
            self.edit(Message("Change a loss"), self.document.with_loss(*missed, loss), gesture)


def typed_value(column: Column, typed: str) -> str | None:
    """A number is kept as its text, so that a row's value shows with all its digits."""
    if not is_numeric(column):
        return typed or None
    if typed.strip() in ("", "?", "？"):
        return None
    # Where the column's own 30% was read as 30, so is a typed one.
    number = read_number(unicodedata.normalize("NFKC", typed).replace(dropped_sign(column), ""))
    return label_of(min(max(number, -LARGEST), LARGEST))
