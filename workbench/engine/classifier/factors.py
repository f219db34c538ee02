"""The single factors of a product, as Terms that open down to the rows that were counted."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from workbench.engine import operations as op
from workbench.engine.counting import Counts, counted
from workbench.engine.message import Message, some
from workbench.engine.tables.table import Condition, Rows
from workbench.engine.term import Symbols, Term, given, lazy, total

from .attributes import conditional
from .settings import Tuning
from .training import Training

Values = tuple[tuple[int, int], ...]
"""(attribute, code) pairs."""


@dataclass(frozen=True, eq=False)
class Factors:
    """Makes the factors of one model. Classes and attributes are given by their index."""

    training: Training
    tuning: Tuning

    @cached_property
    def smoothing(self) -> Term:
        why = Message("It is added to every count, so that what was never seen is not impossible.")
        return given("smoothing", self.tuning.smoothing, Message("Smoothing λ"), "λ", why)

    @cached_property
    def class_count(self) -> Term:
        labels = self.training.classes.labels
        return given("classes", len(labels), Message("Number of classes"), "K", _listing(labels))

    def size(self, index: int) -> Term:
        attribute = self.training.attributes[index]
        label = Message("Number of values of {name}", name=attribute.name)
        path = f"values/{attribute.place}"
        return given(path, attribute.size, label, "N_[i]", _listing(attribute.labels))

    def rows(
        self, path: str, value: float, symbol: str, c: int | None, values: Values, *needed: int
    ) -> Term:
        """The rows of class c (or of any) with these values, and any value for the `needed`."""
        training = self.training
        conditions: list[Condition] = [(training.classes, c)]
        conditions += [(training.cells[i], code) for i, code in values]
        conditions += [(training.cells[i], None) for i in needed]
        words = self._words(c, values)
        label = Message("Rows with {values}", values=words) if words else Message("Rows in all")
        gaps = [training.attributes[i].name for i in needed if self._has_gaps(i)]
        sentence = Message("{n:# row is|# rows are} counted.", n=int(value))
        if gaps:
            sentence = Message(
                "{n:# row is|# rows are} counted. Those with no {names} stay out.",
                n=int(value),
                names=gaps,
            )
        return counted(
            path, value, Rows(training.table, tuple(conditions)), label, symbol, sentence
        )

    def prior(self, c: int) -> Term:
        training, path = self.training, f"prior/{c}"
        event = training.is_class(c)
        symbol = Symbols("P({event})", event=event)
        if self.tuning.prior:
            weights = [
                given(f"prior/{k}/weight", weight, Message("Prior weight of {c}", c=label), "w_[c]")
                for k, (weight, label) in enumerate(
                    zip(self.tuning.prior, training.classes.labels, strict=True)
                )
            ]
            sentence = Message("You set this prior, so the class counts play no part in it.")
            return (weights[c] / total(weights)).named(
                path, Message("prior"), symbol, sentence, formula="frac[w_[c]][Σ w]"
            )
        n, all_rows = int(training.class_counts[c]), int(training.class_counts.sum())
        above = self.rows(f"{path}/count", n, "|D_[c]|", c, ())
        below = self.rows("rows", all_rows, "|D|", None, ())
        if self.tuning.smooth_prior:
            above, below = above + self.smoothing, below + self.smoothing * self.class_count
        return (above / below).named(
            path, Message("prior"), symbol, _share(all_rows, [], n, [event])
        )

    def joint(self, c: int, parent: int, code: int) -> Term:
        """P(c, xᵢ) = (|D_c,xᵢ| + λ) / (|D| + λKNᵢ)"""
        attribute, counts = self.training.attributes[parent], self.training.singles[parent]
        path, values = f"joint/{attribute.place}/{c}", ((parent, code),)
        words = self._words(c, values)
        symbol = Symbols("P({events})", events=words)
        if self.tuning.prior:
            both = self.prior(c) * self.fraction(f"{path}/given", c, parent, code, ())
            sentence = Message(
                "The prior that you set, times the share of the class with this value."
            )
            return both.named(path, attribute.name, symbol, sentence)
        n, all_rows = int(counts[c, code]), int(counts.sum())
        above = self.rows(f"{path}/count", n, "|D_[c,x]|", c, values) + self.smoothing
        below = self.rows(f"{path}/rows", all_rows, "|D|", None, (), parent)
        below += self.smoothing * self.class_count * self.size(parent)
        return (above / below).named(path, attribute.name, symbol, _share(all_rows, [], n, words))

    def counts(self, child: int, parents: Values) -> Counts:
        """(classes, the child's values) under these parents, of which some may be unknown."""
        table = self.training.counts(child, tuple(i for i, _ in parents))
        for _, code in parents:
            table = table[:, code]
        return table

    def fraction(self, path: str, c: int, child: int, code: int, parents: Values) -> Term:
        """P(xᵢ | c, paᵢ) = (|D_c,paᵢ,xᵢ| + λ) / (|D_c,paᵢ| + λNᵢ)"""
        training, smoothing = self.training, self.tuning.smoothing
        attribute, counts = training.attributes[child], self.counts(child, parents)[c]
        n, all_rows = int(counts[code]), int(counts.sum())
        known = tuple((i, value) for i, value in parents if value < training.attributes[i].size)
        words, event = self._words(c, known), attribute.has(code)
        symbol = conditional(event, words)
        if not all_rows and not smoothing:
            sentence = Message(
                "No row has {values}, so every value of {name} counts as equally likely.",
                values=words,
                name=attribute.name,
            )
            return (1 / self.size(child)).named(path, attribute.name, symbol, sentence)

        def parts() -> tuple[Term, Term]:
            under = "c,pa" if known else "c"
            above = self.rows(f"{path}/count", n, f"|D_[{under},x]|", c, (*known, (child, code)))
            below = self.rows(f"{path}/rows", all_rows, f"|D_[{under}]|", c, known, child)
            return above + self.smoothing, below + self.smoothing * self.size(child)

        value = (n + smoothing) / (all_rows + smoothing * attribute.size)
        sentence = _share(
            all_rows, words, n, [event], attribute.name if self._has_gaps(child) else None
        )
        return lazy(op.QUOTIENT, value, parts).named(path, attribute.name, symbol, sentence)

    def _words(self, c: int | None, values: Values) -> list[str]:
        words = [self.training.attributes[i].has(code) for i, code in values]
        return words if c is None else [self.training.is_class(c), *words]

    def _has_gaps(self, index: int) -> bool:
        return bool(self.training.singles[index].sum() < self.training.class_counts.sum())


def _listing(labels: tuple[str, ...]) -> Message:
    return Message("They are: {labels}.", labels=some(labels, 12))


def _share(
    rows: int, conditions: list[str], n: int, events: list[str], gapped: str | None = None
) -> Message:
    if not conditions:
        return Message(
            "Of the {rows:# row|# rows}, {n:# has|# have} {events}.", rows=rows, n=n, events=events
        )
    if gapped:
        return Message(
            "Of the {rows:# row|# rows} with {conditions} and a value of {name}, "
            "{n:# has|# have} {events}.",
            rows=rows,
            conditions=conditions,
            name=gapped,
            n=n,
            events=events,
        )
    return Message(
        "Of the {rows:# row|# rows} with {conditions}, {n:# has|# have} {events}.",
        rows=rows,
        conditions=conditions,
        n=n,
        events=events,
    )
