"""LDA's settings: its documents, the words to keep, and the priors."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from msgspec import Meta

from workbench.engine.em.lda.corpus import MOST_TOPICS, Limits, usual_limits
from workbench.engine.em.lda.variational import Priors
from workbench.engine.em.stopping import Stopping

from .seed import Seed

WordStart = tuple[str, tuple[Annotated[float, Meta(ge=1e-3, le=1e9)], ...]]
"""A word, and its first λ in each topic."""


@dataclass(frozen=True)
class Lda:
    source: Literal["typed", "table"] = "typed"
    typed: str = (
        "apple apple banana\napple banana banana match\n"
        "goal goal match match\nbanana goal match match"
    )
    column: str | None = None
    """None stands for the table's first column of text."""
    least: Annotated[int, Meta(ge=1)] | None = None
    most: Annotated[float, Meta(ge=0, le=100)] | None = None
    """In percent. None leaves a limit to the number of documents."""
    ignored: str = ""
    topics: Annotated[int, Meta(ge=2, le=MOST_TOPICS)] = 2
    alpha: float | None = None
    eta: float | None = None
    """None is 1 / topics."""
    seed: Seed = 1
    start: tuple[WordStart, ...] = ()
    """For these words, in place of the seed's."""
    stopping: Stopping = field(default_factory=lambda: Stopping(1e-3, 50))

    @property
    def priors(self) -> Priors:
        return Priors(
            *(1 / self.topics if each is None else each for each in (self.alpha, self.eta))
        )

    def limits(self, documents: int) -> Limits:
        usual = usual_limits(documents)
        most = usual.most if self.most is None else self.most / 100
        return Limits(self.least or usual.least, most, self.ignored)

    @property
    def has_table_settings(self) -> bool:
        return bool(self.column) or self.source == "table"

    def on_table(self, used: bool) -> Self:
        if not used and self.source != "table":
            return replace(self, column=None)
        source: Literal["typed", "table"] = "table" if used else "typed"
        return replace(
            self, source=source, column=None, least=None, most=None, ignored="", start=()
        )

    def resuming(self, kept: Self) -> Self:
        if not self.source == kept.source == "table":
            return replace(self, column=kept.column)
        return replace(kept, typed=self.typed)

    def with_column_renamed(self, old: str, new: str) -> Self:
        return replace(self, column=new if self.column == old else self.column)
