"""The coin's controls: its prior, its data, and the hidden coin that is tossed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from workbench.engine.estimation import priors, tosses
from workbench.engine.estimation.coin import MOST_AHEAD
from workbench.engine.estimation.distributions import Beta, Span
from workbench.engine.message import Message, Words
from workbench.language import text
from workbench.ui.core.command import Command, MenuEntry
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Choice, Options, Segments, Switch
from workbench.ui.widgets.control import Field, TextBox
from workbench.ui.widgets.number_controls import NumberBox, Slider
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.estimation import CoinSetup
from workbench.workspace.fields import replace_path

from . import inputs, pair_controls
from .gestures import Estimating, pin, store_made

_PIN = Message("Pin")
_UPDATE = Message("Make the posterior the next prior")
_REVEAL = Message("Reveal the true θ")


def add_controls(tab: Estimating, controls: Section) -> None:
    _add_prior(tab, inputs.prior_section(tab, controls))
    _add_data(tab, controls.section(Message("Data")))
    controls.later(partial(pair_controls.add_controls, tab), partial(tab.on, "pair"))
    inputs.add_view_controls(tab, controls, "coin")
    _add_prediction(
        tab, controls.section(Message("Next tosses"), when=partial(tab.on, "next-tosses"))
    )
    _add_true_coin(tab, controls.fold(Message("Hidden true coin"), live=True))
    inputs.add_display_controls(tab, controls)


def commands(tab: Estimating) -> list[MenuEntry]:
    def toss(times: int, keys: str) -> Command:
        label = Message("Toss {n}", n=times)
        return Command(label, partial(_toss, tab, times), keys, enabled=partial(_can_toss, tab))

    return [
        toss(1, "Ctrl+G"),
        toss(10, "Ctrl+Shift+G"),
        toss(100, ""),
        Command(
            _REVEAL,
            lambda: tab.show_view(coin_revealed=not tab.view.coin_revealed),
            enabled=partial(_is_coin, tab),
            checked=lambda: tab.view.coin_revealed,
        ),
        None,
        Command(Message("Pin the prior"), partial(pin, tab), enabled=partial(_can_pin, tab)),
        Command(_UPDATE, partial(_update, tab), enabled=partial(_is_coin, tab)),
    ]


def _add_prior(tab: Estimating, section: Section) -> None:
    def coin() -> CoinSetup:
        return tab.document.coin

    def form(name: str) -> Section:
        return section.section(when=lambda: tab.view.prior_form == name)

    def stating(get: Callable[[], Any], prior: Callable[[Any], Beta]) -> Field[Any]:
        return tab.derived("coin", get, lambda new: coin().with_prior(prior(new)))

    def wide(label: Words, field: Field[Any], low: float, high: float, tip: Words) -> Slider:
        limits = priors.LEAST, priors.MOST
        return Slider(label, field, low, high, tip=tip, logarithmic=True, step=0.5, limits=limits)

    forms: Options = [
        ("parameters", "α, β"),
        ("mean", Message("Mean")),
        ("interval", Message("Interval")),
    ]
    tip = Message("Three ways to state the same prior")
    section.add(
        Segments(Message("Form of the prior"), tab.view_field("prior_form"), forms, tip=tip)
    )

    by_parameters = form("parameters")
    tip = Message("The prior counts as α heads seen beforehand.")
    by_parameters.add(wide("α", tab.field("coin.alpha"), 0.1, 200, tip))
    tip = Message("The prior counts as β tails seen beforehand.")
    by_parameters.add(wide("β", tab.field("coin.beta"), 0.1, 200, tip))

    by_mean = form("mean")
    field = stating(lambda: coin().prior.mean, lambda m: priors.from_mean(m, coin().prior.strength))
    tip = Message("The chance of heads before any toss.")
    by_mean.add(Slider(Message("Prior mean"), field, 0.01, 0.99, tip=tip, limits=(0, 1)))
    field = stating(lambda: coin().prior.strength, lambda s: priors.from_mean(coin().prior.mean, s))
    tip = Message("α + β: the number of tosses that the prior is worth")
    by_mean.add(wide(Message("Strength"), field, 0.2, 1000, tip))

    def between(ends: Span) -> Beta:
        return priors.from_interval(*ends, coin().belief_level)

    def at_level(level: float) -> CoinSetup:
        prior = priors.from_interval(*coin().belief, level)
        return replace(coin().with_prior(prior), belief_level=level)

    by_interval = form("interval")
    field = tab.derived("coin", lambda: coin().belief_level, at_level)
    tip = Message("How sure you are that θ lies in the interval, such as 0.9 or 90%")
    by_interval.add(NumberBox(Message("With probability"), field, 0.01, 0.999, tip=tip, step=0.01))
    by_interval.add(
        TextBox(
            Message("θ is between"),
            stating(lambda: coin().belief, between).spelled(
                priors.read_interval, lambda ends: "{:.3g} – {:.3g}".format(*ends)
            ),
            tip=Message("Type the two ends, or drag them in the plot"),
            hint="0.3 – 0.5",
            width=124,
        )
    )

    def preset(label: Message, tip: Message, prior: Beta) -> Button:
        return Button(label, tip, lambda: tab.set_field("coin", coin().with_prior(prior), label))

    tip = Message("Keep this prior, to compare others with it")
    section.buttons(
        preset(
            Message("Uniform"), Message("Beta(1, 1): every θ is equally probable"), priors.UNIFORM
        ),
        preset(
            Message("Jeffreys"), Message("Beta(½, ½): the same on any scale of θ"), priors.JEFFREYS
        ),
        preset(Message("Fair"), Message("Beta(50, 50): a firm belief in a fair coin"), priors.FAIR),
        Button(_PIN, tip, partial(pin, tab), enabled=partial(_can_pin, tab)),
    )


def _add_data(tab: Estimating, section: Section) -> None:
    def source(name: str) -> Section:
        return section.section(when=lambda: tab.document.coin.source == name)

    sources = [
        ("counts", Message("Counts")),
        ("sequence", Message("A sequence")),
        ("experiments", Message("Experiments")),
        ("column", Message("A table’s column")),
    ]
    tip = Message("Where the data come from. Each source keeps its own.")
    section.add(
        Choice(Message("Source"), inputs.source_field(tab, "coin"), sources, tip=tip, width=150)
    )
    _add_counts(tab, source("counts"))
    source("sequence").add(
        TextBox(
            Message("Tosses in order"),
            tab.field("coin.sequence").checked(tosses.read_sequence),
            tip=Message("H or 1 for heads, and T or 0 for tails"),
            hint=text(Message("HTTH or 1001")),
        )
    )
    experiments = tab.field("coin.experiments").checked(tosses.from_experiments)
    source("experiments").add(
        TextBox(
            Message("Heads/tosses of each"),
            experiments.spelled(
                tosses.read_experiments, lambda pairs: ", ".join(f"{k}/{n}" for k, n in pairs)
            ),
            tip=Message("Their counts add up, except in the view “Compare two”"),
            hint="4/10, 5/10",
        )
    )
    _add_column(tab, source("column"))

    def toss(times: int, role: str = "") -> Button:
        tip = Message("Toss the hidden coin, and add the result to the data")
        button = Button(Message("Toss {n}", n=times), tip, partial(_toss, tab, times), role=role)
        button.leads = lambda: times <= 10 and _is_tossing(tab)
        return button

    section.buttons(toss(1, "primary"), toss(10), toss(100), when=partial(_can_toss, tab))
    clear = Message("Clear")
    section.buttons(
        Button(Message("Posterior → prior"), _UPDATE, partial(_update, tab)),
        Button(
            clear,
            Message("Remove the data"),
            lambda: tab.set_field("coin", tab.document.coin.cleared(), clear),
        ),
    )


def _add_counts(tab: Estimating, section: Section) -> None:
    boxes: dict[str, NumberBox] = {}

    def put(name: str, value: int, label: Words, gesture: object) -> None:
        coin = replace_path(tab.document.coin, name, value)
        tab.set_field("coin", coin.with_counts(coin.heads, coin.tosses), label)
        # 60 heads, refused in 10 tosses, are taken as soon as the tosses become 100.
        other = boxes["tosses" if name == "heads" else "heads"]
        if other.is_refusing:
            other.commit(lambda: other.read(other.box.text()))

    for name, label, tip in (
        ("heads", Message("Heads"), Message("The number of tosses that came up heads.")),
        ("tosses", Message("Tosses"), Message("The number of tosses in all.")),
    ):
        field = Field(tab.field(f"coin.{name}").get, partial(put, name))
        boxes[name] = section.add(
            NumberBox(label, field, 0, tosses.MOST_TOSSES, tip=tip, whole=True)
        )


def _add_column(tab: Estimating, section: Section) -> None:
    def chosen() -> tuple[str | None, str | None]:
        return tab.document.coin.chosen(tab.table)

    def labels() -> Options:
        table, name = tab.table, chosen()[0]
        found = table[name].categories.labels if table and name and name in table else ()
        return [(label, label) for label in found]

    column = tab.derived(
        "coin",
        lambda: chosen()[0],
        lambda name: replace(tab.document.coin, column=name, heads_label=None),
    )
    inputs.add_column_choice(tab, section, "categorical", column)
    field = Field(lambda: chosen()[1], tab.field("coin.heads_label").put)
    tip = Message("Rows with this value are heads, and the others tails")
    section.add(Choice(Message("Heads are"), field, labels, tip=tip))


def _add_prediction(tab: Estimating, section: Section) -> None:
    def with_ahead(tosses: int) -> CoinSetup:
        coin = tab.document.coin
        return replace(coin, ahead=tosses, heads_ahead=min(coin.heads_ahead, tosses))

    field = tab.derived("coin", lambda: tab.document.coin.ahead, with_ahead)
    tip = Message("How many more tosses to predict")
    section.add(NumberBox(Message("Tosses to come"), field, 1, MOST_AHEAD, tip=tip, whole=True))
    field = tab.field("coin.heads_ahead").checked(
        lambda j: tosses.check_counts(j, tab.document.coin.ahead)
    )
    tip = Message("Type it, or click a bar")
    section.add(NumberBox(Message("Heads to come"), field, 0, MOST_AHEAD, tip=tip, whole=True))
    section.add(inputs.plug_in_choice(tab))


def _add_true_coin(tab: Estimating, fold: Section) -> None:
    def new_coin() -> None:
        tab.show_view(coin_revealed=False)
        tab.set_field("coin", tab.document.coin.with_secret_coin(), secret)

    tip = Message("Show the coin's real chance of heads, here and in the plots")
    fold.add(Switch(_REVEAL, tab.view_field("coin_revealed"), tip=tip))
    tip = Message("The chance of heads in the tosses to come")
    fold.add(
        Slider(Message("True θ"), tab.field("coin.theta"), 0, 1, tip=tip),
        lambda: tab.view.coin_revealed,
    )
    field = tab.derived(
        "coin",
        lambda: tab.document.coin.seed,
        lambda seed: replace(tab.document.coin, seed=seed, drawn=0),
    )
    tip = Message("The same seed gives the same tosses")
    fold.add(NumberBox(Message("Seed"), field, 0, 10**9, tip=tip, whole=True))
    secret = Message("New secret coin")
    fold.add(Button(secret, Message("Hide a coin with a random θ, and clear the data"), new_coin))


def _toss(tab: Estimating, times: int) -> None:
    store_made(tab, "coin", lambda: tab.document.coin.tossed(times), Message("Toss {n}", n=times))


def _update(tab: Estimating) -> None:
    store_made(tab, "coin", lambda: tab.document.coin.updated(tab.table), _UPDATE)


def _can_toss(tab: Estimating) -> bool:
    return _is_coin(tab) and not tab.document.reads_table


def _is_tossing(tab: Estimating) -> bool:
    """Whether the data are single tosses, or there are none yet."""
    coin = tab.document.coin
    return coin.source == "sequence" or bool(coin.latest) or not coin.tosses


def _can_pin(tab: Estimating) -> bool:
    coin = tab.document.coin
    return _is_coin(tab) and (coin.alpha, coin.beta) not in coin.pinned


def _is_coin(tab: Estimating) -> bool:
    return tab.document.model == "coin"
