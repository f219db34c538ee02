"""The little that a widget may ask of whatever holds it."""

from collections.abc import Callable, Iterable
from typing import Protocol

from PySide6.QtWidgets import QWidget

from workbench.engine.term import Term
from workbench.results.action import Action
from workbench.results.display import Display

Finder = Callable[[str], Term | None]


class OpensTerms(Protocol):
    @property
    def display(self) -> Display: ...

    def offer(self, owner: QWidget, terms: Iterable[Term], find: Finder | None = None) -> None:
        """Say which Terms a widget shows, in reading order. `find` serves those not listed."""

    def is_open(self, term: Term) -> bool: ...

    def open(self, term: Term, scroll: bool = True) -> None: ...


class TakesGestures(OpensTerms, Protocol):
    @property
    def is_stale(self) -> bool:
        """Whether what is shown belongs to an earlier state, and so takes no clicks."""

    def act(self, action: Action, *event: object) -> None: ...

    def tell(self, words: object) -> None:
        """Why a gesture came to nothing."""

    def begin_drag(self, gesture: object) -> None: ...

    def end_drag(self, keep: bool) -> None: ...
