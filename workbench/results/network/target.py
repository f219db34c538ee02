"""The Target view: its belief, the observation that would tell most, and what each finding did."""

from collections.abc import Callable
from dataclasses import replace

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.inference.belief_terms import BeliefTerms
from workbench.engine.network.inference.findings import Finding
from workbench.engine.network.inference.sensitivity import change_term, information, without_each
from workbench.engine.network.notation import event
from workbench.engine.term import Term
from workbench.results.grid import Cell, CellLike, LazyRows, SignedBar, TermGrid, fitted
from workbench.results.memo import Pending
from workbench.results.parts import Panel, footnote
from workbench.results.result import Result
from workbench.results.secrets import secret
from workbench.results.view import down
from workbench.workspace.network.document import NetworkDocument, Node

from . import watch
from .board import Board
from .model import NetworkInputs, beliefs_of, fitted_of, prior_beliefs_of
from .names import LENGTHS, node_cell

LAYOUT = down("network.target", ("next", 3), ("findings", 2), ("watch", 2))
_NAMED_FINDINGS, _MOST_LETTERS = 3, 48
_NEXT, _FINDINGS = Message("Observe next"), Message("What each finding does")


def target_view(board: Board) -> Result:
    """Each part shows what it can, so that one slow or failed result holds up no other."""
    inputs, document = board.inputs, board.inputs.document
    try:
        found = target_headline(inputs) or Result()
    except Problem:
        # The board tells why, and the canvas stays clear for the evidence to be mended.
        return Result(Message("No beliefs"), status="empty")
    parts: list[tuple[str, Words, Callable[[NetworkInputs], Panel], object]] = [
        ("next", _NEXT, _next, True),
        ("findings", _FINDINGS, _findings, document.findings),
        ("watch", watch.TITLE, _watch, watch.watched_nodes(document)),
    ]
    panels: dict[str, Panel] = {}
    for key, title, make, wanted in parts:
        try:
            panels |= {key: make(inputs)} if wanted else {}
        except Pending:
            board.pending = True
        except Problem as problem:
            panels[key] = Panel([footnote(problem.message)], title=title)
    return replace(found, aside=board.aside or found.aside, panels=panels)


def target_headline(inputs: NetworkInputs) -> Result | None:
    document = inputs.document
    if not (node := document.target):
        return None
    code = target_code(document, node)
    found, aside = belief_headline(inputs, node, code), Message("click a state to add evidence")
    if document.findings:
        before = prior_beliefs_of(inputs).belief(node.name, code)
        aside = Message("{p} before the evidence", p=before)
    return replace(found, aside=aside)


def belief_headline(inputs: NetworkInputs, node: Node, code: int) -> Result:
    terms, known = beliefs_of(inputs), ", ".join(map(str, inputs.document.findings))
    asked: Words = event([(node.name, node.states[code])])
    if known:
        short = len(inputs.document.findings) <= _NAMED_FINDINGS and len(known) <= _MOST_LETTERS
        asked = Message("{a} | {b}", a=asked, b=known if short else Message("the evidence"))
    term = inputs.recall(BeliefTerms.belief, terms, node.name, code)
    sign = "≈" if terms.beliefs.samples else "="
    return Result(Message("P({event}) {sign} {p}", event=asked, sign=sign, p=term), suggested=term)


def target_code(document: NetworkDocument, node: Node) -> int:
    state = document.study.target_state
    return node.states.index(state) if state in node.states else node.positive


def _next(inputs: NetworkInputs) -> Panel:
    target, now = inputs.document.study.target, beliefs_of(inputs)
    subject = target, inputs.document.nodes
    found = inputs.work(Message("Ranking the nodes"), information, now, target, subject=subject)
    forced = {finding.node for finding in inputs.document.findings if finding.kind == "forced"}
    names = [name for name in found.by_node if name not in forced]
    if len(found.given) < 2:
        return Panel([footnote(Message("The target is certain already."))], title=_NEXT)
    if not names:
        return Panel([footnote(Message("Every other node is observed."))], title=_NEXT)
    if not any(target in arc for arc in inputs.document.arcs):
        words = Message(
            "The target has no arc, so nothing tells of it. Learn or draw some in Beliefs."
        )
        return Panel([footnote(words)], title=_NEXT)

    def find(path: str) -> Term | None:
        name = path.partition("/")[2]
        terms = (found.term(name), found.share(name)) if name in found.by_node else ()
        return next((term for term in terms if term.path == path), None)

    def ranked(names: list[str]) -> Panel:
        def make(length: int) -> TermGrid:
            def line(index: int) -> list[CellLike]:
                name = names[index]
                return [node_cell(inputs, name, length=length), found.term(name), found.share(name)]

            header: list[CellLike] = [
                Message("Node"),
                Cell(Message("information"), tip=Message("Mutual information, in nats")),
                Cell(Message("of entropy"), tip=Message("Share of the target's entropy")),
            ]
            rows = LazyRows(len(names), line, find)
            return TermGrid(_NEXT, header, rows, stretch=[0], least_rows=2, snug=True)

        grid = fitted(subject, LENGTHS, make)
        return Panel([grid], title=_NEXT, aside=Message("what each tells of the target"))

    # The order would give the answer away.
    return secret(ranked(names), instead=lambda: ranked(sorted(names)))


def _findings(inputs: NetworkInputs) -> Panel:
    document, label = inputs.document, Message("Leaving out each finding")
    assert document.target
    target, code = document.target.name, target_code(document, document.target)
    findings, now = document.findings, beliefs_of(inputs).belief(target, code)
    arguments = fitted_of(inputs).checked(), findings, document.seed
    others = inputs.work(label, without_each, *arguments)
    without = {f: others[f.node].belief(target, code) for f in findings}
    changes = {f: change_term(now, term, f) for f, term in without.items()}
    values = [0.0, *(term.value for term in changes.values())]

    def listed(order: list[Finding]) -> Panel:
        def make(length: int) -> TermGrid:
            def line(finding: Finding) -> list[CellLike]:
                change = changes[finding]
                color = "series1" if change.value > 0 else "series0"
                bar = Cell(change, picture=SignedBar(min(values), max(values), color), width=112)
                return [node_cell(inputs, finding.node, str(finding), 2 * length), bar]

            tip = Message("The belief with all the evidence, less that with all but this finding.")
            header: list[CellLike] = [Message("Finding"), Cell(Message("change"), tip=tip)]
            rows = [*map(line, order)]
            return TermGrid(_FINDINGS, header, rows, stretch=[0], least_rows=2, snug=True)

        aside = Message("against leaving it out")
        return Panel([fitted(findings, LENGTHS, make)], title=_FINDINGS, aside=aside)

    ranked = sorted(findings, key=lambda finding: -round(abs(changes[finding].value), 12))
    return secret(listed(ranked), instead=lambda: listed(list(findings)))


def _watch(inputs: NetworkInputs) -> Panel:
    return Panel([watch.watch_grid(inputs, least_rows=2)], title=watch.TITLE)
