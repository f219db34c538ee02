"""Gibbs sampling: the chain's state on the canvas, and its estimate beside the exact answer."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QWidget

from ....engine.message import Message, Words
from ....engine.network.inference.belief_terms import BeliefTerms
from ....engine.network.inference.evidence import Allowed
from ....engine.network.inference.gibbs import Chain, Moment, gibbs
from ....engine.network.model import Network
from ....engine.network.notation import event
from ... import theme
from ...computation import Computation, Pending
from ...plot import Axis, Curve, Figure, Plot, Points, Rule
from ...widgets.cells import Cell, CellLike
from ...widgets.labels import Label
from ...widgets.layout import GAP, Card, column
from ...widgets.playback import Playback
from ...widgets.term_table import TermTable
from ..canvas.overlay import Overlay

if TYPE_CHECKING:
    from ..tab import NetworkTab


class GibbsSteps(QWidget):
    def __init__(self, tab: NetworkTab, playback: Playback) -> None:
        super().__init__()
        self._tab, self.playback = tab, playback
        self._chain = Computation(tab, Message("Running the chain"), gibbs)
        least = 220, 170 if theme.look().projecting else 110
        self.plot = Plot(tab, Message("The estimate by sweep"), least=least)
        self.table = TermTable(tab, Message("Estimates"), least_rows=2, snug=True)
        self.draw_made = Label("", tab.numbers, size=theme.SMALL)
        self._card = Card((self.plot, 1), self.table)
        self.setLayout(column((self._card, 1), Card(self.draw_made), gap=GAP))

    def draw(self, network: Network, query: str, allowed: Allowed) -> None:
        tab = self._tab
        exact = tab.results.beliefs()
        chain = self._chain(network, allowed, tab.document.seed, subject=(network, allowed))
        if exact.beliefs.network is not network or exact.beliefs.allowed != allowed:
            raise Pending
        if chain.warning:
            tab.notify(chain.warning, "warning")
        reason = Message("The chain stops after {n} sweeps.", n=chain.moments[-1].sweeps)
        index = self.playback.set_run(len(chain.moments), partial(_name_of, chain), reason)
        moment = chain.moments[index]
        self._draw_estimates(chain, exact, query, moment.sweeps)
        self._draw_last_draw(chain, moment)
        nodes: dict[str, tuple[str, Words]] = {query: ("accent", Message("query"))}
        if (drawn := chain.drawn(moment)) and chain.is_single(index):
            nodes[drawn] = "series1", Message("drawn")
        state, sweeps = chain.state(moment), moment.sweeps
        tab.overlay = Overlay(
            nodes,
            shares={n: chain.shares(n, sweeps).tolist() if sweeps else () for n in chain.free},
            picked={node: network[node].states[state[node]] for node in chain.free},
        )

    def _draw_estimates(self, chain: Chain, exact: BeliefTerms, query: str, sweeps: int) -> None:
        tab, states = self._tab, chain.network[query].states
        codes = range(len(states))
        estimates: list[CellLike] = [
            Cell(chain.estimate(query, code, sweeps), fraction=True)
            if sweeps
            else Cell("—", align="right")
            for code in codes
        ]
        truths = [exact.belief(query, code) for code in codes]
        truth = Message("weighted sampling") if exact.beliefs.samples else Message("exact")
        self.table.show_rows(
            [query, Message("Gibbs"), truth], list(zip(states, estimates, truths, strict=True))
        )
        name = f"P({event([(query, states[0])])}{' | e' if chain.allowed else ''})"
        reference = Message("{name} {score}", name=truth, score=truths[0])
        if sweeps:
            estimate = chain.estimate(query, 0, sweeps)
            tab.headline.say(Message("{name} ≈ {value}", name=name, value=estimate), reference)
            tab.numbers.suggested = estimate
        else:
            tab.headline.say(
                Message("No sample yet"), Message("a sweep redraws every free node once")
            )
        self._card.title.say(name)
        shares = chain.running_share(query, 0)
        done = np.arange(1, sweeps + 1)
        marks = [
            Rule(y=float(truths[0]), dash="dashed", color="text", label=truth),
            Curve(done, shares[:sweeps], width=2),
            Points(done[-1:], shares[:sweeps][-1:]),
        ]
        x = Axis(Message("sweeps"), 1, max(len(shares), 2), logarithmic=True)
        self.plot.show_figure(Figure(x, Axis(Message("estimate"), -0.03, 1.03, grid=True), marks))

    def _draw_last_draw(self, chain: Chain, moment: Moment) -> None:
        if (node := chain.drawn(moment)) is None:
            self.draw_made.say(
                Message("The chain starts from a case that agrees with the evidence.")
            )
            return
        states, chances = chain.network[node].states, chain.chances(moment)
        code = chain.state(moment)[node]
        self.draw_made.say(
            Message(
                "Last draw: {state}. Given its Markov blanket, the chance was {chance}.",
                state=event([(node, states[code])]),
                chance=chances[code],
            )
        )
        self._tab.numbers.suggested = self._tab.numbers.suggested or chances[code]


def _name_of(chain: Chain, index: int) -> Words:
    moment = chain.moments[index]
    if not index:
        return Message("At the start")
    if not chain.is_single(index):
        return Message("Sweep {n}", n=moment.sweeps)
    sweep, draw = divmod(index - 1, len(chain.free))
    return Message("Sweep {n}, draw {draw}", n=sweep + 1, draw=draw + 1)
