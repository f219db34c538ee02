"""Words for Qt, which would otherwise read users' text as HTML or as a keyboard shortcut."""

from collections.abc import Callable
from html import escape

from PySide6.QtWidgets import QWidget

from workbench.engine.message import Words, render
from workbench.engine.term import Term
from workbench.language import text, translate
from workbench.results.display import AsFraction, Display, Tinted

from . import theme


def caption(words: object) -> str:
    """For buttons and menus, where & would underline the next letter."""
    return text(words).replace("&", "&&")


def tooltip(words: object) -> str:
    return f"<qt>{rich(words)}</qt>" if words else ""


def describe(widget: QWidget, name: Words, tip: Words) -> None:
    """The accessible name and the tooltip that every control has."""
    widget.setAccessibleName(text(name))
    widget.setToolTip(tooltip(tip))


def rich(
    words: object,
    display: Display = Display(),  # noqa: B008
    link: Callable[[Term], str] | None = None,
    tint: str = "text",
) -> str:
    """HTML in which all text is escaped. With `link`, each named Term is a link to that target."""

    def special(value: object) -> str | None:
        if isinstance(value, Tinted):
            inner = rich(value.words, display, link, value.color)
            return f'<span style="color:{theme.color(value.color).name()}">{inner}</span>'
        if isinstance(value, AsFraction):
            return escape(display.fraction(value.term))
        if not isinstance(value, Term):
            return None
        digits = escape(display.number(value)).replace(" ", "&nbsp;")
        if not (link and value.path):
            return digits
        style = f"color:{theme.color(tint).name()};text-decoration:none"
        return f'<a href="{link(value)}" style="{style}">{digits}</a>'

    return render(words, translate, lambda s: escape(s).replace("\n", "<br>"), special)
