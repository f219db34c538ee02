"""What the user has set in the Estimation tab, and the models that follow from it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import call
from typing import Any, Literal, Self

from workbench.engine.estimation import comparison, priors, rule, sample, tosses
from workbench.engine.estimation.coin import Coin
from workbench.engine.estimation.distributions import Beta, Normal, Span
from workbench.engine.estimation.normal import NormalMean, check_spread
from workbench.engine.estimation.tosses import Tosses
from workbench.engine.message import Message, Problem, Words
from workbench.engine.tables.table import Table

from .tab import TabDocument, TabViewState, columns_of

MOST_PINNED = 4
_REMEMBERED = 10_000
"""How many of the latest tosses keep their order when the data are counts."""

Reader = Callable[..., Any]
"""Calls a function that reads the data. A view passes one that remembers the answer."""

Estimate = Literal["mle", "map", "mean"]
CoinSource = Literal["counts", "sequence", "experiments", "column"]


@dataclass(frozen=True)
class Probes:
    """What is dragged along the plots. None leaves the place to the view."""

    first: float | None = None
    second: float | None = None
    tangent: float | None = None
    size: int | None = None


@dataclass(frozen=True)
class CoinSetup:
    """Each source keeps its own data while another is in use."""

    alpha: float = 2
    beta: float = 8
    pinned: tuple[tuple[float, float], ...] = ()
    belief_level: float = 0.9
    """The share of the prior that its stated interval holds."""
    source: CoinSource = "counts"
    heads: int = 6
    tosses: int = 10
    latest: str = ""
    """The last of the counted tosses, in H and T."""
    sequence: str = ""
    experiments: tuple[tuple[int, int], ...] = ()
    column: str | None = None
    heads_label: str | None = None
    theta: float = 0.65
    seed: int = 0
    drawn: int = 0
    """How often the seeded coin has been tossed."""
    ahead: int = 5
    heads_ahead: int = 2
    probes: Probes = Probes()
    pair: tuple[int, int] = (0, 1)
    """The two experiments that are compared."""
    grouped_by: str | None = None
    groups: tuple[str, str] | None = None
    """The two values of that column whose rows are compared."""

    @property
    def prior(self) -> Beta:
        return Beta(self.alpha, self.beta)

    @property
    def belief(self) -> Span:
        """The interval that states the prior."""
        return priors.central_interval(self.prior, self.belief_level)

    @property
    def faces(self) -> str:
        """The tosses whose order is known."""
        if self.source == "sequence":
            return tosses.read_sequence(self.sequence)
        return self.latest if self.source == "counts" else ""

    def with_prior(self, prior: Beta) -> Self:
        return replace(self, alpha=prior.alpha, beta=prior.beta)

    def with_counts(self, heads: int, count: int) -> Self:
        tosses.check_counts(heads, count)
        return replace(self, heads=heads, tosses=count, latest="")

    def tossed(self, times: int) -> Self:
        faces = tosses.toss(self.theta, self.seed, self.drawn, times)
        heads, after = faces.count("H"), replace(self, drawn=self.drawn + times)
        if self.source == "sequence":
            return replace(after, sequence=tosses.extended(self.sequence, faces))
        if self.source == "experiments":
            experiments = (*self.experiments, (heads, times))
            tosses.from_experiments(experiments)
            return replace(after, experiments=experiments)
        after = after.with_counts(self.heads + heads, self.tosses + times)
        return replace(after, latest=(self.latest + faces)[-_REMEMBERED:])

    def cleared(self) -> Self:
        """With no data. A table is left as it is, for empty counts."""
        if self.source == "sequence":
            return replace(self, sequence="")
        if self.source == "experiments":
            return replace(self, experiments=())
        return replace(self.with_counts(0, 0), source="counts")

    def with_secret_coin(self) -> Self:
        seed = self.seed + 1
        return replace(self.cleared(), seed=seed, theta=tosses.secret_theta(seed), drawn=0)

    def with_pin(self) -> Self:
        if len(self.pinned) == MOST_PINNED:
            raise Problem("Up to {limit} priors can be pinned. Unpin one.", limit=MOST_PINNED)
        return replace(self, pinned=(*self.pinned, (self.alpha, self.beta)))

    def updated(self, table: Table | None) -> Self:
        """Each posterior as the next prior. The data go, or they would count twice."""
        data = self.data(table)
        own, *rivals = (
            priors.in_range(Coin(data, Beta(*prior)).posterior)
            for prior in ((self.alpha, self.beta), *self.pinned)
        )
        pinned = tuple((rival.alpha, rival.beta) for rival in rivals)
        return replace(self.cleared().with_prior(own), pinned=pinned)

    def chosen(self, table: Table | None) -> tuple[str | None, str | None]:
        """The column and its label for heads: by default the last column and its first label."""
        name = self.column or next(reversed(columns_of(table, "categorical")), None)
        labels = table[name].categories.labels if table and name and name in table else ()
        return name, self.heads_label or next(iter(labels), None)

    def data(self, table: Table | None, read: Reader = call) -> Tosses:
        if self.source == "counts":
            return tosses.from_counts(self.heads, self.tosses, self.latest)
        if self.source == "sequence":
            return tosses.from_sequence(self.sequence)
        if self.source == "experiments":
            return read(tosses.from_experiments, self.experiments)
        name, label = self.chosen(table)
        if table is None or name is None:
            raise Problem("Open or choose a table that has a categorical column.")
        return read(tosses.from_column, table, name, label or "")

    @property
    def chosen_pair(self) -> tuple[int, int]:
        return self.pair if set(self.pair) <= set(range(len(self.experiments))) else (0, 1)

    def groupings(self, table: Table | None) -> list[str]:
        """The columns that can part the rows into groups."""
        names, own = columns_of(table, "categorical"), self.chosen(table)[0]
        return [name for name in names if table and name != own and table[name].categories.size > 1]

    def chosen_groups(self, table: Table | None) -> tuple[str | None, tuple[str, ...]]:
        """By default the first column of the fewest values, and its first two."""
        if table is None or not (names := self.groupings(table)):
            return None, ()
        if self.grouped_by in names:
            return self.grouped_by, self.groups or table[self.grouped_by].categories.labels[:2]
        name = min(names, key=lambda name: table[name].categories.size)
        return name, table[name].categories.labels[:2]

    def compared(self, table: Table | None, read: Reader = call) -> comparison.Comparison:
        if self.source == "experiments":
            groups = comparison.two_experiments(self.experiments, self.chosen_pair)
            return comparison.Comparison(groups, self.prior)
        by, labels = self.chosen_groups(table)
        if by is None:
            raise Problem("Choose a table with two categorical columns: the tosses and the groups.")
        groups = read(comparison.two_groups, table, *self.chosen(table), by, labels)
        return comparison.Comparison(groups, self.prior)

    def on_columns_of(self, other: CoinSetup) -> Self:
        columns = ("column", "heads_label", "grouped_by", "groups")
        return replace(self, **{name: getattr(other, name) for name in columns})


@dataclass(frozen=True)
class NormalSetup:
    sigma: float = 1
    prior_mean: float = 0
    prior_sd: float = 0.5
    source: Literal["points", "column"] = "points"
    points: tuple[float, ...] = (1.2, 0.8, 1.9, 1.3, 0.3)
    column: str | None = None
    probes: Probes = Probes()

    def chosen(self, table: Table | None) -> str | None:
        return self.column or next(iter(columns_of(table, "numeric")), None)

    def data(self, table: Table | None, read: Reader = call) -> sample.Sample:
        if self.source == "points":
            return read(sample.from_values, self.points)
        name = self.chosen(table)
        if table is None or name is None:
            raise Problem("Open or choose a table that has a numeric column.")
        return read(sample.from_column, table, name)

    def fitted(self, table: Table | None, read: Reader = call) -> NormalMean:
        return NormalMean(
            self.data(table, read), self.sigma, Normal(self.prior_mean, self.prior_sd)
        )

    def cleared(self) -> Self:
        return replace(self, source="points", points=(), probes=Probes())

    def updated(self, table: Table | None) -> Self:
        """The posterior as the next prior. The data go, or they would count twice."""
        posterior = self.fitted(table).posterior
        check_spread("τ", posterior.sd)
        return replace(self.cleared(), prior_mean=posterior.mean, prior_sd=posterior.sd)


@dataclass(frozen=True)
class RuleSetup:
    """An empty name stands for the default story's, in the interface's language."""

    names: tuple[str, ...] = ("", "")
    priors: tuple[float, ...] = (0.6, 0.4)
    likelihoods: tuple[float, ...] = (0.8, 0.2)
    sign: str = ""
    opposite: str = ""
    """What the sign's absence is called."""
    observed: Literal["nothing", "seen", "unseen"] = "seen"
    population: int = 1000

    def name(self, index: int) -> Words:
        story = {0: Message("Fault"), 1: Message("No fault")}
        return self.names[index] or story.get(index, self.symbol(index))

    @staticmethod
    def symbol(index: int) -> str:
        return "H" + "₁₂₃₄₅₆"[index]

    @property
    def sign_name(self) -> Words:
        return self.sign or Message("alarm")

    def with_another(self) -> Self:
        shares = rule.with_newcomer(self.priors)
        return replace(
            self, names=(*self.names, ""), priors=shares, likelihoods=(*self.likelihoods, 0.5)
        )

    def without_last(self) -> Self:
        shares = rule.with_prior(self.priors, len(self.names) - 1, 0)[:-1]
        return replace(
            self, names=self.names[:-1], priors=shares, likelihoods=self.likelihoods[:-1]
        )

    def solved(self) -> rule.BayesRule:
        names = [self.name(index) for index in range(len(self.names))]
        return rule.bayes_rule(
            names, self.priors, self.likelihoods, self.sign_name, self.population, self.opposite
        )


