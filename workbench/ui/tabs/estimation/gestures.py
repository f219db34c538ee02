"""What the clicks and drags in the Estimation tab's plots and tables do."""

from collections.abc import Callable
from contextlib import suppress

from workbench.engine.estimation import curves, priors, sample
from workbench.engine.estimation.distributions import Beta, Span
from workbench.engine.estimation.rule import with_edge
from workbench.engine.message import Message, Problem, Words
from workbench.results.action import Action
from workbench.results.estimation.posterior import OWN_SD
from workbench.ui.tabs.base import Tab
from workbench.workspace.estimation import EstimationDocument, EstimationViewState
from workbench.workspace.fields import with_item

Estimating = Tab[EstimationDocument, EstimationViewState]


def store_made(tab: Estimating, name: str, make: Callable[[], object], label: Words) -> None:
    """What a button does: store what `make` returns, or tell why it cannot."""
    tab.attempt(lambda: tab.set_field(name, make(), label))


def slide(tab: Estimating, span: Span, move: Action, x: float, y: float, gesture: object) -> None:
    tab.act(move, curves.snapped(x, span), gesture)


def move_probe(tab: Estimating, name: str, value: float, gesture: object) -> None:
    tab.set_field(f"{tab.document.model}.probes.{name}", value, Message("Move"), gesture)


def move_tangent(tab: Estimating, estimate: float, reach: float, x: float, gesture: object) -> None:
    move_probe(tab, "tangent", estimate if abs(x - estimate) < reach else x, gesture)


def move_size(tab: Estimating, x: float, y: float, gesture: object) -> None:
    move_probe(tab, "size", round(float(f"{x:.2g}")), gesture)


def move_end(tab: Estimating, index: int, x: float, gesture: object) -> None:
    """Where no prior fits, the end waits where one last did."""
    setup = tab.document.coin
    with suppress(Problem):
        low, high = with_item(setup.belief, index, x)
        prior = priors.from_interval(low, high, setup.belief_level)
        tab.set_field("coin", setup.with_prior(prior), Message("Prior"), gesture)


def pick_heads(tab: Estimating, path: str, heads: int) -> None:
    tab.set_field("coin.heads_ahead", heads, Message("Heads to come"))
    tab.show_view(selection=(path,))


def pin(tab: Estimating) -> None:
    store_made(tab, "coin", tab.document.coin.with_pin, Message("Pin"))


def unpin(tab: Estimating, index: int) -> None:
    pinned = tab.document.coin.pinned
    tab.set_field("coin.pinned", pinned[:index] + pinned[index + 1 :], Message("Unpin"))


def use_prior(tab: Estimating, prior: Beta) -> None:
    tab.set_field("coin", tab.document.coin.with_prior(prior), Message("Prior"))


def move_prior_mean(tab: Estimating, x: float, gesture: object) -> None:
    tab.set_field("normal.prior_mean", x, Message("Prior mean"), gesture)


def move_point(tab: Estimating, index: int, x: float, gesture: object) -> None:
    points = with_item(tab.document.normal.points, index, x)
    tab.set_field("normal.points", points, Message("Points"), gesture)


def add_point(tab: Estimating, span: Span, x: float, y: float) -> None:
    points = (*tab.document.normal.points, curves.snapped(x, span))
    tab.set_field("normal.points", sample.checked(points), Message("Points"))


def take_sigma(tab: Estimating) -> None:
    store_made(tab, "normal.sigma", lambda: tab.document.normal.data(tab.table).sd(), OWN_SD)


def move_likelihood(tab: Estimating, index: int, x: float, y: float, gesture: object) -> None:
    likelihoods = with_item(tab.document.rule.likelihoods, index, round(y, 2))
    tab.set_field("rule.likelihoods", likelihoods, Message("Likelihood"), gesture)


def move_edge(tab: Estimating, index: int, x: float, y: float, gesture: object) -> None:
    shares = with_edge(tab.document.rule.priors, index, round(x, 2))
    tab.set_field("rule.priors", shares, Message("Prior"), gesture)


GESTURES: list[Callable[..., object]] = [
    *(slide, move_probe, move_tangent, move_size, move_end, pick_heads, pin, unpin, use_prior),
    *(move_prior_mean, move_point, add_point, take_sigma, move_likelihood, move_edge),
]
