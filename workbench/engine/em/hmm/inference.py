"""What a hidden Markov model makes of its symbols: posteriors, expected counts, the best path."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Floats
from workbench.engine.work import Work

from .model import Codes, Observations, Tables
from .recursions import BEST, LOGS, PLAIN, Arithmetic, Blocks, backward, cut, forward

_TIE = 1e-10
"""Logarithms this close differ by rounding alone."""
_FAINT = 1e-140
_CHUNK = 8000


def smooth(tables: Tables, data: Observations) -> Work[Smoothed]:
    """γₜ(i) = αₜ(i) βₜ(i) / P(O), with the α and the β."""
    blocks, alpha, beta, scales = yield from _passes(tables, data)
    how, so_far = blocks.arithmetic, _running(blocks, scales, data)
    alpha = blocks.joined(alpha[:, 1:])
    yield None
    beta = blocks.joined(beta)
    yield None
    gamma, overlaps = _posteriors(how, alpha, beta)
    likelihoods = so_far[data.edges[1:] - 1]
    to_come = np.repeat(likelihoods, np.diff(data.edges)) - so_far - overlaps
    for state in range(len(gamma)):
        alpha[state] = how.to_logs(alpha[state]) + so_far
        beta[state] = how.to_logs(beta[state]) + to_come
        yield None
    return Smoothed(alpha, beta, gamma, likelihoods, first_best(gamma))


def expect(tables: Tables, data: Observations) -> Work[tuple[Tables, float]]:
    """The expected counts Σγ₁(i), Σξₜ(i, j) and Σγₜ(i) by symbol, and the log-likelihood.

    ξₜ(i, j) = γₜ₊₁(j) αₜ(i) aᵢⱼ / Σₖ αₜ(k) aₖⱼ, where t + 1 is in the same sequence. Sums need no
    order, so the places stay as the blocks have them.
    """
    blocks, alpha, beta, scales = yield from _passes(tables, data)
    how, states, size = blocks.arithmetic, len(alpha), len(tables.symbols) + 1
    before, now, later = (a.reshape(states, -1) for a in (alpha[:, :-1], alpha[:, 1:], beta))
    codes, first, follows = (each.ravel() for each in data.in_blocks)
    starts, moves, seen = np.zeros(states), np.zeros((states, states)), np.zeros((states, size))
    for chunk in _chunks(len(codes)):
        gamma = _posteriors(how, now[:, chunk], later[:, chunk])[0]
        starts += gamma[:, first[chunk]].sum(axis=1)
        seen += [np.bincount(codes[chunk], row, size) for row in gamma]
        gamma *= follows[chunk]
        moves += _moves(how, before[:, chunk], tables.transition, gamma)
        yield None
    counts = replace(tables, start=starts, transition=moves, emission=seen[:, 1:])
    return counts, float(blocks.joined(scales).sum() + blocks.taken_out[data.codes].sum())


def viterbi(tables: Tables, data: Observations) -> Work[BestPath]:
    """δₜ(i) = maxⱼ [δₜ₋₁(j) aⱼᵢ] bᵢ(oₜ), and the path back through the winners."""
    blocks = yield from cut(tables, data, BEST)
    delta, scales = yield from forward(blocks)
    _check_possible(blocks.joined(scales), data)
    delta = blocks.joined(delta[:, 1:])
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
        if place % (8 * _CHUNK) == 0:
            yield None
    return BestPath(delta + _running(blocks, scales, data), sources, np.array(path[::-1]))


@dataclass(frozen=True, eq=False)
class Smoothed:
    """ln α, ln β and γ, each (states, places), and each sequence's ln P(O)."""

    log_alpha: Floats
    log_beta: Floats
    gamma: Floats
    log_likelihoods: Floats
    likeliest: Codes
    """At each place, the state with the greatest posterior."""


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


def _passes(tables: Tables, data: Observations) -> Work[tuple[Blocks, Floats, Floats, Floats]]:
    """The blocks, α, β and the scales of α.

    Scaling keeps each sum in range, but a state that no other leads to can fall so far behind
    that it becomes 0, and still be the best in the end. Then it is all done again in logarithms.
    """
    blocks = yield from cut(tables, data, PLAIN)
    alpha, scales = yield from forward(blocks)
    if (scales > np.log(_FAINT)).all():
        beta = yield from backward(blocks)
        if _is_exact(tables.transition, alpha.reshape(len(alpha), -1), beta):
            return blocks, alpha, beta, scales
    blocks = yield from cut(tables, data, LOGS)
    alpha, scales = yield from forward(blocks)
    _check_possible(blocks.joined(scales), data)
    return blocks, alpha, (yield from backward(blocks)), scales


def _posteriors(how: Arithmetic, alpha: Floats, beta: Floats) -> tuple[Floats, Floats]:
    """γ, and the logarithm of Σᵢ αₜ(i) βₜ(i) as they are scaled."""
    both = how.times(alpha, beta)
    overlaps = how.level(both)
    return both if how is PLAIN else np.exp(both), overlaps


def _is_exact(transition: Floats, alpha: Floats, beta: Floats) -> bool:
    if transition.min() > _FAINT:
        return True
    return not any(((each > 0) & (each < _FAINT)).any() for each in (transition.T @ alpha, beta))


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
        cause = Message(
            "The sequence is impossible at {place}: no state that can be reached by then gives "
            "“{symbol}”. Raise a zero in the tables, or change the symbol.",
            place=data.where(place),
            symbol=data.symbol_at(place),
        )
        raise Impossible(cause)


def _running(blocks: Blocks, scales: Floats, data: Observations) -> Floats:
    """The logarithm of all that α has been divided by so far, within each sequence."""
    scales = blocks.joined(scales) + blocks.taken_out[data.codes]
    sums = np.cumsum(scales)
    return sums - np.repeat((sums - scales)[data.edges[:-1]], np.diff(data.edges))


def _chunks(size: int) -> list[slice]:
    return [slice(first, first + _CHUNK) for first in range(0, size, _CHUNK)]
