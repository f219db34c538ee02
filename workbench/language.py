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
    return _translated(template, language or _current) if template else ""


def text(words: object, language: Language | None = None) -> str:
    """Plain text for a Message. A str comes back as it is."""
    if isinstance(words, str):
        return words
    return render(words, lambda template: translate(template, language))


@cache
def _translated(template: str, language: Language) -> str:
    return _catalogue(language).gettext(template)


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    whole = gettext.NullTranslations()
    for path in sorted(asset("resources", "translations").glob(f"{language}/*.mo")):
        with path.open("rb") as file:
            whole.add_fallback(gettext.GNUTranslations(file))
    return whole
