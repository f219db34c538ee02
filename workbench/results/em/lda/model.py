"""LDA's documents and run, which its views share."""

from collections.abc import Sequence
from functools import partial

from workbench.engine.em.lda.corpus import Corpus, Texts, corpus_of, table_texts, typed_texts
from workbench.engine.em.lda.terms import LdaTerms
from workbench.engine.em.lda.variational import Priors, run_lda, seeded_start
from workbench.engine.em.stopping import Stopping
from workbench.engine.message import Message, Problem, Words, some
from workbench.engine.tables.table import Table
from workbench.engine.words import is_text
from workbench.engine.work import Work
from workbench.language import text
from workbench.results.em.model import EmInputs, stopping_rule
from workbench.results.grid import CellLike, TermGrid
from workbench.workspace.em.lda import WordStart

FEW_WORDS = 8
"""So small a vocabulary is shown whole, with λ and φ."""


def texts_of(inputs: EmInputs) -> Texts:
    now, table = inputs.document.lda, inputs.table
    work = partial(inputs.work, Message("Cutting the documents into words"), slot=texts_of)
    if now.source == "typed":
        return work(typed_texts, now.typed, text(Message("document")))
    if table is None:
        raise Problem("Open a table, and choose it under “Documents”.")
    if not (column := column_of(inputs)):
        raise Problem("No column of this table seems to hold text. Choose one under “Documents”.")
    return work(table_texts, table, column)


def column_of(inputs: EmInputs) -> str | None:
    table = inputs.table
    return inputs.document.lda.column or (
        None if table is None else inputs.recall(_text_column, table)
    )


def corpus_in(inputs: EmInputs) -> Corpus:
    texts = texts_of(inputs)
    limits = inputs.document.lda.limits(texts.size)
    return inputs.work(Message("Choosing the words"), corpus_of, texts, limits)


def run_of(inputs: EmInputs) -> LdaTerms:
    now, corpus = inputs.document.lda, corpus_in(inputs)
    corpus.check()
    arguments = corpus, now.topics, now.priors, now.seed, now.start, now.stopping
    return inputs.work(Message("Finding the topics"), _run, *arguments)


def given(inputs: EmInputs) -> list[Words]:
    now, corpus = inputs.document.lda, corpus_in(inputs)
    found: list[Words] = [
        Message(
            "LDA finds {k} topics in {n:# document|# documents} of {words:# different word|# "
            "different words}, with the priors α = {alpha} and η = {eta}.",
            k=now.topics,
            n=len(corpus),
            words=len(corpus.words),
            alpha=now.priors.alpha,
            eta=now.priors.eta,
        )
    ]
    if now.source == "table":
        found.append(
            Message("The documents are the column “{name}”.", name=corpus.texts.column.name)
        )
    if common := [corpus.texts.counts.words[w] for w in corpus.fates["common"][:21]]:
        found.append(Message("These words are left out: {words}.", words=some(common, 20)))
    if len(corpus.fates["rare"]):
        found.append(
            Message("Words in fewer than {n} documents are left out.", n=corpus.limits.least)
        )
    if len(corpus.words) > FEW_WORDS:
        found.append(Message("The start is that of seed {seed}.", seed=str(now.seed)))
    rule = Message(
        "The E step repeats φ ∝ exp(E(ln θ) + E(ln β)) and γ = α + Σ n φ until γ rests, and the M "
        "step sets λ = η + Σ n φ. θ is a topic's share of a document, β a word's share of a topic, "
        "and n a word's count in a document."
    )
    return [*found, *corpus.notes, rule, stopping_rule(now.stopping)]


def given_grids(inputs: EmInputs) -> list[TermGrid]:
    corpus, found = corpus_in(inputs), []
    if inputs.document.lda.source == "typed":
        rows: list[list[CellLike]] = [
            [str(corpus.number(d)), corpus.text(d)] for d in range(len(corpus))
        ]
        found.append(TermGrid(Message("Documents"), ["", Message("Document")], rows))
    if len(corpus.words) <= FEW_WORDS and inputs.on("lda"):
        terms, words = run_of(inputs), range(len(corpus.words))
        rows = [[str(k + 1), *(terms.topic_word(0, k, w) for w in words)] for k in terms.topics]
        found.append(TermGrid(Message("λ at the start"), [Message("Topic"), *corpus.words], rows))
    return found


def _text_column(table: Table) -> str | None:
    return next((column.name for column in table.columns if is_text(column)), None)


def _run(
    corpus: Corpus,
    topics: int,
    priors: Priors,
    seed: int,
    typed: Sequence[WordStart],
    rule: Stopping,
) -> Work[LdaTerms]:
    start = seeded_start(topics, len(corpus.words), seed)
    for word, values in typed:
        if word in corpus.index and len(values) == topics:
            start[:, corpus.index[word]] = values
    return LdaTerms(corpus, (yield from run_lda(corpus.bags, priors, start, rule)))
