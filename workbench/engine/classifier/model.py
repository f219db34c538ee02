"""The one model behind every family, and the six functions that fit it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeAlias, get_args

import numpy as np

from workbench.engine import validation
from workbench.engine.message import Message, Problem, some
from workbench.engine.public import offering
from workbench.engine.tables.frames import as_table
from workbench.engine.tables.labels import column_names
from workbench.engine.tables.table import Floats, Table
from workbench.engine.words import text_alone
from workbench.engine.work import Work, finish, portion

from .attributes import Cells
from .case import matching_columns, read_case, read_rows, unusable
from .decision import Decisions, decide
from .explanation import Explanation
from .normal import LARGEST
from .predictor import Reason
from .reasons import strongest_reasons
from .scoring import log_scores, plain_scores, posteriors
from .settings import Design, Family, Losses, Tuning, WordModel
from .structure import Fit, fit

if TYPE_CHECKING:
    import pandas as pd

    Data: TypeAlias = Table | pd.DataFrame


def naive_bayes(
    table: Data,
    target: str,
    features: Iterable[str] | None = None,
    smoothing: float = 1,
    words: Iterable[str] | None = None,
    word_model: WordModel = "counts",
) -> Model:
    """Fit P(c) ∏ P(xᵢ | c) to a `table` or a DataFrame, whose `target` column is the class.

    `features` are the columns to use, even ones set aside; by default, all the usable ones.
    `smoothing` is added to every count: 0 is maximum likelihood, and 1 is Laplace's correction.
    A numeric column is a normal density. The model has `predict_proba` and `explain`.

    `words` are text columns to read as words, beside the features. `word_model` is "counts"
    (multinomial) or "presence" (Bernoulli). Where no other column is usable, the text is.

    Zhou Zhihua's first watermelon, on its own attributes:

    >>> from workbench.formats import read_table
    >>> melons = read_table("sample_data/watermelon.en.csv")
    >>> why = naive_bayes(melons, "ripe", smoothing=0).explain(melons.frame.iloc[0])
    >>> why.decision, round(float(why.scores["yes"]), 3)
    ('yes', 0.052)
    """
    if not isinstance(word_model, str) or word_model not in get_args(WordModel):
        wanted = Message("one of {names}", names=get_args(WordModel))
        raise validation.refusal("word_model", wanted, word_model)
    return _fitted("naive", table, target, features, smoothing, words=words, word_model=word_model)


def spode(
    table: Data,
    target: str,
    features: Iterable[str] | None = None,
    smoothing: float = 1,
    parent: str | None = None,
) -> Model:
    """P(c, xᵢ) ∏ P(xⱼ | c, xᵢ), with `parent` as the super-parent xᵢ (by default, the first).

    The first four arguments are those of `naive_bayes`, but a numeric column is cut into bins.
    """
    return _fitted("spode", table, target, features, smoothing, parent=_name(parent))


def tan(
    table: Data,
    target: str,
    features: Iterable[str] | None = None,
    smoothing: float = 1,
    root: str | None = None,
) -> Model:
    """An ODE on the maximum spanning tree of I(xᵢ; xⱼ | y), directed away from the column `root`.

    The first four arguments are those of `naive_bayes`, but a numeric column is cut into bins.
    """
    return _fitted("tan", table, target, features, smoothing, root=_name(root))


def aode(
    table: Data,
    target: str,
    features: Iterable[str] | None = None,
    smoothing: float = 1,
    min_support: int = 1,
) -> Model:
    """The sum of the SPODE scores of each attribute whose value `min_support` rows have.

    The first four arguments are those of `naive_bayes`, but a numeric column is cut into bins.
    """
    return _fitted(
        "aode", table, target, features, smoothing, validation.whole("min_support", min_support)
    )


def kdb(
    table: Data,
    target: str,
    features: Iterable[str] | None = None,
    smoothing: float = 1,
    k: int = 2,
) -> Model:
    """Each attribute depends on up to `k` of those that tell more about the class.

    The first four arguments are those of `naive_bayes`, but a numeric column is cut into bins.
    """
    return _fitted("kdb", table, target, features, smoothing, k=validation.whole("k", k))


def ode(
    table: Data,
    target: str,
    features: Iterable[str] | None = None,
    smoothing: float = 1,
    parents: Mapping[str, Iterable[str]] | None = None,
) -> Model:
    """P(c) ∏ P(xᵢ | c, paᵢ), with the `parents` given as {column: [parent]}.

    The first four arguments are those of `naive_bayes`, but a numeric column is cut into bins.
    """
    given = {} if parents is None else validation.by_name("parents", parents)
    picked = tuple((child, validation.names("parents", names)) for child, names in given.items())
    return _fitted("ode", table, target, features, smoothing, parents=picked)


@offering("target", "classes", "explain", "predict", "predict_proba")
@dataclass(frozen=True, repr=False)
class Model:
    """A fitted classifier of the column `target`: see `predict`, `predict_proba` and `explain`."""

    fit: Fit
    """The counts, for a sum of products of table look-ups."""
    tuning: Tuning
    """How they are smoothed."""

    def __repr__(self) -> str:
        design = self.fit.design
        return f"Model({design.family}, {design.target!r} by {len(design.features)} attributes)"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.fit.training.classes.labels

    @property
    def target(self) -> str:
        return self.fit.training.target

    def explain(self, case: Mapping[str, object]) -> Explanation:
        """One `case`, {column: value}, worked in Terms: see `scores`, `posterior` and `decision`.

        An attribute that is left out, or whose value no row has, is unknown.
        """
        values, training = validation.by_name("case", case), self.fit.training
        columns = column_names(training.table)
        if values and all(columns.find(name) is None for name in values):
            raise Problem("The table has no column named “{name}”.", name=next(iter(values)))
        return self.explanation(values, None)

    def explanation(self, case: Mapping[str, object], losses: Losses | None) -> Explanation:
        return finish(self.explaining(case, losses))

    def explaining(self, case: Mapping[str, object], losses: Losses | None) -> Work[Explanation]:
        read = yield from read_case(self.fit.training, case)
        return Explanation(self.fit, self.tuning, read, losses)

    def predict(self, frame: Data) -> pd.Series:
        """The most probable class of each row of `frame`, or NaN where every class scores zero."""
        import pandas as pd

        chances = self.predict_proba(frame)
        labels = np.array([*self.classes, np.nan], dtype=object)
        return pd.Series(labels[decide(chances.to_numpy().T)], chances.index, name=self.target)

    def predict_proba(self, frame: Data) -> pd.DataFrame:
        """The posterior of each row of `frame`, as a DataFrame with a column for each class.

        Columns are matched by name. A row for which every class scores zero is NaN.
        """
        import pandas as pd

        table = as_table(frame)
        self.check_columns(table)
        index = None if isinstance(frame, Table) else frame.index
        chances = finish(self.posterior_work(table)).T
        return pd.DataFrame(chances, index, list(self.classes), copy=False)

    def check_columns(self, table: Table) -> None:
        if all(column is None for column in matching_columns(self.fit.training, table)):
            raise Problem(
                "These rows have none of the model's columns ({names}). Columns are matched by "
                "name, so give them the same header.",
                names=some(self.fit.design.features),
            )

    def log_scores(self, table: Table) -> Work[Floats]:
        cells = yield from portion(read_rows(self.fit.training, table, len(table)), 0, 0.1)
        return (yield from portion(log_scores(self.fit, self.tuning, cells, len(table)), 0.1, 1))

    def reasons(
        self, table: Table, decided: Decisions, rivals: Decisions
    ) -> Work[tuple[Reason, ...]]:
        training = self.fit.training
        cells = yield from portion(read_rows(training, table, len(table)), 0, 0)
        columns = matching_columns(training, table)
        measured = {
            attribute.name: column
            for index, attribute in training.fitted.items()
            if attribute.is_numeric and (column := columns[index]) is not None
        }
        sides = decided, rivals
        return (yield from strongest_reasons(self.fit, self.tuning, cells, sides, measured))

    def remarks(self, table: Table) -> Work[list[Message]]:
        self.check_columns(table)
        return unusable(self.fit.training, table)

    def posterior_work(self, table: Table) -> Work[Floats]:
        """The posterior, as (classes, rows)."""
        cells = yield from portion(read_rows(self.fit.training, table, len(table)), 0, 0.1)
        return (yield from portion(self.cells_work(cells, len(table)), 0.1, 1))

    def cells_work(self, cells: Sequence[Cells], rows: int) -> Work[Floats]:
        """`posterior_work`, for rows that the attributes have read already."""
        if len(self.fit.training.counted) == len(cells) and self.tuning.exponent is None:
            scores = yield from plain_scores(self.fit, self.tuning, cells, rows)
            if scores is not None:
                with np.errstate(invalid="ignore"):
                    return np.divide(scores, scores.sum(axis=0), out=scores)
        logs = yield from log_scores(self.fit, self.tuning, cells, rows)
        return (yield from posteriors(logs))


def default_design(
    table: Table,
    target: str,
    family: Family,
    features: Iterable[str] | None = None,
    words: Iterable[str] | None = None,
    word_model: WordModel = "counts",
) -> Design:
    """By default it has the usable columns or, where there are none, the text."""
    usable = (name for name in table.usable if name != target)
    used = validation.names("features", usable if features is None else features)
    if words is None and features is None and not used:
        words = text_alone(table, target)
    texts = validation.names("words", () if words is None else words)
    read = tuple((name, word_model) for name in texts)
    return Design(target, tuple(dict.fromkeys((*used, *texts))), family, words=read)


def _fitted(
    family: Family,
    data: Data,
    target: str,
    features: Iterable[str] | None,
    smoothing: float,
    min_support: int = 1,
    words: Iterable[str] | None = None,
    word_model: WordModel = "counts",
    **own: Any,
) -> Model:
    smoothing = validation.number("smoothing", smoothing)
    if not 0 <= smoothing < LARGEST:
        raise Problem("The smoothing λ must be a number, 0 or more.")
    table = as_table(data)
    design = replace(default_design(table, str(target), family, features, words, word_model), **own)
    return Model(finish(fit(table, design)), Tuning(smoothing, min_support=min_support))


def _name(column: object) -> str | None:
    return None if column is None else str(column)
