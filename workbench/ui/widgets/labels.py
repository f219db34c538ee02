"""Labels that take Messages. Users' text stays text, and the numbers in them open."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel

from ...engine.message import Message, Words
from ...engine.term import Term
from ...report.display import Display, terms_in
from .. import theme
from ..markup import rich

if TYPE_CHECKING:
    from ..numbers import Numbers


class Label(QLabel):
    """Wrapping text, which takes no room while it is empty. With `numbers`, its Terms are links."""

    def __init__(
        self,
        words: object = "",
        numbers: Numbers | None = None,
        *,
        tone: str = "text",
        size: int = theme.BODY,
        bold: bool = False,
    ) -> None:
        super().__init__()
        self.numbers, self._tone = numbers, tone
        self.words: object = ""
        self._terms: list[Term] = []
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setFont(theme.font(size, bold))
        self.setProperty("tone", tone)
        self.linkActivated.connect(self._open)
        self.say(words)

    def say(self, words: object) -> None:
        self.words = words
        self._set(self._html(words))

    def minimumSizeHint(self) -> QSize:
        """One long name must not push the window wider."""
        least = super().minimumSizeHint()
        return QSize(min(least.width(), theme.px(110)), least.height())

    def _html(self, words: object, tone: str = "") -> str:
        if not self.numbers:
            return rich(words or "", Display())
        self._terms = list(terms_in(self.words))
        self.numbers.offer(self, self._terms)
        return rich(words or "", self.numbers.display, self._link, tone or self._tone)

    def _set(self, html: str) -> None:
        if html != self.text():
            flag = Qt.TextInteractionFlag
            links = flag.LinksAccessibleByMouse | flag.LinksAccessibleByKeyboard
            self.setTextInteractionFlags(links if self._terms else flag.NoTextInteraction)
            self.setText(html)
        if not html:
            self.hide()
        elif self.parentWidget():
            self.show()
        else:
            # Showing it now would open a window of its own.
            self.setAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide, False)

    def _link(self, term: Term) -> str:
        return str(self._terms.index(term))

    def _open(self, link: str) -> None:
        if self.numbers:
            self.numbers.open(self._terms[int(link)])


class Remark(Label):
    """Small text among the controls, which follows the store as they do."""

    def __init__(self, source: Callable[[], Words], tone: str = "muted") -> None:
        # An empty label is hidden, and what is hidden is not refreshed.
        super().__init__(" ", tone=tone, size=theme.SMALL)
        self._source = source

    def refresh(self) -> None:
        self.say(self._source())


class Title(Label):
    """Bold words, and a quiet remark after them."""

    def __init__(
        self, numbers: Numbers | None = None, *, tone: str = "text", size: int = theme.BODY
    ) -> None:
        self._aside_size = min(size, theme.BODY)
        self._joint = " · " if size <= theme.BODY else " &nbsp; "
        super().__init__("", numbers, tone=tone, size=size, bold=True)

    def say(self, words: object, aside: object = "") -> None:
        self.words = (words, aside) if aside else words
        html = self._html(words)
        if aside:
            size, quiet = theme.font(self._aside_size).pixelSize(), theme.color("muted").name()
            style = f"font-weight:400;font-size:{size}px;color:{quiet}"
            html += f'<span style="{style}">{self._joint}{self._html(aside, "muted")}</span>'
        self._set(html)


class Headline(Title):
    """The result in words. While answers are hidden, it asks the scene's question instead."""

    def __init__(self, numbers: Numbers) -> None:
        self.result: object = ""
        super().__init__(numbers, size=theme.HEADLINE)

    def say(self, words: object, aside: object = "") -> None:
        self.result = words
        if words and self.numbers and self.numbers.covered:
            words, aside = Message("The answer is hidden"), Message("click a ? to uncover it")
            if question := self.numbers.question:
                words, aside = question, ""
        super().say(words, aside)
