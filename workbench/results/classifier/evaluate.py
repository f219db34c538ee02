"""The Evaluate view: all the models and a baseline on the same folds."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from workbench.engine.classifier.model import Model
from workbench.engine.classifier.scorecard import Confusion, Scorecard, scorecards
from workbench.engine.classifier.settings import Family
from workbench.engine.classifier.validation import Trial, cross_validate, validate_on
from workbench.engine.message import Message, Problem, sentences
from workbench.engine.term import Term
from workbench.results.action import setting
from workbench.results.colors import series
from workbench.results.figure import Axis, Curve, Figure, Mark
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid, fitted
from workbench.results.parts import Panel
from workbench.results.result import Remark, Result
from workbench.results.secrets import secretly
from workbench.results.view import across, down
from workbench.workspace.classifier import ClassifierDocument

from .model import ClassifierInputs, losses_of
from .wording import MODELS, marked, protocol_in_words

LAYOUT = across(
    "classifier.evaluate",
    (down("classifier.scores", ("models", 3), ("confusion", 2), least_width=450), 1),
    (across("classifier.curves", ("roc", 1), ("calibration", 1)), 1),
)
_TESTING = Message("Testing the models")
_UNDEFINED = Cell("—", color="neutral", align="right", tip=Message("Undefined"))


def evaluation(inputs: ClassifierInputs, model: Model) -> Result:
    state, losses = inputs.document, losses_of(inputs, model)
    trial, positive = _trial(inputs, model), positive_class(inputs, model)
    subject = trial.table, trial.truth.labels
    cards = inputs.work(_TESTING, scorecards, trial, losses, positive, subject=subject)
    remarks = [Remark(sentences(*trial.notes))] if trial.notes else []
    remarks += [
        Remark(Message("{model} is left out. {why}", model=MODELS[entrant], why=why), "warning")
        for entrant, why in trial.failures.items()
    ]
    own = next((card for card in cards if card.entrant == state.family), cards[0])
    confusion = fitted(trial.truth.labels, (False, True), partial(_confusion, own.confusion))
    panels = {
        "models": Panel([_models(state, cards, bool(losses))]),
        "confusion": Panel([confusion], title=confusion.name, aside=MODELS[own.entrant]),
        **_curves(model, cards, own, positive),
    }
    figure, headline = _verdict(own, with_losses=bool(losses))
    aside = protocol_in_words(state.protocol, state.test_table)
    return Result(headline, aside, panels=panels, remarks=remarks, suggested=figure)


def positive_class(inputs: ClassifierInputs, model: Model) -> int:
    """Of two classes the rarer is, as a rule, the one that is looked for."""
    classes = model.fit.training.classes
    if inputs.view.positive in classes.labels:
        return classes.labels.index(inputs.view.positive)
    return int(classes.counts.argmin()) if classes.size == 2 else 0


def _trial(inputs: ClassifierInputs, model: Model) -> Trial:
    state, table = inputs.document, model.fit.training.table
    designs = tuple(state.design(table, family) for family in get_args(Family))
    work = partial(inputs.work, _TESTING, slot="trial")
    if state.protocol.scheme != "file":
        subject = table, designs, state.protocol
        return work(cross_validate, table, designs, model.tuning, state.protocol, subject=subject)
    if (other := inputs.table_named(state.test_table)) is None:
        raise Problem("Choose the test rows at the left, or open a file of them.")
    return work(validate_on, table, other, designs, model.tuning, subject=(table, designs, other))


def _models(state: ClassifierDocument, cards: Sequence[Scorecard], with_losses: bool) -> TermGrid:
    def figures(card: Scorecard) -> list[Term | None]:
        auc = card.curves.auc if card.curves else None
        return [card.confusion.accuracy, card.spread, card.log_loss, card.mean_loss, auc]

    def cell(term: Term | None, top: float | None) -> CellLike:
        if term and top is not None and abs(term.value - top) < 1e-9:
            return secretly(Cell(term), bold=True)
        return term or _UNDEFINED

    columns = list(zip(*map(figures, cards), strict=True))
    picks = None if with_losses else max, None, min, min, max
    best = [
        pick((term.value for term in terms if term), default=None) if pick else None
        for pick, terms in zip(picks, columns, strict=True)
    ]
    rows: list[list[CellLike]] = []
    for card in cards:
        name, ground = MODELS[card.entrant], "accent_soft" if card.entrant == state.family else ""
        if card.entrant == "ode" and not state.parents:
            name = Message("ODE, no parents")
        choose = setting("family", card.entrant, Message("Model"))
        first = Cell(name, ground=ground, click=None if card.entrant == "majority" else choose)
        rows.append([first, *map(cell, figures(card), best)])
    header: list[CellLike] = [
        Message("Model"),
        Message("Accuracy"),
        "±",
        Message("Log loss"),
        Message("Mean loss"),
        "AUC",
    ]

    def make(kept: Sequence[int]) -> TermGrid:
        heads, *lines = ([line[i] for i in kept] for line in (header, *rows))
        return TermGrid(
            Message("Models compared"), heads, lines, rules=[len(rows) - 1], least_rows=7
        )

    # Under the 0–1 loss, the mean loss only repeats the accuracy.
    narrow = (0, 1, 3, 4, 5) if with_losses else (0, 1, 2, 3, 5)
    return fitted(with_losses, (range(6), narrow), make)


def _confusion(confusion: Confusion, numbered: bool) -> TermGrid:
    classes = confusion.truth.labels
    names = tops = [Cell(marked(c, n), color=series(c)) for c, n in enumerate(classes)]
    if numbered and max(map(len, classes)) > 2:
        tops = [Cell(f"[{c + 1}]", color=series(c), tip=n) for c, n in enumerate(classes)]
        names = [Cell(f"[{c + 1}] {n}", color=series(c)) for c, n in enumerate(classes)]
    undecided = [Message("no decision")] * bool(confusion.counts[:, -1].any())
    decisions = range(len(classes) + len(undecided))

    def line(c: int) -> list[CellLike]:
        if c == len(classes):
            return [
                Cell(Message("precision"), color="muted"),
                *(confusion.precision(d) or _UNDEFINED for d in range(c)),
            ]
        cells = [confusion.cell(c, d) for d in decisions]
        grounds = [
            ("good_soft" if d == c else "bad_soft") if cell.value else ""
            for d, cell in enumerate(cells)
        ]
        counts = [Cell(cell, ground=ground) for cell, ground in zip(cells, grounds, strict=True)]
        return [names[c], *counts, confusion.recall(c) or _UNDEFINED]

    header: list[CellLike] = [
        Message("truth ↓ decided →"),
        *tops,
        *undecided,
        Cell(Message("recall"), align="right"),
    ]
    rows, name = LazyRows(len(classes) + 1, line), Message("Confusion matrix")
    return TermGrid(name, header, rows, rules=[len(classes)], least_rows=4)


def _curves(
    model: Model, cards: Sequence[Scorecard], own: Scorecard, positive: int
) -> dict[str, Panel]:
    """The chosen model stands out in its class's colour, before the others in grey."""
    name, color = model.classes[positive], series(positive)
    diagonal = Curve([0, 1], [0, 1], width=1, dash="dashed", color="neutral", tells=())
    roc: list[Mark] = [diagonal]
    roc += [
        Curve(
            card.curves.false_positives,
            card.curves.true_positives,
            width=1,
            color="neutral",
            alpha=0.55,
        )
        for card in cards
        if card.curves and card is not own
    ]
    calibration: list[Mark] = [diagonal]
    if curves := own.curves:
        label = MODELS[own.entrant]
        roc.append(Curve(curves.false_positives, curves.true_positives, color=color, label=label))
        calibration.append(
            Curve(curves.claimed, curves.observed, dots=3.5, color=color, label=label)
        )
    rates = Message("false positive rate"), Message("true positive rate")
    shares = Message("predicted P({c})", c=name), Message("observed share")
    return {
        "roc": Panel(
            [_square(Message("ROC curve"), *rates, roc)],
            title=Message("ROC of {c}", c=name),
            aside=Message("other models in grey"),
        ),
        "calibration": Panel(
            [_square(Message("Calibration"), *shares, calibration)], title=Message("Calibration")
        ),
    }


def _verdict(card: Scorecard, with_losses: bool) -> tuple[Term, Message]:
    """Losses give accuracy away on purpose, so the mean loss is then the figure to go by."""
    model, accuracy, loss = MODELS[card.entrant], card.confusion.accuracy, card.mean_loss
    if with_losses:
        return loss, Message(
            "{model} loses {loss} on a tested row, on average", model=model, loss=loss
        )
    return accuracy, Message(
        "{model} is right on {accuracy} of the tested rows", model=model, accuracy=accuracy
    )


def _square(name: Message, x: Message, y: Message, marks: Sequence[Mark]) -> Figure:
    return Figure(
        name, Axis(x, 0, 1, grid=True), Axis(y, 0, 1.06, grid=True), marks, least=(190, 110)
    )
