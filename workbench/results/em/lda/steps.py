"""LDA by half-steps: a document's words, the documents' shares, the topics and the bound."""

from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from workbench.engine.em.lda.terms import LdaTerms
from workbench.engine.message import Message, some
from workbench.engine.words import spans_of
from workbench.results.action import Action, showing
from workbench.results.colors import series, shape
from workbench.results.em.model import PLAY, EmInputs, climb_chart, heading, stage_in, state_cell
from workbench.results.grid import Cell, CellLike, LazyRows, SplitBar, TermGrid, fitted
from workbench.results.parts import Group, Panel, Passage, Shaded, footnote
from workbench.results.result import Result
from workbench.results.secrets import Part, secret, secretly
from workbench.results.view import across, down

from .model import FEW_WORDS, run_of

LAYOUT = down(
    "em/lda",
    (across("em/lda/e", ("e", 48), ("documents", 52)), 56),
    (across("em/lda/m", ("m", 70), ("chart", 30)), 44),
)
_DOCUMENTS, _TOPICS, _BOUND = Message("Documents"), Message("Topics"), Message("lower bound")
_MOST_SPANS = 800
_SHORT = 120
"""A text of so many characters is shown whole. A longer one scrolls."""
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def steps(inputs: EmInputs) -> Result:
    terms = run_of(inputs)
    run, corpus = terms.run, terms.corpus
    stage = stage_in(inputs, run.iterations, run.reason, corpus.notes)
    terms, t = inputs.recall(_settled, terms, max(stage.t - 1, 0)), stage.t
    d, few = chosen_document(inputs, len(corpus)), len(corpus.words) <= FEW_WORDS
    words: list[Part] = [_passage(terms, t, d), *_left_out(terms, d)]
    words = [Group(words)] if len(corpus.text(d)) > _SHORT else words
    heights = [run.states[0].before, *(state.bound for state in run.states)]
    chart = partial(climb_chart, heights, name=_BOUND)
    now = terms.bound(t, stage.after_m_step) if t else None
    panels = {
        "e": Panel(
            words if inputs.projecting and not few else [*words, _word_shares(terms, t, d)],
            title=heading(Message("E step"), stage.after_e_step),
            aside=Message("which topic made each word of document {d}?", d=corpus.number(d)),
        ),
        "documents": Panel([_documents(terms, t, d, few)]),
        "m": Panel(
            [_whole_topics(terms, stage.fitted, not t) if few else _leading(terms, stage.fitted)],
            title=heading(Message("M step"), stage.after_m_step),
            aside=Message("each topic’s leading words")
            if not few
            else Message("each word’s λ, and its share of the topic")
            if t
            else Message("type over any λ of the start"),
        ),
        "chart": Panel([secret(chart(stage.m_steps), now, instead=partial(chart, max(t - 1, 0)))]),
    }
    result = partial(Result, panels=panels, steps=stage.steps)
    if now is None:
        start = Message(
            "Start: {k} topics, for {n:# document|# documents}", k=len(terms.topics), n=len(corpus)
        )
        return result(start, PLAY, suggested=terms.beta(0, 0, 0))
    if stage.after_e_step:
        headline = Message("Iteration {t}, E step: the bound is {value}", t=t, value=now)
        return result(headline, suggested=terms.phi(t, d, terms.words_in(d)[0], 0))
    change = Message("{old} → {new}", old=terms.bound(t, False), new=now)
    found = result(Message("Iteration {t}, M step: bound {change}", t=t, change=change))
    leading = terms.beta(t, 0, int(run.topic_word(t)[0].argmax()))
    return secretly(replace(found, suggested=terms.beta(t, 0, 0)), suggested=leading)


def chosen_document(inputs: EmInputs, count: int) -> int:
    return max(min(inputs.view.document, count - 1), 0)


def _settled(terms: LdaTerms, iteration: int) -> LdaTerms:
    return replace(terms, settled=iteration)


def _passage(terms: LdaTerms, t: int, d: int) -> Passage:
    """Each word takes the colour and the number of its likeliest topic."""
    spans = list(islice(spans_of(terms.corpus.text(d)), _MOST_SPANS + 1))
    plain, numbered = [], []
    for text, word in spans[:_MOST_SPANS]:
        piece, number = Shaded(text), ""
        if t and (w := terms.corpus.index.get(word or "")) is not None:
            shares = terms.shares(t, d, w)
            k = int(shares.argmax())
            piece = Shaded(text, terms.phi(t, d, w, k, shares[k]), series(k), shares[k] ** 2)
            number = str(k + 1).translate(_RAISED)
        plain.append(piece)
        numbered.append(replace(piece, text=text + number))
    more = [Shaded(" …")] * (len(spans) > _MOST_SPANS)
    return secretly(Passage(plain + more), pieces=numbered + more)


