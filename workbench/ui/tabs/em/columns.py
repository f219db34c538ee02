"""A list of a table's columns, each with a check box."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QListWidget

from workbench.engine.message import Words
from workbench.ui.core import theme
from workbench.ui.core.rich_text import tooltip
from workbench.ui.widgets.control import Control, Field
from workbench.ui.widgets.labels import Label

_IN_SIGHT = 6


class ColumnList(Control[tuple[str, ...]]):
    """A click anywhere on a row, or Space, turns it on or off."""

    def __init__(
        self,
        label: Words,
        field: Field[tuple[str, ...]],
        names: Callable[[], Sequence[str]],
        *,
        tip: Words,
    ) -> None:
        super().__init__(label, field, tip)
        self._source, self._names = names, list[str]()
        self.list: QListWidget = self.adopt(QListWidget())
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.clicked.connect(lambda index: self._toggle(index.row()))
        space = QShortcut(Qt.Key.Key_Space, self.list, context=Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(lambda: self._toggle(max(self.list.currentRow(), 0)))
        self.arrange(None, Label(label), self.list)

    def show_value(self, value: tuple[str, ...]) -> None:
        if (names := list(self._source())) != self._names:
            self._names = names
            self.list.clear()
            self.list.addItems(names)
            for row, name in enumerate(names):
                self.list.item(row).setToolTip(tooltip(name))
                self.list.item(row).setFlags(
                    Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
                )
        for row, name in enumerate(names):
            state = Qt.CheckState.Checked if name in value else Qt.CheckState.Unchecked
            self.list.item(row).setCheckState(state)
        rows = min(len(names), _IN_SIGHT + 0.5)
        self.list.setFixedHeight(round(rows * self.list.sizeHintForRow(0)) + theme.px(6))

    def _toggle(self, row: int) -> None:
        chosen = set(self.field.get()) ^ set(self._names[row : row + 1])
        self.commit(lambda: tuple(name for name in self._names if name in chosen))
