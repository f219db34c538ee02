"""The selected arc: what the score would lose without it."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.learning.score_terms import change_term, scores_of
from workbench.engine.network.learning.scoring import FEW, NAMES, Scorer
from workbench.engine.network.model import Arc
from workbench.engine.term import Term
from workbench.results.memo import Pending
from workbench.results.parts import Panel, Prose, footnote
from workbench.results.secrets import secret

from .model import NetworkInputs, scores_for


@dataclass(frozen=True)
class ArcCost:
    change: Term
    words: Message
    verdict: Message
    caution: Words


def selected_arc(inputs: NetworkInputs) -> Arc | None:
    arc = inputs.view.selected_arc
    return arc if arc and arc in inputs.document.arcs else None


def cost_at_hand(inputs: NetworkInputs) -> ArcCost | None:
    with suppress(Pending, Problem):
        return _cost(inputs)
    return None


def arc_panel(inputs: NetworkInputs, arc: Arc) -> Panel:
    title = " → ".join(arc)
    try:
        cost = _cost(inputs)
    except Pending:
        return Panel([footnote("…")], title=title)
    except Problem as problem:
        return Panel([footnote(problem.message)], title=title)
    if cost is None:
        words = Message("With a table of data, this tells what the score would lose without it.")
        return Panel([footnote(words)], title=title)
    name = NAMES[inputs.document.criterion]
    words = Message("Removing it changes {score} by {change}.", score=name, change=cost.change)
    parts = [
        Prose(words),
        secret(Prose(cost.verdict, "muted"), cost.change),
        footnote(cost.caution),
    ]
    return Panel(parts, title=title)


def _cost(inputs: NetworkInputs) -> ArcCost | None:
    document, arc = inputs.document, selected_arc(inputs)
    if arc is None or (now := scores_for(inputs)) is None:
        return None
    if arc[0] not in now.parents.get(arc[1], ()):
        raise Pending
    others = [(a, b) for b, parents in now.parents.items() for a in parents if (a, b) != arc]
    arguments = now.scorer, others, now.convention
    after = inputs.work(Message("Scoring the graph"), scores_of, *arguments, slot="without")
    path, name = f"edit/remove/{'/'.join(arc)}", NAMES[document.criterion]
    change = change_term(now, replace(after, prefix=path), document.criterion, path)
    if not change.value:
        verdict = Message("The score is the same without it.")
    elif (change.value < 0) == now.convention.rises(document.criterion):
        verdict = Message("That is worse, so the arc earns its place.")
    else:
        verdict = Message("That is better, so these rows do not support the arc.")
    words = Message("without {arc}: Δ{score} = {by}", arc=" → ".join(arc), score=name, by=change)
    caution = inputs.recall(_caution, now.scorer, (*now.parents[arc[1]], arc[1]))
    return ArcCost(change, words, verdict, caution)


def _caution(scorer: Scorer, family: tuple[str, ...]) -> Words:
    columns, total = scorer.dataset.columns, len(scorer.dataset.table)
    if not scorer.filling:
        return scorer.note or ""
    if not all(node in columns for node in family):
        return Message("A hidden node's values are draws, which overstate the arcs that drew them.")
    rows = int(np.logical_and.reduce([columns[node].known for node in family]).sum())
    if rows >= FEW * total:
        return ""
    return Message(
        "Only {rows} of the {total} rows have a value for {node} and all its parents. "
        "The rest are draws, which overstate the arcs that drew them.",
        rows=rows,
        total=total,
        node=family[-1],
    )
