"""The classifiers as scikit-learn estimators, for its pipelines, searches and cross-validation."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import engine
from .engine import Problem, validation
from .engine.classifier.explanation import Explanation
from .engine.classifier.model import Model
from .engine.classifier.settings import WordModel
from .engine.counting import count
from .engine.logarithms import logs_of
from .engine.tables.frames import as_table
from .engine.tables.labels import Vocabulary
from .engine.tables.table import Categories, Column, Floats, Kind, Table, label_of
from .engine.words import text_alone
from .engine.work import finish

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import (
        check_array,
        check_consistent_length,
        check_is_fitted,
        column_or_1d,
        validate_data,
    )
except ImportError as error:
    raise ImportError(
        "workbench.estimators needs scikit-learn 1.6 or later. "
        'Install it with: pip install "bayes-workbench[sklearn]", or pip install -U scikit-learn',
        name="sklearn",
    ) from error

__all__ = ["AODE", "KDB", "TAN", "NaiveBayes"]

Place = str | int
"""A column's name, or its position from 0."""
Kinds = Mapping[Any, Kind] | Kind | None


class _Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    kinds: Kinds

    def fit(self, X: Any, y: Any) -> Self:
        """Count the rows of `X`, a DataFrame or an array, by their classes `y`.

        Columns may hold numbers or labels, and None or NaN is a gap. Afterwards `classes_` has the
        sorted labels, and `kinds_` says how each column was read.
        """
        table = self._table(X, fitting=True)
        self.classes_, classes = _classes(y)
        check_consistent_length(X, classes.codes)
        table = self._with_kinds(table)
        self.kinds_ = table.kinds
        features = [name for name, kind in self.kinds_.items() if kind != "identifier"]
        target = y.name if isinstance(getattr(y, "name", None), str) else "class"
        while target in table:
            target += "′"
        table = Table((*table.columns, Column(target, "categorical", classes)))
        self._model = self._fit(table, target, features)
        return self

    def predict_proba(self, X: Any) -> Floats:
        """P(class | row) for each row of `X`, in the order of `classes_`.

        Without smoothing a row can rule out every class. It then gets the classes' shares.
        """
        check_is_fitted(self)
        found = finish(self._model.posterior_work(self._table(X))).T
        counts = self._model.fit.training.class_counts
        found[np.isnan(found[:, 0])] = counts / counts.sum()
        return found

    def predict_log_proba(self, X: Any) -> Floats:
        """The logarithm of `predict_proba` for each row of `X`."""
        return logs_of(self.predict_proba(X))

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class of each row of `X`."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def explain(self, case: Any) -> Explanation:
        """One `case` worked in Terms: see its `scores`, `posterior` and `decision`.

        The case is one row of a DataFrame or an array, or a dict by the columns' names or
        positions, in which what is left out is unknown.
        """
        check_is_fitted(self)
        if isinstance(case, pd.DataFrame) and len(case) == 1:
            case = case.astype(object).iloc[0]
        if not isinstance(case, Mapping | pd.Series):
            values = np.asarray(case, dtype=object).ravel()
            if len(values) != self.n_features_in_:
                raise Problem("A case needs one value for each of {n} columns.", n=len(self.kinds_))
            case = dict(enumerate(values))
        why = self._model.explain({self._name(place): value for place, value in case.items()})
        return _Labelled(why.fit, why.tuning, why.case, labels=tuple(self.classes_.tolist()))

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _fit(self, table: Table, target: str, features: list[str]) -> Model:
        raise NotImplementedError

    @property
    def _names(self) -> list[str]:
        numbered = (f"x{place}" for place in range(self.n_features_in_))
        return list(getattr(self, "feature_names_in_", numbered))

    def _name(self, place: Any) -> str:
        if not isinstance(place, Integral):
            return str(place)
        if not 0 <= int(place) < self.n_features_in_:
            raise Problem("The table has no column named “{name}”.", name=place)
        return self._names[int(place)]

    def _table(self, X: Any, fitting: bool = False) -> Table:
        if fitting:
            self.__dict__.pop("_model", None)
        cells = X
        if not isinstance(X, pd.DataFrame):
            # numpy would turn a list's numbers and gaps into text, if it has any text.
            cells = np.array(X, dtype=object) if isinstance(X, list | tuple) else X
            cells = check_array(
                cells, dtype=None, ensure_all_finite=False, ensure_min_samples=1 + fitting
            )
            cells = pd.DataFrame(cells, copy=False).infer_objects()
        validate_data(self, X, reset=fitting, skip_check_array=True)
        cells = cells.set_axis(self._names, axis="columns")
        try:
            return as_table(cells)
        except Problem:
            # scikit-learn expects any object to serve as a label, hashable or not.
            return as_table(cells.map(label_of, na_action="ignore"))

    def _with_kinds(self, table: Table) -> Table:
        """Only a column with a name can be taken for an identifier, and never all of them."""
        told = self.kinds
        if not isinstance(told, Mapping):
            told = dict.fromkeys(table.kinds, told) if told is not None else {}
        chosen = {table[self._name(place)].name: kind for place, kind in told.items()}
        guessing = hasattr(self, "feature_names_in_") and bool(table.usable)
        columns = []
        for column in table.columns:
            kind = chosen.get(column.name, column.kind)
            if kind not in (kinds := ("categorical", "numeric", "identifier")):
                raise Problem("“{kind}” is no kind. Use {kinds}.", kind=kind, kinds=kinds)
            if kind == "identifier" and not guessing and column.name not in chosen:
                words = isinstance(column.cells, Categories) and np.isnan(column.cells.values).any()
                kind = "categorical" if words else "numeric"
            elif kind == "numeric" != column.kind and np.isnan(column.numbers).all():
                raise Problem(
                    "“{name}” holds no numbers, so it cannot be numeric.", name=column.name
                )
            columns.append(column if kind == column.kind else replace(column, kind=kind))
        return Table(tuple(columns))


