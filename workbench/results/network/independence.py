"""The Independence view: d-separation with its paths, the Markov blanket and the moral graph."""

from collections.abc import Sequence
from contextlib import suppress

from workbench.engine.message import Message, Problem, Words, some
from workbench.engine.network.graph import markov_blanket, marriages
from workbench.engine.network.inference.dependence import MOST_STATES, dependence
from workbench.engine.network.inference.evidence import allowed_codes
from workbench.engine.network.inference.findings import evidence_of
from workbench.engine.network.model import Arc
from workbench.engine.network.notation import event
from workbench.engine.network.separation import Path, Separation, follow_paths
from workbench.results.action import Action, showing
from workbench.results.colors import series
from workbench.results.diagram import ArcStyle
from workbench.results.grid import TermGrid
from workbench.results.memo import Pending
from workbench.results.parts import Listed, Listing, Panel, Prose
from workbench.results.result import Result
from workbench.results.secrets import secret
from workbench.results.view import stack
from workbench.workspace.network.analysis import Analysis
from workbench.workspace.network.document import Node

from .board import Board
from .model import NetworkInputs, fitted_of
from .overlay import Overlay

LAYOUT = stack(("list", 1), ("numbers", 0))
_PICKED, _KNOWN, _OPEN, _BLOCKED = "accent", "muted", "good", "bad"
_ADDED = "series1"
_MOST_NAMED, _MOST_LISTED = 4, 200


_CLICK = Action("ask_about")
_MOST_JUNCTIONS = 12
"""Of a longer path, those that block it come first."""


def independence(board: Board) -> Result:
    inputs = board.inputs
    if len(inputs.document.nodes) < 2:
        words = Message("Independence needs two nodes"), Message("add them in Beliefs")
        return board.result(Result(*words, panels={"list": _list(Message("Paths"))}))
    study = question_of(inputs)
    if inputs.view.study.question == "paths":
        return _paths(board, study)
    return (
        _blanket(board, study.first) if inputs.view.study.question == "blanket" else _moral(board)
    )


def question_of(inputs: NetworkInputs) -> Analysis:
    return inputs.recall(_among, inputs.document.study, inputs.document.nodes)


def _among(study: Analysis, nodes: Sequence[Node]) -> Analysis:
    return study.among([node.name for node in nodes])


def _list(
    title: Words, items: Sequence[Listed] = (), empty: Words = "", aside: Words = ""
) -> Panel:
    return Panel([Listing(items, empty)], title=title, aside=aside)


def _paths(board: Board, study: Analysis) -> Result:
    inputs, arcs, title = board.inputs, board.inputs.document.arcs, Message("Paths")
    marked: dict[str, tuple[str, Words]] = {n: (_KNOWN, Message("known")) for n in study.known}
    marked |= {study.first: (_PICKED, "X"), study.second: (_PICKED, "Y")}
    plain = Overlay(dict(marked), click=_CLICK)
    try:
        found = inputs.work(
            Message("Following the paths"),
            follow_paths,
            arcs,
            study.first,
            study.second,
            study.known,
        )
    except Pending:
        return board.result(Result(status="pending"), plain)
    paths, chosen = [*found.open, *found.blocked], inputs.view.study.path
    styles: dict[Arc, ArcStyle] = {}
    for path in reversed(paths[chosen : chosen + 1] if 0 <= chosen < len(paths) else paths):
        style = ArcStyle(_OPEN, width=3.4) if path.is_open else ArcStyle(_BLOCKED, dashed=True)
        styles |= dict.fromkeys(path.arcs, style)
        for junction in path.junctions:
            if not junction.is_open and junction.node not in marked:
                marked[junction.node] = _BLOCKED, Message("blocks")
            elif not junction.is_open and junction.known:
                marked[junction.node] = _BLOCKED, Message("known")
    overlay = Overlay(marked, styles, [arc for arc in arcs if arc not in styles], click=_CLICK)
    items = [
        _entry(path, index == chosen, showing("study.path", -1 if index == chosen else index))
        for index, path in enumerate(paths)
    ]
    counts = Message("{a} open, {b} blocked", a=len(found.open), b=len(found.blocked))
    aside = counts if found.complete else Message("the shortest of many")
    listing = _list(title, items, Message("No path joins the two nodes."), aside)
    asking = _list(title, empty=Message("Which paths are open?"))
    panels = {"list": secret(listing, instead=asking), **_in_numbers(inputs, study)}
    return board.result(
        Result(_verdict(study, found), _given(study.known), panels=panels), overlay, plain
    )


