"""What a clicker does within a projected scene, since its holder can neither scroll nor point."""

from __future__ import annotations

from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFrame, QScrollBar

from workbench.ui.core import theme
from workbench.ui.tabs.base import Tab
from workbench.ui.widgets.playback import Playback

_MOST_STEPPED = 12
"""A longer run plays by itself."""
_MARGIN = 6


def page_down(tab: Tab[Any, Any]) -> bool:
    """Bring the first card that the screen's edge cuts to the top, or else the rest of the
    working into sight. False when all has been seen."""
    bar, inner = tab.content.verticalScrollBar(), tab.content.widget()
    assert inner
    now, margin = bar.value(), theme.px(_MARGIN)
    cards = (card for card in inner.findChildren(QFrame, "card") if card.isVisible())
    spans = [(card.mapTo(inner, QPoint()).y(), card.height()) for card in cards]
    cut = [top - margin for top, height in spans if top + height > now + bar.pageStep() + margin]
    if not cut or now == bar.maximum():
        return tab.working.isVisible() and _scroll(tab.working.area.verticalScrollBar(), 1)
    # A card that is taller than the screen takes more than one press.
    further = now + bar.pageStep() * 4 // 5
    bar.setValue(min(cut) if min(cut) > now + margin else further)
    return True


def page_up(tab: Tab[Any, Any]) -> bool:
    return any(_scroll(area.verticalScrollBar(), -1) for area in (tab.working.area, tab.content))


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


def _scroll(bar: QScrollBar, pages: int) -> bool:
    """False where no more than a margin would come into sight."""
    now = bar.value()
    bar.setValue(now + pages * bar.pageStep() * 4 // 5)
    return abs(bar.value() - now) > theme.px(_MARGIN)


def _playback(tab: Tab[Any, Any]) -> Playback | None:
    """Even while the controls are put away."""
    found = tab.sidebar.findChildren(Playback)
    return next((each for each in found if each.isVisibleTo(tab.sidebar)), None)
