"""Push buttons."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QPushButton

from workbench.engine.message import Words
from workbench.ui.core import theme
from workbench.ui.core.rich_text import caption, describe
from workbench.ui.core.text_entry import take_typing


class Button(QPushButton):
    """The role picks its style in style.qss. A button with an icon may hide its label."""

    def __init__(
        self,
        label: Words,
        tip: Words,
        run: Callable[[], object] | None = None,
        *,
        icon: str = "",
        role: str = "",
        labelled: bool = True,
        enabled: Callable[[], object] | None = None,
        takes_typing: bool = True,
    ) -> None:
        """A click leaves the focus where it is, and so would end no typing by itself. A button that
        answers an earlier state, as Cancel or a notice's does, leaves the typing in its box."""
        super().__init__(caption(label) if labelled else "")
        self._enabled = enabled
        self.leads: Callable[[], object] = lambda: False
        """Whether a view is about it, so that it stands beside the projected headline."""
        describe(self, label, tip)
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(False)
        if icon:
            self.set_icon(icon)
        if run:
            self.clicked.connect(lambda: (takes_typing and take_typing(self), run()))

    def set_icon(self, name: str) -> None:
        tint = {"primary": "on_accent", "fold": "muted", "flat": "muted"}
        self.setIcon(theme.icon(name, tint.get(self.property("role"), "text")))
        self.setIconSize(QSize(theme.px(16), theme.px(16)))

    def refresh(self) -> None:
        if self._enabled:
            self.setEnabled(bool(self._enabled()))


def tool(label: Words, icon: str, run: Callable[[], object], role: str = "flat") -> Button:
    """An icon alone, whose label is its tooltip."""
    return Button(label, label, run, icon=icon, role=role, labelled=False)


class TabButton(Button):
    """One of a set of which one is on, and bold. Its width is the same either way."""

    def __init__(
        self, label: Words, tip: Words, run: Callable[[], object], role: str, size: int = theme.BODY
    ) -> None:
        super().__init__(label, tip, run, role=role)
        self._size = size
        self.setCheckable(True)
        self.setFont(theme.font(size))
        bold = QFontMetrics(theme.font(size, bold=True)).size(0, self.text())
        self._widening = bold.width() - self.fontMetrics().size(0, self.text()).width()

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(0 if self.isChecked() else self._widening, 0)

    def nextCheckState(self) -> None:
        """A click asks the store, and the store's answer checks the button."""

    def set_on(self, on: bool) -> None:
        if on != self.isChecked():
            self.setChecked(on)
            self.ensurePolished()
            self.setFont(theme.font(self._size, bold=on))
