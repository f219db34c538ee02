"""Questions on a network: a belief, a score, or what the graph says of independence."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from graphlib import TopologicalSorter
from random import Random

import numpy as np

from workbench.engine.message import Message, Words
from workbench.engine.network.graph import ancestors
from workbench.engine.network.learning.score_terms import ScoreTerms
from workbench.engine.network.learning.scoring import NAMES, Criterion
from workbench.engine.network.model import Network
from workbench.engine.network.notation import cpt_entry, event
from workbench.engine.term import Term
from workbench.report.blocks import Block, Bullets, Grid, Paragraph
from workbench.report.homework import easy
from workbench.report.homework.digits import decimal, name_of
from workbench.report.homework.exhibits import compact, cut_short
from workbench.report.homework.lookup import result_in
from workbench.report.homework.pen import Pen
from workbench.report.homework.posing import task_for
from workbench.report.homework.question import (
    MOST_DATA_ROWS,
    Draft,
    Setting,
    Task,
    Topic,
    no_question,
)
from workbench.results.diagram import ArcStyle, NetworkDiagram, NodeContent
from workbench.results.display import Display
from workbench.results.network.independence import question_of
from workbench.results.network.model import (
    NetworkInputs,
    beliefs_of,
    best_explanation,
    fitted_of,
    scores_for,
    selected_node,
)
from workbench.results.network.steps import query_of
from workbench.results.parts import Listing
from workbench.workspace.network.document import NetworkDocument, Node

_MOST_NODES, _MOST_ENTRIES = 30, 200
_NODE = 140.0, 34.0
_SQUEEZE = 0.6
"""Without their bars, the nodes can stand closer, one above another."""
_FROM_ROWS = "score/", "count/", "cpt/"


def setting(inputs: NetworkInputs) -> Setting:
    document = inputs.document
    if not document.nodes:
        raise no_question()
    graph: list[Block | NetworkDiagram] = [_graph(document)] * (len(document.nodes) <= _MOST_NODES)
    arcs = [" → ".join(arc) for arc in document.arcs]
    sentences: list[Words] = [] if arcs else [Message("There are no arcs.")]
    paths = [each.path for each in inputs.view.asked]
    # The tables of a belief name the parents already.
    if arcs and not graph and (inputs.on("independence") or _scores(inputs)):
        sentences.append(Message("Arcs: {arcs}", arcs=arcs))
    if inputs.on("independence") and not paths:
        return Setting(sentences, graph)
    scored = [p for p in paths if p.startswith(_FROM_ROWS) and inputs.table is not None]
    exhibits, covered = graph * bool(arcs or not _scores(inputs)), ".*"
    if scored or (not paths and _scores(inputs)):
        more, tables = _on_the_rows(inputs)
        sentences, exhibits = sentences + more, exhibits + tables
        covered = ".*" if tables else ""
    if len(scored) < len(paths) or not (paths or _scores(inputs)):
        if document.findings:
            each = [*map(str, document.findings)]
            sentences.append(Message("The evidence is {each}.", each=each))
        exhibits += _tables(inputs, paths)
    noisy = any(node.noisy_or for node in document.nodes)
    return Setting(sentences, exhibits, covered=covered, settled="" if scored or noisy else "cpt/")


def tasks(inputs: NetworkInputs) -> list[Task]:
    if inputs.on("independence"):
        return [_on_independence(inputs)]
    if terms := _scores(inputs):
        return _on_the_score(terms, inputs.document.criterion)
    beliefs, node = beliefs_of(inputs), _query(inputs)
    wanted = [beliefs.evidence] * bool(beliefs.beliefs.allowed)
    if inputs.view.explaining:
        best = best_explanation(inputs)
        states, term = event(best.states.items()), beliefs.explanation(best)
        term = term if wanted else next(term.operands())

        def explained(pen: Pen) -> Iterator[Block]:
            yield pen.conclude(Message("x* is {states}.", states=states))
            yield from pen.worked([term])

        words = Message("Find the most probable explanation x*, and its probability.")
        return [*map(task_for, wanted), Task(words, [term], explained, states, lines=6)]
    return [*map(task_for, [*wanted, beliefs.belief(node.name, node.positive)])]


def _scores(inputs: NetworkInputs) -> ScoreTerms | None:
    """Where the view is about the score, and not about a belief."""
    about = inputs.on("beliefs", "search") and not inputs.view.explaining
    return scores_for(inputs) if about else None


def _query(inputs: NetworkInputs) -> Node:
    document, node = inputs.document, selected_node(inputs)
    if node and not inputs.on("steps") and not document.finding(node.name):
        return node
    return document.by_name[query_of(document)]


def _graph(document: NetworkDocument) -> NetworkDiagram:
    nodes = {node.name: NodeContent(node.name, _NODE) for node in document.nodes}
    centres = {name: (x, y * _SQUEEZE) for name, (x, y) in document.centres.items()}
    return NetworkDiagram(nodes, centres, dict.fromkeys(document.arcs, ArcStyle()))


def _tables(inputs: NetworkInputs, asked: list[str]) -> Iterator[Block]:
    """Of a large network, only the tables that bear on the question."""
    document, network = inputs.document, fitted_of(inputs).checked()
    needed = set(document.by_name)
    if len(needed) > 10 and not inputs.view.explaining:
        named = [name for name in needed if any(name in path.split("/") for path in asked)]
        ends = [*(named or [_query(inputs).name]), *(each.node for each in document.findings)]
        needed = set(ancestors(document.arcs, ends))
    nodes, display = [node for node in document.nodes if node.name in needed], Display()

    def stated(terms: list[Term]) -> str:
        return ",\u2002".join(f"{name_of(term)} = {decimal(term, display)}" for term in terms)

    roots = [
        cpt_entry(network, node.name, (code,))
        for node in nodes
        if not node.parents
        for code in _shown_states(node)
    ]
    yield Paragraph(stated(roots))
    for node in (each for each in nodes if each.parents):
        if noisy := node.noisy_or:
            family = document.family(node.name)
            rows = [
                (display.text(noisy.written_cause(family, i)), noisy.cause_term(family, i).text())
                for i in range(len(noisy.causes))
            ]
            rows.append((display.text(Message("leak")), noisy.leak_term(family).text()))
            yield compact([display.text(Message("{node}, a noisy-OR", node=node.name)), "p"], rows)
        else:
            yield _conditional(network, node)
            yield from cut_short(_MOST_ENTRIES, math.prod(document.shape(node.name)[:-1]))


def _shown_states(node: Node) -> range | list[int]:
    """Of two states, one says it all."""
    return [node.positive] if len(node.states) == 2 else range(len(node.states))


def _conditional(network: Network, node: Node) -> Grid:
    given, display = ", ".join(node.parents), Display()
    cases = itertools.product(*(enumerate(network[name].states) for name in node.parents))
    rows = [
        [
            ", ".join(state for _, state in case),
            *(
                decimal(cpt_entry(network, node.name, (*(i for i, _ in case), code)), display)
                for code in _shown_states(node)
            ),
        ]
        for case in itertools.islice(cases, _MOST_ENTRIES)
    ]
    names = (f"P({event([(node.name, node.states[c])])} | {given})" for c in _shown_states(node))
    return compact([given, *names], rows, on_its_side=len(node.states) == 2)


def _on_the_rows(inputs: NetworkInputs) -> tuple[list[Words], list[Block]]:
    """The rows or, of a long table, each family's counts."""
    document, terms = inputs.document, scores_for(inputs)
    if terms is None:
        return [], []
    dataset = terms.scorer.dataset
    base = (
        Message("Use logarithms to base 2.")
        if document.convention.bits
        else Message("Use natural logarithms.")
    )
    sentences: list[Words] = [base]
    if dataset.gaps and document.missing == "drop":
        sentences.append(Message("Score only the rows that have no gap."))
    if any(each.path.startswith("cpt/") for each in inputs.view.asked):
        sentences.append(
            Message("Fitted tables are smoothed with λ = {λ}.", λ=float(document.smoothing))
        )
    if len(dataset.table) <= MOST_DATA_ROWS and not (dataset.gaps and document.missing != "drop"):
        columns = dataset.columns
        rows = [
            [str(i + 1), *((*c.labels, "?")[c.codes[i]] for c in columns.values())]
            for i in range(len(dataset.table))
        ]
        return sentences, [compact(["", *columns], rows)]
    if inputs.view.asked:
        return sentences, []
    sentences.append(Message("The counts in the {n} rows are below.", n=terms.rows))
    if dataset.gaps and document.missing != "drop":
        sentences.append(
            Message("EM has shared out the rows with gaps, so counts need not be whole.")
        )
    display, lines = Display(), []
    for node, parents in terms.parents.items():
        counts = {t.path: t for t in terms.log_likelihood(node).operands()}.values()
        whole = (t for t in counts if t.path.count("/") == 3 + len(parents))
        lines.append(",\u2002".join(f"{name_of(t)} = {display.number(t)}" for t in whole))
    return sentences, [Bullets(tuple(lines))]


