"""The projection's foot. The tabs, the views, the note and the controls wait behind its buttons."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence, QShortcut

from workbench.engine.message import Message, Words
from workbench.language import text
from workbench.results.parts import Turns
from workbench.results.view import TITLES
from workbench.ui.classroom.answers import toggle_hiding
from workbench.ui.core import theme
from workbench.ui.core.command import Command, Menu, MenuEntry
from workbench.ui.core.rich_text import caption
from workbench.ui.widgets.buttons import Button, tool
from workbench.workspace.tab import TAB_NAMES

from .shell import Shell
from .status import Status


class Foot(Status):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        projection = window.projection
        tip = Message("The views, the tabs and all commands (F10)")
        self.where = Button(Message("Menu"), tip, role="menu")
        tip = Message("Show or hide the scene’s note and the fine print (F4)")
        self.note = Button(Message("Note"), tip, projection.toggle_note)
        tip = Message("Show or hide the controls at the left (F7)")
        self.controls = Button(Message("Controls"), tip, projection.toggle_controls)
        tip = Message("Hide or show the answers (F6). PageDown uncovers them one at a time.")
        self.hiding = Button(Message("Hide answers"), tip, partial(toggle_hiding, window.store))
        stop = tool(Message("Stop presenting"), "fullscreen-exit", projection.stop)
        self.insertWidget(0, self.where)
        for place, button in enumerate((self.note, self.controls, self.hiding), 4):
            button.setCheckable(True)
            self.insertPermanentWidget(place, button)
        self.addPermanentWidget(stop)
        self._menu = Menu(self.where, Message("Menu"))
        self.where.setMenu(self._menu)
        QShortcut(QKeySequence("F10"), self).activated.connect(self.where.showMenu)
        self._menu.aboutToShow.connect(self._fill_menu)
        # The foot is for the lecturer, and not for the back row.
        size = theme.px(11.5 / theme.look().enlargement)
        self.setStyleSheet(
            f"QStatusBar > * {{ font-size: {size}px }} QPushButton {{ min-height: 0 }}"
        )
        for button in self.findChildren(Button):
            button.setIconSize(QSize(size, size) * 1.3)
        self.progress.setFixedWidth(theme.px(60))
        self.setFixedHeight(2 * size)

    def draw(self) -> None:
        window, tab = self._window, self._window.tab
        self.where.setText(caption(f"{text(TITLES[tab.name])} · {text(tab.current.title)}"))
        warned = any(remark.level == "warning" for remark in tab.shown.remarks)
        self.note.setText(caption(Message("Note")) + " ⚠" * warned)
        self.note.setEnabled(bool(tab.shown.note or tab.shown.remarks or tab.pared.notes))
        self.note.setChecked(window.services.note_shown)
        self.controls.setChecked(window.projection.with_controls)
        self.hiding.setChecked(window.store.view.hiding)
        super().draw()

    def _hint(self) -> Words:
        return ""

    def _fill_menu(self) -> None:
        window, tab = self._window, self._window.tab

        def choice(label: Words, run: partial[None], on: bool) -> Command:
            return Command(label, run, checked=lambda: on)

        entries: list[MenuEntry] = [
            choice(view.title, partial(tab.show_field, "page", view.key), view is tab.current)
            for view in tab.views.views
            if view.is_listed(tab.inputs)
        ]
        entries += [None] * bool(tab.pared.toggles)
        for each in tab.pared.toggles:
            show = partial(tab.show_field, each.field)
            if isinstance(each, Turns):
                entries += [
                    choice(title, partial(show, key), key == each.current)
                    for key, title, _ in each.options
                ]
            else:
                entries.append(choice(each.label, partial(show, not each.on), each.on))
        entries += [None] + [
            choice(TITLES[name], partial(window.show_tab, name), name == tab.name)
            for name in TAB_NAMES
        ]
        self._menu.fill([*entries, None])
        every = self._menu.addMenu(caption(Message("All commands")))
        every.addActions([menu.menuAction() for menu in window.menus])
        self._menu.show_states()
