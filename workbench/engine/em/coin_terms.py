"""The numbers of a two-coin run as Terms. Each opens back through the iterations to the start."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from workbench.engine import operations as op
from workbench.engine.estimation.powers import powers
from workbench.engine.message import Message
from workbench.engine.operations import Operation
from workbench.engine.rounding import style_of
from workbench.engine.tables.table import Floats
from workbench.engine.term import (
    DerivationStep,
    Symbols,
    Term,
    apply,
    constant,
    given,
    lazy,
    ln,
    product,
    total,
)

from .coins import Run, log_joints
from .memo import remembered
from .origin import MOST_SPELLED_OUT
from .paths import path_at

COINS = ("A", "B")
Count = Literal["heads", "tosses"]

ROUNDED = Operation("round", lambda share: float(share >= 0.5 - 1e-12))
"""Hard EM's share for A: 0 or 1, with a tie going to A."""

_DERIVATION = (
    DerivationStep(
        Message(
            "Round i has hᵢ heads in nᵢ tosses, and the coin's share of it is wᵢ. "
            "This part of the Q function depends on the coin's chance p."
        ),
        "Σ w_[i] (h_[i] ln p + (n_[i] − h_[i]) ln(1 − p))",
    ),
    DerivationStep(
        Message("At the top its derivative is zero."),
        "frac[Σ w_[i] h_[i]][p] − frac[Σ w_[i] (n_[i] − h_[i])][1 − p] = 0",
    ),
    DerivationStep(Message("Solve for p."), "p = frac[Σ w_[i] h_[i]][Σ w_[i] n_[i]]"),
)


