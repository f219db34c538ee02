"""Finds what keeps a projected screen from being read from the back row."""

import re

from PySide6.QtWidgets import QAbstractScrollArea

from tests.ui.classroom.painted import painted
from tests.ui.clipping import clipped


def misfits(user, reading=True):
    """Of the screen as it is, and with each panel in front that waits for its turn.

    `reading` every painted word is slow.
    """
    slide, found = user.tab.slide, _faults(user, reading)
    for key in [key for key in slide.found.turns if key != slide.front]:
        user.click(slide.buttons[key])
        found += [f"{key}: {fault}" for fault in _faults(user, reading)]
    return found + ["a panel lacks its least room"] * (slide.found.cut > 0.01)


def _faults(user, reading):
    tab, least = user.tab, user.window.height() / 36 - 0.01
    found = clipped(user.window)
    for area in filter(QAbstractScrollArea.isVisible, tab.findChildren(QAbstractScrollArea)):
        if area.horizontalScrollBar().maximum() or area.verticalScrollBar().maximum():
            found.append(f"scrolls: {area.accessibleName() or type(area.parent()).__name__}")
    words = painted(tab) if reading else []
    found += [f"too small: {text}" for text, size in words if size < least][:1]
    return found + [f"shortened: {text}" for text, _ in words if re.search(r"\d\.?…", text)]