def _in_numbers(inputs: NetworkInputs, study: Analysis) -> dict[str, Panel]:
    """The graph has answered already, so tables that are unsound or too large cost nothing."""
    with suppress(Pending, Problem):
        network = fitted_of(inputs).checked()
        observed = allowed_codes(network, evidence_of(network, inputs.document.findings))
        question = network, study.first, study.second, study.known, observed
        if found := inputs.peek(Message("Checking in numbers"), dependence, *question):
            given = Message("given {states}", states=event(found.given)) if found.given else ""
            header = [study.second, f"P({event([(study.first, found.state)])} | {study.second})"]
            grid = TermGrid(Message("In numbers"), header, found.beliefs, snug=True)
            size = len(network[study.second].states)
            part = size > MOST_STATES and Message(
                "Only the first {n} of {all} states are tried.", n=MOST_STATES, all=size
            )
            parts = [grid, Prose(part or "", "muted")]
            return {"numbers": Panel(parts, title=grid.name, aside=given)}
    return {}


def _blanket(board: Board, node: str) -> Result:
    document, name = board.inputs.document, Message("Markov blanket")
    groups = markov_blanket(document.arcs, node)
    marked: dict[str, tuple[str, Words]] = {node: (_PICKED, "X")}
    plain, items = Overlay(dict(marked), click=_CLICK), []
    titles = Message("Its parents"), Message("Its children"), Message("Their other parents")
    tags = Message("parent"), Message("child"), Message("co-parent")
    for names, title, tag, color in zip(groups, titles, tags, map(series, (1, 2, 3)), strict=True):
        marked |= dict.fromkeys(names, (color, tag))
        items.append(
            Listed(
                title,
                [Message("{names}", names=some(names, _MOST_LISTED)) if names else Message("none")],
                color,
            )
        )
    inside = {node, *groups[1]}
    faded: list[str | Arc] = [each for each in document.by_name if each not in marked]
    faded += [arc for arc in document.arcs if arc[1] not in inside]
    asking = _list(name, empty=Message("Which nodes shield this one?"))
    found = Result(
        Message(
            "The Markov blanket of {node} has {n:# node|# nodes}",
            node=node,
            n=sum(map(len, groups)),
        ),
        Message("given them, it is independent of the rest"),
        panels={"list": secret(_list(name, items, aside=node), instead=asking)},
    )
    return board.result(found, Overlay(marked, faded=faded, click=_CLICK), plain)


def _moral(board: Board) -> Result:
    added, title = marriages(board.inputs.document.arcs), Message("Added edges")
    items = [
        Listed(f"{a} — {b}", [Message("Both are parents of {node}.", node=child)], _ADDED)
        for (a, b), child in added.items()
    ]
    listing = _list(title, items, Message("No two parents are left to join."))
    asking = _list(title, empty=Message("Which parents must be joined?"))
    found = Result(
        Message("The moral graph adds {n:# edge|# edges}", n=len(added)),
        Message("join the parents of each child, then drop the arrows"),
        panels={"list": secret(listing, instead=asking)},
    )
    styles = dict.fromkeys(added, ArcStyle(_ADDED, dashed=True, width=2.6))
    return board.result(found, Overlay(arcs=styles, undirected=True), Overlay())


def _verdict(study: Analysis, found: Separation) -> Message:
    if found.separated:
        return Message("{x} and {y} are d-separated", x=study.first, y=study.second)
    return Message("{x} and {y} are not d-separated", x=study.first, y=study.second)


def _given(known: tuple[str, ...]) -> Message:
    if len(known) > _MOST_NAMED:
        return Message("given {n} known nodes", n=len(known))
    return Message("given {states}", states=known) if known else Message("with nothing known")


def _entry(path: Path, chosen: bool, click: Action) -> Listed:
    junctions = path.junctions
    if long := len(junctions) > _MOST_JUNCTIONS:
        junctions = tuple(sorted(junctions, key=lambda each: each.is_open)[:_MOST_JUNCTIONS])
    lines = tuple(junction.words for junction in junctions)
    rest = Message("… and {n} more", n=len(path.junctions) - len(junctions))
    lines += (rest,) * long
    return Listed(
        f"{path.nodes[0]} … {path.nodes[-1]}" if long else str(path),
        lines or (Message("An arc joins them, and nothing can block it."),),
        _OPEN if path.is_open else _BLOCKED,
        Message("open") if path.is_open else Message("blocked"),
        [index for index, junction in enumerate(junctions) if not junction.is_open],
        chosen,
        click,
    )
