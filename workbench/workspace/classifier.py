"""What the user has set in the Classifier tab.

Columns and classes are kept by name. A name that the table no longer has is passed over, so that
any edit of the table leaves a model that works.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeVar

from workbench.engine.binning import Cutting
from workbench.engine.classifier.attributes import is_numeric
from workbench.engine.classifier.recipe import Recipe
from workbench.engine.classifier.settings import (
    Design,
    Family,
    Losses,
    Treatment,
    Tuning,
    WordModel,
)
from workbench.engine.classifier.validation import Protocol
from workbench.engine.message import Problem
from workbench.engine.tables.labels import column_names
from workbench.engine.tables.matching import read_like
from workbench.engine.tables.table import Table
from workbench.engine.words import is_text, listed_words, text_alone

from .tab import TabDocument, TabViewState

T = TypeVar("T")
Named = tuple[tuple[str, T], ...]


@dataclass(frozen=True)
class Loss:
    decided: str
    truth: str
    amount: float


@dataclass(frozen=True)
class ClassifierDocument(TabDocument):
    target: str | None = None
    """None is the table's default class."""
    switched: Named[bool] = ()
    """The columns that the user switched on or off."""
    treatments: Named[Treatment] = ()
    bins: int = 3
    family: Family = "naive"
    parent: str | None = None
    root: str | None = None
    min_support: int = 1
    k: int = 2
    parents: Named[str] = ()
    smoothing: float = 1.0
    smooth_prior: bool = True
    sample_sd: bool = True
    weigh_within_class: bool = False
    case: Named[str] | None = None
    """The known values. None is the table's first row."""
    losses: tuple[Loss, ...] = ()
    """Those that differ from the 0–1 loss."""
    prior: Named[float] | None = None
    """Weights that override the counted prior. A class that is not named has the weight 1."""
    protocol: Protocol = field(default_factory=Protocol)
    test_table: str | None = None
    predict_table: str | None = None
    cuttings: Named[Cutting] = ()
    words: Named[WordModel] = ()
    """The columns that are read as words while they are switched on."""
    ignored: str = ""
    """The words to ignore, as they were typed."""
    select: bool = False
    """Whether the model chooses among the columns that are switched on."""
    temper: bool = False
    by_network: bool = False
    """Whether the Network tab's network is the model that is evaluated, and that predicts."""
    relearn_arcs: bool = False
    """Whether that network is also tested with arcs that are learned inside each fold."""

    def with_table(self, name: str | None, table: Table | None = None) -> Self:
        """A table with nothing else to go by has its text read as words."""
        if name == self.table:
            return self
        moved = type(self)(table=name)
        labels = (n for n in reversed(table.usable) if not is_text(table[n])) if table else ()
        if table is None or (target := table.declared_class or next(iter(labels), None)) is None:
            return moved
        for text in text_alone(table, target):
            moved = moved.with_words(text, "counts")
        return replace(moved, target=target) if moved.words else moved

    @property
    def has_table_settings(self) -> bool:
        return self != type(self)(self.table, self.note)

    def with_column_renamed(self, old: str, new: str) -> Self:
        def keys(pairs: Named[T]) -> Named[T]:
            return tuple((new if name == old else name, value) for name, value in pairs)

        return replace(
            self,
            target=new if self.target == old else self.target,
            parent=new if self.parent == old else self.parent,
            root=new if self.root == old else self.root,
            switched=keys(self.switched),
            treatments=keys(self.treatments),
            parents=tuple((child, new if p == old else p) for child, p in keys(self.parents)),
            case=self.case and keys(self.case),
            cuttings=keys(self.cuttings),
            words=keys(self.words),
        )

    def with_target(self, name: str) -> Self:
        return replace(self, target=name, losses=(), prior=None)

    def with_switch(self, table: Table, name: str, on: bool) -> Self:
        """A text that was set aside comes back as words."""
        if on and not table[name].usable and is_text(table[name]):
            return self.with_words(name, dict(self.words).get(name, "counts"))
        return replace(self, switched=updated(self.switched, {name: on}))

    def with_words(self, name: str, model: WordModel | None) -> Self:
        """With None, each of the column's texts is one label."""
        switched, words = updated(self.switched, {name: True}), updated(self.words, {name: model})
        return replace(self, switched=switched, words=words)

    def with_treatment(self, name: str, treatment: Treatment) -> Self:
        """Typed cut points give way, and so does a count that this treatment has no use for."""
        own = dict(self.cuttings).get(name, Cutting())
        kept = own if own.count and treatment in ("frequency", "width") else None
        treatments = updated(self.treatments, {name: treatment})
        return replace(self, treatments=treatments, cuttings=updated(self.cuttings, {name: kept}))

    def with_cutting(self, name: str, cutting: Cutting | None) -> Self:
        """A density, or a column that MDL cuts, turns to bins of equal frequency."""
        by_width = dict(self.treatments).get(name) == "width"
        binned = self.with_treatment(name, "frequency") if cutting and not by_width else self
        return replace(binned, cuttings=updated(self.cuttings, {name: cutting}))

    def with_values(self, table: Table, values: Mapping[str, str | None]) -> Self:
        return replace(self, case=updated(self.case_in(table), values))

    def with_loss(self, decided: str, truth: str, amount: float) -> Self:
        others = [loss for loss in self.losses if (loss.decided, loss.truth) != (decided, truth)]
        own = [] if amount == (decided != truth) else [Loss(decided, truth, amount)]
        return replace(self, losses=(*others, *own))

    def target_in(self, table: Table) -> str | None:
        return self.target if self.target in table else table.default_class

    def features_in(self, table: Table) -> tuple[str, ...]:
        switched, target = dict(self.switched), self.target_in(table)
        used = (c.name for c in table.columns if switched.get(c.name, c.usable))
        return tuple(name for name in (used if switched else table.usable) if name != target)

    def counted_in(self, table: Table, family: Family) -> tuple[str, ...]:
        """The attributes that are neither densities nor words, and so can be or have parents."""
        reading = Design("", (), family, treatments=self.treatments)
        words = dict(self.words)
        return tuple(
            name
            for name in self.features_in(table)
            if name not in words
            and (not is_numeric(table[name]) or reading.treatment(name) != "density")
        )

    @property
    def reads_words(self) -> bool:
        return any(dict(self.switched).get(name) and name != self.target for name, _ in self.words)

    def case_in(self, table: Table) -> Named[str]:
        return case_of_row(table, 0, table) if self.case is None else self.case

    def known_in(self, table: Table) -> Named[str]:
        """The case's values in the columns that are switched on."""
        features = set(self.features_in(table))
        return tuple(pair for pair in self.case_in(table) if pair[0] in features)

    def awaits_classes(self, own: Table, other: Table) -> bool:
        """Whether the other table has the columns that the model reads, and no class in any row."""
        names = column_names(other)
        target, features = self.target_in(own), self.features_in(own)
        place = names.find(target or "")
        unlabelled = place is None or not other.columns[place].known.any()
        if not (unlabelled and features) or None in map(names.find, features):
            return False
        # A new column may be the class under another name.
        return None not in map(column_names(own).find, other.usable)

    def design(self, table: Table, family: Family) -> Design:
        """It holds only what this family reads, so that no other setting fits it again."""
        if (target := self.target_in(table)) is None:
            raise Problem(
                "No column can be the class yet. Type some rows into the table, "
                "or choose a column under Class."
            )
        features = self.features_in(table)
        words = tuple(pair for pair in self.words if pair[0] in features)
        design = Design(
            target,
            features,
            family,
            treatments=self.treatments,
            bins=self.bins,
            cuttings=self.cuttings,
            words=words,
            ignored=listed_words(self.ignored) if words else (),
        )
        counted = set(self.counted_in(table, family) if family in ("spode", "ode", "tan") else ())
        if family == "spode":
            return replace(design, parent=self.parent if self.parent in counted else None)
        if family == "ode":
            picked = ((a, (b,)) for a, b in self.parents if a in counted and b in counted)
            return replace(design, parents=tuple(picked))
        if family in ("tan", "kdb"):
            design = replace(design, weigh_within_class=self.weigh_within_class)
        if family == "tan":
            return replace(design, root=self.root if self.root in counted else None)
        return replace(design, k=self.k) if family == "kdb" else design

    def design_of_all(self, table: Table) -> Design:
        """With the columns too that the user has switched off, for ranking them."""
        kept = tuple((name, on or name in dict(self.words)) for name, on in self.switched)
        all_on = tuple(pair for pair in kept if pair[1])
        return replace(self, switched=all_on).design(table, "naive")

    def recipe(self, table: Table, family: Family, classes: Sequence[str]) -> Recipe:
        return Recipe(self.design(table, family), self.tuning(classes), self.select, self.temper)

    def tuning(self, classes: Sequence[str]) -> Tuning:
        weights = dict(self.prior or ())
        prior = None if self.prior is None else tuple(weights.get(c, 1.0) for c in classes)
        return Tuning(self.smoothing, self.smooth_prior, self.sample_sd, self.min_support, prior)

    def loss_matrix(self, classes: Sequence[str]) -> Losses | None:
        """None is the 0–1 loss."""
        own = {(loss.decided, loss.truth): loss.amount for loss in self.losses}
        if not any(decided in classes and truth in classes for decided, truth in own):
            return None
        return tuple(tuple(own.get((d, t), float(d != t)) for t in classes) for d in classes)


