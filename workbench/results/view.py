"""A view is a function from Inputs to a Result, with a name and a layout for its panels."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, Literal

from workbench.engine.message import Message, Problem
from workbench.engine.rounding import DECIMALS
from workbench.engine.work import Work
from workbench.workspace.document import Document, ViewState
from workbench.workspace.tab import TabName
from workbench.workspace.table_store import TableStore

from .display import terms_in
from .inputs import Inputs
from .memo import Memo, Pending
from .result import Given, Result, failure

TITLES: dict[TabName, Message] = {
    "estimation": Message("Estimation"),
    "classifier": Message("Classifier"),
    "network": Message("Network"),
    "em": Message("EM"),
}


@dataclass(frozen=True)
class Layout:
    """Panels, by their keys, and layouts within. Each has its weight."""

    kind: Literal["across", "down", "stack"]
    parts: Sequence[tuple["Layout | str", int]]
    name: str = ""
    """The user's own sizes are remembered under it."""
    least_width: int = 0
    gap: int = 10

    def keys(self) -> Iterator[str]:
        """In reading order."""
        for part, _ in self.parts:
            yield from [part] if isinstance(part, str) else part.keys()


def across(name: str, *parts: tuple[Layout | str, int]) -> Layout:
    """Side by side, with a handle between them."""
    return Layout("across", parts, name)


def down(name: str, *parts: tuple[Layout | str, int], least_width: int = 0) -> Layout:
    return Layout("down", parts, name, least_width)


def stack(*parts: tuple[Layout | str, int], least_width: int = 0, gap: int = 10) -> Layout:
    """One above the other, with no handle. A weight of 0 takes only the room that it needs."""
    return Layout("stack", parts, "", least_width, gap)


@dataclass(frozen=True)
class View:
    key: str
    """It is saved, and so is part of the format."""
    title: Message
    tip: Message
    result: Callable[[Inputs[Any, Any]], Result]
    """It may raise a Problem, or Pending."""
    layout: Layout
    offered: Callable[[Any], object] = lambda document: True
    paced: bool = False
    """Whether only its Figures follow every move of a drag, and the numbers more slowly."""
    useful: Callable[[Inputs[Any, Any]], object] = lambda inputs: True
    """Whether it has anything to show of this table. If not, it is listed only while in front."""

    def is_listed(self, inputs: Inputs[Any, Any]) -> bool:
        return bool(
            self.offered(inputs.document) and (inputs.key == self.key or self.useful(inputs))
        )


@dataclass(frozen=True)
class TabViews:
    views: Sequence[View]
    given: Callable[[Inputs[Any, Any]], Given]
    shared: tuple[str, ...] = ()
    """The keys of panels that the tab shows beside every view."""

    def current(self, document: object, key: str) -> View:
        """An unknown key gives the first."""
        offered = [view for view in self.views if view.offered(document)]
        return next((view for view in offered if view.key == key), offered[0])

    def result(self, inputs: Inputs[Any, Any]) -> Result:
        found = outcome(self.current(inputs.document, inputs.key).result, inputs)
        return replace(
            found,
            answers=tuple(terms_in(found.headline)),
            note=str(inputs.document.note or ""),
            given=lambda: self.given(inputs),
        )


def views_of(tab: TabName) -> TabViews:
    """Each tab's are imported on first use, for a quick start."""
    return import_module(f"workbench.results.{tab}.views").VIEWS


def outcome(view: Callable[[Any], Result], inputs: Inputs[Any, Any]) -> Result:
    try:
        return view(inputs)
    except Pending:
        return Result(status="pending")
    except Problem as problem:
        return failure(problem)


def result_of(
    document: Document, view: ViewState, tables: TableStore, decimals: int = DECIMALS
) -> Work[Result]:
    """The Result of the view in front, with no window, and with all its slow work done."""
    views, memo = views_of(view.tab), Memo()
    part, state = getattr(document, view.tab), getattr(view, view.tab)
    key = views.current(part, state.page).key
    inputs: Inputs[Any, Any] = Inputs(part, state, key, document, tables, memo, decimals)
    while True:
        result = views.result(inputs)
        if not memo.wanted:
            return result
        yield from memo.work_off()
