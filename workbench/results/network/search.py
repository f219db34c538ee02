"""The Search view: the best next edits, greedy search to watch, and a learned graph's errors."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.equivalence import compare, reversible_arcs
from workbench.engine.network.learning.moves import NOISE
from workbench.engine.network.learning.score_terms import ScoreTerms, change_term
from workbench.engine.network.learning.scoring import NAMES, Scorer
from workbench.engine.network.learning.search import ArcEdit, GreedyStep, Search
from workbench.engine.network.model import Arc
from workbench.engine.term import Term
from workbench.results.action import Action
from workbench.results.diagram import ArcStyle
from workbench.results.display import Tinted
from workbench.results.grid import Cell, CellLike, TermGrid, fitted
from workbench.results.memo import Pending
from workbench.results.parts import Listed, Listing, Panel, Prose, footnote
from workbench.results.result import Remark, Result, Steps, failure
from workbench.results.secrets import secret, secretly
from workbench.results.view import stack
from workbench.workspace.network.document import NetworkDocument

from .board import Board
from .model import NetworkInputs, gaps_for, scorer_for
from .names import LENGTHS, shortened_arc
from .overlay import Overlay
from .rounds import round_of, round_steps, rounds_panel, score_curve
from .scored_rows import few_rows, rows_aside, rows_remarks

LAYOUT = stack(("errors", 0), ("edits", 4), ("curve", 3))
NO_TABLE = Message("The search needs data. Choose a table, or sample rows from this network.")
_RIGHT, _REVERSED, _EXTRA, _MISSING = "good", "series3", "bad", "neutral"
_MOST_LABELLED = 15


Styles = dict[Arc, ArcStyle]


def search(board: Board) -> Result:
    """The steps of the search are edits of the graph itself, so every other view follows them."""
    inputs, document = board.inputs, board.inputs.document
    free = inputs.recall(reversible_arcs, document.arcs)
    styles, panels = dict.fromkeys(free, ArcStyle("accent", dashed=True, width=2)), {}
    words = Message("Dashed arcs score the same reversed: the data cannot decide their direction.")
    legend = secret(footnote(words if free else ""))
    sampled = inputs.table is not None and document.table == document.study.sampled_table
    if sampled:
        styles, errors = _errors(document, free)
        panels["errors"] = secret(errors)
    no_edits = {**panels, "edits": _edits(_grid([], []), legend)}
    if inputs.table is None:
        no_edits = panels
        board.remarks += [secret(Remark(words))] if free else []
    try:
        board.remarks += few_rows(inputs)
        if (scorer := scorer_for(inputs)) is None or not document.nodes:
            found = replace(_nothing(inputs), panels=no_edits)
        else:
            return _step(board, search_of(inputs, scorer), styles, panels, legend)
    except Pending:
        found = Result(panels=panels, status="pending")
    except Problem as problem:
        found = replace(failure(problem), panels=no_edits)
    return board.result(found, Overlay(arcs=styles), Overlay())


def search_of(inputs: NetworkInputs, scorer: Scorer) -> Search:
    """The view and the commands share it, and so what it has counted."""
    document = inputs.document
    return inputs.recall(Search, scorer, document.criterion, document.study.constraints)


def run_of(inputs: NetworkInputs, found: Search) -> tuple[Sequence[GreedyStep], int]:
    """The run that began at `search_start` if the graph lies on it, or else one from here."""
    document, work = (
        inputs.document,
        partial(inputs.work, Message("Searching"), Search.greedy_steps),
    )
    arcs, start = set(document.arcs), document.study.among(found.nodes).search_start
    if start is not None:
        steps = work(found, start, slot="watched")
        for index, step in enumerate(steps):
            if set(step.arcs) == arcs:
                return steps, index
    return work(found, document.arcs, slot="onward"), 0


def _step(
    board: Board, found: Search, styles: Styles, panels: dict[str, Panel], legend: Prose
) -> Result:
    document, scorer = board.inputs.document, found.scorer
    (steps, index), name = run_of(board.inputs, found), NAMES[document.criterion]
    step, remarks = steps[index], rows_remarks(scorer, document)
    if set(step.arcs) != set(document.arcs):
        words = Message("The graph breaks a constraint. The search starts by mending that.")
        mend = Message("Mend it"), Action("take_arcs", steps, step.arcs, Message("Mend it"))
        remarks.insert(0, Remark(words, "warning", [mend]))
    now = ScoreTerms(scorer, scorer.parents(step.arcs), document.convention)

    def change(edit: ArcEdit) -> Term:
        path = f"edit/{edit.kind}/{'/'.join(edit.arc)}"
        after = replace(now, parents=scorer.parents(edit.applied(step.arcs)), prefix=path)
        return change_term(now, after, document.criterion, path)

    def line(length: int, edit: ArcEdit) -> list[Cell]:
        apply = Action("take_arcs", steps, edit.applied(step.arcs), edit.words)
        cell = Cell(changes[edit])
        short = replace(edit, arc=shortened_arc(board.inputs, edit.arc, length))
        return [
            Cell(short.words, color="accent", tip=edit.words, click=apply),
            secretly(cell, color="good", bold=True) if edit.change < -NOISE else cell,
        ]

    def listed(edits: Sequence[ArcEdit]) -> Panel:
        def make(length: int) -> TermGrid:
            return _grid([f"Δ{name}"], [line(length, edit) for edit in edits])

        return _edits(fitted(edits, LENGTHS, make), legend)

    changes, score = {edit: change(edit) for edit in step.edits}, now.score(document.criterion)
    best = step.edits[0] if step.edits and step.edits[0].change < -NOISE else None
    aside: Words = Message("no single edit improves it")
    beside_errors = "errors" in panels
    if best:
        aside = Message("best next: {edit}, {change}", edit=best.words, change=changes[best])
        styles = styles if beside_errors else styles | _proposal(best, changes[best], name)
    # The order would give the best edit away.
    unordered = partial(listed, sorted(step.edits, key=lambda edit: edit.arc))
    panels = panels | {"edits": secret(listed(step.edits), instead=unordered)}
    last = Message("No single edit improves the score.")
    run = Steps(len(steps), partial(_name_of, len(steps) - 1), last, index, "search")
    if (gaps := gaps_for(board.inputs)) and (place := round_of(document)) is not None:
        panels["curve"] = rounds_panel(board.inputs, gaps, place)
        run = round_steps(document.study.rounds, place)
    elif len(steps) > 1 and not beside_errors:
        scores = [document.convention.show(each.score, document.criterion) for each in steps]
        title, click = Message("Greedy search"), Action("go_to_edit")
        curve = score_curve(title, scores, index, Message("edits"), name, click)
        panels["curve"] = Panel([curve], title=title)
    if scorer.has_few_rows:
        aside = rows_aside(now, aside)
    plain = Result(
        Message("{name} {score}", name=name, score=score),
        board.aside or aside,
        panels=panels,
        remarks=remarks,
        suggested=board.cost.change if board.cost else score,
        steps=run,
    )
    plain = board.result(plain, Overlay(arcs=styles), Overlay())
    return secretly(plain, suggested=changes[best]) if best and not board.cost else plain


def _grid(header: Sequence[CellLike], rows: Sequence[Sequence[CellLike]]) -> TermGrid:
    header = [Message("Next edit"), *header]
    return TermGrid(Message("Best next edits"), header, rows, stretch=[0], least_rows=3)


def _edits(grid: TermGrid, legend: Prose) -> Panel:
    return Panel([grid, legend], title=grid.name, aside=Message("click one to apply it"))


def _errors(document: NetworkDocument, free: Collection[Arc]) -> tuple[Styles, Panel]:
    true = [arc for arc in document.study.true_arcs if all(n in document.by_name for n in arc)]
    found = compare(true, document.arcs)
    counts = Message(
        "{right}, {missing}, {extra}, {reversed}",
        right=Tinted(Message("{n} right", n=len(found.right)), _RIGHT),
        missing=Message("{n} missing", n=len(found.missing)),
        extra=Tinted(Message("{n} extra", n=len(found.extra)), _EXTRA),
        reversed=Tinted(Message("{n} reversed", n=len(found.reversed)), _REVERSED),
    )
    if found.undecidable:
        counts = Message(
            "{counts} (of which no data could decide {n})",
            counts=counts,
            n=len(found.undecidable),
        )
    groups: list[tuple[Sequence[Arc], str, Words]] = [
        (found.right, _RIGHT, ""),
        (found.reversed, _REVERSED, Message("reversed")),
        (found.extra, _EXTRA, Message("extra")),
        (found.missing, _MISSING, Message("missing")),
    ]
    # On a large graph the labels would cover each other, so the arcs are listed instead.
    listed = len(document.nodes) > _MOST_LABELLED
    items = [
        Listed(label, [" → ".join(arc) for arc in arcs], color)
        for arcs, color, label in groups[1:]
        if arcs
    ]
    styles = {
        arc: ArcStyle(color, arc in free, "" if listed else label, 1 if color == _MISSING else 2.4)
        for arcs, color, label in groups
        for arc in arcs
    }
    parts = [Prose(counts), *[Listing(items)] * (listed and bool(items))]
    return styles, Panel(parts, title=Message("Against the true graph"))


def _nothing(inputs: NetworkInputs) -> Result:
    if inputs.table is not None:
        return Result(Message("No nodes yet"), Message("Learn takes all the columns"))
    remedies = [(Message("Sample now"), Action("sample"))] if inputs.document.nodes else []
    return Result(Message("No data to search"), remarks=[Remark(NO_TABLE, "info", remedies)])


def _name_of(last: int, index: int) -> Words:
    return Message("Edit {n} of {total}", n=index, total=last) if index else Message("At the start")


def _proposal(edit: ArcEdit, change: Term, name: str) -> Styles:
    label = Message("{name} {score}", name=name, score=change)
    if edit.kind == "remove":
        label = Message("remove: {change}", change=label)
    elif edit.kind == "reverse":
        label = Message("reverse: {change}", change=label)
    return {edit.arc: ArcStyle("good", dashed=edit.kind == "add", label=label, width=2.6)}
