"""Messages in the window, each with its remedy."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from workbench.engine.message import Message
from workbench.ui.core import theme
from workbench.ui.core.protocols import OpensTerms
from workbench.ui.core.store import Notice

from .buttons import Button, tool
from .labels import Label
from .layout import column, row

_ICONS = {
    "info": ("information-outline", "accent"),
    "success": ("check-circle-outline", "good"),
    "warning": ("alert-outline", "mark_line"),
    "problem": ("alert-circle-outline", "bad"),
}

Close = Callable[[], object] | None


class Banner(QFrame):
    def __init__(self, notice: Notice, close: Close, host: OpensTerms | None = None) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.setProperty("level", notice.level)
        self.notice, self._close = notice, close
        sign = QLabel()
        sign.setPixmap(theme.icon(*_ICONS[notice.level]).pixmap(theme.px(16)))
        self.label = Label(notice.words, host)
        self.buttons = [
            Button(label, label, partial(self._act, index), takes_typing=False)
            for index, (label, _) in enumerate(notice.actions)
        ]
        if close:
            self.buttons.append(tool(Message("Close this message"), "close", self._dismiss))
        layout = row(sign, (self.label, 1), *self.buttons, gap=8, margins=(10, 4, 6, 4))
        layout.setAlignment(sign, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(layout)

    def take(self, notice: Notice, close: Close) -> bool:
        """Show the notice here if only its words differ, so that nothing flickers in a drag."""

        def form(notice: Notice, close: Close) -> object:
            return notice.level, [label for label, _ in notice.actions], bool(close)

        if form(notice, close) != form(self.notice, self._close):
            return False
        self.notice, self._close = notice, close
        self.label.show_words(notice.words)
        return True

    def _act(self, index: int) -> None:
        self.notice.actions[index][1]()

    def _dismiss(self) -> None:
        if self._close:
            self._close()


class Notices(QWidget):
    def __init__(self, host: OpensTerms | None = None) -> None:
        super().__init__()
        self._host = host
        self.banners: list[Banner] = []
        self._column = column(gap=4)
        self.setLayout(self._column)
        self.hide()

    def show_all(self, notices: Sequence[tuple[Notice, Close]]) -> None:
        kept = 0
        for banner, entry in zip(self.banners, notices, strict=False):
            if not banner.take(*entry):
                break
            kept += 1
        for banner in self.banners[kept:]:
            banner.hide()
            banner.deleteLater()
        self.banners[kept:] = [Banner(*entry, self._host) for entry in notices[kept:]]
        for banner in self.banners[kept:]:
            self._column.addWidget(banner)
            banner.show()
        self.setVisible(bool(notices))
