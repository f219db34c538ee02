"""What the user has set in the EM tab."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol, Self, get_args

from workbench.engine.em.coins import Method
from workbench.engine.em.stopping import Stopping
from workbench.workspace.tab import TabDocument, TabViewState

from .coins import Coins
from .hmm import Hmm
from .lda import Lda
from .mixture import Mixture

ModelName = Literal["coins", "mixture", "hmm", "lda"]
MODEL_NAMES: tuple[ModelName, ...] = get_args(ModelName)
"""The one list of the models. Each has its settings in the Document's field of this name, its
views in results/em/NAME/views.py, and its controls in ui/tabs/em/NAME.py."""


class ModelSettings(Protocol):
    @property
    def source(self) -> str:
        """Where its data come from. "table" is the tab's table."""

    @property
    def stopping(self) -> Stopping: ...

    @property
    def has_table_settings(self) -> bool: ...

    def on_table(self, used: bool) -> Self:
        """Without what belonged to the old table, and on the new one if it is to be `used`."""

    def resuming(self, kept: Self) -> Self:
        """With what `on_table` dropped of `kept`."""

    def with_column_renamed(self, old: str, new: str) -> Self: ...


@dataclass(frozen=True)
class EmDocument(TabDocument):
    model: ModelName = "coins"
    hard: bool = False
    coins: Coins = field(default_factory=Coins)
    mixture: Mixture = field(default_factory=Mixture)
    hmm: Hmm = field(default_factory=Hmm)
    lda: Lda = field(default_factory=Lda)

    @property
    def method(self) -> Method:
        return Method(self.hard, self.coins.learn_weight, self.coins.stopping, self.coins.weight)

    @property
    def settings(self) -> ModelSettings:
        """Those of the model on show."""
        return getattr(self, self.model)

    @property
    def uses_table(self) -> bool:
        return self.settings.source == "table"

    @property
    def has_table_settings(self) -> bool:
        return any(getattr(self, name).has_table_settings for name in MODEL_NAMES)

    def with_table(self, name: str | None) -> Self:
        """The model on show takes its data from the table, or with None gives the table up."""
        moved = super().with_table(name)
        return moved._each(lambda key, own: own.on_table(bool(name) and key == self.model))

    def resuming(self, kept: Self) -> Self:
        return self.with_table(kept.table)._each(lambda key, own: own.resuming(getattr(kept, key)))

    def with_column_renamed(self, old: str, new: str) -> Self:
        return self._each(lambda _, own: own.with_column_renamed(old, new))

    def _each(self, change: Callable[[str, ModelSettings], ModelSettings]) -> Self:
        changed: dict[str, Any] = {key: change(key, getattr(self, key)) for key in MODEL_NAMES}
        return replace(self, **changed)


@dataclass(frozen=True)
class EmViewState(TabViewState):
    """`step` counts half-steps: 0 is the start, 1 the first E step and 2 the first M step.

    In a trellis it counts times.
    """

    coins_revealed: bool = False
    point: int = 0
    """The point whose shares are shown."""
    sequence: int = 0
    time: int = 0
    """The sequence on show, and the time in it whose posteriors are shown. Both count from 0."""
    states_revealed: bool = False
    document: int = 0
    """The one whose words are shown."""
    beside_bound: Literal["climb", "jensen"] = "climb"
