"""A scrolling list of titled remarks, such as the paths between two nodes."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ...engine.message import Message, Words, lines
from ...report.display import Tinted
from .. import theme
from ..markup import describe
from ..widgets.labels import Label, Title
from ..widgets.layout import column, holding, scrolling

_MOST_ENTRIES = 60


@dataclass(frozen=True)
class Entry:
    title: Words
    lines: Sequence[Words]
    color: str
    verdict: Words = ""
    stressed: Collection[int] = ()
    """The lines that take the entry's colour."""
    chosen: bool = False
    click: Callable[[], object] | None = None


class Entries(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[EntryRow] = []
        self.remark = Label(tone="muted")
        self._column = column(self.remark, None, gap=4)
        self.setLayout(column(scrolling(holding(self._column))))

    def show_entries(self, entries: Sequence[Entry], empty: Words) -> None:
        shown = entries[:_MOST_ENTRIES]
        while len(self.rows) < len(shown):
            self.rows.append(EntryRow())
            self._column.insertWidget(len(self.rows) - 1, self.rows[-1])
        for index, row in enumerate(self.rows):
            if index < len(shown):
                row.show_entry(shown[index])
            row.setVisible(index < len(shown))
        more = Message("… and {n} more", n=len(entries) - len(shown))
        self.remark.say(more if len(shown) < len(entries) else "" if entries else empty)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(220), theme.px(90))


class EntryRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.entry = Entry("", (), "neutral")
        self.title, self.lines = Title(), Label(tone="muted", size=theme.SMALL)
        for label in (self.title, self.lines):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(self.title, self.lines, gap=1, margins=(11, 4, 4, 5)))

    def show_entry(self, entry: Entry) -> None:
        self.entry = entry
        self.title.say(entry.title, entry.verdict and Tinted(entry.verdict, entry.color))
        parts = (
            Tinted(line, entry.color) if index in entry.stressed else line
            for index, line in enumerate(entry.lines)
        )
        self.lines.say(lines(*parts))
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
            self.entry.click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.entry.click and event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            self.entry.click()
        else:
            super().keyPressEvent(event)
