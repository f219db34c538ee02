"""Edits of a network's nodes, arcs and evidence. Typed tables keep what they can."""

import math
from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import replace
from itertools import chain, count, repeat

import numpy as np

from workbench.engine.message import Problem
from workbench.engine.network.graph import (
    cycle_closed_by,
    cycle_problem,
    parents_of,
    topological_order,
)
from workbench.engine.network.inference.findings import Finding
from workbench.engine.network.learning.dataset import column_states
from workbench.engine.network.learning.fitting import LARGE_TABLE, check_table_size
from workbench.engine.network.model import Arc
from workbench.engine.network.parse_arcs import parse_arrows
from workbench.engine.tables.table import Table
from workbench.engine.work import Work

from .cpts import flat, new_cause, typed_table, with_cpts
from .document import NetworkDocument, Node, Point, arranged, grid

MOST_NODES = 5000
MOST_STATES = 5000


def unused(stem: str, taken: Container[str]) -> str:
    """The name itself if it is free, or else with a number after it."""
    names = (stem if n == 1 else f"{stem} {n}" for n in count(1))
    return next(name for name in names if name not in taken)


def blank_node(name: str, states: Sequence[str]) -> Node:
    return Node(name, tuple(states), cpt=(1 / len(states),) * len(states))


def adding(
    document: NetworkDocument, nodes: Sequence[Node], centres: Sequence[Point] | None = None
) -> NetworkDocument:
    """With no `centres`, the nodes go below those that are there."""
    if len(document.nodes) + len(nodes) > MOST_NODES:
        raise Problem("A network may have {most} nodes at most.", most=MOST_NODES)
    if centres is None:
        boxes = [(document.centres[node.name], node.size) for node in document.nodes]
        left = min((x - width / 2 for (x, _), (width, _) in boxes), default=0)
        top = max((y + height / 2 + 50 for (_, y), (_, height) in boxes), default=0)
        centres = list(grid(nodes, top, left).values())
    places = dict(zip((node.name for node in nodes), centres, strict=True))
    return replace(document, nodes=(*document.nodes, *nodes)).placing(places)


def column_nodes(document: NetworkDocument, table: Table, names: Sequence[str]) -> Work[list[Node]]:
    """A fitted node for each of these columns."""
    nodes = []
    for name in names:
        states = column_states(table[name], document.binning).labels
        if not 0 < len(states) <= MOST_STATES:
            raise Problem(
                "“{column}” has {n} different values, and a node takes 1 to {most} states.",
                column=name,
                n=len(states),
                most=MOST_STATES,
            )
        nodes.append(Node(name, states))
        yield len(nodes) / len(names)
    return nodes


def removing(document: NetworkDocument, names: Collection[str]) -> NetworkDocument:
    gone = set(names)
    cut = with_arcs(document, [arc for arc in document.arcs if gone.isdisjoint(arc)])
    return replace(
        cut,
        nodes=tuple(node for node in cut.nodes if node.name not in gone),
        positions=tuple(place for place in cut.positions if place[0] not in gone),
        findings=tuple(finding for finding in cut.findings if finding.node not in gone),
        study=cut.study.keeping(cut.by_name.keys() - gone) if gone else cut.study,
    )


def renaming(document: NetworkDocument, old: str, typed: str) -> NetworkDocument:
    """The node goes on reading its column."""
    new = checked_name(typed, [name for name in document.by_name if name != old])

    def name(of: str) -> str:
        return new if of == old else of

    def renamed(node: Node) -> Node:
        if node.name == old:
            return replace(node, name=new, title="", column=node.column or old)
        return replace(node, parents=tuple(map(name, node.parents)))

    return replace(
        document,
        nodes=tuple(map(renamed, document.nodes)),
        positions=tuple((name(of), x, y) for of, x, y in document.positions),
        findings=tuple(replace(f, node=name(f.node)) for f in document.findings),
        study=document.study.renaming(old, new),
    )


