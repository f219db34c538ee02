"""What evaluation and prediction ask of a model, be it a classifier or anything else."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Protocol

from workbench.engine.message import Message
from workbench.engine.tables.table import Categories, Column, Floats, Table
from workbench.engine.work import Work

from .decision import Decisions


class Learner(Protocol):
    """Settings that give a model for any rows. Equal settings must compare equal."""

    @property
    def columns(self) -> tuple[str, ...]:
        """Those that it reads, besides the class."""

    def learn(self, rows: TrainingRows) -> Work[Predictor]:
        """All that depends on the rows is learned here, so that no tested row can leak in."""


class Predictor(Protocol):
    """Tables are matched by the names of their columns. It must not read their class column."""

    @property
    def target(self) -> str: ...
    @property
    def classes(self) -> tuple[str, ...]: ...

    def log_scores(self, table: Table) -> Work[Floats]:
        """ln of the posterior as (classes, rows), up to a constant for each row."""

    def reasons(
        self, table: Table, decided: Decisions, rivals: Decisions
    ) -> Work[tuple[Reason, ...]]:
        """What speaks most for each row's decision against its runner-up. It may give none."""

    def remarks(self, table: Table) -> Work[list[Message]]:
        """On what it cannot use in the table. It raises a Problem if that is everything."""


@dataclass(frozen=True, eq=False)
class TrainingRows:
    table: Table
    target: str
    classes: Categories
    """Each row's class. The labels are the whole table's, and a fold may lack some."""
    shared: dict[object, Any] = field(default_factory=dict)
    """Where the learners of one fold keep what they have in common."""


@dataclass(frozen=True, eq=False)
class Reason:
    """For each row: something that speaks for the decision, and its weight of evidence."""

    values: Categories
    weights: Floats
    measured: dict[str, Column] = field(default_factory=dict)
    """The labels that are only a column's name, and get each row's number from it."""

    def text(self, row: int) -> str | None:
        if not self.values.known[row]:
            return None
        label = self.values.labels[self.values.codes[row]]
        column = self.measured.get(label)
        return label if column is None else f"{label} = {column.text(row)}"
