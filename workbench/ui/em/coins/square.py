"""The square of all (PA, PB): a backdrop, the path of a run on it, and the start to drag."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ....engine.em.coin_terms import CoinTerms
from ....engine.em.landscape import relief, surface
from ....engine.em.rounds import Rounds
from ....engine.message import Message
from ....engine.table import Floats
from ....engine.work import Work
from ... import theme
from ...computation import Computation
from ...plot import Axis, Curve, Figure, Handle, Image, Mark, Plot, Points

if TYPE_CHECKING:
    from ..tab import EmTab

_BANDS = 9


def uncovered(tab: EmTab, terms: CoinTerms, until: float) -> float:
    """How far a path may be drawn without giving a hidden PA or PB away."""
    if not tab.numbers.covered:
        return until
    for t in range(min(int(np.ceil(until)), terms.run.iterations), 0, -1):
        if not any(tab.numbers.display.hides(terms.chance(t, coin)) for coin in (0, 1)):
            return min(until, t)
    return 0


class Square(Plot):
    def __init__(self, tab: EmTab, name: Message) -> None:
        super().__init__(tab, name, (180, 200))
        self._em = tab
        self._contours = Computation(tab, Message("Log-likelihood surface"), _contours)

    def contours(self, terms: CoinTerms, iteration: int) -> list[Mark]:
        """The surface at this iteration's mixing weight, once it is ready."""
        run = terms.run
        weight = round(run.steps[min(iteration, run.iterations)].weight, 2)
        ramp = theme.rgb("ramp_low", "ramp_high")
        pixels = self._contours.peek(run.rounds, weight, ramp, subject=run.rounds)
        return [] if pixels is None else [Image(pixels, answer=False)]

    def show_path(self, terms: CoinTerms, until: float, backdrop: Sequence[Mark]) -> None:
        """The whole path faintly, and firmly as far as this iteration."""
        tab, start = self._em, self._em.document.coins
        whole, made = terms.run.path(), terms.run.path(uncovered(tab, terms, until))
        pa, pb = made[:2, -1:]
        marks = [
            *backdrop,
            Curve(whole[0], whole[1], 1.4, "dashed", dots=2, color="text", alpha=0.6),
            Curve(made[0], made[1], 4.6, dots=4.2, color="text", alpha=0.55, answer=False),
            Curve(made[0], made[1], 2.4, dots=3, color="card", answer=False),
            *self._known(terms),
            Points(pa, pb, 8, color="text", answer=False),
            Points(pa, pb, 7, color="series4", answer=False),
            Handle(
                start.pa,
                start.pb,
                tab.coins.move_start,
                color="text",
                label=Message("start (drag)"),
            ),
        ]
        x, y = (Axis(f"P{name}", 0, 1, color=theme.series(i)) for i, name in enumerate("AB"))
        self.show_figure(Figure(x, y, marks, lambda x, y: tab.coins.move_start(x, y, None)))

    def _known(self, terms: CoinTerms) -> list[Mark]:
        if not self._em.coins.revealed:
            return []
        a, b = terms.known(0), terms.known(1)
        label = Message("coins known")
        return [Points([a.value], [b.value], 6, 3, color="good", label=label)] if a and b else []


def _contours(rounds: Rounds, weight: float, ramp: Floats) -> Work[NDArray[np.uint8]]:
    size = 320 if len(rounds.kinds.times) <= 100 else 128
    levels = relief((yield from surface(rounds, weight, size))) * (_BANDS - 0.001)
    # Each band fades into the next over one pixel, which keeps the contours smooth.
    slope = np.maximum(np.hypot(*np.gradient(levels)), 1e-9)
    bands = np.floor(levels) - 1 + np.minimum(levels % 1 / np.minimum(slope, 1), 1)
    shades = np.linspace(ramp[0], ramp[1], 256).astype(np.uint8)
    return shades[(bands.clip(0) * (255 / (_BANDS - 1))).astype(np.uint8)]
