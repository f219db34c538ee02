"""Documents for LDA, typed or from a column, and the words that are kept of them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import counted
from workbench.engine.em.origin import SourceRows
from workbench.engine.message import Message, Problem
from workbench.engine.tables.kinds import CHOSEN
from workbench.engine.tables.table import Categories, Column, Rows, Table
from workbench.engine.term import Term
from workbench.engine.words import WordCounts, count_words, words_of
from workbench.engine.work import Work

from .variational import Bags

MOST_TOPICS = 20
MOST_TYPED = 50_000
MOST_DOCUMENTS = 100_000
MOST_KEPT = 50_000
MOST_PAIRS = 5_000_000

Fate = Literal["kept", "common", "rare"]


@dataclass(frozen=True)
class Limits:
    """A word is kept if it is in at least `least` documents, and in at most the share `most`."""

    least: int
    most: float
    ignored: str = ""


def usual_limits(documents: int) -> Limits:
    return (
        Limits(1, 1) if documents < 20 else Limits(2, 0.4) if documents < 1000 else Limits(5, 0.1)
    )


@dataclass(frozen=True, eq=False)
class Texts:
    """A column, with all its words."""

    table: Table
    column: Column
    counts: WordCounts

    @cached_property
    def size(self) -> int:
        """The rows that have a word."""
        return int(np.count_nonzero(np.diff(self.counts.matrix.indptr)))

    @cached_property
    def spread(self) -> NDArray[np.intp]:
        """In how many documents each word is."""
        return np.bincount(self.counts.matrix.indices, minlength=len(self.counts.words))

    def documents_with(self, w: int) -> Term:
        word, rows = self.counts.words[w], Rows(self.table, within=lambda: self._has(w))
        label = Message("Documents with “{word}”", word=word)
        sentence = Message("A document counts once, however often it has the word.")
        return counted(f"words/documents/{w}", self.spread[w], rows, label, "", sentence)

    def _has(self, w: int) -> NDArray[np.bool_]:
        return self.counts.matrix[:, [w]].toarray()[:, 0] > 0


@dataclass(frozen=True, eq=False)
class Corpus:
    """The documents that have a word that is kept. Document d is row `origin.rows[d]`."""

    texts: Texts
    limits: Limits
    fates: dict[Fate, NDArray[np.intp]]
    """The words of `texts`, the most widespread first. Those to be ignored count as common."""
    words: tuple[str, ...]
    bags: Bags
    origin: SourceRows

    def __len__(self) -> int:
        return len(self.bags)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: w for w, word in enumerate(self.words)}

    def number(self, d: int) -> int:
        """A document goes by the number of its row."""
        return int(self.origin.rows[d]) + 1

    def text(self, d: int) -> str:
        return self.texts.column.text(int(self.origin.rows[d])) or ""

    def check(self) -> None:
        if not self.words:
            raise Problem("No word is kept. Widen the limits under “Vocabulary”.")
        if len(self.words) > MOST_KEPT or self.bags.counts.nnz > MOST_PAIRS:
            raise Problem(
                "LDA takes up to {words} words, and {pairs} pairs of a document and a word. "
                "Narrow the limits under “Vocabulary”.",
                words=MOST_KEPT,
                pairs=MOST_PAIRS,
            )

    @property
    def notes(self) -> tuple[Message, ...]:
        left = len(self.origin.table) - len(self)
        note = Message(
            "{n:# document has|# documents have} no word that is kept, and stayed out.", n=left
        )
        return (note,) if left else ()


def typed_lines(typed: str) -> list[str]:
    if len(typed) > MOST_TYPED:
        raise Problem(
            "Up to {limit} characters can be typed. Load more from a table.", limit=MOST_TYPED
        )
    if not (lines := [line.strip() for line in typed.splitlines() if line.strip()]):
        raise Problem("There are no documents. Type one on each line.")
    return lines


def typed_texts(typed: str, name: str) -> Work[Texts]:
    """As a table with one column of this name."""
    lines = typed_lines(typed)
    index = {line: code for code, line in enumerate(dict.fromkeys(lines))}
    cells = Categories.of(list(index), np.array([index[line] for line in lines]))
    return table_texts(Table((Column(name, "identifier", cells, CHOSEN),)), name)


def table_texts(table: Table, name: str) -> Work[Texts]:
    if len(table) > MOST_DOCUMENTS:
        raise Problem(
            "The table has {n} rows, and LDA takes up to {limit}.",
            n=len(table),
            limit=MOST_DOCUMENTS,
        )
    found = Texts(table, table[name], (yield from count_words(table[name])).without(()))
    if not found.size:
        raise Problem("The documents have no words.")
    return found


def corpus_of(texts: Texts, limits: Limits) -> Corpus:
    spread, index = texts.spread, texts.counts.index
    common = spread > limits.most * texts.size + 1e-9
    common[[index[word] for word in words_of(limits.ignored) if word in index]] = True
    rare = ~common & (spread < limits.least)
    order, counts = (-spread).argsort(kind="stable"), texts.counts.keeping(~common & ~rare)
    fates: dict[Fate, NDArray[np.intp]] = {
        "kept": order[(~common & ~rare)[order]],
        "common": order[common[order]],
        "rare": order[rare[order]],
    }
    rows = np.flatnonzero(np.diff(counts.matrix.indptr))
    bags = Bags(counts.matrix[rows].astype(float))
    return Corpus(texts, limits, fates, counts.words, bags, SourceRows(texts.table, rows))
