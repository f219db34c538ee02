"""The forward and backward recursions, for sequences of any length.

    αₜ(i) = [Σⱼ αₜ₋₁(j) aⱼᵢ] bᵢ(oₜ)        βₜ₋₁(i) = Σⱼ aᵢⱼ bⱼ(oₜ) βₜ(j)

Each vector is divided by its sum as it is made. A loop over a million times would be slow, so the
places are cut into about √T blocks that run side by side. Each block's matrices are multiplied
out, those products are chained to give every block its first α and its last β, and then the
recursions run through all the blocks at once. A short sequence is one block.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.engine.logarithms import logs_of
from workbench.engine.tables.table import Floats, Mask
from workbench.engine.work import Work

from .model import GAP, Observations, Tables

_ONE_BLOCK = 32
_YIELD_EVERY = 4


def forward(blocks: Blocks) -> Work[tuple[Floats, Floats]]:
    """The scaled α, (states, places), and the logarithm of what each was divided by."""
    vectors = _chain(blocks.products, blocks.arithmetic)[:, None]
    alphas = np.empty(blocks.evidence.shape)
    scales = np.empty(blocks.first.shape)
    for step in range(len(alphas)):
        vectors, scales[step] = _advance(blocks, vectors, step)
        alphas[step] = vectors[:, 0]
        if step % _YIELD_EVERY == 0:
            yield None
    return blocks.joined(alphas), blocks.joined(scales) + blocks.taken_out


def backward(blocks: Blocks) -> Work[Floats]:
    """The scaled β, (states, places)."""
    how, betas = blocks.arithmetic, np.empty(blocks.evidence.shape)
    vectors = _chain(blocks.products[::-1].swapaxes(1, 2), how)[:, ::-1]
    for step in reversed(range(len(betas))):
        betas[step] = vectors
        vectors = how.carry(blocks.transition, how.times(vectors, blocks.evidence[step]))
        vectors[:, blocks.first[step]] = how.of_plain(np.ones(1))
        how.level(vectors)
        if step % _YIELD_EVERY == 0:
            yield None
    return blocks.joined(betas)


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
    """bᵢ(oₜ), as a fraction of the largest at that time: (steps, states, blocks)."""
    taken_out: Floats
    """The logarithm of that largest, for each place."""
    first: Mask
    """Whether a sequence begins: (steps, blocks). So does each place that fills the last block."""
    products: Floats
    """The logarithm of each block's matrix: (blocks, from, to)."""

    def joined(self, values: Floats) -> Floats:
        """From (steps, …, blocks) to (…, places)."""
        in_order = np.moveaxis(values, 0, -1)
        return in_order.reshape(*in_order.shape[:-2], -1)[..., : len(self.taken_out)]


def cut(tables: Tables, data: Observations, how: Arithmetic) -> Work[Blocks]:
    size, states = len(data), len(tables.start)
    steps = size if size <= _ONE_BLOCK else math.isqrt(size // 2)
    count = -(-size // steps)
    codes, first = np.full(count * steps, GAP), np.ones(count * steps, bool)
    codes[:size], first[:size] = data.codes, data.first
    # A gap's code finds the last column, where every state has the factor 1.
    emission = np.column_stack([tables.emission, np.ones(states)])
    largest = np.maximum(emission.max(axis=0), 1e-300)
    evidence = how.of_plain(emission / largest).take(codes.reshape(count, steps).T, axis=1)
    blocks = Blocks(
        how,
        how.of_plain(tables.start),
        how.of_plain(tables.transition),
        evidence.swapaxes(0, 1),
        np.log(largest)[data.codes],
        first.reshape(count, steps).T.copy(),
        np.zeros((count, states, states)),
    )
    if count > 1:
        # The forward recursion from each state at once: (to, from, blocks).
        vectors = how.of_plain(np.repeat(np.eye(states)[..., None], count, axis=2))
        scales = np.zeros((states, count))
        for step in range(steps):
            vectors, scale = _advance(blocks, vectors, step)
            scales += scale
            if step % _YIELD_EVERY == 0:
                yield None
        blocks.products = (how.to_logs(vectors) + scales).T.copy()
    return blocks


def _advance(blocks: Blocks, vectors: Floats, step: int) -> tuple[Floats, Floats]:
    how, flat = blocks.arithmetic, vectors.reshape(len(vectors), -1)
    found = how.carry(blocks.transition.T, flat).reshape(vectors.shape)
    found[..., blocks.first[step]] = blocks.start[:, None, None]
    how.times(found, blocks.evidence[step][:, None], out=found)
    return found, how.level(found)


@np.errstate(invalid="ignore")
def _chain(products: Floats, how: Arithmetic) -> Floats:
    """The scaled vector that enters each block: (states, blocks)."""
    entering = np.zeros(products.shape[:2])
    for block, product in enumerate(products[:-1]):
        vector = how.add_logs.reduce(entering[block, :, None] + product)
        entering[block + 1] = vector - vector.max()
    found = how.of_logs(entering.T.copy())
    how.level(found)
    return found
