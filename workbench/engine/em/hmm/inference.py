"""What a hidden Markov model makes of its symbols: posteriors, expected counts, the best path."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.logarithms import logs_of
from workbench.engine.message import Problem
from workbench.engine.tables.table import Floats
from workbench.engine.work import Work

from .model import Codes, Observations, Tables
from .recursions import BEST, LOGS, PLAIN, Arithmetic, backward, cut, forward

_TIE = 1e-10
"""Logarithms this close differ by rounding alone."""
_FAINT = 1e-140
_CHUNK = 50_000


def smooth(tables: Tables, data: Observations) -> Work[Smoothed]:
    """γₜ(i) = αₜ(i) βₜ(i) / P(O), with the α and the β."""
    found = yield from _passes(tables, data)
    gamma, overlaps = found.posteriors()
    yield None
    so_far = _running(found.scales, data)
    likelihoods = so_far[data.edges[1:] - 1]
    to_come = np.repeat(likelihoods, np.diff(data.edges)) - so_far - overlaps
    log_alpha = found.how.to_logs(found.alpha) + so_far
    yield None
    return Smoothed(log_alpha, found.how.to_logs(found.beta) + to_come, gamma, likelihoods)


def expect(tables: Tables, data: Observations) -> Work[tuple[Tables, float]]:
    """The expected counts Σγ₁(i), Σξₜ(i, j) and Σγₜ(i) by symbol, and the log-likelihood.

    ξₜ(i, j) = γₜ₊₁(j) αₜ(i) aᵢⱼ / Σₖ αₜ(k) aₖⱼ, where t + 1 is in the same sequence.
    """
    found = yield from _passes(tables, data)
    gamma, moves = found.posteriors()[0], np.zeros(tables.transition.shape)
    for chunk in _chunks(len(data)):
        arrived = gamma[:, 1:][:, chunk] * ~data.first[1:][chunk]
        moves += _moves(found.how, found.alpha[:, :-1][:, chunk], tables.transition, arrived)
        yield None
    # A gap's code is −1, and its count is dropped.
    codes, size = data.codes + 1, len(tables.symbols) + 1
    seen = np.array([np.bincount(codes, row, size)[1:] for row in gamma])
    first = gamma[:, data.edges[:-1]].sum(axis=1)
    return replace(tables, start=first, transition=moves, emission=seen), float(found.scales.sum())


def viterbi(tables: Tables, data: Observations) -> Work[BestPath]:
    """δₜ(i) = maxⱼ [δₜ₋₁(j) aⱼᵢ] bᵢ(oₜ), and the path back through the winners."""
    delta, scales = yield from forward((yield from cut(tables, data, BEST)))
    _check_possible(scales, data)
    states, logs = len(delta), logs_of(tables.transition)
    sources = np.zeros((len(data), states), np.min_scalar_type(states))
    for chunk in _chunks(len(data)):
        before = delta[:, :-1][:, chunk]
        for state in range(states):
            sources[1:][chunk, state] = first_best(before + logs[:, state, None])
        yield None
    # Whichever state a sequence begins in, the one before it ends in its own best.
    sources[data.edges[1:-1]] = first_best(delta[:, data.edges[1:-1] - 1])[:, None]
    path, flat = [int(first_best(delta[:, -1]))], sources.ravel().data
    for place in range(len(data) - 1, 0, -1):
        path.append(flat[place * states + path[-1]])
        if place % (2 * _CHUNK) == 0:
            yield None
    return BestPath(delta + _running(scales, data), sources, np.array(path[::-1]))


@dataclass(frozen=True, eq=False)
class Smoothed:
    """ln α, ln β and γ, each (states, places), and each sequence's ln P(O)."""

    log_alpha: Floats
    log_beta: Floats
    gamma: Floats
    log_likelihoods: Floats


@dataclass(frozen=True, eq=False)
class BestPath:
    log_delta: Floats
    sources: Codes
    """ψ: the state before, on the best path to each: (places, states)."""
    states: Codes


class Impossible(Problem):
    """The tables give some sequence the probability 0."""


def first_best(values: Floats) -> Codes:
    """The state with the largest value, and the first of equals."""
    return (values >= values.max(axis=0) - _TIE).argmax(axis=0)


@dataclass(frozen=True, eq=False)
class _Passes:
    how: Arithmetic
    alpha: Floats
    beta: Floats
    scales: Floats

    def posteriors(self) -> tuple[Floats, Floats]:
        """γ, and the logarithm of Σᵢ αₜ(i) βₜ(i) as they are scaled."""
        both = self.how.times(self.alpha, self.beta)
        overlaps = self.how.level(both)
        return both if self.how is PLAIN else np.exp(both), overlaps


def _passes(tables: Tables, data: Observations) -> Work[_Passes]:
    """Scaling keeps each sum in range, but a state that no other leads to can fall so far behind
    that it becomes 0, and still be the best in the end. Then it is all done again in logarithms."""
    for how in (PLAIN, LOGS):
        blocks = yield from cut(tables, data, how)
        alpha, scales = yield from forward(blocks)
        if how is LOGS:
            _check_possible(scales, data)
        elif not (scales - blocks.taken_out > np.log(_FAINT)).all():
            continue
        beta = yield from backward(blocks)
        if how is LOGS or _is_exact(tables.transition, alpha, beta):
            break
    return _Passes(how, alpha, beta, scales)


def _is_exact(transition: Floats, alpha: Floats, beta: Floats) -> bool:
    if transition.min() > _FAINT:
        return True
    return not any(((0 < each) & (each < _FAINT)).any() for each in (transition.T @ alpha, beta))


def _moves(how: Arithmetic, alpha: Floats, transition: Floats, arrived: Floats) -> Floats:
    if how is PLAIN:
        return alpha @ (arrived / np.maximum(transition.T @ alpha, 1e-300)).T * transition
    found = np.empty(transition.shape)
    for state, column in enumerate(logs_of(transition).T):
        ways = alpha + column[:, None]
        how.level(ways)
        found[:, state] = np.exp(ways) @ arrived[state]
    return found


def _check_possible(scales: Floats, data: Observations) -> None:
    if not (possible := np.isfinite(scales)).all():
        place = int(possible.argmin())
        raise Impossible(
            "The sequence is impossible at {place}: no state that can be reached by then gives "
            "“{symbol}”. Raise a zero in the tables, or change the symbol.",
            place=data.where(place),
            symbol=data.symbol_at(place),
        )


def _running(scales: Floats, data: Observations) -> Floats:
    """Their sums so far, within each sequence."""
    sums = np.cumsum(scales)
    return sums - np.repeat((sums - scales)[data.edges[:-1]], np.diff(data.edges))


def _chunks(size: int) -> list[slice]:
    return [slice(first, first + _CHUNK) for first in range(0, size, _CHUNK)]
