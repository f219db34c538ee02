"""Turns a Message into text, in the interface's language."""

import gettext
from functools import cache
from typing import Literal

from .assets import asset
from .engine.message import render

Language = Literal["en", "zh"]

_current: Language = "en"


def set_language(language: Language) -> None:
    global _current
    _current = language


def current_language() -> Language:
    return _current


def translate(template: str, language: Language | None = None) -> str:
    return _catalogue(language or _current).gettext(template) if template else ""


def text(words: object, language: Language | None = None) -> str:
    """Plain text for a Message. A str comes back as it is."""
    if isinstance(words, str):
        return words
    return render(words, lambda template: translate(template, language))


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    with asset("resources", "translations", f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)
