"""The Evaluate view: all the models and a baseline on the same folds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, get_args

from ...engine.classifier.scorecard import Confusion, Scorecard, scorecards
from ...engine.classifier.settings import Family
from ...engine.classifier.validation import Entrant, Trial, cross_validate, validate_on
from ...engine.message import Message, Problem, sentences
from ...engine.term import Term
from .. import theme
from ..computation import Computation
from ..plot import Axis, Curve, Figure, Mark, Plot
from ..tables.choice import table_choice
from ..widgets.buttons import Button
from ..widgets.cells import Cell, CellLike, LazyRows
from ..widgets.choice_controls import Choice, Options
from ..widgets.control import Field
from ..widgets.fitted_table import FittedTable
from ..widgets.layout import Card, Split, column
from ..widgets.number_controls import NumberBox
from ..widgets.pages import PageWidget
from . import files
from .wording import MODELS, marked, protocol_in_words

if TYPE_CHECKING:
    from .tab import ClassifierTab

_SCHEMES = [
    ("folds", Message("k folds")),
    ("leave-one-out", Message("leave-one-out")),
    ("hold-out", Message("hold-out")),
    ("file", Message("a second file")),
]
_UNDEFINED = Cell("—", color="neutral", align="right", tip=Message("Undefined"))


def _positive(tab: ClassifierTab) -> str | None:
    """Of two classes the rarer is, as a rule, the one that is looked for."""
    if not tab.model:
        return None
    classes = tab.model.fit.training.classes
    if tab.view.positive in classes.labels:
        return tab.view.positive
    return classes.labels[int(classes.counts.argmin()) if classes.size == 2 else 0]


def add_controls(tab: ClassifierTab) -> None:
    def by(*schemes: str) -> bool:
        return tab.document.protocol.scheme in schemes

    def classes() -> Options:
        return [(name, name) for name in tab.model.classes] if tab.model else []

    section = tab.controls.section(Message("Evaluation"), when=partial(tab.on, "evaluate"))
    tip = Message("Which rows are tested. Bins and structure are learned without them.")
    section.add(Choice(Message("Test by"), tab.field("protocol.scheme"), _SCHEMES, tip=tip))
    tip = Message("Each fold is tested once, by models that learned from the others")
    folds = NumberBox(Message("Folds"), tab.field("protocol.folds"), 2, 50, whole=True, tip=tip)
    section.add(folds, partial(by, "folds"))
    tip = Message("The share of each class's rows that is tested")
    share = NumberBox(
        Message("Share held out"), tab.field("protocol.share"), 0.01, 0.99, step=0.05, tip=tip
    )
    section.add(share, partial(by, "hold-out"))
    tip = Message("The same seed deals the rows in the same way")
    seed = NumberBox(Message("Seed"), tab.field("protocol.seed"), 0, 2**31, whole=True, tip=tip)
    section.add(seed, partial(by, "folds", "hold-out"))
    section.add(
        table_choice(tab.store, tab.field("test_table"), label=Message("Test rows")),
        partial(by, "file"),
    )
    tip = Message("A table with the same columns, the class among them")
    opener = Button(Message("Open a test file…"), tip, partial(files.choose, tab, "evaluate"))
    section.buttons(opener, when=partial(by, "file"))
    field: Field[Any] = Field(partial(_positive, tab), tab.view_field("positive").put)
    tip = Message("The class that ROC, AUC and calibration set against the rest")
    section.add(Choice(Message("Curves for"), field, classes, tip=tip))


class EvaluatePage(PageWidget):
    def __init__(self, tab: ClassifierTab) -> None:
        super().__init__()
        self.tab, label = tab, Message("Testing the models")
        self._folds, self._file = (
            Computation(tab, label, cross_validate),
            Computation(tab, label, validate_on),
        )
        self._cards = Computation(tab, label, scorecards)
        self.models = FittedTable(tab, Message("Models compared"), least_rows=7)
        self.confusion = FittedTable(tab, Message("Confusion matrix"), least_rows=4)
        self.roc = Plot(tab, Message("ROC curve"), (190, 110))
        self.calibration = Plot(tab, Message("Calibration"), (190, 110))
        self.roc_card = Card((self.roc, 1), title=Message("ROC curve"))
        self.confusion_card = Card(self.confusion)
        calibration = Card((self.calibration, 1), title=Message("Calibration"))
        tables = Split(
            tab.store, "classifier.scores", (Card(self.models), 3), (self.confusion_card, 2)
        )
        tables.setMinimumWidth(theme.px(450))
        curves = Split(
            tab.store, "classifier.curves", (self.roc_card, 1), (calibration, 1), across=True
        )
        parts = (tables, 1), (curves, 1)
        self.setLayout(column(Split(tab.store, "classifier.evaluate", *parts, across=True)))
        tab.grid.row_chosen.connect(self._offer_terms)

    def draw(self) -> None:
        tab, state = self.tab, self.tab.document
        trial, positive = self._trial(), tab.fitted.classes.index(_positive(tab))
        cards = self._cards(trial, tab.losses, positive, subject=(trial.table, trial.truth.labels))
        self._show_models(cards)
        if trial.notes:
            tab.notify(sentences(*trial.notes))
        for entrant, failure in trial.failures.items():
            tab.notify(
                Message("{model} is left out. {why}", model=MODELS[entrant], why=failure), "warning"
            )
        own = next((card for card in cards if card.entrant == state.family), cards[0])
        tab.numbers.suggested, verdict = _verdict(own, with_losses=bool(tab.losses))
        tab.headline.say(verdict, protocol_in_words(state.protocol, state.test_table))
        self.confusion_card.title.say(Message("Confusion matrix"), MODELS[own.entrant])
        fill = partial(self._show_confusion, own.confusion)
        self.confusion.show_fitted(trial.truth.labels, (False, True), fill)
        self._show_curves(cards, own, positive)

    def _offer_terms(self, _: int) -> None:
        """This view does not show the case, so a click on a mistaken row would seem idle."""
        if self.isVisible():
            see = Message("See its terms"), self._show_terms
            self.tab.tell(Message("The row that you click becomes the case."), "info", see)

    def _show_terms(self) -> None:
        self.tab.store.tell(None)
        self.tab.show_view(page="terms", selection=())

    def _trial(self) -> Trial:
        tab, state, model = self.tab, self.tab.document, self.tab.fitted
        table = model.fit.training.table
        designs = tuple(state.design(table, family) for family in get_args(Family))
        if state.protocol.scheme != "file":
            self._file.discard()
            subject = table, designs, state.protocol
            return self._folds(table, designs, model.tuning, state.protocol, subject=subject)
        self._folds.discard()
        if (other := tab.store.table(state.test_table)) is None:
            raise Problem("Choose the test rows at the left, or open a file of them.")
        return self._file(table, other, designs, model.tuning, subject=(table, designs, other))

    def _show_models(self, cards: Sequence[Scorecard]) -> None:
        def figures(card: Scorecard) -> list[Term | None]:
            auc = card.curves.auc if card.curves else None
            return [card.confusion.accuracy, card.spread, card.log_loss, card.mean_loss, auc]

        columns = list(zip(*map(figures, cards), strict=True))
        picks = None if self.tab.losses else max, None, min, min, max
        best = [
            pick((term.value for term in terms if term), default=None) if pick else None
            for pick, terms in zip(picks, columns, strict=True)
        ]
        rows: list[list[CellLike]] = []
        for card in cards:
            own = card.entrant == self.tab.document.family
            click = None if card.entrant == "majority" else partial(self._choose, card.entrant)
            name = MODELS[card.entrant]
            if card.entrant == "ode" and not self.tab.document.parents:
                name = Message("ODE, no parents")
            rows.append([Cell(name, ground="accent_soft" if own else "", click=click)])
            for term, top in zip(figures(card), best, strict=True):
                leads = bool(
                    term
                    and top is not None
                    and abs(term.value - top) < 1e-9
                    and not self.tab.numbers.covered
                )
                rows[-1].append(Cell(term, bold=leads) if term else _UNDEFINED)
        header: list[CellLike] = [
            Message("Model"),
            Message("Accuracy"),
            "±",
            Message("Log loss"),
            Message("Mean loss"),
            "AUC",
        ]

        def fill(kept: Sequence[int]) -> None:
            heads, *lines = ([line[i] for i in kept] for line in (header, *rows))
            self.models.show_rows(heads, lines, rules=[len(rows) - 1])

        # Under the 0–1 loss, the mean loss only repeats the accuracy.
        narrow = (0, 1, 3, 4, 5) if self.tab.losses else (0, 1, 2, 3, 5)
        self.models.show_fitted(bool(self.tab.losses), (range(6), narrow), fill)

    def _choose(self, entrant: Entrant, _: float) -> None:
        if entrant != "majority":
            self.tab.edit(Message("Model"), replace(self.tab.document, family=entrant))

    def _show_confusion(self, confusion: Confusion, numbered: bool) -> None:
        classes = confusion.truth.labels
        names = tops = [Cell(marked(c, n), color=theme.series(c)) for c, n in enumerate(classes)]
        if numbered and max(map(len, classes)) > 2:
            tops = [Cell(f"[{c + 1}]", color=theme.series(c), tip=n) for c, n in enumerate(classes)]
            names = [Cell(f"[{c + 1}] {n}", color=theme.series(c)) for c, n in enumerate(classes)]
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
            counts = [
                Cell(cell, ground=ground) for cell, ground in zip(cells, grounds, strict=True)
            ]
            return [names[c], *counts, confusion.recall(c) or _UNDEFINED]

        header: list[CellLike] = [
            Message("truth ↓ decided →"),
            *tops,
            *undecided,
            Cell(Message("recall"), align="right"),
        ]
        self.confusion.show_rows(header, LazyRows(len(classes) + 1, line), rules=[len(classes)])

    def _show_curves(self, cards: Sequence[Scorecard], own: Scorecard, positive: int) -> None:
        """The chosen model stands out in its class's colour, before the others in grey."""
        name, color = self.tab.fitted.classes[positive], theme.series(positive)
        diagonal = Curve([0, 1], [0, 1], width=1, dash="dashed", color="neutral", answer=False)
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
            roc.append(
                Curve(curves.false_positives, curves.true_positives, color=color, label=label)
            )
            calibration.append(
                Curve(curves.claimed, curves.observed, dots=3.5, color=color, label=label)
            )
        self.roc_card.title.say(Message("ROC of {c}", c=name), Message("other models in grey"))
        self.roc.show_figure(
            _square(Message("false positive rate"), Message("true positive rate"), roc)
        )
        claimed = Message("predicted P({c})", c=name)
        self.calibration.show_figure(_square(claimed, Message("observed share"), calibration))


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


def _square(x: Message, y: Message, marks: Sequence[Mark]) -> Figure:
    return Figure(Axis(x, 0, 1, grid=True), Axis(y, 0, 1.06, grid=True), marks)
