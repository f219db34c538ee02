"""Hidden Markov models for scripts, where states and symbols are 0, 1, …"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from workbench.engine.em.arrays import floats
from workbench.engine.em.stopping import Stopping
from workbench.engine.message import Message, Problem
from workbench.engine.public import offering
from workbench.engine.tables.table import Floats
from workbench.engine.term import Term
from workbench.engine.validation import listed, refusal
from workbench.engine.work import finish

from .inference import Impossible, smooth, viterbi
from .learning import HmmState, iterate
from .model import Codes, Observations, Tables, edges_of
from .terms import HmmTerms


def hidden_markov(start: ArrayLike, transition: ArrayLike, emission: ArrayLike) -> HiddenMarkov:
    """`start` has a probability for each state. `transition` and `emission` have a row for each,
    with the probabilities of the next state and of each symbol.

    >>> boxes = hidden_markov(
    ...     [0.2, 0.4, 0.4],
    ...     [[0.5, 0.2, 0.3], [0.3, 0.5, 0.2], [0.2, 0.3, 0.5]],
    ...     [[0.5, 0.5], [0.4, 0.6], [0.7, 0.3]],
    ... )
    >>> states, probability = boxes.viterbi([0, 1, 0])
    >>> round(float(boxes.likelihood([0, 1, 0])), 6), states, round(float(probability), 6)
    (0.130218, [2, 2, 2], 0.0147)
    """
    first = floats("start", start, (None,))
    moves = floats("transition", transition, (len(first), len(first)))
    seen = floats("emission", emission, (len(first), None))
    states, symbols = (tuple(map(str, range(size))) for size in seen.shape)
    model = HiddenMarkov(first, moves, seen, states, symbols)
    model.check()
    return model


def baum_welch(hmm: HiddenMarkov, sequences: Iterable[Any]) -> Iterator[HmmStep]:
    """The `model` and its `log_likelihood` after each M step, from `hmm` on.

    It ends once no probability moves by more than 1e-8, or after 1,000 iterations. `sequences` are
    lists of symbols, and a single one needs no list around it.
    """
    if not isinstance(hmm, HiddenMarkov):
        raise refusal("hmm", Message("a model from hidden_markov"), hmm)
    each = listed("sequences", sequences)
    data = _observations(hmm, each if each and isinstance(each[0], Iterable) else [each])
    states = (s for s in iterate(hmm, data, Stopping(most=1000)) if isinstance(s, HmmState))
    # This drops the start, and refuses an impossible sequence at the call.
    next(states)
    return _steps(states)


@offering("start", "transition", "emission", "likelihood", "posteriors", "viterbi")
@dataclass(frozen=True, eq=False)
class HiddenMarkov(Tables):
    """`start`, `transition` and `emission` are arrays of probabilities."""

    def likelihood(self, sequence: ArrayLike) -> Term:
        """The probability of a `sequence` of symbols. Its `log` serves long ones."""
        data = _observations(self, [sequence])
        try:
            return HmmTerms(data, [self]).likelihood(0, 0)
        except Impossible as problem:
            return Term(0.0, label=Message("Probability of the sequence"), sentence=problem.message)

    def posteriors(self, sequence: ArrayLike) -> Floats:
        """γ, with a row for each time of `sequence` and a column for each state."""
        return finish(smooth(self, _observations(self, [sequence]))).gamma.T

    def viterbi(self, sequence: ArrayLike) -> tuple[list[int], Term]:
        """The likeliest path of states, and its joint probability with `sequence`."""
        data = _observations(self, [sequence])
        best = finish(viterbi(self, data))
        return best.states.tolist(), HmmTerms(data, [self], best=best).best_path(0)


class HmmStep(NamedTuple):
    model: HiddenMarkov
    log_likelihood: float


def _steps(states: Iterator[HmmState]) -> Iterator[HmmStep]:
    for state in states:
        assert isinstance(state.tables, HiddenMarkov)
        yield HmmStep(state.tables, state.log_likelihood)


def _observations(tables: Tables, sequences: Iterable[Any]) -> Observations:
    parts = [floats("sequence", each, (None,)) for each in sequences]
    values, edges = np.concatenate(parts), edges_of([len(part) for part in parts])
    valid = (values == np.floor(values)) & (values >= 0) & (values < len(tables.symbols))
    codes: Codes = np.where(valid, values, 0).astype(np.intp)
    data = Observations(codes, edges, tables.symbols)
    if not valid.all():
        raise Problem(
            "At {place} stands {value}. The symbols are the whole numbers from 0 to {last}.",
            place=data.where(int(valid.argmin())),
            value=float(values[valid.argmin()]),
            last=len(tables.symbols) - 1,
        )
    return data
