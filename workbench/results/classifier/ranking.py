"""The Column ranking view: what each column tells about the class, and which are chosen."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.engine.classifier.model import Model
from workbench.engine.classifier.ranking import Ranked, Shared, near_duplicates, rank
from workbench.engine.classifier.selection import Selection
from workbench.engine.message import Message, Words, sentences, some
from workbench.results.action import Action, opening
from workbench.results.figure import Axis, Curve, Figure, Points
from workbench.results.gist import gists
from workbench.results.grid import Cell, CellLike, LazyRows, SignedBar, TermGrid, fitted
from workbench.results.parts import Panel, footnote
from workbench.results.result import Remark, Result
from workbench.results.secrets import secret
from workbench.results.view import across

from .model import ClassifierInputs, selection_of

LAYOUT = across("classifier.ranking", ("ranking", 5), ("path", 4), ("losses", 3))


def ranking(inputs: ClassifierInputs, model: Model) -> Result:
    state, table, label = inputs.document, model.fit.training.table, Message("Ranking the columns")
    design = inputs.recall(type(state).design_of_all, state, table)
    ranked = inputs.work(label, rank, table, design, subject=(table, design.target))
    used = set(model.fit.design.features)
    in_use = tuple(column for column in ranked if column.name in used)
    pairs = inputs.work(label, near_duplicates, in_use, subject=(table, design.target))
    path = selection_of(inputs)
    switched = set(state.features_in(table))

    def panel(order: Sequence[Ranked], pairs: Sequence[Shared] | None) -> Panel:
        def grid(detail: int) -> TermGrid:
            return _grid(order, switched, used, pairs, detail)

        note: Words = Message(
            "Click a tick to switch its column off. Numbers are cut into bins here."
        )
        if design.words:
            note = sentences(note, Message("A text stands for its most informative word."))
        if path:
            note = Message("A ring marks a column that was not chosen.")
        return Panel([fitted((table, bool(path)), (2, 1, 0), grid), footnote(note)])

    places = {name: place for place, name in enumerate(table.kinds)}
    unranked = sorted(ranked, key=lambda column: places[column.name])
    panels = {"ranking": secret(panel(ranked, pairs), instead=lambda: panel(unranked, None))}
    best = ranked[0].information
    headline = Message(
        "{name} tells the most about {target}: {information} nats",
        name=ranked[0].shared.first.attribute.name,
        target=design.target,
        information=best,
    )
    if path and path.steps:
        panels["path"], panels["losses"] = map(secret, _path(path))
        headline = Message(
            "With {n} of the {all} columns, the log loss is {loss}",
            n=len(path.chosen),
            all=len(switched),
            loss=(best := path.log_loss(len(path.chosen))),
        )
    remarks = [*map(secret, _warnings(in_use, pairs if state.family == "naive" else ()))]
    found = Result(headline, panels=panels, remarks=remarks)
    return secret(replace(found, suggested=best), instead=found)


def _grid(
    ranked: Sequence[Ranked],
    switched: set[str],
    used: set[str],
    pairs: Sequence[Shared] | None,
    detail: int,
) -> TermGrid:
    top = max(column.shared.nats for column in ranked)
    repeats = {pair.second.attribute.place: pair for pair in reversed(pairs or ())}
    briefs = gists(c.shared.first.attribute.name for c in ranked) if repeats else {}
    gaps = any(c.shared.total != ranked[0].shared.total for c in ranked)
    noted = bool(repeats) or (pairs is not None and any(c.gives_away for c in ranked))
    header: list[CellLike] = [
        Message("Used"),
        Message("Column"),
        Cell(Message("Mutual information"), align="center"),
        Cell(Message("Share explained"), align="right"),
        Cell(Message("Rows"), align="right"),
        "",
    ]
    kept = [
        0,
        1,
        2,
        *[3] * (detail > 0),
        *[4] * (gaps and detail > 1),
        *[5] * (noted and detail > 1),
    ]

    def line(index: int) -> list[CellLike]:
        column, shared = ranked[index], ranked[index].shared
        on, tone = column.name in switched, "" if column.name in used else "neutral"
        tick = Cell(
            "✓" if column.name in used else "○" if on else "–",
            color=tone or "accent",
            align="center",
            tip=Message("Whether the model uses {name}", name=column.name),
            click=Action("switch_column", column.name, not on),
        )
        note: Words = Message("gives the class away") if column.gives_away else ""
        if pair := repeats.get(shared.first.attribute.place):
            other = pair.first.attribute.name
            note = note or Message(
                "repeats {name}: {share}", name=briefs.get(other, other), share=pair.share
            )
        bar = SignedBar(0, top, "neutral" if tone else "accent")
        cells: list[CellLike] = [
            tick,
            Cell(shared.first.attribute.name, color=tone),
            Cell(shared.information, picture=bar, width=150, align="center"),
            shared.share or "",
            shared.rows,
            Cell(note, color="bad"),
        ]
        return [cells[i] for i in kept]

    rows = LazyRows(len(ranked), line)
    heads = [header[i] for i in kept]
    return TermGrid(Message("Column ranking"), heads, rows, stretch=[2], least_rows=6)


def _warnings(used: Sequence[Ranked], pairs: Sequence[Shared]) -> list[Remark]:
    def off(name: str) -> list[tuple[Words, Action]]:
        return [(Message("Switch it off"), Action("switch_column", name, False))]

    found, columns = [], {column.shared.first.attribute.place: column.name for column in used}
    if leaks := [column.name for column in used if column.gives_away]:
        words = Message(
            "{names} all but {n:gives|give} the class away. A column that is only known "
            "afterwards makes a model look better than it is.",
            names=some(leaks, 3),
            n=len(leaks),
        )
        found.append(Remark(words, "warning", off(leaks[0]) * (len(leaks) == 1)))
    # An earlier answer may stand in, with a column that is no longer used.
    pairs = [
        p for p in pairs if {p.first.attribute.place, p.second.attribute.place} <= set(columns)
    ]
    if pairs:
        first, second = (
            columns[side.attribute.place] for side in (pairs[0].first, pairs[0].second)
        )
        words = Message(
            "{second} all but repeats {first}, so naive Bayes counts the same evidence twice.",
            first=first,
            second=second,
        )
        if len(pairs) > 1:
            more = Message("So it is with {n:# more pair|# more pairs}.", n=len(pairs) - 1)
            words = Message("{first} {second}", first=words, second=more)
        found.append(Remark(words, "warning", off(second)))
    return found


def _path(path: Selection) -> tuple[Panel, Panel]:
    terms, last = [*map(path.log_loss, range(len(path.steps)))], len(path.chosen)
    values = [term.value for term in terms]
    rows: list[list[CellLike]] = [["0", Message("the prior alone"), terms[0]]]
    for n, step in enumerate(path.steps[1:], 1):
        if n <= last:
            rows.append([str(n), f"+ {step.column}", Cell(terms[n], bold=n == last)])
        else:
            refused = Message("{name} would not help", name=step.column)
            rows.append(["", Cell(refused, color="neutral"), Cell(terms[n], color="neutral")])
    header: list[CellLike] = ["#", Message("Column"), Message("Log loss")]
    grid = TermGrid(Message("Steps of the selection"), header, rows, stretch=[1], least_rows=8)
    margin, steps = (max(values) - min(values)) * 0.1 or 0.1, [*range(len(values))]
    figure = Figure(
        Message("Log loss at each step"),
        Axis(Message("columns"), -0.4, len(values) - 0.6, whole=True),
        Axis(Message("log loss"), max(min(values) - margin, 0), max(values) + margin, grid=True),
        [
            Curve(steps[last:], values[last:], width=1.4, dash="dashed", color="neutral"),
            Curve(steps[: last + 1], values[: last + 1], color="accent"),
            Points(steps, values, click=opening(*terms), color="accent"),
        ],
        least=(170, 110),
    )
    title, aside = Message("Chosen step by step"), Message("on held-out rows")
    return Panel([grid], title=title, aside=aside), Panel([figure])
