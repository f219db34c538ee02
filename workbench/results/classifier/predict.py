"""The Predict a file view: each row's probabilities, decision and strongest reasons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from workbench.engine.classifier.explanation import posterior_path, short_of_certain
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.prediction import Prediction, predict_table
from workbench.engine.classifier.predictor import Predictor, Reason
from workbench.engine.classifier.settings import Losses
from workbench.engine.message import Message, Words, lines, sentences
from workbench.engine.term import Term
from workbench.results.action import Action
from workbench.results.colors import series
from workbench.results.display import COVER
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid, fitted
from workbench.results.parts import Panel, Prose
from workbench.results.result import Remark, Result
from workbench.results.secrets import secret, secretly
from workbench.results.view import stack

from .by_network import chosen_network, fitted_network, offered_network, prediction_remark
from .model import ClassifierInputs, explanation, predicted_table
from .wording import marked

LAYOUT = stack(("predictions", 1))
_MOST_NOTES, _MOST_TALLIED, _LONGEST_KEY = 4, 5, 24

Order = NDArray[np.intp] | range


def predictions(inputs: ClassifierInputs, model: Model) -> Result:
    # A row's probability opens as that of the case, which the row becomes on a click.
    if network := chosen_network(inputs):
        fitted, posteriors = fitted_network(inputs, network, model.fit.training.table, model.target)
        found = predicted(inputs, fitted, fitted, posteriors.get)
    else:
        posteriors = {term.path: term for term in explanation(inputs, model).posterior.values()}
        found = predicted(inputs, model, model.fit, posteriors.get)
    which = [prediction_remark(inputs)] if offered_network(inputs) else []
    return replace(found, remarks=[*which, *found.remarks])


def predicted(
    inputs: ClassifierInputs, model: Predictor, subject: object, find: Callable[[str], Term | None]
) -> Result:
    """By any Predictor. `subject` is what a slider leaves alone of it, and `find` gives the
    case's posterior at its path."""
    name, losses = predicted_table(inputs), inputs.document.loss_matrix(model.classes)
    table, label = inputs.table_named(name), Message("Classifying every row")
    found = inputs.work(label, predict_table, model, table, losses, subject=(subject, table))
    tallies = [found.tally(c) for c in range(min(len(model.classes), _MOST_TALLIED))]
    many = len(model.classes) > _MOST_TALLIED
    counts = (Message("{n} as {c}", n=n, c=c) for n, c in zip(tallies, model.classes, strict=False))
    remarks = []
    if found.notes:
        more = found.notes[_MOST_NOTES:] and Message(
            "And so on in {n:# more column|# more columns}.", n=len(found.notes[_MOST_NOTES:])
        )
        remarks.append(Remark(sentences(*found.notes[:_MOST_NOTES], more), "warning"))
    ranked, order = likeliest(inputs, model), range(len(found.table))

    def grid(order: Order) -> TermGrid:
        forms = [(reasons, many) for reasons in range(len(found.reasons), 0, -1)]
        make = partial(_grid, found, order, ranked, find)
        return fitted((subject, table), [*forms, (1, True), (0, True)], make)

    rows = grid(order)
    if ranked is not None:
        c = found.decided.index[ranked]
        best_first = inputs.work(
            Message("Sorting"), Prediction.ranked, found, c, subject=found.table
        )
        rows = secret(grid(best_first), instead=rows)
    return Result(
        Message("{n:# row|# rows} of {name} classified", n=len(found.table), name=name),
        (*counts, *["…"] * many),
        panels={"predictions": Panel([Prose(_summary(inputs, found, losses), "muted"), rows])},
        remarks=remarks,
        suggested=found.accuracy or tallies[0],
    )


def likeliest(inputs: ClassifierInputs, model: Predictor) -> str | None:
    """The class whose probability orders the rows."""
    return inputs.view.likeliest if inputs.view.likeliest in model.classes else None


def _summary(inputs: ClassifierInputs, found: Prediction, losses: Losses | None) -> Words:
    own = found.table is inputs.table and Message(
        "The model learned from these rows, which flatters it. Drop another file here."
    )
    accuracy = found.accuracy and Message(
        "{accuracy} of the decisions match the class column.", accuracy=found.accuracy
    )
    risk = losses and Message("Each decision is the one of least risk under your losses.")
    return sentences(risk, accuracy, own, Message("Click a probability for its working."))


def _grid(
    found: Prediction,
    order: Order,
    ranked: str | None,
    find: Callable[[str], Term | None],
    form: tuple[int, bool],
) -> TermGrid:
    """A brief row has the probabilities of its decision and of the class sorted by alone."""
    (reasons, brief), names = form, found.decided.labels
    classes: list[int | None] = [*range(len(names))]
    if brief:
        classes = [None, *([names.index(ranked)] if ranked else [])]
    header: list[CellLike] = [Message("Row"), *([found.key.name] if found.key else [])]
    header += [Message("Decision")]
    header += [
        Cell(Message("Its probability"), align="right")
        if c is None
        else Cell(f"P({names[c]})", color=series(c), align="right")
        for c in classes
    ]
    header += [Message("Reason {n}", n=n + 1) for n in range(reasons)]
    rows = LazyRows(len(order), lambda i: _line(found, int(order[i]), classes, reasons), find)
    stretch = range(len(header) - reasons, len(header))
    return TermGrid(Message("Predictions"), header, rows, stretch=stretch, least_rows=5)


def _line(found: Prediction, row: int, shown: list[int | None], reasons: int) -> list[CellLike]:
    decided, classes = int(found.decided.codes[row]), found.decided.labels

    def opens(c: int) -> Action:
        return Action("open_row", row, posterior_path(min(c, len(classes) - 1)))

    who = [Cell(f"{row + 1:,}", color="muted")]
    if found.key:
        key = found.key.text(row) or ""
        who.append(
            Cell(key if len(key) <= _LONGEST_KEY else key[: _LONGEST_KEY - 1] + "…", tip=key)
        )
    who = [secretly(replace(cell, click=opens(0)), click=opens(decided)) for cell in who]
    if decided == len(classes):
        return [*who, secret(Cell(Message("no decision"), color="bad"), instead=Cell(COVER))]
    possible = int((found.posterior[:, row] > 0).sum())
    chances = [
        Cell(
            short_of_certain(Term(float(found.posterior[c, row]), style="percent"), possible),
            bold=c == decided,
            width=60,
            click=opens(c),
        )
        for c in (decided if each is None else each for each in shown)
    ]
    decision = Cell(marked(decided, classes[decided]), color=series(decided), click=opens(decided))
    why = (_reason(reason, row) for reason in found.reasons[:reasons])
    return [*who, secret(decision, instead=Cell(COVER)), *map(secret, (*chances, *why))]


def _reason(reason: Reason, row: int) -> Cell:
    if (words := reason.text(row)) is None:
        return Cell()
    weight = Message("+{weight}", weight=Term(float(reason.weights[row])))
    tip = Message("A value that speaks for the decision, and its weight of evidence")
    return Cell(words, weight, tip=lines(words, tip))
