"""The main window. A change of language or look rebuilds its widgets from the store."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtGui import (
    QCloseEvent,
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QIcon,
    QKeyEvent,
)
from PySide6.QtWidgets import QMenuBar, QStackedWidget

from workbench.assets import asset
from workbench.engine.message import Message
from workbench.language import Language, set_language, text
from workbench.results.view import TITLES
from workbench.ui.classroom.panel import LessonPanel
from workbench.ui.classroom.practice import PracticeBar
from workbench.ui.classroom.tour import translate_tour
from workbench.ui.core import theme
from workbench.ui.core.command import Menu, MenuEntry, pop_up
from workbench.ui.core.rich_text import caption
from workbench.ui.core.store import Notice, Store
from workbench.ui.core.text_entry import refused_entry, take_typing
from workbench.ui.tabs.base import Tab
from workbench.ui.widgets.layout import column, holding, row
from workbench.ui.widgets.throttle import LayoutFirst
from workbench.workspace.tab import TabName

from .foot import Foot
from .menus import copying, menus
from .open_file import open_file
from .shell import Shell
from .status import Status
from .top_bar import TopBar
from .upkeep import Upkeep


class Window(Shell):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.tabs: dict[TabName, Tab[Any, Any]] = {}
        self.practice: PracticeBar | None = None
        self._given_up = False
        self._shown = self._preferences_in_sight()
        self._built_for: tuple[Language, theme.Look] | None = None
        self._menu_of: Tab[Any, Any] | None = None
        self._qt_words = QTranslator(self)
        self._upkeep = Upkeep(self)
        LayoutFirst(self)
        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(asset("resources", "icon.svg"))))
        self.resize(1366, 768)
        self.restoreGeometry(QByteArray.fromBase64(store.preferences.geometry.encode()))
        store.changed.connect(self.draw)
        self.projection.look_changed.connect(self.follow_preferences)
        self.projection.controls_toggled.connect(self.draw)
        store.started_over.connect(self._free_tables)
        # Queued, so that the button or menu that asked is not destroyed under its own click.
        store.preferences_changed.connect(self._on_preferences, Qt.ConnectionType.QueuedConnection)
        self.follow_preferences()

    @property
    def tab(self) -> Tab[Any, Any]:
        return self.built(self.store.view.tab)

    def built(self, name: TabName) -> Tab[Any, Any]:
        """Each tab is imported and built when first asked for, for a quick start."""
        if name not in self.tabs:
            module = import_module(f"workbench.ui.tabs.{name}.tab")
            kind = getattr(module, f"{name.capitalize()}Tab")
            self.tabs[name] = kind(self.services, self.stack)
            self.stack.addWidget(self.tabs[name])
        return self.tabs[name]

    def draw(self) -> None:
        tab = self.tab
        self.stack.setCurrentWidget(tab)
        if self._menu_of is not tab:
            self._menu_of = tab
            self.tab_menu.setTitle(caption(TITLES[tab.name]))
            self.tab_menu.fill(tab.commands())
            self.tab_menu.menuAction().setVisible(not self.tab_menu.isEmpty())
        self.setWindowTitle(f"{self.file.title}[*] — {text(Message('Bayes Workbench'))}")
        self.setWindowModified(self.store.unsaved)
        tab.sidebar.setVisible(self.projection.with_controls or not self.projection.on)
        self.top.draw()
        self._draw_panel()
        for menu in self.menus:
            if not menu.isVisible():
                menu.arm_shortcuts()
        tab.redraw()
        self._draw_practice()
        self.status.draw()
        self._upkeep.note_drawing()

    def follow_preferences(self) -> None:
        preferences = self.store.preferences
        dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        name = preferences.theme or ("dark" if dark else "light")
        look = theme.Look(
            name, self.projection.scale, self.projection.on, *self.projection.enlarged
        )
        wanted = preferences.language or system_language(), look
        if wanted != self._built_for:
            take_typing(self)
            before, self._built_for = self._built_for, wanted
            front = self.tabs.get(self.store.view.tab)
            inheritance = front and before and before[0] == wanted[0] and front.hand_over()
            self._rebuild(*wanted)
            if inheritance:
                self.tab.take_over(inheritance)
            if before and before[0] != wanted[0]:
                translate_tour(self.store, before[0])
        self.draw()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                open_file(self, Path(url.toLocalFile()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The results leave their context menus to the window."""
        from workbench.ui.classroom.number_menu import number_entries

        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        widget = self.childAt(event.pos()) if by_mouse else self.focusWidget()
        own: list[MenuEntry] = getattr(widget, "context_entries", list)()
        number = number_entries(self.tab, widget, event.globalPos() if by_mouse else None)
        groups = [each for each in (number, own, copying().commands_at(self.tab, widget)) if each]
        if groups:
            entries = [entry for group in groups for entry in (None, *group)]
            pop_up(self, entries[1:], event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.projection.enlarged[0]:
            self.projection.enlarge()
        elif event.key() == Qt.Key.Key_Escape and self.projection.on:
            self.projection.stop()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._given_up:
            event.ignore()
            if not take_typing(self):
                return
            if self.store.unsaved or refused_entry(self) or any(j.edits for j in self.jobs.running):
                self.file.confirm_unsaved(self._close_regardless)
                return
            event.accept()
        self.jobs.shut_down()
        self.services.closed.emit()
        self.projection.remember_geometry()

    def _on_preferences(self) -> None:
        """What is merely remembered needs no drawing, which is slow with a large table."""
        shown = self._preferences_in_sight()
        if shown != self._shown:
            self._shown = shown
            self.follow_preferences()

    def _preferences_in_sight(self) -> object:
        return replace(self.store.preferences, recent_files=(), geometry="", splits=())

    def _free_tables(self) -> None:
        """A tab that is not drawn again would keep the last workspace's table in its results."""
        front = self.store.view.tab
        self._retire_tabs([n for n, tab in self.tabs.items() if tab.digest and n != front])
        self._upkeep.collect_soon()

    def _retire_tabs(self, names: Sequence[TabName]) -> None:
        for tab in map(self.tabs.pop, names):
            tab.retire()
            tab.hide()
            tab.deleteLater()
            tab.destroyed.connect(self._upkeep.collect_soon)
        self._menu_of = None

    def _close_regardless(self) -> None:
        self._given_up = True
        self.close()

    def _draw_panel(self) -> None:
        wanted = self.store.preferences.lesson_panel and not self.projection.on
        if wanted and not self.panel:
            self.panel = LessonPanel(self.services)
            self._beside.addWidget(self.panel)
        if self.panel:
            self.panel.setVisible(wanted)
            if wanted:
                self.panel.draw()

    def _draw_practice(self) -> None:
        if self.tab.terms.asked and not self.practice:
            self.practice = PracticeBar(lambda: self.tab)
            self._page.addWidget(self.practice)
        if self.practice:
            self.practice.draw()

    def _rebuild(self, language: Language, look: theme.Look) -> None:
        self._retire_tabs(list(self.tabs))
        if old := self.takeCentralWidget():
            old.deleteLater()
        set_language(language)
        QGuiApplication.removeTranslator(self._qt_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language == "zh" and self._qt_words.load("qtbase_zh_CN", folder):
            QGuiApplication.installTranslator(self._qt_words)
        theme.apply_look(look)
        self._build_menus()
        self.top, self.stack = TopBar(self), QStackedWidget()
        self.practice, self._page = None, column((self.stack, 1), gap=0)
        self.panel, self._beside = None, row((self._page, 1), gap=0)
        parts = self.top, self.notices.build(), (self._beside, 1)
        self.setCentralWidget(holding(column(*parts, gap=0)))
        self.top.setVisible(not look.projecting)
        # A slide fits itself to the screen, and must never push the window past it.
        self.setMinimumSize(*[200 * look.projecting] * 2)
        self.notices.draw()
        self.stack.setFocus()
        self.status = (Foot if look.projecting else Status)(self)
        self.setStatusBar(self.status)
        if language == "zh" and not theme.can_draw_chinese():
            # In English, because Chinese would be drawn as boxes.
            advice = (
                "No Chinese font is installed. Install Noto Sans CJK or WenQuanYi Micro Hei "
                "(Debian, Ubuntu: sudo apt install fonts-wqy-microhei) and start again."
            )
            english = ("English", lambda: self.store.prefer(language="en"))
            self.store.notice = Notice(advice, "warning", (english,))

    def _build_menus(self) -> None:
        # Until Qt deletes the old menus, their keys would be bound twice.
        for action in self.actions():
            self.removeAction(action)
        self.menuBar().setEnabled(False)
        bar = QMenuBar()
        self.menus = [Menu(bar, title, entries) for title, entries in menus(self).items()]
        self.tab_menu = Menu(bar, "")
        self.menus.insert(3, self.tab_menu)
        for menu in self.menus:
            bar.addMenu(menu)
        self.setMenuBar(bar)
        if self.projection.on:
            # A hidden bar's shortcuts are dead, but not those of the window's own actions.
            bar.hide()
            self.addActions([menu.menuAction() for menu in self.menus])


def system_language() -> Language:
    return "zh" if QLocale.system().uiLanguages()[0].startswith("zh") else "en"
