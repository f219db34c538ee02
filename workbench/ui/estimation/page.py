"""What the views of the coin and of the normal mean share: a plot above a row of results."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from ...engine.estimation import curves
from ...engine.estimation.coin import Coin
from ...engine.estimation.distributions import Distribution, Span
from ...engine.estimation.intervals import Interval
from ...engine.estimation.likelihood import Model
from ...engine.message import Message, Words
from ...engine.term import Term
from .. import theme
from ..plot import Area, Axis, Curve, Figure, Handle, Mark, Plot, Rule
from ..widgets.layout import GAP, Card, column
from ..widgets.pages import PageWidget
from ..widgets.tiles import Result, Tiles

if TYPE_CHECKING:
    from .tab import EstimationTab

PRIOR, POSTERIOR, LIKELIHOOD, OTHER = "neutral", "series0", "series1", "series2"
UNDEFINED = "—"
DENSITY = Message("density")


class PlotPage(PageWidget):
    """A view fills its plot, its tiles and the headline in `show_model`."""

    title: Message

    def __init__(self, tab: EstimationTab) -> None:
        super().__init__()
        self.tab = tab
        self.plot, self.tiles = Plot(tab, self.title), Tiles(tab.numbers)
        if theme.look().projecting:
            # The page scrolls in any case, and the plot is what the room is to see.
            self.plot.setMinimumHeight(theme.px(230))
        self.card = Card((self.plot, 1))
        self._held: dict[str, Any] = {}
        self.setLayout(column((self.arrange(), 1), self.tiles, gap=GAP))

    def arrange(self) -> QWidget:
        """What stands above the results."""
        return self.card

    def draw(self) -> None:
        self.show_model(self.tab.document.fitted(self.tab.table))

    def show_model(self, model: Any) -> None:
        raise NotImplementedError

    def show_nothing(self, model: Model, why: Message | None = None) -> None:
        """For a view that needs data."""
        wanted = Message("Toss the coin or enter data, and this view fills in")
        if not isinstance(model, Coin):
            wanted = Message("Enter some points, and this view fills in")
        self.tab.headline.say(why or wanted)
        span = curves.window(model.prior)
        self.plot.show_figure(Figure(axis(model, span), Axis(DENSITY, 0, 1, ticks=()), []))
        self.tiles.show_results()

    def steady(self, name: str, value: Any) -> Any:
        """The value as it was when the drag began, so that the axes hold still under the mouse."""
        if not self.plot.gesture or name not in self._held:
            self._held[name] = value
        return self._held[name]

    def span(
        self, focus: Distribution, others: Sequence[Distribution] = (), points: Sequence[float] = ()
    ) -> Span:
        """The plot's range. The card's title says when it has closed in on `focus`."""
        whole = curves.window(focus, others, points, zoom=False)
        span = curves.window(focus, others, points, zoom=self.tab.view.zoomed)
        zoomed = self.steady("zoomed", span != whole and not self.tab.numbers.covered)
        self.card.title.say(
            Message("Zoomed in") if zoomed else "",
            Message("the curve is too sharp to see on the whole range") if zoomed else "",
        )
        return self.steady("span", span if zoomed else whole)

    def hides(self, *terms: Term | None) -> bool:
        """Whether a mark that would give these away must wait for them to be uncovered."""
        return any(self.tab.numbers.display.hides(term) for term in terms if term)

    def shading(
        self, shape: Distribution, interval: Interval, span: Span, top: float
    ) -> list[Mark]:
        hidden = self.hides(interval.low, interval.high)
        pieces = ((max(low, span[0]), min(high, span[1])) for low, high in interval.pieces)
        return [
            Area(*curves.density(shape, (low, high), top), answer=hidden)
            for low, high in pieces
            if low < high
        ]

    def credible(self, model: Model) -> Interval:
        document = self.tab.document
        kind = model.equal_tails if document.interval == "equal tails" else model.densest
        return kind(document.level)

    def handle(
        self,
        at: tuple[float, float],
        span: Span,
        move: Callable[[float, object], object],
        **style: Any,
    ) -> Handle:
        """Slides along the span in round steps, and waits at its edge if it lies outside."""
        x = min(max(at[0], span[0]), span[1])
        return Handle(
            x, at[1], lambda x, y, gesture: move(curves.snapped(x, span), gesture), "x", **style
        )

    def probe(self, name: str) -> Callable[[float, object], None]:
        """Stores a dragged value."""
        field = f"{self.tab.document.model}.probes.{name}"
        return lambda value, gesture: self.tab.change(field, value, Message("Move"), gesture)

    def true_theta(self, model: Model, upright: bool = True) -> list[Mark]:
        if not (isinstance(model, Coin) and self.tab.view.coin_revealed):
            return []
        theta = self.tab.document.coin.theta
        x, y = (theta, None) if upright else (None, theta)
        label = Message("true θ = {theta}", theta=float(theta))
        return [Rule(x, y, "dashed", 1.6, color="text", label=label, answer=False)]


def axis(model: Model, span: Span, grid: bool = False) -> Axis:
    coin = isinstance(model, Coin)
    return Axis(
        Message("θ, the chance of heads") if coin else Message("μ, the mean"), *span, grid=grid
    )


def density_curve(shape: Distribution, span: Span, top: float, **style: Any) -> Curve:
    x, y = curves.density(shape, span, top)
    # Tails that lie on the axis would only clutter it, and dashes are slow to draw.
    seen = (y > top * 0.002).nonzero()[0]
    kept = (
        slice(max(seen[0] - 1, 0), seen[-1] + 2) if "dash" in style and len(seen) else slice(None)
    )
    return Curve(x[kept], y[kept], **style)


def named(term: Term) -> Message:
    return Message("{name} {value}", name=term.label, value=term)


def result(term: Term, remark: Words = "") -> Result:
    return Result(term.label, term, remark)


def interval_result(interval: Interval) -> Result:
    ends = {"low": interval.low, "high": interval.high}
    if interval.outside:
        return Result(interval.name, Message("0 – {low}, {high} – 1", **ends))
    if interval.low.path.startswith("normal/"):
        # These ends may be negative, and a dash would read as a third minus sign.
        return Result(interval.name, Message("[{low}, {high}]", **ends))
    return Result(interval.name, Message("{low} – {high}", **ends))


def estimate_results(model: Model) -> list[Result]:
    no_mle = Result(Message("MLE"), UNDEFINED, Message("There are no data yet."))
    no_map = Result(Message("MAP"), UNDEFINED, model.map_sentence)
    return [
        result(model.mle) if model.mle else no_mle,
        result(model.map) if model.map else no_map,
        result(model.mean),
    ]
