"""The same question with other numbers."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

from workbench.engine.message import Problem
from workbench.engine.rounding import DECIMALS
from workbench.engine.term import Term
from workbench.engine.work import Work
from workbench.results.diagram import NetworkDiagram
from workbench.results.display import Display
from workbench.workspace.fields import replace_path
from workbench.workspace.scene import Scene
from workbench.workspace.tab import Phrase
from workbench.workspace.table_store import TableStore

from .lookup import AnyInputs, computed, inputs_of
from .posing import posed, topic_of
from .question import Question

MOST_VERSIONS = 500
_TRIES, _FEWEST_TRIES, _CELLS_TRIED = 400, 16, 400_000
_TRIES_FOR_NEW_ANSWERS = 40
"""After so many, a version may share its answers with an earlier one, though not its givens."""


@dataclass(frozen=True)
class Version:
    scene: Scene
    """Its tables are in the store that it was made with."""
    question: Question


def another(scene: Scene, tables: TableStore, seed: int) -> Work[Scene]:
    """One new version. Its table, if it has one of its own, is added to the store."""
    return (yield from versions(scene, tables, 1, seed))[0].scene


def versions(
    scene: Scene, tables: TableStore, count: int, seed: int, decimals: int = DECIMALS
) -> Work[list[Version]]:
    """They differ from the scene and from each other. More versions leave the first as they are."""
    inputs = inputs_of(scene, tables, decimals)
    own, topic = (yield from posed(inputs)), topic_of(inputs)
    givens, answers = {_givens(own)}, {_answers(own)}
    found: list[Version] = []
    for number in range(1, count + 1):
        random = Random(f"{seed}/{number}/{scene.title.en}")
        for attempt in range(_TRIES if found else _first_tries(inputs)):
            yield (number - 1) / count
            part, table = yield from computed(lambda _: topic.vary(inputs, random), inputs)  # noqa: B023
            draft, store = replace_path(scene, f"document.{scene.view.tab}", part), tables.copy()
            if table is not None:
                document = draft.document.replacing_table(part.table or "", store.add(table))
                draft = replace(draft, document=document)
            with suppress(Problem):
                new = yield from posed(inputs_of(draft, store, decimals))
                fresh = attempt >= _TRIES_FOR_NEW_ANSWERS or _answers(new) not in answers
                alike = not found or len(new.tasks) == len(found[0].question.tasks)
                if fresh and alike and _givens(new) not in givens and _is_sound(new, own):
                    break
        else:
            if not found and own.pattern is None:
                raise Problem(
                    "Its own numbers have a tie, and so had every version that was tried. "
                    "Use fewer columns or other numbers, or give all the same numbers."
                )
            if not found:
                raise Problem("No version of it could be made with easy numbers and no ties.")
            raise Problem(
                "Only {n:# version|# versions} of it can be made to differ, with easy numbers "
                "and no ties. Ask for fewer, or give the scene more data.",
                n=len(found),
            )
        if table is not None:
            tables.add(table)
        givens.add(_givens(new))
        answers.add(_answers(new))
        # The note tells of the scene's own numbers.
        draft = replace_path(draft, f"document.{scene.view.tab}.note", None)
        found.append(Version(replace(draft, note=Phrase("", "")), new))
    return found


def _first_tries(inputs: AnyInputs) -> int:
    """The versions of a large table are slow and much alike: if a few fail, the rest would."""
    table = getattr(inputs.document, "table", None) and inputs.table
    cells = len(table) * len(table.columns) if table else 0
    return min(max(_CELLS_TRIED // (cells + 1), _FEWEST_TRIES), _TRIES)


def _is_sound(new: Question, own: Question) -> bool:
    """It has the scene's pattern, and no zero or tie that the scene has not."""
    if new.pattern is None or (own.pattern is not None and new.pattern != own.pattern):
        return False
    zeros = {term.path for term in _terms(own) if _is_zero(term)}
    for term in _terms(new):
        if not math.isfinite(term.value) or (_is_zero(term) and term.path not in zeros):
            return False
    return _ties(new) <= _ties(own)


def _is_zero(term: Term) -> bool:
    return term.value == 0 and term.extreme_log is None


def _ties(question: Question) -> set[tuple[str, str]]:
    """Between the answers of one item."""
    pairs = (pair for task in question.tasks for pair in combinations(task.answers[:20], 2))
    return {(a.path, b.path) for a, b in pairs if a.value and math.isclose(a.value, b.value)}


def _terms(question: Question) -> Iterator[Term]:
    return (term for task in question.tasks for term in task.answers)


def _answers(question: Question) -> object:
    verdicts = (str(task.verdict) for task in question.tasks)
    return *(term.text() for term in _terms(question)), *verdicts


def _givens(question: Question) -> object:
    setting, said = question.setting, Display().text
    return (
        *map(said, (*setting.sentences, *setting.stated, *(t.words for t in question.tasks))),
        *(
            tuple(each.arcs) if isinstance(each, NetworkDiagram) else each
            for each in setting.exhibits
        ),
    )
