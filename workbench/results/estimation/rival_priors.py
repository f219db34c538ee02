"""The posteriors and the evidence of the pinned priors, side by side."""

from collections.abc import Sequence
from functools import partial

from workbench.engine.estimation import curves
from workbench.engine.estimation.coin import Coin
from workbench.engine.estimation.distributions import Beta
from workbench.engine.message import Message
from workbench.results.action import Action
from workbench.results.colors import series
from workbench.results.display import Tinted
from workbench.results.figure import Axis, Figure, Mark
from workbench.results.grid import Cell, CellLike, TermGrid
from workbench.results.parts import Panel, footnote
from workbench.results.result import Remark, Result
from workbench.results.secrets import secretly

from .plots import POSTERIOR, Plotting, axis, density_curve


def rival_priors(plot: Plotting, model: Coin) -> Result:
    pinned = [Beta(*pair) for pair in plot.document.coin.pinned]
    colors = [POSTERIOR, *(series(index + 2) for index in range(len(pinned)))]
    figure = _figure(plot, model, pinned, colors)
    now = Cell(Message("current"), align="right", color="muted")
    current = Cell(str(model.prior), color=POSTERIOR, bold=True)
    rows: list[list[CellLike]] = [[current, model.mean, model.evidence, now, ""]]
    evidences = [(model.evidence, Tinted(str(model.prior), POSTERIOR))]
    for index, (prior, color) in enumerate(zip(pinned, colors[1:], strict=True)):
        path = f"coin/rival/{index}"
        mean, evidence = model.rival(prior, path)
        use, unpin = Action("use_prior", prior), Action("unpin", index)
        name = Cell(str(prior), color=color, bold=True, tip=Message("Make current"), click=use)
        cross = Cell("✕", color="accent", align="center", tip=Message("Unpin"), click=unpin)
        rows.append([name, mean, evidence, model.bayes_factor(evidence, path), cross])
        evidences.append((evidence, Tinted(str(prior), color)))
    titles = Message("Posterior mean"), Message("Evidence")
    header: list[CellLike] = [
        Message("Prior"),
        *(Cell(title, align="right") for title in titles),
        Cell(Message("Bayes factor"), align="right", tip=Message("Against the current prior")),
        "",
    ]
    grid = TermGrid(plot.name, header, rows, least_rows=5, snug=True)
    hint = footnote(Message("Click a pinned prior to make it the current one.") if pinned else "")
    evidence, best = max(evidences, key=lambda pair: pair[0].log)
    words, remarks = {"prior": best, "evidence": evidence}, []
    if all(prior == model.prior for prior in pinned):
        headline = Message("{prior} gave these data a chance of {evidence}", **words)
        advice = Message("Pin this prior, and then set another to compare with it.")
        remedies = [] if pinned else [(Message("Pin the prior"), Action("pin"))]
        remarks.append(Remark(advice, "info", remedies))
    elif model.mle is None:
        headline = Message("With no data, nothing tells these priors apart")
    else:
        headline = Message("{prior} predicted the data best, with evidence {evidence}", **words)
    panels = {"plot": plot.panel(figure), "table": Panel([grid, hint])}
    found = Result(headline, panels=panels, remarks=remarks, suggested=model.evidence)
    return secretly(found, suggested=evidence)


def _figure(plot: Plotting, model: Coin, pinned: Sequence[Beta], colors: Sequence[str]) -> Figure:
    coins = [model, *(Coin(model.data, prior) for prior in pinned)]
    posteriors = [coin.posterior for coin in coins]
    span = plot.span(max(posteriors, key=lambda shape: shape.sd))
    top = curves.ceiling(model.posterior, posteriors, span)
    marks: list[Mark] = []
    for coin, color in reversed(list(zip(coins, colors, strict=True))):
        if coin is model or coin.prior != model.prior:
            curve = partial(density_curve, span=span, top=top, color=color)
            name = Message("Prior {prior}", prior=str(coin.prior))
            marks.append(
                curve(coin.prior, dash="dashed", width=1.2, alpha=0.7, tells=(), name=name)
            )
            label = Message("from {prior}", prior=str(coin.prior))
            marks.append(curve(coin.posterior, label=label, tells=(model.mean,)))
    y = Axis(Message("density (priors dashed)"), 0, top, grid=True)
    return plot.figure(axis(model, span), y, marks + plot.true_theta(model))
