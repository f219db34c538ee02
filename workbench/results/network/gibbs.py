"""Gibbs sampling: the chain's state on the canvas, and its estimate beside the exact answer."""

from dataclasses import replace
from functools import partial

import numpy as np

from workbench.engine.message import Message, Words
from workbench.engine.network.inference.belief_terms import BeliefTerms
from workbench.engine.network.inference.evidence import Allowed
from workbench.engine.network.inference.gibbs import Chain, Moment, gibbs
from workbench.engine.network.model import Network
from workbench.engine.network.notation import event
from workbench.engine.term import Term
from workbench.results.figure import Axis, Curve, Figure, Points, Rule
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid
from workbench.results.memo import Pending
from workbench.results.parts import Panel, Prose
from workbench.results.result import Remark, Result, Steps

from .board import Board
from .model import beliefs_of
from .names import asked
from .overlay import Overlay

_NONE = Cell("—", align="right")


def gibbs_sampling(board: Board, network: Network, query: str, allowed: Allowed) -> Result:
    inputs, exact, label = board.inputs, beliefs_of(board.inputs), Message("Running the chain")
    chain = inputs.work(
        label, gibbs, network, allowed, inputs.document.seed, subject=(network, allowed)
    )
    if exact.beliefs.network is not network or exact.beliefs.allowed != allowed:
        raise Pending
    index = inputs.place_among(len(chain.moments), inputs.view.study.gibbs_step)[0]
    moment = chain.moments[index]
    found = _estimates(chain, exact, query, moment.sweeps)
    words, chance = _last_draw(chain, moment)
    reason = Message("The chain stops after {n} sweeps.", n=chain.moments[-1].sweeps)
    found = replace(
        found,
        panels={**found.panels, "draw": Panel([Prose(words, small=True)])},
        remarks=[Remark(chain.warning, "warning")] if chain.warning else [],
        suggested=found.suggested or chance,
        steps=Steps(len(chain.moments), partial(_name_of, chain), reason, index, "gibbs"),
    )
    nodes: dict[str, tuple[str, Words]] = {query: ("accent", Message("query"))}
    if (drawn := chain.drawn(moment)) and chain.is_single(index):
        nodes[drawn] = "series1", Message("drawn")
    state, sweeps = chain.state(moment), moment.sweeps
    overlay = Overlay(
        nodes,
        shares={n: chain.shares(n, sweeps).tolist() if sweeps else () for n in chain.free},
        picked={node: network[node].states[state[node]] for node in chain.free},
    )
    return board.result(found, overlay)


def _estimates(chain: Chain, exact: BeliefTerms, query: str, sweeps: int) -> Result:
    states = chain.network[query].states
    truth = Message("weighted sampling") if exact.beliefs.samples else Message("exact")

    def line(code: int) -> list[CellLike]:
        estimate = Cell(chain.estimate(query, code, sweeps), fraction=True) if sweeps else _NONE
        return [states[code], estimate, exact.belief(query, code)]

    header: list[CellLike] = [query, Message("Gibbs"), truth]
    grid = TermGrid(
        Message("Estimates"), header, LazyRows(len(states), line), least_rows=2, snug=True
    )
    shares, done, belief = (
        chain.running_share(query, 0),
        np.arange(1, sweeps + 1),
        exact.belief(query, 0),
    )
    marks = [
        Rule(y=float(belief), dash="dashed", color="text", label=truth),
        Curve(done, shares[:sweeps], width=2),
        Points(done[-1:], shares[:sweeps][-1:]),
    ]
    x = Axis(Message("sweeps"), 1, max(len(shares), 2), logarithmic=True)
    y = Axis(Message("estimate"), -0.03, 1.03, grid=True)
    figure = Figure(Message("The estimate by sweep"), x, y, marks, least=(220, 110))
    name = asked(event([(query, states[0])]), bool(chain.allowed))
    panels = {"estimates": Panel([figure, grid], title=name)}
    if not sweeps:
        return Result(
            Message("No sample yet"), Message("a sweep redraws every free node once"), panels=panels
        )
    estimate = chain.estimate(query, 0, sweeps)
    return Result(
        Message("{name} ≈ {value}", name=name, value=estimate),
        Message("{name} {score}", name=truth, score=belief),
        panels=panels,
        suggested=estimate,
    )


def _last_draw(chain: Chain, moment: Moment) -> tuple[Message, Term | None]:
    if (node := chain.drawn(moment)) is None:
        return Message("The chain starts from a case that agrees with the evidence."), None
    code = chain.state(moment)[node]
    chance = chain.chances(moment)[code]
    return Message(
        "Last draw: {state}. Given its Markov blanket, the chance was {chance}.",
        state=event([(node, chain.network[node].states[code])]),
        chance=chance,
    ), chance


def _name_of(chain: Chain, index: int) -> Words:
    moment = chain.moments[index]
    if not index:
        return Message("At the start")
    if not chain.is_single(index):
        return Message("Sweep {n}", n=moment.sweeps)
    sweep, draw = divmod(index - 1, len(chain.free))
    return Message("Sweep {n}, draw {draw}", n=sweep + 1, draw=draw + 1)
