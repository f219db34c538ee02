"""Hard and soft EM side by side: their paths from one start, and their ends from every start."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.engine.em.coin_terms import CoinTerms
from workbench.engine.em.landscape import MOST_ENDS, Destinations, End, destinations
from workbench.engine.message import Message, Words
from workbench.results.colors import series
from workbench.results.em.model import EmInputs
from workbench.results.figure import Figure, Image, Mark, Points, Reading, Spot, Tag
from workbench.results.grid import Cell, CellLike, TermGrid
from workbench.results.parts import Panel
from workbench.results.result import Result
from workbench.results.secrets import secretly
from workbench.results.view import Layout, across, down

from .model import assignment, coins_of, run_of, tinted
from .parameter_plane import contours, place_read, plane

_KINDS = (True, False)
_END_COLORS = ("series2", "series3", "series5", "series4", "ramp_high", "series6")
"""Not the two coins' own colours."""


def layout(name: str) -> Layout:
    squares = across(f"{name}/squares", ("hard", 1), ("soft", 1))
    return across(
        name, (squares, 66), (down(f"{name}/tables", ("hard table", 1), ("soft table", 1)), 34)
    )


def paths(inputs: EmInputs) -> Result:
    coins = coins_of(inputs, both=True)
    runs, fitted = {hard: run_of(inputs, hard) for hard in _KINDS}, coins.stage.fitted
    panels: dict[str, Panel] = {}
    for hard, terms in runs.items():
        last, name = terms.run.iterations, assignment(hard)
        now = min(fitted, last)
        rows: list[list[CellLike]] = [
            [Message("Start"), *_place(terms, 0)],
            [Message("Iteration {t}", t=now), *_place(terms, now)] if now else [""] * 4,
            [Message("End"), *_place(terms, last)],
        ]
        square = plane(coins, terms, coins.stage.m_steps, contours(coins, terms, hard), name)
        aside = Message("{n:# iteration|# iterations}", n=last)
        panels |= _pair(hard, square, aside, ["", *_headings()], rows)
    soft = runs[False]
    suggested = soft.chance(min(fitted, soft.run.iterations), 0)
    return Result(_headline(runs), panels=panels, suggested=suggested, steps=coins.stage.steps)


def ends(inputs: EmInputs) -> Result:
    coins = coins_of(inputs, both=True)
    runs, label = (
        {hard: run_of(inputs, hard) for hard in _KINDS},
        Message("Running EM from every start"),
    )
    panels: dict[str, Panel] = {}
    for hard, terms in runs.items():
        method = replace(inputs.document.method, hard=hard)
        found = inputs.peek(
            label, destinations, terms.run.rounds, method, slot=(destinations, hard)
        )
        square = plane(
            coins, terms, terms.run.iterations, _map(found) if found else [], assignment(hard)
        )
        rows = [_end_row(i, end) for i, end in enumerate(found.ends if found else ())]
        panels |= _pair(
            hard, square, _summary(found), [Message("End"), *_headings(), Message("starts")], rows
        )
    suggested = runs[False].log_likelihood(runs[False].run.iterations)
    return Result(_headline(runs), panels=panels, suggested=suggested, steps=coins.stage.steps)


def _pair(
    hard: bool,
    square: Figure,
    aside: Words,
    header: Sequence[CellLike],
    rows: Sequence[Sequence[CellLike]],
) -> dict[str, Panel]:
    key, name = "hard" if hard else "soft", assignment(hard)
    return {
        f"{key} table": Panel([TermGrid(name, header, rows, snug=True)], title=name),
        key: secretly(Panel([square], title=name), aside=aside),
    }


def _headline(runs: dict[bool, CoinTerms]) -> Message:
    def end(terms: CoinTerms) -> Message:
        last = terms.run.iterations
        a, b = (tinted(Message("{value}", value=terms.chance(last, c)), c) for c in (0, 1))
        return Message("({a}, {b})", a=a, b=b)

    return Message(
        "From this start, hard EM ends at {hard} and soft EM at {soft}",
        hard=end(runs[True]),
        soft=end(runs[False]),
    )


def _headings() -> list[CellLike]:
    coins = [Cell(f"P{name}", color=series(i), align="right") for i, name in enumerate("AB")]
    return [*coins, Cell("LL", tip=Message("Log-likelihood"))]


def _place(terms: CoinTerms, t: int) -> list[CellLike]:
    return [terms.chance(t, 0), terms.chance(t, 1), terms.log_likelihood(t)]


def _summary(found: Destinations | None) -> Words:
    if found is None:
        return Message("running from every start…")
    if found.labels.max() >= MOST_ENDS:
        return Message("rarer ends are grey")
    return Message("a colour for each end")


def _end_row(index: int, end: End) -> list[CellLike]:
    cells = _place(end.terms, end.terms.run.iterations)
    if end.idle is not None:
        tip = Message("This coin gets no round, so it stays wherever it was.")
        cells[end.idle], cells[2] = Cell(Message("unused"), align="right", tip=tip), ""
    return [Cell(f"● {index + 1}", color=_END_COLORS[index], bold=True), *cells, end.starts]


def _map(found: Destinations) -> list[Mark]:
    def read(spot: Spot) -> list[Reading]:
        size = len(found.labels)
        index = found.labels[min(int(spot.y * size), size - 1), min(int(spot.x * size), size - 1)]
        end = float(index + 1) if index < MOST_ENDS else Message("a rare one")
        return [*place_read(spot), Reading(Message("End"), end, style="exact")]

    marks: list[Mark] = [Image(found.labels, (*_END_COLORS, "neutral"), 0.45, read=read)]
    for index, end in enumerate(found.ends):
        # An end with an unused coin is a whole line, so its number stands among its starts.
        start, last, label = end.terms.run.steps[0], end.terms.run.steps[-1], str(index + 1)
        marks.append(
            Points([last.pa], [last.pb], 5.5, 2, color="text", label=label)
            if end.idle is None
            else Tag(start.pa, start.pb, bold=True, centred=True, color="text", label=label)
        )
    return marks
