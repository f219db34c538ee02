"""The trellis: a column of cells for each time, filled by one of the three recursions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from workbench.engine.em.hmm.inference import first_best
from workbench.engine.em.hmm.terms import HmmTerms, Pass, cell_at
from workbench.engine.message import Message, Words
from workbench.engine.term import Term
from workbench.results.action import Action, opening
from workbench.results.colors import series, shape
from workbench.results.display import Tinted
from workbench.results.em.model import PLAY, EmInputs
from workbench.results.figure import Axis, Bars, Curve, Figure, Handle, Mark, Strokes, Tag
from workbench.results.parts import Panel
from workbench.results.result import Result, Steps
from workbench.results.secrets import secret
from workbench.results.view import Layout, down

from .model import Chain, chain_of, mendable
from .tables import side_by_side

TITLES: dict[Pass, Message] = {
    "alpha": Message("Forward"),
    "beta": Message("Backward"),
    "delta": Message("Viterbi"),
}
_ASIDES: dict[Pass, Message] = {
    "alpha": Message("α: each cell adds up the ways into it"),
    "beta": Message("β: each cell adds up the ways out of it"),
    "delta": Message("δ: each cell keeps only the best way into it"),
}
_LETTERS: dict[Pass, str] = {"alpha": "α", "beta": "β", "delta": "δ"}
_COLUMNS = 6
_MOST_IN_HEADLINE = 4

Node = tuple[int, int]
"""A place and a state."""


def layout(name: str) -> Layout:
    return down(name, ("trellis", 70), ("tables", 30))


@dataclass(frozen=True)
class _Trellis:
    chain: Chain
    terms: HmmTerms
    kind: Pass
    order: range
    """The sequence's places, in the order in which they are filled."""
    index: int
    """The step. One past the last place is the result."""

    @property
    def done(self) -> range:
        return self.order[: self.index + 1]

    @property
    def is_finished(self) -> bool:
        return self.index == len(self.order)

    @property
    def clicked(self) -> list[Node | None]:
        """For the clicked number and each operand opened from it, its cell if it is one."""
        cells = map(cell_at, self.chain.inputs.view.selection)
        return [
            c[1:]
            if c and c[0] == self.kind and c[1] in self.done and c[2] in self.terms.states
            else None
            for c in cells
        ]

    @property
    def window(self) -> range:
        """The columns in sight: the latest, or those of the clicked cell and its sources."""
        first = max(len(self.done) - _COLUMNS, 0)
        if root := next(iter(self.clicked), None):
            first = min(first, max(self.order.index(root[0]) - 1, 0))
        return self.order[first : first + _COLUMNS][:: self.order.step]

    @property
    def lit(self) -> Node | None:
        """The open cell."""
        if self.clicked:
            return self.clicked[-1]
        return None if self.is_finished else (self.done[-1], 0)

    @property
    def half(self) -> float:
        """Half a cell's width."""
        return 0.36 if len(self.window) > 4 else 0.22

    @property
    def height(self) -> float:
        """A cell's. Where the rows are many, it takes more of its own to hold its number."""
        return 0.56 if len(self.terms.states) <= 4 else 0.86

    def x(self, place: int) -> int:
        return place - self.chain.span.start + 1

    def ends(self, a: Node, b: Node) -> tuple[list[float], list[float]]:
        """The x and the y of the line between two cells of neighbouring columns."""
        (left, i), (right, j) = sorted((a, b))
        return [self.x(left) + self.half, self.x(right) - self.half], [-i, -j]

    def sources(self, node: Node) -> Iterator[tuple[Node, Term]]:
        """The cells that it is made from, each with the transition between them."""
        place, i = node
        for j in self.terms.states if place != self.order[0] else ():
            move = self.terms.entry(0, "transition", *((i, j) if self.kind == "beta" else (j, i)))
            if move.value:
                yield (place - self.order.step, j), move


def trellis(kind: Pass, inputs: EmInputs) -> Result:
    chain = chain_of(inputs)
    terms, order = chain.terms(decoded=kind == "delta"), chain.span[:: -1 if kind == "beta" else 1]
    index, _ = inputs.place_among(len(order) + 1, inputs.view.step)
    own, tables = _Trellis(chain, terms, kind, order, index), terms.tables[0]
    grid = side_by_side(Message("Three tables"), tables, partial(terms.entry, 0))
    panels = {
        "trellis": Panel([_figure(own)], title=TITLES[kind], aside=_aside(own)),
        "tables": Panel([grid]),
    }
    steps = Steps(len(order) + 1, partial(_step_name, own), index=index, remarks=chain.remarks)
    result = partial(Result, panels=panels, steps=steps)
    if own.is_finished:
        words, found = _conclusion(own)
        return result(words, suggested=found)
    place = order[index]
    column = [terms.cell(kind, place, i) for i in terms.states]
    now = {"t": own.x(place), "symbol": chain.data.symbol_at(place)}
    words = Message("Time {t}, “{symbol}”", **now)
    if len(column) <= _MOST_IN_HEADLINE:
        values = [Tinted(term, series(i)) for i, term in enumerate(column)]
        words = Message(
            "{now}: {letter} = {values}", now=words, letter=_LETTERS[kind], values=values
        )
    return result(words, "" if index else PLAY, suggested=column[0])


forward, backward, viterbi = (mendable(partial(trellis, kind)) for kind in TITLES)


