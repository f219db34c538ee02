"""One whole iteration of LDA, for one document and one word.

The E step's inner loop is too long to do by hand, so the sheet gives the expected logarithms at
which it rests, and the student makes its last round.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from workbench.engine.em.lda.terms import LdaTerms
from workbench.engine.message import Message, Problem
from workbench.engine.term import Term
from workbench.report.blocks import Block
from workbench.report.homework.exhibits import cut_short
from workbench.report.homework.pen import Pen
from workbench.report.homework.question import Draft, Setting, Task, Topic
from workbench.results.display import Display
from workbench.results.em.lda.model import FEW_WORDS, run_of
from workbench.results.em.model import EmInputs

_MOST_WORDS, _MOST_DOCUMENTS = 12, 40


def setting(inputs: EmInputs) -> Setting:
    terms = run_of(inputs)
    d, words = _chosen(inputs, terms)
    corpus = terms.corpus
    sentences = [
        Message(
            "LDA has {k} topics, and the priors α = {alpha} and η = {eta}. In document d, topic "
            "k’s share φ of the word w is in proportion to exp(E(ln θ) + E(ln β)), and n is the "
            "word’s count. The first E step has come to rest at the values below.",
            k=len(terms.topics),
            alpha=terms.alpha,
            eta=terms.eta,
        )
    ]
    covered = "|".join(term.path for term in (terms.alpha, terms.eta))
    if inputs.view.asked:
        return Setting(sentences, covered=covered)
    pen = Pen(Display())
    logs = [[[*weight.operands()] for weight in _weights(terms, d, w)] for w in words]
    header = ["", "n", *(Message("Topic {k}", k=k + 1) for k in terms.topics)]
    rows: list[list[object]] = [
        [Message("E(ln θ) of document {d}", d=corpus.number(d)), "", *(each[0] for each in logs[0])]
    ]
    for w, own in zip(words, logs, strict=True):
        name = Message("E(ln β) of “{w}”", w=corpus.words[w])
        rows.append([name, terms.count(d, w), *(each[1] for each in own)])
    exhibits: list[Block] = [pen.table(header, rows, fractions=False)]
    others = [e for e in range(len(corpus)) if e != d and words[0] in terms.words_in(e)]
    if others:
        header[0] = Message("φ of “{w}” in document", w=corpus.words[words[0]])
        rows = [
            [
                str(corpus.number(e)),
                terms.count(e, words[0]),
                *(terms.phi(1, e, words[0], k) for k in terms.topics),
            ]
            for e in others[:_MOST_DOCUMENTS]
        ]
        exhibits.append(pen.table(header, rows, fractions=False))
        exhibits += cut_short(_MOST_DOCUMENTS, len(others))
    logs_given = {term.path for own in logs for each in own for term in each}
    settled = "|".join([*(f"{path}$" for path in sorted(logs_given)), rf"lda/1/phi/(?!{d}/)"])
    return Setting(sentences, exhibits, settled=settled)


def tasks(inputs: EmInputs) -> list[Task]:
    terms = run_of(inputs)
    (d, words), topics = _chosen(inputs, terms), terms.topics
    number, word = terms.corpus.number(d), terms.corpus.words[words[0]]

    def shares(pen: Pen) -> Iterator[Block]:
        yield from pen.worked([terms.phi(1, d, words[0], 0)], answer=False)
        header = ["φ", *(Message("Topic {k}", k=k + 1) for k in topics)]
        rows = ([terms.corpus.words[w], *(terms.phi(1, d, w, k) for k in topics)] for w in words)
        yield pen.table(header, rows, fractions=False)

    return [
        Task(
            Message("E step: find φ for each word of document {d}.", d=number),
            [terms.phi(1, d, words[0], k) for k in topics],
            shares,
            lines=3 + len(words),
        ),
        Task(
            Message("Find the document’s γ = α + Σ n φ for each topic."),
            [terms.gamma(1, d, k) for k in topics],
        ),
        Task(
            Message("M step: find λ = η + Σ n φ of “{w}” for each topic.", w=word),
            [terms.topic_word(1, k, words[0]) for k in topics],
            lines=5,
        ),
    ]


def _chosen(inputs: EmInputs, terms: LdaTerms) -> tuple[int, list[int]]:
    """The document on show and its words. If it is long or empty, the next that is neither."""
    count = len(terms.corpus)
    first = max(min(inputs.view.document, count - 1), 0)
    for d in (*range(first, count), *range(first)):
        if 0 < len(words := terms.words_in(d)) <= _MOST_WORDS:
            return d, words
    raise Problem("No document is short enough to work by hand. Add one of a few words.")


def _weights(terms: LdaTerms, d: int, w: int) -> list[Term]:
    """exp(E(ln θ) + E(ln β)), for each topic."""
    return [next(terms.phi(1, d, w, k).operands()) for k in terms.topics]


def vary(inputs: EmInputs, random: Random) -> Draft:
    """Another start and, if the documents are tiny, other counts of their words."""
    now, terms = inputs.document.lda, run_of(inputs)
    words = terms.corpus.words
    new = replace(now, seed=random.randrange(10**6), start=())
    if len(words) <= FEW_WORDS:
        start = tuple((w, tuple(float(random.randint(1, 4)) for _ in terms.topics)) for w in words)
        new = replace(new, start=start)
    if len(words) <= FEW_WORDS and now.source == "typed":
        documents = (
            " ".join(words[w] for w in terms.words_in(d) for _ in range(random.randint(1, 3)))
            for d in range(len(terms.corpus))
        )
        new = replace(new, typed="\n".join(documents))
    return replace(inputs.document, lda=new), None


TOPIC = Topic(setting, tasks, vary)
