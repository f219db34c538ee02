"""The square of all (PA, PB): the log-likelihood over it, and where EM ends from each start."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.engine.message import Message
from workbench.engine.tables.table import Floats
from workbench.engine.term import Term, given
from workbench.engine.work import Work, portion

from .coin_terms import CoinTerms
from .coins import Method, e_step, log_chances, log_weights, m_step, run_coins
from .rounds import Kinds, Rounds

MOST_ENDS = 6
ELSEWHERE = MOST_ENDS
"""The label of the starts that reach none of the commonest ends."""

_BLOCK = 200_000
_LEAST_LOG = -700
"""Below it a probability could underflow."""
_SAME_END = 0.01
_IDLE = -1.0

Span = tuple[float, float]


def surface(
    rounds: Rounds, weight: float, size: int = 128, across: Span = (0, 1), up: Span = (0, 1)
) -> Work[Floats]:
    """The log-likelihood at the centres of a grid's cells, indexed [PB, PA]."""
    kinds = rounds.kinds
    centres = np.array([low + (high - low) * _centres(size) for low, high in (across, up)])
    # A coin's part depends on one axis alone, so each cell costs one logarithm for each kind.
    a, b = log_chances(kinds, centres) + log_weights(np.array([weight]))
    plain = np.maximum(a.min(axis=0), b.min(axis=0)).min() > _LEAST_LOG
    a, b = np.exp([a, b]) if plain else (a, b)
    found = np.empty((size, size))
    rows = max(_BLOCK // a.size, 1)
    for first in range(0, size, rows):
        part = b[first : first + rows, None]
        logs = np.log(a + part) if plain else np.logaddexp(a, part)
        found[first : first + rows] = logs @ kinds.times
        yield first / size
    return found


def relief(heights: Floats, whole: Floats | None = None) -> NDArray[np.float32]:
    """Heights from 0 to 1 that keep the order, spread so that equal bands show the peaks.

    The log-likelihood plunges at the edges, where evenly spaced contours would all crowd. A part of
    the surface takes its scale from the `whole`.
    """
    whole = heights if whole is None else whole
    top = whole.max()
    usual = float(top - np.quantile(whole[1::3, 1::3], 0.1)) or 1.0
    return 1 - np.clip((top - heights) / usual, 0, 1).astype(np.float32) ** 0.4


@dataclass(frozen=True, eq=False)
class End:
    """A place where runs end, with one such run to explain it."""

    terms: CoinTerms
    starts: Term
    """The share of all starts that end here."""
    idle: int | None
    """The coin that gets no round here, and so stays wherever it was."""


@dataclass(frozen=True, eq=False)
class Destinations:
    labels: NDArray[np.uint8]
    """For each start, [PB, PA], its index into `ends`, or ELSEWHERE."""
    ends: tuple[End, ...]


def destinations(rounds: Rounds, method: Method) -> Work[Destinations]:
    """Run EM from every cell of a grid, and group the ends that lie within 0.01 of each other."""
    kinds = len(rounds.kinds.times)
    size = 96 if kinds <= 100 else 32
    pa, pb = np.meshgrid(_centres(size), _centres(size))
    # Equal starts are a line with no area, so its cells step off it, to each side in turn.
    pb += np.diag(0.2 / size * (-1) ** np.arange(size))
    starts = np.array([pa.ravel(), pb.ravel(), np.full(pa.size, method.weight)])
    ends = np.empty((2, pa.size))
    block = max(_BLOCK // kinds, 1)
    for first in range(0, pa.size, block):
        last = min(first + block, pa.size)
        work = _ends(rounds.kinds, starts[:, first:last], method)
        ends[:, first:last] = yield from portion(work, first / pa.size, last / pa.size)

    labels = np.full(pa.size, ELSEWHERE, dtype=np.uint8)
    found = []
    for label, (example, members) in enumerate(_groups(ends)):
        labels[members] = label
        run = yield from run_coins(rounds, (starts[0, example], starts[1, example]), method)
        prefix = f"ends/{'hard' if method.hard else 'soft'}/{label}"
        idle = next((coin for coin in (0, 1) if ends[coin, example] == _IDLE), None)
        found.append(End(CoinTerms(run, prefix), _share(prefix, len(members), pa.size), idle))
    return Destinations(labels.reshape(size, size), tuple(found))


def _centres(size: int) -> Floats:
    return (np.arange(size) + 0.5) / size


def _ends(kinds: Kinds, starts: Floats, method: Method) -> Work[Floats]:
    """All the runs at once. Each leaves the batch when it has converged."""
    theta, moving = starts.copy(), np.arange(starts.shape[1])
    for iteration in range(method.stopping.most):
        old = theta[:, moving]
        new = m_step(kinds, old, e_step(kinds, old, method.hard)[0], method.learn_weight)
        theta[:, moving] = new
        moving = moving[np.abs(new - old).max(axis=0) > method.stopping.tolerance]
        if not moving.size:
            break
        yield iteration / method.stopping.most
    return np.where(e_step(kinds, theta, method.hard)[0].any(axis=-1), theta[:2], _IDLE)


def _groups(ends: Floats) -> list[tuple[int, NDArray[np.intp]]]:
    """The commonest ends, ordered by place: a typical start of each, and all its starts."""
    keys = np.array([1000, 1]) @ np.round(ends / _SAME_END)
    free = np.arange(len(keys))
    groups: list[tuple[int, NDArray[np.intp]]] = []
    while free.size and len(groups) < MOST_ENDS:
        distinct, counts = np.unique(keys[free], return_counts=True)
        commonest = free[keys[free] == distinct[counts.argmax()]]
        example = int(commonest[len(commonest) // 2])
        near = np.abs(ends[:, free] - ends[:, [example]]).max(axis=0) <= _SAME_END
        groups.append((example, free[near]))
        free = free[~near]
    return sorted(groups, key=lambda group: (ends[:, group[0]].min() < 0, keys[group[0]]))


def _share(prefix: str, count: int, tried: int) -> Term:
    here = given(f"{prefix}/count", count, Message("Starts that end here"))
    return (here / given("ends/tried", tried, Message("Starts tried"))).named(
        f"{prefix}/starts",
        Message("Share of starts"),
        sentence=Message("EM was run from every cell of an even grid over the square."),
        style="percent",
    )
