"""The window as its menus and bars know it. `window.Window` adds the widgets."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QMainWindow

from workbench.ui.classroom.panel import LessonPanel
from workbench.ui.classroom.projection import Projection
from workbench.ui.core.command import Menu
from workbench.ui.core.services import Services
from workbench.ui.core.store import Store
from workbench.ui.tabs.base import Tab
from workbench.workspace.tab import TabName

from .window_notices import WindowNotices
from .workspace_file import WorkspaceFile


class Shell(QMainWindow):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store, self.services = store, Services(store, self)
        self.jobs, self.projection = self.services.jobs, Projection(self.services)
        self.file, self.notices = WorkspaceFile(self.services), WindowNotices()
        self.services.save_asked.connect(lambda: self.file.save())
        self.menus: list[Menu] = []
        self.panel: LessonPanel | None = None

    @property
    def tab(self) -> Tab[Any, Any]:
        """The tab in front."""
        raise NotImplementedError

    @property
    def projecting(self) -> bool:
        return self.projection.on

    def show_tab(self, name: TabName) -> None:
        self.store.show(replace(self.store.view, tab=name))

    def draw(self) -> None:
        raise NotImplementedError
