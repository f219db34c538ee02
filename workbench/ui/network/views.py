"""The tab's row of views, and the controls that go with them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.message import Message
from ..command import Entry
from ..widgets.buttons import Button
from ..widgets.pages import Page
from .beliefs import Beliefs

if TYPE_CHECKING:
    from .tab import NetworkTab


def pages_of(tab: NetworkTab) -> list[Page]:
    tip = Message("The tables, the score and what the evidence does")
    return [Page("beliefs", Message("Beliefs"), tip, lambda: Beliefs(tab))]


def structure_buttons(tab: NetworkTab) -> list[Button]:
    """They stand before Arrange."""
    return []


def menu_rows(tab: NetworkTab) -> list[Entry]:
    return []


def add_folds(tab: NetworkTab) -> None:
    """They come first among the folded controls."""
