"""Which rows a score rests on, said plainly."""

from contextlib import suppress

from workbench.engine.message import Message, Problem, Words, sentences, some
from workbench.engine.network.learning.score_terms import ScoreTerms
from workbench.engine.network.learning.scoring import FEW, Scorer
from workbench.results.action import Action
from workbench.results.result import Remark
from workbench.workspace.network.document import NetworkDocument

from .model import NetworkInputs, complete_scorer, gaps_for


def rows_aside(terms: ScoreTerms, aside: Words) -> Words:
    """For the headline."""
    scorer, total = terms.scorer, len(terms.scorer.dataset.table)
    if scorer.filling:
        return Message("{aside} · on all {m} rows, with the gaps filled", aside=aside, m=terms.rows)
    if scorer.has_few_rows:
        return Message("on only {m} of the {total} rows", m=terms.rows, total=total)
    if scorer.note:
        return Message("{aside} · on the {m} complete rows", aside=aside, m=terms.rows)
    return aside


def rows_note(scorer: Scorer, document: NetworkDocument) -> Words:
    if not scorer.filling:
        return scorer.note or ""
    dataset, rows, arcs = scorer.dataset, scorer.rows, scorer.filling.arcs
    if arcs == set(document.arcs):
        source = Message("this graph")
    else:
        source = Message("an earlier graph") if arcs else Message("their own columns alone")
    filled = Message(
        "{n} of the {cells} cells are missing or hidden, and filled by draws from {source}.",
        cells=rows * len(scorer.nodes),
        n=dataset.gaps + rows * (len(scorer.nodes) - len(dataset.columns)),
        source=source,
    )
    sparse = [node for node, column in dataset.columns.items() if column.counts.sum() < FEW * rows]
    few = Message("Missing in most rows: {nodes}", nodes=some(sparse, 3))
    return sentences(filled, few if sparse else "")


def rows_remarks(scorer: Scorer, document: NetworkDocument) -> list[Remark]:
    """What `few_rows` does not say already."""
    if scorer.has_few_rows or not (note := rows_note(scorer, document)):
        return []
    if not scorer.filling or scorer.filling.arcs == set(document.arcs):
        return [Remark(note)]
    label = Message("Fill from this graph")
    return [Remark(note, "info", [(label, Action("fill_gaps", label))])]


def few_rows(inputs: NetworkInputs) -> list[Remark]:
    """A warning where the gaps leave the score few rows or none, with the remedy."""
    scorer, label = complete_scorer(inputs), Message("Use every row")
    if not (scorer and scorer.dataset.gaps) or gaps_for(inputs):
        return []
    words: Words = Message("No row has a value for every node, so there is no score.")
    with suppress(Problem):
        words = (scorer.has_few_rows and scorer.note) or ""
    return [Remark(words, "warning", [(label, Action("fill_gaps", label))])] if words else []
