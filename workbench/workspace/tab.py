"""What every tab's part of the Document and of the View has in common."""

from dataclasses import dataclass, replace
from typing import Literal, Self, get_args

from workbench.engine.tables.table import Kind, Table
from workbench.language import current_language

TabName = Literal["estimation", "classifier", "network", "em"]
TAB_NAMES: tuple[TabName, ...] = get_args(TabName)


@dataclass(frozen=True)
class Phrase:
    """Prose that a scene carries with it. What a user writes is the same in both languages."""

    en: str
    zh: str

    def __str__(self) -> str:
        return self.zh if current_language() == "zh" else self.en


@dataclass(frozen=True)
class TabDocument:
    """Fields called `table` or `*_table`, at any depth, name an entry of `Document.tables`."""

    table: str | None = None
    note: Phrase | None = None
    """What to notice in the scene that set this tab."""

    def with_table(self, name: str | None) -> Self:
        """On another table. A tab overrides this to drop what belonged to the old one."""
        return replace(self, table=name, note=None)

    @property
    def has_table_settings(self) -> bool:
        """Whether turning to another table would drop anything."""
        return False

    def resuming(self, kept: Self) -> Self:
        """On the table of `kept`, with what `with_table` dropped of it."""
        return kept

    def with_column_renamed(self, old: str, new: str) -> Self:
        """A tab that names columns of its table overrides this to follow them."""
        return self


@dataclass(frozen=True)
class Asked:
    """A number that a homework asks for, with the view and the step that show it."""

    path: str
    page: str = ""
    step: int = 0
    under: str = ""
    """For an operand in the Working panel, the path of the number that was opened."""


@dataclass(frozen=True)
class TabViewState:
    page: str = ""
    """One of the row of views. An unknown key shows the first."""
    step: int = 0
    selection: tuple[str, ...] = ()
    """The paths of the clicked number and of each operand opened from there."""
    revealed: tuple[str, ...] = ()
    """The paths of the answers that have been uncovered."""
    note_closed: bool = False
    asked: tuple[Asked, ...] = ()
    """With none, a homework asks what is usual for the view."""


def columns_of(table: Table | None, kind: Kind) -> list[str]:
    """The columns that a tab can offer for this kind of data."""
    return [column.name for column in table.columns if column.kind == kind] if table else []
