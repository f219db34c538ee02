"""The mixture's points and run, which all its views share."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from workbench.engine.em.mixture import MixtureRun, Move, notes, run_mixture, seeded_start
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
from workbench.engine.work import Work
from workbench.results.em.model import EmInputs, Progress, hard_or_soft, stage_in, stopping_rule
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
    columns = axes_of(inputs)[: now.dimensions]
    if columns[0] is None:
        raise Problem("This table has no numeric column. Choose another under “Points”.")
    if columns[-1] is None:
        raise Problem("This table has one numeric column. Choose one dimension under “Points”.")
    return work(table_points, table, columns)


def axes_of(inputs: EmInputs) -> tuple[str | None, str | None]:
    """The chosen columns, or else the first numeric ones."""
    now, numeric = inputs.document.mixture, columns_of(inputs.table, "numeric")
    x = now.x or next(iter(numeric), None)
    return x, now.y or next((name for name in numeric if name != x), None)


def run_of(inputs: EmInputs, points: PointSet) -> tuple[MixtureTerms, Progress]:
    """Its Problem is that there are too few points."""
    now, hard = inputs.document.mixture, inputs.document.hard
    arguments = points, now.components, now.seed, hard, now.stopping, now.moves
    terms = inputs.work(Message("Fitting the mixture"), _run, *arguments, subject=points)
    stage = stage_in(inputs, terms.run.iterations, terms.run.reason, notes(terms.run))
    return inputs.recall(_settled, terms, max(stage.t - 1, 0)), stage


def chosen_point(inputs: EmInputs, count: int) -> int:
    """The index of the point whose shares are shown."""
    return max(min(inputs.view.point, count - 1), 0)


def given(inputs: EmInputs) -> list[Message]:
    now = inputs.document.mixture
    return [
        Message(
            "A mixture of {k:# Gaussian|# Gaussians} is fitted to {n:# point|# points}, "
            "from the start of seed {seed}.",
            k=now.components,
            n=len(points_of(inputs)),
            seed=str(now.seed),
        ),
        Message("Variances divide by Nₖ, and have a floor of 10⁻⁶ of the points' own."),
        hard_or_soft(inputs.document.hard),
        stopping_rule(now.stopping),
    ]


def _generated(shape: Shape, size: int, seed: int, dimensions: int) -> PointSet:
    return listed_points(generate(shape, size, seed), dimensions)


def _run(
    points: PointSet, components: int, seed: int, hard: bool, rule: Stopping, moves: Sequence[Move]
) -> Work[MixtureTerms]:
    run: MixtureRun = yield from run_mixture(
        points, seeded_start(points, components, seed), hard, rule, moves
    )
    return MixtureTerms(run)


def _settled(terms: MixtureTerms, iteration: int) -> MixtureTerms:
    return replace(terms, settled=iteration)
