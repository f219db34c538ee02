"""Choosing among finished fits: restarts from other seeds, and the number of components."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from workbench.engine.em.selection import MixtureFit, best, by_components, restarts
from workbench.engine.message import Message
from workbench.results.action import Action
from workbench.results.em.model import EmInputs, likelihood_axis
from workbench.results.figure import Axis, Curve, Figure, Mark, Points
from workbench.results.grid import Cell, CellLike, TermGrid
from workbench.results.memo import Pending
from workbench.results.parts import Panel
from workbench.results.result import Result
from workbench.results.secrets import VERDICT, secret, secretly
from workbench.results.view import Layout, across, down
from workbench.workspace.em.mixture import Mixture

from .model import points_of, run_of
from .scatter import drawn_points, model_marks, point_marks, scatter

RESTARTS, _BIC = Message("Restarts"), Message("BIC")
_LEAST = 260, 156
_WAITING = Message("Running EM from each start…")


def layout(name: str) -> Layout:
    return across(name, (down(f"{name}/left", ("chart", 1), ("fits", 1)), 1), ("current", 1))


def from_each_start(inputs: EmInputs) -> Result:
    now, points, current = inputs.document.mixture, points_of(inputs), _current(inputs)
    arguments = points, now.components, inputs.document.hard, now.stopping, now.restarts
    try:
        fits = inputs.work(RESTARTS, restarts, *arguments)
    except Pending:
        return current
    winner = best(fits)
    headline = Message(
        "The best of {n:# start|# starts} is seed {seed}, with log-likelihood {value}",
        n=len(fits),
        seed=winner.seed,
        value=winner.log_likelihood,
    )
    header: list[CellLike] = [Message("Seed"), Message("Iterations"), Message("Log-likelihood"), ""]
    rows = [
        _row(
            now,
            str(fit.seed),
            fit,
            winner,
            Cell(str(fit.terms.run.iterations), align="right"),
            fit.log_likelihood,
        )
        for fit in fits
    ]
    chart = Panel(
        [_climbs(fits, now.seed)], title=RESTARTS, aside=Message("each climbs to its own peak")
    )
    found = _result(
        current, headline, chart, TermGrid(RESTARTS, header, rows, least_rows=4, snug=True)
    )
    return secretly(
        replace(found, suggested=fits[0].log_likelihood), suggested=winner.log_likelihood
    )


def by_bic(inputs: EmInputs) -> Result:
    now, points, current = inputs.document.mixture, points_of(inputs), _current(inputs)
    arguments = points, inputs.document.hard, now.stopping, now.restarts
    try:
        fits = inputs.work(Message("Fitting each number of components"), by_components, *arguments)
    except Pending:
        return current
    winner = best(fits)
    headline = Message(
        "BIC is lowest with {k:# component|# components}: {value}",
        k=winner.components,
        value=winner.bic,
    )
    free = Cell("|B|", tip=Message("Free parameters"))
    header: list[CellLike] = [Message("Components"), Message("Log-likelihood"), free, _BIC, ""]
    rows = [
        _row(now, str(f.components), f, winner, f.log_likelihood, f.parameters, f.bic) for f in fits
    ]
    chart = Panel([_scores(fits, winner)], title=_BIC, aside=Message("lower is better"))
    found = _result(current, headline, chart, TermGrid(_BIC, header, rows, least_rows=4, snug=True))
    return secretly(replace(found, suggested=fits[0].bic), suggested=winner.bic)


def _current(inputs: EmInputs) -> Result:
    """What can be shown ahead of the fits: the one that the controls now give."""
    now, (terms, stage) = inputs.document.mixture, run_of(inputs, points_of(inputs))
    run = terms.run

    def drawn(e_steps: int) -> Figure:
        data, axes = drawn_points(inputs, run.points)
        bells = model_marks(data, run.end.model.along(axes), (VERDICT,))
        return scatter(data, point_marks(data, run, e_steps) + bells, (260, 200))

    aside = Message(
        "{k:# component|# components}, seed {seed}", k=now.components, seed=str(now.seed)
    )
    panel = Panel(
        [secret(drawn(run.iterations), instead=partial(drawn, 0))],
        title=Message("Where the run ends"),
        aside=Message("with what was typed or dragged") if now.moves or now.start else aside,
    )
    return Result(_WAITING, panels={"current": panel}, steps=stage.steps, status="pending")


def _result(current: Result, headline: Message, chart: Panel, table: TermGrid) -> Result:
    panels = {"fits": Panel([table]), "chart": chart, **current.panels}
    return Result(headline, panels=panels, steps=current.steps)


def _row(
    now: Mixture, name: str, fit: MixtureFit, winner: MixtureFit, *cells: CellLike
) -> list[CellLike]:
    remark = Cell()
    if fit.collapsed:
        remark = Cell(Message("collapsed"), color="bad")
    elif not fit.terms.run.converged:
        remark = Cell(Message("still moving"), color="muted", tip=fit.terms.run.reason)
    if fit is winner and not fit.collapsed:
        remark = secret(Cell(Message("best"), color="good", bold=True), instead=remark)
    current = now == now.afresh(components=fit.components, seed=fit.seed)
    choice = Cell(
        name,
        bold=True,
        color="accent",
        ground="accent_soft" if current else "",
        tip=Message("Click to choose this fit"),
        click=Action("adopt_fit", [fit]),
    )
    return [choice, *cells, remark]


def _dots(fits: Sequence[MixtureFit], x: Sequence[float], y: Sequence[float]) -> Points:
    return Points(x, y, 5, color="ramp_high", click=Action("adopt_fit", fits))


def _climbs(fits: Sequence[MixtureFit], seed: int) -> Figure:
    climbs = [[state.log_likelihood for state in fit.terms.run.states] for fit in fits]
    marks: list[Mark] = [Curve(range(len(climb)), climb, 1.4, color="neutral") for climb in climbs]
    for fit, climb in zip(fits, climbs, strict=True):
        if fit.seed == seed:
            label = Message("seed {seed}", seed=fit.seed)
            marks.append(
                Curve(range(len(climb)), climb, color="accent", label=label, label_at="end")
            )
    ends = [len(climb) - 1 for climb in climbs]
    marks.append(_dots(fits, ends, [climb[-1] for climb in climbs]))
    # The starts are far below, and would flatten the differences between the ends.
    heights = likelihood_axis([height for climb in climbs for height in climb[1:]])
    # One slow run would squeeze the quick ones against the axis.
    slow = max(ends) > 50
    iteration = Axis(
        Message("iteration"), int(slow), max(ends) * 1.05, whole=True, logarithmic=slow
    )
    return Figure(RESTARTS, iteration, heights, marks, least=_LEAST)


def _scores(fits: Sequence[MixtureFit], winner: MixtureFit) -> Figure:
    counts, scores = [fit.components for fit in fits], [fit.bic.value for fit in fits]
    misfits = [-fit.log_likelihood.value for fit in fits]
    label = Message("−LL alone")
    marks = [
        Curve(counts, misfits, 1.4, "dashed", color="neutral", label=label, label_at="end"),
        Curve(counts, scores, color="ramp_high", label=Message("BIC"), label_at="end"),
        _dots(fits, counts, scores),
        Points([winner.components], [winner.bic.value], 9, hollow=True, color="good"),
    ]
    x = Axis(Message("Components"), 0.7, len(fits) + 0.3, [(k, str(k)) for k in counts], True)
    y = replace(likelihood_axis(scores + misfits), label=Message("BIC"))
    return Figure(_BIC, x, y, marks, right_margin=50, least=_LEAST)
