"""Classifying a whole table, with each row's strongest reasons and an account of what was new."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import count, counted
from workbench.engine.message import Message
from workbench.engine.tables.table import Categories, Column, Floats, Rows, Table
from workbench.engine.term import Term
from workbench.engine.work import Work, portion

from .decision import Decisions, decide, deciding
from .predictor import Predictor, Reason
from .scorecard import Confusion
from .scoring import BLOCK, posteriors
from .settings import Losses
from .validation import true_classes


def predict_table(model: Predictor, table: Table, losses: Losses | None) -> Work[Prediction]:
    notes = yield from portion(model.remarks(table), 0, 0.1)
    logs = yield from portion(model.log_scores(table), 0.1, 0.3)
    posterior = yield from portion(posteriors(logs.copy()), 0.3, 0.3)
    decisions = yield from portion(deciding(posterior, losses), 0.3, 0.3)
    rivals = yield from portion(_runners_up(logs, decisions), 0.3, 0.3)
    reasons = yield from portion(model.reasons(table, decisions, rivals), 0.3, 1)
    decided, accuracy = Categories.of(model.classes, decisions), None
    truth = true_classes(table, model.target, model.classes)
    if truth is not None and truth.known.any():
        accuracy = Confusion("file", table, truth, decided).accuracy
    if undecided := int((~decided.known).sum()):
        notes.append(
            Message(
                "In {n:# row|# rows} every class scores 0, so there is no decision. "
                "Raise the smoothing λ above 0.",
                n=undecided,
            )
        )
    return Prediction(table, posterior, decided, reasons, accuracy, tuple(notes), _key(table))


@dataclass(frozen=True, eq=False)
class Prediction:
    table: Table
    posterior: Floats
    decided: Categories
    reasons: tuple[Reason, ...]
    accuracy: Term | None
    """Where the table has the class column too."""
    notes: tuple[Message, ...]
    key: Column | None
    """The identifier that tells the rows apart."""

    def ranked(self, c: int) -> NDArray[np.intp]:
        """The rows from the likeliest to be of this class down. Ties keep the table's order."""
        return np.argsort(-self.posterior[c], kind="stable")

    def tally(self, c: int) -> Term:
        label = Message("Rows decided as {c}", c=self.decided.labels[c])
        rows = Rows(self.table, ((self.decided, c),))
        return counted(f"file/tally/{c}", count([self.decided])[c], rows, label)


def changed_by_losses(table: Table, posterior: Floats, losses: Losses | None) -> Term:
    changed = decide(posterior, losses) != decide(posterior)
    return counted(
        "changed",
        changed.sum(),
        Rows(table, within=lambda: changed),
        Message("Rows whose decision the losses change"),
        sentence=Message("In these rows the class of least risk is not the most probable one."),
    )


def _key(table: Table) -> Column | None:
    """The first identifier that tells the rows apart, unless it only numbers them."""

    def tells_apart(column: Column) -> bool:
        cells = column.cells
        if (column.text(0), column.text(len(table) - 1)) == ("1", str(len(table))):
            return False
        distinct = cells.size if isinstance(cells, Categories) else len(np.unique(cells))
        return distinct >= 0.9 * len(table) and bool(column.known.all())

    identifiers = (c for c in table.columns if c.kind == "identifier" and len(c))
    return next(filter(tells_apart, identifiers), None)


def _runners_up(logs: Floats, decided: Decisions) -> Work[NDArray[np.intp]]:
    """A class that is ruled out can still be the runner-up, but the decision cannot."""
    found = np.empty(len(decided), np.intp)
    for start in range(0, len(decided), BLOCK):
        yield None
        block = slice(start, start + BLOCK)
        chosen = np.arange(len(logs))[:, None] == decided[block]
        found[block] = np.where(chosen, -np.inf, np.maximum(logs[:, block], -1e308)).argmax(axis=0)
    return found