@dataclass(frozen=True)
class ClassifierViewState(TabViewState):
    by_influence: bool = False
    logarithms: bool = False
    all_classes: bool = False
    super_parent: str | None = None
    """Whose product AODE shows. None is the one that gives the decision most."""
    across: str | None = None
    up: str | None = None
    others_unknown: bool = False
    attribute: str | None = None
    """Whose distribution is drawn."""
    tree_step: int | None = None
    """How far TAN's tree is built. None is the finished model."""
    positive: str | None = None
    """The class of the ROC and calibration curves."""
    likeliest: str | None = None
    """The class whose probability orders the predicted rows. None is the file's order."""
    search: str = ""
    """Narrows the controls of a wide table to the columns with this in their names."""
    curve: Literal["calibration", "precision"] = "calibration"
    """Which stands beside the ROC curve."""
    loss: tuple[str, str] | None = None
    """The decision and the truth whose loss the slider sets. None is the costliest mistake."""


def updated(pairs: Named[T], changes: Mapping[str, T | None]) -> Named[T]:
    """None takes a name out."""
    return tuple((name, v) for name, v in {**dict(pairs), **changes}.items() if v is not None)


def case_of_row(source: Table, row: int, table: Table) -> Named[str]:
    """A row of any table, under the column names of the model's."""
    if source is table:
        return updated((), {c.name: c.text(row) for c in table.columns if row < len(table)})
    names = column_names(source)
    places = {column.name: names.find(column.name) for column in table.columns if row < len(source)}
    found = (
        (n, read_like(source.columns[p], table[n])) for n, p in places.items() if p is not None
    )
    return updated((), {name: column.text(row) for name, column in found})
