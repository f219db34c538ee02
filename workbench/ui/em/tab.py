"""The EM tab: two coins or a Gaussian mixture, played by half-steps."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from ...engine.em.stopping import half_step
from ...engine.message import Message, Problem, Words
from ...workspace.em import EmDocument, EmView
from ..command import Command, Entry
from ..store import Notice
from ..tab import Tab
from ..tables.grid import DataGrid
from ..widgets.choice_controls import Segments
from ..widgets.control import Field
from ..widgets.layout import Split
from ..widgets.notices import Notices
from ..widgets.number_controls import NumberBox
from ..widgets.pages import Page, Pages
from ..widgets.playback import Playback
from .coins import controls as coin_controls
from .coins.bound import BoundPage
from .coins.lesson import CoinLesson
from .coins.rivals import ComparePage, EndsPage
from .coins.steps import CoinSteps
from .mixture import controls as mixture_controls
from .mixture.fits import BicPage, RestartsPage
from .mixture.lesson import MixtureLesson
from .mixture.steps import MixtureSteps

_ITERATION_IN_PATH = re.compile(r"^(coins|other|mixture)/(\d+)/")


class EmTab(Tab[EmDocument, EmView]):
    name = "em"

    def build(self) -> None:
        self.coins, self.mixture = CoinLesson(self), MixtureLesson(self)
        self.playback = Playback(Field(lambda: self.view.step, self._go_to))
        # These stand among the controls: above the plots they would move them during a drag.
        self.remarks = Notices()
        self._drawn = False
        """Whether the view in front was drawn to its end, and so has something to animate."""
        self.playback.moved.connect(self._animate)
        self.pages = Pages(self, *self._coin_pages(), *self._mixture_pages())
        self.grid = DataGrid(self)
        below = Split(self.store, "em/below", (self.working, 3), (self.grid, 2), across=True)
        self.set_body(Split(self.store, "em", (self.pages, 76), (below, 24)))

    def draw(self) -> None:
        self._drawn = False
        self.grid.setVisible(self.document.uses_table)
        if self.document.uses_table:
            self.grid.show_table(self.document.table)
        try:
            self._lesson.prepare()
        except Problem:
            self.play(0, "", ())
            raise
        self.pages.draw()
        self._drawn = True

    def commands(self) -> Sequence[Entry]:
        playback = self.playback

        def go(label: Message, keys: str, by: int) -> Command:
            return Command(label, lambda: playback.go(playback.index + by), keys, "", self._plays)

        return (
            Command(Message("Play or pause"), playback.toggle, "Ctrl+R", "play", self._plays),
            go(Message("One step forward"), "Ctrl+.", 1),
            go(Message("One step back"), "Ctrl+,", -1),
        )

    def conventions(self) -> Sequence[Message]:
        rule = getattr(self.document, self.document.model).stopping
        return (
            *self._lesson.conventions(),
            Message("Hard EM: each share is rounded to 0 or 1, and a tie goes to the first.")
            if self.document.hard
            else Message("Soft EM: each share is a posterior probability."),
            Message(
                "EM stops when no parameter moves by more than {tolerance}, or after {most} "
                "iterations.",
                tolerance=rule.tolerance,
                most=rule.most,
            ),
        )

    @property
    def stage(self) -> tuple[int, int]:
        """How many E steps and how many M steps are done. In an E step they differ."""
        iteration, fitted = half_step(self.playback.index)
        return iteration, iteration - (not fitted)

    @property
    def compares(self) -> bool:
        """Whether the view shows hard and soft EM together."""
        return self.on("compare", "ends")

    def table_field(self) -> Field[str | None]:
        """The table that the model on show takes its data from, if any."""
        own = super().table_field()
        return Field(lambda: own.get() if self.document.uses_table else None, own.put)

    def play(self, iterations: int, reason: Words, remarks: Sequence[Message]) -> None:
        """Hand a run to the playback controls, and show the remarks on it."""
        covered = self.numbers.covered
        name_of = partial(_step_name, last=None if covered else iterations)
        self.playback.set_run(2 * iterations + 1, name_of, "" if covered else reason)
        self.remarks.show_all(
            [(Notice(words, "warning"), None) for words in remarks if not covered]
        )

    @property
    def _lesson(self) -> CoinLesson | MixtureLesson:
        return self.coins if self._has_coins() else self.mixture

    def _has_coins(self) -> bool:
        return self.document.model == "coins"

    def _has_mixture(self) -> bool:
        return self.document.model == "mixture"

    def _plays(self) -> bool:
        return not self.on("restarts", "bic", "ends")

    def _change_model(self, model: Literal["coins", "mixture"], label: Words, _: object) -> None:
        """The step and the example's note belong to the model that is left."""
        if model != self.document.model:
            self.playback.go(0)
            self.edit(label, replace(self.document, model=model, note=None))

    def _go_to(self, index: int, label: Words, gesture: object) -> None:
        """The open number moves on with the iterations, so that the room can watch it change."""
        shift = half_step(index)[0] - self.stage[0]
        selection = tuple(
            _ITERATION_IN_PATH.sub(lambda found: f"{found[1]}/{int(found[2]) + shift}/", path)
            for path in self.view.selection
        )
        self.show_view(step=index, selection=selection)

    def _animate(self) -> None:
        page = self.pages.built.get(self.pages.current.key)
        if self._drawn and (animate := getattr(page, "animate", None)):
            animate()

    def _coin_pages(self) -> list[Page]:
        page = partial(Page, when=self._has_coins)
        return [
            page(
                "steps",
                Message("Steps"),
                Message("Each E step and M step, with its numbers"),
                lambda: CoinSteps(self),
            ),
            page(
                "bound",
                Message("Lower bound"),
                Message("Why an iteration cannot lower the log-likelihood"),
                lambda: BoundPage(self),
            ),
            page(
                "compare",
                Message("Hard and soft"),
                Message("Both kinds of EM from the same start"),
                lambda: ComparePage(self),
            ),
            page(
                "ends",
                Message("Where each start ends"),
                Message("Every start, coloured by where EM takes it"),
                lambda: EndsPage(self),
            ),
        ]

    def _mixture_pages(self) -> list[Page]:
        page = partial(Page, when=self._has_mixture)
        return [
            page(
                "mixture",
                Message("Steps"),
                Message("Each E step and M step, with its numbers"),
                lambda: MixtureSteps(self),
            ),
            page(
                "restarts",
                Message("Restarts"),
                Message("The same points from several seeded starts"),
                lambda: RestartsPage(self),
            ),
            page(
                "bic",
                Message("How many components?"),
                Message("BIC against the number of components"),
                lambda: BicPage(self),
            ),
        ]

    def build_controls(self) -> None:
        controls = self.controls
        controls.section(Message("Model")).add(
            Segments(
                Message("Model"),
                Field(lambda: self.document.model, self._change_model),
                [("coins", Message("Two coins")), ("mixture", Message("Gaussian mixture"))],
                tip=Message(
                    "What is hidden: the coin of each round, or the component of each point"
                ),
            )
        )
        controls.section(Message("Assignment"), when=lambda: not self.compares).add(
            Segments(
                Message("Assignment"),
                self.field("hard"),
                [(True, Message("Hard")), (False, Message("Soft"))],
                tip=Message("Hard EM gives all to the likeliest. Soft EM shares by the posterior."),
            )
        )
        coin_controls.add_start(self, controls.section(Message("Start"), when=self._has_coins))
        mixture_controls.add_start(self, controls.section(Message("Start"), when=self._has_mixture))
        controls.section(Message("Run"), when=self._plays).add(self.playback)
        controls.add(self.remarks)
        coin_controls.add_rounds(self, controls.fold(Message("Rounds"), self._has_coins))
        simulation = controls.fold(Message("Simulate coins"), self._has_coins)
        coin_controls.add_simulation(self, simulation)
        points = controls.fold(Message("Points"), self._has_mixture)
        mixture_controls.add_points(self, points)
        points.set_open(True)
        rule = controls.fold(Message("Stopping rule"))
        for model, when in (("coins", self._has_coins), ("mixture", self._has_mixture)):
            tip = Message("Stop once no parameter moves by more than this")
            field = self.field(f"{model}.stopping.tolerance")
            rule.add(NumberBox(Message("Tolerance"), field, 0, 1, tip=tip, step=1e-4), when)
            tip = Message("Stop after this many iterations in any case")
            field = self.field(f"{model}.stopping.most")
            rule.add(
                NumberBox(Message("Most iterations"), field, 1, 5000, tip=tip, whole=True), when
            )


def _step_name(index: int, last: int | None) -> Message:
    iteration, fitted = half_step(index)
    if not index:
        return Message("At the start")
    place = iteration if last is None else f"{iteration}/{last}"
    if fitted:
        return Message("Iteration {t}, M step", t=place)
    return Message("Iteration {t}, E step", t=place)
