"""The counts of a text column's words, and the Terms that open down to the rows that hold them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from workbench.engine import operations as op
from workbench.engine.counting import Counts, counted, smoothed
from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, some
from workbench.engine.tables.table import Column, Floats, Rows
from workbench.engine.term import Symbols, Term, constant, given, lazy, lazy_from_log, ln
from workbench.engine.words import RowsWithWord, WordCounts

from .attributes import Labelled, Line, conditional
from .notation import explained, smoothed_parts, subscripted
from .settings import Tuning


@dataclass(frozen=True, eq=False)
class WordTallies:
    """A word is known by its place in the vocabulary. By presence, a row counts a word once."""

    column: Column
    place: int
    prefix: str
    """Tells its words from those of another text column."""
    presence: bool
    vocabulary: WordCounts
    counts: Counts
    """(classes, words)"""
    texts: Counts
    """The rows of each class that have a text."""

    @property
    def size(self) -> int:
        return len(self.vocabulary.words)

    @cached_property
    def totals(self) -> Counts:
        """What each class's counts are shares of: its rows, or all its words."""
        return self.texts if self.presence else self.counts.sum(axis=1)

    def shares(self, smoothing: float) -> Floats:
        """P(w | c), as (classes, words)."""
        if not self.presence:
            return smoothed(self.counts, smoothing)
        both = np.stack([self.counts, self.texts[:, None] - self.counts], axis=-1)
        return smoothed(both, smoothing)[..., 0]

    def quoted(self, code: int) -> str:
        return f"{self.prefix}“{self.vocabulary.words[code]}”"

    def occurrences(self, code: int) -> Floats:
        """In each row of the table."""
        return self.vocabulary.matrix[:, [code]].toarray().ravel()

    @cached_property
    def size_term(self) -> Term:
        sentence = Message("The different words of the training rows, less those to ignore.")
        label = Message("Size of the vocabulary")
        return given(f"vocabulary/{self.place}", self.size, label, "|V|", sentence)


def most_telling(tallies: WordTallies, smoothing: float, most: int) -> list[list[tuple[int, int]]]:
    """For each class: the words likeliest in it as against any other, each with that other."""
    # A trace of smoothing orders the words that one class alone has by how common they are.
    logs, found = logs_of(tallies.shares(smoothing or 1e-9)), []
    order = np.argsort(-logs, axis=0, kind="stable")
    first, second = np.take_along_axis(logs, order[:2], axis=0)
    for c, counts in enumerate(tallies.counts):
        own = np.flatnonzero((order[0] == c) & (first > second + 1e-12) & (counts > 0))
        best = own[np.argsort((second - first)[own].round(12), kind="stable")[:most]]
        found.append([(code, int(order[1, code])) for code in best.tolist()])
    return found


