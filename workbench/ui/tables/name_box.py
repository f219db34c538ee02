"""The box over a column's header in which it is renamed."""

from collections.abc import Callable

from PySide6.QtWidgets import QTableView

from workbench.engine.message import Message
from workbench.language import text
from workbench.ui.core import theme
from workbench.ui.core.text_entry import NameEntry


class ColumnNameBox(NameEntry):
    """Tab goes on to the next column's name."""

    def __init__(self, view: QTableView, section: int, rename: Callable[[str, str], bool]) -> None:
        """`rename` gets the old name and the new."""
        header, model = view.horizontalHeader(), view.model()
        old = model.headerData(section, header.orientation())
        super().__init__(header.viewport(), view, lambda typed: rename(old, typed))
        self._view, self._section, self._rename_any = view, section, rename
        view.scrollTo(model.index(max(view.rowAt(0), 0), section))
        self.setAccessibleName(text(Message("Column name")))
        self.setText(old)
        left, width = header.sectionViewportPosition(section), header.sectionSize(section)
        self.setGeometry(left, 0, width, theme.px(24))
        self.selectAll()
        self.show()
        self.setFocus()

    def close_box(self) -> None:
        super().close_box()
        self.deleteLater()

    def focusNextPrevChild(self, forward: bool) -> bool:
        section = self._section + (1 if forward else -1)
        if self.store_and_close() and 0 <= section < self._view.model().columnCount():
            ColumnNameBox(self._view, section, self._rename_any)
        return True
