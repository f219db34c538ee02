"""The numbers that a tab shows: which are on screen, and which is open."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from workbench.engine.term import Term
from workbench.results.display import Display
from workbench.workspace.fields import replace_path
from workbench.workspace.tab import TabName, TabViewState

from . import theme
from .protocols import Finder
from .store import Store


class TermSelection:
    """The ViewState stores paths, and this finds their Terms anew, so they follow a slider."""

    def __init__(
        self, store: Store, tab: TabName, root: QWidget, opened: Callable[[], object]
    ) -> None:
        """`opened` is called when a number that was in plain sight has been opened."""
        self._store, self._tab, self._root, self._opened = store, tab, root, opened
        self._offers: dict[QWidget, tuple[dict[str, Term], Finder | None]] = {}
        self.order: Sequence[QWidget] = ()
        """The widgets whose Terms come first, in the order in which they are revealed."""
        self.trail: list[Term] = []
        """The open Term, last, after those that led to it."""
        self.asked: list[Term] = []
        """Likewise the Term for which the user is typing a number."""

    @property
    def display(self) -> Display:
        return Display(
            self._store.preferences.decimals, self._store.view.hiding, self._view.revealed
        )

    def offer(self, owner: QWidget, terms: Iterable[Term], find: Finder | None = None) -> None:
        self._offers[owner] = {term.path: term for term in terms if term.path}, find

    def shown(self) -> Iterator[Term]:
        for terms, _ in self._visible():
            yield from terms.values()

    def is_open(self, term: Term) -> bool:
        return bool(self.trail) and term.path in (self.trail[0].path, self.trail[-1].path)

    def open(self, term: Term, scroll: bool = True) -> None:
        """What a click on a number does. A hidden one is asked for, or revealed."""
        hidden = self.display.hides(term)
        self._click([term])
        if scroll and not hidden:
            self._opened()

    def deepen(self, operand: Term) -> None:
        self._click([*self.trail, operand])

    def ask(self, *trail: Term) -> None:
        """Let the user type a number for the last of these. With none, stop."""
        self.asked = list(trail)
        before = self._view
        if trail:
            self._select(tuple(term.path for term in trail), None)
        if self._view == before:
            self._store.changed.emit()

    def uncover(self, *trail: Term) -> None:
        """Open the last of these, and reveal it."""
        self._select(tuple(term.path for term in trail), trail[-1])

    def trail_of(self, paths: Sequence[str]) -> list[Term]:
        """The Terms that are now at these paths, or none if one has gone."""
        trail = _followed(self._find(paths[0]) if paths else None, paths[1:])
        return trail if len(trail) == len(paths) else []

    def back_to(self, depth: int) -> None:
        self._select(tuple(term.path for term in self.trail[: max(depth, 1)]), None)

    def follow_selection(self, suggested: Term | None) -> None:
        """Find the trail again among the Terms that were just drawn."""
        first, *rest = self._view.selection or ("",)
        root = self._find(first) if first else None
        if root is None and not (suggested and suggested.path == first):
            rest = []
        self.trail = _followed(root or suggested or next(self.shown(), None), rest)

    @property
    def _view(self) -> TabViewState:
        return getattr(self._store.view, self._tab)

    def _click(self, trail: list[Term]) -> None:
        """On the projector one click reveals a number, and at the desk a second."""
        term, asked = trail[-1], self.asked
        again = asked and asked[-1].path == term.path
        if self.display.hides(term) and not (again or theme.look().projecting):
            self.ask(*trail)
        else:
            # A look at another number, such as a count, leaves the question standing.
            if again and self.display.hides(term):
                self.asked = []
            self.uncover(*trail)

    def _select(self, selection: tuple[str, ...], term: Term | None) -> None:
        revealed, display = self._view.revealed, self.display
        if term and display.hides(term):
            # Operands that stand nowhere else would leave its working with a ? before the result.
            shown = {each.path for each in self.shown()}
            unseen = (each for each in islice(term.operands(), 200) if each.path not in shown)
            revealed += (
                *dict.fromkeys(each.path for each in filter(display.hides, unseen)),
                term.path,
            )
        state = replace(self._view, selection=selection, revealed=revealed)
        self._store.show(replace_path(self._store.view, self._tab, state))

    def _find(self, path: str) -> Term | None:
        for terms, find in self._visible():
            if found := terms.get(path) or (find and find(path)):
                return found
        return None

    def _visible(self) -> list[tuple[dict[str, Term], Finder | None]]:
        self._offers = {owner: offer for owner, offer in self._offers.items() if isValid(owner)}
        owners = dict.fromkeys(
            [*(each for each in self.order if each in self._offers), *self._offers]
        )
        return [self._offers[owner] for owner in owners if self._counts(owner)]

    def _counts(self, owner: QWidget) -> bool:
        """A projected panel that waits for its turn is not seen, but is of the view in front."""
        return owner.isVisibleTo(self._root) or (theme.look().projecting and owner in self.order)


def _followed(root: Term | None, paths: Sequence[str]) -> list[Term]:
    """From the root through its operands, as far as the paths lead."""
    trail = [root] if root else []
    for path in paths if root else ():
        operand = next((term for term in trail[-1].operands() if term.path == path), None)
        if operand is None:
            break
        trail.append(operand)
    return trail
