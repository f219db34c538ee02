"""Variational EM for latent Dirichlet allocation.

Document d has topic shares θ_d ~ Dirichlet(α), and topic k has word shares β_k ~ Dirichlet(η).
Their posteriors are taken to be Dirichlet(γ_d) and Dirichlet(λ_k). With n_dw the counts:

    E step, until γ rests:   φ_dwk ∝ exp(E[ln θ_dk] + E[ln β_kw]),   γ_dk = α + Σ_w n_dw φ_dwk
    M step:                  λ_kw = η + Σ_d n_dw φ_dwk
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import digamma, gammaln

from workbench.engine.em.arrays import floats
from workbench.engine.em.stopping import Stopping
from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Floats
from workbench.engine.validation import number, whole
from workbench.engine.work import Work

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LEAST_PRIOR, MOST_PRIOR = 1e-4, 1e6
SMALL = 2000
"""Up to so many different pairs of a document and a word, γ rests to every digit that is shown."""
EXACT, ROUGH = Stopping(1e-9, 1000), Stopping(1e-3, 100)
"""When a document's γ rests, by its mean change."""

_BATCH = 300_000
_TINY = 1e-300
_MOST_KEPT = 2**28


def lda(
    counts: Any,
    topics: int,
    alpha: float | None = None,
    eta: float | None = None,
    seed: int = 0,
    start: ArrayLike | None = None,
) -> Iterator[LdaStep]:
    """λ, γ and the bound after each M step, until no λ moves by more than 1e-8, or for 1,000
    iterations.

    `counts` is documents × words, dense or sparse. The priors `alpha` and `eta` default to
    1 / `topics`. `start` is the first λ, and without it `seed` draws one near 1.

    >>> counts = [[2, 1, 0, 0], [1, 2, 0, 1], [0, 0, 2, 2], [0, 1, 1, 2]]
    >>> *_, last = lda(counts, 2, start=[[2, 2, 1, 1], [1, 1, 2, 3]])
    >>> last.document_topic[0].round(4).tolist(), round(last.bound, 4)
    ([3.4906, 0.5094], -25.4298)
    """
    matrix = _matrix(counts)
    if (k := whole("topics", topics)) < 1:
        raise Problem("{name} must be at least {least}.", name="topics", least=1)
    priors = Priors(
        1 / k if alpha is None else number("alpha", alpha),
        1 / k if eta is None else number("eta", eta),
    )
    first = seeded_start(k, matrix.shape[1], whole("seed", seed))
    if start is not None and (first := floats("start", start, first.shape)).min() <= 0:
        raise Problem("Every λ must be more than 0.")
    states = iterate(Bags(matrix), priors, first, Stopping(most=1000))
    return (LdaStep(s.topic_word, s.gamma, s.bound) for s in states if isinstance(s, LdaState))


def iterate(
    bags: Bags, priors: Priors, topic_word: Floats, stopping: Stopping
) -> Generator[LdaState | float | None]:
    """The state after each M step. In between it yields as a Work does.

    Each E step starts γ afresh, which lets a document leave the topics of earlier iterations. Once
    that would lower the bound, it goes on from the last γ instead, which never can.
    """
    even = np.ones((len(bags), len(topic_word)))
    gamma, bound, afresh = even, -np.inf, True
    for _ in range(stopping.most):
        logs = expected_logs(topic_word)
        for first in (even, gamma)[not afresh :]:
            rested = yield from e_step(bags, priors.alpha, logs, first)
            before, expected = yield from _bound(bags, priors, rested, topic_word, logs)
            if before >= bound:
                break
            afresh = False
        gamma, old, topic_word = rested, topic_word, priors.eta + expected
        bound, _ = yield from _bound(bags, priors, gamma, topic_word, expected_logs(topic_word))
        change = float(np.abs(topic_word - old).max())
        yield LdaState(topic_word, gamma, before, bound, change)
        if change <= stopping.tolerance:
            return


def e_step(
    bags: Bags, alpha: float, word_logs: Floats, gamma: Floats, rule: Stopping | None = None
) -> Work[Floats]:
    """γ at rest. Documents of about one length go together, and leave the batch as they rest."""
    rule = rule or (EXACT if bags.counts.nnz <= SMALL else ROUGH)
    words, found = _relative(word_logs.T)[0], np.full(gamma.shape, alpha)
    for documents, codes, counts in bags.batches(len(word_logs)):
        beta, now = words.take(codes, axis=0), gamma[documents]
        for step in range(rule.most):
            # ψ(Σγ) is the same for every topic, so it cancels in φ.
            theta = np.exp(digamma(now))
            ratios = counts / ((beta @ theta[..., None])[..., 0] + _TINY)
            old, now = now, alpha + theta * (ratios[:, None] @ beta)[:, 0]
            moving = np.abs(now - old).sum(axis=1) > rule.tolerance * now.shape[1]
            if np.count_nonzero(moving) <= 0.8 * len(now):
                found[documents] = now
                documents, beta, counts, now = (a[moving] for a in (documents, beta, counts, now))
                if not len(now):
                    break
            if step % 16 == 0:
                yield None
        found[documents] = now
    return found


def expected_logs(dirichlets: Floats) -> Floats:
    """E[ln xᵢ] = ψ(aᵢ) − ψ(Σa), for each row a."""
    return digamma(dirichlets) - digamma(dirichlets.sum(axis=-1, keepdims=True))


