"""A tab's row of views. Each is built when it is first shown."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from ...engine.message import Message
from .buttons import TabButton
from .layout import column

if TYPE_CHECKING:
    from ..tab import Tab


class PageWidget(QWidget):
    def draw(self) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Page:
    key: str
    title: Message
    tip: Message
    build: Callable[[], PageWidget] | None
    """None for a view that the tab draws itself, in widgets that several views share."""
    when: Callable[[], object] = lambda: True


class Pages(QWidget):
    """Put it in the tab's body, and call `draw` from the tab's."""

    def __init__(self, tab: Tab[Any, Any], *pages: Page) -> None:
        super().__init__()
        self._tab, self._pages = tab, pages
        self.built: dict[str, PageWidget] = {}
        self.buttons = {
            page.key: TabButton(page.title, page.tip, partial(self._pick, page.key), "page")
            for page in pages
        }
        for button in self.buttons.values():
            tab.page_bar.addWidget(button)
        self._column = column()
        self.setLayout(self._column)
        tab.page_sets.append(self)

    @property
    def current(self) -> Page:
        offered = [page for page in self._pages if page.when()]
        return next((page for page in offered if page.key == self._tab.view.page), offered[0])

    def turn(self) -> None:
        """Bring the View's page to the front. The tab does this before it draws."""
        current = self.current
        for page in self._pages:
            self.buttons[page.key].setVisible(bool(page.when()))
            self.buttons[page.key].set_on(page is current)
        if current.build and current.key not in self.built:
            self.built[current.key] = current.build()
            self._column.addWidget(self.built[current.key])
        for key in sorted(self.built, key=lambda key: key == current.key):
            self.built[key].setVisible(key == current.key)

    def draw(self) -> None:
        if page := self.built.get(self.current.key):
            page.draw()

    def _pick(self, key: str) -> None:
        self._tab.show_view(page=key)
