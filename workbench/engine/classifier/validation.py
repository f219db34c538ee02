"""Testing models on rows that they have not seen. Bins and structure are learned in each fold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import MOST_CELLS, count, smoothed
from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, Problem, some
from workbench.engine.tables.labels import Vocabulary, column_names
from workbench.engine.tables.table import Categories, Floats, Table
from workbench.engine.work import Work, portion

from .attributes import Cells, is_numeric
from .case import read_rows
from .scoring import log_scores, posteriors
from .settings import Design, Family, Tuning
from .structure import connect
from .training import Training, classes_of, train

Scheme = Literal["folds", "leave-one-out", "hold-out", "file"]
Entrant = Family | Literal["majority"]

MOST_LEFT_OUT = 1000
"""Leave-one-out fits every model once for each row."""


def cross_validate(
    table: Table, designs: Sequence[Design], tuning: Tuning, protocol: Protocol
) -> Work[Trial]:
    """The designs share their class and their columns."""
    classes = classes_of(table, designs[0].target)
    folds = assign_folds(classes, protocol)
    yield 0
    sizes, rounds = count([classes]), int(folds.max()) + 1
    notes = []
    if lone := [label for label, size in zip(classes.labels, sizes, strict=True) if size == 1]:
        notes.append(
            Message(
                "Only one row has {n:the class|each of the classes} {classes}, so it is never "
                "learned when it is tested.",
                n=len(lone),
                classes=some(lone),
            )
        )
    if protocol.scheme == "folds" and rounds < protocol.folds:
        notes.append(Message("There are only {n} rows, so each is a fold of its own.", n=rounds))
    truth = Categories.of(classes.labels, np.where(folds < 0, classes.size, classes.codes))
    trial = _empty_trial(table, truth, folds, designs, notes)
    for fold in range(rounds):
        learned = np.flatnonzero(classes.known & (folds != fold))
        rest = yield from portion(_take(table, designs[0], learned), fold / rounds, fold / rounds)
        work = _test(trial, fold, rest, classes.take(learned), designs, tuning)
        yield from portion(work, fold / rounds, (fold + 1) / rounds)
    return trial


@dataclass(frozen=True)
class Protocol:
    scheme: Scheme = "folds"
    folds: int = 10
    share: float = 0.3
    """The share of rows held out."""
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Outcome:
    """One model's answers for each row: the posterior as (classes, rows), and −ln P(truth)."""

    posterior: Floats
    surprise: Floats


@dataclass(frozen=True, eq=False)
class Trial:
    """The arrays follow the rows of `table`. In `truth`, a row that was not tested is missing."""

    table: Table
    truth: Categories
    folds: NDArray[np.intp]
    outcomes: dict[Entrant, Outcome]
    failures: dict[Entrant, Message]
    notes: tuple[Message, ...]


def assign_folds(classes: Categories, protocol: Protocol) -> NDArray[np.intp]:
    """Each row's fold, or −1 where it is never tested. Each class is dealt out evenly."""
    rows = np.flatnonzero(classes.known)
    if protocol.scheme == "leave-one-out" and len(rows) > MOST_LEFT_OUT:
        raise Problem(
            "Leave-one-out is limited to {limit} rows, and this table has {rows}. Use k folds.",
            limit=MOST_LEFT_OUT,
            rows=len(rows),
        )
    rows = np.random.default_rng(protocol.seed).permutation(rows)
    rows = rows[np.argsort(classes.codes[rows], kind="stable")]
    folds, turn = np.full(len(classes.codes), -1, dtype=np.intp), np.arange(len(rows))
    if protocol.scheme == "hold-out":
        held = np.diff(np.floor(np.arange(len(rows) + 1) * protocol.share + 0.5)) > 0
        if held.all() or not held.any():
            raise Problem(
                "With {rows} rows, this share leaves none to learn from or none to test. "
                "Change the share, or use leave-one-out.",
                rows=len(rows),
            )
        folds[rows[held]] = 0
    else:
        folds[rows] = turn % protocol.folds if protocol.scheme == "folds" else turn
    return folds


