"""Labels that take Messages. Users' text stays text, and the numbers in them open."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel

from workbench.engine.message import Words
from workbench.engine.term import Term
from workbench.results.display import Display, terms_in
from workbench.results.parts import Passage
from workbench.ui.core import theme
from workbench.ui.core.protocols import OpensTerms
from workbench.ui.core.rich_text import rich


class Label(QLabel):
    """Wrapping text, which takes no room while it is empty. With a `host`, its Terms are links."""

    def __init__(
        self,
        words: object = "",
        host: OpensTerms | None = None,
        *,
        tone: str = "text",
        size: float = theme.BODY,
        bold: bool = False,
    ) -> None:
        super().__init__()
        self._host, self._tone = host, tone
        self.words: object = ""
        self._terms: list[Term] = []
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setFont(theme.font(size, bold))
        self.setProperty("tone", tone)
        self._hovered = ""
        self.linkActivated.connect(self._open)
        self.linkHovered.connect(self._hover)
        # Qt's own menu would offer to copy a link. The window's is about the number.
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.show_words(words)

    def show_words(self, words: object) -> None:
        self.words = words
        self._set(self._html(words))

    def term_at(self, point: QPointF) -> Term | None:
        """A label tells which link is at a point only as the pointer moves there."""
        button, keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        move = QMouseEvent(
            QEvent.Type.MouseMove, point, self.mapToGlobal(point), button, button, keys
        )
        self.mouseMoveEvent(move)
        return dict(enumerate(self._terms)).get(int(self._hovered or -1))

    def minimumSizeHint(self) -> QSize:
        """One long name must not push the window wider."""
        least = super().minimumSizeHint()
        return QSize(min(least.width(), theme.px(110)), least.height())

    def _html(self, words: object, tone: str = "") -> str:
        if not self._host:
            return rich(words or "", Display())
        self._terms = list(terms_in(self.words))
        self._host.offer(self, self._terms)
        return rich(words or "", self._host.display, self._link, tone or self._tone)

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

    def _hover(self, link: str) -> None:
        self._hovered = link

    def _open(self, link: str) -> None:
        if self._host:
            self._host.open(self._terms[int(link)])


class LiveLabel(Label):
    """Small text among the controls, which follows the store as they do."""

    def __init__(self, source: Callable[[], Words], tone: str = "muted") -> None:
        # An empty label is hidden, and what is hidden is not refreshed.
        super().__init__(" ", tone=tone, size=theme.SMALL)
        self._source = source

    def refresh(self) -> None:
        self.show_words(self._source())


class PassageLabel(Label):
    def show_passage(self, passage: Passage) -> None:
        assert self._host
        self._terms = [piece.term for piece in passage.pieces if piece.term]
        self._host.offer(self, self._terms)
        html, links = [], iter(range(len(self._terms)))
        for piece in passage.pieces:
            words = rich(piece.text)
            if piece.term:
                ground = theme.color(piece.color or "card", 0.55 * piece.strength)
                line = "underline" if self._host.is_open(piece.term) else "none"
                style = (
                    f"color:{theme.color('text').name()};text-decoration:{line};"
                    f"background-color:{ground.name(ground.NameFormat.HexArgb)}"
                )
                words = f'<a href="{next(links)}" style="{style}">{words}</a>'
            html.append(words)
        self._set("".join(html))


class Title(Label):
    """Bold words, and a quiet remark after them."""

    def __init__(
        self, host: OpensTerms | None = None, *, tone: str = "text", size: float = theme.BODY
    ) -> None:
        self._aside_size = min(size, theme.BODY)
        self._joint = " · " if size <= theme.BODY else " &nbsp; "
        super().__init__("", host, tone=tone, size=size, bold=True)

    def show_words(self, words: object, aside: object = "") -> None:
        self.words = (words, aside) if aside else words
        html = self._html(words)
        if aside:
            size, quiet = theme.font(self._aside_size).pixelSize(), theme.color("muted").name()
            style = f"font-weight:400;font-size:{size}px;color:{quiet}"
            html += f'<span style="{style}">{self._joint}{self._html(aside, "muted")}</span>'
        self._set(html)
