"""The card below the node's: the score, the joint, EM's curve, do() and the best explanation."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from workbench.engine.message import Message, Problem, Words, sentences, some
from workbench.engine.network.joint import (
    factorisation,
    full_table_parameters,
    network_parameters,
    noisy_parameters,
)
from workbench.engine.network.learning.scoring import NAMES, Criterion
from workbench.engine.network.model import Network
from workbench.engine.network.notation import cpt_entry, event
from workbench.engine.term import Symbols
from workbench.results.display import COVER
from workbench.results.figure import Axis, Curve, Figure
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid, fitted
from workbench.results.notation import row, typeset
from workbench.results.parts import Group, Maths, Panel, Prose, Turns, footnote
from workbench.results.secrets import Part, secret, secretly

from . import watch
from .model import (
    NetworkInputs,
    beliefs_of,
    best_explanation,
    fitted_at_hand,
    fitted_of,
    scores_for,
    seen_beliefs_of,
    selected_node,
)
from .names import LENGTHS, node_cell
from .scored_rows import rows_note

_MOST_FACTORS = 60
_LONG_TABLE = 8
_TITLES: dict[str, tuple[Words, Message]] = {
    "explanation": (Message("Explanation"), Message("The most probable state of all the nodes")),
    "do": ("do()", Message("Intervening beside observing")),
    "watch": (watch.TITLE, Message("The beliefs of the nodes that you watch")),
    "score": (Message("Score by node"), Message("What each node adds to the score")),
    "joint": (Message("Joint"), Message("The joint as a product, and the parameters it saves")),
    "em": (Message("EM"), Message("The log-likelihood while EM fitted the tables")),
}


Content = tuple[Part, Words]
"""What the card holds, and a remark below it."""


def turns_of(inputs: NetworkInputs) -> Turns:
    document, view, fitted = inputs.document, inputs.view, fitted_at_hand(inputs)
    offered = {
        "explanation": view.explaining and document.nodes,
        "do": any(finding.kind == "forced" for finding in document.findings),
        "watch": watch.watched_nodes(document),
        "score": inputs.table is not None,
        "joint": True,
        "em": fitted.run if fitted else view.panel == "em",
    }
    keys = [key for key, there in offered.items() if there]
    current = view.panel if view.panel in keys else keys[0]
    return Turns("panel", current, [(key, *_TITLES[key]) for key in keys])


def is_idle(inputs: NetworkInputs, turns: Turns) -> bool:
    """Whether it shows the joint only for want of anything else."""
    return turns.current == "joint" and not inputs.view.panel


def results_panel(inputs: NetworkInputs, turns: Turns) -> Panel:
    contents: dict[str, Callable[[NetworkInputs], Content]] = {
        "explanation": _explanation,
        "do": _intervention,
        "watch": lambda inputs: (watch.watch_grid(inputs, least_rows=5), ""),
        "score": _score,
        "joint": _joint,
        "em": _em,
    }
    node = selected_node(inputs)
    whole = node and (not node.noisy_or or inputs.view.sheet == "full")
    long = node and whole and math.prod(inputs.document.shape(node.name)[:-1]) > _LONG_TABLE
    if long and is_idle(inputs, turns) and not inputs.projecting:
        # Until it is asked for, it leaves its room to the node's table.
        return Panel([replace(turns, current="")])
    try:
        content, remark = contents[turns.current](inputs)
    except Problem as problem:
        return Panel([turns, footnote(problem.message)])
    return Panel([turns, content, footnote(remark)])


def _table(header: Sequence[CellLike], rows: LazyRows, rules: Sequence[int] = ()) -> TermGrid:
    return TermGrid(Message("Results by node"), header, rows, rules=rules, least_rows=2, snug=True)


def _score(inputs: NetworkInputs) -> Content:
    terms, document = scores_for(inputs), inputs.document
    assert terms
    names: list[str | None] = [None, *terms.parents]

    def make(form: tuple[Sequence[Criterion], int]) -> TermGrid:
        criteria, length = form

        def line(index: int) -> list[CellLike]:
            name = names[index]
            scores = (terms.score(criterion, name) for criterion in criteria)
            numbers = [*scores, terms.log_likelihood(name), terms.parameters(name)]
            if name is None:
                return [Cell(Message("total"), bold=True), *(Cell(t, bold=True) for t in numbers)]
            return [node_cell(inputs, name, length=length), *numbers]

        header: list[CellLike] = [Message("Node"), *(NAMES[each] for each in criteria)]
        header += [
            Cell("LL", tip=Message("Log-likelihood")),
            Cell("|B|", tip=Message("Free parameters")),
        ]
        return _table(header, LazyRows(len(names), line, terms.find), [1])

    both: Sequence[Criterion] = ("bdeu", "bic") if document.criterion == "bdeu" else ("bic", "aic")
    forms = [(both, LENGTHS[0]), *(((document.criterion,), length) for length in LENGTHS)]
    remark = "" if terms.scorer.has_few_rows else rows_note(terms.scorer, document)
    if left_out := [name for name in document.by_name if name not in terms.parents]:
        remark = Message("Not scored, for want of a column: {nodes}", nodes=some(left_out, 8))
    return fitted((inputs.table, names, both), forms, make), remark


def _joint(inputs: NetworkInputs) -> Content:
    part, words = inputs.recall(_factorised, fitted_of(inputs).network)
    document = inputs.document
    if any(node.noisy_or for node in document.nodes):
        noisy = {node.name for node in document.nodes if node.noisy_or}
        n = noisy_parameters(fitted_of(inputs).network, noisy)
        words = sentences(words, Message("Noisy-OR brings the product down to {n}.", n=n))
    return part, words


def _factorised(network: Network) -> Content:
    if not network.variables:
        raise Problem("There are no nodes yet.")
    factors = [typeset(factor) for factor in factorisation(network, _MOST_FACTORS)]
    more = [typeset(" · …")] * (len(network.variables) > _MOST_FACTORS)
    parts = [part for factor in factors for part in (typeset(" · "), factor)][1:]
    words = Message(
        "This product needs {few} parameters. One table of the whole joint would need {many}.",
        few=network_parameters(network),
        many=full_table_parameters(network),
    )
    return Group(
        [Maths(row(typeset(Symbols("P({all}) = ", all=Message("all nodes"))), *parts, *more), 14)]
    ), words


def _em(inputs: NetworkInputs) -> Content:
    if not (run := fitted_of(inputs).run):
        return Prose(), ""
    curves: list[tuple[ArrayLike, Words, str]] = [(run.log_likelihoods, "LL", "series0")]
    if run.objectives != run.log_likelihoods:
        # With smoothing it is this that never falls. It lies far below, so it is lifted.
        lifted = np.add(run.objectives, run.log_likelihoods[0] - run.objectives[0])
        curves.append((lifted, Message("with the prior, shifted"), "series1"))
    steps, values = np.arange(len(run.objectives)), np.array([each for each, *_ in curves])
    room = max(float(np.ptp(values)) * 0.2, 0.05)
    x = Axis(Message("iteration"), 0, max(len(steps) - 1, 1), whole=True)
    y = Axis(Message("Log-likelihood"), values.min() - room, values.max() + room, grid=True)
    dots = 2.5 * (len(steps) < 30)
    marks = [Curve(steps, each, label=name, color=color, dots=dots) for each, name, color in curves]
    return Figure(Message("Log-likelihood by iteration"), x, y, marks, least=(220, 100)), run.reason


def _intervention(inputs: NetworkInputs) -> Content:
    document, done, seen = inputs.document, beliefs_of(inputs), seen_beliefs_of(inputs)
    free = [node for node in document.nodes if not document.finding(node.name)]
    # The second of two states says nothing more.
    rows = [(n, c) for n in free for c in range(len(n.states) - (len(n.states) == 2))]

    def line(index: int) -> list[CellLike]:
        node, code = rows[index]
        after, given = done.belief(node.name, code), seen.belief(node.name, code)
        differs = abs(after.value - given.value) > 1e-9
        name = node_cell(inputs, node.name, event([(node.name, node.states[code])]))
        return [name, *(secretly(Cell(term), bold=differs) for term in (given, after))]

    header: list[CellLike] = [
        "",
        Cell(Message("if observed"), color="series1"),
        Cell("do()", color="accent"),
    ]
    remark = Message("On the canvas, the bars show do() and the ticks the observation.")
    return _table(header, LazyRows(len(rows), line)), remark


def _explanation(inputs: NetworkInputs) -> Content:
    network, best = beliefs_of(inputs).beliefs.network, best_explanation(inputs)
    names = list(best.states)

    def line(place: int) -> list[CellLike]:
        name = names[place]
        index = tuple(network[n].states.index(best.states[n]) for n in network.family(name))
        state = secret(Cell(best.states[name]), instead=Cell(COVER))
        return [node_cell(inputs, name), state, secret(Cell(cpt_entry(network, name, index)))]

    header: list[CellLike] = [Message("Node"), Message("State"), Message("Its table's entry")]
    remark = Message("The best combination need not give each node its likeliest state.")
    return _table(header, LazyRows(len(names), line)), remark