def _left_out(terms: LdaTerms, d: int) -> list[Part]:
    spans = islice(spans_of(terms.corpus.text(d)), _MOST_SPANS)
    words = [*dict.fromkeys(w for _, w in spans if w and w not in terms.corpus.index)]
    return [footnote(Message("Left out: {words}", words=some(words, 20)) if words else "")]


def _word_shares(terms: LdaTerms, t: int, d: int) -> TermGrid:
    words = terms.words_in(d)

    def line(row: int) -> list[CellLike]:
        w = words[row]
        shares = (terms.phi(t, d, w, k) if t else "" for k in terms.topics)
        return [terms.corpus.words[w], terms.count(d, w), *shares]

    header: list[CellLike] = [Message("Word"), "n", *_topic_headings(terms, "φ ")]
    return TermGrid(Message("E step"), header, LazyRows(len(words), line), least_rows=2)


def _documents(terms: LdaTerms, t: int, chosen: int, few: bool) -> TermGrid:
    corpus = terms.corpus

    def form(style: tuple[int, bool]) -> TermGrid:
        letters, counts = style

        def line(d: int) -> list[CellLike]:
            text = " ".join(corpus.text(d)[:200].split())
            name = Cell(
                _shortened(text, letters),
                str(corpus.number(d)),
                ground="accent_soft" if d == chosen else "",
                tip=text,
                click=showing("document", d),
            )
            gammas = [terms.gamma(t, d, k) if t else "" for k in terms.topics if counts]
            if not t:
                return [name, *gammas, Cell(picture=SplitBar(), width=110)]
            shares = [terms.theta(t, d, k) for k in terms.topics]
            top = max(terms.topics, key=lambda k: shares[k].value)
            bar = SplitBar(tuple(map(float, shares)), tuple(str(k + 1) for k in terms.topics))
            return [
                name,
                *gammas,
                secret(
                    Cell(shares[top], f"{top + 1}:", picture=bar, width=110, align="center"),
                    shares[top],
                    instead=Cell(shares[top], align="center"),
                ),
            ]

        header: list[CellLike] = [
            Message("Document"),
            *(_topic_headings(terms, "γ ") if counts else ()),
            Cell(Message("topic shares"), align="center"),
        ]
        return TermGrid(_DOCUMENTS, header, LazyRows(len(corpus), line), stretch=[len(header) - 1])

    forms = [(26, True), (0, True)] * few + [(34, False), (16, False), (0, False)]
    return fitted((corpus, len(terms.topics)), forms, form)


def _shortened(text: str, room: int) -> str:
    """A Chinese character takes the room of two letters."""
    kept = int(np.searchsorted(np.cumsum([1 + (ord(c) > 0x2E7F) for c in text]), room, "right"))
    return text[:kept] + "…" * (0 < kept < len(text))


def _topic_headings(terms: LdaTerms, letter: str) -> list[Cell]:
    return [
        Cell(f"{letter}{shape(k)} {k + 1}", color=series(k), align="right") for k in terms.topics
    ]


def _whole_topics(terms: LdaTerms, t: int, typing: bool) -> TermGrid:
    def entry(k: int, w: int) -> Cell:
        count = terms.topic_word(t, k, w)
        if typing:
            return Cell(count, edit=Action("enter_lambda", k, w))
        return Cell(terms.beta(t, k, w), Message("{value}", value=count))

    words = range(len(terms.corpus.words))
    rows = [[state_cell(k, str(k + 1)), *(entry(k, w) for w in words)] for k in terms.topics]
    return TermGrid(_TOPICS, [Message("Topic"), *terms.corpus.words], rows, least_rows=2)


def _leading(terms: LdaTerms, t: int) -> TermGrid:
    counts, most = terms.run.topic_word(t), min(8, len(terms.corpus.words))
    # Only the leaders are sorted, since a vocabulary may be large.
    leaders = [
        sorted(np.argpartition(-row, most - 1)[:most].tolist(), key=lambda w: (-row[w], w))
        for row in counts
    ]

    def entry(k: int, w: int, numbered: bool) -> Cell:
        share, word = terms.beta(t, k, w), terms.corpus.words[w]
        both = Message("{name} {value}", name=word, value=share)
        cell = Cell(both) if numbered else Cell(word, click=Action("open_term", (share,), 0))
        return secret(cell, share, instead=Cell(share, align="left"))

    def form(style: tuple[int, bool]) -> TermGrid:
        size, numbered = style
        rows = [
            [state_cell(k, str(k + 1)), *(entry(k, w, numbered) for w in leaders[k][:size])]
            for k in terms.topics
        ]
        return TermGrid(_TOPICS, [Message("Topic"), *(str(n + 1) for n in range(size))], rows)

    # Where room is short, more words tell more of a topic than the shares of a few.
    forms = [(size, True) for size in range(most, 4, -1)]
    return fitted((terms.corpus, t), forms + [(size, False) for size in range(most, 1, -1)], form)
