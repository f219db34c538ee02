"""Two views that set answers side by side: three kinds of interval, and rival priors."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QWidget

from ...engine.estimation import curves
from ...engine.estimation.coin import Coin
from ...engine.estimation.distributions import Beta
from ...engine.estimation.likelihood import Model
from ...engine.message import Message
from ...report.display import Tinted
from .. import theme
from ..plot import Axis, Curve, Figure, Mark, Rule
from ..widgets.cells import Cell, CellLike
from ..widgets.labels import Label
from ..widgets.layout import GAP, Card, column, holding
from ..widgets.term_table import TermTable
from . import page
from .coin_controls import pin
from .page import LIKELIHOOD, OTHER, POSTERIOR, PlotPage, density_curve

_KINDS = (
    (Message("Equal tails"), POSTERIOR),
    (Message("Highest density"), OTHER),
    (Message("Frequentist"), LIKELIHOOD),
)


class IntervalsPage(PlotPage):
    title = Message("Intervals")

    def arrange(self) -> QWidget:
        self.meanings = [Label(size=theme.SMALL) for _ in _KINDS]
        self.card = Card((self.plot, 1), *self.meanings)
        return self.card

    def show_model(self, model: Model) -> None:
        level, posterior = self.tab.document.level, model.posterior
        credible, confidence = self.credible(model), model.confidence(level)
        intervals = [model.equal_tails(level), model.densest(level), *filter(None, [confidence])]
        span = self.span(posterior, list(filter(None, [model.scaled_likelihood])))
        top = curves.ceiling(posterior, [], span)
        marks = self.shading(posterior, credible, span, top)
        marks.append(Rule(y=0, color="control_border", answer=False))
        marks.append(
            density_curve(
                posterior,
                span,
                top,
                width=2.8,
                label=Message("Posterior"),
                answer=self.hides(credible.low, credible.high),
            )
        )
        marks += self.true_theta(model)
        if not confidence:
            self.meanings[-1].say("")
        for index, interval in enumerate(intervals):
            (name, color), y = _KINDS[index], [-0.18 * top * (index + 1)] * 2
            self.meanings[index].say(
                Message("{name}: {meaning}", name=Tinted(name, color), meaning=interval.meaning)
            )
            bar = partial(
                Curve, dots=5, color=color, answer=self.hides(interval.low, interval.high)
            )
            for piece in interval.pieces:
                label = name if piece == interval.pieces[0] else ""
                marks.append(bar(piece, y, 4, label=label, label_at="end"))
        y_axis = Axis(page.DENSITY, -0.66 * top, top, ticks=[(0, "0")])
        self.plot.show_figure(Figure(page.axis(model, span, grid=True), y_axis, marks))
        self.tiles.show_results(*map(page.interval_result, intervals))
        self.tab.numbers.suggested = credible.low
        self.tab.headline.say(
            Message(
                "With probability {level:g}%, {symbol} lies in {interval}",
                level=level * 100,
                symbol=model.symbol,
                interval=page.interval_result(credible).value,
            )
        )


class RivalsPage(PlotPage):
    title = Message("Rival priors")

    def arrange(self) -> QWidget:
        self.table = TermTable(self.tab, self.title, least_rows=5, snug=True)
        self.hint = Label(tone="muted", size=theme.SMALL)
        self.tiles.hide()
        return holding(column((self.card, 1), Card(self.table, self.hint), gap=GAP))

    def show_model(self, model: Coin) -> None:
        tab, pinned = self.tab, [Beta(*pair) for pair in self.tab.document.coin.pinned]
        coins = [model, *(Coin(model.data, prior) for prior in pinned)]
        colors = [POSTERIOR, *(theme.series(index + 2) for index in range(len(pinned)))]
        posteriors = [coin.posterior for coin in coins]
        span = self.span(max(posteriors, key=lambda shape: shape.sd))
        top = curves.ceiling(model.posterior, posteriors, span)
        marks: list[Mark] = []
        for coin, color in reversed(list(zip(coins, colors, strict=True))):
            if coin is model or coin.prior != model.prior:
                curve = partial(density_curve, span=span, top=top, color=color)
                marks.append(curve(coin.prior, dash="dashed", width=1.2, alpha=0.7, answer=False))
                label = Message("from {prior}", prior=str(coin.prior))
                marks.append(curve(coin.posterior, label=label, answer=self.hides(model.mean)))
        y = Axis(Message("density (priors dashed)"), 0, top, grid=True)
        self.plot.show_figure(Figure(page.axis(model, span), y, marks + self.true_theta(model)))

        current = Cell(str(model.prior), color=POSTERIOR, bold=True)
        rows: list[list[CellLike]] = [
            [
                current,
                model.mean,
                model.evidence,
                Cell(Message("current"), align="right", color="muted"),
                "",
            ]
        ]
        evidences = [(model.evidence, Tinted(str(model.prior), POSTERIOR))]
        for index, (prior, color) in enumerate(zip(pinned, colors[1:], strict=True)):
            mean, evidence = model.rival(prior, f"coin/rival/{index}")
            factor = model.bayes_factor(evidence, f"coin/rival/{index}")
            prior_cell = Cell(
                str(prior),
                color=color,
                bold=True,
                tip=Message("Make current"),
                click=partial(self._use, prior),
            )
            unpin = Cell(
                "✕",
                color="accent",
                align="center",
                tip=Message("Unpin"),
                click=partial(self._unpin, index),
            )
            rows.append([prior_cell, mean, evidence, factor, unpin])
            evidences.append((evidence, Tinted(str(prior), color)))
        titles = Message("Posterior mean"), Message("Evidence")
        header: list[CellLike] = [
            Message("Prior"),
            *(Cell(title, align="right") for title in titles),
            Cell(Message("Bayes factor"), align="right", tip=Message("Against the current prior")),
            "",
        ]
        self.table.show_rows(header, rows)
        self.hint.say(Message("Click a pinned prior to make it the current one.") if pinned else "")
        evidence, name = max(evidences, key=lambda pair: pair[0].log)
        tab.numbers.suggested = model.evidence if tab.numbers.covered else evidence
        if all(prior == model.prior for prior in pinned):
            tab.headline.say(
                Message(
                    "{prior} gave these data a chance of {evidence}", prior=name, evidence=evidence
                )
            )
            hint = Message("Pin this prior, and then set another to compare with it.")
            tab.notify(
                hint, "info", *([] if pinned else [(Message("Pin the prior"), partial(pin, tab))])
            )
        elif model.mle is None:
            tab.headline.say(Message("With no data, nothing tells these priors apart"))
        else:
            tab.headline.say(
                Message(
                    "{prior} predicted the data best, with evidence {evidence}",
                    prior=name,
                    evidence=evidence,
                )
            )

    def _use(self, prior: Beta, _: float) -> None:
        self.tab.change("coin", self.tab.document.coin.with_prior(prior), Message("Prior"))

    def _unpin(self, index: int, _: float) -> None:
        coin = self.tab.document.coin
        pinned = coin.pinned[:index] + coin.pinned[index + 1 :]
        self.tab.change("coin.pinned", pinned, Message("Unpin"))
