"""The Beliefs view: the headline, the selected node's card and the results by node."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.learning.scoring import NAMES
from workbench.engine.network.notation import cpt_entry
from workbench.results.action import Action
from workbench.results.memo import Pending
from workbench.results.parts import Panel
from workbench.results.result import Remark, Result
from workbench.results.view import stack
from workbench.workspace.network.document import columns_of

from .board import Board
from .given import direction
from .model import (
    NetworkInputs,
    beliefs_of,
    best_explanation,
    complete_scorer,
    fitted_of,
    scores_for,
    seen_beliefs_of,
    selected_node,
)
from .node_table import is_paged, node_panel
from .overlay import Overlay
from .panels import is_idle, results_panel, turns_of
from .scored_rows import few_rows, rows_aside
from .target import belief_headline, target_headline

T = TypeVar("T")

LAYOUT = stack(("node", 0), ("pages", 1), ("results", 1))
_SMALL = 30
"""In a network of more nodes, a belief's working is made only when it is asked for."""


def beliefs(board: Board) -> Result:
    """Each part shows what it can, so that one slow or failed result holds up no other."""
    inputs, turns = board.inputs, turns_of(board.inputs)

    def at_hand(part: Callable[[NetworkInputs], T], otherwise: T) -> T:
        try:
            return part(inputs)
        except Pending:
            board.pending = True
            return otherwise

    node = replace(node_panel(inputs), lesser=not is_idle(inputs, turns))
    panels = {"pages" if is_paged(inputs) else "node": node}
    if not (inputs.view.sheet == "states" and selected_node(inputs)):
        panels |= at_hand(
            lambda inputs: {"results": results_panel(inputs, turns)}, dict[str, Panel]()
        )
    found = at_hand(partial(_headline, aside=board.aside), Result())
    remarks = at_hand(lambda inputs: _mismatches(inputs) + few_rows(inputs), list[Remark]())
    suggested = board.cost.change if board.cost else found.suggested
    found = replace(found, panels=panels, remarks=remarks, suggested=suggested)
    overlay = at_hand(_overlay, Overlay())
    return board.result(found, overlay, Overlay() if overlay.picked else None)


def _overlay(inputs: NetworkInputs) -> Overlay:
    document, overlay = inputs.document, Overlay()
    with suppress(Problem):
        if inputs.view.explaining and document.nodes:
            overlay = replace(overlay, picked=best_explanation(inputs).states)
    with suppress(Problem):
        if any(finding.kind == "forced" for finding in document.findings):
            seen = seen_beliefs_of(inputs).beliefs
            free = (name for name in seen.network.nodes if not document.finding(name))
            overlay = replace(overlay, ticks={name: seen[name].tolist() for name in free})
    return overlay


def _headline(inputs: NetworkInputs, aside: Words) -> Result:
    if not inputs.document.nodes:
        return Result(Message("An empty network"), Message("add a node to begin"))
    for headline in (*[_explanation] * inputs.view.explaining, target_headline, _score, _belief):
        with suppress(Problem):
            if found := headline(inputs):
                return replace(found, aside=aside or found.aside)
    return Result(Message("No beliefs"), aside)


def _explanation(inputs: NetworkInputs) -> Result | None:
    term = beliefs_of(inputs).explanation(best_explanation(inputs))
    return Result(
        Message("The most probable explanation has probability {p}", p=term), suggested=term
    )


def _score(inputs: NetworkInputs) -> Result | None:
    document, criterion = inputs.document, inputs.document.criterion
    if (terms := scores_for(inputs)) is None:
        return None
    term, aside = terms.score(criterion), direction(document)
    if document.convention.bits and not document.convention.rises(criterion):
        aside = Message(
            "bits: {data} describe the rows, and the rest the network", data=terms.misfit()
        )
    words = Message("{score} {value}", score=NAMES[criterion], value=term)
    return Result(words, rows_aside(terms, aside), suggested=term)


def _belief(inputs: NetworkInputs) -> Result | None:
    document = inputs.document
    node = selected_node(inputs) or document.nodes[-1]
    found, network = belief_headline(inputs, node, 0), fitted_of(inputs).network
    entry = cpt_entry(network, node.name, (0,) * len(network.family(node.name)))
    size = Message(
        "{nodes:# node|# nodes}, {arcs:# arc|# arcs}",
        nodes=len(document.nodes),
        arcs=len(document.arcs),
    )
    return replace(
        found,
        aside=f"{node.name}: {node.title}" if node.title not in ("", node.name) else size,
        suggested=found.suggested if len(document.nodes) <= _SMALL else entry,
    )


def _mismatches(inputs: NetworkInputs) -> list[Remark]:
    """Where the table and the nodes do not agree, with the remedy."""
    document, table = inputs.document, inputs.table
    if table is None or not document.nodes:
        return []
    if not (columns := inputs.recall(columns_of, document.nodes, table)):
        label = Message("Start from its columns")
        words = Message("No column of “{table}” has a node's name.", table=document.table)
        return [Remark(words, "info", [(label, Action("start_from_columns", label))])]
    scorer = complete_scorer(inputs)
    strange = [n for n in scorer.dataset.notes if "labels" in dict(n.arguments)] if scorer else []
    named = {dict(note.arguments)["node"] for note in strange}
    nodes, label = (
        [n for n, name in columns.items() if name in named],
        Message("Use the table's values"),
    )
    return [
        Remark(note, "warning", [(label, Action("take_states", label, nodes))])
        for note in strange[:1]
    ]
