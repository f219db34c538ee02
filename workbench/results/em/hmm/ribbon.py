"""The states' posteriors along a sequence, over strips for the symbols and for some paths."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from workbench.engine.em.hmm.model import GAP, Codes
from workbench.engine.em.hmm.terms import HmmTerms
from workbench.engine.message import Message, Words
from workbench.results.action import Action
from workbench.results.colors import series, shape
from workbench.results.display import Tinted
from workbench.results.figure import (
    Area,
    Axis,
    Bars,
    Curve,
    Figure,
    Handle,
    Mark,
    Reading,
    Spot,
    Tag,
)
from workbench.results.parts import Prose

from .model import Chain

PAGE = 400
"""A longer sequence is shown so many times at a time."""
NAME = Message("Posteriors along the sequence")
_MOST_SPELLED = 48
"""The letters, with a space for each symbol, that fit along the ribbon."""
_STRIP = 0.24


def ribbon(
    chain: Chain, terms: HmmTerms, n: int | None, paths: Sequence[tuple[Words, Codes]] = ()
) -> Figure:
    """The posteriors under the tables of iteration n, or none. Each path has all the places."""
    first = (chain.place - chain.span.start) // PAGE * PAGE
    page, data = chain.span[first : first + PAGE], chain.data
    x = np.arange(first + 1, first + len(page) + 1)
    marks: list[Mark] = [] if n is None else [*_stack(terms, n, page, x)]
    ticks: list[tuple[float, Words]] = [(0, "0"), (1, "1")]
    strips = [(name, states, False) for name, states in paths]
    if data.truth and chain.inputs.view.states_revealed:
        strips.append((Message("true state"), data.truth[1], True))
    for row, (name, states, given) in enumerate(strips):
        ticks.append((y := -_STRIP * (row + 1), name))
        marks += _strip(x, states[page], y, given)
    y = -_STRIP * (len(strips) + 1)
    symbols = [data.symbol_at(place) for place in page]
    if len(page) * (max(map(len, symbols)) + 1) <= _MOST_SPELLED:
        ticks.append((y, Message("symbol")))
        spelled = zip(x.tolist(), symbols, strict=True)
        marks += [Tag(t, y, centred=True, color="text", label=s, tells=()) for t, s in spelled]
    else:
        # The chosen time's symbol is ticked wherever it occurs.
        code = 0 if len(data.symbols) == 2 else max(data.codes[chain.place], 0)
        ticks.append((y, data.symbols[code]))
        marks.append(_bars(x[data.codes[page] == code], y, 0.7, "text", True))
    now = chain.place - chain.span.start + 1
    marks.append(Curve([now, now], [0, 1.08], 1.2, color="text", tells=(), quiet=True))
    marks.append(Handle(now, 1.08, Action("pick_time"), "x", 5, (1, 0), color="text", quiet=True))
    time = Axis(Message("time"), x[0] - 0.5, x[-1] + 0.5, whole=True)
    height = Axis("", y - _STRIP / 2, 1.16, ticks)
    return Figure(NAME, time, height, marks, click=Action("pick_time"), least=(300, 130))


def at_the_time(chain: Chain, terms: HmmTerms, n: int) -> Prose:
    """The chosen time's posteriors, which are the ribbon's legend too."""
    data, place = chain.data, chain.place

    def share(i: int, name: str) -> Tinted:
        named, value = f"{shape(i)}\xa0γ({name})", terms.gamma(n, place, i)
        return Tinted(Message("{name}\xa0=\xa0{value}", name=named, value=value), series(i))

    now = Message("Time {t}, “{symbol}”", t=data.time_at(place), symbol=data.symbol_at(place))
    shares = [share(i, name) for i, name in enumerate(chain.tables.states)]
    return Prose(Message("{now}: {values}", now=now, values=shares))


def _stack(terms: HmmTerms, n: int, page: range, x: Codes) -> Iterator[Mark]:
    def read(spot: Spot) -> list[Reading]:
        place = page[int(np.clip(round(spot.x) - x[0], 0, len(page) - 1))]
        states = enumerate(terms.tables[0].states)
        return [Reading(name, terms.gamma(n, place, i), series(i)) for i, name in states]

    gamma = terms.smoothed(n).gamma[:, page]
    for i, (height, top) in enumerate(zip(gamma, gamma.cumsum(axis=0), strict=True)):
        width = 0.94 if len(page) <= _MOST_SPELLED else 1
        if width < 1:
            yield Bars(x, height, width, top - height, 0.8, color=series(i), read=read, quiet=i > 0)
        else:
            edges = np.add.outer(x, [-0.5, 0.5]).ravel()
            yield Area(
                edges,
                top.repeat(2),
                (top - height).repeat(2),
                0.8,
                color=series(i),
                read=read,
                quiet=i > 0,
            )


def _strip(x: Codes, states: Codes, y: float, given: bool) -> Iterator[Mark]:
    """A bar for each run of one state, with its shape where there is room."""
    starts = np.flatnonzero(np.diff(states, prepend=GAP))
    widths = np.diff(starts, append=len(states))
    middles = x[starts] + (widths - 1) / 2
    for state in np.unique(states).tolist():
        own = states[starts] == state
        yield _bars(middles[own], y, widths[own], series(state), given)
        for middle in middles[own & (widths > len(x) / 30)].tolist():
            tag = Tag(middle, y, centred=True, optional=True, color="on_accent", label=shape(state))
            yield replace(tag, tells=()) if given else tag


def _bars(x: ArrayLike, y: float, width: ArrayLike, color: str, given: bool) -> Bars:
    heights = np.full(np.shape(x), _STRIP * 0.8)
    bars = Bars(x, heights, width, y - _STRIP * 0.4, color=color, quiet=True)
    return replace(bars, tells=()) if given else bars
