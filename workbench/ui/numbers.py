"""The numbers that a tab shows: which are on screen, which is open, and which are hidden."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from ..engine.term import Term
from ..report.display import Display

if TYPE_CHECKING:
    from .tab import Tab

Finder = Callable[[str], Term | None]


class Numbers:
    """The View stores paths, and this finds today's Terms for them, so they follow a slider."""

    def __init__(self, tab: Tab[Any, Any]) -> None:
        self._tab = tab
        self._offers: dict[QWidget, tuple[dict[str, Term], Finder | None]] = {}
        self.suggested: Term | None = None
        """What the Working panel shows until the user clicks a number. Set it in `draw`."""
        self.trail: list[Term] = []
        """The open Term, last, after those that led to it."""

    @property
    def display(self) -> Display:
        store = self._tab.store
        return Display(store.preferences.decimals, store.view.hiding, self._tab.view.revealed)

    @property
    def covered(self) -> bool:
        """Whether to leave out the bars, colours and remarks that would give an answer away."""
        return self._tab.store.view.hiding

    @property
    def question(self) -> str:
        """The name of the scene that set this tab with its answers hidden, if one did."""
        lesson, tab = self._tab.store.lesson, self._tab
        scene = None if lesson.place is None else lesson.scenes[lesson.place]
        if not (scene and scene.view.tab == tab.name and scene.view.hiding):
            return ""
        # An example that was opened since has brought a note of its own.
        return str(scene.title) if str(tab.document.note or "") == str(scene.note) else ""

    def offer(self, owner: QWidget, terms: Iterable[Term], find: Finder | None = None) -> None:
        """Say which Terms a widget shows, in reading order. `find` serves those not listed."""
        self._offers[owner] = {term.path: term for term in terms if term.path}, find

    def shown(self) -> Iterator[Term]:
        """The Terms on screen, in the order of uncovering: the headline's come last."""
        for terms, _ in self._visible():
            yield from terms.values()

    def is_open(self, term: Term) -> bool:
        return bool(self.trail) and term.path in (self.trail[0].path, self.trail[-1].path)

    def open(self, term: Term, scroll: bool = True) -> None:
        """What a click on a number does. It also uncovers a hidden one.

        In a small window, the mouse's click brings the Working panel into sight.
        """
        tab, hidden = self._tab, self.display.hides(term)
        self._select((term.path,), term)
        seen = tab.working.visibleRegion().boundingRect().height()
        if (
            scroll
            and not hidden
            and QApplication.mouseButtons()
            and seen < tab.working.height() / 2
        ):
            tab.content.ensureWidgetVisible(tab.working, 0, 0)

    def deepen(self, operand: Term) -> None:
        self._select((*(term.path for term in self.trail), operand.path), operand)

    def back_to(self, depth: int) -> None:
        self._tab.show_view(selection=tuple(term.path for term in self.trail[: max(depth, 1)]))

    def follow_selection(self) -> None:
        """Find the trail again among the Terms that were just drawn."""
        first, *rest = self._tab.view.selection or ("",)
        root = self._find(first) if first else None
        if root is None:
            root, rest = self.suggested or next(self.shown(), None), []
        self.trail = [root] if root else []
        for path in rest:
            operand = next((term for term in self.trail[-1].operands() if term.path == path), None)
            if operand is None:
                break
            self.trail.append(operand)

    def _select(self, selection: tuple[str, ...], term: Term) -> None:
        uncovered = (term.path,) if self.display.hides(term) else ()
        self._tab.show_view(selection=selection, revealed=self._tab.view.revealed + uncovered)

    def _find(self, path: str) -> Term | None:
        for terms, find in self._visible():
            if found := terms.get(path) or (find and find(path)):
                return found
        return self.suggested if self.suggested and self.suggested.path == path else None

    def _visible(self) -> list[tuple[dict[str, Term], Finder | None]]:
        self._offers = {owner: offer for owner, offer in self._offers.items() if isValid(owner)}
        owners = sorted(self._offers, key=lambda owner: owner is self._tab.headline)
        return [self._offers[owner] for owner in owners if owner.isVisibleTo(self._tab)]