@dataclass(frozen=True, eq=False)
class WordTerms:
    tallies: WordTallies
    training: Labelled
    tuning: Tuning

    def lines(self, occurrences: dict[int, int]) -> Iterator[Line]:
        """A factor for each different word of a text, and one for all the words that it lacks."""
        classes = range(self.training.classes.size)
        for code, times in occurrences.items():
            word = self.tallies.quoted(code)
            if times == 1:
                yield word, tuple(self.fraction(code, c) for c in classes)
            else:
                label = Message("{word}, {n} times", word=word, n=times)
                yield label, tuple(self._repeated(code, c, times, label) for c in classes)
        lacking = np.setdiff1d(np.arange(self.tallies.size), list(occurrences))
        if self.tallies.presence and len(lacking):
            label = Message(
                "{prefix}{n:# absent word|# absent words}",
                prefix=self.tallies.prefix,
                n=len(lacking),
            )
            yield label, tuple(self._absent(lacking, c, label) for c in classes)

    def fraction(self, code: int, c: int) -> Term:
        """P(w | c)"""
        tallies, smoothing = self.tallies, self.tuning.smoothing
        word, event = tallies.quoted(code), self.training.is_class(c)
        n, whole, path = int(tallies.counts[c, code]), int(tallies.totals[c]), self._path(code, c)
        outcomes = constant(2) if tallies.presence else tallies.size_term
        symbol = conditional(word, [event])
        if not whole and not smoothing:
            sentence = Message("No row with {c} has any text, so the factor is uniform.", c=event)
            return (1 / outcomes).named(path, word, symbol, sentence)
        if tallies.presence:
            sentence = Message(
                "Of the {rows:# text|# texts} with {c}, {n:# holds|# hold} {word}.",
                rows=whole,
                c=event,
                n=n,
                word=word,
            )
            added = Message("Smoothing adds λ = {l} for present and for absent.", l=smoothing)
        else:
            sentence = Message(
                "The texts with {c} have {all:# word|# words}, of which {n:# is|# are} {word}.",
                c=event,
                all=whole,
                n=n,
                word=word,
            )
            added = Message(
                "Smoothing adds λ = {l} for each of the |V| = {size} different words.",
                l=smoothing,
                size=tallies.size,
            )

        def parts() -> tuple[Term, Term]:
            return smoothed_parts(self.count(code, c), self._total(c), smoothing, outcomes)

        value = (n + smoothing) / (whole + smoothing * outcomes.value)
        said = explained(sentence, smoothing and added)
        return lazy(op.QUOTIENT, value, parts).named(path, word, symbol, said)

    def count(self, code: int, c: int) -> Term:
        tallies, classes = self.tallies, self.training.classes
        names = classes.labels[c], tallies.vocabulary.words[code]
        word, event = tallies.quoted(code), self.training.is_class(c)
        rows = replace(self._holding(code), conditions=((classes, c),))
        label = Message("Texts with {c} that hold {word}", c=event, word=word)
        if not tallies.presence:
            rows = replace(rows, summand=partial(tallies.occurrences, code))
            label = Message("Occurrences of {word} with {c}", word=word, c=event)
        symbol = subscripted("|D_[{of}]|" if tallies.presence else "n_[{of}]", *names)
        found = counted(
            f"{self._path(code, c)}/count", tallies.counts[c, code], rows, label, symbol
        )
        return replace(found, style="exact")

    def evidence(self, code: int, ahead: int, behind: int) -> Term:
        """ln of the word's ratio between two classes. It marks all the rows that hold the word."""
        word, over, under = (
            self.tallies.quoted(code),
            *(self.fraction(code, c) for c in (ahead, behind)),
        )
        if not (over.value and under.value):
            return over
        weight = ln(over / under)
        sentence = Message(
            "{word} speaks for {ahead} against {behind}. The rows that hold it are marked.",
            word=word,
            ahead=self.training.is_class(ahead),
            behind=self.training.is_class(behind),
        )
        if not weight.value:
            sentence = Message("This factor is the same for both classes, so it favours neither.")
        path = f"evidence/{self.tallies.place}/{self.tallies.vocabulary.words[code]}"
        named = weight.named(path, Message("evidence of {word}", word=word), "", sentence)
        return replace(named, rows=self._holding(code))

    def _path(self, code: int, c: int, kind: str = "word") -> str:
        return f"{kind}/{self.tallies.place}/{self.tallies.vocabulary.words[code]}/{c}"

    def _holding(self, code: int) -> Rows:
        tallies = self.tallies
        return replace(
            self._rows,
            within=lambda: tallies.occurrences(code) > 0,
            word=tallies.vocabulary.words[code],
        )

    @property
    def _rows(self) -> RowsWithWord:
        read = self.tallies.column.name, self.training.target
        return RowsWithWord(self.training.table, columns=read)

    def _total(self, c: int) -> Term:
        tallies, classes, event = self.tallies, self.training.classes, self.training.is_class(c)
        rows = replace(self._rows, conditions=((classes, c), (tallies.column.categories, None)))
        label = Message("Texts with {c}", c=event)
        if not tallies.presence:
            rows = replace(rows, summand=lambda: tallies.vocabulary.matrix.sum(axis=1))
            label = Message("Words in the texts with {c}", c=event)
        symbol = subscripted("|D_[{of}]|" if tallies.presence else "n_[{of}]", classes.labels[c])
        found = counted(f"words/{tallies.place}/{c}", tallies.totals[c], rows, label, symbol)
        return replace(found, style="exact")

    def _repeated(self, code: int, c: int, times: int, label: Message) -> Term:
        once = self.fraction(code, c)
        symbol = Symbols("P({words} | {c})", words=label, c=self.training.is_class(c))
        sentence = Message("Each occurrence of the word is a factor.")
        return (once**times).named(self._path(code, c, "repeated"), label, symbol, sentence)

    def _absent(self, lacking: Counts, c: int, label: Message) -> Term:
        """∏ (1 − p). Words that equally many texts hold share their p, and so make one power."""
        tallies, event = self.tallies, self.training.is_class(c)
        counts, texts = tallies.counts[c, lacking], tallies.texts[c]
        held, firsts, sizes = np.unique(counts, return_index=True, return_counts=True)
        shares = smoothed(np.column_stack([held, texts - held]), self.tuning.smoothing)[:, 1]

        def parts() -> Iterator[Term]:
            for n, first, size in zip(held.tolist(), lacking[firsts], sizes.tolist(), strict=True):
                factor = 1 - self.fraction(first, c)
                words = some([tallies.vocabulary.words[code] for code in lacking[counts == n][:7]])
                yield (factor**size if size > 1 else factor).named(
                    f"absent/{tallies.place}/{n}/{c}",
                    Message("absent: {words}", words=words),
                    sentence=Message(
                        "{size:# absent word is|# absent words are} each in {n} of the texts "
                        "with {c}.",
                        size=size,
                        n=n,
                        c=event,
                    ),
                )

        return lazy_from_log(op.PRODUCT, float(sizes @ logs_of(shares)), parts).named(
            f"absent/{tallies.place}/{c}",
            label,
            Symbols("P({words} | {c})", words=label, c=event),
            Message("A factor for each word w of the vocabulary that this text lacks."),
            formula=Symbols("∏_[w] (1 − P(w | {c}))", c=event),
        )