def with_arcs(document: NetworkDocument, arcs: Iterable[Arc]) -> NetworkDocument:
    """The same nodes with these arcs. A cycle, or a table past the limit, is a Problem.

    A typed table repeats its rows for a new parent, and averages them over one that goes.
    """
    arcs = list(arcs)
    topological_order(list(document.by_name), arcs)
    wanted = parents_of(document.by_name, arcs)
    nodes = tuple(_with_parents(document, node, wanted[node.name]) for node in document.nodes)
    return replace(document, nodes=nodes)


def arcs_with(document: NetworkDocument, arc: Arc) -> list[Arc]:
    """The arcs once this one is drawn, in place of its reverse if that is there."""
    return [*(each for each in document.arcs if each not in (arc, arc[::-1])), arc]


def connecting(document: NetworkDocument, arc: Arc) -> NetworkDocument:
    arcs = arcs_with(document, arc)
    if cycle := cycle_closed_by(arcs[:-1], arc):
        raise cycle_problem(cycle)
    return with_arcs(document, arcs)


def grown_table(before: NetworkDocument, after: NetworkDocument) -> tuple[str, int] | None:
    """A node whose table has grown and is now large, with its number of entries."""
    if after.nodes is before.nodes or len(after.nodes) < len(before.nodes):
        return None
    # Nodes are paired by place, which a renaming keeps.
    old_sizes = chain((math.prod(before.shape(name)) for name in before.by_name), repeat(0))
    for name, old in zip(after.by_name, old_sizes, strict=False):
        entries = math.prod(after.shape(name))
        if entries > max(old, LARGE_TABLE) and not after.by_name[name].noisy_or:
            return name, entries
    return None


def with_arrows(document: NetworkDocument, text: str, new: Sequence[Node]) -> NetworkDocument:
    """With `A -> B <- C` added. `new` has a node for each name there that the network lacks."""
    grown = adding(document, new)
    grown = with_arcs(grown, parse_arrows(text, list(grown.by_name), grown.arcs)[1])
    return arranged(grown) if new else grown


def fragment(document: NetworkDocument, names: Collection[str]) -> NetworkDocument:
    """These nodes alone, with the arcs among them."""
    kept = removing(document, set(document.by_name) - set(names))
    return NetworkDocument(nodes=kept.nodes, positions=kept.positions)


def pasting(document: NetworkDocument, copied: NetworkDocument) -> NetworkDocument:
    """The copies get free names, and stand clear of the nodes that are there."""
    taken, names = set(document.by_name), {}
    for name in copied.by_name:
        names[name] = unused(name, taken)
        taken.add(names[name])
    nodes = [
        replace(
            node,
            name=names[node.name],
            parents=tuple(names[parent] for parent in node.parents),
            title="",
            column=node.column if names[node.name] == node.name else "",
        )
        for node in copied.nodes
    ]
    right = max((x for x, _ in document.centres.values()), default=None)
    left = min(x for x, _ in copied.centres.values())
    shift = 0 if right is None else right - left + nodes[0].size[0] + 40
    return adding(document, nodes, [(x + shift, y) for x, y in copied.centres.values()])


def checked_name(typed: str, others: Sequence[str]) -> str:
    name = " ".join(typed.split())
    if not name:
        raise Problem("A name cannot be empty.")
    if name in others:
        raise Problem("The name “{name}” is taken. Choose another.", name=name)
    return name


def _with_parents(document: NetworkDocument, node: Node, wanted: Sequence[str]) -> Node:
    kept = [parent for parent in node.parents if parent in wanted]
    parents = (*kept, *(parent for parent in wanted if parent not in kept))
    if parents == node.parents:
        return node
    shape = [len(document.by_name[name].states) for name in (*parents, node.name)]
    if len(parents) > len(kept):
        check_table_size(node.name, shape)
    if node.noisy_or:
        known = dict(zip(node.parents, node.noisy_or.causes, strict=True))
        causes = tuple(known.get(name) or new_cause(document.by_name[name]) for name in parents)
        noisy = replace(node.noisy_or, causes=causes)
        return replace(node, parents=parents, cpt=flat(noisy.table(shape[:-1])), noisy_or=noisy)
    if (table := typed_table(document, node.name)) is None:
        return replace(node, parents=parents)
    gone = tuple(axis for axis, parent in enumerate(node.parents) if parent not in kept)
    # Equal rows come back to the digit, so drawing an arc and deleting it changes nothing.
    table = np.where(table.min(gone) == table.max(gone), table.min(gone), table.mean(gone))
    table = np.expand_dims(table, tuple(range(len(kept), len(parents))))
    return replace(node, parents=parents, cpt=flat(np.broadcast_to(table, shape)))


