"""The square of all (PA, PB): a backdrop, the path of a run on it, and the start to drag."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from workbench.engine.em.coin_terms import COINS, CoinTerms
from workbench.engine.em.landscape import relief, surface
from workbench.engine.em.rounds import Rounds
from workbench.engine.message import Message, Words
from workbench.engine.work import Work
from workbench.results.action import Action
from workbench.results.colors import series
from workbench.results.figure import Axis, Curve, Figure, Handle, Image, Mark, Points
from workbench.results.secrets import secret

from .model import CoinRun

SURFACE = Message("Log-likelihood surface")
_BANDS = 9


def revealed_in_turn(terms: CoinTerms, until: float, draw: Callable[[float], Figure]) -> Figure:
    """A path as far as `until` or, while answers are hidden, as far as PA and PB are revealed."""
    t = min(math.ceil(until), terms.run.iterations)
    if t < 1:
        return draw(until)

    shorter = partial(revealed_in_turn, terms, t - 1, draw)
    return secret(draw(until), terms.chance(t, 0), terms.chance(t, 1), instead=shorter)


def contours(coins: CoinRun, terms: CoinTerms, slot: object = None) -> list[Mark]:
    """The surface at the present mixing weight, once it is ready."""
    run = terms.run
    weight = round(run.steps[min(coins.stage.fitted, run.iterations)].weight, 2)
    codes = coins.inputs.peek(
        SURFACE, _bands, run.rounds, weight, subject=run.rounds, slot=(_bands, slot)
    )
    return [] if codes is None else [Image(codes, ("ramp_low", "ramp_high"), ramp=True, tells=())]


def plane(
    coins: CoinRun, terms: CoinTerms, until: float, backdrop: Sequence[Mark], name: Words = SURFACE
) -> Figure:
    """The whole path faintly, and firmly as far as this iteration."""
    start, move, whole = coins.inputs.document.coins, Action("move_start"), terms.run.path()
    x, y = (Axis(f"P{coin}", 0, 1, color=series(i)) for i, coin in enumerate(COINS))

    def draw(until: float) -> Figure:
        made = terms.run.path(until)
        pa, pb = made[:2, -1:]
        marks = [
            *backdrop,
            Curve(whole[0], whole[1], 1.4, "dashed", dots=2, color="text", alpha=0.6),
            Curve(made[0], made[1], 4.6, dots=4.2, color="text", alpha=0.55, tells=()),
            Curve(made[0], made[1], 2.4, dots=3, color="card", tells=()),
            *(_known(terms) if coins.revealed else ()),
            Points(pa, pb, 8, color="text", tells=()),
            Points(pa, pb, 7, color="series4", tells=()),
            Handle(start.pa, start.pb, move, color="text", label=Message("start (drag)")),
        ]
        return Figure(name, x, y, marks, click=move, least=(180, 200))

    return revealed_in_turn(terms, until, draw)


def _known(terms: CoinTerms) -> list[Mark]:
    a, b, label = terms.known(0), terms.known(1), Message("coins known")
    return [Points([a.value], [b.value], 6, 3, color="good", label=label)] if a and b else []


def _bands(rounds: Rounds, weight: float) -> Work[NDArray[np.uint8]]:
    size = 320 if len(rounds.kinds.times) <= 100 else 128
    levels = relief((yield from surface(rounds, weight, size))) * (_BANDS - 0.001)
    # Each band fades into the next over one pixel, which keeps the contours smooth.
    slope = np.maximum(np.hypot(*np.gradient(levels)), 1e-9)
    bands = np.floor(levels) - 1 + np.minimum(levels % 1 / np.minimum(slope, 1), 1)
    return (bands.clip(0) * (255 / (_BANDS - 1))).astype(np.uint8)
