"""Baum–Welch: EM for a hidden Markov model."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from workbench.engine.em.stopping import Stopping
from workbench.engine.message import Message
from workbench.engine.work import Work

from .inference import expect
from .model import TABLE_NAMES, Observations, Tables


def iterate(
    tables: Tables, data: Observations, stopping: Stopping
) -> Generator[HmmState | float | None]:
    """The start, and then the state after each M step. In between it yields as a Work does."""
    change = np.inf
    for _ in range(stopping.most + 1):
        counts, likelihood = yield from expect(tables, data)
        yield HmmState(tables, likelihood, counts, change)
        if change <= stopping.tolerance:
            return
        old, tables = tables, m_step(tables, counts)
        change = max(np.abs(tables.rows(name) - old.rows(name)).max() for name in TABLE_NAMES)


def m_step(tables: Tables, counts: Tables) -> Tables:
    """Each row of counts over its sum. A row with no count keeps its values."""
    new: dict[str, Any] = {}
    for name in TABLE_NAMES:
        above = getattr(counts, name)
        below = above.sum(axis=-1, keepdims=True)
        new[name] = np.divide(above, below, out=getattr(tables, name).copy(), where=below > 0)
    return replace(tables, **new)


def run_hmm(tables: Tables, data: Observations, stopping: Stopping) -> Work[HmmRun]:
    states: list[HmmState] = []
    for state in iterate(tables, data, stopping):
        states += [state] if isinstance(state, HmmState) else []
        yield len(states) / (stopping.most + 1)
    return HmmRun(data, tuple(states), stopping.reason(len(states) - 1, states[-1].change))


@dataclass(frozen=True, eq=False)
class HmmState:
    tables: Tables
    log_likelihood: float
    counts: Tables
    """What the next E step expects under these tables."""
    change: float
    """The most that any probability moved on the way here."""


@dataclass(frozen=True, eq=False)
class HmmRun:
    """`states[0]` is the start, and `states[i]` follows iteration i."""

    data: Observations
    states: tuple[HmmState, ...]
    reason: Message

    @property
    def iterations(self) -> int:
        return len(self.states) - 1


def notes(run: HmmRun) -> tuple[Message, ...]:
    """What is peculiar about this run, with the remedy."""
    start, found = run.states[0].tables, []
    if not all(start.rows(name).all() for name in TABLE_NAMES):
        found.append(Message("A probability that starts at 0 stays 0."))
    end = run.states[-1].tables.emission
    if np.ptp(end, axis=0).max() < 1e-6:
        found.append(
            Message(
                "The states end with the same emissions, so they explain nothing. "
                "Start their rows apart."
            )
        )
    return tuple(found)
