"""The forward and backward recursions, for sequences of any length.

    αₜ(i) = [Σⱼ αₜ₋₁(j) aⱼᵢ] bᵢ(oₜ)        βₜ₋₁(i) = Σⱼ aᵢⱼ bⱼ(oₜ) βₜ(j)

The vectors are divided by their sums every few steps. A loop over a million times would be slow,
so the places are cut into about √T blocks that run side by side. Each block's matrices are
multiplied out, those products are chained to give every block its first α and its last β, and then
the recursions run through all the blocks at once. A short sequence is one block.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.engine.logarithms import logs_of
from workbench.engine.tables.table import Floats
from workbench.engine.work import Work

from .model import Codes, Observations, Tables

_YIELD_EVERY = 8
_MOST_UNSCALED, _DEEPEST = 16, 80
"""So many steps may pass without scaling, and the vectors may shrink by so many powers of ten."""


def forward(blocks: Blocks) -> Work[tuple[Floats, Floats]]:
    """The scaled α, (states, 1 + steps, blocks), which begins with the one that enters each block;
    and the logarithm of what each was divided by, (steps, blocks)."""
    states, steps, count = blocks.evidence.shape
    alphas, scales = np.empty((states, 1 + steps, count)), np.empty((steps, count))
    alphas[:, 0] = blocks.entering
    for step in range(steps):
        alphas[:, step + 1, None], scales[step] = _advance(blocks, alphas[:, step, None], step)
        if step % _YIELD_EVERY == 0:
            yield None
    return alphas, scales


def backward(blocks: Blocks) -> Work[Floats]:
    """The scaled β, (states, steps, blocks)."""
    how, betas, vectors = blocks.arithmetic, np.empty(blocks.evidence.shape), blocks.leaving
    for step in reversed(range(len(blocks.scaled))):
        betas[:, step] = vectors
        vectors = how.carry(blocks.transition, how.times(vectors, blocks.evidence[:, step]))
        if step in blocks.beginning:
            vectors[:, blocks.beginning[step]] = how.of_plain(np.ones(1))
        if blocks.scaled[step]:
            how.level(vectors)
        if step % _YIELD_EVERY == 0:
            yield None
    return betas


@dataclass(frozen=True)
class Arithmetic:
    """How probabilities are held and added. States run along the first axis."""

    times: np.ufunc
    add_logs: np.ufunc
    carry: Callable[[Floats, Floats], Floats]
    """A matrix times some vectors."""
    level: Callable[[Floats], Floats]
    """Scales vectors in place, and gives the logarithms of the divisors."""
    of_plain: Callable[[Floats], Floats]
    of_logs: Callable[[Floats], Floats]
    to_logs: Callable[[Floats], Floats]


def _level_plain(vectors: Floats) -> Floats:
    sums = vectors.sum(axis=0)
    vectors *= 1 / np.maximum(sums, 1e-300)
    return logs_of(sums)


def _in_logs(add: np.ufunc) -> Arithmetic:
    @np.errstate(invalid="ignore")
    def carry(matrix: Floats, vectors: Floats) -> Floats:
        found = matrix[:, :1] + vectors[0]
        for state in range(1, len(vectors)):
            add(found, matrix[:, state, None] + vectors[state], out=found)
        return found

    @np.errstate(invalid="ignore")
    def level(vectors: Floats) -> Floats:
        sums = add.reduce(vectors, axis=0)
        vectors -= np.where(sums > -np.inf, sums, 0)
        return sums

    return Arithmetic(np.add, add, carry, level, logs_of, np.asarray, np.asarray)


PLAIN = Arithmetic(np.multiply, np.logaddexp, np.matmul, _level_plain, np.asarray, np.exp, logs_of)
LOGS = _in_logs(np.logaddexp)
"""Slower, but no state is lost, however far it falls behind the others."""
BEST = _in_logs(np.maximum)
"""With the largest part in place of each sum, the forward recursion is Viterbi's."""


