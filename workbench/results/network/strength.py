"""The Arc strength view: how often each arc is learned again from resampled rows."""

from workbench.engine.message import Message, Words
from workbench.engine.network.learning.bootstrap import Strengths
from workbench.engine.network.model import Arc
from workbench.engine.term import Term
from workbench.results.action import Action
from workbench.results.diagram import ArcStyle
from workbench.results.display import Tinted
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid, fitted
from workbench.results.memo import Pending
from workbench.results.parts import Panel, footnote
from workbench.results.result import Result
from workbench.results.secrets import secret
from workbench.results.view import stack

from .board import Board, thickness
from .model import NetworkInputs, strengths_of
from .names import LENGTHS, node_gists, shortened, shortened_arc
from .overlay import Overlay
from .scored_rows import few_rows

LAYOUT = stack(("arcs", 1))
_NEW, _WEAK = "good", "bad"


def arc_strength(board: Board) -> Result:
    """The canvas shows the averaged network, and the graph's own arcs that fall short of it."""
    inputs, document = board.inputs, board.inputs.document
    board.remarks += few_rows(inputs)
    try:
        found, averaged = averaged_of(inputs)
    except Pending:
        words = Message("Learning from {n:# resample|# resamples}…", n=document.study.resamples)
        return Result(words, status="pending")
    own, strong = set(document.arcs), {*map(frozenset, averaged)}
    weak = [arc for arc in document.arcs if frozenset(arc) not in strong]
    styles = {arc: ArcStyle(_WEAK, True, width=thickness(found, arc)) for arc in weak}
    for arc in averaged:
        decided = found.is_decided(arc)
        known = arc in own or (not decided and arc[::-1] in own)
        styles[arc] = ArcStyle(
            "neutral" if known else _NEW, width=thickness(found, arc), directed=decided
        )
    legend = Message(
        "A thicker arc is stronger, and one with no head has no clear direction. "
        "{new} arcs are new or reversed, and {weak} ones of yours fall short.",
        new=Tinted(Message("Green"), _NEW),
        weak=Tinted(Message("dashed"), _WEAK),
    )
    arcs = _listed(found, [*averaged, *weak])
    # Long names take a line each before they are cut, but a slide has no lines to spare.
    forms = [(LENGTHS[0], False), *((length, not inputs.projecting) for length in LENGTHS)]
    grid = fitted(found, forms, lambda form: _grid(inputs, found, arcs, styles, *form))
    aside: Words = Message("{n:# resample|# resamples}", n=found.resamples)
    panel = Panel([grid, footnote(legend)], title=grid.name, aside=aside)
    if own:
        aside = Message(
            "{n} of your {total} are among them", n=len(own) - len(weak), total=len(own)
        )
    selected = {*(inputs.view.selected_arc or ())}
    first = next((arc for arc in arcs if {*arc} == selected), arcs[0] if arcs else None)
    result = Result(
        Message(
            "{n:# arc has|# arcs have} a strength of {threshold} or more",
            n=len(averaged),
            threshold=float(document.study.threshold),
        ),
        board.aside or aside,
        panels={"arcs": secret(panel)},
        suggested=first and found.strength_term(first),
    )
    omitted = [arc for arc in document.arcs if arc not in styles]
    return board.result(result, Overlay(arcs=styles, omitted=omitted), Overlay())


def averaged_of(inputs: NetworkInputs) -> tuple[Strengths, list[Arc]]:
    document, found = inputs.document, strengths_of(inputs)
    assert found
    arguments = found, document.study.threshold, document.study.constraints, document.arcs
    label, subject = Message("Averaging the graphs"), (found, document.arcs)
    return found, inputs.work(label, Strengths.averaged, *arguments, subject=subject)


def _listed(found: Strengths, drawn: list[Arc]) -> list[Arc]:
    """Every pair that was ever joined or is drawn, strongest first, pointing as it is drawn."""
    pairs = {frozenset(arc): arc for arc in (*found.edges, *drawn)}
    return list(pairs.values())


def _grid(
    inputs: NetworkInputs,
    found: Strengths,
    arcs: list[Arc],
    styles: dict[Arc, ArcStyle],
    length: int,
    stacked: bool,
) -> TermGrid:
    """A `stacked` arc has its second node on a line of its own."""
    each, briefs = 1 + stacked, node_gists(inputs)

    def line(index: int) -> list[CellLike]:
        arc, second = arcs[index // each], index % each
        style = styles.get(arc, ArcStyle("muted"))
        sign = " → " if found.is_decided(arc) or not found.joined(arc) else " — "
        if stacked:
            words = f"  {sign}" * second + shortened(
                arc[second], length, briefs.get(arc[second], "")
            )
        else:
            words = sign.join(shortened_arc(inputs, arc, length))
        name = Cell(
            words,
            color="" if style.color == "neutral" else style.color,
            bold=arc == inputs.view.selected_arc,
            tip=" → ".join(arc),
            click=Action("show_arc", arc),
        )
        if second:
            return [name]
        direction = found.direction_term(arc) if found.joined(arc) else Cell("—", align="right")
        return [name, found.strength_term(arc), direction]

    def find(path: str) -> Term | None:
        places = (i for i, (a, b) in enumerate(arcs) if path.endswith(f"/{a}/{b}"))
        cells = (cell for place in places for cell in line(place * each))
        return next((cell for cell in cells if isinstance(cell, Term) and cell.path == path), None)

    strong = sum(found.strength(arc) >= inputs.document.study.threshold for arc in arcs)
    header: list[CellLike] = [
        Message("Arc"),
        Cell(Message("strength"), tip=Message("The share of the resamples that join the two")),
        Cell(Message("direction"), tip=Message("Of those, the share that point this way")),
    ]
    rows = LazyRows(len(arcs) * each, line, find)
    return TermGrid(
        Message("Arc strength"), header, rows, rules=[strong * each], stretch=[0], least_rows=4
    )