class NaiveBayes(_Classifier):
    """P(c) ∏ P(xᵢ | c), in which labels are counted and numbers have a normal density.

    `smoothing` is added to every count: 0 is maximum likelihood, and 1 is Laplace's correction.
    `words` are text columns to read as words, and `word_model` is "counts" or "presence". Text
    that is all there is to go by is read so unasked.

    `kinds` maps columns to "categorical", "numeric" or "identifier", or is one kind for all.
    Without it, text and up to five distinct whole numbers are categorical, and a DataFrame's
    identifiers are set aside. A column is given by its name or its position.
    """

    def __init__(
        self,
        smoothing: float = 1,
        *,
        words: Iterable[Place] | Place | None = None,
        word_model: WordModel = "counts",
        kinds: Kinds = None,
    ) -> None:
        self.smoothing, self.kinds = smoothing, kinds
        self.words, self.word_model = words, word_model

    def _fit(self, table: Table, target: str, features: list[str]) -> Model:
        places = [self.words] if isinstance(self.words, str | Integral) else self.words
        if places is None:
            places = text_alone(table, target) if self.kinds is None else []
        words = [*map(self._name, validation.listed("words", places))]
        return engine.naive_bayes(table, target, features, self.smoothing, words, self.word_model)


class TAN(_Classifier):
    """Tree-augmented naive Bayes: each column depends on the class and on one other column.

    The tree is directed away from the column `root`, by default the first. `smoothing` and `kinds`
    are as in `NaiveBayes`, but numbers are cut into bins by MDL.
    """

    def __init__(
        self, smoothing: float = 1, *, root: Place | None = None, kinds: Kinds = None
    ) -> None:
        self.smoothing, self.root, self.kinds = smoothing, root, kinds

    def _fit(self, table: Table, target: str, features: list[str]) -> Model:
        root = None if self.root is None else self._name(self.root)
        return engine.tan(table, target, features, self.smoothing, root)


class AODE(_Classifier):
    """Averaged one-dependence estimators: each column in turn is the parent of all the others.

    It takes its turn if at least `min_support` rows have its value. `smoothing` and `kinds` are as
    in `NaiveBayes`, but numbers are cut into bins by MDL.
    """

    def __init__(self, smoothing: float = 1, *, min_support: int = 1, kinds: Kinds = None) -> None:
        self.smoothing, self.min_support, self.kinds = smoothing, min_support, kinds

    def _fit(self, table: Table, target: str, features: list[str]) -> Model:
        return engine.aode(table, target, features, self.smoothing, self.min_support)


class KDB(_Classifier):
    """Each column depends on the class and on up to `k` columns that tell more about it.

    `smoothing` and `kinds` are as in `NaiveBayes`, but numbers are cut into bins by MDL.
    """

    def __init__(self, smoothing: float = 1, *, k: int = 2, kinds: Kinds = None) -> None:
        self.smoothing, self.k, self.kinds = smoothing, k, kinds

    def _fit(self, table: Table, target: str, features: list[str]) -> Model:
        return engine.kdb(table, target, features, self.smoothing, self.k)


@dataclass(frozen=True, eq=False, repr=False)
class _Labelled(Explanation):
    """Its classes are the estimator's own labels, where the engine has their text."""

    labels: tuple[Any, ...] = ()

    @property
    def classes(self) -> tuple[Any, ...]:
        return self.labels


def _classes(y: Any) -> tuple[NDArray[Any], Categories]:
    """The sorted labels, and each row's. Sorting the rows themselves would outlast the fit."""
    values = y if isinstance(y, pd.Series) else column_or_1d(y, warn=True)
    coded = values.array if isinstance(values.dtype, pd.CategoricalDtype) else None
    codes, found = pd.factorize(values) if coded is None else (coded.codes, coded.categories)
    if gaps := int(np.count_nonzero(codes < 0)):
        raise Problem("y has no class in {n:# row|# rows}. Leave such rows out.", n=gaps)
    found = np.asarray(found, dtype=values.dtype if isinstance(values, np.ndarray) else None)
    cells = Categories.of([*map(label_of, found)], codes)
    found = found[count([cells]) > 0]
    # Once each, many labels would look to scikit-learn like a regression's values.
    with np.errstate(invalid="ignore"):
        check_classification_targets(found.repeat(2))
    labels = np.unique(found)
    return labels, Vocabulary(tuple(map(label_of, labels))).read(cells)