@dataclass(eq=False)
class Blocks:
    arithmetic: Arithmetic
    start: Floats
    transition: Floats
    evidence: Floats
    """bᵢ(oₜ), as a fraction of the largest at that time: (states, steps, blocks)."""
    taken_out: Floats
    """The logarithm of that largest, by the symbol's code."""
    size: int
    beginning: dict[int, Codes]
    """By step, the blocks in which a sequence begins. So does what fills up the last block."""
    scaled: list[bool]
    """For each step. The end of a sequence or of a block always is."""
    entering: Floats
    leaving: Floats
    """Each block's α before its first step, and its β at its last: (states, blocks)."""

    def joined(self, values: Floats) -> Floats:
        """From (…, steps, blocks) to (…, places)."""
        return values.swapaxes(-1, -2).reshape(*values.shape[:-2], -1)[..., : self.size]


def cut(tables: Tables, data: Observations, how: Arithmetic) -> Work[Blocks]:
    codes = data.in_blocks.codes
    (steps, count), states = codes.shape, len(tables.start)
    # At a gap every state has the factor 1.
    emission = np.column_stack([np.ones(states), tables.emission])
    largest = np.maximum(emission.max(axis=0), 1e-300)
    block, step = np.divmod(data.edges[data.edges < count * steps], steps)
    beginning = {each: block[step == each] for each in np.unique(step).tolist()}
    # A step shrinks a vector by no more than the least transition.
    shrinking = -math.log10(max(tables.transition.min(), 1e-300)) + _DEEPEST / _MOST_UNSCALED
    period = max(int(_DEEPEST / shrinking), 1) if how is PLAIN else 1
    even = how.of_plain(np.ones((states, count)))
    blocks = Blocks(
        how,
        how.of_plain(tables.start),
        how.of_plain(tables.transition),
        how.of_plain(emission / largest).take(codes, axis=1),
        np.roll(np.log(largest), -1),
        len(data),
        beginning,
        [n % period == 0 or n == steps or n in beginning for n in range(1, steps + 1)],
        even,
        even,
    )
    if count > 1:
        blocks.entering, blocks.leaving = _chain((yield from _products(blocks)), how)
    return blocks


def _advance(blocks: Blocks, vectors: Floats, step: int) -> tuple[Floats, Floats | float]:
    how, flat = blocks.arithmetic, vectors.reshape(len(vectors), -1)
    found = how.carry(blocks.transition.T, flat).reshape(vectors.shape)
    if step in blocks.beginning:
        found[..., blocks.beginning[step]] = blocks.start[:, None, None]
    how.times(found, blocks.evidence[:, step, None], out=found)
    return found, how.level(found) if blocks.scaled[step] else 0.0


def _products(blocks: Blocks) -> Work[Floats]:
    """The logarithm of each block's matrix, (blocks, from, to): the forward recursion from each
    state at once."""
    how, (states, steps, count) = blocks.arithmetic, blocks.evidence.shape
    vectors = how.of_plain(np.repeat(np.eye(states)[..., None], count, axis=2))
    scales = np.zeros((states, count))
    for step in range(steps):
        vectors, scale = _advance(blocks, vectors, step)
        if blocks.scaled[step]:
            scales += scale
        if how is not PLAIN or step % _YIELD_EVERY == 0:
            yield None
    return (how.to_logs(vectors) + scales).T


@np.errstate(invalid="ignore")
def _chain(products: Floats, how: Arithmetic) -> tuple[Floats, Floats]:
    """Each block's `entering` and `leaving`. One loop goes both ways."""
    products = products - products.max(axis=(1, 2), keepdims=True)
    both = np.stack([products, products[::-1].swapaxes(1, 2)], axis=2)
    vectors = np.zeros(both.shape[:3])
    for block, product in enumerate(both[:-1]):
        vectors[block + 1] = how.add_logs.reduce(vectors[block, ..., None] + product).T
    found = how.of_logs((vectors - vectors.max(axis=1, keepdims=True)).transpose(1, 2, 0).copy())
    how.level(found)
    return found[:, 0], found[:, 1, ::-1]
