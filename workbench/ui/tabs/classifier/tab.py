"""The Classifier tab."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message
from workbench.results.classifier.model import model_at_hand
from workbench.results.result import Result
from workbench.ui.core import theme
from workbench.ui.core.command import Command, MenuEntry
from workbench.ui.tables.data_grid import DataGrid
from workbench.ui.tabs.panels import PanelCard
from workbench.ui.widgets.layout import Split

from . import commands
from .classifying import Classifying
from .controls import add_controls
from .message_card import MessageCard
from .row_choice import RowChoice


class ClassifierTab(Classifying):
    def build(self) -> QWidget:
        self.attach(self, Classifying.move_case, Classifying.choose_point, Classifying.open_row)
        self.attach(self, Classifying.switch_column, Classifying.read_as_words)
        self.attach(self, Classifying.ignore_word, Classifying.move_threshold)
        self.attach(self, Classifying.set_values, Classifying.type_value, Classifying.type_loss)
        self.attach(self, Classifying.choose_family)
        self.stack.own_cards["predictions"] = partial(_PredictionsCard, self)
        self.grid = DataGrid(self.services, self.working)
        RowChoice(self.store, self.grid, self._take_row)
        if theme.look().projecting:
            self.stack.own_cards["text"] = partial(MessageCard, self)
        lower = Split(
            self.store, "classifier.lower", (self.working, 2), (self.grid, 3), across=True
        )
        return Split(self.store, "classifier", (self.stack, 3), (lower, 2))

    def build_controls(self) -> None:
        add_controls(self)

    def draw(self, result: Result) -> None:
        self.model = model_at_hand(self.inputs)
        self.grid.show_table(self.shown_table)
        if self.model or result.status == "empty":
            self.stack.setVisible(bool(self.model))
            self.working.setVisible(bool(self.model))

    def commands(self) -> Sequence[MenuEntry]:
        return [
            Command(Message("Make every value unknown"), self._clear_case, icon="eraser"),
            Command(
                Message("Copy to the Network tab"),
                partial(commands.copy_to_network, self),
                icon="graph-outline",
                enabled=lambda: self.model,
            ),
            None,
            Command(
                Message("Open a file to predict…"),
                partial(commands.choose, self, "predict"),
                icon="folder-open-outline",
            ),
            Command(
                Message("Save predictions…"),
                partial(commands.save_predictions, self),
                icon="content-save-outline",
                enabled=lambda: self.model,
            ),
        ]

    def _clear_case(self) -> None:
        self.set_field("case", (), Message("Make every value unknown"))

    def _take_row(self, row: int, gesture: object) -> None:
        self.choose_row(row, gesture)
        if self.on("evaluate"):
            # That view does not show the case, so a click on a mistaken row would seem idle.
            see = Message("See its terms"), self._show_terms
            self.tell(Message("The row that you click becomes the case."), "info", see)

    def _show_terms(self) -> None:
        self.store.tell(None)
        self.show_view(page="terms", selection=())


class _PredictionsCard(PanelCard):
    """A file dropped here is predicted, and leaves the model as it is."""

    def __init__(self, tab: Classifying) -> None:
        super().__init__(tab)
        self._tab = tab
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile())
        commands.open_for(self._tab, "predict", Path(path))
