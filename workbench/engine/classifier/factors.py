"""The single factors of a product, as Terms that open down to the rows that were counted."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from workbench.engine import operations as op
from workbench.engine.counting import Counts, counted
from workbench.engine.message import Message, Words, some
from workbench.engine.tables.table import Condition, Rows
from workbench.engine.term import Symbols, Term, given, lazy, total

from .attributes import conditional, described
from .notation import explained, smoothed_parts, subscripted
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
    def class_count(self) -> Term:
        labels = self.training.classes.labels
        return given("classes", len(labels), Message("Number of classes"), "K", _listing(labels))

    @cached_property
    def exponent(self) -> Term | None:
        if self.tuning.exponent is None or self.tuning.exponent == 1:
            return None
        sentence = Message(
            "Fitted, not set: of the exponents from 0.01 to 1, it gives the least log loss over "
            "five folds of the training rows. The smaller it is, the more the factors overstate "
            "their evidence."
        )
        label = Message("tempering exponent")
        return given("exponent", self.tuning.exponent, label, "w", sentence)

    def size(self, index: int) -> Term:
        attribute = self.training.attributes[index]
        label = Message("Number of values of {name}", name=attribute.name)
        path = f"values/{attribute.place}"
        return given(path, attribute.size, label, "N", _listing(attribute.labels))

    def rows(self, path: str, value: float, c: int | None, values: Values, *needed: int) -> Term:
        """The rows of class c (or of any) with these values, and any value for the `needed`."""
        training = self.training
        conditions: list[Condition] = [(training.classes, c)]
        conditions += [(training.cells[i], code) for i, code in values]
        conditions += [(training.cells[i], None) for i in needed]
        words = self._words(c, values)
        label = Message("Rows with {values}", values=words) if words else Message("Rows in all")
        labels = [] if c is None else [training.classes.labels[c]]
        labels += [training.attributes[i].labels[code] for i, code in values]
        symbol = subscripted("|D_[{of}]|", *labels) if labels else "|D|"
        gaps = [training.attributes[i].name for i in needed if self._has_gaps(i)]
        sentence = Message("{n:# row is|# rows are} counted.", n=int(value))
        if gaps:
            sentence = Message(
                "{n:# row is|# rows are} counted. Those with no {names} stay out.",
                n=int(value),
                names=gaps,
            )
        read = (training.attributes[i].name for i in (*dict(values), *needed))
        rows = Rows(training.table, tuple(conditions), columns=(*read, training.target))
        return counted(path, value, rows, label, symbol, sentence)

    def prior(self, c: int) -> Term:
        training, path = self.training, f"prior/{c}"
        event = training.is_class(c)
        symbol = Symbols("P({event})", event=event)
        if self.tuning.prior:
            weights = [
                given(
                    f"prior/{k}/weight",
                    weight,
                    Message("Prior weight of {c}", c=label),
                    subscripted("u_[{of}]", label),
                )
                for k, (weight, label) in enumerate(
                    zip(self.tuning.prior, training.classes.labels, strict=True)
                )
            ]
            sentence = Message("You set the weights u, so the class counts play no part in it.")
            return (weights[c] / total(weights)).named(path, Message("prior"), symbol, sentence)
        n, all_rows = int(training.class_counts[c]), int(training.class_counts.sum())
        smoothing = self.tuning.smoothing if self.tuning.smooth_prior else 0
        counts = self.rows(f"{path}/count", n, c, ()), self.rows("rows", all_rows, None, ())
        above, below = smoothed_parts(*counts, smoothing, self.class_count)
        added = smoothing and Message(
            "Smoothing adds λ = {l} for each of the K = {k} classes.",
            l=smoothing,
            k=training.classes.size,
        )
        sentence = explained(_share(all_rows, [], n, self._described(c, ())), added)
        return (above / below).named(path, Message("prior"), symbol, sentence)

    def joint(self, path: str, c: int, parent: int, code: int) -> Term:
        """P(c, xᵢ) = (|D_c,xᵢ| + λ) / (|D| + λKNᵢ)"""
        attribute, counts = self.training.attributes[parent], self.training.singles[parent]
        values = ((parent, code),)
        words = self._words(c, values)
        symbol = Symbols("P({events})", events=words)
        if self.tuning.prior:
            both = self.prior(c) * self.fraction(f"{path}/given", c, parent, code, ())
            sentence = Message(
                "The prior that you set, times the share of the class with this value."
            )
            return both.named(path, attribute.name, symbol, sentence)
        n, all_rows = int(counts[c, code]), int(counts.sum())
        above, below = smoothed_parts(
            self.rows(f"{path}/count", n, c, values),
            self.rows(f"{path}/rows", all_rows, None, (), parent),
            self.tuning.smoothing,
            self.class_count,
            self.size(parent),
        )
        added = self.tuning.smoothing and Message(
            "Smoothing adds λ = {l} for each pair of the K = {k} classes and the N = {n} values.",
            l=self.tuning.smoothing,
            k=len(counts),
            n=attribute.size,
        )
        sentence = explained(_share(all_rows, [], n, self._described(c, values)), added)
        return (above / below).named(path, attribute.name, symbol, sentence)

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
            above = self.rows(f"{path}/count", n, c, (*known, (child, code)))
            below = self.rows(f"{path}/rows", all_rows, c, known, child)
            return smoothed_parts(above, below, smoothing, self.size(child))

        value = (n + smoothing) / (all_rows + smoothing * attribute.size)
        gapped = attribute.name if self._has_gaps(child) else None
        share = _share(all_rows, self._described(c, known), n, [attribute.described(code)], gapped)
        added = smoothing and Message(
            "Smoothing adds λ = {l} for each of its N = {n} values.", l=smoothing, n=attribute.size
        )
        sentence = explained(share, added)
        return lazy(op.QUOTIENT, value, parts).named(path, attribute.name, symbol, sentence)

    def _words(self, c: int | None, values: Values) -> list[str]:
        words = [self.training.attributes[i].has(code) for i, code in values]
        return words if c is None else [self.training.is_class(c), *words]

    def _described(self, c: int, values: Values) -> list[Words]:
        training = self.training
        words = [training.attributes[i].described(code) for i, code in values]
        return [described(training.target, training.classes.labels[c]), *words]

    def _has_gaps(self, index: int) -> bool:
        if index not in self._gaps:
            training = self.training
            self._gaps[index] = bool(training.singles[index].sum() < training.class_counts.sum())
        return self._gaps[index]

    @cached_property
    def _gaps(self) -> dict[int, bool]:
        return {}


def _listing(labels: tuple[str, ...]) -> Message:
    return Message("They are: {labels}.", labels=some(labels, 12))


def _share(
    rows: int, conditions: list[Words], n: int, events: list[Words], gapped: str | None = None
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
