"""The controls at the left of a tab, in sections, with the rare ones folded away."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLabel, QScrollArea, QWidget

from workbench.engine.message import Message, Words
from workbench.ui.core import theme

from .buttons import Button
from .control import Control
from .labels import Title
from .layout import Flow, column, empty, holding

W = TypeVar("W", bound=QWidget)
When = Callable[[], object] | None

WIDTH = 262


class Section(QWidget):
    """A column of controls, each of which may show only `when` something holds."""

    def __init__(self, build: Callable[["Section"], object] | None = None) -> None:
        """`build` fills it when it is first shown."""
        super().__init__()
        self._build = build
        self.leads = False
        """Whether its sliders are what the view is about, and so stand beside the headline."""
        self._column = column(gap=4)
        self._conditions: dict[QWidget, Callable[[], object]] = {}
        self.setLayout(self._column)

    def add(self, widget: W, when: When = None) -> W:
        self._column.addWidget(widget)
        if when:
            self._conditions[widget] = when
        return widget

    def buttons(self, *buttons: Button, when: When = None) -> QWidget:
        """A row of buttons that fills the width, and wraps if it must."""
        for button in buttons:
            button.setProperty("role", button.property("role") or "row")
        return self.add(holding(Flow(*buttons, fill=True)), when)

    def section(self, title: Words = "", aside: Words = "", when: When = None) -> "Section":
        section = self.add(Section(), when)
        if title:
            heading = section.add(Title(tone="muted", size=theme.SMALL))
            heading.setContentsMargins(0, theme.px(9), 0, 0)
            heading.show_words(title, aside)
        return section

    def leading(self, title: Words, when: When) -> "Section":
        section = self.section(title, when=when)
        section.leads = True
        return section

    def later(self, build: Callable[["Section"], object], when: When) -> None:
        """Controls take milliseconds each to make, and many are never seen."""
        self.add(Section(build), when)

    def fold(self, title: Words, when: When = None, live: bool = False) -> "Fold":
        """In projection a fold waits behind "More controls", unless it is needed `live`."""
        last = self._column.itemAt(self._column.count() - 1)
        if not (last and isinstance(last.widget(), Fold)):
            self._column.addSpacing(theme.px(6))
        return self.add(Fold(title), lambda: (live or self._shows_rare()) and (not when or when()))

    def clear(self) -> None:
        """Empty a section whose controls depend on the table."""
        self._conditions.clear()
        empty(self._column)

    def refresh(self) -> None:
        build, self._build = self._build, None
        if build:
            build(self)
        for widget, when in self._conditions.items():
            widget.setVisible(bool(when()))

    @contextmanager
    def unarranged(self) -> Iterator[None]:
        """Qt lays out every parent again for each widget that is shown. Once will do."""
        was = self._column.isEnabled()
        self._column.setEnabled(False)
        try:
            yield
        finally:
            self._column.setEnabled(was)

    def _shows_rare(self) -> bool:
        sidebar = self._sidebar()
        return not sidebar or sidebar.more.isChecked()

    def _sidebar(self) -> "Sidebar | None":
        parent = self.parentWidget()
        while parent and not isinstance(parent, Sidebar):
            parent = parent.parentWidget()
        return parent if isinstance(parent, Sidebar) else None


class Fold(Section):
    """Rare controls, under a title that opens them."""

    def __init__(self, title: Words) -> None:
        super().__init__()
        self.title = title
        tip = Message("Show or hide these controls")
        self.button = Button(title, tip, self._toggle, icon="chevron-right", role="fold")
        self.body = Section()
        self.body.setContentsMargins(0, 0, 0, theme.px(6))
        self._column.setSpacing(0)
        self._column.addWidget(self.button)
        self._column.addWidget(self.body)
        self.body.hide()

    def add(self, widget: W, when: When = None) -> W:
        return self.body.add(widget, when)

    def clear(self) -> None:
        self.body.clear()

    @property
    def is_open(self) -> bool:
        return not self.body.isHidden()

    def set_open(self, on: bool) -> None:
        refresh_within(self.body)
        self.body.setVisible(on)
        self.button.set_icon("chevron-down" if on else "chevron-right")

    def _toggle(self) -> None:
        self.set_open(not self.is_open)
        if self.is_open:
            # Once the nested layouts have made room for it.
            QTimer.singleShot(40, self, self._come_into_sight)

    def _come_into_sight(self) -> None:
        """All of it, or else as much as keeps its title in sight."""
        if sidebar := self._sidebar():
            top = sidebar.controls.y() + self.mapTo(sidebar.controls, QPoint()).y()
            for y in (top + self.height(), top):
                sidebar.ensureVisible(0, y, 0, 0)


class Sidebar(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("sidebar")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        projecting = theme.look().projecting
        self.setFixedWidth(theme.px(WIDTH - 22 if projecting else WIDTH))
        self.controls = Section()
        self.more = Button(
            Message("More controls"),
            Message("Show or hide these controls"),
            lambda: refresh_within(self.controls),
            icon="dots-horizontal",
            role="flat",
        )
        self.more.setCheckable(True)
        self.more.setChecked(not projecting)
        inner = column(self.controls, self.more, None, margins=(8 if projecting else 14, 8))
        self.setWidget(holding(inner, "sidebar_inner"))
        self.more.setVisible(projecting)


def refresh_within(widget: QWidget) -> None:
    """Call `refresh` on each widget below that has one and is not hidden, parents first."""
    if not isinstance(widget, Section):
        _refresh(widget)
        return
    with widget.unarranged():
        _refresh(widget)


def _refresh(widget: QWidget) -> None:
    if refresh := getattr(widget, "refresh", None):
        refresh()
    if isinstance(widget, Control | QLabel | QAbstractButton | QAbstractItemView):
        return
    for child in widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
        hidden = child.isHidden() and child.testAttribute(
            Qt.WidgetAttribute.WA_WState_ExplicitShowHide
        )
        if not hidden:
            refresh_within(child)
