"""The numbers of an LDA run as Terms.

Iteration t's E step uses λ of t − 1, and its M step gives λ of t. φ and γ are made from each
other, so the working shows the E step's last round: φ from the γ at rest, and γ once more from φ.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.special import digamma

from workbench.engine import operations as op
from workbench.engine.counting import counted
from workbench.engine.em.memo import remembered
from workbench.engine.em.origin import MOST_OPENED
from workbench.engine.em.paths import path_at
from workbench.engine.message import Message
from workbench.engine.operations import Operation
from workbench.engine.rounding import style_of
from workbench.engine.tables.table import Floats
from workbench.engine.term import Symbols, Term, apply, exp, given, lazy, ln, total

from .corpus import Corpus
from .variational import LdaRun, divergences, expected_logs

if TYPE_CHECKING:
    from scipy.sparse import csc_array


_PSI, _LOG_GAMMA = Operation("ψ", digamma), Operation("ln Γ", math.lgamma)
_DIGAMMA = Message("The expected logarithm under a Dirichlet. ψ is the digamma function.")
_path = partial(path_at, "lda")


@dataclass(frozen=True, eq=False)
class LdaTerms:
    corpus: Corpus
    run: LdaRun
    settled: int = 0
    """λ up to this iteration is given, and hiding answers leaves it in sight."""

    @property
    def topics(self) -> range:
        return range(len(self.run.start))

    def words_in(self, d: int) -> list[int]:
        counts = self.corpus.bags.counts
        return counts.indices[counts.indptr[d] : counts.indptr[d + 1]].tolist()

    def shares(self, t: int, documents: int | NDArray[np.intp], words: int | list[int]) -> Floats:
        """φ, with a last axis for the topics."""
        logs = expected_logs(self._gamma(t)[documents]) + self._word_logs(t - 1)[:, words].T
        found = np.exp(logs - logs.max(axis=-1, keepdims=True))
        return found / found.sum(axis=-1, keepdims=True)

    @cached_property
    def alpha(self) -> Term:
        sentence = Message(
            "The prior count of each topic in a document. Less gives fewer topics to each."
        )
        value, label = self.run.priors.alpha, Message("Prior of the documents")
        return given("lda/alpha", value, label, "α", sentence, style=style_of(value))

    @cached_property
    def eta(self) -> Term:
        sentence = Message(
            "The prior count of each word in a topic. Less gives fewer words to each."
        )
        value, label = self.run.priors.eta, Message("Prior of the topics")
        return given("lda/eta", value, label, "η", sentence, style=style_of(value))

    def count(self, d: int, w: int) -> Term:
        value, names = float(self.corpus.bags.counts[d, w]), self._names(d=d, w=w)
        found = counted(
            f"lda/count/{d}/{w}",
            value,
            self.corpus.origin.cell(d, value),
            Message("Count of “{w}” in document {d}", **names),
            Symbols("n_[{d},{w}]", **names),
            Message("This was observed. Only the topic of each occurrence is hidden."),
        )
        return replace(found, style="exact")

    def phi(self, t: int, d: int, w: int, k: int, value: float | None = None) -> Term:
        def parts() -> list[Term]:
            weights = [self._weight(t, t - 1, d, w, each) for each in self.topics]
            return [weights[k], total(weights)]

        names = self._names(d=d, w=w, k=k)
        return lazy(op.QUOTIENT, self.shares(t, d, w)[k] if value is None else value, parts).named(
            _path(t, "phi", d, w, k),
            Message("Topic {k}'s share of “{w}” in document {d}", **names),
            Symbols("φ_[{d},{w},{k}]", **names),
            Message(
                "The probability that this word came from this topic. Each topic has a weight s."
            ),
        )

    def gamma(self, t: int, d: int, k: int) -> Term:
        words, names = self.words_in(d), self._names(d=d, k=k)

        def parts() -> list[Term]:
            return [self.alpha, *(self.count(d, w) * self.phi(t, d, w, k) for w in words)]

        value = self._last_round(t, d)[k]
        found = lazy(op.SUM, value, parts) if len(words) <= MOST_OPENED else Term(float(value))
        return found.named(
            _path(t, "gamma", d, k),
            Message("Words of document {d} in topic {k}", **names),
            Symbols("γ_[{d},{k}]", **names),
            Message("The prior α, and each word w's count n by the topic's share φ of it."),
            formula=Symbols("α + Σ_[w] n_[{d},w] φ_[{d},w,{k}]", **names),
        )

    def theta(self, t: int, d: int, k: int) -> Term:
        def parts() -> list[Term]:
            return [self.gamma(t, d, k), total(self.gamma(t, d, each) for each in self.topics)]

        row, names = self._last_round(t, d), self._names(d=d, k=k)
        return lazy(op.QUOTIENT, row[k] / row.sum(), parts).named(
            _path(t, "theta", d, k),
            Message("Topic {k}'s share of document {d}", **names),
            Symbols("E(θ_[{d},{k}])", **names),
            Message("γ counts the document's words in each topic, with the prior."),
        )

    def topic_word(self, t: int, k: int, w: int) -> Term:
        value, names = self.run.topic_word(t)[k, w], self._names(k=k, w=w)
        path, symbol = _path(t, "lambda", k, w), Symbols("λ_[{k},{w}]", **names)
        label = Message("Count of “{w}” in topic {k}", **names)
        if t == 0:
            guess = Message("The first guess at λ.")
            return given(path, value, label, symbol, guess, style=style_of(value))
        sentence = Message(
            "The prior η, and the word's count n in each document d by the topic's share φ."
        )
        summed = Symbols("Σ_[d] n_[d,{w}] φ_[d,{w},{k}]", **names)

        def one(d: int) -> Term:
            return self.count(d, w) * self.phi(t, d, w, k)

        def parts() -> list[Term]:
            column = self._by_word[:, [w]]
            documents, amounts = (
                column.indices,
                column.data * self.shares(t, column.indices, w)[:, k],
            )
            spread = np.zeros(len(self.corpus))
            spread[documents] = amounts
            rows = self.corpus.origin.adding(lambda: spread, lambda: spread > 0)
            found = Term(float(amounts.sum()))
            if len(documents) <= MOST_OPENED:
                found = lazy(op.SUM, amounts.sum(), lambda: map(one, documents.tolist()))
            label = Message("Expected count of “{w}” in topic {k}", **names)
            return [
                self.eta,
                replace(found, rows=rows).named(f"{path}/sum", label, summed, sentence),
            ]

        return lazy(op.SUM, value, parts).named(
            path, label, symbol, sentence, answer=t > self.settled
        )

    def beta(self, t: int, k: int, w: int) -> Term:
        names, size = self._names(k=k, w=w), self._size(t, k)
        value = self.run.topic_word(t)[k, w] / size.value
        return lazy(op.QUOTIENT, value, lambda: [self.topic_word(t, k, w), size]).named(
            _path(t, "beta", k, w),
            Message("Share of “{w}” in topic {k}", **names),
            Symbols("E(β_[{k},{w}])", **names),
            Message("λ counts each word w in the topic, with the prior."),
            answer=t > self.settled,
        )

    @remembered
    def bound(self, t: int, fitted: bool) -> Term:
        """After iteration t's E step, or after its M step."""
        state, used = self.run.states[t - 1], t - (not fitted)
        value, name = (state.bound, "m") if fitted else (state.before, "e")

        def parts() -> list[Term]:
            documents = (
                self._gamma(t),
                self.alpha,
                partial(self._rested, t),
                partial(self._theta_log, t),
            )
            topics = (
                self.run.topic_word(used),
                self.eta,
                partial(self.topic_word, used),
                partial(self._beta_log, used),
            )
            costs = [
                _divergence(_path(t, "divergence"), *documents).named(
                    _path(t, "divergence", "documents"),
                    Message("Divergence of the documents"),
                    "KL_[γ]",
                    Message("How far each document's Dirichlet(γ) is from its prior, added up."),
                ),
                _divergence(_path(used, "divergence", "topic"), *topics).named(
                    _path(used, "divergence", "topics"),
                    Message("Divergence of the topics"),
                    "KL_[λ]",
                    Message("How far each topic's Dirichlet(λ) is from its prior, added up."),
                ),
            ]
            fit = self._fit(t, used, value + costs[0].value + costs[1].value).named(
                _path(t, "fit", name),
                Message("Fit to the words"),
                "F",
                Message("Word w is n times in document d, and has a weight s in each topic k."),
                formula="Σ_[d] Σ_[w] n_[d,w] ln Σ_[k] s_[d,w,k]",
            )
            return [fit, total(costs)]

        return lazy(op.DIFFERENCE, value, parts).named(
            _path(t, "bound", name),
            Message("Bound after iteration {t}", t=t)
            if fitted
            else Message("Bound after the E step"),
            "ELBO",
            Message(
                "A lower bound on the log-probability of the words: their fit F, less the "
                "divergences KL from the priors. Neither step lowers it."
            ),
        )

    def _fit(self, t: int, used: int, value: float) -> Term:
        def parts() -> Iterable[Term]:
            for d in range(len(self.corpus)):
                for w in self.words_in(d):
                    yield self.count(d, w) * ln(
                        total(self._weight(t, used, d, w, k) for k in self.topics)
                    )

        few = self.corpus.bags.counts.nnz * len(self.topics) <= 2 * MOST_OPENED
        return lazy(op.SUM, value, parts) if few else Term(value)

    def _weight(self, t: int, used: int, d: int, w: int, k: int) -> Term:
        return exp(self._theta_log(t, d, k) + self._beta_log(used, k, w)).named(
            _path(t, "weight", t - used, d, w, k),
            Message("Weight of topic {k} for “{w}” in document {d}", **self._names(d=d, w=w, k=k)),
            Symbols("s_[{k}]", **self._names(k=k)),
            Message("θ is the topic's share of the document, and β the word's share of the topic."),
        )

    def _theta_log(self, t: int, d: int, k: int) -> Term:
        def parts() -> list[Term]:
            row = [self._rested(t, d, each) for each in self.topics]
            return [apply(_PSI, row[k]), apply(_PSI, total(row))]

        names = self._names(d=d, k=k)
        return lazy(op.DIFFERENCE, expected_logs(self._gamma(t)[d])[k], parts).named(
            _path(t, "theta_log", d, k),
            Message("Expected log share of topic {k} in document {d}", **names),
            Symbols("E(ln θ_[{d},{k}])", **names),
            _DIGAMMA,
        )

    def _beta_log(self, t: int, k: int, w: int) -> Term:
        def parts() -> list[Term]:
            return [apply(_PSI, self.topic_word(t, k, w)), apply(_PSI, self._size(t, k))]

        names = self._names(k=k, w=w)
        return lazy(op.DIFFERENCE, self._word_logs(t)[k, w], parts).named(
            _path(t, "beta_log", k, w),
            Message("Expected log share of “{w}” in topic {k}", **names),
            Symbols("E(ln β_[{k},{w}])", **names),
            _DIGAMMA,
        )

    def _rested(self, t: int, d: int, k: int) -> Term:
        names = self._names(d=d, k=k)
        return Term(float(self._gamma(t)[d, k])).named(
            _path(t, "rested", d, k),
            Message("γ at rest, for topic {k} in document {d}", **names),
            Symbols("γ_[{d},{k}]", **names),
            Message(
                "The E step finds the shares φ from γ, and γ from φ and the counts n, "
                "until γ rests."
            ),
            formula=Symbols("α + Σ_[w] n_[{d},w] φ_[{d},w,{k}]", **names),
        )

    @remembered
    def _size(self, t: int, k: int) -> Term:
        row, names = self.run.topic_word(t)[k], self._names(k=k)
        found = Term(float(row.sum()))
        if len(row) <= MOST_OPENED:
            found = lazy(
                op.SUM, row.sum(), lambda: (self.topic_word(t, k, w) for w in range(len(row)))
            )
        return found.named(
            _path(t, "size", k),
            Message("Count of all words in topic {k}", **names),
            Symbols("Σ_[w] λ_[{k},w]", **names),
            Message("λ counts each word w in the topic, with the prior."),
            answer=t > self.settled,
        )

    def _last_round(self, t: int, d: int) -> Floats:
        counts = self.corpus.bags.counts
        own = counts.data[counts.indptr[d] : counts.indptr[d + 1]]
        return self.run.priors.alpha + own @ self.shares(t, d, self.words_in(d))

    def _gamma(self, t: int) -> Floats:
        return self.run.states[t - 1].gamma

    @remembered
    def _word_logs(self, t: int) -> Floats:
        return expected_logs(self.run.topic_word(t))

    @cached_property
    def _by_word(self) -> csc_array:
        return self.corpus.bags.counts.tocsc()

    def _names(self, d: int = 0, w: int = 0, k: int = 0) -> dict[str, str]:
        return {"d": str(self.corpus.number(d)), "w": self.corpus.words[w], "k": str(k + 1)}


