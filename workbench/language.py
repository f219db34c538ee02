"""Turns a Message into text, in the interface's language."""

import gettext
import re
import sys
from functools import cache
from typing import Literal

from .assets import asset
from .engine.message import render

Language = Literal["en", "zh"]

_current: Language = "en"
_MAC_KEYS = {"Ctrl": "⌘", "Alt": "⌥", "Shift": "⇧"}


def set_language(language: Language) -> None:
    global _current
    _current = language


def current_language() -> Language:
    return _current


def translate(template: str, language: Language | None = None) -> str:
    return _translated(template, language or _current) if template else ""


def text(words: object, language: Language | None = None) -> str:
    """Plain text for a Message. A str comes back as it is."""
    if isinstance(words, str):
        return words
    return render(words, lambda template: translate(template, language))


def with_own_key_names(words: str) -> str:
    """The program's own words, with the keys named as this system names them."""

    def rename(match: re.Match[str]) -> str:
        return "".join(_MAC_KEYS[name] for name in ("Alt", "Shift", "Ctrl") if name in match[0])

    if sys.platform != "darwin":
        return words
    # ⌘M minimises a window, so a scene is captured with ⇧⌘M.
    words = re.sub(r"Ctrl\+M\b", "Ctrl+Shift+M", words, flags=re.ASCII)
    return re.sub(r"\b(?:(?:Ctrl|Alt|Shift)\+)+|\b(?:Ctrl|Alt)\b", rename, words, flags=re.ASCII)


@cache
def _translated(template: str, language: Language) -> str:
    return with_own_key_names(_catalogue(language).gettext(template))


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    whole = gettext.NullTranslations()
    for path in sorted(asset("resources", "translations").glob(f"{language}/*.mo")):
        with path.open("rb") as file:
            whole.add_fallback(gettext.GNUTranslations(file))
    return whole
