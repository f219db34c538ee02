"""What a clicker does within a projected scene, since its holder cannot point."""

from __future__ import annotations

from typing import Any

from workbench.ui.tabs.base import Tab
from workbench.ui.widgets.paged import Paged
from workbench.ui.widgets.playback import Playback

_MOST_STEPPED = 12
"""A longer run plays by itself."""
_MOST_PAGED = 12
"""Within a lesson, a table of more pages would keep the next scene out of reach."""


def turn_page(tab: Tab[Any, Any], by: int) -> bool:
    """Of the first table or list in sight that has another page. False if none has."""
    cards = tab.slide.every.items() if tab.slide else ()
    # The counted rows are worth the presses only for a number that somebody has opened.
    wanted = (card for key, card in cards if key != "rows" or tab.view.selection)
    found = [each for card in wanted for each in card.findChildren(Paged)]
    teaching = tab.store.lesson.place is not None
    shown = [p for p in found if p.isVisible() and not (teaching and p.pages > _MOST_PAGED)]
    return any(each.turn(by) for each in shown[::by])


def next_turn(tab: Tab[Any, Any]) -> bool:
    """Bring forward a panel that the room has not yet seen. False if there is none."""
    if slide := tab.slide:
        for key in (key for key in slide.found.turns if key not in {*slide.seen, slide.front}):
            slide.turn_to(key)
            return True
    return False


def step_on(tab: Tab[Any, Any]) -> bool:
    """The next step of the algorithm in front. False at its end, and while it plays."""
    playback = _playback(tab)
    if not playback or playback.is_playing or playback.index == playback.last:
        return False
    if playback.last > _MOST_STEPPED:
        playback.toggle()
    else:
        playback.go(playback.index + 1)
    return True


def _playback(tab: Tab[Any, Any]) -> Playback | None:
    """Even while the controls are put away."""
    found = tab.sidebar.findChildren(Playback)
    return next((each for each in found if each.isVisibleTo(tab.sidebar)), None)
