"""What defines a classifier: a Design decides what is counted, and a Tuning only reweighs it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from workbench.engine.binning import Cutting, Method

Family = Literal["naive", "spode", "tan", "aode", "kdb", "ode"]
Treatment = Literal["density"] | Method
WordModel = Literal["counts", "presence"]
Losses = tuple[tuple[float, ...], ...]
"""`losses[i][j]` is the loss of deciding class i when the truth is class j."""


@dataclass(frozen=True)
class Design:
    target: str
    features: tuple[str, ...]
    family: Family = "naive"
    parent: str | None = None
    """SPODE's super-parent. By default, the first attribute that can be a parent."""
    root: str | None = None
    """TAN's root, with the same default."""
    k: int = 2
    parents: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The ODE's (attribute, its parents) pairs."""
    treatments: tuple[tuple[str, Treatment], ...] = ()
    """The numeric columns that do not follow their family's default."""
    bins: int = 3
    """How many bins of equal frequency or width."""
    weigh_within_class: bool = False
    """Whether I(xᵢ; xⱼ | y) weighs by P(xᵢ, xⱼ | c), and not by P(xᵢ, xⱼ, c)."""
    cuttings: tuple[tuple[str, Cutting], ...] = ()
    """The binned columns with cut points or a count of their own."""
    words: tuple[tuple[str, WordModel], ...] = ()
    """The features that are read as words."""
    ignored: tuple[str, ...] = ()
    """Words that stay out of every vocabulary."""

    def keeping(self, names: Collection[str]) -> "Design":
        """With only these of its features, in the order that they had."""
        parents = ((child, tuple(p for p in own if p in names)) for child, own in self.parents)
        return replace(
            self,
            features=tuple(name for name in self.features if name in names),
            parent=self.parent if self.parent in names else None,
            root=self.root if self.root in names else None,
            parents=tuple(pair for pair in parents if pair[0] in names),
            words=tuple(pair for pair in self.words if pair[0] in names),
        )

    def treatment(self, name: str) -> Treatment:
        return dict(self.treatments).get(name, "density" if self.family == "naive" else "mdl")


@dataclass(frozen=True)
class Tuning:
    smoothing: float = 1.0
    smooth_prior: bool = True
    sample_sd: bool = True
    """Whether a standard deviation divides by n − 1, and not by n."""
    min_support: int = 1
    """AODE's m′."""
    prior: tuple[float, ...] | None = None
    """A weight for each class, to stand in for the counted prior."""
    exponent: float | None = None
    """Tempering's w. None leaves the product as it is."""

    @property
    def as_counted(self) -> "Tuning":
        """For judging a model on the table's own rows, whose classes follow the counted prior."""
        return replace(self, prior=None, exponent=None)
