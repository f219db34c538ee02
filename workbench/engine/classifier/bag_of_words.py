"""A text as its words, each of which depends on the class alone.

By counts, each occurrence of w is a factor (n_cw + λ) / (n_c + λ|V|). By presence, each word of
the vocabulary V is a factor: p = (|D_cw| + λ) / (|D_c| + 2λ) if the text has it, and else 1 − p.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from workbench.engine.counting import MOST_CELLS, Counts, count
from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, Problem, some
from workbench.engine.tables.table import Categories, Column, Floats
from workbench.engine.term import Term
from workbench.engine.words import WordCounts, check_size, count_words, words_of
from workbench.engine.work import Work, finish

from .attributes import Cells, Evidence, Fitted, Labelled, Line, Selection, Sides, Texts, Value
from .settings import Design, Tuning
from .word_terms import WordTallies, WordTerms


def learn_words(
    column: Column, place: int, design: Design, classes: Categories
) -> Work[BagOfWords]:
    """The vocabulary is that of the rows with a class, less the words to ignore."""
    found = yield from count_words(column)
    if classes.size * len(found.words) > MOST_CELLS:
        raise Problem(
            "{name} has {words} different words, and words × classes are limited to {limit}. "
            "Use fewer rows or classes.",
            name=column.name,
            words=len(found.words),
            limit=MOST_CELLS,
        )
    presence = dict(design.words)[column.name] == "presence"
    matrix = found.matrix.sign() if presence else found.matrix
    counts: Counts = np.zeros((classes.size, len(found.words)), np.int64)
    for c in range(classes.size):
        counts[c] = matrix[classes.codes == c].sum(axis=0)
        yield None
    kept = counts.sum(axis=0) > 0
    kept[[found.index[word] for word in design.ignored if word in found.index]] = False
    texts = count([classes], column.categories.known)
    prefix = f"{column.name}: " if len(design.words) > 1 else ""
    vocabulary = WordCounts(found.words, matrix).keeping(kept)
    tallies = WordTallies(column, place, prefix, presence, vocabulary, counts[:, kept], texts)
    return BagOfWords(column.name, place, tallies=tallies, ignored=design.ignored)


@dataclass(frozen=True, eq=False, kw_only=True)
class BagOfWords(Fitted):
    tallies: WordTallies
    ignored: tuple[str, ...]
    _latest: dict[float, tuple[Floats, Floats]] = field(default_factory=dict)

    def log_factors(self, cells: Cells, rows: Selection, tuning: Tuning) -> Floats:
        assert isinstance(cells, Texts)
        matrix, known = cells.at(rows)
        present, absent = self._logs(tuning.smoothing)
        logs = matrix @ present
        if self.tallies.presence:
            # At λ = 0, lacking a word that all of a class's rows have rules that class out.
            vital = np.isinf(absent)
            finite = np.where(vital, 0, absent)
            logs += finite.sum(axis=0) - matrix @ finite
            if vital.any():
                logs[matrix @ vital.astype(np.int32) < vital.sum(axis=0)] = -np.inf
        return np.where(known, logs.T, 0)

    def evidence(
        self, cells: Cells, rows: Selection, tuning: Tuning, sides: Sides
    ) -> Iterator[Evidence]:
        """Each row's weightiest word, then its second, and so on."""
        assert isinstance(cells, Texts)
        matrix, logs = cells.at(rows)[0], self._logs(tuning.smoothing)[0]
        sizes, words = np.diff(matrix.indptr), matrix.indices
        owners, filled = np.repeat(np.arange(len(sizes)), sizes), sizes > 0
        decided, rivals = (side[owners] for side in sides)
        with np.errstate(invalid="ignore"):
            weights = matrix.data * (logs[words, decided] - logs[words, rivals])
        weights[np.isnan(weights)] = 0
        while weights.max(initial=0) > 0:
            tops, codes = np.zeros(len(sizes)), np.zeros(len(sizes), np.intp)
            tops[filled] = np.maximum.reduceat(weights, matrix.indptr[:-1][filled])
            best = np.flatnonzero(weights == tops[owners])
            best = best[np.diff(owners[best], prepend=-1) > 0]
            codes[owners[best]], weights[best] = words[best], 0
            yield tops, codes

    def reason(self, code: int) -> str:
        return self.tallies.quoted(code)

    def reading(self, column: Column) -> Work[Texts]:
        from scipy.sparse import csr_array

        found, index = (yield from count_words(column)), self.tallies.vocabulary.index
        codes = np.array([index.get(word, -1) for word in found.words], np.int32)
        own = found.matrix[:, codes >= 0]
        shape = len(column), len(index)
        matrix = csr_array((own.data, codes[codes >= 0][own.indices], own.indptr), shape)
        matrix = matrix.sign() if self.tallies.presence else matrix
        return Texts(matrix, column.categories.known)

    def read(self, column: Column) -> Texts:
        return finish(self.reading(column))

    def throughout(self, value: Value | None, rows: int) -> Texts:
        from scipy.sparse import csr_array

        dense = np.zeros((1, self.tallies.size), np.int32)
        for code, times in self._occurrences(value or "").items():
            dense[0, code] = times
        return Texts(csr_array(dense), np.array([value is not None]))

    def value_of(self, cell: Column) -> str:
        text = cell.text(0) or ""
        check_size(self.name, [text])
        return text

    def remarks(self, text: str) -> Iterator[Message]:
        index = self.tallies.vocabulary.index
        strange = [word for word in dict.fromkeys(words_of(text)) if word not in index]
        if unseen := [word for word in strange if word not in self.ignored]:
            yield Message("In no training row, so left out: {words}.", words=some(unseen))
        if ignored := [word for word in strange if word in self.ignored]:
            yield Message("Ignored: {words}.", words=some(ignored))

    def lines(self, rows: Labelled, tuning: Tuning, value: Value) -> Iterator[Line]:
        return WordTerms(self.tallies, rows, tuning).lines(self._occurrences(value))

    def parameters(self, classes: Term) -> tuple[Term, Message]:
        size = self.tallies.size_term
        free = size if self.tallies.presence or not size.value else size - 1
        return classes * free, Message("A probability for each word in each class.")

    @property
    def description(self) -> Message:
        return Message(
            "{name} has {n:# different word|# different words}.",
            name=self.name,
            n=self.tallies.size,
        )

    def _occurrences(self, text: Value) -> dict[int, int]:
        index = self.tallies.vocabulary.index
        found = Counter(index[word] for word in words_of(str(text)) if word in index)
        return dict.fromkeys(found, 1) if self.tallies.presence else found

    def _logs(self, smoothing: float) -> tuple[Floats, Floats]:
        """ln p and ln(1 − p), as (words, classes)."""
        if (found := self._latest.get(smoothing)) is None:
            shares = np.ascontiguousarray(self.tallies.shares(smoothing).T)
            found = logs_of(shares), logs_of(1 - shares)
            self._latest.clear()
            self._latest[smoothing] = found
        return found
