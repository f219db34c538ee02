"""The Predict a file view: each row's probabilities, decision and strongest reasons."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QDragEnterEvent, QDropEvent

from ...engine.classifier.explanation import short_of_certain
from ...engine.classifier.prediction import Prediction, Reason, predict_table
from ...engine.message import Message, sentences
from ...engine.term import Term
from .. import theme
from ..computation import Computation
from ..tables.choice import table_choice
from ..widgets.buttons import Button
from ..widgets.cells import Cell, CellLike, LazyRows
from ..widgets.choice_controls import Choice, Options
from ..widgets.control import Field
from ..widgets.fitted_table import FittedTable
from ..widgets.labels import Label
from ..widgets.layout import Card, column
from ..widgets.pages import PageWidget
from . import files
from .wording import marked

if TYPE_CHECKING:
    from .tab import ClassifierTab

_MOST_NOTES, _MOST_TALLIED, _LONGEST_KEY = 4, 5, 24


def _likeliest(tab: ClassifierTab) -> str | None:
    return tab.view.likeliest if tab.model and tab.view.likeliest in tab.model.classes else None


def add_controls(tab: ClassifierTab) -> None:
    def orders() -> Options:
        classes = tab.model.classes if tab.model else ()
        ranked = ((name, Message("highest P({c})", c=name)) for name in classes)
        return [(None, Message("as in the file")), *ranked]

    section = tab.controls.section(Message("Prediction"), when=partial(tab.on, "predict"))
    field: Field[Any] = Field(lambda: tab.predicted_table, tab.field("predict_table").put)
    section.add(table_choice(tab.store, field, label=Message("Rows from")))
    order: Field[Any] = Field(partial(_likeliest, tab), tab.view_field("likeliest").put)
    tip = Message("Which rows come first here. The saved file keeps its own order.")
    section.add(Choice(Message("Order"), order, orders, tip=tip))
    tip = Message("Columns and values are matched by name, in any order")
    section.buttons(
        Button(Message("Open a file to predict…"), tip, partial(files.choose, tab, "predict"))
    )
    tip = Message(
        "A CSV file of the rows, with each class's probability, the decision and the reasons"
    )
    save = partial(files.save_predictions, tab)
    section.buttons(
        Button(Message("Save predictions…"), tip, save, role="primary", enabled=lambda: tab.model)
    )


class PredictPage(PageWidget):
    """A file dropped here is predicted, and leaves the model as it is."""

    def __init__(self, tab: ClassifierTab) -> None:
        super().__init__()
        self.tab = tab
        self._prediction = Computation(tab, Message("Classifying every row"), predict_table)
        self._ranking = Computation(tab, Message("Sorting"), Prediction.ranked)
        self.table = FittedTable(tab, Message("Predictions"), least_rows=5)
        self.summary = Label("", tab.numbers, tone="muted")
        self.setLayout(column(Card(self.summary, (self.table, 1))))
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile())
        files.open_for(self.tab, "predict", Path(path))

    def draw(self) -> None:
        tab, model = self.tab, self.tab.fitted
        table = tab.store.table(tab.predicted_table)
        found = self._prediction(model, table, tab.losses, subject=(model.fit, table))
        words = Message(
            "{n:# row|# rows} of {name} classified", n=len(found.table), name=tab.predicted_table
        )
        tallies = [found.tally(c) for c in range(min(len(model.classes), _MOST_TALLIED))]
        counts = (
            Message("{n} as {c}", n=n, c=c) for n, c in zip(tallies, model.classes, strict=False)
        )
        tab.headline.say(words, (*counts, *["…"] * (len(model.classes) > _MOST_TALLIED)))
        tab.numbers.suggested = found.accuracy or tallies[0]
        own = table is model.fit.training.table and Message(
            "The model learned from these rows, which flatters it. Drop another file here."
        )
        accuracy = found.accuracy and Message(
            "{accuracy} of the decisions match the class column.", accuracy=found.accuracy
        )
        risk = tab.losses and Message("Each decision is the one of least risk under your losses.")
        self.summary.say(
            sentences(risk, accuracy, own, Message("Click a probability for its working."))
        )
        if found.notes:
            more = found.notes[_MOST_NOTES:] and Message(
                "And so on in {n:# more column|# more columns}.", n=len(found.notes[_MOST_NOTES:])
            )
            tab.notify(sentences(*found.notes[:_MOST_NOTES], more), "warning")
        most, many = len(found.reasons), len(model.classes) > _MOST_TALLIED
        forms = [(reasons, many) for reasons in range(most, 0, -1)] + [(1, True), (0, True)]
        fill = partial(self._fill, found, self._order(found))
        self.table.show_fitted((model.fit, table), forms, fill)
        tab.numbers.offer(
            self, (), {term.path: term for term in tab.explanation().posterior.values()}.get
        )

    def _fill(
        self, found: Prediction, order: NDArray[np.intp] | range, form: tuple[int, bool]
    ) -> None:
        """A brief row has the probabilities of its decision and of the class sorted by alone."""
        reasons, brief = form
        names, ranked = found.decided.labels, _likeliest(self.tab)
        classes: list[int | None] = [*range(len(names))]
        if brief:
            classes = [None, *([names.index(ranked)] if ranked else [])]
        header: list[CellLike] = [Message("Row"), *([found.key.name] if found.key else [])]
        header += [Message("Decision")]
        header += [
            Cell(Message("Its probability"), align="right")
            if c is None
            else Cell(f"P({names[c]})", color=theme.series(c), align="right")
            for c in classes
        ]
        header += [Message("Reason {n}", n=n + 1) for n in range(reasons)]
        lines = LazyRows(len(order), lambda i: self._line(found, int(order[i]), classes, reasons))
        self.table.show_rows(header, lines, stretch=range(len(header) - reasons, len(header)))

    def _order(self, found: Prediction) -> NDArray[np.intp] | range:
        name = _likeliest(self.tab)
        if name is None or self.tab.numbers.covered:
            return range(len(found.table))
        return self._ranking(found, found.decided.index[name], subject=found.table)

    def _line(
        self, found: Prediction, row: int, shown: list[int | None], reasons: int
    ) -> list[CellLike]:
        decided, classes, covered = (
            int(found.decided.codes[row]),
            found.decided.labels,
            self.tab.numbers.covered,
        )
        number = Cell(
            f"{row + 1:,}",
            color="muted",
            click=partial(self._open, row, min(decided, len(classes) - 1)),
        )
        who = [number]
        if found.key:
            key = found.key.text(row) or ""
            short = key if len(key) <= _LONGEST_KEY else key[: _LONGEST_KEY - 1] + "…"
            who.append(Cell(short, tip=key, click=number.click))
        if covered:
            return [*who, "?"]
        if decided == len(classes):
            return [*who, Cell(Message("no decision"), color="bad")]
        possible = int((found.posterior[:, row] > 0).sum())
        chances = [
            Cell(
                short_of_certain(Term(float(found.posterior[c, row]), style="percent"), possible),
                bold=c == decided,
                width=60,
                click=partial(self._open, row, c),
            )
            for c in (decided if each is None else each for each in shown)
        ]
        decision = Cell(
            marked(decided, classes[decided]), color=theme.series(decided), click=number.click
        )
        why = (_reason(found, reason, row) for reason in found.reasons[:reasons])
        return [*who, decision, *chances, *why]

    def _open(self, row: int, c: int, _: float) -> None:
        """The row becomes the case, whose posterior opens like any other."""
        self.tab.choose_row(row)
        self.tab.grid.show_row(row)
        self.tab.show_view(selection=(f"posterior/{c}",))


def _reason(found: Prediction, reason: Reason, row: int) -> CellLike:
    if (words := found.reason_at(reason, row)) is None:
        return ""
    weight = Message("+{weight}", weight=Term(float(reason.weights[row])))
    tip = Message("A value that speaks for the decision, and its weight of evidence")
    return Cell(words, weight, tip=tip)
