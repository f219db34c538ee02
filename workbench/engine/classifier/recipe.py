"""All the steps from rows to a classifier, and the functions that compare and choose by them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, get_args

import numpy as np

from workbench.engine import validation
from workbench.engine.message import Message, Problem
from workbench.engine.tables.frames import as_table
from workbench.engine.tables.table import Table
from workbench.engine.work import Work, finish, portion

from .attributes import is_numeric
from .model import Model, default_design
from .predictor import TrainingRows
from .ranking import rank
from .scorecard import scorecard
from .selection import select
from .settings import Design, Family, Tuning
from .structure import check_design, connect
from .tempering import fit_exponent
from .training import classes_of, train
from .validation import Protocol, cross_validate

if TYPE_CHECKING:
    import pandas as pd

    from .model import Data


@dataclass(frozen=True)
class Recipe:
    """A Learner: it chooses the columns, counts them, finds the parents and fits the exponent."""

    design: Design
    tuning: Tuning = field(default_factory=Tuning)
    select: bool = False
    temper: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        return self.design.features

    def learn(self, rows: TrainingRows) -> Work[Model]:
        table, classes, design, tuning = rows.table, rows.classes, self.design, self.tuning
        check_design(design)
        if self.select:
            found = yield from portion(select(table, classes, design, tuning, self.temper), 0, 0.6)
            design = design.keeping(found.chosen)
        if self.temper:
            exponent = yield from portion(fit_exponent(table, classes, design, tuning), 0.6, 0.8)
            tuning = replace(tuning, exponent=exponent)
        # Families that read the columns alike share the bins and the counts.
        numeric = [name for name in design.features if is_numeric(table[name])]
        reading = design.features, tuple(map(design.treatment, numeric))
        if reading not in rows.shared:
            rows.shared[reading] = yield from portion(train(table, design, classes), 0.8, 0.9)
        fit = yield from portion(connect(rows.shared[reading], design), 0.9, 1)
        rows.shared[reading] = fit.training
        return Model(fit, tuning)

    def learn_from(self, table: Table) -> Work[Model]:
        target = self.design.target
        return self.learn(TrainingRows(table, target, classes_of(table, target)))


def rank_columns(table: Data, target: str) -> pd.Series:
    """The mutual information of each usable column of `table` with `target`: nats, largest first.

    A numeric column is cut by MDL. A row with a gap in either column stays out of that figure.

    >>> from workbench.formats import read_table
    >>> rank_columns(read_table("sample_data/watermelon.en.csv"), "ripe").round(3)[:2].to_dict()
    {'texture': 0.264, 'navel': 0.2}
    """
    import pandas as pd

    data = as_table(table)
    ranked = finish(rank(data, default_design(data, str(target), "naive")))
    return pd.Series({c.name: c.information.value for c in ranked}, name="information", dtype=float)


def select_columns(table: Data, target: str, model: str = "naive") -> list[str]:
    """The usable columns of `table` that forward selection takes for `target`, in its order.

    Each step adds the one that gives `model` the least log loss over five folds.
    """
    data = as_table(table)
    design = _checked(data, str(target), _family("model", model))
    return list(finish(select(data, classes_of(data, design.target), design, Tuning())).chosen)


def evaluate(
    table: Data,
    target: str,
    models: Iterable[str] = ("naive", "tan"),
    folds: int = 10,
    seed: int = 0,
    select: bool = False,
    temper: bool = False,
) -> pd.DataFrame:
    """Each model's `accuracy`, `log_loss`, `brier` and `auc`, over the same stratified folds.

    `models` are among "naive", "spode", "tan", "aode", "kdb" and "ode". They learn `target` from
    `table`, whose rows `seed` deals into so many `folds`.

    Bins, vocabulary and structure are learned inside each fold. So are the columns, with
    `select`, and the exponent, with `temper`. Of more than two classes, `auc` is the mean of
    each one's against the rest.
    """
    import pandas as pd

    families = [_family("models", name) for name in validation.names("models", models)]
    if not families:
        raise validation.refusal("models", Message("a list of at least one model"), models)
    if validation.whole("folds", folds) < 2:
        raise validation.refusal("folds", Message("a whole number, 2 or more"), folds)
    for name, value in ("select", select), ("temper", temper):
        if not isinstance(value, bool | np.bool_):
            raise validation.refusal(name, Message("True or False"), value)
    data, seed = as_table(table), validation.whole("seed", seed)
    protocol = Protocol("folds", min(int(folds), max(len(data), 2)), seed=seed)
    design = _checked(data, str(target), "naive")
    recipes = {f: Recipe(replace(design, family=f), Tuning(), select, temper) for f in families}
    trial = finish(cross_validate(data, design.target, dict(recipes.items()), protocol))
    if trial.failures:
        raise Problem(next(iter(trial.failures.values())))
    figures = {}
    for family in families:
        positives = range(trial.truth.size if trial.truth.size > 2 else 1)
        cards = [finish(scorecard(trial, family, None, c)) for c in positives]
        terms = cards[0].confusion.accuracy, cards[0].log_loss, cards[0].brier
        auc = np.mean([card.curves.auc.value for card in cards if card.curves])
        figures[family] = [*map(float, terms), auc]
    names = ["accuracy", "log_loss", "brier", "auc"]
    return pd.DataFrame.from_dict(figures, "index", columns=names).rename_axis("model")


def _family(name: str, value: object) -> Family:
    for family in get_args(Family):
        if isinstance(value, str) and value == family:
            return family
    raise validation.refusal(name, Message("one of {names}", names=get_args(Family)), value)


def _checked(table: Table, target: str, family: Family) -> Design:
    design = default_design(table, target, family)
    check_design(design)
    # Counted once as a whole, a text is not cut into words again in each fold.
    finish(train(table, design.keeping(dict(design.words)), classes_of(table, target)))
    return design
