"""What the homework window was last set to, so that it opens again on the same versions."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from workbench.report.homework.roster import Student
from workbench.ui.core.store import Store
from workbench.workspace.tab import Phrase


@dataclass
class Choices:
    title: str = ""
    unticked: set[tuple[int, Phrase]] = field(default_factory=set)
    """The places and the titles of the scenes that were left out."""
    kind: int = 0
    count: int = 4
    seed: int = 1
    roster: list[Student] = field(default_factory=list)
    full: bool = False


_KEPT: WeakKeyDictionary[Store, Choices] = WeakKeyDictionary()


def choices_of(store: Store) -> Choices:
    """They last while the program runs. No student's name goes into a saved file."""
    return _KEPT.setdefault(store, Choices())
