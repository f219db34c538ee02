"""The evidence, the switches and the typed tables, for a reader on paper."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.learning.scoring import NAMES
from workbench.engine.rounding import write_number
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid
from workbench.results.memo import Pending
from workbench.results.parts import Prose
from workbench.results.result import Given, terms_of
from workbench.workspace.network.document import NetworkDocument, Node

from .model import NetworkInputs, beliefs_of, scorer_for
from .node_table import causes_grid
from .scored_rows import rows_note


def direction(document: NetworkDocument) -> Message:
    higher = document.convention.rises(document.criterion)
    words = Message("higher is better") if higher else Message("lower is better")
    if document.convention.bits:
        return Message("in bits, {direction}", direction=words)
    return Message("natural logarithms, {direction}", direction=words)


def given(inputs: NetworkInputs) -> Given:
    document, table = inputs.document, inputs.table
    typed = [_typed_table(document, node, node.cpt) for node in document.nodes if node.cpt]
    return Given(
        [*_sentences(document), *_rows(inputs)],
        None if table is None else (document.table or "", table),
        typed,
        tuple(terms_of(evidence_chance(inputs))),
    )


def _typed_table(document: NetworkDocument, node: Node, cpt: Sequence[float]) -> TermGrid:
    """The window shows only one at a time."""
    if node.noisy_or:
        title = Message("{node}, a noisy-OR", node=node.name)
        return replace(causes_grid(document, node, node.noisy_or), name=title)
    size, parents = len(node.states), [document.by_name[name] for name in node.parents]

    def line(index: int) -> list[CellLike]:
        codes = np.unravel_index(index, [len(parent.states) for parent in parents])
        chances = (write_number(p, "exact") for p in cpt[index * size : (index + 1) * size])
        case = (parent.states[code] for parent, code in zip(parents, codes, strict=True))
        return [*case, *(Cell(chance, align="right") for chance in chances)]

    name = f"P({node.name} | {', '.join(node.parents)})" if parents else f"P({node.name})"
    header = [*node.parents, *(f"{node.name} = {state}" for state in node.states)]
    return TermGrid(name, header, LazyRows(len(cpt) // size, line))


def _sentences(document: NetworkDocument) -> list[Message]:
    arcs = [" → ".join(arc) for arc in document.arcs]
    found = [Message("Arcs: {arcs}", arcs=arcs) if arcs else Message("There are no arcs.")]
    if document.findings:
        found.append(Message("Evidence: {each}", each=list(map(str, document.findings))))
    if document.table is not None:
        score, better = NAMES[document.criterion], direction(document)
        found.append(
            Message(
                "{score} on “{table}”: {better}", score=score, table=document.table, better=better
            )
        )
        if any(node.cpt is None for node in document.nodes):
            found.append(Message("Fitted tables are smoothed with λ = {λ}.", λ=document.smoothing))
    return found


def _rows(inputs: NetworkInputs) -> list[Words]:
    """Which rows the score uses, and the tiers that bound the search."""
    found: list[Words] = []
    with suppress(Pending, Problem):
        if scorer := scorer_for(inputs):
            found += filter(None, [rows_note(scorer, inputs.document)])
    if tiers := inputs.document.study.constraints.tiers:
        found.append(Message("Tiers: {each}", each=" → ".join(", ".join(t) for t in tiers)))
    return found


def evidence_chance(inputs: NetworkInputs) -> Prose:
    """It stands below the list of the evidence."""
    if any(finding.kind != "forced" for finding in inputs.document.findings):
        with suppress(Pending, Problem):
            return Prose(Message("P(evidence) = {p}", p=beliefs_of(inputs).evidence))
    return Prose()
