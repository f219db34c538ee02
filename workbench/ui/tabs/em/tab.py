"""The EM tab: one of several models, played by half-steps."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module

from PySide6.QtWidgets import QWidget

from workbench.engine.em.paths import shifted
from workbench.engine.em.stopping import half_step
from workbench.engine.message import Message, Words
from workbench.results.em.model import EmInputs
from workbench.results.em.views import MODELS
from workbench.results.result import Result
from workbench.ui.core.command import Command, MenuEntry
from workbench.ui.core.rich_text import describe
from workbench.ui.core.store import Notice
from workbench.ui.tables.data_grid import DataGrid
from workbench.ui.widgets.choice_controls import Segments
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.layout import Split
from workbench.ui.widgets.notices import Notices
from workbench.ui.widgets.number_controls import NumberBox
from workbench.ui.widgets.playback import Playback
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.em import MODEL_NAMES, ModelName
from workbench.workspace.table_binding import turned_to

from .model import Iterating, ModelControls

_CONTROLS: dict[ModelName, ModelControls] = {
    name: import_module(f".{name}", __package__).CONTROLS for name in MODEL_NAMES
}


class EmTab(Iterating):
    def build(self) -> QWidget:
        for controls in _CONTROLS.values():
            self.attach(self, *controls.gestures)
        self.playback = Playback(Field(lambda: self.view.step, self._go_to), self.steps)
        self.playback.moved.connect(self._glide)
        self.remarks = Notices()
        # With no parent they would be kept by their own connections, and keep the tab.
        for widget in (self.playback, self.remarks):
            widget.setParent(self.sidebar.controls)
        self.grid = DataGrid(self.services, self.working)
        below = Split(self.store, "em/below", (self.working, 3), (self.grid, 2), across=True)
        return Split(self.store, "em", (self.stack, 76), (below, 24))

    def build_controls(self) -> None:
        controls, title = self.controls, Message("Model")
        tip = Message("What is hidden: coins, components, states or topics")
        model = Field(lambda: self.document.model, self._change_model)
        names = [(name, MODELS[name].short) for name in MODEL_NAMES]
        segments = controls.section(title).add(Segments(title, model, names, tip=tip))
        for name, button in segments.buttons.items():
            describe(button, MODELS[name].title, MODELS[name].title)
        for name, own in _CONTROLS.items():
            controls.later(partial(own.add_start, self), partial(self._is_on, name))
        controls.section(Message("Run"), when=self._plays).add(self.playback)
        controls.add(self.remarks)
        for name in MODEL_NAMES:
            controls.later(partial(self._add_data, name), partial(self._is_on, name))

    @property
    def inputs(self) -> EmInputs:
        gliding = self.playback.is_gliding
        return replace(super().inputs, position=self.playback.position if gliding else None)

    def compute(self) -> None:
        """A step may start a glide, whose first frame is then the one to show."""
        super().compute()
        before = self.playback.is_gliding
        self.playback.refresh()
        if self.playback.is_gliding != before:
            super().compute()

    def draw(self, result: Result) -> None:
        self.grid.setVisible(self.document.uses_table)
        self.grid.show_table(self.document.table if self.document.uses_table else None)
        self.remarks.show_all([(Notice(words, "warning"), None) for words in self.steps().remarks])

    def commands(self) -> Sequence[MenuEntry]:
        playback = self.playback

        def go(label: Message, keys: str, by: int) -> Command:
            return Command(label, lambda: playback.go(playback.index + by), keys, "", self._plays)

        return (
            Command(Message("Play or pause"), playback.toggle, "Ctrl+R", "play", self._plays),
            go(Message("One step forward"), "Ctrl+]; Ctrl+.", 1),
            go(Message("One step back"), "Ctrl+[; Ctrl+,", -1),
        )

    def table_field(self) -> Field[str | None]:
        """The table that the model on show takes its data from, if any."""
        own = super().table_field()
        return Field(lambda: own.get() if self.document.uses_table else None, own.put)

    def _is_on(self, name: ModelName) -> bool:
        return self.document.model == name

    def _plays(self) -> bool:
        return not self.on(*_CONTROLS[self.document.model].unplayed)

    def _add_data(self, name: ModelName, controls: Section) -> None:
        own = _CONTROLS[name]
        own.add_data(self, controls)
        rule = controls.fold(Message("Stopping rule"), lambda: not own.ruled or self.on(*own.ruled))
        tip = Message("Stop once no parameter moves by more than this")
        field = self.field(f"{name}.stopping.tolerance")
        rule.add(NumberBox(Message("Tolerance"), field, 0, 1, tip=tip, step=1e-4))
        tip = Message("Stop after this many iterations in any case")
        field = self.field(f"{name}.stopping.most")
        rule.add(NumberBox(Message("Most iterations"), field, 1, 5000, tip=tip, whole=True))

    def _change_model(self, model: ModelName, label: Words, _: object) -> None:
        """The step and the example's note belong to the model that is left."""
        if model != self.document.model:
            self.playback.go(0)
            self.edit(label, turned_to(self.document, model))

    def _go_to(self, index: int, label: Words, gesture: object) -> None:
        """The open number moves on with the iterations, so that the room can watch it change."""
        if self.on(*_CONTROLS[self.document.model].timed):
            self.show_view(step=index, selection=())
            return
        by = half_step(index)[0] - half_step(self.playback.index)[0]
        self.show_view(
            step=index, selection=tuple(shifted(path, by) for path in self.view.selection)
        )

    def _glide(self) -> None:
        if self.shown.status == "ready" and self.store.view.tab == self.name:
            self.draw_panels()
