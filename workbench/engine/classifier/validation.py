"""Testing models on rows that they have not seen. Each is learned anew in each fold."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import MOST_CELLS, count, smoothed
from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, Problem, some
from workbench.engine.tables.labels import Vocabulary, column_names
from workbench.engine.tables.table import Categories, Column, Floats, Table
from workbench.engine.work import Work, portion

from .predictor import Learner, TrainingRows
from .scoring import posteriors
from .training import classes_of

Scheme = Literal["folds", "leave-one-out", "hold-out", "file"]
Learners = Mapping[str, Learner]
"""By the keys that their figures' paths have."""

BASELINE = "majority"
"""The key of the model that knows only how common each class is."""
MOST_LEFT_OUT = 1000
"""Leave-one-out fits every model once for each row."""


def cross_validate(
    table: Table, target: str, learners: Learners, protocol: Protocol, smoothing: float = 1
) -> Work[Trial]:
    """`smoothing` is that of the baseline."""
    classes = classes_of(table, target)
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
    trial = _empty_trial(table, truth, folds, learners, notes)
    for fold in range(rounds):
        learned = np.flatnonzero(classes.known & (folds != fold))
        work = take_rows(table, (*_columns(learners), target), learned)
        rest = yield from portion(work, fold / rounds, fold / rounds)
        rows = TrainingRows(rest, target, classes.take(learned))
        yield from portion(
            _test(trial, fold, rows, learners, smoothing), fold / rounds, (fold + 1) / rounds
        )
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
    outcomes: dict[str, Outcome]
    failures: dict[str, Message]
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
    table: Table, target: str, learners: Learners, other: Table, smoothing: float = 1
) -> Work[Trial]:
    """Learn from all of `table`, and test on the rows of `other` whose class it knows."""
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
    if absent := [name for name in _columns(learners) if names.find(name) is None]:
        notes.append(absent_note(absent))
    trial = _empty_trial(other, truth, np.where(truth.known, 0, -1), learners, notes)
    yield from _test(trial, 0, TrainingRows(table, target, classes), learners, smoothing)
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
    learners: Learners,
    notes: list[Message],
) -> Trial:
    if truth.size * len(table) > MOST_CELLS:
        raise Problem(
            "Comparing the models is limited to {limit} rows × classes. Use fewer of either.",
            limit=MOST_CELLS,
        )
    entrants = [*learners, BASELINE]
    shape = (truth.size, len(table))
    outcomes = {entrant: Outcome(np.zeros(shape), np.zeros(len(table))) for entrant in entrants}
    return Trial(table, truth, folds, outcomes, {}, tuple(notes))


def take_rows(table: Table, wanted: Iterable[str], rows: NDArray[np.intp]) -> Work[Table]:
    """Of those of the wanted columns that the table has."""
    names = column_names(table)
    columns = {}
    for place in map(names.find, wanted):
        if place is not None:
            columns[place] = table.columns[place].take(rows)
            yield None
    return Table(tuple(columns.values()))


def surprises(logs: Floats, truth: NDArray[Any]) -> Floats:
    """−ln P(truth). From the logarithms, a posterior too small for a float is not impossible."""
    with np.errstate(invalid="ignore"):
        below_top = logs - logs.max(axis=0)
    found = np.log(np.exp(below_top).sum(axis=0)) - below_top[truth, np.arange(len(truth))]
    return np.where(np.isnan(found), np.inf, found)


def _columns(learners: Learners) -> list[str]:
    return list(dict.fromkeys(name for each in learners.values() for name in each.columns))


def _test(
    trial: Trial, fold: int, training: TrainingRows, learners: Learners, smoothing: float
) -> Work[None]:
    """Learn each model, and record its answers for the rows of one fold."""
    rows = np.flatnonzero(trial.folds == fold)
    tested = yield from portion(take_rows(trial.table, _columns(learners), rows), 0, 0)
    if not tested.columns:
        # A table is as long as its columns.
        tested = Table((Column("", "numeric", np.full(len(rows), np.nan)),))
    for done, (key, learner) in enumerate(learners.items()):
        if key in trial.failures:
            continue
        start, end = done / len(learners), (done + 1) / len(learners)
        try:
            model = yield from portion(learner.learn(training), start, end)
            logs = yield from portion(model.log_scores(tested), end, end)
        except Problem as problem:
            trial.failures[key] = problem.message
            del trial.outcomes[key]
            continue
        yield from portion(_record(trial, key, rows, logs), end, end)
    shares = logs_of(smoothed(count([training.classes]), smoothing))
    yield from _record(trial, BASELINE, rows, np.repeat(shares[:, None], len(rows), axis=1))


def _record(trial: Trial, key: str, rows: NDArray[np.intp], logs: Floats) -> Work[None]:
    outcome = trial.outcomes[key]
    outcome.surprise[rows] = surprises(logs, trial.truth.codes[rows])
    outcome.posterior[:, rows] = yield from posteriors(logs)
