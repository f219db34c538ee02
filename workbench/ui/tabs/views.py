"""A tab's row of views. Each is laid out when it is first shown."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from workbench.results.action import showing
from workbench.results.inputs import Inputs
from workbench.results.result import Result
from workbench.results.view import Layout, View
from workbench.ui.core import theme
from workbench.ui.core.protocols import TakesGestures
from workbench.ui.core.store import Store
from workbench.ui.widgets.buttons import TabButton
from workbench.ui.widgets.layout import Flow, Split, column, holding

from .panels import PanelCard

CardMakers = Mapping[str, Callable[[], PanelCard]]
"""For the panels, by key, that a tab draws in a way of its own."""


class ViewWidget(QWidget):
    def __init__(self, layout: Layout, host: TakesGestures, store: Store, own: CardMakers) -> None:
        super().__init__()
        self.cards = {key: own.get(key, partial(PanelCard, host))() for key in layout.keys()}  # noqa: SIM118
        self._boxes: list[tuple[QWidget, list[str]]] = []
        self.shown: list[str] = []
        if not theme.look().projecting:
            self.setLayout(column(self._built(layout, store)))
        else:
            for card in self.cards.values():
                card.setParent(self)

    @property
    def widgets(self) -> Iterator[QWidget]:
        for key in self.shown:
            yield from self.cards[key].widgets

    def show_result(self, result: Result, figures_only: bool = False) -> None:
        """A Result that is pending or has failed leaves the panels that it lacks as they are."""
        keys = [key for key in result.panels if key in self.cards]
        if result.status in ("pending", "failed"):
            keys = [*dict.fromkeys([*self.shown, *keys])]
        if keys != self.shown or not keys:
            self.shown = keys
            for widget, held in self._boxes:
                widget.setVisible(any(key in keys for key in held))
        for key in keys:
            self.cards[key].guard.left_behind = key not in result.panels
            if key in result.panels:
                self.cards[key].show_panel(result.panels[key], figures_only)

    def _built(self, layout: Layout | str, store: Store) -> QWidget:
        if isinstance(layout, str):
            self._boxes.append((self.cards[layout], [layout]))
            return self.cards[layout]
        parts = [(self._built(part, store), weight) for part, weight in layout.parts]
        box: QWidget
        if layout.kind == "stack":
            box = holding(column(*parts, gap=layout.gap))
        else:
            box = Split(store, layout.name, *parts, across=layout.kind == "across")
        box.setMinimumWidth(theme.px(layout.least_width))
        self._boxes.append((box, list(layout.keys())))
        return box


class ViewStack(QWidget):
    def __init__(self, views: Sequence[View], host: TakesGestures, store: Store) -> None:
        super().__init__()
        self._views, self._host, self._store = views, host, store
        self.own_cards: dict[str, Callable[[], PanelCard]] = {}
        self.built: dict[str, ViewWidget] = {}
        self.buttons = {
            view.key: TabButton(
                view.title, view.tip, partial(host.act, showing("page", view.key)), "page"
            )
            for view in views
        }
        self.bar = holding(Flow(*self.buttons.values(), gap=14))
        self._column = column()
        self.setLayout(self._column)

    def turn_to(self, current: View, inputs: Inputs[Any, Any]) -> ViewWidget:
        for view in self._views:
            self.buttons[view.key].setVisible(view.is_listed(inputs))
            self.buttons[view.key].set_on(view is current)
        if current.key not in self.built:
            made = ViewWidget(current.layout, self._host, self._store, self.own_cards)
            self.built[current.key] = made
            self._column.addWidget(made)
        for key in sorted(self.built, key=lambda key: key == current.key):
            self.built[key].setVisible(key == current.key)
        return self.built[current.key]

    def keep_only(self, current: View) -> None:
        for key in [key for key in self.built if key != current.key]:
            self.built[key].hide()
            for card in self.built[key].cards.values():
                card.deleteLater()
            self.built.pop(key).deleteLater()