def divergences(dirichlets: Floats, prior: float, logs: Floats) -> Floats:
    """KL(Dirichlet(a) ‖ Dirichlet(prior)) for each row a, whose `expected_logs` are given."""
    size = dirichlets.shape[-1]
    own = gammaln(dirichlets.sum(axis=-1)) - gammaln(dirichlets).sum(axis=-1)
    fixed = gammaln(size * prior) - size * gammaln(prior)
    return own - fixed + ((dirichlets - prior) * logs).sum(axis=-1)


def seeded_start(topics: int, words: int, seed: int) -> Floats:
    """Near 1, and uneven enough for the topics to part."""
    return np.random.default_rng(seed).gamma(100, 0.01, (topics, words))


def run_lda(bags: Bags, priors: Priors, start: Floats, stopping: Stopping) -> Work[LdaRun]:
    """Every iteration is kept for the playback, so a large run may end early."""
    room = max(_MOST_KEPT // (8 * (start.size + len(bags) * len(start))), 1)
    states: list[LdaState] = []
    for state in iterate(
        bags, priors, start, Stopping(stopping.tolerance, min(stopping.most, room))
    ):
        states += [state] if isinstance(state, LdaState) else []
        yield len(states) / min(stopping.most, room)
    reason = stopping.reason(len(states), states[-1].change)
    if len(states) == room < stopping.most:
        reason = Message(
            "Stopped after {n:# iteration|# iterations}, which is all that fits in 256 MB.", n=room
        )
    return LdaRun(bags, priors, start, tuple(states), reason)


@dataclass(frozen=True)
class Priors:
    alpha: float
    eta: float

    def __post_init__(self) -> None:
        if not all(LEAST_PRIOR <= each <= MOST_PRIOR for each in (self.alpha, self.eta)):
            raise Problem("α and η must be between 0.0001 and 1,000,000.")


class LdaStep(NamedTuple):
    topic_word: Floats
    document_topic: Floats
    bound: float


@dataclass(frozen=True, eq=False)
class LdaState:
    topic_word: Floats
    gamma: Floats
    before: float
    """The bound after the E step."""
    bound: float
    change: float


@dataclass(frozen=True, eq=False)
class LdaRun:
    """`states[i]` follows iteration i + 1."""

    bags: Bags
    priors: Priors
    start: Floats
    states: tuple[LdaState, ...]
    reason: Message

    @property
    def iterations(self) -> int:
        return len(self.states)

    def topic_word(self, t: int) -> Floats:
        return self.states[t - 1].topic_word if t else self.start


@dataclass(frozen=True, eq=False)
class Bags:
    """Documents as bags of words."""

    counts: csr_array

    def __len__(self) -> int:
        return self.counts.shape[0]

    @cached_property
    def owners(self) -> NDArray[np.intp]:
        """The document of each stored count."""
        return np.repeat(np.arange(len(self)), np.diff(self.counts.indptr))

    def batches(self, topics: int) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp], Floats]]:
        """Some documents, with their words and counts filled up to one length by counts of 0."""
        lengths = np.diff(self.counts.indptr)
        left = lengths.argsort(kind="stable")[::-1][: np.count_nonzero(lengths)]
        while len(left):
            longest = int(lengths[left[0]])
            documents, left = np.split(left, [max(_BATCH // (longest * topics), 1)])
            own = np.arange(longest) < lengths[documents, None]
            places = (self.counts.indptr[documents, None] + np.arange(longest)) * own
            yield documents, self.counts.indices[places], self.counts.data[places] * own


def _bound(
    bags: Bags, priors: Priors, gamma: Floats, topic_word: Floats, word_logs: Floats
) -> Work[tuple[float, Floats]]:
    """Σ n_dw ln Σ_k exp(E[ln θ_dk] + E[ln β_kw]) less the divergences, and Σ_d n_dw φ_dwk."""
    counts, document_logs = bags.counts, expected_logs(gamma)
    (theta, of_document), (beta, of_word) = _relative(document_logs), _relative(word_logs.T)
    sums, size = np.empty(counts.nnz), _BATCH // len(topic_word) + 1
    for first in range(0, len(sums), size):
        own = slice(first, first + size)
        pairs = theta.take(bags.owners[own], axis=0), beta.take(counts.indices[own], axis=0)
        sums[own] = np.einsum("ik,ik->i", *pairs) + _TINY
        yield None
    fit = counts.data @ (np.log(sums) + of_document[bags.owners] + of_word[counts.indices])
    cost = divergences(gamma, priors.alpha, document_logs).sum()
    yield None
    cost += divergences(topic_word, priors.eta, word_logs).sum()
    ratios = type(counts)((counts.data / sums, counts.indices, counts.indptr), counts.shape)
    return float(fit - cost), (ratios.T @ theta * beta).T


def _relative(logs: Floats) -> tuple[Floats, Floats]:
    """exp of each row as a fraction of its largest, and the logarithm of that."""
    largest = logs.max(axis=1)
    return np.exp(logs - largest[:, None], order="C"), largest


def _matrix(counts: Any) -> csr_array:
    from scipy.sparse import csr_array, issparse

    sparse = issparse(counts) and counts.ndim == 2
    found = csr_array(
        counts if sparse else floats("counts", counts, (None, None)), dtype=float, copy=True
    )
    found.sum_duplicates()
    if not (found.data.any() and np.isfinite(found.data).all() and found.data.min() >= 0):
        raise Problem("The counts must be 0 or more, and not all 0.")
    return found