def validate_on(
    table: Table, other: Table, designs: Sequence[Design], tuning: Tuning
) -> Work[Trial]:
    """Learn from all of `table`, and test on the rows of `other` whose class it knows."""
    target = designs[0].target
    classes = classes_of(table, target)
    if (truth := true_classes(other, target, classes.labels)) is None or not truth.known.any():
        raise Problem(
            "The second file has no column {name} with these classes, so there is nothing to "
            "check against. “Predict a file” needs none.",
            name=target,
        )
    notes = []
    if left_out := int((~truth.known).sum()):
        notes.append(
            Message(
                "{n:# row is|# rows are} not tested: the class is missing or was never seen.",
                n=left_out,
            )
        )
    names = column_names(other)
    if absent := [name for name in designs[0].features if names.find(name) is None]:
        notes.append(absent_note(absent))
    trial = _empty_trial(other, truth, np.where(truth.known, 0, -1), designs, notes)
    yield from _test(trial, 0, table, classes, designs, tuning)
    return trial


def absent_note(names: list[str]) -> Message:
    return Message("Not in this file, so unknown in every row: {names}.", names=some(names))


def true_classes(table: Table, target: str, labels: tuple[str, ...]) -> Categories | None:
    """Another table's class column, if it has one, by a model's labels."""
    place = column_names(table).find(target)
    return None if place is None else Vocabulary(labels).read(table.columns[place].categories)


def _empty_trial(
    table: Table,
    truth: Categories,
    folds: NDArray[np.intp],
    designs: Sequence[Design],
    notes: list[Message],
) -> Trial:
    if truth.size * len(table) > MOST_CELLS:
        raise Problem(
            "Comparing the models is limited to {limit} rows × classes. Use fewer of either.",
            limit=MOST_CELLS,
        )
    entrants: list[Entrant] = [*(design.family for design in designs), "majority"]
    shape = (truth.size, len(table))
    outcomes = {entrant: Outcome(np.zeros(shape), np.zeros(len(table))) for entrant in entrants}
    return Trial(table, truth, folds, outcomes, {}, tuple(notes))


def _take(table: Table, design: Design, rows: NDArray[np.intp]) -> Work[Table]:
    names = column_names(table)
    columns = {}
    for place in map(names.find, design.features):
        if place is not None:
            columns[place] = table.columns[place].take(rows)
            yield None
    return Table(tuple(columns.values()))


def _test(
    trial: Trial,
    fold: int,
    table: Table,
    classes: Categories,
    designs: Sequence[Design],
    tuning: Tuning,
) -> Work[None]:
    """Learn each model from `table`, and record its answers for the rows of one fold."""
    rows = np.flatnonzero(trial.folds == fold)
    tested = yield from _take(trial.table, designs[0], rows)
    numeric = [name for name in designs[0].features if is_numeric(table[name])]
    # Families that read the numeric columns alike share the bins and the counts.
    shared: dict[tuple[str, ...], tuple[Training, list[Cells]]] = {}
    for done, design in enumerate(designs):
        if design.family in trial.failures:
            continue
        at, reading = done / len(designs), tuple(map(design.treatment, numeric))
        try:
            if reading not in shared:
                training = yield from portion(train(table, design, classes), at, at)
                cells = yield from portion(read_rows(training, tested, len(rows)), at, at)
                shared[reading] = training, cells
            training, cells = shared[reading]
            fit = yield from portion(connect(training, design), at, at)
        except Problem as problem:
            trial.failures[design.family] = problem.message
            del trial.outcomes[design.family]
            continue
        shared[reading] = fit.training, cells
        logs = yield from portion(log_scores(fit, tuning, cells, len(rows)), at, at)
        yield from portion(_record(trial, design.family, rows, logs), at, at)
    shares = logs_of(smoothed(count([classes]), tuning.smoothing))
    yield from _record(trial, "majority", rows, np.repeat(shares[:, None], len(rows), axis=1))


def _record(trial: Trial, entrant: Entrant, rows: NDArray[np.intp], logs: Floats) -> Work[None]:
    outcome, own = trial.outcomes[entrant], logs[trial.truth.codes[rows], np.arange(len(rows))]
    top = logs.max(axis=0)
    outcome.posterior[:, rows] = posterior = yield from posteriors(logs)
    # From the logarithms, as a posterior too small for a float is still not impossible.
    with np.errstate(invalid="ignore"):
        surprise = top - own - np.log(posterior.max(axis=0))
    outcome.surprise[rows] = np.where(np.isnan(surprise), np.inf, surprise)
