"""Finds the numbers of a scene by their paths, with no window."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

from workbench.engine.message import Problem
from workbench.engine.term import Term
from workbench.engine.work import Work
from workbench.results.diagram import NetworkDiagram
from workbench.results.grid import LazyRows, TermGrid
from workbench.results.inputs import Inputs
from workbench.results.memo import Memo, Pending
from workbench.results.result import Result
from workbench.results.view import views_of
from workbench.workspace.scene import Scene
from workbench.workspace.tab import TAB_NAMES, Asked, TabName
from workbench.workspace.table_store import TableStore

T = TypeVar("T")
AnyInputs = Inputs[Any, Any]
_MOST_SEARCHED = 3000


def inputs_of(scene: Scene, tables: TableStore, decimals: int) -> AnyInputs:
    tab = scene.view.tab
    part, state = getattr(scene.document, tab), getattr(scene.view, tab)
    key = views_of(tab).current(part, state.page).key
    return Inputs(part, state, key, scene.document, tables, Memo(), decimals)


def tab_of(inputs: AnyInputs) -> TabName:
    return next(
        tab for tab in TAB_NAMES if type(getattr(inputs.whole, tab)) is type(inputs.document)
    )


def looking(inputs: AnyInputs, page: str, **view: Any) -> AnyInputs:
    key = views_of(tab_of(inputs)).current(inputs.document, page).key
    return replace(inputs, key=key, view=replace(inputs.view, page=key, **view))


def computed(function: Callable[[AnyInputs], T], inputs: AnyInputs) -> Work[T]:
    """With the slow work that it cannot do without done first."""
    while True:
        with suppress(Pending):
            return function(inputs)
        yield from inputs.memo.work_off()


def result_in(inputs: AnyInputs) -> Result:
    """Raises Pending, or the Problem that keeps the view from a result."""
    result = views_of(tab_of(inputs)).result(inputs)
    if result.status == "pending" or any(each.needed for each in inputs.memo.wanted.values()):
        raise Pending
    if result.status != "ready":
        raise Problem("There is no result to export. {why}", why=result.remarks[0].words)
    return result


def shown_in(inputs: AnyInputs) -> dict[str, Term]:
    return {term.path: term for term in result_in(inputs).terms()}


def find(inputs: AnyInputs, asked: Asked) -> Work[Term | None]:
    """In the view and at the step where it was asked for. None if it is no longer there."""
    for each in _viewpoints(looking(inputs, asked.page, step=asked.step), asked):
        with suppress(Problem):
            result = yield from computed(result_in, each)
            if found := _search(result, asked):
                return found
    return None


def _viewpoints(inputs: AnyInputs, asked: Asked) -> Iterator[AnyInputs]:
    """A network shows one node's table and one panel at a time, and a mixture one point."""
    yield inputs
    parts = (asked.under or asked.path).split("/")
    if tab_of(inputs) == "network":
        selected = tuple(name for name in inputs.document.by_name if name in parts)[-1:]
        for panel in ("score", "joint", "em", "do", "explanation", "watch"):
            yield looking(inputs, inputs.key, panel=panel, selected=selected, sheet="table")
        yield looking(inputs, inputs.key, selected=selected, sheet="counts")
    elif parts[0] == "mixture" and parts[-1].isdecimal():
        yield looking(inputs, inputs.key, point=int(parts[-1]))


def _search(result: Result, asked: Asked) -> Term | None:
    """Among what the view shows, and then among the operands, the nearest first."""
    seen = {term.path: term for term in (*result.terms(), *result.given().terms)}
    for path in filter(None, (asked.path, asked.under)):
        made = (finder(path) for finder in _finders(result))
        if root := seen.get(path) or next(filter(None, made), None):
            seen = {path: root}
            break
    waiting = deque(seen.values())
    while waiting and asked.path not in seen and len(seen) < _MOST_SEARCHED:
        for operand in islice(waiting.popleft().operands(), 300):
            if operand.path not in seen:
                seen[operand.path] = operand
                waiting.append(operand)
    return seen.get(asked.path)


def _finders(result: Result) -> Iterator[Callable[[str], Term | None]]:
    for part in (part for panel in result.panels.values() for part in panel.parts):
        if isinstance(part, NetworkDiagram):
            yield part.find
        elif isinstance(part, TermGrid) and isinstance(part.rows, LazyRows) and part.rows.find:
            yield part.rows.find