@dataclass(frozen=True, eq=False)
class CoinTerms:
    """Coin 0 is A. Iteration t's E step uses θ of t − 1, and its M step gives θ of t."""

    run: Run
    prefix: str = "coins"
    settled: int = 0
    """The parameters up to this iteration are givens, which hiding answers leaves in sight."""

    @remembered
    def observed(self, count: Count, i: int) -> Term:
        """The heads or the tosses of round i."""
        rounds = self.run.rounds
        value = (rounds.heads if count == "heads" else rounds.tosses)[i]
        label = (
            Message("Heads in round {i}", i=i + 1)
            if count == "heads"
            else Message("Tosses in round {i}", i=i + 1)
        )
        return Term(
            float(value),
            path=f"coins/{count}/{i}",
            label=label,
            symbol=Symbols("h_[{i}]" if count == "heads" else "n_[{i}]", i=i + 1),
            sentence=Message("This was observed. Only the coin that was tossed is hidden."),
            style="exact",
            rows=rounds.origin.cell(i, value) if rounds.origin else None,
        )

    @remembered
    def chance(self, t: int, coin: int) -> Term:
        """PA or PB."""
        name, value = COINS[coin], self.run.steps[t][coin]
        path, symbol = path_at(self.prefix, t, "p", name), f"P{name}"
        if t == 0:
            guess = Message("The first guess at coin {coin}'s chance of heads.", coin=name)
            return given(path, value, Message("{name} at the start", name=symbol), symbol, guess)
        label = Message("{name} after iteration {t}", name=symbol, t=t)
        if not self.run.shares(t)[coin].any():
            kept = Message("Coin {coin} gets no round, so it keeps its value.", coin=name)
            return lazy(op.SUM, value, lambda: [self.chance(t - 1, coin)]).named(
                path, label, symbol, kept, answer=t > self.settled
            )

        def parts() -> list[Term]:
            sums = [self._expected("heads", t, coin), self._expected("tosses", t, coin)]
            return self.sides(t, coin) if sums[0].rows else sums

        return lazy(op.QUOTIENT, value, parts).named(
            path,
            label,
            symbol,
            Message(
                "The M step estimates coin {coin} as if its shares of the rounds had been seen.",
                coin=name,
            ),
            formula=Symbols(
                "frac[{heads}][{tosses}]",
                heads=self._expected_label("heads", coin),
                tosses=self._expected_label("tosses", coin),
            ),
            derivation=_DERIVATION,
            answer=t > self.settled,
        )

    @remembered
    def weight(self, t: int) -> Term:
        """π, the chance that a round picks A."""
        sentence = Message("The chance that a round picks coin A.")
        if t == 0 or not self.run.method.learn_weight:
            return given(
                "coins/weight", self.run.method.weight, Message("Mixing weight"), "π", sentence
            )
        return lazy(op.QUOTIENT, self.run.steps[t].weight, lambda: self.sides(t, 2)).named(
            path_at(self.prefix, t, "weight"),
            Message("{name} after iteration {t}", name="π", t=t),
            "π",
            Message("The average of coin A's shares wᵢ of the m rounds."),
            formula="frac[Σ w_[i]][m]",
            answer=t > self.settled,
        )

    def parameter(self, index: int, t: int) -> Term:
        """PA, PB or π."""
        return self.weight(t) if index == 2 else self.chance(t, index)

    @remembered
    def if_coin(self, t: int, i: int, coin: int) -> Term:
        """P(round i | coin) at θ of t."""
        p, h, n = self.chance(t, coin), self.observed("heads", i), self.observed("tosses", i)
        value = product(powers((p, h), (1 - p, n - h if h.value else n)))
        return value.named(
            path_at(self.prefix, t, "if", COINS[coin], i),
            Message("Round {i}, if coin {coin}", i=i + 1, coin=COINS[coin]),
            Symbols("P(x_[{i}] | {coin})", i=i + 1, coin=COINS[coin]),
            Message("The chance that coin {coin} gives exactly these tosses.", coin=COINS[coin]),
            style=style_of(value.value, 5) if value.value else "auto",
        )

    def joint(self, t: int, i: int, coin: int) -> Term:
        """P(round i, coin) at θ of t."""
        return (1 - self.weight(t) if coin else self.weight(t)) * self.if_coin(t, i, coin)

    @remembered
    def share(self, t: int, i: int, coin: int) -> Term:
        """The coin's share of round i, in the E step of iteration t."""
        method, name = self.run.method, COINS[coin]
        # Equal weights cancel, and the textbook leaves them out.
        side = self.if_coin if self._is_even else self.joint
        sides = [side(t - 1, i, c) for c in (0, 1)]
        if (either := total(sides)).log == -np.inf:
            value = constant(1 - coin if method.hard else 0.5)
            sentence = Message("Neither coin can make this round, so it counts as a tie.")
        elif method.hard:
            to_a = apply(ROUNDED, sides[0] / either)
            value = 1 - to_a if coin else to_a
            sentence = Message("Hard EM gives the whole round to the likelier coin; a tie, to A.")
        else:
            value = sides[coin] / either
            sentence = Message(
                "The chance that coin {coin} made this round, by Bayes' rule.", coin=name
            )
        return value.named(
            path_at(self.prefix, t, "share", name, i),
            Message("Coin {coin}'s share of round {i}", coin=name, i=i + 1),
            Symbols("w_[{i}{coin}]", i=i + 1, coin=name),
            sentence,
            style="exact" if method.hard else "auto",
        )

    @remembered
    def credited(self, count: Count, t: int, i: int, coin: int) -> Term:
        """The heads or the tosses of round i that go to the coin."""
        name = COINS[coin]
        return (self.share(t, i, coin) * self.observed(count, i)).named(
            path_at(self.prefix, t, count, name, i),
            Message("Heads of round {i} to {coin}", i=i + 1, coin=name)
            if count == "heads"
            else Message("Tosses of round {i} to {coin}", i=i + 1, coin=name),
            sentence=Message("A coin is credited with its share of the round."),
            style="exact" if self.run.method.hard else "auto",
        )

    @remembered
    def expected(self, count: Count | Literal["rounds"], t: int, coin: int) -> Term:
        """Σwᵢhᵢ, Σwᵢnᵢ or Σwᵢ."""
        return self._expected(count, t, coin).named(
            path_at(self.prefix, t, count, COINS[coin]),
            self._expected_label(count, coin),
            sentence={
                "heads": Message("Round i has hᵢ heads, which count by the coin's share wᵢ."),
                "tosses": Message("Round i has nᵢ tosses, which count by the coin's share wᵢ."),
                "rounds": Message("Round i counts by the coin's share wᵢ."),
            }[count],
            formula="Σ w_[i]" + {"heads": " h_[i]", "tosses": " n_[i]", "rounds": ""}[count],
            style="exact" if self.run.method.hard else "auto",
        )

    def sides(self, t: int, parameter: int) -> list[Term]:
        """Above and below the line of the M step's fraction for PA, PB or π. Empty for 0/0."""
        if parameter == 2:
            each = Message("Each round picks one coin, and tosses only that one.")
            size = given("coins/size", len(self.run.rounds), Message("Number of rounds"), "m", each)
            return [self.expected("rounds", t, 0), size]
        sides = [self.expected("heads", t, parameter), self.expected("tosses", t, parameter)]
        return sides if sides[1].value else []

    @remembered
    def log_likelihood(self, t: int) -> Term:
        joints = log_joints(self.run.rounds.kinds, self.run.steps[t].theta)

        def one(i: int) -> Term:
            return ln(self.joint(t, i, 0) + self.joint(t, i, 1)).named(
                path_at(self.prefix, t, "likelihood", i),
                Message("Log-likelihood of round {i}", i=i + 1),
                Symbols("ln P(x_[{i}])", i=i + 1),
                Message("Either coin may have made the round, so their chances add."),
            )

        return self.over_rounds(np.logaddexp(*joints), one).named(
            path_at(self.prefix, t, "log_likelihood"),
            Message("Log-likelihood after iteration {t}", t=t)
            if t
            else Message("Log-likelihood at the start"),
            "LL",
            Message("How well these parameters explain the rounds xᵢ. Soft EM never lowers it."),
            formula="Σ ln(½ P(x_[i] | A) + ½ P(x_[i] | B))"
            if self._is_even
            else "Σ ln(π P(x_[i] | A) + (1 − π) P(x_[i] | B))",
        )

    def overall(self, t: int) -> Term:
        """The chance of heads, whichever coin is picked."""
        weight = self.weight(t)
        return (weight * self.chance(t, 0) + (1 - weight) * self.chance(t, 1)).named(
            path_at(self.prefix, t, "overall"),
            Message("Overall chance of heads"),
            "P(1)",
            Message("A round picks one coin or the other, so their chances of heads are averaged."),
        )

    def known(self, coin: int) -> Term | None:
        """The estimate of someone who saw the coins. None if no round is known to be this one's."""
        own = [i for i, found in enumerate(self.run.rounds.coins or ()) if found == coin]
        if not own:
            return None
        name = COINS[coin]
        heads, tosses = (total(self.observed(c, i) for i in own) for c in ("heads", "tosses"))
        return (heads / tosses).named(
            f"coins/known/{name}",
            Message("{name} with the coins known", name=f"P{name}"),
            f"P{name}",
            Message("With nothing hidden there is no need for EM: count each coin's own rounds."),
            formula=Symbols(
                "frac[{heads}][{tosses}]",
                heads=Message("Heads of {coin}", coin=name),
                tosses=Message("Tosses of {coin}", coin=name),
            ),
        )

    def over_rounds(
        self, values: Floats, one: Callable[[int], Term], shares: Floats | None = None
    ) -> Term:
        """A sum over the rounds whose share is not 0: a part for each, or a table's counted rows.

        The values and the shares are those of the kinds of round.
        """
        rounds = self.run.rounds
        added, kind = float(values @ rounds.kinds.times), rounds.kinds.of_round
        own = np.ones(len(values), bool) if shares is None else shares > 0
        if rounds.origin and len(rounds) > MOST_SPELLED_OUT:
            return Term(added, rows=rounds.origin.adding(lambda: values[kind], lambda: own[kind]))
        return lazy(op.SUM, added, lambda: map(one, np.flatnonzero(own[kind]).tolist()))

    @property
    def _is_even(self) -> bool:
        return self.run.method.weight == 0.5 and not self.run.method.learn_weight

    def _expected_label(self, count: str, coin: int) -> Message:
        return {
            "heads": Message("Expected heads of {coin}", coin=COINS[coin]),
            "tosses": Message("Expected tosses of {coin}", coin=COINS[coin]),
            "rounds": Message("Expected rounds of {coin}", coin=COINS[coin]),
        }[count]

    def _expected(self, count: Count | Literal["rounds"], t: int, coin: int) -> Term:
        kinds, shares = self.run.rounds.kinds, self.run.shares(t)[coin]
        amounts = {"heads": kinds.heads, "tosses": kinds.heads + kinds.tails, "rounds": 1}

        def one(i: int) -> Term:
            return self.share(t, i, coin) if count == "rounds" else self.credited(count, t, i, coin)

        values = shares * amounts[count]
        return self.over_rounds(values, one, values)