def _on_the_score(terms: ScoreTerms, criterion: Criterion) -> list[Task]:
    score, nodes = terms.score(criterion), [*terms.parents]
    words = Message("Find the graph’s {score}.", score=NAMES[criterion])
    if criterion not in ("aic", "bic"):
        return [Task(words, [score], lines=12)]
    totals = [terms.parameters(), terms.log_likelihood()]

    def total(pen: Pen) -> list[Block]:
        return [pen.line(score, True, general=False)]

    def by_node(pen: Pen) -> Iterator[Block]:
        example = min(nodes, key=lambda node: terms.parameters(node).value)
        yield pen.line(terms.parameters(example))
        yield pen.line(terms.log_likelihood(example))
        rows = [[node, terms.parameters(node), terms.log_likelihood(node)] for node in nodes]
        table = pen.table([Message("Node"), "|B|", "LL"], [*rows, [Message("Sum"), *totals]])
        yield compact(table.header, table.rows, right=True)

    each = Message(
        "For each node, find the number of free parameters |B| and the log-likelihood LL."
    )
    formula = Pen(Display()).formula(score)
    return [
        Task(each, totals, by_node, lines=min(3 + len(nodes), 12)),
        Task(Message("Find"), [score], total, symbol=formula),
    ]


def _on_independence(inputs: NetworkInputs) -> Task:
    study, result, kind = question_of(inputs), result_in(inputs), inputs.view.study.question
    pair = {"x": study.first, "y": study.second}
    if kind == "blanket":
        words = Message("Find the Markov blanket of {x}.", x=study.first)
    elif kind == "moral":
        words = Message("Which edges does the moral graph add?")
    elif study.known:
        words = Message(
            "Are {x} and {y} d-separated, given {known}? Check each path.",
            known=study.known,
            **pair,
        )
    else:
        words = Message("Are {x} and {y} d-separated, with nothing known? Check each path.", **pair)
    if len(inputs.document.nodes) < 2:
        raise no_question()
    verdict: Words = Message("{value}", value=result.headline)
    listings = [part for part in result.panels["list"].parts if isinstance(part, Listing)]
    return Task(words, (), partial(_listed, listings[0], verdict), verdict, lines=6)


