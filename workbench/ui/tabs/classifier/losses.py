"""The loss matrix, each decision's conditional risk, and a prior set by hand."""

from __future__ import annotations

from functools import partial
from typing import Any

from workbench.engine.classifier.decision import loss_matrix
from workbench.engine.message import Message, Words
from workbench.results.classifier.evaluate import positive_of
from workbench.results.classifier.loss_table import chosen_loss, loss_grid, meaning
from workbench.results.classifier.model import ClassifierInputs, effect_of_losses, model_of, risks
from workbench.results.classifier.wording import threshold_in_words
from workbench.results.parts import footnote
from workbench.results.secrets import Part, secret
from workbench.ui.core import theme
from workbench.ui.tabs.base import AmongControls
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Switch
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.number_controls import NumberBox, Slider
from workbench.ui.widgets.sidebar import Fold, Section
from workbench.ui.widgets.term_table import TermTable
from workbench.workspace.classifier import updated

from .classifying import LARGEST_LOSS, Classifying
from .long_names import WHOLE_LINE, breakable, wrapping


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
                limits=(-LARGEST_LOSS, LARGEST_LOSS),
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
        self.matrix.show_grid(loss_grid(tab.inputs, tab.model, narrow=True))
        words = meaning(tab.model, *chosen_loss(tab.inputs, tab.model))
        self._caption.show_words(breakable(words, WHOLE_LINE))

    def _chosen_loss(self) -> float | None:
        tab = self._tab
        if not (model := tab.model):
            return None
        return float(loss_matrix(tab.losses, len(model.classes))[chosen_loss(tab.inputs, model)])

    def _slide(self, amount: float, label: Words, gesture: object) -> None:
        tab = self._tab
        if model := tab.model:
            decided, truth = (model.classes[c] for c in chosen_loss(tab.inputs, model))
            # Otherwise the slider would pass to another entry once this one costs less.
            if tab.view.loss != (decided, truth):
                tab.show_view(loss=(decided, truth))
            tab.edit(label, tab.document.with_loss(decided, truth, amount), gesture)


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
            self.add(wrapping(NumberBox(label, self._weight(name), 1e-9, LARGEST_LOSS, tip=tip)))

    def _weight(self, name: str) -> Field[Any]:
        prior = self._tab.field("prior")
        return Field(
            lambda: dict(prior.get() or ()).get(name, 1.0),
            lambda new, label, gesture: prior.put(
                updated(prior.get() or (), {name: new}), label, gesture
            ),
        )
