"""Classifying a whole table, with each row's strongest reasons and an account of what was new."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import count, counted
from workbench.engine.message import Message, some
from workbench.engine.tables.table import Categories, Column, Floats, Rows, Table
from workbench.engine.term import Term
from workbench.engine.work import Work, portion

from .attributes import Attribute, Cells, known
from .case import matching_columns, read_rows
from .decision import Decisions, decide, deciding
from .model import Model
from .scorecard import Confusion
from .scoring import BLOCK, densities, factors, log_scores, posteriors, product_logs
from .settings import Losses
from .structure import NAIVE, Product
from .validation import absent_note, true_classes

REASONS = 3


def predict_table(model: Model, table: Table, losses: Losses | None) -> Work[Prediction]:
    model.check_columns(table)
    training, rows = model.fit.training, len(table)
    cells = yield from portion(read_rows(training, table, rows), 0, 0.05)
    logs = yield from portion(log_scores(model.fit, model.tuning, cells, rows), 0.05, 0.3)
    posterior = yield from portion(posteriors(logs.copy()), 0.3, 0.3)
    decisions = yield from portion(deciding(posterior, losses), 0.3, 0.3)
    reasons = yield from portion(_reasons(model, cells, logs, decisions), 0.3, 1)
    decided, accuracy = Categories.of(model.classes, decisions), None
    truth = true_classes(table, training.target, model.classes)
    if truth is not None and truth.known.any():
        accuracy = Confusion("file", table, truth, decided).accuracy
    notes, absent = [], []
    columns = matching_columns(training, table)
    for attribute, column, read in zip(training.attributes, columns, cells, strict=True):
        if column is None:
            absent.append(attribute.name)
        elif (new := known(column.cells) & ~known(read)).any():
            notes.append(_never_seen(attribute, column.take(new)))
        yield 1
    if absent:
        notes.insert(0, absent_note(absent))
    if undecided := int((~decided.known).sum()):
        notes.append(
            Message(
                "In {n:# row|# rows} every class scores 0, so there is no decision. "
                "Raise the smoothing λ above 0.",
                n=undecided,
            )
        )
    dense = {attribute.name: columns[index] for index, attribute in training.fitted.items()}
    return Prediction(
        table, posterior, decided, reasons, accuracy, tuple(notes), _key(table), dense
    )


@dataclass(frozen=True, eq=False)
class Reason:
    """For each row: an attribute's value that speaks for the decision, and its weight."""

    values: Categories
    weights: Floats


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
    densities: dict[str, Column | None]
    """The table's column for each attribute that is a density."""

    def ranked(self, c: int) -> NDArray[np.intp]:
        """The rows from the likeliest to be of this class down. Ties keep the table's order."""
        return np.argsort(-self.posterior[c], kind="stable")

    def reason_at(self, reason: Reason, row: int) -> str | None:
        """A density's reason is only its column's name, which here gets the row's number."""
        if not reason.values.known[row]:
            return None
        label = reason.values.labels[reason.values.codes[row]]
        column = self.densities.get(label)
        return label if column is None else f"{label} = {column.text(row)}"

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


def _never_seen(attribute: Attribute, new: Column) -> Message:
    seen = np.flatnonzero(count([new.categories]))
    values = some([new.categories.labels[code] for code in seen[:7]])
    if attribute.is_numeric:
        return Message(
            "{name} is not a number in {n:# row|# rows}, and is left out there: {values}.",
            name=attribute.name,
            n=len(new),
            values=values,
        )
    return Message(
        "{name} has values never seen before in {n:# row|# rows}, and is left out there: {values}.",
        name=attribute.name,
        n=len(new),
        values=values,
    )


def _reasons(
    model: Model, cells: Sequence[Cells], logs: Floats, decisions: Decisions
) -> Work[tuple[Reason, ...]]:
    """The largest weights of evidence for each decision, within the product that gives it most."""
    fit, tuning, attributes = model.fit, model.tuning, model.fit.training.attributes
    labels: list[str] = []
    starts = []
    for attribute in attributes:
        starts.append(len(labels))
        labels += [*map(attribute.has, range(attribute.size))] or [attribute.name]
    shape = (min(REASONS, len(attributes)), len(decisions))
    best, codes = np.zeros(shape), np.full(shape, -1)
    decided = np.minimum(decisions, len(logs) - 1)
    rivals = yield from portion(_runners_up(logs, decided), 0, 0)
    products, leading = yield from portion(_leading(model, cells, decided), 0, 0.4)

    def offer(index: int, table: Floats, rows: NDArray[np.intp]) -> None:
        """Insert one attribute's weights among each row's best so far."""
        column, each = cells[index], np.arange(len(rows))
        with np.errstate(invalid="ignore"):
            weights = table[decided[rows], each] - table[rivals[rows], each]
        found = np.full(len(rows), starts[index])
        if isinstance(column, Categories):
            found += column.codes[rows]
            weights[~column.known[rows]] = 0
        better = weights > best[-1, rows] + 1e-12
        rows, weights, found = rows[better], weights[better], found[better]
        for held, held_codes in zip(best, codes, strict=True):
            old, old_codes = held[rows], held_codes[rows]
            higher = weights > old + 1e-12
            held[rows], weights = np.where(higher, weights, old), np.where(higher, old, weights)
            held_codes[rows], found = (
                np.where(higher, found, old_codes),
                np.where(higher, old_codes, found),
            )

    for number, product in enumerate(products):
        led = np.flatnonzero((leading == number) & (decisions < len(logs)))
        look_ups = [f for f in factors(fit, tuning, product) if f.attributes] if len(led) else []
        for start in range(0, len(led), BLOCK):
            rows = led[start : start + BLOCK]
            for look_up in look_ups:
                offer(look_up.attributes[-1], look_up.at(cells, rows), rows)
                yield 0.4 + 0.6 * (number + start / len(led)) / len(products)
            for index, table in densities(fit.training, tuning, cells, rows):
                offer(index, table, rows)
                yield 0.4 + 0.6 * (number + start / len(led)) / len(products)
    reasons = []
    for held, held_codes in zip(best, codes, strict=True):
        held[held_codes < 0] = np.nan
        reasons.append(Reason(Categories.of(labels, held_codes), held))
        yield 1
    return tuple(reasons)


def _runners_up(logs: Floats, decided: Decisions) -> Work[NDArray[np.intp]]:
    """A class that is ruled out can still be the runner-up, but the decision cannot."""
    found = np.empty(len(decided), np.intp)
    for start in range(0, len(decided), BLOCK):
        yield None
        block = slice(start, start + BLOCK)
        chosen = np.arange(len(logs))[:, None] == decided[block]
        found[block] = np.where(chosen, -np.inf, np.maximum(logs[:, block], -1e308)).argmax(axis=0)
    return found


def _leading(
    model: Model, cells: Sequence[Cells], decided: Decisions
) -> Work[tuple[tuple[Product, ...], NDArray[np.intp]]]:
    """The products, and which of them leads in each row."""
    fit, rows = model.fit, len(decided)
    if not fit.is_sum:
        return fit.products, np.zeros(rows, dtype=np.intp)
    leading, top = np.full(rows, len(fit.products)), np.full(rows, -np.inf)
    for number, product in enumerate(fit.products):
        stretch = number / len(fit.products), (number + 1) / len(fit.products)
        logs = yield from portion(product_logs(fit, model.tuning, product, cells, rows), *stretch)
        own = logs[decided, np.arange(rows)]
        leading[own > top + 1e-9], top = number, np.maximum(top, own)
    return (*fit.products, NAIVE), leading
