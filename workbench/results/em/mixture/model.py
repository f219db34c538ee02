"""The mixture's points and run, which all its views share."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from workbench.engine.em.mixture import (
    Move,
    check_components,
    given_start,
    notes,
    run_mixture,
    seeded_start,
)
from workbench.engine.em.mixture_terms import MixtureTerms
from workbench.engine.em.points import (
    PointSet,
    Shape,
    generate,
    listed_points,
    placed_points,
    table_points,
)
from workbench.engine.em.stopping import Stopping
from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Table
from workbench.engine.work import Work
from workbench.results.em.model import EmInputs, Progress, hard_or_soft, stage_in, stopping_rule
from workbench.results.grid import CellLike, TermGrid
from workbench.workspace.em.mixture import TypedStart, measured
from workbench.workspace.tab import columns_of


def points_of(inputs: EmInputs) -> PointSet:
    now, table = inputs.document.mixture, inputs.table
    work = partial(inputs.work, Message("Reading the points"), slot=points_of)
    if now.source == "generated":
        return work(_generated, now.shape, now.size, now.points_seed, now.dimensions)
    if now.source == "clicked":
        return work(placed_points, now.clicked, now.dimensions)
    if table is None:
        raise Problem("Open a table, and choose it under “Points”.")
    columns = fitted_columns(inputs)
    if columns[0] is None:
        raise Problem("This table has no numeric column. Choose another under “Points”.")
    if columns[-1] is None:
        raise Problem("This table has one numeric column. Choose “One column” under “Points”.")
    return work(_from_table, table, columns, now.standardised)


def fitted_columns(inputs: EmInputs) -> tuple[str | None, ...]:
    now = inputs.document.mixture
    return _kept(inputs) or axes_of(inputs)[: now.dimensions]


def plotted(inputs: EmInputs, points: PointSet) -> tuple[int, ...]:
    """The coordinates that are drawn."""
    if not inputs.document.mixture.is_wide:
        return tuple(range(points.dimensions))
    return tuple(points.names.index(name) for name in axes_of(inputs) if name in points.names)


def axes_of(inputs: EmInputs) -> tuple[str | None, str | None]:
    """The chosen columns, or else the first numeric ones."""
    now, numeric = inputs.document.mixture, columns_of(inputs.table, "numeric")
    if kept := _kept(inputs):
        first = now.x if now.x in kept else kept[0]
        others = [name for name in kept if name != first]
        return first, now.y if now.y in others else next(iter(others), None)
    x = now.x or next(iter(numeric), None)
    return x, now.y or next((name for name in numeric if name != x), None)


def run_of(inputs: EmInputs, points: PointSet) -> tuple[MixtureTerms, Progress]:
    """Its Problem is that there are too few points."""
    now, hard = inputs.document.mixture, inputs.document.hard
    arguments = points, now.components, now.start or now.seed, hard, now.stopping, now.moves
    terms = inputs.work(Message("Fitting the mixture"), _run, *arguments, subject=points)
    wide = inputs.table if now.is_wide else None
    remarks = [*inputs.recall(_left_out, wide, points), *notes(terms.run)]
    stage = stage_in(inputs, terms.run.iterations, terms.run.reason, remarks)
    return inputs.recall(_settled, terms, max(stage.t - 1, 0)), stage


def _left_out(table: Table | None, points: PointSet) -> list[Message]:
    """Where it is the limit that has left columns out, and not the user."""
    if table is None or points.dimensions != len(measured(table)):
        return []
    every = sum(table[name].kind == "numeric" for name in table.usable)
    words = Message(
        "Only {n} of the {all} numeric columns are fitted, which is the most for these rows.",
        n=points.dimensions,
        all=every,
    )
    return [words] * (every > points.dimensions)


def chosen_point(inputs: EmInputs, count: int) -> int:
    """The index of the point whose shares are shown."""
    return max(min(inputs.view.point, count - 1), 0)


def given(inputs: EmInputs) -> list[Message]:
    now, points = inputs.document.mixture, points_of(inputs)
    return [
        Message(
            "A mixture of {k:# Gaussian|# Gaussians} is fitted to {n:# point|# points} ({names}).",
            k=now.components,
            n=len(points),
            names=points.names,
        ),
        *[Message("Each column is standardised to the mean 0 and the variance 1.")]
        * bool(points.units),
        *([] if now.start else [Message("The start is that of seed {seed}.", seed=str(now.seed))]),
        Message(
            "A variance divides by the sum of the component's shares, and has a floor of 10⁻⁶ "
            "of the points' own."
        ),
        hard_or_soft(inputs.document.hard),
        stopping_rule(now.stopping),
    ]


def start_grids(inputs: EmInputs) -> list[TermGrid]:
    """A row for each number of the start, but for covariances that are all 0."""
    points = points_of(inputs)
    terms, axes = run_of(inputs, points)[0], range(points.dimensions)
    start = terms.run.states[0].model
    each, names = range(len(start)), points.names
    pairs = [(a, b) for a in axes for b in axes[a:] if a == b or start.covariances[:, a, b].any()]
    rows: list[list[CellLike]] = [[Message("weight"), *(terms.weight(0, k) for k in each)]]
    for a in axes:
        rows.append([f"μ({names[a]})", *(terms.mean(0, k, a) for k in each)])
    for a, b in pairs:
        rows.append([f"Σ({names[a]}, {names[b]})", *(terms.covariance(0, k, a, b) for k in each)])
    grid = TermGrid(Message("Start"), [Message("Component"), *(str(k + 1) for k in each)], rows)
    return [grid] if inputs.on("mixture", "components") else []


def _kept(inputs: EmInputs) -> tuple[str, ...]:
    """Of many columns, those that the table still has."""
    now, table = inputs.document.mixture, inputs.table
    return tuple(n for n in now.columns if now.is_wide and table is not None and n in table)


def _from_table(table: Table, columns: Sequence[str], standardised: bool) -> PointSet:
    points = table_points(table, columns)
    return points.standardised() if standardised else points


def _generated(shape: Shape, size: int, seed: int, dimensions: int) -> PointSet:
    return listed_points(generate(shape, size, seed), dimensions)


def _run(
    points: PointSet,
    k: int,
    start: TypedStart | int,
    hard: bool,
    rule: Stopping,
    moves: Sequence[Move],
) -> Work[MixtureTerms]:
    """`start` may be a seed."""
    check_components(points, k)
    if isinstance(start, int):
        model = seeded_start(points, k, start)
    else:
        model = given_start((start.weights, start.means, start.covariances), k, points.dimensions)
    run = yield from run_mixture(points, model, hard, rule, moves)
    return MixtureTerms(run, typed=not isinstance(start, int))


def _settled(terms: MixtureTerms, iteration: int) -> MixtureTerms:
    return replace(terms, settled=iteration)
