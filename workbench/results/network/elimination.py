"""Variable elimination: the sum that is left, and the factor that each step makes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from workbench.engine.message import Message, Words, some
from workbench.engine.network.inference.elimination import Elimination, Potential, eliminate
from workbench.engine.network.inference.evidence import Allowed, impossible
from workbench.engine.network.model import Arc, Network
from workbench.engine.network.notation import event
from workbench.results.diagram import ArcStyle
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid
from workbench.results.notation import typeset
from workbench.results.parts import Group, Maths, Panel, footnote
from workbench.results.result import Result, Steps
from workbench.results.secrets import Part

from .board import Board
from .names import asked
from .overlay import Overlay

_MOST_NAMED = 5
_NOW = "series1"


def elimination(board: Board, network: Network, query: str, allowed: Allowed) -> Result:
    """The steps are the start, one for each node that is summed out, and the answer."""
    inputs, subject = board.inputs, (network.arcs, query, allowed)
    run = inputs.work(
        Message("Summing out the nodes"), eliminate, network, query, allowed, subject=subject
    )
    if run.normaliser.log == -np.inf:
        raise impossible()
    last = len(run.made) + 1
    index = inputs.place_among(last + 1, inputs.view.study.elimination_step)[0]
    stage, made = min(index, last - 1), run.made[index - 1] if 0 < index < last else None
    left = Message("What is left")
    lines: list[Part] = [Maths(typeset(run.expression(stage)), 14)]
    if made:
        lines[:0] = Maths(typeset(run.definition(made)), 14), footnote(left)
    lines.append(footnote(Message("e stands for the evidence.") if allowed and not made else ""))
    sums = Panel([Group(lines)], title=Message("This step") if made else left)
    table = partial(TermGrid, Message("Factor"), least_rows=2)
    found = _factor(run, made, table) if made else (_answer if index else _start)(run, query, table)
    steps = Steps(
        last + 1, partial(_name_of, run), Message("Only the query is left."), index, "elimination"
    )
    found = replace(found, panels={"sums": sums, **found.panels}, steps=steps)
    return board.result(found, _overlay(run, query, stage, made))


def _start(run: Elimination, query: str, table: Callable[..., TermGrid]) -> Result:
    names = some(run.barren, _MOST_NAMED)
    words = Message("Left out, as no ancestor of the query or the evidence: {names}", names=names)

    def line(index: int) -> list[CellLike]:
        made = run.made[index]
        return [made.node, ", ".join(made.nodes) or "—", Cell(f"{made.logs.size:,}", align="right")]

    rows = LazyRows(len(run.made), line)
    grid = table([Message("Sum out"), Message("Leaves"), Message("Entries")], rows)
    parts = [footnote(words if run.barren else ""), grid]
    return Result(
        Message("{n:# node|# nodes} to sum out for {query}", n=len(run.made), query=query),
        Message("each step multiplies the factors of one node, and adds over its states"),
        panels={
            "factor": Panel(
                parts, title=Message("The order"), aside=Message("fewest new edges first")
            )
        },
    )


def _factor(run: Elimination, factor: Potential, table: Callable[..., TermGrid]) -> Result:
    def line(index: int) -> list[CellLike]:
        at = run.assignment(factor, index)
        return [*(run.network[n].states[code] for n, code in at.items()), run.entry(factor, at)]

    grid = table([*factor.nodes, Message("Value")], LazyRows(factor.logs.size, line))
    return Result(
        Message("Summing out {node}", node=factor.node),
        Message(
            "{n:# factor becomes|# factors become} one, of {size:# entry|# entries}",
            n=len(factor.inputs),
            size=factor.logs.size,
        ),
        panels={"factor": Panel([footnote(), grid], title=Message("The new factor"))},
        suggested=run.entry(factor, run.assignment(factor, 0)),
    )


def _answer(run: Elimination, query: str, table: Callable[..., TermGrid]) -> Result:
    states = run.network[query].states
    answers = [run.posterior(code) for code in range(len(states))]
    if run.allowed:
        remark = Message("Divide by the sum, which is the probability of the evidence.")
        rows: list[list[CellLike]] = [
            [state, run.joint(code), Cell(answers[code], bold=True)]
            for code, state in enumerate(states)
        ]
        rows.append([Message("sum"), run.normaliser, ""])
        grid = table(
            [query, Message("with the evidence"), Message("given the evidence")],
            rows,
            rules=[len(states)],
        )
    else:
        remark = Message("With no evidence, the product sums to 1 as it stands.")
        grid = table([query, Message("Probability")], list(zip(states, answers, strict=True)))
    name = asked(event([(query, states[0])]), bool(run.allowed))
    return Result(
        Message("{name} = {value}", name=name, value=answers[0]),
        Message("exact, by variable elimination"),
        panels={"factor": Panel([footnote(remark), grid], title=Message("The answer"))},
        suggested=answers[0],
    )


def _name_of(run: Elimination, index: int) -> Words:
    if 0 < index <= len(run.made):
        return Message("Node {n} of {total}", n=index, total=len(run.made))
    return Message("The answer") if index else Message("At the start")


def _overlay(run: Elimination, query: str, stage: int, made: Potential | None) -> Overlay:
    gone = {*run.barren, *(each.node for each in run.made[: stage - (made is not None)])}
    nodes: dict[str, tuple[str, Words]] = {query: ("accent", Message("query"))}
    arcs = {}
    if made:
        nodes[made.node] = _NOW, Message("sum out")
        for other in made.nodes:
            arc = (
                (other, made.node)
                if other in run.network[made.node].parents
                else (made.node, other)
            )
            real = arc[0] in run.network[arc[1]].parents
            arcs[arc] = ArcStyle(_NOW, dashed=not real, width=2.6, directed=real)
    faded: list[str | Arc] = [*gone, *(arc for arc in run.network.arcs if not gone.isdisjoint(arc))]
    return Overlay(nodes, arcs, frozenset(faded))