def _conclusion(own: _Trellis) -> tuple[Message, Term]:
    terms, sequence, span = own.terms, own.chain.sequence, own.chain.span
    if terms.best is None:
        found = (
            terms.likelihood(0, sequence)
            if own.kind == "alpha"
            else terms.likelihood_backward(sequence)
        )
        return Message("The sequence has the probability P(O) = {value}", value=found), found
    found, names = terms.best_path(sequence), terms.tables[0].states
    if len(span) > _COLUMNS:
        return Message("The best path has the probability {value}", value=found), found
    path = [Tinted(names[i], series(i)) for i in terms.best.states[span].tolist()]
    return Message(
        "The best path is {path}, with probability {value}", path=path, value=found
    ), found


def _aside(own: _Trellis) -> Words:
    if own.kind == "delta" and own.is_finished:
        return Message("green: the best path; dashed: the likeliest state at each time alone")
    return _ASIDES[own.kind]


def _step_name(own: _Trellis, index: int) -> Message:
    if index >= len(own.order):
        return Message("Trace back") if own.kind == "delta" else Message("Add up")
    return Message("Time {t} of {last}", t=own.x(own.order[index]), last=len(own.order))


def _figure(own: _Trellis) -> Figure:
    terms, window, lit = own.terms, own.window, own.lit
    nodes = [(place, i) for place in window for i in terms.states]
    filled = [node for node in nodes if node[0] in own.done]
    values = [terms.cell(own.kind, *node) for node in filled]
    lines = [own.ends(a, b) for a in nodes for b, _ in own.sources(a) if b[0] in window]
    ends = np.array(lines).reshape(-1, 2, 2).swapaxes(1, 2)
    marks: list[Mark] = [
        Strokes(ends, color="border", tells=(), quiet=True),
        _boxes(own, nodes, "grid"),
        _boxes(own, filled, "accent_soft", opening(*values)),
        *(_winners(own, filled) if terms.best else ()),
        *(_lighting(own, lit) if lit and lit[0] in window else ()),
    ]
    for (place, i), term in zip(filled, values, strict=True):
        label = Message("{value}", value=term)
        marks.append(Tag(own.x(place), -i, True, True, color="text", label=label, tells=()))
    # The ring takes the arrow keys from cell to cell.
    place, i = next(iter(own.clicked), None) or (own.done[-1], 0)
    move = Action(
        "pick_cell", {(own.x(p), -k): t.path for (p, k), t in zip(filled, values, strict=True)}
    )
    marks.append(
        Handle(
            own.x(place) - own.half,
            own.height / 2 - i,
            move,
            radius=3.5,
            step=(1, 1),
            color="neutral",
            quiet=True,
        )
    )
    times = [(own.x(p), f"{own.x(p)}: {own.chain.data.symbol_at(p)}") for p in window]
    states = [(-i, f"{shape(i)} {name}") for i, name in enumerate(terms.tables[0].states)]
    x = Axis("", own.x(window[0]) - 0.5, own.x(window[-1]) + 0.5, times, name=Message("time"))
    y = Axis("", 0.5 - len(states), 0.5, states, name=Message("state"))
    return Figure(TITLES[own.kind], x, y, marks, least=(320, max(40 + 25 * len(states), 130)))


def _boxes(own: _Trellis, nodes: Sequence[Node], color: str, click: Action | None = None) -> Bars:
    x, base = [own.x(place) for place, _ in nodes], [-i - own.height / 2 for _, i in nodes]
    heights = [own.height] * len(nodes)
    return Bars(x, heights, 2 * own.half, base, click=click, color=color, tells=(), quiet=True)


def _lighting(own: _Trellis, lit: Node) -> Iterator[Mark]:
    sources = [(node, move) for node, move in own.sources(lit) if node[0] in own.window]
    yield _boxes(own, [node for node, _ in sources], "mark_pale")
    yield _boxes(own, [lit], "mark")
    for node, move in sources:
        x, y = own.ends(node, lit)
        yield Curve(x, y, 2, color="mark_line", tells=(), quiet=True)
        near, label = 0.3 if node < lit else 0.7, Message("× {value}", value=move)
        at = x[0] + near * (x[1] - x[0]), y[0] + near * (y[1] - y[0])
        if len(own.window) <= 4:
            yield Tag(*at, optional=True, color="muted", label=label, tells=())


def _winners(own: _Trellis, filled: Sequence[Node]) -> Iterator[Mark]:
    """The best way into each cell and, at the end, the best path against the likeliest states."""
    terms, best, window = own.terms, own.terms.best, own.window
    assert best
    for place, i in filled:
        if place != window[0] and np.isfinite(best.log_delta[i, place]):
            line = own.ends((place - 1, int(best.sources[place, i])), (place, i))
            yield Curve(*line, 1.6, color="neutral", tells=(terms.delta(place, i),), quiet=True)
    if own.is_finished:
        path = [(place, int(best.states[place])) for place in window]
        tells = (terms.best_path(own.chain.sequence),)
        yield secret(_boxes(own, path, "good_soft"), *tells)
        for a, b in pairwise(path):
            yield Curve(*own.ends(a, b), 4, color="good", tells=tells, quiet=True)
        for place, i in zip(window, first_best(terms.smoothed(0).gamma[:, window]), strict=True):
            x = own.x(place) + own.half * np.array([-1, 1, 1, -1, -1])
            y = own.height / 2 * np.array([1, 1, -1, -1, 1]) - i
            yield Curve(x, y, 1.6, "dashed", color="text", quiet=True)
