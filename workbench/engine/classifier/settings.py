"""What defines a classifier: a Design decides what is counted, and a Tuning only reweighs it."""

from dataclasses import dataclass
from typing import Literal

from workbench.engine.binning import Method

Family = Literal["naive", "spode", "tan", "aode", "kdb", "ode"]
Treatment = Literal["density"] | Method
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
