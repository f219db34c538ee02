"""The tables of an evaluation: the models side by side, and one model's confusion matrix."""

from collections.abc import Mapping, Sequence
from functools import partial

from workbench.engine.classifier.scorecard import Confusion, Scorecard
from workbench.engine.message import Message
from workbench.engine.term import Term
from workbench.results.colors import series
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid, fitted
from workbench.results.secrets import secretly

from .wording import marked

CONFUSION = Message("Confusion matrix")
AXES = Message("decide ↓ truth →")
"""The corner of the confusion matrix and of the loss matrix alike."""
_UNDEFINED = Cell("—", color="neutral", align="right", tip=Message("Undefined"))


def models_grid(
    cards: Sequence[Scorecard], names: Mapping[str, Cell], positive: int, with_losses: bool
) -> TermGrid:
    def figures(card: Scorecard) -> list[Term | None]:
        confusion, auc = card.confusion, card.curves.auc if card.curves else None
        chances = card.log_loss, card.brier
        return [
            confusion.accuracy,
            card.spread,
            card.mean_loss,
            *chances,
            confusion.f1(positive),
            auc,
        ]

    def cell(term: Term | None, top: float | None) -> CellLike:
        if term and top is not None and abs(term.value - top) < 1e-9:
            return secretly(Cell(term), bold=True)
        return term or _UNDEFINED

    found = [*map(figures, cards)]
    picks = None if with_losses else max, None, min, min, min, max, max
    best = [
        pick((term.value for term in terms if term), default=None) if pick else None
        for pick, terms in zip(picks, zip(*found, strict=True), strict=True)
    ]
    rows = [[names[c.entrant], *map(cell, own, best)] for c, own in zip(cards, found, strict=True)]
    of_class = Message("Of {c} against the rest", c=cards[0].confusion.truth.labels[positive])
    header: list[CellLike] = [
        Message("Model"),
        Message("Accuracy"),
        "±",
        Message("Mean loss"),
        Message("Log loss"),
        "Brier",
        Cell("F1", align="right", tip=of_class),
        Cell("AUC", align="right", tip=of_class),
    ]

    def make(dropped: Sequence[int]) -> TermGrid:
        # Under the 0–1 loss, the mean loss only repeats the accuracy.
        kept = [i for i in range(len(header)) if i not in dropped and (with_losses or i != 3)]
        heads, *lines = ([line[i] for i in kept] for line in (header, *rows))
        return TermGrid(
            Message("Models compared"), heads, lines, rules=[len(rows) - 1], least_rows=7
        )

    return fitted((with_losses, *names), [(), (2,), (2, 5), (2, 5, 6)], make)


def confusion_grid(confusion: Confusion) -> TermGrid:
    return fitted(confusion.truth.labels, (False, True), partial(_confusion, confusion))


def _confusion(confusion: Confusion, numbered: bool) -> TermGrid:
    """A row for each decision and a column for each truth, as in the loss matrix."""
    classes = confusion.truth.labels
    truths = range(len(classes))
    names = tops = [Cell(marked(c, n), color=series(c)) for c, n in enumerate(classes)]
    if numbered and max(map(len, classes)) > 2:
        tops = [Cell(f"[{c + 1}]", color=series(c), tip=n) for c, n in enumerate(classes)]
        names = [Cell(f"[{c + 1}] {n}", color=series(c)) for c, n in enumerate(classes)]
    decisions = len(classes) + bool(confusion.counts[:, -1].any())

    def line(d: int) -> list[CellLike]:
        if d == decisions:
            recalls = (confusion.recall(c) or _UNDEFINED for c in truths)
            return [Cell(Message("recall"), color="muted"), *recalls]
        cells = [confusion.cell(c, d) for c in truths]
        counts = [
            Cell(cell, ground=("good_soft" if c == d else "bad_soft") if cell.value else "")
            for c, cell in enumerate(cells)
        ]
        if d == len(classes):
            return [Message("no decision"), *counts]
        return [names[d], *counts, confusion.precision(d) or _UNDEFINED]

    header: list[CellLike] = [AXES, *tops, Cell(Message("precision"), align="right")]
    rows = LazyRows(decisions + 1, line)
    return TermGrid(CONFUSION, header, rows, rules=[decisions], least_rows=3)
