"""EM for two coins. Each round picks A with probability π, or else B, and tosses it.

θ is an array whose first axis is (PA, PB, π). Any further axes hold other values of θ, so the
same E and M steps serve one run and a whole map of starts.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Floats
from workbench.engine.validation import listed, number, refusal
from workbench.engine.work import Work

from .memo import remembered
from .rounds import Kinds, Rounds, counted_rounds
from .stopping import Stopping

_TIE = 1e-12
"""Logarithms this close, relative to their size, differ by rounding alone."""


def two_coin_em(
    heads: Iterable[int],
    tosses: int | Iterable[int] = 5,
    start: tuple[float, float] = (0.2, 0.7),
    hard: bool = False,
    weight: float = 0.5,
    learn_weight: bool = False,
) -> Iterator[Step]:
    """PA, PB and the log-likelihood after each M step, until neither moves by more than 1e-8.

    `heads` has the number of heads in each round, and `tosses` is one number for all rounds or one
    for each. `start` is the first guess at (PA, PB). `hard` gives each round whole to its likelier
    coin. `weight` is the chance π that a round picks A, and with `learn_weight` its first guess.
    Each step has `pa`, `pb`, `weight` and `log_likelihood`.

    >>> step = next(two_coin_em([3, 2, 1, 3, 2], tosses=5, start=(0.2, 0.7), hard=True))
    >>> round(step.pa, 3), step.pb
    (0.333, 0.6)
    """
    for name, switch in (("hard", hard), ("learn_weight", learn_weight)):
        if not isinstance(switch, int | np.bool_):
            raise refusal(name, Message("True or False"), switch)
    lengths = listed("tosses", tosses) if isinstance(tosses, Iterable) else number("tosses", tosses)
    guess = [number("start", chance) for chance in listed("start", start)]
    method = Method(
        bool(hard), bool(learn_weight), Stopping(most=100_000), number("weight", weight)
    )
    steps = _iterate(counted_rounds(listed("heads", heads), lengths), guess, method)
    # This drops the start, and refuses bad input at the call, not at the first step.
    next(steps)
    return steps


def run_coins(rounds: Rounds, start: tuple[float, float], method: Method) -> Work[Run]:
    steps = []
    for step in _iterate(rounds, start, method):
        steps.append(step)
        if len(steps) % 32 == 0:
            yield len(steps) / (method.stopping.most + 1)
    return Run(rounds, method, tuple(steps))


def e_step(kinds: Kinds, theta: Floats, hard: bool) -> tuple[Floats, Floats]:
    """Each coin's share of each kind of round, (2, …, kinds), and the log-likelihood of θ.

    A round that neither coin can make is shared equally. Hard EM gives a tie to A.
    """
    joints = log_joints(kinds, theta)
    either = np.logaddexp(joints[0], joints[1])
    if hard:
        to_a = joints[0] >= joints[1] * (1 + _TIE)
        return np.array([to_a, ~to_a], dtype=float), either @ kinds.times
    with np.errstate(invalid="ignore"):
        return np.where(either > -np.inf, np.exp(joints - either), 0.5), either @ kinds.times


def m_step(kinds: Kinds, theta: Floats, shares: Floats, learn_weight: bool) -> Floats:
    """PA = Σwᵢhᵢ / Σwᵢnᵢ, PB likewise, and π = Σwᵢ / m. A coin with no share keeps its value."""
    rounds = shares * kinds.times
    heads = rounds @ kinds.heads
    tosses = heads + rounds @ kinds.tails
    new = theta.copy()
    np.divide(heads, tosses, out=new[:2], where=tosses > 0)
    if learn_weight:
        new[2] = np.minimum(rounds[0].sum(axis=-1) / kinds.times.sum(), 1)
    return new


class Step(NamedTuple):
    """θ after an M step. The log-likelihood is Σ ln(π PAʰ(1−PA)ᵗ + (1−π) PBʰ(1−PB)ᵗ)."""

    pa: float
    pb: float
    weight: float
    log_likelihood: float

    @property
    def theta(self) -> Floats:
        return np.array(self[:3])


@dataclass(frozen=True)
class Method:
    hard: bool = False
    learn_weight: bool = False
    stopping: Stopping = field(default_factory=Stopping)
    weight: float = 0.5
    """π, or its start."""


@dataclass(frozen=True, eq=False)
class Run:
    """`steps[0]` is the start, and `steps[i]` follows iteration i."""

    rounds: Rounds
    method: Method
    steps: tuple[Step, ...]

    @property
    def iterations(self) -> int:
        return len(self.steps) - 1

    @property
    def reason(self) -> Message:
        return self.method.stopping.reason(self.iterations, _change(*self.steps[-2:]))

    def path(self, until: float = math.inf) -> Floats:
        """θ, a row for each parameter, up to an iteration that may be only partly made."""
        until = min(until, self.iterations)
        thetas = np.array(self.steps[: math.ceil(until) + 1])[:, :3]
        if until % 1:
            thetas[-1] = thetas[-2] + until % 1 * (thetas[-1] - thetas[-2])
        return thetas.T

    @remembered
    def shares(self, iteration: int) -> Floats:
        """The E step of this iteration: (2, kinds of round)."""
        return e_step(self.rounds.kinds, self.steps[iteration - 1].theta, self.method.hard)[0]


def _iterate(rounds: Rounds, start: Sequence[float], method: Method) -> Iterator[Step]:
    if len(start) != 2 or not all(0 <= p <= 1 for p in start):
        raise Problem("The start is a pair (PA, PB), each between 0 and 1.")
    if not 0 <= method.weight <= 1:
        raise Problem("The weight π must be between 0 and 1.")
    theta, before = np.array([*start, method.weight], dtype=float), None
    for _ in range(method.stopping.most + 1):
        shares, likelihood = e_step(rounds.kinds, theta, method.hard)
        pa, pb, weight = theta.tolist()
        yield (step := Step(pa, pb, weight, float(likelihood)))
        if before and _change(before, step) <= method.stopping.tolerance:
            return
        theta, before = m_step(rounds.kinds, theta, shares, method.learn_weight), step


def _change(before: Step, after: Step) -> float:
    return max(abs(new - old) for old, new in zip(before[:3], after[:3], strict=True))


def log_chances(kinds: Kinds, p: Floats) -> Floats:
    """ln pʰ(1−p)ᵗ with 0⁰ = 1, and a last axis for the kinds of round."""
    p = p[..., None]
    with np.errstate(divide="ignore", invalid="ignore"):
        heads, tails = kinds.heads * np.log(p), kinds.tails * np.log1p(-p)
    return np.where(kinds.heads > 0, heads, 0) + np.where(kinds.tails > 0, tails, 0)


def log_weights(weight: Floats) -> Floats:
    """ln π and ln(1−π), shaped to be added to `log_chances`."""
    return logs_of([weight, 1 - weight])[..., None]


def log_joints(kinds: Kinds, theta: Floats) -> Floats:
    """ln P(round, coin; θ): (2, …, kinds)."""
    return log_chances(kinds, theta[:2]) + log_weights(theta[2])


def notes(run: Run) -> tuple[Message, ...]:
    """What is peculiar about this run, with the remedy."""
    start, end = run.steps[0], run.steps[-1]
    found = list(run.rounds.origin.notes if run.rounds.origin else ())
    if start.log_likelihood == -np.inf:
        found.append(
            Message(
                "At this start neither coin can make some of the rounds, so the first E step "
                "treats those as ties."
            )
        )
    elif {start.pa, start.pb} & {0, 1}:
        found.append(
            Message(
                "A coin that starts at 0 or 1 gets no round that shows its other face, so it "
                "cannot leave that value. Start it further in."
            )
        )
    if start.pa == start.pb and run.method.hard and start.weight >= 0.5:
        found.append(
            Message("Equal coins explain every round alike, so at first A takes them all.")
        )
    elif start.pa == start.pb and not run.method.hard:
        found.append(
            Message(
                "Equal coins share every round alike, so they stay equal. "
                "Start them apart to let EM separate them."
            )
        )
    elif not (run.method.hard or run.rounds.are_single) and abs(end.pa - end.pb) < 1e-4:
        found.append(
            Message("The coins end equal: these rounds vary no more than one coin's would.")
        )
    for name, shares in zip("AB", run.shares(run.iterations), strict=True):
        if not shares.any():
            found.append(Message("Coin {coin} gets no round, so it keeps its value.", coin=name))
    if run.rounds.are_single:
        found.append(
            Message(
                "With one toss a round, the data fix only the overall chance of heads. Many "
                "parameters give that chance, and the start decides among them."
            )
        )
    return tuple(found)
