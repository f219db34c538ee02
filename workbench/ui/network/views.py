"""The tab's row of views, and the controls that go with them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.message import Message
from ..command import Entry
from ..widgets.buttons import Button
from ..widgets.pages import Page
from .beliefs.page import Beliefs
from .independence import independence_page
from .search.commands import search_entries
from .search.controls import add_constraints, add_sampling, search_buttons
from .search.page import search_page
from .steps.page import steps_page

if TYPE_CHECKING:
    from .tab import NetworkTab


def pages_of(tab: NetworkTab) -> list[Page]:
    tip = Message("The tables, the score and what the evidence does")
    beliefs = Page("beliefs", Message("Beliefs"), tip, lambda: Beliefs(tab))
    return [beliefs, independence_page(tab), search_page(tab), steps_page(tab)]


def structure_buttons(tab: NetworkTab) -> list[Button]:
    """They stand before Arrange."""
    return search_buttons(tab)


def menu_rows(tab: NetworkTab) -> list[Entry]:
    return [*search_entries(tab), None]


def add_folds(tab: NetworkTab) -> None:
    """They come first among the folded controls."""
    add_constraints(tab)
    add_sampling(tab)
