"""A scrolling list of titled remarks, such as the paths between two nodes."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message, Words, lines
from workbench.results.action import Action
from workbench.results.display import Tinted
from workbench.results.parts import Listed
from workbench.ui.core import theme
from workbench.ui.core.rich_text import describe

from .labels import Label, Title
from .layout import column, holding, scrolling

_MOST_ENTRIES = 60


class RemarkList(QWidget):
    def __init__(self, act: Callable[[Action], object]) -> None:
        super().__init__()
        self._act = act
        self.rows: list[RemarkRow] = []
        self.remark = Label(tone="muted")
        self._column = column(self.remark, None, gap=4)
        self.setLayout(column(scrolling(holding(self._column))))

    def show_entries(self, entries: Sequence[Listed], empty: Words) -> None:
        shown = entries[:_MOST_ENTRIES]
        while len(self.rows) < len(shown):
            self.rows.append(RemarkRow(self._act))
            self._column.insertWidget(len(self.rows) - 1, self.rows[-1])
        for index, row in enumerate(self.rows):
            if index < len(shown):
                row.show_entry(shown[index])
            row.setVisible(index < len(shown))
        more = Message("… and {n} more", n=len(entries) - len(shown))
        self.remark.show_words(more if len(shown) < len(entries) else "" if entries else empty)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(220), theme.px(90))


class RemarkRow(QWidget):
    def __init__(self, act: Callable[[Action], object]) -> None:
        super().__init__()
        self._act = act
        self.entry = Listed("", (), "neutral")
        self.title, self.lines = Title(), Label(tone="muted", size=theme.SMALL)
        for label in (self.title, self.lines):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(self.title, self.lines, gap=1, margins=(11, 4, 4, 5)))

    def show_entry(self, entry: Listed) -> None:
        self.entry = entry
        self.title.show_words(entry.title, entry.verdict and Tinted(entry.verdict, entry.color))
        parts = (
            Tinted(line, entry.color) if index in entry.stressed else line
            for index, line in enumerate(entry.lines)
        )
        self.lines.show_words(lines(*parts))
        describe(self, entry.title, Message("Draw this path alone") if entry.click else "")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if entry.click else Qt.FocusPolicy.NoFocus)
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if entry.click else shapes.ArrowCursor)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        place, radius = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), theme.px(4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.color("accent") if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(theme.color("accent_soft", float(self.entry.chosen)))
            painter.drawRoundedRect(place, radius, radius)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.color(self.entry.color))
            bar = QRectF(theme.px(1), radius, theme.px(3), self.height() - 2 * radius)
            painter.drawRoundedRect(bar, 1.5, 1.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.entry.click and event.button() == Qt.MouseButton.LeftButton:
            self._act(self.entry.click)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.entry.click and event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            self._act(self.entry.click)
        else:
            super().keyPressEvent(event)
