"""A network's report: its figure, what the findings do, and its score."""

from workbench.engine.message import Message, Problem
from workbench.engine.network.joint import network_parameters
from workbench.engine.network.learning.score_terms import scores_of
from workbench.engine.network.learning.scoring import NAMES
from workbench.engine.work import Work
from workbench.report.homework.lookup import computed, looking, result_in
from workbench.results.diagram import NetworkDiagram
from workbench.results.grid import CellLike, LazyRows, TermGrid
from workbench.results.network.given import direction
from workbench.results.network.model import (
    NetworkInputs,
    beliefs_of,
    fitted_of,
    prior_beliefs_of,
    scores_for,
)
from workbench.results.network.scored_rows import rows_note

from .draft import Draft, grids_of, parts_of

_MOST_FINDINGS, _MOST_NEXT, _MOST_MOVED = 10, 6, 12
_LEGIBLE, _MOST_ARCS = 8, 25
"""The figure of more nodes is small on paper, so that their arcs are listed too."""
_NOISE = 1e-9


def write(draft: Draft, inputs: NetworkInputs) -> Work[None]:
    document = inputs.document
    if not document.nodes:
        raise Problem("There are no nodes yet.")
    inputs = looking(inputs, "beliefs", selected=(), selected_arc=None, explaining=False, panel="")
    shown = yield from computed(result_in, inputs)
    network = (yield from computed(fitted_of, inputs)).checked()
    if document.target or document.table is not None:
        draft.say(shown.headline, strong=True)
    draft.bullets(each.words for each in shown.remarks if each.level in ("warning", "problem"))
    draft.heading(Message("The network"))
    size = Message(
        "It has {nodes:# node|# nodes}, {arcs:# arc|# arcs} and {parameters} free parameters.",
        nodes=len(document.nodes),
        arcs=len(document.arcs),
        parameters=network_parameters(network),
    )
    draft.say(size, Message("The bars are the probabilities in percent, given any findings."))
    draft.picture(*(p for p in parts_of(shown.panels["canvas"]) if isinstance(p, NetworkDiagram)))
    if len(document.nodes) > _LEGIBLE and document.arcs:
        _arcs(draft, inputs)
    yield from _findings(draft, inputs)
    yield from _score(draft, inputs)


def _arcs(draft: Draft, inputs: NetworkInputs) -> None:
    arcs, title = inputs.document.arcs, Message("The arcs")
    draft.heading(title, 3)
    header = [Message("Parent"), Message("Child")]
    draft.table(TermGrid(title, header, LazyRows(len(arcs), arcs.__getitem__)), _MOST_ARCS)


def _findings(draft: Draft, inputs: NetworkInputs) -> Work[None]:
    document, title = inputs.document, Message("The findings’ effect")
    draft.heading(title)
    now = yield from computed(beliefs_of, inputs)
    before = yield from computed(prior_beliefs_of, inputs)
    listed = Message("The findings are {each}.", each=list(map(str, document.findings)))
    draft.say(
        listed if document.findings else Message("Nothing is observed."),
        Message("Their probability is {p}.", p=now.evidence) if now.beliefs.allowed else "",
        Message("The probabilities are estimated by sampling.") if now.beliefs.samples else "",
    )
    moves = []
    for node in (node for node in document.nodes if not document.finding(node.name)):
        change = abs(now.beliefs[node.name] - before.beliefs[node.name])
        code = node.positive if len(node.states) == 2 else int(change.round(12).argmax())
        moves += [(-round(change[code], 12), node, code)] * bool(change[code] > _NOISE)
    moves.sort(key=lambda move: move[0])

    def line(index: int) -> list[CellLike]:
        _, node, code = moves[index]
        beliefs = before.belief(node.name, code), now.belief(node.name, code)
        return [node.name, node.states[code], *beliefs]

    if document.findings and moves:
        draft.heading(Message("The nodes that moved most"), 3)
        header = [Message("Node"), Message("State"), Message("before"), Message("now")]
        draft.table(TermGrid(title, header, LazyRows(len(moves), line)), _MOST_MOVED)
    if target := document.target:
        panels = (yield from computed(result_in, looking(inputs, "target"))).panels
        for key, most in (("findings", _MOST_FINDINGS), ("next", _MOST_NEXT)):
            for grid in grids_of(panels.get(key)):
                draft.heading(Message("{title} · {model}", title=grid.name, model=target.name), 3)
                draft.table(grid, most)
                draft.say(_READINGS[key])


_READINGS = {
    "findings": Message(
        "A change is the belief with all the findings, less that without this one."
    ),
    "next": Message("The share is how much of the target’s uncertainty the node would remove."),
}


def _score(draft: Draft, inputs: NetworkInputs) -> Work[None]:
    document, criterion = inputs.document, inputs.document.criterion
    if (table := inputs.table) is None:
        return
    draft.heading(Message("The score"))
    try:
        terms = yield from computed(scores_for, inputs)
    except Problem as problem:
        draft.say(problem.message)
        return
    assert terms
    names = terms.parents
    bare = yield from scores_of(terms.scorer, (), document.convention)
    header: list[CellLike] = [Message("Graph"), NAMES[criterion]]
    header += [Message("Log-likelihood"), Message("Parameters")]
    rows: list[list[CellLike]] = [
        [name, each.score(criterion), each.log_likelihood(), each.parameters()]
        for name, each in ((Message("This network"), terms), (Message("With no arcs"), bare))
    ]
    draft.table(TermGrid(NAMES[criterion], header, rows))
    unscored = [name for name in document.by_name if name not in names]
    tiers = document.study.constraints.among(document.by_name).tiers
    draft.say(
        Message("{score}: {better}.", score=NAMES[criterion], better=direction(document)),
        draft.data(document.table, table),
        rows_note(terms.scorer, document),
        Message("Not scored, for want of a column: {nodes}", nodes=unscored) if unscored else "",
    )
    if len(tiers) > 1:
        draft.say(Message("Tiers: {each}", each=" → ".join(", ".join(tier) for tier in tiers)))
