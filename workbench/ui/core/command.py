"""A command: one row of a menu, with its shortcut."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from workbench.engine.message import Words

from . import theme
from .rich_text import caption
from .text_entry import take_typing


@dataclass(frozen=True)
class Command:
    label: Words
    run: Callable[[], object]
    keys: str = ""
    """Shortcuts, separated by "; "."""
    icon: str = ""
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    yields: bool = False
    """Whether its keys go to the widget with the focus while it is disabled."""


@dataclass(frozen=True)
class Submenu:
    label: Words
    entries: Callable[[], Sequence["MenuEntry"]]
    """Asked each time the menu opens, so its commands have no shortcuts."""


MenuEntry = Command | Submenu | None
"""None is a separator."""


class Menu(QMenu):
    """A disabled command's shortcut does nothing, and its row is greyed while the menu is open."""

    def __init__(self, owner: QWidget, label: Words, entries: Iterable[MenuEntry] = ()) -> None:
        """Qt deletes it with its `owner`. `setMenu` and `addMenu` take no ownership."""
        super().__init__(caption(label), owner)
        self.commands: dict[QAction, Command] = {}
        self.fill(entries)
        self.aboutToShow.connect(self._take_typing)
        self.aboutToShow.connect(self.show_states)
        self.aboutToHide.connect(self.arm_shortcuts)

    def fill(self, entries: Iterable[MenuEntry]) -> None:
        for inner in self.findChildren(Menu):
            inner.deleteLater()
        self.clear()
        self.commands = {}
        for entry in entries:
            if isinstance(entry, Command):
                self._add(entry)
            elif entry:
                self._add_menu(entry)
            else:
                self.addSeparator()

    def _add(self, command: Command) -> None:
        action = self.addAction(caption(command.label))
        action.setShortcuts(QKeySequence.listFromString(command.keys) if command.keys else [])
        action.setCheckable(command.checked is not None)
        action.triggered.connect(lambda: self._run(command))
        self.commands[action] = command

    def _run(self, command: Command) -> None:
        if not command.enabled or command.enabled():
            self._take_typing()
            command.run()

    def _take_typing(self) -> None:
        take_typing(self)

    def _add_menu(self, submenu: Submenu) -> None:
        inner = Menu(self, submenu.label)

        def refill() -> None:
            inner.fill(submenu.entries())
            inner.show_states()

        inner.aboutToShow.connect(refill)
        self.addMenu(inner)

    def show_states(self) -> None:
        for action, command in self.commands.items():
            action.setEnabled(not command.enabled or bool(command.enabled()))
            if command.checked:
                action.setChecked(bool(command.checked()))
            elif command.icon and action.icon().isNull():
                action.setIcon(theme.icon(command.icon, "muted"))

    def arm_shortcuts(self) -> None:
        for action, command in self.commands.items():
            action.setEnabled(not (command.yields and command.enabled) or bool(command.enabled()))


def pop_up(parent: QWidget, entries: Iterable[MenuEntry], at: QPoint) -> None:
    """A context menu, at a point of the screen."""
    menu = Menu(parent, "", entries)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for action in menu.actions():
        action.setShortcutVisibleInContextMenu(True)
    menu.popup(at)