def searched(
    document: NetworkDocument, arcs: Sequence[Arc], start: Sequence[Arc] | None = None
) -> NetworkDocument:
    """With the arcs that a search found. A node that gets other parents is fitted from the data."""
    changed = {child for _, child in {*document.arcs} ^ {*arcs}}
    fitted = with_cpts(document, dict.fromkeys(n for n in document.by_name if n in changed))
    study = replace(document.study, search_start=None if start is None else tuple(start), rounds=())
    return replace(with_arcs(fitted, arcs), study=study)


def with_finding(document: NetworkDocument, name: str, new: Finding | None) -> NetworkDocument:
    """In place of what was known of the node."""
    if new and new.kind == "excluded" and len(new.states) == len(document.by_name[name].states):
        raise Problem("Every state of “{node}” is excluded. Leave it one.", node=name)
    found = {finding.node: finding for finding in document.findings} | {name: new}
    return replace(document, findings=tuple(f for f in found.values() if f and f.states))


def toggling(document: NetworkDocument, clicked: Finding) -> NetworkDocument:
    """A click on a state sets it, and a second clears it. Exclusions add up."""
    old = document.finding(clicked.node)
    if old and old.kind == clicked.kind == "excluded":
        chosen = {*old.states} ^ {*clicked.states}
        states = tuple(s for s in document.by_name[old.node].states if s in chosen)
        return with_finding(document, old.node, replace(old, states=states))
    return with_finding(document, clicked.node, None if clicked == old else clicked)


def hiding(document: NetworkDocument, names: Collection[str], hidden: bool) -> NetworkDocument:
    """These nodes set their columns aside, or read them again. EM fits a hidden one."""
    fitted = with_cpts(document, dict.fromkeys(names)) if hidden else document
    nodes = tuple(replace(n, hidden=hidden) if n.name in names else n for n in fitted.nodes)
    study = replace(document.study, filled_by=document.arcs, rounds=())
    return replace(fitted, nodes=nodes, study=study)


def filled_anew(document: NetworkDocument) -> NetworkDocument:
    """With every row scored, and the gaps filled from the graph as it stands."""
    return replace(document, missing="em", study=replace(document.study, filled_by=document.arcs))


def at_round(
    document: NetworkDocument, rounds: Sequence[tuple[Arc, ...]], index: int
) -> NetworkDocument:
    """With the graph of this round of structural EM, which then fills the gaps."""
    found = searched(document, rounds[index])
    return replace(found, study=replace(found.study, rounds=tuple(rounds), filled_by=rounds[index]))


def with_target(document: NetworkDocument, name: str) -> NetworkDocument:
    """Or with none, for an empty name."""
    node = document.by_name.get(name)
    state = node.states[node.positive] if node else ""
    return replace(document, study=replace(document.study, target=name, target_state=state))


def watching(document: NetworkDocument, names: Sequence[str]) -> NetworkDocument:
    """These nodes join the watch list or, if all are on it, leave it."""
    old = document.study.watched
    left = tuple(name for name in old if name not in names)
    watched = left if set(names) <= set(old) else tuple(dict.fromkeys([*old, *names]))
    return replace(document, study=replace(document.study, watched=watched))


def with_tier(
    document: NetworkDocument, names: Collection[str], place: float | None
) -> NetworkDocument:
    """As `Constraints.placing`."""
    rules = document.study.constraints.among(document.by_name).placing(names, place)
    rules.check()
    return replace(document, study=replace(document.study, constraints=rules))