def _listed(listing: Listing, verdict: Words, pen: Pen) -> Iterator[Block]:
    said = pen.display.text
    for item in listing.items[:20]:
        title = " · ".join(said(part) for part in (item.title, item.verdict) if part)
        yield pen.say(Message("{name}: {value}", name=title, value=" ".join(map(said, item.lines))))
    if not listing.items:
        yield pen.say(listing.empty)
    yield pen.conclude(verdict)


def pattern(inputs: NetworkInputs) -> object:
    """Whether the belief is certain, or an even chance."""
    if inputs.on("independence") or _scores(inputs):
        return ()
    values = beliefs_of(inputs).beliefs[_query(inputs).name]
    tied = np.count_nonzero(np.isclose(values, values.max())) > 1
    return None if tied else bool(np.isclose(values.max(), 1, rtol=1e-12, atol=0))


def vary(inputs: NetworkInputs, random: Random) -> Draft:
    document, table = inputs.document, inputs.table
    if inputs.on("independence") and not inputs.view.asked:
        study, names = question_of(inputs), [*document.by_name]
        if inputs.view.study.question != "paths":
            document = _rewired(document, random)
        first, second, *rest = random.sample(names, len(names))
        known = tuple(
            name for name in names if name in rest[: max(len(study.known), random.randint(0, 2))]
        )
        return replace(
            document, study=replace(study, first=first, second=second, known=known)
        ), None
    findings = tuple(
        replace(f, states=tuple(random.sample(document.by_name[f.node].states, len(f.states))))
        for f in document.findings
    )
    nodes = tuple(_node(document, node, random) for node in document.nodes)
    new = None if table is None else easy.varied_table(table, table.usable, random)
    return replace(document, nodes=nodes, findings=findings), new


def _rewired(document: NetworkDocument, random: Random) -> NetworkDocument:
    """With a few arcs added or taken away. A node whose parents change has an even table."""
    nodes = dict(document.by_name)
    order = [
        *TopologicalSorter({name: node.parents for name, node in nodes.items()}).static_order()
    ]
    for _ in range(random.randint(1, 3)):
        parent, child = sorted(random.sample(order, 2), key=order.index)
        node = nodes[child]
        parents = tuple(name for name in order if (name in node.parents) != (name == parent))
        cells = math.prod(len(nodes[name].states) for name in (*parents, child))
        even = (1 / len(node.states),) * cells if node.cpt else None
        nodes[child] = replace(node, parents=parents, cpt=even, noisy_or=None)
    return replace(document, nodes=tuple(nodes.values()))


def _node(document: NetworkDocument, node: Node, random: Random) -> Node:
    if noisy := node.noisy_or:
        causes = tuple(replace(c, chance=easy.chance(c.chance, random)) for c in noisy.causes)
        noisy = replace(noisy, causes=causes, leak=easy.chance(noisy.leak, random))
        cpt = noisy.table(document.shape(node.name)[:-1]).ravel().tolist()
        return replace(node, cpt=tuple(cpt), noisy_or=noisy)
    if not node.cpt:
        return node
    rows = easy.conditional(np.reshape(node.cpt, (-1, len(node.states))).tolist(), random)
    return replace(node, cpt=tuple(itertools.chain(*rows)))


TOPIC = Topic(setting, tasks, vary, pattern)