def _divergence(
    path: str,
    rows: Floats,
    prior: Term,
    entry: Callable[[int, int], Term],
    log: Callable[[int, int], Term],
) -> Term:
    """Σ KL(Dirichlet(row) ‖ Dirichlet(prior)), with a part for each row unless they are many."""
    each, size = divergences(rows, prior.value, expected_logs(rows)), rows.shape[1]

    def parts(i: int) -> list[Term]:
        row = [entry(i, j) for j in range(size)]
        own = apply(_LOG_GAMMA, total(row)) - total(apply(_LOG_GAMMA, a) for a in row)
        fixed = apply(_LOG_GAMMA, size * prior) - size * apply(_LOG_GAMMA, prior)
        return [own - fixed, *((a - prior) * log(i, j) for j, a in enumerate(row))]

    def one(i: int) -> Term:
        return lazy(op.SUM, each[i], partial(parts, i)).named(
            f"{path}/{i}",
            Message("Divergence {i}", i=i + 1),
            Symbols("KL_[{i}]", i=i + 1),
            Message("The Kullback–Leibler divergence of two Dirichlets. Γ is the gamma function."),
        )

    if max(rows.shape) > MOST_OPENED:
        return Term(float(each.sum()))
    return lazy(op.SUM, each.sum(), lambda: map(one, range(len(rows))))
