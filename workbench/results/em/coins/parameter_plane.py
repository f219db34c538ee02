"""The square of all (PA, PB): a backdrop, the path of a run on it, and the start to drag."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from workbench.engine.em.coin_terms import COINS, CoinTerms
from workbench.engine.em.coins import e_step
from workbench.engine.em.landscape import relief, surface
from workbench.engine.em.rounds import Rounds
from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Floats
from workbench.engine.work import Work
from workbench.results.action import Action
from workbench.results.colors import series
from workbench.results.figure import (
    Axis,
    Curve,
    Figure,
    Handle,
    Image,
    Mark,
    Points,
    Reading,
    Span,
    Spot,
)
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
    image = coins.inputs.peek(
        SURFACE, _bands, run.rounds, weight, subject=run.rounds, slot=(_bands, slot)
    )
    return [] if image is None else [image]


def place_read(spot: Spot) -> list[Reading]:
    return [
        Reading(f"P{COINS[i]}", at, series(i), given=True) for i, at in enumerate((spot.x, spot.y))
    ]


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


def _bands(
    rounds: Rounds,
    weight: float,
    whole: Floats | None = None,
    across: Span = (0, 1),
    up: Span = (0, 1),
) -> Work[Image]:
    """A closer look takes its colours from the `whole` square's heights."""

    def read(spot: Spot) -> list[Reading]:
        theta = np.clip([spot.x, spot.y, weight], 0, 1)
        height = float(e_step(rounds.kinds, theta, hard=False)[1])
        return [*place_read(spot), Reading(Message("log-likelihood"), height)]

    size = 320 if len(rounds.kinds.times) <= 100 else 128
    across, up = ((max(low, 0), min(high, 1)) for low, high in (across, up))
    heights = yield from surface(rounds, weight, size, across, up)
    whole = heights if whole is None else whole
    levels = relief(heights, whole) * (_BANDS - 0.001)
    # Each band fades into the next over one pixel, which keeps the contours smooth.
    (down, right), floors = np.gradient(levels), np.floor(levels)
    slope = np.sqrt(down**2 + right**2).clip(1e-9, 1)
    bands = floors - 1 + np.minimum((levels - floors) / slope, 1)
    return Image(
        (bands.clip(0) * (255 / (_BANDS - 1))).astype(np.uint8),
        ("ramp_low", "ramp_high"),
        ramp=True,
        tells=(),
        extent=(across, up),
        closer=partial(_bands, rounds, weight, whole),
        read=read,
    )
