"""The mixture's points and run, which all its views share, and the gestures that change them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ....engine.em.mixture import MixtureRun, Move, notes, run_mixture, seeded_start
from ....engine.em.mixture_terms import MixtureTerms
from ....engine.em.points import Points, Shape, generate, listed_points, placed_points, table_points
from ....engine.em.stopping import Stopping
from ....engine.message import Message, Problem
from ....engine.work import Work
from ....workspace.em import Mixture
from ....workspace.tab import columns_of
from ...computation import Computation

if TYPE_CHECKING:
    from ..tab import EmTab


def _generated(shape: Shape, size: int, seed: int, dimensions: int) -> Points:
    return listed_points(generate(shape, size, seed), dimensions)


def _run(
    points: Points, components: int, seed: int, hard: bool, rule: Stopping, moves: Sequence[Move]
) -> Work[MixtureTerms]:
    run: MixtureRun = yield from run_mixture(
        points, seeded_start(points, components, seed), hard, rule, moves
    )
    return MixtureTerms(run)


class MixtureLesson:
    def __init__(self, tab: EmTab) -> None:
        self._tab = tab
        label = Message("Reading the points")
        self._generated = Computation(tab, label, _generated)
        self._placed = Computation(tab, label, placed_points)
        self._from_table = Computation(tab, label, table_points)
        self._run = Computation(tab, Message("Fitting the mixture"), _run)
        self.points: Points | None = None
        self.terms: MixtureTerms | None = None
        """None while there are too few points, which must not keep the user from adding more."""
        self.shortage: Message | None = None

    def prepare(self) -> None:
        tab, now = self._tab, self.settings
        self.points = self.shortage = None
        self.points = points = self._read_points()
        arguments = now.components, now.seed, tab.document.hard, now.stopping, now.moves
        try:
            self.terms = self._run(points, *arguments, subject=points)
        except Problem as problem:
            self.terms, self.shortage = None, problem.message
            tab.play(0, "", ())
            tab.headline.say(
                Message("Click in the plot to place some points")
                if now.source == "clicked" and not len(points) and tab.on("mixture")
                else Message("Too few points for this many components")
            )
            return
        run = self.terms.run
        tab.play(run.iterations, run.reason, notes(run))
        if tab.numbers.covered:
            self.terms = replace(self.terms, settled=tab.stage[0] - 1)

    @property
    def settings(self) -> Mixture:
        return self._tab.document.mixture

    @property
    def numeric_columns(self) -> list[str]:
        return columns_of(self._tab.table, "numeric")

    @property
    def columns(self) -> tuple[str | None, str | None]:
        """The chosen columns, or else the first numeric ones."""
        now, numeric = self.settings, self.numeric_columns
        x = now.x or next(iter(numeric), None)
        return x, now.y or next((name for name in numeric if name != x), None)

    @property
    def point(self) -> int:
        """The index of the point whose shares are shown."""
        return max(min(self._tab.view.point, len(self.points or ()) - 1), 0)

    def store(self, label: Message, settings: Mixture, gesture: object = None) -> None:
        self._tab.change("mixture", settings, label, gesture)

    def move_mean(self, component: int, x: float, y: float, gesture: object) -> None:
        tab = self._tab
        # The run may grow, and a step that stood for its end must stay where it is.
        tab.playback.go(tab.playback.index)
        move = Move(tab.stage[1], component, (x, y))
        self.store(Message("Move a mean"), self.settings.moving(move), gesture)

    def add_point(self, x: float, y: float) -> None:
        now = self.settings
        point = round(x, 2), round(y, 2) if now.dimensions == 2 else 0.0
        self.store(Message("Add a point"), replace(now, clicked=(*now.clicked, point)))
        self._tab.show_view(point=len(now.clicked))

    def remove_point(self) -> None:
        kept = tuple(p for i, p in enumerate(self.settings.clicked) if i != self.point)
        self.store(Message("Remove the point"), replace(self.settings, clicked=kept))

    def conventions(self) -> list[Message]:
        now = self.settings
        return [
            Message(
                "A mixture of {k:# Gaussian|# Gaussians} is fitted to {n:# point|# points}, "
                "from the start of seed {seed}.",
                k=now.components,
                n=len(self.points or ()),
                seed=str(now.seed),
            ),
            Message("Variances divide by Nₖ, and have a floor of 10⁻⁶ of the points' own."),
        ]

    def _read_points(self) -> Points:
        now, table = self.settings, self._tab.table
        if now.source == "generated":
            arguments = now.shape, now.size, now.points_seed, now.dimensions
            return self._generated(*arguments, subject=arguments)
        if now.source == "clicked":
            return self._placed(now.clicked, now.dimensions, subject=(now.clicked, now.dimensions))
        if table is None:
            raise Problem("Open a table, and choose it under “Points”.")
        columns = self.columns[: now.dimensions]
        if columns[0] is None:
            raise Problem("This table has no numeric column. Choose another under “Points”.")
        if columns[-1] is None:
            raise Problem("This table has one numeric column. Choose one dimension under “Points”.")
        return self._from_table(table, columns, subject=(table, columns))
