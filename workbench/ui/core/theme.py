"""Colours, fonts, icons and sizes. Widgets are rebuilt when any of them changes."""

import math
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from string import Template
from typing import ParamSpec, TypeVar, cast

import numpy as np
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetrics, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from workbench.assets import asset
from workbench.engine.tables.table import Floats
from workbench.workspace.preferences import ThemeName

from .icons import drawn_icon

P = ParamSpec("P")
T = TypeVar("T")

BODY, SMALL, LARGE, HEADLINE = 13, 12, 17, 20
"""Font sizes, in pixels before scaling."""

_FAMILIES = [
    *("Inter", "Segoe UI", ".AppleSystemUIFont", "Noto Sans", "Liberation Sans", "DejaVu Sans"),
    *("PingFang SC", "Microsoft YaHei UI", "Noto Sans CJK SC", "WenQuanYi Micro Hei"),
]
_THINNEST = 1.6

_ROLES = {
    "window": ["Window"],
    "card": ["Base", "Button", "ToolTipBase", "Light"],
    "hover": ["AlternateBase", "Midlight"],
    "text": ["WindowText", "Text", "ButtonText", "ToolTipText"],
    "neutral": ["PlaceholderText", "Dark"],
    "accent": ["Highlight", "Link", "Accent"],
    "on_accent": ["HighlightedText"],
    "control_border": ["Mid"],
}


@dataclass(frozen=True)
class Look:
    name: ThemeName = "light"
    scale: float = 1.0
    projecting: bool = False
    """For the back of a room: high contrast, no hairlines, and no text smaller than the body's."""
    enlarged: str = ""
    """The key of the projected panel that has the whole screen."""
    enlargement: float = 1.0
    """The part of the scale that is for that panel's sake."""


_look = Look()
_forgetters: list[Callable[[], None]] = [drawn_icon.cache_clear]


def look() -> Look:
    return _look


def projection_scale(screen_height: int) -> float:
    """The scale at which the smallest text is 1/36 of the screen's height."""
    return max(math.ceil(screen_height / 36) / BODY, 1)


def apply_look(new: Look) -> None:
    """Fusion with an explicit palette, because setColorScheme does nothing on many desktops."""
    global _look
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if new == _look and app.styleSheet():
        return
    _look = new
    for forget in _forgetters:
        forget()
    # Qt would keep the faces and glyphs of every earlier look, some megabytes each in Chinese.
    QFont.cleanup()
    if not app.styleSheet():
        app.setStyle("Fusion")
    palette = QPalette()
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(QPalette.ColorRole[role], color(name))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], color("disabled"))
    app.setPalette(palette)
    app.setFont(font())
    folder = asset("resources", "themes")
    sheet = re.sub(
        r"(\d+)px", lambda m: f"{px(int(m[1]))}px", (folder / "style.qss").read_text("utf-8")
    )
    values = _colors(new.name, new.projecting) | {"folder": folder.as_posix(), "name": new.name}
    app.setStyleSheet(Template(sheet).substitute(values))


def kept_for_the_look(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """A cache of so many results, which is emptied when the window takes another look."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        kept = lru_cache(most)(function)
        _forgetters.append(kept.cache_clear)
        return cast(Callable[P, T], kept)

    return decorate


@contextmanager
def borrowed(other: Look) -> Iterator[None]:
    """Another look for what is painted meanwhile. The widgets keep their style."""
    global _look
    own, _look = _look, other
    try:
        yield
    finally:
        _look = own


def px(length: float) -> int:
    """A length at the current text size."""
    return round(length * _look.scale)


def line(width: float) -> float:
    """A pen's width at the current text size."""
    return max(width, _THINNEST if _look.projecting else 0) * _look.scale


def color(name: str, alpha: float = 1.0) -> QColor:
    """A colour of resources/themes/, by name."""
    return QColor(_color(name, alpha, _look.name, _look.projecting))


def rgb(*names: str) -> Floats:
    """Red, green and blue for each of these colours, a row each, for mixing."""
    return np.array([color(name).toTuple() for name in names], dtype=float)[:, :3]


def font(size: float = BODY, bold: bool = False, italic: bool = False) -> QFont:
    return QFont(_font(px(max(size, BODY) if _look.projecting else size), bold, italic))


def icon(name: str, tint: str = "text") -> QIcon:
    """A Material Design icon, such as "play"."""
    return drawn_icon(name, px(16), color(tint).name(), color("disabled").name())


def can_draw_chinese() -> bool:
    return QFontMetrics(font()).inFontUcs4(ord("贝"))


@cache
def _colors(name: ThemeName, projecting: bool) -> dict[str, str]:
    colors = tomllib.loads(asset("resources", "themes", f"{name}.toml").read_text("utf-8"))
    stronger = colors.pop("projecting")
    return colors | stronger if projecting else colors


@lru_cache(maxsize=1024)
def _color(name: str, alpha: float, theme: ThemeName, projecting: bool) -> QColor:
    found = QColor(_colors(theme, projecting)[name])
    found.setAlphaF(alpha)
    return found


@kept_for_the_look(256)
def _font(pixels: int, bold: bool, italic: bool) -> QFont:
    found = QFont(_FAMILIES)
    found.setPixelSize(pixels)
    found.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    found.setItalic(italic)
    # These swap in glyphs that stand for no character, as Inter does for − and = beside a digit.
    # Text that is copied from a PDF would lose them.
    for feature in ("calt", "liga"):
        found.setFeature(QFont.Tag(feature), 0)
    # The last resort is an eighth wider than the others, for which the layouts are made.
    if QFontInfo(found).family() == "DejaVu Sans":
        found.setStretch(QFont.Stretch.SemiCondensed)
    return found
