"""The loss matrix, each decision's conditional risk, and a prior set by hand."""

from __future__ import annotations

from functools import partial
from typing import Any

from workbench.engine.classifier.decision import loss_matrix
from workbench.engine.message import Message, Problem, Words
from workbench.engine.parse_number import read_number
from workbench.engine.tables.table import label_of
from workbench.results.action import Action
from workbench.results.classifier.evaluate import positive_of
from workbench.results.classifier.model import ClassifierInputs, effect_of_losses, model_of, risks
from workbench.results.classifier.score_tables import AXES
from workbench.results.classifier.wording import marked, threshold_in_words
from workbench.results.colors import series
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid
from workbench.results.parts import footnote
from workbench.results.secrets import Part, secret
from workbench.ui.core import theme
from workbench.ui.tabs.base import AmongControls
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Switch
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.number_controls import NumberBox, Slider
from workbench.ui.widgets.sidebar import Fold, Section, refresh_within
from workbench.ui.widgets.term_table import TermTable
from workbench.workspace.classifier import updated

from .classifying import Classifying
from .long_names import WHOLE_LINE, breakable, wrapping

_LARGEST = 1e12


class LossControls(Fold):
    """It opens by itself when an example or a saved file brings losses."""

    def __init__(self, tab: Classifying) -> None:
        super().__init__(Message("Losses"))
        self._tab = tab
        self._table: object = self
        self.add(_Matrix(tab))
        prior = tab.field("prior")
        overridden: Field[bool] = Field(
            lambda: prior.get() is not None,
            lambda on, label, gesture: prior.put(() if on else None, label, gesture),
        )
        tip = Message("For when the classes are not as common in real use as in the table")
        self.add(Switch(Message("Set the class prior"), overridden, tip=tip))
        self.add(_Prior(tab), overridden.get)

    def refresh(self) -> None:
        state = self._tab.document
        if state.table != self._table:
            self._table = state.table
            self.set_open(bool(state.losses))


class _Matrix(Section):
    def __init__(self, tab: Classifying) -> None:
        super().__init__()
        self._tab = tab
        axes = Message("Rows are the decision, and columns the truth. Click a loss to change it.")
        self.add(Label(axes, tone="muted", size=theme.SMALL))
        self.matrix = self.add(TermTable(tab))
        self.matrix.setMinimumWidth(theme.px(150))
        tab.gestures |= {"choose_loss": self._choose, "type_loss": self._type}
        self._chosen: tuple[str, str] | None = None
        self._caption = self.add(Label(tone="muted", size=theme.SMALL))
        self.add(
            Slider(
                Message("Change a loss"),
                Field(self._chosen_loss, self._slide),
                0.1,
                10_000,
                tip=axes,
                step=1,
                logarithmic=True,
                limits=(-_LARGEST, _LARGEST),
            )
        )
        self.add(AmongControls(tab, _consequences))
        label = Message("Back to 0–1 loss")
        reset = partial(tab.field("losses").put, (), label, None)
        self.buttons(
            Button(label, Message("Every mistake costs 1"), reset), when=lambda: tab.document.losses
        )

    def refresh(self) -> None:
        super().refresh()
        tab = self._tab
        self.setEnabled(tab.model is not None)
        if not tab.model:
            return
        classes = tab.model.classes
        losses = loss_matrix(tab.losses, len(classes))
        # The column is narrow, so long names head the columns by their shapes alone.
        short = sum(len(name.encode()) + 3 for name in classes) <= 18 or len(classes) > 5
        header: list[CellLike] = [AXES]
        header += [
            Cell(
                marked(c, name if short else "").strip(),
                color=series(c),
                align="right",
                tip=name,
            )
            for c, name in enumerate(classes)
        ]

        place = self._place()

        def line(i: int) -> list[CellLike]:
            cells = (self._loss(i, j, x, (i, j) == place) for j, x in enumerate(losses[i]))
            return [self._name(i), *cells]

        rows, name = LazyRows(len(classes), line), Message("Loss matrix")
        self.matrix.show_grid(
            TermGrid(name, header, rows, stretch=range(1, len(header)), least_rows=6, snug=True)
        )
        self._caption.show_words(breakable(self._meaning(*place), WHOLE_LINE))

    def _place(self) -> tuple[int, int]:
        """The slider's entry: the one last clicked, or else the mistake that costs the most."""
        classes = self._tab.fitted.classes
        if self._chosen and set(self._chosen) <= set(classes):
            return classes.index(self._chosen[0]), classes.index(self._chosen[1])
        losses = loss_matrix(self._tab.losses, len(classes))
        return divmod(int(losses.argmax()), len(classes))

    def _chosen_loss(self) -> float | None:
        if not (model := self._tab.model):
            return None
        return float(loss_matrix(self._tab.losses, len(model.classes))[self._place()])

    def _slide(self, amount: float, label: Words, gesture: object) -> None:
        tab = self._tab
        if tab.model:
            decided, truth = (tab.model.classes[c] for c in self._place())
            self._chosen = decided, truth
            tab.edit(label, tab.document.with_loss(decided, truth, amount), gesture)

    def _meaning(self, i: int, j: int) -> Message:
        model = self._tab.fitted
        return Message(
            "Loss of deciding {decided} when {truth}",
            decided=model.classes[i],
            truth=model.fit.training.is_class(j),
        )

    def _name(self, c: int) -> Cell:
        return Cell(marked(c, self._tab.fitted.classes[c]), color=series(c))

    def _type(self, i: int, j: int, typed: str) -> None:
        tab, classes = self._tab, self._tab.fitted.classes
        if abs(amount := read_number(typed)) > _LARGEST:
            raise Problem("A loss can be at most 10¹² in size. Use a larger unit.")
        tab.edit(Message("Change a loss"), tab.document.with_loss(classes[i], classes[j], amount))

    def _choose(self, i: int, j: int) -> None:
        self._chosen = self._tab.fitted.classes[i], self._tab.fitted.classes[j]
        refresh_within(self)
        self.matrix.edit(self.matrix.model().index(i, j + 1))

    def _loss(self, i: int, j: int, amount: float, chosen: bool) -> Cell:
        return Cell(
            label_of(amount),
            ground="accent_soft" if chosen else "",
            align="right",
            bold=amount != (i != j),
            tip=self._meaning(i, j),
            click=Action("choose_loss", i, j),
            edit=Action("type_loss", i, j),
        )


def _consequences(inputs: ClassifierInputs) -> list[Part]:
    model = model_of(inputs)
    losses, positive = inputs.document.loss_matrix(model.classes), positive_of(inputs, model)
    rule = threshold_in_words(losses, positive, model.classes, model.target)
    return [footnote(rule), risks(inputs, model), secret(footnote(effect_of_losses(inputs, model)))]


class _Prior(Section):
    def __init__(self, tab: Classifying) -> None:
        super().__init__()
        self._tab = tab
        self._classes: tuple[str, ...] = ()

    def refresh(self) -> None:
        model = self._tab.model
        if not model or model.classes == self._classes:
            return
        self._classes = model.classes
        self.clear()
        tip = Message("The weights are divided by their sum")
        for name in model.classes:
            label = Message("weight of {c}", c=name)
            self.add(wrapping(NumberBox(label, self._weight(name), 1e-9, _LARGEST, tip=tip)))

    def _weight(self, name: str) -> Field[Any]:
        prior = self._tab.field("prior")
        return Field(
            lambda: dict(prior.get() or ()).get(name, 1.0),
            lambda new, label, gesture: prior.put(
                updated(prior.get() or (), {name: new}), label, gesture
            ),
        )
