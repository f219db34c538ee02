"""Noisy-OR: each cause that is present brings the effect about on its own, and so may a leak."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.engine.message import Message
from workbench.engine.tables.table import Floats
from workbench.engine.term import Symbols, Term, given, product

from .model import Variable
from .notation import entry_label, entry_path, entry_symbol

Family = Sequence[tuple[str, Sequence[str]]]
"""The name and the states of each parent, and last of the node, which has two states."""


@dataclass(frozen=True)
class Cause:
    chance: float
    """That it brings the effect about, when it is the only cause and there is no leak."""
    absent: int
    """The parent's state in which it does nothing. In any other, it is present."""


@dataclass(frozen=True)
class NoisyOr:
    """P(effect) = 1 − (1 − leak) ∏ (1 − pᵢ), over the causes that are present.

    >>> NoisyOr((Cause(0.8, 1), Cause(0.6, 1)), leak=0.1).table([2, 2])[..., 0].tolist()
    [[0.928, 0.82], [0.64, 0.1]]
    """

    causes: tuple[Cause, ...]
    """One for each parent."""
    leak: float = 0
    effect: int = 0
    """The node's state that the causes bring about."""

    def table(self, sizes: Sequence[int]) -> Floats:
        """For parents with these numbers of states."""
        spared = np.array(1 - self.leak)
        for cause, size in zip(self.causes, sizes, strict=True):
            spared = np.multiply.outer(spared, 1 - cause.chance * (np.arange(size) != cause.absent))
        # 1 − 0.9 should read 0.1.
        sides = [(1 - spared).round(15), np.where(spared > 1e-3, spared.round(15), spared)]
        return np.stack(sides[:: -1 if self.effect else 1], axis=-1)

    def fits(self, sizes: Sequence[int]) -> bool:
        """Whether it makes sense for a family with these numbers of states."""
        return (
            len(sizes) == len(self.causes) + 1
            and (sizes[-1], self.effect) in ((2, 0), (2, 1))
            and all(0 <= p <= 1 for p in (self.leak, *(cause.chance for cause in self.causes)))
            and all(c.absent in range(size) for c, size in zip(self.causes, sizes, strict=False))
        )

    def variable(self, family: Family, cpt: Floats) -> Variable:
        """`cpt` is its table. The entries open into the causes' numbers."""
        name, states = family[-1]
        parents = tuple(parent for parent, _ in family[:-1])
        return Variable(name, tuple(states), parents, cpt, lambda at: self._entry(family, at))

    def cause_term(self, family: Family, place: int) -> Term:
        (parent, _), node = family[place], family[-1][0]
        return given(
            f"noisy/{node}/{place}",
            self.causes[place].chance,
            Message("Strength of the cause {node}", node=parent),
            Symbols("p_[{node}]", node=parent),
            Message(
                "The chance that {cause} alone brings about {effect}, with no leak.",
                cause=self.written_cause(family, place),
                effect=self.written_effect(family),
            ),
        )

    def leak_term(self, family: Family) -> Term:
        return given(
            f"noisy/{family[-1][0]}/leak",
            self.leak,
            Message("leak"),
            sentence=Message(
                "The chance of {effect} when none of the causes is present.",
                effect=self.written_effect(family),
            ),
        )

    def written_cause(self, family: Family, place: int) -> str:
        (name, states), absent = family[place], self.causes[place].absent
        return (
            f"{name} = {states[1 - absent]}" if len(states) == 2 else f"{name} ≠ {states[absent]}"
        )

    def written_effect(self, family: Family) -> str:
        return f"{family[-1][0]} = {family[-1][1][self.effect]}"

    def _entry(self, family: Family, index: tuple[int, ...]) -> Term:
        node = family[-1][0]
        present = [place for place, c in enumerate(self.causes) if index[place] != c.absent]
        chances = [self.leak_term(family)] if self.leak or not present else []
        chances += [self.cause_term(family, place) for place in present]
        spared = product(1 - chance for chance in chances) if chances[1:] else 1 - chances[0]
        caused = 1 - spared if chances[1:] else chances[0]
        states = [(name, states[code]) for (name, states), code in zip(family, index, strict=True)]
        return (caused if index[-1] == self.effect else spared).named(
            entry_path(node, index),
            entry_label(node),
            entry_symbol(states),
            Message(
                "Noisy-OR: the effect stays away only if the leak and every present cause fail. "
                "p is a cause's chance of bringing it about."
            ),
        )