@dataclass(frozen=True)
class EstimationDocument(TabDocument):
    model: Literal["coin", "normal", "rule"] = "coin"
    coin: CoinSetup = CoinSetup()
    normal: NormalSetup = NormalSetup()
    rule: RuleSetup = RuleSetup()
    level: float = 0.95
    interval: Literal["equal tails", "highest density"] = "equal tails"
    plug_in: Estimate = "mle"

    @property
    def setup(self) -> CoinSetup | NormalSetup:
        """That of the parameter being estimated."""
        return self.normal if self.model == "normal" else self.coin

    @property
    def reads_table(self) -> bool:
        return self.model != "rule" and self.setup.source == "column"

    def with_table(self, name: str | None) -> Self:
        return replace(
            super().with_table(name),
            coin=self.coin.on_columns_of(CoinSetup()),
            normal=replace(self.normal, column=None, probes=Probes()),
        )

    @property
    def has_table_settings(self) -> bool:
        read = self.normal.column or self.normal.source == "column"
        return bool(read) or self.coin != self.coin.on_columns_of(CoinSetup())

    def resuming(self, kept: Self) -> Self:
        """σ and the normal prior are in the column's unit, and so come back with it."""
        whole = self.normal.source == kept.normal.source == "column"
        normal = replace(kept.normal, points=self.normal.points) if whole else self.normal
        return replace(
            self.with_table(kept.table),
            coin=self.coin.on_columns_of(kept.coin),
            normal=replace(normal, column=kept.normal.column, probes=kept.normal.probes),
        )

    def with_column_renamed(self, old: str, new: str) -> Self:
        coin = replace(self.coin, column=new) if self.coin.column == old else self.coin
        coin = replace(coin, grouped_by=new) if coin.grouped_by == old else coin
        normal = replace(self.normal, column=new) if self.normal.column == old else self.normal
        return replace(self, coin=coin, normal=normal)

    def fitted(self, table: Table | None, read: Reader = call) -> Coin | NormalMean:
        if self.model != "normal":
            return Coin(self.coin.data(table, read), self.coin.prior)
        return self.normal.fitted(table, read)


@dataclass(frozen=True)
class EstimationViewState(TabViewState):
    prior_form: Literal["parameters", "mean", "interval"] = "parameters"
    coin_revealed: bool = False
    likelihood_shown: bool = True
    zoomed: bool = True
    """Whether a plot closes in on a posterior that is too sharp to see."""
    logarithm: bool = False
    derived: Literal["mle", "map"] = "mle"
